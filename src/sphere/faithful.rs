//! The demo's technique, flaws and all.

use glam::{DVec3, Vec3};

use super::animation::{Kind, Object};
use super::game_draw::{Technique, View};
use super::reflected_floor::ReflectedFloor;
use super::shapes::{self, Solid};
use crate::immediate::{Batcher, Primitive};
use crate::reflection::{Mirror, QuadMesh};

const SEARCHES_AT_ONCE: usize = 8;

pub struct Faithful {
    steps: u32,
    real: Solids,
    inside_out: Solids,
    floor: ReflectedFloor,
    /// Where each corner of the object in hand is drawn, if it has a reflection.
    images: Vec<Option<Vec3>>,
}

#[derive(Clone)]
struct Solids {
    block: Solid,
    ball: Solid,
}

impl Solids {
    fn of(&self, object: &Object) -> &Solid {
        if object.kind == Kind::Ball { &self.ball } else { &self.block }
    }

    /// A mirror turns clockwise into anticlockwise, so it is given
    /// solids that are inside out, and turns them back.
    fn inside_out(mut self) -> Self {
        for corner in &mut self.block.mesh.corners {
            *corner = -*corner;
        }
        for quad in &mut self.ball.mesh.quads {
            quad.swap(1, 3);
        }
        self
    }
}

impl Faithful {
    pub fn new(steps: u32, splits: u32) -> Self {
        let real = Solids { block: shapes::block(), ball: shapes::demo_ball() };
        let mut inside_out = real.clone().inside_out();
        // The ball's quads are small enough as they are.
        for _ in 0..splits {
            inside_out.block.mesh = inside_out.block.mesh.split(DVec3::midpoint);
        }
        Self { steps, real, inside_out, floor: ReflectedFloor::new(splits), images: Vec::new() }
    }

    /// Draws an object with each corner moved to where `image_of` puts it, given it and its spot.
    pub fn draw_moved(
        &mut self,
        gl: &mut Batcher,
        mirror: &Mirror,
        object: &Object,
        image_of: impl Fn(DVec3, DVec3) -> Option<DVec3>,
    ) {
        let solid = self.inside_out.of(object);
        self.images.clear();
        for corners in solid.mesh.corners.chunks(SEARCHES_AT_ONCE) {
            // A short last chunk is padded, and its spare answers are never looked up.
            let points = std::array::from_fn(|k| object.place(corners[k % corners.len()]));
            let spots = mirror.search_several::<SEARCHES_AT_ONCE>(points, self.steps);
            let images = points.into_iter().zip(spots).map(|(point, spot)| image_of(point, spot));
            self.images.extend(images.map(|image| Some(image?.as_vec3())));
        }

        let mut triangles = gl.begin(Primitive::Triangles);
        for (face, quads) in solid.faces() {
            triangles.colour(object.kind.face_colour(face));
            for quad in quads {
                let [a, b, c, d] = quad.map(|corner| self.images[corner as usize]);
                // One corner with no reflection loses the whole triangle.
                for triangle in [[a, b, c], [c, d, a]] {
                    if let [Some(a), Some(b), Some(c)] = triangle {
                        triangles.vertices([a, b, c]);
                    }
                }
            }
        }
    }
}

impl Technique for Faithful {
    /// Each corner is a point, and the search has found it a spot.
    fn reflected_object(&mut self, gl: &mut Batcher, view: &View, object: &Object) {
        let mirror = &view.mirror;
        self.draw_moved(gl, mirror, object, |point, spot| {
            mirror.demo_shows(point).then(|| mirror.image(point, spot))
        });
    }

    fn reflected_floor(&mut self, gl: &mut Batcher, view: &View) {
        view.floor.with_material(gl, |gl| self.floor.draw(gl, &view.mirror));
    }

    fn glass(&mut self, gl: &mut Batcher, View { mirror, .. }: &View) {
        let QuadMesh { corners: normals, quads } = &self.real.ball.mesh;
        let spots =
            quads.as_flattened().iter().map(|&k| mirror.spot(normals[k as usize]).as_vec3());
        gl.begin(Primitive::Quads).vertices(spots);
    }

    fn real_object(&mut self, gl: &mut Batcher, _: &View, object: &Object) {
        self.real.of(object).draw(gl, object);
    }
}
