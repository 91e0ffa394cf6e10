//! The floor's reflection, which is found forwards: each corner of the sphere's mesh asks what it sees.

use glam::DVec3;

use super::{floor, shapes};
use crate::immediate::{Batcher, Corner};
use crate::reflection::Mirror;

/// The outline lies where a normal's share along the line to the eye is radius ÷ distance. A flat
/// quad can face the eye with its corners a little short of that, though never by this much.
const OUTLINE_MARGIN: f64 = 0.9;

pub struct ReflectedFloor {
    normals: Vec<DVec3>,
    /// The sphere's quads, then their quarters, and so on. Quad k's quarters are 4k to 4k + 3.
    levels: Vec<Vec<[u32; 4]>>,
    /// For each normal once it has been asked: its vertex, if it sees the floor.
    asked: Vec<Option<Option<Corner>>>,
}

impl ReflectedFloor {
    pub fn new(splits: u32) -> Self {
        let mut mesh = shapes::demo_ball().mesh;
        let mut levels = Vec::new();
        for _ in 0..splits {
            let finer = mesh.split(|a, b| (a + b).normalize());
            levels.push(std::mem::replace(&mut mesh, finer).quads);
        }
        levels.push(mesh.quads);
        Self { asked: vec![None; mesh.corners.len()], normals: mesh.corners, levels }
    }

    /// Draws the finest quads whose four corners all see the floor.
    pub fn draw(&mut self, gl: &mut Batcher, mirror: &Mirror) {
        let Self { normals, levels, asked } = self;
        asked.fill(None);
        let to_eye = mirror.eye - mirror.centre;
        let faces_away = |k: u32| normals[k as usize].dot(to_eye) < OUTLINE_MARGIN * mirror.radius;

        let mut grid = gl.begin_indexed();
        descend(levels, 0..levels[0].len(), &mut |quad, is_finest| {
            if quad.into_iter().all(faces_away) {
                return Descend::No;
            }
            let corners = quad.map(|k| {
                *asked[k as usize].get_or_insert_with(|| {
                    let hit = mirror.floor_seen(normals[k as usize])?;
                    Some(grid.tex_coord(floor::tex_coord(hit.point)).vertex(hit.image.as_vec3()))
                })
            });
            match corners {
                [None, None, None, None] => return Descend::No,
                [Some(a), Some(b), Some(c), Some(d)] if is_finest => grid.quad([a, b, c, d]),
                _ => {}
            }
            Descend::Yes
        });
    }
}

#[derive(PartialEq)]
enum Descend {
    Yes,
    No,
}

/// Visits some quads of the first level, and the quarters of those that ask for it.
fn descend(
    levels: &[Vec<[u32; 4]>],
    quads: std::ops::Range<usize>,
    visit: &mut impl FnMut([u32; 4], bool) -> Descend,
) {
    let [level, finer @ ..] = levels else { return };
    for k in quads {
        if visit(level[k], finer.is_empty()) == Descend::Yes && !finer.is_empty() {
            descend(finer, 4 * k..4 * k + 4, visit);
        }
    }
}
