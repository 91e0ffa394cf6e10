//! What the painter promises: copies in the water, marks that stay put, and a palette that moves.

mod common;

use std::collections::HashSet;

use clap::ValueEnum;
use mirrorpond::river::palette::{Hour, Ink, Ramp, cycle};
use mirrorpond::river::raycast::{Mirrored, Texel};
use mirrorpond::river::world::{BankKind, Object, ObjectKind, Water, limits};
use mirrorpond::river::{Dab, Grid, Layer, Preset, Probe, River, Source, World};
use proptest::prelude::*;

fn river(preset: Preset, change: impl FnOnce(&mut World)) -> River {
    let mut world = preset.world();
    change(&mut world);
    River::new(world)
}

/// The `(column, row, ink)` of the first object's pixels in a layer.
fn first_object(layer: &Grid<Option<Dab>>) -> Vec<(i32, i32, Ink)> {
    let own = |(column, row, dab): (i32, i32, Option<Dab>)| {
        dab.filter(|dab| dab.source == Source::Object(0)).map(|dab| (column, row, dab.ink))
    };
    layer.places().filter_map(own).collect()
}

/// Wide open water, with one object standing in it.
fn lake(kind: ObjectKind, z_m: f32, height_m: f32, change: impl FnOnce(&mut World)) -> River {
    river(Preset::Strip, |world| {
        world.ground = toml::from_str("straight = { near_m = 1, width_m = 60 }").unwrap();
        world.objects = vec![Object { kind, x_m: 0.0, z_m, width_m: 1.5, height_m, shape: 0 }];
        change(world);
    })
}

#[test]
fn the_hour_changes_only_the_palette() {
    for &preset in Preset::value_variants() {
        let [midday, overcast, dusk] = [Hour::Midday, Hour::Overcast, Hour::Dusk]
            .map(|hour| river(preset, |world| world.hour = hour).picture());
        assert!(midday.inks == overcast.inks && midday.inks == dusk.inks);
        assert!(midday.palette != overcast.palette && overcast.palette != dusk.palette);
    }
}

#[test]
fn every_ramp_keeps_its_order_of_values_at_every_hour() {
    for &hour in Hour::value_variants() {
        for &water in Water::value_variants() {
            let picture =
                river(Preset::Cut, |world| (world.hour, world.water) = (hour, water)).picture();
            let colours = picture.palette.at_step(0);
            let luma = |ink: Ink| {
                let [red, green, blue] = colours[usize::from(ink.0)].0.map(f32::from);
                0.21 * red + 0.72 * green + 0.07 * blue
            };
            for ramp in Ramp::ALL {
                for (step, greys) in (0..).zip(ramp.greys().windows(2)) {
                    let rises = luma(ramp.ink(step + 1)) > luma(ramp.ink(step));
                    assert_eq!(rises, greys[1] > greys[0], "{hour:?} {ramp:?} {step}");
                }
            }
            assert!(luma(Ramp::Water.ink(4)) < luma(Ramp::Mirror.ink(7)));
        }
    }
}

#[test]
fn a_banks_reflection_is_its_own_painted_pixels_under_the_tone_law() {
    let river = river(Preset::Cut, |_| ());
    let painting = river.painting();
    let mut compared = 0;
    for (column, row, texel) in painting.seen.places() {
        let Texel::Water { mirrors: Mirrored::Ground(hit), .. } = texel else { continue };
        let source = (column, hit.row(&painting.view) as i32);
        let dab = painting.reflected[(column, row)].unwrap();
        if dab.source == Source::Bank
            && painting.seen[source].is_ground()
            && painting.standing[source].is_none()
        {
            assert_eq!(dab.ink, painting.inks[source].reflected());
            compared += 1;
        }
    }
    assert!(compared > 800, "{compared}");
}

#[test]
fn a_bank_above_the_frame_is_reflected_as_if_it_were_in_it() {
    let whole = river(Preset::Cut, |_| ());
    // The same camera, tilted down by exactly 44 rows.
    let tilted = river(Preset::Cut, |world| {
        let camera = &mut world.camera;
        camera.pitch_deg =
            (camera.pitch_deg.to_radians().tan() + 44.0 / camera.focal_px).atan().to_degrees();
    });
    let ink =
        |river: &River, column, row| river.painting().reflected[(column, row)].map(|dab| dab.ink);
    let places = || (0..128).flat_map(|column| (44..80).map(move |row| (column, row)));
    let reflected = places().filter(|&(column, row)| ink(&whole, column, row).is_some()).count();
    let differing = places()
        .filter(|&(column, row)| ink(&whole, column, row) != ink(&tilted, column, row - 44))
        .count();
    assert!(reflected > 1500 && differing * 50 < reflected, "{differing} of {reflected}");
}

