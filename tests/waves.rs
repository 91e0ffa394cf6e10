//! The pond's waves against theory, against each other, and against the reference splash.

mod common;

use std::f64::consts::TAU;

use common::{fails, json, mirrorpond, seeded};
use mirrorpond::glam::{Vec2, vec2};
use mirrorpond::noise::Seed;
use mirrorpond::pond::world::waves::*;
use proptest::prelude::*;

const REFERENCE: Entry =
    Entry { at: PATCH_CENTRE_M, heading: Vec2::X, radius_m: 0.03, speed_m_s: 6.3, angle_rad: 0.0 };

fn heights(solver: &Solver) -> Vec<f32> {
    solver.grid().map(|(height, _)| height).collect()
}

fn largest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().map(f32::abs).fold(0.0, f32::max)
}

fn apart(a: &[f32], b: &[f32]) -> f32 {
    largest(a.iter().zip(b).map(|(a, b)| a - b))
}

fn splats() -> impl Strategy<Value = Splat> {
    (-1.4..1.4_f32, -2.4..0.4_f32, 0.05..0.3_f32, 0.5..3.0_f32, -0.02..0.02_f32, -0.5..0.5_f32)
        .prop_map(|(x, z, width_m, rim_ratio, height_m, velocity_m_s)| Splat {
            at: vec2(x, z),
            width_m,
            rim_ratio,
            height_m,
            velocity_m_s,
        })
}

fn splashed(basin: Basin, cells: usize, splat: &Splat, time_s: f64) -> Solver {
    let mut solver = Solver::new(basin, cells);
    solver.splat(splat);
    solver.advance(time_s);
    solver
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn one_long_step_equals_many_short_ones(splat in splats(), steps in 2..90) {
        let mut stepped = splashed(Basin::Lake, 64, &splat, 0.0);
        (0..steps).for_each(|_| stepped.advance(1.5 / f64::from(steps)));
        let leapt = heights(&splashed(Basin::Lake, 64, &splat, 1.5));
        prop_assert!(apart(&heights(&stepped), &leapt) < 1e-4 * largest(leapt));
    }

    #[test]
    fn the_velocity_is_the_heights_rate_of_change(splat in splats()) {
        let [before, now, after] = [0.499, 0.5, 0.501].map(|time_s| splashed(Basin::Pool, 64, &Splat { width_m: 0.06, rim_ratio: 1.7, ..splat }, time_s));
        let rates: Vec<_> = heights(&after).iter().zip(heights(&before)).map(|(after, before)| (after - before) / 0.002).collect();
        let velocities: Vec<_> = now.grid().map(|(_, velocity)| velocity).collect();
        // What is left is the damping.
        prop_assert!(apart(&rates, &velocities) < 0.03 * largest(rates));
    }

    #[test]
    fn a_pools_waves_stay_even_about_its_walls(splat in splats(), along in -1.5..1.5_f32, off in 0.0..0.7_f32) {
        let pool = splashed(Basin::Pool, 64, &splat, 4.0);
        for wall in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let [inside, outside] = [-off, off].map(|off| pool.height_at(PATCH_CENTRE_M + wall * (1.5 + off) + wall.perp() * along));
            prop_assert!((inside - outside).abs() < 1e-3 * largest(heights(&pool)));
        }
    }

    #[test]
    fn waves_carry_over_to_another_grid(splat in splats()) {
        let splat = Splat { width_m: splat.width_m + 0.1, ..splat };
        for (from, to) in [(64, 128), (128, 64)] {
            let mut carried = splashed(Basin::Lake, from, &splat, 0.4);
            carried.regrid(to);
            carried.advance(0.6);
            let native = heights(&splashed(Basin::Lake, to, &splat, 1.0));
            prop_assert!(apart(&heights(&carried), &native) < 1e-3 * largest(native));
        }
    }
}

