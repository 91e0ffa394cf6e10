//! `glBegin` and `glEnd` for contexts that no longer have them.
//!
//! A [`Batcher`] records a frame and touches no GL. A [`Renderer`] then draws it, in the order that
//! it was recorded, with one upload and one draw call for each run of shapes that share a state.
//! Nothing has a fixed capacity, and once its vectors have grown a frame allocates nothing.
//!
//! ```
//! use mirrorpond::gl::{Api, BufferBits, Target};
//! use mirrorpond::glam::{uvec2, vec3};
//! use mirrorpond::immediate::{Batcher, Colour, Primitive, Renderer};
//!
//! let mut gl = Batcher::new();
//! gl.clear(Colour::BLACK);
//!
//! let mut triangle = gl.begin(Primitive::Triangles);
//! triangle.colour(Colour::rgb(1.0, 0.0, 0.0));
//! triangle.vertex(vec3(-1.0, -1.0, 0.0));
//! triangle.vertex(vec3(1.0, -1.0, 0.0));
//! triangle.vertex(vec3(0.0, 1.0, 0.0));
//! triangle.end();
//!
//! let context = mirrorpond::host::headless_context(&Api::ALL)?;
//! let target = Target::new(&context, uvec2(64, 64), BufferBits::default())?;
//! Renderer::new(&context)?.flush(&mut gl, &target)?;
//! assert_eq!(target.read()?[(32, 32)].0, [255, 0, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Only a [`Shape`] takes vertices, and it borrows the batcher until it ends. So a vertex outside
//! begin and end, or a change of state between them, does not compile:
//!
//! ```compile_fail,E0499
//! # use mirrorpond::immediate::{Batcher, Blend, Primitive};
//! let mut gl = Batcher::new();
//! let shape = gl.begin(Primitive::Quads);
//! gl.blend(Blend::Alpha);
//! shape.end();
//! ```
//!
//! Left out of GL 1.1: lighting (the normal is there for your own programs), texture matrices and
//! environments other than modulate, mipmaps, exponential fog, alpha test, quad strips, wide lines
//! and points, and state inside display lists.

mod batcher;
mod colour;
mod geometry;
mod list;
mod primitive;
mod renderer;
mod shape;
mod state;
#[cfg(test)]
mod tests;
mod upload;
mod vertex;
mod wireframe;

pub use crate::gl::{Blend, Cull, Depth, Stencil};
pub use batcher::Batcher;
pub use colour::Colour;
pub use geometry::Geometry;
pub use list::{Instances, List};
pub use primitive::Primitive;
pub use renderer::{FrameCounts, Renderer, built_in_vertex_stage};
pub use shape::{Corner, Indexed, Primitives, Shape};
pub use state::Fog;
pub use vertex::Vertex;
