//! The demo's search, a step at a time, on the worked example.

use egui::{Align2, FontId, Vec2, vec2};
use glam::{dvec2, dvec3};

use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::diagram::{Plan, Projection, flat_mirror};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::ink;
use crate::lesson::studio::Studio;
use crate::reflection::{DEMO_STEPS, Step};

pub const CHAPTER: Chapter = Chapter {
    title: "Halve it, ten times",
    text: "Equal angles make a quartic, so the demo searches. Its {bracket} lies on the line from \
        the {eye} to the {point}. Push the bracket's {middle} out from the {centre} onto the \
        glass, and try that {spot}, as in the last chapter. If the {bounced|bounced ray} bends \
        less than the {wanted|wanted one}, the answer is in the near half; if more, in the far \
        half.",
    listing: excerpt!("src/reflection/search.rs", "halve", "search_steps"),
    open: open::<Search>,
};

/// The table's share of the figure's height.
const TABLE_SHARE: f32 = 0.42;

struct Search {
    step: u32,
}

impl Default for Search {
    fn default() -> Self {
        Self { step: 3 }
    }
}

impl Illustration for Search {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.stepper("step", &mut self.step, 1..=DEMO_STEPS);
        let (drawing, table) = figure.area.split_top_bottom_at_fraction(1.0 - TABLE_SHARE);
        let plan = Plan::new(drawing, dvec2(-6.3, 2.0), 19.5);
        let (mirror, point) = (flat_mirror(15.0), dvec3(0.0, 4.0, 0.0));
        let steps: Vec<_> = mirror.search_steps(point).take(DEMO_STEPS as usize).collect();
        let Step { near, far, spot, .. } = steps[self.step as usize - 1];
        let (middle, normal) = (near.midpoint(far), spot / mirror.radius);

        plan.sphere(figure, &mirror);
        figure.line(plan.between(mirror.eye, point), 1.0, ink::FAINT);
        figure.line(plan.between(near, far), 7.0, ink::BRACKET);
        figure.dashed(plan.between(mirror.centre, middle), ink::CENTRE);
        plan.light_path(figure, &mirror, spot, point);
        let bounced = spot + (spot - mirror.eye).normalize().reflect(normal) * 4.6;
        figure.arrow(plan.between(spot, bounced), ink::BOUNCED);
        figure.label(plan.at(bounced), Vec2::UP, "bounced", ink::BOUNCED);
        figure.dot(plan.at(middle), ink::BRACKET, "middle", vec2(-1.0, -1.0));
        figure.dot(plan.at(mirror.eye), ink::EYE, "eye", Vec2::DOWN);
        figure.dot(plan.at(mirror.centre), ink::CENTRE, "centre", Vec2::DOWN);
        figure.dot(plan.at(point), ink::POINT, "point", Vec2::RIGHT);
        figure.dot(plan.at(spot), ink::SPOT, "spot", vec2(-1.0, 1.0));

        let error = mirror.solve(point).map_or(0.0, |answer| answer.distance(spot));
        figure.caption(format!(
            "After step {}, the spot is {error:.4} from the true one.",
            self.step
        ));
        draw_table(figure, table, &steps, self.step as usize);
    }
}

fn draw_table(figure: &Figure, area: egui::Rect, steps: &[Step], current: usize) {
    let inks = [ink::FAINT, ink::BRACKET, ink::BOUNCED, ink::POINT, ink::TEXT];
    let rights = [0.12, 0.29, 0.46, 0.62, 0.95];
    let heading = ["step", "length", "bounced", "wanted", "so keep"].map(String::from);
    let rows = steps.iter().zip(1..).map(|(Step { near, far, bounced, wanted, .. }, number)| {
        let half = if bounced > wanted { "the near half" } else { "the far half" };
        [
            number.to_string(),
            format!("{:.3}", near.distance(*far)),
            format!("{bounced:.3}"),
            format!("{wanted:.3}"),
            half.into(),
        ]
    });

    for (row, cells) in [heading].into_iter().chain(rows).enumerate() {
        let strength = match row {
            _ if row == 0 || row == current => 1.0,
            _ if row < current => 0.75,
            _ => 0.5,
        };
        for ((cell, colour), right) in cells.into_iter().zip(inks).zip(rights) {
            let at = area.lerp_inside(vec2(right, row as f32 / (DEMO_STEPS as f32 + 1.5)));
            figure.painter.text(
                at,
                Align2::RIGHT_TOP,
                cell,
                FontId::monospace(16.0 * figure.scale),
                colour.gamma_multiply(strength),
            );
        }
    }
}
