//! The fixed stages around the fragment shader.

use glow::HasContext;

use super::{Api, Gl};

/// How a fragment is combined with the picture.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Blend {
    /// It replaces what is there.
    #[default]
    Off,
    /// `SRC_ALPHA, ONE_MINUS_SRC_ALPHA`.
    Alpha,
    /// `SRC_ALPHA, ONE`.
    Add,
}

/// Which triangles are thrown away, by the way that their corners run on the screen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Cull {
    /// Both sides are drawn.
    #[default]
    Nothing,
    /// Anticlockwise is the front, as GL has it by default.
    Clockwise,
    /// Clockwise is the front.
    Anticlockwise,
}

/// What the depth buffer does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Depth {
    /// Nothing.
    #[default]
    Off,
    /// The nearer fragment wins, and leaves its depth.
    TestAndWrite,
    /// The nearer fragment wins, but leaves no depth: for see-through things.
    TestOnly,
}

/// What the stencil buffer does, in a target that has one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stencil {
    /// Nothing.
    #[default]
    Off,
    /// Every pixel drawn is marked.
    Mark,
    /// Only marked pixels are drawn.
    WhereMarked,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Raster {
    pub blend: Blend,
    pub cull: Cull,
    pub depth: Depth,
    pub stencil: Stencil,
}

impl Raster {
    /// Sets all of it, because egui and the user's own GL calls leave theirs behind.
    pub fn apply(self, gl: &Gl) {
        let glow = gl.glow();
        // SAFETY: the context is current, and these calls take no pointers.
        unsafe {
            let switch =
                |feature, on| if on { glow.enable(feature) } else { glow.disable(feature) };

            switch(glow::BLEND, self.blend != Blend::Off);
            let kept = if self.blend == Blend::Add { glow::ONE } else { glow::ONE_MINUS_SRC_ALPHA };
            // Alpha accumulates as coverage, so that an opaque picture stays opaque.
            glow.blend_func_separate(glow::SRC_ALPHA, kept, glow::ONE, glow::ONE_MINUS_SRC_ALPHA);

            switch(glow::CULL_FACE, self.cull != Cull::Nothing);
            glow.front_face(if self.cull == Cull::Anticlockwise { glow::CW } else { glow::CCW });

            switch(glow::DEPTH_TEST, self.depth != Depth::Off);
            glow.depth_mask(self.depth != Depth::TestOnly);

            switch(glow::STENCIL_TEST, self.stencil != Stencil::Off);
            let passes = if self.stencil == Stencil::Mark { glow::ALWAYS } else { glow::EQUAL };
            glow.stencil_func(passes, 1, 1);
            glow.stencil_op(glow::KEEP, glow::KEEP, glow::REPLACE);

            if gl.api() == Api::Gl33 {
                // Windows hands out sRGB framebuffers unasked.
                glow.disable(glow::FRAMEBUFFER_SRGB);
            }
        }
    }
}
