//! Standing the world's objects on the ground, and hanging their reflections from their feet.

use glam::{Vec2, Vec3};

use super::boulder::{self, Boulder};
use super::sprite::Sprite;
use super::{Dab, Sheet, Source, willow};
use crate::noise::floor;

use crate::river::palette::Ink;
use crate::river::view::NEAREST_M;
use crate::river::world::{Object, ObjectKind};

/// An object where the view puts it.
struct Placed {
    source: Source,
    foot: Vec3,
    ahead_m: f32,
    /// Each pixel of its sprite is this many of the canvas's: 1, unless it dwarfs the canvas.
    zoom: i32,
}

pub fn paint(sheet: &mut Sheet) {
    let view = sheet.view;
    for (index, object) in (0..=u8::MAX).zip(&sheet.world.objects) {
        let Some(placed) = place(sheet, index, object) else { continue };
        let seed = sheet.seed.stream("objects").at(index.into()).at(object.shape.into());
        let size_m = Vec2::new(object.width_m, object.height_m);
        let scale = view.scale(placed.ahead_m) / placed.zoom as f32;
        match object.kind {
            ObjectKind::Willow => {
                let sprite = willow::paint(size_m * scale, seed);
                stand(sheet, &placed, &sprite);
                hang(sheet, &placed, &sprite);
            }
            ObjectKind::Boulder => {
                let boulder = Boulder::new(size_m, seed);
                let seen_from = |eye_m: f32| {
                    let rise = (placed.foot.y + size_m.y / 2.0 - eye_m) / placed.ahead_m;
                    boulder.paint(scale, rise.clamp(-1.5, 1.5))
                };
                stand(sheet, &placed, &seen_from(view.eye.y));
                // Every reflected ray seems to come from the eye's own image under the water.
                let mut underside = seen_from(-view.eye.y / sheet.wind.stretch);
                // A solid takes the tone law twice, so its lights drop two steps.
                underside.recolour(Ink::reflected);
                hang(sheet, &placed, &underside);
            }
        }
    }
}

fn place(sheet: &Sheet, index: u8, object: &Object) -> Option<Placed> {
    let view = &sheet.view;
    let ahead_m = object.z_m - view.eye.z;
    let in_frame_m = 0.6 * object.width_m + (view.width as f32 / 2.0 + 4.0) / view.scale(ahead_m);
    if ahead_m < NEAREST_M || (object.x_m - view.eye.x).abs() > in_frame_m {
        return None;
    }
    // It settles to the lowest ground under it, so that no side hangs in the air.
    let under = |right: f32, back: f32| {
        sheet
            .terrain
            .height_m(object.x_m + right * object.width_m, object.z_m + back * object.width_m)
    };
    let foot_m = under(-0.25, 0.0).min(under(0.25, 0.0)).min(under(0.0, -0.15)).max(0.0);
    let size_px = object.width_m.max(object.height_m) * view.scale(ahead_m);
    Some(Placed {
        source: Source::Object(index),
        foot: Vec3::new(object.x_m, foot_m, object.z_m),
        ahead_m,
        zoom: 1 + (size_px / (1.5 * view.width.max(view.height) as f32)) as i32,
    })
}

/// Calls `lay` for each pixel of the canvas that shows some of `sprite`. A row of the canvas shows
/// the part that `height_px(row)` gives, in the canvas's pixels above the foot.
fn transfer(
    sheet: &mut Sheet,
    placed: &Placed,
    sprite: &Sprite,
    height_px: impl Fn(f32) -> f32,
    lay: impl Fn(&mut Sheet, i32, i32, Dab),
) {
    let left = sheet.view.pixel_of(placed.foot).0 - sprite.foot.0 * placed.zoom;
    let columns = left.max(0)..(left + sprite.flecks.width() * placed.zoom).min(sheet.view.width);
    for row in 0..sheet.view.height {
        let from_row = (sprite.foot.1 - 1)
            .saturating_sub(floor(height_px(row as f32 + 0.5) / placed.zoom as f32));
        if !(0..sprite.flecks.height()).contains(&from_row) {
            continue;
        }
        for column in columns.clone() {
            if let Some(fleck) = sprite.flecks[((column - left) / placed.zoom, from_row)] {
                let ahead_m = placed.ahead_m + fleck.behind_m;
                lay(sheet, column, row, Dab { ink: fleck.ink, source: placed.source, ahead_m });
            }
        }
    }
}

fn stand(sheet: &mut Sheet, placed: &Placed, sprite: &Sprite) {
    let foot_row = sheet.view.row_of(placed.ahead_m, placed.foot.y);
    transfer(
        sheet,
        placed,
        sprite,
        |row| foot_row - row,
        |sheet, column, row, dab| sheet.stand(column, row, dab),
    );
}

/// Mirrors a sprite about the row of its foot taken down to the water's level.
fn hang(sheet: &mut Sheet, placed: &Placed, sprite: &Sprite) {
    let level_row = sheet.view.row_of(placed.ahead_m, 0.0);
    let foot_px = placed.foot.y * sheet.view.scale(placed.ahead_m);
    let stretch = sheet.wind.stretch;
    let height_px = |row: f32| (row - level_row) / stretch - foot_px;
    transfer(sheet, placed, sprite, height_px, |sheet, column, row, dab| {
        sheet.reflect(column, row, dab)
    });
}

/// Darkens the land and the grass under each object and to its right, away from the light.
pub fn cast_shadows(sheet: &mut Sheet) {
    let view = sheet.view;
    for (index, object) in (0..=u8::MAX).zip(&sheet.world.objects) {
        let Some(placed) = place(sheet, index, object) else { continue };
        let middle = Vec2::new(object.x_m + 0.45 * object.height_m, object.z_m);
        let radii = Vec2::new(
            0.5 * object.width_m + 0.35 * object.height_m,
            0.6 * boulder::DEPTH * object.width_m,
        );
        let near_m = (placed.ahead_m - radii.y).max(NEAREST_M);
        let top_m = sheet.terrain.ceiling_m() + sheet.world.grass.blade_m * super::grass::TALLEST;
        let top = view.row_of(placed.ahead_m + radii.y, top_m).min(view.row_of(near_m, top_m));
        let [left, right] = [-1.0, 1.0]
            .map(|side| floor(view.column_of(placed.ahead_m, middle.x + 1.2 * side * radii.x)));
        for row in floor(top).max(0)..=floor(view.row_of(near_m, 0.0)).min(view.height - 1) {
            for column in left.max(0)..=right.min(view.width - 1) {
                let shade = |ahead_m: f32| {
                    let off = (Vec2::from(view.ground_at(column, ahead_m)) - middle) / radii;
                    -i32::from(off.length_squared() < 1.0) - i32::from(off.length_squared() < 0.3)
                };
                if let Some(dab) = &mut sheet.standing[(column, row)] {
                    dab.ink = dab.ink.shifted(shade(dab.ahead_m));
                }
                if sheet.is_ground(column, row) {
                    let ink = &mut sheet.ground[(column, row)];
                    *ink = ink.shifted(shade(sheet.seen[(column, row)].ahead_m()));
                }
            }
        }
    }
}
