//! Open water: the sky, by Fresnel's share, over the colour of the water's body.
//!
//! ```text
//! reflectance = min(1, 0.22 + 1.15 · Schlick(F₀ = 0.02))
//! body        = 168 − 82 · exp(−depth / scale)
//! ```
//!
//! Both are lighter than physics would have them, because water at the gravel's value stops reading
//! as water.

use glam::FloatExt;

use super::sky::{Elevation, Sky};
use super::{Sheet, dither};
use crate::river::palette::Tint;
use crate::river::raycast::{Mirrored, Texel};
use crate::river::world::Water;

/// Added to the three rows under a reflected bank, where the water is brightest.
const SHEEN: [f32; 3] = [20.0, 14.0, 8.0];
const STREAK: f32 = 5.0;
const STREAK_PX: f32 = 22.0;
/// Taken off the nearest water.
const NEARNESS: f32 = 14.0;
/// Anything lighter looks like a hole in the picture.
const LIGHTEST: f32 = 227.0;

/// The share of the sky that water shows to a ray that falls by `drop` a metre.
pub fn reflectance(drop: f32) -> f32 {
    let grazing = 1.0 - drop / (1.0 + drop * drop).sqrt();
    (0.22 + 1.15 * (0.02 + 0.98 * grazing.powi(5))).min(1.0)
}

/// The value of water `depth_m` deep that mirrors a value of `mirrored`, before any painting.
#[inline]
pub fn physical_value(water: Water, depth_m: f32, reflectance: f32, mirrored: f32) -> f32 {
    let hiding_m = if water == Water::Milky { 0.06 } else { 0.6 };
    // exp(−x) as (1 − x/16)¹⁶, which is within two grey levels and many times quicker.
    let bed = (1.0 - depth_m / (16.0 * hiding_m)).max(0.0).powi(16);
    (168.0 - 82.0 * bed).lerp(mirrored, reflectance)
}

pub fn paint(sheet: &mut Sheet, sky: &Sky) {
    let view = sheet.view;
    let streaks = sheet.seed.stream("streaks");
    let (aerial, currents) = (view.aerial(), sheet.seed.stream("currents"));
    let [far, near] = log_drop_range(sheet);
    let streak = STREAK * (0.5 + 0.5 * sheet.wind.marks.min(3.0));
    // Rows since each column last showed a reflected bank.
    let mut under_bank = vec![SHEEN.len(); view.width as usize];
    for row in 0..view.height {
        let drop = view.drop(row).max(1e-4);
        let (elevation, reflectance) = (Elevation::of(drop), reflectance(drop));
        let nearness = NEARNESS * ((drop.ln() - far) / (near - far).max(0.3)).clamp(0.0, 1.0);
        let (slide_px, line) = sheet.afloat(0, row);
        let streaks = streaks.at(line);
        let streak_start = 7.0 * streaks.unit();
        for (column, under_bank) in (0..).zip(&mut under_bank) {
            let Texel::Water { ahead_m, depth_m, mirrors } = sheet.seen[(column, row)] else {
                *under_bank = 0;
                continue;
            };
            let sheen = match (mirrors, sheet.reflected[(column, row)]) {
                (Mirrored::Thread, _) => 0.0,
                // This shows only where wind breaks the reflection, and keeps some of its dark.
                (_, Some(_)) => -22.0,
                _ => SHEEN.get(*under_bank).copied().unwrap_or(0.0),
            };
            *under_bank = match sheet.reflected[(column, row)].map(|dab| dab.source) {
                Some(super::Source::Object(_)) => SHEEN.len(),
                Some(_) => 0,
                None => *under_bank + 1,
            };
            let place = column.wrapping_add(slide_px);
            // From the air the current shows instead: dark down the deeps, and streaked along them.
            let current = if aerial > 0.0 {
                let (x_m, z_m) = view.ground_at(column, ahead_m);
                let wander = currents.line(0.15 * (x_m + z_m));
                aerial
                    * (36.0 - 62.0 * depth_m.min(0.5)
                        + 8.0 * currents.line(20.0 * depth_m + 2.0 * wander))
            } else {
                0.0
            };
            let value = current
                + physical_value(
                    sheet.world.water,
                    depth_m,
                    reflectance,
                    sky.value(column, elevation),
                )
                + sheen
                + streak * streaks.line(place as f32 * STREAK_PX.recip() + streak_start)
                - nearness;
            let step = Tint::step_of(value.min(LIGHTEST));
            sheet.ground[(column, row)] = Tint(dither::checker(step, 0.25, column, row)).ink();
        }
    }
}

/// The logarithms of the rays' drop at the water's 98th and 2nd percentiles of distance.
fn log_drop_range(sheet: &Sheet) -> [f32; 2] {
    let wet = |row| sheet.seen.row(row).iter().filter(|texel| texel.is_water()).count();
    let so_far: Vec<_> = (0..sheet.view.height)
        .scan(0, |sum, row| {
            *sum += wet(row);
            Some(*sum)
        })
        .collect();
    let total = so_far.last().copied().unwrap_or(0);
    [2, 98].map(|percent| {
        let row = so_far.partition_point(|&sum| 100 * sum < percent * total);
        sheet.view.drop(row as i32).max(1e-4).ln()
    })
}
