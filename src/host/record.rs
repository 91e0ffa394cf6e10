//! Drawing a scene into files: a still, numbered frames or a GIF.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use glam::UVec2;
use image::{ImageFormat, RgbImage};

use super::{Exhibit, Offscreen, Settings};
use crate::files::{GifFile, WholeFile, save_picture};

/// What to write, checked before anything is drawn.
#[derive(Debug, Clone)]
pub struct Recording {
    files: Files,
    frames: u32,
    fps: u32,
}

#[derive(Debug, Clone)]
enum Files {
    Still(PathBuf),
    Numbered { folder: PathBuf, before: String, digits: usize, after: String },
    Gif(PathBuf),
}

impl Recording {
    /// One `.png` or `.jpg`; or with a duration, a `.gif` or frames numbered where the name has `%04d`.
    pub fn new(path: &Path, duration_s: Option<f64>, fps: u32) -> Result<Self> {
        let name = path.display();
        let files = match (ImageFormat::from_path(path), Files::numbered(path)) {
            (Ok(ImageFormat::Gif), _) => {
                ensure!(duration_s.is_some(), "{name} is an animation: give it a --duration");
                ensure!(fps <= GifFile::MAX_FPS, "a GIF plays at most --fps {}", GifFile::MAX_FPS);
                Files::Gif(path.into())
            }
            (Ok(ImageFormat::Png | ImageFormat::Jpeg), Some(numbered)) => numbered,
            (Ok(ImageFormat::Png | ImageFormat::Jpeg), None) => {
                ensure!(
                    duration_s.is_none(),
                    "{name} holds one picture: for a --duration, name a .gif or frames such as \
                     frame-%04d.png"
                );
                Files::Still(path.into())
            }
            _ => bail!("{name} must end in .png, .jpg or .gif"),
        };
        ensure!(fps > 0, "--fps must be at least 1");
        let frames = (duration_s.unwrap_or(0.0) * f64::from(fps)).round().max(1.0) as u32;
        Ok(Self { files, frames, fps })
    }

    /// Whether each picture is a file with a number of its own.
    pub fn is_numbered(&self) -> bool {
        matches!(self.files, Files::Numbered { .. })
    }

    /// How many pictures it takes.
    pub fn frames(&self) -> u32 {
        self.frames
    }
}

impl Files {
    fn numbered(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = match width.as_bytes() {
                [] => 0,
                [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
                _ => return None,
            };
            let (folder, before) = (path.with_file_name(""), name[..at].into());
            Some(Self::Numbered { folder, before, digits, after: after.into() })
        })
    }

    fn path(&self, frame: u32) -> PathBuf {
        match self {
            Self::Still(path) | Self::Gif(path) => path.clone(),
            Self::Numbered { folder, before, digits, after } => {
                folder.join(format!("{before}{frame:0digits$}{after}"))
            }
        }
    }
}

/// Draws the scene into files, each of which appears whole or not at all.
///
/// `progress` is called after each frame is drawn, and may break off the recording.
pub fn record(
    settings: &Settings,
    exhibit: &Exhibit,
    recording: &Recording,
    mut progress: impl FnMut() -> ControlFlow<()>,
) -> Result<()> {
    // Learn that the folder is unwritable before the work, not after it.
    drop(WholeFile::create(&recording.files.path(0))?);
    let mut offscreen = Offscreen::new(settings, exhibit)?;

    // Encoding takes longer than drawing, so the next frame is drawn meanwhile.
    thread::scope(|scope| {
        let (sender, pictures) = mpsc::sync_channel(1);
        let encoder = scope.spawn(move || encode(recording, settings.size, &pictures));
        for frame in 0..recording.frames {
            let picture = offscreen.picture(f64::from(frame) / f64::from(recording.fps))?;
            if progress().is_break() || sender.send(picture).is_err() {
                break;
            }
        }
        drop(sender);
        encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn encode(recording: &Recording, size: UVec2, pictures: &mpsc::Receiver<RgbImage>) -> Result<()> {
    let next = || pictures.recv().ok().context("the recording was interrupted");
    if let Files::Gif(path) = &recording.files {
        let mut gif = GifFile::create(path, size, recording.fps)?;
        for _ in 0..recording.frames {
            gif.add(&next()?)?;
        }
        return Ok(gif.commit()?);
    }
    (0..recording.frames).try_for_each(|k| Ok(save_picture(&recording.files.path(k), &next()?)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_printf_number_in_the_file_name_is_replaced() {
        let seventh = |name| Files::numbered(Path::new(name)).map(|files| files.path(7));
        assert_eq!(seventh("50%d/a-%04d.png"), Some("50%d/a-0007.png".into()));
        assert_eq!(seventh("100% done %d.png"), Some("100% done 7.png".into()));
        assert_eq!(seventh("%04d/still.png"), None);
    }
}
