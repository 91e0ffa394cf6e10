//! The palette. The painter works in [`Ink`]s, which are indices: 58 in ten ramps, then the ranges
//! that cycle. Only at the end does the hour give them colours.

pub mod cycle;
mod light;
mod ramp;

use std::collections::BTreeMap;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

pub use light::Colour;
pub use ramp::{Ink, Ramp, Tint};

use super::world::World;
use crate::files::toml::choice;

/// The light that a picture is seen in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Hour {
    /// Warm sun and violet shadows.
    #[default]
    Midday,
    /// Grey and even.
    Overcast,
    /// Dark land under a glowing sky.
    Dusk,
}

impl<'de> Deserialize<'de> for Hour {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        choice(from)
    }
}

/// A user's colours for some of the ramps.
pub type OwnColours = BTreeMap<Ramp, light::Gradient>;

/// The colours of a picture's indices.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    colours: Vec<Colour>,
    cycles: bool,
}

impl Palette {
    /// The painter's palette for a world at its hour.
    pub fn of(world: &World) -> Self {
        let mut colours = light::mix_ramps(world);
        let cycled: Vec<_> = cycle::inks().map(|ink| colours[usize::from(ink.0)]).collect();
        colours.extend(cycled);
        Self { colours, cycles: true }
    }

    /// A palette that stands still.
    pub(super) fn fixed(colours: impl IntoIterator<Item = Colour>) -> Self {
        Self { colours: colours.into_iter().collect(), cycles: false }
    }

    /// Adds a colour at the end, and returns its ink.
    pub(super) fn add(&mut self, colour: Colour) -> Ink {
        self.colours.push(colour);
        Ink(u8::try_from(self.colours.len() - 1).expect("the painter leaves room for a diagram"))
    }

    /// Whether any of it moves.
    pub fn cycles(&self) -> bool {
        self.cycles
    }

    /// The colours after `step` steps of cycling.
    pub fn at_step(&self, step: usize) -> Vec<Colour> {
        let mut colours = self.colours.clone();
        if self.cycles {
            for range in colours[cycle::INDICES].chunks_mut(cycle::STEPS) {
                range.rotate_right(step % cycle::STEPS);
            }
        }
        colours
    }
}
