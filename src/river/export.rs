//! Files for pixel artists, which keep the indices and the palette.

use std::error::Error;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use super::palette::cycle;
use super::{Picture, World};
use crate::files::{WholeFile, WriteError};

type Failure = Box<dyn Error + Send + Sync>;

/// The frames of a film that loops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loop {
    /// The time of its first frame.
    pub start_s: f64,
    /// How many frames it has.
    pub frames: u32,
    /// The time from one to the next.
    pub frame_s: f64,
}

impl Loop {
    /// One turn of the palette, a frame a step.
    pub fn one_turn(start_s: f64) -> Self {
        Self { start_s, frames: cycle::STEPS as u32, frame_s: cycle::TURN_S / cycle::STEPS as f64 }
    }

    /// The palette's step at a frame. The palette is sped up or slowed to make a whole number of
    /// turns, so the first frame follows the last as any frame follows another.
    pub fn step(&self, frame: u32) -> usize {
        let turns = (f64::from(self.frames) * self.frame_s / cycle::TURN_S).round().max(1.0) as u64;
        let steps = u64::from(frame) * turns * cycle::STEPS as u64 / u64::from(self.frames);
        (cycle::step_at(self.start_s) + steps as usize) % cycle::STEPS
    }
}

/// Writes an indexed PNG, with the palette as it stands at `step`.
pub fn write_png(picture: &Picture, step: usize, path: &Path) -> Result<(), WriteError> {
    write_whole(path, |file| {
        let [width, height] = picture.size();
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette_bytes(picture, step));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&index_bytes(picture))?;
        Ok(writer.finish()?)
    })
}

/// Writes a GIF that loops for ever. Every step has the same pixels, and a palette of its own.
/// `progress` is called after each, and may break off the writing.
pub fn write_gif(
    picture: &Picture,
    film: Loop,
    path: &Path,
    mut progress: impl FnMut() -> ControlFlow<()>,
) -> Result<(), WriteError> {
    write_whole(path, |file| {
        let [width, height] = picture.size();
        let (width, height) = (u16::try_from(width)?, u16::try_from(height)?);
        let mut encoder =
            gif::Encoder::new(file, width, height, &palette_bytes(picture, film.step(0)))?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut frame = gif::Frame::from_indexed_pixels(width, height, index_bytes(picture), None);
        frame.make_lzw_pre_encoded();
        // Between steps of the palette, one clear pixel passes the time.
        let mut unchanged = gif::Frame::from_indexed_pixels(1, 1, [0], Some(0));
        unchanged.make_lzw_pre_encoded();
        // Delays are whole hundredths of a second. Rounding the times instead keeps the total true.
        let hundredths = |frame: u32| (f64::from(frame) * film.frame_s * 100.0).round() as u64;
        for index in 0..film.frames {
            let changed = index == 0 || film.step(index) != film.step(index - 1);
            let frame = if changed { &mut frame } else { &mut unchanged };
            frame.delay = u16::try_from(hundredths(index + 1) - hundredths(index))?;
            frame.palette = changed.then(|| palette_bytes(picture, film.step(index)));
            encoder.write_lzw_pre_encoded_frame(frame)?;
            if progress().is_break() {
                return Err("it was interrupted".into());
            }
        }
        encoder.into_inner()?;
        Ok(())
    })
}

/// Writes a world file with every key spelt out.
pub fn write_world(world: &World, path: &Path) -> Result<(), WriteError> {
    write_whole(path, |file| Ok(file.write_all(toml::to_string(world)?.as_bytes())?))
}

fn write_whole(
    path: &Path,
    encode: impl FnOnce(&mut WholeFile) -> Result<(), Failure>,
) -> Result<(), WriteError> {
    let mut file = WholeFile::create(path)?;
    encode(&mut file).map_err(|cause| WriteError::new(path, cause))?;
    file.commit()
}

fn index_bytes(picture: &Picture) -> Vec<u8> {
    picture.inks.cells().iter().map(|ink| ink.0).collect()
}

fn palette_bytes(picture: &Picture, step: usize) -> Vec<u8> {
    picture.palette.at_step(step).into_iter().flat_map(|colour| colour.0).collect()
}
