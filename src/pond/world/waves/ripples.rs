//! The ripples that a breeze raises: one random draw from a spectrum, on a tile that repeats.
//!
//! They have no state to drift, since each moment is worked out from the time alone. Slopes and
//! curvature come from the spectrum too, where differences between cells would dull the short waves.

use std::f64::consts::TAU;

use glam::{DVec2, FloatExt, Vec2, vec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustfft::FftDirection;
use rustfft::num_complex::Complex32;

use super::dispersion::{frequency, group_speed};
use super::spectrum::{Cells, TILE_M, Transform};
use crate::noise::{Seed, smoothstep};

const SIDE: usize = 256;
const BREEZE_RMS_SLOPE: f64 = 0.035;
const LONGEST_WAVE_M: f64 = 0.6;
const SHORTEST_WAVE_M: f64 = 0.03;
/// Every frequency is rounded to fit this a whole number of times, so that the clock can wrap.
const PERIOD_S: f64 = 600.0;
/// Where the wind blows to, (x, z).
const DOWNWIND: Vec2 = vec2(0.447_213_6, -0.894_427_2);

/// Makes the Laplacian about as large as the height, whose transform it shares. Otherwise its rounding
/// errors would swamp the height's last digits.
const LAPLACIAN_SCALE_M2: f32 = 1.0 / 4096.0;

const GUST_SPEED_M_S: f64 = 1.5;
/// The share of the ripples that is left between gusts.
const LULL: f32 = 0.25;

/// How hard the wind blows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Wind {
    /// Glassy, with faint cat's paws.
    #[default]
    Calm,
    /// A root-mean-square slope of 0.035 in the gusts.
    Breeze,
    /// Nearly twice that.
    Windy,
}

impl Wind {
    /// What a breeze's ripples are multiplied by.
    pub fn strength(self) -> f32 {
        match self {
            Self::Calm => 0.3,
            Self::Breeze => 1.0,
            Self::Windy => 1.8,
        }
    }
}

/// The ripples at one place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RipplePoint {
    /// Above the still level.
    pub height_m: f32,
    /// Along x and along z.
    pub slope: Vec2,
    /// ∇²h, which focuses the light on the bed.
    pub laplacian_per_m: f32,
}

/// The wind's ripples.
pub struct Ripples {
    /// Scales the whole field.
    pub wind: Wind,
    cells: Cells,
    gust_seed: Seed,
    draws: Vec<Draw>,
    time_s: f64,
    /// exp(−iωt) for each multiple of the slowest frequency.
    turns: Vec<Complex32>,
    modes: Vec<Complex32>,
    /// Each is two real fields in one complex one.
    heights_and_laplacians: Vec<Complex32>,
    slopes: Vec<Complex32>,
    inverse: Transform,
}

/// One travelling wave, a exp(i (k·x − ωt)), of which the water is the real part.
#[derive(Clone, Copy)]
struct Draw {
    k: Vec2,
    amplitude_m: Complex32,
    turns_per_period: usize,
}

/// In proportion to the root of a wave's variance.
fn spectrum(k: DVec2, shortest_k: f64) -> f64 {
    let (direction, k) = k.normalize_and_length();
    if k == 0.0 || k >= shortest_k {
        return 0.0;
    }
    let downwind = direction.dot(DOWNWIND.as_dvec2());
    let band = (-(TAU / LONGEST_WAVE_M / k).powi(2) - (k * SHORTEST_WAVE_M / TAU).powi(2)).exp();
    (k.powi(-4) * band * (0.15 + 0.85 * downwind * downwind)).sqrt()
        * if downwind < 0.0 { 0.1 } else { 1.0 }
}

impl Ripples {
    /// A calm, at time 0.
    pub fn new(seed: u64) -> Self {
        let cells = Cells::new(SIDE);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let nyquist = TAU / 2.0 / f64::from(cells.cell_m());
        let draw = |k: DVec2| {
            // Box and Muller's pair of normal numbers.
            let size =
                (-2.0 * (1.0 - random.random::<f32>()).ln()).sqrt() * spectrum(k, nyquist) as f32;
            let amplitude_m = Complex32::from_polar(size, random.random_range(0.0..TAU as f32));
            let turns_per_period = (frequency(k.length()) * PERIOD_S / TAU).round() as usize;
            Draw { k: k.as_vec2(), amplitude_m, turns_per_period }
        };
        let mut draws: Vec<_> = cells.wave_vectors().map(draw).collect();

        // The faintest would only slow the arithmetic, as subnormal numbers.
        let scale =
            (BREEZE_RMS_SLOPE / draws.iter().map(Draw::slope_variance).sum::<f64>().sqrt()) as f32;
        draws.iter_mut().for_each(|draw| {
            draw.amplitude_m *= if draw.amplitude_m.norm() * scale < 1e-12 { 0.0 } else { scale }
        });

        let zeros = |count| vec![Complex32::ZERO; count];
        let mut ripples = Self {
            wind: Wind::default(),
            cells,
            gust_seed: Seed::new(seed).stream("gusts"),
            time_s: 0.0,
            turns: zeros(1 + draws.iter().map(|draw| draw.turns_per_period).max().unwrap_or(0)),
            draws,
            modes: zeros(cells.count()),
            heights_and_laplacians: zeros(cells.count()),
            slopes: zeros(cells.count()),
            inverse: Transform::new(cells, FftDirection::Inverse),
        };
        ripples.evaluate(0.0);
        ripples
    }

