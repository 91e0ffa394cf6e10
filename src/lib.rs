//! Programs about reflections, in immediate-mode OpenGL.

pub mod files;
