//! The port's pictures against the C++ demo's, at full size.

mod common;

use common::{differing, keep, legacy, mirrorpond, picture, seeded, share_differing};
use mirrorpond::glam::dvec2;
use mirrorpond::sphere::{Camera, DEMO_SIZE, mirror_at};
use proptest::prelude::*;

const MOST_OF_PICTURE: f64 = 0.0002;
const MOST_OF_DISC: f64 = 0.001;

fn assert_faithful(time_s: f64, yaw_deg: f64, pitch_deg: f64, options: &str) {
    let arguments = format!("--time {time_s} --yaw {yaw_deg} --pitch {pitch_deg} {options}");
    let demo = picture(&mut legacy(&arguments));

    let camera = Camera { yaw_deg, pitch_deg, ..Camera::default() };
    let (mirror, rays) = (mirror_at(time_s, &camera), camera.rays(DEMO_SIZE));
    let in_disc =
        |&(x, y): &(u32, u32)| mirror.hit(rays(dvec2(x.into(), y.into()) + 0.5)).is_some();
    let middle = (300..900).flat_map(|y| (600..1000).map(move |x| (x, y)));
    let disc = middle.filter(in_disc).count() as f64;
    assert!(disc > 40_000.0 && demo.pixels().any(|pixel| pixel.0[0] > 60));

    for api in ["gl", "gles", "gles2"] {
        let port = picture(&mut mirrorpond(&format!("{arguments} --api {api}")));
        let wrong = differing(&port, &demo, 8);
        let of_picture = wrong.len() as f64 / f64::from(DEMO_SIZE.element_product());
        let of_disc = wrong.iter().filter(|pixel| in_disc(pixel)).count() as f64 / disc;
        println!("{:.4}% of the picture, {:.4}% of the disc", 100.0 * of_picture, 100.0 * of_disc);
        assert!(
            of_picture <= MOST_OF_PICTURE && of_disc <= MOST_OF_DISC,
            "{arguments} --api {api}: {}",
            keep(&[("port", &port), ("demo", &demo)])
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(8) })]

    #[test]
    fn at_any_time_from_anywhere(ms in 0..4_000_000, yaw in -360.0..360.0, pitch in -180.0..180.0) {
        assert_faithful(f64::from(ms) / 1000.0, yaw, pitch, "");
    }

    #[test]
    fn in_16_bit_colour(ms in 0..4_000_000, yaw in -360.0..360.0, pitch in -30.0..120.0) {
        assert_faithful(f64::from(ms) / 1000.0, yaw, pitch, "--colour-bits 16");
    }
}

#[test]
fn as_it_opens_from_under_the_floor_and_over_the_top() {
    for pitch_deg in [0.0, -15.466, -50.0, 90.0, 135.0] {
        assert_faithful(558.46, 0.0, pitch_deg, "");
    }
}

#[test]
fn with_other_steps_splits_and_depths() {
    for options in
        ["--steps 3", "--splits 0", "--splits 1 --steps 20", "--splits 4 --depth-bits 24"]
    {
        assert_faithful(3.1, 170.0, 25.0, options);
    }
}

#[test]
fn after_the_clock_has_wrapped() {
    assert_faithful(3_000_000.0, 20.0, 20.0, "");
}

#[test]
fn the_comparison_can_tell_eight_steps_from_ten() {
    let (port, demo) = (picture(&mut mirrorpond("--steps 8")), picture(&mut legacy("")));
    assert!(differing(&port, &demo, 8).len() as f64 > MOST_OF_DISC * 60_000.0);
}

#[test]
fn with_the_floor_first_the_sphere_turns_to_clear_glass() {
    let view = "--size 796x586 --time 0 --pitch 30 --passes";
    let [mirror, floor_first, clear] =
        ["235", "523", "53"].map(|passes| picture(&mut mirrorpond(&format!("{view} {passes}"))));
    // Just below the centre, where the real floor is nearer than the reflected one.
    let patch =
        |picture: &image::RgbImage| image::imageops::crop_imm(picture, 390, 312, 16, 10).to_image();
    assert_eq!(patch(&floor_first), patch(&clear));
    assert!(share_differing(&patch(&mirror), &patch(&clear)) > 0.5);
}
