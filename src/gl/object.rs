//! A GL name that deletes itself.

use glow::HasContext;

use super::{Error, Gl};

/// The kinds of name that GL hands out.
pub(super) trait Name: Copy + PartialEq {
    /// # Safety
    /// `glow` must be current, and be the context that made `self`.
    unsafe fn delete(self, glow: &glow::Context);
}

macro_rules! names {
    ($($kind:ident => $delete:ident),*) => {$(
        impl Name for glow::$kind {
            unsafe fn delete(self, glow: &glow::Context) {
                // SAFETY: passed on to the caller.
                unsafe { glow.$delete(self) }
            }
        }
    )*};
}

names! {
    NativeBuffer => delete_buffer,
    NativeFramebuffer => delete_framebuffer,
    NativeProgram => delete_program,
    NativeRenderbuffer => delete_renderbuffer,
    NativeShader => delete_shader,
    NativeTexture => delete_texture,
    NativeVertexArray => delete_vertex_array
}

pub(super) struct Object<N: Name> {
    pub gl: Gl,
    pub name: N,
}

impl<N: Name> Object<N> {
    /// Takes charge of what one of glow's `create_*` calls returned.
    pub fn own(gl: &Gl, created: Result<N, String>) -> Result<Self, Error> {
        Ok(Self { gl: gl.clone(), name: created.map_err(Error::Creation)? })
    }
}

impl<N: Name> Drop for Object<N> {
    fn drop(&mut self) {
        // SAFETY: holding `gl` has kept the context that made the name alive and current.
        unsafe { self.name.delete(self.gl.glow()) }
    }
}
