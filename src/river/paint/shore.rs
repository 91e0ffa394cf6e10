//! The near shore: the shelves where the bed shows, the stones on them, and the lap line.

use std::ops::Range;

use glam::Vec3;

use super::runs::run_at;
use super::scatter::{Extent, scatter};
use super::water::reflectance;
use super::{Sheet, Source};
use crate::noise::smoothstep;
use crate::river::palette::Tint;
use crate::river::palette::cycle::Cycle;
use crate::river::raycast::Texel;

const SHALLOW_M: f32 = 0.05;
const SHELF_M: f32 = 0.13;
/// How far in front of shallow water to look for its shore.
const SHORE_M: f32 = 0.6;
const STONE_WIDTH_M: Range<f32> = 0.04..0.13;
const AREA_A_STONE_PX: f32 = 34.0;

/// Flat tints with stepped borders: a single row of checker would look dotted.
pub fn paint_shelves(sheet: &mut Sheet) {
    let view = sheet.view;
    // From the air a dark shelf would be an outline.
    let darkest = 1 + (2.0 * view.aerial()) as i32;
    let borders = sheet.seed.stream("shelves");
    for row in 0..view.height {
        // At a glancing angle the sky hides the bed.
        let visible = smoothstep(0.85, 0.5, reflectance(view.drop(row).max(0.0)))
            * (1.0 - view.aerial() * (0.45 + 0.55 * smoothstep(0.55, 0.35, view.drop(row))));
        let (slide_px, line) = sheet.afloat(0, row);
        for column in 0..view.width {
            let Texel::Water { ahead_m, depth_m, .. } = sheet.seen[(column, row)] else { continue };
            if depth_m > 1.25 * SHELF_M * visible {
                continue;
            }
            // Under a far shore the sheen takes the shelf's place. There, it is deeper in front.
            let (x_m, z_m) = view.ground_at(column, ahead_m - SHORE_M);
            let far_shore = smoothstep(0.0, 0.08, -sheet.terrain.height_m(x_m, z_m) - depth_m);
            let step = run_at::<3, 16>(borders.at(line), column.wrapping_add(slide_px)).seed.unit();
            let depth_m = (depth_m * (0.8 + 0.4 * step) + SHELF_M * far_shore) / visible;
            if let Some(shelf) =
                [SHALLOW_M, 0.7 * SHELF_M, SHELF_M].iter().position(|&limit_m| depth_m < limit_m)
            {
                let ink = &mut sheet.ground[(column, row)];
                *ink = Tint::of(*ink)
                    .map_or(*ink, |open| open.min(Tint((1 + shelf as i32).max(darkest))).ink());
            }
        }
    }
    paint_sunken_stones(sheet);
}

fn paint_sunken_stones(sheet: &mut Sheet) {
    let view = sheet.view;
    if view.scale(view.nearest_m(0.0)) * STONE_WIDTH_M.end < 2.0 {
        return;
    }
    let extent = Extent { top_m: 0.0, side_m: 0.1, side_px: 2.0 };
    let area_px = |scale: f32| AREA_A_STONE_PX * (scale / 50.0).max(1.0).powi(2);
    scatter(&view, sheet.seed.stream("sunken stones"), extent, area_px, |mark| {
        let (middle, row) = view.pixel_of(Vec3::new(mark.x_m, 0.0, mark.z_m));
        let Some(Texel::Water { depth_m, .. }) = sheet.seen.get(middle, row) else { return };
        let Some(Tint(under @ 1..=3)) = Tint::of(sheet.ground[(middle, row)]) else { return };
        let width = (mark.seed.dice().between(STONE_WIDTH_M) * view.scale(mark.ahead_m)) as i32;
        if width < 2 {
            return;
        }
        let (left, top) =
            (middle - width / 2, if depth_m < 0.025 { 4 } else { (under + 1).max(3) });
        let rows =
            [(row, left..left + width, under - 1), (row - 1, left + 1..left + width - 1, top)];
        for (row, columns, tint) in rows {
            for column in columns {
                if sheet.is_water(column, row) {
                    sheet.ground[(column, row)] = Tint(tint).ink();
                }
            }
        }
    });
}

/// Broken light along the last row of water before a near bank, and round whatever stands in it.
pub fn paint_lap_line(sheet: &mut Sheet) {
    let seed = sheet.seed.stream("lap line");
    for row in 0..sheet.view.height {
        let (slide_px, line) = sheet.afloat(0, row);
        for column in 0..sheet.view.width {
            let Texel::Water { ahead_m, .. } = sheet.seen[(column, row)] else { continue };
            let on_shelf = || Tint::of(sheet.ground[(column, row)]).is_some_and(|tint| tint.0 < 4);
            let at_foot = sheet.standing.get(column, row - 1).flatten().is_some_and(|dab| {
                matches!(dab.source, Source::Object(_))
                    && (dab.ahead_m - ahead_m).abs() < 2.0 * sheet.view.footprint_m(ahead_m)
            });
            if at_foot || (sheet.is_ground(column, row + 1) && on_shelf()) {
                let place = column.wrapping_add(slide_px);
                if run_at::<2, 6>(seed.at(line), place).seed.unit() < 0.45 {
                    sheet.ground[(column, row)] = Cycle::LAP.ink(place.div_euclid(7));
                }
            }
        }
    }
}
