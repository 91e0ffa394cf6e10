//! The value of gravel.

use super::land::Spot;
use crate::noise::{Seed, smoothstep};

/// Below this height gravel is wet, and dark.
pub const WET_M: f32 = 0.07;

/// The value of plain gravel from 0 to 255: paler with distance, darker where it is steep or wet.
#[inline]
pub fn value(ahead_m: f32, y_m: f32, facing: f32) -> f32 {
    let dry = 100.0 + 28.0 * ((ahead_m - 6.0) * (1.0 / 70.0)).clamp(0.0, 1.0);
    let wetness = (1.0 - y_m * WET_M.recip()).max(0.0);
    dry * (1.0 - 0.35 * (facing * (1.0 / 1.5)).clamp(0.0, 1.0)) - 62.0 * wetness * wetness.sqrt()
}

/// Where a value falls on the gravel ramp.
#[inline]
pub fn step_of(value: f32) -> f32 {
    (value - 40.0) / 16.0
}

/// How thickly stones lie, from 0 on clean sand to 1 in a drift of cobbles. Stones everywhere
/// would look like camouflage.
#[inline]
pub fn stoniness(seed: Seed, x_m: f32, y_m: f32, z_m: f32) -> f32 {
    let strand_line = 0.4 * smoothstep(0.08, 0.02, y_m);
    smoothstep(-0.25, 0.55, seed.plane(0.77 * x_m, 1.11 * z_m) + strand_line)
}

/// The step of the gravel between the stones.
#[inline]
pub fn step(spot: &Spot, from_above: f32, seed: Seed) -> f32 {
    let drifts =
        7.0 * spot.patches(seed.at(1), 2.2, 1.1) + 9.0 * spot.patches(seed.at(2), 7.0, 9.0);
    // Finer patches fray the borders between steps, where a dither would slide about.
    let fray = if spot.scale > 15.0 { 5.0 * spot.patches(seed.at(4), 0.13, 0.16) } else { 0.0 };
    // Old water lines run round each bar like contours.

    let water_lines = if spot.footprint_m < 0.6 {
        8.0 * seed.at(3).line(70.0 * spot.y_m + 0.12 * drifts)
    } else {
        0.0
    };
    let relief = from_above * (-6.0 + 190.0 * (spot.y_m.min(0.2) - 0.1));
    // The wet margin is broad where the bar is low and narrow elsewhere, or it would be an outline.
    let dried_m = spot.y_m + from_above * (0.03 + 0.002 * drifts).max(0.012);
    let near = smoothstep(20.0, 70.0, spot.scale);
    let shade = if near > 0.0 {
        near * (1.7 * stoniness(seed, spot.x_m, spot.y_m, spot.z_m) - 0.6)
    } else {
        0.0
    };
    step_of(value(spot.ahead_m, dried_m, spot.facing) + drifts + fray + water_lines + relief)
        + 0.8
        + 1.5 * spot.sunniness
        - shade
}
