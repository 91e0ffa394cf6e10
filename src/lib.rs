//! Programs about reflections, in immediate-mode OpenGL.

pub mod files;
pub mod noise;
pub mod river;
