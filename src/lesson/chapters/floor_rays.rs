//! The forward rays that find the floor, in section.

use egui::{Color32, Vec2};
use glam::{DVec2, DVec3, dvec2, dvec3};

use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::diagram::{Plan, Projection, flat_mirror};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::ink;
use crate::lesson::studio::Studio;
use crate::reflection::Mirror;

pub const CHAPTER: Chapter = Chapter {
    title: "The floor goes the other way",
    text: "The floor is too big to reflect by its corners, so turn the question round: ask each \
        {spot} of the sphere's own mesh what it sees. Bounce the {eye|eye's ray}; if it \
        {bounced|comes down}, one division finds the {point} where it lands. That point gives \
        the texture coordinate, and the same rule as before gives the {image}. No search is \
        needed. Far floor is drawn far away, so the fog fades it too.",
    listing: excerpt!("src/reflection/mirror.rs", "floor_seen"),
    open: open::<Rays>,
};

/// The finest quads of the demo's mesh are this far apart.
const MESH_STEP_DEG: f64 = 180.0 / 64.0;

struct Rays {
    down_deg: f64,
}

impl Default for Rays {
    fn default() -> Self {
        Self { down_deg: 7.0 * MESH_STEP_DEG }
    }
}

fn normal(down_deg: f64) -> DVec3 {
    -DVec2::from_angle(down_deg.to_radians()).extend(0.0)
}

impl Illustration for Rays {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.slider(
            "down the sphere",
            &mut self.down_deg,
            -4.0 * MESH_STEP_DEG..=26.0 * MESH_STEP_DEG,
            MESH_STEP_DEG,
        );
        let plan = Plan::new(figure.area, dvec2(-1.0, 3.6), 16.5);
        let (level, height) = (flat_mirror(8.5), 4.0 * DVec3::Y);
        let mirror = Mirror { eye: level.eye + height, centre: height, ..level };

        for tile in -12..12 {
            let [from, to] = plan
                .between(dvec3(f64::from(tile), 0.0, 0.0), dvec3(f64::from(tile + 1), -0.3, 0.0));
            figure.painter.rect_filled(
                egui::Rect::from_two_pos(from, to),
                0.0,
                Color32::from_gray(if tile % 2 == 0 { 60 } else { 130 }),
            );
        }
        plan.sphere(figure, &mirror);
        let normals = (1..=26).map(|k| normal(f64::from(k) * MESH_STEP_DEG));
        let hits: Vec<_> = normals
            .filter_map(|normal| Some((mirror.spot(normal), mirror.floor_seen(normal)?)))
            .collect();
        for (spot, hit) in &hits {
            figure.line(plan.between(*spot, hit.point), 1.0, ink::BOUNCED.gamma_multiply(0.3));
            figure.painter.circle_filled(plan.at(hit.image), 2.5 * figure.scale, ink::IMAGE);
        }
        figure.line(
            hits.iter().map(|(_, hit)| plan.at(hit.image)),
            1.0,
            ink::IMAGE.gamma_multiply(0.6),
        );

        let normal = normal(self.down_deg);
        let spot = mirror.spot(normal);
        figure.line(plan.between(mirror.eye, spot), 2.2, ink::EYE);
        if let Some(hit) = mirror.floor_seen(normal) {
            figure.line(plan.between(spot, hit.point), 2.2, ink::BOUNCED);
            figure.dashed(plan.between(spot, hit.image), ink::IMAGE);
            figure.dot(plan.at(hit.point), ink::POINT, "point", Vec2::DOWN);
            figure.dot(plan.at(hit.image), ink::IMAGE, "image", Vec2::new(1.0, 1.0));
            figure.caption(format!(
                "The floor is {:.1} away, so its image is {0:.1} behind the glass.",
                spot.distance(hit.point)
            ));
        } else {
            let onward = (spot - mirror.eye).normalize().reflect(normal);
            figure.arrow(plan.between(spot, spot + 5.0 * onward), ink::BOUNCED);
            figure.caption("This ray never comes down. Its quads are left out, and the sky shows.");
        }
        figure.dot(plan.at(mirror.eye), ink::EYE, "eye", Vec2::UP);
        figure.dot(plan.at(spot), ink::SPOT, "spot", Vec2::new(-1.0, -1.0));
    }
}
