//! How a plain struct maps onto a shader's inputs.

use bytemuck::Pod;

/// How each component of an attribute is stored. A shader sees all of them as floats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Component {
    /// `f32`.
    Float,
    /// `u8`, read as 0 to 1.
    Unorm8,
    /// `i8`, read as −1 to 1.
    Snorm8,
    /// `u16`, read as 0 to 1.
    Unorm16,
}

impl Component {
    pub(super) fn gl_type(self) -> u32 {
        match self {
            Self::Float => glow::FLOAT,
            Self::Unorm8 => glow::UNSIGNED_BYTE,
            Self::Snorm8 => glow::BYTE,
            Self::Unorm16 => glow::UNSIGNED_SHORT,
        }
    }

    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Float => 4,
            Self::Unorm16 => 2,
            Self::Unorm8 | Self::Snorm8 => 1,
        }
    }
}

/// One field of a vertex or an instance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Attribute {
    /// The shader input that receives it.
    pub name: &'static str,
    /// How its components are stored.
    pub component: Component,
    /// How many components, 1 to 4.
    pub count: u8,
    /// Where it starts in the struct, from [`std::mem::offset_of!`].
    pub offset_bytes: usize,
}

impl Attribute {
    /// The fields in the order that they are declared.
    pub const fn new(
        name: &'static str,
        component: Component,
        count: u8,
        offset_bytes: usize,
    ) -> Self {
        Self { name, component, count, offset_bytes }
    }
}

/// A plain struct that can be a vertex or an instance.
pub trait VertexLayout: Pod {
    /// Its fields. A program may use any of them.
    const ATTRIBUTES: &'static [Attribute];
}
