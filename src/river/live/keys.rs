//! The river's keys.

use clap::ValueEnum;

use super::{Keepsake, RiverScene};
use crate::river::Preset;
use crate::river::world::Camera;
use crate::scene::Key;

pub const HELP: &[(&str, &str)] = &[
    ("Drag the land, arrows", "move the camera"),
    ("Drag the sky, Page Up, Page Down", "tilt it"),
    ("Wheel, pinch, + -", "fly lower or higher"),
    ("Drag a willow or boulder", "move it"),
    ("1 to 6", "strip, cut, slope, riffle, bend, plain"),
    ("H  B  W", "the next hour, bank or water"),
    ("[ ]", "less or more wind"),
    ("N", "the next seed"),
    ("L", "painted, values, mirror, section"),
    ("S  G  T", "save an indexed PNG, a GIF, the world's TOML"),
    ("C", "hide the controls, or show them"),
    ("R", "as it opened"),
];

/// One press moves the camera by this share of its height.
const STEP_HEIGHTS: f32 = 0.06;
const TILT_DEG: f32 = 0.5;
const ZOOM: f32 = 1.05;
const WIND_STEP_M_S: f32 = 1.0;

/// The choice after this one, and after the last the first.
fn next<T: ValueEnum + PartialEq + Copy>(choice: T) -> T {
    let all = T::value_variants();
    all[all.iter().position(|&it| it == choice).map_or(0, |place| (place + 1) % all.len())]
}

impl RiverScene {
    pub(super) fn press_key(&mut self, key: Key) {
        const SCENE_KEYS: [Key; 6] =
            [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
        if let Some((_, &preset)) =
            SCENE_KEYS.iter().zip(Preset::value_variants()).find(|it| *it.0 == key)
        {
            return self.choose_preset(preset);
        }
        let step_m = STEP_HEIGHTS * self.river.world().camera.height_m;
        match key {
            Key::ArrowLeft => self.move_camera(|camera| camera.x_m -= step_m),
            Key::ArrowRight => self.move_camera(|camera| camera.x_m += step_m),
            Key::ArrowUp => self.move_camera(|camera| camera.z_m += 2.0 * step_m),
            Key::ArrowDown => self.move_camera(|camera| camera.z_m -= 2.0 * step_m),
            Key::PageUp => self.move_camera(|camera| camera.pitch_deg -= TILT_DEG),
            Key::PageDown => self.move_camera(|camera| camera.pitch_deg += TILT_DEG),
            Key::Plus | Key::Equals => self.move_camera(|camera| super::drag::zoom(camera, ZOOM)),
            Key::Minus => self.move_camera(|camera| super::drag::zoom(camera, 1.0 / ZOOM)),
            Key::H => self.choose_hour(next(self.river.world().hour)),
            Key::B => self.edit(|world| world.bank.kind = next(world.bank.kind)),
            Key::W => self.edit(|world| world.water = next(world.water)),
            Key::OpenBracket => self.change_wind(-WIND_STEP_M_S),
            Key::CloseBracket => self.change_wind(WIND_STEP_M_S),
            Key::N => self.next_seed(),
            Key::L => self.show(next(self.layer), self.probe),
            Key::S => self.save(Keepsake::Png),
            Key::G => self.save(Keepsake::Gif),
            Key::T => self.save(Keepsake::World),
            Key::C => self.shows_panel ^= true,
            Key::R => self.reset(),
            _ => {}
        }
    }

    pub(super) fn move_camera(&mut self, change: impl FnOnce(&mut Camera)) {
        self.grab = None;
        self.edit(|world| change(&mut world.camera));
        self.keep_eye_above_land();
    }

    pub(super) fn next_seed(&mut self) {
        self.edit(|world| world.seed = world.seed.wrapping_add(1));
    }

    fn change_wind(&mut self, by_m_s: f32) {
        use crate::river::world::limits::{WIND_M_S, hold};
        self.edit(|world| world.wind_m_s = hold(world.wind_m_s + by_m_s, WIND_M_S));
    }
}
