//! The port beside something to judge it by: the C++ demo, the ray tracer or a screenshot.

mod bar;
mod difference;
mod layout;
mod legacy;
mod measurement;
mod reference;
mod scene;

pub use difference::{Difference, RAY_TRACED_LEVELS, SAME_PICTURE_LEVELS};
pub use layout::Layout;
pub use reference::Against;
pub use scene::{Compare, Options};
