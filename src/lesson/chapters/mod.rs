//! The chapters, in order.

mod behind_the_glass;
mod bisection;
mod bracket_fails;
mod cube_map;
mod depth_bits;
mod five_passes;
mod flat_mirror;
mod floor_rays;
mod floor_squares;
mod hidden_points;
mod light_path;
mod one_plane;
mod splitting;
mod winding;

use super::chapter::Chapter;

/// How many chapters the lesson has.
pub const CHAPTER_COUNT: usize = CHAPTERS.len();

pub(super) const CHAPTERS: &[Chapter] = &[
    behind_the_glass::CHAPTER,
    one_plane::CHAPTER,
    bisection::CHAPTER,
    hidden_points::CHAPTER,
    light_path::CHAPTER,
    splitting::CHAPTER,
    winding::CHAPTER,
    floor_rays::CHAPTER,
    five_passes::CHAPTER,
    depth_bits::CHAPTER,
    bracket_fails::CHAPTER,
    floor_squares::CHAPTER,
    cube_map::CHAPTER,
    flat_mirror::CHAPTER,
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::{excerpt, ink, page};

    #[test]
    fn every_listing_is_found_and_small_enough_to_read_from_the_back() {
        for Chapter { title, listing, .. } in CHAPTERS {
            let lines =
                listing.lines().unwrap_or_else(|| panic!("{title}: not in {}", listing.path));
            assert!((4..=30).contains(&lines.len()), "{title}: {} lines", lines.len());
            let broken = excerpt::break_lines(&lines, 68);
            assert!(broken.iter().all(|line| line.chars().count() <= 68), "{title}: {broken:#?}");
        }
    }

    #[test]
    fn every_thing_that_the_text_names_has_a_colour() {
        for Chapter { title, text, .. } in CHAPTERS {
            for name in page::pieces(text).filter_map(|(_, name)| name) {
                assert!(ink::of(name).is_some(), "{title}: {name}");
            }
        }
    }

    #[test]
    fn the_written_lesson_has_every_chapter_and_links_to_its_code() {
        let written = include_str!("../../../docs/reverse-reflection.md");
        for (Chapter { title, listing, .. }, number) in CHAPTERS.iter().zip(1..) {
            let (_, section) = written.split_once(&format!("## {number}. {title}")).expect(title);
            assert!(section.split("\n## ").next().unwrap().contains(listing.path), "{title}");
        }
    }
}
