//! Seeded noise. Everything is a hash of a seed and a place, so a value never depends on what was
//! asked for before it, and a saved seed gives the same numbers on every machine.

mod dice;
mod smooth;

pub use dice::Dice;
pub use smooth::{floor, smoothstep, split};

/// The root of a tree of random values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(u32);

impl Seed {
    /// The seed that a user's number stands for.
    pub const fn new(number: u64) -> Self {
        Self(mix(number as u32 ^ mix((number >> 32) as u32 ^ GOLDEN)))
    }

    /// An unrelated seed for one effect, so that changing it disturbs no other.
    pub const fn stream(self, name: &str) -> Self {
        let (mut seed, mut letter) = (self, 0);
        while letter < name.len() {
            seed = seed.at(name.as_bytes()[letter] as i32);
            letter += 1;
        }
        seed
    }

    /// The seed of one place in a row of them.
    #[inline]
    pub const fn at(self, place: i32) -> Self {
        Self(mix(self.0.wrapping_add((place as u32).wrapping_add(1).wrapping_mul(GOLDEN))))
    }

    /// This seed as a number, uniform from 0 up to but not including 1.
    #[inline]
    pub const fn unit(self) -> f32 {
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    /// A sequence of numbers that starts here.
    #[inline]
    pub const fn dice(self) -> Dice {
        Dice::new(self)
    }
}

/// 2³² over the golden ratio: its multiples lie as far apart as can be.
const GOLDEN: u32 = 0x9e37_79b9;

/// The finaliser of MurmurHash3: each bit of the input flips about half of the output's.
#[inline]
const fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    bits ^ (bits >> 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    const COUNT: i32 = 20_000;

    fn mean(value: impl Fn(i32) -> f32) -> f32 {
        (0..COUNT).map(value).sum::<f32>() / COUNT as f32
    }

    #[test]
    fn places_are_uniform_and_neighbours_streams_and_seeds_are_unrelated() {
        let seed = Seed::new(0);
        let centred = |seed: Seed, place| seed.at(place).unit() - 0.5;
        assert!(mean(|i| centred(seed, i)).abs() < 0.01);
        assert!((mean(|i| centred(seed, i).powi(2)) - 1.0 / 12.0).abs() < 0.003);
        assert!(mean(|i| centred(seed, i) * centred(seed, i + 1)).abs() < 0.003);
        for other in [seed.stream("a"), Seed::new(1), Seed::new(1 << 32)] {
            assert!(mean(|i| centred(seed, i) * centred(other, i)).abs() < 0.003);
        }
    }

    #[test]
    fn the_bell_has_unit_variance() {
        let bell = |i| Seed::new(3).at(i).dice().bell();
        assert!(mean(bell).abs() < 0.03);
        assert!((mean(|i| bell(i).powi(2)) - 1.0).abs() < 0.05);
    }

    proptest::proptest! {
           #[test]
           fn smooth_noise_is_bounded_and_continuous(
               number: u64, x in -1e3f32..1e3, y in -1e3f32..1e3,
           ) {
               let seed = Seed::new(number);
               assert!(seed.line(x).abs() <= 1.0 && seed.plane(x, y).abs() <= 1.0);
               // The steepest it gets is 3 a cell along each axis.
               assert!((seed.line(x + 0.01) - seed.line(x)).abs() < 0.031);
               assert!((seed.plane(x + 0.01, y + 0.01) - seed.plane(x, y)).abs() < 0.062);
               let (whole, fraction) = split(x);
    assert!((0.0..1.0).contains(&fraction));
    assert!((f64::from(whole) + f64::from(fraction) - f64::from(x)).abs() < 1e-6);
    assert_eq!(floor(x), whole);
           }
       }
}
