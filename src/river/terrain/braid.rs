//! Threads of water that wind the same way. Each lies in a wider bed of gravel bars, and whatever
//! no bed covers is a terrace, a bank's height above the water.

use std::ops::Range;

use glam::{FloatExt, Vec2};

use super::{EDGE_DEPTH_M, cross_section};
use crate::noise::Seed;
use crate::river::world::Bank;

const BAR_HEIGHT_M: f32 = 0.15;
const BAR_WANDER_M: f32 = 0.06;

/// One thread where it crosses a station. Distances are across the river, to the right.
#[derive(Clone, Copy)]
pub struct Crossing {
    /// The water's left and right edges.
    pub water_m: [f32; 2],
    /// The width of the gravel beside each. With none, the bank drops straight into the water.
    pub bars_m: [f32; 2],
    /// How far the thread moves across for each metre along.
    pub drift: f32,
}

/// All the threads at one station, a field to an array, so that they are measured in one go.
struct Station<const THREADS: usize> {
    water_middle_m: [f32; THREADS],
    water_half_m: [f32; THREADS],
    bed_middle_m: [f32; THREADS],
    bed_half_m: [f32; THREADS],
    /// Turns a distance across the river into one square to the thread.
    squareness: [f32; THREADS],
}

/// What a braid is besides its threads.
pub struct Valley {
    /// The unit `(x, z)` that the river runs along.
    pub along: Vec2,
    /// The stretch of it that is tabulated. Past that the threads run straight.
    pub reach_m: Range<f32>,
    pub station_m: f32,
    pub depth_m: f32,
    /// A bar climbs to half its height over this distance.
    pub beach_m: f32,
    pub bank: Bank,
    pub seed: Seed,
}

pub struct Braid<const THREADS: usize> {
    valley: Valley,
    stations: Vec<Station<THREADS>>,
}

impl<const THREADS: usize> Braid<THREADS> {
    /// Tabulates `crossings`, a function of the distance along the valley.
    pub fn new(valley: Valley, crossings: impl Fn(f32) -> [Crossing; THREADS]) -> Self {
        let count = ((valley.reach_m.end - valley.reach_m.start) / valley.station_m) as usize + 2;
        let station = |index| {
            let threads = crossings(valley.reach_m.start + index as f32 * valley.station_m);
            let water = threads.map(|thread| thread.water_m);
            let bed =
                threads.map(|it| [it.water_m[0] - it.bars_m[0], it.water_m[1] + it.bars_m[1]]);
            let middle = |[left, right]: [f32; 2]| (left + right) / 2.0;
            let half = |[left, right]: [f32; 2]| ((right - left) / 2.0).max(0.01);
            Station {
                water_middle_m: water.map(middle),
                water_half_m: water.map(half),
                bed_middle_m: bed.map(middle),
                bed_half_m: bed.map(half),
                squareness: threads.map(|thread| 1.0 / thread.drift.hypot(1.0)),
            }
        };
        Self { stations: (0..count).map(station).collect(), valley }
    }

    #[inline]
    pub fn height_m(&self, x_m: f32, z_m: f32) -> f32 {
        let Valley { along, bank, .. } = &self.valley;
        let (along_m, across_m) = (x_m * along.x + z_m * along.y, x_m * along.y - z_m * along.x);
        let place = ((along_m - self.valley.reach_m.start) / self.valley.station_m).max(0.0);
        let index = (place as usize).min(self.stations.len() - 2);
        let (from, to) = (&self.stations[index], &self.stations[index + 1]);
        let t = (place - index as f32).min(1.0);

        // How far outside each thread's water or bed the place is; negative inside.
        type Field<const N: usize> = fn(&Station<N>) -> (&[f32; N], &[f32; N]);
        let outside = |field: Field<THREADS>| -> [f32; THREADS] {
            let ((middle, half), (next_middle, next_half)) = (field(from), field(to));
            std::array::from_fn(|i| {
                let off_m = (across_m - middle[i].lerp(next_middle[i], t)).abs();
                (off_m - half[i].lerp(next_half[i], t)) * from.squareness[i]
            })
        };
        let least =
            |all: [f32; THREADS]| all.into_iter().fold(f32::MAX, |a, b| if b < a { b } else { a });

        let climbed = least(outside(|it| (&it.bed_middle_m, &it.bed_half_m))) / bank.run_m();
        if climbed >= 1.0 {
            return bank.height_m();
        }
        let from_water = outside(|it| (&it.water_middle_m, &it.water_half_m));
        let inland_m = least(from_water);
        if inland_m < 0.0 {
            let depth = |i: usize| {
                let width_m = 2.0 * from.water_half_m[i] * from.squareness[i];
                cross_section(-from_water[i] / width_m) * (width_m / 3.0).clamp(0.3, 1.0)
            };
            let deepest =
                (0..THREADS).filter(|&i| from_water[i] < 0.0).map(depth).fold(0.0, f32::max);
            return -EDGE_DEPTH_M - self.valley.depth_m * deepest;
        }
        let beach_m = self.valley.beach_m;
        let wander = self.valley.seed.plane(across_m / (2.0 * beach_m), along_m / (5.0 * beach_m));
        let risen = 1.0 - (1.0 - inland_m / (3.4 * beach_m)).max(0.0).powi(2);
        let bar_m = (BAR_HEIGHT_M + BAR_WANDER_M * wander) * risen;
        bar_m.lerp(bank.height_m(), climbed.max(0.0))
    }

    pub fn ceiling_m(&self) -> f32 {
        self.valley.bank.height_m().max(BAR_HEIGHT_M + BAR_WANDER_M)
    }
}
