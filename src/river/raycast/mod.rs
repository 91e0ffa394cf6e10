//! The column raycast: what each pixel sees, and what the water there mirrors.
//!
//! A column of pixels is a vertical plane through the eye. A level mirror flips only the vertical
//! part of a ray, so the reflected ray stays in that plane. Both rays are therefore cast in two
//! dimensions, against the same [`Profile`] of the land.

mod profile;
mod threads;

pub use profile::{Hit, Profile};

use super::grid::Grid;
use super::terrain::Terrain;
use super::view::View;

const STRIP_COLUMNS: i32 = 16;

/// What one pixel's ray meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Texel {
    /// Nothing.
    Sky,
    /// Dry land.
    Ground {
        /// Where.
        hit: Hit,
        /// How fast the land climbs away from the eye there: dy/dz along the column.
        facing: f32,
    },
    /// The water's surface.
    Water {
        /// How far ahead of the eye.
        ahead_m: f32,
        /// How far down the bed is.
        depth_m: f32,
        /// What the reflected ray meets.
        mirrors: Mirrored,
    },
}

/// What a reflected ray meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mirrored {
    /// Nothing.
    Sky,
    /// Not cast: this is a far thread, too thin for a ray to find, and is taken to mirror the sky.
    Thread,
    /// Land, at this point. [`Hit::row`] says where the same column shows it.
    Ground(Hit),
}

impl Texel {
    /// How far ahead of the eye it is.
    #[inline]
    pub fn ahead_m(self) -> f32 {
        match self {
            Self::Sky => f32::INFINITY,
            Self::Ground { hit, .. } => hit.ahead_m,
            Self::Water { ahead_m, .. } => ahead_m,
        }
    }

    /// Whether it is dry land.
    #[inline]
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Ground { .. })
    }

    /// Whether it is water.
    #[inline]
    pub fn is_water(self) -> bool {
        matches!(self, Self::Water { .. })
    }
}

/// Casts every pixel's rays into a G-buffer.
///
/// Reflected rays climb `stretch` times less steeply than off still water, which is what ripples
/// that tilt away from the eye do. Every reflection comes out that many times as tall.
pub fn raycast(terrain: &Terrain, view: &View, stretch: f32) -> Grid<Texel> {
    let mut seen = Grid::filled(view.width, view.height, Texel::Sky);
    let mut profile = Profile::new(terrain, view);
    let mut threads = threads::Finder::new(view);
    let slopes: Vec<_> =
        (0..view.height).map(|row| (view.drop(row), view.drop(row) / stretch)).collect();
    // A few columns are cast side by side and then copied out by rows, which the cache prefers.
    let mut strip = Grid::filled(view.height, STRIP_COLUMNS, Texel::Sky);
    for first in (0..view.width).step_by(STRIP_COLUMNS as usize) {
        let columns = first..view.width.min(first + STRIP_COLUMNS);
        for (column, texels) in
            columns.clone().zip(strip.cells_mut().chunks_mut(view.height as usize))
        {
            profile.survey(column);
            cast_column(&profile, &slopes, texels);
            threads.search(column, &profile, texels);
        }
        for row in 0..view.height {
            for column in columns.clone() {
                seen[(column, row)] = strip[(row, column - first)];
            }
        }
    }
    threads.draw(&mut seen);
    seen
}

/// Fills one column's `texels`, given how fast each row's ray drops and its reflection rises.
fn cast_column(profile: &Profile, slopes: &[(f32, f32)], texels: &mut [Texel]) {
    // Higher rows look farther, so each ray takes up the search where the last one ended.
    let mut segment = 0;
    for (row, &(drop, rise)) in slopes.iter().enumerate().rev() {
        let Some(hit) = profile.cast_down(&mut segment, drop) else {
            return texels[..=row].fill(Texel::Sky);
        };
        texels[row] = if hit.y_m >= 0.0 {
            Texel::Ground { hit, facing: profile.facing(segment) }
        } else {
            let mirrors =
                profile.cast_up(segment, hit.ahead_m, rise).map_or(Mirrored::Sky, Mirrored::Ground);
            Texel::Water { ahead_m: hit.ahead_m, depth_m: -hit.y_m, mirrors }
        };
    }
}
