//! A block's reflection at each level of splitting, against its true edges.

use anyhow::Result;
use glam::{DVec3, dvec3};

use crate::gl::Rect;
use crate::immediate::{Batcher, Colour};
use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::diagram::{Lens, Projection};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::ink;
use crate::lesson::studio::{Studio, dim, outline, still_life, telephoto};
use crate::reflection::DEMO_STEPS;
use crate::sphere::animation::{Arrangement, Kind, Object};
use crate::sphere::faithful::Faithful;
use crate::sphere::game_draw::{Technique, View, game_draw};
use crate::sphere::{Camera, Pass};

pub const CHAPTER: Chapter = Chapter {
    title: "Split before you reflect",
    text: "Only corners are reflected. Between them GL draws straight edges, but {image|the true edges} \
        are curved, so an unsplit block looks folded from card. The cure is to split each real face in \
        four, and in four again, before reflecting it. Each level costs four times the triangles and \
        leaves a quarter of the error. The demo stops at two.",
    listing: excerpt!("src/reflection/quad_mesh.rs", "split"),
    open: open::<Splits>,
};

struct Splits {
    splits: u32,
    technique: Faithful,
}

impl Default for Splits {
    fn default() -> Self {
        Self { splits: 1, technique: Faithful::new(DEMO_STEPS, 1) }
    }
}

/// Only the green block is drawn, grown and brought close.
fn scene() -> (Arrangement, Camera, Object) {
    let scene = still_life([DVec3::ZERO, dvec3(3.2, 2.6, 3.7), DVec3::ZERO]);
    let camera = Camera { pivot: scene.sphere_centre + dvec3(0.75, 0.6, 0.0), ..telephoto(9.0) };
    (scene, camera, Object { half_size: 2.1, ..scene.objects[2] })
}

impl Illustration for Splits {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        let before = self.splits;
        figure.stepper("splits", &mut self.splits, 0..=4);
        if self.splits != before {
            self.technique = Faithful::new(DEMO_STEPS, self.splits);
        }
        figure.caption(format!("{} triangles to a face", 2 << (2 * self.splits)));

        // The nine edges of the three faces that the mirror can see.
        let (scene, camera, block) = scene();
        let (lens, mirror) = (Lens { camera, area: figure.area }, scene.mirror(&camera));
        for (along, axis) in DVec3::AXES.into_iter().enumerate() {
            let (side, other) = (DVec3::AXES[(along + 1) % 3], DVec3::AXES[(along + 2) % 3]);
            for middle in [-side - other, side - other, other - side] {
                let points = (-16..=16).map(|k| block.place(middle + axis * f64::from(k) / 16.0));
                figure.line(
                    points.filter_map(|point| Some(lens.at(mirror.solve(point)?))),
                    1.8,
                    ink::IMAGE,
                );
            }
        }
    }

    fn draw(
        &mut self,
        gl: &mut Batcher,
        area: Rect,
        Studio { floor, exact, .. }: &mut Studio,
    ) -> Result<()> {
        let (scene, camera, block) = scene();
        let view = View::new(camera, area.size, scene, floor);
        game_draw(gl, &view, &[Pass::ReflectedFloor, Pass::Glass], exact);
        gl.clear_depth();
        self.technique.reflected_object(gl, &view, &block);
        dim(gl, 0.3);
        let pale = Object { kind: Kind::Block(Colour::grey(0.55)), ..block };
        outline(gl, |gl| self.technique.reflected_object(gl, &view, &pale));
        Ok(())
    }
}
