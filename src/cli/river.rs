//! `mirrorpond river`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::value_parser;
use glam::{DVec3, UVec2};
use image::ImageFormat;

use super::UsageError;
use super::show::{ShowArguments, with_progress};
use super::values::{self, within};
use crate::host::{Exhibit, Settings};
use crate::river::export::{self, Loop};
use crate::river::live::{Options, Origin, PANEL_PT, RiverScene};
use crate::river::palette::{Hour, cycle};
use crate::river::world::{BankKind, Water, limits};
use crate::river::{Layer, Preset, River, World};
use crate::scene::{Clock, Key};

const WINDOW_PX: UVec2 = UVec2::new(1280, 720);
const MOST_SCALE: i64 = 64;
const NAMED_WINDS_M_S: [(&str, f32); 4] =
    [("calm", 0.0), ("breeze", 3.0), ("windy", 6.0), ("gale", 14.0)];

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("size", |size| size.help("The canvas in pixels, before it is scaled")))]
#[command(mut_arg("out", |out| out.help("No window: write an indexed .png, a looping .gif, the world as .toml, a .jpg, or frames named like f-%04d.png")))]
pub struct Arguments {
    /// A built-in scene
    #[arg(long, value_enum, default_value = "bend", ignore_case = true)]
    scene: Preset,
    /// A world file of your own; --out mine.toml writes one to start from
    #[arg(long, value_name = "FILE", conflicts_with = "scene")]
    world: Option<PathBuf>,
    /// The light
    #[arg(long, value_enum, ignore_case = true)]
    hour: Option<Hour>,
    /// What the water carries
    #[arg(long, value_enum, ignore_case = true)]
    water: Option<Water>,
    /// How the bank meets the water
    #[arg(long, value_enum, ignore_case = true)]
    bank: Option<BankKind>,
    /// Metres a second, or calm, breeze, windy or gale
    #[arg(long, value_name = "M/S", value_parser = wind)]
    wind: Option<f32>,
    /// Pixels for each of the canvas's [default: 1 in a file; in a window, as many as fit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_SCALE))]
    scale: Option<u32>,
    /// What to show
    #[arg(long, value_enum, default_value = "painted", ignore_case = true)]
    layer: Layer,
    /// The column that the section is taken through [default: the middle]
    #[arg(long, value_name = "N")]
    column: Option<u16>,
    /// The row whose ray the section picks out
    #[arg(long, value_name = "N")]
    row: Option<u16>,
    /// The eye in metres: to the right, above the water, forward
    #[arg(long, value_name = "X,Y,Z", value_parser = eye, allow_hyphen_values = true)]
    eye: Option<DVec3>,
    /// Degrees that the camera is tilted down
    #[arg(long, value_name = "DEG", value_parser = within(limits::PITCH_DEG))]
    pitch: Option<f32>,
    /// Put the world's Nth object at X,Z; may be repeated
    #[arg(long = "move", value_name = "N,X,Z", value_parser = object_move)]
    moves: Vec<DVec3>,
    #[command(flatten)]
    show: ShowArguments,
}

fn wind(text: &str) -> Result<f32, String> {
    match NAMED_WINDS_M_S.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
        Some(&(_, speed_m_s)) => Ok(speed_m_s),
        None => within(limits::WIND_M_S)(text)
            .map_err(|problem| format!("{problem}, or calm, breeze, windy or gale")),
    }
}

fn eye(text: &str) -> Result<DVec3, String> {
    let eye = values::point(text)?;
    let ranges = [("X", limits::PLACE_M), ("Y", limits::EYE_HEIGHT_M), ("Z", limits::PLACE_M)];
    for (part, (name, range)) in text.split(',').zip(ranges) {
        within(range)(part).map_err(|problem| format!("for {name}, {problem}"))?;
    }
    Ok(eye)
}

fn object_move(text: &str) -> Result<DVec3, String> {
    let numbers = values::point(text)?;
    text.split(',').try_for_each(|part| within(limits::PLACE_M)(part).map(drop))?;
    Ok(numbers)
}

