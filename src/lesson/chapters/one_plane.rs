//! The eye, the centre and the point, with the plane that they and the answer lie in.

use std::f64::consts::TAU;

use anyhow::Result;
use egui::{Shape, Vec2};
use glam::{DVec3, dvec3};

use crate::gl::Rect;
use crate::immediate::{Batcher, Blend, Colour};
use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::diagram::{Lens, Projection};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::ink;
use crate::lesson::studio::{Studio, dim};
use crate::reflection::Mirror;
use crate::sphere::Camera;
use crate::sphere::animation::Arrangement;
use crate::sphere::game_draw::{Technique, View};

pub const CHAPTER: Chapter = Chapter {
    title: "It all happens in one plane",
    text: "Where does the {eye} see the {point}? At the {spot} where the two rays make equal angles \
        with the {normal}. The rays and the normal share a plane, and on a sphere the normal \
        comes straight from the {centre}. So the spot lies on the circle that this plane cuts \
        from the sphere, and only one number is left to find: how far round. The code tries one \
        guess, and measures where the ray has {bounced} against where it is {wanted}.",
    listing: excerpt!("src/reflection/search.rs", "try_between"),
    open: open::<Plane>,
};

const CIRCLE_STEPS: u32 = 96;

#[derive(Clone, Copy)]
struct Plane {
    camera: Camera,
    mirror: Mirror,
    point: DVec3,
}

impl Default for Plane {
    fn default() -> Self {
        let camera = Camera {
            pitch_deg: 24.0,
            field_of_view_deg: 50.0,
            pivot: dvec3(-0.6, 5.0, 0.0),
            ..Camera::default()
        };
        let mirror = Mirror { eye: dvec3(-5.4, 5.2, 2.6), ..Arrangement::at(0.0).mirror(&camera) };
        Self { camera, mirror, point: dvec3(2.2, 9.0, 0.6) }
    }
}

impl Illustration for Plane {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.hint("Drag the eye or the point, or use Enter and the arrows.");
        let lens = Lens { camera: self.camera, area: figure.area };
        let ends = [(lens.at(self.mirror.eye), ink::EYE), (lens.at(self.point), ink::POINT)];
        for (end, moved) in
            [&mut self.mirror.eye, &mut self.point].into_iter().zip(figure.handles(ends))
        {
            *end = moved.map_or(*end, |at| lens.drag(*end, at));
        }
        figure.orbit(&mut self.camera);
        let (lens, Self { mirror, point, .. }) = (Lens { camera: self.camera, ..lens }, *self);

        let first = (mirror.eye - mirror.centre).normalize_or(DVec3::X);
        let second =
            (point - mirror.centre).reject_from(first).normalize_or(first.any_orthonormal_vector());
        let round = |step: u32| {
            let (sin, cos) = (TAU * f64::from(step) / f64::from(CIRCLE_STEPS)).sin_cos();
            first * cos + second * sin
        };
        let reach =
            mirror.centre.distance(mirror.eye).max(mirror.centre.distance(point)).min(10.0) + 0.8;
        let sheet =
            (0..CIRCLE_STEPS).map(|step| lens.at(mirror.centre + round(step) * reach)).collect();
        figure.painter.add(Shape::convex_polygon(
            sheet,
            ink::BRACKET.gamma_multiply(0.2),
            figure.stroke(1.0, ink::BRACKET),
        ));
        for step in 0..CIRCLE_STEPS {
            let [from, to] = [step, step + 1].map(|step| mirror.spot(round(step)));
            let faces_us = round(step).dot(self.camera.eye() - from) > 0.0;
            figure.line(lens.between(from, to), if faces_us { 2.5 } else { 0.7 }, ink::TEXT);
        }

        if let Some(spot) = mirror.solve(point) {
            let normal = (spot - mirror.centre) / mirror.radius;
            figure.dashed(lens.between(mirror.centre, spot), ink::CENTRE);
            figure.arrow(lens.between(spot, spot + 2.6 * normal), ink::CENTRE);
            figure.label(lens.at(spot + 2.7 * normal), Vec2::UP, "normal", ink::CENTRE);
            lens.light_path(figure, &mirror, spot, point);

            let angles = [(mirror.eye, ink::EYE), (point, ink::POINT)].map(|(end, colour)| {
                let ray = (end - spot).normalize_or(normal);
                figure.line(
                    (0..=16).map(|k| lens.at(spot + 1.2 * normal.slerp(ray, f64::from(k) / 16.0))),
                    1.5,
                    colour,
                );
                normal.angle_between(ray).to_degrees()
            });
            figure.dot(lens.at(spot), ink::SPOT, "spot", Vec2::new(-1.0, 1.0));
            figure.caption(format!(
                "{:.2}° from the normal to the eye, and {:.2}° to the point",
                angles[0], angles[1]
            ));
        } else {
            figure.caption("No spot on the sphere faces both of them.");
        }
        figure.dot(lens.at(mirror.centre), ink::CENTRE, "centre", Vec2::DOWN);
        figure.dot(lens.at(mirror.eye), ink::EYE, "eye", Vec2::DOWN);
        figure.dot(lens.at(point), ink::POINT, "point", Vec2::RIGHT);
    }

    fn draw(
        &mut self,
        gl: &mut Batcher,
        area: Rect,
        Studio { floor, exact, .. }: &mut Studio,
    ) -> Result<()> {
        let view = View::new(self.camera, area.size, Arrangement::at(0.0), floor);
        view.set_up(gl);
        gl.fog(Some(view.camera.fog()));
        floor.draw(gl, &view.camera, view.size);
        dim(gl, 0.65);
        gl.blend(Blend::Alpha);
        gl.colour(Colour::rgba(0.2, 0.22, 0.28, 0.92));
        exact.glass(gl, &view);
        Ok(())
    }
}
