//! Programs about reflections, in immediate-mode OpenGL.
//!
//! | To | See |
//! |---|---|
//! | draw with `glBegin` and `glEnd` on GL 3.3 or GLES | [`immediate`], over [`gl`] |
//! | find where a mirror sphere shows a point | [`reflection`] |
//! | run a scene in a window, into files or under a stopwatch | [`host`] and [`scene`] |
//! | draw the reflective sphere | [`sphere`] |
//! | simulate a pond's waves | [`pond`] |
//! | paint a river as pixel art | [`river`] |
//! | explain it, or check it against the C++ demo | [`lesson`] and [`compare`] |

#[doc(hidden)]
pub mod cli;
pub mod compare;
pub mod files;
pub mod gl;
pub mod host;
pub mod immediate;
pub mod lesson;
pub mod noise;
pub mod pond;
pub mod reflection;
pub mod river;
pub mod scene;
pub mod sphere;

pub use glam;