#[test]
fn the_level_stays_at_zero_through_an_hour_of_stirring_and_then_the_water_sleeps() {
    let (mut solver, mut dice) = (Solver::new(Basin::Lake, 64), Seed::new(4).dice());
    for _ in 0..4 * 3600 {
        // With no rim, each of these would raise the level.
        let at = vec2(dice.between(-3.0..3.0), dice.between(-4.0..2.0));
        solver.splat(&Splat {
            rim_ratio: 1.0,
            height_m: 0.01,
            velocity_m_s: 0.1,
            ..Splat::new(at, 0.1)
        });
        solver.advance(0.25);
    }
    let stirred = heights(&solver);
    assert!(
        stirred.iter().sum::<f32>().abs() / 4096.0 < 1e-8
            && (0.001..0.1).contains(&largest(stirred))
    );

    solver.advance(74.0);
    assert!(!solver.is_asleep() && largest(heights(&solver)) < 1e-4);
    solver.advance(1.0);
    solver.splat(&Splat { height_m: 0.01, ..Splat::new(vec2(3.1, 0.0), 0.1) });
    solver.splat(&Splat { height_m: f32::NAN, ..Splat::new(Vec2::ZERO, 0.1) });
    assert!(solver.is_asleep() && largest(heights(&solver)) == 0.0);
}

#[test]
fn given_equal_damping_the_solver_and_the_ring_agree() {
    let ring = Ring::new(&REFERENCE, |k| Basin::Lake.damping(k));
    let mut solver = Solver::new(Basin::Lake, 512);
    REFERENCE.splats().for_each(|(splat, _)| solver.splat(&splat));
    for step in 1..=8 {
        solver.advance(0.25);
        let time_s = f64::from(REFERENCE.release_s()) + 0.25 * f64::from(step);
        let places = || (0..=100).map(|k| PATCH_CENTRE_M + vec2(0.012, -0.016) * k as f32);
        let from_ring: Vec<_> = places().map(|at| ring.free_height_at(at, time_s)).collect();
        let from_solver: Vec<_> = places().map(|at| solver.height_at(at)).collect();
        assert!(apart(&from_ring, &from_solver) < 0.03 * largest(from_ring), "at {time_s} s");
    }
}

#[test]
fn an_oblique_ring_is_what_the_solver_makes_of_its_splats() {
    let entry = Entry { angle_rad: 42_f32.to_radians(), ..REFERENCE };
    let (ring, mut solver, mut now_s) =
        (Ring::new(&entry, |k| Basin::Lake.damping(k)), Solver::new(Basin::Lake, 256), 0.0);
    for (splat, delay_s) in entry.splats() {
        solver.advance(f64::from(delay_s - std::mem::replace(&mut now_s, delay_s)));
        solver.splat(&splat);
    }
    solver.advance(1.5 - f64::from(now_s + entry.release_s()));
    let places = || (-100..=100).map(|k| PATCH_CENTRE_M + vec2(0.012, 0.009) * k as f32);
    let from_ring: Vec<_> = places().map(|at| ring.free_height_at(at, 1.5)).collect();
    let from_solver: Vec<_> = places().map(|at| solver.height_at(at)).collect();
    // The ring leaves out cos 2θ and beyond.
    assert!(apart(&from_ring, &from_solver) < 0.15 * largest(from_ring));
}

/// The height from trough to crest, and when the highest crest passes.
fn passing(options: &str) -> (f64, f64) {
    let report =
        json(&mut mirrorpond(&format!("probe ring --diameter 0.06 --speed 6.3 {options}")));
    let series = |key: &str| {
        report[key].as_array().unwrap().iter().map(|x| x.as_f64().unwrap()).collect::<Vec<_>>()
    };
    let mut samples: Vec<_> = series("height_m").into_iter().zip(series("time_s")).collect();
    assert_eq!(samples.last().unwrap().1, 12.0);
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (trough, crest) = (samples[0], samples[samples.len() - 1]);
    (crest.0 - trough.0, crest.1)
}

