//! Other ways to look at a picture, for learning how it is made.

mod map;
mod section;
mod values;

use clap::ValueEnum;

pub use map::MapKey;

use super::world::Camera;
use super::{Picture, River};

/// What is shown of the river.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Layer {
    /// The painting.
    #[default]
    Painted,
    /// The value study: physical greys, with no painting at all.
    Values,
    /// A map of what the mirror sees.
    Mirror,
    /// The land under one column, seen from the side, with that column's rays.
    Section,
}

/// The place on the canvas that a section is taken through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    /// The column to cut along.
    pub column: i32,
    /// The row whose ray is picked out.
    pub row: Option<i32>,
}

impl Probe {
    /// The middle column of a camera's canvas.
    pub fn middle_of(camera: &Camera) -> Self {
        Self { column: camera.size[0] as i32 / 2, row: None }
    }
}

impl River {
    /// A layer, with each of the canvas's pixels `scale` wide and tall.
    pub fn layer(&self, layer: Layer, probe: Probe, scale: u32) -> Picture {
        match layer {
            Layer::Painted => self.picture().enlarged(scale),
            Layer::Values => values::study(self).enlarged(scale),
            Layer::Mirror => map::draw(self.painting()).enlarged(scale),
            Layer::Section => section::draw(self, probe, scale),
        }
    }
}
