//! The keys that shape the land.

use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;
use image::{ImageBuffer, Luma};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::read;
use crate::files::toml::choice;

/// The kind of land.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    /// A channel across the view.
    Straight(Straight),
    /// An S-bend that winds away, forking round an island.
    Bend(Bend),
    /// Sixteen braided threads.
    Plain(Plain),
    /// A grey picture's heights.
    Heightfield(Heightfield),
}

/// A channel across the view, flowing to the right.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Straight {
    /// The z of its near edge.
    #[serde(deserialize_with = "read::place")]
    pub near_m: f32,
    /// From there to its far edge.
    #[serde(deserialize_with = "read::span")]
    pub width_m: f32,
    /// The depth at its middle.
    #[serde(deserialize_with = "read::small")]
    pub depth_m: f32,
    /// The height that the near bank climbs to.
    #[serde(deserialize_with = "read::small")]
    pub near_bank_height_m: f32,
    /// The distance over which it does.
    #[serde(deserialize_with = "read::size")]
    pub near_bank_run_m: f32,
    /// A sill that the water breaks over.
    pub riffle: Option<Riffle>,
}

impl Default for Straight {
    fn default() -> Self {
        Self {
            near_m: 7.0,
            width_m: 4.0,
            depth_m: 0.4,
            near_bank_height_m: 0.12,
            near_bank_run_m: 1.0,
            riffle: None,
        }
    }
}

/// A sill across a straight channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Riffle {
    /// Where its lip crosses the middle of the channel.
    #[serde(deserialize_with = "read::place")]
    pub x_m: f32,
}

/// An S-bend.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bend {
    /// The z at which the S starts.
    #[serde(deserialize_with = "read::place")]
    pub near_m: f32,
    /// From there to where it ends.
    #[serde(deserialize_with = "read::span")]
    pub length_m: f32,
    /// How far it swings to each side.
    #[serde(deserialize_with = "read::size")]
    pub swing_m: f32,
    /// The channel's usual width.
    #[serde(deserialize_with = "read::size")]
    pub width_m: f32,
    /// The depth at its middle.
    #[serde(deserialize_with = "read::small")]
    pub depth_m: f32,
}

impl Default for Bend {
    fn default() -> Self {
        Self { near_m: 8.0, length_m: 60.0, swing_m: 6.0, width_m: 5.0, depth_m: 0.45 }
    }
}

/// A braided plain.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plain {
    /// The way the river runs: 0 is straight away, 90 to the right.
    #[serde(deserialize_with = "read::heading")]
    pub heading_deg: f32,
    /// The σ of the threads' distances from the middle.
    #[serde(deserialize_with = "read::span")]
    pub spread_m: f32,
    /// The depth of a wide thread.
    #[serde(deserialize_with = "read::small")]
    pub depth_m: f32,
}

impl Default for Plain {
    fn default() -> Self {
        Self { heading_deg: 0.0, spread_m: 45.0, depth_m: 0.45 }
    }
}

/// A map of heights, with its top edge farthest away. Past its edges, the edges go on.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Heightfield {
    pub(super) file: Spanned<PathBuf>,
    /// The picture that `file` names.
    #[serde(skip)]
    pub(in crate::river) greys: Greys,
    /// The x of its middle.
    #[serde(default, deserialize_with = "read::place")]
    pub x_m: f32,
    /// The z of its bottom edge.
    #[serde(default, deserialize_with = "read::place")]
    pub near_m: f32,
    /// From its left edge to its right.
    #[serde(deserialize_with = "read::span")]
    pub width_m: f32,
    /// From its bottom edge to its top.
    #[serde(deserialize_with = "read::span")]
    pub length_m: f32,
    /// The height of black; below 0 is under water.
    #[serde(deserialize_with = "read::level")]
    pub black_m: f32,
    /// The height of white.
    #[serde(deserialize_with = "read::level")]
    pub white_m: f32,
}

/// A heightfield's pixels. Two are equal if they are the same reading of a file, which is quick to
/// ask.
#[derive(Clone, Debug, Default)]
pub(in crate::river) struct Greys(pub Arc<ImageBuffer<Luma<u16>, Vec<u16>>>);

impl PartialEq for Greys {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// How a bank meets the water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BankKind {
    /// It climbs gently, and reflects as a sliver.
    #[default]
    Slope,
    /// It stands as a face, and reflects as tall.
    Cut,
}

/// A bank. It keeps the sizes of both kinds, so that the kind can be switched.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bank {
    /// Sloping or cut.
    #[serde(deserialize_with = "choice")]
    pub kind: BankKind,
    /// The height that a slope climbs to.
    #[serde(deserialize_with = "read::small")]
    pub slope_height_m: f32,
    /// The distance over which it does.
    #[serde(deserialize_with = "read::size")]
    pub slope_run_m: f32,
    /// The height of a cut face.
    #[serde(deserialize_with = "read::small")]
    pub cut_height_m: f32,
}

impl Default for Bank {
    fn default() -> Self {
        Self { kind: BankKind::Slope, slope_height_m: 0.2, slope_run_m: 0.6, cut_height_m: 0.4 }
    }
}

impl Bank {
    /// A cut face leans back by this much.
    const CUT_RUN_M: f32 = 0.08;

    /// The height of its top.
    pub fn height_m(&self) -> f32 {
        match self.kind {
            BankKind::Slope => self.slope_height_m,
            BankKind::Cut => self.cut_height_m,
        }
    }

    /// From its foot to its top, along the ground.
    pub fn run_m(&self) -> f32 {
        match self.kind {
            BankKind::Slope => self.slope_run_m,
            BankKind::Cut => Self::CUT_RUN_M,
        }
    }
}
