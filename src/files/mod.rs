//! Reading users' files, and writing ours whole or not at all.

pub mod toml;
mod whole;

pub use whole::{WholeFile, WriteError};
