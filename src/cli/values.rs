//! Parsers for option values. None of them lets NaN or infinity through.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;
use glam::{DVec3, UVec2, uvec2};

use crate::gl::Api;

pub const MAX_SIDE_PX: u32 = 16384;
/// Far beyond any use, and small enough that squares and milliseconds stay exact enough.
const LARGEST: f64 = 1e9;

pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let value = text.trim().parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

pub fn number(text: &str) -> Result<f64, String> {
    within(-LARGEST..=LARGEST)(text)
}

pub fn point(text: &str) -> Result<DVec3, String> {
    let numbers: Vec<f64> = text.split(',').map(number).collect::<Result<_, _>>()?;
    let xyz: [f64; 3] = numbers.try_into().map_err(|_| "give three numbers, such as 0,4,15")?;
    Ok(xyz.into())
}

pub fn size(text: &str) -> Result<UVec2, String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE_PX).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)))
        .ok_or_else(|| format!("give a width and height from 1 to {MAX_SIDE_PX}, such as 1280x720"))
}

pub fn folder(text: &str) -> Result<PathBuf, String> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder".into())
}

#[derive(Clone, Copy)]
pub enum Time {
    Seconds(f64),
    Uptime,
}

pub fn time(text: &str) -> Result<Time, String> {
    if text.eq_ignore_ascii_case("uptime") {
        return Ok(Time::Uptime);
    }
    number(text).map(Time::Seconds).map_err(|problem| format!("{problem}, or 'uptime'"))
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ApiChoice {
    /// The first of these that works
    Auto,
    /// OpenGL 3.3 core
    Gl,
    /// OpenGL ES 3.0
    Gles,
    /// OpenGL ES 2.0
    Gles2,
}

impl ApiChoice {
    pub fn apis(self) -> Vec<Api> {
        match self {
            Self::Auto => Api::ALL.into(),
            Self::Gl => vec![Api::Gl33],
            Self::Gles => vec![Api::Gles3],
            Self::Gles2 => vec![Api::Gles2],
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Bits {
    #[value(name = "16")]
    Sixteen,
    #[value(name = "24")]
    TwentyFour,
}
