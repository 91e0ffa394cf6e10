//! The usual flat mirror, without its stencil and with it.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{DMat3, DMat4, DVec3, dvec3};

use crate::gl::{DepthBits, Rect};
use crate::immediate::{Batcher, Blend, Colour, Cull, Depth, Primitive, Stencil};
use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::studio::{Inset, Studio, halves, still_life, telephoto};
use crate::sphere::exact::Exact;
use crate::sphere::game_draw::{GLASS, View, draw_passes};
use crate::sphere::{Camera, Pass};

pub const CHAPTER: Chapter = Chapter {
    title: "The other way: a flat mirror",
    text: "A flat mirror needs no search: one matrix sends every {point} to its {image}. But the mirrored \
        world {wrong|spills} past the frame, so a stencil must mask it. And no matrix can bend, so it \
        shows one narrow slice of the room. Reverse reflection is this same idea with a plane of its \
        own for each corner. It needs no stencil, since every image already lies behind its {spot}.",
    listing: excerpt!("src/lesson/chapters/flat_mirror.rs", "reflect_through"),
    open: open::<Swivel>,
};

const DISC_SIDES: u32 = 96;
const REAL_THINGS: [Pass; 2] = [Pass::RealObjects, Pass::RealFloor];

struct Swivel {
    angle_deg: f64,
    insets: [Inset; 2],
}

impl Default for Swivel {
    fn default() -> Self {
        Self { angle_deg: 24.0, insets: Default::default() }
    }
}

/// An upright round mirror of the sphere's size, in its place.
struct Disc<'a> {
    view: &'a View<'a>,
    angle_deg: f64,
}

impl Disc<'_> {
    /// Marks the mirror's pixels, and draws the mirrored world only there.
    fn reflect_through(&self, gl: &mut Batcher, mask: Stencil, how: &mut Exact) {
        gl.scoped(|gl| {
            gl.stencil(Stencil::Mark);
            gl.depth(Depth::Off);
            self.draw(gl, Colour::BLACK);
        });
        gl.scoped(|gl| {
            gl.stencil(mask);
            gl.mult_matrix(self.image_from_point().as_mat4());
            gl.cull(Cull::Clockwise); // the winding is reversed here too
            draw_passes(gl, &self.view_from_behind(), &REAL_THINGS, how);
        });
    }

    fn normal(&self) -> DVec3 {
        DVec3::Z.rotate_y(self.angle_deg.to_radians())
    }

    fn image_from_point(&self) -> DMat4 {
        let [x, y, z] = DVec3::AXES.map(|axis| axis.reflect(self.normal()));
        let centre = self.view.mirror.centre;
        DMat4::from_translation(centre)
            * DMat4::from_mat3(DMat3::from_cols(x, y, z))
            * DMat4::from_translation(-centre)
    }

    /// The camera's own image, which tells the floor what part of itself to draw.
    fn view_from_behind(&self) -> View<'_> {
        let camera = Camera { yaw_deg: 180.0 - 2.0 * self.angle_deg, ..self.view.camera };
        View { camera, ..self.view.clone() }
    }

    fn draw(&self, gl: &mut Batcher, colour: Colour) {
        let rim = (0..DISC_SIDES).map(|k| {
            DVec3::Y.rotate_axis(self.normal(), -TAU * f64::from(k) / f64::from(DISC_SIDES))
        });
        gl.begin(Primitive::Polygon)
            .colour(colour)
            .vertices(rim.map(|outwards| self.view.mirror.spot(outwards).as_vec3()));
    }
}

impl Illustration for Swivel {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.slider("swivel", &mut self.angle_deg, -30.0..=30.0, 2.0);
        figure.halves(["no stencil: it spills everywhere", "with the stencil"]);
        figure.caption(format!(
            "Turning the mirror by {:.0}° swings its one view by {:.0}°.",
            self.angle_deg.abs(),
            2.0 * self.angle_deg.abs()
        ));
    }

    fn draw(&mut self, gl: &mut Batcher, area: Rect, studio: &mut Studio) -> Result<()> {
        let scene =
            still_life([dvec3(-3.6, -1.4, 4.6), dvec3(5.2, 1.6, 6.4), dvec3(3.2, -2.2, 4.4)]);
        let camera = Camera { pitch_deg: 8.0, ..telephoto(46.0) };
        let masks = [Stencil::Off, Stencil::WhereMarked];
        for ((inset, half), mask) in self.insets.iter_mut().zip(halves(area)).zip(masks) {
            let view = View::new(camera, half.size, scene, &studio.floor);
            let disc = Disc { view: &view, angle_deg: self.angle_deg };
            inset.draw(gl, &studio.gl, (half, DepthBits::TwentyFourWithStencil), |gl| {
                gl.clear(Colour::BLACK);
                view.set_up(gl);
                disc.reflect_through(gl, mask, &mut studio.exact);
                gl.blend(Blend::Alpha);
                disc.draw(gl, GLASS);
                gl.blend(Blend::Off);
                // Unmasked, the mirrored floor is already lying just where the real one would.
                let real = if mask == Stencil::Off { &REAL_THINGS[..1] } else { &REAL_THINGS };
                draw_passes(gl, &view, real, &mut studio.exact);
            })?;
        }
        Ok(())
    }
}
