//! The braided plain: sixteen threads, each a heading and two sines.

use std::f32::consts::TAU;

use glam::Vec2;

use super::braid::{Braid, Crossing, Valley};
use crate::noise::Seed;
use crate::river::world::{Bank, Plain};

/// The `(x, z)` that the middle of the river passes through.
const MIDDLE_M: Vec2 = Vec2::new(0.0, 60.0);
/// A thread keeps its own heading for about this far, then falls in with the valley.
const STRAY_M: f32 = 12.0;
/// A wide view's focal length times its eye's height: z² over this is the ground under one row.
const ROWS_AT_A_METRE: f32 = 7800.0;

struct Sine {
    swing_m: f32,
    radian_m: f32,
    phase: f32,
}

struct Thread {
    offset_m: f32,
    drift: f32,
    width_m: f32,
    sines: [Sine; 2],
    seed: Seed,
}

impl Thread {
    fn new(rank: usize, seed: Seed, spread_m: f32) -> Self {
        let mut dice = seed.dice();
        // Long bends swing wide; a wide swing on a short bend would double back.
        let size = dice.unit();
        let scale = spread_m / 45.0;
        let (swing_m, radian_m) = (scale * (6.0 + 13.0 * size), scale * (16.0 + 34.0 * size));
        let short_m = scale.sqrt() * dice.between(4.0..10.0);
        Self {
            offset_m: spread_m * (3.4 * (rank as f32 + dice.unit()) / 16.0 - 1.7),
            drift: (22.0 * dice.bell()).to_radians().tan(),
            width_m: 1.0 + 5.0 * dice.unit().powf(3.0),
            sines: [(swing_m, radian_m), ((0.3 * swing_m).min(0.3 * short_m), short_m)].map(
                |(swing_m, radian_m)| Sine { swing_m, radian_m, phase: dice.between(0.0..TAU) },
            ),
            seed,
        }
    }

    fn crossing(&self, along_m: f32, middle_m: f32) -> Crossing {
        // Far off, a row covers whole bends. Average them away, and widen the thread by 0.9σ of
        // the swing that is lost, or it breaks up into specks.
        let window_m = along_m * along_m / ROWS_AT_A_METRE;
        let strayed = (along_m / STRAY_M).tanh();
        let mut centre_m = middle_m + self.offset_m + self.drift * STRAY_M * strayed;
        let mut drift = self.drift * (1.0 - strayed * strayed);
        let (mut lost_variance, mut turn) = (0.0, 0.0);
        for sine in &self.sines {
            let kept = 1.0 / (1.0 + (window_m / sine.radian_m).powi(2));
            let (sin, cos) = (along_m / sine.radian_m + sine.phase).sin_cos();
            centre_m += kept * sine.swing_m * sin;
            drift += kept * sine.swing_m * cos / sine.radian_m;
            turn += 0.5 * sin;
            lost_variance += ((1.0 - kept) * sine.swing_m).powi(2) / 2.0;
        }
        let wander = |which: i32, length_m: f32| self.seed.at(which).line(along_m / length_m);
        let width_m = self.width_m * (1.0 + 0.45 * wander(0, 17.0)) + 0.9 * lost_variance.sqrt();
        let half_m = width_m / 2.0 * drift.hypot(1.0);
        let edge_m = |which| half_m * (1.0 + 0.25 * wander(which, 4.0) + 0.1 * wander(which, 1.1));
        let bar_m = |which, outward: f32| {
            let share =
                0.55 - 0.6 * outward * turn + 0.5 * wander(which, 21.0) + 0.22 * wander(which, 3.5);
            (2.5 + 1.0 * self.width_m) * share.max(0.0) * drift.hypot(1.0)
        };
        Crossing {
            water_m: [centre_m - edge_m(1), centre_m + edge_m(2)],
            bars_m: [bar_m(3, -1.0), bar_m(4, 1.0)],
            drift,
        }
    }
}

pub fn lay_out(keys: &Plain, bank: Bank, seed: Seed) -> Braid<4> {
    let threads: [Thread; 16] =
        std::array::from_fn(|i| Thread::new(i, seed.at(i as i32), keys.spread_m));
    let along = Vec2::from(keys.heading_deg.to_radians().sin_cos());
    let (start_m, middle_m) = (MIDDLE_M.dot(along), MIDDLE_M.perp_dot(along));
    let valley = Valley {
        along,
        reach_m: -400.0..1000.0,
        station_m: 0.7,
        depth_m: keys.depth_m,
        beach_m: 1.0,
        rounding_m: 2.6,
        bank,
        seed,
    };
    Braid::new(valley, |thread, along_m| threads[thread].crossing(along_m - start_m, middle_m))
}
