//! How the live river opens, and the command line that says so.

use std::path::PathBuf;

use clap::ValueEnum;

use crate::river::{Layer, Preset, Probe, World};

/// Where a world came from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// A built-in scene.
    Preset(Preset),
    /// A user's file, and what it held.
    File(PathBuf, Box<World>),
}

impl Origin {
    /// The world before any change.
    pub fn world(&self) -> World {
        match self {
            Self::Preset(preset) => preset.world(),
            Self::File(_, world) => World::clone(world),
        }
    }
}

/// How the live river opens.
#[derive(Clone, Debug)]
pub struct Options {
    /// Where the world came from.
    pub origin: Origin,
    /// That world, with any changes.
    pub world: World,
    /// What is shown of it.
    pub layer: Layer,
    /// Where the section is taken, until the pointer moves it.
    pub probe: Probe,
    /// The most that the canvas is enlarged. Without one it fills as much of the window as it can.
    pub scale: Option<u32>,
    /// Whether the camera drifts by itself, so that every frame is painted afresh.
    pub wanders: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self::new(Origin::Preset(Preset::default()))
    }
}

impl Options {
    /// A world as it comes.
    pub fn new(origin: Origin) -> Self {
        let world = origin.world();
        let probe = Probe::middle_of(&world.camera);
        Self { origin, world, layer: Layer::Painted, probe, scale: None, wanders: false }
    }
}

/// A choice as the command line spells it.
pub fn name_of(choice: impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// The subcommand and options that paint `world`, unless its file's name is not text.
pub(super) fn arguments(
    origin: &Origin,
    world: &World,
    layer: Layer,
    probe: Probe,
    scale: u32,
) -> Option<Vec<String>> {
    let (own, camera) = (origin.world(), world.camera);
    let mut arguments = vec!["river".to_owned()];
    let mut add = |differs: bool, option: &str, value: String| {
        if differs {
            // A value that starts with a minus would be taken for an option.
            match value.starts_with('-') {
                true => arguments.push(format!("{option}={value}")),
                false => arguments.extend([option.to_owned(), value]),
            }
        }
    };
    match origin {
        Origin::Preset(preset) => add(true, "--scene", name_of(*preset)),
        Origin::File(path, _) => add(true, "--world", path.to_str()?.to_owned()),
    }
    add(world.seed != own.seed, "--seed", world.seed.to_string());
    add(world.hour != own.hour, "--hour", name_of(world.hour));
    add(world.water != own.water, "--water", name_of(world.water));
    add(world.bank != own.bank, "--bank", name_of(world.bank.kind));
    add(world.wind_m_s != own.wind_m_s, "--wind", world.wind_m_s.to_string());
    let [eye, own_eye] =
        [camera, own.camera].map(|it| format!("{},{},{}", it.x_m, it.height_m, it.z_m));
    add(eye != own_eye, "--eye", eye);
    add(camera.pitch_deg != own.camera.pitch_deg, "--pitch", camera.pitch_deg.to_string());
    for (number, (object, own)) in (1..).zip(world.objects.iter().zip(&own.objects)) {
        add(object != own, "--move", format!("{number},{},{}", object.x_m, object.z_m));
    }
    add(layer != Layer::Painted, "--layer", name_of(layer));
    let on_canvas =
        |place: i32, side: usize| place.clamp(0, camera.size[side] as i32 - 1).to_string();
    add(layer == Layer::Section, "--column", on_canvas(probe.column, 0));
    if let Some(row) = probe.row {
        add(layer == Layer::Section, "--row", on_canvas(row, 1));
    }
    add(true, "--size", format!("{}x{}", camera.size[0], camera.size[1]));
    add(true, "--scale", scale.to_string());
    Some(arguments)
}
