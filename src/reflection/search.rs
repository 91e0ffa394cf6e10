//! The demo's way to find a reflection: bisection along the line from the eye to the point.
//!
//! Each place on that line, pushed out from the centre onto the glass, is a candidate, and lies in
//! the plane through eye, centre and point, as the answer must. At the eye's end the candidate's ray
//! bounces straight back. At the end nearest the centre it hardly bends.
//!
//! The answer is only sure to lie between those ends for points nearer the centre than the eye is.

use glam::DVec3;

use super::Mirror;

/// How many times the demo halves its bracket.
pub const DEMO_STEPS: u32 = 10;

/// One step of the search.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    /// The bracket's end towards the eye, before this step.
    pub near: DVec3,
    /// Its other end.
    pub far: DVec3,
    /// The candidate: the bracket's middle, pushed onto the glass.
    pub spot: DVec3,
    /// The eye's ray dotted with the unit direction that it bounces in.
    pub bounced: f64,
    /// The eye's ray dotted with the unit direction to the point. At the answer the two are equal.
    pub wanted: f64,
}

impl Mirror {
    /// The demo's test of whether `point` shows in the mirror: it must be neither inside the sphere
    /// nor behind it.
    pub fn demo_shows(&self, point: DVec3) -> bool {
        let radius_squared = self.radius * self.radius;
        let outside = point.distance_squared(self.centre) >= radius_squared;
        let line_misses =
            self.nearest_on_line(point).distance_squared(self.centre) >= radius_squared;
        let in_front = point.distance_squared(self.eye) < self.centre.distance_squared(self.eye);
        outside && (line_misses || in_front)
    }

    /// The spot on the glass that shows `point`, after so many steps of the demo's search.
    pub fn search(&self, point: DVec3, steps: u32) -> DVec3 {
        self.search_several([point], steps)[0]
    }

    /// [`search`](Self::search), for several points side by side. Each step waits on the last one's square
    /// roots, so the processor can work on the other points meanwhile.
    #[inline]
    pub fn search_several<const N: usize>(&self, points: [DVec3; N], steps: u32) -> [DVec3; N] {
        let mut brackets = points.map(|point| [self.eye, self.nearest_on_line(point)]);
        for _ in 1..steps {
            for (bracket, &point) in brackets.iter_mut().zip(&points) {
                self.halve(bracket, point);
            }
        }
        std::array::from_fn(|k| self.halve(&mut brackets[k], points[k]).spot)
    }

    /// The search, a step at a time. It has no end: take as many as you like.
    pub fn search_steps(&self, point: DVec3) -> impl Iterator<Item = Step> {
        let mut bracket = [self.eye, self.nearest_on_line(point)];
        std::iter::repeat_with(move || self.halve(&mut bracket, point))
    }

    /// Tries the bracket's middle, and keeps the half that holds the answer.
    #[inline]
    fn halve(&self, bracket: &mut [DVec3; 2], point: DVec3) -> Step {
        let [near, far] = *bracket;
        let step = self.try_between(near, far, point);
        // A ray that bends too little is too near the rim, so the
        // middle becomes the far end. Otherwise, the near end.
        let bends_too_little = step.bounced > step.wanted;
        bracket[usize::from(bends_too_little)] = near.midpoint(far);
        if step.bounced == step.wanted {
            *bracket = [near.midpoint(far); 2]; // found
        }
        step
    }

    /// Whether the true spot lies between the ends that the search starts from. If not, no number of
    /// steps will find it.
    pub fn bracket_holds(&self, point: DVec3) -> bool {
        let Some(spot) = self.solve(point) else { return false };
        let [eye, spot, far] = [self.eye, spot, self.nearest_on_line(point)]
            .map(|place| (place - self.centre).normalize_or_zero());
        // The spot is between the ends if the turn to it and the turn on from it go the same way.
        eye.cross(spot).dot(spot.cross(far)) >= -f64::EPSILON
    }

    #[inline]
    fn try_between(&self, near: DVec3, far: DVec3, point: DVec3) -> Step {
        let normal = (near.midpoint(far) - self.centre).normalize();
        let spot = self.spot(normal);
        let ray = spot - self.eye;
        let bounced = ray.dot(ray.reflect(normal)) / ray.length();
        let wanted = ray.dot(point - spot) / point.distance(spot);
        Step { near, far, spot, bounced, wanted }
    }

    /// The place on the line through the eye and `point` that is nearest the centre.
    #[inline]
    pub(crate) fn nearest_on_line(&self, point: DVec3) -> DVec3 {
        let line = point - self.eye;
        // A point at the eye makes no line, and is seen straight ahead.
        if line == DVec3::ZERO {
            self.eye
        } else {
            self.eye + (self.centre - self.eye).project_onto(line)
        }
    }
}
