//! The host's own UI: the switcher, the help sheet, frame statistics and notices.

use std::io::Write;
use std::time::{Duration, Instant};

use egui::{Align2, Color32, RichText};

use super::Exhibit;
use super::controls::{COMMON_KEYS, Command};
use super::exhibit::Running;
use super::stage::FrameStats;
use crate::gl::Gl;

const SWITCHER_LINGERS: Duration = Duration::from_millis(2500);
const NEWS_LINGERS: Duration = Duration::from_secs(4);
const ERROR_LINGERS: Duration = Duration::from_secs(12);
const MARGIN_PT: f32 = 8.0;
/// How much of each frame's time goes into the averages that are shown.
const STATS_SMOOTHING: f64 = 0.08;
const ERROR_COLOUR: Color32 = Color32::from_rgb(255, 140, 120);

#[derive(Default)]
pub struct Overlay {
    pub show_help: bool,
    pub show_stats: bool,
    switcher_until: Option<Instant>,
    notice: Option<(RichText, Instant)>,
    last_frame: FrameStats,
    frame_ms: f64,
    build_ms: f64,
}

impl Overlay {
    pub fn pointer_moved(&mut self) {
        self.switcher_until = Some(Instant::now() + SWITCHER_LINGERS);
    }

    pub fn tell(&mut self, news: String) {
        self.notice = Some((RichText::new(news).strong(), Instant::now() + NEWS_LINGERS));
    }

    pub fn complain(&mut self, error: &anyhow::Error) {
        let text = RichText::new(format!("{error:#}")).color(ERROR_COLOUR);
        // It may come every frame. A terminal that has gone is no reason to stop.
        if self.notice.as_ref().is_none_or(|(shown, _)| *shown != text) {
            writeln!(std::io::stderr(), "mirrorpond: {error:#}").ok();
        }
        self.notice = Some((text, Instant::now() + ERROR_LINGERS));
    }

    pub fn count_frame(&mut self, stats: FrameStats, interval: Duration) {
        let follow = |mean: &mut f64, time: Duration| {
            *mean += (time.as_secs_f64() * 1000.0 - *mean) * STATS_SMOOTHING;
        };
        follow(&mut self.frame_ms, interval);
        follow(&mut self.build_ms, stats.build);
        self.last_frame = stats;
    }

    /// Takes down what has been up long enough, and says whether there was anything.
    pub fn expire(&mut self) -> bool {
        let now = Instant::now();
        self.switcher_until.take_if(|until| *until <= now).is_some()
            | self.notice.take_if(|(_, until)| *until <= now).is_some()
    }

    /// Returns what the user tapped.
    pub fn show(
        &mut self,
        ui: &egui::Context,
        gl: &Gl,
        (exhibits, shown): (&[Exhibit], usize),
        running: &mut Running,
    ) -> Option<Command> {
        if self.show_help {
            card(ui, "help", Align2::CENTER_CENTER, |ui| help(ui, exhibits, running));
        }
        if self.show_stats {
            card(ui, "stats", Align2::LEFT_TOP, |ui| self.stats(ui, gl, running));
        }
        let shader_error = gl.shader_error().map(|error| RichText::new(error.to_string()));
        let shader_error = shader_error.map(|text| text.monospace().color(ERROR_COLOUR));
        if let Some(text) = shader_error.or(self.notice.as_ref().map(|(text, _)| text.clone())) {
            card(ui, "notice", Align2::CENTER_BOTTOM, |ui| {
                ui.set_max_width(0.8 * ui.ctx().content_rect().width());
                ui.label(text);
            });
        }

        self.switcher_until?;
        card(ui, "switcher", Align2::RIGHT_TOP, |ui| {
            ui.spacing_mut().button_padding = egui::vec2(8.0, 6.0);
            ui.set_max_width((ui.ctx().content_rect().width() - 4.0 * MARGIN_PT).max(0.0));
            let tapped = ui.horizontal_wrapped(|ui| self.switcher(ui, (exhibits, shown), running));

            ui.horizontal(|ui| running.scene.tools(ui));
            if ui.ui_contains_pointer() {
                self.pointer_moved();
            }
            tapped.inner
        })
    }

    fn switcher(
        &self,
        ui: &mut egui::Ui,
        (exhibits, shown): (&[Exhibit], usize),
        running: &Running,
    ) -> Option<Command> {
        let scenes = exhibits.iter().enumerate();
        let scenes = scenes.map(|(k, exhibit)| (exhibit.title, k == shown, Command::Show(k)));
        let tools = [
            ("Pause", running.clock.paused, Command::TogglePause),
            ("Full screen", false, Command::ToggleFullscreen),
            ("Keys", self.show_help, Command::ToggleHelp),
            ("Leave", false, Command::Quit),
        ];
        let mut tapped = None;
        for (k, (label, lit, command)) in scenes.chain(tools).enumerate() {
            if k == exhibits.len() {
                ui.separator();
            }
            if ui.selectable_label(lit, label).clicked() {
                tapped = Some(command);
            }
        }
        tapped
    }

    fn stats(&self, ui: &mut egui::Ui, gl: &Gl, running: &Running) {
        let (frame_ms, counts) = (self.frame_ms, self.last_frame.counts);
        let lines = [
            format!("{frame_ms:6.2} ms a frame, {:.0} a second", 1000.0 / frame_ms),
            format!("{:6.2} ms of it building", self.build_ms),
            format!("{:6} draw calls, {} vertices", counts.draw_calls, counts.vertices),
            format!("{:.3} s on the clock", running.clock.time_s),
            format!("{} on {}", gl.api(), gl.driver().renderer),
        ];
        ui.add(egui::Label::new(RichText::new(lines.join("\n")).monospace().strong()).extend());
    }
}

fn help(ui: &mut egui::Ui, exhibits: &[Exhibit], running: &Running) {
    let scenes = exhibits.iter().filter_map(|exhibit| Some((exhibit.key?.name(), exhibit.title)));
    let rows = running.scene.keys().iter().chain(COMMON_KEYS).copied().chain(scenes);
    egui::Grid::new("keys").spacing([24.0, 3.0]).min_row_height(0.0).show(ui, |ui| {
        for (keys, effect) in rows {
            ui.strong(keys);
            ui.label(effect);
            ui.end_row();
        }
    });
}

fn card<T>(
    ui: &egui::Context,
    name: &str,
    place: Align2,
    contents: impl FnOnce(&mut egui::Ui) -> T,
) -> T {
    egui::Area::new(egui::Id::unique(name))
        .order(egui::Order::Foreground)
        .anchor(place, -MARGIN_PT * place.to_sign())
        .show(ui, |ui| egui::Frame::popup(ui.style()).show(ui, contents).inner)
        .inner
}
