//! The camera's projection. A point `ahead` of the eye at height `y` lands at
//!
//! ```text
//! row = horizon + f·(h − y) / ahead        column = W/2 + f·(x − eye.x) / ahead
//! ```
//!
//! Pitch only shifts the horizon, as a view camera's rising front does. So uprights stay upright,
//! and every column of pixels is a vertical plane through the eye.

use glam::Vec3;

use super::world::Camera;
use crate::noise::{floor, smoothstep};

/// Nothing nearer than this is drawn.
pub const NEAREST_M: f32 = 0.3;

/// A camera fitted to a canvas. Pixel `n` spans `n` to `n + 1`, and its ray passes through `n +
/// 0.5`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Columns of the canvas.
    pub width: i32,
    /// Rows of the canvas.
    pub height: i32,
    /// The focal length, f.
    pub focal_px: f32,
    /// Where level rays land; may be off the canvas.
    pub horizon_row: f32,
    /// The eye in metres: x to the right, y above the water, z away.
    pub eye: Vec3,
}

impl View {
    /// What `camera` sees on its own canvas.
    pub fn new(camera: &Camera) -> Self {
        let [width, height] = camera.size.map(|side| side as i32);
        Self {
            width,
            height,
            focal_px: camera.focal_px,
            horizon_row: height as f32 / 2.0
                - camera.focal_px * camera.pitch_deg.to_radians().tan(),
            eye: Vec3::new(camera.x_m, camera.height_m, camera.z_m),
        }
    }

    /// The same view with more `rows` above its top.
    pub fn with_headroom(self, rows: i32) -> Self {
        Self { height: self.height + rows, horizon_row: self.horizon_row + rows as f32, ..self }
    }

    /// Pixels a metre at a distance.
    #[inline]
    pub fn scale(&self, ahead_m: f32) -> f32 {
        self.focal_px / ahead_m
    }

    /// The row of a point at height `y_m`.
    #[inline]
    pub fn row_of(&self, ahead_m: f32, y_m: f32) -> f32 {
        self.horizon_row + (self.eye.y - y_m) * self.scale(ahead_m)
    }

    /// The column of a point at `x_m`.
    #[inline]
    pub fn column_of(&self, ahead_m: f32, x_m: f32) -> f32 {
        self.width as f32 / 2.0 + (x_m - self.eye.x) * self.scale(ahead_m)
    }

    /// The `(column, row)` of the pixel that holds a point.
    #[inline]
    pub fn pixel_of(&self, point: Vec3) -> (i32, i32) {
        let ahead_m = point.z - self.eye.z;
        (floor(self.column_of(ahead_m, point.x)), floor(self.row_of(ahead_m, point.y)))
    }

    /// Metres that a row's ray drops for each metre ahead: the tangent of its grazing angle.
    #[inline]
    pub fn drop(&self, row: i32) -> f32 {
        (row as f32 + 0.5 - self.horizon_row) / self.focal_px
    }

    /// Metres that a column's rays go right for each metre ahead.
    #[inline]
    pub fn bearing(&self, column: i32) -> f32 {
        (column as f32 + 0.5 - self.width as f32 / 2.0) / self.focal_px
    }

    /// The `(x, z)` under a column at a distance.
    #[inline]
    pub fn ground_at(&self, column: i32, ahead_m: f32) -> (f32, f32) {
        (self.eye.x + self.bearing(column) * ahead_m, self.eye.z + ahead_m)
    }

    /// How many metres of level ground one row covers at a distance.
    #[inline]
    pub fn footprint_m(&self, ahead_m: f32) -> f32 {
        ahead_m * ahead_m / (self.focal_px * self.eye.y)
    }

    /// How much this is a view from the air: 0 for someone standing, 1 from a dozen metres up.
    #[inline]
    pub fn aerial(&self) -> f32 {
        smoothstep(4.0, 12.0, self.eye.y)
    }

    /// The least distance at which something `tall_m` high reaches into the canvas.
    pub fn nearest_m(&self, tall_m: f32) -> f32 {
        ((self.eye.y - tall_m) / self.drop(self.height).max(1e-3)).max(NEAREST_M)
    }

    /// How many pixels things at a distance have slid by since the eye was at x = 0. Added to a
    /// column, it gives a coordinate that stays with them.
    #[inline]
    pub fn slide_px(&self, ahead_m: f32) -> i32 {
        floor(self.eye.x * self.scale(ahead_m) + 0.5)
    }
}
