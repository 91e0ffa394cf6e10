//! When to draw, and when to sleep.

use std::time::{Duration, Instant};

use winit::window::Window;

/// A longer gap is a stall or a hidden window, and the scene's clock does not count the rest of it.
const LONGEST_CLOCK_STEP: Duration = Duration::from_millis(250);
/// How often a window with nothing to draw looks for changed files and stale notices.
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// egui shows the effect of some input only a frame later.
const FRAMES_AFTER_WAKING: u8 = 2;
const ASSUMED_REFRESH_MILLIHERTZ: u32 = 60_000;
/// Keeps our own cap from fighting a swap that really does wait for the display.
const CAP_SHARE_OF_REFRESH: f64 = 0.9;

pub struct Pace {
    /// Some drivers ignore vsync, and others do while the window is covered.
    shortest_frame: Duration,
    last_frame: Instant,
    last_poll: Instant,
    frames_owed: u8,
}

impl Pace {
    pub fn new(window: &Window, vsync: bool) -> Self {
        let rates = window.available_monitors().filter_map(|m| m.refresh_rate_millihertz());
        let fastest = rates.max().filter(|&rate| rate > 0).unwrap_or(ASSUMED_REFRESH_MILLIHERTZ);
        let refresh = Duration::from_secs(1000) / fastest;
        Self {
            shortest_frame: if vsync {
                refresh.mul_f64(CAP_SHARE_OF_REFRESH)
            } else {
                Duration::ZERO
            },
            last_frame: Instant::now(),
            last_poll: Instant::now(),
            frames_owed: FRAMES_AFTER_WAKING,
        }
    }

    /// Asks for a frame even though the clock may be stopped.
    pub fn wake(&mut self) {
        self.frames_owed = FRAMES_AFTER_WAKING;
    }

    pub fn is_awake(&self) -> bool {
        self.frames_owed > 0
    }

    pub fn patience(&self, lively: bool) -> Duration {
        if lively {
            self.shortest_frame.saturating_sub(self.last_frame.elapsed())
        } else {
            POLL_INTERVAL
        }
    }

    pub fn frame_is_due(&self, lively: bool) -> bool {
        self.patience(lively).is_zero()
    }

    /// True at most once in each poll interval.
    pub fn poll(&mut self) -> bool {
        let due = self.last_poll.elapsed() >= POLL_INTERVAL;
        if due {
            self.last_poll = Instant::now();
        }
        due
    }

    /// Returns the time since the last frame started.
    pub fn start_frame(&mut self) -> Duration {
        self.frames_owed = self.frames_owed.saturating_sub(1);
        let now = Instant::now();
        now - std::mem::replace(&mut self.last_frame, now)
    }

    /// Keeps the time spent paused off the scene's clock.
    pub fn forget_wait(&mut self) {
        self.last_frame = Instant::now();
    }

    pub fn clock_step(interval: Duration) -> Duration {
        interval.min(LONGEST_CLOCK_STEP)
    }
}
