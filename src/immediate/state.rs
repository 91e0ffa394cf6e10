//! Everything that a draw depends on besides its vertices: a plain value, passed along and compared.

use glam::{Mat4, Vec2};

use super::Colour;
use crate::gl::{Program, Raster, Rect, Target, Texture};

/// Linear fog, by depth in front of the eye. It applies to each fragment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fog {
    /// What things fade to.
    pub colour: Colour,
    /// The depth where fading starts.
    pub start: f32,
    /// The depth where it is complete.
    pub end: f32,
}

impl Fog {
    /// The share of a thing's own colour that is left at `depth`.
    pub fn clarity(&self, depth: f32) -> f32 {
        self.clarity_line().dot(Vec2::new(-depth, 1.0)).clamp(0.0, 1.0)
    }

    /// Clarity as slope and offset in the eye's z, which is minus the depth: `fog.glsl`'s uniform.
    pub(super) fn clarity_line(&self) -> Vec2 {
        Vec2::new(1.0, self.end) / (self.end - self.start).max(f32::EPSILON)
    }
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct State {
    /// `None` is the target given to the flush.
    pub target: Option<Target>,
    pub viewport: Option<Rect>,
    /// `None` is the built-in program.
    pub program: Option<Program>,
    pub texture: Option<Texture>,
    pub fog: Option<Fog>,
    pub raster: Raster,
    pub wireframe: bool,
    pub flat: bool,
    pub clip_from_eye: Mat4,
    pub eye_from_model: Mat4,
}

impl State {
    pub fn clip_from_model(&self) -> Mat4 {
        self.clip_from_eye * self.eye_from_model
    }
}
