//! Models as people really save them, and as they really break them.

mod common;

use std::io::Cursor;

use common::{fails, mirrorpond, picture, seeded, share_differing};
use image::{Rgb, RgbImage};
use mirrorpond::files::Model;
use mirrorpond::glam::{Vec3, vec3};
use mirrorpond::host::{Exhibit, Offscreen, Settings};
use mirrorpond::scene::Clock;
use mirrorpond::sphere::{Options, Sphere};
use proptest::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

const CLAY: [u8; 3] = [237, 209, 168];
/// An L of area 3. A fan from its first corner would cover the notch.
const ELL: &str = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n";

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

/// Loads the first of the files.
fn load(files: &[(&str, &[u8])]) -> Result<Model, String> {
    let model = Model::load(&folder(files).path().join(files[0].0));
    model.map(|model| Model { path: "".into(), ..model }).map_err(|error| format!("{error:#}"))
}

fn obj(text: &str) -> Result<Model, String> {
    load(&[("a.obj", text.as_bytes())])
}

fn triangles(model: &Model) -> Vec<[Vec3; 3]> {
    let triangles = model.parts.iter().flat_map(|part| &part.triangles);
    triangles.map(|triangle| triangle.corners.map(|k| model.points[k as usize])).collect()
}

fn first_colour(model: &Model) -> [u8; 3] {
    model.parts[0].triangles[0].colours[0]
}

/// Blue above, yellow below.
fn flag() -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    let flag =
        RgbImage::from_fn(5, 64, |_, y| Rgb(if y < 32 { [0, 0, 255] } else { [255, 255, 0] }));
    flag.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

#[test]
fn a_concave_polygon_keeps_its_notch_and_is_fitted_to_the_unit_sphere() {
    let model = obj(&format!("{ELL}v 99 99 99\n")).unwrap();
    let area: f32 =
        triangles(&model).iter().map(|&[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
    assert!((area - 3.0 / 2.0).abs() < 1e-5, "{area}");
    assert!(
        (model.points.iter().map(|point| point.length()).fold(0.0, f32::max) - 1.0).abs() < 1e-6
    );
}

#[test]
fn an_obj_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{ELL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 13] = [
        format!("vt nan -nan\n{ELL}").into(),
        format!("\u{feff}{}", ELL.replace('\n', "\r\n")).into(),
        ELL.replace('\n', "\r").into(),
        utf16,
        [b"# mod\xe8le\n", ELL.as_bytes()].concat(),
        ELL.replace('\n', " # note\n\n  ").replace(' ', "\t").into(),
        ELL.to_uppercase().trim_end().into(),
        ELL.replace("1 2 3 4 5 6", "-6 -5 -4 -3 -2 -1").into(),
        ELL.replace("1 2 3 4 5 6", "1//1 2//1 3/7/1 4/7 \\\n 5 6").into(),
        ELL.replace(" 0\n", " 0 1.0\n").into(),
        format!("mtllib missing.mtl\nusemtl gone\no thing\ns off\n{ELL}l 1 2\np 3\nf 1 2\n").into(),
        format!("f 1 2 3 4 5 6\n{}", ELL.split_once('f').unwrap().0).into(),
        ELL.replace(" 0\n", " 4500000.25\n").into(),
    ];
    for variant in variants {
        assert_eq!(load(&[("A.OBJ", &variant)]), obj(ELL), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn an_obj_has_its_own_colours() {
    assert_eq!(first_colour(&obj(ELL).unwrap()), CLAY);
    for colour in ["1 0.2 0", "1 0.2 0 1", "255 51 0"] {
        assert_eq!(
            first_colour(&obj(&ELL.replace(" 0\n", &format!(" 0 {colour}\n"))).unwrap()),
            [255, 51, 0]
        );
    }
    let painted = format!("mtllib my paints.mtl\nusemtl paint#2 # the second\n{ELL}");
    for (line, colour) in [
        ("Kd 0 0.4 1", [0, 102, 255]),
        ("  kd 0.2", [51; 3]),
        ("map_Kd missing.png", CLAY),
        ("Kd spectral a.rfl", CLAY),
    ] {
        let library = format!("\u{feff}newmtl paint\r\nKd 1 1 1\r\nnewmtl paint#2\r\n{line}\r\n");
        let model =
            load(&[("a.obj", painted.as_bytes()), ("my paints.mtl", library.as_bytes())]).unwrap();
        assert_eq!(first_colour(&model), colour);
    }
}

#[test]
fn a_broken_obj_is_told_its_line_and_its_fault() {
    for (text, says) in [
        ("", "no triangles"),
        ("v 0 0 0\nv 1 0 0\nl 1 2\n", "no triangles"),
        (&ELL.replace('6', "7"), "line 7: vertex index 7 is out of range: there are 6"),
        (&ELL.replace('6', "0"), "line 7: vertex index 0"),
        (&ELL.replace('6', "-7"), "line 7: vertex index -7"),
        (&ELL.replace('6', "six"), "line 7: 'six'"),
        (&format!("vt 0 0\n{}", ELL.replace('6', "6/2")), "line 8: texture coordinate index 2"),
        ("v 1,5 0 0\n", "line 1: '1,5'"),
        ("v nan 0 0\n", "line 1: 'nan'"),
        ("v 1 2\n", "line 1: a vertex needs"),
        ("v 1 1 1\nf 1 1 1\n", "cannot be scaled"),
        (&format!("f{}\n", " 1".repeat(5_000_003)), "limit of 5000000 triangles"),
    ] {
        let error = obj(text).unwrap_err();
        assert!(error.contains(says) && error.contains("a.obj"), "{error}");
    }
}

/// A unit square as a strip, with texture coordinates; and its buffer.
fn square_gltf() -> (Value, Vec<u8>) {
    let corners: [f32; 12] = [0., 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.];
    let tex_coords: [f32; 8] = [0., 1., 1., 1., 0., 0., 1., 0.];
    let buffer =
        [bytemuck::cast_slice(&corners), bytemuck::cast_slice(&tex_coords), &[0_u8, 1, 2, 3][..]]
            .concat();
    let document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1.0, 0.216, 0.0, 1.0]}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "flag.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
            {"bufferView": 0, "byteOffset": 80, "componentType": 5121, "count": 4, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 84}],
        "buffers": [{"uri": "the%20data.bin", "byteLength": 84}],
    });
    (document, buffer)
}

