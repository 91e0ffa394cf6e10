//! Recording, with no GL.

use glam::{Mat4, Vec3, vec2, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::batcher::Command;
use super::*;
use crate::gl::Topology;

const PRIMITIVES: [Primitive; 9] = {
    use Primitive::*;
    [Points, Lines, LineStrip, LineLoop, Triangles, TriangleStrip, TriangleFan, Quads, Polygon]
};

/// A shape whose vertices have their numbers as x.
fn shape(gl: &mut Batcher, primitive: Primitive, numbers: std::ops::Range<u32>) {
    gl.begin(primitive).vertices(numbers.map(|number| Vec3::X * number as f32));
}

/// Every corner that would be drawn, in order.
fn corners(gl: &Batcher) -> Vec<(Topology, Blend, u32)> {
    let geometry = &gl.geometry;
    let blend_of = |run: usize| {
        gl.commands.iter().rev().find_map(|command| match command {
            Command::Draw { state, first_run } if *first_run <= run => Some(state.raster.blend),
            _ => None,
        })
    };
    let runs = geometry.runs.iter().enumerate();
    runs.flat_map(|(k, run)| {
        run.range.clone().map(move |position| {
            let vertex = geometry.vertices[geometry.vertex_at(run, position) as usize];
            (run.topology, blend_of(k).unwrap(), vertex.position.x as u32)
        })
    })
    .collect()
}

/// Section 2.6.1 of the OpenGL 1.1 specification, said with slices.
fn by_the_specification(primitive: Primitive, v: &[u32]) -> Vec<u32> {
    match primitive {
        Primitive::Points => v.into(),
        Primitive::Lines => v.chunks_exact(2).flatten().copied().collect(),
        Primitive::Triangles => v.chunks_exact(3).flatten().copied().collect(),
        Primitive::LineStrip => v.windows(2).flatten().copied().collect(),
        Primitive::LineLoop if v.len() < 2 => vec![],
        Primitive::LineLoop => by_the_specification(Primitive::LineStrip, &[v, &v[..1]].concat()),
        Primitive::TriangleStrip => {
            let flips = [false, true].into_iter().cycle();
            let wound =
                |(w, flip): (&[u32], _)| if flip { [w[1], w[0], w[2]] } else { [w[0], w[1], w[2]] };
            v.windows(3).zip(flips).flat_map(wound).collect()
        }
        Primitive::TriangleFan | Primitive::Polygon => {
            v.windows(2).skip(1).flat_map(|w| [v[0], w[0], w[1]]).collect()
        }
        Primitive::Quads => {
            v.chunks_exact(4).flat_map(|q| [q[0], q[1], q[2], q[2], q[3], q[0]]).collect()
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_shapes_come_out_in_order_in_the_fewest_runs(
        shapes in prop::collection::vec((prop::sample::select(&PRIMITIVES[..]), 0..10u32, any::<bool>()), 0..24)
    ) {
        let (mut gl, mut expected, mut first) = (Batcher::new(), Vec::new(), 0);
        for (primitive, count, blended) in shapes {
            let blend = if blended { Blend::Alpha } else { Blend::Off };
            gl.blend(blend);
            shape(&mut gl, primitive, first..first + count);
            let joined = by_the_specification(primitive, &Vec::from_iter(first..first + count));
            expected.extend(joined.into_iter().map(|number| (primitive.topology(), blend, number)));
            first += count;
        }
        prop_assert_eq!(gl.geometry.runs.len(), expected.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).count());
        prop_assert_eq!(corners(&gl), expected);
    }
}

#[test]
fn an_indexed_shape_merges_with_its_neighbours_and_keeps_its_place() {
    let mut gl = Batcher::new();
    shape(&mut gl, Primitive::Triangles, 0..3);
    let mut mesh = gl.begin_indexed();
    let [a, b, c] = [3.0, 4.0, 5.0].map(|x| mesh.vertex(Vec3::X * x));
    mesh.triangle([c, b, a]);
    mesh.end();
    shape(&mut gl, Primitive::Triangles, 6..9);

    assert_eq!(gl.geometry.runs.len(), 1);
    assert!(corners(&gl).iter().map(|corner| corner.2).eq([0, 1, 2, 5, 4, 3, 6, 7, 8]));
}

#[test]
#[should_panic(expected = "a corner of another shape")]
fn a_stale_corner_never_reaches_the_driver() {
    let mut gl = Batcher::new();
    let stale = gl.begin_indexed().vertex(Vec3::ZERO);
    gl.reset();
    gl.begin_indexed().triangle([stale; 3]);
}

#[test]
fn attributes_stick_across_shapes_and_primitives_until_the_frame_ends() {
    let mut gl = Batcher::new();
    gl.colour(Colour::rgb(1.0, 0.0, 0.2));
    gl.begin(Primitive::Points).normal(Vec3::NEG_Y).tex_coord(vec2(3.0, 4.0)).vertex(Vec3::ZERO);
    shape(&mut gl, Primitive::Lines, 0..2);
    for vertex in &gl.geometry.vertices {
        assert_eq!(vertex.colour, [255, 0, 51, 255]);
        assert_eq!((vertex.normal, vertex.tex_coord), ([0, -127, 0, 0], vec2(3.0, 4.0)));
    }

    gl.reset();
    shape(&mut gl, Primitive::Points, 0..1);
    assert_eq!(gl.geometry.vertices, [Vertex::default()]);
}

#[test]
fn matrices_compose_as_in_gl_and_pop_back() {
    let mut gl = Batcher::new();
    gl.translate(vec3(0.0, 0.0, -5.0));
    gl.push_matrix();
    gl.rotate(90.0, Vec3::Z * 3.0);
    gl.scale(Vec3::splat(2.0));
    shape(&mut gl, Primitive::Points, 0..1);
    gl.pop_matrix();
    shape(&mut gl, Primitive::Points, 0..1);

    let matrix = |k: usize| match &gl.commands[k] {
        Command::Draw { state, .. } => state.eye_from_model,
        _ => Mat4::NAN,
    };
    assert!(matrix(0).transform_point3(Vec3::X).abs_diff_eq(vec3(0.0, 2.0, -5.0), 1e-6));
    assert_eq!(matrix(1).transform_point3(Vec3::X), vec3(1.0, 0.0, -5.0));
}

#[test]
fn shapes_do_not_merge_across_a_clear() {
    let mut gl = Batcher::new();
    shape(&mut gl, Primitive::Quads, 0..4);
    gl.clear_depth();
    shape(&mut gl, Primitive::Quads, 4..8);
    assert_eq!(gl.geometry.runs.len(), 2);
}
