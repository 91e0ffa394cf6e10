//! Writing stills and animations.

use std::path::{Path, PathBuf};

use glam::UVec2;
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use image::{ImageFormat, RgbImage};
use quantette::PaletteSize;
use quantette::color_map::IndexedColorMap;
use quantette::deps::palette::{Srgb, cast};
use quantette::wu::{BinnerU8x3, WuU8x3};

use super::{WholeFile, WriteError};

const JPEG_QUALITY: u8 = 92;

/// Saves a JPEG if `path` is named like one, and otherwise a PNG.
pub fn save_picture(path: &Path, picture: &RgbImage) -> Result<(), WriteError> {
    let mut file = WholeFile::create(path)?;
    let encoded = match ImageFormat::from_path(path) {
        Ok(ImageFormat::Jpeg) => {
            picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))
        }
        _ => picture.write_with_encoder(PngEncoder::new(&mut file)),
    };
    encoded.map_err(|cause| WriteError::new(path, cause))?;
    file.commit()
}

/// A looping GIF of full-colour pictures, each given a palette of its own.
pub struct GifFile {
    path: PathBuf,
    encoder: gif::Encoder<WholeFile>,
    fps: u32,
    frames: u32,
}

impl GifFile {
    /// Delays are whole hundredths of a second, and viewers take a delay of one for ten.
    pub const MAX_FPS: u32 = 50;

    /// Starts a file that appears at [`commit`](Self::commit).
    pub fn create(path: &Path, size: UVec2, fps: u32) -> Result<Self, WriteError> {
        let size = glam::U16Vec2::try_from(size).map_err(|cause| WriteError::new(path, cause))?;
        let failed = |cause| WriteError::new(path, cause);
        let file = WholeFile::create(path)?;
        let mut encoder = gif::Encoder::new(file, size.x, size.y, &[]).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        Ok(Self { path: path.into(), encoder, fps: fps.clamp(1, Self::MAX_FPS), frames: 0 })
    }

    /// Adds a picture of the file's size.
    pub fn add(&mut self, picture: &RgbImage) -> Result<(), WriteError> {
        let pixels: &[Srgb<u8>] = cast::from_array_slice(picture.as_chunks().0);
        // Six bits a channel: with five, a grey floor would get only 32 levels.
        let binner = BinnerU8x3::<64, 64, 64>::new();
        let histogram = WuU8x3::run_slice(pixels, binner);
        let colours = histogram.map_err(|cause| WriteError::new(&self.path, cause))?;
        let colours = colours.color_map(PaletteSize::MAX);

        // Rounding each frame's end, and not its length, keeps the total true.
        let ends_cs = |frames: u32| (100 * frames + self.fps / 2) / self.fps;
        let frame = gif::Frame {
            width: picture.width() as u16,
            height: picture.height() as u16,
            delay: (ends_cs(self.frames + 1) - ends_cs(self.frames)) as u16,
            buffer: colours.map_to_indices(pixels).into(),
            palette: Some(cast::into_component_slice(colours.palette()).into()),
            ..Default::default()
        };
        self.frames += 1;
        self.encoder.write_frame(&frame).map_err(|cause| WriteError::new(&self.path, cause))
    }

    /// Puts the finished file in place.
    pub fn commit(self) -> Result<(), WriteError> {
        let finished = self.encoder.into_inner();
        finished.map_err(|cause| WriteError::new(&self.path, cause))?.commit()
    }
}
