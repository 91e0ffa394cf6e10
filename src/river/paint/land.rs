//! The bare land: gravel, the turf under the grass, and the earth of a cut face.

use glam::{Vec2, Vec3};

use super::{Sheet, grass, gravel};
use crate::noise::{Seed, floor};
use crate::river::palette::{Ink, Ramp};
use crate::river::raycast::{Hit, Mirrored, Texel};

/// Ground steeper than this holds no grass.
const FACE_SLOPE: f32 = 1.5;

/// One pixel of dry land.
pub struct Spot {
    pub x_m: f32,
    pub y_m: f32,
    pub z_m: f32,
    pub ahead_m: f32,
    /// dy/dz along the column.
    pub facing: f32,
    /// Pixels a metre.
    pub scale: f32,
    /// Metres of level ground a row.
    pub footprint_m: f32,
    /// From -1 on a hill's shaded side to 1 on its lit one.
    pub sunniness: f32,
}

impl Spot {
    #[inline]
    pub fn new(sheet: &Sheet, point: Vec3, facing: f32) -> Self {
        let ([x_m, y_m, z_m], ahead_m) = (point.to_array(), point.z - sheet.view.eye.z);
        let (scale, footprint_m) = (sheet.view.scale(ahead_m), sheet.view.footprint_m(ahead_m));
        Self {
            x_m,
            y_m,
            z_m,
            ahead_m,
            facing,
            scale,
            footprint_m,
            sunniness: sheet.terrain.sunniness(x_m, z_m),
        }
    }

    /// Noise from -1 to 1 in patches of this size, which fades out before a row can skip over them.
    #[inline(always)]
    pub fn patches(&self, seed: Seed, wide_m: f32, long_m: f32) -> f32 {
        let strength = (1.5 - self.footprint_m * long_m.recip()).min(1.0);
        if strength > 0.0 {
            strength * seed.plane(self.x_m * wide_m.recip(), self.z_m * long_m.recip())
        } else {
            0.0
        }
    }
}

pub fn paint(sheet: &mut Sheet) {
    let view = sheet.view;
    let horizon_m = sheet.world.backdrop.scrub_distance_m;
    let [gravel_seed, turf_seed, earth_seed] =
        ["gravel", "turf", "earth"].map(|name| sheet.seed.stream(name));
    for row in 0..view.height {
        for column in 0..view.width {
            let Texel::Ground { hit: Hit { ahead_m, y_m }, facing } = sheet.seen[(column, row)]
            else {
                continue;
            };
            // Level ground is never mirrored, so under grass it need not be painted with care.
            if facing < 0.1 && sheet.standing[(column, row)].is_some() {
                sheet.ground[(column, row)] = Ramp::Grass.ink(2);
                continue;
            }
            // Marks slide by whole pixels, so that they keep their shape as the eye moves.
            let place = column.wrapping_add(view.slide_px(ahead_m));
            let (x_m, z_m) = (view.bearing(place) * ahead_m, view.eye.z + ahead_m);
            let haze = ahead_m / horizon_m;
            let spot = Spot::new(sheet, Vec3::new(x_m, y_m, z_m), facing);

            sheet.ground[(column, row)] = if let Some(top_m) = earth_face(sheet, &spot, column) {
                // Far faces pale, or they would rule the distance with black lines.
                match haze + 0.07 * earth_seed.plane(x_m / 0.5, y_m / 0.1) {
                    ..0.17 => earth(&spot, top_m, earth_seed),
                    ..0.33 => Ramp::Earth.ink(2 + i32::from(y_m > 0.4 * top_m)),
                    haze => Ramp::Gravel.nearest(0.9 + 5.0 * haze),
                }
            } else if let Some(ink) = grass::turf(sheet, &spot, haze, turf_seed) {
                ink
            } else if view.aerial() < 0.5 && touches_water(sheet, column, row) {
                let far = (1.0 - spot.scale / 30.0).max(0.0);
                let lifted = gravel_seed.line((x_m + z_m) * 9.0) > 0.6;
                Ramp::Gravel.ink(i32::from(lifted) + (3.6 * far) as i32)
            } else {
                Ramp::Gravel.nearest(gravel::step(&spot, view.aerial(), gravel_seed))
            };
        }
    }
}

