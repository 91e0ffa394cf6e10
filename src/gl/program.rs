//! Linked shader programs, which can be rebuilt while they are in use.

use std::cell::{Ref, RefCell};
use std::rc::{Rc, Weak};

use glam::{Mat4, Vec2, Vec3, Vec4};
use glow::HasContext;

use super::object::Object;
use super::source::Stage;
use super::{Error, Gl, ProgramSource};

macro_rules! uniforms {
    ($($variant:ident($rust:ty) $glsl:literal),*) => {
        /// A value for a shader's uniform.
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub enum Uniform {
            $(#[doc = concat!("`", $glsl, "`.")] $variant($rust)),*
        }

        $(impl From<$rust> for Uniform {
            fn from(value: $rust) -> Self {
                Self::$variant(value)
            }
        })*
    };
}

uniforms!(Float(f32) "float", Vec2(Vec2) "vec2", Vec3(Vec3) "vec3", Vec4(Vec4) "vec4", Mat4(Mat4) "mat4");

/// A shared handle to a program. Handles are equal when they name the same one.
#[derive(Clone)]
pub struct Program(Rc<Reloadable>);

pub(super) struct WeakProgram(Weak<Reloadable>);

struct Reloadable {
    gl: Gl,
    source: ProgramSource,
    linked: RefCell<Linked>,
    last_tried: RefCell<Option<[Stage; 2]>>,
    reload_error: RefCell<Option<Error>>,
}

struct Linked {
    object: Object<glow::Program>,
    inputs: Vec<(String, u32)>,
    uniforms: Vec<(String, glow::UniformLocation)>,
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl WeakProgram {
    pub fn upgrade(&self) -> Option<Program> {
        self.0.upgrade().map(Program)
    }
}

impl Program {
    /// Compiles and links `source` for the context's dialect.
    ///
    /// The embedded text is always built first. So if a file that stands in for it is broken, there is
    /// still something to draw with, and [`Gl::shader_error`] says what is wrong.
    pub fn new(gl: &Gl, source: ProgramSource) -> Result<Self, Error> {
        let embedded = source.stages(gl.api(), None)?;
        let program = Self(Rc::new(Reloadable {
            gl: gl.clone(),
            source,
            linked: RefCell::new(Linked::build(gl, &embedded)?),
            last_tried: RefCell::new(Some(embedded)),
            reload_error: RefCell::default(),
        }));
        program.reload();
        gl.watch(WeakProgram(Rc::downgrade(&program.0)));
        Ok(program)
    }

    /// Rebuilds it if its text has changed, and says whether it had.
    pub(super) fn reload(&self) -> bool {
        let Reloadable { gl, source, linked, last_tried, reload_error } = &*self.0;
        let stages = source.stages(gl.api(), gl.shader_folder().as_deref());
        if stages.as_ref().ok() == last_tried.borrow().as_ref() {
            return false;
        }
        last_tried.replace(stages.clone().ok());
        let rebuilt = stages.and_then(|stages| Linked::build(gl, &stages));
        reload_error.replace(rebuilt.map(|rebuilt| linked.replace(rebuilt)).err());
        true
    }

    pub(super) fn reload_error(&self) -> Option<Error> {
        self.0.reload_error.borrow().clone()
    }

    /// The name and location of each vertex input that it reads.
    pub(super) fn inputs(&self) -> Ref<'_, [(String, u32)]> {
        Ref::map(self.0.linked.borrow(), |linked| linked.inputs.as_slice())
    }

    pub(crate) fn bind(&self) {
        // SAFETY: the context is current and the name is live.
        unsafe { self.0.gl.glow().use_program(Some(self.0.linked.borrow().object.name)) }
    }

    /// Sets a uniform of this program, which must be bound. As in GL, one that it does not use is ignored.
    pub(crate) fn set(&self, name: &str, value: impl Into<Uniform>) {
        let linked = self.0.linked.borrow();
        let Some((_, location)) = linked.uniforms.iter().find(|(known, _)| known == name) else {
            return;
        };
        let (glow, at) = (self.0.gl.glow(), Some(location));
        // SAFETY: each slice has the length that its call reads, and GL checks the type.
        unsafe {
            match value.into() {
                Uniform::Float(x) => glow.uniform_1_f32(at, x),
                Uniform::Vec2(v) => glow.uniform_2_f32_slice(at, v.as_ref()),
                Uniform::Vec3(v) => glow.uniform_3_f32_slice(at, v.as_ref()),
                Uniform::Vec4(v) => glow.uniform_4_f32_slice(at, v.as_ref()),
                Uniform::Mat4(m) => glow.uniform_matrix_4_f32_slice(at, false, m.as_ref()),
            }
        }
    }
}

impl Linked {
    fn build(gl: &Gl, [vertex, fragment]: &[Stage; 2]) -> Result<Self, Error> {
        let glow = gl.glow();
        let shaders = [compile(gl, vertex)?, compile(gl, fragment)?];
        // SAFETY: the context is current and every name is live.
        unsafe {
            let object = Object::own(gl, glow.create_program())?;
            let program = object.name;
            for shader in &shaders {
                glow.attach_shader(program, shader.name);
            }
            glow.link_program(program);
            if !glow.get_program_link_status(program) {
                let (vertex, fragment) = (vertex.name(), fragment.name());
                let log = glow.get_program_info_log(program);
                return Err(Error::Shader(format!("{vertex} and {fragment} do not link:\n{log}")));
            }

            let inputs = (0..glow.get_active_attributes(program)).filter_map(|index| {
                let name = glow.get_active_attribute(program, index)?.name;
                glow.get_attrib_location(program, &name).map(|location| (name, location))
            });
            let uniforms = (0..glow.get_active_uniforms(program)).filter_map(|index| {
                let name = glow.get_active_uniform(program, index)?.name;
                glow.get_uniform_location(program, &name).map(|location| (name, location))
            });
            Ok(Self { inputs: inputs.collect(), uniforms: uniforms.collect(), object })
        }
    }
}

fn compile(gl: &Gl, stage: &Stage) -> Result<Object<glow::Shader>, Error> {
    let glow = gl.glow();
    // SAFETY: the context is current and the name is live.
    unsafe {
        let shader = Object::own(gl, glow.create_shader(stage.kind))?;
        glow.shader_source(shader.name, &stage.text());
        glow.compile_shader(shader.name);
        if glow.get_shader_compile_status(shader.name) {
            Ok(shader)
        } else {
            Err(stage.explain(&glow.get_shader_info_log(shader.name)))
        }
    }
}