#[test]
fn a_willow_mirrors_pixel_for_pixel_about_its_foot() {
    let river = lake(ObjectKind::Willow, 12.0, 1.2, |_| ());
    let painting = river.painting();
    let foot = painting.view.row_of(12.0, 0.0);
    let above: Vec<_> = first_object(&painting.standing)
        .into_iter()
        .filter(|it| (it.1 as f32) < foot - 1.0)
        .collect();
    let mirrors = |offset: i32| {
        above.iter().all(|&(column, row, ink)| {
            let mirrored = (2.0 * foot - row as f32 - 0.5) as i32 + offset;
            painting.reflected[(column, mirrored)].map(|dab| dab.ink) == Some(ink.reflected())
        })
    };
    assert!(above.len() > 500);
    // The foot lies within a pixel, so the axis rounds one way or the other.
    assert!([-1, 0, 1].into_iter().any(mirrors));
}

#[test]
fn the_banks_reflection_hides_the_foot_of_an_object_that_stands_back() {
    let reflection = |z_m: f32| {
        let river = river(Preset::Strip, |world| {
            (world.bank.kind, world.grass.cover) = (BankKind::Cut, 0.0);
            world.objects = vec![Object {
                kind: ObjectKind::Willow,
                x_m: 0.0,
                z_m,
                width_m: 1.0,
                height_m: 0.6,
                shape: 0,
            }];
        });
        let painting = river.painting();
        let pixels = first_object(&painting.reflected);
        for &(column, row, _) in &pixels {
            assert!(matches!(
                painting.seen[(column, row)],
                Texel::Water { mirrors: Mirrored::Sky, .. }
            ));
        }
        pixels.len() as f32 / first_object(&painting.standing).len() as f32
    };
    assert!(reflection(12.0) > 0.4);
    assert!(reflection(13.5) < 0.7 * reflection(12.0));
    assert_eq!(reflection(17.0), 0.0);
}

#[test]
fn a_near_boulders_reflection_shows_its_underside_and_is_no_heart() {
    for seed in 0..64 {
        let river = lake(ObjectKind::Boulder, 7.5, 0.62, |world| {
            (world.seed, world.camera.pitch_deg) = (seed, 12.0)
        });
        let painting = river.painting();
        let standing = first_object(&painting.standing);
        let mut reflection = first_object(&painting.reflected);
        reflection.retain(|&(column, row, _)| painting.standing[(column, row)].is_none());

        // A flipped sprite would have just the shade of the boulder under the tone law.
        let shade = |inks: Vec<Ink>| {
            inks.iter().filter(|&&ink| ink <= Ramp::Boulder.ink(1)).count() as f32
                / inks.len() as f32
        };
        let flipped = shade(standing.iter().map(|it| it.2.reflected()).collect());
        assert!(shade(reflection.iter().map(|it| it.2).collect()) > flipped + 0.05, "seed {seed}");

        let width = |row| reflection.iter().filter(|it| it.1 == row).count();
        let (top, tip) = (reflection[0].1, reflection[reflection.len() - 1].1);
        let widest = (top..=tip).map(width).max().unwrap();
        assert!(3 * width(tip - (tip - top) / 8) > widest, "seed {seed} comes to a point");
    }
}

#[test]
fn wind_stretches_a_reflection_before_it_breaks_it() {
    let measure = |wind_m_s| {
        let river = lake(ObjectKind::Willow, 14.0, 1.2, |world| world.wind_m_s = wind_m_s);
        let painting = river.painting();
        let pixels = first_object(&painting.reflected);
        let is_willow = |ink: Ink| matches!(ink.place(), Some((Ramp::Willow, _)));
        let whole = pixels.iter().filter(|it| is_willow(painting.inks[(it.0, it.1)])).count();
        ((pixels[pixels.len() - 1].1 - pixels[0].1) as f32, whole as f32 / pixels.len() as f32)
    };
    let [calm, breeze, gale] = [0.0, 3.0, 14.0].map(measure);
    assert!(breeze.0 > 1.3 * calm.0 && gale.0 > breeze.0, "{calm:?} {breeze:?} {gale:?}");
    assert!(calm.1 > 0.9 && breeze.1 > 0.75 && gale.1 < 0.4, "{calm:?} {breeze:?} {gale:?}");
}

#[test]
fn marks_slide_with_the_land_as_the_camera_pans() {
    let before = river(Preset::Strip, |world| world.objects.clear());
    let after = river(Preset::Strip, |world| (world.objects, world.camera.x_m) = (vec![], 0.83));
    let (before, after) = (before.painting(), after.painting());
    let (mut compared, mut kept) = (0, 0);
    for (column, row, dab) in before.standing.places() {
        let Some(dab @ Dab { source: Source::Cover, .. }) = dab else { continue };
        let moved = column - (0.83 * before.view.scale(dab.ahead_m)) as i32;
        if moved > 0 {
            compared += 1;
            kept += i32::from(
                [moved, moved - 1].iter().any(|&column| after.standing[(column, row)] == Some(dab)),
            );
        }
    }
    // The rest are uncovered or hidden by parallax.
    assert!(compared > 2000 && kept * 10 > compared * 7, "{kept} of {compared}");
}

