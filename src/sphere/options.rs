//! What can be chosen about the sphere.

use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::{Camera, Passes};
use crate::files::Model;
use crate::reflection::DEMO_STEPS;

/// The most steps that the search may take. An `f64` is exhausted sooner.
pub const MAX_STEPS: u32 = 64;
/// The most levels of splitting. Six make a million quads of the sphere.
pub const MAX_SPLITS: u32 = 6;

/// How near and how far the camera may be.
pub const DISTANCES: RangeInclusive<f64> = 2.5..=100.0;

/// How to draw the sphere. The default is the demo.
#[derive(Debug, Clone, PartialEq)]
pub struct Options {
    /// Where it is seen from.
    pub camera: Camera,
    /// Which passes are drawn, in what order.
    pub passes: Passes,
    /// Steps of the search for each corner, from 1 to [`MAX_STEPS`].
    pub steps: u32,
    /// How many times each quad is split in four, up to [`MAX_SPLITS`].
    pub splits: u32,
    /// Whether only the triangles' edges are drawn.
    pub wireframe: bool,
    /// Whether to do without the demo's flaws. The camera's distance and the model apply only then,
    /// and the steps and splits only otherwise.
    pub exact: bool,
    /// Takes the ball's place.
    pub model: Option<Arc<Model>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            passes: Passes::default(),
            steps: DEMO_STEPS,
            splits: 2,
            wireframe: false,
            exact: false,
            model: None,
        }
    }
}

impl Options {
    pub(super) fn check(&self) -> Result<()> {
        ensure!((1..=MAX_STEPS).contains(&self.steps), "steps must be from 1 to {MAX_STEPS}");
        ensure!(self.splits <= MAX_SPLITS, "splits must be at most {MAX_SPLITS}");
        ensure!(DISTANCES.contains(&self.camera.distance), "the distance must be in {DISTANCES:?}");
        Ok(())
    }

    /// The camera, at the demo's distance unless the mirror is exact.
    pub fn camera_in_use(&self) -> Camera {
        if self.exact {
            self.camera
        } else {
            Camera { distance: Camera::default().distance, ..self.camera }
        }
    }

    /// The command-line options that give these, where they are not the default.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let valued = |options: &Self| {
            [
                ("--yaw", options.camera.yaw_deg.to_string()),
                ("--pitch", options.camera.pitch_deg.to_string()),
                ("--distance", options.camera_in_use().distance.to_string()),
                ("--passes", options.passes.to_string()),
                ("--steps", options.steps.to_string()),
                ("--splits", options.splits.to_string()),
            ]
        };
        let defaults = valued(&Self::default());
        let changed = valued(self).into_iter().filter(|option| !defaults.contains(option));
        let mut arguments: Vec<_> =
            changed.flat_map(|(name, value)| [name.into(), value]).collect();
        arguments.extend(self.wireframe.then(|| "--wireframe".into()));
        arguments.extend(self.exact.then(|| "--exact".into()));
        let model = self.model.as_ref().filter(|_| self.exact);
        arguments.extend(model.map(|model| format!("--model={}", model.path.display())));
        arguments
    }
}
