//! World files in, and indexed pictures out.

mod common;

use std::fs::File;
use std::io::BufReader;
use std::ops::ControlFlow;
use std::path::Path;

use clap::ValueEnum;
use mirrorpond::files::toml::TomlFile;
use mirrorpond::river::export::{Loop, write_gif, write_png, write_world};
use mirrorpond::river::palette::{Colour, Hour, Ramp, cycle};
use mirrorpond::river::raycast::{Mirrored, Texel};
use mirrorpond::river::{Preset, River, World};
use proptest::prelude::*;

fn parse(text: &str) -> Result<World, String> {
    World::from_toml(&TomlFile::from_text("mine.toml", text)).map_err(|error| error.to_string())
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let ground = "[ground.straight]\n";
    let cases = [
        ("[camera]\nfocal = 300", 3, "unknown field `focal`"),
        ("[camera]\nheight_m = nan", 3, "NaN is out of range; give 0.3 to 200"),
        ("[camera]\n\npitch_deg = \"7\"", 4, "pitch_deg"),
        ("[camera]\nsize = [256, 99999]", 3, "give 1 to 4096"),
        ("[camera]\nsize = [256, 144, 3]", 3, "[width, height]"),
        ("width_m = -4", 2, "-4 is out of range"),
        ("[bank]\nkind = \"cliff\"", 3, "\"cliff\" is not one of slope, cut"),
        ("[[object]]\nkind = \"willow\"", 2, "missing field `x_m`"),
        ("[palette.dusk]\ngrass = [\"#12345\"]", 3, "\"#12345\" is not a colour"),
        ("[palette.dusk]\ngrass = []", 3, "at least one colour"),
        ("[palette.dusk]\nmoss = [\"#123456\"]", 3, "\"moss\" is not one of sky"),
        ("[palette.noon]\ngrass = [\"#123456\"]", 2, "\"noon\" is not one of midday"),
        ("depth_m = 0,4", 2, "depth_m = 0,4"),
    ];
    for (text, line, cause) in cases {
        let error = parse(&format!("{ground}{text}\n")).unwrap_err();
        assert!(
            error.starts_with(&format!("mine.toml, line {line}: ")) && error.contains(cause),
            "{error}"
        );
    }
    assert!(parse("").unwrap_err().contains("[ground.straight]"));
    assert!(parse("[ground.straight]\n[ground.bend]").unwrap_err().contains("one of"));
    assert!(parse("[ground.lake]").unwrap_err().contains("`lake`"));
    assert!(parse("format = 2\nfog = 1").unwrap_err().contains("update mirrorpond"));
    let crowd =
        "[[object]]\nkind = 'willow'\nx_m = 0\nz_m = 9\nwidth_m = 1\nheight_m = 1\n".repeat(257);
    assert!(parse(&format!("{ground}{crowd}")).unwrap_err().contains("the limit is 256"));
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    let clean = Preset::Bend.text();
    let saved = format!("\u{feff}\n\n{clean}")
        .replace('\n', " \r\n")
        .replace("\"dusk\"", "'Dusk'")
        .replace("willow", "WILLOW");
    assert_eq!(parse(&saved), parse(clean));
    assert!(parse(clean).is_ok());
}

#[test]
fn a_saved_world_reads_back_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.toml");
    let own =
        parse("cloud = []\n[ground.bend]\n[palette.dusk]\nsky = ['#010203', '#ffeedd']").unwrap();
    for mut world in Preset::value_variants().iter().map(|preset| preset.world()).chain([own]) {
        (world.seed, world.camera.x_m) = (u64::MAX, 1.0 / 3.0);
        write_world(&world, &path).unwrap();
        assert_eq!(World::read(&path).unwrap(), world);
    }
}

#[test]
fn what_is_not_a_small_text_file_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.toml");
    let error = || World::read(&path).unwrap_err().to_string();
    assert!(error().starts_with("cannot read") && error().contains("world.toml"));
    std::fs::write(&path, [0xff, 0xfe, b'a', 0]).unwrap();
    assert!(error().contains("save it as UTF-8"));
    std::fs::write(&path, vec![b'\n'; (1 << 20) + 1]).unwrap();
    assert!(error().contains("1 MiB"));
}

#[test]
fn a_users_colours_take_the_place_of_one_hours_ramp() {
    let text =
        "[ground.straight]\n[palette.midday]\nridge = ['#102030', 'A0B0C0']\nearth = ['#ff0000']";
    let mut river = River::new(parse(text).unwrap());
    let colour = |river: &River, ramp: Ramp, step| {
        river.picture().palette.at_step(0)[usize::from(ramp.ink(step).0)]
    };
    assert_eq!(colour(&river, Ramp::Ridge, 0), Colour([0x10, 0x20, 0x30]));
    assert_eq!(colour(&river, Ramp::Ridge, 1), Colour([0xa0, 0xb0, 0xc0]));
    assert_eq!(colour(&river, Ramp::Earth, 2), Colour([255, 0, 0]));
    river.edit(|world| world.hour = Hour::Dusk);
    assert_ne!(colour(&river, Ramp::Earth, 2), Colour([255, 0, 0]));
}

