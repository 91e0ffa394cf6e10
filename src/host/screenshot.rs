//! F12: the picture, and the command that draws it again.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;

use super::exhibit::Running;
use crate::files::{save_picture, unused_name};
use crate::gl::Target;

/// Saves the picture in the current folder under a name not yet taken, and returns that.
/// `host_arguments` are the options that shaped it and that the scene does not know of.
pub fn take(target: &Target, running: &Running, host_arguments: Vec<String>) -> Result<PathBuf> {
    let path = unused_name("png");
    save_picture(&path, &target.read()?)?;

    let mut report = format!("Saved {}\n", path.display());
    if let Some(mut arguments) = running.scene.redraw_arguments() {
        arguments.extend(host_arguments);
        // A scene that scales a canvas of its own has given that one's size.
        if !arguments.iter().any(|argument| argument == "--size") {
            arguments.extend(["--size".into(), format!("{}x{}", target.size().x, target.size().y)]);
        }
        let arguments = shlex::try_join(arguments.iter().map(String::as_str))?;
        report +=
            &format!("mirrorpond {arguments} --time {} --out again.png\n", running.clock.time_s);
    }
    // The picture is safe, whether or not anyone is still reading.
    stdout().write_all(report.as_bytes()).ok();
    Ok(path)
}
