//! The earth of a cut face.

use glam::Vec2;

use super::Sheet;
use super::land::Spot;
use crate::noise::{Seed, floor, split};
use crate::river::palette::{Ink, Ramp};

/// Ground steeper than this is a face, and holds neither grass nor gravel.
const FACE_SLOPE: f32 = 1.5;
/// The usual width of the upright blocks that a face breaks into.
const BLOCK_M: f32 = 0.27;
/// A face has at most one pebble in each cell of this size.
const PEBBLE_CELL_M: Vec2 = Vec2::new(0.085, 0.05);

/// A steep face.
pub struct Face {
    top_m: f32,
    under_grass: bool,
}

impl Face {
    /// The face that a spot in `column` is on, if it is on one.
    #[inline]
    pub fn at(sheet: &Sheet, spot: &Spot, column: i32) -> Option<Self> {
        const STEP_M: f32 = 0.02;
        const BEHIND_M: f32 = 0.12;
        if spot.facing.abs() < 0.3 {
            return None;
        }
        // A face seen along its length climbs gently down the column, so measure across it too.
        let place = Vec2::from(sheet.view.ground_at(column, spot.ahead_m));
        let height_m = |at: Vec2| sheet.terrain.height_m(at.x, at.y);
        let sideways = height_m(place + STEP_M * Vec2::X) - height_m(place - STEP_M * Vec2::X);
        let uphill = Vec2::new(sideways / (2.0 * STEP_M), spot.facing);
        (uphill.length() >= FACE_SLOPE).then(|| {
            let top_m = height_m(place + BEHIND_M * uphill.normalize()).max(spot.y_m);
            Self { top_m, under_grass: sheet.terrain.lushness(spot.x_m, top_m, spot.z_m) > 0.0 }
        })
    }

    /// `haze` runs from 0 at the eye to 1 at the line of scrub.
    pub fn ink(&self, spot: &Spot, haze: f32, seed: Seed) -> Ink {
        // Far faces pale, or they would rule the distance with black lines.
        match haze + 0.07 * seed.plane(spot.x_m / 0.5, spot.y_m / 0.1) {
            ..0.17 => self.near_ink(spot, seed),
            ..0.33 => Ramp::Earth.ink(2 + i32::from(spot.y_m > 0.4 * self.top_m)),
            haze => Ramp::Gravel.nearest(0.9 + 5.0 * haze),
        }
    }

    /// Dark where it is wet and under the turf's overhang, and lightest between.
    fn near_ink(&self, spot: &Spot, seed: Seed) -> Ink {
        let (along_m, down_m) = (spot.x_m + 0.3 * spot.z_m, self.top_m - spot.y_m);
        let thatch_m = (0.012 + 0.022 * seed.at(4).line(along_m / 0.03)).min(0.2 * self.top_m);
        let crust_m = (0.042 + 0.025 * seed.at(0).line(along_m / 0.11)).min(0.28 * self.top_m);
        let darkest = Ramp::Earth.ink(i32::from(spot.scale < 15.0));
        if spot.y_m * spot.scale < 1.0 {
            return darkest;
        } else if down_m < crust_m {
            return match (self.under_grass, down_m < thatch_m) {
                (true, true) => Ramp::Grass.ink(2),
                (true, false) => darkest,
                (false, rim) => Ramp::Gravel.ink(3 + i32::from(rim)),
            };
        } else if let Some(ink) = self.pebble(spot, along_m, seed.at(1)) {
            return ink;
        }
        // Each block is lit on its left and ends in a crack. Strata cross them all.
        let (_, across) =
            split(along_m / BLOCK_M + 0.7 * seed.at(2).plane(along_m / 0.3, spot.y_m / 0.09));
        let block = 0.55 - 1.1 * across - f32::from((1.0 - across) * BLOCK_M * spot.scale < 1.0);
        let strata =
            seed.at(3).plane(along_m / 0.22, spot.y_m / 0.022 + 1.5 * seed.line(along_m / 0.6));
        let detail = (spot.scale / 40.0).min(1.0);
        let damp = 1.5 * (1.0 - spot.y_m / (0.3 * self.top_m)).max(0.0);
        Ramp::Earth.nearest(2.35 - damp + detail * (0.75 * strata + 0.9 * block))
    }

    /// The old river's pebbles, bedded in the lower part of the face.
    fn pebble(&self, spot: &Spot, along_m: f32, seed: Seed) -> Option<Ink> {
        let place = Vec2::new(along_m, spot.y_m) / PEBBLE_CELL_M;
        let (across, up) = (floor(place.x), floor(place.y));
        let mut dice = seed.at(across).at(up).dice();
        let lowness = 0.75 - up as f32 * PEBBLE_CELL_M.y / self.top_m;
        if spot.scale < 30.0 || !dice.chance(0.3 * lowness * (1.0 + seed.line(across as f32 / 5.0)))
        {
            return None;
        }
        let middle =
            Vec2::new(across as f32 + dice.between(0.35..0.65), up as f32 + dice.between(0.4..0.6));
        let off = (place - middle) / dice.between(0.27..0.42);
        let lit = Ramp::Gravel.nearest(3.1 + off.y - 0.5 * off.x);
        (off.length_squared() < 1.0).then_some(if off.y < -0.3 { Ramp::Earth.ink(1) } else { lit })
    }
}
