//! Square grids of Fourier modes over one tile, and the transform between them and the water.
//!
//! A field is row by row in z, and its spectrum row by row in kx: each transform ends transposed, which
//! saves transposing back.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, Vec2, dvec2};
use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftDirection, FftPlanner};

/// The side of the solver's patch, and of the ripples' tile.
pub const TILE_M: f32 = 6.0;

/// Rows that are transformed together: eight complex numbers fill a cache line when transposed.
const BAND: usize = 8;

/// A grid's side: a power of two, and at least [`BAND`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cells(usize);

impl Cells {
    pub fn new(side: usize) -> Self {
        assert!(side.is_power_of_two() && side >= BAND, "a grid of {side} cells a side");
        Self(side)
    }

    pub fn side(self) -> usize {
        self.0
    }

    pub fn count(self) -> usize {
        self.0 * self.0
    }

    pub fn cell_m(self) -> f32 {
        TILE_M / self.0 as f32
    }

    /// Where a row or column is that may be off the grid, which repeats.
    pub fn wrap(self, index: isize) -> usize {
        index as usize & (self.0 - 1)
    }

    /// How many waves fit in the tile, for a row or column of the spectrum: negative past the middle.
    pub fn harmonic(self, index: usize) -> isize {
        index as isize - if index > self.0 / 2 { self.0 as isize } else { 0 }
    }

    /// Each mode's (kx, kz), in the spectrum's order.
    pub fn wave_vectors(self) -> impl Iterator<Item = DVec2> {
        let k = move |index| self.harmonic(index) as f64 * TAU / f64::from(TILE_M);
        (0..self.0).flat_map(move |row| (0..self.0).map(move |column| dvec2(k(row), k(column))))
    }

    /// Calls `visit` with each column of a spectrum's row, its mode, and the conjugate of the mode that
    /// runs the other way. A real field's spectrum is the mean of the two.
    #[inline]
    pub fn with_opposites<T>(
        self,
        spectrum: &[Complex32],
        row: usize,
        mut along: impl Iterator<Item = T>,
        mut visit: impl FnMut(T, Complex32, Complex32),
    ) {
        let [own, opposite] =
            [row, self.wrap(-(row as isize))].map(|row| &spectrum[row * self.0..][..self.0]);
        if let Some(first) = along.next() {
            visit(first, own[0], opposite[0].conj());
        }
        let pairs = own[1..].iter().zip(opposite[1..].iter().rev());
        along.zip(pairs).for_each(|(item, (own, opposite))| visit(item, *own, opposite.conj()));
    }

    /// A field's value at a place, blended from the four cells round it. Cell 0 is at the origin.
    pub fn sample(self, field: &[Complex32], at_m: Vec2) -> Complex32 {
        let place = (at_m / self.cell_m()).rem_euclid(Vec2::splat(self.0 as f32));
        let (column, row, weight) = (place.x as isize, place.y as isize, place.fract());
        let along = |row| {
            let [left, right] =
                [column, column + 1].map(|x| field[self.wrap(row) * self.0 + self.wrap(x)]);
            left + (right - left) * weight.x
        };
        along(row) + (along(row + 1) - along(row)) * weight.y
    }
}

/// The two-dimensional transform in one direction, unscaled.
pub struct Transform {
    fft: Arc<dyn Fft<f32>>,
    band: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

impl Transform {
    pub fn new(cells: Cells, direction: FftDirection) -> Self {
        let fft = FftPlanner::new().plan_fft(cells.side(), direction);
        let zeros = |count| vec![Complex32::ZERO; count];
        Self {
            band: zeros(BAND * cells.side()),
            scratch: zeros(fft.get_inplace_scratch_len()),
            fft,
        }
    }

    /// Transforms the grid whose rows `fill_row` writes. They are made a band at a time, so that they
    /// are still in the cache when they are used.
    pub fn run(
        &mut self,
        out: &mut [Complex32],
        mut fill_row: impl FnMut(usize, &mut [Complex32]),
    ) {
        let side = self.fft.len();
        for first in (0..side).step_by(BAND) {
            for (offset, row) in self.band.chunks_exact_mut(side).enumerate() {
                fill_row(first + offset, row);
            }
            self.fft.process_with_scratch(&mut self.band, &mut self.scratch);

            let rows: [&[Complex32]; BAND] =
                std::array::from_fn(|row| &self.band[row * side..][..side]);
            for (column, out_row) in (0..side).zip(out.chunks_exact_mut(side)) {
                out_row[first..first + BAND].copy_from_slice(&rows.map(|row| row[column]));
            }
        }
        self.fft.process_with_scratch(out, &mut self.scratch);
    }
}
