//! The painter: a G-buffer in, palette indices out.
//!
//! Three layers make the picture. The *ground* holds sky, land and water. What *stands* on it
//! (stones, grass, objects) is kept apart with its distance, and so is what the water *reflects*,
//! which is only ever a copy of the other two.

mod backdrop;
mod boulder;
mod dither;
mod earth;
mod grass;
mod gravel;
mod land;
mod mirror;
mod objects;
mod riffle;
mod ripples;
mod runs;
mod scatter;
mod sheet;
mod shore;
mod sky;
mod smear;
mod sprite;
mod stones;
mod water;
mod willow;

pub use gravel::value as gravel_value;
pub use sheet::{Dab, Source};
pub use sky::{Elevation, Sky};
pub use water::{physical_value as water_value, reflectance};

use super::grid::Grid;
use super::palette::Ink;
use super::raycast::{Texel, raycast};
use super::terrain::Terrain;
use super::view::View;
use super::wind::Wind;
use super::world::World;
use sheet::Sheet;

/// A painted picture, with what it was painted from.
pub struct Painting {
    /// The camera.
    pub view: View,
    /// The G-buffer.
    pub seen: Grid<Texel>,
    /// What stands in front of the ground.
    pub standing: Grid<Option<Dab>>,
    /// What the water reflects, after the tone law but before the smear and the stepped edge.
    pub reflected: Grid<Option<Dab>>,
    /// The picture.
    pub inks: Grid<Ink>,
}

impl Painting {
    /// The object that a pixel shows, if it shows one: its place in the world's list, and its dab.
    pub fn object_at(&self, column: i32, row: i32) -> Option<(usize, Dab)> {
        match self.standing.get(column, row)?? {
            dab @ Dab { source: Source::Object(index), .. } => Some((index.into(), dab)),
            _ => None,
        }
    }
}

/// Casts a world's rays and paints it.
pub fn paint(world: &World, terrain: &Terrain) -> Painting {
    let view = View::new(&world.camera);
    let tallest_m = terrain.ceiling_m() + grass::TALLEST * world.grass.blade_m;
    // Cast enough rows for water at the very top of the frame; paint enough for where it really is.
    let most_rows = headroom(&view, tallest_m, 0);
    let seen = raycast(terrain, &view.with_headroom(most_rows), Wind::new(world.wind_m_s).stretch);
    let top_water =
        (0..view.height).find(|row| seen.row(row + most_rows).iter().any(|texel| texel.is_water()));
    let rows = top_water.map_or(0, |row| headroom(&view, tallest_m, row));
    let mut sheet =
        Sheet::new(world, terrain, view.with_headroom(rows), seen.without_top(most_rows - rows));
    paint_passes(&mut sheet);
    Painting {
        view,
        seen: sheet.seen.without_top(rows),
        standing: sheet.standing.without_top(rows),
        reflected: sheet.reflected.without_top(rows),
        inks: sheet.ground.without_top(rows),
    }
}

/// The water may mirror land that is above the frame, and can copy only what is painted. So this
/// many more rows are painted and then trimmed off: an even number, to keep the dithers in step.
fn headroom(view: &View, tallest_m: f32, top_water_row: i32) -> i32 {
    let share = tallest_m / view.eye.y;
    let below_horizon = top_water_row as f32 - view.horizon_row;
    let highest_source = if share < 1.0 {
        view.horizon_row + below_horizon.max(0.0) * (1.0 - share) / (1.0 + share)
    } else {
        f32::MIN
    };
    ((-highest_source).clamp(0.0, view.height as f32) as i32 + 1) & !1
}

fn paint_passes(sheet: &mut Sheet) {
    let sky = Sky::new(sheet.world, &sheet.view);
    sky::paint(sheet, &sky);
    backdrop::paint(sheet);
    // The grass goes first, which spares painting the turf that it hides.
    grass::paint(sheet);
    land::paint(sheet);
    stones::paint(sheet);
    objects::cast_shadows(sheet);

    mirror::copy_banks(sheet);
    mirror::copy_standing(sheet);
    mirror::close_pinholes(sheet);
    objects::paint(sheet);

    water::paint(sheet, &sky);
    shore::paint_shelves(sheet);
    ripples::paint(sheet);
    smear::lay_reflections(sheet);
    shore::paint_lap_line(sheet);
    riffle::paint(sheet);

    sheet.flatten();
}
