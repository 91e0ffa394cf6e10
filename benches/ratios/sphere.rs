//! The faithful sphere against the C++ demo.

use crate::table::{Goal, legacy, mirrorpond, number, peak_memory_mb, row};

pub fn run() {
    for (name, goal, both, ours) in [
        ("1592x1173", Goal::Faster(2.0), "--bench 60", ""),
        ("16x12, where only geometry counts", Goal::Faster(3.5), "--bench 300 --size 16x12", ""),
        ("1592x1173 on GLES 3.0", Goal::None, "--bench 60", "--api gles"),
        ("1592x1173 on GLES 2.0, which reads the texture", Goal::None, "--bench 60", "--api gles2"),
        ("1592x1173 from above", Goal::None, "--bench 40 --time 77 --yaw 140 --pitch 55", ""),
        ("800x480", Goal::None, "--bench 100 --size 800x480 --time 12 --pitch 15", ""),
        ("3840x2160", Goal::None, "--bench 15 --size 3840x2160", ""),
        ("1592x1173, 5 splits and 30 steps", Goal::None, "--bench 4 --splits 5 --steps 30", ""),
    ] {
        row(
            &format!("wall ms, {name}"),
            goal,
            || number(&mirrorpond(&format!("{both} {ours}")), "wall_ms"),
            || number(&legacy(both), "wall_ms"),
        );
    }
    row("peak MB, against the limit", Goal::AtMost(1.0), || peak_memory_mb("--bench 20"), || 150.0);
}
