//! The exact mirror: its triangles against the solver, and its picture against the ray tracer.

mod common;

use std::collections::HashMap;

use common::{keep, mirrorpond, picture, seeded};
use mirrorpond::compare::Difference;
use mirrorpond::glam::{DVec3, UVec2, Vec3, dvec2, dvec3, uvec2};
use mirrorpond::reflection::{ImageCorner, MeshReflector, Mirror};
use mirrorpond::sphere::{Camera, DEMO_SIZE, mirror_at, ray_trace};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

const TOLERANCE_RAD: f64 = 2e-4;
const NO_FLOOR: f64 = f64::NEG_INFINITY;

fn mirror(distance: f64) -> Mirror {
    Mirror { eye: DVec3::Z * distance, centre: DVec3::ZERO, radius: 2.0 }
}

fn pieces(
    mirror: &Mirror,
    floor_y: f64,
    points: &[DVec3],
    triangles: &[[u32; 3]],
) -> Vec<[ImageCorner; 3]> {
    let (mut reflector, mut pieces) = (MeshReflector::default(), Vec::new());
    let mesh = reflector.reflect(mirror, TOLERANCE_RAD, floor_y, points.iter().copied());
    triangles.iter().for_each(|&corners| mesh.triangle(corners, &mut |piece| pieces.push(piece)));
    pieces
}

fn mix(points: &[DVec3], weights: Vec3) -> DVec3 {
    points.iter().zip(weights.to_array()).map(|(&point, weight)| point * f64::from(weight)).sum()
}

/// The edges that only one piece has.
fn open_edges(pieces: &[[ImageCorner; 3]]) -> Vec<[DVec3; 2]> {
    let mut uses = HashMap::<_, (i32, _)>::new();
    for &[a, b, c] in pieces {
        for ends in [[a, b], [b, c], [c, a]] {
            let [from, to] = ends.map(|end| end.image.to_array().map(f32::to_bits));
            let entry = uses
                .entry((from.min(to), from.max(to)))
                .or_insert((0, ends.map(|end| end.image.as_dvec3())));
            entry.0 += from.cmp(&to) as i32;
        }
    }
    uses.into_values().filter(|(balance, _)| *balance != 0).map(|(_, ends)| ends).collect()
}

fn vectors(reach: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-reach..reach).prop_map(DVec3::from)
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Wherever it is, even through the glass, a closed solid's reflection is open only where the
    /// mirror loses sight of it: on the glass itself, or on the mirror's outline.
    #[test]
    fn a_closed_solid_has_no_cracks(distance in 2.5..30.0, centre in vectors(5.0), corners in prop::array::uniform4(vectors(2.5))) {
        let (mirror, points) = (mirror(distance), corners.map(|corner| centre + corner));
        let pieces = pieces(&mirror, NO_FLOOR, &points, &[[0, 1, 2], [0, 2, 3], [0, 3, 1], [1, 3, 2]]);
        prop_assert!(pieces.len() < 100_000, "{} pieces", pieces.len());

        let outline_rad = (mirror.radius / distance).asin();
        for end in open_edges(&pieces).into_iter().flatten() {
            let on_outline = ((end - mirror.eye).angle_between(-mirror.eye) - outline_rad).abs() < TOLERANCE_RAD;
            prop_assert!(on_outline || (end.length() - mirror.radius).abs() < 1e-3, "{end}");
        }
    }

    #[test]
    fn every_edge_is_true_to_the_tolerance(
        distance in 2.5..30.0, centre in vectors(6.0), corners in prop::array::uniform3(vectors(1.0)), shrink in 0..7
    ) {
        let (mirror, points) = (mirror(distance), corners.map(|corner| centre + corner * 0.5_f64.powi(shrink)));
        for [a, b, c] in pieces(&mirror, NO_FLOOR, &points, &[[0, 1, 2]]) {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let middle = mix(&points, from.weights.midpoint(to.weights));
                let Some(spot) = mirror.solve(middle).filter(|_| middle.length() > 2.3) else { continue };
                let [from, to] = [from, to].map(|end| (end.image.as_dvec3() - mirror.eye).normalize());
                let truth = (spot - mirror.eye).normalize();
                let along = ((truth - from).dot(to - from) / (to - from).length_squared().max(1e-30)).clamp(0.0, 1.0);
                prop_assert!(truth.distance(from.lerp(to, along)) < 1.05 * TOLERANCE_RAD);
            }
        }
    }
}

/// The share of a triangle that its pieces cover.
fn covered(pieces: &[[ImageCorner; 3]]) -> f32 {
    pieces.iter().map(|[a, b, c]| a.weights.cross(b.weights).dot(c.weights)).sum()
}

