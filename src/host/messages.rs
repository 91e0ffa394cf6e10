//! The window system's queue, read as `PeekMessage` reads it: when we ask, not by callback.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::window::WindowId;

/// How long to wait at a time for the window system to say that windows may be made.
const START_POLL: Duration = Duration::from_millis(10);
const START_POLLS: usize = 500;

pub struct Messages(EventLoop<()>);

impl Messages {
    /// Connects to the display. A process can do this only once.
    pub fn connect() -> Result<Self> {
        #[cfg(not(any(windows, target_os = "macos")))]
        check_unix_display()?;
        let events = EventLoop::new().map_err(|cause| {
            // winit's own text starts with a path in its source.
            let cause = cause.to_string();
            let cause = cause.rsplit(": ").next().unwrap_or_default();
            anyhow!("cannot open the display: {cause}. To draw without one, add --out picture.png")
        })?;
        Ok(Self(events))
    }

    /// Runs `open` once the window system is ready to make windows.
    pub fn start<T>(&mut self, open: impl FnOnce(&ActiveEventLoop) -> Result<T>) -> Result<T> {
        let (mut open, mut opened) = (Some(open), None);
        for _ in 0..START_POLLS {
            let resumed = |events: &ActiveEventLoop| opened = open.take().map(|open| open(events));
            self.0.pump_app_events(Some(START_POLL), &mut Handler(resumed, |_, _| ()));
            if open.is_none() {
                break;
            }
        }
        opened.context("the window system did not answer")?
    }

    /// Hands every waiting message to `handle`, first waiting up to `patience` if there is none.
    pub fn dispatch(&mut self, patience: Duration, handle: impl FnMut(WindowId, WindowEvent)) {
        self.0.pump_app_events(Some(patience), &mut Handler(|_: &ActiveEventLoop| (), handle));
    }
}

struct Handler<Resumed, Message>(Resumed, Message);

impl<Resumed, Message> ApplicationHandler for Handler<Resumed, Message>
where
    Resumed: FnMut(&ActiveEventLoop),
    Message: FnMut(WindowId, WindowEvent),
{
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0(events);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        self.1(window, event);
    }
}

#[cfg(not(any(windows, target_os = "macos")))]
fn check_unix_display() -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    anyhow::ensure!(
        wayland || is_set("DISPLAY"),
        "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. To draw without one, add \
         --out picture.png"
    );
    // winit panics if these are missing.
    anyhow::ensure!(
        xkbcommon_dl::xkbcommon_option().is_some()
            && (wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
        "libxkbcommon-x11 could not be loaded. On Debian, Ubuntu and Raspberry Pi OS: \
         sudo apt install libxkbcommon-x11-0"
    );
    Ok(())
}
