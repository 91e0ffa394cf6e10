//! The section: one column's plane from the side, in a panel over half of the painting. The eye is
//! at the left. Heights and distances are to the same scale, so the angles are true.

use glam::Vec2;

use super::{MapKey, Probe};
use crate::noise::floor;
use crate::river::palette::{Colour, Ink, Ramp};
use crate::river::raycast::{Mirrored, Texel};
use crate::river::wind::Wind;
use crate::river::{Grid, Painting, Picture, River, Source};

const PAPER: Colour = Colour([24, 24, 34]);
const CHALK: Colour = Colour([255, 255, 255]);
const PENCIL: Colour = Colour([84, 86, 108]);
/// The panel's share of the picture's height.
const PANEL: f32 = 0.42;
/// The most rays drawn besides the one picked out.
const RAYS: usize = 9;

/// A drawing surface in `(ahead, y)` metres.
struct Panel {
    inks: Grid<Ink>,
    /// The pixel under the eye, at the water's level.
    origin_px: Vec2,
    px_per_m: f32,
}

impl Panel {
    fn to_px(&self, point_m: Vec2) -> Vec2 {
        self.origin_px + Vec2::new(point_m.x, -point_m.y) * self.px_per_m
    }

    fn dot(&mut self, point_m: Vec2, size_px: i32, ink: Ink) {
        let corner = self.to_px(point_m) - (size_px - 1) as f32 / 2.0;
        for offset in 0..size_px * size_px {
            self.inks.set(
                floor(corner.x).saturating_add(offset % size_px),
                floor(corner.y).saturating_add(offset / size_px),
                ink,
            );
        }
    }

    /// A line, with gaps of `dash_px` if that is not 0.
    fn line(&mut self, from_m: Vec2, to_m: Vec2, width_px: i32, dash_px: i32, ink: Ink) {
        let length_px = ((to_m - from_m) * self.px_per_m).abs().max_element().max(1.0);
        for along in 0..=(length_px as i32).min(self.inks.width() + self.inks.height()) {
            if dash_px == 0 || along / dash_px % 2 == 0 {
                self.dot(from_m.lerp(to_m, along as f32 / length_px), width_px, ink);
            }
        }
    }
}

pub fn draw(river: &River, probe: Probe, scale: u32) -> Picture {
    let painting = river.painting();
    let view = &painting.view;
    let column = probe.column.clamp(0, view.width - 1);
    let picked = probe.row.map(|row| row.clamp(0, view.height - 1));
    let water: Vec<_> = (0..view.height).filter(|&row| sees_water(painting, column, row)).collect();

    let mut picture = river.picture().enlarged(scale);
    let [paper, chalk, pencil] = [PAPER, CHALK, PENCIL].map(|colour| picture.palette.add(colour));
    let keys = MapKey::ALL.map(|key| picture.palette.add(key.legend().0));
    let (scale, pen_px) = (scale as i32, (scale as i32 + 2) / 3);

    let mut panel = frame(painting, column, picked, &water, &picture.inks, paper);
    draw_land(river, column, &mut panel);
    let eye_m = Vec2::new(0.0, view.eye.y);
    let spaced = water.iter().rev().step_by(water.len().div_ceil(RAYS).max(1));
    for (row, bold) in spaced.map(|&row| (row, false)).chain(picked.map(|row| (row, true))) {
        let width_px = if bold { pen_px } else { 1 };
        let [landing_m, end_m] = ray(river, column, row);
        panel.line(eye_m, landing_m, width_px, 0, if bold { chalk } else { pencil });
        if sees_water(painting, column, row) {
            panel.line(
                landing_m,
                end_m,
                width_px,
                0,
                keys[MapKey::of(painting, column, row) as usize],
            );
            if bold && painting.reflected[(column, row)].is_some() {
                // The eye sees the same point directly, and that pixel is the one copied.
                panel.line(eye_m, end_m, 1, 2 * pen_px, chalk);
                panel.dot(end_m, 2 * pen_px + 1, chalk);
                let source_row = floor(view.row_of(end_m.x, end_m.y));
                ring(&mut picture.inks, column, source_row, scale, chalk);
            }
        }
    }
    panel.dot(eye_m, 2 * pen_px + 1, chalk);

    for row in (0..picture.inks.height()).filter(|row| row / (2 * pen_px) % 2 == 0) {
        picture.inks[(column * scale + scale / 2, row)] = chalk;
    }
    if let Some(row) = picked {
        ring(&mut picture.inks, column, row, scale, chalk);
    }
    // The panel keeps out of the pointer's way.
    let at_foot = picked.is_some_and(|row| (row as f32) < PANEL * view.height as f32);
    let top = if at_foot { picture.inks.height() - panel.inks.height() } else { 0 };
    for (column, row, ink) in panel.inks.places() {
        picture.inks[(column, top + row)] = ink;
    }
    picture
}

