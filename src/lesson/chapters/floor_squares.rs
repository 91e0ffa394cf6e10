//! The floor reflected as objects are, which the demo tried and left switched off.

use anyhow::Result;
use glam::{DVec3, dvec3};

use crate::gl::Rect;
use crate::immediate::{Batcher, Colour, Cull, Primitive};
use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::studio::{Studio, halves, outline, telephoto};
use crate::reflection::{DEMO_STEPS, Mirror, QuadMesh};
use crate::sphere::animation::Arrangement;
use crate::sphere::game_draw::{View, draw_passes};
use crate::sphere::{Camera, Pass, floor};

pub const CHAPTER: Chapter = Chapter {
    title: "Why the floor's squares failed",
    text: "The demo first tried the floor as nine squares, 50 units wide, reflected by their corners. That \
        could not work, for two reasons. A flat quad cannot wrap half a sphere: splitting cures that, \
        at great cost. And every {point|corner} is farther out than the {eye}, where \
        {wrong|the search fails}, which no splitting cures. Forward rays have neither trouble.",
    listing: excerpt!("src/lesson/chapters/floor_squares.rs", "reflect_squares"),
    open: open::<Squares>,
};

const SIDE: f64 = 50.0;
/// Beyond this the edges would hide the picture.
const MOST_SPLITS_OUTLINED: u32 = 3;

struct Squares {
    splits: u32,
    mesh: QuadMesh,
}

impl Default for Squares {
    fn default() -> Self {
        Self::split(0)
    }
}

impl Squares {
    fn split(splits: u32) -> Self {
        let corners = (0..16)
            .map(|k| dvec3(f64::from(k % 4) - 1.5, 0.0, f64::from(k / 4) - 1.5) * SIDE)
            .collect();
        let quads = [0, 1, 2, 4, 5, 6, 8, 9, 10].map(|k| [k, k + 4, k + 5, k + 1]).into();
        Self {
            splits,
            mesh: (0..splits)
                .fold(QuadMesh { corners, quads }, |mesh, _| mesh.split(DVec3::midpoint)),
        }
    }
}

/// The floor, treated as one more object.
fn reflect_squares(gl: &mut Batcher, floor: &QuadMesh, images: &[Option<DVec3>]) {
    let mut triangles = gl.begin(Primitive::Triangles);
    for &[a, b, c, d] in &floor.quads {
        for corners in [[a, b, c], [c, d, a]] {
            let seen = |k: u32| Some((floor.corners[k as usize], images[k as usize]?));
            if let [Some(a), Some(b), Some(c)] = corners.map(seen) {
                for (point, image) in [a, b, c] {
                    triangles.tex_coord(floor::tex_coord(point));
                    triangles.vertex(image.as_vec3());
                }
            }
        }
    }
}

impl Illustration for Squares {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        let mut splits = self.splits;
        figure.stepper("splits", &mut splits, 0..=5);
        if splits != self.splits {
            *self = Self::split(splits);
        }
        figure.halves(["the demo's search", "the exact solver"]);
        figure.caption(format!(
            "{} quads{}",
            self.mesh.quads.len(),
            if splits == 0 { ", as the demo tried it: no floor shows at all" } else { "" }
        ));
    }

    fn draw(
        &mut self,
        gl: &mut Batcher,
        area: Rect,
        Studio { floor, exact, .. }: &mut Studio,
    ) -> Result<()> {
        let searched = |mirror: &Mirror, point| {
            mirror.demo_shows(point).then(|| mirror.search(point, DEMO_STEPS))
        };
        let camera = Camera { pitch_deg: 20.0, ..telephoto(32.0) };
        for (half, find) in halves(area).into_iter().zip([searched, Mirror::solve]) {
            let view = View::new(camera, half.size, Arrangement::at(0.0), floor);
            let image = |&point| Some(view.mirror.image(point, find(&view.mirror, point)?));
            let images: Vec<_> = self.mesh.corners.iter().map(image).collect();

            gl.viewport(Some(half));
            view.set_up(gl);
            gl.fog(Some(camera.fog()));
            floor.with_material(gl, |gl| reflect_squares(gl, &self.mesh, &images));
            draw_passes(gl, &view, &[Pass::Glass], exact);
            if self.splits <= MOST_SPLITS_OUTLINED {
                gl.colour(Colour::rgba(1.0, 0.54, 0.87, 0.3));
                gl.cull(Cull::Nothing);
                outline(gl, |gl| reflect_squares(gl, &self.mesh, &images));
            }
        }
        Ok(())
    }
}
