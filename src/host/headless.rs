//! Drawing with no window.

#![allow(unsafe_code)]

use anyhow::Result;
use image::RgbImage;

use super::exhibit::Running;
use super::stage::{FrameStats, Stage};
use super::{Exhibit, Settings};
use crate::gl::{Api, Gl, Target};
use crate::scene::Scene;

/// A context for the first of `apis` that the machine offers. On Linux it needs no display.
///
/// A thread has one context at a time: drop this one, and all that was made with it, before
/// asking for another.
pub fn headless_context(apis: &[Api]) -> Result<Gl> {
    cfg_select! {
        any(windows, target_os = "macos") => {
            // With no EGL, a context needs a window, if only a hidden one.
            let settings = Settings { apis: apis.into(), ..Settings::new(glam::UVec2::ONE) };
            Ok(super::inspect_window(&settings)?.0)
        }
        _ => egl_device_context(apis),
    }
}

#[cfg(not(any(windows, target_os = "macos")))]
fn egl_device_context(apis: &[Api]) -> Result<Gl> {
    use anyhow::Context;
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::ConfigSurfaceTypes;
    use glutin::prelude::GlDisplay;

    use super::context::{Current, first_context};

    let devices: Vec<Device> = Device::query_devices().into_iter().flatten().collect();
    let (gl, _) = first_context(apis, &devices, |device, request| {
        let template = super::config::template(request.config_api(), ConfigSurfaceTypes::empty());
        // SAFETY: no native display or window is involved.
        let (display, context) = unsafe {
            let display = Display::with_device(device, None)?;
            let config = display.find_configs(template.build())?.next().context("no config")?;
            let context = display.create_context(&config, &request.attributes().build(None))?;
            (display, context)
        };
        let owner = context.make_current_surfaceless()?;
        Ok(Current { display: glutin::display::Display::Egl(display), owner })
    })?;
    Ok(gl)
}

/// A scene that draws into memory.
///
/// ```
/// use mirrorpond::glam::uvec2;
/// use mirrorpond::host::{Exhibit, Offscreen, Settings};
/// use mirrorpond::scene::Clock;
/// use mirrorpond::sphere::{OPENING_TIME_S, Options, Sphere};
///
/// let clock = Clock::starting_at(OPENING_TIME_S);
/// let sphere = Exhibit::new("Sphere", clock, |gl| Sphere::new(gl, Options::default()));
/// let mut offscreen = Offscreen::new(&Settings::new(uvec2(160, 120)), &sphere)?;
/// assert_eq!(offscreen.picture(0.0)?.dimensions(), (160, 120));
/// # anyhow::Ok(())
/// ```
pub struct Offscreen {
    stage: Stage,
    target: Target,
    running: Running,
    opening_time_s: f64,
    ui_scale: f32,
}

impl Offscreen {
    /// Makes a context and opens the scene in it.
    pub fn new(settings: &Settings, exhibit: &Exhibit) -> Result<Self> {
        let stage = Stage::new(headless_context(&settings.apis)?, settings)?;
        let target = Target::new(&stage.gl, settings.size, settings.bits)?;
        let running = exhibit.open(&stage.gl)?;
        let (opening_time_s, ui_scale) = (running.clock.time_s, settings.ui_scale.unwrap_or(1.0));
        Ok(Self { stage, target, running, opening_time_s, ui_scale })
    }

    /// The scene, to give input to.
    pub fn scene(&mut self) -> &mut dyn Scene {
        &mut *self.running.scene
    }

    /// The picture `after_s` later than the scene opened.
    pub fn picture(&mut self, after_s: f64) -> Result<RgbImage> {
        self.draw(after_s)?;
        Ok(self.target.read()?)
    }

    pub(super) fn gl(&self) -> &Gl {
        &self.stage.gl
    }

    pub(super) fn draw(&mut self, after_s: f64) -> Result<FrameStats> {
        let Running { scene, clock } = &mut self.running;
        clock.time_s = self.opening_time_s + after_s;
        let advancing = Stage::advance(&mut **scene, clock.time_s);

        let ui = scene.ui_is_part_of_picture().then(|| {
            let size = self.target.size().as_vec2() / self.ui_scale;
            let mut input = egui::RawInput {
                screen_rect: Some(egui::Rect::from_min_size(
                    egui::Pos2::ZERO,
                    size.to_array().into(),
                )),
                predicted_dt: 1.0, // long enough for every fade to end
                ..Default::default()
            };
            let viewport = input.viewports.entry(input.viewport_id).or_default();
            viewport.native_pixels_per_point = Some(self.ui_scale);
            self.stage.settle_ui(&input, |ui| scene.ui(ui, clock))
        });
        let stats = self.stage.draw(&mut **scene, &self.target, advancing)?;
        if ui.is_some() {
            self.stage.paint_ui(&self.target)?;
        }
        // With no window to show it in, a broken shader must not pass for a good one.
        self.stage.gl.shader_error().map_or(Ok(stats), |error| Err(error.into()))
    }
}