impl Arguments {
    /// The world that was named, with the changes that were asked for.
    fn options(&self) -> Result<Options> {
        let mut options = Options::new(match &self.world {
            Some(path) => Origin::File(path.clone(), Box::new(World::read(path)?)),
            None => Origin::Preset(self.scene),
        });
        let world = &mut options.world;
        world.seed = self.show.seed.unwrap_or(world.seed);
        world.hour = self.hour.unwrap_or(world.hour);
        world.water = self.water.unwrap_or(world.water);
        world.bank.kind = self.bank.unwrap_or(world.bank.kind);
        world.wind_m_s = self.wind.unwrap_or(world.wind_m_s);
        for &DVec3 { x: number, y: x_m, z: z_m } in &self.moves {
            let count = world.objects.len();
            let object = (1..).zip(&mut world.objects).find(|(n, _)| f64::from(*n) == number);
            let (_, object) = object.ok_or_else(|| {
                UsageError(format!("--move: there is no object {number}; this world has {count}"))
            })?;
            (object.x_m, object.z_m) = (x_m as f32, z_m as f32);
        }

        let camera = &mut world.camera;
        let size = self.show.size.unwrap_or(camera.size.into());
        let most_px = *limits::SIDE_PX.end();
        ensure!(
            size.max_element() <= most_px,
            UsageError(format!(
                "--size: a side of the river's canvas is at most {most_px}; enlarge it with --scale"
            ))
        );
        ensure!(
            size.max_element() * self.scale.unwrap_or(1) <= values::MAX_SIDE_PX,
            UsageError(format!("--scale: a side would be over {} pixels", values::MAX_SIDE_PX))
        );
        *camera = camera.resized(size.into());
        camera.pitch_deg = self.pitch.unwrap_or(camera.pitch_deg);
        if let Some(eye) = self.eye {
            [camera.x_m, camera.height_m, camera.z_m] = eye.as_vec3().into();
        }

        for (option, place, count) in
            [("--column", self.column, size.x), ("--row", self.row, size.y)]
        {
            ensure!(
                place.is_none_or(|place| u32::from(place) < count),
                UsageError(format!("{option}: give 0 to {}", count - 1))
            );
        }
        options.probe.column = self.column.map_or(size.x as i32 / 2, i32::from);
        options.probe.row = self.row.map(i32::from);
        Ok(Options {
            layer: self.layer,
            scale: self.scale,
            wanders: self.show.bench.is_some(),
            ..options
        })
    }
}

pub fn exhibit(options: Options, clock: Clock) -> Exhibit {
    Exhibit::new("River", clock, move |gl| RiverScene::new(gl, options.clone())).on_key(Key::F4)
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (options, show) = (arguments.options()?, &arguments.show);
    if let Some(path) = &show.out
        && export(&options, show, path)?
    {
        return Ok(());
    }
    let picture_px = UVec2::from(options.world.camera.size) * options.scale.unwrap_or(1);
    let size = if show.out.is_some() || show.bench.is_some() {
        picture_px
    } else {
        let least_px = if options.scale.is_some() { PANEL_PT.with_y(0) } else { WINDOW_PX };
        picture_px.max(least_px) + PANEL_PT.with_x(0)
    };
    show.show(&Settings { size, ..show.settings(size) }, exhibit(options, show.clock(0.0)))
}

/// Writes `path` with no GL at all, if it is a kind of file that keeps the palette or the world.
/// Returns whether it was.
fn export(options: &Options, show: &ShowArguments, path: &Path) -> Result<bool> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        ensure!(show.duration.is_none(), UsageError("--duration: a world file has none".into()));
        export::write_world(&options.world, path)?;
        return Ok(true);
    }
    let start_s = show.clock(0.0).time_s;
    let picture = || {
        River::new(options.world.clone()).layer(
            options.layer,
            options.probe,
            options.scale.unwrap_or(1),
        )
    };
    match ImageFormat::from_path(path) {
        Ok(ImageFormat::Gif) => {
            let film = match show.duration {
                Some(_) => Loop {
                    start_s,
                    frames: show.recording(path)?.frames(),
                    frame_s: 1.0 / f64::from(show.fps),
                },
                None => Loop::one_turn(start_s),
            };
            with_progress(film.frames, |progress| {
                Ok(export::write_gif(&picture(), film, path, progress)?)
            })?;
        }
        Ok(ImageFormat::Png) if !show.recording(path)?.is_numbered() => {
            export::write_png(&picture(), cycle::step_at(start_s), path)?;
        }
        _ => return Ok(false),
    }
    Ok(true)
}
