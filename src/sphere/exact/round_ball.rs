//! The ball, with as many quads as it needs to look round.

use std::f64::consts::PI;

use glam::uvec2;

use super::tolerance_rad;
use crate::reflection::Mirror;
use crate::sphere::animation::Object;
use crate::sphere::game_draw::View;
use crate::sphere::shapes::{self, CHECKS, Solid};

const MOST_ROWS_PER_CHECK: usize = 8;

/// The meshes made so far, by the rows of quads in each check.
#[derive(Default)]
pub struct RoundBall([Option<Solid>; MOST_ROWS_PER_CHECK]);

impl RoundBall {
    /// A mesh that is fine enough for the real ball.
    pub fn real(&mut self, view: &View, ball: &Object) -> &Solid {
        self.seen_from(ball.centre.distance(view.camera.eye()), view, ball)
    }

    /// A mesh that is fine enough for its reflection. That is largest at the mirror's rim, where the
    /// ball's angle about the centre is drawn round the outline.
    pub fn reflected(&mut self, view: &View, ball: &Object) -> &Solid {
        let Mirror { eye, centre, radius } = view.mirror;
        let to_rim = (eye.distance_squared(centre) - radius * radius).max(0.0).sqrt();
        self.seen_from(to_rim * ball.centre.distance(centre) / radius, view, ball)
    }

    fn seen_from(&mut self, distance: f64, view: &View, ball: &Object) -> &Solid {
        // A chord of angle a falls a²/8 of the radius short of its circle.
        let chord_rad = (8.0 * tolerance_rad(view) * distance / ball.half_size).sqrt();
        let rows =
            ((PI / f64::from(CHECKS) / chord_rad).ceil() as usize).clamp(1, MOST_ROWS_PER_CHECK);
        self.0[rows - 1].get_or_insert_with(|| shapes::ball(uvec2(2, 1) * rows as u32))
    }
}
