//! The controls, in a strip under the picture, and each teaching layer's caption.

use clap::ValueEnum;
use egui::{Align2, Color32, Slider, SliderClamping, Ui};

use glam::UVec2;

use super::{Keepsake, Origin, RiverScene, name_of};
use crate::river::world::limits;
use crate::river::{Layer, MapKey};

/// The room that the controls want: the width at which they fit in two rows, and the height of
/// those.
pub const PANEL_PT: UVec2 = UVec2::new(1000, 72);
const ROW_PT: f32 = 24.0;
const MARGIN_PT: f32 = 8.0;
/// Past this the wind does no more to the picture.
const SLIDER_WIND_M_S: f32 = 12.0;

const NEWS_LINGERS_S: f64 = 5.0;

/// What came of a save.
pub struct News {
    pub text: String,
    /// On the UI's clock, from when it is first shown.
    pub until_s: Option<f64>,
}

/// Starts a group about `width_pt` wide, on a new line if it would be split.
fn heading(ui: &mut Ui, label: &str, width_pt: f32) {
    if ui.available_size_before_wrap().x < width_pt.min(ui.max_rect().width()) {
        ui.end_row();
    }
    ui.set_row_height(ROW_PT);
    ui.label(label);
}

/// A row of buttons, one for each choice. Returns the one tapped.
fn choices<T: ValueEnum + PartialEq + Copy>(ui: &mut Ui, label: &str, now: Option<T>) -> Option<T> {
    heading(ui, label, 35.0 + 60.0 * T::value_variants().len() as f32);
    let mut tapped = None;
    for &choice in T::value_variants() {
        if ui.selectable_label(now == Some(choice), name_of(choice)).clicked() {
            tapped = Some(choice);
        }
    }
    ui.separator();
    tapped
}

/// Returns the slider's new value, if the user moved it.
fn slider(
    ui: &mut Ui,
    label: &str,
    mut value: f32,
    range: std::ops::RangeInclusive<f32>,
    unit: &str,
) -> Option<f32> {
    heading(ui, label, 200.0);
    let response = ui.add(
        Slider::new(&mut value, range)
            .clamping(SliderClamping::Edits)
            .fixed_decimals(1)
            .suffix(unit),
    );
    ui.separator();
    (response.changed() && value.is_finite()).then_some(value)
}

impl RiverScene {
    pub(super) fn panel(&mut self, ui: &egui::Context) {
        let mut height_pt = 0.0;
        if self.shows_panel {
            let area = egui::Area::new(egui::Id::unique("river controls"))
                .anchor(Align2::LEFT_BOTTOM, [0.0, 0.0]);
            let frame = egui::Frame::NONE
                .fill(ui.global_style().visuals.panel_fill)
                .inner_margin(MARGIN_PT);
            let width_pt = ui.content_rect().width() - 2.0 * MARGIN_PT;
            let shown = area.show(ui, |ui| {
                frame.show(ui, |ui| {
                    ui.set_width(width_pt.max(0.0));
                    let spacing = ui.spacing_mut();
                    (spacing.button_padding, spacing.interact_size.y) =
                        (egui::vec2(6.0, 4.0), ROW_PT);
                    spacing.item_spacing = egui::vec2(4.0, 4.0);
                    ui.horizontal_wrapped(|ui| {
                        self.world_controls(ui);
                        self.view_controls(ui);
                    });
                })
            });
            height_pt = shown.response.rect.height();
        }
        self.panel_px = (height_pt * ui.pixels_per_point()) as u32;
        self.caption(ui, height_pt);
    }

    fn world_controls(&mut self, ui: &mut Ui) {
        let preset = if let Origin::Preset(preset) = self.origin { Some(preset) } else { None };
        if let Some(preset) = choices(ui, "Scene", preset) {
            self.choose_preset(preset);
        }
        if let Some(kind) = choices(ui, "Bank", Some(self.river.world().bank.kind)) {
            self.edit(|world| world.bank.kind = kind);
        }
        if let Some(hour) = choices(ui, "Hour", Some(self.river.world().hour)) {
            self.choose_hour(hour);
        }
        if let Some(water) = choices(ui, "Water", Some(self.river.world().water)) {
            self.edit(|world| world.water = water);
        }
        if let Some(wind_m_s) =
            slider(ui, "Wind", self.river.world().wind_m_s, 0.0..=SLIDER_WIND_M_S, " m/s")
        {
            self.edit(|world| world.wind_m_s = wind_m_s);
        }
    }

    fn view_controls(&mut self, ui: &mut Ui) {
        if let Some(layer) = choices(ui, "Layer", Some(self.layer)) {
            self.show(layer, self.probe);
        }
        if let Some(pitch_deg) =
            slider(ui, "Tilt", self.river.world().camera.pitch_deg, limits::PITCH_DEG, "°")
        {
            self.move_camera(|camera| camera.pitch_deg = pitch_deg);
        }
        heading(ui, "Seed", 130.0);
        let mut seed = self.river.world().seed;
        if ui.add(egui::DragValue::new(&mut seed).speed(0.1).update_while_editing(false)).changed()
        {
            self.edit(|world| world.seed = seed);
        }
        if ui.button("next").clicked() {
            self.next_seed();
        }
        ui.separator();
        heading(ui, "Save", 170.0);
        for (label, keepsake) in
            [("PNG", Keepsake::Png), ("GIF", Keepsake::Gif), ("world", Keepsake::World)]
        {
            if ui.button(label).clicked() {
                self.save(keepsake);
            }
        }
        ui.separator();
        if ui.button("Reset").clicked() {
            self.reset();
        }
    }

    /// What the layer means, or for a while what was saved.
    fn caption(&mut self, ui: &egui::Context, above_pt: f32) {
        let now_s = ui.input(|input| input.time);
        self.news.take_if(|news| now_s > *news.until_s.get_or_insert(now_s + NEWS_LINGERS_S));
        if self.layer == Layer::Painted && self.news.is_none() {
            return;
        }
        if self.news.is_some() {
            // Even while paused, so that it is taken down.
            ui.request_repaint();
        }
        let area = egui::Area::new(egui::Id::unique("river caption")).interactable(false);
        area.anchor(Align2::LEFT_BOTTOM, [MARGIN_PT, -MARGIN_PT - above_pt]).show(ui, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_max_width(0.96 * ui.ctx().content_rect().width());
                ui.horizontal_wrapped(|ui| match (&self.news, self.layer) {
                    (Some(news), _) => drop(ui.strong(&news.text)),
                    (None, Layer::Mirror) => legend(ui, &MapKey::ALL[MapKey::Copied as usize..]),
                    (None, Layer::Section) => {
                        ui.label("Point at the water. Dashed: the eye's own ray to the pixel that is copied.");
                        legend(ui, &MapKey::ALL[MapKey::MirrorsSky as usize..MapKey::Thread as usize]);
                    }
                    _ => drop(ui.label("How light each pixel would be, before any mark is made.")),
                });
            });
        });
    }
}

fn legend(ui: &mut Ui, keys: &[MapKey]) {
    for key in keys {
        let (colour, meaning) = key.legend();
        let [red, green, blue] = colour.0;
        egui::color_picker::show_color(
            ui,
            Color32::from_rgb(red, green, blue),
            egui::Vec2::splat(12.0),
        );
        ui.add(egui::Label::new(meaning).extend());
    }
}
