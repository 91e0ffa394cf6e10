//! The chequered floor.

use anyhow::Result;
use glam::{DVec3, UVec2, Vec2, Vec3Swizzles, dvec3};

use super::Camera;
use crate::gl::{Filter, Format, Gl, Texture, Wrap};
use crate::immediate::{Batcher, Colour, Primitive};
use crate::reflection::clip_polygon;

pub const TEXTURE_SIDE: u32 = 256;
pub const TILES_PER_UNIT: f64 = 0.1;
pub const TINT: Colour = Colour::grey(0.7);
const HALF_WIDTH: f64 = 500.0;

/// Squares within squares: each bit of x XOR y is a chequerboard half the size of the one above it.
pub fn texel(x: u8, y: u8) -> u8 {
    x ^ y
}

/// Where a point of the floor is in the texture.
#[inline]
pub fn tex_coord(point: DVec3) -> Vec2 {
    (point.xz() * TILES_PER_UNIT).as_vec2()
}

pub struct Floor {
    texture: Texture,
}

impl Floor {
    pub fn new(gl: &Gl) -> Result<Self> {
        let texels: Vec<u8> = (0..=255).flat_map(|y| (0..=255).map(move |x| texel(x, y))).collect();
        let (size, sampling) = (UVec2::splat(TEXTURE_SIDE), (Filter::Linear, Wrap::Repeat));
        Ok(Self { texture: Texture::new(gl, size, Format::Grey8, sampling, &texels)? })
    }

    /// Runs `draw` with the floor's texture and tint.
    pub fn with_material(&self, gl: &mut Batcher, draw: impl FnOnce(&mut Batcher)) {
        gl.texture(Some(&self.texture));
        gl.colour(TINT);
        draw(gl);
        gl.texture(None);
    }

    /// One square, less the part that the fog has made as black as the sky.
    pub fn draw(&self, gl: &mut Batcher, camera: &Camera) {
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let square = square.map(|(x, z)| dvec3(x, 0.0, z) * HALF_WIDTH);
        let (eye, forward, fog_end) = (camera.eye(), camera.forward(), f64::from(camera.fog().end));
        let depth = |point: DVec3| (point - eye).dot(forward);
        let ahead = clip_polygon(&square, |point| depth(point) - camera.near_plane() / 2.0);
        let lit = clip_polygon(&ahead, |point| fog_end - depth(point));

        self.with_material(gl, |gl| {
            let mut polygon = gl.begin(Primitive::Polygon);
            for corner in lit {
                polygon.tex_coord(tex_coord(corner)).vertex(corner.as_vec3());
            }
        });
    }
}
