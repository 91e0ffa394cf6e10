//! The waves near the middle of the pond, kept as Fourier modes.
//!
//! A mode's height h and upward velocity v obey h′ = v and v′ = −ω²h. So z = h + iv/ω just turns:
//! z(t + dt) = z(t) exp((−γ − iω) dt), which is exact for any step. One inverse transform of h + iv then
//! gives both fields, since each is real.

use std::f64::consts::TAU;

use glam::{Vec2, vec2};
use rustfft::FftDirection;
use rustfft::num_complex::{Complex32, Complex64};

use super::Splat;
use super::dispersion::frequency;
use super::spectrum::{Cells, TILE_M, Transform};
use crate::noise::smoothstep;

/// The middle of the patch, (x, z).
pub const PATCH_CENTRE_M: Vec2 = vec2(0.0, -1.0);

/// A narrower splat would fall between the cells.
const NARROWEST_SPLAT_CELLS: f32 = 0.6;
/// Beyond this a Gaussian is under a millionth.
const GAUSSIAN_REACH_WIDTHS: f32 = 5.3;
/// Modes are zeroed below this. Left to decay they turn subnormal, and every step twenty times slower.
const FAINTEST_MODE_M: f32 = 1e-14;
/// Short enough that a mode cannot fall from the faintest to subnormal in between.
const SWEEP_INTERVAL_S: f64 = 0.5;

/// What the patch is part of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Basin {
    /// Open water. Waves must die before they come round the periodic patch.
    #[value(name = "lakeside")]
    Lake,
    /// The patch's middle quarter, with walls that reflect.
    Pool,
}

impl Basin {
    /// γ, for each second.
    pub fn damping(self, k: f64) -> f64 {
        let (plateau, least) = match self {
            Self::Lake => (0.3, 0.0),
            Self::Pool => (0.1, 0.05),
        };
        let wavelength_m = TAU / k;
        let too_long = if wavelength_m > 2.4 { 1.5 } else { 0.0 };
        (plateau * (0.3 / wavelength_m).min(1.0)).max(least) + 4e-5 * k * k + too_long
    }

    /// By then even the largest splash has gone.
    fn sleeps_after_s(self) -> f64 {
        if self == Self::Pool { 165.0 } else { 75.0 }
    }
}

/// The spectral solver.
pub struct Solver {
    basin: Basin,
    cells: Cells,
    /// z for each mode, as a Fourier coefficient, so that it means the same on any grid.
    modes: Vec<Complex32>,
    frequencies: Vec<f32>,
    /// What a step of `turn_step_s` multiplies each mode by.
    turns: Vec<Complex32>,
    turn_step_s: f64,
    /// The splats since the last step, as height + i velocity. However many, they take one transform.
    stamped: Vec<Complex32>,
    has_stamps: bool,
    /// Height + i velocity, with the patch's centre in cell 0.
    surface: Vec<Complex32>,
    forward: Transform,
    inverse: Transform,
    quiet_s: f64,
    unswept_s: f64,
}

impl Solver {
    /// Still water.
    ///
    /// # Panics
    /// Unless `side` is a power of two, and at least 8.
    pub fn new(basin: Basin, side: usize) -> Self {
        let cells = Cells::new(side);
        let zeros = || vec![Complex32::ZERO; cells.count()];
        Self {
            basin,
            cells,
            modes: zeros(),
            frequencies: cells.wave_vectors().map(|k| frequency(k.length()) as f32).collect(),
            turns: Vec::new(),
            turn_step_s: f64::NAN,
            stamped: zeros(),
            has_stamps: false,
            surface: zeros(),
            forward: Transform::new(cells, FftDirection::Forward),
            inverse: Transform::new(cells, FftDirection::Inverse),
            quiet_s: f64::INFINITY,
            unswept_s: 0.0,
        }
    }

    /// Whether it has been left alone so long that it is flat, and does no work.
    pub fn is_asleep(&self) -> bool {
        self.quiet_s >= self.basin.sleeps_after_s()
    }

