//! The sphere as a scene: its state, and what the keys and the pointer do to it.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;

use super::animation::Arrangement;
use super::exact::Exact;
use super::faithful::Faithful;
use super::floor::Floor;
use super::game_draw::{Technique, View, game_draw};
use super::{Camera, DISTANCES, MAX_SPLITS, MAX_STEPS, OPENING_TIME_S, Options, Pass};
use crate::files::Model;
use crate::gl::Gl;
use crate::immediate::Batcher;
use crate::scene::{Input, Key, Scene};

const ZOOM_PER_KEY: f32 = 1.1;

/// The reflective sphere.
pub struct Sphere {
    gl: Gl,
    options: Options,
    opening: Options,
    time_s: f64,
    floor: Floor,
    faithful: Faithful,
    exact: Exact,
}

impl Sphere {
    /// Makes its texture, programs and meshes.
    pub fn new(gl: &Gl, options: Options) -> Result<Self> {
        options.check()?;
        Ok(Self {
            gl: gl.clone(),
            time_s: OPENING_TIME_S,
            floor: Floor::new(gl)?,
            faithful: Faithful::new(options.steps, options.splits),
            exact: Exact::new(gl, options.model.as_ref())?,
            opening: options.clone(),
            options,
        })
    }

    /// How it is drawn now.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Moves the camera, and chooses between the demo's technique and the exact one.
    pub fn aim(&mut self, camera: Camera, exact: bool) {
        (self.options.camera, self.options.exact) = (camera, exact);
    }

    /// The demo's search fails once the eye is nearer than what it reflects, so zooming is exact.
    fn zoom(&mut self, factor: f32) {
        let distance = self.options.camera_in_use().distance / f64::from(factor);
        self.options.camera.distance = distance.clamp(*DISTANCES.start(), *DISTANCES.end());
        self.options.exact = true;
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
            Key::E => options.exact ^= true,
            Key::W => options.wireframe ^= true,
            Key::Minus => options.steps = (options.steps - 1).max(1),
            Key::Plus | Key::Equals => options.steps = (options.steps + 1).min(MAX_STEPS),
            Key::OpenBracket => options.splits = options.splits.saturating_sub(1),
            Key::CloseBracket => options.splits = (options.splits + 1).min(MAX_SPLITS),
            Key::R => *options = Options { model: options.model.take(), ..self.opening.clone() },
            Key::PageUp => return self.zoom(ZOOM_PER_KEY),
            Key::PageDown => return self.zoom(ZOOM_PER_KEY.recip()),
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
        let Options { passes, wireframe, exact, .. } = &self.options;
        let (camera, arrangement) = (self.options.camera_in_use(), Arrangement::at(self.time_s));
        let view =
            View { wireframe: *wireframe, ..View::new(camera, size, arrangement, &self.floor) };
        let technique: &mut dyn Technique =
            if *exact { &mut self.exact } else { &mut self.faithful };
        game_draw(gl, &view, &passes.0, technique);
        Ok(())
    }

    fn input(&mut self, input: Input, size: UVec2) {
        match input {
            Input::Drag { by, .. } => self.options.camera.drag(by, size),
            Input::Zoom(factor) if factor > 0.0 && factor != 1.0 => self.zoom(factor),
            Input::Key(key) => self.press_key(key),
            _ => {}
        }
    }

    fn open_file(&mut self, path: &Path) -> Result<()> {
        let model = Some(Arc::new(Model::load(path)?));
        self.exact = Exact::new(&self.gl, model.as_ref())?;
        (self.options.model, self.options.exact) = (model, true);
        Ok(())
    }

    fn tools(&mut self, ui: &mut egui::Ui) {
        let Options { exact, wireframe, steps, splits, passes, .. } = &mut self.options;
        ui.toggle_value(exact, "Exact");
        ui.toggle_value(wireframe, "Wireframe");
        let search =
            if *exact { String::new() } else { format!("{steps} steps, {splits} splits, ") };
        ui.weak(format!("{search}passes {passes}"));
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Drag, arrows", "turn the scene"),
            ("E", "exact, or as the demo"),
            ("Wheel, Page Up, Page Down", "zoom (exact)"),
            ("Drop a file", "an OBJ or glTF model in the ball's place (exact)"),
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
