//! The real window, under Xvfb.

mod common;

use std::thread::sleep;
use std::time::Duration;

use common::desktop::{Window, eventually};
use common::{legacy, mirrorpond, picture, share_differing, succeed};

/// The value that follows `option` in a printed command.
fn value_of(option: &str, printed: &str) -> f64 {
    printed.split_whitespace().skip_while(|&word| word != option).nth(1).unwrap().parse().unwrap()
}

fn screenshot(window: &Window) -> image::RgbImage {
    window.keys("F12");
    eventually("a screenshot", || image::open(window.folder().join("mirrorpond-0001.png")).ok())
        .into()
}

#[test]
fn it_animates_drags_resizes_and_leaves_on_each_api() {
    for api in ["gl", "gles", "gles2"] {
        let mut window = Window::open(&mut mirrorpond(&format!("--size 796x586 --api {api}")));
        let first = window.wait_for("the floor", |picture| picture.pixels().any(|p| p.0[1] > 100));
        assert_eq!(first.dimensions(), (796, 586));
        window.wait_for("movement", |picture| share_differing(picture, &first) > 0.001);

        window.keys("p");
        let paused = window.still_picture();
        // It ends beyond the window's right edge. At half the demo's width, a pixel is 0.4°.
        window.drag((600, 300), (900, 350));
        window.wait_for("the turn", |picture| share_differing(picture, &paused) > 0.2);
        window.point_at((100, 100));

        window.xdotool("windowsize WINDOW 500 400");
        window.wait_for("the new size", |picture| picture.dimensions() == (500, 400));
        window.still_picture();
        let shot = screenshot(&window);
        window
            .wait_for("the screenshot's picture", |picture| share_differing(picture, &shot) == 0.0);

        let printed = window.leave_by("Escape");
        assert!((value_of("--yaw", &printed) - 120.0).abs() < 0.01, "{printed}");
        assert!((value_of("--pitch", &printed) - 20.0).abs() < 0.01, "{printed}");
        let command = printed.lines().find_map(|line| line.strip_prefix("mirrorpond ")).unwrap();
        let again = picture(&mut mirrorpond(command.trim_end_matches("--out again.png")));
        assert!(share_differing(&shot, &again) < 0.0002, "{command}");
    }
}

#[test]
fn the_common_keys_work() {
    let mut window = Window::open(&mut mirrorpond("--size 640x480"));
    window.keys("p");
    let paused = window.still_picture();
    let changes_then_restores = |on, off| {
        window.keys(on);
        window.wait_for(on, |picture| *picture != paused);
        window.keys(off);
        window.wait_for(off, |picture| *picture == paused);
    };
    changes_then_restores("period", "comma");
    changes_then_restores("F1", "F1");
    changes_then_restores("F9", "F9");
    changes_then_restores("w", "w");
    changes_then_restores("3", "3");
    changes_then_restores("bracketleft", "bracketright");
    changes_then_restores("Left", "r");

    window.keys("f");
    window.wait_for("the whole screen", |picture| picture.dimensions() == (1600, 1000));
    window.keys("f");
    window.wait_for("the window again", |picture| picture.dimensions() == (640, 480));
    window.leave_by("ctrl+q");
}

#[test]
fn it_rests_while_minimised_or_paused_and_comes_back() {
    let mut window = Window::open(&mut mirrorpond("--size 640x480 --no-vsync"));
    let rests = || {
        let before = window.ticks_used();
        sleep(Duration::from_millis(500));
        (window.ticks_used() == before).then_some(())
    };
    window.wait_for("the floor", |picture| picture.pixels().any(|p| p.0[1] > 100));
    window.xdotool("windowminimize --sync WINDOW");
    eventually("rest while minimised", rests);

    window.xdotool("windowactivate --sync WINDOW");
    let restored =
        window.wait_for("the floor again", |picture| picture.pixels().any(|p| p.0[1] > 100));
    window.wait_for("movement", |picture| share_differing(picture, &restored) > 0.001);
    window.keys("p");
    eventually("rest while paused", rests);
    window.leave_by("Escape");
}

