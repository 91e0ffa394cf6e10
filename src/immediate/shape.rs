//! What can be done between begin and end.

use glam::{Vec2, Vec3};

use super::primitive::quad_triangles;
use super::vertex::{pack_colour, pack_normal};
use super::{Colour, Geometry, Primitive, Vertex};
use crate::gl::{Topology, VertexLayout};

/// A shape between begin and end. Dropping it ends it too.
pub struct Shape<'a, V: VertexLayout = Vertex, J: Joining = Primitives> {
    geometry: &'a mut Geometry<V>,
    /// A copy of the sticky attributes, which the compiler can keep in registers.
    current: V,
    first_vertex: u32,
    joining: J,
}

/// Marks a [`Shape`] whose vertices are joined in order, as by `glBegin`.
#[derive(Clone, Copy)]
pub struct Primitives(pub(super) Primitive);

/// Marks a [`Shape`] whose vertices are joined by naming them, as by `glDrawElements`.
#[derive(Clone, Copy)]
pub struct Indexed {
    pub(super) first_index: u32,
}

/// A vertex of a shape, for [`Shape::triangle`] and [`Shape::quad`] to name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Corner(u32);

/// How a shape's vertices become a run when it ends.
pub trait Joining: Copy {
    fn join<V: VertexLayout>(self, geometry: &mut Geometry<V>, first_vertex: u32);
}

impl Joining for Primitives {
    #[inline]
    fn join<V: VertexLayout>(self, geometry: &mut Geometry<V>, first_vertex: u32) {
        geometry.join(self.0, first_vertex);
    }
}

impl Joining for Indexed {
    fn join<V: VertexLayout>(self, geometry: &mut Geometry<V>, _: u32) {
        geometry.add_indices(Topology::Triangles, self.first_index);
    }
}

impl<'a, V: VertexLayout, J: Joining> Shape<'a, V, J> {
    #[inline]
    pub(super) fn new(geometry: &'a mut Geometry<V>, joining: J) -> Self {
        let (current, first_vertex) = (geometry.current, geometry.vertices.len() as u32);
        Self { geometry, current, first_vertex, joining }
    }

    /// Adds a whole vertex of your own type.
    #[inline]
    pub fn push(&mut self, vertex: V) -> Corner {
        let corner = Corner(self.geometry.vertices.len() as u32);
        self.geometry.vertices.push(vertex);
        corner
    }

    /// `glEnd`.
    #[inline]
    pub fn end(self) {}
}

impl<J: Joining> Shape<'_, Vertex, J> {
    /// Sets the colour of the vertices to come, in this shape and later ones.
    #[inline]
    pub fn colour(&mut self, colour: Colour) -> &mut Self {
        self.current.colour = pack_colour(colour);
        self
    }

    /// Sets the unit normal of the vertices to come.
    #[inline]
    pub fn normal(&mut self, normal: Vec3) -> &mut Self {
        self.current.normal = pack_normal(normal);
        self
    }

    /// Sets the texture coordinate of the vertices to come.
    #[inline]
    pub fn tex_coord(&mut self, tex_coord: Vec2) -> &mut Self {
        self.current.tex_coord = tex_coord;
        self
    }

    /// Adds a vertex, with the current colour, normal and texture coordinate.
    #[inline]
    pub fn vertex(&mut self, position: Vec3) -> Corner {
        self.push(Vertex { position, ..self.current })
    }

    /// Adds a vertex at each of `positions`.
    #[inline]
    pub fn vertices(&mut self, positions: impl IntoIterator<Item = Vec3>) -> &mut Self {
        let current = self.current;
        let vertices = positions.into_iter().map(|position| Vertex { position, ..current });
        self.geometry.vertices.extend(vertices);
        self
    }
}

impl<V: VertexLayout> Shape<'_, V, Indexed> {
    /// Joins three of this shape's vertices.
    ///
    /// # Panics
    /// If a corner is not one of this shape's.
    #[inline]
    pub fn triangle(&mut self, corners: [Corner; 3]) {
        self.join(corners);
    }

    /// Joins four of this shape's vertices, as the triangles 1-2-3 and 3-4-1.
    ///
    /// # Panics
    /// If a corner is not one of this shape's.
    #[inline]
    pub fn quad(&mut self, corners: [Corner; 4]) {
        self.join(quad_triangles(corners));
    }

    #[inline]
    fn join<const N: usize>(&mut self, corners: [Corner; N]) {
        // GL does not check indices, and a stale one would read beyond the buffer.
        let own = self.first_vertex..self.geometry.vertices.len() as u32;
        assert!(corners.iter().all(|corner| own.contains(&corner.0)), "a corner of another shape");
        self.geometry.indices.extend(corners.map(|corner| corner.0));
    }
}

impl<V: VertexLayout, J: Joining> Drop for Shape<'_, V, J> {
    #[inline(always)]
    fn drop(&mut self) {
        self.geometry.current = self.current;
        self.joining.join(self.geometry, self.first_vertex);
    }
}