#[test]
fn a_small_step_of_the_camera_changes_few_pixels() {
    for &preset in Preset::value_variants() {
        let still = river(preset, |_| ());
        let view = still.painting().view;
        // A twentieth of a pixel at the foot of the frame, sideways and forwards.
        let near_m = view.nearest_m(0.0);
        for (x_m, z_m) in [(0.05 / view.scale(near_m), 0.0), (0.0, 0.05 * view.footprint_m(near_m))]
        {
            let moved = river(preset, |world| {
                world.camera.x_m += x_m;
                world.camera.z_m += z_m;
            });
            let (before, after) = (still.painting().inks.cells(), moved.painting().inks.cells());
            let changed = before.iter().zip(after).filter(|(a, b)| a != b).count();
            // Rounding moves one mark in twenty by a pixel, and each uncovers what is behind it.
            assert!(changed * 10 < before.len(), "{preset:?}: {changed} of {}", before.len());
        }
    }
}

#[test]
fn moving_an_object_repaints_only_its_own_columns() {
    let before = river(Preset::Strip, |_| ());
    let after = river(Preset::Strip, |world| world.objects[0].x_m += 0.4);
    let changed: HashSet<_> = (before.painting().inks.places())
        .filter(|&(column, row, ink)| after.painting().inks[(column, row)] != ink)
        .map(|(column, ..)| column)
        .collect();
    assert!(
        changed.len() > 30 && changed.iter().all(|column| (10..90).contains(column)),
        "{changed:?}"
    );
}

#[test]
fn cycling_moves_the_water_and_nothing_else_and_comes_round() {
    for &preset in Preset::value_variants() {
        let river = river(preset, |_| ());
        let picture = river.picture();
        let (first, later) = (picture.rgba(0.0), picture.rgba(cycle::TURN_S / 2.0));
        let moving: Vec<_> =
            (0..first.len()).filter(|&pixel| first[pixel] != later[pixel]).collect();
        assert!(moving.len() > 40, "{preset:?}: {}", moving.len());
        assert!(moving.iter().all(|&pixel| river.painting().seen.cells()[pixel].is_water()));
        assert!(
            first == picture.rgba(cycle::TURN_S) && later == picture.rgba(-cycle::TURN_S / 2.0)
        );
    }
}

#[test]
fn an_edited_river_is_the_same_as_a_new_one() {
    let edits: [fn(&mut World); 7] = [
        |world| world.hour = Hour::Dusk,
        |world| world.water = Water::Clear,
        |world| world.seed += 1,
        |world| world.bank.kind = BankKind::Cut,
        |world| world.grass.cover = 0.9,
        |world| world.wind_m_s = 5.0,
        |world| world.objects[1].z_m += 1.0,
    ];
    let mut edited = river(Preset::Strip, |_| ());
    for edit in edits {
        let before = edited.picture();
        assert!(edited.edit(edit));
        assert!(
            edited.picture() != before
                && edited.picture() == River::new(edited.world().clone()).picture()
        );
    }
    assert!(!edited.edit(|_| ()));
}

proptest! {
    #![proptest_config(common::seeded(96))]

    #[test]
    fn from_anywhere_every_pixel_of_every_layer_is_a_palette_entry(
        preset in prop::sample::select(Preset::value_variants()),
        layer in prop::sample::select(Layer::value_variants()),
        (seed, wind_m_s) in (any::<u64>(), limits::WIND_M_S),
        (size, scale) in ([1..70u32, 1..70u32], 1..4u32),
        (x_m, z_m) in prop_oneof![(-4f32..4.0, -4f32..14.0), (limits::PLACE_M, limits::PLACE_M)],
        height_m in prop_oneof![0.3f32..3.0, limits::EYE_HEIGHT_M],
        pitch_deg in limits::PITCH_DEG,
        (column, row) in (-5..80, prop::option::of(-5..80)),
    ) {
        let river = river(preset, |world| {
            (world.seed, world.wind_m_s, world.camera) = (seed, wind_m_s, world.camera.resized(size));
            let camera = &mut world.camera;
            (camera.x_m, camera.z_m, camera.height_m, camera.pitch_deg) = (x_m, z_m, height_m, pitch_deg);
        });
        let picture = river.layer(layer, Probe { column, row }, scale);
        let entries = picture.palette.at_step(0).len();
        prop_assert_eq!(picture.size(), size.map(|side| side * scale));
        prop_assert!(entries <= 256 && picture.inks.cells().iter().all(|ink| usize::from(ink.0) < entries));
    }
}
