//! Standing the world's objects on the ground, and hanging their reflections from their feet.

use glam::{Vec2, Vec3};

use super::boulder::{self, Boulder};
use super::sprite::{Fleck, Reach, Sprite};
use super::{Dab, Sheet, Source, willow};
use crate::noise::floor;
use crate::river::palette::Ink;
use crate::river::view::{NEAREST_M, View};
use crate::river::world::{Object, ObjectKind};

/// An object where the view puts it.
struct Placed {
    source: Source,
    foot: Vec3,
    ahead_m: f32,
    /// How far its nearest point may be in front of its middle.
    front_m: f32,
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
                let seen_from = |eye_m: f32, tone| {
                    let rise = (placed.foot.y + size_m.y / 2.0 - eye_m) / placed.ahead_m;
                    boulder.seen(scale, rise.clamp(-1.5, 1.5), tone)
                };
                stand(sheet, &placed, &seen_from(view.eye.y, |ink| ink));
                // Every reflected ray seems to come from the eye's own image under the water. A
                // solid takes the tone law here and again there, so its lights drop two steps.
                hang(sheet, &placed, &seen_from(-view.eye.y / sheet.wind.stretch, Ink::reflected));
            }
        }
    }
}

fn place(sheet: &Sheet, index: u8, object: &Object) -> Option<Placed> {
    let view = &sheet.view;
    let ahead_m = object.z_m - view.eye.z;
    let in_frame_m = 0.65 * object.width_m + (view.width as f32 / 2.0 + 4.0) / view.scale(ahead_m);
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
        front_m: if object.kind == ObjectKind::Boulder {
            boulder::DEPTH * object.width_m
        } else {
            0.0
        },
        zoom: 1 + (size_px / (1.5 * view.width.max(view.height) as f32)) as i32,
    })
}

/// Each pixel of the canvas that `sprite` may cover, and the sprite's own pixel there. A row of the
/// canvas shows the part that `height_px(row)` gives, in the canvas's pixels above the foot.
fn cover(
    view: View,
    placed: &Placed,
    reach: Reach,
    height_px: impl Fn(f32) -> f32,
) -> impl Iterator<Item = [(i32, i32); 2]> {
    let (middle, zoom) = (view.pixel_of(placed.foot).0, placed.zoom);
    let columns = (middle - reach.side * zoom).max(0)..(middle + reach.side * zoom).min(view.width);
    (0..view.height)
        .map(move |row| (row, floor(height_px(row as f32 + 0.5) / zoom as f32)))
        .filter(move |(_, up)| (-reach.below..reach.above).contains(up))
        .flat_map(move |(row, up)| {
            columns
                .clone()
                .map(move |column| [(column, row), ((column - middle).div_euclid(zoom), up)])
        })
}

impl Placed {
    fn dab(&self, fleck: Fleck) -> Dab {
        Dab { ink: fleck.ink, source: self.source, ahead_m: self.ahead_m + fleck.behind_m }
    }
}

fn stand(sheet: &mut Sheet, placed: &Placed, sprite: &impl Sprite) {
    let foot_row = sheet.view.row_of(placed.ahead_m, placed.foot.y);
    cover(sheet.view, placed, sprite.reach(), |row| foot_row - row).for_each(
        |[(column, row), (right, up)]| {
            if !sheet.hides(column, row, placed.ahead_m - placed.front_m)
                && let Some(fleck) = sprite.fleck(right, up)
            {
                sheet.stand(column, row, placed.dab(fleck));
            }
        },
    );
}

/// Mirrors a sprite about the row of its foot taken down to the water's level.
fn hang(sheet: &mut Sheet, placed: &Placed, sprite: &impl Sprite) {
    let level_row = sheet.view.row_of(placed.ahead_m, 0.0);
    let foot_px = placed.foot.y * sheet.view.scale(placed.ahead_m);
    let stretch = sheet.wind.stretch;
    let height_px = |row: f32| (row - level_row) / stretch - foot_px;
    cover(sheet.view, placed, sprite.reach(), height_px).for_each(
        |[(column, row), (right, up)]| {
            if sheet.is_water(column, row)
                && let Some(fleck) = sprite.fleck(right, up)
            {
                sheet.reflect(column, row, placed.dab(fleck));
            }
        },
    );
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
