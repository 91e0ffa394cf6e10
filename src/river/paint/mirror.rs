//! Reflections are never shaded afresh: each is a copy of a pixel that is already painted.

use std::ops::Range;

use super::{Dab, Sheet, Source};
use crate::noise::floor;
use crate::river::palette::Ramp;
use crate::river::raycast::{Mirrored, Texel};

/// Where a source row has rounded onto water or sky, these neighbours are tried in turn.
const NEIGHBOURING_ROWS: [i32; 6] = [0, -1, 1, -2, -3, -4];
/// What stands on a bank wins against that bank, though its foot be a little behind it.
const BANK_ALLOWANCE_M: f32 = 0.2;

/// Copies into each water pixel the land that its reflected ray struck, from the same column.
pub fn copy_banks(sheet: &mut Sheet) {
    for row in 0..sheet.view.height {
        for column in 0..sheet.view.width {
            let Texel::Water { mirrors: Mirrored::Ground(hit), .. } = sheet.seen[(column, row)]
            else {
                continue;
            };
            let source = floor(hit.row(&sheet.view)).max(0);
            let mut rows = NEIGHBOURING_ROWS.iter().map(|offset| source + offset);
            if let Some(source) =
                rows.find(|&source| source < row && sheet.is_ground(column, source))
            {
                let ink = sheet.ground[(column, source)];
                let ahead_m = hit.ahead_m + BANK_ALLOWANCE_M;
                sheet.reflect(column, row, Dab { ink, source: Source::Bank, ahead_m });
            }
        }
    }
}

/// Mirrors each pixel of grass and stone about its own foot.
pub fn copy_standing(sheet: &mut Sheet) {
    for row in 0..sheet.view.height {
        for column in 0..sheet.view.width {
            if let Some(dab @ Dab { source: Source::Cover, .. }) = sheet.standing[(column, row)] {
                // The mirror sees a stone's shaded underside.
                let is_stone = matches!(dab.ink.place(), Some((Ramp::Gravel, _)));
                let dab = Dab { ink: dab.ink.shifted(-i32::from(is_stone)), ..dab };
                for row in mirrored_rows(sheet, dab.ahead_m, row) {
                    sheet.reflect(column, row, dab);
                }
            }
        }
    }
}

/// Closes the pinholes in mirrored grass. They are blades that the mirror sees, but that the eye
/// does not, so that nothing was painted to copy.
pub fn close_pinholes(sheet: &mut Sheet) {
    for row in 1..sheet.view.height - 1 {
        for column in 1..sheet.view.width - 1 {
            let at = |right: i32, down: i32| sheet.reflected[(column + right, row + down)];
            if let (None, Some(above)) = (at(0, 0), at(0, -1))
                && (at(0, 1).is_some() || (at(-1, 0).is_some() && at(1, 0).is_some()))
                && sheet.is_water(column, row)
                && [at(0, 1), at(1, 0)].iter().flatten().any(|dab| dab.source == Source::Cover)
            {
                sheet.reflected[(column, row)] = Some(Dab { source: Source::Cover, ..above });
            }
        }
    }
}

/// The rows that mirror `row` of something upright at a distance. With R₀ the row of its foot taken
/// down to the water's level, r goes to 2·R₀ − r: a reflection hangs from the foot, not the shore.
#[inline]
fn mirrored_rows(sheet: &Sheet, ahead_m: f32, row: i32) -> Range<i32> {
    let foot = sheet.view.row_of(ahead_m, 0.0);
    let mirrored = |edge: i32| floor(foot + (foot - edge as f32) * sheet.wind.stretch + 0.5);
    mirrored(row + 1)..mirrored(row)
}
