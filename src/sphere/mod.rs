//! The reflective sphere. Start reading at `game_draw.rs`.

mod animation;
mod camera;
mod faithful;
mod floor;
mod game_draw;
mod options;
mod passes;
mod reflected_floor;
mod scene;
mod shapes;

pub use animation::{OPENING_TIME_S, mirror_at};
pub use camera::{Camera, DEMO_SIZE};
pub use options::{MAX_SPLITS, MAX_STEPS, Options};
pub use passes::{Pass, Passes};
pub use scene::Sphere;