#[test]
fn the_reference_ring_has_the_simulations_heights_and_times() {
    for (distance, height_m, crest_s) in [(1, 0.009, 2.7), (2, 0.0045, 5.0)] {
        let (clean, with_film) = (
            passing(&format!("--distance {distance} --no-film")),
            passing(&format!("--distance {distance}")),
        );
        println!("{distance} m: {clean:?}, and with the film {with_film:?}");
        assert!((clean.0 / height_m - 1.0).abs() < 0.07 && (clean.1 / crest_s - 1.0).abs() < 0.07);
        assert!((0.88..0.98).contains(&(with_film.0 / clean.0)));
    }
}

#[test]
fn an_oblique_ring_runs_stronger_ahead() {
    let [ahead, behind] =
        [2, -2].map(|distance| passing(&format!("--angle 42 --distance {distance}")).0);
    assert!((1.3..1.5).contains(&(ahead / behind)), "{}", ahead / behind);
}

#[test]
fn the_middle_is_hidden_while_the_hole_is_deep() {
    let ring = Ring::new(&REFERENCE, |k| Film::Natural.damping(k));
    assert!(
        ring.free_height_at(REFERENCE.at, 0.12) < -0.03
            && ring.height_at(REFERENCE.at, 0.12) == 0.0
    );
    assert_eq!(ring.height_at(REFERENCE.at, 1.0), ring.free_height_at(REFERENCE.at, 1.0));
}

#[test]
fn rings_retire_and_a_flood_of_them_is_capped_without_a_jump() {
    let life_s = |radius_m| {
        Ring::new(&Entry { radius_m, ..REFERENCE }, |k| Film::Natural.damping(k)).life_s()
    };
    println!("{} s and {} s", life_s(0.03), life_s(0.0075));
    assert!((75.0..105.0).contains(&life_s(0.03)) && (35.0..65.0).contains(&life_s(0.0075)));

    let (mut rings, place) = (Rings::new(Detail::Low), REFERENCE.at + Vec2::X);
    for _ in 0..40 {
        let before = rings.height_at(place);
        rings.add(&REFERENCE);
        assert!((rings.height_at(place) - before).abs() < 1e-7 && rings.count() <= 17);
        rings.advance(0.5);
    }
    rings.advance(3.0);
    assert_eq!(rings.count(), 10);
    rings.advance(110.0);
    assert_eq!(rings.count(), 0);
}

fn breeze(time_s: f64) -> Ripples {
    let mut ripples = Ripples::new(9);
    ripples.wind = Wind::Breeze;
    ripples.evaluate(time_s);
    ripples
}

#[test]
fn the_ripples_slopes_and_curvature_are_those_of_their_heights() {
    let tile: Vec<_> = breeze(31.4).tile().collect();
    // Differentiates a whole row or column exactly, by the derivative of the periodic sinc.
    let derivative = |value: &dyn Fn(usize) -> f32| {
        let weight =
            |k: usize| (-1_f64).powi(k as i32 + 1) * 0.5 / (TAU / 2.0 * k as f64 / 256.0).tan();
        ((1..256).map(|k| weight(k) * f64::from(value(k))).sum::<f64>() * TAU / 6.0) as f32
    };
    for (x, z) in [(0, 0), (17, 203), (255, 90)] {
        let (across, down) =
            (|k: usize| tile[z * 256 + (x + k) % 256], |k: usize| tile[(z + k) % 256 * 256 + x]);
        let slope = vec2(derivative(&|k| across(k).height_m), derivative(&|k| down(k).height_m));
        let laplacian = derivative(&|k| across(k).slope.x) + derivative(&|k| down(k).slope.y);
        assert!(
            slope.abs_diff_eq(across(0).slope, 1e-4)
                && (laplacian - across(0).laplacian_per_m).abs() < 0.01
        );
    }
}

