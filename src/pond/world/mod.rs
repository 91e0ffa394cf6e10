//! The simulation. It knows no GL, no UI and no clock.

pub mod waves;
