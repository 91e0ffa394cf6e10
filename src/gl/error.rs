//! What can go wrong between us and the driver.

use std::panic::Location;

use glam::UVec2;

/// A failure of the driver, or a request that it cannot meet.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A shader failed to load, compile or link. The text holds the driver's log and the lines it names.
    #[error("{0}")]
    Shader(String),
    /// A texture or target is empty, or larger than can be drawn.
    #[error("a size of {}x{} is outside what the graphics driver can draw, 1 to {limit} a side", size.x, size.y)]
    Size {
        /// What was asked for, in pixels.
        size: UVec2,
        /// The longest side allowed.
        limit: u32,
    },
    /// The context lacks a feature.
    #[error("the graphics driver does not offer {0}")]
    Unsupported(String),
    /// The caller's data does not fit what it was given to.
    #[error("{0}")]
    Mismatch(String),
    /// The driver would not make an object.
    #[error("the graphics driver could not make an object: {0}")]
    Creation(String),
    /// `glGetError` reported something.
    #[error("the graphics driver reports {} (noticed at {at})", describe(*code))]
    Reported {
        /// The GL error code.
        code: u32,
        /// Where it was noticed.
        at: &'static Location<'static>,
    },
}

impl Error {
    /// Whether the context is beyond use, so that there is no point in trying another frame.
    pub fn is_fatal(&self) -> bool {
        matches!(self, Self::Reported { code: glow::OUT_OF_MEMORY | glow::CONTEXT_LOST, .. })
    }
}

fn describe(code: u32) -> String {
    match code {
        glow::OUT_OF_MEMORY => "that it is out of memory".into(),
        glow::CONTEXT_LOST => "that the context was lost".into(),
        glow::INVALID_OPERATION => {
            "an invalid operation, such as a uniform of the wrong type".into()
        }
        _ => format!("error {code:#06x}"),
    }
}
