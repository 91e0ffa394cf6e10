//! What the tests share: the two programs, and ways to compare their pictures.

// Each test file is a crate of its own, and uses only some of this.
#![allow(unused)]

pub mod desktop;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

use image::RgbImage;
use proptest::test_runner::{Config, RngSeed};

/// The program, with no display. `arguments` are split at spaces.
pub fn mirrorpond(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mirrorpond"));
    command.args(arguments.split_whitespace());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The C++ demo, built on first use.
pub fn legacy_path() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("legacy");
        let turn = File::create(Path::new(env!("CARGO_TARGET_TMPDIR")).join("make.lock")).unwrap();
        turn.lock().unwrap();
        succeed(Command::new("make").current_dir(&folder));
        folder.join("demo")
    })
}

pub fn legacy(arguments: &str) -> Command {
    let mut command = Command::new(legacy_path());
    command.args(arguments.split_whitespace());
    command
}

/// Runs a command that must succeed, and returns its standard output.
pub fn succeed(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn json(command: &mut Command) -> serde_json::Value {
    serde_json::from_slice(&succeed(command)).unwrap()
}

/// Runs a command that must exit with `status`, without a panic, saying all of `words`.
pub fn fails(command: &mut Command, status: i32, words: &[&str]) -> String {
    let Output { status: found, stderr, .. } = command.output().unwrap();
    let message = String::from_utf8(stderr).unwrap();
    assert_eq!(found.code(), Some(status), "{command:?}: {message}");
    assert!(!message.contains("panicked"), "{command:?}: {message}");
    for word in words {
        assert!(message.contains(word), "{command:?} does not say {word:?}: {message}");
    }
    message
}

/// The picture that either program writes with `--out`.
pub fn picture(command: &mut Command) -> RgbImage {
    let folder = tempfile::tempdir().unwrap();
    let is_legacy = Path::new(command.get_program()).ends_with("demo");
    let path = folder.path().join(if is_legacy { "out.ppm" } else { "out.png" });
    succeed(command.arg("--out").arg(&path));
    image::open(path).unwrap().into_rgb8()
}

/// The pixels where some channel differs by more than `levels`.
pub fn differing(a: &RgbImage, b: &RgbImage, levels: u8) -> Vec<(u32, u32)> {
    assert_eq!(a.dimensions(), b.dimensions());
    let pairs = a.enumerate_pixels().zip(b.pixels());
    let differs = |a: [u8; 3], b: [u8; 3]| (0..3).any(|k| a[k].abs_diff(b[k]) > levels);
    pairs.filter(|((.., a), b)| differs(a.0, b.0)).map(|((x, y, _), _)| (x, y)).collect()
}

/// The share of pixels that differ by more than 8 levels.
pub fn share_differing(a: &RgbImage, b: &RgbImage) -> f64 {
    differing(a, b, 8).len() as f64 / f64::from(a.width() * a.height())
}

/// Keeps pictures for a person to look at after a failure, and says where.
pub fn keep(pictures: &[(&str, &RgbImage)]) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    for (name, picture) in pictures {
        picture.save(folder.join(format!("{name}.png"))).unwrap();
    }
    format!("see {}", folder.display())
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}