#[test]
fn the_ripples_run_downwind_repeat_after_ten_minutes_and_come_in_gusts() {
    let [now, soon, much_later] =
        [5.0, 5.01, 605.0].map(|time_s| breeze(time_s).tile().collect::<Vec<_>>());
    // Water rises on the side of a crest that it is moving towards.
    let travel: Vec2 =
        now.iter().zip(&soon).map(|(now, soon)| (now.height_m - soon.height_m) * now.slope).sum();
    assert!(travel.normalize().dot(vec2(0.45, -0.9).normalize()) > 0.98);
    assert!(largest(now.iter().zip(&much_later).map(|(a, b)| a.height_m - b.height_m)) < 1e-7);

    let ripples = breeze(0.0);
    let gusts: Vec<_> = (0..2000).map(|k| ripples.gust(vec2(0.31, 0.17) * k as f32)).collect();
    for level in [0.25, 1.0] {
        assert!(gusts.iter().filter(|&&gust| gust == level).count() > 200);
    }
}

#[test]
fn the_slope_that_averaging_loses_is_what_is_returned_as_roughness() {
    let ripples = breeze(2.0);
    let tile: Vec<_> = ripples.tile().collect();
    for side in [1, 4, 16] {
        let block = |k: usize| {
            (0..side * side)
                .map(|cell| {
                    tile[(k / 256 + cell / side) % 256 * 256 + (k + cell % side) % 256].slope
                })
                .sum::<Vec2>()
        };
        let kept = (0..65536)
            .step_by(7)
            .map(|k| (block(k) / (side * side) as f32).length_squared())
            .sum::<f32>()
            / 9363.0;
        assert!(
            ((kept + ripples.lost_slope_variance(side)).sqrt() / 0.035 - 1.0).abs() < 0.02,
            "{side}"
        );
    }
}

#[test]
fn the_surface_is_the_same_whatever_the_step() {
    let [slow, quick] = [20, 144].map(|rate| {
        let mut waves = Waves::new(Basin::Lake, Detail::Low, 1);
        waves.set_wind(Wind::Windy);
        waves.ring(&REFERENCE);
        waves.splat(&Splat { height_m: 0.02, ..Splat::new(vec2(0.3, -1.0), 0.05) });
        (0..rate / 2).for_each(|_| waves.advance(1.0 / f64::from(rate)));
        waves.set_detail(Detail::High);
        (0..50).map(|k| waves.height_at(vec2(0.02 * k as f32, -1.0))).collect::<Vec<_>>()
    });
    assert!(apart(&slow, &quick) < 1e-6 && largest(slow) > 0.005);
}

#[test]
fn the_probes_report_the_splat_and_the_breeze() {
    let report = json(&mut mirrorpond("probe solver --cells 256 --time 0"));
    let centre = report["height_m"][128][128].as_f64().unwrap();
    assert!(
        (centre - 0.01 * (1.0 - 1.0 / 2.89)).abs() < 1e-7
            && report["size_m"] == 6.0
            && report["depth_m"] == 0.8
    );
    let pool = json(&mut mirrorpond("probe solver --cells 256 --time 0 --place POOL"));
    assert!((pool["height_m"][0][128].as_f64().unwrap() - centre).abs() < 1e-7);

    for (wind, slope) in [("calm", 0.0105), ("Breeze", 0.035), ("windy", 0.063)] {
        let sea = json(&mut mirrorpond(&format!("probe sea --wind {wind}")));
        assert!((sea["rms_slope"].as_f64().unwrap() / slope - 1.0).abs() < 0.01, "{sea}");
        assert!((0.5..0.9).contains(&sea["peak_period_s"].as_f64().unwrap()), "{sea}");
    }
    for (arguments, named) in [
        ("solver --cells 100", "power of two"),
        ("solver --time -1", "--time"),
        ("ring --diameter 0", "--diameter"),
    ] {
        fails(&mut mirrorpond(&format!("probe {arguments}")), 2, &[named]);
    }
}
