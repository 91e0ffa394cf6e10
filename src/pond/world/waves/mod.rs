//! The water's surface: three linear fields, which simply add.
//!
//! | Field | Holds | How |
//! |---|---|---|
//! | [`Solver`] | splashes near the middle | Fourier modes of a 6 m patch, each turned exactly |
//! | [`Ring`] | the ring that a stone sends across the pond | a Hankel transform |
//! | [`Ripples`] | what the wind raises | a fixed draw from a spectrum, tiled |
//!
//! ```
//! use mirrorpond::glam::{Vec2, vec2};
//! use mirrorpond::pond::world::waves::{Basin, Detail, Entry, Waves};
//!
//! let mut waves = Waves::new(Basin::Lake, Detail::Low, 1);
//! let (at, heading) = (vec2(0.0, -1.4), Vec2::NEG_Y);
//! waves.ring(&Entry { at, heading, radius_m: 0.03, speed_m_s: 6.3, angle_rad: 0.0 });
//! waves.advance(2.7);
//! assert!(waves.height_at(at + Vec2::X) > 0.003, "the highest crest is passing 1 m");
//! ```
//!
//! Left out: anything not linear, and the shape of the bed.

pub mod dispersion;
mod entry;
mod ring;
mod rings;
mod ripples;
mod solver;
mod spectrum;
mod splat;

use glam::Vec2;

pub use entry::Entry;
pub use ring::{Film, Ring};
pub use rings::Rings;
pub use ripples::{RipplePoint, Ripples, Wind};
pub use solver::{Basin, PATCH_CENTRE_M, Solver};
pub use spectrum::TILE_M;
pub use splat::Splat;

/// How much work the waves may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// 256² cells and 10 rings.
    Low,
    /// 256² cells and 12 rings.
    Medium,
    /// 512² cells and 24 rings.
    High,
}

impl Detail {
    fn solver_cells(self) -> usize {
        if self == Self::High { 512 } else { 256 }
    }
}

/// The whole surface.
pub struct Waves {
    solver: Solver,
    rings: Rings,
    ripples: Ripples,
    basin: Basin,
    time_s: f64,
}

impl Waves {
    /// Calm water at time 0.
    pub fn new(basin: Basin, detail: Detail, seed: u64) -> Self {
        Self {
            solver: Solver::new(basin, detail.solver_cells()),
            rings: Rings::new(detail),
            ripples: Ripples::new(seed),
            basin,
            time_s: 0.0,
        }
    }

    /// Changes the detail. The waves that the new grid can hold go on as they were.
    pub fn set_detail(&mut self, detail: Detail) {
        self.solver.regrid(detail.solver_cells());
        self.rings.set_detail(detail);
    }

    /// Changes the wind.
    pub fn set_wind(&mut self, wind: Wind) {
        self.ripples.wind = wind;
    }

    /// Disturbs the patch, as a landing drop does.
    pub fn splat(&mut self, splat: &Splat) {
        self.solver.splat(splat);
    }

    /// Sends out the ring of something that has just touched the water.
    pub fn ring(&mut self, entry: &Entry) {
        match self.basin {
            // In the periodic patch it would leave at one side and come back at the other.
            Basin::Lake => self.rings.add(entry),
            // Only the solver knows of walls.
            Basin::Pool => entry.splats().for_each(|(splat, _)| self.solver.splat(&splat)),
        }
    }

    /// Lets time pass. Any step is exact, however long.
    pub fn advance(&mut self, step_s: f64) {
        self.time_s += step_s;
        self.solver.advance(step_s);
        self.rings.advance(step_s);
        self.ripples.evaluate(self.time_s);
    }

    /// The water's height at a place (x, z).
    pub fn height_at(&self, at: Vec2) -> f32 {
        self.solver.height_at(at) + self.rings.height_at(at) + self.ripples.at(at).height_m
    }
}
