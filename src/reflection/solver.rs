//! The exact answer to Alhazen's problem.
//!
//! Seen from the centre, let the eye and the point lie an angle h either side of their bisector, and
//! let u and v be the radius over their distances. The spot lies an angle φ from the bisector, towards
//! the nearer of them. The two rays make equal angles with the normal there when
//!
//! ```text
//! sin 2φ = k cos φ + m sin φ,    k = |u − v| sin h,    m = (u + v) cos h
//! ```
//!
//! With t = tan(φ/2) that is a quartic:
//!
//! ```text
//! P(t) = k t⁴ − (4 + 2m) t³ + (4 − 2m) t − k = 0
//! ```
//!
//! The spot is bracketed by the bisector, t = 0, and the nearer of the two. P(0) = −k, and P rises from
//! there and bends downwards all the way. So Newton's method, started at 0, climbs to the root from
//! below and can never pass it: every step stays in the bracket, for every visible point.

use glam::DVec3;

use super::Mirror;

/// P's terms are no larger than k near the root, so below this share of k its value is only rounding.
const ROUNDING: f64 = 4.0 * f64::EPSILON;
/// Only a point on the glass at the very rim, where two roots meet, needs more than ten.
const MOST_STEPS: usize = 64;

impl Mirror {
    /// Whether the mirror shows `point`: whether any spot on the glass faces both it and the eye.
    #[inline]
    pub fn shows(&self, point: DVec3) -> bool {
        Problem::new(self, point).is_visible()
    }

    /// The spot on the glass that shows `point`, if there is one, to the precision of an `f64`.
    #[inline]
    pub fn solve(&self, point: DVec3) -> Option<DVec3> {
        let problem = Problem::new(self, point);
        problem
            .is_visible()
            .then(|| self.spot(problem.normal(problem.newton().last().unwrap_or(0.0))))
    }

    /// Each of the spots that [`solve`](Self::solve) tries. The last is its answer.
    pub fn solver_steps(&self, point: DVec3) -> impl Iterator<Item = DVec3> {
        let problem = Problem::new(self, point);
        let steps = problem.is_visible().then(|| problem.newton()).into_iter().flatten();
        steps.map(move |t| self.spot(problem.normal(t)))
    }
}

/// The problem as the sphere's centre sees it.
#[derive(Clone, Copy)]
struct Problem {
    to_eye: DVec3,
    to_point: DVec3,
    u: f64,
    v: f64,
    cos_h: f64,
    sin_h: f64,
}

impl Problem {
    #[inline]
    fn new(mirror: &Mirror, point: DVec3) -> Self {
        let (eye, point) = (mirror.eye - mirror.centre, point - mirror.centre);
        let (eye_recip, point_recip) = (eye.length_recip(), point.length_recip());
        let (to_eye, to_point) = (eye * eye_recip, point * point_recip);
        Self {
            to_eye,
            to_point,
            u: mirror.radius * eye_recip,
            v: mirror.radius * point_recip,
            // Half the diagonals of a rhombus. Unlike a dot product, they stay precise on the axis.
            cos_h: (to_eye + to_point).length() / 2.0,
            sin_h: (to_eye - to_point).length() / 2.0,
        }
    }

    /// The eye sees a cap of the sphere, acos u about its direction, and the point one of acos v. They
    /// overlap if 2h ≤ acos u + acos v.
    #[inline]
    fn is_visible(&self) -> bool {
        let Self { u, v, sin_h, .. } = *self;
        let cos_2h = 1.0 - 2.0 * sin_h * sin_h;
        u < 1.0 && v <= 1.0 && cos_2h >= u * v - ((1.0 - u * u) * (1.0 - v * v)).sqrt()
    }

    /// Newton's estimates of t, rising to the root.
    #[inline]
    fn newton(self) -> impl Iterator<Item = f64> {
        let k = (self.u - self.v).abs() * self.sin_h;
        let m = (self.u + self.v) * self.cos_h;
        let (cubic, linear) = (4.0 + 2.0 * m, 4.0 - 2.0 * m);

        let estimates = std::iter::successors(Some(k / linear), move |&t: &f64| {
            let value = (k * t - cubic) * t * t * t + linear * t - k;
            let slope = (4.0 * k * t - 3.0 * cubic) * t * t + linear;
            (value < -ROUNDING * k && slope > 0.0).then(|| t - value / slope)
        });
        estimates.take(MOST_STEPS)
    }

    #[inline]
    fn normal(&self, t: f64) -> DVec3 {
        let bisector = (self.to_eye + self.to_point) * (0.5 / self.cos_h);
        let towards_point =
            (self.to_point - self.to_eye) * (0.5 / self.sin_h.max(f64::MIN_POSITIVE));
        let towards_nearer = if self.v > self.u { towards_point } else { -towards_point };
        (bisector * (1.0 - t * t) + towards_nearer * (2.0 * t)) * (1.0 + t * t).recip()
    }
}
