//! `mirrorpond info`.

use anyhow::Result;
use glam::UVec2;

use super::values::ApiChoice;
use super::{print, scenes};
use crate::gl::{Api, BufferBits, Driver, Target};
use crate::host::{self, Settings};

#[derive(clap::Args)]
pub struct Arguments {
    /// The dialect of OpenGL
    #[arg(long, value_enum, default_value = "auto", ignore_case = true)]
    api: ApiChoice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    use std::env::consts::{ARCH, OS};
    print(format!("mirrorpond {} on {OS} {ARCH}", env!("CARGO_PKG_VERSION")))?;
    let settings = Settings { apis: arguments.api.apis(), ..Settings::new(UVec2::splat(64)) };

    let window = in_a_window(&settings);
    if let Err(problem) = &window {
        row("unavailable", format!("{problem:#}"))?;
    }
    // Elsewhere files are drawn with a hidden window's context, which has just been described.
    if cfg!(any(windows, target_os = "macos")) {
        return window;
    }
    match without_a_window(&settings) {
        Err(problem) if window.is_ok() => row("unavailable", format!("{problem:#}")),
        outcome => outcome,
    }
}

fn in_a_window(settings: &Settings) -> Result<()> {
    print("\nIn a window")?;
    let (gl, granted) = host::inspect_window(settings)?;
    describe(gl.api(), gl.driver())?;
    let host::GrantedBits { colour, depth, stencil } = granted;
    row("buffers", format!("{colour}-bit colour, {depth}-bit depth, {stencil}-bit stencil"))?;
    try_scenes(&gl)
}

fn without_a_window(settings: &Settings) -> Result<()> {
    print("\nWithout a window (--out, --bench)")?;
    let gl = host::headless_context(&settings.apis)?;
    describe(gl.api(), gl.driver())?;
    let depth = Target::new(&gl, settings.size, BufferBits::default())?.granted_depth_bits();
    row("buffers", format!("24-bit colour, {depth}-bit depth"))?;
    try_scenes(&gl)
}

fn describe(api: Api, driver: &Driver) -> Result<()> {
    row("api", api)?;
    row("renderer", &driver.renderer)?;
    row("vendor", &driver.vendor)?;
    row("version", &driver.version)?;
    row("largest size", format!("{0}x{0}", driver.max_side_px))
}

/// Opens each scene, rather than guess from the version.
fn try_scenes(gl: &crate::gl::Gl) -> Result<()> {
    scenes::defaults().iter().try_for_each(|exhibit| {
        let verdict =
            exhibit.open_scene(gl).map_or_else(|why| format!("{why:#}"), |_| "opens".into());
        row(&exhibit.title().to_lowercase(), verdict)
    })
}

fn row(name: &str, value: impl std::fmt::Display) -> Result<()> {
    print(format!("  {name:<14}{value}"))
}
