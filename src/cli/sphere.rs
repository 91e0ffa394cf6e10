//! `mirrorpond sphere`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::value_parser;

use super::show::ShowArguments;
use super::values::{self, Bits};
use crate::files::Model;
use crate::gl::{BufferBits, ColourBits, DepthBits};
use crate::host::{Exhibit, Settings};
use crate::scene::{Clock, Key};
use crate::sphere::{
    Camera, DEMO_SIZE, DISTANCES, MAX_SPLITS, MAX_STEPS, OPENING_TIME_S, Options, Passes, Sphere,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Which of the five passes to draw, and in what order
    #[arg(long, default_value_t)]
    passes: Passes,
    /// Draw only the triangles' edges
    #[arg(long)]
    wireframe: bool,
    /// Do without the demo's flaws
    #[arg(long)]
    exact: bool,
    /// From the eye to the middle of the scene, 2.5 to 100; implies --exact
    #[arg(long, value_parser = values::within(DISTANCES))]
    distance: Option<f64>,
    /// An OBJ, glTF or GLB model in the ball's place; implies --exact
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    demo: DemoArguments,
    #[command(flatten)]
    show: ShowArguments,
}

/// What the port and the C++ demo both take.
#[derive(clap::Args)]
pub struct DemoArguments {
    /// Degrees that the scene is turned to the right
    #[arg(long, value_name = "DEG", default_value_t = 0.0, value_parser = values::number)]
    yaw: f64,
    /// Degrees that the eye is raised
    #[arg(long, value_name = "DEG", default_value_t = 0.0, value_parser = values::number)]
    pitch: f64,
    /// Steps of the search for each corner's reflection
    #[arg(long, value_name = "N", default_value_t = Options::default().steps, value_parser = value_parser!(u32).range(1..=MAX_STEPS.into()))]
    steps: u32,
    /// How many times each quad is split in four
    #[arg(long, value_name = "N", default_value_t = Options::default().splits, value_parser = value_parser!(u32).range(0..=MAX_SPLITS.into()))]
    splits: u32,
    /// Bits of depth to ask for
    #[arg(long, value_name = "BITS", value_enum, default_value = "16")]
    depth_bits: Bits,
    /// Bits of colour
    #[arg(long, alias = "color-bits", value_name = "BITS", value_enum, default_value = "24")]
    colour_bits: Bits,
}

impl DemoArguments {
    pub fn options(&self) -> Options {
        let camera = Camera { yaw_deg: self.yaw, pitch_deg: self.pitch, ..Camera::default() };
        Options { camera, steps: self.steps, splits: self.splits, ..Options::default() }
    }

    /// The options that ask for [`bits`](Self::bits), where they are not the default.
    pub fn bits_arguments(&self) -> Vec<String> {
        let colour = (self.colour_bits == Bits::Sixteen).then_some(["--colour-bits", "16"]);
        let depth = (self.depth_bits == Bits::TwentyFour).then_some(["--depth-bits", "24"]);
        colour.into_iter().chain(depth).flatten().map(String::from).collect()
    }

    pub fn bits(&self) -> BufferBits {
        BufferBits {
            colour: match self.colour_bits {
                Bits::Sixteen => ColourBits::Sixteen,
                Bits::TwentyFour => ColourBits::TwentyFour,
            },
            depth: match self.depth_bits {
                Bits::Sixteen => DepthBits::Sixteen,
                Bits::TwentyFour => DepthBits::TwentyFour,
            },
        }
    }
}

pub fn exhibit(options: Options, clock: Clock) -> Exhibit {
    Exhibit::new("Sphere", clock, move |gl| Sphere::new(gl, options.clone())).on_key(Key::F2)
}

pub fn run(
    Arguments { passes, wireframe, exact, distance, model, demo, show }: Arguments,
) -> Result<()> {
    let exact = exact || distance.is_some() || model.is_some();
    let model = model.map(|path| Model::load(&path).map(Arc::new)).transpose()?;
    let mut options = Options { passes, wireframe, exact, model, ..demo.options() };
    options.camera.distance = distance.unwrap_or(options.camera.distance);
    let settings = Settings { bits: demo.bits(), ..show.settings(DEMO_SIZE) };
    show.show(
        &settings,
        exhibit(options, show.clock(OPENING_TIME_S)).with_arguments(demo.bits_arguments()),
    )
}
