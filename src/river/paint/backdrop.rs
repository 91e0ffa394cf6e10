//! What stands at the horizon: a far range in the sky's own colours, the ridge, and a line of
//! scrub.

use std::f32::consts::TAU;

use super::{Dab, Sheet, Source, dither};
use crate::noise::{Seed, floor};
use crate::river::palette::Ramp;
use crate::river::raycast::Texel;

pub fn paint(sheet: &mut Sheet) {
    if sheet.world.backdrop.ridge_deg > 0.0 {
        paint_ridges(sheet);
    }
    paint_scrub(sheet);
}

/// Noise with sharp peaks and round valleys, from 0 to 1.
fn peaks(seed: Seed, x: f32) -> f32 {
    let cell = floor(x);
    let rising = if cell & 1 == 0 { x - cell as f32 } else { 1.0 - (x - cell as f32) };
    rising.min(0.94) * (0.7 + 0.36 * seed.at(cell.wrapping_add(1) >> 1).unit())
}

fn paint_ridges(sheet: &mut Sheet) {
    let view = sheet.view;
    let seed = sheet.seed.stream("ridge");
    let px_per_deg = view.focal_px * 1f32.to_radians();
    let size = sheet.world.backdrop.ridge_deg / 2.2;
    let phase = TAU * seed.unit();
    for column in 0..view.width {
        let azimuth_deg = view.bearing(column).to_degrees();
        let wave = |period_deg: f32, phase: f32| (TAU * azimuth_deg / period_deg + phase).sin();
        let rough = |which: i32| {
            0.3 * seed.at(which).line(azimuth_deg / 1.9)
                + 0.09 * seed.at(which + 1).line(azimuth_deg / 0.7)
        };
        let warped_deg = azimuth_deg + 2.5 * seed.at(7).line(azimuth_deg / 6.0);
        let far_deg =
            2.2 + 1.5 * peaks(seed, warped_deg / 5.5) - 0.5 * wave(28.0, phase) + rough(1);
        let near_deg =
            0.72 * (2.2 + 1.3 * wave(28.0, phase) + 0.4 * wave(8.8, 3.0 * phase)) + 0.6 * rough(3);
        let [far_row, near_row] = [far_deg, near_deg]
            .map(|degrees| floor(view.horizon_row - size * degrees * px_per_deg));

        for row in far_row.min(near_row).max(0)..view.height {
            if sheet.seen[(column, row)] != Texel::Sky {
                break;
            }
            let elevation_deg = -view.drop(row).to_degrees() / size;
            sheet.ground[(column, row)] = if row < near_row {
                // The far range pales towards its foot, in the haze, and is darker on its right
                // flanks.
                let below_deg = far_deg - elevation_deg;
                let gully_deg = warped_deg
                    - 1.6 * below_deg * seed.at(6).plane(azimuth_deg / 3.0, elevation_deg / 0.9)
                    - 0.7 * below_deg
                    + 0.25 * seed.at(8).line(elevation_deg / 0.25);
                let shaded = floor(gully_deg / 5.5) & 1 == 1;
                let shade = if shaded { 0.25 * elevation_deg + 0.2 } else { 0.0 };
                let step = ((3.5 + 0.55 * elevation_deg).min(5.0) + shade).min(6.0);
                Ramp::Sky.ink(dither::checker(step, 0.33, column, row))
            } else {
                // Spurs run down and to the left from the crest, lit on their sunward side.
                let below_deg = near_deg - elevation_deg;
                let spur = seed.at(5).plane((azimuth_deg + 1.5 * below_deg) / 1.5, below_deg / 1.2);
                let lit = 0.55 + 0.9 * spur - 0.55 * below_deg;
                let crest = row == near_row || (row == near_row + 1 && (column ^ row) & 1 == 0);
                Ramp::Ridge.ink(if crest { 1 } else { dither::checker(lit, 0.35, column, row) })
            };
        }
    }
}

fn paint_scrub(sheet: &mut Sheet) {
    let view = sheet.view;
    let backdrop = sheet.world.backdrop;
    let seed = sheet.seed.stream("scrub");
    let ahead_m = backdrop.scrub_distance_m;
    let tallest_px = backdrop.scrub_height_m * view.scale(ahead_m);
    let foot_row = floor(view.row_of(ahead_m, 0.0));
    let slide_px = view.slide_px(ahead_m);
    let dab = |ink| Dab { ink, source: Source::Bank, ahead_m: 0.7 * ahead_m };
    let spacing_px = (0.55 * tallest_px).max(2.0);

    for column in 0..view.width {
        let place = column.wrapping_add(slide_px);
        let place_px = place as f32 - view.width as f32 / 2.0;
        // The tallest of the bushes that reach this column, and how far across it the column is.
        let bush = |index: i32| {
            let mut dice = seed.at(index).dice();
            let grove = 0.62 + 0.45 * seed.at(-1).line(index as f32 / 5.0);
            let middle_px = (index as f32 + dice.unit()) * spacing_px;
            let u = (place_px - middle_px) / (dice.between(0.45..1.7) * spacing_px);
            let height =
                if dice.chance(0.15) { 0.0 } else { (dice.between(0.5..1.1) * grove).min(1.0) };
            (tallest_px * height * (1.0 - u * u).max(0.0).sqrt(), u)
        };
        let nearest = floor(place_px / spacing_px);
        let bushes = (-2..=2).map(|offset| bush(nearest.wrapping_add(offset)));
        let (height_px, u) = bushes.fold((0.0, 0.0), |a, b| if b.0 > a.0 { b } else { a });

        let top_row = foot_row - height_px as i32;
        for row in floor(view.horizon_row).max(0)..top_row.min(view.height) {
            if (ahead_m..f32::INFINITY).contains(&sheet.seen[(column, row)].ahead_m()) {
                sheet.stand(column, row, dab(Ramp::Ridge.ink(0)));
            }
        }
        for row in top_row.max(0)..=foot_row.min(view.height - 1) {
            if sheet.seen[(column, row)].ahead_m() < 0.7 * ahead_m {
                break;
            }
            let down = (row - top_row) as f32 / tallest_px.max(1.0);
            let speckle = seed.at(place).at(foot_row - row).unit();
            let step = 1.25 - 0.6 * u - 3.0 * down + 0.7 * (speckle - 0.5);
            let ink = Ramp::Scrub.nearest(step);
            sheet.stand(column, row, dab(ink));
        }
    }
}
