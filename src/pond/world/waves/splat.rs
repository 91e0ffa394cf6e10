//! The one shape that disturbs the water: a Gaussian, less a wider one of the same volume.

use arrayvec::ArrayVec;
use glam::Vec2;

/// A round disturbance: exp(−r²/2σ²) − m⁻² exp(−r²/2m²σ²), times a height and a velocity.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Splat {
    /// Its centre, (x, z).
    pub at: Vec2,
    /// σ.
    pub width_m: f32,
    /// m, the rim's width over σ. At 1 or less there is no rim.
    pub rim_ratio: f32,
    /// What it adds to the height.
    pub height_m: f32,
    /// What it adds to the upward velocity.
    pub velocity_m_s: f32,
}

impl Splat {
    /// One with the usual rim, and as yet no strength.
    pub fn new(at: Vec2, width_m: f32) -> Self {
        Self { at, width_m, rim_ratio: 1.7, height_m: 0.0, velocity_m_s: 0.0 }
    }

    /// The width and the peak of each of its Gaussians.
    pub(super) fn gaussians(&self) -> ArrayVec<(f32, f32), 2> {
        let rim = (self.rim_ratio > 1.0)
            .then(|| (self.rim_ratio * self.width_m, -self.rim_ratio.powi(-2)));
        [(self.width_m, 1.0)].into_iter().chain(rim).collect()
    }

    /// The Hankel transform of its shape. A Gaussian's is a Gaussian.
    pub(super) fn transform(&self, k: f64) -> f64 {
        let gaussians =
            self.gaussians().into_iter().map(|(width, peak)| (f64::from(width), f64::from(peak)));
        gaussians
            .map(|(width, peak)| peak * width * width * (-0.5 * (width * k).powi(2)).exp())
            .sum()
    }
}
