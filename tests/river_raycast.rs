//! The column raycast against a brute-force march in three dimensions, and against theory.

use clap::ValueEnum;
use glam::Vec3;
use mirrorpond::river::raycast::{Mirrored, Texel, raycast};
use mirrorpond::river::world::BankKind;
use mirrorpond::river::{Grid, Preset, Terrain, View, World};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Class {
    Sky,
    Ground,
    MirrorsSky,
    MirrorsGround,
}

/// Walks a ray in steps of a few millimetres, to the first point that `stops` it.
fn march(from: Vec3, way: Vec3, ceiling_m: f32, stops: impl Fn(Vec3) -> bool) -> Option<Vec3> {
    let mut along_m = if way.y < 0.0 { ((ceiling_m - from.y) / way.y).max(0.0) } else { 0.0 };
    while along_m < 1e5 {
        let point = from + along_m * way;
        if way.y >= 0.0 && point.y > ceiling_m {
            break;
        }
        if stops(point) {
            return Some(point);
        }
        along_m += 0.002 + 0.0003 * along_m;
    }
    None
}

/// A pixel's class and source row. This knows nothing of columns, profiles or the `View`.
fn brute_force(world: &World, terrain: &Terrain, column: i32, row: f32) -> (Class, f32) {
    let camera = world.camera;
    let [width, height] = camera.size.map(|side| side as f32);
    let horizon = height / 2.0 - camera.focal_px * camera.pitch_deg.to_radians().tan();
    let eye = Vec3::new(camera.x_m, camera.height_m, camera.z_m);
    let way = Vec3::new(column as f32 + 0.5 - width / 2.0, horizon - (row + 0.5), camera.focal_px)
        .normalize();
    let (land, ceiling_m) = (|at: Vec3| terrain.height_m(at.x, at.z), terrain.ceiling_m());

    let Some(hit) = march(eye, way, ceiling_m, |at| at.y <= land(at).max(0.0)) else {
        return (Class::Sky, 0.0);
    };
    if land(hit) >= 0.0 {
        return (Class::Ground, 0.0);
    }
    let surface = eye - way * eye.y / way.y;
    match march(surface, way.reflect(Vec3::Y), ceiling_m, |at| at.y <= land(at) && land(at) > 0.004)
    {
        Some(bank) => {
            (Class::MirrorsGround, horizon + camera.focal_px * (eye.y - bank.y) / (bank.z - eye.z))
        }
        None => (Class::MirrorsSky, 0.0),
    }
}

fn cast(world: &World, stretch: f32) -> (Terrain, View, Grid<Texel>) {
    let (terrain, view) = (Terrain::new(world), View::new(&world.camera));
    let seen = raycast(&terrain, &view, stretch);
    (terrain, view, seen)
}

fn assert_agrees_with_brute_force(name: &str, world: &World) {
    let (terrain, view, seen) = cast(world, 1.0);

    let (mut water, mut disputed, mut sources) = (0, 0, 0);
    for (column, row, texel) in seen.places() {
        let (class, source_row) = match texel {
            Texel::Water { mirrors: Mirrored::Thread, .. } => continue,
            // The scrub and the haze are painted over these few rows.
            Texel::Water { ahead_m, .. } if ahead_m > world.backdrop.scrub_distance_m => continue,
            Texel::Sky => (Class::Sky, 0.0),
            Texel::Ground { .. } => (Class::Ground, 0.0),
            Texel::Water { mirrors: Mirrored::Sky, .. } => (Class::MirrorsSky, 0.0),
            Texel::Water { mirrors: Mirrored::Ground(hit), .. } => {
                (Class::MirrorsGround, hit.row(&view))
            }
        };
        let (true_class, true_row) = brute_force(world, &terrain, column, row as f32);
        water += i32::from(texel.is_water());
        if class == true_class && (source_row - true_row).abs() <= 1.0 {
            sources += i32::from(class == Class::MirrorsGround);
            continue;
        }
        // Only at an edge: a far shore within a quarter of a row, another class in a neighbour, or
        // a sliver of one that no pixel's middle falls on.
        let is_shore = |ahead_m| {
            let (x_m, z_m) = view.ground_at(column, ahead_m);
            terrain.height_m(x_m, z_m) >= 0.0
        };
        let around = (0..9)
            .map(|i| brute_force(world, &terrain, column + i % 3 - 1, (row + i / 3 - 1) as f32));
        let between =
            (-16..=16).map(|i| brute_force(world, &terrain, column, row as f32 + i as f32 / 32.0));
        assert!(
            texel.is_water()
                && is_shore(texel.ahead_m() + 0.25 * view.footprint_m(texel.ahead_m()))
                || around.chain(between).any(|(other, _)| other != true_class),
            "{name} ({column}, {row}): {class:?} {source_row}, but truly {true_class:?} {true_row}"
        );
        disputed += 1;
    }

    assert!(water > 1000, "{name} has only {water} pixels of water");
    assert!(sources > 0 || world.bank.kind == BankKind::Slope, "{name} mirrors no bank");
    assert!(disputed * 50 < water, "{name}: {disputed} edge pixels differ, of {water}");
}

