//! The exact solver, the exact picture and users' models.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::fs::{self, File};
use std::hint::black_box;
use std::process::Command;

use mirrorpond::files::Model;
use mirrorpond::glam::{DVec3, dvec3};
use mirrorpond::sphere::{Camera, mirror_at};

use crate::table::{
    Goal, LEGACY, demo_frame_ms, json, mirrorpond, number, peak_memory_mb, row, seconds,
};

const POINTS: usize = 20_000;

pub fn run() {
    solver();
    for view in ["", "--time 77 --yaw 140 --pitch 35", "--distance 4", "--distance 100"] {
        let goal = if view.is_empty() { Goal::AtMost(1.0) } else { Goal::None };
        let ours = || number(&mirrorpond(&format!("--exact --bench 30 {view}")), "cpu_ms");
        row(&format!("cpu ms, --exact {view}"), goal, ours, demo_frame_ms);
    }

    let [small, large] = [100_000, 1_000_000].map(knot);
    let build_ms = |options: &str| {
        number(&mirrorpond(&format!("--bench 7 --size 1592x1173 --model {options}")), "build_ms")
    };
    let load_ms = |path: &str| 1000.0 * seconds(|| drop(Model::load(path.as_ref()).unwrap()));
    let memory_mb = |path| peak_memory_mb(&format!("--bench 1 --model {path}"));
    row(
        "build ms, 100,000 triangles; a demo frame",
        Goal::AtMost(1.0),
        || build_ms(&small),
        demo_frame_ms,
    );
    row(
        "build ms, the same from --distance 4",
        Goal::None,
        || build_ms(&format!("{small} --distance 4")),
        demo_frame_ms,
    );
    row(
        "build ms, a million triangles; 100,000",
        Goal::AtMost(10.0),
        || build_ms(&large),
        || build_ms(&small),
    );
    row(
        "ms to load a million triangles; 100,000",
        Goal::None,
        || load_ms(&large),
        || load_ms(&small),
    );
    row(
        "peak MB, a million triangles; 100,000",
        Goal::AtMost(10.0),
        || memory_mb(&large),
        || memory_mb(&small),
    );
}

/// Both are given the same points, from just off the glass to as far out as the eye.
fn solver() {
    let mirror = mirror_at(0.0, &Camera::default());
    // Multiples of these irrational numbers fill a cube evenly.
    let spread =
        (1..).map(|k| (f64::from(k) * dvec3(0.819_172_513, 0.671_043_607, 0.549_700_478)).fract());
    let points = spread.map(|share| mirror.centre + 30.0 * (share - 0.5));
    let points =
        points.filter(|&point| point.distance(mirror.centre) < 15.0 && mirror.shows(point));
    let points: Vec<_> = points.take(POINTS).collect();

    let path = format!("{}/points.txt", env!("CARGO_TARGET_TMPDIR"));
    fs::write(
        &path,
        points.iter().map(|p| format!("{} {} {}\n", p.x, p.y, p.z)).collect::<String>(),
    )
    .unwrap();
    let best_ns = || {
        let round = |_| {
            seconds(|| {
                points.iter().for_each(|&point| _ = black_box(black_box(&mirror).solve(point)))
            })
        };
        (0..9).map(round).fold(f64::MAX, f64::min) * 1e9 / POINTS as f64
    };
    let demo_ns = || {
        let mut demo = Command::new(LEGACY);
        number(
            &json(
                demo.args(["--bench-search", &POINTS.to_string()])
                    .stdin(File::open(&path).unwrap()),
            ),
            "point_ns",
        )
    };
    row("ns to solve a point; the demo's ten steps", Goal::Faster(2.0), best_ns, demo_ns);
}

/// Writes an OBJ of a tube along a trefoil knot, and returns its path.
fn knot(triangles: u32) -> String {
    let round = (f64::from(triangles) / 20.0).sqrt().round() as u32;
    let along = triangles / 2 / round;
    let spine = |t: f64| {
        dvec3(t.sin() + 2.0 * (2.0 * t).sin(), t.cos() - 2.0 * (2.0 * t).cos(), -(3.0 * t).sin())
    };

    let mut obj = String::new();
    for (i, j) in (0..along).flat_map(|i| (0..round).map(move |j| (i, j))) {
        let (t, turn) =
            (TAU * f64::from(i) / f64::from(along), TAU * f64::from(j) / f64::from(round));
        let tangent = (spine(t + 1e-4) - spine(t)).normalize();
        let point =
            spine(t) + 0.45 * tangent.cross(DVec3::Z).normalize().rotate_axis(tangent, turn);
        writeln!(obj, "v {:.6} {:.6} {:.6}", point.x, point.y, point.z).unwrap();
    }
    for (i, j) in (0..along).flat_map(|i| (0..round).map(move |j| (i, j))) {
        let corner = |di, dj| (i + di) % along * round + (j + dj) % round + 1;
        writeln!(obj, "f {} {} {} {}", corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1))
            .unwrap();
    }
    let path = format!("target/knot-{triangles}.obj");
    fs::write(&path, obj).unwrap();
    path
}
