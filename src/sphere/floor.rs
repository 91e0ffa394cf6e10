//! The chequered floor.

use anyhow::Result;
use glam::{DVec3, UVec2, Vec2, Vec3Swizzles, dvec3};

use super::Camera;
use crate::gl::{Api, Filter, Format, Gl, Program, ProgramSource, Texture, Wrap, shader};
use crate::immediate::{Batcher, Primitive, built_in_vertex_stage};
use crate::reflection::{Polygon, clip_polygon};

pub const TEXTURE_SIDE: u32 = 256;
pub const TILES_PER_UNIT: f64 = 0.1;
pub const TINT: f32 = 0.7;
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
    clear_air: Program,
    fogged: Program,
}

impl Floor {
    pub fn new(gl: &Gl) -> Result<Self> {
        let texels: Vec<u8> = (0..=255).flat_map(|y| (0..=255).map(move |x| texel(x, y))).collect();
        let (size, sampling) = (UVec2::splat(TEXTURE_SIDE), (Filter::Linear, Wrap::Repeat));
        let program =
            |defines| Self::program(gl, built_in_vertex_stage(shader!("floor.frag"), defines));
        Ok(Self {
            texture: Texture::new(gl, size, Format::Grey8, sampling, &texels)?,
            clear_air: program(&["TEXTURED"])?,
            fogged: program(&["TEXTURED", "FOGGED"])?,
        })
    }

    /// Builds a program whose fragment stage may call `floor_pattern`.
    pub fn program(gl: &Gl, mut source: ProgramSource) -> Result<Program> {
        source.fragment.insert(0, shader!("floor_pattern.glsl"));
        // GLES 2.0's shaders have no XOR.
        if gl.driver().is_software() && gl.api() != Api::Gles2 {
            source.defines.push("PATTERN_IN_SHADER".into());
        }
        Ok(Program::new(gl, source)?)
    }

    /// Runs `draw` with the floor's texture, tint and fog.
    pub fn with_material(&self, gl: &mut Batcher, draw: impl FnOnce(&mut Batcher)) {
        self.with_program(gl, &self.fogged, draw);
    }

    pub fn with_program(
        &self,
        gl: &mut Batcher,
        program: &Program,
        draw: impl FnOnce(&mut Batcher),
    ) {
        gl.scoped(|gl| {
            gl.texture(Some(&self.texture));
            gl.program(Some(program));
            gl.uniform("u_tint", TINT);
            draw(gl);
        });
    }

    /// What can be seen of one great square, in two bands: before the fog, and in it. Beyond, it is as
    /// black as the sky. Cutting it here, in doubles, also keeps its texture coordinates precise.
    pub fn draw(&self, gl: &mut Batcher, camera: &Camera, size: UVec2) {
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let mut seen =
            square.map(|(x, z)| dvec3(x, 0.0, z) * HALF_WIDTH).into_iter().collect::<Polygon<_>>();
        let (eye, forward, fog) = (camera.eye(), camera.forward(), camera.fog());
        for inwards in camera.side_planes(size) {
            seen = clip_polygon(&seen, |point| (point - eye).dot(inwards));
        }

        let depth = |point: DVec3| (point - eye).dot(forward);
        let bands = [
            (&self.clear_air, 0.0, fog.start.into()),
            (&self.fogged, fog.start.into(), f64::from(fog.end)),
        ];
        for (program, from, to) in bands {
            let beyond = clip_polygon(&seen, |point| depth(point) - from);
            let band = clip_polygon(&beyond, |point| to - depth(point));
            self.with_program(gl, program, |gl| {
                let mut polygon = gl.begin(Primitive::Polygon);
                for corner in band {
                    polygon.tex_coord(tex_coord(corner)).vertex(corner.as_vec3());
                }
            });
        }
    }
}
