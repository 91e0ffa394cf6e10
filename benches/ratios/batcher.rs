//! The batcher against the driver's glBegin, and against a vertex buffer with no batcher at all.
//!
//! The triangles are a pixel each, so that filling them hides as little as possible.

#![allow(unsafe_code)]

use std::hint::black_box;
use std::process::Command;

use glow::HasContext;
use mirrorpond::gl::{Api, BufferBits, Gl, Target};
use mirrorpond::glam::{UVec2, Vec2, uvec2};
use mirrorpond::host::headless_context;
use mirrorpond::immediate::{Batcher, Colour, Primitive, Renderer};

use crate::table::{Goal, json, median, number, row, seconds};

#[inline]
fn for_each_corner(vertices: u32, mut visit: impl FnMut(Vec2)) {
    for triangle in 0..vertices / 3 {
        let origin = uvec2(triangle & 255, triangle >> 8 & 255).as_vec2() / 256.0;
        for offset in [Vec2::ZERO, Vec2::X, Vec2::Y] {
            visit(origin + offset / 256.0);
        }
    }
}

fn record(gl: &mut Batcher, vertices: u32) {
    let mut shape = gl.begin(Primitive::Triangles);
    for_each_corner(vertices, |at| {
        shape.colour(Colour::rgb(at.x, at.y, 0.5));
        shape.tex_coord(at);
        shape.vertex((2.0 * at - 1.0).extend(0.0));
    });
}

pub fn run() {
    let context = headless_context(&[Api::Gl33]).unwrap();
    let target = Target::new(&context, UVec2::splat(256), BufferBits::default()).unwrap();
    let (mut renderer, mut gl) = (Renderer::new(&context).unwrap(), Batcher::new());

    for (vertices, frames) in [(10_000, 301), (1_000_000, 7)] {
        let vertex_ns = |frame: &mut dyn FnMut()| {
            median((0..frames).map(|_| seconds(&mut *frame))) * 1e9 / f64::from(vertices)
        };
        let mut glbegin = Command::new("target/glbegin");
        glbegin.args([vertices.to_string(), frames.to_string()]);
        row(
            &format!("ns to record one of {vertices} vertices; glBegin"),
            Goal::Faster(8.0),
            || {
                vertex_ns(&mut || {
                    gl.reset();
                    record(black_box(&mut gl), black_box(vertices));
                })
            },
            || number(&json(&mut glbegin), "vertex_ns"),
        );

        gl.reset();
        let plain = PlainBuffer::new(&context, vertices);
        row(
            &format!("ns to record and draw one of {vertices}; plain buffer"),
            Goal::AtMost(1.3),
            || {
                vertex_ns(&mut || {
                    record(&mut gl, vertices);
                    renderer.flush(&mut gl, &target).unwrap();
                    context.finish();
                })
            },
            || vertex_ns(&mut || plain.upload_and_draw(&context)),
        );
    }
}

/// The same triangles, made once beforehand, in the smallest vertex that holds them. It draws into
/// the target that the batcher left bound.
struct PlainBuffer {
    vertices: Vec<[u32; 6]>,
    program: glow::Program,
    array: glow::VertexArray,
    buffer: glow::Buffer,
}

impl PlainBuffer {
    const STAGES: [(u32, &str); 2] = [
        (
            glow::VERTEX_SHADER,
            "#version 330 core
            uniform mat4 clip_from_model = mat4(1.0);
            layout(location = 0) in vec3 position; layout(location = 1) in vec4 colour; out vec4 paint;
            void main() { gl_Position = clip_from_model * vec4(position, 1.0); paint = colour; }",
        ),
        (glow::FRAGMENT_SHADER, "#version 330 core\nin vec4 paint; out vec4 pixel; void main() { pixel = paint; }"),
    ];

    fn new(context: &Gl, count: u32) -> Self {
        let mut vertices = Vec::new();
        for_each_corner(count, |at| {
            let [x, y, z, s, t] =
                [2.0 * at.x - 1.0, 2.0 * at.y - 1.0, 0.0, at.x, at.y].map(f32::to_bits);
            let colour = [at.x, at.y, 0.5, 1.0].map(|channel| (channel * 255.0) as u8);
            vertices.push([x, y, z, s, t, u32::from_ne_bytes(colour)]);
        });
        let gl = context.glow();
        // SAFETY: the context is current, and both attributes lie within the stride.
        unsafe {
            let program = gl.create_program().unwrap();
            for (kind, source) in Self::STAGES {
                let shader = gl.create_shader(kind).unwrap();
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            assert!(gl.get_program_link_status(program));

            let (array, buffer) = (gl.create_vertex_array().unwrap(), gl.create_buffer().unwrap());
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            gl.vertex_attrib_pointer_f32(0, 3, glow::FLOAT, false, 24, 0);
            gl.vertex_attrib_pointer_f32(1, 4, glow::UNSIGNED_BYTE, true, 24, 20);
            gl.enable_vertex_attrib_array(0);
            gl.enable_vertex_attrib_array(1);
            Self { vertices, program, array, buffer }
        }
    }

    fn upload_and_draw(&self, context: &Gl) {
        let gl = context.glow();
        // SAFETY: the context is current, and the draw covers exactly what is uploaded.
        unsafe {
            gl.use_program(Some(self.program));
            gl.bind_vertex_array(Some(self.array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(&self.vertices),
                glow::STREAM_DRAW,
            );
            gl.draw_arrays(glow::TRIANGLES, 0, self.vertices.len() as i32);
        }
        context.finish();
    }
}
