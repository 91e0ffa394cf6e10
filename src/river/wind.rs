//! What wind does to a painted river: first it stretches reflections downward, then it breaks them.

use crate::noise::smoothstep;

/// The strength of each of the wind's effects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wind {
    /// How many times taller reflections are than in still water.
    pub stretch: f32,
    /// How much of a reflection open water cuts through, from 0 to 1.
    pub breaking: f32,
    /// How many wind lines and glints there are, against light air's 1.
    pub marks: f32,
}

impl Wind {
    /// The effects of a wind of `speed_m_s`.
    pub fn new(speed_m_s: f32) -> Self {
        Self {
            stretch: 1.0 + 0.7 * smoothstep(1.0, 4.5, speed_m_s),
            breaking: smoothstep(3.0, 12.0, speed_m_s).sqrt(),
            marks: speed_m_s.powf(0.75).min(6.0),
        }
    }
}
