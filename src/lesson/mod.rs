//! A guided explanation of reverse reflection mapping, a chapter to an idea.
//!
//! Every figure is worked out by the code that draws the sphere, and every listing is cut from that
//! code when the program is built.

mod chapter;
mod chapters;
mod diagram;
mod excerpt;
mod figure;
mod ink;
mod page;
mod scene;
mod studio;

pub use chapters::CHAPTER_COUNT;
pub use scene::{LESSON_SIZE, Lesson, Options};
