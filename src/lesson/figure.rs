//! The right of the slide: a chapter's controls, and the marks that it draws over its picture.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::ink;
use crate::sphere::Camera;

/// Sizes in points, on a slide of the standard size.
pub const STRIP_HEIGHT: f32 = 76.0;
const LABEL: f32 = 17.0;
const DOT_RADIUS: f32 = 5.5;
const HANDLE_RADIUS: f32 = 13.0;
const NUDGE: f32 = 8.0;

const DEGREES_PER_POINT: f64 = 0.35;
const DEGREES_PER_NUDGE: f64 = 3.0;

/// What the keyboard has asked of the figure since the last frame.
#[derive(Debug, Clone, Copy, Default)]
pub struct Keys {
    /// Presses of the arrows: right and down are positive.
    pub nudge: Vec2,
    /// Presses of Enter, which passes the arrows to the next handle.
    pub turns: usize,
}

pub struct Figure<'a> {
    ui: &'a mut Ui,
    pub painter: Painter,
    /// Where the picture is.
    pub area: Rect,
    /// Under it: the caption and the slider.
    strip: Rect,
    /// The slide's size, as a share of the standard one.
    pub scale: f32,
    keys: Keys,
    /// Whether the arrows are still free for [`orbit`](Self::orbit).
    arrows_free: bool,
    backdrop: egui::Response,
}

impl<'a> Figure<'a> {
    pub fn new(ui: &'a mut Ui, area: Rect, strip: Rect, scale: f32, keys: Keys) -> Self {
        ui.painter().rect_filled(strip, 0.0, ink::PAGE);
        let backdrop = ui.interact(area, egui::Id::unique("figure"), Sense::DRAG);
        Self {
            painter: ui.painter_at(area),
            ui,
            area,
            strip,
            scale,
            keys,
            arrows_free: true,
            backdrop,
        }
    }

    /// A line under the picture, which says what it shows just now.
    pub fn caption(&self, text: impl ToString) {
        let at = self.strip.center_top() + vec2(0.0, 10.0 * self.scale);
        self.ui.painter().text(at, Align2::CENTER_TOP, text, self.font(), Color32::WHITE);
    }

    /// Says what to drag, where there is no slider.
    pub fn hint(&self, text: &str) {
        self.ui.painter().text(
            self.track().center(),
            Align2::CENTER_CENTER,
            text,
            self.small_font(),
            ink::FAINT,
        );
    }

    /// The one thing to scrub. The left and right arrows move it by `step`.
    pub fn slider(&mut self, name: &str, value: &mut f64, range: RangeInclusive<f64>, step: f64) {
        let (track, (low, high)) = (self.track(), range.into_inner());
        let response = self.ui.interact(
            track.expand(18.0 * self.scale),
            egui::Id::unique("slider"),
            Sense::DRAG,
        );
        let before = *value;
        if let Some(pointer) = response.interact_pointer_pos() {
            *value = low + (high - low) * f64::from((pointer.x - track.left()) / track.width());
        }
        *value += step * f64::from(std::mem::take(&mut self.keys.nudge.x));
        if *value != before {
            *value = (low + ((*value - low) / step).round() * step).clamp(low, high);
        }

        let painter = self.ui.painter();
        let place =
            |value: f64| track.lerp_inside(vec2(((value - low) / (high - low)) as f32, 0.5));
        painter.line_segment([place(low), place(high)], self.stroke(4.0, ink::GLASS));
        painter.line_segment([place(low), place(*value)], self.stroke(4.0, ink::FAINT));
        let stops = ((high - low) / step).round() as usize;
        for stop in (0..=stops).filter(|_| stops <= 12) {
            painter.circle_filled(place(low + stop as f64 * step), 4.0 * self.scale, ink::FAINT);
        }
        painter.circle_filled(place(*value), 9.0 * self.scale, Color32::WHITE);
        painter.text(
            place(low) - vec2(20.0 * self.scale, 0.0),
            Align2::RIGHT_CENTER,
            name,
            self.small_font(),
            ink::TEXT,
        );
    }

    /// A slider of whole numbers.
    pub fn stepper(&mut self, name: &str, value: &mut u32, range: RangeInclusive<u32>) {
        let mut real = f64::from(*value);
        self.slider(name, &mut real, f64::from(*range.start())..=f64::from(*range.end()), 1.0);
        *value = real as u32;
    }

