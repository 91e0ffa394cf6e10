//! A finished picture: indices, and the palette that colours them.

use super::grid::Grid;
use super::palette::{Ink, Palette, cycle};

/// An indexed picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The index of every pixel.
    pub inks: Grid<Ink>,
    /// Their colours.
    pub palette: Palette,
}

impl Picture {
    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.inks.width() as u32, self.inks.height() as u32]
    }

    /// Its pixels at a time, as sRGB with full alpha, from the top row down.
    pub fn rgba(&self, time_s: f64) -> Vec<[u8; 4]> {
        let mut colours = [[0, 0, 0, u8::MAX]; 256];
        for (entry, colour) in colours.iter_mut().zip(self.palette.at_step(cycle::step_at(time_s)))
        {
            entry[..3].copy_from_slice(&colour.0);
        }
        self.inks.cells().iter().map(|ink| colours[usize::from(ink.0)]).collect()
    }

    /// The same picture with each pixel `scale` wide and tall.
    pub fn enlarged(self, scale: u32) -> Self {
        if scale == 1 {
            return self;
        }
        let (small, scale) = (&self.inks, scale as i32);
        let pixel = |column, row| small[(column / scale, row / scale)];
        Self { inks: Grid::from_fn(small.width() * scale, small.height() * scale, pixel), ..self }
    }
}
