//! A channel across the view, between two breathing edges.

use glam::Vec3;

use super::{CrossSection, EDGE_DEPTH_M, breathing};
use crate::noise::{Seed, smoothstep, split};
use crate::river::world::{Bank, BankKind, Straight};

/// The edges are tabulated this finely along x. Past the table's ends they repeat in mirror image.
const STATION_M: f32 = 0.04;
const STATIONS: i32 = 2048;
/// The far bank's height wanders by 8%, and never by more than this share.
const HEIGHT_WANDER: f32 = 0.12;
/// Hummocks behind the banks rise and fall by this much.
const HUMMOCK_M: f32 = 0.035;
/// The share of the depth that a riffle's sill takes.
const SILL: f32 = 0.7;

/// A straight channel.
pub struct Channel {
    keys: Straight,
    bank: Bank,
    /// The z of the near edge, the z of the far edge, and the far bank's share of its usual size.
    stations: Vec<Vec3>,
    hummocks: Seed,
    section: CrossSection,
}

impl Channel {
    pub(super) fn new(keys: Straight, bank: Bank, seed: Seed) -> Self {
        let [near, far, size] = ["near", "far", "size"].map(|name| seed.stream(name));
        // A narrow channel wanders less, so that its edges never cross.
        let room = (keys.width_m / 4.0).min(1.0);
        let station = |index| {
            let x_m = (index - STATIONS / 2) as f32 * STATION_M;
            // Each bank has a slow swing of its own: parallel ones look ruled.
            let near_m = 0.056 * breathing(near, x_m) + 0.4 * near.line(x_m / 1.7);
            let far_m = 0.08 * breathing(far, x_m)
                + 0.35 * far.line(x_m / 2.9)
                + 0.15 * far.line(50.0 + x_m / 0.8);
            Vec3::new(
                keys.near_m + room * near_m,
                keys.near_m + keys.width_m + room * far_m,
                1.0 + (0.08 * breathing(size, x_m)).clamp(-HEIGHT_WANDER, HEIGHT_WANDER),
            )
        };
        let stations = (0..=STATIONS).map(station).collect();
        Self {
            keys,
            bank,
            stations,
            hummocks: seed.stream("hummocks"),
            section: CrossSection::new(),
        }
    }

    #[inline]
    fn station(&self, x_m: f32) -> Vec3 {
        let (index, t) = split(x_m * STATION_M.recip() + (STATIONS / 2) as f32);
        let folded = |index: i32| {
            let lap = index.rem_euclid(2 * STATIONS);
            self.stations[lap.min(2 * STATIONS - lap) as usize]
        };
        folded(index).lerp(folded(index.wrapping_add(1)), t)
    }

    #[inline]
    pub(super) fn height_m(&self, x_m: f32, z_m: f32) -> f32 {
        let [near_m, far_m, size] = self.station(x_m).to_array();
        let hummocks = |inland_m: f32| {
            let grown = smoothstep(0.0, 1.5, inland_m) * smoothstep(30.0, 15.0, inland_m);
            if grown > 0.0 { HUMMOCK_M * grown * self.hummocks.plane(x_m, z_m / 1.4) } else { 0.0 }
        };
        if z_m >= far_m {
            let climbed = (z_m - far_m) / self.bank.run_m();
            let top_m = self.bank.height_m();
            // The wander dies away inland, or it would run to the horizon as furrows.
            let size = 1.0 + (size - 1.0) * smoothstep(2.5, 1.0, z_m - far_m - self.bank.run_m());
            let shoulder = match self.bank.kind {
                BankKind::Slope => (0.3 - (climbed - size).abs()).max(0.0).powi(2) / 1.2,
                BankKind::Cut => 0.0,
            };
            top_m * (climbed.min(size) - shoulder)
                + hummocks(z_m - far_m - self.bank.run_m()).max(-0.5 * top_m)
        } else if z_m <= near_m {
            let climbed = (near_m - z_m) / self.keys.near_bank_run_m;
            let top_m = self.keys.near_bank_height_m;
            top_m * climbed.min(1.0) + hummocks(near_m - z_m).max(-0.5 * top_m * climbed.min(1.0))
        } else {
            let sill = self.past_lip_m(x_m, z_m).map_or(0.0, |past_m| {
                SILL * smoothstep(-1.2, -0.1, past_m) * smoothstep(1.8, 0.2, past_m)
            });
            let across = (z_m - near_m) / (far_m - near_m);
            let section = self.section.at(4.0 * across * (1.0 - across));
            -EDGE_DEPTH_M - self.keys.depth_m * section * (1.0 - sill)
        }
    }

    pub(super) fn ceiling_m(&self) -> f32 {
        (self.bank.height_m() * (1.0 + HEIGHT_WANDER)).max(self.keys.near_bank_height_m) + HUMMOCK_M
    }

    /// The z of the middle of the channel.
    pub fn middle_m(&self) -> f32 {
        self.keys.near_m + self.keys.width_m / 2.0
    }

    /// From edge to edge, leaving out their wander.
    pub fn width_m(&self) -> f32 {
        self.keys.width_m
    }

    /// How far downstream of the riffle's lip a place is, if there is a riffle. The lip is skewed,
    /// and bowed downstream.
    #[inline]
    pub fn past_lip_m(&self, x_m: f32, z_m: f32) -> Option<f32> {
        let riffle = self.keys.riffle?;
        let off_middle_m = z_m - self.middle_m();
        let bow_m = 0.35 * self.width_m() * (2.0 * off_middle_m / self.width_m()).powi(2);
        Some(x_m - (riffle.x_m + 0.5 * off_middle_m - bow_m))
    }
}
