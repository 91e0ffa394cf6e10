//! The demo's technique, flaws and all.

use glam::{DVec3, Vec3};

use super::animation::{Kind, Object};
use super::game_draw::{Technique, View};
use super::reflected_floor::ReflectedFloor;
use super::shapes;
use crate::immediate::{Batcher, Primitive};
use crate::reflection::QuadMesh;

pub struct Faithful {
    steps: u32,
    block: Solid,
    ball: Solid,
    floor: ReflectedFloor,
    /// Where each corner of the object in hand is drawn, if it has a reflection.
    images: Vec<Option<Vec3>>,
}

struct Solid {
    real: QuadMesh,
    /// A mirror turns clockwise into anticlockwise, so what it is given must be inside out.
    inside_out: QuadMesh,
}

impl Faithful {
    pub fn new(steps: u32, splits: u32) -> Self {
        let mut inside_out_block = shapes::block();
        inside_out_block.corners.iter_mut().for_each(|corner| *corner = -*corner);
        for _ in 0..splits {
            inside_out_block = inside_out_block.split(DVec3::midpoint);
        }

        // The ball's quads are small enough as they are.
        let mut inside_out_ball = shapes::demo_globe();
        inside_out_ball.quads.iter_mut().for_each(|quad| quad.swap(1, 3));

        Self {
            steps,
            block: Solid { real: shapes::block(), inside_out: inside_out_block },
            ball: Solid { real: shapes::demo_globe(), inside_out: inside_out_ball },
            floor: ReflectedFloor::new(splits),
            images: Vec::new(),
        }
    }
}

impl Technique for Faithful {
    fn reflected_object(&mut self, gl: &mut Batcher, View { mirror, .. }: &View, object: &Object) {
        let solid = if object.kind == Kind::Ball { &self.ball } else { &self.block };
        let mesh = &solid.inside_out;

        self.images.clear();
        self.images.extend(mesh.corners.iter().map(|&corner| {
            let point = object.place(corner);
            let image = || mirror.image(point, mirror.search(point, self.steps)).as_vec3();
            mirror.demo_shows(point).then(image)
        }));

        let mut triangles = gl.begin(Primitive::Triangles);
        for (face, quads) in
            mesh.quads.chunks(mesh.quads.len() / solid.real.quads.len()).enumerate()
        {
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

    fn reflected_floor(&mut self, gl: &mut Batcher, view: &View) {
        view.floor.with_material(gl, |gl| self.floor.draw(gl, &view.mirror));
    }

    fn glass(&mut self, gl: &mut Batcher, View { mirror, .. }: &View) {
        let QuadMesh { corners: normals, quads } = &self.ball.real;
        let mut shape = gl.begin(Primitive::Quads);
        for quad in quads {
            shape.vertices(quad.map(|corner| mirror.spot(normals[corner as usize]).as_vec3()));
        }
    }

    fn real_object(&mut self, gl: &mut Batcher, _: &View, object: &Object) {
        let solid = if object.kind == Kind::Ball { &self.ball } else { &self.block };
        let QuadMesh { corners, quads } = &solid.real;
        let mut shape = gl.begin(Primitive::Quads);
        for (face, quad) in quads.iter().enumerate() {
            shape.colour(object.kind.face_colour(face));
            shape.vertices(quad.map(|corner| object.place(corners[corner as usize]).as_vec3()));
        }
    }
}
