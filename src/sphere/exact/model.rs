//! A user's model in the ball's place. Both sides of its faces are drawn, since it may not be closed.

use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, Mat3, U8Vec3, Vec3, uvec2, vec3};

use crate::files::{Model, Part, Triangle};
use crate::gl::{Filter, Format, Gl, Texture, Wrap};
use crate::immediate::{Batcher, Cull, Geometry, List, Primitive, Shape};
use crate::reflection::ReflectedMesh;
use crate::sphere::animation::Object;

const AMBIENT: f32 = 0.3;
/// Directions to two lamps, each as long as the lamp is bright.
const LAMPS: [Vec3; 2] = [vec3(0.1, 0.54, 0.38), vec3(-0.15, 0.05, 0.08)];

pub struct ShadedModel {
    model: Arc<Model>,
    parts: Vec<ShadedPart>,
}

struct ShadedPart {
    texture: Option<Texture>,
    /// What each triangle's colour bytes are multiplied by.
    shades: Vec<f32>,
    list: List,
}

impl ShadedModel {
    pub fn new(gl: &Gl, model: Arc<Model>) -> Result<Self> {
        let parts = model.parts.iter().map(|part| {
            let texture = part.texture.as_ref().map(|picture| {
                let size = uvec2(picture.width(), picture.height());
                Texture::new(gl, size, Format::Rgb8, (Filter::Linear, Wrap::Repeat), picture)
            });
            let shades: Vec<_> =
                part.triangles.iter().map(|triangle| shade(&model, triangle)).collect();
            let mut geometry = Geometry::default();
            record(&mut geometry.begin(Primitive::Triangles), &model, part, &shades);
            Ok(ShadedPart {
                texture: texture.transpose()?,
                shades,
                list: List::new(gl, &geometry)?,
            })
        });
        Ok(Self { parts: parts.collect::<Result<_>>()?, model })
    }

    pub fn points(&self) -> impl Iterator<Item = DVec3> {
        self.model.points.iter().map(|point| point.as_dvec3())
    }

    pub fn draw(&self, gl: &mut Batcher, object: &Object, wireframe: bool) {
        self.for_each_part(gl, |gl, part, shaded| {
            gl.translate(object.centre.as_vec3());
            gl.scale(Vec3::splat(object.half_size as f32));
            // A display list cannot be outlined.
            if wireframe {
                record(&mut gl.begin(Primitive::Triangles), &self.model, part, &shaded.shades);
            } else {
                gl.call_list(&shaded.list);
            }
        });
    }

    pub fn draw_reflected(&self, gl: &mut Batcher, mesh: &ReflectedMesh) {
        self.for_each_part(gl, |gl, part, shaded| {
            let mut shape = gl.begin(Primitive::Triangles);
            for (triangle, &shade) in part.triangles.iter().zip(&shaded.shades) {
                let paint = Paint::new(triangle, shade);
                mesh.triangle(triangle.corners, &mut |piece| {
                    for corner in piece {
                        paint.vertex(&mut shape, corner.weights, corner.image);
                    }
                });
            }
        });
    }

    fn for_each_part(&self, gl: &mut Batcher, draw: impl Fn(&mut Batcher, &Part, &ShadedPart)) {
        for (part, shaded) in self.model.parts.iter().zip(&self.parts) {
            gl.scoped(|gl| {
                gl.cull(Cull::Nothing);
                gl.flat(false);
                gl.texture(shaded.texture.as_ref());
                draw(gl, part, shaded);
            });
        }
    }
}

/// Like a block's, a face's shade is fixed by the way that it lies, and is the same on both sides.
fn shade(model: &Model, triangle: &Triangle) -> f32 {
    let [a, b, c] = triangle.corners.map(|corner| model.points[corner as usize].as_dvec3());
    let normal = (b - a).cross(c - a).normalize_or_zero().as_vec3();
    (AMBIENT + LAMPS.iter().map(|lamp| lamp.dot(normal).abs()).sum::<f32>()).min(1.0) / 255.0
}

fn record(shape: &mut Shape, model: &Model, part: &Part, shades: &[f32]) {
    for (triangle, &shade) in part.triangles.iter().zip(shades) {
        let paint = Paint::new(triangle, shade);
        for (corner, weights) in triangle.corners.into_iter().zip(Vec3::AXES) {
            paint.vertex(shape, weights, model.points[corner as usize]);
        }
    }
}

/// A triangle's colours and texture coordinates, as columns to be mixed by weights.
struct Paint {
    colours: Mat3,
    tex_coords: [glam::Vec2; 3],
}

impl Paint {
    #[inline]
    fn new(triangle: &Triangle, shade: f32) -> Self {
        let [a, b, c] = triangle.colours.map(|bytes| U8Vec3::from(bytes).as_vec3() * shade);
        Self { colours: Mat3::from_cols(a, b, c), tex_coords: triangle.tex_coords }
    }

    #[inline]
    fn vertex(&self, shape: &mut Shape, weights: Vec3, position: Vec3) {
        let [a, b, c] = self.tex_coords;
        shape.colour((self.colours * weights).into());
        shape.tex_coord(a * weights.x + b * weights.y + c * weights.z).vertex(position);
    }
}