    /// Things to drag, one of which the arrows move. Returns where each that has moved is now.
    pub fn handles<const N: usize>(&mut self, handles: [(Pos2, Color32); N]) -> [Option<Pos2>; N] {
        self.arrows_free = false;
        std::array::from_fn(|k| {
            let ((at, colour), radius) = (handles[k], HANDLE_RADIUS * self.scale);
            let reach = Rect::from_center_size(at, Vec2::splat(3.6 * radius));
            let response = self.ui.interact(reach, egui::Id::unique(("handle", k)), Sense::DRAG);
            let has_arrows = self.keys.turns % N == k;
            let nudged = (has_arrows && self.keys.nudge != Vec2::ZERO)
                .then(|| at + self.keys.nudge * NUDGE * self.scale);
            let moved = response
                .interact_pointer_pos()
                .or(nudged)
                .map(|to| self.area.shrink(radius).clamp(to));

            let fill = colour.gamma_multiply(if response.hovered() { 0.45 } else { 0.2 });
            self.painter.circle(
                moved.unwrap_or(at),
                radius,
                fill,
                self.stroke(if has_arrows { 2.0 } else { 0.8 }, colour),
            );
            response.on_hover_cursor(egui::CursorIcon::Grab);
            moved
        })
    }

    /// Lets a drag on the picture, and any arrows not yet taken, turn a camera.
    pub fn orbit(&mut self, camera: &mut Camera) {
        let dragged = self.backdrop.drag_delta() / self.scale;
        let nudged = if self.arrows_free { self.keys.nudge } else { Vec2::ZERO };
        camera.yaw_deg +=
            f64::from(dragged.x) * DEGREES_PER_POINT + f64::from(nudged.x) * DEGREES_PER_NUDGE;
        camera.pitch_deg +=
            f64::from(dragged.y) * DEGREES_PER_POINT + f64::from(nudged.y) * DEGREES_PER_NUDGE;
        camera.pitch_deg = camera.pitch_deg.clamp(-10.0, 85.0);
    }

    pub fn line(&self, points: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        self.painter.line(points.into_iter().collect(), self.stroke(width, colour));
    }

    pub fn dashed(&self, ends: [Pos2; 2], colour: Color32) {
        // An end far off the picture would make dashes without number.
        let [from, to] = ends;
        let to =
            from + (to - from) * (2.0 * self.area.size().length() / from.distance(to)).min(1.0);
        let (dash, gap) = (7.0 * self.scale, 5.0 * self.scale);
        self.painter.extend(Shape::dashed_line(&[from, to], self.stroke(1.8, colour), dash, gap));
    }

    pub fn arrow(&self, [from, to]: [Pos2; 2], colour: Color32) {
        let back = (from - to).normalized() * 12.0 * self.scale;
        self.line([from, to + 0.8 * back], 2.2, colour);
        let head = vec![to, to + back + 0.4 * back.rot90(), to + back - 0.4 * back.rot90()];
        self.painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
    }

    /// A dot, with its name on the side that `side` points to.
    pub fn dot(&self, at: Pos2, colour: Color32, name: &str, side: Vec2) {
        self.painter.circle(at, DOT_RADIUS * self.scale, colour, self.stroke(1.5, Color32::BLACK));
        self.label(at + side.normalized() * 17.0 * self.scale, side, name, colour);
    }

    /// Words on a dark ground, lying on the side of `at` that `side` points to, and kept in the picture.
    pub fn label(&self, at: Pos2, side: Vec2, text: &str, colour: Color32) {
        if text.is_empty() || !self.area.contains(at) {
            return;
        }
        let text = self.painter.layout_no_wrap(text.into(), self.font(), colour);
        let size = text.size() + vec2(10.0, 4.0) * self.scale;
        let outwards = side / side.abs().max_elem().max(f32::EPSILON);
        let centre = self.area.shrink2(size / 2.0);
        let centre = (at + outwards * size / 2.0).min(centre.max).max(centre.min);
        self.painter.rect_filled(
            Rect::from_center_size(centre, size),
            4.0 * self.scale,
            Color32::from_black_alpha(205),
        );
        self.painter.galley(centre - text.size() / 2.0, text, colour);
    }

    /// The picture as two, side by side, with their titles.
    pub fn halves(&self, titles: [&str; 2]) -> [Rect; 2] {
        let halves = <[Rect; 2]>::from(self.area.split_left_right_at_fraction(0.5));
        self.line([self.area.center_top(), self.area.center_bottom()], 3.0, ink::PAGE);
        for (half, title) in halves.iter().zip(titles) {
            self.label(
                half.center_bottom() - vec2(0.0, 12.0 * self.scale),
                Vec2::UP,
                title,
                Color32::WHITE,
            );
        }
        halves
    }

    pub fn stroke(&self, width: f32, colour: Color32) -> Stroke {
        Stroke::new(width * self.scale, colour)
    }

    fn font(&self) -> FontId {
        FontId::proportional(LABEL * self.scale)
    }

    fn small_font(&self) -> FontId {
        FontId::proportional(0.88 * LABEL * self.scale)
    }

    fn track(&self) -> Rect {
        let centre = self.strip.center_bottom() - vec2(0.0, 22.0 * self.scale);
        Rect::from_center_size(centre, vec2(0.56 * self.strip.width(), 0.0))
    }
}
