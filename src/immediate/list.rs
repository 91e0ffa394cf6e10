//! Display lists: geometry that is recorded once and stays on the GPU.

use std::marker::PhantomData;
use std::rc::Rc;

use super::Geometry;
use super::upload::Uploaded;
use crate::gl::{Api, Error, Gl, Stream, Usage, VertexArray, VertexLayout};

/// A shared handle to geometry on the GPU. It holds no state: see
/// [`Batcher::call_list`](super::Batcher::call_list).
#[derive(Clone)]
pub struct List(pub(super) Rc<Uploaded>);

impl List {
    /// Uploads `geometry`, which is not needed afterwards.
    pub fn new<V: VertexLayout>(gl: &Gl, geometry: &Geometry<V>) -> Result<Self, Error> {
        // The core profile takes indices only while a vertex array is bound.
        let vertex_array = VertexArray::new(gl)?;
        vertex_array.bind();
        let mut uploaded = Uploaded::new::<V>(gl)?;
        uploaded.fill(geometry, Usage::Never, &mut Default::default());
        gl.check()?;
        Ok(Self(Rc::new(uploaded)))
    }
}

pub(super) type InstanceStream = Rc<Stream>;

/// An array on the GPU with one `I` for each copy of a list: see
/// [`Batcher::call_list_instanced`](super::Batcher::call_list_instanced).
pub struct Instances<I> {
    pub(super) stream: InstanceStream,
    pub(super) count: usize,
    element: PhantomData<I>,
}

impl<I: VertexLayout> Instances<I> {
    /// Uploads `values`. Their number is fixed from then on. GLES 2.0 cannot do this.
    pub fn new(gl: &Gl, values: &[I]) -> Result<Self, Error> {
        if gl.api() == Api::Gles2 {
            return Err(Error::Unsupported(format!("instancing, which needs {}", Api::Gles3)));
        }
        let stream = Stream::new::<I>(gl)?;
        stream.buffer.fill(bytemuck::cast_slice(values), Usage::InPart);
        gl.check()?;
        Ok(Self { stream: Rc::new(stream), count: values.len(), element: PhantomData })
    }
}
