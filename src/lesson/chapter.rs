//! What a chapter is made of.

use anyhow::Result;

use super::excerpt::Excerpt;
use super::figure::Figure;
use super::studio::Studio;
use crate::gl::Rect;
use crate::immediate::Batcher;

/// The words of a chapter, and how to start its figure.
pub struct Chapter {
    pub title: &'static str,
    /// `{eye}` is the word in that thing's colour, and `{eye|any words}` other words in it.
    pub text: &'static str,
    pub listing: Excerpt,
    pub open: fn() -> Box<dyn Illustration>,
}

/// A chapter's live figure.
pub trait Illustration {
    /// Offers its controls, and draws its lines and labels over what [`draw`](Self::draw) draws.
    fn annotate(&mut self, figure: &mut Figure, studio: &Studio);

    /// Draws the scene into `area`. A flat diagram has none.
    fn draw(&mut self, _gl: &mut Batcher, _area: Rect, _studio: &mut Studio) -> Result<()> {
        Ok(())
    }
}

pub fn open<I: Illustration + Default + 'static>() -> Box<dyn Illustration> {
    Box::<I>::default()
}
