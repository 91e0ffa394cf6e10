//! Things to draw into: the window, or a texture with a depth buffer.

use std::rc::Rc;

use glam::UVec2;
use glow::HasContext;
use image::RgbImage;

use super::object::Object;
use super::{Api, Error, Filter, Format, Gl, Texture, Wrap};

/// The size of a pixel's colour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ColourBits {
    /// 5-6-5.
    Sixteen,
    /// 8-8-8.
    #[default]
    TwentyFour,
}

/// The size of a pixel's depth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum DepthBits {
    /// What the original demo asked for, and all that GLES 2.0 promises.
    #[default]
    Sixteen,
    /// Twenty-four.
    TwentyFour,
    /// Twenty-four, and eight of stencil.
    TwentyFourWithStencil,
}

/// The sizes of a target's buffers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BufferBits {
    /// Of the colour buffer.
    pub colour: ColourBits,
    /// Of the depth buffer.
    pub depth: DepthBits,
}

/// A rectangle of pixels, counted from the top left as pointers and pictures are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rect {
    /// Its top left pixel.
    pub corner: UVec2,
    /// Its width and height.
    pub size: UVec2,
}

impl From<UVec2> for Rect {
    /// The whole of a picture of this size.
    fn from(size: UVec2) -> Self {
        Self { corner: UVec2::ZERO, size }
    }
}

/// A shared handle to something to draw into. Handles are equal when they name the same one.
#[derive(Clone)]
pub struct Target(Rc<Buffers>);

struct Buffers {
    gl: Gl,
    size: UVec2,
    /// The window's own buffers belong to the window system.
    offscreen: Option<Offscreen>,
}

struct Offscreen {
    framebuffer: Object<glow::Framebuffer>,
    colour: Texture,
    _depth: Object<glow::Renderbuffer>,
}

impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Target {
    /// The context's window, whose drawing area has this size.
    pub fn window(gl: &Gl, size: UVec2) -> Self {
        Self(Rc::new(Buffers { gl: gl.clone(), size, offscreen: None }))
    }

    /// A texture, read texel for texel, with a depth buffer.
    pub fn new(gl: &Gl, size: UVec2, bits: BufferBits) -> Result<Self, Error> {
        let has_565 = gl.api() != Api::Gl33 || gl.has_extension("GL_ARB_ES2_compatibility");
        let format = match bits.colour {
            ColourBits::TwentyFour => Format::Rgba8,
            ColourBits::Sixteen if has_565 => Format::Rgb565,
            ColourBits::Sixteen => return Err(Error::Unsupported("16-bit colour targets".into())),
        };
        let sampling = (Filter::Nearest, Wrap::Clamp);
        let colour = Texture::blank(gl, glow::TEXTURE_2D, size, format, sampling)?;
        Self::around(gl, colour, glow::TEXTURE_2D, bits.depth)
    }

    /// The faces of one cube map, in GL's order: +x, −x, +y, −y, +z, −z.
    pub fn cube_faces(gl: &Gl, side: u32) -> Result<Vec<Self>, Error> {
        let (size, sampling) = (UVec2::splat(side), (Filter::Linear, Wrap::Clamp));
        let cube = Texture::blank(gl, glow::TEXTURE_CUBE_MAP, size, Format::Rgba8, sampling)?;
        cube.images().map(|face| Self::around(gl, cube.clone(), face, DepthBits::Sixteen)).collect()
    }

    fn around(gl: &Gl, colour: Texture, image: u32, depth: DepthBits) -> Result<Self, Error> {
        use glow::{DEPTH_ATTACHMENT as DEPTH, FRAMEBUFFER, RENDERBUFFER};
        let (format, gles2_extension, attachments): (_, _, &[u32]) = match depth {
            DepthBits::Sixteen => (glow::DEPTH_COMPONENT16, None, &[DEPTH]),
            DepthBits::TwentyFour => (glow::DEPTH_COMPONENT24, Some("GL_OES_depth24"), &[DEPTH]),
            DepthBits::TwentyFourWithStencil => (
                glow::DEPTH24_STENCIL8,
                Some("GL_OES_packed_depth_stencil"),
                &[DEPTH, glow::STENCIL_ATTACHMENT],
            ),
        };
        if gl.api() == Api::Gles2 && gles2_extension.is_some_and(|name| !gl.has_extension(name)) {
            return Err(Error::Unsupported("24-bit depth".into()));
        }

        let (glow, size) = (gl.glow(), colour.size());
        // SAFETY: the context is current, every name is live, and no pointer is passed.
        let offscreen = unsafe {
            let framebuffer = Object::own(gl, glow.create_framebuffer())?;
            let depth = Object::own(gl, glow.create_renderbuffer())?;
            glow.bind_renderbuffer(RENDERBUFFER, Some(depth.name));
            glow.renderbuffer_storage(RENDERBUFFER, format, size.x as i32, size.y as i32);

            glow.bind_framebuffer(FRAMEBUFFER, Some(framebuffer.name));
            let texture = Some(colour.name());
            glow.framebuffer_texture_2d(FRAMEBUFFER, glow::COLOR_ATTACHMENT0, image, texture, 0);
            for &point in attachments {
                glow.framebuffer_renderbuffer(FRAMEBUFFER, point, RENDERBUFFER, Some(depth.name));
            }
            gl.check()?;
            if glow.check_framebuffer_status(FRAMEBUFFER) != glow::FRAMEBUFFER_COMPLETE {
                return Err(Error::Unsupported("a target with these buffer depths".into()));
            }
            Offscreen { framebuffer, colour, _depth: depth }
        };
        Ok(Self(Rc::new(Buffers { gl: gl.clone(), size, offscreen: Some(offscreen) })))
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    /// What has been drawn, bottom row at t = 0. A window has no texture.
    pub fn texture(&self) -> Option<&Texture> {
        self.0.offscreen.as_ref().map(|offscreen| &offscreen.colour)
    }

    /// Waits for the picture and copies it out, top row first.
    pub fn read(&self) -> Result<RgbImage, Error> {
        self.bind(None);
        let (width, height) = self.size().into();
        let row_bytes = width as usize * 4;
        let mut rgba = vec![0; row_bytes * height as usize];
        let (glow, pixels) = (self.0.gl.glow(), glow::PixelPackData::Slice(Some(&mut rgba)));
        // SAFETY: RGBA rows need no padding, so GL writes exactly the vector's length.
        unsafe {
            let (width, height) = (width as i32, height as i32);
            glow.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
        }
        self.0.gl.check()?;

        let mut picture = RgbImage::new(width, height);
        for (to, from) in picture.rows_mut().zip(rgba.chunks_exact(row_bytes).rev()) {
            for (to, &[r, g, b, _]) in to.zip(from.as_chunks().0) {
                to.0 = [r, g, b];
            }
        }
        Ok(picture)
    }

    /// The bits of depth that the driver really gave, which may be more than were asked for.
    pub fn granted_depth_bits(&self) -> u32 {
        self.bind(None);
        let glow = self.0.gl.glow();
        let point = if self.0.offscreen.is_some() { glow::DEPTH_ATTACHMENT } else { glow::DEPTH };
        // SAFETY: the target is bound, and each query is made of a dialect that has it.
        unsafe {
            (if self.0.gl.api() == Api::Gl33 {
                let size = glow::FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE;
                glow.get_framebuffer_attachment_parameter_i32(glow::FRAMEBUFFER, point, size)
            } else {
                glow.get_parameter_i32(glow::DEPTH_BITS)
            }) as u32
        }
    }

    /// Sends draws and clears to `viewport`, or to all of the target.
    pub(crate) fn bind(&self, viewport: Option<Rect>) {
        let glow = self.0.gl.glow();
        let Rect { corner, size } = viewport.unwrap_or(self.size().into());
        let (left, width, height) = (corner.x as i32, size.x as i32, size.y as i32);
        let bottom = self.size().y as i32 - corner.y as i32 - height;
        let framebuffer = self.0.offscreen.as_ref().map(|offscreen| offscreen.framebuffer.name);
        // SAFETY: the context is current and the name is live.
        unsafe {
            glow.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            glow.viewport(left, bottom, width, height);
            if viewport.is_some() {
                glow.enable(glow::SCISSOR_TEST);
                glow.scissor(left, bottom, width, height);
            } else {
                glow.disable(glow::SCISSOR_TEST);
            }
        }
    }

    /// Clears what was last bound: depth and stencil, and colour if one is given.
    pub(crate) fn clear_bound(gl: &Gl, colour: Option<[f32; 4]>) {
        let mut buffers = glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT;
        // SAFETY: the context is current.
        unsafe {
            if let Some([r, g, b, a]) = colour {
                gl.glow().clear_color(r, g, b, a);
                buffers |= glow::COLOR_BUFFER_BIT;
            }
            gl.glow().depth_mask(true);
            gl.glow().clear(buffers);
        }
    }
}
