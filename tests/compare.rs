//! The comparison, in a file and in a real window.

mod common;

use common::desktop::Window;
use common::{fails, legacy, legacy_path, mirrorpond, picture, share_differing};
use image::imageops::{crop_imm, overlay};
use image::{Rgb, RgbImage};

const VIEW: &str = "--time 3.1 --yaw 170 --pitch 10";
const WRONG: Rgb<u8> = Rgb([255, 60, 200]);

fn wrong(picture: &RgbImage) -> usize {
    picture.pixels().filter(|&&pixel| pixel == WRONG).count()
}

fn difference(options: &str) -> RgbImage {
    legacy_path();
    picture(&mut mirrorpond(&format!("compare --view difference {options}")))
}

#[test]
fn the_sheet_holds_each_programs_own_picture_at_full_size() {
    let (port, demo) = (
        picture(&mut mirrorpond(&format!("{VIEW} --steps 4"))),
        picture(&mut legacy(&format!("{VIEW} --steps 4"))),
    );
    let sheet = picture(&mut mirrorpond(&format!("compare {VIEW} --steps 4")));
    // Above the labels.
    let part = |picture: &RgbImage, x| crop_imm(picture, x, 0, 1592, 1120).to_image();
    assert!(part(&sheet, 0) == part(&port, 0) && part(&sheet, 1596) == part(&demo, 0));
    assert!(wrong(&sheet) < 50);
}

#[test]
fn the_difference_shows_what_is_really_different() {
    assert!(wrong(&difference(&format!("{VIEW} --exact"))) > 1000);
    let [faithful, exact] = ["", "--exact"]
        .map(|exact| wrong(&difference(&format!("{VIEW} --against Ray-Tracer {exact}"))));
    // The disc has some 57,000 pixels, and the demo gets at least one in a thousand wrong.
    assert!(faithful > 57 && 10 * exact < faithful, "{faithful} and {exact}");
}

#[test]
fn a_screenshot_lines_up_at_its_own_time_with_or_without_the_windows_frame() {
    let folder = tempfile::tempdir().unwrap();
    let (bare, mut framed) =
        (picture(&mut legacy(VIEW)), RgbImage::from_pixel(1600, 1200, Rgb([200; 3])));
    overlay(&mut framed, &bare, 4, 23);
    for (name, screenshot) in [("bare.png", bare), ("framed.png", framed)] {
        let path = folder.path().join(name);
        screenshot.save(&path).unwrap();
        let wrong_at = |view| {
            wrong(&picture(
                mirrorpond(&format!("compare --view difference {view} --against")).arg(&path),
            ))
        };
        assert!(wrong_at(VIEW) < 50 && wrong_at("--time 3.2 --yaw 170 --pitch 10") > 1000);
    }
}

#[test]
fn a_missing_or_wrong_reference_is_explained() {
    let bench = |options: &str| mirrorpond(&format!("compare --bench 1 {options}"));
    fails(&mut bench("--legacy nowhere"), 1, &["nowhere", "make -C legacy", "--legacy PATH"]);
    fails(&mut bench("--legacy Cargo.toml"), 1, &["cannot run", "make -C legacy"]);
    fails(&mut bench("--legacy /bin/true"), 1, &["did not answer as the C++ demo does"]);
    fails(&mut bench("--against nothing.png"), 1, &["cannot load nothing.png"]);
    fails(&mut bench("--against Cargo.toml"), 1, &["cannot load Cargo.toml"]);
}

#[test]
fn uptime_is_the_systems() {
    let uptime = || {
        std::fs::read_to_string("/proc/uptime")
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    let mut window = Window::open(&mut mirrorpond("--time uptime --size 200x150"));
    let before = uptime();
    window.keys("F12");
    common::desktop::eventually("a screenshot", || {
        window.folder().join("mirrorpond-0001.png").exists().then_some(())
    });
    let (after, printed) = (uptime(), window.leave_by("Escape"));
    let time: f64 =
        printed.split("--time ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!((before..after + 0.02).contains(&time), "{before} {time} {after}");
}

#[test]
fn every_view_works_in_a_window() {
    legacy_path();
    let mut window = Window::open(&mut mirrorpond("compare --size 1204x760 --exact"));
    // Clear of the labels and the switcher. The two pictures are 600×442, from row 125.
    let side = |shown: &RgbImage, x| crop_imm(shown, x, 125, 600, 390).to_image();
    let first = window
        .wait_for("the pictures", |shown| side(shown, 604).pixels().any(|pixel| pixel.0[1] > 150));
    window.wait_for("movement", |shown| {
        share_differing(&side(shown, 604), &side(&first, 604)) > 0.002
    });
    window.keys("p e");
    let level = window.wait_for("two alike", |shown| {
        share_differing(&side(shown, 0), &side(shown, 604)) < 0.0002
    });
    window.drag((300, 300), (360, 350));
    window.wait_for("both to turn", |shown| {
        share_differing(&side(shown, 0), &side(&level, 0)) > 0.2
            && share_differing(&side(shown, 0), &side(shown, 604)) < 0.0002
    });

    // The exact port against the demo, so that the wipe has something to reveal. The panel is 939 wide.
    window.keys("e 2");
    let line_at = |shown: &RgbImage, x: u32| {
        (300..400).all(|y| (x - 1..=x + 1).any(|x| shown[(x, y)].0.iter().all(|&level| level > 90)))
    };
    let sphere = |shown: &RgbImage| crop_imm(shown, 510, 230, 80, 230).to_image();
    window.wait_for("the wipe", |shown| line_at(shown, 601));
    let port_side = sphere(&window.still_picture());
    window.drag((601, 500), (250, 500));
    window.wait_for("the wipe to move", |shown| {
        line_at(shown, 250) && share_differing(&sphere(shown), &port_side) > 0.01
    });

    window.keys("3");
    window.wait_for("the exact port to differ from the demo", |shown| wrong(shown) > 500);
    window.keys("t");
    window.wait_for("it to agree with the ray tracer", |shown| wrong(shown) < 20);
    window.keys("d 4");
    window.wait_for("the sheet", |shown| {
        wrong(&crop_imm(shown, 604, 348, 500, 340).to_image()) > 100
            && wrong(&crop_imm(shown, 0, 0, 600, 690).to_image()) == 0
    });

    // The bar: its first button, and then the time, scrubbed.
    window.click((50, 743));
    let beside = window.wait_for("side by side again", |shown| wrong(shown) == 0);
    window.drag((640, 743), (740, 743));
    window.wait_for("another time", |shown| {
        share_differing(&side(shown, 604), &side(&beside, 604)) > 0.01
    });
    window.leave_by("Escape");
}
