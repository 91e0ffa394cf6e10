//! The lesson as a scene: the slide's layout, and moving between chapters.

use anyhow::{Result, ensure};
use egui::vec2;
use glam::{UVec2, uvec2};

use super::chapter::Illustration;
use super::chapters::{CHAPTER_COUNT, CHAPTERS};
use super::figure::{Figure, Keys, STRIP_HEIGHT};
use super::page::{self, Request};
use super::studio::Studio;
use crate::gl::{Gl, Rect};
use crate::immediate::{Batcher, Colour};
use crate::scene::{Clock, Input, Key, Scene};

/// The standard slide. On any other, everything keeps its proportions.
pub const LESSON_SIZE: UVec2 = uvec2(1280, 720);
/// The page's share of the slide's width. The figure has the rest.
const PAGE_SHARE: f32 = 0.5;

/// Where the lesson opens.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Options {
    /// From 1 to [`CHAPTER_COUNT`].
    pub chapter: usize,
    /// Whether to leave out the text and the listing.
    pub figure_only: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { chapter: 1, figure_only: false }
    }
}

/// The lesson.
pub struct Lesson {
    studio: Studio,
    index: usize,
    illustration: Box<dyn Illustration>,
    keys: Keys,
    figure_only: bool,
    listing_only: bool,
    /// Where the illustration was last laid out, in pixels.
    picture: Option<Rect>,
}

impl Lesson {
    /// Opens it at a chapter.
    pub fn new(gl: &Gl, Options { chapter, figure_only }: Options) -> Result<Self> {
        ensure!((1..=CHAPTER_COUNT).contains(&chapter), "the chapters are 1 to {CHAPTER_COUNT}");
        Ok(Self {
            studio: Studio::new(gl)?,
            index: chapter - 1,
            illustration: (CHAPTERS[chapter - 1].open)(),
            keys: Keys::default(),
            figure_only,
            listing_only: false,
            picture: None,
        })
    }

    fn open(&mut self, index: usize) {
        self.index = index.min(CHAPTER_COUNT - 1);
        self.illustration = (CHAPTERS[self.index].open)();
        self.keys = Keys::default();
    }

    fn lay_out(&mut self, ui: &mut egui::Ui, slide: egui::Rect) {
        let page_share = match (self.figure_only, self.listing_only) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => PAGE_SHARE,
        };
        let standard = LESSON_SIZE.as_vec2();
        let standard =
            vec2(standard.x * if self.figure_only { 1.0 - PAGE_SHARE } else { 1.0 }, standard.y);
        let scale = (slide.size() / standard).min_elem().max(0.1);
        let slide = egui::Rect::from_center_size(slide.center(), standard * scale);
        let (page, figure) = slide.split_left_right_at_fraction(page_share);

        // Before the figure, so that what is annotated and what is drawn are the same chapter.
        let request =
            (page_share > 0.0).then(|| page::show(ui, page, scale, self.index, self.listing_only));
        match request.flatten() {
            Some(Request::Chapter(index)) if index != self.index => self.open(index),
            Some(Request::ToggleListing) => self.listing_only ^= true,
            _ => {}
        }

        self.picture = (page_share < 1.0).then(|| {
            let (area, strip) =
                figure.split_top_bottom_at_y(figure.bottom() - STRIP_HEIGHT * scale);
            let [corner, end] = [area.min, area.max]
                .map(|at| (glam::vec2(at.x, at.y) * ui.pixels_per_point()).round().as_uvec2());
            self.illustration
                .annotate(&mut Figure::new(ui, area, strip, scale, self.keys), &self.studio);
            Rect { corner, size: end.saturating_sub(corner).max(UVec2::ONE) }
        });
        self.keys.nudge = egui::Vec2::ZERO;
    }
}

impl Scene for Lesson {
    fn advance_to(&mut self, time_s: f64) {
        self.studio.time_s = time_s;
    }

    fn ui(&mut self, ui: &egui::Context, _: &mut Clock) {
        let slide = ui.viewport_rect();
        let area =
            egui::Area::new(egui::Id::unique("lesson")).fixed_pos(slide.min).constrain(false);
        area.fade_in(false).show(ui, |ui| {
            ui.expand_to_include_rect(slide);
            self.lay_out(ui, slide);
        });
    }

    fn ui_is_part_of_picture(&self) -> bool {
        true
    }

    fn draw(&mut self, gl: &mut Batcher, _: UVec2) -> Result<()> {
        gl.clear(Colour::BLACK);
        gl.viewport(self.picture);
        self.picture.map_or(Ok(()), |area| self.illustration.draw(gl, area, &mut self.studio))
    }

    fn input(&mut self, input: Input, _: UVec2) {
        let Input::Key(key) = input else { return };
        match key {
            Key::PageDown | Key::Space | Key::N if self.index + 1 < CHAPTER_COUNT => {
                self.open(self.index + 1)
            }
            Key::PageUp | Key::Backspace | Key::B if self.index > 0 => self.open(self.index - 1),
            Key::Home => self.open(0),
            Key::End => self.open(CHAPTER_COUNT - 1),
            Key::R => self.open(self.index),
            Key::C => self.listing_only ^= true,
            Key::Enter => self.keys.turns += 1,
            Key::ArrowLeft => self.keys.nudge.x -= 1.0,
            Key::ArrowRight => self.keys.nudge.x += 1.0,
            Key::ArrowUp => self.keys.nudge.y -= 1.0,
            Key::ArrowDown => self.keys.nudge.y += 1.0,
            _ => {}
        }
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Space, Page Down, N", "the next chapter"),
            ("Backspace, Page Up, B", "the chapter before"),
            ("Home, End", "the first chapter, the last"),
            ("Drag, arrows", "move the slider, the ringed point or the camera"),
            ("Enter", "give the arrows to the other ringed point"),
            ("C", "the code, larger or smaller"),
            ("R", "the chapter as it opened"),
        ]
    }
}
