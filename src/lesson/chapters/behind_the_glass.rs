//! The reflecting eye is frozen, and the camera walks round to see what has been drawn for it.

use anyhow::Result;
use egui::Vec2;
use glam::dvec3;

use crate::gl::Rect;
use crate::immediate::{Batcher, Blend, Colour, Cull, Depth};
use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::diagram::{Lens, Projection};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::ink;
use crate::lesson::studio::{Studio, dim, still_life};
use crate::sphere::animation::Arrangement;
use crate::sphere::game_draw::{Technique, View, game_draw};
use crate::sphere::{Camera, Pass};

pub const CHAPTER: Chapter = Chapter {
    title: "There is no mirror",
    text: "The inset looks like a mirror ball. It is ordinary triangles. Each {point|corner} of each \
        object has been moved behind the {spot} on the glass where the {eye} should see it, and drawn \
        there. Those {image|images} are only right for that one eye. So we have frozen it, and walked \
        round the side: here is the crushed little world that lies behind the glass, with the floor \
        rolled into a funnel.",
    listing: excerpt!("src/sphere/faithful.rs", "reflected_object"),
    open: open::<Walk>,
};

const INSET_SHARE: f32 = 0.3;
/// By this far round, the camera has drawn back to take in the whole scene.
const DRAWN_BACK_DEG: f64 = 60.0;

struct Walk {
    round: Camera,
}

impl Default for Walk {
    fn default() -> Self {
        Self { round: Camera { yaw_deg: 84.0, pitch_deg: 15.0, ..Camera::default() } }
    }
}

fn frozen() -> Camera {
    Camera { distance: 9.0, field_of_view_deg: 30.0, ..Camera::default() }
}

fn scene() -> Arrangement {
    still_life([dvec3(-3.0, -2.0, 4.0), dvec3(3.5, -1.0, 4.0), dvec3(0.2, 3.7, 3.3)])
}

impl Walk {
    /// At no angle at all, it is the frozen eye.
    fn camera(&self) -> Camera {
        let share = (self.round.yaw_deg / DRAWN_BACK_DEG).clamp(0.0, 1.0);
        let share = share * (2.0 - share);
        let mix = |from: f64, to: f64| from + (to - from) * share;
        Camera {
            pitch_deg: mix(0.0, self.round.pitch_deg),
            distance: mix(frozen().distance, 15.5),
            pivot: self.round.pivot + dvec3(0.0, 1.0, 0.3) * share,
            field_of_view_deg: 52.0,
            ..self.round
        }
    }
}

impl Illustration for Walk {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.slider("walk round", &mut self.round.yaw_deg, 0.0..=180.0, 3.0);
        figure.orbit(&mut self.round);
        self.round.yaw_deg = self.round.yaw_deg.clamp(0.0, 180.0);

        let inset = egui::Rect::from_min_size(
            figure.area.min,
            Vec2::splat(figure.area.width() * INSET_SHARE),
        );
        figure.painter.rect_stroke(
            inset,
            0.0,
            figure.stroke(1.5, ink::EYE),
            egui::StrokeKind::Inside,
        );
        figure.label(inset.center_bottom(), Vec2::DOWN, "what the eye sees", ink::EYE);
        if self.round.yaw_deg < 12.0 {
            return figure.caption("From the eye itself, the trick is perfect.");
        }
        figure.caption(format!("{:.0}° round from the frozen eye", self.round.yaw_deg));

        let (lens, mirror) =
            (Lens { camera: self.camera(), area: figure.area }, scene().mirror(&frozen()));
        let ball = scene().objects[3];
        let point = ball.place((mirror.centre - ball.centre).normalize());
        let Some(spot) = mirror.solve(point) else { return };
        let image = mirror.image(point, spot);
        lens.light_path(figure, &mirror, spot, point);
        figure.dashed(lens.between(spot, image), ink::IMAGE);
        let on_the_way = (1..=20).map(|k| lens.at(spot.lerp(mirror.eye, f64::from(k) / 20.0)));
        if let Some(last) = on_the_way.take_while(|&at| figure.area.contains(at)).last() {
            figure.label(last - 22.0 * figure.scale * Vec2::Y, Vec2::UP, "from the eye", ink::EYE);
        }
        figure.dot(lens.at(mirror.eye), ink::EYE, "", Vec2::UP);
        figure.dot(lens.at(point), ink::POINT, "corner", Vec2::new(-1.0, -0.3));
        figure.dot(lens.at(spot), ink::SPOT, "spot", Vec2::DOWN);
        figure.dot(lens.at(image), ink::IMAGE, "image", Vec2::UP);
    }

    fn draw(
        &mut self,
        gl: &mut Batcher,
        area: Rect,
        Studio { floor, faithful, exact, .. }: &mut Studio,
    ) -> Result<()> {
        let view = View {
            mirror: scene().mirror(&frozen()),
            ..View::new(self.camera(), area.size, scene(), floor)
        };
        view.set_up(gl);
        gl.fog(Some(view.camera.fog()));
        floor.draw(gl, &view.camera, view.size);
        dim(gl, 0.7);
        gl.clear_depth();
        view.objects().for_each(|object| exact.real_object(gl, &view, object));

        // From the side, the backs of the reflections show too.
        gl.cull(Cull::Nothing);
        view.objects().for_each(|object| faithful.reflected_object(gl, &view, object));
        faithful.reflected_floor(gl, &view);

        gl.cull(Cull::Anticlockwise);
        gl.blend(Blend::Alpha);
        gl.depth(Depth::TestOnly);
        gl.colour(Colour::rgba(0.8, 0.9, 1.0, 0.2));
        exact.glass(gl, &View::new(view.camera, view.size, scene(), floor));
        gl.blend(Blend::Off);

        let inset = Rect {
            size: glam::UVec2::splat((area.size.x as f32 * INSET_SHARE).round().max(1.0) as u32),
            ..area
        };
        gl.viewport(Some(inset));
        game_draw(gl, &View::new(frozen(), inset.size, scene(), floor), &Pass::ALL, faithful);
        Ok(())
    }
}
