//! The rings that are abroad, and their retirement.

use glam::Vec2;

use super::{Detail, Entry, Film, Ring};
use crate::noise::smoothstep;

/// The rings on the pond. With none, it costs nothing.
#[derive(Debug, Clone)]
pub struct Rings {
    live: Vec<Live>,
    detail: Detail,
}

#[derive(Debug, Clone)]
struct Live {
    ring: Ring,
    age_s: f64,
    /// The ages between which it fades away.
    fade_s: [f64; 2],
    /// Whether it has been told to make room.
    dismissed: bool,
}

impl Detail {
    /// How many rings may be at full strength, and how long one more takes to fade the faintest away.
    fn ring_limits(self) -> (usize, f64) {
        match self {
            Self::Low => (10, 3.0),
            Self::Medium => (12, 4.0),
            Self::High => (24, 8.0),
        }
    }
}

impl Rings {
    /// None yet.
    pub fn new(detail: Detail) -> Self {
        Self { live: Vec::new(), detail }
    }

    /// How many there are, those that are fading too. It is at most twice the limit.
    pub fn count(&self) -> usize {
        self.live.len()
    }

    /// Changes the limit.
    pub fn set_detail(&mut self, detail: Detail) {
        self.detail = detail;
        self.make_room();
    }

    /// Adds the ring of something that has just touched the water.
    pub fn add(&mut self, entry: &Entry) {
        let ring = Ring::new(entry, |k| Film::Natural.damping(k));
        let fade_s = [ring.life_s(), ring.life_s() + self.detail.ring_limits().1];
        self.live.push(Live { ring, age_s: 0.0, fade_s, dismissed: false });
        self.make_room();
    }

    /// Lets time pass.
    pub fn advance(&mut self, step_s: f64) {
        self.live.iter_mut().for_each(|live| live.age_s += step_s);
        self.live.retain(|live| live.left_s() > 0.0);
    }

    /// Their height at a place (x, z).
    pub fn height_at(&self, at: Vec2) -> f32 {
        let heights = self.live.iter().map(|Live { ring, age_s, fade_s, .. }| {
            ring.height_at(at, *age_s)
                * smoothstep(fade_s[1] as f32, fade_s[0] as f32, *age_s as f32)
        });
        heights.sum()
    }

    /// Those nearest their end go first, since as a rule they are the faintest.
    fn make_room(&mut self) {
        let (limit, fade_s) = self.detail.ring_limits();
        self.live.sort_by(|a, b| b.left_s().total_cmp(&a.left_s()));
        for live in self.live.iter_mut().filter(|live| !live.dismissed).skip(limit) {
            live.dismissed = true;
            if live.age_s < live.fade_s[0] {
                live.fade_s = [live.age_s, live.age_s + fade_s];
            }
        }
        self.live.truncate(2 * limit);
    }
}

impl Live {
    fn left_s(&self) -> f64 {
        self.fade_s[1] - self.age_s
    }
}
