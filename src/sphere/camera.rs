//! The camera, which circles a point and looks at it.

use glam::dcamera::rh::proj::opengl::perspective;
use glam::{DMat3, DMat4, DVec2, DVec3, UVec2, Vec2, dvec3, uvec2};

use crate::immediate::{Batcher, Colour, Fog};
use crate::scene::Key;

/// The drawing area of the demo's 1600×1200 window.
pub const DEMO_SIZE: UVec2 = uvec2(1592, 1173);

const DEMO_DISTANCE: f64 = 15.0;
const DEGREES_PER_DEMO_PIXEL: f64 = 0.2;
const DEGREES_PER_KEY: f64 = 3.0;
const NEAREST_PLANE: f64 = 0.02;
const FAR_PLANE: f64 = 30_000.0;

/// Where the scene is seen from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    /// How far the scene is turned to the right.
    pub yaw_deg: f64,
    /// How far the eye is raised.
    pub pitch_deg: f64,
    /// From the eye to the pivot.
    pub distance: f64,
    /// The point that it circles.
    pub pivot: DVec3,
    /// From the picture's top to its bottom.
    pub field_of_view_deg: f64,
}

impl Default for Camera {
    /// The demo's, before the mouse is touched.
    fn default() -> Self {
        Self {
            yaw_deg: 0.0,
            pitch_deg: 0.0,
            distance: DEMO_DISTANCE,
            pivot: dvec3(0.0, 4.0, 0.0),
            field_of_view_deg: 60.0,
        }
    }
}

impl Camera {
    /// Turns the scene as if it had been grabbed. A drag across the picture turns it as far as one
    /// across the demo's window, whatever the size.
    pub fn drag(&mut self, by_px: Vec2, size: UVec2) {
        let demo_pixels = by_px.as_dvec2() * f64::from(DEMO_SIZE.x) / f64::from(size.x);
        self.yaw_deg += demo_pixels.x * DEGREES_PER_DEMO_PIXEL;
        self.pitch_deg += demo_pixels.y * DEGREES_PER_DEMO_PIXEL;
    }

    /// Turns the scene if `key` is an arrow.
    pub(crate) fn press_key(&mut self, key: Key) {
        match key {
            Key::ArrowLeft => self.yaw_deg -= DEGREES_PER_KEY,
            Key::ArrowRight => self.yaw_deg += DEGREES_PER_KEY,
            Key::ArrowUp => self.pitch_deg -= DEGREES_PER_KEY,
            Key::ArrowDown => self.pitch_deg += DEGREES_PER_KEY,
            _ => {}
        }
    }

    /// The model-view matrix.
    pub fn eye_from_world(&self) -> DMat4 {
        DMat4::from_translation(dvec3(0.0, 0.0, -self.distance))
            * DMat4::from_rotation_x(self.pitch_deg.to_radians())
            * DMat4::from_rotation_y(self.yaw_deg.to_radians())
            * DMat4::from_translation(-self.pivot)
    }

    /// The eye's place in the world, which the reflections are worked out from.
    pub fn eye(&self) -> DVec3 {
        self.pivot - self.forward() * self.distance
    }

    /// The unit direction that it looks in.
    pub fn forward(&self) -> DVec3 {
        -self.eye_from_world().row(2).truncate()
    }

    /// Gives the unit direction through any place in the picture, in pixels from its top left.
    pub fn rays(&self, size: UVec2) -> impl Fn(DVec2) -> DVec3 + use<> {
        let world_from_eye = DMat3::from_mat4(self.eye_from_world()).transpose();
        let focal_length_px = self.focal_length_px(size);
        move |at_px| {
            let offset = at_px - size.as_dvec2() / 2.0;
            (world_from_eye * dvec3(offset.x, -offset.y, -focal_length_px)).normalize()
        }
    }

    /// The pixels that one unit covers, one unit in front of the eye.
    pub fn focal_length_px(&self, size: UVec2) -> f64 {
        f64::from(size.y) / 2.0 / (self.field_of_view_deg.to_radians() / 2.0).tan()
    }

    /// The inward normals of four planes through the eye that enclose the picture. They pass a quarter of a
    /// pixel inside its edge, so what they cut still covers every pixel's centre, and GL has nothing to cut.
    pub(crate) fn side_planes(&self, size: UVec2) -> [DVec3; 4] {
        let slope = (size.as_dvec2() / 2.0 - 0.25) / self.focal_length_px(size);
        let [right, up] = [0, 1].map(|axis| self.eye_from_world().row(axis).truncate());
        let (wide, tall) = (self.forward() * slope.x, self.forward() * slope.y);
        [wide + right, wide - right, tall + up, tall - up]
    }

    /// The demo's is at 1. It keeps its share of the distance, and so the depth buffer its precision,
    /// but it gives way to glass that is `clearance` from the eye.
    pub(crate) fn near_plane(&self, clearance: f64) -> f64 {
        (self.distance / DEMO_DISTANCE).min(clearance.abs() / 2.0).max(NEAREST_PLANE)
    }

    /// The demo's runs from 25 to 50. It stays as far behind the pivot as that is.
    pub(crate) fn fog(&self) -> Fog {
        let distance = self.distance as f32;
        Fog { colour: Colour::BLACK, start: distance + 10.0, end: distance + 35.0 }
    }

    /// Sets both matrices. The depth buffer's precision follows the near plane.
    pub(crate) fn apply(&self, gl: &mut Batcher, size: UVec2, near_plane: f64) {
        let field = self.field_of_view_deg.to_radians();
        let aspect = f64::from(size.x) / f64::from(size.y);
        let lens = perspective(field, aspect, near_plane, FAR_PLANE);
        gl.projection(lens.as_mat4());
        gl.load_matrix(self.eye_from_world().as_mat4());
    }
}
