//! The usual mirror ball, beside ours.

use anyhow::Result;
use glam::{UVec2, dvec3};

use crate::gl::{Gl, Program, Rect, Target, shader};
use crate::immediate::Batcher;
use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::studio::{Studio, halves, still_life, telephoto};
use crate::sphere::exact::{Exact, draw_per_pixel, per_pixel_source};
use crate::sphere::game_draw::{View, draw_passes, game_draw};
use crate::sphere::{Camera, Pass};

pub const CHAPTER: Chapter = Chapter {
    title: "The usual way: a cube map",
    text: "Most games draw the scene six times from the sphere's {centre}, and look each \
        {bounced|bounced ray} up by its direction alone. But the ray really leaves from the \
        {spot}, two units away. So near things come out {wrong|too small and misplaced}, and a \
        texture blurs where triangles stay sharp. Slide the objects away, and the two come to \
        agree.",
    listing: excerpt!("src/lesson/chapters/cube_map.rs", "photograph"),
    open: open::<Beside>,
};

const FACE_PX: u32 = 256;
/// The yaw and pitch that face +x, −x, +y, −y, +z and −z, upside down as GL's cube maps want.
const FACINGS_DEG: [(f64, f64); 6] =
    [(-90.0, 180.0), (90.0, 180.0), (0.0, -90.0), (0.0, 90.0), (0.0, 180.0), (180.0, 180.0)];

struct Beside {
    distance: f64,
    cube: Option<(Vec<Target>, Program)>,
}

impl Default for Beside {
    fn default() -> Self {
        Self { distance: 3.75, cube: None }
    }
}

/// Six pictures of the real things, all from one place.
fn photograph(gl: &mut Batcher, faces: &[Target], view: &View, how: &mut Exact) {
    let (pivot, size) = (view.mirror.centre, UVec2::splat(FACE_PX));
    let from_centre = Camera { pivot, distance: 0.0, ..telephoto(90.0) };
    for (face, facing) in faces.iter().zip(FACINGS_DEG) {
        let (yaw_deg, pitch_deg) = facing;
        let camera = Camera { yaw_deg, pitch_deg, ..from_centre };
        let view = View { camera, size, ..view.clone() };
        gl.scoped(|gl| {
            gl.target(Some(face));
            gl.viewport(None);
            game_draw(gl, &view, &[Pass::RealObjects, Pass::RealFloor], how);
        });
    }
}

fn make_cube(gl: &Gl) -> Result<(Vec<Target>, Program)> {
    Ok((
        Target::cube_faces(gl, FACE_PX)?,
        Program::new(gl, per_pixel_source(shader!("mirror_cube_map.frag")))?,
    ))
}

impl Illustration for Beside {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.slider("distance", &mut self.distance, 3.75..=12.0, 0.25);
        figure.halves(["cube map", "reverse reflection"]);
        figure.caption(format!("The ball is {:.2} from the glass.", self.distance - 3.5));
    }

    fn draw(
        &mut self,
        gl: &mut Batcher,
        area: Rect,
        Studio { gl: context, floor, exact, .. }: &mut Studio,
    ) -> Result<()> {
        let (faces, program) = match &mut self.cube {
            Some(cube) => cube,
            empty => empty.insert(make_cube(context)?),
        };
        let places = [dvec3(-0.9, 0.0, 0.7), dvec3(0.2, 1.15, 0.55), dvec3(0.64, -0.48, 0.6)];
        let scene = still_life(places.map(|place| place * self.distance));
        let [left, right] = halves(area);
        let view = View::new(Camera { pitch_deg: 5.0, ..telephoto(32.0) }, left.size, scene, floor);
        photograph(gl, faces, &view, exact);

        gl.viewport(Some(left));
        view.set_up(gl);
        gl.scoped(|gl| {
            gl.program(Some(program));
            gl.texture(faces[0].texture());
            draw_per_pixel(gl, &view);
        });
        draw_passes(gl, &view, &[Pass::Glass, Pass::RealObjects, Pass::RealFloor], exact);

        gl.viewport(Some(right));
        game_draw(gl, &view, &Pass::ALL, exact);
        Ok(())
    }
}
