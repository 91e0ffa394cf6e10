//! The main loop.

use anyhow::{Result, ensure};

use super::messages::Messages;
use super::session::Session;
use super::{Exhibit, Settings};

/// Shows `exhibits[first]` in a window, with the others a key or a tap away, until the user leaves.
///
/// Call it once, from the main thread.
pub fn run_window(settings: &Settings, exhibits: Vec<Exhibit>, first: usize) -> Result<()> {
    ensure!(first < exhibits.len(), "there is no scene number {first}");
    let mut messages = Messages::connect()?;
    let mut session = messages.start(|events| Session::open(events, settings, exhibits, first))?;

    // The original's loop: handle what is waiting, draw, swap, again. It only adds a wait for when
    // there is nothing to draw.
    while !session.is_over() {
        messages.dispatch(session.patience(), |window, message| session.handle(window, &message));
        if session.frame_is_due() {
            session.draw_frame()?;
            session.swap()?;
        }
    }
    Ok(())
}
