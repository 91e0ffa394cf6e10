//! Palette cycling. The picture never changes: each range of eight indices rotates its colours.
//!
//! A range is a little film. A pixel of phase p shows at step t what phase 0 showed at step t − p,
//! so a stroke whose phase climbs to the right carries its highlight to the right.

use std::ops::Range;

use super::{Ink, Ramp, Tint};

/// The length of every range.
pub const STEPS: usize = 8;
/// The time that one turn takes.
pub const TURN_S: f64 = 1.28;
/// The indices that cycle.
pub const INDICES: Range<usize> = Ramp::INKS..Ramp::INKS + RANGES * STEPS;

const RIPPLED: Range<i32> = 1..11;
const GLINTING: [i32; 4] = [3, 5, 7, 9];
const SHIMMERING: [Ramp; 5] = [Ramp::Gravel, Ramp::Grass, Ramp::Earth, Ramp::Boulder, Ramp::Willow];
const FIRST_GLINT: usize = (RIPPLED.end - RIPPLED.start) as usize;
const FIRST_SHIMMER: usize = FIRST_GLINT + GLINTING.len();
const RANGES: usize = FIRST_SHIMMER + SHIMMERING.len() + 3;

/// The step that the palette has reached at a time.
pub fn step_at(time_s: f64) -> usize {
    // The nudge keeps a frame that falls on a change from being rounded to before it.
    (time_s / TURN_S * STEPS as f64 + 1e-6).rem_euclid(STEPS as f64) as usize % STEPS
}

/// One of the ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle(usize);

impl Cycle {
    /// White water, which churns.
    pub const FOAM: Self = Self(RANGES - 3);
    /// Glare and trough in turn, for the tail of a jet.
    pub const WAKE: Self = Self(RANGES - 2);
    /// The line of light that comes and goes at the shore.
    pub const LAP: Self = Self(RANGES - 1);

    /// A wind line on water of this tint: lighter for most of the turn, but never the lightest.
    pub fn ripple(on: Tint) -> Self {
        Self((on.0.clamp(RIPPLED.start, RIPPLED.end - 1) - RIPPLED.start) as usize)
    }

    /// A flash of the sky's brightest on water of about this tint.
    pub fn glint(on: Tint) -> Self {
        Self(FIRST_GLINT + GLINTING[1..].iter().filter(|&&tint| tint <= on.0).count())
    }

    /// Water that opens and closes in a reflection painted in `ink`.
    pub fn shimmer(ink: Ink) -> Self {
        let ramp = ink.place().map(|(ramp, _)| ramp);
        Self(FIRST_SHIMMER + SHIMMERING.iter().position(|&it| Some(it) == ramp).unwrap_or(0))
    }

    /// The ink of a phase.
    pub fn ink(self, phase: i32) -> Ink {
        Ink((INDICES.start + self.0 * STEPS) as u8 + phase.rem_euclid(STEPS as i32) as u8)
    }
}

/// The ink whose colour each cycling index has at step 0.
pub fn inks() -> impl Iterator<Item = Ink> {
    let tints = |steps: [i32; STEPS]| steps.map(|step| Tint(step).ink());
    let with_white = |mut film: [Ink; STEPS], frames: usize| {
        film[..frames].fill(Ramp::Sky.ink(0));
        film
    };
    let ripples = RIPPLED
        .map(move |on| tints([1, 1, 2, 1, 1, 0, 0, 0].map(|lift| (on + lift).min(RIPPLED.end))));
    let glints =
        GLINTING.map(|on| with_white(tints([0, 3, 1, 0, 0, 0, 1, 3].map(|lift| on + lift)), 1));
    let shimmers = SHIMMERING.map(|ramp| {
        let dark =
            ramp.ink(if matches!(ramp, Ramp::Gravel | Ramp::Grass | Ramp::Earth) { 2 } else { 1 });
        let [low, high] = [1, 2].map(|step| Tint(step).ink());
        [low, high, high, low, dark, dark, dark, dark]
    });
    let foam = with_white(tints([0, 0, 0, 11, 8, 6, 8, 11]), 3);
    let wake = tints([10, 10, 8, 5, 4, 3, 4, 7]);
    let lap = tints([4, 5, 5, 4, 4, 3, 2, 3]);
    ripples.chain(glints).chain(shimmers).chain([foam, wake, lap]).flatten()
}
