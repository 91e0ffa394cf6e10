//! What a stone's entry does to the water, as splats. The constants were fitted, by the original's
//! author, to a simulation of a 6 cm stone going straight in at 6.3 m/s.

use glam::Vec2;

use super::Splat;
use super::dispersion::GRAVITY_M_S2;
use crate::noise::smoothstep;

const GRAVITY: f32 = GRAVITY_M_S2 as f32;
/// The push's downward velocity, as a share of the stone's speed.
const PUSH_SHARE: f32 = 0.195;
const PUSH_RIM_RATIO: f32 = 2.5;
/// The first push comes this many √(R/g) after the stone touches.
const RELEASE_TIMES: f32 = 0.9;

/// Something going into the water.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Entry {
    /// Where it touches, (x, z).
    pub at: Vec2,
    /// The unit direction that it is travelling in, over the water.
    pub heading: Vec2,
    /// Its radius.
    pub radius_m: f32,
    /// Its speed.
    pub speed_m_s: f32,
    /// Its path's angle from the vertical.
    pub angle_rad: f32,
}

impl Entry {
    /// σ, the width of each push.
    pub fn push_width_m(&self) -> f32 {
        2.0 * self.radius_m
    }

    /// From touching until the first push.
    pub fn release_s(&self) -> f32 {
        RELEASE_TIMES * (self.radius_m / GRAVITY).sqrt()
    }

    /// √(σ/g), the time that the hole's life is measured in.
    pub(super) fn time_scale_s(&self) -> f32 {
        (self.push_width_m() / GRAVITY).sqrt()
    }

    /// Its splats, each with its delay after the first. An oblique entry pushes three times along its
    /// path, and heaps water ahead of each push, so that its ring runs stronger forwards.
    pub fn splats(&self) -> impl Iterator<Item = (Splat, f32)> + use<> {
        let (entry, width_m) = (*self, self.push_width_m());
        let (sin, cos) = self.angle_rad.sin_cos();
        let weights = [1.0, 0.8 * smoothstep(0.05, 0.25, sin), 0.6 * smoothstep(0.3, 0.5, sin)];
        let scale = (1.3 / weights.iter().sum::<f32>()).min(1.0);

        weights.into_iter().zip([0.0, 1.0, 2.0]).filter(|&(weight, _)| weight > 0.0).flat_map(
            move |(weight, radii)| {
                let depth_m = radii * entry.radius_m;
                let at = entry.at + entry.heading * depth_m * (sin / cos.abs()).min(1.2);
                let speed_m_s = PUSH_SHARE * entry.speed_m_s * weight * scale;
                let push = Splat {
                    rim_ratio: PUSH_RIM_RATIO,
                    velocity_m_s: -speed_m_s,
                    ..Splat::new(at, width_m)
                };
                let heap = |side: f32| Splat {
                    rim_ratio: 1.0,
                    height_m: side * 0.16 * sin * speed_m_s * entry.time_scale_s(),
                    ..Splat::new(at + entry.heading * side * 0.8 * width_m, 0.8 * width_m)
                };
                let delay_s = depth_m / (entry.speed_m_s * cos).max(1.0);
                [push, heap(1.0), heap(-1.0)].map(|splat| (splat, delay_s))
            },
        )
    }
}
