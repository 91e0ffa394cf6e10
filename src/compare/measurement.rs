//! Drawing one moment both ways, in turn, and measuring what differs.

use std::time::Instant;

use anyhow::Result;
use glam::{DVec2, UVec2, dvec2};
use image::RgbImage;

use super::reference::Reference;
use crate::gl::{BufferBits, Gl, Target};
use crate::immediate::{Batcher, Renderer};
use crate::scene::Scene;
use crate::sphere::{Sphere, mirror_at};

pub struct Measurement {
    pub port: RgbImage,
    pub reference: RgbImage,
    pub difference: RgbImage,
    pub port_ms: f64,
    pub reference_ms: Option<f64>,
    pub allowed_levels: u8,
    pub wrong_share_of_picture: f64,
    pub wrong_share_of_disc: f64,
}

/// Draws the port apart from the window's own frame, so that it can be timed and read back.
pub struct Rig {
    gl: Gl,
    renderer: Renderer,
    batcher: Batcher,
    bits: BufferBits,
    target: Target,
}

impl Rig {
    pub fn new(gl: &Gl, bits: BufferBits) -> Result<Self> {
        let (renderer, target) = (Renderer::new(gl)?, Target::new(gl, UVec2::ONE, bits)?);
        Ok(Self { gl: gl.clone(), renderer, batcher: Batcher::new(), bits, target })
    }

    pub fn measure(
        &mut self,
        sphere: &mut Sphere,
        reference: &mut Reference,
        size: UVec2,
        time_s: f64,
    ) -> Result<Measurement> {
        if self.target.size() != size {
            self.target = Target::new(&self.gl, size, self.bits)?;
        }
        // The window's last frame must not be charged to the port.
        self.gl.finish();
        let start = Instant::now();
        sphere.advance_to(time_s);
        sphere.draw(&mut self.batcher, size)?;
        self.renderer.flush(&mut self.batcher, &self.target)?;
        self.gl.finish();
        let port_ms = start.elapsed().as_secs_f64() * 1000.0;

        let (port, camera) = (self.target.read()?, sphere.options().camera_in_use());
        let (theirs, reference_ms) = reference.draw(&camera, size, time_s)?;
        let difference = reference.judge(&port, &theirs);

        let (mirror, rays) = (mirror_at(time_s, &camera), camera.rays(size));
        let in_disc = |pixel: &DVec2| mirror.hit(rays(*pixel + 0.5)).is_some();
        let wrong = || difference.wrong_pixels().map(|(x, y)| dvec2(x.into(), y.into()));
        // The disc's area is counted on a coarse grid, since it only scales a share.
        let stride = (size.y / 200).max(1);
        let every = |side: u32| (0..side).step_by(stride as usize).map(f64::from);
        let grid = every(size.y).flat_map(|y| every(size.x).map(move |x| dvec2(x, y)));
        let disc_px = grid.filter(in_disc).count() as f64 * f64::from(stride * stride);

        Ok(Measurement {
            wrong_share_of_picture: wrong().count() as f64 / f64::from(size.element_product()),
            wrong_share_of_disc: wrong().filter(in_disc).count() as f64 / disc_px.max(1.0),
            allowed_levels: difference.allowed_levels(),
            difference: difference.picture(&theirs),
            port,
            reference: theirs,
            port_ms,
            reference_ms,
        })
    }
}
