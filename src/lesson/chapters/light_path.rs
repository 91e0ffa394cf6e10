//! Reflections laid on the glass cannot be sorted. Pushed back by their light's path, they can.

use anyhow::Result;
use egui::Vec2;
use glam::{dvec2, dvec3, uvec2};

use crate::gl::Rect;
use crate::immediate::{Batcher, Blend, Depth};
use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::diagram::{Plan, Projection, flat_mirror};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::ink;
use crate::lesson::studio::{Studio, still_life, telephoto};
use crate::sphere::Camera;
use crate::sphere::game_draw::{GLASS, Technique, View};

pub const CHAPTER: Chapter = Chapter {
    title: "Depth is the light's path",
    text: "Two {point|points} on one bounced ray share a {spot}. Drawn on the glass, they would be at one \
        depth, and the depth buffer could not tell which hides which. So each {image} is pushed on along \
        the {eye|eye's ray}, as far as the point is from the spot. It stays on the same pixel, and the \
        nearer thing wins, as in a flat mirror. Slide to zero and watch the ball sink into the block.",
    listing: excerpt!("src/reflection/mirror.rs", "image"),
    open: open::<Push>,
};

/// The diagram's share of the figure's height. The mirror is below it.
const DIAGRAM_SHARE: f32 = 0.48;

struct Push {
    share: f64,
}

impl Default for Push {
    fn default() -> Self {
        Self { share: 1.0 }
    }
}

impl Illustration for Push {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.slider("push back", &mut self.share, 0.0..=1.0, 0.1);
        figure.caption(match (100.0 * self.share).round() {
            0.0 => "On the glass: whichever triangle happens to be nearer wins.".into(),
            percent => format!("Pushed back by {percent}% of the way from spot to point"),
        });

        let (area, _) = figure.area.split_top_bottom_at_fraction(DIAGRAM_SHARE);
        let (plan, mirror) = (Plan::new(area, dvec2(-1.6, 1.9), 18.0), flat_mirror(9.5));
        let normal = dvec3(-0.8, 0.6, 0.0);
        let spot = mirror.spot(normal);
        let onward = (spot - mirror.eye).normalize().reflect(normal);
        plan.sphere(figure, &mirror);
        for (distance, name) in [(4.2, "far"), (1.9, "near")] {
            let point = spot + onward * distance;
            let image = spot.lerp(mirror.image(point, spot), self.share);
            plan.light_path(figure, &mirror, spot, point);
            figure.dashed(plan.between(spot, image), ink::IMAGE);
            figure.dot(plan.at(point), ink::POINT, &format!("{name} point"), Vec2::LEFT);
            figure.dot(
                plan.at(image),
                ink::IMAGE,
                &format!("{name} image"),
                if name == "far" { Vec2::RIGHT } else { Vec2::DOWN },
            );
        }
        figure.dot(plan.at(mirror.eye), ink::EYE, "eye", Vec2::DOWN);
        figure.dot(plan.at(spot), ink::SPOT, "spot", Vec2::new(-1.0, 1.0));
        figure.line([area.left_bottom(), area.right_bottom()], 3.0, ink::PAGE);
    }

    fn draw(
        &mut self,
        gl: &mut Batcher,
        area: Rect,
        Studio { floor, faithful, exact, .. }: &mut Studio,
    ) -> Result<()> {
        let above = uvec2(0, (area.size.y as f32 * DIAGRAM_SHARE) as u32);
        let area = Rect { corner: area.corner + above, size: area.size - above };
        gl.viewport(Some(area));

        let scene =
            still_life([dvec3(-3.2, -0.6, 3.4), dvec3(4.0, 0.9, 4.6), dvec3(1.7, -0.9, 3.5)]);
        let mirror = scene.mirror(&Camera::default());
        let view = View::new(telephoto(9.0), area.size, scene, floor);
        view.set_up(gl);
        gl.scoped(|gl| {
            gl.depth(Depth::Off);
            gl.blend(Blend::Alpha);
            gl.colour(GLASS);
            exact.glass(gl, &view);
        });
        for object in view.objects() {
            faithful.draw_moved(gl, &mirror, object, |point, spot| {
                Some(spot.lerp(mirror.image(point, spot), self.share))
            });
        }
        Ok(())
    }
}
