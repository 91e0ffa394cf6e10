//! What windows and headless runs share in making a context: the chain of dialects, and its excuses.

#![allow(unsafe_code)]

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

use anyhow::{Error, Result, anyhow, ensure};
use glow::HasContext;
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::display::Display;
use glutin::prelude::GlDisplay;

use crate::gl::{Api, Gl};

const INSTALL_HINT: &str = cfg_select! {
    target_os = "linux" => "On Debian, Ubuntu and Raspberry Pi OS: \
        sudo apt install libegl1 libgl1 libgles2 libgl1-mesa-dri",
    _ => "Install the graphics driver for this computer.",
};

/// What to ask a driver for.
#[derive(Clone, Copy)]
pub enum Request {
    /// This dialect, to draw with.
    AtLeast(Api),
    /// Any version of this dialect's family, only to learn what the driver has.
    AnyVersion(Api),
}

impl Request {
    /// The dialect whose configs will do.
    pub fn config_api(self) -> Api {
        match self {
            Self::AtLeast(api) | Self::AnyVersion(api @ Api::Gl33) => api,
            Self::AnyVersion(_) => Api::Gles2,
        }
    }

    pub fn attributes(self) -> ContextAttributesBuilder {
        let (profile, (major, minor)) = match self {
            Self::AtLeast(api) => (GlProfile::Core, api.version()),
            Self::AnyVersion(Api::Gl33) => (GlProfile::Compatibility, (1, 1)),
            Self::AnyVersion(_) => (GlProfile::Compatibility, (2, 0)),
        };
        let (builder, version) =
            (ContextAttributesBuilder::new(), Some(Version::new(major, minor)));
        match self.config_api() {
            Api::Gl33 => {
                builder.with_profile(profile).with_context_api(ContextApi::OpenGl(version))
            }
            Api::Gles3 | Api::Gles2 => builder.with_context_api(ContextApi::Gles(version)),
        }
    }
}

/// A context that has just been made current, and whatever keeps it so.
pub struct Current<Owner> {
    pub display: Display,
    pub owner: Owner,
}

thread_local! {
    static IN_USE: RefCell<Weak<()>> = const { RefCell::new(Weak::new()) };
}

/// The first of `apis` that one of `backends` can make a context for.
pub fn first_context<Backend, Owner: Any>(
    apis: &[Api],
    backends: &[Backend],
    mut make_current: impl FnMut(&Backend, Request) -> Result<Current<Owner>>,
) -> Result<(Gl, Rc<Owner>)> {
    // A second context would become current, and the first one's objects would act on it.
    ensure!(IN_USE.with_borrow(Weak::strong_count) == 0, "this thread already has a GL context");

    let mut attempt = |backend, request| {
        let Current { display, owner } = make_current(backend, request)?;
        // SAFETY: the context is current.
        let glow = unsafe {
            glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name))
        };
        anyhow::Ok((glow, owner))
    };

    let mut first_failure = None;
    for backend in backends {
        for &api in apis {
            match attempt(backend, Request::AtLeast(api)) {
                Ok((glow, owner)) if offers(&glow, api) => {
                    let (owner, in_use) = (Rc::new(owner), Rc::new(()));
                    IN_USE.set(Rc::downgrade(&in_use));
                    // SAFETY: the version was checked, and `IN_USE` keeps the context current.
                    let gl = unsafe { Gl::new(glow, api, (owner.clone(), in_use)) };
                    return Ok((gl, owner));
                }
                Ok(_) => {}
                Err(failure) => first_failure = first_failure.or(Some(failure)),
            }
        }
    }

    let mut pairs = backends.iter().flat_map(|backend| apis.iter().map(move |&api| (backend, api)));
    let found = pairs.find_map(|(backend, api)| {
        let (glow, _owner) = attempt(backend, Request::AnyVersion(api)).ok()?;
        // SAFETY: the context is current while its owner lives.
        Some([glow::VERSION, glow::RENDERER].map(|key| unsafe { glow.get_parameter_string(key) }))
    });
    Err(excuse(apis, found, first_failure))
}

/// Some drivers answer a request that they cannot meet with an older context.
fn offers(glow: &glow::Context, api: Api) -> bool {
    let (found, (major, minor)) = (glow.version(), api.version());
    found.is_embedded == (api != Api::Gl33)
        && (found.major, found.minor) >= (major.into(), minor.into())
}

fn excuse(apis: &[Api], found: Option<[String; 2]>, failure: Option<Error>) -> Error {
    let needed = apis.iter().map(Api::to_string).collect::<Vec<_>>().join(" or ");
    match (found, failure) {
        (Some([version, renderer]), _) => anyhow!(
            "the graphics driver is too old: {needed} is needed, and {renderer} offers {version}. \
             Update the driver{}.",
            if apis.len() < Api::ALL.len() { ", or try --api auto" } else { "" }
        ),
        (None, Some(cause)) => anyhow!("no driver offers {needed} ({cause:#}). {INSTALL_HINT}"),
        (None, None) => anyhow!("no OpenGL library or driver could be loaded. {INSTALL_HINT}"),
    }
}
