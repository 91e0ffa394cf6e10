//! The program as a script meets it: files, JSON, messages and exit statuses.

mod common;

use std::fs;
use std::process::Command;

use common::desktop::eventually;
use common::{fails, json, mirrorpond, picture, share_differing, succeed};
use tempfile::{TempDir, tempdir};

fn names_in(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The program's own errors are one line.
fn fails_in_a_line(command: &mut Command, words: &[&str]) {
    let message = fails(command, 1, words);
    assert_eq!(message.lines().count(), 1, "{message}");
}

#[test]
fn numbered_frames_and_a_gif_hold_the_stills_of_their_times() {
    let folder = tempdir().unwrap();
    for name in ["f-%04d.png", "Loop.GIF"] {
        succeed(
            mirrorpond("--size 200x150 --time 2 --duration 0.1 --fps 30 --out")
                .arg(name)
                .current_dir(&folder),
        );
    }
    assert_eq!(names_in(&folder), ["Loop.GIF", "f-0000.png", "f-0001.png", "f-0002.png"]);

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut gif =
        options.read_info(fs::File::open(folder.path().join("Loop.GIF")).unwrap()).unwrap();
    for (k, time, delay) in [(0, "2", 3), (1, "2.033", 4), (2, "2.067", 3)] {
        let still = picture(&mut mirrorpond(&format!("--size 200x150 --time {time}")));
        assert_eq!(
            image::open(folder.path().join(format!("f-000{k}.png"))).unwrap().into_rgb8(),
            still
        );

        let frame = gif.read_next_frame().unwrap().unwrap();
        let decoded = image::RgbaImage::from_raw(200, 150, frame.buffer.to_vec()).unwrap();
        assert!(share_differing(&image::DynamicImage::from(decoded).into_rgb8(), &still) < 0.002);
        assert_eq!(frame.delay, delay);
    }
    assert!(gif.read_next_frame().unwrap().is_none());
}

#[test]
fn a_jpeg_is_a_jpeg() {
    let folder = tempdir().unwrap();
    succeed(mirrorpond("sphere --size 64X48 --api GLES --out a.JPG").current_dir(&folder));
    let bytes = fs::read(folder.path().join("a.JPG")).unwrap();
    assert_eq!(
        image::load_from_memory_with_format(&bytes, image::ImageFormat::Jpeg).unwrap().width(),
        64
    );
}

#[test]
fn an_interrupted_recording_leaves_the_old_file_and_nothing_else() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.gif"), "old").unwrap();
    let mut recorder = mirrorpond("--size 320x240 --duration 3600 --out a.gif")
        .current_dir(&folder)
        .spawn()
        .unwrap();
    eventually("a draft", || {
        fs::read_dir(&folder)
            .ok()?
            .flatten()
            .find(|entry| entry.metadata().is_ok_and(|file| file.len() > 1000))
    });
    succeed(Command::new("sh").args(["-c", &format!("kill -INT {}", recorder.id())]));
    assert_eq!(recorder.wait().unwrap().code(), Some(1));
    assert_eq!(
        (names_in(&folder), fs::read(folder.path().join("a.gif")).unwrap()),
        (vec!["a.gif".into()], b"old".into())
    );
}

#[test]
fn bench_prints_its_keys() {
    let report = json(&mut mirrorpond("--size 16x12 --bench 3"));
    assert_eq!(report["frames"], 3);
    for key in ["wall_ms", "worst_ms", "cpu_ms", "build_ms", "draw_calls", "vertices"] {
        assert!(report[key].as_f64().unwrap() > 0.0, "{key}");
    }
    assert!(report["renderer"].is_string());
}

#[test]
fn probe_reflect_gives_the_worked_example() {
    let probe = |point| {
        json(&mut mirrorpond(&format!(
            "probe reflect --eye 0,4,15 --centre 0,4,0 --radius 2 --point {point}"
        )))
    };
    let seen = probe("4,4,0");
    let thousandths =
        |key: &str| [0, 1, 2].map(|k| (seen[key][k].as_f64().unwrap() * 1000.0).round());
    assert_eq!(thousandths("q"), [1634.0, 4000.0, 1154.0]);
    assert_eq!(thousandths("image"), [1942.0, 4000.0, -1461.0]);
    assert_eq!(seen["steps"].as_array().unwrap().len(), 10);
    assert!(seen["visible"] == true && seen["bracket_holds"] == true);

    let exact = probe("4,4,0 --exact");
    let apart = |k: usize| exact["q"][k].as_f64().unwrap() - seen["q"][k].as_f64().unwrap();
    assert_eq!(
        (1000.0 * apart(0).hypot(apart(2))).round(),
        4.0,
        "ten steps end 0.004 from the answer"
    );
    assert_eq!(exact["steps"].as_array().unwrap().last().unwrap()["q"], exact["q"]);
    assert!(exact.get("bracket_holds").is_none());

    assert_eq!(probe("-0.5,4,-9")["visible"], false);
    assert_eq!(probe("6,4,19")["bracket_holds"], false);
}

