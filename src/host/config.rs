//! Choosing a pixel format.
//!
//! The sizes in a template are only minimums, and drivers sort the deepest first. So we ask for
//! next to nothing, and score what comes back.

use glutin::config::{self, ColorBufferType, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::prelude::GlConfig;

use crate::gl::{Api, BufferBits, ColourBits, DepthBits};

pub fn template(api: Api, surfaces: ConfigSurfaceTypes) -> ConfigTemplateBuilder {
    ConfigTemplateBuilder::new()
        .with_buffer_type(ColorBufferType::Rgb { r_size: 5, g_size: 5, b_size: 5 })
        .with_alpha_size(0)
        .with_depth_size(0)
        .with_stencil_size(0)
        .with_surface_type(surfaces)
        .with_api(match api {
            Api::Gl33 => config::Api::OPENGL,
            Api::Gles3 => config::Api::GLES3,
            Api::Gles2 => config::Api::GLES2,
        })
}

/// What a config offers, apart from glutin so that the scoring can be tested.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PixelFormat {
    pub accelerated: bool,
    pub colour_bits: u8,
    pub alpha_bits: u8,
    pub depth_bits: u8,
    pub stencil_bits: u8,
    pub samples: u8,
}

impl PixelFormat {
    pub fn of(config: &Config) -> Self {
        Self {
            accelerated: config.hardware_accelerated(),
            colour_bits: match config.color_buffer_type() {
                Some(ColorBufferType::Rgb { r_size, g_size, b_size }) => r_size + g_size + b_size,
                _ => 0,
            },
            alpha_bits: config.alpha_size(),
            depth_bits: config.depth_size(),
            stencil_bits: config.stencil_size(),
            samples: config.num_samples(),
        }
    }

    /// Least is best, and earlier faults outweigh all later ones.
    pub fn faults(self, wanted: BufferBits) -> impl Ord + use<> {
        let colour_bits = if wanted.colour == ColourBits::Sixteen { 16 } else { 24 };
        let depth_bits = if wanted.depth == DepthBits::Sixteen { 16 } else { 24 };
        let stencil_bits = if wanted.depth == DepthBits::TwentyFourWithStencil { 8 } else { 0 };
        (
            self.depth_bits == 0,
            !self.accelerated,
            self.samples,
            (self.colour_bits < colour_bits, self.colour_bits.abs_diff(colour_bits)),
            (self.depth_bits < depth_bits, self.depth_bits.abs_diff(depth_bits)),
            self.stencil_bits.abs_diff(stencil_bits),
            self.alpha_bits,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn format(colour_bits: u8, depth_bits: u8) -> PixelFormat {
        let (alpha_bits, stencil_bits, samples) = (0, 0, 0);
        PixelFormat {
            accelerated: true,
            colour_bits,
            alpha_bits,
            depth_bits,
            stencil_bits,
            samples,
        }
    }

    fn best(offered: &[PixelFormat]) -> PixelFormat {
        *offered.iter().min_by_key(|format| format.faults(BufferBits::default())).unwrap()
    }

    #[test]
    fn sixteen_bit_depth_wins_wherever_it_is_offered() {
        let offered =
            [format(30, 16), format(24, 32), format(16, 16), format(24, 16), format(24, 0)];
        assert_eq!(best(&offered), format(24, 16));
    }

    #[test]
    fn deeper_depth_beats_none_and_beats_software_or_multisampling() {
        let software = PixelFormat { accelerated: false, ..format(24, 16) };
        let multisampled = PixelFormat { samples: 4, ..format(24, 16) };
        let offered = [format(24, 0), software, multisampled, format(24, 32), format(24, 24)];
        assert_eq!(best(&offered), format(24, 24));
    }
}
