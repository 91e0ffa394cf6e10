//! Quantizers. Each turns a fractional step into one of the two whole steps beside it.

use crate::noise::floor;

/// Flat bands, with 2×2 Bayer over the middle half of each interval.
#[inline]
pub fn bands(step: f32, column: i32, row: i32) -> i32 {
    const ORDER: [[f32; 2]; 2] = [[0.0, 2.0], [3.0, 1.0]];
    floor(step + 0.25 + 0.5 * (ORDER[(row & 1) as usize][(column & 1) as usize] + 0.5) / 4.0)
}

/// A 50% checker, flat only within `flat` of a step.
#[inline]
pub fn checker(step: f32, flat: f32, column: i32, row: i32) -> i32 {
    floor(step + if (column ^ row) & 1 == 0 { flat } else { 1.0 - flat })
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn only_adjacent_steps_are_mixed(step in -3f32..20.0, column: i32, row: i32) {
            let all = [bands(step, column, row), checker(step, 0.15, column, row)];
            for whole in all {
                assert!((whole as f32 - step).abs() < 1.0);
            }
        }
    }
}
