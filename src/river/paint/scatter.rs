//! Marks that stay put.
//!
//! The land carries a fixed, endless list of marks: one in every cell of a 256 m grid, then one in
//! every cell of a 128 m grid, and so on down. A mark's rank is the density of all that come before
//! it, and a picture shows those whose rank is under the density it wants there. So as the eye
//! comes closer marks are only ever added, one at a time, and none moves or changes.

use crate::noise::{Seed, floor};
use crate::river::view::View;

const COARSEST_CELL_M: f32 = 256.0;
const LEVELS: i32 = 20;

/// One mark, in or near the frame.
pub struct Mark {
    pub x_m: f32,
    pub z_m: f32,
    pub ahead_m: f32,
    /// Its own, wherever it is seen from.
    pub seed: Seed,
}

/// How far from its foot a mark may paint.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The height of its top above the water.
    pub top_m: f32,
    /// To either side: this many metres, and this many pixels more.
    pub side_m: f32,
    pub side_px: f32,
}

/// Calls `paint` with about one mark for every `area_px(scale)` pixels of level ground, where
/// `scale` is in pixels a metre. The area may grow with the scale, but no faster than its cube.
pub fn scatter(
    view: &View,
    seed: Seed,
    extent: Extent,
    area_px: impl Fn(f32) -> f32,
    mut paint: impl FnMut(Mark),
) {
    let near_m = view.nearest_m(extent.top_m);
    // Marks from under the frame are no denser than those at its foot, however close they stand.
    let foot_m = view.nearest_m(0.0);
    let far_m = view.eye.y / view.drop(-1).max(1.0 / view.focal_px);
    let wanted_per_m2 = |ahead_m: f32| {
        let ahead_m = ahead_m.max(foot_m);
        let scale = view.scale(ahead_m);
        scale / (view.footprint_m(ahead_m) * area_px(scale))
    };

    let half_frame = (view.width as f32 / 2.0 + extent.side_px) / view.focal_px;

    for level in 0..LEVELS {
        let cell_m = COARSEST_CELL_M / (1 << level) as f32;
        let own_per_m2 = 1.0 / (cell_m * cell_m);
        let coarser_per_m2 = own_per_m2 / 3.0;
        for strip in floor((view.eye.z + near_m) / cell_m)..i32::MAX {
            let from_m = (strip as f32 * cell_m - view.eye.z).max(near_m);
            let most_per_m2 = wanted_per_m2(from_m);
            if from_m > far_m || most_per_m2 <= coarser_per_m2 {
                break;
            }
            let half_frame_m = |ahead_m| half_frame * ahead_m + extent.side_m;
            let half_m = half_frame_m(from_m + cell_m);
            let strip_seed = seed.at(level).at(strip);
            for cell in
                floor((view.eye.x - half_m) / cell_m)..=floor((view.eye.x + half_m) / cell_m)
            {
                let seed = strip_seed.at(cell);
                let rank_per_m2 = coarser_per_m2 + own_per_m2 * seed.unit();
                if rank_per_m2 >= most_per_m2 {
                    continue;
                }
                let x_m = (cell as f32 + seed.at(-2).unit()) * cell_m;
                let z_m = (strip as f32 + seed.at(-3).unit()) * cell_m;
                let ahead_m = z_m - view.eye.z;
                if (near_m..far_m).contains(&ahead_m)
                    && (x_m - view.eye.x).abs() <= half_frame_m(ahead_m)
                    && rank_per_m2 < wanted_per_m2(ahead_m)
                {
                    paint(Mark { x_m, z_m, ahead_m, seed });
                }
            }
        }
    }
}
