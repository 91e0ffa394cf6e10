//! The block and the ball, as meshes about the origin with a half size of 1.

use std::f64::consts::{PI, TAU};

use glam::{DVec3, UVec2, dvec3, uvec2};

use super::animation::{Kind, Object};
use crate::immediate::{Batcher, Colour, Primitive};
use crate::reflection::QuadMesh;

/// The ball has this many checks round it, and as many from pole to pole.
pub const CHECKS: u32 = 16;

const BALL_RED: Colour = Colour::rgb(1.0, 0.0, 0.0);

/// A mesh whose quads come face by face, each clockwise from outside.
#[derive(Clone)]
pub struct Solid {
    pub mesh: QuadMesh,
    pub face_count: usize,
}

impl Solid {
    /// Each face's number, and its quads.
    pub fn faces(&self) -> impl Iterator<Item = (usize, &[[u32; 4]])> {
        self.mesh.quads.chunks(self.mesh.quads.len() / self.face_count).enumerate()
    }

    /// Draws the real thing.
    pub fn draw(&self, gl: &mut Batcher, object: &Object) {
        let mut shape = gl.begin(Primitive::Quads);
        for (face, quads) in self.faces() {
            shape.colour(object.kind.face_colour(face));
            let corners = quads.as_flattened().iter().map(|&k| self.mesh.corners[k as usize]);
            shape.vertices(corners.map(|corner| object.place(corner).as_vec3()));
        }
    }
}

/// Its faces are top, bottom, +x, −x, +z and −z.
pub fn block() -> Solid {
    // Bits 0, 1 and 2 of a corner's number are the signs of its x, y and z.
    let sign = |corner: u32, bit: u32| if corner >> bit & 1 == 1 { 1.0 } else { -1.0 };
    let corners = (0..8).map(|k| dvec3(sign(k, 0), sign(k, 1), sign(k, 2))).collect();
    let quads =
        vec![[2, 3, 7, 6], [4, 5, 1, 0], [7, 3, 1, 5], [2, 6, 4, 0], [6, 7, 5, 4], [3, 2, 0, 1]];
    Solid { face_count: quads.len(), mesh: QuadMesh { corners, quads } }
}

/// Its faces are its checks, row by row from the top, each made of so many quads across and down.
pub fn ball(quads_per_check: UVec2) -> Solid {
    let (columns, rows) = (quads_per_check * CHECKS).into();
    let ring = |row: u32| {
        let (across, height) = (PI * f64::from(row) / f64::from(rows)).sin_cos();
        (0..columns).map(move |column| {
            let (x, z) = (TAU * f64::from(column) / f64::from(columns)).sin_cos();
            dvec3(across * x, height, across * z)
        })
    };
    let corners = [DVec3::Y, DVec3::NEG_Y].into_iter().chain((1..rows).flat_map(ring)).collect();

    let corner = |column: u32, row: u32| match row {
        0 => 0,
        _ if row == rows => 1,
        _ => 2 + (row - 1) * columns + column % columns,
    };
    let quad =
        |UVec2 { x, y }| [corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)];
    let cells = |size: UVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)));
    let quads_of =
        |check| cells(quads_per_check).map(move |cell| quad(check * quads_per_check + cell));
    let quads = cells(UVec2::splat(CHECKS)).flat_map(quads_of).collect();
    Solid { mesh: QuadMesh { corners, quads }, face_count: (CHECKS * CHECKS) as usize }
}

/// The demo's ball has a quad for each check. Its glass is the same mesh.
pub fn demo_ball() -> Solid {
    ball(UVec2::ONE)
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
