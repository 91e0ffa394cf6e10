//! One frame of a scene and its UI, wherever it is bound for.

use std::time::{Duration, Instant};

use anyhow::Result;
use egui::epaint::ClippedShape;
use egui_glow::{Painter, ShaderVersion};

use super::Settings;
use crate::gl::{Api, Gl, Target};
use crate::immediate::{Batcher, FrameCounts, Renderer};
use crate::scene::Scene;

#[derive(Debug, Clone, Copy, Default)]
pub struct FrameStats {
    /// Our own work, before any of it reaches GL.
    pub build: Duration,
    pub counts: FrameCounts,
}

pub struct Stage {
    pub gl: Gl,
    pub egui: egui::Context,
    pub batcher: Batcher,
    pub renderer: Renderer,
    /// Made when there is first some UI to paint.
    painter: Option<Painter>,
    ui_shapes: Vec<ClippedShape>,
    ui_textures: egui::TexturesDelta,
}

impl Stage {
    pub fn new(gl: Gl, settings: &Settings) -> Result<Self> {
        if let Some(folder) = &settings.shaders {
            gl.read_shaders_from(folder.clone());
        }
        let egui = egui::Context::default();
        egui.set_theme(egui::Theme::Dark);
        egui.global_style_mut(|style| {
            style.interaction.selectable_labels = false;
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200);
        });
        Ok(Self {
            renderer: Renderer::new(&gl)?,
            gl,
            egui,
            batcher: Batcher::new(),
            painter: None,
            ui_shapes: Vec::new(),
            ui_textures: Default::default(),
        })
    }

    /// Returns how long it took, which counts as building the frame.
    pub fn advance(scene: &mut dyn Scene, time_s: f64) -> Duration {
        let start = Instant::now();
        scene.advance_to(time_s);
        start.elapsed()
    }

    pub fn draw(
        &mut self,
        scene: &mut dyn Scene,
        target: &Target,
        advancing: Duration,
    ) -> Result<FrameStats> {
        let start = Instant::now();
        scene.draw(&mut self.batcher, target.size()).inspect_err(|_| self.batcher.reset())?;
        let build = advancing + start.elapsed();
        Ok(FrameStats { build, counts: self.renderer.flush(&mut self.batcher, target)? })
    }

    /// Lays the UI out, for [`paint_ui`](Self::paint_ui).
    pub fn run_ui(
        &mut self,
        mut input: egui::RawInput,
        add_contents: impl FnMut(&egui::Context),
    ) -> egui::PlatformOutput {
        input.max_texture_side = Some(self.gl.driver().max_side_px.min(2048) as usize);
        let output = self.egui.run_pass(input, add_contents);
        self.ui_shapes = output.shapes;
        self.ui_textures.append(output.textures_delta);
        output.platform_output
    }

    /// Lays the UI out for a still. egui measures in one frame what it shows in the next.
    pub fn settle_ui(&mut self, input: &egui::RawInput, mut contents: impl FnMut(&egui::Context)) {
        let passes = if self.egui.cumulative_frame_nr() == 0 { 4 } else { 1 };
        for _ in 0..passes {
            self.run_ui(input.clone(), &mut contents);
        }
    }

    pub fn paint_ui(&mut self, target: &Target) -> Result<()> {
        if self.ui_shapes.is_empty() {
            return Ok(());
        }
        let painter = match &mut self.painter {
            Some(painter) => painter,
            None => {
                let version = (self.gl.api() == Api::Gles2).then_some(ShaderVersion::Es100);
                self.painter.insert(Painter::new(self.gl.glow().clone(), "", version, false)?)
            }
        };
        let scale = self.egui.pixels_per_point();
        let meshes = self.egui.tessellate(std::mem::take(&mut self.ui_shapes), scale);
        target.bind(None);
        // egui sets the state that it knows of, which leaves out the stencil test.
        crate::gl::Raster::default().apply(&self.gl);
        painter.paint_and_update_textures(
            target.size().into(),
            scale,
            &meshes,
            &mut self.ui_textures,
        );
        Ok(self.gl.check()?)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.ui_textures.clear();
        if let Some(painter) = &mut self.painter {
            painter.destroy();
        }
    }
}
