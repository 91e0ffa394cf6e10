//! The passes added one by one, and then put in the wrong order.

use anyhow::Result;
use egui::Vec2;

use crate::gl::Rect;
use crate::immediate::Batcher;
use crate::lesson::chapter::{Chapter, Illustration, open};
use crate::lesson::excerpt::excerpt;
use crate::lesson::figure::Figure;
use crate::lesson::ink;
use crate::lesson::studio::Studio;
use crate::sphere::Camera;
use crate::sphere::Pass::{self, Glass, RealFloor, RealObjects, ReflectedFloor, ReflectedObjects};
use crate::sphere::game_draw::{View, game_draw};

pub const CHAPTER: Chapter = Chapter {
    title: "Five passes, in this order",
    text: "{image|Reflections} can lie deeper than real things behind the sphere. So they go in \
        first, and {spot|the glass} seals them with its depth before {point|anything real} is \
        drawn. The last three stops {wrong|break the order}.",
    listing: excerpt!("src/sphere/game_draw.rs", "draw_passes"),
    open: open::<Order>,
};

const STAGES: [(&[Pass], &str); 8] = [
    (&[ReflectedObjects], "The objects' images, alone in the dark"),
    (&[ReflectedObjects, ReflectedFloor], "The floor's image. Depth sorts it against theirs."),
    (
        &[ReflectedObjects, ReflectedFloor, Glass],
        "A quarter of white, and a depth that seals them in",
    ),
    (
        &[ReflectedObjects, ReflectedFloor, Glass, RealObjects],
        "Real objects pass in front of the glass, or behind it.",
    ),
    (&Pass::ALL, "The real floor fails the depth test against the glass. Done."),
    (
        &[RealFloor, ReflectedObjects, ReflectedFloor, Glass, RealObjects],
        "Floor first: it beats the deep reflections, and the glass turns clear.",
    ),
    (
        &[Glass, ReflectedObjects, ReflectedFloor, RealObjects, RealFloor],
        "Glass first: the reflections are sealed out.",
    ),
    (
        &[ReflectedObjects, ReflectedFloor, RealObjects, RealFloor],
        "No glass: the real floor breaks in.",
    ),
];

struct Order {
    stage: u32,
    camera: Camera,
}

impl Default for Order {
    fn default() -> Self {
        Self {
            stage: 5,
            camera: Camera {
                yaw_deg: 25.0,
                pitch_deg: 30.0,
                field_of_view_deg: 57.0,
                ..Camera::default()
            },
        }
    }
}

impl Illustration for Order {
    fn annotate(&mut self, figure: &mut Figure, _: &Studio) {
        figure.stepper("passes", &mut self.stage, 1..=STAGES.len() as u32);
        figure.orbit(&mut self.camera);
        let (passes, caption) = STAGES[self.stage as usize - 1];
        figure.caption(caption);

        for (row, &pass) in passes.iter().enumerate() {
            let (name, colour) = match pass {
                ReflectedObjects => ("reflected objects", ink::IMAGE),
                ReflectedFloor => ("reflected floor", ink::IMAGE),
                Glass => ("glass", ink::SPOT),
                RealObjects => ("real objects", ink::POINT),
                RealFloor => ("real floor", ink::POINT),
            };
            let too_soon = passes[row..].iter().any(|&later| (later as u8) < pass as u8);
            let at = figure.area.left_bottom()
                + Vec2::new(12.0, 26.0 * row as f32 - 128.0) * figure.scale;
            figure.label(
                at,
                Vec2::RIGHT,
                &format!("{}  {name}", pass as u8),
                if too_soon { ink::WRONG } else { colour },
            );
        }
    }

    fn draw(&mut self, gl: &mut Batcher, area: Rect, studio: &mut Studio) -> Result<()> {
        let view = View::new(self.camera, area.size, studio.moving(), &studio.floor);
        game_draw(gl, &view, STAGES[self.stage as usize - 1].0, &mut studio.faithful);
        Ok(())
    }
}
