//! The C++ demo as a child process. `legacy/README.md` describes what it is sent and what it answers.

use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use glam::UVec2;
use image::RgbImage;

use crate::gl::{BufferBits, ColourBits, DepthBits};
use crate::sphere::animation::demo_milliseconds;
use crate::sphere::{Camera, Options};

/// Longer than any frame, even on a Pi with six splits.
const PATIENCE: Duration = Duration::from_secs(30);
const LONGEST_LINE_BYTES: u64 = 64;
const HOW_TO_BUILD: &str = "In a checkout, run `make -C legacy`, or `scripts/run compare`, which \
    also installs what it needs. Or say where it is with --legacy PATH";

pub struct Legacy {
    path: PathBuf,
    child: Child,
    requests: ChildStdin,
    sizes: mpsc::Sender<UVec2>,
    frames: Receiver<io::Result<(RgbImage, f64)>>,
}

/// The program at `given`, or in it if that is a folder; or else the one in a checkout that holds
/// this program or the current folder.
fn find(given: Option<&Path>) -> Result<PathBuf> {
    let name = format!("demo{}", env::consts::EXE_SUFFIX);
    if let Some(given) = given {
        let path =
            std::path::absolute(if given.is_dir() { given.join(name) } else { given.into() })?;
        let missing = || anyhow!("the C++ demo is not at {}. {HOW_TO_BUILD}", path.display());
        return if path.is_file() { Ok(path) } else { Err(missing()) };
    }
    let starts =
        [env::current_exe().ok(), env::current_dir().ok(), Some(env!("CARGO_MANIFEST_DIR").into())];
    let folders = starts.iter().flatten().flat_map(|start| start.ancestors());
    let checkouts = folders.filter(|folder| folder.join("glsl/immediate.vert").is_file());
    let mut programs = checkouts.map(|checkout| checkout.join("legacy").join(&name));
    programs
        .find(|path| path.is_file())
        .with_context(|| format!("the C++ demo is not built. {HOW_TO_BUILD}"))
}

impl Legacy {
    pub fn start(given: Option<&Path>, options: &Options, bits: BufferBits) -> Result<Self> {
        let path = find(given)?;
        let mut child = Command::new(&path)
            .args([
                "--serve",
                "--steps",
                &options.steps.to_string(),
                "--splits",
                &options.splits.to_string(),
            ])
            .args(["--colour-bits", if bits.colour == ColourBits::Sixteen { "16" } else { "24" }])
            .args(["--depth-bits", if bits.depth == DepthBits::Sixteen { "16" } else { "24" }])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}. {HOW_TO_BUILD}", path.display()))?;
        let (requests, answers) =
            child.stdin.take().zip(child.stdout.take()).context("no pipes")?;

        // A thread does the reading, so that a program that never answers cannot hang us.
        let ((sizes, asked), (answer, frames)) = (mpsc::channel(), mpsc::channel());
        let mut answers = BufReader::new(answers);
        std::thread::spawn(move || {
            asked.iter().try_for_each(|size| answer.send(read_frame(&mut answers, size)).ok())
        });
        let mut demo = Self { path, child, requests, sizes, frames };
        // It may have started and found no driver.
        demo.draw(&Camera::default(), UVec2::ONE, 0.0)?;
        Ok(demo)
    }

    /// The picture, and the milliseconds that it took to draw.
    pub fn draw(&mut self, camera: &Camera, size: UVec2, time_s: f64) -> Result<(RgbImage, f64)> {
        let (time_ms, Camera { yaw_deg, pitch_deg, .. }) = (demo_milliseconds(time_s), camera);
        let request = format!("{} {} {time_ms} {yaw_deg} {pitch_deg}\n", size.x, size.y);
        let mut exchange = || {
            self.requests.write_all(request.as_bytes())?;
            self.sizes.send(size)?;
            anyhow::Ok(self.frames.recv_timeout(PATIENCE)??)
        };
        // Once out of step it is no use, and dead it fails at once.
        exchange()
            .inspect_err(|_| _ = self.child.kill())
            .with_context(|| format!("{} did not answer as the C++ demo does", self.path.display()))
    }
}

fn read_frame(answers: &mut BufReader<ChildStdout>, size: UVec2) -> io::Result<(RgbImage, f64)> {
    let unexpected = || io::Error::other("it sent no frame");
    let mut line = String::new();
    answers.take(LONGEST_LINE_BYTES).read_line(&mut line)?;
    let milliseconds = line.trim().parse().map_err(|_| unexpected())?;

    let expected = format!("P6\n{} {}\n255\n", size.x, size.y);
    let (mut header, mut picture) = (vec![0; expected.len()], RgbImage::new(size.x, size.y));
    answers.read_exact(&mut header)?;
    if header != expected.as_bytes() {
        return Err(unexpected());
    }
    answers.read_exact(&mut picture)?;
    Ok((picture, milliseconds))
}

impl Drop for Legacy {
    fn drop(&mut self) {
        // Either fails only if it has already gone.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
