//! A sequence of random numbers, cheap enough to start one for every blade of grass.

use std::ops::{Range, RangeInclusive};

use super::Seed;

/// The numbers at a seed's places 0, 1, 2 and so on.
#[derive(Clone, Debug)]
pub struct Dice {
    seed: Seed,
    throws: i32,
}

impl Dice {
    pub(super) const fn new(seed: Seed) -> Self {
        Self { seed, throws: 0 }
    }

    /// Uniform from 0 up to but not including 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        self.throws = self.throws.wrapping_add(1);
        self.seed.at(self.throws).unit()
    }

    /// Uniform over `range`.
    #[inline]
    pub fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.unit()
    }

    /// Any of `range`, each as likely.
    #[inline]
    pub fn whole(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + ((range.end() - range.start() + 1) as f32 * self.unit()) as i32
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// Nearly Gaussian with σ 1, but never past ±3.
    #[inline]
    pub fn bell(&mut self) -> f32 {
        2.0 * (self.unit() + self.unit() + self.unit()) - 3.0
    }
}
