//! The bare land: gravel, the turf under the grass, and the earth of a cut face.

use glam::Vec3;

use super::earth::Face;
use super::{Sheet, grass, gravel};
use crate::noise::Seed;
use crate::river::palette::Ramp;
use crate::river::raycast::{Hit, Mirrored, Texel};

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

            sheet.ground[(column, row)] = if let Some(face) = Face::at(sheet, &spot, column) {
                face.ink(&spot, haze, earth_seed)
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
    match sheet.seen.get(column, row + 1) {
        Some(Texel::Water { mirrors, .. }) => mirrors != Mirrored::Thread,
        _ => false,
    }
}
