//! The vertex that `glVertex` sends.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::Colour;
use crate::gl::{Attribute, Component, VertexLayout};

/// The built-in vertex, in 28 bytes. A program reads it as `vec3 a_position`, `vec3 a_normal`,
/// `vec2 a_tex_coord` and `vec4 a_colour`.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub(super) position: Vec3,
    pub(super) normal: [i8; 4],
    pub(super) tex_coord: Vec2,
    pub(super) colour: [u8; 4],
}

impl Default for Vertex {
    /// GL's own: white, facing +z.
    fn default() -> Self {
        Self { normal: pack_normal(Vec3::Z), colour: pack_colour(Colour::WHITE), ..Self::zeroed() }
    }
}

impl VertexLayout for Vertex {
    const ATTRIBUTES: &'static [Attribute] = &[
        Attribute::new("a_position", Component::Float, 3, offset_of!(Self, position)),
        Attribute::new("a_normal", Component::Snorm8, 4, offset_of!(Self, normal)),
        Attribute::new("a_tex_coord", Component::Float, 2, offset_of!(Self, tex_coord)),
        Attribute::new("a_colour", Component::Unorm8, 4, offset_of!(Self, colour)),
    ];
}

#[inline]
pub(super) fn pack_colour(colour: Colour) -> [u8; 4] {
    round_to_low_bits(colour.0.clamp(Vec4::ZERO, Vec4::ONE) * 255.0).map(|bits| bits as u8)
}

#[inline]
pub(super) fn pack_normal(normal: Vec3) -> [i8; 4] {
    let clamped = normal.extend(0.0).clamp(Vec4::NEG_ONE, Vec4::ONE);
    round_to_low_bits(clamped * 127.0).map(|bits| bits as i8)
}

/// Floats near 1.5·2²³ are whole numbers, so adding it rounds, and leaves the answer in the low bits
/// in two's complement. That is one SIMD addition, where four saturating casts cost more than the
/// rest of the vertex.
#[inline]
fn round_to_low_bits(values: Vec4) -> [u32; 4] {
    bytemuck::cast(values + 12_582_912.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_rounds_to_the_nearest_step_and_clamps() {
        for thousandths in -1500..=1500 {
            let x = thousandths as f32 / 1000.0;
            let colour = (x.clamp(0.0, 1.0) * 255.0).round_ties_even() as u8;
            assert_eq!(pack_colour(Colour::grey(x)), [colour, colour, colour, u8::MAX]);
            let normal = (x.clamp(-1.0, 1.0) * 127.0).round_ties_even() as i8;
            assert_eq!(pack_normal(Vec3::splat(x)), [normal, normal, normal, 0]);
        }
    }
}
