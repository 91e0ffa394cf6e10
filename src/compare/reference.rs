//! What the port is compared with.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use glam::{UVec2, uvec2};
use image::{ImageReader, RgbImage, imageops};

use super::legacy::Legacy;
use super::{Difference, Options};
use crate::gl::Gl;
use crate::sphere::{Camera, DEMO_SIZE, ray_trace};

/// The original's whole window, and where its drawing area starts in it.
const DEMO_WINDOW: UVec2 = uvec2(1600, 1200);
const DEMO_BORDER: UVec2 = uvec2(4, 23);

/// What to compare the port with.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Against {
    /// The C++ program in `legacy/`.
    #[default]
    Demo,
    /// The ray tracer.
    RayTracer,
    /// A screenshot. One of the original's whole window has its frame cut off.
    Picture(PathBuf),
}

pub enum Reference {
    Demo(Legacy),
    RayTracer,
    Picture(RgbImage),
}

impl Reference {
    pub fn open(gl: &Gl, options: &Options) -> Result<Self> {
        Ok(match &options.against {
            Against::Demo => {
                Self::Demo(Legacy::start(options.legacy.as_deref(), &options.sphere, options.bits)?)
            }
            Against::RayTracer => Self::RayTracer,
            Against::Picture(path) => Self::Picture(
                load(gl, path).with_context(|| format!("cannot load {}", path.display()))?,
            ),
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Demo(_) => "C++ demo",
            Self::RayTracer => "Ray tracer",
            Self::Picture(_) => "Screenshot",
        }
    }

    /// The size that it comes in, if it has only one.
    pub fn size(&self) -> Option<UVec2> {
        match self {
            Self::Picture(picture) => Some(picture.dimensions().into()),
            _ => None,
        }
    }

    /// The picture, and the milliseconds that it took to draw, if it was drawn.
    pub fn draw(
        &mut self,
        camera: &Camera,
        size: UVec2,
        time_s: f64,
    ) -> Result<(RgbImage, Option<f64>)> {
        let start = Instant::now();
        Ok(match self {
            Self::Demo(demo) => {
                demo.draw(camera, size, time_s).map(|(picture, ms)| (picture, Some(ms)))?
            }
            Self::RayTracer => {
                (ray_trace(camera, size, time_s), Some(start.elapsed().as_secs_f64() * 1000.0))
            }
            Self::Picture(picture) => (picture.clone(), None),
        })
    }

    pub fn judge(&self, port: &RgbImage, reference: &RgbImage) -> Difference {
        match self {
            Self::RayTracer => Difference::from_ray_traced(port, reference),
            _ => Difference::between(port, reference),
        }
    }
}

fn load(gl: &Gl, path: &Path) -> Result<RgbImage> {
    let reader = || ImageReader::open(path)?.with_guessed_format();
    let size = UVec2::from(reader()?.into_dimensions()?);
    gl.check_size(size)?;
    let picture = reader()?.decode()?.into_rgb8();
    Ok(match size {
        DEMO_WINDOW => {
            imageops::crop_imm(&picture, DEMO_BORDER.x, DEMO_BORDER.y, DEMO_SIZE.x, DEMO_SIZE.y)
                .to_image()
        }
        _ => picture,
    })
}
