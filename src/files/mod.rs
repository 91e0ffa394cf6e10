//! Reading users' files, and writing ours whole or not at all.

mod pictures;
pub mod toml;
mod whole;

pub use pictures::{GifFile, save_picture};
pub use whole::{WholeFile, WriteError, unused_name};
