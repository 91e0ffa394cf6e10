//! The solvers against theory and against an independent solution of the quartic.

mod common;

use common::seeded;
use mirrorpond::glam::{DQuat, DVec2, DVec3, dvec2, dvec3};
use mirrorpond::reflection::Mirror;
use mirrorpond::sphere::{Camera, mirror_at};
use proptest::prelude::*;

const OPENING: Mirror =
    Mirror { eye: dvec3(0.0, 4.0, 15.0), centre: dvec3(0.0, 4.0, 0.0), radius: 2.0 };

#[test]
fn the_worked_example() {
    let point = dvec3(4.0, 4.0, 0.0);
    let spot = OPENING.search(point, 10);
    let image = OPENING.image(point, spot);
    assert!(spot.abs_diff_eq(dvec3(1.634, 4.0, 1.154), 0.0005));
    assert!(image.abs_diff_eq(dvec3(1.94, 4.0, -1.46), 0.005));
    assert!((image.distance(OPENING.eye) - 16.57).abs() < 0.005);

    let first = OPENING.search_steps(point).next().unwrap();
    assert!(first.far.abs_diff_eq(dvec3(3.73, 4.0, 1.0), 0.005));
    assert!((first.bounced + 11.28).abs() < 0.005);

    let angles_deg = |spot: DVec3| {
        [OPENING.eye, point]
            .map(|end| (end - spot).angle_between(spot - OPENING.centre).to_degrees())
    };
    assert!(DVec2::from(angles_deg(spot)).abs_diff_eq(dvec2(61.50, 61.22), 0.005));
    assert!(
        DVec2::from(angles_deg(OPENING.solve(point).unwrap()))
            .abs_diff_eq(DVec2::splat(61.38), 0.005)
    );
}

#[test]
fn one_ray_meets_the_glass_then_the_real_floor_then_the_reflected_one() {
    let mirror = mirror_at(0.0, &Camera { pitch_deg: 30.0, ..Camera::default() });
    // 32.81° below level. The last distance moves by 0.035 for each thousandth of a degree.
    let (sin, cos) = 32.807_f64.to_radians().sin_cos();
    let ray = dvec3(0.0, -sin, -cos);

    let spot = mirror.hit(ray).unwrap();
    let reflected = mirror.floor_seen((spot - mirror.centre) / mirror.radius).unwrap();
    let distances =
        dvec3(spot.distance(mirror.eye), mirror.eye.y / sin, reflected.image.distance(mirror.eye));
    assert!(distances.abs_diff_eq(dvec3(13.1, 21.2, 37.7), 0.05), "{distances}");
}

#[test]
fn the_search_stops_on_the_axis_and_does_not_go_on_into_the_centre() {
    let mirror = Mirror { eye: dvec3(0.0, 0.0, 24.0), centre: dvec3(0.0, 0.0, 8.0), radius: 2.0 };
    assert_eq!(mirror.search(dvec3(0.0, 0.0, 16.0), 64), dvec3(0.0, 0.0, 10.0));
}

#[test]
fn points_inside_or_behind_the_sphere_have_no_reflection_and_those_before_it_do() {
    for (z, shows) in
        [(-9.0, false), (-1.0, false), (1.9, false), (2.1, true), (5.0, true), (15.0, true)]
    {
        let point = dvec3(0.0, 4.0, z);
        assert_eq!((OPENING.demo_shows(point), OPENING.shows(point)), (shows, shows), "{z}");
        if shows {
            assert!(OPENING.search(point, 10).abs_diff_eq(dvec3(0.0, 4.0, 2.0), 1e-12), "{z}");
        }
    }
}

