//! Putting the picture in the window, enlarged by a whole number.

use anyhow::Result;
use glam::{IVec2, UVec2, Vec2};

use crate::gl::{self, Filter, Format, Gl, Texture, Wrap};
use crate::immediate::{Batcher, Colour, Primitive};
use crate::river::Picture;
use crate::river::palette::cycle;

const SURROUND: Colour = Colour::rgb(0.07, 0.07, 0.09);
/// The largest texture that every driver has.
const SAFE_SIDE_PX: u32 = 2048;

/// Where the canvas lies in a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    canvas: UVec2,
    window: UVec2,
    /// From the window's top left. A canvas that does not fit overhangs.
    corner: IVec2,
    scale: u32,
}

impl Placement {
    /// In the middle of what `panel_px` rows at the window's foot leave, and as large as fits.
    pub fn new(canvas: UVec2, window: UVec2, panel_px: u32, most_scale: Option<u32>) -> Self {
        let room = window.with_y(window.y.saturating_sub(panel_px));
        // A scale that was asked for is kept even if the panel then covers some of the picture.
        let fits = |room: UVec2| (room / canvas).min_element().max(1);
        let scale = most_scale.map_or(fits(room), |most| most.min(fits(window)));
        let spare = |room: UVec2| room.as_ivec2() - (canvas * scale).as_ivec2();
        let corner = (spare(room) / 2).max(spare(window).min(IVec2::ZERO) / 2);
        Self { canvas, window, corner, scale }
    }

    pub fn to_canvas(self, window_px: Vec2) -> Vec2 {
        (window_px - self.corner.as_vec2()) / self.scale as f32
    }

    pub fn holds(self, window_px: Vec2) -> bool {
        let at = self.to_canvas(window_px);
        at.cmpge(Vec2::ZERO).all() && at.cmplt(self.canvas.as_vec2()).all()
    }

    /// The most texels that a side of a canvas pixel can have, each still a whole number of pixels.
    pub fn finest_detail(self) -> u32 {
        let fits = |detail: &u32| {
            self.scale.is_multiple_of(*detail) && detail * self.canvas.max_element() <= SAFE_SIDE_PX
        };
        (1..=self.scale).rev().find(fits).unwrap_or(1)
    }
}

/// The picture last shown, and its texture.
pub struct Blit {
    gl: Gl,
    picture: Option<Picture>,
    texture: Option<Texture>,
    /// The step of the palette that the texture holds, if it holds this picture.
    uploaded_step: Option<usize>,
    last_scale: u32,
}

impl Blit {
    pub fn new(gl: &Gl) -> Self {
        Self { gl: gl.clone(), picture: None, texture: None, uploaded_step: None, last_scale: 1 }
    }

    pub fn check_size(&self, size: UVec2) -> Result<(), gl::Error> {
        self.gl.check_size(size)
    }

    pub fn last_scale(&self) -> u32 {
        self.last_scale
    }

    /// Has the next frame ask for the picture again.
    pub fn forget(&mut self) {
        self.picture = None;
    }

    /// Draws the picture, which `make` gives with `detail` texels to a canvas pixel's side.
    pub fn draw(
        &mut self,
        gl: &mut Batcher,
        placement: Placement,
        detail: u32,
        make: impl FnOnce() -> Picture,
        time_s: f64,
    ) -> Result<()> {
        let size = placement.canvas * detail;
        if self.picture.as_ref().is_none_or(|picture| picture.size() != size.to_array()) {
            (self.picture, self.uploaded_step) = (None, None);
        }
        let picture = self.picture.get_or_insert_with(make);

        // Looking the colours up here costs less than a shader would for every pixel of the window.
        let step = Some(if picture.palette.cycles() { cycle::step_at(time_s) } else { 0 });
        if std::mem::replace(&mut self.uploaded_step, step) != step {
            let texels = picture.rgba(time_s);
            match &self.texture {
                Some(texture) if texture.size() == size => {
                    gl.write_texture(texture, texels.as_flattened())
                }
                _ => {
                    let sampling = (Filter::Nearest, Wrap::Clamp);
                    self.texture = Some(Texture::new(
                        &self.gl,
                        size,
                        Format::Rgba8,
                        sampling,
                        texels.as_flattened(),
                    )?);
                }
            }
        }

        gl.clear(SURROUND);
        gl.texture(self.texture.as_ref());
        let mut quad = gl.begin(Primitive::Quads);
        quad.colour(Colour::WHITE);
        for corner in [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X] {
            let at_px = placement.corner.as_vec2()
                + corner * (placement.canvas * placement.scale).as_vec2();
            let clip = (2.0 * at_px / placement.window.as_vec2() - 1.0) * Vec2::new(1.0, -1.0);
            quad.tex_coord(corner).vertex(clip.extend(0.0));
        }
        self.last_scale = placement.scale;
        Ok(())
    }
}
