//! The river's command, and its real window under Xvfb.

mod common;

use std::fs::File;

use common::desktop::{Window, eventually};
use common::{differing, fails, json, mirrorpond, picture, succeed};
use image::{GenericImageView, RgbImage};
use mirrorpond::glam::{IVec2, UVec2};
use mirrorpond::host::{Exhibit, Offscreen, Settings};
use mirrorpond::river::live::{Options, RiverScene};
use mirrorpond::river::{Preset, River, World};
use mirrorpond::scene::{Clock, Input, Key};

/// Twice the bend's canvas.
const WINDOW: UVec2 = UVec2::new(512, 288);

fn river(arguments: &str) -> std::process::Command {
    mirrorpond(&format!("river {arguments}"))
}

#[test]
fn a_png_is_indexed_and_scaled_by_whole_pixels_with_no_gl() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("River.PNG");
    let mut command = river("--scene STRIP --scale 3 --time 0.5 --out");
    succeed(command.arg(&path).env("__EGL_VENDOR_LIBRARY_FILENAMES", "none"));

    let reader =
        png::Decoder::new(std::io::BufReader::new(File::open(&path).unwrap())).read_info().unwrap();
    assert_eq!(reader.info().color_type, png::ColorType::Indexed);
    let expected = River::new(Preset::Strip.world()).picture().enlarged(3).rgba(0.5);
    assert!(image::open(&path).unwrap().into_rgba8().into_raw() == expected.concat());
}

#[test]
fn each_api_blits_exactly_the_pixels_of_the_png() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["--size 131x77 --scale 3", "--scene cut --layer section --row 56 --scale 4"] {
        let expected = picture(&mut river(arguments));
        for api in ["gl", "gles", "gles2"] {
            succeed(
                river(&format!("{arguments} --api {api} --out")).arg(folder.path().join("%d.png")),
            );
            let drawn = image::open(folder.path().join("0.png")).unwrap().into_rgb8();
            assert_eq!(differing(&drawn, &expected, 0), [], "{api} {arguments}");
        }
    }
}

#[test]
fn a_gif_lasts_one_turn_or_as_long_as_was_asked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("river.gif");
    for (arguments, frames, hundredths) in [("", 8, 128), ("--duration 2 --fps 30", 60, 200)] {
        succeed(river(&format!("--scene riffle {arguments} --out")).arg(&path));
        let decoder = gif::DecodeOptions::new().read_info(File::open(&path).unwrap()).unwrap();
        let delays: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().delay).collect();
        assert_eq!((delays.len(), delays.iter().sum()), (frames, hundredths));
    }
}

#[test]
fn a_world_written_out_paints_the_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let changes = "--scene strip --seed 5 --hour dusk --water clear --bank cut --wind 4 --size 90x50 --eye -1,2,0.5 --pitch 9 --move 2,0,12";
    succeed(river(&format!("{changes} --out")).arg(&path));
    let world = World::read(&path).unwrap();
    assert_eq!(
        (world.seed, world.wind_m_s, world.camera.x_m, world.objects[1].x_m),
        (5, 4.0, -1.0, 0.0)
    );
    assert!(picture(river("--world").arg(&path)) == picture(&mut river(changes)));
}

#[test]
fn the_benchmark_draws_one_quad() {
    let report = json(&mut river("--bench 3"));
    assert_eq!((report["frames"].as_u64(), report["draw_calls"].as_u64()), (Some(3), Some(1)));
}

