//! Every chapter, in a file and in a real window.

mod common;

use common::desktop::Window;
use common::{fails, mirrorpond, picture, share_differing};
use image::RgbImage;
use image::imageops::crop_imm;
use mirrorpond::lesson::CHAPTER_COUNT;

/// The chapters that have a point to drag in place of a slider, and where it starts.
const HANDLES: [(usize, (i32, i32)); 4] =
    [(2, (1110, 138)), (2, (695, 370)), (4, (1118, 119)), (11, (795, 106))];

fn slide(chapter: usize, options: &str) -> RgbImage {
    picture(&mut mirrorpond(&format!("lesson --chapter {chapter} {options}")))
}

fn text(slide: &RgbImage) -> RgbImage {
    crop_imm(slide, 0, 0, 640, 660).to_image()
}

/// Leaves out the corner where the switcher appears.
fn figure(slide: &RgbImage) -> RgbImage {
    crop_imm(slide, 640, 90, 640, 550).to_image()
}

#[test]
fn every_chapter_is_the_same_slide_in_every_dialect_and_survives_any_size() {
    for chapter in 1..=CHAPTER_COUNT {
        let on_gl = slide(chapter, "--api gl");
        assert_eq!(on_gl.dimensions(), (1280, 720));
        assert!(
            figure(&on_gl).pixels().filter(|pixel| pixel.0 != [0; 3]).count() > 10_000,
            "{chapter}"
        );
        for api in ["gles", "gles2"] {
            assert!(
                share_differing(&slide(chapter, &format!("--api {api}")), &on_gl) < 0.002,
                "{chapter} on {api}"
            );
        }
        assert!(
            share_differing(
                &slide(chapter, "--figure-only"),
                &crop_imm(&on_gl, 640, 0, 640, 720).to_image()
            ) < 0.002
        );
        assert_eq!(slide(chapter, "--size 1x1").dimensions(), (1, 1));
    }
    fails(&mut mirrorpond(&format!("lesson --chapter {}", CHAPTER_COUNT + 1)), 2, &["--chapter"]);
}

#[test]
fn every_chapter_answers_the_keys_and_the_pointer() {
    let mut window = Window::open(&mut mirrorpond("lesson"));
    window.keys("p");
    for chapter in 1..=CHAPTER_COUNT {
        let expected = text(&slide(chapter, ""));
        window.wait_for("the chapter's text", |shown| {
            share_differing(&text(shown), &expected) < 0.001
        });
        let opened = figure(&window.still_picture());
        let changes_until_reset = |what: &str| {
            window.wait_for(&format!("{what} in chapter {chapter}"), |shown| {
                share_differing(&figure(shown), &opened) > 0.002
            });
            window.point_at((300, 5));
            window.keys("r");
            window.wait_for("the reset", |shown| figure(shown) == opened);
        };

        // These chapters' sliders open at their left ends.
        let (key, slider_x) =
            if [12, 13].contains(&chapter) { ("Right", 1130) } else { ("Left", 790) };
        window.keys(&[key; 6].join(" "));
        changes_until_reset("the arrows");

        let handles: Vec<_> = HANDLES.iter().filter(|(of, _)| *of == chapter).collect();
        for &&(_, (x, y)) in &handles {
            window.drag((x, y), (x + 60, y + 90));
            changes_until_reset("a dragged point");
        }
        if handles.is_empty() {
            window.drag((960, 698), (slider_x, 698));
            changes_until_reset("the slider");
        }
        window.keys("Next");
    }

    let last = window.still_picture();
    window.keys("c");
    window.wait_for("the larger listing", |shown| share_differing(shown, &last) > 0.2);
    window.keys("c");
    window.click((178, 698));
    let third = text(&slide(3, ""));
    window.wait_for("the chapter that was clicked", |shown| {
        share_differing(&text(shown), &third) < 0.001
    });
    window.leave_by("Escape");
}

#[test]
fn the_function_keys_switch_scenes_and_each_keeps_its_state() {
    common::legacy_path();
    let mut window = Window::open(&mut mirrorpond("--size 800x450"));
    window.keys("p e Left Prior");
    let sphere = window.still_picture();
    for (key, title) in [("F5", "Lesson"), ("F6", "Compare"), ("F2", "Sphere")] {
        window.keys(key);
        common::desktop::eventually(title, || {
            window.xdotool("getwindowname WINDOW").starts_with(title).then_some(())
        });
    }
    window.wait_for("the sphere as it was left", |shown| *shown == sphere);
    window.leave_by("Escape");
}
