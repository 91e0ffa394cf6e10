//! `probe solver`, `ring` and `sea`: the pond's waves.

use glam::Vec2;
use serde_json::{Value, json};

use crate::cli::values;
use crate::pond::world::waves::{
    self, Basin, Entry, Film, PATCH_CENTRE_M, Ripples, Splat, TILE_M, Wind, dispersion,
};

const RING_SAMPLES: u32 = 1200;
const RING_SAMPLES_PER_S: f64 = 100.0;
/// A crest steeper than Stokes's 120° cannot stand.
const BREAKING_SLOPE: f32 = 0.577;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Solver {
    /// Cells along each side: a power of two from 8 to 1024
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = cells)]
    cells: usize,
    /// Seconds since the splat
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = values::within(0.0..=3600.0))]
    time: f64,
    /// Open water, or a pool whose walls reflect
    #[arg(long, value_enum, default_value = "lakeside", ignore_case = true)]
    place: Basin,
}

fn cells(text: &str) -> Result<usize, &'static str> {
    let cells = text
        .trim()
        .parse()
        .ok()
        .filter(|cells: &usize| cells.is_power_of_two() && (8..=1024).contains(cells));
    cells.ok_or("give a power of two from 8 to 1024")
}

impl Solver {
    pub fn run(&self) -> Value {
        let mut solver = waves::Solver::new(self.place, self.cells);
        solver.splat(&Splat { height_m: 0.01, ..Splat::new(PATCH_CENTRE_M, 0.05) });
        solver.advance(self.time);
        let heights: Vec<_> = solver.grid().map(|(height_m, _)| height_m).collect();
        json!({"size_m": TILE_M, "depth_m": dispersion::DEPTH_M, "height_m": heights.chunks(self.cells).collect::<Vec<_>>()})
    }
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Ring {
    /// The stone's, in metres
    #[arg(long, value_name = "M", default_value_t = 0.06, value_parser = values::within(0.002..=1.0))]
    diameter: f64,
    /// Its speed as it enters, in metres a second
    #[arg(long, value_name = "V", default_value_t = 6.3, value_parser = values::within(0.0..=100.0))]
    speed: f64,
    /// Its path's angle from the vertical
    #[arg(long, value_name = "DEG", default_value_t = 0.0, value_parser = values::within(0.0..=90.0))]
    angle: f64,
    /// Metres ahead of the entry; behind it if negative
    #[arg(long, value_name = "M", default_value_t = 1.0, value_parser = values::number)]
    distance: f64,
    /// Clean water, without a pond's surface film
    #[arg(long)]
    no_film: bool,
}

impl Ring {
    pub fn run(&self) -> Value {
        let entry = Entry {
            at: Vec2::ZERO,
            heading: Vec2::X,
            radius_m: self.diameter as f32 / 2.0,
            speed_m_s: self.speed as f32,
            angle_rad: self.angle.to_radians() as f32,
        };
        let film = if self.no_film { Film::Clean } else { Film::Natural };
        let ring = waves::Ring::new(&entry, |k| film.damping(k));
        let times: Vec<_> =
            (0..=RING_SAMPLES).map(|sample| f64::from(sample) / RING_SAMPLES_PER_S).collect();
        let heights: Vec<_> = times
            .iter()
            .map(|&time_s| ring.height_at(Vec2::X * self.distance as f32, time_s))
            .collect();
        json!({"time_s": times, "height_m": heights, "life_s": ring.life_s(), "reach_m": ring.reach_m()})
    }
}

#[derive(clap::Args)]
pub struct Sea {
    /// How hard it blows
    #[arg(long, value_enum, default_value = "calm", ignore_case = true)]
    wind: Wind,
    /// The seed of the ripples
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Sea {
    pub fn run(&self) -> Value {
        let mut ripples = Ripples::new(self.seed);
        ripples.wind = self.wind;
        let mean = |of: fn(waves::RipplePoint) -> f32| {
            ripples.tile().map(|point| f64::from(of(point))).sum::<f64>()
                / ripples.tile().count() as f64
        };
        json!({
            "rms_slope": mean(|point| point.slope.length_squared()).sqrt(),
            "significant_height_m": 4.0 * mean(|point| point.height_m.powi(2)).sqrt(),
            "peak_period_s": ripples.peak_period_s(),
            "breaking_share": mean(|point| f32::from(point.slope.length() > BREAKING_SLOPE)),
        })
    }
}
