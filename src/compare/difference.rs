//! How far one picture is from another.

use image::{Rgb, RgbImage};

/// Two correct programs on one driver differ by less.
pub const SAME_PICTURE_LEVELS: u8 = 8;
/// How far a pixel may lie outside the range of the ray tracer's nine nearest.
pub const RAY_TRACED_LEVELS: u8 = 12;

const AMPLIFICATION: u8 = 16;
const WRONG: [u8; 3] = [255, 60, 200];
/// The reference shows through this faintly, so that one can tell where a difference is.
const GHOST_DIVISOR: u8 = 6;

/// For each pixel, the most levels by which a channel is off.
pub struct Difference {
    levels: Vec<u8>,
    width: u32,
    allowed: u8,
}

impl Difference {
    /// Pixel against pixel, for two rasterised pictures of one size.
    pub fn between(picture: &RgbImage, reference: &RgbImage) -> Self {
        let channels = picture.iter().zip(reference.iter()).map(|(a, b)| a.abs_diff(*b));
        Self::of_channels(channels.collect(), picture.width(), SAME_PICTURE_LEVELS)
    }

    /// Each pixel against the range of its 3×3 neighbourhood in `traced`, which forgives an edge that
    /// is under a pixel out.
    pub fn from_ray_traced(picture: &RgbImage, traced: &RgbImage) -> Self {
        let (lows, highs) = (spread(traced, u8::min), spread(traced, u8::max));
        let outside = |(value, (low, high)): (&u8, (u8, u8))| {
            low.saturating_sub(*value).max(value.saturating_sub(high))
        };
        let channels = picture.iter().zip(lows.into_iter().zip(highs)).map(outside);
        Self::of_channels(channels.collect(), picture.width(), RAY_TRACED_LEVELS)
    }

    fn of_channels(channels: Vec<u8>, width: u32, allowed: u8) -> Self {
        let levels = channels.as_chunks().0.iter().map(|&[r, g, b]| r.max(g).max(b)).collect();
        Self { levels, width, allowed }
    }

    /// How many levels a pixel may be off before it counts as wrong.
    pub fn allowed_levels(&self) -> u8 {
        self.allowed
    }

    /// The column and row of each wrong pixel.
    pub fn wrong_pixels(&self) -> impl Iterator<Item = (u32, u32)> {
        let wrong = self.levels.iter().zip(0..).filter(|&(&level, _)| level > self.allowed);
        wrong.map(|(_, k)| (k % self.width, k / self.width))
    }

    /// The difference amplified to grey, over a ghost of `reference`, with wrong pixels in magenta.
    pub fn picture(&self, reference: &RgbImage) -> RgbImage {
        let mut picture = reference.clone();
        for (Rgb(pixel), &level) in picture.pixels_mut().zip(&self.levels) {
            let ghost = |channel: u8| {
                (channel / GHOST_DIVISOR).saturating_add(level.saturating_mul(AMPLIFICATION))
            };
            *pixel = if level > self.allowed { WRONG } else { pixel.map(ghost) };
        }
        picture
    }
}

/// Folds each channel with those of its eight neighbours: along rows, then down columns.
fn spread(picture: &RgbImage, fold: impl Fn(u8, u8) -> u8) -> Vec<u8> {
    let with_neighbours = |out: &mut [u8], from: &[u8], step: usize| {
        out[step..].iter_mut().zip(from).for_each(|(out, &before)| *out = fold(*out, before));
        out.iter_mut().zip(&from[step..]).for_each(|(out, &after)| *out = fold(*out, after));
    };
    let row = 3 * picture.width() as usize;
    let mut along = picture.to_vec();
    for (out, from) in along.chunks_mut(row).zip(picture.chunks(row)) {
        with_neighbours(out, from, 3);
    }
    let mut both = along.clone();
    with_neighbours(&mut both, &along, row);
    both
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_is_forgiven_one_pixel_off_but_not_two() {
        let dot = |at, level| {
            RgbImage::from_fn(7, 5, |x, y| Rgb([0, if (x, y) == at { level } else { 0 }, 0]))
        };
        let wrong = |at, level| {
            Difference::from_ray_traced(&dot(at, level), &dot((3, 2), 100))
                .wrong_pixels()
                .collect::<Vec<_>>()
        };
        assert_eq!(wrong((4, 3), 112), []);
        assert_eq!(wrong((4, 3), 113), [(4, 3)]);
        assert_eq!(wrong((5, 2), 100), [(5, 2)]);
        assert!(Difference::between(&dot((4, 3), 9), &dot((3, 2), 8)).wrong_pixels().eq([(4, 3)]));
    }
}
