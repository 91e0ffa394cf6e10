//! Reading users' files, and writing ours whole or not at all.

mod model;
mod pictures;
mod whole;

pub use model::{MAX_TRIANGLES, Model, Part, Triangle};
pub use pictures::{GifFile, save_picture};
pub use whole::{WholeFile, WriteError};
