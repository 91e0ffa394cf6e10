//! The value study: how light each pixel would be, before any mark is made.

use crate::river::paint::{Elevation, Sky, gravel_value, paint, reflectance, water_value};
use crate::river::palette::{Colour, Ink, Palette};
use crate::river::raycast::{Hit, Mirrored, Texel};
use crate::river::{Dab, Grid, Picture, River, Source};

const GRASS: f32 = 88.0;

pub fn study(river: &River) -> Picture {
    // Grass would bite holes in the objects, which are all that is taken from the painting.
    let mut world = river.world().clone();
    world.grass.cover = 0.0;
    let painting = paint(&world, river.terrain());
    let view = &painting.view;
    let sky = Sky::new(&world, view);
    let rows: Vec<_> = (0..view.height)
        .map(|row| (Elevation::of(view.drop(row).abs()), reflectance(view.drop(row).abs())))
        .collect();

    let land = |column: i32, Hit { ahead_m, y_m }: Hit, facing: f32| {
        let (x_m, z_m) = view.ground_at(column, ahead_m);
        let bare = gravel_value(ahead_m, y_m, facing);
        if river.terrain().lushness(x_m, y_m, z_m) > 0.0 { bare * GRASS / 100.0 } else { bare }
    };
    let object = |dab: Option<Dab>| {
        let (ramp, step) =
            dab.filter(|dab| matches!(dab.source, Source::Object(_)))?.ink.place()?;
        Some(f32::from(ramp.greys()[step as usize]))
    };
    let value = |column: i32, row: i32| {
        let (elevation, reflectance) = rows[row as usize];
        object(painting.standing[(column, row)]).unwrap_or_else(|| {
            match painting.seen[(column, row)] {
                Texel::Sky => sky.value(column, elevation),
                Texel::Ground { hit, facing } => land(column, hit, facing),
                Texel::Water { depth_m, mirrors, .. } => {
                    let mirrored =
                        object(painting.reflected[(column, row)]).unwrap_or_else(
                            || match mirrors {
                                // Only land that faces the eye is mirrored, and it is taken to be
                                // steep.
                                Mirrored::Ground(hit) => land(column, hit, f32::MAX),
                                Mirrored::Sky | Mirrored::Thread => sky.value(column, elevation),
                            },
                        );
                    water_value(world.water, depth_m, reflectance, mirrored)
                }
            }
        })
    };
    Picture {
        inks: Grid::from_fn(view.width, view.height, |column, row| Ink(value(column, row) as u8)),
        palette: Palette::fixed((0..=u8::MAX).map(|grey| Colour([grey; 3]))),
    }
}
