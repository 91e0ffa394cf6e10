//! A boulder: a convex solid cut from a rounded block by a few planes. It is painted twice, as the
//! eye sees it from above and as the mirror sees it from below, so its reflection loses the lit top
//! and shows the undercut.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, Vec3};

use super::dither;
use super::sprite::{Fleck, Reach, Sprite};
use crate::noise::{Seed, smoothstep};
use crate::river::palette::{Ink, Ramp};

/// Towards the light: from the upper left, and a little from the eye's side.
const LIGHT: Vec3 = Vec3::new(-0.72, 0.67, -0.18);
/// The block is |x|ᵖ + |y|ᵖ + |z|ᵖ = 1.
const ROUNDNESS: f32 = 2.6;
/// The block's widest place, as a share of the boulder's height. Below that it is undercut.
const WAIST: f32 = 0.2;
/// From front to back, as a share of its width.
pub const DEPTH: f32 = 0.7;

/// A ring of facets round the block.
struct Ring {
    facets: i32,
    /// Of their normals, in radians.
    elevation: f32,
    /// Where the first one points, in facets from the right.
    turn: Range<f32>,
    /// How far out each is, if 1 would just touch the block.
    reach: Range<f32>,
}

/// The top, the shoulders, the sides and the undercut. One shoulder always faces the eye: a corner
/// there would be the mirror's skyline, and bring the reflection to a point, like a heart.
const RINGS: [Ring; 4] = [
    Ring { facets: 1, elevation: 1.48, turn: 0.0..1.0, reach: 0.88..0.94 },
    Ring { facets: 6, elevation: 0.74, turn: 0.42..0.58, reach: 0.85..0.96 },
    Ring { facets: 5, elevation: 0.22, turn: 0.0..1.0, reach: 0.78..0.9 },
    Ring { facets: 7, elevation: -0.8, turn: 0.0..1.0, reach: 0.7..0.78 },
];

struct Facet {
    normal: Vec3,
    distance_m: f32,
    step: f32,
}

/// A boulder with the middle of its foot at the origin.
pub struct Boulder {
    size_m: Vec2,
    facets: Vec<Facet>,
    seed: Seed,
}

/// A boulder from one side. Its pixels are worked out as they are asked for.
pub struct Aspect<'a> {
    boulder: &'a Boulder,
    scale: f32,
    ray: Vec3,
    reaches: Vec<f32>,
    tone: fn(Ink) -> Ink,
}

impl Sprite for Aspect<'_> {
    fn reach(&self) -> Reach {
        let size_px = self.boulder.size_m * self.scale;
        let overhang_px = 0.6 * DEPTH * size_px.x * self.ray.y.abs();
        Reach::new(0.65 * size_px.x, 1.1 * size_px.y + overhang_px, overhang_px)
    }

    fn fleck(&self, right: i32, up: i32) -> Option<Fleck> {
        let Self { boulder, scale, ray, .. } = *self;
        let place = (Vec2::new(right as f32, up as f32) + 0.5) / (scale * boulder.size_m.x);
        // Nudging the rays chips the straight edges.
        let chip = |which, per_width: f32| {
            boulder.seed.at(which).plane(per_width * place.x, per_width * place.y)
        };
        let chips = Vec2::new(0.016 * chip(3, 7.0), 0.01 * chip(4, 7.0)) + 0.006 * chip(6, 23.0);
        let through = ((place + chips) * boulder.size_m.x).extend(0.0);
        let (facet, behind_m) = boulder.strike(through, ray, &self.reaches)?;
        let step = dither::bands(boulder.step(facet, through + behind_m * ray, scale), right, up);
        Some(Fleck { ink: (self.tone)(Ramp::Boulder.ink(step)), behind_m })
    }
}

