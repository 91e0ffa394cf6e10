//! Grass, as tussocks: fans of blades that are dark at the root and light at the crown, so that
//! each crown shows against the roots of the one behind.

use glam::{Vec2, Vec3};

use super::land::Spot;
use super::scatter::{Extent, Mark, scatter};
use super::{Dab, Sheet, Source};
use crate::noise::{Dice, Seed, floor, smoothstep};
use crate::river::palette::{Ink, Ramp};

/// The tallest tussock, in blade lengths.
pub const TALLEST: f32 = 1.7;

const FACE_RUN_M: f32 = 0.1;
const HAZE_FROM: f32 = 0.3;

/// The meadow's broad lights and darks, in steps. Without them grass is an even noise.
#[inline]
fn sweep(spot: &Spot, seed: Seed) -> f32 {
    0.7 * spot.patches(seed, 2.6, 2.2)
        + 0.8 * spot.patches(seed.at(1), 9.0, 11.0)
        + 0.5 * spot.patches(seed.at(2), 30.0, 70.0)
        + 1.3 * spot.sunniness
}

/// The turf, where there is any. Close by it is the dark between the tussocks, and far off their
/// crowns. `haze` runs from 0 at the eye to 1 at the line of scrub.
#[inline]
pub fn turf(sheet: &Sheet, spot: &Spot, haze: f32, seed: Seed) -> Option<Ink> {
    let lushness = sheet.terrain.lushness(spot.x_m, spot.y_m, spot.z_m);
    if lushness <= 0.0 {
        return None;
    }
    let near = smoothstep(2.0, 9.0, sheet.world.grass.blade_m * spot.scale);
    let strands =
        if near > 0.0 { near * seed.at(4).plane(spot.x_m / 0.035, spot.z_m / 0.45) } else { 0.0 };
    let step = 3.9 - near * (1.2 + 0.5 * lushness.min(2.0)) + sweep(spot, seed) + 1.0 * strands;
    if lushness < 0.5 * near - strands {
        None
    } else if haze > HAZE_FROM
        && haze - HAZE_FROM
            > 0.14 * (4.9 - step) + 0.12 * seed.at(5).plane(spot.x_m / 7.0, spot.z_m / 6.0)
    {
        // Distance takes the colour out of grass, the lights first.
        Some(if haze > 0.75 { Ramp::Ridge.ink(1) } else { Ramp::Gravel.nearest(step + 1.7) })
    } else {
        Some(Ramp::Grass.nearest(step))
    }
}

pub fn paint(sheet: &mut Sheet) {
    let (view, grass) = (sheet.view, sheet.world.grass);
    if grass.cover == 0.0 {
        return;
    }
    let tallest_m = TALLEST * grass.blade_m;
    let extent =
        Extent { top_m: sheet.terrain.ceiling_m() + tallest_m, side_m: tallest_m, side_px: 3.0 };
    let area_px = |scale: f32| (0.34 * (grass.blade_m * scale).powi(2)).max(9.0);
    let turf = sheet.seed.stream("turf");
    scatter(&view, sheet.seed.stream("grass"), extent, area_px, |mark| {
        if sheet.drowns(&mark) {
            return;
        }
        let mut y_m = sheet.terrain.height_m(mark.x_m, mark.z_m);
        if y_m > grass.above_m && y_m < 0.8 * sheet.world.bank.height_m() {
            // One that would root halfway up a face grows from its lip.
            y_m = y_m.max(sheet.terrain.height_m(mark.x_m, mark.z_m + FACE_RUN_M) - 0.04);
        }
        let lushness = sheet.terrain.lushness(mark.x_m, y_m, mark.z_m);
        // Now and then one takes root on the dry top of a bar.
        let stray = y_m > 0.1
            && mark.seed.at(-4).unit()
                < 0.5 * (turf.at(6).plane(mark.x_m / 1.5, mark.z_m / 2.0) - 0.55);
        if lushness > 0.0 || stray {
            Tussock::new(sheet, &mark, y_m, lushness, turf).paint(sheet, mark.seed);
        }
    });
}

struct Tussock {
    foot: (i32, i32),
    ahead_m: f32,
    height_px: f32,
    /// The step of its crown.
    crown: f32,
    /// How far the ground just in front of it lies below its foot.
    drop_px: f32,
    /// 1 in the thick of a meadow, 0 for one that stands alone.
    crowded: f32,
}

impl Tussock {
    fn new(sheet: &Sheet, mark: &Mark, y_m: f32, lushness: f32, turf: Seed) -> Self {
        let Mark { x_m, z_m, ahead_m, .. } = *mark;
        let (view, blade_m) = (&sheet.view, sheet.world.grass.blade_m);
        let spot = Spot::new(sheet, Vec3::new(x_m, y_m, z_m), 0.0);
        let scale = spot.scale;
        let mut dice = mark.seed.dice();
        // Tussocks gather in clumps, which stand taller and catch more light.
        let clump = turf.at(3).plane(x_m / (2.2 * blade_m), z_m / (2.6 * blade_m));
        let growth = 0.82 + 0.33 * clump;
        let size = growth * dice.between(0.7..1.15) * (0.75 + 0.25 * lushness.clamp(0.0, 1.0));
        let height_px = size * blade_m * scale;
        let drop_px = if height_px > 4.0 {
            let towards_eye = Vec2::new(view.eye.x - x_m, -ahead_m).normalize() * 0.9 * blade_m;
            (y_m - sheet.terrain.height_m(x_m + towards_eye.x, z_m + towards_eye.y).max(0.0))
                * scale
        } else {
            0.0
        };
        Self {
            foot: view.pixel_of(Vec3::new(x_m, y_m, z_m)),
            ahead_m,
            height_px,
            crown: (4.3 + sweep(&spot, turf)).clamp(3.5 + spot.sunniness.min(0.0), 4.75)
                + 0.25 * dice.bell()
                + 0.65 * clump * smoothstep(2.0, 8.0, height_px),
            crowded: lushness.clamp(0.0, 1.0),
            drop_px,
        }
    }

