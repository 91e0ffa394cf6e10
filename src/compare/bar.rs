//! The text on and under the pictures.

use egui::{Align2, Color32, DragValue, FontId, RichText};

use super::layout::Panel;
use super::measurement::Measurement;
use super::{Against, Layout, Options};
use crate::gl::Rect;
use crate::scene::Clock;

pub const HEIGHT_PT: f32 = 68.0;
const TEXT_PT: f32 = 14.0;

/// Names each panel in its corner, with its frame time.
pub fn label_panels(
    ui: &egui::Context,
    panels: &[(Panel, Rect)],
    [port, reference]: [String; 2],
    wipe: f32,
) {
    let painter = ui.layer_painter(egui::LayerId::background());
    for &(panel, Rect { corner, size }) in panels {
        let points = |pixels: glam::UVec2| {
            egui::vec2(pixels.x as f32, pixels.y as f32) / ui.pixels_per_point()
        };
        let area = egui::Rect::from_min_size(points(corner).to_pos2(), points(size));
        let label = |place: Align2, text: &str| {
            let text =
                painter.layout_no_wrap(text.into(), FontId::proportional(TEXT_PT), Color32::WHITE);
            let at = place.align_size_within_rect(text.size(), area.shrink(12.0));
            painter.rect_filled(
                at.expand2(egui::vec2(7.0, 4.0)),
                4.0,
                Color32::from_black_alpha(200),
            );
            painter.galley(at.min, text, Color32::WHITE);
        };
        match panel {
            Panel::Port => label(Align2::LEFT_BOTTOM, &port),
            Panel::Reference => label(Align2::LEFT_BOTTOM, &reference),
            Panel::Difference => {
                label(Align2::LEFT_BOTTOM, "Difference ×16, with wrong pixels in magenta")
            }
            Panel::Wipe => {
                let grip = area.lerp_inside(egui::vec2(wipe, 0.12));
                painter.vline(grip.x, area.y_range(), (1.0, Color32::from_white_alpha(160)));
                painter.circle(grip, 13.0, Color32::from_black_alpha(200), (1.5, Color32::WHITE));
                painter.text(
                    grip,
                    Align2::CENTER_CENTER,
                    "‹ ›",
                    FontId::proportional(18.0),
                    Color32::WHITE,
                );
                label(Align2::LEFT_BOTTOM, &port);
                label(Align2::RIGHT_BOTTOM, &reference);
            }
        }
    }
}

/// The verdict, and the controls. What they change in `options` is for the caller to act on.
pub fn show(ui: &egui::Context, options: &mut Options, clock: &mut Clock, verdict: RichText) {
    let bar =
        egui::Area::new(egui::Id::unique("compare bar")).anchor(Align2::LEFT_BOTTOM, [12.0, -8.0]);
    bar.show(ui, |ui| {
        ui.style_mut().override_font_id = Some(FontId::proportional(TEXT_PT));
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.label(verdict);
        ui.horizontal(|ui| {
            for layout in Layout::ALL {
                ui.selectable_value(&mut options.layout, layout, layout.label());
            }
            ui.separator();
            ui.selectable_value(&mut options.against, Against::Demo, "C++ demo");
            ui.selectable_value(&mut options.against, Against::RayTracer, "Ray tracer");
            ui.separator();
            ui.toggle_value(&mut options.sphere.exact, "Exact");
            ui.separator();

            let time =
                DragValue::new(&mut clock.time_s).speed(0.01).fixed_decimals(3).range(-1e9..=1e9);
            let time = ui.add(time.prefix("time ").suffix(" s").clamp_existing_to_range(false));
            clock.paused |= time.dragged() || time.has_focus();
            let camera = &mut options.sphere.camera;
            for (name, angle) in [("yaw ", &mut camera.yaw_deg), ("pitch ", &mut camera.pitch_deg)]
            {
                let angle = DragValue::new(angle).speed(0.1).fixed_decimals(1).range(-1e9..=1e9);
                ui.add(angle.prefix(name).suffix("°"));
            }
        });
    });
}

pub fn verdict(measurement: &Measurement, against_ray_tracer: bool) -> RichText {
    let Measurement {
        wrong_share_of_picture: picture,
        wrong_share_of_disc: disc,
        allowed_levels,
        ..
    } = measurement;
    let (width, height) = measurement.port.dimensions();
    let test =
        if against_ray_tracer { "lie outside the ray tracer's 3×3 range" } else { "differ" };
    RichText::new(format!(
        "Pixels that {test} by more than {allowed_levels} levels: {:.3}% of the {width}×{height} picture, {:.3}% of the sphere's disc.",
        100.0 * picture,
        100.0 * disc
    ))
    .color(Color32::WHITE)
}
