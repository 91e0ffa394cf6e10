//! `mirrorpond lesson`.

use anyhow::Result;
use glam::uvec2;

use super::show::ShowArguments;
use crate::host::Exhibit;
use crate::lesson::{CHAPTER_COUNT, LESSON_SIZE, Lesson, Options};
use crate::scene::{Clock, Key};
use crate::sphere::OPENING_TIME_S;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// The chapter to open
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=CHAPTER_COUNT as i64))]
    chapter: u8,
    /// Leave out the text and the code, for slides of your own
    #[arg(long)]
    figure_only: bool,
    #[command(flatten)]
    show: ShowArguments,
}

pub fn exhibit(options: Options, clock: Clock) -> Exhibit {
    Exhibit::new("Lesson", clock, move |gl| Lesson::new(gl, options)).on_key(Key::F5)
}

pub fn run(Arguments { chapter, figure_only, show }: Arguments) -> Result<()> {
    let size = if figure_only { LESSON_SIZE / uvec2(2, 1) } else { LESSON_SIZE };
    let options = Options { chapter: chapter.into(), figure_only };
    show.show(&show.settings(size), exhibit(options, show.clock(OPENING_TIME_S)))
}
