//! One view into two depth buffers, as the near plane comes closer.

use anyhow::Result;
use glam::dvec3;

use crate::gl::{DepthBits, Rect};
use crate::immediate::Batcher;
use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::ink;
use crate::lesson::studio::{Inset, Studio, halves, still_life, telephoto};
use crate::sphere::game_draw::{View, game_draw};
use crate::sphere::{Camera, Pass};

pub const CHAPTER: Chapter = Chapter {
    title: "Sixteen bits of depth",
    text: "All this sorting rests on the depth buffer, and the demo's has only 65,536 levels. \
        Perspective spends most of them close to the {eye}: at depth z, one level is z² ÷ (near \
        × levels). With the {near|near plane} at 1, that is 0.004 among the {images}, and \
        plenty. Bring the plane in, and {wrong|16 bits fail} long before 24 do: images tie with \
        the glass and lose its pale tint, and cut into each other.",
    listing: excerpt!("src/sphere/camera.rs", "apply"),
    open: open::<Precision>,
};

/// About how far off the objects' images are.
const IMAGE_DEPTH: f64 = 17.0;

/// About how far behind the glass the nearest of them is. A coarser level cannot tell the two apart.
const NEAREST_IMAGE: f64 = 0.3;

/// The real objects would stand in the way.
const PASSES: [Pass; 4] =
    [Pass::ReflectedObjects, Pass::ReflectedFloor, Pass::Glass, Pass::RealFloor];

struct Precision {
    /// The near plane is at a tenth to this power.
    decades: f64,
    insets: [Inset; 2],
}

impl Default for Precision {
    fn default() -> Self {
        Self { decades: 3.0, insets: Default::default() }
    }
}

impl Illustration for Precision {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.slider("nearer", &mut self.decades, 0.0..=3.0, 0.25);
        let near = 0.1_f64.powf(self.decades);
        let [coarse, fine] = [16, 24].map(|bits| IMAGE_DEPTH.powi(2) / near / f64::from(1 << bits));
        let verdict = if coarse > NEAREST_IMAGE { "wrong" } else { "enough" };
        let halves = figure.halves([&format!("16 bits: {verdict}"), "24 bits: right"]);
        for (half, level) in halves.into_iter().zip([coarse, fine]) {
            let colour = if level > NEAREST_IMAGE { ink::WRONG } else { ink::TEXT };
            let at = half.center_top() + egui::Vec2::Y * 100.0 * figure.scale;
            figure.label(
                at,
                egui::Vec2::ZERO,
                &format!("a level is {level:.4} deep at z = {IMAGE_DEPTH}"),
                colour,
            );
        }
        figure.caption(format!(
            "The near plane is at {near:.3}{}",
            if self.decades == 0.0 { ", as in the demo." } else { "." }
        ));
    }

    fn draw(&mut self, gl: &mut Batcher, area: Rect, studio: &mut Studio) -> Result<()> {
        let scene =
            still_life([dvec3(-2.4, -2.6, 3.0), dvec3(1.6, 1.2, 5.2), dvec3(0.6, -0.6, 3.7)]);
        let camera = Camera { pitch_deg: 8.0, ..telephoto(33.0) };
        let depths = [DepthBits::Sixteen, DepthBits::TwentyFour];
        for ((inset, half), depth) in self.insets.iter_mut().zip(halves(area)).zip(depths) {
            let view = View {
                near_plane: 0.1_f64.powf(self.decades),
                ..View::new(camera, half.size, scene, &studio.floor)
            };
            inset.draw(gl, &studio.gl, (half, depth), |gl| {
                game_draw(gl, &view, &PASSES, &mut studio.faithful)
            })?;
        }
        Ok(())
    }
}