/// How far ahead a pixel's ray ends, on an object or else on the ground.
fn landing_m(painting: &Painting, column: i32, row: i32) -> f32 {
    painting
        .object_at(column, row)
        .map_or(painting.seen[(column, row)].ahead_m(), |(_, dab)| dab.ahead_m)
}

fn sees_water(painting: &Painting, column: i32, row: i32) -> bool {
    painting.seen[(column, row)].is_water() && painting.object_at(column, row).is_none()
}

/// A blank panel that takes in the eye, the nearest water with its far bank, and the picked ray.
fn frame(
    painting: &Painting,
    column: i32,
    picked: Option<i32>,
    water: &[i32],
    picture: &Grid<Ink>,
    paper: Ink,
) -> Panel {
    let view = &painting.view;
    let ahead_m = |row: i32| landing_m(painting, column, row);
    let nearest_m = water.last().map_or(view.nearest_m(0.0), |&row| ahead_m(row));
    let shown = water.iter().map(|&row| ahead_m(row)).filter(|&ahead_m| ahead_m < 3.0 * nearest_m);
    let pointed =
        picked.map(|row| painting.reflected[(column, row)].map_or(ahead_m(row), |dab| dab.ahead_m));
    let farthest_m = shown.chain(pointed.filter(|it| it.is_finite())).fold(nearest_m, f32::max);

    let size = Vec2::new(picture.width() as f32, (PANEL * picture.height() as f32).ceil());
    Panel {
        inks: Grid::filled(size.x as i32, size.y as i32, paper),
        origin_px: size * Vec2::new(0.03, 0.8),
        px_per_m: (0.8 * size.x / farthest_m).min(0.7 * size.y / view.eye.y),
    }
}

/// The land, the water, and whatever stands in the column, at its true distance.
fn draw_land(river: &River, column: i32, panel: &mut Panel) {
    let painting = river.painting();
    let view = &painting.view;
    for across in 0..panel.inks.width() {
        let (x_m, z_m) =
            view.ground_at(column, (across as f32 + 0.5 - panel.origin_px.x) / panel.px_per_m);
        let land = floor(panel.to_px(Vec2::Y * river.terrain().height_m(x_m, z_m)).y);
        for row in land.min(floor(panel.origin_px.y)).max(0)..panel.inks.height() {
            panel.inks[(across, row)] = match row - land {
                ..0 => Ramp::Water.ink(3),
                0 => Ramp::Gravel.ink(8),
                _ => Ramp::Gravel.ink(4),
            };
        }
    }
    for row in 0..view.height {
        if let Some(dab) = painting.standing[(column, row)] {
            let y_m = view.eye.y - view.drop(row) * dab.ahead_m;
            let (x_m, z_m) = view.ground_at(column, dab.ahead_m);
            let foot_m = river.terrain().height_m(x_m, z_m).max(0.0);
            let [top, foot] = [y_m, foot_m].map(|y_m| Vec2::new(dab.ahead_m, y_m));
            let width_px = 1 + panel.inks.width() / 400;
            panel.line(foot, top, width_px, 0, dab.ink.shifted(2));
        }
    }
}

/// Where a pixel's ray lands, and where its reflection ends.
fn ray(river: &River, column: i32, row: i32) -> [Vec2; 2] {
    const ENDLESS_M: f32 = 1e4;
    let painting = river.painting();
    let (texel, drop) = (painting.seen[(column, row)], painting.view.drop(row));
    let ahead_m = landing_m(painting, column, row).min(ENDLESS_M);
    let end_m = match (painting.reflected[(column, row)], texel) {
        (Some(dab), _) if dab.source != Source::Bank => dab.ahead_m,
        (_, Texel::Water { mirrors: Mirrored::Ground(hit), .. }) => hit.ahead_m,
        _ => ENDLESS_M,
    };
    let rise = drop / Wind::new(river.world().wind_m_s).stretch;
    [
        Vec2::new(ahead_m, painting.view.eye.y - drop * ahead_m),
        Vec2::new(end_m, (end_m - ahead_m) * rise),
    ]
}

/// Rings one of the canvas's pixels.
fn ring(picture: &mut Grid<Ink>, column: i32, row: i32, scale: i32, ink: Ink) {
    let (left, top) = (column * scale - 1, row.clamp(-2, picture.height()) * scale - 1);
    for along in 0..=scale + 1 {
        for (right, down) in [(along, 0), (along, scale + 1), (0, along), (scale + 1, along)] {
            picture.set(left + right, top + down, ink);
        }
    }
}
