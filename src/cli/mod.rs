//! The command line: one file a command.

mod compare;
mod info;
mod lesson;
mod probe;
mod river;
mod scenes;
mod show;
mod sphere;
mod values;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Programs about reflections, in immediate-mode OpenGL. With no command it shows the sphere.
#[derive(Parser)]
#[command(name = "mirrorpond", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    sphere: sphere::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// A mirror sphere, drawn by reverse reflection mapping
    Sphere(sphere::Arguments),
    /// A river in pixel art, whose reflections are right by geometry and still look painted
    River(river::Arguments),
    /// How the sphere is drawn, a chapter at a time
    Lesson(lesson::Arguments),
    /// The sphere beside the C++ demo, a ray tracer or a screenshot
    Compare(compare::Arguments),
    /// Numbers in place of a picture, as one JSON object
    #[command(subcommand)]
    Probe(probe::Probe),
    /// The graphics driver and what it grants, for bug reports
    Info(info::Arguments),
}

/// Options that are each valid but do not go together. Like clap's own errors, it exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command.unwrap_or(Command::Sphere(arguments.sphere)) {
        Command::Sphere(arguments) => sphere::run(arguments),
        Command::River(arguments) => river::run(arguments),
        Command::Lesson(arguments) => lesson::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Probe(probe) => probe::run(probe),
        Command::Info(arguments) => info::run(&arguments),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("mirrorpond: {error:#}");
    ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
}

/// Unlike `println!`, it does not panic when the reader has had enough.
fn print(text: impl std::fmt::Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        outcome => Ok(outcome?),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_arguments_are_consistent() {
        super::Arguments::command().debug_assert();
    }
}
