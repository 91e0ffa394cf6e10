//! Timing a scene's frames.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;

use super::{Exhibit, Offscreen, Settings, system_clocks};

const WARM_UP_FRAMES: u32 = 5;
const FRAME_INTERVAL_S: f64 = 1.0 / 60.0;

/// What [`bench()`] measured.
#[derive(Debug, Clone, Serialize)]
pub struct BenchReport {
    /// How many frames were timed.
    pub frames: u32,
    /// The median time from a frame's start until the driver had finished it.
    pub wall_ms: f64,
    /// The longest such time.
    pub worst_ms: f64,
    /// The mean processor time of all threads, the driver's too.
    pub cpu_ms: f64,
    /// The median time of our own work, before any of it reaches GL.
    pub build_ms: f64,
    /// Draw calls in the last frame.
    pub draw_calls: usize,
    /// Corners drawn in the last frame.
    pub vertices: usize,
    /// `GL_RENDERER`.
    pub renderer: String,
}

/// Draws and finishes `frames` frames 1/60 s apart, after five to warm up, with no window.
pub fn bench(settings: &Settings, exhibit: &Exhibit, frames: NonZeroU32) -> Result<BenchReport> {
    let mut offscreen = Offscreen::new(settings, exhibit)?;
    let mut time_frame = |frame: u32| {
        let start = Instant::now();
        let stats = offscreen.draw(f64::from(frame) * FRAME_INTERVAL_S)?;
        offscreen.gl().finish();
        anyhow::Ok((start.elapsed(), stats))
    };

    (0..WARM_UP_FRAMES).try_for_each(|frame| time_frame(frame).map(drop))?;
    let cpu_before = system_clocks::process_cpu_time();
    let timed = (0..frames.get()).map(|frame| time_frame(WARM_UP_FRAMES + frame));
    let (mut wall, stats): (Vec<_>, Vec<_>) = timed.collect::<Result<_>>()?;
    let cpu = system_clocks::process_cpu_time() - cpu_before;

    let mut build: Vec<_> = stats.iter().map(|stats| stats.build).collect();
    wall.sort();
    build.sort();
    let ms = |time: Duration| time.as_micros() as f64 / 1000.0;
    let (middle, last) = (wall.len() / 2, wall.len() - 1);
    Ok(BenchReport {
        frames: frames.get(),
        wall_ms: ms(wall[middle]),
        worst_ms: ms(wall[last]),
        cpu_ms: ms(cpu / frames.get()),
        build_ms: ms(build[middle]),
        draw_calls: stats[last].counts.draw_calls,
        vertices: stats[last].counts.vertices,
        renderer: offscreen.gl().driver().renderer.clone(),
    })
}