fn gltf(edit: impl FnOnce(&mut Value, &mut Vec<u8>)) -> Result<Model, String> {
    let (mut document, mut buffer) = square_gltf();
    edit(&mut document, &mut buffer);
    load(&[
        ("a.gltf", format!("\u{feff}{document}").as_bytes()),
        ("the data.bin", &buffer),
        ("flag.png", &flag()),
    ])
}

fn square_glb() -> Vec<u8> {
    let (mut document, buffer) = square_gltf();
    document["buffers"][0].as_object_mut().unwrap().remove("uri");
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: document.to_string().into_bytes().into(), bin: Some(buffer.into()) }
        .to_vec()
        .unwrap()
}

#[test]
fn gltf_and_glb_agree_and_their_linear_colours_are_encoded() {
    let model = gltf(|_, _| ()).unwrap();
    assert_eq!((triangles(&model).len(), first_colour(&model)), (2, [255, 128, 0]));
    assert_eq!(load(&[("A.GLB", &square_glb())]), Ok(model));
}

#[test]
fn a_texture_in_a_format_that_we_lack_leaves_the_surface_plain() {
    let model = gltf(|document, _| {
        document["extensionsRequired"] = json!(["EXT_texture_webp"]);
        document["textures"] = json!([{"extensions": {"EXT_texture_webp": {"source": 0}}}]);
        document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    });
    assert_eq!(model, gltf(|_, _| ()));
}

#[test]
fn nodes_move_their_children_and_may_share_a_mesh() {
    let half = 0.5_f64.sqrt();
    let model = gltf(|document, _| {
        document["nodes"] = json!([
            {"mesh": 0, "children": [1], "rotation": [0, 0, half, half]},
            {"mesh": 0, "translation": [2, 0, 0], "scale": [2, 1, 1]},
        ]);
    });
    // Together they span x from -1 to 0 and y from 0 to 4.
    let points: Vec<_> = model
        .unwrap()
        .points
        .iter()
        .map(|&p| (p * 4.25_f32.sqrt() + vec3(-0.5, 2.0, 0.0)).round())
        .collect();
    let expected = [0.0, 1.0, 2.0, 4.0].map(|y| [vec3(0.0, y, 0.0), vec3(-1.0, y, 0.0)]);
    assert!(
        points.len() == 8 && expected.as_flattened().iter().all(|point| points.contains(point)),
        "{points:?}"
    );
}

#[test]
fn a_broken_gltf_is_told_its_fault() {
    let set = |pointer: &str, value: Value| {
        gltf(|document, _| *document.pointer_mut(pointer).unwrap() = value)
    };
    for (outcome, says) in [
        (gltf(|_, buffer| buffer[83] = 4), "vertex index 4 is out of range"),
        (gltf(|_, buffer| buffer.truncate(50)), "cut short"),
        (gltf(|_, buffer| buffer[..4].fill(0xff)), "finite"),
        (
            gltf(|document, _| {
                document["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])
            }),
            "KHR_draco",
        ),
        (set("/meshes/0/primitives/0/mode", json!(1)), "no triangles"),
        (set("/meshes/0/primitives/0/attributes/POSITION", json!(9)), "accessor index 9"),
        (set("/accessors/0/count", json!(40)), "runs past"),
        (set("/accessors/2/count", json!(6_000_000)), "limit of 5000000"),
        (set("/nodes/0", json!({"children": [0]})), "twice"),
        (set("/buffers/0/uri", json!("elsewhere.bin")), "elsewhere.bin is not beside it"),
        (load(&[("a.glb", &square_glb()[..100])]), "cut short"),
        (load(&[("a.glb", b"<html>")]), "not glTF"),
        (load(&[("a.stl", b"solid")]), ".obj, .gltf or .glb"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.contains(says), "{error}");
    }
}

fn numbers_in(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers_in).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers_in).collect(),
        Value::Number(_) => vec![value],
        _ => vec![],
    }
}