/// Alhazen's problem in the complex plane, for the unit circle. The spot z is a root of
/// ā b̄ z⁴ − (ā + b̄) z³ + (a + b) z − a b, and all four are found at once by Durand and Kerner's method.
fn by_the_quartic(eye: DVec2, point: DVec2) -> Option<DVec2> {
    let conjugate = |z: DVec2| z * dvec2(1.0, -1.0);
    let over = |a: DVec2, b: DVec2| a.rotate(conjugate(b)) / b.length_squared();
    let (sum, product) = (eye + point, eye.rotate(point));
    let monic = [conjugate(product), -conjugate(sum), DVec2::ZERO, sum, -product]
        .map(|c| over(c, conjugate(product)));

    let mut roots = [0.4, 2.0, 3.5, 5.1].map(|angle| 0.9 * DVec2::from_angle(angle));
    for _ in 0..300 {
        for k in 0..4 {
            let z = roots[k];
            let value = monic.iter().fold(DVec2::ZERO, |value, &c| value.rotate(z) + c);
            let others = (0..4).filter(|&j| j != k).fold(DVec2::X, |p, j| p.rotate(z - roots[j]));
            roots[k] -= over(value, others);
        }
    }
    let faces = |z: DVec2, end: DVec2| z.dot(end) >= 1.0 - 1e-12;
    roots.into_iter().find(|&z| (z.length() - 1.0).abs() < 1e-7 && faces(z, eye) && faces(z, point))
}

/// Any mirror, with its eye from just off the glass to 1000 radii; and the turn that takes the x axis to the eye.
fn mirrors() -> impl Strategy<Value = (Mirror, DQuat)> {
    let vector = || prop::array::uniform3(-3.0..3.0).prop_map(DVec3::from);
    (vector(), vector(), 0.3..3.0, -2.0..3.0).prop_map(
        |(centre, turn, radius, exponent): (_, _, f64, f64)| {
            let turn = DQuat::from_scaled_axis(turn);
            (
                Mirror {
                    eye: centre + turn * DVec3::X * radius * (1.0 + 10_f64.powf(exponent)),
                    centre,
                    radius,
                },
                turn,
            )
        },
    )
}

/// Where a point lies between the axis, at 0, and the shadow's edge, at 1.
fn shares_of_the_way_round() -> impl Strategy<Value = f64> {
    let tiny = || (-9.0..-2.0).prop_map(|exponent| 10_f64.powf(exponent));
    prop_oneof![4 => 0.0..1.0, 1 => Just(0.0), 1 => tiny(), 2 => tiny().prop_map(|x| 1.0 - x), 1 => tiny().prop_map(|x| 1.0 + x)]
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_solver_agrees_with_the_quartic(
        (mirror, turn) in mirrors(), exponent in -4.0..3.0, share in shares_of_the_way_round()
    ) {
        let (eye_radii, point_radii) = (mirror.eye.distance(mirror.centre) / mirror.radius, 1.0 + 10_f64.powf(exponent));
        let angle = share * (eye_radii.recip().acos() + point_radii.recip().acos());
        let flat = DVec2::from_angle(angle.min(std::f64::consts::PI)) * point_radii;
        let in_world = |flat: DVec2| mirror.centre + turn * flat.extend(0.0) * mirror.radius;

        let solved = mirror.solve(in_world(flat));
        prop_assert_eq!(solved.is_some(), share < 1.0);
        if let Some(spot) = solved {
            let expected = in_world(by_the_quartic(DVec2::X * eye_radii, flat).unwrap());
            prop_assert!(spot.distance(expected) < 1e-9, "{}", spot.distance(expected));
        }
    }

    #[test]
    fn the_demo_is_right_exactly_where_its_bracket_holds(offset in prop::array::uniform3(-25.0..25.0)) {
        let point = OPENING.centre + DVec3::from(offset);
        if let Some(spot) = OPENING.solve(point) {
            let error = OPENING.search(point, 50).distance(spot);
            prop_assert!(OPENING.bracket_holds(point) || error > 1e-9);
            if point.distance(OPENING.centre) < 15.0 {
                prop_assert!(OPENING.bracket_holds(point) && error < 1e-5, "{error}");
            }
        }
    }

    #[test]
    fn the_forward_ray_and_the_reverse_solver_agree_on_the_floor(normal in prop::array::uniform3(-1.0..1.0)) {
        let normal = DVec3::from(normal).normalize();
        let spot = OPENING.spot(normal);
        if let Some(hit) = OPENING.floor_seen(normal).filter(|_| normal.dot(OPENING.eye - spot) > 0.01) {
            prop_assert!(hit.point.y.abs() < 1e-9);
            prop_assert!(OPENING.solve(hit.point).unwrap().distance(spot) < 1e-9);
            prop_assert!(OPENING.image(hit.point, spot).distance(hit.image) < 1e-9 * hit.image.length());
        }
    }
}
