//! Threads of water that wind the same way. Each lies in a wider bed of gravel bars, and whatever
//! no bed covers is a terrace, a bank's height above the water.

use std::array;
use std::ops::Range;

use glam::{FloatExt, Vec2, Vec4};

use super::{CrossSection, EDGE_DEPTH_M, Sounding};
use crate::noise::{Seed, split};
use crate::river::world::Bank;

const BAR_HEIGHT_M: f32 = 0.15;
const BAR_WANDER_M: f32 = 0.06;
/// How far shores and banks fray, in beaches.
const FRAYING: f32 = 0.35;
/// The most that meeting threads wear away, as a share of the valley's rounding.
const MOST_WEAR: f32 = 0.375;
/// Half the width of the thinnest thread.
const THINNEST_HALF_M: f32 = 0.3;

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

impl Crossing {
    /// A thread that is never in the way, for making up a four.
    pub const NONE: Self = Self { water_m: [1e7; 2], bars_m: [0.0; 2], drift: 0.0 };
}

/// Four stretches across the river, one in each lane of a vector.
#[derive(Clone, Copy)]
struct Spans {
    middle_m: Vec4,
    half_m: Vec4,
}

impl Spans {
    fn new(edges_m: [[f32; 2]; 4]) -> Self {
        let [left, right] = [0, 1].map(|side| Vec4::from(edges_m.map(|edges| edges[side])));
        Self {
            middle_m: (left + right) / 2.0,
            half_m: ((right - left) / 2.0).max(Vec4::splat(0.01)),
        }
    }

    /// How far outside each a place is, `t` of the way to the `next` station. Inside is negative.
    #[inline]
    fn outside_m(self, next: Self, t: f32, across_m: f32) -> Vec4 {
        (self.middle_m + (next.middle_m - self.middle_m) * t - across_m).abs()
            - (self.half_m + (next.half_m - self.half_m) * t)
    }
}

/// Four threads at one station, so that they are measured in one go.
struct Four {
    water: Spans,
    bed: Spans,
    /// Turns a distance across the river into one square to the thread.
    squareness: Vec4,
    per_half_width: Vec4,
    /// Narrow threads are shallow. This is their share of the depth, before the section's power.
    depth_weight: Vec4,
}

impl Four {
    fn new(threads: [Crossing; 4]) -> Self {
        let water = Spans::new(threads.map(|it| it.water_m));
        let squareness = Vec4::from(threads.map(|it| 1.0 / it.drift.hypot(1.0)));
        let width_m = 2.0 * water.half_m * squareness;
        Self {
            water,
            bed: Spans::new(
                threads.map(|it| [it.water_m[0] - it.bars_m[0], it.water_m[1] + it.bars_m[1]]),
            ),
            squareness,
            per_half_width: 2.0 / width_m,
            depth_weight: width_m
                .map(|width_m| (width_m / 3.0).clamp(0.3, 1.0).powf(1.0 / CrossSection::POWER)),
        }
    }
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

/// A river of four times `FOURS` threads.
pub struct Braid<const FOURS: usize> {
    valley: Valley,
    stations: Vec<[Four; FOURS]>,
    stations_a_metre: f32,
    last_place: f32,
    section: CrossSection,
}

impl<const FOURS: usize> Braid<FOURS> {
    /// Tabulates `crossing`, a function of a thread's number and the distance along the valley.
    pub fn new(valley: Valley, crossing: impl Fn(usize, f32) -> Crossing) -> Self {
        let last = ((valley.reach_m.end - valley.reach_m.start) / valley.station_m) as usize;
        let station = |index| {
            let along_m = valley.reach_m.start + index as f32 * valley.station_m;
            array::from_fn(|four| {
                Four::new(array::from_fn(|lane| crossing(4 * four + lane, along_m)))
            })
        };
        Self {
            stations: (0..=last + 1).map(station).collect(),
            stations_a_metre: valley.station_m.recip(),
            last_place: last as f32,
            section: CrossSection::new(),
            valley,
        }
    }

