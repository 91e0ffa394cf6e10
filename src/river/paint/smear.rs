//! Turning the mirror's copy into water: smeared sideways, stepped at its lower edge, and crossed
//! by the wind.

use super::runs::run_at;
use super::{Dab, Sheet, Source};
use crate::noise::{Seed, floor};
use crate::river::palette::Ramp;
use crate::river::palette::cycle::Cycle;

/// Lays the reflections over the open water.
pub fn lay_reflections(sheet: &mut Sheet) {
    let [smear, edge, marks, gusts] =
        ["smear", "edge", "wind marks", "gusts"].map(|name| sheet.seed.stream(name));
    // Rows of water since each column's last shore.
    let mut offshore = vec![0; sheet.view.width as usize];
    for row in 0..sheet.view.height {
        let (slide_px, line) = sheet.afloat(0, row);
        let scale = sheet.view.drop(row) * sheet.view.focal_px / sheet.view.eye.y;
        let (smear, marks, gusts) = (smear.at(line), marks.at(line), gusts.at(line));
        let sway = (0.25 + 0.4 * sheet.wind.marks)
            * (scale / 30.0).min(1.0)
            * smear.at(-1).dice().bell()
            * 0.6;
        for (column, offshore) in (0..).zip(&mut offshore) {
            if !sheet.is_water(column, row) {
                *offshore = 0;
                continue;
            }
            *offshore += 1;
            let place = column.wrapping_add(slide_px);
            // A reflection is still at the shore that it hangs from, and sways further out.
            let looseness = ((*offshore - 1) as f32 / 8.0).min(1.0);
            let swayed = column + floor(sway * looseness + 0.5);
            let from = if sheet.is_water(swayed, row) { swayed } else { column };

            let body = smeared(sheet, from, row, place, smear);
            let Some(dab) = body.or_else(|| stepped_edge(sheet, from, row, scale, edge)) else {
                continue;
            };

            if sheet.wind.breaking > 0.0 {
                let gust = run_at::<3, 11>(gusts, place).seed.unit() * 0.7 + 0.3 * gusts.unit();
                if gust
                    < sheet.wind.breaking
                        * (0.25 + 0.55 * (*offshore as f32 / 20.0).min(1.0))
                        * looseness
                {
                    continue;
                }
            }
            let run = run_at::<3, 9>(marks, place);
            let at_edge = sheet.is_open_water(from, row + 1) && scale > 12.0;
            let chance = if *offshore == 1 && scale > 18.0 && is_face(sheet, column, row - 1) {
                // A broken line parts a cut face from its reflection.
                0.5
            } else {
                let rows_chance = if at_edge {
                    0.12
                } else if marks.unit() < 0.3 {
                    0.2
                } else {
                    0.0
                };
                sheet.wind.marks.min(2.5) * looseness * rows_chance
            };
            sheet.ground[(column, row)] = if run.seed.unit() < chance {
                Cycle::shimmer(dab.ink).ink(run.seed.dice().whole(0..=7) + run.along / 2)
            } else {
                dab.ink
            };
        }
    }
}

fn is_face(sheet: &Sheet, column: i32, row: i32) -> bool {
    sheet.ground.get(column, row) == Some(Ramp::Earth.ink(0))
}

/// Holds a colour over a run, since reflections streak sideways. A bank keeps its outline and loses
/// its detail; what stands on it keeps more detail, and its outline frays into dashes.
#[inline]
fn smeared(sheet: &Sheet, column: i32, row: i32, place: i32, seed: Seed) -> Option<Dab> {
    let own = sheet.reflected[(column, row)];
    if own.is_none()
        && [column - 1, column + 1]
            .iter()
            .all(|&next| sheet.reflected.get(next, row).flatten().is_none())
    {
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
