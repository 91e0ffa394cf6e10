//! The ten ramps, and the tone law.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::noise::floor;

/// An index into the palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ink(pub u8);

/// A run of inks for one material. The sky and the mirror go from light to dark, the rest from
/// dark to light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names are the materials")]
pub enum Ramp {
    Sky,
    Mirror,
    Water,
    Gravel,
    Grass,
    Earth,
    Boulder,
    Willow,
    Ridge,
    Scrub,
}

impl<'de> Deserialize<'de> for Ramp {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        crate::files::toml::choice(from)
    }
}

impl Ramp {
    /// Every ramp, in the palette's order.
    pub const ALL: [Self; 10] = {
        use Ramp::*;
        [Sky, Mirror, Water, Gravel, Grass, Earth, Boulder, Willow, Ridge, Scrub]
    };

    /// The first index of each ramp, and the one after the last ramp.
    const STARTS: [u8; 11] = {
        let (mut starts, mut ramp) = ([0; 11], 0);
        while ramp < 10 {
            starts[ramp + 1] = starts[ramp] + Self::ALL[ramp].greys().len() as u8;
            ramp += 1;
        }
        starts
    };

    /// How many inks the ramps hold.
    pub const INKS: usize = Self::STARTS[10] as usize;

    /// The value of each step, from 0 to 255.
    pub const fn greys(self) -> &'static [u8] {
        match self {
            Self::Sky | Self::Mirror => &[240, 230, 220, 210, 200, 190, 180, 170],
            Self::Water => &[84, 102, 120, 140, 160],
            Self::Gravel => &[40, 56, 72, 88, 104, 120, 136, 152, 170, 190],
            Self::Grass => &[28, 44, 62, 82, 104, 128, 152],
            Self::Earth => &[26, 38, 52, 68],
            Self::Boulder => &[46, 66, 90, 116, 144, 174],
            Self::Willow => &[34, 50, 68, 88, 110],
            Self::Ridge => &[140, 154],
            Self::Scrub => &[54, 70, 88],
        }
    }

    /// The ink of a step, or of the ramp's end if that is passed.
    #[inline]
    pub const fn ink(self, step: i32) -> Ink {
        let last = self.greys().len() as i32 - 1;
        let step = if step < 0 {
            0
        } else if step > last {
            last
        } else {
            step
        };
        Ink(Self::STARTS[self as usize] + step as u8)
    }

    /// The ink of the step nearest to `step`.
    #[inline]
    pub fn nearest(self, step: f32) -> Ink {
        self.ink(floor(step + 0.5))
    }
}

impl Ink {
    /// Its ramp and its step, unless it is one that cycles.
    #[inline]
    pub fn place(self) -> Option<(Ramp, i32)> {
        const RAMPS: [Ramp; Ramp::INKS] = {
            let (mut ramps, mut ink, mut ramp) = ([Ramp::Sky; Ramp::INKS], 0, 0);
            while ink < Ramp::INKS {
                ramp += (ink == Ramp::STARTS[ramp + 1] as usize) as usize;
                ramps[ink] = Ramp::ALL[ramp];
                ink += 1;
            }
            ramps
        };
        let ramp = *RAMPS.get(usize::from(self.0))?;
        Some((ramp, i32::from(self.0 - ramp.ink(0).0)))
    }

    /// The ink `steps` further along the same ramp.
    #[inline]
    pub fn shifted(self, steps: i32) -> Self {
        self.place().map_or(self, |(ramp, step)| ramp.ink(step + steps))
    }

    /// The tone law: in a reflection the lighter half of a ramp drops a step and its darkest comes
    /// up one. The range narrows and the texture stays.
    #[inline]
    pub fn reflected(self) -> Self {
        match self.place() {
            Some((ramp, 0)) => ramp.ink(1),
            Some((ramp, step)) if step >= ramp.greys().len() as i32 / 2 => ramp.ink(step - 1),
            _ => self,
        }
    }
}

/// One of the 13 steps of open water, darkest first: the water ramp, then the mirror ramp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tint(pub i32);

impl Tint {
    const MIRROR_FROM: i32 = 5;
    const LIGHTEST: i32 = 12;

    /// Its ink.
    #[inline]
    pub const fn ink(self) -> Ink {
        if self.0 < Self::MIRROR_FROM {
            Ramp::Water.ink(self.0)
        } else {
            Ramp::Mirror.ink(Self::LIGHTEST - self.0)
        }
    }

    /// The tint that `ink` is, if it is one.
    #[inline]
    pub fn of(ink: Ink) -> Option<Self> {
        match ink.place()? {
            (Ramp::Water, step) => Some(Self(step)),
            (Ramp::Mirror, step) => Some(Self(Self::LIGHTEST - step)),
            _ => None,
        }
    }

    /// Where a value from 0 to 255 falls among the tints.
    #[inline]
    pub fn step_of(value: f32) -> f32 {
        // The water ramp climbs by about 19 a step up to 160, and the mirror ramp by 10.
        4.0 + (value - 160.0) * if value < 160.0 { 1.0 / 19.0 } else { 1.0 / 10.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ramps_fill_58_indices_in_order() {
        let steps = |ramp: Ramp| (0..ramp.greys().len() as i32).map(move |step| (ramp, step));
        let places: Vec<_> = Ramp::ALL.into_iter().flat_map(steps).collect();
        assert_eq!(places.len(), 58);
        for (index, (ramp, step)) in (0..).zip(places) {
            assert_eq!(ramp.ink(step), Ink(index));
            assert_eq!(Ink(index).place(), Some((ramp, step)));
        }
    }

    #[test]
    fn the_tone_law_drops_lights_and_lifts_the_darkest() {
        let reflected = (0..7).map(|step| Ramp::Grass.ink(step).reflected());
        assert!(reflected.eq([1, 1, 2, 2, 3, 4, 5].map(|step| Ramp::Grass.ink(step))));
    }

    #[test]
    fn a_tints_own_value_falls_on_it() {
        for step in 0..=Tint::LIGHTEST {
            let (ramp, place) = Tint(step).ink().place().unwrap();
            let value = f32::from(ramp.greys()[place as usize]);
            assert!((Tint::step_of(value) - step as f32).abs() < 0.11);
            assert_eq!(Tint::of(Tint(step).ink()), Some(Tint(step)));
        }
    }
}
