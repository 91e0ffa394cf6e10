//! Owning wrappers over glow. Each object is deleted when its last handle is dropped, and keeps its
//! context alive until then. Nothing above this module needs `unsafe` to draw.

#![allow(unsafe_code)]

mod buffer;
mod context;
mod draw;
mod error;
mod layout;
mod object;
mod program;
mod raster;
mod source;
mod target;
mod texture;

pub(crate) use buffer::{Buffer, BufferKind, Usage};
pub use context::{Api, Driver, Gl};
pub(crate) use draw::{IndexWidth, Stream, Topology, VertexArray};
pub use error::Error;
pub use layout::{Attribute, Component, VertexLayout};
pub use program::{Program, Uniform};
pub(crate) use raster::Raster;
pub use raster::{Blend, Cull, Depth, Stencil};
pub(crate) use source::shader;
pub use source::{ProgramSource, Shader};
pub use target::{BufferBits, ColourBits, DepthBits, Rect, Target};
pub use texture::{Filter, Format, Texture, Wrap};
