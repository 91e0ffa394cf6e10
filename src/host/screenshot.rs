//! F12: the picture, and the command that draws it again.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Settings;
use super::exhibit::Running;
use crate::files::save_picture;
use crate::gl::{ColourBits, DepthBits, Target};

/// Saves the picture in the current folder under a name not yet taken, and returns that.
pub fn take(target: &Target, running: &Running, settings: &Settings) -> Result<PathBuf> {
    let mut names =
        (1..u32::MAX).map(|number| PathBuf::from(format!("mirrorpond-{number:04}.png")));
    let path = names.find(|path| !path.exists()).context("every screenshot name is taken")?;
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
        let arguments = shlex::try_join(arguments.iter().map(String::as_str))?;
        println!(
            "mirrorpond {arguments} --size {}x{} --time {time_s} --out again.png",
            size.x, size.y
        );
    }
    Ok(path)
}
