//! The keys of what stands on the land and hangs over it.

use clap::ValueEnum;
use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};

use super::{limits, read};
use crate::files::toml::choice;

/// What an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ObjectKind {
    /// A round shrub.
    Willow,
    /// A faceted rock.
    Boulder,
}

/// Something that stands on the ground, or in the water.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Object {
    /// Willow or boulder.
    #[serde(deserialize_with = "choice")]
    pub kind: ObjectKind,
    /// Its middle, to the right.
    #[serde(deserialize_with = "read::place")]
    pub x_m: f32,
    /// Its middle, forward.
    #[serde(deserialize_with = "read::place")]
    pub z_m: f32,
    /// From side to side.
    #[serde(deserialize_with = "read::size")]
    pub width_m: f32,
    /// From its foot to its top.
    #[serde(deserialize_with = "read::size")]
    pub height_m: f32,
    /// Another number gives another willow or boulder of the same size.
    #[serde(default)]
    pub shape: u16,
}

/// A flat-based bank of cloud.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Cloud {
    /// Its middle: 0 is the frame's left edge and 1 its right.
    #[serde(deserialize_with = "read::frames")]
    pub centre: f32,
    /// Half its width, in frames.
    #[serde(deserialize_with = "read::frame_share")]
    pub half_width: f32,
    /// The elevation of its base.
    #[serde(deserialize_with = "read::elevation")]
    pub base_deg: f32,
    /// From its base to the most that its top may reach.
    #[serde(deserialize_with = "read::size")]
    pub thickness_deg: f32,
}

impl Cloud {
    /// High enough to be seen only in the water.
    pub(super) fn two_banks() -> Vec<Self> {
        vec![
            Self { centre: 0.25, half_width: 0.35, base_deg: 7.0, thickness_deg: 4.5 },
            Self { centre: 0.8, half_width: 0.3, base_deg: 9.0, thickness_deg: 4.0 },
        ]
    }
}

/// The ridge and the line of scrub before it. The water mirrors neither.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Backdrop {
    /// The ridge's mean elevation; 0 for none.
    #[serde(deserialize_with = "read::elevation")]
    pub ridge_deg: f32,
    /// How far ahead of the eye the scrub stands.
    #[serde(deserialize_with = "read::span")]
    pub scrub_distance_m: f32,
    /// Its tallest bushes.
    #[serde(deserialize_with = "read::size")]
    pub scrub_height_m: f32,
}

impl Default for Backdrop {
    fn default() -> Self {
        Self { ridge_deg: 2.2, scrub_distance_m: 140.0, scrub_height_m: 3.0 }
    }
}

pub(super) fn objects<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Object>, D::Error> {
    at_most(from, limits::OBJECTS, "objects")
}

pub(super) fn clouds<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Cloud>, D::Error> {
    at_most(from, limits::CLOUDS, "clouds")
}

fn at_most<'de, T, D>(from: D, most: usize, what: &str) -> Result<Vec<T>, D::Error>
where
    T: Deserialize<'de>,
    D: Deserializer<'de>,
{
    let list = Vec::deserialize(from)?;
    match list.len() {
        count if count > most => Err(Error::custom(format!("{count} {what}; the limit is {most}"))),
        _ => Ok(list),
    }
}
