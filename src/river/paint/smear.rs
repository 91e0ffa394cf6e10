//! Turning the mirror's copy into water: smeared sideways, stepped at its lower edge, and crossed
//! by the wind.

use super::runs::run_at;
use super::{Dab, Sheet, Source};
use crate::noise::{Seed, floor};
use crate::river::palette::cycle::Cycle;
use crate::river::palette::{Ink, Ramp};

/// A reflection is still at the shore that it hangs from, and fully loose this many rows out.
const LOOSENING_ROWS: f32 = 8.0;

/// What the pixels of one row of water share.
struct Row {
    row: i32,
    /// Pixels a metre.
    scale: f32,
    /// How far it has slid with the camera.
    slide_px: i32,
    /// How far the ripples carry its reflections sideways.
    sway_px: f32,
    smear: Seed,
    gusts: Seed,
    marks: Seed,
}

/// Lays the reflections over the open water.
pub fn lay_reflections(sheet: &mut Sheet) {
    let view = sheet.view;
    let edge = sheet.seed.stream("edge");
    let streams = ["smear", "gusts", "wind marks"].map(|name| sheet.seed.stream(name));
    // Rows of water since each column's last shore.
    let mut offshore = vec![0; view.width as usize];
    for row in 0..view.height {
        let (slide_px, line) = sheet.afloat(0, row);
        let [smear, gusts, marks] = streams.map(|seed| seed.at(line));
        let scale = view.drop(row) * view.focal_px / view.eye.y;
        let swing_px = (0.15 + 0.24 * sheet.wind.marks) * (scale / 30.0).min(1.0);
        let sway_px = swing_px * smear.at(-1).dice().bell();
        let water = Row { row, scale, slide_px, sway_px, smear, gusts, marks };
        for (column, offshore) in (0..).zip(&mut offshore) {
            *offshore = if sheet.is_water(column, row) { *offshore + 1 } else { 0 };
            if *offshore > 0
                && let Some(ink) = water.reflection(sheet, column, *offshore, edge)
            {
                sheet.ground[(column, row)] = ink;
            }
        }
    }
}

impl Row {
    /// What covers the open water at a pixel `offshore` rows out, if anything does.
    #[inline]
    fn reflection(&self, sheet: &Sheet, column: i32, offshore: i32, edge: Seed) -> Option<Ink> {
        let (row, place) = (self.row, column.wrapping_add(self.slide_px));
        let looseness = ((offshore - 1) as f32 / LOOSENING_ROWS).min(1.0);
        let swayed = column + floor(self.sway_px * looseness + 0.5);
        let from = if sheet.is_water(swayed, row) { swayed } else { column };
        let dab = smeared(sheet, from, row, place, self.smear)
            .or_else(|| stepped_edge(sheet, from, row, self.scale, edge))?;

        let exposure = looseness * (0.25 + 0.55 * (offshore as f32 / 20.0).min(1.0));
        let shelter =
            || 0.7 * run_at::<3, 11>(self.gusts, place).seed.unit() + 0.3 * self.gusts.unit();
        if sheet.wind.breaking > 0.0 && shelter() < sheet.wind.breaking * exposure {
            return None;
        }

        let liveliness = sheet.wind.marks.min(2.5) * looseness;
        let under_face =
            offshore == 1 && sheet.ground.get(column, row - 1) == Some(Ramp::Earth.ink(0));
        let shimmer_chance = if under_face && self.scale > 18.0 {
            // A broken line parts a cut face from its reflection.
            0.5
        } else if self.scale > 12.0 && sheet.is_open_water(from, row + 1) {
            0.12 * liveliness
        } else {
            // Wind lines cross three rows in ten.
            0.2 * liveliness * f32::from(self.marks.unit() < 0.3)
        };
        let run = run_at::<3, 9>(self.marks, place);
        Some(if run.seed.unit() < shimmer_chance {
            Cycle::shimmer(dab.ink).ink(run.seed.dice().whole(0..=7) + run.along / 2)
        } else {
            dab.ink
        })
    }
}

/// Holds a colour over a run, since reflections streak sideways. A bank keeps its outline and loses
/// its detail; what stands on it keeps more detail, and its outline frays into dashes.
#[inline]
fn smeared(sheet: &Sheet, column: i32, row: i32, place: i32, seed: Seed) -> Option<Dab> {
    let own = sheet.reflected[(column, row)];
    let is_bare = |column| sheet.reflected.get(column, row).flatten().is_none();
    if own.is_none() && is_bare(column - 1) && is_bare(column + 1) {
        return None;
    }
    let is_bank = |dab: Option<Dab>| dab.is_some_and(|dab| dab.source == Source::Bank);
    let run = if is_bank(own) { run_at::<2, 5>(seed, place) } else { run_at::<2, 3>(seed, place) };
    let middle = column - run.along + run.length / 2;
    let held = sheet.is_water(middle, row).then(|| sheet.reflected[(middle, row)]);
    held.filter(|&held| is_bank(held) == is_bank(own)).unwrap_or(own)
}

/// Runs a bank's reflection on by 0, 1 or 2 rows, in runs of 3 to 10 pixels.
#[inline]
fn stepped_edge(sheet: &Sheet, column: i32, row: i32, scale: f32, seed: Seed) -> Option<Dab> {
    // Far water is only a few rows across, and has none to spare.
    let most = (scale / 14.0).min(2.0) as i32;
    let (above, dab) =
        (1..=most).find_map(|above| Some((above, sheet.reflected.get(column, row - above)??)))?;
    let (place, _) = sheet.afloat(column, row - above);
    let reach = run_at::<3, 10>(seed, place).seed.dice().whole(-1..=2);
    (dab.source == Source::Bank && above <= reach).then_some(dab)
}
