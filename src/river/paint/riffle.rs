//! A riffle: a few jets that pour over the sill, with calm water between them.
//!
//! Each jet is a dark, glassy tongue above the lip, a burst of foam at it, and below it a train of
//! smaller waves in a tail of dashes. The inks' phase grows with the distance from the lip, so that
//! cycling carries it all downstream.

use glam::{Vec2, Vec3};

use super::runs::run_at;
use super::{Dab, Sheet, Source, dither};
use crate::noise::{Seed, floor, smoothstep};
use crate::river::palette::cycle::Cycle;
use crate::river::palette::{Ink, Ramp, Tint};
use crate::river::raycast::Texel;
use crate::river::terrain::Channel;
use crate::river::view::NEAREST_M;

const JETS: i32 = 3;
/// The channel is this many times as wide as the jets' lanes together.
const SPREAD: f32 = 1.3;
/// Roughness rises over this distance past the lip, and decays over that.
const RISE_M: f32 = 0.06;
const DECAY_M: f32 = 1.2;
/// How far upstream the water starts to draw down.
const TONGUE_M: f32 = 0.7;
/// From one standing wave to the next.
const WAVELENGTH_M: f32 = 0.38;
/// How far the flow goes in one step of the palette.
const STEP_M: f32 = 0.04;
const STONES: i32 = 34;

/// A place in the riffle.
struct Flow {
    past_lip_m: f32,
    /// 1 on a jet's axis, 0 in the calm between jets.
    jet: f32,
}

impl Flow {
    fn at(channel: &Channel, seed: Seed, x_m: f32, z_m: f32) -> Option<Self> {
        let past_m = channel.past_lip_m(x_m, z_m)?;
        let drift = 0.22 * seed.line(x_m / 0.8);
        let lanes =
            ((z_m - channel.middle_m()) / channel.width_m() * SPREAD + 0.5) * JETS as f32 + drift;
        let lane = floor(lanes);
        let mut dice = seed.at(lane).dice();
        let past_lip_m = past_m - dice.between(-0.2..0.2);
        // A jet is pinched at the lip and spreads below it.
        let half_width = dice.between(0.26..0.36) * (1.0 + 0.35 * past_lip_m.abs().min(1.0));
        let off_axis = (lanes - lane as f32 - 0.5) / half_width;
        let jet =
            if (0..JETS).contains(&lane) { (1.0 - off_axis * off_axis).max(0.0) } else { 0.0 };
        Some(Self { past_lip_m, jet })
    }

    fn is_felt(&self) -> bool {
        self.jet > 0.0 && (-TONGUE_M..3.0 * DECAY_M).contains(&self.past_lip_m)
    }

    fn roughness(&self) -> f32 {
        self.jet
            * smoothstep(0.0, RISE_M, self.past_lip_m)
            * (-self.past_lip_m.max(0.0) / DECAY_M).exp()
    }
}

pub fn paint(sheet: &mut Sheet) {
    let Some(channel) = sheet.terrain.channel().filter(|it| it.past_lip_m(0.0, 0.0).is_some())
    else {
        return;
    };
    let seed = sheet.seed.stream("riffle");
    paint_jets(sheet, channel, seed);
    for lane in 0..JETS {
        paint_waves(sheet, channel, seed, lane);
    }
    for stone in 0..STONES {
        paint_stone(sheet, channel, seed, seed.at(-1).at(stone));
    }
}