    /// Adds a splat, which shows after the next step. One that is off the patch is dropped.
    pub fn splat(&mut self, splat: &Splat) {
        let at = splat.at - PATCH_CENTRE_M;
        let is_sound = [splat.width_m, splat.rim_ratio, splat.height_m, splat.velocity_m_s]
            .iter()
            .all(|x| x.is_finite());
        if !(is_sound && at.abs().cmple(Vec2::splat(TILE_M / 2.0)).all()) {
            return;
        }
        let splat = Splat {
            width_m: splat.width_m.max(NARROWEST_SPLAT_CELLS * self.cells.cell_m()),
            ..*splat
        };
        // With its images in two walls, the repeating patch is even about all four: they reflect.
        let image = TILE_M / 2.0 - at;
        let places = [at, vec2(image.x, at.y), vec2(at.x, image.y), image];
        for &place in &places[..if self.basin == Basin::Pool { 4 } else { 1 }] {
            for (width_m, peak) in splat.gaussians() {
                self.stamp(
                    place,
                    width_m,
                    peak * Complex32::new(splat.height_m, splat.velocity_m_s),
                );
            }
        }
        (self.has_stamps, self.quiet_s) = (true, 0.0);
    }

    /// Lets time pass, and works the surface out.
    pub fn advance(&mut self, step_s: f64) {
        if self.is_asleep() {
            return;
        }
        self.absorb_stamps();
        self.quiet_s += step_s;
        if self.is_asleep() {
            self.modes.fill(Complex32::ZERO);
            return self.surface.fill(Complex32::ZERO);
        }
        self.turn(step_s);
        self.synthesise();
    }

    /// Moves to another grid, keeping every mode that both can hold.
    pub fn regrid(&mut self, side: usize) {
        if side == self.cells.side() {
            return;
        }
        self.absorb_stamps();
        let mut new = Self { quiet_s: self.quiet_s, ..Self::new(self.basin, side) };
        // Not the shortest wave, which on its own grid has no direction.
        let most = (side.min(self.cells.side()) / 2 - 1) as isize;
        for (row, column) in
            (-most..=most).flat_map(|row| (-most..=most).map(move |column| (row, column)))
        {
            let index = |cells: Cells| cells.wrap(row) * cells.side() + cells.wrap(column);
            new.modes[index(new.cells)] = self.modes[index(self.cells)];
        }
        new.synthesise();
        *self = new;
    }

    /// The height at a place (x, z). On the lake it fades to nothing at the patch's edge.
    pub fn height_at(&self, at: Vec2) -> f32 {
        let from_centre = at - PATCH_CENTRE_M;
        let kept = smoothstep(0.98, 0.78, from_centre.abs().max_element() / (TILE_M / 2.0));
        kept * self.cells.sample(&self.surface, from_centre).re
    }

    /// Each cell's height and upward velocity, unfaded, row by row from the patch's corner at least x
    /// and z. The centre is in the middle row and column.
    pub fn grid(&self) -> impl Iterator<Item = (f32, f32)> {
        let half = self.cells.side() as isize / 2;
        let cell = move |row, column| {
            self.surface[self.cells.wrap(row) * self.cells.side() + self.cells.wrap(column)]
        };
        (-half..half)
            .flat_map(move |row| (-half..half).map(move |column| cell(row, column)))
            .map(|z| (z.re, z.im))
    }

    fn stamp(&mut self, at: Vec2, width_m: f32, peak: Complex32) {
        let (cells, reach_m) = (self.cells, (GAUSSIAN_REACH_WIDTHS * width_m).min(2.0 * TILE_M));
        let profile = |centre: f32| {
            let [first, last] =
                [centre - reach_m, centre + reach_m].map(|x| (x / cells.cell_m()).round() as isize);
            (first..=last).map(move |cell| {
                let widths = (cell as f32 * cells.cell_m() - centre) / width_m;
                (cells.wrap(cell), (-0.5 * widths * widths).exp())
            })
        };
        let across: Vec<_> = profile(at.x).collect();
        for (row, row_weight) in profile(at.y) {
            let row = &mut self.stamped[row * cells.side()..][..cells.side()];
            across.iter().for_each(|&(column, weight)| row[column] += peak * (row_weight * weight));
        }
    }

