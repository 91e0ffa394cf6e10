//! Dragging. Whatever is taken hold of stays under the pointer.

use glam::{Vec2, Vec3};

use super::RiverScene;
use crate::river::world::{Camera, limits};
use crate::river::{River, View, World};

/// Towards the horizon a row is many metres, so land is held no farther off than this many times
/// the distance of the frame's foot.
const FARTHEST_HOLD: f32 = 3.0;
/// A drag takes nothing farther than this many eye heights.
const FARTHEST_HEIGHTS: f32 = 80.0;

/// What the pointer has hold of. Its positions are in the canvas's pixels.
#[derive(Clone, Copy)]
pub enum Grab {
    /// An object, whose foot is `foot_m` high and `offset_px` from the pointer.
    Object { index: usize, foot_m: f32, offset_px: Vec2 },
    /// A point of the land, which is `offset_px` from the pointer.
    Land { point: Vec3, offset_px: Vec2 },
    /// The sky, which tilts the camera. The horizon is `offset_px` below the pointer.
    Sky { offset_px: f32 },
}

impl Grab {
    pub fn at(river: &River, pointer: Vec2) -> Self {
        let (painting, pixel) = (river.painting(), pointer.floor().as_ivec2());
        let view = &painting.view;
        if let Some((index, _)) = painting.object_at(pixel.x, pixel.y) {
            let object = &river.world().objects[index];
            let foot_m =
                river.terrain().height_m(object.x_m, object.z_m).clamp(0.0, 0.5 * view.eye.y);
            let offset_px = project(view, Vec3::new(object.x_m, foot_m, object.z_m)) - pointer;
            return Self::Object { index, foot_m, offset_px };
        }
        if pointer.y < view.horizon_row {
            return Self::Sky { offset_px: view.horizon_row - pointer.y };
        }
        let farthest_m = FARTHEST_HOLD * view.nearest_m(0.0);
        let held = pointer.with_y(pointer.y.max(view.row_of(farthest_m, 0.0)));
        Self::Land { point: view.eye + reach(view, held, 0.0), offset_px: held - pointer }
    }

    pub fn drag(self, world: &mut World, pointer: Vec2) {
        let view = View::new(&world.camera);
        match self {
            Self::Object { index, foot_m, offset_px } => {
                let foot = view.eye + reach(&view, pointer + offset_px, foot_m);
                let object = &mut world.objects[index];
                [object.x_m, object.z_m] =
                    [foot.x, foot.z].map(|it| limits::hold(it, limits::PLACE_M));
            }
            Self::Land { point, offset_px } => {
                let eye = point - reach(&view, pointer + offset_px, 0.0);
                (world.camera.x_m, world.camera.z_m) = (eye.x, eye.z);
            }
            Self::Sky { offset_px } => {
                let above_middle_px = view.height as f32 / 2.0 - (pointer.y + offset_px);
                world.camera.pitch_deg = (above_middle_px / view.focal_px).atan().to_degrees();
            }
        }
        world.camera.hold_within_limits();
    }
}

fn project(view: &View, point: Vec3) -> Vec2 {
    let ahead_m = point.z - view.eye.z;
    Vec2::new(view.column_of(ahead_m, point.x), view.row_of(ahead_m, point.y))
}

/// From the eye to where the ray through `at_px` is `y_m` high.
fn reach(view: &View, at_px: Vec2, y_m: f32) -> Vec3 {
    let drop = ((at_px.y - view.horizon_row) / view.focal_px).max(1.0 / FARTHEST_HEIGHTS);
    Vec3::new((at_px.x - view.width as f32 / 2.0) / view.focal_px, -drop, 1.0) * (view.eye.y - y_m)
        / drop
}

/// Flies `factor` times closer to the water two thirds of the way down the frame.
pub fn zoom(camera: &mut Camera, factor: f32) {
    let view = View::new(camera);
    let towards =
        reach(&view, Vec2::new(view.width as f32 / 2.0, view.height as f32 * 2.0 / 3.0), 0.0);
    let height_m = limits::hold(camera.height_m / factor, limits::EYE_HEIGHT_M);
    camera.z_m += towards.z * (1.0 - height_m / camera.height_m);
    camera.height_m = height_m;
    camera.hold_within_limits();
}

impl RiverScene {
    pub(super) fn keep_eye_above_land(&mut self) {
        let camera = self.river.world().camera;
        let least_m =
            self.river.terrain().height_m(camera.x_m, camera.z_m) + limits::EYE_HEIGHT_M.start();
        self.edit(|world| {
            world.camera.height_m = camera.height_m.max(least_m);
            world.camera.hold_within_limits();
        });
    }
}
