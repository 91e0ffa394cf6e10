//! Cutting a row of pixels into runs of uneven length, which stay where they are as the row slides.

use crate::noise::Seed;

/// The run that a pixel is in.
#[derive(Clone, Copy)]
pub struct Run {
    /// How many of its pixels lie to the left of this one.
    pub along: i32,
    pub length: i32,
    /// The same for all its pixels.
    pub seed: Seed,
}

/// The run at `place`, among runs of `LEAST` to `MOST` pixels.
#[inline]
pub fn run_at<const LEAST: i32, const MOST: i32>(seed: Seed, place: i32) -> Run {
    // Runs come in pairs of a fixed length, so that finding one needs no search.
    let place = place.wrapping_add((seed.unit() * 64.0) as i32);
    let (pair, along) = (seed.at(place.div_euclid(LEAST + MOST)), place.rem_euclid(LEAST + MOST));
    let first = LEAST + (pair.unit() * (MOST - LEAST + 1) as f32) as i32;
    if along < first {
        Run { along, length: first, seed: pair.at(0) }
    } else {
        Run { along: along - first, length: LEAST + MOST - first, seed: pair.at(1) }
    }
}
