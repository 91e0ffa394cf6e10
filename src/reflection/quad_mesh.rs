//! Quads that share their corners, and the demo's way of splitting them.

use std::collections::HashMap;

use glam::DVec3;

/// Quads that name their corners, so that a corner is reflected once however many quads have it.
#[derive(Debug, Clone)]
pub(crate) struct QuadMesh {
    pub corners: Vec<DVec3>,
    pub quads: Vec<[u32; 4]>,
}

impl QuadMesh {
    /// Splits every quad in four, with new corners made by `between`. A reflection is curved but a
    /// triangle is flat, so only small ones can follow it.
    ///
    /// Quad k becomes quads 4k to 4k + 3, wound as it was, and the old corners keep their numbers.
    pub fn split(&self, between: impl Fn(DVec3, DVec3) -> DVec3) -> Self {
        let mut corners = self.corners.clone();
        let mut made = HashMap::new();
        let mut middle = |from: u32, to: u32| {
            *made.entry((from.min(to), from.max(to))).or_insert_with(|| {
                corners.push(between(corners[from as usize], corners[to as usize]));
                corners.len() as u32 - 1
            })
        };
        let quarters = self.quads.iter().flat_map(|&[a, b, c, d]| {
            let (ab, bc, cd, da) = (middle(a, b), middle(b, c), middle(c, d), middle(d, a));
            let centre = middle(a, c);
            [[a, ab, centre, da], [ab, b, bc, centre], [centre, bc, c, cd], [da, centre, cd, d]]
        });
        Self { quads: quarters.collect(), corners }
    }
}
