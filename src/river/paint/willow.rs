//! A willow shrub: a dome of boughs, each a heap of leafy discs lit from the upper left.

use glam::Vec2;

use super::sprite::{Fleck, Reach, Sprite};
use crate::noise::{Seed, floor};
use crate::river::grid::Grid;
use crate::river::palette::{Ink, Ramp};

/// Towards the light, with y up.
const LIGHT: Vec2 = Vec2::new(-0.6, 0.8);
const AREA_A_DISC_PX: f32 = 4.0;

/// The boughs from back to front: middle and radii, with x from -1 to 1 and y from 0 to 1.
const BOUGHS: [(Vec2, Vec2); 14] = [
    (Vec2::new(-0.10, 0.79), Vec2::new(0.33, 0.20)),
    (Vec2::new(0.32, 0.71), Vec2::new(0.30, 0.19)),
    (Vec2::new(-0.48, 0.62), Vec2::new(0.30, 0.19)),
    (Vec2::new(0.61, 0.49), Vec2::new(0.28, 0.19)),
    (Vec2::new(0.06, 0.56), Vec2::new(0.33, 0.19)),
    (Vec2::new(-0.70, 0.38), Vec2::new(0.27, 0.18)),
    (Vec2::new(-0.28, 0.40), Vec2::new(0.30, 0.18)),
    (Vec2::new(0.36, 0.33), Vec2::new(0.30, 0.18)),
    (Vec2::new(0.75, 0.23), Vec2::new(0.23, 0.17)),
    (Vec2::new(-0.72, 0.16), Vec2::new(0.26, 0.14)),
    (Vec2::new(-0.33, 0.17), Vec2::new(0.24, 0.12)),
    (Vec2::new(0.42, 0.13), Vec2::new(0.25, 0.11)),
    (Vec2::new(-0.50, 0.05), Vec2::new(0.17, 0.06)),
    (Vec2::new(0.13, 0.03), Vec2::new(0.15, 0.06)),
];

/// A painted willow.
pub struct Willow {
    reach: Reach,
    /// From the bottom row up.
    inks: Grid<Option<Ink>>,
}

impl Willow {
    fn blank(reach: Reach) -> Self {
        Self { reach, inks: Grid::filled(2 * reach.side, reach.above + reach.below, None) }
    }

    #[inline]
    fn dab(&mut self, right: i32, up: i32, step: f32) {
        self.inks.set(
            self.reach.side + right,
            self.reach.below + up,
            Some(Ramp::Willow.nearest(step)),
        );
    }
}

impl Sprite for Willow {
    fn reach(&self) -> Reach {
        self.reach
    }

    #[inline]
    fn fleck(&self, right: i32, up: i32) -> Option<Fleck> {
        self.inks[(self.reach.side + right, self.reach.below + up)]
            .map(|ink| Fleck { ink, behind_m: 0.0 })
    }
}

/// Paints a willow `size_px` wide and tall.
pub fn paint(size_px: Vec2, seed: Seed) -> Willow {
    let unit_px = Vec2::new(size_px.x / 2.0, size_px.y);
    let mut willow = Willow::blank(Reach::new(
        1.25 * unit_px.x + 3.0,
        1.15 * unit_px.y + 3.0,
        0.08 * unit_px.y + 1.0,
    ));
    paint_heart(&mut willow, unit_px);

    let flip = Vec2::new(if seed.unit() < 0.5 { -1.0 } else { 1.0 }, 1.0);
    // Leaves shrink with distance only so far, or a far willow would be noise.
    let leaf_px = (size_px.y / 45.0).sqrt().clamp(0.55, 1.6);
    for (index, (middle, radii)) in (0..).zip(BOUGHS) {
        let seed = seed.at(index);
        let mut dice = seed.dice();
        let middle = middle * flip + Vec2::new(0.045 * dice.bell(), 0.025 * dice.bell());
        let radii_px = radii * unit_px * dice.between(0.85..1.12);
        let tone = 1.8 + 1.2 * (middle.y - 0.5) - 0.55 * middle.x + 0.12 * dice.bell();
        let count = 4.0 * radii_px.x * radii_px.y / (AREA_A_DISC_PX * leaf_px * leaf_px);
        let mut discs: Vec<_> = (0..count as i32 + 2)
            .map(|index| {
                let mut dice = seed.at(-1 - index).dice();
                let place =
                    Vec2::from_angle(dice.between(0.0..std::f32::consts::TAU)) * dice.unit().sqrt();
                (
                    place,
                    leaf_px * dice.between(1.1..2.2),
                    tone + 1.5 * place.dot(LIGHT) + 0.4 * dice.bell(),
                )
            })
            .collect();
        // Lit discs go over shaded ones, as they would on the outside of the bough.
        discs.sort_by(|a, b| a.2.total_cmp(&b.2));
        for (place, radius_px, step) in discs {
            paint_disc(&mut willow, middle * unit_px + place * radii_px, radius_px, step);
        }
        for index in 0..(0.7 * count) as i32 {
            let mut dice = seed.at(index).at(1).dice();
            let place = Vec2::from_angle(dice.between(0.0..std::f32::consts::TAU))
                * 1.18
                * dice.unit().powf(0.4);
            let step = tone + 1.3 * place.dot(LIGHT) + if dice.chance(0.65) { 0.9 } else { -0.7 };
            let way =
                Vec2::new(0.9 * place.x + 0.5 * middle.x, -1.0 + 0.5 * place.y).normalize_or_zero();
            paint_leaf(
                &mut willow,
                middle * unit_px + place * radii_px * 0.92,
                way * leaf_px * dice.between(1.8..3.4),
                step,
            );
        }
    }
    willow
}

/// The dark inside of the shrub, which shows between the boughs.
fn paint_heart(willow: &mut Willow, unit_px: Vec2) {
    for up in 0..willow.reach.above {
        for right in -willow.reach.side..willow.reach.side {
            let Vec2 { x: u, y: v } = (Vec2::new(right as f32, up as f32) + 0.5) / (0.86 * unit_px);
            if u * u + v * v < 1.0 && v > 0.12 * u * u {
                willow.dab(right, up, 0.0);
            }
        }
    }
}

/// One narrow leaf, which breaks up the discs and frays the outline.
fn paint_leaf(willow: &mut Willow, from_px: Vec2, way_px: Vec2, step: f32) {
    let length = (way_px.abs().max_element() + 0.5) as i32;
    for along in 0..length {
        let at_px = from_px + way_px * along as f32 / length as f32;
        willow.dab(floor(at_px.x), floor(at_px.y), step);
    }
}

/// A spray of narrow leaves, which hangs down and to the left.
fn paint_disc(willow: &mut Willow, middle_px: Vec2, radius_px: f32, step: f32) {
    let reach = (1.3 * radius_px) as i32;
    for up in -reach..=reach {
        for right in -reach..=reach {
            let offset = Vec2::new(right as f32, up as f32) / radius_px;
            if (1.25 * (offset.x - 0.35 * offset.y)).powi(2) + (0.9 * offset.y).powi(2) <= 1.0 {
                willow.dab(
                    floor(middle_px.x) + right,
                    floor(middle_px.y) + up,
                    step + 0.75 * offset.dot(LIGHT),
                );
            }
        }
    }
}
