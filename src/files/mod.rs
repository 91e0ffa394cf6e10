//! Reading users' files, and writing ours whole or not at all.

mod whole;

pub use whole::{WholeFile, WriteError};
