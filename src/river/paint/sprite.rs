//! An object painted apart from the picture, before it is stood in it or hung in the water.

use glam::Vec2;

use crate::noise::floor;
use crate::river::grid::Grid;
use crate::river::palette::Ink;

/// One pixel of an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fleck {
    pub ink: Ink,
    /// How far behind the object's middle it is.
    pub behind_m: f32,
}

/// An upright picture of an object.
pub struct Sprite {
    pub flecks: Grid<Option<Fleck>>,
    /// The corner between pixels at which the middle of the object's foot lies.
    pub foot: (i32, i32),
}

impl Sprite {
    /// A blank sprite that reaches so many pixels to each side of its foot, above it and below it.
    pub fn blank(side_px: f32, above_px: f32, below_px: f32) -> Self {
        let [side, above, below] = [side_px, above_px, below_px].map(|reach| reach.ceil() as i32);
        Self { flecks: Grid::filled(2 * side, above + below, None), foot: (side, above) }
    }

    /// Changes every ink.
    pub fn recolour(&mut self, change: impl Fn(Ink) -> Ink) {
        self.flecks =
            self.flecks.map(|fleck| fleck.map(|fleck| Fleck { ink: change(fleck.ink), ..fleck }));
    }

    /// The pixel at an offset to the right of the foot and above it.
    #[inline]
    pub fn pixel_at(&self, offset_px: Vec2) -> (i32, i32) {
        (self.foot.0 + floor(offset_px.x), self.foot.1 - 1 - floor(offset_px.y))
    }

    /// How far right of the foot and above it the middle of a pixel is.
    #[inline]
    pub fn offset_px(&self, column: i32, row: i32) -> Vec2 {
        Vec2::new((column - self.foot.0) as f32 + 0.5, (self.foot.1 - row) as f32 - 0.5)
    }
}
