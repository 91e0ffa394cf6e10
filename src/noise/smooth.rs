//! Value noise: a random number at every whole coordinate, eased between.

use glam::FloatExt;

use super::Seed;

/// The whole number at or below `x` and the fraction left over, to within a millionth. On baseline
/// x86-64 `f32::floor` is a library call, and noise spends most of its time here.
#[inline]
pub fn split(x: f32) -> (i32, f32) {
    // A double near 1.5·2³² has 20 bits of fraction, so adding that turns x into fixed point.
    const FRACTION_BITS: u32 = 20;
    let fixed = (f64::from(x) + (3u64 << 31) as f64).to_bits();
    let fraction = fixed as i32 & ((1 << FRACTION_BITS) - 1);
    (((fixed >> FRACTION_BITS) as i32) ^ i32::MIN, fraction as f32 / (1 << FRACTION_BITS) as f32)
}

/// The whole part of [`split`], held within ±10⁹ so that there is room to add to it.
#[inline]
pub fn floor(x: f32) -> i32 {
    split(x.clamp(-1e9, 1e9)).0
}

/// Eases from 0 at `from` to 1 at `to`, as in GLSL; `to` may be the smaller.
#[inline]
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    ease(((x - from) * (to - from).recip()).clamp(0.0, 1.0))
}

#[inline]
fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// The numbers at the whole coordinates. Each line of noise starts at its own place in this ring,
/// which is several times quicker than hashing every corner.
static RING: [f32; RING_LENGTH + 1] = {
    let (mut ring, mut place) = ([0.0; RING_LENGTH + 1], 0);
    while place <= RING_LENGTH {
        ring[place] = 2.0 * Seed::new(0).at((place % RING_LENGTH) as i32).unit() - 1.0;
        place += 1;
    }
    ring
};
const RING_LENGTH: usize = 4096;

#[inline]
fn along_ring(start: u32, cell: i32, eased: f32) -> f32 {
    let place = start.wrapping_add(cell as u32) as usize % RING_LENGTH;
    RING[place].lerp(RING[place + 1], eased)
}

impl Seed {
    /// Smooth noise along a line, from -1 to 1, with features about 1 long. It repeats after 4096.
    #[inline]
    pub fn line(self, x: f32) -> f32 {
        let (cell, across) = split(x);
        along_ring(self.0, cell, ease(across))
    }

    /// Smooth noise over a plane, from -1 to 1, with features about 1 across.
    #[inline]
    pub fn plane(self, x: f32, y: f32) -> f32 {
        let ((cell, across), (row, up)) = (split(x), split(y));
        let eased = ease(across);
        let along = |row| along_ring(self.at(row).0, cell, eased);
        along(row).lerp(along(row.wrapping_add(1)), ease(up))
    }
}
