//! A frame of the sphere.

use glam::UVec2;

use super::animation::{Arrangement, Object};
use super::floor::Floor;
use super::{Camera, Pass};
use crate::immediate::{Batcher, Blend, Colour, Cull, Depth};
use crate::reflection::Mirror;

pub const GLASS: Colour = Colour::rgba(1.0, 1.0, 1.0, 0.25);

/// Draws a frame. There is no stencil and no texture of the scene: the order does it all.
pub fn game_draw(gl: &mut Batcher, view: &View, passes: &[Pass], how: &mut dyn Technique) {
    gl.clear(Colour::BLACK);
    view.set_up(gl);
    draw_passes(gl, view, passes, how);
}

pub fn draw_passes(gl: &mut Batcher, view: &View, passes: &[Pass], how: &mut dyn Technique) {
    for &pass in passes {
        gl.fog(pass.reaches_fog().then(|| view.camera.fog()));
        match pass {
            // 1, 2. Behind the glass, as far off as their light has come.
            Pass::ReflectedObjects => {
                view.objects().for_each(|it| how.reflected_object(gl, view, it));
            }
            Pass::ReflectedFloor => how.reflected_floor(gl, view),
            // 3. The glass leaves its depth, which seals them in.
            Pass::Glass => gl.scoped(|gl| {
                gl.blend(Blend::Alpha);
                gl.colour(GLASS);
                how.glass(gl, view);
            }),
            // 4, 5. Hidden behind the glass, drawn in front of it.
            Pass::RealObjects => {
                view.objects().for_each(|it| how.real_object(gl, view, it));
            }
            Pass::RealFloor => view.floor.draw(gl, &view.camera, view.size),
        }
    }
}

/// A way to draw the sphere and the things round it.
pub trait Technique {
    fn reflected_object(&mut self, gl: &mut Batcher, view: &View, object: &Object);
    fn reflected_floor(&mut self, gl: &mut Batcher, view: &View);
    fn glass(&mut self, gl: &mut Batcher, view: &View);
    fn real_object(&mut self, gl: &mut Batcher, view: &View, object: &Object);
}

/// One moment of the scene, seen from one place.
#[derive(Clone)]
pub struct View<'a> {
    pub camera: Camera,
    pub size: UVec2,
    /// Its eye is the camera's, unless a lesson has frozen it.
    pub mirror: Mirror,
    pub arrangement: Arrangement,
    pub near_plane: f64,
    pub wireframe: bool,
    pub floor: &'a Floor,
}

impl<'a> View<'a> {
    pub fn new(camera: Camera, size: UVec2, arrangement: Arrangement, floor: &'a Floor) -> Self {
        let mirror = arrangement.mirror(&camera);
        let near_plane = camera.near_plane(mirror.eye.distance(mirror.centre) - mirror.radius);
        Self { camera, size, mirror, arrangement, near_plane, wireframe: false, floor }
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.arrangement.objects.iter()
    }

    /// The state that every pass shares. Clockwise triangles are the front ones.
    pub fn set_up(&self, gl: &mut Batcher) {
        self.camera.apply(gl, self.size, self.near_plane);
        gl.wireframe(self.wireframe);
        gl.flat(true);
        gl.depth(Depth::TestAndWrite);
        gl.cull(Cull::Anticlockwise);
    }
}
