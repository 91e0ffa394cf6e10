//! Where a mirror sphere shows things. There is no GL here.
//!
//! Light from a point p reaches the eye o by way of one spot q on the sphere, where the two rays make
//! equal angles with the normal. Finding q is Alhazen's problem, and leads to a quartic. Reverse
//! reflection mapping finds q for each corner of a mesh, and draws the corner behind q, as far from
//! the eye as its light has travelled.
//!
//! ```
//! use mirrorpond::glam::dvec3;
//! use mirrorpond::reflection::Mirror;
//!
//! let mirror = Mirror { eye: dvec3(0.0, 4.0, 15.0), centre: dvec3(0.0, 4.0, 0.0), radius: 2.0 };
//! let point = dvec3(4.0, 4.0, 0.0);
//!
//! let spot = mirror.search(point, 10);
//! assert!(spot.abs_diff_eq(dvec3(1.634, 4.0, 1.154), 0.001));
//! assert!(mirror.image(point, spot).abs_diff_eq(dvec3(1.94, 4.0, -1.46), 0.005));
//! ```
//!
//! Left out: a second bounce, and mirrors of any other shape.

mod adaptive;
mod mirror;
mod polygon;
mod quad_mesh;
mod search;
mod solver;

pub use adaptive::{ImageCorner, MeshReflector, ReflectedMesh};
pub(crate) use mirror::hit_sphere;
pub use mirror::{FloorHit, Mirror};
pub(crate) use polygon::{Polygon, clip_polygon};
pub(crate) use quad_mesh::QuadMesh;
pub use search::{DEMO_STEPS, Step};
