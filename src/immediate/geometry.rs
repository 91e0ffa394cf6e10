//! Recorded shapes: vertices, indices, and the runs that one draw call each can draw.

use std::ops::Range;

use super::{Indexed, Primitive, Primitives, Shape, Vertex};
use crate::gl::{Topology, VertexLayout};

/// Shapes of any plain vertex type, with no state. [`List::new`](super::List::new) keeps them on
/// the GPU.
#[derive(Debug, Clone)]
pub struct Geometry<V = Vertex> {
    pub(super) vertices: Vec<V>,
    pub(super) indices: Vec<u32>,
    pub(super) runs: Vec<Run>,
    /// Runs before this one belong to another state, and take no more shapes.
    pub(super) first_open_run: usize,
    /// The sticky attributes, between shapes.
    pub(super) current: V,
}

/// Neighbouring shapes of one topology.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Run {
    pub topology: Topology,
    /// Of the indices if `indexed`, else of the vertices.
    pub range: Range<u32>,
    pub indexed: bool,
}

impl<V: VertexLayout + Default> Default for Geometry<V> {
    fn default() -> Self {
        let (vertices, indices, runs) = Default::default();
        Self { vertices, indices, runs, first_open_run: 0, current: V::default() }
    }
}

impl<V: VertexLayout> Geometry<V> {
    /// Starts a shape whose vertices are joined in the order that they come.
    #[inline]
    pub fn begin(&mut self, primitive: Primitive) -> Shape<'_, V> {
        Shape::new(self, Primitives(primitive))
    }

    /// Starts a shape whose vertices are given once, and joined by naming them.
    #[inline]
    pub fn begin_indexed(&mut self) -> Shape<'_, V, Indexed> {
        let first_index = self.indices.len() as u32;
        Shape::new(self, Indexed { first_index })
    }

    /// Joins the vertices from `first` on, as `glEnd` does.
    #[inline]
    pub(super) fn join(&mut self, primitive: Primitive, first: u32) {
        let end = first + primitive.usable(self.vertices.len() as u32 - first);
        self.vertices.truncate(end as usize);
        if end == first {
            return;
        }
        let topology = primitive.topology();
        match self.open_run(topology) {
            Some(run) if primitive.is_plain_list() && !run.indexed && run.range.end == first => {
                run.range.end = end;
            }
            None if primitive.is_plain_list() => {
                self.runs.push(Run { topology, range: first..end, indexed: false });
            }
            _ => {
                let first_index = self.indices.len() as u32;
                primitive.join(first..end, &mut self.indices);
                self.add_indices(topology, first_index);
            }
        }
    }

    /// Makes a run of the indices from `first` on, or adds them to the open one.
    #[inline]
    pub(super) fn add_indices(&mut self, topology: Topology, first: u32) {
        let end = self.indices.len() as u32;
        match self.open_run(topology) {
            _ if end == first => {}
            None => self.runs.push(Run { topology, range: first..end, indexed: true }),
            Some(run) if run.indexed => run.range.end = end,
            Some(run) => {
                // The run has managed without indices so far. Give it some, ahead of the new ones.
                let plain = run.range.clone();
                *run = Run { topology, range: first..end + plain.len() as u32, indexed: true };
                self.indices.splice(first as usize..first as usize, plain);
            }
        }
    }

    #[inline]
    fn open_run(&mut self, topology: Topology) -> Option<&mut Run> {
        self.runs[self.first_open_run..].last_mut().filter(|run| run.topology == topology)
    }

    /// The vertex that a position in a run's range stands for.
    pub(super) fn vertex_at(&self, run: &Run, position: u32) -> u32 {
        if run.indexed { self.indices[position as usize] } else { position }
    }

    /// Forgets the shapes, but keeps their memory.
    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
        self.runs.clear();
        self.first_open_run = 0;
    }
}