#[test]
fn a_bad_option_exits_with_2_and_is_named() {
    for (arguments, named) in [
        ("--frobnicate", "--frobnicate"),
        ("--size 0x5", "--size"),
        ("--size 16385x5", "16384"),
        ("--size 640", "1280x720"),
        ("--time nan", "--time"),
        ("--yaw inf", "--yaw"),
        ("--steps 65", "--steps"),
        ("--steps 0", "--steps"),
        ("--splits 7", "--splits"),
        ("--distance 2", "2.5 to 100"),
        ("--passes 126", "'6' is not a pass"),
        ("--passes 11", "twice"),
        ("--depth-bits 32", "--depth-bits"),
        ("--api vulkan", "gles2"),
        ("--ui-scale 0", "--ui-scale"),
        ("--shaders nowhere", "no such folder"),
        ("--bench 0", "--bench"),
        ("--bench 1 --out a.png", "--bench"),
        ("--duration 1", "--out"),
        ("--out a.bmp", ".png, .jpg or .gif"),
        ("--out a.gif", "--duration"),
        ("--out a.png --duration 1", "%04d"),
        ("--out a.gif --duration 3601", "3600"),
        ("--out a.gif --duration 1 --fps 60", "--fps 50"),
        ("probe reflect --point 1,2", "three numbers"),
        ("probe reflect --point 4,4,0 --radius -1", "--radius"),
        ("probe reflect --point 4,4,0 --eye 0,4,1", "outside the sphere"),
    ] {
        fails(&mut mirrorpond(arguments), 2, &[named]);
    }
}

#[test]
fn no_display_suggests_a_file() {
    fails_in_a_line(&mut mirrorpond(""), &["no display", "--out"]);
    fails_in_a_line(
        mirrorpond("").env("WAYLAND_DISPLAY", "/no/such/socket"),
        &["cannot open the display", "--out"],
    );
}

#[test]
fn a_missing_library_is_named_with_its_package() {
    // The loader stops at the first file with the right name, even an empty one.
    let folder = tempdir().unwrap();
    for library in ["libEGL.so", "libEGL.so.1", "libxkbcommon-x11.so", "libxkbcommon-x11.so.0"] {
        fs::write(folder.path().join(library), "").unwrap();
    }
    fails_in_a_line(
        mirrorpond("--bench 1").env("LD_LIBRARY_PATH", folder.path()),
        &["no OpenGL library", "libegl1"],
    );
    let mut windowed = mirrorpond("");
    fails_in_a_line(
        windowed.env("LD_LIBRARY_PATH", folder.path()).env("DISPLAY", "none"),
        &["libxkbcommon-x11-0"],
    );
}

#[test]
fn an_old_driver_is_named_and_auto_falls_back() {
    let as_a_pi_4 = [("MESA_GL_VERSION_OVERRIDE", "3.1")];
    let as_a_pi_3 = [("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLES_VERSION_OVERRIDE", "2.0")];
    let words = ["too old", "OpenGL 3.3 is needed", "offers 3.1", "--api auto"];
    fails_in_a_line(mirrorpond("--bench 1 --api gl").envs(as_a_pi_4), &words);

    let on_gl = picture(&mut mirrorpond("--size 400x300"));
    for (driver, api) in [(&as_a_pi_4[..], "OpenGL ES 3.0"), (&as_a_pi_3, "OpenGL ES 2.0")] {
        let info =
            String::from_utf8(succeed(mirrorpond("info").envs(driver.iter().copied()))).unwrap();
        assert!(
            info.contains(&format!("api           {api}")) && info.contains("16-bit depth"),
            "{info}"
        );
        assert!(
            share_differing(
                &picture(mirrorpond("--size 400x300").envs(driver.iter().copied())),
                &on_gl
            ) < 0.0002
        );
    }
}

#[test]
fn an_unwritable_output_is_named_and_nothing_is_left() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("taken.png")).unwrap();
    fails_in_a_line(
        mirrorpond("--out missing/a.png").current_dir(&folder),
        &["cannot write missing/a.png"],
    );
    fails_in_a_line(mirrorpond("--out taken.png").current_dir(&folder), &["taken.png", "folder"]);
    assert_eq!(names_in(&folder), ["taken.png"]);
}

#[test]
fn a_shader_saved_on_windows_works_and_a_broken_one_is_an_error() {
    let folder = tempdir().unwrap();
    let command = || {
        let mut command = mirrorpond("--size 64x48 --shaders");
        command.arg(folder.path());
        command
    };
    let blue = "\u{feff}// bleu, très bleu\r\nvoid main() {\r\n  frag_colour = vec4(0.0, 0.0, 1.0, 1.0);\r\n}\r\n";
    fs::write(folder.path().join("floor.frag"), blue).unwrap();
    assert_eq!(picture(&mut command())[(0, 47)].0, [0, 0, 255]);

    fs::write(folder.path().join("floor.frag"), blue.replace("vec4", "vec5")).unwrap();
    fails(command().args(["--bench", "1"]), 1, &["floor.frag:3 | frag_colour = vec5"]);
}