    pub fn sound(&self, x_m: f32, z_m: f32) -> Sounding {
        let &Valley { along, bank, beach_m, rounding_m, depth_m, seed, .. } = &self.valley;
        let (along_m, across_m) = (x_m * along.x + z_m * along.y, x_m * along.y - z_m * along.x);
        let place = (along_m - self.valley.reach_m.start) * self.stations_a_metre;
        let (index, t) = split(place.clamp(0.0, self.last_place));
        let (from, to) = (&self.stations[index as usize], &self.stations[index as usize + 1]);

        let outside_beds_m =
            least::<FOURS>(|i| from[i].bed.outside_m(to[i].bed, t, across_m) * from[i].squareness);
        let beyond_m = outside_beds_m - FRAYING * beach_m - MOST_WEAR * rounding_m;
        if beyond_m >= bank.run_m() {
            return Sounding { height_m: bank.height_m(), smooth_m: beyond_m };
        }
        let from_water_m: [Vec4; FOURS] = array::from_fn(|i| {
            from[i].water.outside_m(to[i].water, t, across_m) * from[i].squareness
        });
        let nearest_m = least::<FOURS>(|i| from_water_m[i]);

        // Where threads meet, the water wears away the point of the bar between them.
        let mut worn_m = 0.0;
        if rounding_m > 0.0 {
            let closeness = from_water_m
                .map(|it| (1.0 - (it - nearest_m) * rounding_m.recip()).max(Vec4::ZERO));
            let crowding = closeness.iter().map(|it| it * it).sum::<Vec4>().element_sum();
            worn_m = rounding_m * (0.25 * (crowding - 1.0)).min(MOST_WEAR);
        }
        // Floods comb the gravel along the stream, which frays each shore and furrows each bar.
        let beaches = Vec2::new(across_m, along_m) * beach_m.recip();
        let combing = if nearest_m - worn_m > -beach_m {
            seed.plane(1.3 * beaches.x, 0.35 * beaches.y)
        } else {
            0.0
        };
        let [inland_m, into_terrace_m] =
            [nearest_m, outside_beds_m].map(|it| it - worn_m + FRAYING * beach_m * combing);
        let smooth_m = into_terrace_m.abs().min(inland_m.abs() + THINNEST_HALF_M);

        if inland_m < 0.0 && into_terrace_m <= 0.0 {
            let parabola = -least::<FOURS>(|i| {
                let outside = from_water_m[i] * from[i].per_half_width;
                from[i].depth_weight * outside * (2.0 + outside.min(Vec4::ZERO))
            });
            let shoal_m = (-0.15 * inland_m).min(0.3 * depth_m);
            let height_m = -EDGE_DEPTH_M - (depth_m * self.section.at(parabola)).max(shoal_m);
            return Sounding { height_m, smooth_m };
        }
        let wander = 0.65 * seed.plane(0.4 * beaches.x, 0.15 * beaches.y) + 0.35 * combing;
        let risen = 1.0 - (1.0 - inland_m * 0.3 * beach_m.recip()).clamp(0.0, 1.0).powi(2);
        let bar_m = (BAR_HEIGHT_M + BAR_WANDER_M * wander) * risen;
        let climbed = (into_terrace_m * bank.run_m().recip()).clamp(0.0, 1.0);
        Sounding { height_m: bar_m.lerp(bank.height_m(), climbed), smooth_m }
    }

    pub fn ceiling_m(&self) -> f32 {
        self.valley.bank.height_m().max(BAR_HEIGHT_M + BAR_WANDER_M)
    }
}

/// The least of every lane of every four.
#[inline]
fn least<const FOURS: usize>(four: impl Fn(usize) -> Vec4) -> f32 {
    (1..FOURS).fold(four(0), |least, i| least.min(four(i))).min_element()
}
