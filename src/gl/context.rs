//! The current context, and what it can do.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::panic::Location;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use glam::UVec2;
use glow::HasContext;

use super::Error;
use super::program::WeakProgram;

/// The dialects of OpenGL that we draw with, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Api {
    /// Desktop OpenGL 3.3, core profile.
    Gl33,
    /// OpenGL ES 3.0, as on a Raspberry Pi 4 or 5.
    Gles3,
    /// OpenGL ES 2.0, as on older Pis: no instancing, and 16-bit indices.
    Gles2,
}

impl Api {
    /// Every dialect, in the order to try them.
    pub const ALL: [Self; 3] = [Self::Gl33, Self::Gles3, Self::Gles2];

    /// The least major and minor version that will do.
    pub fn version(self) -> (u8, u8) {
        match self {
            Self::Gl33 => (3, 3),
            Self::Gles3 => (3, 0),
            Self::Gles2 => (2, 0),
        }
    }
}

impl fmt::Display for Api {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (major, minor) = self.version();
        let family = if *self == Self::Gl33 { "OpenGL" } else { "OpenGL ES" };
        write!(f, "{family} {major}.{minor}")
    }
}

/// What the driver says of itself.
#[derive(Debug, Clone)]
pub struct Driver {
    /// `GL_VENDOR`.
    pub vendor: String,
    /// `GL_RENDERER`.
    pub renderer: String,
    /// `GL_VERSION`, which may be later than the [`Api`] in use.
    pub version: String,
    /// The longest side of a texture or target, in pixels.
    pub max_side_px: u32,
}

impl Driver {
    /// Whether the processor is doing a GPU's work.
    pub fn is_software(&self) -> bool {
        ["llvmpipe", "softpipe", "SwiftShader"].iter().any(|name| self.renderer.contains(name))
    }
}

/// A handle to the thread's current context. Clones are cheap.
#[derive(Clone)]
pub struct Gl(Rc<Context>);

struct Context {
    glow: Arc<glow::Context>,
    api: Api,
    driver: Driver,
    shader_folder: RefCell<Option<PathBuf>>,
    programs: RefCell<Vec<WeakProgram>>,
    _owner: Box<dyn Any>,
}

impl Gl {
    /// Wraps a context made elsewhere. `owner` is dropped after the last object made from it.
    ///
    /// # Safety
    /// The context must offer `api`, and stay current on this thread until `owner` is dropped.
    pub unsafe fn new(glow: glow::Context, api: Api, owner: impl Any) -> Self {
        // SAFETY: the caller keeps the context current, and every dialect has these queries.
        let driver = unsafe {
            let limits = [glow::MAX_TEXTURE_SIZE, glow::MAX_RENDERBUFFER_SIZE];
            Driver {
                vendor: glow.get_parameter_string(glow::VENDOR),
                renderer: glow.get_parameter_string(glow::RENDERER),
                version: glow.get_parameter_string(glow::VERSION),
                max_side_px: limits
                    .iter()
                    .fold(u32::MAX, |side, &limit| side.min(glow.get_parameter_i32(limit) as u32)),
            }
        };
        Self(Rc::new(Context {
            glow: Arc::new(glow),
            api,
            driver,
            shader_folder: RefCell::default(),
            programs: RefCell::default(),
            _owner: Box::new(owner),
        }))
    }

    /// The dialect in use.
    pub fn api(&self) -> Api {
        self.0.api
    }

    /// What the driver says of itself.
    pub fn driver(&self) -> &Driver {
        &self.0.driver
    }

    /// The raw context, for libraries that draw by themselves.
    pub fn glow(&self) -> &Arc<glow::Context> {
        &self.0.glow
    }

    /// Waits until everything issued has been drawn.
    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.glow().finish() }
    }

    /// Fails if the driver has flagged an error since the last check.
    #[track_caller]
    pub fn check(&self) -> Result<(), Error> {
        // SAFETY: the context is current.
        match unsafe { self.glow().get_error() } {
            glow::NO_ERROR => Ok(()),
            code => Err(Error::Reported { code, at: Location::caller() }),
        }
    }

    /// Fails if the driver cannot draw a picture of this size.
    pub fn check_size(&self, size: UVec2) -> Result<(), Error> {
        let limit = self.driver().max_side_px;
        let fits = size.min_element() >= 1 && size.max_element() <= limit;
        if fits { Ok(()) } else { Err(Error::Size { size, limit }) }
    }

    /// From now on, a file in `folder` stands in for the embedded shader of the same name.
    pub fn read_shaders_from(&self, folder: PathBuf) {
        self.0.shader_folder.replace(Some(folder));
    }

    /// Rebuilds the programs whose files have changed, and says whether there were any. A program
    /// that fails stays as it was; see [`shader_error`](Self::shader_error).
    pub fn reload_shaders(&self) -> bool {
        let programs = self.0.programs.borrow();
        programs.iter().filter_map(WeakProgram::upgrade).filter(|p| p.reload()).count() > 0
    }

    /// Why a program is not the one that its files describe, if one is not.
    pub fn shader_error(&self) -> Option<Error> {
        self.0.programs.borrow().iter().find_map(|program| program.upgrade()?.reload_error())
    }

    pub(super) fn shader_folder(&self) -> Option<PathBuf> {
        self.0.shader_folder.borrow().clone()
    }

    pub(super) fn watch(&self, program: WeakProgram) {
        let mut programs = self.0.programs.borrow_mut();
        programs.retain(|known| known.upgrade().is_some());
        programs.push(program);
    }

    pub(super) fn has_extension(&self, name: &str) -> bool {
        self.glow().supported_extensions().contains(name)
    }
}
