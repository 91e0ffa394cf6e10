//! A map of where the demo's search can succeed.

use egui::{Color32, Vec2};
use glam::{DVec3, dvec2, dvec3};

use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::diagram::{Plan, Projection, Shading, flat_mirror};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::ink;
use crate::lesson::studio::Studio;
use crate::reflection::DEMO_STEPS;

pub const CHAPTER: Chapter = Chapter {
    title: "Where the search fails",
    text: "Bisection only finds what is in its {bracket}, and the demo's ends where the line to the \
        {point} passes nearest the {centre}. That holds the answer while the point is nearer the \
        centre than the {eye} is. {bounced|Farther out} it does not, and more steps only close \
        in on the wrong end. The demo never goes there. The exact mode can zoom, so it brackets \
        the angle at the centre, and finds the true {spot} everywhere.",
    listing: excerpt!("src/reflection/search.rs", "nearest_on_line", "bracket_holds"),
    open: open::<Map>,
};

struct Map {
    point: DVec3,
    failing: Shading,
    hidden: Shading,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            failing: Shading::default(),
            hidden: Shading::default(),
            point: dvec3(-7.4, 6.4, 0.0),
        }
    }
}

impl Illustration for Map {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.hint("Drag the point, or move it with the arrows.");
        let (plan, mirror) = (Plan::new(figure.area, dvec2(-2.5, 0.0), 19.0), flat_mirror(6.0));
        self.hidden
            .paint(figure, &plan, ink::WRONG.gamma_multiply(0.33), |point| !mirror.shows(point));
        self.failing.paint(figure, &plan, ink::BOUNCED.gamma_multiply(0.2), |point| {
            mirror.shows(point) && !mirror.bracket_holds(point)
        });
        plan.circle(figure, mirror.centre, mirror.eye.length(), Color32::TRANSPARENT, ink::GLASS);
        plan.sphere(figure, &mirror);
        figure.label(
            plan.at(dvec3(0.0, -mirror.eye.length(), 0.0)),
            Vec2::DOWN,
            "as far out as the eye",
            ink::FAINT,
        );

        figure.label(plan.at(dvec3(4.1, 0.0, 0.0)), Vec2::ZERO, "no reflection", ink::WRONG);
        figure.label(plan.at(dvec3(-8.6, -7.6, 0.0)), Vec2::ZERO, "the search fails", ink::BOUNCED);

        let [moved] = figure.handles([(plan.at(self.point), ink::POINT)]);
        self.point = moved.map_or(self.point, |at| plan.point(at));
        if let Some((spot, first)) =
            mirror.solve(self.point).zip(mirror.search_steps(self.point).next())
        {
            let found = mirror.search(self.point, DEMO_STEPS);
            let onward = (found - mirror.eye).normalize().reflect(found / mirror.radius);
            figure.dashed(plan.between(first.far, self.point), ink::FAINT);
            figure.line(plan.between(first.near, first.far), 6.0, ink::BRACKET);
            figure.label(
                plan.at(first.near.midpoint(first.far) - 0.3 * DVec3::X),
                Vec2::LEFT,
                "bracket",
                ink::BRACKET,
            );
            figure.line(plan.between(mirror.eye, found), 1.2, ink::BOUNCED);
            figure.arrow(
                plan.between(found, found + onward * found.distance(self.point)),
                ink::BOUNCED,
            );
            plan.light_path(figure, &mirror, spot, self.point);
            figure.dot(
                plan.at(found),
                ink::BOUNCED,
                "the demo's spot",
                Vec2::new(-0.4, spot.y.signum() as f32),
            );
            figure.dot(plan.at(spot), ink::SPOT, "spot", Vec2::new(0.0, -spot.y.signum() as f32));
            figure.caption(format!(
                "After ten steps the demo is {:.3} from the true spot.",
                found.distance(spot)
            ));
        } else {
            figure.caption("This point has no reflection.");
        }
        figure.dot(plan.at(mirror.eye), ink::EYE, "eye", Vec2::new(-1.0, -0.6));
        figure.dot(plan.at(mirror.centre), ink::CENTRE, "centre", Vec2::DOWN);
        figure.dot(plan.at(self.point), ink::POINT, "point", Vec2::UP);
    }
}
