//! A map of the demo's visibility test.

use egui::{Vec2, pos2};
use glam::{DVec3, dvec2, dvec3};

use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::diagram::{Plan, Projection, Shading, flat_mirror};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::ink;
use crate::lesson::studio::Studio;

pub const CHAPTER: Chapter = Chapter {
    title: "Which points have no reflection",
    text: "A mirror ball shows nearly everything, even things far behind it, squeezed against its \
        rim. It misses only {wrong|what it hides from the eye}: its own inside, and the cone \
        behind it. A {point} between the {eye} and the sphere does show: we see its far side. \
        The demo drops any triangle with a corner in the red, so things vanish in small bites.",
    listing: excerpt!("src/reflection/search.rs", "demo_shows"),
    open: open::<Map>,
};

struct Map {
    point: DVec3,
    shading: Shading,
}

impl Default for Map {
    fn default() -> Self {
        Self { shading: Shading::default(), point: dvec3(4.2, 5.4, 0.0) }
    }
}

impl Illustration for Map {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.hint("Drag the point, or move it with the arrows.");
        let (plan, mirror) = (Plan::new(figure.area, dvec2(0.0, 0.0), 17.0), flat_mirror(7.0));
        self.shading.paint(figure, &plan, ink::WRONG.gamma_multiply(0.33), |point| {
            !mirror.demo_shows(point)
        });
        plan.circle(figure, mirror.centre, mirror.radius, egui::Color32::TRANSPARENT, ink::TEXT);
        figure.label(
            pos2(figure.area.lerp_inside(Vec2::splat(0.82)).x, plan.at(mirror.centre).y),
            Vec2::ZERO,
            "no reflection",
            ink::WRONG,
        );

        let [moved] = figure.handles([(plan.at(self.point), ink::POINT)]);
        self.point = moved.map_or(self.point, |at| plan.point(at));
        figure.dashed(plan.between(mirror.eye, self.point), ink::FAINT);
        match mirror.solve(self.point).filter(|_| mirror.demo_shows(self.point)) {
            Some(spot) => {
                plan.light_path(figure, &mirror, spot, self.point);
                figure.dot(
                    plan.at(spot),
                    ink::SPOT,
                    "spot",
                    Vec2::new(spot.x as f32, -spot.y as f32),
                );
                let across = (spot - mirror.eye).angle_between(-mirror.eye)
                    / (mirror.radius / mirror.eye.length()).asin();
                figure.caption(format!(
                    "It shows {:.0}% of the way from the mirror's middle to its rim.",
                    100.0 * across
                ));
            }
            None if self.point.length() < mirror.radius => {
                figure.caption("Inside the sphere: no reflection.")
            }
            None => figure.caption("Behind the sphere: no reflection."),
        }
        figure.dot(plan.at(mirror.eye), ink::EYE, "eye", Vec2::DOWN);
        figure.dot(plan.at(mirror.centre), ink::CENTRE, "centre", Vec2::DOWN);
        figure.dot(plan.at(self.point), ink::POINT, "point", Vec2::UP);
    }
}
