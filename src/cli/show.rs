//! The options of every scene, and the choice between a window, files and a benchmark.

use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use glam::UVec2;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::values::{self, ApiChoice, Time};
use super::{UsageError, print, scenes};
use crate::host::{self, Exhibit, Recording, Settings};
use crate::scene::Clock;

const LONGEST_DURATION_S: f64 = 3600.0;
const MOST_BENCH_FRAMES: i64 = 1_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every scene", allow_negative_numbers = true)]
pub struct ShowArguments {
    /// The drawing area in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<UVec2>,
    /// The dialect of OpenGL
    #[arg(long, value_enum, default_value = "auto", ignore_case = true)]
    api: ApiChoice,
    /// The scene's clock at the first frame, in seconds; or 'uptime', to follow the system's
    #[arg(long, value_name = "S", value_parser = values::time)]
    time: Option<Time>,
    /// The seed of all randomness
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Open on the whole screen
    #[arg(long)]
    fullscreen: bool,
    /// Draw as fast as possible, not at the display's pace
    #[arg(long)]
    no_vsync: bool,
    /// Pixels for each point of text and controls, in place of the system's guess
    #[arg(long, value_name = "K", value_parser = values::within(0.25..=8.0))]
    ui_scale: Option<f64>,
    /// Read shaders from this folder, and reload them when they change
    #[arg(long, value_name = "DIR", value_parser = values::folder)]
    shaders: Option<PathBuf>,
    /// No window: write a .png or .jpg, or with --duration a .gif or frames named like f-%04d.png
    #[arg(long, value_name = "FILE", conflicts_with = "bench")]
    pub out: Option<PathBuf>,
    /// How many seconds to record
    #[arg(long, value_name = "S", requires = "out", value_parser = values::within(0.001..=LONGEST_DURATION_S))]
    pub duration: Option<f64>,
    /// Frames a second to record
    #[arg(long, value_name = "N", default_value_t = 25, requires = "duration", value_parser = clap::value_parser!(u32).range(1..=240))]
    pub fps: u32,
    /// No window: time so many frames, and print JSON
    #[arg(long, value_name = "FRAMES", value_parser = clap::value_parser!(u32).range(1..=MOST_BENCH_FRAMES))]
    pub bench: Option<u32>,
}

impl ShowArguments {
    pub fn settings(&self, default_size: UVec2) -> Settings {
        Settings {
            apis: self.api.apis(),
            shaders: self.shaders.clone(),
            ui_scale: self.ui_scale.map(|scale| scale as f32),
            fullscreen: self.fullscreen,
            vsync: !self.no_vsync,
            ..Settings::new(self.size.unwrap_or(default_size))
        }
    }

    pub fn clock(&self, default_time_s: f64) -> Clock {
        match self.time.unwrap_or(Time::Seconds(default_time_s)) {
            Time::Seconds(time_s) => Clock::starting_at(time_s),
            Time::Uptime => Clock { follows_uptime: true, ..Clock::starting_at(0.0) },
        }
    }

    pub fn show(&self, settings: &Settings, exhibit: Exhibit) -> Result<()> {
        if let Some(path) = &self.out {
            self.record(path, settings, &exhibit)
        } else if let Some(frames) = self.bench.and_then(NonZeroU32::new) {
            print(serde_json::to_string(&host::bench(settings, &exhibit, frames)?)?)
        } else {
            let (exhibits, first) = scenes::beside_the_others(exhibit);
            host::run_window(settings, exhibits, first)
        }
    }

    pub fn recording(&self, path: &Path) -> Result<Recording, UsageError> {
        Recording::new(path, self.duration, self.fps)
            .map_err(|problem| UsageError(format!("--out: {problem}")))
    }

    fn record(&self, path: &Path, settings: &Settings, exhibit: &Exhibit) -> Result<()> {
        let recording = self.recording(path)?;
        with_progress(recording.frames(), |progress| {
            host::record(settings, exhibit, &recording, progress)
        })
    }
}

/// Runs `write`, giving it a function to call after each frame, which says whether to go on.
pub fn with_progress(
    frames: u32,
    write: impl FnOnce(&dyn Fn() -> ControlFlow<()>) -> Result<()>,
) -> Result<()> {
    // Ending by way of an error, and not by the signal, removes the unfinished file.
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, interrupted.clone())?;
        signal_hook::flag::register(signal, interrupted.clone())?;
    }

    let bar = match frames {
        1 => ProgressBar::hidden(),
        frames => ProgressBar::new(frames.into()),
    };
    bar.set_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?);
    write(&|| {
        bar.inc(1);
        if interrupted.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })
}