fn heightfield_world(folder: &Path, file: &str) -> Result<World, String> {
    let path = folder.join("world.toml");
    let keys = "width_m = 40\nlength_m = 20\nblack_m = -1\nwhite_m = 3";
    std::fs::write(
        &path,
        format!("[camera]\npitch_deg = 0\n[ground.heightfield]\nfile = '{file}'\n{keys}"),
    )
    .unwrap();
    World::read(&path).map_err(|error| error.to_string())
}

#[test]
fn a_grey_picture_is_the_land_and_a_hill_above_the_eye_is_mirrored() {
    let folder = tempfile::tempdir().unwrap();
    // A white wall from z = 15 on, behind black water.
    let wall =
        image::GrayImage::from_fn(4, 200, |_, row| image::Luma([if row < 50 { 255 } else { 0 }]));
    wall.save(folder.path().join("land.png")).unwrap();
    let river = River::new(heightfield_world(folder.path(), "land.png").unwrap());
    assert_eq!([10.0, 17.0, 900.0].map(|z_m| river.terrain().height_m(5.0, z_m)), [-1.0, 3.0, 3.0]);

    // The eye is 1.6 up and f is 300, so the wall stands from row 54 + 32 up to row 54 − 28.
    let painting = river.painting();
    let column: Vec<_> = (0..108).map(|row| painting.seen[(96, row)]).collect();
    assert!(column[..26].iter().all(|&texel| texel == Texel::Sky));
    assert!(column[27..86].iter().all(|texel| texel.is_ground()));
    for (row, texel) in column.iter().enumerate().skip(87) {
        let Texel::Water { mirrors: Mirrored::Ground(hit), .. } = texel else {
            panic!("{texel:?}")
        };
        assert!((hit.row(&painting.view) - (2.0 * 86.0 - (row as f32 + 0.5))).abs() < 0.5);
    }
}

#[test]
fn a_heightfield_that_cannot_be_used_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    image::GrayImage::new(4097, 1).save(folder.path().join("wide.png")).unwrap();
    for (file, cause) in
        [("absent.png", "absent.png"), ("world.toml", "format"), ("wide.png", "4096")]
    {
        let error = heightfield_world(folder.path(), file).unwrap_err();
        assert!(
            error.contains("line 4: cannot read the heightfield") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn the_png_holds_the_indices_and_the_whole_palette() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("river.png");
    let picture = River::new(Preset::Riffle.world()).picture();
    write_png(&picture, 3, &path).unwrap();

    let mut reader =
        png::Decoder::new(BufReader::new(File::open(&path).unwrap())).read_info().unwrap();
    let mut indices = vec![0; 160 * 90];
    assert_eq!(reader.next_frame(&mut indices).unwrap().color_type, png::ColorType::Indexed);
    assert!(indices.iter().eq(picture.inks.cells().iter().map(|ink| &ink.0)));
    assert_eq!(reader.info().palette.as_ref().unwrap().len(), 3 * cycle::INDICES.end);
    let shown = image::open(&path).unwrap().into_rgba8();
    assert!(shown.into_raw() == picture.rgba(3.0 / 8.0 * cycle::TURN_S).concat());
}

#[test]
fn the_gif_is_one_exact_turn_that_repeats_for_ever() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("river.gif");
    let picture = River::new(Preset::Riffle.world()).picture();
    write_gif(&picture, Loop::one_turn(0.0), &path, || ControlFlow::Continue(())).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(&path).unwrap()).unwrap();
    let mut hundredths = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(*frame.buffer == picture.rgba(f64::from(hundredths) / 100.0).concat());
        hundredths += frame.delay;
    }
    assert_eq!(f64::from(hundredths) / 100.0, cycle::TURN_S);
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
}

proptest! {
    #![proptest_config(common::seeded(128))]

    #[test]
    fn a_film_of_any_length_never_skips_a_step_even_where_it_joins(frames in 8..400u32, fps in 10..50u32, start_s in 0.0..99.0) {
        let film = Loop { start_s, frames, frame_s: 1.0 / f64::from(fps) };
        let advances = (0..frames).map(|frame| (film.step((frame + 1) % frames) + 8 - film.step(frame)) % 8);
        prop_assert!(advances.clone().all(|steps| steps <= 1));
        prop_assert!(advances.sum::<usize>() >= 8);
    }

    #[test]
    fn any_number_in_a_world_file_is_refused_or_painted(
        preset in prop::sample::select(&[Preset::Riffle, Preset::Bend, Preset::Plain][..]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(
            &["0", "0.01", "0.05", "0.5", "1", "5", "50", "-90", "-100", "200", "1000", "-1000", "2000", "20000", "inf"][..],
        )), 1..3),
    ) {
        let mut lines: Vec<_> = preset.text().lines().map(str::to_owned).collect();
        let numbers: Vec<_> = (0..lines.len()).filter(|&line| lines[line].ends_with(|last: char| last.is_ascii_digit())).collect();
        for (which, number) in changes {
            let line = &mut lines[*which.get(&numbers)];
            *line = format!("{} = {number}", line.split(' ').next().unwrap());
        }
        match parse(&lines.join("\n")) {
            Ok(mut world) => {
                world.camera = world.camera.resized([48, 27]);
                prop_assert_eq!(River::new(world).picture().size(), [48, 27]);
            }
            Err(error) => prop_assert!(error.starts_with("mine.toml, line ")),
        }
    }
}
