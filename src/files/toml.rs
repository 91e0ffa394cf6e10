//! Reading TOML into checked types. Every complaint names the file, the line and the key.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error};

/// The largest TOML file that is read.
pub const LIMIT_BYTES: u64 = 1 << 20;

/// How much of the offending line an error quotes.
const QUOTED_CHARS: usize = 72;

/// A TOML file could not be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum TomlError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is over the limit of 1 MiB for a TOML file", path.display())]
    TooLarge { path: PathBuf },
    #[error("{} is not UTF-8 text; save it as UTF-8", path.display())]
    NotText { path: PathBuf },
    #[error("{}, line {line}: {problem}\n    {quoted}", path.display())]
    Wrong { path: PathBuf, line: usize, problem: String, quoted: String },
}

/// A TOML text and the name it goes by in errors.
pub struct TomlFile {
    path: PathBuf,
    text: String,
}

impl TomlFile {
    /// Reads a file of at most [`LIMIT_BYTES`].
    pub fn read(path: &Path) -> Result<Self, TomlError> {
        let path = path.to_owned();
        let mut bytes = Vec::new();
        match File::open(&path).and_then(|file| file.take(LIMIT_BYTES + 1).read_to_end(&mut bytes))
        {
            Err(cause) => Err(TomlError::Unreadable { path, cause }),
            Ok(length) if length as u64 > LIMIT_BYTES => Err(TomlError::TooLarge { path }),
            Ok(_) => match String::from_utf8(bytes) {
                Ok(text) => Ok(Self { path, text }),
                Err(_) => Err(TomlError::NotText { path }),
            },
        }
    }

    /// Takes a text that is already in memory.
    pub fn from_text(name: impl Into<PathBuf>, text: &str) -> Self {
        Self { path: name.into(), text: text.to_owned() }
    }

    /// The file's contents as a `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, TomlError> {
        toml::from_str(&self.text)
            .map_err(|error| self.wrong(error.span().map_or(0, |span| span.start), error.message()))
    }

    /// A complaint about the line that holds byte `offset`.
    pub fn wrong(&self, offset: usize, problem: impl Display) -> TomlError {
        let above = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let quoted = self.text.lines().nth(above).unwrap_or_default().trim().chars();
        TomlError::Wrong {
            path: self.path.clone(),
            line: above + 1,
            problem: problem.to_string(),
            quoted: quoted.filter(|letter| !letter.is_control()).take(QUOTED_CHARS).collect(),
        }
    }

    /// Where a file that this one names lies: relative names start from its own folder.
    pub fn beside(&self, name: &Path) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(name)
    }
}

/// Reads one of a list of names, in any letter case. For serde's `deserialize_with`.
pub fn choice<'de, T: ValueEnum, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let name = String::deserialize(from)?;
    T::from_str(name.trim(), true).map_err(|_| {
        let names = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<_> = names.map(|value| value.get_name().to_owned()).collect();
        D::Error::custom(format!("{name:?} is not one of {}", names.join(", ")))
    })
}

/// Reads a number within `range`, which NaN never is.
pub fn within<'de, T, D>(from: D, range: RangeInclusive<T>) -> Result<T, D::Error>
where
    T: Deserialize<'de> + PartialOrd + Display,
    D: Deserializer<'de>,
{
    let number = T::deserialize(from)?;
    if range.contains(&number) {
        return Ok(number);
    }
    let (least, most) = range.into_inner();
    Err(D::Error::custom(format!("{number} is out of range; give {least} to {most}")))
}

/// Defines functions for serde's `deserialize_with` that each read a number [`within`] a range.
macro_rules! ranges {
    ($($name:ident: $number:ty = $range:expr;)*) => {$(
        pub fn $name<'de, D: serde::Deserializer<'de>>(from: D) -> Result<$number, D::Error> {
            $crate::files::toml::within(from, $range)
        }
    )*};
}
pub(crate) use ranges;
