//! The sheet that the passes share.

use glam::Vec3;

use super::scatter::Mark;
use crate::noise::{Seed, floor};
use crate::river::grid::Grid;
use crate::river::palette::Ink;
use crate::river::raycast::Texel;
use crate::river::terrain::Terrain;
use crate::river::view::View;
use crate::river::wind::Wind;
use crate::river::world::World;

/// Ground hides what stands on it only when it is this much nearer.
const HIDING_M: f32 = 0.3;

/// What a dab is a picture of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The land itself.
    Bank,
    /// A stone or a blade of grass.
    Cover,
    /// One of the world's objects, by its place in the list.
    Object(u8),
}

/// One pixel of paint that knows how far away it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dab {
    /// Its colour.
    pub ink: Ink,
    /// What it shows.
    pub source: Source,
    /// How far ahead of the eye that is.
    pub ahead_m: f32,
}

/// A picture in the making.
pub struct Sheet<'a> {
    pub world: &'a World,
    pub terrain: &'a Terrain,
    pub view: View,
    pub seed: Seed,
    pub wind: Wind,
    pub seen: Grid<Texel>,
    pub ground: Grid<Ink>,
    pub standing: Grid<Option<Dab>>,
    /// Over water only, after the tone law but before any smearing.
    pub reflected: Grid<Option<Dab>>,
    /// Whatever stands farther off than this is behind the ground, or behind something else.
    hidden_past_m: Grid<f32>,
    ceiling_m: f32,
}

impl<'a> Sheet<'a> {
    /// Blank layers over a G-buffer.
    pub fn new(world: &'a World, terrain: &'a Terrain, view: View, seen: Grid<Texel>) -> Self {
        // Far off, a thing's own row of ground may be much nearer than it is.
        let per_row = view.footprint_m(1.0);
        let behind =
            |texel: Texel| texel.ahead_m() + HIDING_M.max(per_row * texel.ahead_m().powi(2));
        Self {
            world,
            terrain,
            view,
            seed: Seed::new(world.seed),
            wind: Wind::new(world.wind_m_s),
            hidden_past_m: seen.map(behind),
            ceiling_m: terrain.ceiling_m(),
            seen,
            ground: Grid::filled(view.width, view.height, Ink::default()),
            standing: Grid::filled(view.width, view.height, None),
            reflected: Grid::filled(view.width, view.height, None),
        }
    }

    /// Stands a dab on the ground, unless something nearer hides it.
    #[inline]
    pub fn stand(&mut self, column: i32, row: i32, dab: Dab) {
        if !self.hides(column, row, dab.ahead_m) {
            self.hidden_past_m[(column, row)] = dab.ahead_m;
            self.standing[(column, row)] = Some(dab);
        }
    }

    /// Whether what stands at a distance is out of sight at a pixel.
    #[inline]
    pub fn hides(&self, column: i32, row: i32, ahead_m: f32) -> bool {
        self.hidden_past_m.get(column, row).is_none_or(|past_m| ahead_m > past_m)
    }

    /// Shows a dab in the water under the tone law, unless the water there mirrors something
    /// nearer.
    #[inline]
    pub fn reflect(&mut self, column: i32, row: i32, dab: Dab) {
        if self.is_water(column, row)
            && self.reflected[(column, row)].is_none_or(|there| dab.ahead_m <= there.ahead_m)
        {
            self.reflected[(column, row)] = Some(Dab { ink: dab.ink.reflected(), ..dab });
        }
    }

    /// Whether a pixel is on the canvas and sees water.
    #[inline]
    pub fn is_water(&self, column: i32, row: i32) -> bool {
        self.seen.get(column, row).is_some_and(Texel::is_water)
    }

    /// Whether a pixel is on the canvas and sees dry land.
    #[inline]
    pub fn is_ground(&self, column: i32, row: i32) -> bool {
        self.seen.get(column, row).is_some_and(Texel::is_ground)
    }

    /// Whether a pixel is water that mirrors only the sky.
    #[inline]
    pub fn is_open_water(&self, column: i32, row: i32) -> bool {
        self.is_water(column, row) && self.reflected[(column, row)].is_none()
    }

    /// Whether a mark is sure to have fallen in the water, which is quicker to ask than its height.
    #[inline]
    pub fn drowns(&self, mark: &Mark) -> bool {
        let (column, level) = self.view.pixel_of(Vec3::new(mark.x_m, 0.0, mark.z_m));
        let highest = floor(self.view.row_of(mark.ahead_m, self.ceiling_m));
        level - highest < 8 && (highest..=level).all(|row| self.is_water(column, row))
    }

    /// Where a pixel lies on the water, in a `(column, row)` that slides and tilts with the river.
    #[inline]
    pub fn afloat(&self, column: i32, row: i32) -> (i32, i32) {
        let ahead_m = self.view.eye.y / self.view.drop(row).max(1e-4);
        (column.wrapping_add(self.view.slide_px(ahead_m)), row - floor(self.view.horizon_row))
    }

    /// Lays what stands over the ground.
    pub fn flatten(&mut self) {
        for (ink, dab) in self.ground.cells_mut().iter_mut().zip(self.standing.cells()) {
            *ink = dab.map_or(*ink, |dab| dab.ink);
        }
    }
}
