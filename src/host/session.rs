//! An open window: its messages, its pace and its frames.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use glam::{UVec2, Vec2, dvec2};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, WindowId};

use super::controls::{Action, Command, Controls};
use super::exhibit::Running;
use super::overlay::Overlay;
use super::pace::Pace;
use super::stage::Stage;
use super::surface::Surface;
use super::{Exhibit, Settings, screenshot};
use crate::gl::{self, ColourBits, Target};
use crate::immediate::Colour;
use crate::scene::Input;

const FRAME_STEP_S: f64 = 1.0 / 60.0;

pub struct Session {
    settings: Settings,
    surface: Rc<Surface>,
    stage: Stage,
    ui_input: egui_winit::State,
    controls: Controls,
    overlay: Overlay,
    pace: Pace,

    exhibits: Vec<Exhibit>,
    shown: usize,
    running: Running,
    /// Scenes that have been switched away from, as they were left.
    set_aside: Vec<Option<Running>>,

    /// Stands in for the window when 16-bit colour was asked for and the window has more.
    understudy: Option<Target>,
    screenshot_wanted: bool,
    occluded: bool,
    over: bool,
}

impl Session {
    pub fn open(
        events: &ActiveEventLoop,
        settings: &Settings,
        exhibits: Vec<Exhibit>,
        first: usize,
    ) -> Result<Self> {
        let (gl, surface) = Surface::open(events, settings)?;
        let stage = Stage::new(gl, settings)?;
        let running = exhibits[first].open(&stage.gl)?;
        let (ui, root) = (stage.egui.clone(), egui::ViewportId::ROOT);
        let session = Self {
            settings: settings.clone(),
            ui_input: egui_winit::State::new(ui, root, events, None, None, None),
            pace: Pace::new(&surface.window, settings.vsync),
            surface,
            stage,
            controls: Controls::default(),
            overlay: Overlay::default(),
            set_aside: exhibits.iter().map(|_| None).collect(),
            exhibits,
            shown: first,
            running,
            understudy: None,
            screenshot_wanted: false,
            occluded: false,
            over: false,
        };
        session.show_title();
        session.apply_ui_scale();
        session.surface.window.set_visible(true);
        Ok(session)
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The window procedure. Keys and the pointer wait in egui's queue for the next frame.
    pub fn handle(&mut self, window: WindowId, message: &WindowEvent) {
        // Windows that failed to get a context have last words too.
        if window != self.surface.window.id() {
            return;
        }
        match message {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.over = true,
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            WindowEvent::ScaleFactorChanged { .. } => self.apply_ui_scale(),
            // X11 also reports a move when the window gains the focus, wherever the pointer is.
            WindowEvent::CursorMoved { position: at, .. } => {
                let (at, size) = (dvec2(at.x, at.y), self.surface.size().as_dvec2());
                if at.min_element() >= 0.0 && at.cmplt(size).all() {
                    self.overlay.pointer_moved();
                }
            }
            WindowEvent::Touch(_) => self.overlay.pointer_moved(),
            _ => {}
        }
        let _ = self.ui_input.on_window_event(&self.surface.window, message);
        self.pace.wake();
    }

    /// How long the loop may wait for a message.
    pub fn patience(&self) -> Duration {
        self.pace.patience(self.is_lively())
    }

    pub fn frame_is_due(&mut self) -> bool {
        let reloaded =
            self.settings.shaders.is_some() && self.pace.poll() && self.stage.gl.reload_shaders();
        if reloaded | self.overlay.expire() {
            self.pace.wake();
        }
        !self.over && self.pace.frame_is_due(self.is_lively())
    }

    pub fn draw_frame(&mut self) -> Result<()> {
        self.surface.fit_buffers();
        let size = self.surface.size().max(UVec2::ONE);
        let input = self.next_input();
        self.take_input(&input, size);

        let interval = self.pace.start_frame();
        self.running.tick(Pace::clock_step(interval).as_secs_f64());
        let advancing = Stage::advance(&mut *self.running.scene, self.running.clock.time_s);
        let screenshot_wanted = std::mem::take(&mut self.screenshot_wanted);
        let tapped = self.run_ui(input, screenshot_wanted);

        let window = Target::window(&self.stage.gl, size);
        let target = self.scene_target(size)?.unwrap_or_else(|| window.clone());
        match self.stage.draw(&mut *self.running.scene, &target, advancing) {
            Ok(stats) => self.overlay.count_frame(stats, interval),
            Err(error) if error.downcast_ref().is_some_and(gl::Error::is_fatal) => {
                return Err(error);
            }
            // A student's shader or a child process has gone wrong, and may yet be put right.
            Err(error) => {
                self.overlay.complain(&error);
                self.stage.batcher.clear(Colour::BLACK);
                self.stage.renderer.flush(&mut self.stage.batcher, &target)?;
            }
        }
        if let Some(picture) = target.texture() {
            self.stage.batcher.fill_viewport(picture, Vec2::ZERO, Vec2::ONE);
            self.stage.renderer.flush(&mut self.stage.batcher, &window)?;
        }

        let ui_is_picture = self.running.scene.ui_is_part_of_picture();
        if screenshot_wanted && !ui_is_picture {
            self.take_screenshot(&window);
        }
        self.stage.paint_ui(&window)?;
        if screenshot_wanted && ui_is_picture {
            self.take_screenshot(&window);
        }
        tapped.into_iter().for_each(|command| self.obey(command));
        Ok(())
    }

    pub fn swap(&self) -> Result<()> {
        self.surface.swap()
    }

    /// Whether there is something new to show, and a window to show it in.
    fn is_lively(&self) -> bool {
        let window = &self.surface.window;
        let changing = !self.running.clock.paused || self.stage.egui.has_requested_repaint();
        (changing || self.pace.is_awake())
            && !self.occluded
            && window.is_minimized() != Some(true)
            && self.surface.size().min_element() > 0
    }

    /// The waiting events, up to and including the first press. egui looks for what was pressed under
    /// the frame's last position, so in a slow frame a quick drag would miss what it began on.
    fn next_input(&mut self) -> egui::RawInput {
        let mut input = self.ui_input.take_egui_input(&self.surface.window);
        let is_press =
            |event: &_| matches!(event, egui::Event::PointerButton { pressed: true, .. });
        if let Some(press) = input.events.iter().position(is_press) {
            self.ui_input.egui_input_mut().events = input.events.split_off(press + 1);
            self.pace.wake();
        }
        input
    }

    fn take_input(&mut self, input: &egui::RawInput, size: UVec2) {
        for event in &input.events {
            match self.controls.interpret(event, &self.stage.egui) {
                Some(Action::Host(command)) => self.obey(command),
                Some(Action::Scene(input)) => {
                    let is_its_key = |exhibit: &Exhibit| exhibit.key.map(Input::Key) == Some(input);
                    match self.exhibits.iter().position(is_its_key) {
                        Some(exhibit) => self.obey(Command::Show(exhibit)),
                        None => self.running.scene.input(input, size),
                    }
                }
                None => {}
            }
        }
        if let Some(pinch) = self.stage.egui.multi_touch() {
            self.running.scene.input(Input::Zoom(pinch.zoom_delta), size);
        }
        for file in &input.dropped_files {
            if let Err(error) = self.running.scene.open_file(file.path()) {
                self.overlay.complain(&error);
            }
        }
    }

    fn run_ui(&mut self, input: egui::RawInput, scene_only: bool) -> Option<Command> {
        let (gl, mut tapped) = (self.stage.gl.clone(), None);
        let output = self.stage.run_ui(input, |ui| {
            self.running.scene.ui(ui, &mut self.running.clock);
            if !scene_only {
                let exhibits = (self.exhibits.as_slice(), self.shown);
                tapped = tapped.or(self.overlay.show(ui, &gl, exhibits, &mut self.running));
            }
        });
        self.ui_input.handle_platform_output(&self.surface.window, output);
        tapped
    }

    fn obey(&mut self, command: Command) {
        let (window, clock) = (&self.surface.window, &mut self.running.clock);
        match command {
            Command::Quit => self.over = true,
            Command::ToggleFullscreen => window.set_fullscreen(match window.fullscreen() {
                Some(_) => None,
                None => Some(Fullscreen::Borderless(None)),
            }),
            Command::TogglePause => {
                clock.paused ^= true;
                self.pace.forget_wait();
            }
            Command::Step(frames) => {
                clock.paused = true;
                clock.time_s += f64::from(frames) * FRAME_STEP_S;
            }
            Command::ToggleHelp => self.overlay.show_help ^= true,
            Command::ToggleStats => self.overlay.show_stats ^= true,
            Command::Screenshot => self.screenshot_wanted = true,
            Command::Show(exhibit) if exhibit != self.shown => self.switch_to(exhibit),
            Command::Show(_) => {}
        }
        self.pace.wake();
    }

    fn switch_to(&mut self, exhibit: usize) {
        let left_before = self.set_aside[exhibit].take();
        match left_before.map_or_else(|| self.exhibits[exhibit].open(&self.stage.gl), Ok) {
            Ok(running) => {
                self.set_aside[self.shown] = Some(std::mem::replace(&mut self.running, running));
                self.shown = exhibit;
                self.show_title();
            }
            Err(error) => self.overlay.complain(&error),
        }
    }

    /// Where the scene draws, if not straight into the window.
    fn scene_target(&mut self, size: UVec2) -> Result<Option<Target>> {
        let bits = self.settings.bits;
        let needed = bits.colour == ColourBits::Sixteen && self.surface.format.colour_bits != 16;
        if needed && self.understudy.as_ref().is_none_or(|target| target.size() != size) {
            self.understudy = Some(Target::new(&self.stage.gl, size, bits)?);
        }
        Ok(self.understudy.clone())
    }

    fn take_screenshot(&mut self, window: &Target) {
        let mut arguments = self.exhibits[self.shown].arguments.clone();
        arguments.extend(
            self.settings.shaders.iter().map(|path| format!("--shaders={}", path.display())),
        );
        let ui_scale = self.stage.egui.pixels_per_point();
        if self.running.scene.ui_is_part_of_picture() && ui_scale != 1.0 {
            arguments.push(format!("--ui-scale={ui_scale}"));
        }
        match screenshot::take(window, &self.running, arguments) {
            Ok(path) => self.overlay.tell(format!("Saved {}", path.display())),
            Err(error) => self.overlay.complain(&error),
        }
        self.pace.wake();
    }

    fn show_title(&self) {
        self.surface.window.set_title(&format!("{} - mirrorpond", self.exhibits[self.shown].title));
    }

    fn apply_ui_scale(&self) {
        if let Some(scale) = self.settings.ui_scale {
            self.stage.egui.set_zoom_factor(scale / self.surface.window.scale_factor() as f32);
        }
    }
}