/// Whether this is the contact row: the dark line that seats the land in the water below it.
/// A far thread gets none, or the distance would turn to stripes.
fn touches_water(sheet: &Sheet, column: i32, row: i32) -> bool {
    matches!(sheet.seen.get(column, row + 1), Some(Texel::Water { mirrors, .. }) if mirrors != Mirrored::Thread)
}

/// If the spot is on a steep face under grass, the height of the face's top.
#[inline]
fn earth_face(sheet: &Sheet, spot: &Spot, column: i32) -> Option<f32> {
    const STEP_M: f32 = 0.02;
    const BEHIND_M: f32 = 0.12;
    if spot.facing.abs() < 0.3 {
        return None;
    }
    // A face seen along its length climbs only gently down the column, so measure across it too.
    let (x_m, z_m) = sheet.view.ground_at(column, spot.ahead_m);
    let height_m = |right_m: f32, back_m: f32| sheet.terrain.height_m(x_m + right_m, z_m + back_m);
    let sideways = (height_m(STEP_M, 0.0) - height_m(-STEP_M, 0.0)) / (2.0 * STEP_M);
    let slope = (sideways * sideways + spot.facing * spot.facing).sqrt();
    if slope < FACE_SLOPE {
        return None;
    }
    let top_m = height_m(BEHIND_M * sideways / slope, BEHIND_M * spot.facing / slope).max(spot.y_m);
    (sheet.terrain.lushness(spot.x_m, top_m, spot.z_m) > 0.0).then_some(top_m)
}

/// Layered earth: dark where it is wet and under the turf's overhang, lightest between.
fn earth(spot: &Spot, top_m: f32, seed: Seed) -> Ink {
    let along_m = spot.x_m + 0.3 * spot.z_m;
    let overhang_m = (0.042 + 0.025 * seed.at(0).line(along_m / 0.11)).min(0.28 * top_m);
    let thatch_m = 0.012 + 0.022 * seed.at(4).line(along_m / 0.03);
    if top_m - spot.y_m < thatch_m.min(0.2 * top_m) {
        return Ramp::Grass.ink(2);
    }
    if spot.y_m * spot.scale < 1.0 || top_m - spot.y_m < overhang_m {
        return Ramp::Earth.ink(i32::from(spot.scale < 15.0));
    }
    if let Some(ink) = pebble(spot, along_m, top_m, seed.at(1)) {
        return ink;
    }
    // The face is broken into upright blocks, each lit on its left, and crossed by strata.
    let blocks = along_m / 0.27 + 0.7 * seed.at(2).plane(along_m / 0.3, spot.y_m / 0.09);
    let across = blocks - floor(blocks) as f32;
    let block = 0.55 - 1.1 * across - f32::from((1.0 - across) * 0.27 * spot.scale < 1.0);
    let strata =
        seed.at(3).plane(along_m / 0.22, spot.y_m / 0.022 + 1.5 * seed.line(along_m / 0.6));
    let detail = (spot.scale / 40.0).min(1.0);
    let damp = 1.5 * (1.0 - spot.y_m / (0.3 * top_m)).max(0.0);
    Ramp::Earth.nearest(2.35 - damp + detail * (0.75 * strata + 0.9 * block))
}

/// The old river's pebbles, bedded in the lower part of a face.
fn pebble(spot: &Spot, along_m: f32, top_m: f32, seed: Seed) -> Option<Ink> {
    const CELL_M: Vec2 = Vec2::new(0.085, 0.05);
    let place = Vec2::new(along_m, spot.y_m) / CELL_M;
    let (across, up) = (floor(place.x), floor(place.y));
    let mut dice = seed.at(across).at(up).dice();
    let chance =
        0.3 * (0.75 - up as f32 * CELL_M.y / top_m) * (1.0 + seed.line(across as f32 / 5.0));
    if spot.scale < 30.0 || !dice.chance(chance) {
        return None;
    }
    let middle =
        Vec2::new(across as f32 + dice.between(0.35..0.65), up as f32 + dice.between(0.4..0.6));
    let off = (place - middle) / dice.between(0.27..0.42);
    (off.length_squared() < 1.0).then(|| {
        if off.y < -0.3 {
            Ramp::Earth.ink(1)
        } else {
            Ramp::Gravel.nearest(3.1 + off.y - 0.5 * off.x)
        }
    })
}
