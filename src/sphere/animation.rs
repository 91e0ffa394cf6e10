//! Where everything is at a given time.

use glam::{DVec3, dvec3};

use super::Camera;
use crate::immediate::Colour;
use crate::reflection::Mirror;

/// The time on the clock when the scene opens: the blocks raised, and the ball off to the right.
pub const OPENING_TIME_S: f64 = 558.46;

pub const SPHERE_RADIUS: f64 = 2.0;

/// The demo's π. With the true one, the two programs would drift apart.
#[expect(clippy::approx_constant)]
const DEMO_PI: f64 = 3.14159;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Block(Colour),
    Ball,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Object {
    pub kind: Kind,
    pub centre: DVec3,
    /// Half a block's side, or the ball's radius.
    pub half_size: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Arrangement {
    pub sphere_centre: DVec3,
    pub objects: [Object; 4],
}

/// Whole milliseconds, wrapping after 25 days as `timeGetTime()` does when it is kept in an `int`.
pub fn demo_milliseconds(time_s: f64) -> i32 {
    (time_s * 1000.0).round() as i64 as i32
}

/// The sphere at a time, and the eye of a camera that looks at it.
pub fn mirror_at(time_s: f64, camera: &Camera) -> Mirror {
    Arrangement::at(time_s).mirror(camera)
}

impl Arrangement {
    pub fn mirror(&self, camera: &Camera) -> Mirror {
        Mirror { eye: camera.eye(), centre: self.sphere_centre, radius: SPHERE_RADIUS }
    }

    pub fn at(time_s: f64) -> Self {
        let time_ms = f64::from(demo_milliseconds(time_s));
        let swing = |half_period_ms: f64| (time_ms * DEMO_PI / half_period_ms).sin();
        let [mx, my, mz] = [7516.0, 4351.0, 6892.0].map(|half_period| 4.3 * swing(half_period));

        let block =
            |colour, centre, half_size| Object { kind: Kind::Block(colour), centre, half_size };
        Self {
            sphere_centre: dvec3(0.0, 4.0 + 1.5 * swing(6000.0), 0.0),
            objects: [
                block(Colour::rgb(0.8, 0.0, 0.0), dvec3(-4.0, 4.0 + mx, mz), 1.0),
                block(Colour::rgb(0.3, 0.6, 0.9), dvec3(-4.0, 5.5 + mx, mz), 0.5),
                block(Colour::rgb(0.0, 0.6, 0.0), dvec3(4.0, 4.0 + my, mx), 1.5),
                Object { kind: Kind::Ball, centre: dvec3(mx, 4.0 + mz, 5.0), half_size: 1.5 },
            ],
        }
    }
}

impl Object {
    /// Where a point of its unit mesh is in the world.
    #[inline]
    pub fn place(&self, point: DVec3) -> DVec3 {
        self.centre + point * self.half_size
    }
}
