//! Wind lines and glints on open water. They are painted in inks that cycle, and are what moves.

use glam::Vec3;

use super::Sheet;
use super::scatter::{Extent, Mark, scatter};
use crate::noise::smoothstep;
use crate::river::palette::Tint;
use crate::river::palette::cycle::Cycle;

/// The water that has one wind line, and one glint, in light air.
const AREA_A_LINE_PX: f32 = 60.0;
const AREA_A_GLINT_PX: f32 = 60.0;

pub fn paint(sheet: &mut Sheet) {
    let (view, marks) = (sheet.view, sheet.wind.marks);
    let extent = Extent { top_m: 0.0, side_m: 0.0, side_px: 20.0 };
    let gusts = sheet.seed.stream("cat's paws");
    // Wind touches water in patches, and leaves calm between.
    let ruffled = |mark: &Mark| {
        let gust = gusts.plane(mark.x_m / 2.5, mark.z_m / 1.5) + 0.1 * marks;
        mark.seed.at(-4).unit() < 0.25 + smoothstep(-0.3, 0.6, gust)
    };
    scatter(
        &view,
        sheet.seed.stream("wind lines"),
        extent,
        |_| AREA_A_LINE_PX / marks,
        |mark| {
            if ruffled(&mark) {
                let length = mark.seed.dice().between(4.0..14.0)
                    * (view.scale(mark.ahead_m) / 35.0).clamp(0.4, 1.2);
                stroke(sheet, &mark, length as i32, 2, Cycle::ripple);
            }
        },
    );
    scatter(
        &view,
        sheet.seed.stream("glints"),
        extent,
        |_| AREA_A_GLINT_PX / marks,
        |mark| {
            // They gather under the brightest of the sky.
            let sunward = smoothstep(
                0.5,
                0.0,
                (view.column_of(mark.ahead_m, mark.x_m) / view.width as f32 - super::sky::SUNWARD)
                    .abs(),
            );
            if ruffled(&mark) && mark.seed.at(-5).unit() < 0.3 + 0.7 * sunward {
                let longest = (view.scale(mark.ahead_m) / 9.0).clamp(2.0, 4.0) as i32;
                stroke(sheet, &mark, mark.seed.dice().whole(1..=5).min(longest), 4, Cycle::glint);
            }
        },
    );
}

/// A solid dash, since a dotted one would be lost in the checker. Its colour follows the lightest
/// tint that it covers, and its light travels `step_px` to the right each step.
fn stroke(sheet: &mut Sheet, mark: &Mark, length: i32, step_px: i32, cycle: fn(Tint) -> Cycle) {
    let (middle, row) = sheet.view.pixel_of(Vec3::new(mark.x_m, 0.0, mark.z_m));
    let left = middle - length / 2;
    let tint = |sheet: &Sheet, column| {
        sheet.is_open_water(column, row).then(|| Tint::of(sheet.ground[(column, row)]))?
    };
    let Some(lightest) = (left..left + length).filter_map(|column| tint(sheet, column)).max()
    else {
        return;
    };
    let phase = mark.seed.at(-6).dice().whole(0..=7);
    for along in 0..length {
        if tint(sheet, left + along).is_some_and(|tint| tint.0 >= lightest.0 - 2) {
            sheet.ground[(left + along, row)] = cycle(lightest).ink(phase + along / step_px);
        }
    }
}
