//! The ball, with as many quads as it needs to look round.

use std::f64::consts::PI;

use glam::uvec2;

use super::tolerance_rad;
use crate::sphere::animation::Object;
use crate::sphere::game_draw::View;
use crate::sphere::shapes::{self, CHECKS, Solid};

const MOST_ROWS_PER_CHECK: usize = 8;

/// The meshes made so far, by the rows of quads in each check.
#[derive(Default)]
pub struct RoundBall([Option<Solid>; MOST_ROWS_PER_CHECK]);

impl RoundBall {
    /// A mesh that serves for the ball and for its reflection, which is never much the larger.
    pub fn fine_enough(&mut self, view: &View, ball: &Object) -> &Solid {
        let distance = ball.centre.distance(view.camera.eye()).min(view.camera.distance);
        // A chord of angle a falls a²/8 of the radius short of its circle.
        let chord_rad = (8.0 * tolerance_rad(view) * distance / ball.half_size).sqrt();
        let rows =
            ((PI / f64::from(CHECKS) / chord_rad).ceil() as usize).clamp(1, MOST_ROWS_PER_CHECK);
        self.0[rows - 1].get_or_insert_with(|| shapes::ball(uvec2(2, 1) * rows as u32))
    }
}
