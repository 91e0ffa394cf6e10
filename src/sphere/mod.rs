//! The reflective sphere. Start reading at `game_draw.rs`.

pub(crate) mod animation;
mod camera;
pub(crate) mod exact;
pub(crate) mod faithful;
pub(crate) mod floor;
pub(crate) mod game_draw;
mod options;
mod passes;
mod ray_tracer;
mod reflected_floor;
mod scene;
mod shapes;

pub use animation::{OPENING_TIME_S, mirror_at};
pub use camera::{Camera, DEMO_SIZE};
pub use options::{DISTANCES, MAX_SPLITS, MAX_STEPS, Options};
pub use passes::{Pass, Passes};
pub use ray_tracer::ray_trace;
pub use scene::Sphere;
