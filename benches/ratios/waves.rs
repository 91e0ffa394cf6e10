//! A whole step of the pond's solver against FFTW's bare transform.

use std::process::Command;

use mirrorpond::pond::world::waves::{Basin, PATCH_CENTRE_M, Solver, Splat};

use crate::table::{Goal, json, median, number, row, seconds};

const STEP_S: f64 = 1.0 / 60.0;

pub fn run() {
    let drop = Splat { height_m: 0.01, ..Splat::new(PATCH_CENTRE_M, 0.01) };
    let swell = Splat { width_m: 0.4, ..drop };
    for (name, side, goal, aged_minutes, drops) in [
        ("512²", 512, Goal::AtMost(1.5), 0, 0),
        ("512², after 30 minutes of damping", 512, Goal::AtMost(1.5), 30, 0),
        ("256²", 256, Goal::None, 0, 0),
        ("512², with 100 drops landing", 512, Goal::None, 0, 100),
    ] {
        let mut solver = Solver::new(Basin::Lake, side);
        solver.splat(&drop);
        // Long waves keep it awake while the short ones die.
        for _ in 0..aged_minutes {
            solver.splat(&swell);
            (0..30).for_each(|_| solver.advance(2.0));
        }
        let ours = || {
            solver.splat(&swell);
            let mut step = || {
                (0..drops).for_each(|_| solver.splat(&drop));
                solver.advance(STEP_S);
            };
            1000.0 * median((0..101).map(|_| seconds(&mut step)))
        };
        let fftw = || number(&json(Command::new("target/fftw").arg(side.to_string())), "ms");
        row(&format!("ms a step, {name}; FFTW"), goal, ours, fftw);
    }
}
