//! Reading a world from its file, and the built-in files.

use std::path::Path;
use std::sync::Arc;

use clap::ValueEnum;
use image::{ImageBuffer, ImageError, ImageReader, Limits, Luma};
use serde::Deserialize;
use toml::Spanned;

use super::{Ground, World};
use crate::files::toml::{TomlError, TomlFile};

/// The newest layout of a world file that this version reads.
const FORMAT: u32 = 1;
pub(super) fn first_format() -> u32 {
    1
}

const HEIGHTFIELD_LIMIT_PX: u32 = 4096;

/// The built-in scenes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Preset {
    /// Still water, with a boulder and a willow on the far bank.
    Strip,
    /// A study of a cut bank.
    Cut,
    /// A study of a sloping bank.
    Slope,
    /// Water breaking over a sill.
    Riffle,
    /// An S-bend at dusk.
    #[default]
    Bend,
    /// A braided plain from above.
    Plain,
}

impl Preset {
    /// The scene's world file.
    pub fn text(self) -> &'static str {
        match self {
            Self::Strip => include_str!("../../../assets/river/strip.toml"),
            Self::Cut => include_str!("../../../assets/river/cut.toml"),
            Self::Slope => include_str!("../../../assets/river/slope.toml"),
            Self::Riffle => include_str!("../../../assets/river/riffle.toml"),
            Self::Bend => include_str!("../../../assets/river/bend.toml"),
            Self::Plain => include_str!("../../../assets/river/plain.toml"),
        }
    }

    /// The scene's world.
    pub fn world(self) -> World {
        World::from_toml(&TomlFile::from_text("built-in scene", self.text()))
            .expect("the tests read every built-in scene")
    }
}

impl World {
    /// Reads a world file, and the heightfield that it names.
    pub fn read(path: &Path) -> Result<Self, TomlError> {
        Self::from_toml(&TomlFile::read(path)?)
    }

    /// The world that `file` describes.
    pub fn from_toml(file: &TomlFile) -> Result<Self, TomlError> {
        // Asked first, so that a newer file is not blamed for its new keys.
        #[derive(Deserialize)]
        struct Header {
            format: Option<Spanned<u32>>,
            ground: Option<Spanned<toml::Table>>,
        }
        let header: Header = file.parse()?;
        if let Some(format) = header.format.filter(|it| *it.get_ref() > FORMAT) {
            let problem = format!("this version reads format {FORMAT}; update mirrorpond");
            return Err(file.wrong(format.span().start, problem));
        }

        if header.ground.as_ref().is_none_or(|ground| ground.get_ref().len() != 1) {
            let problem = "give exactly one of [ground.straight], [ground.bend], [ground.plain] and [ground.heightfield]";
            return Err(file.wrong(header.ground.map_or(0, |ground| ground.span().start), problem));
        }

        let mut world: Self = file.parse()?;
        if let Ground::Heightfield(field) = &mut world.ground {
            let path = file.beside(field.file.get_ref());
            // So that the world can be saved in another folder.
            *field.file.get_mut() = std::path::absolute(&path).unwrap_or_else(|_| path.clone());
            field.greys.0 = Arc::new(read_greys(&path).map_err(|cause| {
                let cause = match cause {
                    ImageError::Limits(_) => {
                        format!("a side is over {HEIGHTFIELD_LIMIT_PX} pixels")
                    }
                    other => other.to_string(),
                };
                let problem = format!("cannot read the heightfield {}: {cause}", path.display());
                file.wrong(field.file.span().start, problem)
            })?);
        }
        Ok(world)
    }
}

fn read_greys(path: &Path) -> Result<ImageBuffer<Luma<u16>, Vec<u16>>, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(HEIGHTFIELD_LIMIT_PX);
    limits.max_image_height = Some(HEIGHTFIELD_LIMIT_PX);
    let mut reader = ImageReader::open(path)?.with_guessed_format()?;
    reader.limits(limits);
    Ok(reader.decode()?.into_luma16())
}
