//! `glPolygonMode(GL_LINE)`, which GLES lacks: triangles are culled here and become lines.

use std::ops::Range;

use glam::{Mat3, Vec4Swizzles};

use super::Geometry;
use super::geometry::Run;
use super::state::State;
use crate::gl::{Cull, Topology};

/// Replaces the triangles in some runs by the edges of those that `state` would not cull.
pub(super) fn outline(geometry: &mut Geometry, runs: Range<usize>, state: &State) {
    let clip_from_model = state.clip_from_model();
    for slot in runs {
        let run = geometry.runs[slot].clone();
        if run.topology != Topology::Triangles {
            continue;
        }
        let first_index = geometry.indices.len() as u32;
        for position in run.range.clone().step_by(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| geometry.vertex_at(&run, position + corner));
            let clip = |vertex: u32| {
                (clip_from_model * geometry.vertices[vertex as usize].position.extend(1.0)).xyw()
            };
            // Unlike the area on the screen, this keeps its sign when a corner is behind the eye.
            let anticlockwise = Mat3::from_cols(clip(a), clip(b), clip(c)).determinant() > 0.0;
            let winding = if anticlockwise { Cull::Anticlockwise } else { Cull::Clockwise };
            if state.raster.cull != winding {
                geometry.indices.extend([a, b, b, c, c, a]);
            }
        }
        let range = first_index..geometry.indices.len() as u32;
        geometry.runs[slot] = Run { topology: Topology::Lines, range, indexed: true };
    }
}