impl Boulder {
    pub fn new(size_m: Vec2, seed: Seed) -> Self {
        let mut dice = seed.dice();
        let radii_m = Vec3::new(size_m.x / 2.0, size_m.y * (1.0 - WAIST), DEPTH * size_m.x / 2.0);
        let mut facets = Vec::new();
        for Ring { facets: count, elevation, turn, reach } in RINGS {
            let turn = dice.between(turn);
            for index in 0..count {
                let azimuth = Vec2::from_angle(
                    TAU * (index as f32 + turn + dice.between(-0.2..0.2)) / count as f32,
                );
                let tilt = Vec2::from_angle(
                    elevation + 0.16 * dice.between(-1.0..1.0) * elevation.cos().max(0.4),
                );
                let outward = Vec3::new(azimuth.x * tilt.x, tilt.y, azimuth.y * tilt.x);
                // The plane that touches the block, moved in a little.
                let dual = ROUNDNESS / (ROUNDNESS - 1.0);
                let touch = outward.abs().powf(dual).element_sum().powf(1.0 / dual);
                let normal = outward / radii_m;
                let distance_m = touch * dice.between(reach.clone()) + normal.y * WAIST * size_m.y;
                // Light is taken on the unsquashed block, where the facets differ most.
                let lit = outward.lerp(normal.normalize(), 0.4).normalize().dot(LIGHT);
                // No facet gets step 3, which is the gravel's value and would be lost against it.
                let step = if lit > 0.28 {
                    if lit > 0.62 { 4.4 + 0.6 * lit } else { 3.9 + 0.5 * lit }
                } else {
                    1.1 + 3.5 * lit.max(0.0)
                        + 0.7 * outward.y.max(0.0)
                        + outward.y.min(0.0) * (0.2 + outward.x)
                };
                facets.push(Facet {
                    normal: normal.normalize(),
                    distance_m: distance_m / normal.length(),
                    step,
                });
            }
        }
        Self { size_m, facets, seed }
    }

    /// The boulder along parallel rays that climb by `rise` a metre: the eye's fall, the mirror's
    /// climb.
    pub fn seen(&self, scale: f32, rise: f32, tone: fn(Ink) -> Ink) -> Aspect<'_> {
        let ray = Vec3::new(0.0, rise, 1.0);
        let reaches = self.facets.iter().map(|facet| facet.normal.dot(ray).recip()).collect();
        Aspect { boulder: self, scale, ray, reaches, tone }
    }

    /// The facet by which a line enters the solid, and how far along. `reaches` has, for each
    /// facet, how far the line goes to get a metre further out from it.
    fn strike(&self, through: Vec3, ray: Vec3, reaches: &[f32]) -> Option<(&Facet, f32)> {
        let (mut entry, mut enters, mut leaves) = (None, f32::MIN, f32::MAX);
        for (facet, &reach) in self.facets.iter().zip(reaches) {
            let along = (facet.distance_m - facet.normal.dot(through)) * reach;
            if reach >= 0.0 {
                leaves = leaves.min(along);
            } else if along > enters {
                (entry, enters) = (Some(facet), along);
            }
        }
        // The mirror's rays may come in under the foot, and then see the dark there.
        let highest = if ray.y > 0.0 { leaves } else { enters };
        entry
            .filter(|_| enters < leaves && through.y + highest * ray.y >= 0.0)
            .map(|facet| (facet, enters))
    }

    fn step(&self, facet: &Facet, point: Vec3, scale: f32) -> f32 {
        // An edge catches the light on its brighter side, and is darkest just past it.
        let others = self.facets.iter().filter(|&other| !std::ptr::eq(other, facet));
        let gaps = others.map(|other| (other.distance_m - other.normal.dot(point), other));
        let (gap_m, neighbour) = gaps.fold((f32::MAX, facet), |a, b| if b.0 < a.0 { b } else { a });
        let edge_px = gap_m * scale / neighbour.normal.cross(facet.normal).length().max(0.1);
        let contrast = (facet.step - neighbour.step).clamp(-1.0, 1.0);
        let edge = contrast
            * smoothstep(1.6, 0.8, edge_px)
            * (0.5 + 0.45 * self.seed.at(2).line(9.0 * (point.x + point.y) / self.size_m.x));

        let place = Vec2::new(point.x + 0.6 * point.z, point.y + 0.25 * point.x - 0.3 * point.z)
            / self.size_m.x;
        let weathering = 0.3 * self.seed.plane(6.0 * place.x, 13.0 * place.y)
            + 0.17 * self.seed.plane(19.0 * place.x, 31.0 * place.y);
        // A crack follows a line of a second noise, where a third lets it.
        let seam =
            self.seed.at(1).plane(3.3 * place.x + 1.5 * place.y, 2.0 * place.y) + 0.08 * weathering;
        let cracked = seam.abs() * self.size_m.x * scale < 1.6
            && weathering < 0.05
            && self.size_m.x * scale > 20.0;
        let up = point.y / self.size_m.y;
        let damp = smoothstep(0.22, 0.0, up)
            + 0.45 * smoothstep(0.85, 0.2, up) * f32::from(facet.step > 3.0);
        if point.y * scale < 1.0 {
            0.0
        } else {
            let pitted = self.size_m.x * scale > 36.0
                && self.seed.at(5).plane(26.0 * place.x, 48.0 * place.y) > 0.8 + weathering;
            facet.step + edge + weathering
                - f32::from(cracked || pitted)
                - damp * (0.3 + 0.2 * facet.step)
        }
    }
}
