//! Sorting raw events into the host's commands and the scene's input.
//!
//! They come through egui's queue, which has already made a finger into the pointer.

use egui::{Event, MouseWheelUnit, PointerButton, Pos2};
use glam::Vec2;

use crate::scene::{Input, Key};

/// A notch of the wheel zooms by this factor.
const ZOOM_PER_LINE: f32 = 1.1;
const POINTS_PER_LINE: f32 = 40.0;

/// What the host does for every scene.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Command {
    Quit,
    ToggleFullscreen,
    TogglePause,
    /// Pauses, and moves the clock by so many frames.
    Step(i8),
    ToggleHelp,
    ToggleStats,
    Screenshot,
    Show(usize),
}

/// The keys below, for the help sheet.
pub const COMMON_KEYS: &[(&str, &str)] = &[
    ("P", "pause"),
    (", .", "a frame back, a frame on"),
    ("F", "full screen"),
    ("F1", "these keys"),
    ("F9", "frame statistics"),
    ("F12", "screenshot"),
    ("Esc, Ctrl+Q", "leave"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    Host(Command),
    Scene(Input),
}

#[derive(Default)]
pub struct Controls {
    /// Where the pointer was last, during a drag that began on the scene.
    held_at: Option<Vec2>,
    fingers: u32,
}

impl Controls {
    pub fn interpret(&mut self, event: &Event, ui: &egui::Context) -> Option<Action> {
        let pixels = |at: Pos2| Vec2::new(at.x, at.y) * ui.pixels_per_point();
        let on_ui =
            |at| ui.layer_id_at(at).is_some_and(|layer| layer != egui::LayerId::background());
        let input = match *event {
            Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                return if ui.text_edit_focused() {
                    None
                } else {
                    key_action(key, repeat, modifiers)
                };
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }
                if !on_ui(pos) =>
            {
                Input::Press(*self.held_at.insert(pixels(pos)))
            }
            Event::PointerButton { button: PointerButton::Primary, pressed: false, .. }
            | Event::WindowFocused(false) => self.held_at.take().map(|_| Input::Release)?,
            // A drag goes on outside the window, so `PointerGone` does not end it.
            Event::PointerMoved(at) => match &mut self.held_at {
                Some(last) => {
                    let by = pixels(at) - std::mem::replace(last, pixels(at));
                    (self.fingers < 2).then_some(Input::Drag { to: pixels(at), by })?
                }
                None => Input::Hover(pixels(at)),
            },
            Event::Touch { phase, .. } => {
                self.fingers = match phase {
                    egui::TouchPhase::Start => self.fingers + 1,
                    egui::TouchPhase::Move => self.fingers,
                    _ => self.fingers.saturating_sub(1),
                };
                return None;
            }
            Event::Zoom(factor) => Input::Zoom(factor),
            Event::MouseWheel { unit, delta, .. } if !ui.pointer_hover_pos().is_some_and(on_ui) => {
                let in_points = unit == MouseWheelUnit::Point;
                let lines = if in_points { delta.y / POINTS_PER_LINE } else { delta.y };
                Input::Zoom(ZOOM_PER_LINE.powf(lines))
            }
            _ => return None,
        };
        Some(Action::Scene(input))
    }
}

fn key_action(key: Key, repeat: bool, modifiers: egui::Modifiers) -> Option<Action> {
    let command = match key {
        Key::Q if modifiers.command || modifiers.ctrl => Command::Quit,
        _ if modifiers.command || modifiers.ctrl => return None,
        Key::Comma => return Some(Action::Host(Command::Step(-1))),
        Key::Period => return Some(Action::Host(Command::Step(1))),
        Key::Escape => Command::Quit,
        Key::F => Command::ToggleFullscreen,
        Key::P => Command::TogglePause,
        Key::F1 => Command::ToggleHelp,
        Key::F9 => Command::ToggleStats,
        Key::F12 => Command::Screenshot,
        _ => return Some(Action::Scene(Input::Key(key))),
    };
    (!repeat).then_some(Action::Host(command))
}

#[cfg(test)]
mod tests {
    use egui::pos2;
    use glam::vec2;

    use super::*;

    #[test]
    fn a_drag_goes_on_outside_the_window_until_the_button_comes_up() {
        let button = |pressed| Event::PointerButton {
            pos: pos2(10.0, 10.0),
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        let moved = |x| Event::PointerMoved(pos2(x, 10.0));
        let events = [button(true), Event::PointerGone, moved(-30.0), button(false), moved(5.0)];

        let (mut controls, ui) = (Controls::default(), egui::Context::default());
        let actions: Vec<_> = events.iter().filter_map(|e| controls.interpret(e, &ui)).collect();
        let expected = [
            Input::Press(vec2(10.0, 10.0)),
            Input::Drag { to: vec2(-30.0, 10.0), by: vec2(-40.0, 0.0) },
            Input::Release,
            Input::Hover(vec2(5.0, 10.0)),
        ];
        assert_eq!(actions, expected.map(Action::Scene));
    }
}
