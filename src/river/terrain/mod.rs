//! The land as a height y(x, z) in metres. The water is the plane y = 0, wherever the land is
//! lower.

mod bend;
mod braid;
mod heightfield;
mod plain;
mod straight;

use glam::FloatExt;

pub use straight::Channel;

use super::world::{Grass, Ground, Heightfield, World};
use crate::noise::{Seed, floor, smoothstep, split};
use braid::Braid;

/// The land of one world.
pub struct Terrain {
    shape: Shape,
    grass: Grass,
    meadows: Seed,
}

/// The land at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sounding {
    /// Its height.
    pub height_m: f32,
    /// No spit or wall, which two soundings might straddle and miss, is nearer than this.
    pub smooth_m: f32,
}

enum Shape {
    Straight(Channel),
    Bend(Braid<1>),
    Plain(Braid<4>),
    Heightfield(Heightfield),
}

impl Terrain {
    /// Lays out the land. It depends on the world's seed, ground, bank and grass alone.
    pub fn new(world: &World) -> Self {
        let seed = Seed::new(world.seed).stream("terrain");
        let shape = match &world.ground {
            Ground::Straight(keys) => Shape::Straight(Channel::new(*keys, world.bank, seed)),
            Ground::Bend(keys) => Shape::Bend(bend::lay_out(keys, world.bank, seed)),
            Ground::Plain(keys) => Shape::Plain(plain::lay_out(keys, world.bank, seed)),
            Ground::Heightfield(field) => Shape::Heightfield(field.clone()),
        };
        Self { shape, grass: world.grass, meadows: seed.stream("meadows") }
    }

    /// The height of the land, or of the bed where that is negative.
    #[inline]
    pub fn height_m(&self, x_m: f32, z_m: f32) -> f32 {
        self.sound(x_m, z_m).height_m
    }

    /// The same, and how far that can be trusted.
    #[inline(always)]
    pub fn sound(&self, x_m: f32, z_m: f32) -> Sounding {
        match &self.shape {
            // Its far bank is one step, which cannot hide between two soundings.
            Shape::Straight(channel) => {
                Sounding { height_m: channel.height_m(x_m, z_m), smooth_m: f32::MAX }
            }
            Shape::Bend(braid) => braid.sound(x_m, z_m),
            Shape::Plain(braid) => braid.sound(x_m, z_m),
            Shape::Heightfield(field) => heightfield::sound(field, x_m, z_m),
        }
    }

    /// A height that the land never passes.
    pub fn ceiling_m(&self) -> f32 {
        match &self.shape {
            Shape::Straight(channel) => channel.ceiling_m(),
            Shape::Bend(braid) => braid.ceiling_m(),
            Shape::Plain(braid) => braid.ceiling_m(),
            Shape::Heightfield(field) => field.black_m.max(field.white_m).max(0.0),
        }
    }

    /// The channel, if the ground is a straight one.
    pub fn channel(&self) -> Option<&Channel> {
        match &self.shape {
            Shape::Straight(channel) => Some(channel),
            _ => None,
        }
    }

    /// How much lighter than level ground the land is for facing the light, from -1 to 1. Only a
    /// heightfield has hills to shade.
    #[inline]
    pub fn sunniness(&self, x_m: f32, z_m: f32) -> f32 {
        match &self.shape {
            Shape::Heightfield(field) => heightfield::sunniness(field, x_m, z_m),
            _ => 0.0,
        }
    }

    /// How well grass does on land `y_m` high: it grows above 0, and is lush from 1.
    #[inline]
    pub fn lushness(&self, x_m: f32, y_m: f32, z_m: f32) -> f32 {
        let near_bank = self.channel().is_some_and(|channel| z_m < channel.middle_m());
        let above_m = if near_bank { self.grass.near_above_m } else { self.grass.above_m };
        let dryness = (y_m - above_m.max(0.0)) * (1.0 / 0.06);
        if dryness <= 0.0 || self.grass.cover >= 1.0 {
            return dryness;
        }
        let meadow = 0.7 * self.meadows.plane(x_m * 4.5f32.recip(), z_m * 7f32.recip())
            + 2.0 * self.grass.cover
            - 1.0;
        // Finer noise frays a meadow's edge, and is of no account far from one.
        let fray = if (-0.3..0.7).contains(&meadow) {
            0.3 * self.meadows.plane(z_m * 1.3f32.recip(), x_m * 1.1f32.recip())
        } else {
            0.0
        };
        dryness.min(5.0 * (meadow + fray)).min(2.0)
    }
}

/// A channel's depth as a share of its greatest: (4s(1 − s))^1.6, at s of the way across. This is a
/// table of the power; its callers find the parabola.
struct CrossSection([f32; Self::STEPS + 2]);

impl CrossSection {
    const STEPS: usize = 128;
    const POWER: f32 = 1.6;

    fn new() -> Self {
        Self(std::array::from_fn(|step| (step as f32 / Self::STEPS as f32).powf(Self::POWER)))
    }

    #[inline]
    fn at(&self, parabola: f32) -> f32 {
        let (step, t) = split(parabola.clamp(0.0, 1.0) * Self::STEPS as f32);
        self.0[step as usize].lerp(self.0[step as usize + 1], t)
    }
}

/// Water is this deep at its very edge.
const EDGE_DEPTH_M: f32 = 0.01;

/// An edge's wander: it holds an offset for 0.3 to 1.2 m, then steps to another, with σ 1.
/// The steps are eased, so that they show as notches and not as teeth.
fn breathing(seed: Seed, along_m: f32) -> f32 {
    const MEAN_RUN_M: f32 = 0.75;
    const EASE_RUNS: f32 = 0.12;
    let runs = along_m / MEAN_RUN_M;
    let joint = floor(runs);
    let offset = |run| seed.at(run).dice().bell();
    let step_at = joint as f32 + 0.2 + 0.6 * seed.at(joint).unit();
    let stepped = smoothstep(-EASE_RUNS, EASE_RUNS, runs - step_at);
    offset(joint) + (offset(joint + 1) - offset(joint)) * stepped
}
