//! What a scene is: the contract between the things worth watching and the host that runs them.

use std::path::Path;

use anyhow::{Result, bail};
pub use egui::Key;
use glam::{UVec2, Vec2};

use crate::immediate::Batcher;

/// Something to watch. Each frame the host calls [`input`](Self::input) for what has happened, then
/// [`advance_to`](Self::advance_to), [`ui`](Self::ui) and [`draw`](Self::draw).
///
/// A scene reads no clock and no device, so it is the same in a window, a file and a benchmark.
pub trait Scene {
    /// Moves to a time on the scene's [`Clock`], which may be earlier than the last.
    fn advance_to(&mut self, time_s: f64);

    /// Records the frame, for a picture of `size` pixels.
    fn draw(&mut self, gl: &mut Batcher, size: UVec2) -> Result<()>;

    /// Takes something that the user did to a picture of `size` pixels.
    fn input(&mut self, _input: Input, _size: UVec2) {}

    /// Takes a file dropped on the window. On failure the scene must be as it was.
    fn open_file(&mut self, path: &Path) -> Result<()> {
        bail!("this scene has no use for {}", path.display())
    }

    /// Adds controls and text. Put them in `egui::Area`s: presses anywhere else reach the scene.
    fn ui(&mut self, _ui: &egui::Context, _clock: &mut Clock) {}

    /// Adds a row of small controls to the switcher, so that touch can reach what the keys do.
    fn tools(&mut self, _ui: &mut egui::Ui) {}

    /// Whether the UI belongs in screenshots and files, as a lesson's text does.
    fn ui_is_part_of_picture(&self) -> bool {
        false
    }

    /// Its own keys and gestures, and what each does, for the help sheet.
    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// The subcommand and options that draw what is shown now, if any do. The host adds the size
    /// and the time.
    fn redraw_arguments(&self) -> Option<Vec<String>> {
        None
    }
}

/// Something that the user did. Positions are pixels from the picture's top left. A finger counts as
/// the pointer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Input {
    /// The button went down here.
    Press(Vec2),
    /// The pointer moved with the button down. It may be outside the picture.
    Drag {
        /// Where it is now.
        to: Vec2,
        /// How far it came.
        by: Vec2,
    },
    /// The button came up.
    Release,
    /// The pointer moved here with the button up.
    Hover(Vec2),
    /// The wheel turned or two fingers pinched. Above 1 is closer.
    Zoom(f32),
    /// A key went down or repeated, and the host has no use for it.
    Key(Key),
}

/// A scene's time.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clock {
    /// The time now.
    pub time_s: f64,
    /// Whether it stands still.
    pub paused: bool,
    /// Whether it is the system's uptime while it runs, as the original demo's was.
    pub follows_uptime: bool,
}

impl Clock {
    /// A clock that runs on from `time_s`.
    pub fn starting_at(time_s: f64) -> Self {
        Self { time_s, paused: false, follows_uptime: false }
    }
}
