//! Value noise: a random number at every whole coordinate, eased between.

use glam::FloatExt;

use super::Seed;

/// The whole number at or below `x`. `f32::floor` is a library call on baseline x86-64.
#[inline]
pub fn floor(x: f32) -> i32 {
    let towards_zero = x as i32;
    towards_zero.wrapping_sub(i32::from(towards_zero as f32 > x))
}

/// Eases from 0 at `from` to 1 at `to`, as in GLSL; `to` may be the smaller.
#[inline]
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    ease(((x - from) / (to - from)).clamp(0.0, 1.0))
}

#[inline]
fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

impl Seed {
    /// Smooth noise along a line, from -1 to 1, with features about 1 long.
    #[inline]
    pub fn line(self, x: f32) -> f32 {
        let cell = floor(x);
        let (left, right) = (self.at(cell).unit(), self.at(cell.wrapping_add(1)).unit());
        2.0 * left.lerp(right, ease(x - cell as f32)) - 1.0
    }

    /// Smooth noise over a plane, from -1 to 1, with features about 1 across.
    #[inline]
    pub fn plane(self, x: f32, y: f32) -> f32 {
        let row = floor(y);
        self.at(row).line(x).lerp(self.at(row.wrapping_add(1)).line(x), ease(y - row as f32))
    }
}