fn paint_jets(sheet: &mut Sheet, channel: &Channel, seed: Seed) {
    for row in 0..sheet.view.height {
        let (slide_px, line) = sheet.afloat(0, row);
        let dashes = seed.at(-2).at(line);
        for column in 0..sheet.view.width {
            let Texel::Water { ahead_m, .. } = sheet.seen[(column, row)] else { continue };
            let (x_m, z_m) = sheet.view.ground_at(column, ahead_m);
            let Some(flow) = Flow::at(channel, seed, x_m, z_m).filter(Flow::is_felt) else {
                continue;
            };
            let phase = floor(flow.past_lip_m / STEP_M + 8.0 * dashes.unit());
            let dash = run_at::<2, 6>(dashes, column.wrapping_add(slide_px)).seed.unit();
            let (roughness, open) = (flow.roughness(), sheet.is_open_water(column, row));
            let ink = &mut sheet.ground[(column, row)];

            if flow.past_lip_m < 0.0 {
                // Water that tilts down the sill mirrors less of the sky.
                let slope = flow.jet * smoothstep(-TONGUE_M, 0.0, flow.past_lip_m);
                if let Some(Tint(tint)) = Tint::of(*ink).filter(|_| open) {
                    let sunk = dither::checker(3.6 * slope * (0.75 + 0.5 * dash), 0.4, column, row);
                    *ink = Tint((tint - sunk).max(tint.min(2))).ink();
                }
            } else if !open {
                if roughness > 0.2 && dash < 0.6 * roughness {
                    *ink = Cycle::WAKE.ink(phase);
                }
            } else {
                let density = roughness * (1.25 + 0.45 * dashes.line(x_m / 0.3));
                if dash < 0.75 * roughness - 0.04 {
                    *ink = Cycle::WAKE.ink(phase);
                } else if let Some(tint) = Tint::of(*ink).filter(|_| density > 0.22) {
                    *ink = tint
                        .min(Tint(4 - i32::from(density > 0.45) - i32::from(density > 0.78)))
                        .ink();
                }
            }
        }
    }
}

/// The point on a jet's axis at its lip, found by looking across its lane.
fn head_of(channel: &Channel, seed: Seed, lane: i32) -> Option<Vec2> {
    let z_m =
        channel.middle_m() + ((lane as f32 + 0.5) / JETS as f32 - 0.5) * channel.width_m() / SPREAD;
    let x_m = -channel.past_lip_m(0.0, z_m)?;
    let z_m = z_m - 0.22 * seed.line(x_m / 0.8) * channel.width_m() / (SPREAD * JETS as f32);
    Some(Vec2::new(x_m - Flow::at(channel, seed, x_m, z_m)?.past_lip_m, z_m))
}

/// The burst at a jet's lip, and the standing waves that dwindle below it.
fn paint_waves(sheet: &mut Sheet, channel: &Channel, seed: Seed, lane: i32) {
    let Some(head) = head_of(channel, seed, lane) else { return };
    let mut dice = seed.at(lane).at(-1).dice();
    let strength = dice.between(0.75..1.2);
    for wave in 0..dice.whole(3..=4) {
        let along_m = 0.1 + WAVELENGTH_M * (wave as f32 + dice.between(-0.25..0.25)) * strength;
        let place = head + Vec2::new(along_m, 0.06 * wave.min(1) as f32 * dice.bell());
        let size = strength * 0.68f32.powi(wave);
        paint_crest(
            sheet,
            place,
            Vec2::new(0.1 + 0.3 * size, 0.085 * size),
            seed.at(lane).at(wave + 10),
        );
    }
}

/// A heap of foam, steep on its upstream side and trailing off downstream, over a dark trough.
fn paint_crest(sheet: &mut Sheet, place: Vec2, size_m: Vec2, seed: Seed) {
    let Some((middle, foot, scale)) = locate(sheet, place) else { return };
    let width = (size_m.x * scale) as i32 + 1;
    for along in 0..width {
        let (column, t) = (middle - width / 3 + along, (along as f32 + 0.5) / width as f32);
        let heap = (t / 0.25).min(1.0).sqrt() * (1.0 - 0.85 * smoothstep(0.25, 1.0, t));
        let height = (size_m.y * scale * heap + 0.75 + 0.5 * seed.line(5.0 * t)) as i32;
        for up in 0..height {
            let churn = seed.at((along + up) / 2).at(up).dice().whole(0..=4);
            let ink = if up == height - 1 && t < 0.55 {
                Ramp::Sky.ink(0)
            } else {
                Cycle::FOAM.ink(along / 2 + up + churn)
            };
            wet(sheet, column, foot - up, ink);
        }
        if height > 1 && seed.at(along).unit() < 0.22 {
            let spray =
                Tint::of(sheet.ground.get(column + 1, foot - height - 1).unwrap_or_default());
            if let Some(tint) = spray {
                wet(sheet, column + 1, foot - height - 1, Cycle::glint(tint).ink(along));
            }
        }
        if t < 0.7 {
            wet(sheet, column - 1, foot + 1, Tint(if t < 0.4 { 1 } else { 2 }).ink());
        }
    }
}

