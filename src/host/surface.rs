//! A window with a current context.

#![allow(unsafe_code)]

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Context, Result};
use glam::{UVec2, uvec2};
use glutin::config::ConfigSurfaceTypes;
use glutin::context::PossiblyCurrentContext;
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes};

use super::Settings;
use super::config::{PixelFormat, template};
use super::context::{Current, Request, first_context};
use super::messages::Messages;
use crate::gl::Gl;

/// The most of a monitor that a new window takes, leaving room for its frame and a task bar.
const MONITOR_SHARE: f64 = 0.9;

/// The fields are dropped in this order, which is the one that drivers need.
pub struct Surface {
    context: PossiblyCurrentContext,
    surface: glutin::surface::Surface<WindowSurface>,
    pub window: Window,
    pub format: PixelFormat,
}

/// A way to reach the driver. WGL must be shown a window first.
type Backend = fn(Option<RawWindowHandle>) -> DisplayApiPreference;

/// If one opens and then fails at the surface, the whole chain is tried on the next.
const BACKENDS: &[Backend] = cfg_select! {
    windows => &[DisplayApiPreference::Wgl, |_| DisplayApiPreference::Egl],
    target_os = "macos" => &[|_| DisplayApiPreference::Cgl],
    _ => &[
        |_| DisplayApiPreference::Egl,
        |_| DisplayApiPreference::Glx(Box::new(winit::platform::x11::register_xlib_error_hook)),
    ],
};

impl Surface {
    /// Opens a window that is not yet visible.
    pub fn open(events: &ActiveEventLoop, settings: &Settings) -> Result<(Gl, Rc<Self>)> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let size = monitor.map_or(settings.size, |monitor| {
            shrink_to_fit(settings.size, uvec2(monitor.size().width, monitor.size().height))
        });
        let attributes = Window::default_attributes()
            .with_title("mirrorpond")
            .with_visible(false)
            .with_inner_size(PhysicalSize::new(size.x, size.y))
            .with_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        first_context(&settings.apis, BACKENDS, |&backend, request| {
            Self::attempt(events, backend, request, attributes.clone(), settings)
        })
    }

    fn attempt(
        events: &ActiveEventLoop,
        backend: Backend,
        request: Request,
        attributes: WindowAttributes,
        settings: &Settings,
    ) -> Result<Current<Self>> {
        // WGL needs the window before the config; X11 needs the config's visual for the window.
        let early = cfg!(windows).then(|| events.create_window(attributes.clone())).transpose()?;
        let early_handle = early.as_ref().map(raw_handle).transpose()?;
        let mut template = template(request.config_api(), ConfigSurfaceTypes::WINDOW);
        if let Some(handle) = early_handle {
            template = template.compatible_with_native_window(handle);
        }

        // SAFETY: the window outlives what is made from its handle, and holds the display open.
        unsafe {
            let display = Display::new(events.display_handle()?.as_raw(), backend(early_handle))?;
            let config = display
                .find_configs(template.build())?
                .min_by_key(|config| PixelFormat::of(config).faults(settings.bits))
                .context("no pixel format suits a window")?;
            let window = match early {
                Some(window) => window,
                None => glutin_winit::finalize_window(events, attributes, &config)?,
            };
            let attributes = request.attributes().build(Some(raw_handle(&window)?));
            let context = display.create_context(&config, &attributes)?;
            let attributes = window.build_surface_attributes(Default::default())?;
            let surface = display.create_window_surface(&config, &attributes)?;
            let context = context.make_current(&surface)?;

            let every_refresh = SwapInterval::Wait(NonZeroU32::MIN);
            let interval = if settings.vsync { every_refresh } else { SwapInterval::DontWait };
            // Not every driver can, and the loop keeps a pace of its own.
            surface.set_swap_interval(&context, interval).ok();
            let format = PixelFormat::of(&config);
            Ok(Current { display, owner: Self { context, surface, window, format } })
        }
    }

    pub fn size(&self) -> UVec2 {
        let PhysicalSize { width, height } = self.window.inner_size();
        uvec2(width, height)
    }

    /// Brings the buffers to the window's size. Wayland ends a client that draws with the wrong one.
    pub fn fit_buffers(&self) {
        self.window.resize_surface(&self.surface, &self.context);
    }

    pub fn swap(&self) -> Result<()> {
        self.surface.swap_buffers(&self.context).context("the window can no longer be drawn to")
    }
}

fn raw_handle(window: &Window) -> Result<RawWindowHandle> {
    Ok(window.window_handle()?.as_raw())
}

fn shrink_to_fit(size: UVec2, monitor: UVec2) -> UVec2 {
    if size.cmple(monitor).all() || monitor.min_element() == 0 {
        return size;
    }
    let scale = (monitor.as_dvec2() * MONITOR_SHARE / size.as_dvec2()).min_element();
    (size.as_dvec2() * scale).round().as_uvec2().max(UVec2::ONE)
}

/// The sizes of the buffers that a window really got.
#[derive(Debug, Clone, Copy)]
pub struct GrantedBits {
    /// Red, green and blue together.
    pub colour: u8,
    /// Depth.
    pub depth: u8,
    /// Stencil.
    pub stencil: u8,
}

/// Opens a window that is never shown, and returns its context and what it was granted.
///
/// A process can connect to its display only once, so this rules out any other window.
pub fn inspect_window(settings: &Settings) -> Result<(Gl, GrantedBits)> {
    let mut messages = Messages::connect()?;
    let (gl, surface) = messages.start(|events| Surface::open(events, settings))?;
    // The window must not outlive the connection, and there can be no second one to make room for.
    std::mem::forget(messages);
    let PixelFormat { colour_bits, depth_bits, stencil_bits, .. } = surface.format;
    Ok((gl, GrantedBits { colour: colour_bits, depth: depth_bits, stencil: stencil_bits }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_too_large_for_the_monitor_keeps_its_shape() {
        let wanted = uvec2(1592, 1173);
        assert_eq!(shrink_to_fit(wanted, uvec2(2560, 1440)), wanted);
        assert_eq!(shrink_to_fit(wanted, uvec2(1920, 1080)), uvec2(1319, 972));
    }
}
