//! Colours as fixed-function GL has them: numbers for the display, with no gamma conversion.

use glam::{Vec3, Vec4};

/// Red, green, blue and opacity, each from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Colour(pub Vec4);

impl Colour {
    /// Opaque black.
    pub const BLACK: Self = Self::grey(0.0);
    /// Opaque white.
    pub const WHITE: Self = Self::grey(1.0);

    /// A colour with an opacity.
    #[inline]
    pub const fn rgba(red: f32, green: f32, blue: f32, alpha: f32) -> Self {
        Self(Vec4::new(red, green, blue, alpha))
    }

    /// An opaque colour.
    #[inline]
    pub const fn rgb(red: f32, green: f32, blue: f32) -> Self {
        Self::rgba(red, green, blue, 1.0)
    }

    /// An opaque grey.
    pub const fn grey(level: f32) -> Self {
        Self::rgb(level, level, level)
    }

    /// The same colour with another opacity.
    pub fn with_alpha(self, alpha: f32) -> Self {
        Self(self.0.with_w(alpha))
    }

    /// The colour `share` of the way to `other`.
    #[inline]
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(self.0.lerp(other.0, share))
    }
}

impl From<Vec3> for Colour {
    #[inline]
    fn from(rgb: Vec3) -> Self {
        Self(rgb.extend(1.0))
    }
}