#[test]
fn a_wall_behind_the_sphere_loses_only_the_shadow_though_no_corner_is_in_it() {
    let wall = [dvec3(-12.0, -6.0, -5.0), dvec3(0.0, 12.0, -5.0), dvec3(12.0, -6.0, -5.0)];
    let shadow_radius = 20.0 * (2.0_f32 / 15.0).asin().tan();
    let lost = (1.0 - covered(&pieces(&mirror(15.0), NO_FLOOR, &wall, &[[0, 1, 2]]))) * 216.0;
    assert!((lost / (std::f32::consts::PI * shadow_radius.powi(2)) - 1.0).abs() < 0.02, "{lost}");
}

#[test]
fn what_is_under_the_floor_is_cut_off() {
    let standing = [dvec3(3.0, -4.0, 3.0), dvec3(5.0, -4.0, 3.0), dvec3(4.0, 2.0, 3.0)];
    assert!((covered(&pieces(&mirror(15.0), -1.0, &standing, &[[0, 1, 2]])) - 0.25).abs() < 1e-4);
}

/// Of the pixels in the sphere's disc: how many are wrong in each of the pictures, and how many there are.
fn wrong_in_disc<const N: usize>(
    time_s: f64,
    camera: Camera,
    size: UVec2,
    options: [&str; N],
) -> ([usize; N], usize) {
    let (traced, mirror, rays) =
        (ray_trace(&camera, size, time_s), mirror_at(time_s, &camera), camera.rays(size));
    let in_disc =
        |&(x, y): &(u32, u32)| mirror.hit(rays(dvec2(x.into(), y.into()) + 0.5)).is_some();
    let view = format!(
        "--time {time_s} --yaw {} --pitch {} --size {}x{}",
        camera.yaw_deg, camera.pitch_deg, size.x, size.y
    );
    let wrong = options.map(|options| {
        let drawn = picture(&mut mirrorpond(&format!("{view} {options}")));
        Difference::from_ray_traced(&drawn, &traced).wrong_pixels().filter(in_disc).count()
    });
    let disc = traced.enumerate_pixels().map(|(x, y, _)| (x, y)).filter(in_disc).count();
    println!("{view} {options:?}: {wrong:?} of {disc}");
    (wrong, disc)
}

fn random_views(count: usize) -> impl Iterator<Item = (f64, Camera)> {
    let mut runner = TestRunner::new(seeded(0));
    let views = (0..4_000_000, -180.0..180.0, -40.0..140.0);
    (0..count).map(move |_| {
        let (time_ms, yaw_deg, pitch_deg) = views.new_tree(&mut runner).unwrap().current();
        (f64::from(time_ms) / 1000.0, Camera { yaw_deg, pitch_deg, ..Camera::default() })
    })
}

#[test]
fn the_exact_picture_has_ten_times_fewer_wrong_pixels_than_the_demos() {
    let (mut sums, mut disc) = ([0; 3], 0);
    for (time_s, camera) in random_views(10) {
        let (wrong, pixels) = wrong_in_disc(
            time_s,
            camera,
            DEMO_SIZE,
            ["", "--exact --api gl", "--exact --api gles2"],
        );
        (sums, disc) = ([0, 1, 2].map(|k| sums[k] + wrong[k]), disc + pixels);
    }
    let [faithful, on_gl, on_gles] = sums;
    println!("{sums:?} of {disc}");
    assert!((0.001..0.009).contains(&(faithful as f64 / disc as f64)));
    assert!(10 * on_gl.max(on_gles) <= faithful);
}

#[test]
fn it_stays_exact_from_close_up_and_from_far_off() {
    for ((time_s, camera), distance) in
        random_views(8).zip([2.5, 3.0, 4.0, 5.0, 7.0, 9.0, 30.0, 100.0])
    {
        let camera = Camera { distance, pitch_deg: camera.pitch_deg / 5.0, ..camera };
        let ([wrong], disc) =
            wrong_in_disc(time_s, camera, uvec2(1000, 750), [&format!("--distance {distance}")]);
        assert!(disc > 400 && wrong <= 1 + disc / 3000);
    }
}

#[test]
fn from_inside_the_sphere_it_is_not_there() {
    let camera = Camera { distance: 2.5, pitch_deg: 90.0, ..Camera::default() };
    let drawn = picture(&mut mirrorpond("--time 3 --pitch 90 --distance 2.5 --size 320x240"));
    let traced = ray_trace(&camera, uvec2(320, 240), 3.0);
    assert_eq!(
        Difference::from_ray_traced(&drawn, &traced).wrong_pixels().count(),
        0,
        "{}",
        keep(&[("inside", &drawn)])
    );
}
