//! How fast a wave of each length goes: ω² = (g k + σ k³/ρ) tanh(k D).
//!
//! `k` is always a wavenumber, 2π over the wavelength, in radians a metre.

/// g.
pub const GRAVITY_M_S2: f64 = 9.81;
/// D. Every wave feels this depth, whatever the bed does.
pub const DEPTH_M: f64 = 0.8;
/// σ/ρ.
const TENSION_M3_S2: f64 = 0.072 / 1000.0;
/// Small beside any wavenumber in use, and large beside its rounding.
const DIFFERENCE_SHARE: f64 = 1e-3;

/// ω, in radians a second.
pub fn frequency(k: f64) -> f64 {
    ((GRAVITY_M_S2 * k + TENSION_M3_S2 * k.powi(3)) * (k * DEPTH_M).tanh()).sqrt()
}

/// dω/dk: how fast a packet of such waves travels, in metres a second.
pub fn group_speed(k: f64) -> f64 {
    derivative(frequency, k)
}

/// d²ω/dk²: how fast such a packet spreads.
pub(super) fn spreading(k: f64) -> f64 {
    derivative(group_speed, k)
}

fn derivative(f: impl Fn(f64) -> f64, k: f64) -> f64 {
    let step = DIFFERENCE_SHARE * k;
    (f(k + step) - f(k - step)) / (2.0 * step)
}
