//! Running the contestants, and printing the rows.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

pub const MIRRORPOND: &str = env!("CARGO_BIN_EXE_mirrorpond");
pub const LEGACY: &str = "legacy/demo";

/// Turns that each side gets. They alternate, so that a busy moment falls on both.
const TURNS: usize = 7;

/// What a row should show.
#[derive(Clone, Copy)]
pub enum Goal {
    /// The peer's figure is at least so many times ours.
    Faster(f64),
    /// Ours is at most so many times the peer's.
    AtMost(f64),
    /// It is only there to be seen.
    None,
}

pub fn json(command: &mut Command) -> Value {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

pub fn mirrorpond(arguments: &str) -> Value {
    json(Command::new(MIRRORPOND).args(arguments.split_whitespace()))
}

pub fn legacy(arguments: &str) -> Value {
    json(Command::new(LEGACY).args(arguments.split_whitespace()))
}

pub fn number(report: &Value, key: &str) -> f64 {
    report[key].as_f64().unwrap()
}

/// The unit of speed: the processor time of one frame of the C++ demo as it opens.
pub fn demo_frame_ms() -> f64 {
    number(&legacy("--bench 30"), "cpu_ms")
}

/// The most memory that a run of the program holds, in MB.
pub fn peak_memory_mb(arguments: &str) -> f64 {
    let mut command = Command::new("time");
    let output =
        command.args(["-f", "%M", MIRRORPOND]).args(arguments.split_whitespace()).output().unwrap();
    String::from_utf8_lossy(&output.stderr).trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn heading(group: &str) {
    println!("\n{group:<58}{:>9}{:>9}  ratio", "ours", "peer");
}

/// Measures both sides in turn, and prints their medians.
pub fn row(name: &str, goal: Goal, mut ours: impl FnMut() -> f64, mut peer: impl FnMut() -> f64) {
    let turns: Vec<_> = (0..TURNS).map(|_| (ours(), peer())).collect();
    let (ours, peer) =
        (median(turns.iter().map(|turn| turn.0)), median(turns.iter().map(|turn| turn.1)));
    let verdict = |met| if met { "" } else { ": MISSED" };
    let ratio = match goal {
        Goal::Faster(times) => {
            format!("{:.2}× faster (goal {times}{})", peer / ours, verdict(peer / ours >= times))
        }
        Goal::AtMost(times) => format!(
            "{:.2}× the cost (at most {times}{})",
            ours / peer,
            verdict(ours / peer <= times)
        ),
        Goal::None if ours <= peer => format!("{:.2}× faster", peer / ours),
        Goal::None => format!("{:.2}× the cost", ours / peer),
    };
    println!("  {name:<56}{ours:>9.3}{peer:>9.3}  {ratio}");
}
