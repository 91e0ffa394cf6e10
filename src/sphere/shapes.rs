//! The block and the ball, as meshes about the origin with a half size of 1.

use std::f64::consts::{PI, TAU};

use glam::{DVec3, UVec2, dvec3};

use super::animation::Kind;
use crate::immediate::Colour;
use crate::reflection::QuadMesh;

/// The ball has this many checks round it, and as many from pole to pole.
pub const CHECKS: u32 = 16;

const BALL_RED: Colour = Colour::rgb(1.0, 0.0, 0.0);

/// Faces top, bottom, +x, −x, +z, −z, each clockwise from outside.
pub fn block() -> QuadMesh {
    // Bits 0, 1 and 2 of a corner's number are the signs of its x, y and z.
    let sign = |corner: u32, bit: u32| if corner >> bit & 1 == 1 { 1.0 } else { -1.0 };
    QuadMesh {
        corners: (0..8).map(|k| dvec3(sign(k, 0), sign(k, 1), sign(k, 2))).collect(),
        quads: vec![
            [2, 3, 7, 6],
            [4, 5, 1, 0],
            [7, 3, 1, 5],
            [2, 6, 4, 0],
            [6, 7, 5, 4],
            [3, 2, 0, 1],
        ],
    }
}

/// A globe of `quads.x` quads round and `quads.y` down, row by row from the top, each clockwise
/// from outside.
pub fn globe(quads: UVec2) -> QuadMesh {
    let (columns, rows) = quads.into();
    let ring = |row: u32| {
        let (across, height) = (PI * f64::from(row) / f64::from(rows)).sin_cos();
        (0..columns).map(move |column| {
            let (x, z) = (TAU * f64::from(column) / f64::from(columns)).sin_cos();
            dvec3(across * x, height, across * z)
        })
    };
    let corners: Vec<_> =
        [DVec3::Y, DVec3::NEG_Y].into_iter().chain((1..rows).flat_map(ring)).collect();

    let corner = |column: u32, row: u32| match row {
        0 => 0,
        _ if row == rows => 1,
        _ => 2 + (row - 1) * columns + column % columns,
    };
    let quad = |i, j| [corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)];
    let quads = (0..rows).flat_map(|j| (0..columns).map(move |i| quad(i, j))).collect();
    QuadMesh { corners, quads }
}

/// The demo's globe, with a quad for each check. The glass is one too.
pub fn demo_globe() -> QuadMesh {
    globe(UVec2::splat(CHECKS))
}

impl Kind {
    /// The colour of one of a block's 6 faces, or one of the ball's 256 checks. There is no lighting.
    #[inline]
    pub fn face_colour(self, face: usize) -> Colour {
        let checks = CHECKS as usize;
        match self {
            Self::Block(colour) => match face {
                0 | 1 => colour.mix(Colour::WHITE, 0.2),
                2 | 3 => colour,
                _ => colour.mix(Colour::BLACK, 0.2),
            },
            Self::Ball if (face % checks + face / checks) % 2 == 1 => Colour::WHITE,
            Self::Ball => BALL_RED,
        }
    }
}
