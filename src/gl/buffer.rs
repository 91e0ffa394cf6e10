//! Vertex, index and instance buffers.

use glow::HasContext;

use super::object::Object;
use super::{Error, Gl};

#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum BufferKind {
    Vertices = glow::ARRAY_BUFFER,
    Indices = glow::ELEMENT_ARRAY_BUFFER,
}

/// How often a buffer's contents change.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum Usage {
    Never = glow::STATIC_DRAW,
    InPart = glow::DYNAMIC_DRAW,
    EveryFrame = glow::STREAM_DRAW,
}

pub(crate) struct Buffer {
    object: Object<glow::Buffer>,
    kind: BufferKind,
}

impl Buffer {
    pub fn new(gl: &Gl, kind: BufferKind) -> Result<Self, Error> {
        // SAFETY: the context is current.
        Ok(Self { object: Object::own(gl, unsafe { gl.glow().create_buffer() })?, kind })
    }

    /// Replaces the contents. Draws already issued keep the old ones, so this does not wait for them.
    pub fn fill(&self, bytes: &[u8], usage: Usage) {
        self.bind();
        // SAFETY: the pointer and length come from one slice.
        unsafe { self.object.gl.glow().buffer_data_u8_slice(self.kind as u32, bytes, usage as u32) }
    }

    pub fn write(&self, offset_bytes: usize, bytes: &[u8]) {
        self.bind();
        let glow = self.object.gl.glow();
        // SAFETY: the pointer and length come from one slice, and GL checks the buffer's end.
        unsafe { glow.buffer_sub_data_u8_slice(self.kind as u32, offset_bytes as i32, bytes) }
    }

    pub fn bind(&self) {
        // SAFETY: the context is current and the name is live.
        unsafe { self.object.gl.glow().bind_buffer(self.kind as u32, Some(self.object.name)) }
    }
}
