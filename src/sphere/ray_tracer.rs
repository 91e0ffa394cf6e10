//! The scene as it really is: a ray for each pixel, and no triangles. It is what the others are judged by.

use std::f64::consts::{PI, TAU};
use std::thread;

use glam::{DVec2, DVec3, UVec2, Vec3, Vec3Swizzles, dvec2};
use image::RgbImage;

use super::Camera;
use super::animation::{Arrangement, Kind, Object};
use super::floor::{self, TEXTURE_SIDE, TILES_PER_UNIT, TINT};
use super::game_draw::GLASS;
use super::shapes::CHECKS;
use crate::reflection::{Mirror, hit_sphere};

/// Rows that a thread takes at a time: few, so that sky and floor are shared out evenly.
const BAND_ROWS: usize = 8;

/// Ray traces the scene, with the ball and not a model.
pub fn ray_trace(camera: &Camera, size: UVec2, time_s: f64) -> RgbImage {
    let arrangement = Arrangement::at(time_s);
    let (forward, fog, rays) = (camera.forward(), camera.fog(), camera.rays(size));
    let mirror = arrangement.mirror(camera);
    let shade = |pixel: DVec2| {
        let ray = rays(pixel + 0.5);
        let fogged = |hit: Option<Hit>, so_far: f64| {
            hit.map_or(Vec3::ZERO, |hit| {
                hit.colour * fog.clarity(((so_far + hit.distance) * ray.dot(forward)) as f32)
            })
        };
        look(&mirror, &arrangement, ray, fogged)
    };

    let mut picture = RgbImage::new(size.x, size.y);
    let width = size.x as usize;
    let bands = std::sync::Mutex::new(
        picture.as_chunks_mut::<3>().0.chunks_mut(BAND_ROWS * width).enumerate(),
    );
    let work = || {
        while let Some((band, pixels)) = bands.lock().ok().and_then(|mut bands| bands.next()) {
            for (k, pixel) in pixels.iter_mut().enumerate() {
                let colour =
                    shade(dvec2((k % width) as f64, (band * BAND_ROWS + k / width) as f64));
                *pixel = (colour * 255.0 + 0.5).as_u8vec3().into();
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    picture
}

#[derive(Clone, Copy)]
struct Hit {
    distance: f64,
    colour: Vec3,
}

fn look(
    mirror: &Mirror,
    scene: &Arrangement,
    ray: DVec3,
    fogged: impl Fn(Option<Hit>, f64) -> Vec3,
) -> Vec3 {
    let direct = nearest_hit(scene, mirror.eye, ray);
    match mirror.hit(ray).map(|spot| (spot, spot.distance(mirror.eye))) {
        Some((spot, to_glass)) if direct.is_none_or(|hit| hit.distance > to_glass) => {
            let bounced = ray.reflect((spot - mirror.centre) / mirror.radius);
            fogged(nearest_hit(scene, spot, bounced), to_glass).lerp(GLASS.0.truncate(), GLASS.0.w)
        }
        _ => fogged(direct, 0.0),
    }
}

/// Surfaces are seen from outside only, and the floor from above, as with back faces culled.
fn nearest_hit(scene: &Arrangement, from: DVec3, ray: DVec3) -> Option<Hit> {
    let objects = scene.objects.iter().filter_map(|object| hit_object(object, from, ray));
    objects.chain(hit_floor(from, ray)).min_by(|a, b| a.distance.total_cmp(&b.distance))
}

fn hit_object(object: &Object, from: DVec3, ray: DVec3) -> Option<Hit> {
    let (distance, face) = match object.kind {
        Kind::Ball => {
            let distance = hit_sphere(from, ray, object.centre, object.half_size)?;
            let normal = (from + ray * distance - object.centre) / object.half_size;
            let check = |share: f64| ((share * f64::from(CHECKS)) as u32).min(CHECKS - 1);
            let column = check(normal.x.atan2(normal.z).rem_euclid(TAU) / TAU);
            let row = check(normal.y.clamp(-1.0, 1.0).acos() / PI);
            (distance, (row * CHECKS + column) as usize)
        }
        Kind::Block(_) => {
            let (middles, halves) = ((object.centre - from) / ray, object.half_size / ray.abs());
            let (enters, leaves) = (middles - halves, middles + halves);
            let distance =
                Some(enters.max_element()).filter(|&d| d > 0.0 && d < leaves.min_element())?;
            // Opposite faces are shaded alike, and come in the order y, x, z.
            (distance, [2, 0, 4][enters.max_position()])
        }
    };
    Some(Hit { distance, colour: object.kind.face_colour(face).0.truncate() })
}

fn hit_floor(from: DVec3, ray: DVec3) -> Option<Hit> {
    let distance = (from.y > 0.0 && ray.y < 0.0).then(|| -from.y / ray.y)?;
    let place = (from + ray * distance).xz() * TILES_PER_UNIT * f64::from(TEXTURE_SIDE) - 0.5;
    let (low, weight) = (place.floor().as_i64vec2(), place.fract_gl().as_vec2());
    let texel = |x: i64, y: i64| {
        f32::from(floor::texel(low.x.wrapping_add(x) as u8, low.y.wrapping_add(y) as u8))
    };
    let row = |y| texel(0, y) + (texel(1, y) - texel(0, y)) * weight.x;
    let grey = row(0) + (row(1) - row(0)) * weight.y;
    Some(Hit { distance, colour: Vec3::splat(grey / 255.0 * TINT) })
}
