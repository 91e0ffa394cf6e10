//! The sky, as a value for each column and elevation. The water reads the same function, and so
//! shows the clouds that hang above the frame.

use super::{Sheet, dither};
use crate::noise::{Seed, smoothstep};
use crate::river::palette::Ramp;
use crate::river::raycast::Texel;
use crate::river::view::View;
use crate::river::world::{Cloud, World};

/// Where across the frame the sky is brightest.
pub const SUNWARD: f32 = 0.36;

/// The sky over one view.
pub struct Sky {
    /// Each column's clouds.
    columns: Vec<Vec<Slice>>,
    /// How much brighter each column is for being towards the sun, which is off to the left.
    glow: Vec<f32>,
}

/// A cloud where one column cuts it.
struct Slice {
    base_deg: f32,
    top_deg: f32,
    /// Where the lit billows end and the shaded base begins.
    waist_deg: f32,
    opacity: f32,
}

/// What all the pixels of a row share.
#[derive(Clone, Copy)]
pub struct Elevation {
    degrees: f32,
    clear_value: f32,
    /// What the brightest column gains.
    glow: f32,
}

impl Elevation {
    /// The elevation of a ray that climbs by `rise` a metre.
    pub fn of(rise: f32) -> Self {
        let degrees = rise.max(0.0).atan().to_degrees();
        let height = (degrees / 14.0).min(1.0);
        Self {
            degrees,
            clear_value: 234.0 - 44.0 * height.powf(0.8) - 5.0 * (1.0 - height * height),
            glow: 30.0 * (1.0 - height).powf(1.6),
        }
    }
}

impl Slice {
    /// Cuts `cloud` at `u`, which is ±1 at its ends.
    fn new(cloud: &Cloud, u: f32, seed: Seed) -> Self {
        let taper = 1.0 - u.abs().powi(3);
        let phase = 6.3 * seed.unit();
        let lengths = u * cloud.half_width / cloud.thickness_deg * 40.0;
        let billows =
            0.16 * seed.line(1.7 * lengths).abs() + 0.07 * seed.at(1).line(4.3 * lengths).abs();
        let top = 0.62 + 0.12 * (5.0 * u + phase).sin() + 0.08 * (13.0 * u + phase).sin() + billows;
        let base_deg = cloud.base_deg + 0.12 * seed.at(2).line(3.0 * u);
        let height_deg = cloud.thickness_deg * taper * top;
        Self {
            base_deg,
            top_deg: base_deg + height_deg,
            waist_deg: base_deg + height_deg * (0.5 + 0.25 * seed.at(3).line(2.3 * lengths)),
            opacity: taper,
        }
    }
}

impl Sky {
    /// Lays out a world's clouds over the columns of `view`.
    pub fn new(world: &World, view: &View) -> Self {
        let seed = Seed::new(world.seed).stream("clouds");
        let across = |column| (column as f32 + 0.5) / view.width as f32;
        let slices = |column| {
            let cut = |(index, cloud): (i32, &Cloud)| {
                let u = (across(column) - cloud.centre) / cloud.half_width;
                (u.abs() < 1.0).then(|| Slice::new(cloud, u, seed.at(index)))
            };
            (0..).zip(&world.clouds).filter_map(cut).collect()
        };
        Self {
            columns: (0..view.width).map(slices).collect(),
            glow: (0..view.width)
                .map(|column| smoothstep(0.75, 0.0, (across(column) - SUNWARD).abs()))
                .collect(),
        }
    }

    /// The sky's value, from 0 to 255.
    #[inline]
    pub fn value(&self, column: i32, elevation: Elevation) -> f32 {
        let degrees = elevation.degrees;
        let mut value = elevation.clear_value + elevation.glow * self.glow[column as usize];
        for slice in &self.columns[column as usize] {
            if degrees > slice.base_deg - 0.3 && degrees < slice.top_deg + 0.6 {
                // The edges soften over 1.2° above and 0.6° below, and a thin cloud's over less.
                let softness = ((slice.top_deg - slice.base_deg) / 4.0).clamp(0.05, 1.0);
                let inside = smoothstep(-0.3, 0.3, (degrees - slice.base_deg) / softness)
                    * smoothstep(0.6, -0.6, (degrees - slice.top_deg) / softness);
                let lit = smoothstep(slice.base_deg - 0.01, slice.waist_deg, degrees);
                value += (210.0 + 24.0 * lit - value) * inside * slice.opacity;
            }
        }
        value
    }
}

pub fn paint(sheet: &mut Sheet, sky: &Sky) {
    for row in 0..sheet.view.height {
        let elevation = Elevation::of(-sheet.view.drop(row));
        for column in 0..sheet.view.width {
            if sheet.seen[(column, row)] == Texel::Sky {
                let step = (240.0 - sky.value(column, elevation)) / 10.0;
                sheet.ground[(column, row)] = Ramp::Sky.ink(dither::bands(step, column, row));
            }
        }
    }
}