/// A stone on the sill. One that stands out is dark, with foam upstream and a dashed wake; a sunken
/// one is a dark dash with glare above and downstream.
fn paint_stone(sheet: &mut Sheet, channel: &Channel, riffle: Seed, seed: Seed) {
    let mut dice = seed.dice();
    let z_m = channel.middle_m() + dice.between(-0.47..0.47) * channel.width_m();
    let x_m = 0.1 + 0.4 * dice.bell() - channel.past_lip_m(0.0, z_m).unwrap_or(0.0);
    let radius_m = 0.03 + 0.09 * dice.unit().powi(2);
    let Some((middle, foot, scale)) = locate(sheet, Vec2::new(x_m, z_m)) else { return };
    let radius = (radius_m * scale) as i32;
    // Stones that stand out are what parts the jets.
    let between_jets = Flow::at(channel, riffle, x_m, z_m).is_some_and(|flow| flow.jet < 0.3);
    if !between_jets || radius < 2 {
        if dice.chance(0.4) {
            for along in 0..=radius {
                wet(sheet, middle + along, foot, Tint(2).ink());
                wet(sheet, middle + along + radius, foot - 1, Cycle::WAKE.ink(along));
            }
        }
        return;
    }
    let height = (radius * 4 / 5).max(2);
    for up in 0..height {
        let half =
            floor(radius as f32 * (1.0 - (up as f32 / (height as f32 - 0.4)).powi(2)).sqrt() + 0.5);
        for across in -half..half {
            let light = (up as f32 + 0.5) / height as f32 - 0.45 * across as f32 / radius as f32;
            let ink = Ramp::Boulder.ink(if up == 0 {
                0
            } else {
                1 + i32::from(light > 0.5) + i32::from(light > 0.8)
            });
            let dab = Dab { ink, source: Source::Cover, ahead_m: z_m - sheet.view.eye.z };
            sheet.stand(middle + across, foot - up, dab);
            if up == height / 2 {
                wet(sheet, middle + across + 1, foot + 1, Tint(1).ink());
            }
        }
    }
    for upstream in 1..=2 {
        wet(sheet, middle - radius - upstream, foot, Cycle::FOAM.ink(-upstream));
    }
    for along in (0..4 * radius).filter(|&along| run_at::<2, 4>(seed, along).seed.unit() < 0.7) {
        wet(sheet, middle + radius + along, foot, Cycle::WAKE.ink(along / 2));
    }
}

/// The pixel and the scale of a place `(x, z)`, if it is water near enough to the frame to show.
fn locate(sheet: &Sheet, place: Vec2) -> Option<(i32, i32, f32)> {
    let ahead_m = place.y - sheet.view.eye.z;
    let shows = ahead_m > NEAREST_M.max(sheet.view.nearest_m(0.1))
        && sheet.terrain.height_m(place.x, place.y) < 0.0;
    shows.then(|| {
        let (column, row) = sheet.view.pixel_of(Vec3::new(place.x, 0.0, place.y));
        (column, row, sheet.view.scale(ahead_m))
    })
}

fn wet(sheet: &mut Sheet, column: i32, row: i32, ink: Ink) {
    if sheet.is_water(column, row) {
        sheet.ground[(column, row)] = ink;
    }
}
