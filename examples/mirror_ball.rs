//! Reverse reflection mapping, whole: `cargo run --release --example mirror_ball`. Drag to turn it.
//!
//! It borrows only the window and the batcher from the library.

use std::f32::consts::{PI, TAU};

use mirrorpond::glam::camera::rh::{proj::opengl::perspective, view::look_at_mat4};
use mirrorpond::glam::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use mirrorpond::host::{self, Exhibit, Settings};
use mirrorpond::immediate::{Batcher, Blend, Colour, Cull, Depth, Primitive};
use mirrorpond::scene::{Clock, Input, Scene};

/// The mirror is at the origin.
const RADIUS: f32 = 2.0;
const BLOCK_HALF_SIDE: f32 = 0.6;
const EYE_DISTANCE: f32 = 11.0;

/// Four corners, clockwise from outside.
type Quad = (Colour, [Vec3; 4]);

/// Where to draw `point` so that `eye` sees it in the mirror, if it can be seen there.
fn image(eye: Vec3, point: Vec3) -> Option<Vec3> {
    let nearest = eye - eye.project_onto(point - eye);
    if nearest.length() < RADIUS && point.distance(eye) > eye.length() {
        return None; // behind the sphere
    }
    // Bisect the line from the eye to there, pushing each guess out onto the glass.
    let (mut near, mut far, mut spot) = (eye, nearest, Vec3::ZERO);
    for _ in 0..12 {
        let middle = near.midpoint(far);
        let normal = middle.normalize();
        spot = normal * RADIUS;
        let ray = (spot - eye).normalize();
        let bends_too_little = ray.dot(ray.reflect(normal)) > ray.dot((point - spot).normalize());
        *(if bends_too_little { &mut far } else { &mut near }) = middle;
    }
    // Go on behind the glass by the rest of the light's path, so that depth sorts the reflections.
    Some(spot + (spot - eye).normalize() * spot.distance(point))
}

fn draw_reflected(gl: &mut Batcher, eye: Vec3, (colour, [a, b, c, d]): Quad, splits: u32) {
    if splits > 0 {
        // Only small flat quads can follow a curved reflection.
        let [ab, bc, cd, da, m] = [a + b, b + c, c + d, d + a, a + c].map(|sum| sum / 2.0);
        for quarter in [[a, ab, m, da], [ab, b, bc, m], [m, bc, c, cd], [da, m, cd, d]] {
            draw_reflected(gl, eye, (colour, quarter), splits - 1);
        }
    } else if let [Some(a), Some(b), Some(c), Some(d)] = [a, b, c, d].map(|p| image(eye, p)) {
        // Backwards, because the mirror has reversed the winding.
        draw(gl, (colour, [d, c, b, a]));
    }
}

fn draw(gl: &mut Batcher, (colour, corners): Quad) {
    gl.begin(Primitive::Quads).colour(colour).vertices(corners);
}

/// A surface, as a grid of quads. Both coordinates given to `place` run from 0 to 1.
fn grid(cells: u32, place: impl Fn(Vec2) -> Vec3) -> impl Iterator<Item = (u32, [Vec3; 4])> {
    (0..cells * cells).map(move |k| {
        let cell = uvec2(k % cells, k / cells);
        let corners = [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y];
        (cell.element_sum() % 2, corners.map(|to| place((cell + to).as_vec2() / cells as f32)))
    })
}

fn block(centre: Vec3, colour: Colour) -> impl Iterator<Item = Quad> {
    (0..6).map(move |face| {
        let sign = if face < 3 { 1.0 } else { -1.0 };
        let [out, right, up] = [0, 1, 2].map(|turn| Vec3::AXES[(face + turn) % 3]);
        let (middle, right) = (centre + BLOCK_HALF_SIDE * sign * out, sign * right);
        let corners = [up - right, up + right, right - up, -up - right];
        let corners = corners.map(|to| middle + BLOCK_HALF_SIDE * to);
        (colour.mix(Colour::BLACK, [0.2, 0.0, 0.35][face % 3]), corners)
    })
}

struct MirrorBall {
    time_s: f32,
    turn_rad: Vec2,
}

impl MirrorBall {
    /// A chequered floor and five circling blocks, all nearer the mirror than the eye is.
    fn world(&self) -> impl Iterator<Item = Quad> {
        let floor = grid(12, |at| vec3(14.0 * at.x - 7.0, -3.0, 14.0 * at.y - 7.0));
        let floor = floor.map(|(check, quad)| (Colour::grey(0.2 + 0.4 * check as f32), quad));
        floor.chain((0..5).flat_map(|k| {
            let angle = 0.3 * self.time_s + k as f32 * TAU / 5.0;
            let centre = vec3(3.8 * angle.cos(), (2.0 * angle).sin() - 0.8, 3.8 * angle.sin());
            let hue = Vec3::splat(k as f32 * TAU / 5.0) + vec3(0.0, 2.1, 4.2);
            block(centre, (0.55 + 0.45 * hue.map(f32::cos)).into())
        }))
    }
}

impl Scene for MirrorBall {
    fn advance_to(&mut self, time_s: f64) {
        self.time_s = time_s as f32;
    }

    fn input(&mut self, input: Input, _: UVec2) {
        if let Input::Drag { by, .. } = input {
            self.turn_rad -= 0.005 * by;
            self.turn_rad.y = self.turn_rad.y.clamp(-1.5, 0.2);
        }
    }

    fn draw(&mut self, gl: &mut Batcher, size: UVec2) -> anyhow::Result<()> {
        let eye = (EYE_DISTANCE * Vec3::Z).rotate_x(self.turn_rad.y).rotate_y(self.turn_rad.x);
        gl.clear(Colour::BLACK);
        gl.projection(perspective(0.8, size.x as f32 / size.y as f32, 1.0, 100.0));
        gl.load_matrix(look_at_mat4(eye, Vec3::ZERO, Vec3::Y));
        gl.depth(Depth::TestAndWrite);
        gl.cull(Cull::Anticlockwise);

        // The reflections go first, while the depth buffer is empty.
        self.world().for_each(|quad| draw_reflected(gl, eye, quad, 2));

        // The glass leaves its depth, which seals them in.
        gl.blend(Blend::Alpha);
        let globe = grid(48, |at| (RADIUS * Vec3::Y).rotate_x(PI * at.y).rotate_y(TAU * at.x));
        globe.for_each(|(_, quad)| draw(gl, (Colour::WHITE.with_alpha(0.25), quad)));
        gl.blend(Blend::Off);

        // The real things are hidden behind it, and drawn in front of it.
        self.world().for_each(|quad| draw(gl, quad));
        Ok(())
    }
}

fn main() -> anyhow::Result<()> {
    let open = |_: &_| Ok(MirrorBall { time_s: 0.0, turn_rad: vec2(0.4, -0.45) });
    let exhibit = Exhibit::new("Mirror ball", Clock::starting_at(0.0), open);
    host::run_window(&Settings::new(uvec2(1100, 760)), vec![exhibit], 0)
}
