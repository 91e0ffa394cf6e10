//! The S-bend. With t from 0 at its near end to 1 at its far end:
//!
//! ```text
//! centre = swing · sin(2.4πt + 0.6) · (0.6 + 0.8t)
//! width  = width · (0.55 + 0.6t) · (1 + 0.25 sin 9t)
//! ```
//!
//! As on a real river, the outside of each bend eats into the bank and the inside leaves a bar.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec2;

use super::braid::{Braid, Crossing, Valley};
use super::breathing;
use crate::noise::{Seed, smoothstep};
use crate::river::world::{Bank, Bend};

/// The stretch of t over which the channel is two arms.
const FORK: Range<f32> = 0.33..0.63;
/// The far end of the S is stretched this many times more than the near end, so that perspective
/// leaves each of its bends some rows.
const STRETCH: f32 = 5.0;

pub fn lay_out(keys: &Bend, bank: Bank, seed: Seed) -> Braid<1> {
    let t_at = |z_m: f32| {
        let grown = (STRETCH - 1.0) * (z_m - keys.near_m) / keys.length_m;
        (if grown > 0.0 { grown.ln_1p() } else { grown }) / STRETCH.ln()
    };
    let turn = |t: f32| (2.4 * PI * t + 0.6).sin();
    let width_m =
        |t: f32| keys.width_m * (0.55 + 0.6 * t.max(0.0)) * (1.0 + 0.25 * (9.0 * t).sin());
    let fork = |t: f32| (PI * ((t - FORK.start) / (FORK.end - FORK.start)).clamp(0.0, 1.0)).sin();
    let centre_m = |t: f32, side: f32| {
        keys.swing_m * turn(t) * (0.6 + 0.8 * t.max(0.0))
            + side * 0.8 * width_m(t) * fork(t).powi(2)
    };

    let edges = ["left", "right"].map(|name| seed.stream(name));
    let arm = |z_m: f32, side: f32| {
        let t = t_at(z_m);
        let half_m = width_m(t) / 2.0 * (1.0 - 0.45 * fork(t).powi(2));
        let edge = |which: usize, outward: f32| {
            let wander_m =
                0.06 * breathing(edges[which], z_m) + 0.25 * edges[which].line(z_m / 1.9);
            let inside = smoothstep(-0.35, 0.8, -outward * turn(t));
            let bar_m = width_m(t) * inside * (1.0 + 0.2 * edges[which].line(40.0 - z_m / 1.3));
            // Between the arms all is gravel.
            let island_m = if outward == side { 0.0 } else { width_m(t) * fork(t) };
            (
                centre_m(t, side) + outward * half_m + wander_m * (half_m / 1.5).min(1.0),
                bar_m.max(island_m),
            )
        };
        let (left, right) = (edge(0, -1.0), edge(1, 1.0));
        let drift = (centre_m(t_at(z_m + 0.1), side) - centre_m(t, side)) / 0.1;
        Crossing { water_m: [left.0, right.0], bars_m: [left.1, right.1], drift }
    };

    let valley = Valley {
        along: Vec2::Y,
        reach_m: keys.near_m - keys.length_m..keys.near_m + 6.0 * keys.length_m,
        station_m: keys.length_m / 600.0,
        depth_m: keys.depth_m,
        beach_m: 0.5,
        rounding_m: 0.0,
        bank,
        seed,
    };
    Braid::new(valley, |thread, z_m| {
        [-1.0, 1.0].get(thread).map_or(Crossing::NONE, |&side| arm(z_m, side))
    })
}
