//! `mirrorpond probe`: numbers in place of a picture, from the same code.

mod reflect;
mod waves;

use anyhow::Result;

use super::print;

#[derive(clap::Subcommand)]
pub enum Probe {
    /// Where a mirror sphere shows a point
    Reflect(reflect::Reflect),
    /// The pond's wave solver, some time after one splat
    Solver(waves::Solver),
    /// A stone's ring, passing one place
    Ring(waves::Ring),
    /// The wind's ripples
    Sea(waves::Sea),
}

pub fn run(probe: Probe) -> Result<()> {
    print(match probe {
        Probe::Reflect(arguments) => reflect::run(&arguments)?,
        Probe::Solver(arguments) => arguments.run(),
        Probe::Ring(arguments) => arguments.run(),
        Probe::Sea(arguments) => arguments.run(),
    })
}
