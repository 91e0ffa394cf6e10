//! A world: everything that a picture is a function of, as its TOML file spells it.
//!
//! Every key but the ground has a default, so a later version can add keys and still open old
//! files.

mod ground;
mod load;
mod props;

use std::collections::BTreeMap;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

pub use ground::{Bank, BankKind, Bend, Ground, Heightfield, Plain, Riffle, Straight};
pub use load::Preset;
pub use props::{Backdrop, Cloud, Object, ObjectKind};

use super::palette::{Hour, OwnColours};
use crate::files::toml::choice;

/// The ranges of the numbers in a world file.
pub mod limits {
    use std::ops::RangeInclusive;

    /// Either side of the canvas.
    pub const SIDE_PX: RangeInclusive<u32> = 1..=4096;
    /// The eye above the water.
    pub const EYE_HEIGHT_M: RangeInclusive<f32> = 0.3..=200.0;
    /// The camera's tilt, downward.
    pub const PITCH_DEG: RangeInclusive<f32> = -10.0..=60.0;
    /// Any x or z.
    pub const PLACE_M: RangeInclusive<f32> = -1000.0..=1000.0;
    /// The wind, in metres a second.
    pub const WIND_M_S: RangeInclusive<f32> = 0.0..=30.0;
    /// The most objects in a world.
    pub const OBJECTS: usize = 256;
    /// The most clouds in a world.
    pub const CLOUDS: usize = 32;

    /// The nearest value to `value` in `range`.
    pub fn hold(value: f32, range: RangeInclusive<f32>) -> f32 {
        value.max(*range.start()).min(*range.end())
    }
}

mod read {
    use super::limits;

    crate::files::toml::ranges! {
        side: u32 = limits::SIDE_PX;
        focal: f32 = 20.0..=20_000.0;
        eye_height: f32 = limits::EYE_HEIGHT_M;
        pitch: f32 = limits::PITCH_DEG;
        place: f32 = limits::PLACE_M;
        wind: f32 = limits::WIND_M_S;
        share: f32 = 0.0..=1.0;
        small: f32 = 0.01..=5.0;
        size: f32 = 0.05..=50.0;
        span: f32 = 0.5..=2000.0;
        level: f32 = -100.0..=100.0;
        heading: f32 = -90.0..=90.0;
        elevation: f32 = 0.0..=60.0;
        frames: f32 = -4.0..=4.0;
        frame_share: f32 = 0.01..=4.0;
    }

    pub fn canvas<'de, D: serde::Deserializer<'de>>(from: D) -> Result<[u32; 2], D::Error> {
        #[derive(serde::Deserialize)]
        struct Side(#[serde(deserialize_with = "side")] u32);
        match <Vec<Side> as serde::Deserialize>::deserialize(from)?[..] {
            [Side(width), Side(height)] => Ok([width, height]),
            _ => Err(serde::de::Error::custom("give a size as [width, height]")),
        }
    }
}

/// A scene for the painter.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct World {
    /// The version of the file's layout.
    #[serde(default = "load::first_format")]
    format: u32,
    /// All randomness.
    #[serde(default)]
    pub seed: u64,
    /// The light. It changes only the palette.
    #[serde(default, deserialize_with = "choice")]
    pub hour: Hour,
    /// What the water carries.
    #[serde(default, deserialize_with = "choice")]
    pub water: Water,
    /// The wind over the water.
    #[serde(default = "light_air", deserialize_with = "read::wind")]
    pub wind_m_s: f32,
    /// Where the picture is seen from.
    #[serde(default)]
    pub camera: Camera,
    /// The shape of the land.
    pub ground: Ground,
    /// A straight channel's far bank, and both banks of any other ground.
    #[serde(default)]
    pub bank: Bank,
    /// What grows.
    #[serde(default)]
    pub grass: Grass,
    /// What stands at the horizon.
    #[serde(default)]
    pub backdrop: Backdrop,
    /// The clouds, most of them above the frame.
    #[serde(default = "Cloud::two_banks", rename = "cloud", deserialize_with = "props::clouds")]
    pub clouds: Vec<Cloud>,
    /// Willows and boulders.
    #[serde(default, rename = "object", deserialize_with = "props::objects")]
    pub objects: Vec<Object>,
    /// Colours that take the place of an hour's own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub palette: BTreeMap<Hour, OwnColours>,
}

fn light_air() -> f32 {
    1.0
}

/// What the water carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Water {
    /// Glacial silt, which hides the bed within a hand's depth.
    #[default]
    Milky,
    /// Nothing: darker, and truer to the sky's colour.
    Clear,
}

/// A pinhole that looks along +z.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Camera {
    /// The canvas's width and height in pixels.
    #[serde(deserialize_with = "read::canvas")]
    pub size: [u32; 2],
    /// The focal length.
    #[serde(deserialize_with = "read::focal")]
    pub focal_px: f32,
    /// The eye above the water.
    #[serde(deserialize_with = "read::eye_height")]
    pub height_m: f32,
    /// The tilt, downward.
    #[serde(deserialize_with = "read::pitch")]
    pub pitch_deg: f32,
    /// The eye's place, to the right.
    #[serde(deserialize_with = "read::place")]
    pub x_m: f32,
    /// The eye's place, forward.
    #[serde(deserialize_with = "read::place")]
    pub z_m: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            size: [192, 108],
            focal_px: 300.0,
            height_m: 1.6,
            pitch_deg: 7.0,
            x_m: 0.0,
            z_m: 0.0,
        }
    }
}

impl Camera {
    /// Brings its place and its tilt back to what a world file may hold.
    pub fn hold_within_limits(&mut self) {
        [self.x_m, self.z_m] = [self.x_m, self.z_m].map(|it| limits::hold(it, limits::PLACE_M));
        self.height_m = limits::hold(self.height_m, limits::EYE_HEIGHT_M);
        self.pitch_deg = limits::hold(self.pitch_deg, limits::PITCH_DEG);
    }

    /// The same scene on another canvas. All that was in the frame still is.
    pub fn resized(self, size: [u32; 2]) -> Self {
        let growth = |side: usize| size[side] as f32 / self.size[side] as f32;
        Self { size, focal_px: self.focal_px * growth(0).min(growth(1)), ..self }
    }
}

/// Where grass grows, and how tall.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grass {
    /// How much of the ground that is high enough it takes, from 0 to 1.
    #[serde(deserialize_with = "read::share")]
    pub cover: f32,
    /// The height above the water at which it starts.
    #[serde(deserialize_with = "read::level")]
    pub above_m: f32,
    /// The same on a straight channel's near bank.
    #[serde(deserialize_with = "read::level")]
    pub near_above_m: f32,
    /// The length of a blade.
    #[serde(deserialize_with = "read::small")]
    pub blade_m: f32,
}

impl Default for Grass {
    fn default() -> Self {
        Self { cover: 1.0, above_m: 0.08, near_above_m: 0.15, blade_m: 0.35 }
    }
}
