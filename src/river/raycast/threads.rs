//! Far threads. In the distance a row covers many metres, and a true ray misses most of the water
//! there or finds it hidden by its bank. A painter draws it anyway, as a thin bright line.

use super::{Mirrored, Profile, Texel};
use crate::noise::{Seed, floor};
use crate::river::grid::Grid;
use crate::river::view::View;

const FROM_M: f32 = 25.0;
const THINNEST_M: f32 = 1.0;
/// The least share of a row's ground that has to be wet.
const WET_SHARE: f32 = 0.05;
const DEPTH_M: f32 = 0.2;
/// Shorter runs are dropped as specks, and gaps up to this long may close.
const RUN_PX: i32 = 3;
const CLOSING_CHANCE: f32 = 0.6;

/// Gathers threads a column at a time.
pub struct Finder<'a> {
    view: &'a View,
    found: Grid<bool>,
    /// The wet share of each far row of the column in hand.
    wet: Vec<f32>,
}

impl<'a> Finder<'a> {
    pub fn new(view: &'a View) -> Self {
        // Where a row covers less than the thinnest thread, the rays find them all.
        let from_m = FROM_M.max((THINNEST_M / view.footprint_m(1.0)).sqrt());
        let rows = floor(view.row_of(from_m, 0.0)).clamp(0, view.height);
        Self { view, found: Grid::filled(view.width, rows, false), wet: vec![0.0; rows as usize] }
    }

    /// Notes the dry pixels of `column` at which the wet share peaks.
    pub fn search(&mut self, column: i32, profile: &Profile, texels: &[Texel]) {
        let rows = self.found.height();
        if rows == 0 {
            return;
        }
        self.wet.fill(0.0);
        let points = profile.points();
        let far =
            &points[points.partition_point(|point| point.ahead_m < FROM_M).saturating_sub(1)..];
        for stretch in far.chunk_by(|from, to| from.y_m + to.y_m < 0.0) {
            if let [near, .., far] = stretch {
                let [bottom, top] = [near, far].map(|end| self.view.row_of(end.ahead_m, 0.0));
                for row in floor(top).max(0)..=floor(bottom).min(rows - 1) {
                    self.wet[row as usize] += bottom.min(row as f32 + 1.0) - top.max(row as f32);
                }
            }
        }
        for (row, wet) in (1..).zip(self.wet.windows(3)) {
            if wet[1] <= WET_SHARE || wet[1] < wet[0] || wet[1] <= wet[2] {
                continue;
            }
            // Beside water that shows already, a thread would only thicken it into a stripe.
            let dry = texels[row as usize - 1..][..3].iter().all(|texel| texel.is_ground());
            // Low bars may be seen through, but not a hill.
            let in_sight = self.ahead_m(row) < 1.6 * texels[row as usize].ahead_m();
            self.found[(column, row)] = dry && in_sight;
        }
    }

    fn ahead_m(&self, row: i32) -> f32 {
        self.view.eye.y / self.view.drop(row).max(1e-6)
    }

    /// Turns the threads that are long enough into water.
    pub fn draw(&self, seen: &mut Grid<Texel>) {
        for row in 0..self.found.height() {
            let ahead_m = self.ahead_m(row);
            let (mut start, mut last_end) = (0, None);
            for run in self.found.row(row).chunk_by(|a, b| a == b) {
                let end = start + run.len() as i32;
                if run[0] && end - start >= RUN_PX {
                    let luck = Seed::new(0).at(start + self.view.slide_px(ahead_m)).unit();
                    let joined =
                        last_end.filter(|last| start - last <= RUN_PX && luck < CLOSING_CHANCE);
                    for column in joined.unwrap_or(start)..end {
                        if seen[(column, row)].is_ground() {
                            let mirrors = Mirrored::Thread;
                            seen[(column, row)] =
                                Texel::Water { ahead_m, depth_m: DEPTH_M, mirrors };
                        }
                    }
                    last_end = Some(end);
                }
                start = end;
            }
        }
    }
}
