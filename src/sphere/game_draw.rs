//! A frame of the sphere.

use glam::UVec2;

use super::animation::{Arrangement, Object};
use super::floor::Floor;
use super::{Camera, Pass};
use crate::immediate::{Batcher, Blend, Colour, Cull, Depth};
use crate::reflection::Mirror;

pub const GLASS: Colour = Colour::rgba(1.0, 1.0, 1.0, 0.25);

/// Draws a frame. There is no stencil and no texture of the scene: the order does it all.
pub fn game_draw(gl: &mut Batcher, view: &View, passes: &[Pass], mirror: &mut dyn Technique) {
    gl.clear(Colour::BLACK);
    view.set_up(gl);

    for &pass in passes {
        gl.fog(pass.reaches_fog().then(|| view.camera.fog()));
        match pass {
            // 1, 2. Behind the glass, each as far from the eye as its light has come.
            Pass::ReflectedObjects => {
                for object in view.objects() {
                    mirror.reflected_object(gl, view, object);
                }
            }
            Pass::ReflectedFloor => mirror.reflected_floor(gl, view),

            // 3. The glass leaves its depth, and that seals the reflections in.
            Pass::Glass => {
                gl.blend(Blend::Alpha);
                gl.colour(GLASS);
                mirror.glass(gl, view);
                gl.blend(Blend::Off);
            }

            // 4, 5. The real things: hidden behind the glass, drawn in front of it.
            Pass::RealObjects => {
                for object in view.objects() {
                    mirror.real_object(gl, view, object);
                }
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
    pub floor: &'a Floor,
}

impl<'a> View<'a> {
    pub fn new(camera: Camera, size: UVec2, arrangement: Arrangement, floor: &'a Floor) -> Self {
        Self { camera, size, mirror: arrangement.mirror(&camera), arrangement, floor }
    }

    pub fn objects(&self) -> &[Object] {
        &self.arrangement.objects
    }

    /// The state that every pass shares. Clockwise triangles are the front ones.
    pub fn set_up(&self, gl: &mut Batcher) {
        self.camera.apply(gl, self.size);
        gl.depth(Depth::TestAndWrite);
        gl.cull(Cull::Anticlockwise);
    }
}