#[test]
fn every_scene_with_either_bank_agrees_with_a_brute_force_march() {
    for preset in Preset::value_variants() {
        for &kind in BankKind::value_variants() {
            let mut world = preset.world();
            world.bank.kind = kind;
            assert_agrees_with_brute_force(&format!("{preset:?} {kind:?}"), &world);
        }
    }
}

#[test]
fn so_do_other_seeds_from_other_places() {
    for (seed, preset) in (100..).zip([Preset::Strip, Preset::Bend, Preset::Plain]) {
        let mut world = preset.world();
        world.seed = seed;
        world.bank.kind = BankKind::Cut;
        world.camera.x_m -= 1.7;
        world.camera.z_m += 1.3;
        world.camera.height_m *= 1.2;
        assert_agrees_with_brute_force(&format!("{preset:?} moved"), &world);
    }
}

/// The rows of a column that mirror the bank, and their source rows.
fn mirrored_bank(seen: &Grid<Texel>, view: &View, column: i32) -> Vec<(i32, f32)> {
    let source = |row| match seen[(column, row)] {
        Texel::Water { mirrors: Mirrored::Ground(hit), .. } => Some((row, hit.row(view))),
        _ => None,
    };
    (0..view.height).filter_map(source).collect()
}

#[test]
fn a_sloping_bank_reflects_one_to_four_rows_that_start_at_the_far_edge() {
    for (preset, seed) in [Preset::Slope, Preset::Strip]
        .into_iter()
        .flat_map(|it| (0..12).map(move |seed| (it, seed)))
    {
        let mut world = preset.world();
        world.seed = seed;
        let (_, view, seen) = cast(&world, 1.0);
        for column in 0..view.width {
            let edge = (0..view.height).find(|&row| seen[(column, row)].is_water()).unwrap();
            let rows: Vec<_> = mirrored_bank(&seen, &view, column).iter().map(|it| it.0).collect();
            assert!((1..=4).contains(&rows.len()), "{preset:?} {seed}, column {column}: {rows:?}");
            assert!(rows.iter().copied().eq(edge..edge + rows.len() as i32), "strays in {rows:?}");
        }
    }
}

#[test]
fn a_cut_bank_reflects_as_tall_as_its_face_and_row_for_row() {
    let (_, view, seen) = cast(&Preset::Cut.world(), 1.0);
    for column in 0..view.width {
        let is_face = |row: &i32| matches!(seen[(column, *row)], Texel::Ground { facing, .. } if facing > 1.5);
        let face = (0..view.height).filter(is_face).count();
        let mirrored = mirrored_bank(&seen, &view, column);
        // The face leans back 8 cm, which adds a row to it and takes one from its reflection.
        assert!(
            face > 12 && (0..=3).contains(&(face as i32 - mirrored.len() as i32)),
            "{face}, {mirrored:?}"
        );
        // A barcode would be source rows that stick and then jump.
        for pair in mirrored.windows(2) {
            assert!((0.9..1.35).contains(&(pair[0].1 - pair[1].1)), "column {column}: {pair:?}");
        }
    }
}

#[test]
fn stretch_multiplies_the_height_of_a_reflection() {
    let rows = |stretch| {
        let (_, view, seen) = cast(&Preset::Cut.world(), stretch);
        (0..view.width).map(|column| mirrored_bank(&seen, &view, column).len()).sum::<usize>()
            as f32
    };
    assert!((rows(1.5) / rows(1.0) - 1.5).abs() < 0.08);
}

#[test]
fn far_threads_show_water_that_rays_miss_and_never_as_specks() {
    let mut world = Preset::Plain.world();
    (world.camera.height_m, world.camera.pitch_deg) = (4.0, 4.0);
    let (_, view, seen) = cast(&world, 1.0);
    let is_thread = |texel: &Texel| matches!(texel, Texel::Water { mirrors: Mirrored::Thread, .. });
    let mut threads = 0;
    for row in 0..view.height {
        for run in seen
            .row(row)
            .chunk_by(|a, b| is_thread(a) == is_thread(b))
            .filter(|run| is_thread(&run[0]))
        {
            assert!(run.len() >= 3 && run[0].ahead_m() > 25.0);
            threads += 1;
        }
    }
    assert!(threads > 5, "{threads}");
}
