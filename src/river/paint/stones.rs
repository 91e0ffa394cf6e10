//! Stones on the gravel: cobbles close by, and flecks where they are too small to draw.

use glam::Vec3;

use super::scatter::{Extent, Mark, scatter};
use super::{Dab, Sheet, Source, gravel};
use crate::noise::{floor, smoothstep};
use crate::river::palette::Ramp;

const LEAST_WIDTH_M: f32 = 0.03;
const USUAL_WIDTH_M: f32 = 0.14;
/// A few stones are cobbles, up to this wide.
const MOST_WIDTH_M: f32 = 0.22;

pub fn paint(sheet: &mut Sheet) {
    let view = sheet.view;
    let extent = Extent {
        top_m: sheet.terrain.ceiling_m() + MOST_WIDTH_M,
        side_m: MOST_WIDTH_M,
        side_px: 4.0,
    };
    let area_px = |scale: f32| (0.0018 * scale * scale).max(6.0);
    let drifts = sheet.seed.stream("gravel");
    scatter(&view, sheet.seed.stream("stones"), extent, area_px, |mark| {
        let mut dice = mark.seed.dice();
        let luck = dice.unit();
        let keeps = |y_m| {
            luck < 0.2 || luck < 0.2 + 0.6 * gravel::stoniness(drifts, mark.x_m, y_m, mark.z_m)
        };
        // Stones lie thickest at the water's level, so most can be ruled out before asking the
        // height.
        if sheet.drowns(&mark) || !keeps(0.0) {
            return;
        }
        let y_m = sheet.terrain.height_m(mark.x_m, mark.z_m);
        if y_m < -0.02 || sheet.terrain.lushness(mark.x_m, y_m, mark.z_m) > 0.0 {
            return;
        }
        if keeps(y_m) {
            let width_m = if dice.chance(0.008) {
                dice.between(USUAL_WIDTH_M..MOST_WIDTH_M)
            } else {
                LEAST_WIDTH_M * (USUAL_WIDTH_M / LEAST_WIDTH_M).powf(dice.unit().powi(2))
            };
            let tone = dice.bell();
            if width_m * view.scale(mark.ahead_m) >= 2.5 {
                paint_stone(sheet, &mark, y_m.max(0.0), width_m, tone);
            } else if y_m > 0.0 {
                paint_fleck(sheet, &mark, y_m, width_m, tone);
            }
        }
    });
}

/// A short dash, a step off the gravel that it lies on.
fn paint_fleck(sheet: &mut Sheet, mark: &Mark, y_m: f32, width_m: f32, tone: f32) {
    let (column, row) = sheet.view.pixel_of(Vec3::new(mark.x_m, y_m, mark.z_m));
    let Some((Ramp::Gravel, under)) = sheet.ground.get(column, row).and_then(|ink| ink.place())
    else {
        return;
    };
    let ink = Ramp::Gravel.ink(under + if tone > -0.3 { 1 } else { -1 });
    for column in column..column + 1 + (width_m / 0.05) as i32 {
        if sheet.is_ground(column, row) && !sheet.hides(column, row, mark.ahead_m) {
            sheet.ground[(column, row)] = ink;
        }
    }
}

/// Flat-bottomed and round-topped, lit from the upper left, with a shadow to its right.
fn paint_stone(sheet: &mut Sheet, mark: &Mark, y_m: f32, width_m: f32, tone: f32) {
    let scale = sheet.view.scale(mark.ahead_m);
    let (middle, foot) = sheet.view.pixel_of(Vec3::new(mark.x_m, y_m, mark.z_m));
    let width = floor(width_m * scale + 0.5);
    let height = floor(width_m * scale * (0.5 + 0.25 * mark.seed.at(-4).unit()) + 0.5).max(2);
    let left = middle - width / 2;
    // Wet stones are darker, but less so than the sand, which holds the water.
    let ground = gravel::step_of(gravel::value(mark.ahead_m, y_m + 0.25 * width_m, 0.0));
    let body = ground + 1.4 + 0.6 * tone;
    let lean = mark.seed.at(-5).dice().between(-0.4..0.4);
    let modelling = smoothstep(3.0, 9.0, width as f32);
    let dab = |step: f32| Dab {
        ink: Ramp::Gravel.nearest(step),
        source: Source::Cover,
        ahead_m: mark.ahead_m,
    };

    for up in (foot + 1 - sheet.view.height).max(0)..height.min(foot + 1) {
        // The widest row is a third of the way up.
        let v = (up as f32 + 0.5) / height as f32 * 1.45 - 0.5;
        let inset = floor(
            width as f32 / 2.0 * (1.0 - (1.0 - v * v).sqrt())
                + if up == height - 1 { 0.75 } else { 0.4 },
        );
        let inset = inset.min((width - 2) / 2);
        for across in inset.max(-left)..(width - inset).min(sheet.view.width - left) {
            let u = (across as f32 + 0.5) / width as f32 * 2.0 - 1.0;
            // Big stones are dented, and dark round their shaded side, which parts them from the
            // next.
            let dents = if width > 6 { 0.35 * mark.seed.plane(1.6 * u + v, 2.2 * v) } else { 0.0 };
            let light = 0.8 * v - 0.55 * u + dents;
            let rim = width > 4 && across == width - inset - 1 && v < 0.6;
            let step = if up == 0 || rim {
                body - 1.7 - 0.6 * modelling
            } else if light > 0.45 {
                body.round() + 1.0 + f32::from(light > 0.8) * modelling
            } else {
                body.round() - f32::from(light < -0.15)
            };
            sheet.stand(left + across + floor(lean * up as f32 + 0.5), foot - up, dab(step));
        }
    }
    for column in left + width * 3 / 10..=left + width {
        let row = foot + i32::from(column < left + width);
        if sheet.is_ground(column, row) && !sheet.hides(column, row, mark.ahead_m) {
            sheet.ground[(column, row)] = Ramp::Gravel.nearest(ground - 1.0 - 0.8 * modelling);
        }
    }
}
