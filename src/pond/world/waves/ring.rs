//! The ring that a stone sends across open water, by linear theory:
//!
//! ```text
//! η(r, θ, t) = Re ∫ k dk exp((−γ − iω) t) [Z₀(k) J₀(kr) + Z₁(k) J₁(kr) cos θ]
//! ```
//!
//! Z = H + iV/ω, from the Hankel transforms of the splats' heights and velocities. By Graf's theorem a
//! splat that lies d ahead of the centre gives J₀(kd) of its Z to Z₀, and 2 J₁(kd) to Z₁.
//!
//! Left out: cos 2θ and beyond, which are small while d is under a wavelength.

use std::f64::consts::TAU;

use glam::{FloatExt, Vec2};
use libm::{j0, j1};
use rustfft::num_complex::Complex64;

use super::dispersion::{frequency, group_speed, spreading};
use super::{Entry, Splat};
use crate::noise::smoothstep;

const VISCOSITY_M2_S: f64 = 1e-6;
const REACH_M: std::ops::RangeInclusive<f64> = 2.0..=40.0;
const MOST_WAVENUMBERS: usize = 2048;
/// At this σk a push's spectrum is down to a ten-thousandth.
const LAST_WAVENUMBER_WIDTHS: f64 = 4.29;
const SHORTEST_WAVE_RAD_M: f64 = 400.0;
/// A sum over evenly spaced k repeats in r. This many reaches apart, the repeats stay out of sight.
const REPEAT_REACHES: f64 = 2.5;
/// A slope less than this turns the mirror image by under a third of a pixel.
const FAINTEST_SLOPE: f64 = 1e-4;
/// The water that a pixel averages over, as a share of its distance from the ring's centre. It is
/// fixed, so that no view changes the world.
const FOOTPRINT_SHARE: f64 = 0.003;
const LONGEST_LIFE_S: u32 = 300;

/// What damps the waves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Film {
    /// Natural water, whose surface film drags on them (Lamb; van Dorn).
    Natural,
    /// Clean water, with only its viscosity.
    Clean,
}

impl Film {
    /// γ, for each second.
    pub fn damping(self, k: f64) -> f64 {
        let film = if self == Self::Natural {
            k * (VISCOSITY_M2_S * frequency(k) / 8.0).sqrt()
        } else {
            0.0
        };
        film + 2.0 * VISCOSITY_M2_S * k * k
    }
}

/// One ring. Its times are from the moment that the stone touched.
#[derive(Debug, Clone)]
pub struct Ring {
    entry: Entry,
    centre: Vec2,
    reach_m: f64,
    life_s: f64,
    waves: Vec<Wave>,
}

#[derive(Debug, Clone, Copy)]
struct Wave {
    k: f64,
    /// −γ − iω.
    rate: Complex64,
    group_speed: f64,
    round: Complex64,
    oblique: Complex64,
}

impl Ring {
    /// Plans the ring of an entry, on water with this γ for each wavenumber.
    pub fn new(entry: &Entry, damping: impl Fn(f64) -> f64) -> Self {
        let splats: Vec<_> = entry.splats().collect();
        let push =
            |(splat, _): &(Splat, f32)| (splat.at - entry.at).extend(1.0) * splat.velocity_m_s;
        let moment: glam::Vec3 = splats.iter().map(push).sum();
        let centre =
            entry.at + if moment.z == 0.0 { Vec2::ZERO } else { moment.truncate() / moment.z };

        let wave = |k: f64| {
            let rate = Complex64::new(-damping(k), -frequency(k));
            let (mut round, mut oblique) = (Complex64::ZERO, Complex64::ZERO);
            for (splat, delay_s) in &splats {
                let strength =
                    Complex64::new(splat.height_m.into(), f64::from(splat.velocity_m_s) / -rate.im);
                // A later splat is one that has been wound back to the first one's time.
                let z = strength * splat.transform(k) * (-rate * f64::from(*delay_s)).exp();
                let ahead = k * f64::from((splat.at - centre).dot(entry.heading));
                (round, oblique) = (round + z * j0(ahead), oblique + z * 2.0 * j1(ahead));
            }
            Wave { k, rate, group_speed: group_speed(k), round, oblique }
        };

        let last_k =
            (LAST_WAVENUMBER_WIDTHS / f64::from(entry.push_width_m())).min(SHORTEST_WAVE_RAD_M);
        let (life_s, reach_m) =
            life_and_reach((1..=48).map(|step| wave(last_k * f64::from(step) / 48.0)));
        let spacing = TAU / (REPEAT_REACHES * reach_m);
        let wavenumbers =
            (0..MOST_WAVENUMBERS).map(|n| (n as f64 + 0.5) * spacing).take_while(|&k| k < last_k);
        Self { entry: *entry, centre, reach_m, life_s, waves: wavenumbers.map(wave).collect() }
    }

