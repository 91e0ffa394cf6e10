//! `mirrorpond compare`.

use std::path::PathBuf;

use anyhow::Result;

use super::show::ShowArguments;
use super::sphere::DemoArguments;
use crate::compare::{Against, Compare, Layout, Options};
use crate::gl::Gl;
use crate::host::Exhibit;
use crate::scene::{Clock, Key};
use crate::sphere::{self, DEMO_SIZE, OPENING_TIME_S};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// 'demo', 'ray-tracer', or a screenshot
    #[arg(long, value_name = "WHAT", default_value = "demo")]
    against: PathBuf,
    /// The C++ demo, or its folder, if it is not in a checkout nearby
    #[arg(long, value_name = "PATH")]
    legacy: Option<PathBuf>,
    /// How to show them [default: side-by-side in a window, sheet in a file]
    #[arg(long, value_enum, ignore_case = true)]
    view: Option<Layout>,
    /// Draw the port without the demo's flaws
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    demo: DemoArguments,
    #[command(flatten)]
    show: ShowArguments,
}

fn exhibit(clock: Clock, open: impl Fn(&Gl) -> Result<Compare> + 'static) -> Exhibit {
    Exhibit::new("Compare", clock, open).on_key(Key::F6)
}

/// For a window that opened on another scene.
pub fn default_exhibit(clock: Clock) -> Exhibit {
    exhibit(clock, Compare::with_what_there_is)
}

pub fn run(Arguments { against, legacy, view, exact, demo, show }: Arguments) -> Result<()> {
    let against = match against.as_os_str().to_ascii_lowercase().to_str() {
        Some("demo") => Against::Demo,
        Some("ray-tracer") => Against::RayTracer,
        _ => Against::Picture(against),
    };
    let layout =
        view.unwrap_or(if show.out.is_some() { Layout::Sheet } else { Layout::SideBySide });
    // A still has room for every picture at the demo's full size. A window has room for one.
    let is_still = show.out.is_some() && show.duration.is_none();
    let halved = !is_still && matches!(layout, Layout::SideBySide | Layout::Sheet);
    let size = layout.size_for(if halved { DEMO_SIZE / 2 } else { DEMO_SIZE });
    let sphere = sphere::Options { exact, ..demo.options() };
    let options = Options { sphere, bits: demo.bits(), against, legacy, layout };
    let exhibit = exhibit(show.clock(OPENING_TIME_S), move |gl| Compare::new(gl, options.clone()));
    show.show(&show.settings(size), exhibit.with_arguments(demo.bits_arguments()))
}
