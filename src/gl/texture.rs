//! Textures.

use std::rc::Rc;

use glam::UVec2;
use glow::HasContext;

use super::object::Object;
use super::{Api, Error, Gl};

/// What a texel holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// One byte, which a shader reads as an opaque grey.
    Grey8,
    /// Red, green and blue bytes.
    Rgb8,
    /// Red, green, blue and alpha bytes.
    Rgba8,
    /// Five, six and five bits in a native-endian `u16`.
    Rgb565,
}

impl Format {
    fn bytes_per_texel(self) -> usize {
        match self {
            Self::Grey8 => 1,
            Self::Rgb565 => 2,
            Self::Rgb8 => 3,
            Self::Rgba8 => 4,
        }
    }

    /// The internal format, layout and component type of `glTexImage2D`.
    fn gl_triple(self, api: Api) -> (i32, u32, u32) {
        let (sized, layout, kind) = match self {
            Self::Grey8 if api == Api::Gl33 => (glow::R8, glow::RED, glow::UNSIGNED_BYTE),
            Self::Grey8 => (glow::LUMINANCE, glow::LUMINANCE, glow::UNSIGNED_BYTE),
            Self::Rgb8 => (glow::RGB8, glow::RGB, glow::UNSIGNED_BYTE),
            Self::Rgba8 => (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE),
            Self::Rgb565 => (glow::RGB565, glow::RGB, glow::UNSIGNED_SHORT_5_6_5),
        };
        (if api == Api::Gles2 { layout } else { sized } as i32, layout, kind)
    }
}

/// How a texture is read between texels. There are no mipmaps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Filter {
    /// The nearest texel.
    Nearest = glow::NEAREST,
    /// A blend of the four nearest.
    Linear = glow::LINEAR,
}

/// How a texture is read beyond its edges.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Wrap {
    /// It tiles. GLES 2.0 needs sides that are powers of two for this.
    Repeat = glow::REPEAT,
    /// The edge texels stretch.
    Clamp = glow::CLAMP_TO_EDGE,
}

/// A shared handle to a texture. Handles are equal when they name the same one.
#[derive(Clone)]
pub struct Texture(Rc<Storage>);

struct Storage {
    object: Object<glow::Texture>,
    binding: u32,
    size: UVec2,
    format: Format,
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Texture {
    /// A texture of tightly packed rows. The first row lies at texture coordinate t = 0.
    pub fn new(
        gl: &Gl,
        size: UVec2,
        format: Format,
        (filter, wrap): (Filter, Wrap),
        texels: &[u8],
    ) -> Result<Self, Error> {
        let tiles_anywhere = gl.api() != Api::Gles2 || gl.has_extension("GL_OES_texture_npot");
        let power_of_two = size.x.is_power_of_two() && size.y.is_power_of_two();
        if wrap == Wrap::Repeat && !power_of_two && !tiles_anywhere {
            return Err(Error::Unsupported("tiling of textures whose sides are not 2ⁿ".into()));
        }
        let texture = Self::blank(gl, glow::TEXTURE_2D, size, format, (filter, wrap))?;
        texture.write(texels)?;
        gl.check()?;
        Ok(texture)
    }

    /// Its width and height in texels.
    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    /// Storage with nothing in it yet, for `TEXTURE_2D` or `TEXTURE_CUBE_MAP`.
    pub(super) fn blank(
        gl: &Gl,
        binding: u32,
        size: UVec2,
        format: Format,
        (filter, wrap): (Filter, Wrap),
    ) -> Result<Self, Error> {
        gl.check_size(size)?;
        let glow = gl.glow();
        // SAFETY: the context is current.
        let object = Object::own(gl, unsafe { glow.create_texture() })?;
        let texture = Self(Rc::new(Storage { object, binding, size, format }));
        texture.bind();

        let (internal, layout, kind) = format.gl_triple(gl.api());
        let (width, height) = size.as_ivec2().into();
        // SAFETY: the texture is bound, and no pointer is passed.
        unsafe {
            let set = |parameter, value| glow.tex_parameter_i32(binding, parameter, value as i32);
            set(glow::TEXTURE_MIN_FILTER, filter as u32);
            set(glow::TEXTURE_MAG_FILTER, filter as u32);
            set(glow::TEXTURE_WRAP_S, wrap as u32);
            set(glow::TEXTURE_WRAP_T, wrap as u32);
            if layout == glow::RED {
                set(glow::TEXTURE_SWIZZLE_G, glow::RED);
                set(glow::TEXTURE_SWIZZLE_B, glow::RED);
            }
            for image in texture.images() {
                let nothing = glow::PixelUnpackData::Slice(None);
                glow.tex_image_2d(image, 0, internal, width, height, 0, layout, kind, nothing);
            }
        }
        gl.check()?;
        Ok(texture)
    }

    /// GL's names for its images: the one, or a cube's six faces.
    pub(super) fn images(&self) -> std::ops::RangeInclusive<u32> {
        match self.0.binding {
            glow::TEXTURE_2D => glow::TEXTURE_2D..=glow::TEXTURE_2D,
            _ => glow::TEXTURE_CUBE_MAP_POSITIVE_X..=glow::TEXTURE_CUBE_MAP_NEGATIVE_Z,
        }
    }

    pub(super) fn name(&self) -> glow::Texture {
        self.0.object.name
    }

    /// Replaces every texel.
    pub(crate) fn write(&self, texels: &[u8]) -> Result<(), Error> {
        let Storage { object, size, format, .. } = &*self.0;
        let expected = size.as_usizevec2().element_product() * format.bytes_per_texel();
        if texels.len() != expected {
            let given = texels.len();
            return Err(Error::Mismatch(format!(
                "a texture of {expected} bytes was given {given}"
            )));
        }
        self.bind();
        let (_, layout, kind) = format.gl_triple(object.gl.api());
        let (width, height) = size.as_ivec2().into();
        let (glow, data) = (object.gl.glow(), glow::PixelUnpackData::Slice(Some(texels)));
        // SAFETY: with rows unpadded, GL reads exactly the length checked above.
        unsafe {
            glow.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            glow.tex_sub_image_2d(self.0.binding, 0, 0, 0, width, height, layout, kind, data);
        }
        Ok(())
    }

    /// Binds it to unit 0.
    pub(crate) fn bind(&self) {
        let glow = self.0.object.gl.glow();
        // SAFETY: the context is current and the name is live.
        unsafe {
            glow.active_texture(glow::TEXTURE0);
            glow.bind_texture(self.0.binding, Some(self.name()));
        }
    }
}