    /// How long until no slope of it could be seen.
    pub fn life_s(&self) -> f64 {
        self.life_s
    }

    /// How far out it is worked out.
    pub fn reach_m(&self) -> f64 {
        self.reach_m
    }

    /// The height to draw: linear theory's, less what is hidden under the splash.
    pub fn height_at(&self, at: Vec2, time_s: f64) -> f32 {
        self.free_height_at(at, time_s) * self.shown_share(at.distance(self.centre), time_s as f32)
    }

    /// The height by linear theory.
    pub fn free_height_at(&self, at: Vec2, time_s: f64) -> f32 {
        let age_s = time_s - f64::from(self.entry.release_s());
        let (direction, distance_m) = (at - self.centre).normalize_and_length();
        let taper = smoothstep(1.0, 0.85, distance_m / self.reach_m as f32);
        if age_s < 0.0 || taper == 0.0 {
            return 0.0;
        }
        let ahead = if self.entry.angle_rad == 0.0 {
            0.0
        } else {
            f64::from(direction.dot(self.entry.heading))
        };
        let terms = self.waves.iter().map(|wave| {
            // Waves that have left are faded, before the sum's repeat brings them back.
            let staying = smoothstep(1.4, 1.15, (wave.group_speed * age_s / self.reach_m) as f32);
            if staying == 0.0 {
                return 0.0;
            }
            let kr = wave.k * f64::from(distance_m);
            let oblique =
                if ahead == 0.0 { Complex64::ZERO } else { wave.oblique * j1(kr) * ahead };
            wave.k
                * f64::from(staying)
                * ((wave.round * j0(kr) + oblique) * (wave.rate * age_s).exp()).re
        });
        taper * (terms.sum::<f64>() * TAU / (REPEAT_REACHES * self.reach_m)) as f32
    }

    /// While the stone's hole is deep, theory would dig a second one under it. So the middle is hidden,
    /// and let through from the outside in as the hole fills.
    fn shown_share(&self, distance_m: f32, time_s: f32) -> f32 {
        let age = (time_s - self.entry.release_s()) / self.entry.time_scale_s();
        let (widths, filled) = (distance_m / self.entry.push_width_m(), smoothstep(1.3, 2.25, age));
        let outside = smoothstep(2.0.lerp(0.25, filled), 4.0.lerp(1.5, filled), widths);

        // A flat entry heaves the middle less than its whole speed would.
        let upright = (self.entry.angle_rad.cos() / 42_f32.to_radians().cos()).clamp(0.0, 1.0);
        let middle = smoothstep(3.0, 4.0, age) * upright.lerp(1.0, smoothstep(6.0, 12.0, age));
        middle.lerp(1.0, outside)
    }
}

/// When the last of some waves becomes too faint to see, and how far the farthest has got by then.
fn life_and_reach(waves: impl Iterator<Item = Wave>) -> (f64, f64) {
    let (mut life_s, mut reach_m) = (1.0_f64, *REACH_M.start());
    for wave @ Wave { k, .. } in waves {
        let (strength, spreading) =
            (k * (wave.round.norm() + wave.oblique.norm()), spreading(k).abs());
        let is_seen = |&time_s: &f64| {
            // By stationary phase: after a time t, the waves of this k are found at r = t dω/dk.
            let distance_m = wave.group_speed * time_s;
            let height_m = strength / (k * distance_m * time_s * spreading).sqrt();
            let kept =
                (wave.rate.re * time_s - 0.5 * (k * FOOTPRINT_SHARE * distance_m).powi(2)).exp();
            distance_m < *REACH_M.end() && k * height_m * kept > FAINTEST_SLOPE
        };
        let seen_s = (1..=LONGEST_LIFE_S).map(f64::from).take_while(is_seen).last().unwrap_or(0.0);
        (life_s, reach_m) = (life_s.max(seen_s), reach_m.max(wave.group_speed * seen_s / 0.85));
    }
    (life_s, reach_m.min(*REACH_M.end()))
}
