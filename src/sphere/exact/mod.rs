//! The same technique without the demo's flaws: still triangles behind the glass, in five passes.

mod cap;
mod model;
mod round_ball;

use std::sync::Arc;

use anyhow::Result;

pub use cap::{draw_per_pixel, per_pixel_source};
use model::ShadedModel;
use round_ball::RoundBall;

use super::animation::{Kind, Object};
use super::floor::{Floor, TILES_PER_UNIT};
use super::game_draw::{Technique, View};
use super::shapes::{self, Solid};
use crate::files::Model;
use crate::gl::{Gl, Program, shader};
use crate::immediate::{Batcher, Primitive};
use crate::reflection::MeshReflector;

/// How far an edge may be from where it belongs.
const TOLERANCE_PX: f64 = 0.2;
const FLOOR_Y: f64 = 0.0;

pub struct Exact {
    reflector: MeshReflector,
    block: Solid,
    ball: RoundBall,
    /// Takes the ball's place.
    model: Option<ShadedModel>,
    floor_program: Program,
}

impl Exact {
    pub fn new(gl: &Gl, model: Option<&Arc<Model>>) -> Result<Self> {
        let mut floor_source = per_pixel_source(shader!("mirror_floor.frag"));
        floor_source.fragment.insert(0, shader!("fog.glsl"));
        Ok(Self {
            reflector: MeshReflector::default(),
            block: shapes::block(),
            ball: RoundBall::default(),
            model: model.map(|model| ShadedModel::new(gl, model.clone())).transpose()?,
            floor_program: Floor::program(gl, floor_source)?,
        })
    }
}

fn tolerance_rad(view: &View) -> f64 {
    TOLERANCE_PX / view.camera.focal_length_px(view.size)
}

impl Technique for Exact {
    fn reflected_object(&mut self, gl: &mut Batcher, view: &View, object: &Object) {
        let solid = match (object.kind, &self.model) {
            (Kind::Block(_), _) => &self.block,
            (Kind::Ball, None) => self.ball.reflected(view, object),
            (Kind::Ball, Some(model)) => {
                let points = model.points().map(|point| object.place(point));
                let mesh =
                    self.reflector.reflect(&view.mirror, tolerance_rad(view), FLOOR_Y, points);
                return model.draw_reflected(gl, &mesh);
            }
        };
        let points = solid.mesh.corners.iter().map(|&corner| object.place(corner));
        let mesh = self.reflector.reflect(&view.mirror, tolerance_rad(view), FLOOR_Y, points);

        let mut triangles = gl.begin(Primitive::Triangles);
        for (face, quads) in solid.faces() {
            triangles.colour(object.kind.face_colour(face));
            for &[a, b, c, d] in quads {
                // Backwards, because the mirror will reverse them.
                for corners in [[c, b, a], [a, d, c]] {
                    mesh.triangle(corners, &mut |piece| {
                        _ = triangles.vertices(piece.map(|corner| corner.image))
                    });
                }
            }
        }
    }

    /// Reflected objects have been cut off at the floor, so it can simply lie behind them all.
    fn reflected_floor(&mut self, gl: &mut Batcher, view: &View) {
        view.floor.with_program(gl, &self.floor_program, |gl| {
            gl.uniform("u_centre", view.mirror.centre.as_vec3());
            gl.uniform("u_forward", view.camera.forward().as_vec3());
            gl.uniform("u_tiles_per_unit", TILES_PER_UNIT as f32);
            draw_per_pixel(gl, view);
        });
    }

    fn glass(&mut self, gl: &mut Batcher, view: &View) {
        cap::draw(gl, view, |spot| spot);
    }

    fn real_object(&mut self, gl: &mut Batcher, view: &View, object: &Object) {
        match (object.kind, &self.model) {
            (Kind::Block(_), _) => self.block.draw(gl, object),
            (Kind::Ball, None) => self.ball.real(view, object).draw(gl, object),
            (Kind::Ball, Some(model)) => model.draw(gl, object, view.wireframe),
        }
    }
}
