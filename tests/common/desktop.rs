//! A real window on an X server of the test's own, driven by xdotool.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage};

use super::succeed;

/// Generous, because it is only ever reached by a test that fails.
const PATIENCE: Duration = Duration::from_secs(60);

/// Polls until `attempt` gives something.
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(40));
    }
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A program in its window, under a window manager, in an empty folder.
pub struct Window {
    program: Process,
    _manager: Process,
    _server: Process,
    display: String,
    id: String,
    folder: tempfile::TempDir,
}

impl Window {
    pub fn open(command: &mut Command) -> Self {
        Self::open_on("1600x1000x24", command)
    }

    pub fn open_on(screen: &str, command: &mut Command) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", screen]);
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());

        let folder = tempfile::tempdir().unwrap();
        let start = |command: &mut Command| {
            command.env("DISPLAY", &display).current_dir(folder.path());
            Process(command.spawn().unwrap_or_else(|cause| panic!("{command:?}: {cause}")))
        };
        let mut manager = Command::new("openbox");
        manager.args(["--sm-disable", "--startup", "touch managed"]).env("HOME", folder.path());
        let manager = start(manager.stdout(Stdio::null()).stderr(Stdio::null()));
        eventually("the window manager", || {
            std::fs::remove_file(folder.path().join("managed")).ok()
        });

        // The pointer starts where the window will be, and would bring up the switcher.
        succeed(Command::new("xdotool").args(["mousemove", "0", "0"]).env("DISPLAY", &display));
        let mut program = start(command.stdout(Stdio::piped()));
        let id = eventually("a window", || {
            assert_eq!(program.0.try_wait().unwrap(), None, "{command:?} has ended");
            let active =
                Command::new("xdotool").arg("getactivewindow").env("DISPLAY", &display).output();
            Some(active.expect("xdotool")).filter(|output| output.status.success())
        });
        let id = String::from_utf8(id.stdout).unwrap().trim().into();
        Self { program, _manager: manager, _server: server, display, id, folder }
    }

    pub fn display(&self) -> &str {
        &self.display
    }

    /// The program's current folder.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Runs xdotool. `WINDOW` stands for the window's id.
    pub fn xdotool(&self, arguments: &str) -> String {
        let arguments = arguments.replace("WINDOW", &self.id);
        let mut xdotool = Command::new("xdotool");
        xdotool.args(arguments.split_whitespace()).env("DISPLAY", &self.display);
        String::from_utf8(succeed(&mut xdotool)).unwrap().trim().into()
    }

    /// Presses keys, named as xdotool names them.
    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn point_at(&self, (x, y): (i32, i32)) {
        self.xdotool(&format!("mousemove --window WINDOW -- {x} {y}"));
    }

    pub fn click(&self, at: (i32, i32)) {
        self.drag(at, at);
    }

    /// Drags between two places in the window's own pixels.
    pub fn drag(&self, from: (i32, i32), to: (i32, i32)) {
        self.point_at(from);
        self.xdotool("sleep 0.15 mousedown 1");
        self.point_at(((from.0 + to.0) / 2, (from.1 + to.1) / 2));
        self.point_at(to);
        self.xdotool("sleep 0.15 mouseup 1");
    }

    /// What the window shows now.
    pub fn picture(&self) -> RgbImage {
        let mut xwd = Command::new("xwd");
        xwd.args(["-silent", "-nobdrs", "-id", &self.id, "-display", &self.display]);
        // It fails while the window manager is moving or mapping the window.
        let dump = eventually("xwd", || {
            Some(xwd.output().expect("xwd")).filter(|dump| dump.status.success())
        })
        .stdout;
        let field = |k: usize| u32::from_be_bytes(dump[4 * k..][..4].try_into().unwrap()) as usize;
        let (header, width, height, bits, row_bytes) =
            (field(0), field(4), field(5), field(11), field(12));
        let pixels = &dump[header + 12 * field(19)..];
        RgbImage::from_fn(width as u32, height as u32, |x, y| {
            let bgr = &pixels[y as usize * row_bytes + x as usize * bits / 8..];
            Rgb([bgr[2], bgr[1], bgr[0]])
        })
    }

    /// Waits for a picture that passes `test`.
    pub fn wait_for(&self, what: &str, mut test: impl FnMut(&RgbImage) -> bool) -> RgbImage {
        eventually(what, || Some(self.picture()).filter(&mut test))
    }

    /// Waits until something has been drawn and has stopped changing.
    pub fn still_picture(&self) -> RgbImage {
        self.wait_for("a still picture", |picture| {
            let drawn = picture.pixels().any(|pixel| pixel != &picture[(0, 0)]);
            sleep(Duration::from_millis(300));
            drawn && self.picture() == *picture
        })
    }

    /// The processor time that the program has used, in clock ticks.
    pub fn ticks_used(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.program.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// Presses `key`, which must end the program with status 0. Returns what it printed.
    pub fn leave_by(&mut self, key: &str) -> String {
        self.keys(key);
        let status = eventually("the program to end", || self.program.0.try_wait().unwrap());
        assert!(status.success(), "{status}");
        std::io::read_to_string(self.program.0.stdout.take().unwrap()).unwrap()
    }
}