#[test]
fn the_default_window_shrinks_to_the_screen_and_a_drag_is_the_same_at_any_scale() {
    let mut window =
        Window::open_on("1000x800x24", mirrorpond("").env("WINIT_X11_SCALE_FACTOR", "2"));
    assert_eq!(window.picture().dimensions(), (900, 663));
    window.drag((100, 400), (550, 400));
    screenshot(&window);
    assert!((value_of("--yaw", &window.leave_by("Escape")) - 1592.0 * 0.2 / 2.0).abs() < 0.01);
}

#[test]
fn a_window_gets_16_bit_depth_and_can_show_16_bit_colour() {
    let mut window = Window::open(&mut mirrorpond("--size 320x240 --colour-bits 16"));
    let picture = window.wait_for("the floor", |picture| picture.pixels().any(|p| p.0[1] > 100));
    let reds: std::collections::HashSet<u8> = picture.pixels().map(|pixel| pixel.0[0]).collect();
    assert!(reds.len() <= 32, "{} levels of red", reds.len());

    for (api, name) in [("auto", "OpenGL 3.3"), ("gles", "OpenGL ES 3.0")] {
        let info =
            succeed(mirrorpond(&format!("info --api {api}")).env("DISPLAY", window.display()));
        let info = String::from_utf8(info).unwrap();
        let in_a_window = info.split("Without").next().unwrap();
        assert!(in_a_window.contains("24-bit colour, 16-bit depth, 0-bit stencil"), "{info}");
        assert!(in_a_window.contains(name), "{info}");
    }
    window.leave_by("Escape");
}

#[test]
fn every_scene_and_the_overlay_survive_a_window_of_one_pixel() {
    let mut window = Window::open(&mut mirrorpond("--size 400x300"));
    window.keys("F1 F9");
    for (key, title) in [("F4", "River"), ("F5", "Lesson"), ("F6", "Compare"), ("F2", "Sphere")] {
        window.keys(key);
        eventually(title, || {
            window.xdotool("getwindowname WINDOW").starts_with(title).then_some(())
        });
        window.xdotool("mousemove --window WINDOW 9 9 windowsize WINDOW 1 1 sleep 0.5");
        window.xdotool("windowsize WINDOW 400 300 mousemove 0 0");
        window.wait_for("the picture again", |picture| {
            picture.width() == 400 && picture.pixels().any(|p| p.0[1] > 100)
        });
    }
    window.leave_by("Escape");
}

#[test]
fn with_no_egl_a_window_opens_on_glx() {
    let mut command = mirrorpond("--size 320x240");
    let mut window = Window::open(command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json"));
    window.wait_for("the floor", |picture| picture.pixels().any(|p| p.0[1] > 100));
    window.leave_by("Escape");
}

#[test]
fn a_changed_shader_is_reloaded_and_a_broken_one_is_shown() {
    let mut window = Window::open(&mut mirrorpond("--size 640x480 --shaders ."));
    window.keys("p");
    window.still_picture();
    let floor_is_blue = |picture: &image::RgbImage| picture[(5, 470)].0 == [0, 0, 255];
    let path = window.folder().join("floor.frag");

    std::fs::write(&path, "void main() { frag_colour = vec4(0.0, 0.0, 1.0, 1.0); }").unwrap();
    window.wait_for("a blue floor", floor_is_blue);
    let blue = window.still_picture();
    std::fs::write(&path, "void main() { oops }").unwrap();
    assert!(floor_is_blue(&window.wait_for("the error", |picture| *picture != blue)));

    // This one compiles, and fails only when it is drawn with.
    std::fs::write(&path, "uniform vec3 u_tint; void main() { frag_colour = vec4(u_tint, 1.0); }")
        .unwrap();
    window.wait_for("the frame to fail", |picture| !floor_is_blue(picture));
    std::fs::write(&path, "void main() { frag_colour = vec4(0.0, 0.0, 1.0, 1.0); }").unwrap();
    window.wait_for("a blue floor again", floor_is_blue);
    window.leave_by("Escape");
}

#[test]
fn the_cpp_demo_has_a_window_too() {
    let mut window = Window::open(&mut legacy("--size 400x300"));
    let level = window.wait_for("the floor", |picture| picture.pixels().any(|p| p.0[1] > 100));
    assert_eq!(level[(5, 5)].0, [0; 3]);
    window.drag((200, 100), (200, 200));
    window.wait_for("floor up to the top", |picture| {
        (0..400).filter(|&x| picture[(x, 2)].0[1] > 9).count() > 300
    });
    window.leave_by("Escape");
}
