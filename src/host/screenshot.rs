//! F12: the picture, and the command that draws it again.

use std::path::PathBuf;

use anyhow::Result;

use super::Settings;
use super::exhibit::Running;
use crate::files::{save_picture, unused_name};
use crate::gl::{ColourBits, DepthBits, Target};

/// Saves the picture in the current folder under a name not yet taken, and returns that.
pub fn take(target: &Target, running: &Running, settings: &Settings) -> Result<PathBuf> {
    let path = unused_name("png");
    save_picture(&path, &target.read()?)?;

    println!("Saved {}", path.display());
    if let Some(mut arguments) = running.scene.redraw_arguments() {
        if settings.bits.colour == ColourBits::Sixteen {
            arguments.extend(["--colour-bits", "16"].map(String::from));
        }
        if settings.bits.depth != DepthBits::Sixteen {
            arguments.extend(["--depth-bits", "24"].map(String::from));
        }
        let (size, time_s) = (target.size(), running.clock.time_s);
        // The river's size is its canvas's, and not the window's.
        if !arguments.iter().any(|argument| argument == "--size") {
            arguments.extend(["--size".into(), format!("{}x{}", size.x, size.y)]);
        }
        let arguments = shlex::try_join(arguments.iter().map(String::as_str))?;
        println!("mirrorpond {arguments} --time {time_s} --out again.png");
    }
    Ok(path)
}
