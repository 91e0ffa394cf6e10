//! Feeding buffers to a program, and the draw calls.

use std::ops::Range;

use glow::HasContext;

use super::object::Object;
use super::{Api, Attribute, Buffer, Component, Error, Gl, Program, VertexLayout};

/// The three things that every primitive is drawn as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Topology {
    Points = glow::POINTS,
    Lines = glow::LINES,
    Triangles = glow::TRIANGLES,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum IndexWidth {
    Bits16,
    Bits32,
}

/// A buffer, and the struct that it is an array of.
pub(crate) struct Stream {
    pub buffer: Buffer,
    attributes: &'static [Attribute],
    stride_bytes: usize,
}

impl Stream {
    pub fn new<V: VertexLayout>(gl: &Gl) -> Result<Self, Error> {
        let stride_bytes = size_of::<V>();
        for attribute in V::ATTRIBUTES {
            let bytes = usize::from(attribute.count) * attribute.component.bytes();
            if !(1..=4).contains(&attribute.count) || attribute.offset_bytes + bytes > stride_bytes
            {
                let name = attribute.name;
                return Err(Error::Mismatch(format!("attribute {name} does not fit its struct")));
            }
        }
        let buffer = Buffer::new(gl, super::BufferKind::Vertices)?;
        Ok(Self { buffer, attributes: V::ATTRIBUTES, stride_bytes })
    }
}

/// GL's attribute bindings. One serves every draw, because GLES 2.0 has only the one.
pub(crate) struct VertexArray {
    gl: Gl,
    object: Option<Object<glow::VertexArray>>,
    enabled_mask: u64,
}

impl VertexArray {
    pub fn new(gl: &Gl) -> Result<Self, Error> {
        let object = (gl.api() != Api::Gles2)
            // SAFETY: the context is current and has vertex arrays.
            .then(|| Object::own(gl, unsafe { gl.glow().create_vertex_array() }))
            .transpose()?;
        Ok(Self { gl: gl.clone(), object, enabled_mask: 0 })
    }

    /// Comes before any other use, and before an index buffer is bound.
    pub fn bind(&self) {
        if let Some(object) = &self.object {
            // SAFETY: the context is current and the name is live.
            unsafe { self.gl.glow().bind_vertex_array(Some(object.name)) }
        }
    }

    /// Points each input of `program` at the attribute of the same name.
    pub fn feed(
        &mut self,
        program: &Program,
        vertices: &Stream,
        instances: Option<&Stream>,
    ) -> Result<(), Error> {
        let mut wanted_mask = 0;
        for (name, location) in program.inputs().iter() {
            let streams = [(vertices, 0)].into_iter().chain(instances.map(|stream| (stream, 1)));
            let (stream, divisor, attribute) = streams
                .flat_map(|(stream, divisor)| {
                    stream.attributes.iter().map(move |attribute| (stream, divisor, attribute))
                })
                .find(|(.., attribute)| attribute.name == name)
                .ok_or_else(|| {
                    Error::Mismatch(format!("a shader reads {name}, which its vertices lack"))
                })?;
            self.point(*location, stream, attribute, divisor);
            wanted_mask |= 1 << location;
        }
        self.enable_only(wanted_mask);
        Ok(())
    }

    /// Leaves no attribute pointing at a buffer that may go away.
    pub fn release(&mut self) {
        self.enable_only(0);
    }

    /// Draws a range of the vertices, or of the bound indices, `instances` times.
    ///
    /// The range and the indices in it must lie within the buffers that were fed.
    pub fn draw(
        &self,
        topology: Topology,
        range: Range<u32>,
        indices: Option<IndexWidth>,
        instances: Option<u32>,
    ) {
        let (glow, mode) = (self.gl.glow(), topology as u32);
        let (first, count) = (range.start as i32, range.len() as i32);
        let elements = indices.map(|width| match width {
            IndexWidth::Bits16 => (glow::UNSIGNED_SHORT, first * 2),
            IndexWidth::Bits32 => (glow::UNSIGNED_INT, first * 4),
        });
        // SAFETY: the only ranges and indices are the batcher's, made with the vertices they name.
        unsafe {
            match (elements, instances) {
                (None, None) => glow.draw_arrays(mode, first, count),
                (None, Some(n)) => glow.draw_arrays_instanced(mode, first, count, n as i32),
                (Some((kind, offset)), None) => glow.draw_elements(mode, count, kind, offset),
                (Some((kind, offset)), Some(n)) => {
                    glow.draw_elements_instanced(mode, count, kind, offset, n as i32);
                }
            }
        }
    }

    fn point(&self, location: u32, stream: &Stream, attribute: &Attribute, divisor: u32) {
        stream.buffer.bind();
        // SAFETY: `Stream::new` checked that the attribute lies within the stride.
        unsafe {
            self.gl.glow().vertex_attrib_pointer_f32(
                location,
                attribute.count.into(),
                attribute.component.gl_type(),
                attribute.component != Component::Float,
                stream.stride_bytes as i32,
                attribute.offset_bytes as i32,
            );
            if self.gl.api() != Api::Gles2 {
                self.gl.glow().vertex_attrib_divisor(location, divisor);
            }
        }
    }

    fn enable_only(&mut self, wanted_mask: u64) {
        let changed_mask = wanted_mask ^ self.enabled_mask;
        for location in (0..u64::BITS).filter(|location| changed_mask >> location & 1 == 1) {
            // SAFETY: the context is current, and the location came from a linked program.
            unsafe {
                if wanted_mask >> location & 1 == 1 {
                    self.gl.glow().enable_vertex_attrib_array(location);
                } else {
                    self.gl.glow().disable_vertex_attrib_array(location);
                }
            }
        }
        self.enabled_mask = wanted_mask;
    }
}