    fn absorb_stamps(&mut self) {
        if !std::mem::take(&mut self.has_stamps) {
            return;
        }
        let (cells, side) = (self.cells, self.cells.side());
        // The surface is about to be worked out afresh, so its memory can hold the stamps' spectrum.
        let spectrum = &mut self.surface;
        self.forward
            .run(spectrum, |row, out| out.copy_from_slice(&self.stamped[row * side..][..side]));
        self.stamped.fill(Complex32::ZERO);

        let scale = 0.5 / cells.count() as f32;
        for (row, (modes, frequencies)) in
            self.modes.chunks_mut(side).zip(self.frequencies.chunks(side)).enumerate()
        {
            cells.with_opposites(
                spectrum,
                row,
                modes.iter_mut().zip(frequencies),
                |(mode, &omega), own, opposite| {
                    *mode += ((own + opposite) + (own - opposite) / omega) * scale;
                },
            );
        }
        // The mean level never changes.
        self.modes[0] = Complex32::ZERO;
    }

    fn turn(&mut self, step_s: f64) {
        if step_s != self.turn_step_s {
            let turn = |k: f64| {
                let turn = (Complex64::new(-self.basin.damping(k), -frequency(k)) * step_s).exp();
                Complex32::new(turn.re as f32, turn.im as f32)
            };
            self.turns = self.cells.wave_vectors().map(|k| turn(k.length())).collect();
            self.turn_step_s = step_s;
        }
        self.modes.iter_mut().zip(&self.turns).for_each(|(mode, turn)| *mode *= turn);

        self.unswept_s += step_s;
        if self.unswept_s >= SWEEP_INTERVAL_S {
            self.unswept_s = 0.0;
            let kept = |part: f32| if part.abs() < FAINTEST_MODE_M { 0.0 } else { part };
            self.modes
                .iter_mut()
                .for_each(|mode| *mode = Complex32::new(kept(mode.re), kept(mode.im)));
        }
    }

    fn synthesise(&mut self) {
        let (cells, side) = (self.cells, self.cells.side());
        self.inverse.run(&mut self.surface, |row, out| {
            let frequencies = &self.frequencies[row * side..][..side];
            cells.with_opposites(
                &self.modes,
                row,
                out.iter_mut().zip(frequencies),
                |(out, &omega), own, opposite| {
                    *out = ((own + opposite) + (own - opposite) * omega) * 0.5;
                },
            );
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mode_turns_at_its_own_frequency() {
        let (mut solver, step_s) = (Solver::new(Basin::Lake, 256), 0.05);
        solver.modes.fill(Complex32::ONE);
        solver.turn(step_s);
        for (mode, k) in solver.modes.iter().zip(solver.cells.wave_vectors().map(|k| k.length())) {
            let omega = ((9.81 * k + 7.2e-5 * k * k * k) * (0.8 * k).tanh()).sqrt();
            assert!((f64::from(-mode.arg()) / step_s - omega).abs() < 1e-4, "k = {k}");
        }
    }

    #[test]
    fn no_mode_turns_subnormal_as_it_dies() {
        let mut solver = Solver::new(Basin::Lake, 512);
        solver.splat(&Splat { height_m: 0.01, ..Splat::new(PATCH_CENTRE_M, 0.01) });
        solver.absorb_stamps();
        for _ in 0..280 {
            solver.turn(0.25);
            assert!(
                !solver.modes.iter().any(|mode| mode.re.is_subnormal() || mode.im.is_subnormal())
            );
        }
    }
}
