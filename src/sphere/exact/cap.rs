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
    let sides = (TAU / (2.0 * tolerance_rad(view) / outline_rad).sqrt()).clamp(16.0, 1024.0) as u32;

    for ring in 0..RINGS {
        let edges = [ring, ring + 1]
            .map(|k| DVec2::from_angle(cap_angle * f64::from(k) / f64::from(RINGS)));
        let mut strip = gl.begin(Primitive::TriangleStrip);
        for side in 0..=sides {
            let turn = DVec2::from_angle(TAU * f64::from(side % sides) / f64::from(sides));
            let outwards = across * turn.x - up * turn.y;
            strip.vertices(
                edges.map(|edge| {
                    place(view.mirror.spot(axis * edge.x + outwards * edge.y)).as_vec3()
                }),
            );
        }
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
