//! The part of the sphere that the eye can see, as a mesh whose edge is the sphere's true outline.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::tolerance_rad;
use crate::gl::{ProgramSource, Shader, shader};
use crate::immediate::{Batcher, Primitive};
use crate::reflection::Mirror;
use crate::sphere::game_draw::View;

/// Only the outline shows. The rings just keep the surface in front of the nearest reflection.
const RINGS: u32 = 4;
const SECTORS: u32 = 16;
/// How many times as far as the fog's end a per-pixel backdrop is put, to be behind every reflection.
const BACKDROP_DISTANCE: f64 = 4.0;

/// Draws the cap, with each of its corners moved by `place`.
pub fn draw(gl: &mut Batcher, view: &View, place: impl Fn(DVec3) -> DVec3) {
    let Mirror { eye, centre, radius } = view.mirror;
    let (axis, distance) = (eye - centre).normalize_and_length();
    if distance <= radius {
        return;
    }
    let (across, up) = axis.any_orthonormal_pair();
    let (cap_angle, outline_rad) = ((radius / distance).acos(), (radius / distance).asin());
    // A chord of angle a falls a²/8 of the radius short of its circle. This one edge is worth more care.
    let chord_rad = (2.0 * tolerance_rad(view) / outline_rad).sqrt();
    let chords_per_sector = (TAU / chord_rad / f64::from(SECTORS)).ceil().clamp(1.0, 64.0) as u32;

    let corner = |ring: u32, step: u32, steps: u32| {
        let tilt = DVec2::from_angle(cap_angle * f64::from(ring) / f64::from(RINGS));
        let turn = DVec2::from_angle(TAU * f64::from(step % steps) / f64::from(steps));
        place(view.mirror.spot(axis * tilt.x + (across * turn.x - up * turn.y) * tilt.y)).as_vec3()
    };
    // Coarse inside, because long thin triangles are slow to fill, with a fine fringe.
    for sector in 0..SECTORS {
        let edges = |ring| [sector + 1, sector].map(|step| corner(ring, step, SECTORS));
        gl.begin(Primitive::TriangleStrip).vertices((0..RINGS).flat_map(edges));

        let fringe = (0..=chords_per_sector).map(|chord| {
            corner(RINGS, sector * chords_per_sector + chord, SECTORS * chords_per_sector)
        });
        let [end, start] = edges(RINGS - 1);
        gl.begin(Primitive::TriangleFan).vertices([end, start].into_iter().chain(fringe));
    }
}

/// A program for [`draw_per_pixel`], whose `fragment` stage may call `bounce_off_mirror`.
pub fn per_pixel_source(fragment: Shader) -> ProgramSource {
    ProgramSource {
        vertex: vec![shader!("mirror_ray.vert")],
        fragment: vec![shader!("mirror_ray.glsl"), fragment],
        defines: Vec::new(),
    }
}

/// Covers the mirror's outline with the current program, far behind the glass.
pub fn draw_per_pixel(gl: &mut Batcher, view: &View) {
    let Mirror { eye, centre, radius } = view.mirror;
    gl.uniform("u_eye", eye.as_vec3());
    gl.uniform("u_eye_to_centre", (centre - eye).as_vec3());
    gl.uniform("u_radius", radius as f32);
    let distance = BACKDROP_DISTANCE * f64::from(view.camera.fog().end);
    draw(gl, view, |spot| eye + (spot - eye).normalize() * distance);
}
