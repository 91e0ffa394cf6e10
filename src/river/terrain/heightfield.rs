//! Land from a grey picture.

use glam::FloatExt;

use super::Sounding;
use crate::river::world::Heightfield;

/// The height between the four nearest pixels.
#[inline]
pub fn sound(field: &Heightfield, x_m: f32, z_m: f32) -> Sounding {
    let neighbours = |share: f32, count: u32| {
        let place = (share * count as f32 - 0.5).clamp(0.0, (count - 1) as f32);
        let first = place as u32;
        (first, (first + 1).min(count - 1), place - first as f32)
    };
    let (width, height) = field.greys.0.dimensions();
    let (left, right, across) = neighbours((x_m - field.x_m) / field.width_m + 0.5, width);
    let (top, bottom, down) = neighbours(1.0 - (z_m - field.near_m) / field.length_m, height);
    let grey = |column, row| f32::from(field.greys.0.get_pixel(column, row).0[0]);
    let along = |row| grey(left, row).lerp(grey(right, row), across);
    let whiteness = along(top).lerp(along(bottom), down) / f32::from(u16::MAX);
    Sounding {
        height_m: field.black_m.lerp(field.white_m, whiteness),
        smooth_m: 0.5 * field.length_m / height as f32,
    }
}

/// How fast the land climbs away from the light, over a few pixels so that 8-bit steps do not show.
pub fn sunniness(field: &Heightfield, x_m: f32, z_m: f32) -> f32 {
    let reach_m = 2.0 * field.width_m / field.greys.0.width() as f32;
    let height_m = |way: f32| sound(field, x_m + way * reach_m, z_m + 0.3 * way * reach_m).height_m;
    ((height_m(1.0) - height_m(-1.0)) / reach_m).clamp(-1.0, 1.0)
}
