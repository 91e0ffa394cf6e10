//! Reading users' files, and writing ours whole or not at all.

mod model;
mod pictures;
pub mod toml;
mod whole;

pub use model::{MAX_TRIANGLES, Model, Part, Triangle};
pub use pictures::{GifFile, save_picture};
pub use whole::{WholeFile, WriteError, unused_name};
