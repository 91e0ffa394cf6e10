//! What a scene runs in: a window, a file or a benchmark.
//!
//! ```no_run
//! use mirrorpond::glam::{UVec2, uvec2};
//! use mirrorpond::host::{self, Exhibit, Settings};
//! use mirrorpond::immediate::{Batcher, Colour};
//! use mirrorpond::scene::{Clock, Scene};
//!
//! struct Pulse(f32);
//!
//! impl Scene for Pulse {
//!     fn advance_to(&mut self, time_s: f64) {
//!         self.0 = time_s.sin().abs() as f32;
//!     }
//!
//!     fn draw(&mut self, gl: &mut Batcher, _size: UVec2) -> anyhow::Result<()> {
//!         gl.clear(Colour::grey(self.0));
//!         Ok(())
//!     }
//! }
//!
//! let pulse = Exhibit::new("Pulse", Clock::starting_at(0.0), |_| Ok(Pulse(0.0)));
//! host::run_window(&Settings::new(uvec2(640, 480)), vec![pulse], 0)?;
//! # anyhow::Ok(())
//! ```

mod bench;
mod config;
mod context;
mod controls;
mod exhibit;
mod headless;
mod messages;
mod overlay;
mod pace;
mod record;
mod screenshot;
mod session;
mod stage;
mod surface;
mod system_clocks;
mod window;

use std::path::PathBuf;

use glam::UVec2;

pub use bench::{BenchReport, bench};
pub use exhibit::Exhibit;
pub use headless::{Offscreen, headless_context};
pub use record::{Recording, record};
pub use surface::{GrantedBits, inspect_window};
pub use window::run_window;

use crate::gl::{Api, BufferBits};

/// How to show a scene.
#[derive(Debug, Clone)]
pub struct Settings {
    /// The drawing area in pixels. A window is shrunk to fit its monitor.
    pub size: UVec2,
    /// The dialects to try, in order.
    pub apis: Vec<Api>,
    /// The buffer depths to ask for.
    pub bits: BufferBits,
    /// A folder of shaders that stand in for the embedded ones, and are reloaded when they change.
    pub shaders: Option<PathBuf>,
    /// Pixels for each point of the UI, in place of the system's guess.
    pub ui_scale: Option<f32>,
    /// Whether a window opens on the whole screen.
    pub fullscreen: bool,
    /// Whether a window keeps the display's pace.
    pub vsync: bool,
}

impl Settings {
    /// The defaults, at this size.
    pub fn new(size: UVec2) -> Self {
        Self {
            size,
            apis: Api::ALL.into(),
            bits: BufferBits::default(),
            shaders: None,
            ui_scale: None,
            fullscreen: false,
            vsync: true,
        }
    }
}