    /// Works the tile out for a time.
    pub fn evaluate(&mut self, time_s: f64) {
        self.time_s = time_s;
        let periods = (time_s / PERIOD_S).fract();
        for (count, turn) in self.turns.iter_mut().enumerate() {
            *turn = Complex32::cis((-TAU * (count as f64 * periods).fract()) as f32);
        }
        for (mode, draw) in self.modes.iter_mut().zip(&self.draws) {
            *mode = draw.amplitude_m * self.turns[draw.turns_per_period];
        }

        let Self { cells, modes, draws, inverse, .. } = self;
        // A derivative along x multiplies a mode by i kx; the second field rides on a further i.
        let mut synthesise = |field: &mut [Complex32], factor: fn(Vec2) -> Complex32| {
            inverse.run(field, |row, out| {
                let along = out.iter_mut().zip(&draws[row * SIDE..]);
                cells.with_opposites(modes, row, along, |(out, draw), own, opposite| {
                    *out = (own + opposite) * factor(draw.k) * 0.5
                });
            });
        };
        synthesise(&mut self.heights_and_laplacians, |k| {
            Complex32::new(1.0, -k.length_squared() * LAPLACIAN_SCALE_M2)
        });
        synthesise(&mut self.slopes, |k| Complex32::new(-k.y, k.x));
    }

    /// The ripples at a place (x, z), gusts included.
    pub fn at(&self, at: Vec2) -> RipplePoint {
        let [level, slope] =
            [&self.heights_and_laplacians, &self.slopes].map(|field| self.cells.sample(field, at));
        self.point(level, slope, self.gust(at))
    }

    /// The tile's 256² cells, row by row in z from the origin, as they are in a full gust.
    pub fn tile(&self) -> impl Iterator<Item = RipplePoint> {
        self.heights_and_laplacians
            .iter()
            .zip(&self.slopes)
            .map(|(&level, &slope)| self.point(level, slope, 1.0))
    }

    /// The share of the ripples that a place has now: patches some 3 m across, drifting downwind.
    pub fn gust(&self, at: Vec2) -> f32 {
        let noise = |name, cell_m: f64, pace: f64, turn_rad: f64| {
            let drifted = at.as_dvec2() - DOWNWIND.as_dvec2() * GUST_SPEED_M_S * pace * self.time_s;
            // Turned, so that the noise's lattice does not line up with the tile.
            let place = (DVec2::from_angle(turn_rad).rotate(drifted) / cell_m).as_vec2();
            0.5 + 0.5 * self.gust_seed.stream(name).plane(place.x, place.y)
        };
        let patches = 0.65 * noise("broad", 3.0, 1.0, 0.6) + 0.35 * noise("fine", 1.35, 1.5, 2.0);
        LULL.lerp(1.0, smoothstep(0.42, 0.62, patches))
    }

    /// The variance of slope that is lost by averaging the tile over squares of `cells` a side, as a
    /// mipmap does. Given back as roughness, it keeps the sun's glitter as bright far off as near.
    pub fn lost_slope_variance(&self, cells: usize) -> f32 {
        let (cell_m, cells) = (self.cells.cell_m(), cells as f32);
        let kept = |k: f32| {
            if k == 0.0 {
                1.0
            } else {
                (k * cell_m * cells / 2.0).sin() / (cells * (k * cell_m / 2.0).sin())
            }
        };
        let lost = self.draws.iter().map(|draw| {
            draw.slope_variance() * f64::from(1.0 - (kept(draw.k.x) * kept(draw.k.y)).powi(2))
        });
        lost.sum::<f64>() as f32 * self.wind.strength().powi(2)
    }

    /// The period of the waves that hold the most height, for each band of frequency.
    pub fn peak_period_s(&self) -> f64 {
        // Bands one step of k wide, so that each holds a whole circle of modes.
        let step = TAU as f32 / TILE_M;
        let mut bands = [0.0; SIDE];
        for draw in &self.draws {
            bands[(draw.k.length() / step).round() as usize] +=
                f64::from(draw.amplitude_m.norm_sqr());
        }
        let k = |band: usize| band as f64 * f64::from(step);
        let density =
            |&band: &usize| bands[band - 1..=band + 1].iter().sum::<f64>() / group_speed(k(band));
        let peak = (1..SIDE - 1).max_by(|a, b| density(a).total_cmp(&density(b))).unwrap_or(1);
        TAU / frequency(k(peak))
    }

    fn point(&self, level: Complex32, slope: Complex32, gust: f32) -> RipplePoint {
        let [level, slope] = [level, slope].map(|field| field * gust * self.wind.strength());
        RipplePoint {
            height_m: level.re,
            slope: vec2(slope.re, slope.im),
            laplacian_per_m: level.im / LAPLACIAN_SCALE_M2,
        }
    }
}

impl Draw {
    fn slope_variance(&self) -> f64 {
        f64::from(self.k.length_squared() * self.amplitude_m.norm_sqr()) / 2.0
    }
}
