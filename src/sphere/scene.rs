//! The sphere as a scene: its state, and what the keys and the pointer do to it.

use anyhow::{Result, ensure};
use glam::UVec2;

use super::animation::Arrangement;
use super::faithful::Faithful;
use super::floor::Floor;
use super::game_draw::{View, game_draw};
use super::{MAX_SPLITS, MAX_STEPS, OPENING_TIME_S, Options, Pass};
use crate::gl::Gl;
use crate::immediate::Batcher;
use crate::scene::{Input, Key, Scene};

/// The reflective sphere.
pub struct Sphere {
    options: Options,
    opening: Options,
    time_s: f64,
    floor: Floor,
    faithful: Faithful,
}

impl Sphere {
    /// Makes its texture and meshes.
    pub fn new(gl: &Gl, options: Options) -> Result<Self> {
        ensure!((1..=MAX_STEPS).contains(&options.steps), "steps must be from 1 to {MAX_STEPS}");
        ensure!(options.splits <= MAX_SPLITS, "splits must be at most {MAX_SPLITS}");
        Ok(Self {
            time_s: OPENING_TIME_S,
            floor: Floor::new(gl)?,
            faithful: Faithful::new(options.steps, options.splits),
            opening: options.clone(),
            options,
        })
    }

    fn press_key(&mut self, key: Key) {
        let options = &mut self.options;
        let search = (options.steps, options.splits);
        match key {
            Key::Num1 => options.passes.toggle(Pass::ReflectedObjects),
            Key::Num2 => options.passes.toggle(Pass::ReflectedFloor),
            Key::Num3 => options.passes.toggle(Pass::Glass),
            Key::Num4 => options.passes.toggle(Pass::RealObjects),
            Key::Num5 => options.passes.toggle(Pass::RealFloor),
            Key::W => options.wireframe ^= true,
            Key::Minus => options.steps = (options.steps - 1).max(1),
            Key::Plus | Key::Equals => options.steps = (options.steps + 1).min(MAX_STEPS),
            Key::OpenBracket => options.splits = options.splits.saturating_sub(1),
            Key::CloseBracket => options.splits = (options.splits + 1).min(MAX_SPLITS),
            Key::R => *options = self.opening.clone(),
            _ => options.camera.press_key(key),
        }
        if search != (options.steps, options.splits) {
            self.faithful = Faithful::new(options.steps, options.splits);
        }
    }
}

impl Scene for Sphere {
    fn advance_to(&mut self, time_s: f64) {
        self.time_s = time_s;
    }

    fn draw(&mut self, gl: &mut Batcher, size: UVec2) -> Result<()> {
        let Options { camera, passes, wireframe, .. } = &self.options;
        let view = View::new(*camera, size, Arrangement::at(self.time_s), &self.floor);
        gl.wireframe(*wireframe);
        game_draw(gl, &view, &passes.0, &mut self.faithful);
        Ok(())
    }

    fn input(&mut self, input: Input, size: UVec2) {
        match input {
            Input::Drag { by, .. } => self.options.camera.drag(by, size),
            Input::Key(key) => self.press_key(key),
            _ => {}
        }
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Drag, arrows", "turn the scene"),
            ("1 to 5", "leave a pass out, or put it back"),
            ("- +", "fewer or more steps of the search"),
            ("[ ]", "fewer or more splits"),
            ("W", "wireframe"),
            ("R", "as it opened"),
        ]
    }

    fn redraw_arguments(&self) -> Option<Vec<String>> {
        Some([vec!["sphere".into()], self.options.arguments()].concat())
    }
}
