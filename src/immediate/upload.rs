//! Geometry in GL buffers, in a form that the context can draw.

use bytemuck::{bytes_of, cast_slice};

use super::Geometry;
use super::geometry::Run;
use crate::gl::{Api, Buffer, BufferKind, Error, Gl, IndexWidth, Stream, Usage, VertexLayout};

const VERTICES_FOR_16_BITS: usize = 1 << 16;

pub(super) struct Uploaded {
    pub vertices: Stream,
    pub indices: Buffer,
    pub index_width: IndexWidth,
    pub runs: Vec<Run>,
}

impl Uploaded {
    pub fn new<V: VertexLayout>(gl: &Gl) -> Result<Self, Error> {
        Ok(Self {
            vertices: Stream::new::<V>(gl)?,
            indices: Buffer::new(gl, BufferKind::Indices)?,
            index_width: match gl.api() {
                Api::Gles2 => IndexWidth::Bits16,
                Api::Gl33 | Api::Gles3 => IndexWidth::Bits32,
            },
            runs: Vec::new(),
        })
    }

    /// Replaces the contents. `scratch` is working memory, for the caller to keep between frames.
    pub fn fill<V: VertexLayout>(
        &mut self,
        from: &Geometry<V>,
        usage: Usage,
        scratch: &mut Vec<u8>,
    ) {
        self.runs.clone_from(&from.runs);
        scratch.clear();
        let (vertices, indices): (&[u8], &[u8]) = match self.index_width {
            IndexWidth::Bits32 => (cast_slice(&from.vertices), cast_slice(&from.indices)),
            IndexWidth::Bits16 if from.vertices.len() <= VERTICES_FOR_16_BITS => {
                scratch.extend(from.indices.iter().flat_map(|&i| (i as u16).to_ne_bytes()));
                (cast_slice(&from.vertices), scratch)
            }
            // Too many to name in 16 bits: write each vertex out wherever it is used, and name none.
            IndexWidth::Bits16 => {
                let mut written = 0;
                for run in &mut self.runs {
                    for position in run.range.clone() {
                        let vertex = &from.vertices[from.vertex_at(run, position) as usize];
                        scratch.extend_from_slice(bytes_of(vertex));
                    }
                    run.range = written..written + run.range.len() as u32;
                    run.indexed = false;
                    written = run.range.end;
                }
                (scratch, &[])
            }
        };
        self.vertices.buffer.fill(vertices, usage);
        self.indices.fill(indices, usage);
    }
}
