//! The river in a window. This is the only part of it that knows of GL or the UI.

mod blit;
mod drag;
mod keys;
mod options;
mod panel;

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use glam::{UVec2, Vec2};

use options::name_of;
pub use options::{Options, Origin};
pub use panel::PANEL_PT;

use super::export::{self, Loop};
use super::palette::{Hour, cycle};
use super::{Layer, Preset, Probe, River, World};
use crate::files::unused_name;
use crate::gl::Gl;
use crate::immediate::Batcher;
use crate::scene::{Clock, Input, Scene};
use blit::{Blit, Placement};
use drag::Grab;
use panel::News;

/// The live river.
pub struct RiverScene {
    river: River,
    origin: Origin,
    /// The world as it opened, for going back to.
    opening: World,
    /// What the user asked for, which outlasts a change of scene.
    chosen_hour: Option<Hour>,
    chosen_size: Option<[u32; 2]>,
    most_scale: Option<u32>,
    wanders: bool,

    layer: Layer,
    probe: Probe,
    grab: Option<Grab>,
    time_s: f64,
    blit: Blit,

    shows_panel: bool,
    /// The rows at the foot of the window that the panel takes.
    panel_px: u32,
    news: Option<News>,
}

/// A file that the window can save.
#[derive(Clone, Copy)]
enum Keepsake {
    Png,
    Gif,
    World,
}

impl RiverScene {
    /// Opens a river.
    pub fn new(gl: &Gl, options: Options) -> Result<Self> {
        let Options { origin, world, layer, probe, scale, wanders } = options;
        gl.check_size(world.camera.size.into())?;
        let own = origin.world();
        Ok(Self {
            chosen_hour: (world.hour != own.hour).then_some(world.hour),
            chosen_size: (world.camera.size != own.camera.size).then_some(world.camera.size),
            river: River::new(world.clone()),
            origin,
            opening: world,
            most_scale: scale,
            wanders,
            layer,
            probe,
            grab: None,
            time_s: 0.0,
            blit: Blit::new(gl),
            shows_panel: true,
            panel_px: 0,
            news: None,
        })
    }

    fn edit(&mut self, change: impl FnOnce(&mut World)) {
        if self.river.edit(change) {
            self.blit.forget();
        }
    }

    fn show(&mut self, layer: Layer, probe: Probe) {
        if layer != self.layer || (layer == Layer::Section && probe != self.probe) {
            self.blit.forget();
        }
        (self.layer, self.probe) = (layer, probe);
    }

    fn choose_hour(&mut self, hour: Hour) {
        self.chosen_hour = Some(hour);
        self.edit(|world| world.hour = hour);
    }

    /// Goes to another built-in scene, in the same weather.
    fn choose_preset(&mut self, preset: Preset) {
        let (mut world, old) = (preset.world(), self.river.world());
        (world.water, world.wind_m_s) = (old.water, old.wind_m_s);
        world.hour = self.chosen_hour.unwrap_or(world.hour);
        world.camera = world.camera.resized(self.chosen_size.unwrap_or(world.camera.size));
        self.start(Origin::Preset(preset), world);
    }

    fn start(&mut self, origin: Origin, world: World) {
        (self.origin, self.opening, self.grab) = (origin, world.clone(), None);
        self.show(self.layer, Probe::middle_of(&world.camera));
        self.edit(|old| *old = world);
    }

    fn reset(&mut self) {
        self.start(self.origin.clone(), self.opening.clone());
    }

    /// Saves into the current folder, at the canvas's own size.
    fn save(&mut self, keepsake: Keepsake) {
        let picture = || self.river.layer(self.layer, self.probe, 1);
        let extension = match keepsake {
            Keepsake::Png => "png",
            Keepsake::Gif => "gif",
            Keepsake::World => "toml",
        };
        let path = unused_name(extension);
        let saved = match keepsake {
            Keepsake::Png => export::write_png(&picture(), cycle::step_at(self.time_s), &path),
            Keepsake::Gif => {
                export::write_gif(&picture(), Loop::one_turn(self.time_s), &path, || {
                    ControlFlow::Continue(())
                })
            }
            Keepsake::World => export::write_world(self.river.world(), &path),
        };
        let text =
            saved.map_or_else(|error| error.to_string(), |()| format!("Saved {}", path.display()));
        self.news = Some(News { text, until_s: None });
    }

    fn placement(&self, window: UVec2) -> Placement {
        Placement::new(
            self.river.world().camera.size.into(),
            window,
            self.panel_px,
            self.most_scale,
        )
    }

    fn point_at(&mut self, canvas_px: Vec2) {
        let pixel = canvas_px.floor().as_ivec2();
        self.show(self.layer, Probe { column: pixel.x, row: Some(pixel.y) });
    }
}

impl Scene for RiverScene {
    fn advance_to(&mut self, time_s: f64) {
        self.time_s = time_s;
        if self.wanders {
            let (home, (sin, cos)) = (self.opening.camera, (time_s as f32).sin_cos());
            self.edit(|world| {
                world.camera.x_m = home.x_m + 0.25 * home.height_m * sin;
                world.camera.z_m = home.z_m + 0.1 * home.height_m * (1.0 - cos);
            });
        }
    }

    fn draw(&mut self, gl: &mut Batcher, size: UVec2) -> Result<()> {
        let placement = self.placement(size);
        // The section's lines are drawn finer than the canvas's pixels.
        let detail = if self.layer == Layer::Section { placement.finest_detail() } else { 1 };
        let picture = || self.river.layer(self.layer, self.probe, detail);
        self.blit.draw(gl, placement, detail, picture, self.time_s)
    }

    fn input(&mut self, input: Input, size: UVec2) {
        let placement = self.placement(size);
        match input {
            // A finger cannot hover, so here it moves the section and not the camera.
            Input::Press(at) | Input::Drag { to: at, .. } if self.layer == Layer::Section => {
                self.point_at(placement.to_canvas(at));
            }
            Input::Hover(at) if placement.holds(at) => self.point_at(placement.to_canvas(at)),
            Input::Hover(_) => {}
            Input::Press(at) => self.grab = Some(Grab::at(&self.river, placement.to_canvas(at))),
            Input::Drag { to, .. } => {
                if let Some(grab) = self.grab {
                    self.edit(|world| grab.drag(world, placement.to_canvas(to)));
                    self.keep_eye_above_land();
                }
            }
            Input::Release => self.grab = None,
            Input::Zoom(factor) => self.move_camera(|camera| drag::zoom(camera, factor)),
            Input::Key(key) => self.press_key(key),
        }
    }

    fn open_file(&mut self, path: &Path) -> Result<()> {
        let world = World::read(path)?;
        self.blit.check_size(world.camera.size.into())?;
        (self.chosen_hour, self.chosen_size) = (None, None);
        self.start(Origin::File(path.to_owned(), Box::new(world.clone())), world);
        Ok(())
    }

    fn ui(&mut self, ui: &egui::Context, _clock: &mut Clock) {
        self.panel(ui);
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        keys::HELP
    }

    fn redraw_arguments(&self) -> Option<Vec<String>> {
        let scale = self.blit.last_scale();
        options::arguments(&self.origin, self.river.world(), self.layer, self.probe, scale)
    }
}
