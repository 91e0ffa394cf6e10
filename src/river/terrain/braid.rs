//! Threads of water that wind the same way. Each lies in a wider bed of gravel bars, and whatever
//! no bed covers is a terrace, a bank's height above the water.

use std::ops::Range;

use glam::{FloatExt, Vec2};

use super::{CrossSection, EDGE_DEPTH_M, Sounding};
use crate::noise::{Seed, split};
use crate::river::world::Bank;

const BAR_HEIGHT_M: f32 = 0.15;
const BAR_WANDER_M: f32 = 0.06;
/// How far shores and banks fray, in beaches.
const FRAYING: f32 = 0.35;
/// The most that meeting threads wear away, as a share of the valley's rounding.
const MOST_WEAR: f32 = 0.375;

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
    /// Threads that come within this distance of each other start to run together.
    pub rounding_m: f32,
    pub bank: Bank,
    pub seed: Seed,
}

pub struct Braid<const THREADS: usize> {
    valley: Valley,
    stations: Vec<Station<THREADS>>,
    stations_a_metre: f32,
    last_place: f32,
    section: CrossSection,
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
        Self {
            stations: (0..count).map(station).collect(),
            stations_a_metre: valley.station_m.recip(),
            last_place: (count - 2) as f32,
            valley,
            section: CrossSection::new(),
        }
    }

    #[inline]
    pub fn sound(&self, x_m: f32, z_m: f32) -> Sounding {
        let Valley { along, bank, .. } = &self.valley;
        let (along_m, across_m) = (x_m * along.x + z_m * along.y, x_m * along.y - z_m * along.x);
        let place = (along_m - self.valley.reach_m.start) * self.stations_a_metre;
        let (index, t) = split(place.max(0.0).min(self.last_place));
        let (from, to) = (&self.stations[index as usize], &self.stations[index as usize + 1]);

        // How far outside each thread's water or bed the place is; negative inside.
        type Field<const N: usize> = fn(&Station<N>) -> (&[f32; N], &[f32; N]);
        let outside = |field: Field<THREADS>| -> [f32; THREADS] {
            let ((middle, half), (next_middle, next_half)) = (field(from), field(to));
            std::array::from_fn(|i| {
                let off_m = (across_m - middle[i].lerp(next_middle[i], t)).abs();
                (off_m - half[i].lerp(next_half[i], t)) * from.squareness[i]
            })
        };
        let beach_m = self.valley.beach_m;
        let outside_beds_m = least(outside(|it| (&it.bed_middle_m, &it.bed_half_m)));
        let beyond_m = outside_beds_m - FRAYING * beach_m - MOST_WEAR * self.valley.rounding_m;
        if beyond_m >= bank.run_m() {
            return Sounding { height_m: bank.height_m(), smooth_m: beyond_m };
        }
        let from_water = outside(|it| (&it.water_middle_m, &it.water_half_m));
        let nearest_m = least(from_water);
        // Where threads meet, the water wears away the point of the bar between them.
        let per_rounding = self.valley.rounding_m.recip();
        let crowding =
            from_water.map(|it| (1.0 - (it - nearest_m) * per_rounding).max(0.0).powi(2));
        let worn_m =
            self.valley.rounding_m * (0.25 * (fold(crowding, |a, b| a + b) - 1.0)).min(MOST_WEAR);
        let inland_m = nearest_m - worn_m;
        // Floods comb the gravel along the stream, which frays each shore and furrows each bar.
        let per_beach = beach_m.recip();
        let noise = |across: f32, along: f32| {
            self.valley.seed.plane(across_m * (across * per_beach), along_m * (along * per_beach))
        };
        let combing = if inland_m > -beach_m { noise(1.3, 0.35) } else { 0.0 };
        let [inland_m, into_terrace_m] =
            [inland_m, outside_beds_m - worn_m].map(|it| it + FRAYING * beach_m * combing);
        let smooth_m = into_terrace_m.abs();
        if inland_m < 0.0 && into_terrace_m <= 0.0 {
            let mut deepest = 0f32;
            for (i, &outside_m) in from_water.iter().enumerate().filter(|(_, it)| **it < 0.0) {
                let width_m = 2.0 * from.water_half_m[i] * from.squareness[i];
                let narrowness = (width_m * (1.0 / 3.0)).clamp(0.3, 1.0);
                deepest = deepest.max(self.section.at(outside_m * -width_m.recip()) * narrowness);
            }
            let shoal_m = (-0.15 * inland_m).min(0.3 * self.valley.depth_m);
            let depth_m = EDGE_DEPTH_M + (self.valley.depth_m * deepest).max(shoal_m);
            return Sounding { height_m: -depth_m, smooth_m };
        }
        let wander = 0.65 * noise(0.4, 0.15) + 0.35 * combing;
        let risen = 1.0 - (1.0 - inland_m.max(0.0) * (0.3 * per_beach)).max(0.0).powi(2);
        let bar_m = (BAR_HEIGHT_M + BAR_WANDER_M * wander) * risen;
        let climbed = (into_terrace_m * bank.run_m().recip()).clamp(0.0, 1.0);
        Sounding { height_m: bar_m.lerp(bank.height_m(), climbed), smooth_m }
    }

    pub fn ceiling_m(&self) -> f32 {
        self.valley.bank.height_m().max(BAR_HEIGHT_M + BAR_WANDER_M)
    }
}

#[inline]
fn least<const COUNT: usize>(all: [f32; COUNT]) -> f32 {
    fold(all, |a, b| if b < a { b } else { a })
}

/// Folds a power of two of numbers in halves, so that it goes four at a time.
#[inline]
fn fold<const COUNT: usize>(mut all: [f32; COUNT], join: impl Fn(f32, f32) -> f32) -> f32 {
    let mut half = COUNT / 2;
    while half > 0 {
        for i in 0..half {
            all[i] = join(all[i], all[i + half]);
        }
        half /= 2;
    }
    all[0]
}