#[test]
fn a_wrong_option_exits_with_2_and_a_wrong_file_with_1() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, status, word) in [
        ("--scene lake", 2, "riffle"),
        ("--wind nan", 2, "gale"),
        ("--scale 0", 2, "--scale"),
        ("--size 5000x10", 2, "4096"),
        ("--size 4000x10 --scale 5", 2, "16384"),
        ("--eye 0,0,0", 2, "for Y"),
        ("--move 9,0,0", 2, "no object 9"),
        ("--column 256", 2, "0 to 255"),
        ("--scene cut --world w.toml", 2, "--world"),
        ("--duration 1", 2, "one picture"),
        ("--world absent.toml", 1, "absent.toml"),
    ] {
        fails(
            river(&format!("{arguments} --out a.png")).current_dir(folder.path()),
            status,
            &[word],
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

fn offscreen() -> Offscreen {
    let exhibit = Exhibit::new("River", Clock::starting_at(0.0), |gl| {
        RiverScene::new(gl, Options::default())
    });
    Offscreen::new(&Settings::new(WINDOW), &exhibit).unwrap()
}

#[test]
fn a_dropped_world_is_shown_and_a_bad_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dropped.toml");
    let mut offscreen = offscreen();
    let before = offscreen.picture(0.0).unwrap();

    std::fs::write(&path, "[ground.bend]\nswing = 3").unwrap();
    assert!(offscreen.scene().open_file(&path).unwrap_err().to_string().contains("line 2"));
    assert!(offscreen.picture(0.0).unwrap() == before);

    std::fs::write(&path, Preset::Plain.text()).unwrap();
    offscreen.scene().open_file(&path).unwrap();
    assert!(offscreen.picture(0.0).unwrap() == picture(&mut river("--scene plain --scale 2")));
}

#[test]
fn wild_drags_and_pinches_stay_within_limits_and_r_undoes_them() {
    let mut offscreen = offscreen();
    let opening = offscreen.picture(0.0).unwrap();
    // The sky, the willow, the far land and the near water.
    for (from, zoom) in [((100, 20), 1e9), ((450, 100), 0.5), ((250, 110), 1e-9), ((200, 270), 3.0)]
    {
        for to in [(-9000, -9000), (9000, 9000), (256, 99)] {
            let [from, to] = [from, to].map(|at| IVec2::from(at).as_vec2());
            for input in [
                Input::Press(from),
                Input::Drag { to, by: to - from },
                Input::Release,
                Input::Zoom(zoom),
            ] {
                offscreen.scene().input(input, WINDOW);
            }
            let shown = offscreen.picture(0.0).unwrap();
            let again = picture(mirrorpond("").args(offscreen.scene().redraw_arguments().unwrap()));
            assert!(shown != opening && shown == again);

            offscreen.scene().input(Input::Key(Key::R), WINDOW);
            assert!(offscreen.picture(0.0).unwrap() == opening);
        }
    }
}

/// The strip at five times its size, with the controls hidden and the palette still.
fn open_strip(api: &str) -> Window {
    let window = Window::open(&mut river(&format!("--scene strip --scale 5 --api {api}")));
    window.wait_for("the river", |picture| picture.pixels().any(|pixel| pixel.0[2] > 200));
    window.keys("c");
    window.xdotool("windowsize WINDOW 960 540");
    window.wait_for("the new size", |picture| picture.dimensions() == (960, 540));
    window
}

/// The rows of the water, which the switcher and the notices do not cover.
fn water(picture: &RgbImage) -> RgbImage {
    picture.view(0, 300, 960, 140).to_image()
}

fn saved_world(window: &Window) -> World {
    let path = window.folder().join("mirrorpond-0001.toml");
    window.keys("t");
    let world = eventually("a saved world", || World::read(&path).ok());
    std::fs::remove_file(path).unwrap();
    world
}

#[test]
fn the_window_cycles_and_drags_and_prints_the_command_that_redraws_it_on_each_api() {
    for api in ["gl", "gles2"] {
        let mut window = open_strip(api);
        let first = water(&window.picture());
        window.wait_for("the water to move", |picture| water(picture) != first);
        window.keys("p");

        // The boulder is 11.9 m away, so 100 pixels are 100 / 5 / 300 of that.
        let opening = Preset::Strip.world();
        window.drag((190, 230), (290, 230));
        let world = saved_world(&window);
        assert!((world.objects[0].x_m - (-2.3 + 11.9 / 15.0)).abs() < 0.01, "{:?}", world.objects);
        assert_eq!((world.camera, world.objects[1]), (opening.camera, opening.objects[1]));

        // The water at row 80 is 300 · 1.6 / (80 − 17.2) away.
        window.drag((480, 400), (380, 400));
        let camera = saved_world(&window).camera;
        assert!((camera.x_m - 7.64 / 15.0).abs() < 0.01 && camera.z_m.abs() < 0.01, "{camera:?}");

        window.keys("h b n bracketright F12");
        let path = window.folder().join("mirrorpond-0001.png");
        let shot = eventually("a screenshot", || image::open(&path).ok()).into_rgb8();
        let printed = window.leave_by("Escape");
        let command = printed.lines().find_map(|line| line.strip_prefix("mirrorpond ")).unwrap();
        assert!(command.contains("--seed 13 --hour overcast --bank cut --wind 2"), "{command}");
        let words = shlex::split(command.trim_end_matches("--out again.png")).unwrap();
        let again = picture(mirrorpond("").args(words));
        assert_eq!(differing(&shot, &again, 0), [], "{command}");
    }
}

#[test]
fn the_section_follows_the_pointer() {
    let window = open_strip("auto");
    window.keys("p l l l");
    for (x, y) in [(202, 352), (802, 372)] {
        window.point_at((x, y));
        let expected = picture(&mut river(&format!(
            "--scene strip --scale 5 --layer section --column {} --row {}",
            x / 5,
            y / 5
        )));
        let diagram = |picture: &RgbImage| picture.view(0, 60, 960, 160).to_image();
        window.wait_for("the section", |picture| diagram(picture) == diagram(&expected));
    }
}

#[test]
fn f4_shows_the_river_and_its_buttons_need_no_keyboard() {
    let mut window = Window::open(&mut mirrorpond("--size 1280x792"));
    window.keys("F4");
    eventually("the title", || {
        window.xdotool("getwindowname WINDOW").starts_with("River").then_some(())
    });
    window.wait_for("the dusk", |picture| picture[(640, 100)].0[0] > 200);
    // The first button of the first row is the strip.
    window.click((66, 792 - 48));
    eventually("the strip", || (saved_world(&window) == Preset::Strip.world()).then_some(()));
    window.leave_by("Escape");
}
