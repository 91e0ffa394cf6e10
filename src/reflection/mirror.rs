//! The sphere and the eye, and the rays that run forwards from one to the other.

use glam::DVec3;

/// A mirror sphere, and the eye that looks into it. Everything is in world space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mirror {
    /// Where the eye is.
    pub eye: DVec3,
    /// The sphere's centre.
    pub centre: DVec3,
    /// The sphere's radius.
    pub radius: f64,
}

/// A point of the floor, seen in the mirror.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FloorHit {
    /// Where it is on the floor, which says what to draw.
    pub point: DVec3,
    /// Where to draw it.
    pub image: DVec3,
}

impl Mirror {
    /// The spot on the glass that has this unit normal.
    #[inline]
    pub fn spot(&self, normal: DVec3) -> DVec3 {
        self.centre + normal * self.radius
    }

    /// Where to draw `point`, given the `spot` that shows it: on along the eye's ray, by the rest of
    /// the light's path. The depth buffer then sorts reflections as a real mirror does.
    #[inline]
    pub fn image(&self, point: DVec3, spot: DVec3) -> DVec3 {
        let ray = (spot - self.eye).normalize();
        spot + ray * spot.distance(point)
    }

    /// What the spot with this unit normal shows of the floor at y = 0, if its ray comes down there.
    #[inline]
    pub fn floor_seen(&self, normal: DVec3) -> Option<FloorHit> {
        let spot = self.spot(normal);
        let ray = (spot - self.eye).normalize();
        let bounced = ray.reflect(normal);
        if bounced.y >= 0.0 {
            return None;
        }
        let distance = -spot.y / bounced.y;
        Some(FloorHit { point: spot + bounced * distance, image: spot + ray * distance })
    }

    /// The spot where a ray from the eye, in this unit direction, first meets the glass.
    pub fn hit(&self, direction: DVec3) -> Option<DVec3> {
        hit_sphere(self.eye, direction, self.centre, self.radius)
            .map(|distance| self.eye + direction * distance)
    }
}

/// How far a ray, in a unit direction, goes before it enters a sphere.
#[inline]
pub(crate) fn hit_sphere(from: DVec3, direction: DVec3, centre: DVec3, radius: f64) -> Option<f64> {
    let along = (centre - from).dot(direction);
    let half_chord_squared = radius * radius - (from + direction * along).distance_squared(centre);
    (half_chord_squared >= 0.0)
        .then(|| along - half_chord_squared.sqrt())
        .filter(|&distance| distance > 0.0)
}
