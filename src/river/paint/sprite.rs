//! An object painted apart from the picture, before it is stood in it or hung in the water.

use crate::river::palette::Ink;

/// One pixel of an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fleck {
    pub ink: Ink,
    /// How far behind the object's middle it is.
    pub behind_m: f32,
}

/// How many pixels a sprite reaches from the middle of its foot, which is a corner between pixels.
#[derive(Clone, Copy)]
pub struct Reach {
    pub side: i32,
    pub above: i32,
    pub below: i32,
}

impl Reach {
    pub fn new(side_px: f32, above_px: f32, below_px: f32) -> Self {
        let [side, above, below] = [side_px, above_px, below_px].map(|reach| reach.ceil() as i32);
        Self { side, above, below }
    }
}

/// An upright picture of an object.
pub trait Sprite {
    fn reach(&self) -> Reach;

    /// A pixel within its reach, counted to the right of the foot and up from it.
    fn fleck(&self, right: i32, up: i32) -> Option<Fleck>;
}