fn assert_sound(outcome: Result<Model, String>) {
    let corners = outcome.iter().flat_map(triangles).flatten();
    corners.for_each(|corner| assert!(corner.length() < 1.0001));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_gltf_with_wrong_numbers_is_refused_or_sound(
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(vec![0, 1, 2, 3, 6, 90, 5120, 5123, 5125, 5126, 1 << 32, u64::MAX])), 1..3)
    ) {
        assert_sound(gltf(|document, _| {
            document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0, "texCoord": 0});
            for (place, number) in edits {
                **place.get_mut(&mut numbers_in(document)) = number.into();
            }
        }));
    }

    #[test]
    fn a_file_with_a_wrong_byte_is_refused_or_sound(place: prop::sample::Index, byte: u8) {
        for (name, mut bytes) in [("a.glb", square_glb()), ("a.obj", ELL.into())] {
            *place.get_mut(&mut bytes) = byte;
            assert_sound(load(&[(name, &bytes)]));
        }
    }
}

/// The rows, on average, of the blue pixels and of the yellow ones.
fn flag_rows(picture: &RgbImage) -> [f64; 2] {
    [[false, false, true], [true, true, false]].map(|wanted| {
        let is_wanted =
            |pixel: &Rgb<u8>| pixel.0.map(|level| level > 100) == wanted && pixel.0.contains(&0);
        let rows: Vec<_> = picture
            .enumerate_pixels()
            .filter(|(.., pixel)| is_wanted(pixel))
            .map(|(_, y, _)| f64::from(y))
            .collect();
        assert!(rows.len() > 50, "{} pixels of {wanted:?}", rows.len());
        rows.iter().sum::<f64>() / rows.len() as f64
    })
}

#[test]
fn an_open_textured_surface_is_upright_from_both_sides_and_in_the_mirror() {
    let square = "mtllib a.mtl\nusemtl flag\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 0 1\nf 1/1 2/1 3/2 4/2\n";
    let (mut document, buffer) = square_gltf();
    document["materials"][0]["pbrMetallicRoughness"] = json!({"baseColorTexture": {"index": 0}});
    let folder = folder(&[
        ("a.obj", square.as_bytes()),
        ("a.mtl", b"newmtl flag\nKd 0 0 0\nmap_Kd -bm 1 C:\\My pictures\\Flag.PNG\n"),
        ("a.gltf", document.to_string().as_bytes()),
        ("the data.bin", &buffer),
        ("flag.png", &flag()),
    ]);
    for view in ["--passes 4", "--passes 4 --yaw 180 --api gles2", "--passes 1 --distance 6"] {
        let [from_obj, from_gltf] = ["a.obj", "a.gltf"].map(|name| {
            picture(
                mirrorpond(&format!("--time 0 --size 640x480 {view} --model {name}"))
                    .current_dir(&folder),
            )
        });
        let [blue, yellow] = flag_rows(&from_obj);
        assert!(blue < yellow && share_differing(&from_obj, &from_gltf) < 0.0005, "{view}");
    }
}

#[test]
fn a_dropped_file_takes_the_balls_place_or_leaves_the_scene_as_it_was() {
    let folder = folder(&[("good.obj", ELL.as_bytes()), ("bad.obj", b"f 1 2 3")]);
    let sphere =
        Exhibit::new("Sphere", Clock::starting_at(0.0), |gl| Sphere::new(gl, Options::default()));
    let mut offscreen = Offscreen::new(&Settings::new((320, 240).into()), &sphere).unwrap();

    offscreen.scene().open_file(&folder.path().join("good.obj")).unwrap();
    let asked_for =
        picture(mirrorpond("--time 0 --size 320x240 --model good.obj").current_dir(&folder));
    assert_eq!(offscreen.picture(0.0).unwrap(), asked_for);
    assert!(offscreen.scene().open_file(&folder.path().join("bad.obj")).is_err());
    assert_eq!(offscreen.picture(0.0).unwrap(), asked_for);

    fails(mirrorpond("--model bad.obj").current_dir(&folder), 1, &["bad.obj", "line 1", "index 1"]);
    fails(&mut mirrorpond("--model absent.glb"), 1, &["absent.glb", "No such file"]);
}
