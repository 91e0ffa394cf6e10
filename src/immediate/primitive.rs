//! What `glBegin` can be given, and how each becomes points, lines or triangles.

use std::ops::Range;

use crate::gl::Topology;

/// How a shape's vertices are joined. As in GL, vertices left over at the end are ignored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Primitive {
    /// A pixel for each vertex.
    Points,
    /// A line for each pair.
    Lines,
    /// A line from each vertex to the next.
    LineStrip,
    /// A strip that returns to its first vertex.
    LineLoop,
    /// A triangle for each three.
    Triangles,
    /// A triangle for each vertex with the two before it, all wound like the first.
    TriangleStrip,
    /// A triangle for each vertex with the one before it and the first.
    TriangleFan,
    /// A quad for each four, always as the triangles 1-2-3 and 3-4-1.
    Quads,
    /// One convex polygon.
    Polygon,
}

pub(super) fn quad_triangles<T: Copy>([a, b, c, d]: [T; 4]) -> [T; 6] {
    [a, b, c, c, d, a]
}

impl Primitive {
    #[inline]
    pub(super) fn topology(self) -> Topology {
        match self {
            Self::Points => Topology::Points,
            Self::Lines | Self::LineStrip | Self::LineLoop => Topology::Lines,
            _ => Topology::Triangles,
        }
    }

    /// Whether GL can draw its vertices just as they come, with no indices.
    #[inline]
    pub(super) fn is_plain_list(self) -> bool {
        matches!(self, Self::Points | Self::Lines | Self::Triangles)
    }

    /// How many of `count` vertices make whole primitives.
    #[inline]
    pub(super) fn usable(self, count: u32) -> u32 {
        match self {
            Self::Lines => count - count % 2,
            Self::Triangles => count - count % 3,
            Self::Quads => count - count % 4,
            Self::LineStrip | Self::LineLoop if count < 2 => 0,
            Self::TriangleStrip | Self::TriangleFan | Self::Polygon if count < 3 => 0,
            _ => count,
        }
    }

    /// Appends the indices that join `vertices`, which are all usable and not none.
    pub(super) fn join(self, vertices: Range<u32>, indices: &mut Vec<u32>) {
        let (first, last) = (vertices.start, vertices.end - 1);
        match self {
            Self::Points | Self::Lines | Self::Triangles => indices.extend(vertices),
            Self::LineStrip => indices.extend((first..last).flat_map(|i| [i, i + 1])),
            Self::LineLoop => {
                indices.extend((first..last).flat_map(|i| [i, i + 1]).chain([last, first]));
            }
            Self::TriangleStrip => indices.extend((first..last - 1).flat_map(|i| {
                if (i - first) % 2 == 0 { [i, i + 1, i + 2] } else { [i + 1, i, i + 2] }
            })),
            Self::TriangleFan | Self::Polygon => {
                indices.extend((first + 1..last).flat_map(|i| [first, i, i + 1]));
            }
            Self::Quads => indices.extend((0..(vertices.end - first) / 4).flat_map(|quad| {
                quad_triangles([0, 1, 2, 3].map(|corner| first + 4 * quad + corner))
            })),
        }
    }
}
