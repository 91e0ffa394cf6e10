//! Land from a grey picture.

use glam::FloatExt;

use crate::river::world::Heightfield;

/// The height between the four nearest pixels.
#[inline]
pub fn height_m(field: &Heightfield, x_m: f32, z_m: f32) -> f32 {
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
    field.black_m.lerp(field.white_m, along(top).lerp(along(bottom), down) / f32::from(u16::MAX))
}