    fn paint(&self, sheet: &mut Sheet, seed: Seed) {
        let blade = |index: i32| seed.at(-10 - index).dice();
        if self.height_px < 2.5 {
            return self.paint_distant(sheet, blade(0));
        }
        // Each blade has its own dice, so a tussock that comes nearer only gains blades.
        let depth = (0.3 * self.height_px).min(2.6);
        // A small tussock's blades stay parallel: fanned out, they would cross into a checker.
        let fan =
            (0.12 + 0.3 * smoothstep(6.0, 16.0, self.height_px)).max(0.55 * (1.0 - self.crowded));
        for index in 0..(3.0 + (0.55 + 0.6 * self.crowded) * self.height_px) as i32 {
            let mut dice = blade(index);
            let side = dice.between(-1.0..1.0);
            let length = dice.between(0.7..1.1) * (1.0 - 0.4 * side * side);
            let root = (0.58 - 0.75 * fan) * side;
            let tip = Vec2::new(root + fan * side + 0.22 * length, length);
            // Two blades in three make the body. The third goes over them, lit all the way down.
            let light = self.crown - 0.18 * depth * side;
            if index % 3 == 2 {
                self.nearer().paint_blade(
                    sheet,
                    root,
                    tip,
                    [light - 0.35 * depth, light + 0.35 * depth],
                );
            } else {
                self.paint_blade(sheet, root, tip, [light - 1.15 * depth, light - 0.3 * depth]);
            }
        }
        let mut dice = blade(-1);
        if self.height_px > 6.0 && dice.chance(0.16) {
            self.paint_fringe(sheet, &mut dice);
        }
        if self.drop_px > 0.55 * self.height_px.min(12.0) {
            self.paint_lip(sheet, &mut dice);
        }
    }

    /// The same tussock, for blades that go over its others.
    fn nearer(&self) -> Self {
        Self { ahead_m: self.ahead_m * 0.9999, ..*self }
    }

    fn dab(&self, step: f32) -> Dab {
        Dab { ink: Ramp::Grass.nearest(step), source: Source::Cover, ahead_m: self.ahead_m }
    }

    /// Too small for blades: a light dash, over a dark one if there is room.
    fn paint_distant(&self, sheet: &mut Sheet, mut dice: Dice) {
        let (column, row) = self.foot;
        let length = dice.whole(2..=4);
        let dark = dice.chance(0.25);
        for column in column - length / 2..column - length / 2 + length {
            if self.height_px >= 1.5 {
                sheet.stand(column, row - 1, self.dab(self.crown));
                sheet.stand(column + 1, row, self.dab(self.crown - 1.0));
            } else if sheet.is_ground(column, row) && sheet.is_ground(column, row + 1) {
                sheet.stand(column, row, self.dab(self.crown - if dark { 1.3 } else { 0.0 }));
            }
        }
    }

    /// A blade that starts upright at `root` and bends over to `tip`, both in the tussock's
    /// heights.
    #[inline]
    fn paint_blade(&self, sheet: &mut Sheet, root: f32, tip: Vec2, [low, high]: [f32; 2]) {
        let (column, foot) = self.foot;
        let rows = (tip.y.abs() * self.height_px + 0.5).max(1.0) as i32;
        let (per_row, upward) = (1.0 / rows as f32, if tip.y > 0.0 { 1 } else { -1 });
        let (root_px, bend_px) = (root * self.height_px + 0.5, (tip.x - root) * self.height_px);
        // Only the part that is on the canvas.
        let [to_top, to_bottom] = [foot, foot - (sheet.view.height - 1)].map(|rows| upward * rows);
        for along in to_top.min(to_bottom).max(0)..rows.min(to_top.max(to_bottom) + 1) {
            let t = (along as f32 + 0.5) * per_row;
            let across = floor(root_px + bend_px * t * (0.3 + 0.7 * t));
            let (column, row) = (column + across, foot - upward * along);
            if !sheet.hides(column, row, self.ahead_m) {
                sheet.stand(column, row, self.dab(low + (high - low) * t));
            }
        }
    }

    /// A few long blades that stand clear of the rest, most leaning with the wind.
    fn paint_fringe(&self, sheet: &mut Sheet, dice: &mut Dice) {
        for _ in 0..dice.whole(2..=4) {
            let lean = dice.between(0.2..0.75) * if dice.chance(0.8) { 1.0 } else { -0.6 };
            let tip = Vec2::new(lean, dice.between(1.05..1.4));
            let top = if dice.chance(0.4) { self.crown + 1.2 } else { self.crown - 1.0 };
            self.paint_blade(sheet, dice.between(-0.2..0.2), tip, [1.0, top]);
        }
    }

    /// Blades that hang over the edge of a bank.
    fn paint_lip(&self, sheet: &mut Sheet, dice: &mut Dice) {
        let front = self.nearer().nearer();
        for _ in 0..(0.8 * self.height_px) as i32 {
            let root = dice.between(-0.45..0.45);
            let hang = (dice.between(0.3..1.0) * (1.0 - root.abs()))
                .min(0.8 * self.drop_px / self.height_px);
            let light = self.crown - 0.9 + 0.4 * dice.bell();
            front.paint_blade(
                sheet,
                root,
                Vec2::new(1.25 * root + 0.08, -hang),
                [light, light - 1.3],
            );
        }
    }
}
