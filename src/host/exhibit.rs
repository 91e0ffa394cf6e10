//! A scene that the host can open, with its name and its clock.

use anyhow::Result;

use super::system_clocks;
use crate::gl::Gl;
use crate::scene::{Clock, Key, Scene};

type Opener = Box<dyn Fn(&Gl) -> Result<Box<dyn Scene>>>;

/// A scene that is opened once there is a context, and only if it is asked for.
pub struct Exhibit {
    pub(super) title: &'static str,
    pub(super) key: Option<Key>,
    pub(super) arguments: Vec<String>,
    clock: Clock,
    opener: Opener,
}

/// An open scene, and its clock.
pub(super) struct Running {
    pub scene: Box<dyn Scene>,
    pub clock: Clock,
}

impl Exhibit {
    /// `title` names it in the window's title bar and switcher.
    pub fn new<S: Scene + 'static>(
        title: &'static str,
        clock: Clock,
        open: impl Fn(&Gl) -> Result<S> + 'static,
    ) -> Self {
        Self {
            title,
            key: None,
            arguments: Vec::new(),
            clock,
            opener: Box::new(move |gl| Ok(Box::new(open(gl)?))),
        }
    }

    /// Its name.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// Gives it a key that switches to it.
    pub fn on_key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Gives it options to add to the command that a screenshot prints, beyond the scene's own.
    pub fn with_arguments(self, arguments: Vec<String>) -> Self {
        Self { arguments, ..self }
    }

    /// Opens the scene in a context.
    pub fn open_scene(&self, gl: &Gl) -> Result<Box<dyn Scene>> {
        (self.opener)(gl)
    }

    pub(super) fn open(&self, gl: &Gl) -> Result<Running> {
        let mut running = Running { scene: self.open_scene(gl)?, clock: self.clock };
        if running.clock.follows_uptime {
            running.clock.time_s = system_clocks::uptime().as_secs_f64();
        }
        Ok(running)
    }
}

impl Running {
    /// Lets `elapsed_s` of real time pass.
    pub fn tick(&mut self, elapsed_s: f64) {
        match self.clock {
            Clock { paused: true, .. } => {}
            Clock { follows_uptime: true, .. } => {
                self.clock.time_s = system_clocks::uptime().as_secs_f64();
            }
            _ => self.clock.time_s += elapsed_s,
        }
    }
}
