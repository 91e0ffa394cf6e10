//! The river, raycast and painted afresh every frame, against a frame of the C++ demo.

use crate::table::{Goal, legacy, mirrorpond, number, row};

fn cpu_ms(arguments: &str) -> f64 {
    number(&mirrorpond(&format!("river {arguments}")), "cpu_ms")
}

pub fn run() {
    for (name, goal, arguments) in [
        ("bend 256x144", Goal::AtMost(0.5), "--scene bend"),
        ("plain 256x144", Goal::AtMost(0.5), "--scene plain"),
        ("strip 256x144", Goal::AtMost(0.5), "--scene strip --size 256x144"),
        ("riffle 256x144", Goal::AtMost(0.5), "--scene riffle --size 256x144"),
        ("cut 256x144", Goal::AtMost(0.5), "--scene cut --size 256x144"),
        (
            "bend, another seed and place, in a gale",
            Goal::AtMost(0.5),
            "--seed 77 --eye -2,3,9 --wind gale",
        ),
        ("bend, enlarged to 1280x720", Goal::None, "--scale 5"),
    ] {
        row(
            &format!("cpu ms, {name}; demo"),
            goal,
            || cpu_ms(&format!("--bench 100 {arguments}")),
            || number(&legacy("--bench 30"), "cpu_ms"),
        );
    }
    for (scene, large, small) in [
        ("bend", "810x455", "256x144"),
        ("plain", "810x455", "256x144"),
        ("bend", "2560x1440", "810x455"),
    ] {
        row(
            &format!("cpu ms, {scene} {large}; {small}"),
            Goal::AtMost(10.0),
            || cpu_ms(&format!("--scene {scene} --size {large} --bench 3")),
            || cpu_ms(&format!("--scene {scene} --size {small} --bench 20")),
        );
    }
}
