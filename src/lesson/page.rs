//! The left of the slide: the title, the text, the listing and the way to other chapters.

use std::ops::RangeInclusive;

use egui::text::LayoutJob;
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, TextFormat, Ui, vec2};

use super::chapter::Chapter;
use super::chapters::{CHAPTER_COUNT, CHAPTERS};
use super::{excerpt, ink};

/// Sizes in points, on a slide of the standard size.
const MARGIN: f32 = 24.0;
const TITLE: f32 = 32.0;
const BODY: f32 = 20.5;
/// A listing is set as large as it can be unbroken, within these. Its lines are broken to keep the
/// smaller, unless it is then too tall.
const LISTING: RangeInclusive<f32> = 14.0..=18.0;
const FOOTER: f32 = 44.0;

/// What the user asked for with the pointer.
pub enum Request {
    Chapter(usize),
    ToggleListing,
}

/// With `listing_only`, the listing has the whole page.
pub fn show(
    ui: &mut Ui,
    area: Rect,
    scale: f32,
    index: usize,
    listing_only: bool,
) -> Option<Request> {
    let chapter = &CHAPTERS[index];
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 0.0, ink::PAGE);
    let (mut rest, footer) = area.split_top_bottom_at_y(area.bottom() - FOOTER * scale);
    rest = rest.shrink2(vec2(MARGIN * scale, 0.0));
    rest.min.y += 18.0 * scale;

    let title = painter.text(
        rest.min,
        Align2::LEFT_TOP,
        chapter.title,
        FontId::proportional(TITLE * scale),
        Color32::WHITE,
    );
    rest.min.y = title.bottom() + 10.0 * scale;
    if !listing_only {
        let mut text = coloured(chapter.text, BODY * scale);
        text.wrap.max_width = rest.width();
        let text = painter.layout_job(text);
        painter.galley(rest.min, text.clone(), ink::TEXT);
        rest.min.y += text.size().y + 14.0 * scale;
    }

    let toggled = listing(ui, rest.expand2(vec2(10.0 * scale, 0.0)), scale, chapter);
    navigation(ui, footer, scale, index)
        .map(Request::Chapter)
        .or(toggled.then_some(Request::ToggleListing))
}

/// Splits a chapter's text into pieces, each with the name of the thing that it is about, if any.
pub fn pieces(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    text.split(['{', '}']).zip([false, true].into_iter().cycle()).map(|(piece, marked)| {
        let (name, words) = piece.split_once('|').unwrap_or((piece, piece));
        if marked { (words, Some(name)) } else { (piece, None) }
    })
}

fn coloured(text: &str, size: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (words, name) in pieces(text) {
        let format = TextFormat::simple(
            FontId::proportional(size),
            name.and_then(ink::of).unwrap_or(ink::TEXT),
        );
        job.append(words, 0.0, TextFormat { line_height: Some((1.32 * size).round()), ..format });
    }
    job
}

/// Sets the listing as large as fits, and says whether it was clicked.
fn listing(ui: &mut Ui, room: Rect, scale: f32, chapter: &Chapter) -> bool {
    let painter = ui.painter_at(room);
    let (padding, heading) = (10.0 * scale, 22.0 * scale);
    let lines = chapter.listing.lines().unwrap_or_default();
    let inner_size = room.size() - vec2(2.0 * padding, 2.0 * padding + heading);
    let glyph_width = |size| ui.fonts_mut(|fonts| fonts.glyph_width(&FontId::monospace(size), 'm'));
    let set = |size: f32| {
        let broken = excerpt::break_lines(&lines, (inner_size.x / glyph_width(size)) as usize);
        painter.layout_job(excerpt::highlight(&broken, &FontId::monospace(size)))
    };

    let smallest = LISTING.start() * scale;
    let unbroken = smallest * inner_size.x
        / glyph_width(smallest)
        / (excerpt::code_columns(&lines) + 1) as f32;
    let mut size = unbroken.clamp(smallest, LISTING.end() * scale);
    let mut code = set(size);
    while code.size().y > inner_size.y && size > smallest / 2.0 {
        size *= 0.95;
        code = set(size);
    }

    let well = room.with_max_y(room.top() + code.size().y + 2.0 * padding + heading);
    painter.rect_filled(well, 6.0 * scale, ink::WELL);
    let (inner, small) = (well.shrink(padding), FontId::proportional(12.5 * scale));
    painter.text(
        inner.left_top(),
        Align2::LEFT_TOP,
        chapter.listing.path,
        small.clone(),
        ink::FAINT,
    );
    painter.text(inner.right_top(), Align2::RIGHT_TOP, "C: larger or smaller", small, ink::FAINT);
    painter.galley(inner.left_top() + vec2(0.0, heading), code, ink::TEXT);
    ui.interact(well, egui::Id::unique("listing"), Sense::CLICK).clicked()
}

/// A row of the chapters' numbers. Returns the one that was clicked.
fn navigation(ui: &mut Ui, footer: Rect, scale: f32, index: usize) -> Option<usize> {
    let pitch = 36.0 * scale;
    let first = Pos2::new(footer.left() + MARGIN * scale + 0.3 * pitch, footer.center().y);
    let steps = [("‹", index.saturating_sub(1)), ("›", (index + 1).min(CHAPTER_COUNT - 1))];
    let numbers = (0..CHAPTER_COUNT).map(|k| ((k + 1).to_string(), k));
    let buttons = steps.into_iter().map(|(label, k)| (label.to_string(), k)).chain(numbers);

    let mut clicked = None;
    for (slot, (label, target)) in buttons.enumerate() {
        let centre = first + vec2(slot as f32 * pitch, 0.0);
        let button = ui.interact(
            Rect::from_center_size(centre, vec2(pitch, footer.height())),
            egui::Id::unique(("chapter", slot)),
            Sense::CLICK,
        );
        let is_current = slot == index + steps.len();
        if is_current || button.hovered() {
            ui.painter().circle_filled(
                centre,
                13.0 * scale,
                if is_current { ink::TEXT } else { ink::GLASS },
            );
        }
        let colour = if is_current { ink::PAGE } else { ink::FAINT };
        ui.painter().text(
            centre,
            Align2::CENTER_CENTER,
            label,
            FontId::proportional(if slot < steps.len() { 28.0 } else { 15.0 } * scale),
            colour,
        );
        clicked =
            clicked.or(button.on_hover_text(CHAPTERS[target].title).clicked().then_some(target));
    }
    clicked
}
