//! A face's corners, numbered on the block and in the mirror.

use anyhow::Result;
use egui::{Color32, Pos2, Vec2};
use glam::{DVec3, dvec3};

use crate::gl::Rect;
use crate::immediate::{Batcher, Cull};
use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::diagram::{Lens, Projection};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::ink;
use crate::lesson::studio::{Studio, still_life};
use crate::sphere::animation::{Arrangement, Object};
use crate::sphere::game_draw::{Technique, View, draw_passes};
use crate::sphere::{Camera, Pass};

pub const CHAPTER: Chapter = Chapter {
    title: "A mirror reverses the winding",
    text: "GL tells a face's front from its back by the way its corners run. On the {point|real face} they \
        run clockwise. In its {image} the same corners run anticlockwise. Left like that, culling throws \
        away the faces we should see, and shows the far ones from inside. So the mirror is given every \
        solid inside out, and turns it right again.",
    listing: excerpt!("src/sphere/faithful.rs", "inside_out"),
    open: open::<Winding>,
};

struct Winding {
    inside_out: u32,
}

impl Default for Winding {
    fn default() -> Self {
        Self { inside_out: 1 }
    }
}

fn scene() -> (Arrangement, Camera, Object) {
    let scene = still_life([DVec3::ZERO, dvec3(3.1, 0.0, 3.2), DVec3::ZERO]);
    let pivot = scene.sphere_centre + dvec3(1.1, 0.0, 1.0);
    let camera =
        Camera { yaw_deg: 20.0, pitch_deg: 5.0, distance: 12.0, pivot, field_of_view_deg: 36.0 };
    (scene, camera, Object { half_size: 1.4, ..scene.objects[2] })
}

impl Illustration for Winding {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.stepper("inside out", &mut self.inside_out, 0..=1);
        figure.caption(match self.inside_out {
            0 => "As it comes: the mirror shows the block's far faces.",
            _ => "Turned inside out first: the mirror shows its near faces.",
        });

        let (scene, camera, block) = scene();
        let (lens, mirror) = (Lens { camera, area: figure.area }, scene.mirror(&camera));
        let face = [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|(y, z)| block.place(dvec3(-1.0, y, z)));
        number_corners(figure, face.map(|point| lens.at(point)), ink::POINT);
        number_corners(
            figure,
            face.map(|point| lens.at(mirror.solve(point).unwrap_or(point))),
            ink::IMAGE,
        );
    }

    fn draw(
        &mut self,
        gl: &mut Batcher,
        area: Rect,
        Studio { floor, exact, .. }: &mut Studio,
    ) -> Result<()> {
        let (scene, camera, block) = scene();
        let view = View::new(camera, area.size, scene, floor);
        view.set_up(gl);
        gl.scoped(|gl| {
            // Culling the other way undoes the turning inside out.
            gl.cull(if self.inside_out == 1 { Cull::Anticlockwise } else { Cull::Clockwise });
            exact.reflected_object(gl, &view, &block);
        });
        draw_passes(gl, &view, &[Pass::ReflectedFloor, Pass::Glass, Pass::RealFloor], exact);
        exact.real_object(gl, &view, &block);
        Ok(())
    }
}

fn number_corners(figure: &Figure, corners: [Pos2; 4], colour: Color32) {
    let middle =
        (corners.iter().fold(Vec2::ZERO, |sum, corner| sum + corner.to_vec2()) / 4.0).to_pos2();
    for (k, &corner) in corners.iter().enumerate() {
        if let Some(&next) = corners.get(k + 1) {
            figure.arrow([corner.lerp(next, 0.12), corner.lerp(next, 0.88)], Color32::WHITE);
        }
        figure.dot(corner, colour, &(k + 1).to_string(), corner - middle);
    }
}
