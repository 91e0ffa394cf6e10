//! Shader text: where it comes from, how a stage is put together, and how its errors read.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

use super::{Api, Error};

/// A file of GLSL, written for 330 core and 300 es at once, with no `#version` line.
#[derive(Debug, Clone, Copy)]
pub struct Shader {
    /// Its file name: for errors, and for [`Gl::read_shaders_from`](super::Gl::read_shaders_from).
    pub name: &'static str,
    /// Its text.
    pub text: &'static str,
}

/// Embeds a file from `glsl/`.
macro_rules! shader {
    ($name:literal) => {
        $crate::gl::Shader {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/glsl/", $name)),
        }
    };
}
pub(crate) use shader;

/// What a program is built from. Each stage is its files in order, shared code first.
#[derive(Debug, Clone, Default)]
pub struct ProgramSource {
    /// The vertex stage.
    pub vertex: Vec<Shader>,
    /// The fragment stage, which sets `frag_colour`.
    pub fragment: Vec<Shader>,
    /// What follows `#define` in both stages: `"TEXTURED"`, `"WAVES 8"`.
    pub defines: Vec<String>,
}

/// The text of one stage, ready to compile.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Stage {
    pub kind: u32,
    preamble: String,
    files: Vec<(&'static str, Cow<'static, str>)>,
}

impl ProgramSource {
    pub(super) fn stages(&self, api: Api, folder: Option<&Path>) -> Result<[Stage; 2], Error> {
        let version = match api {
            Api::Gl33 => "330 core",
            Api::Gles3 => "300 es",
            Api::Gles2 => "100",
        };
        let stage = |kind, marker, shaders: &[Shader]| {
            let defines = self.defines.iter().map(String::as_str).chain([marker]);
            let defines: String = defines.map(|define| format!("#define {define}\n")).collect();
            let files = [&shader!("header.glsl")].into_iter().chain(shaders);
            let files = files.map(|shader| Ok((shader.name, shader.load(folder)?)));
            let preamble = format!("#version {version}\n{defines}");
            Ok(Stage { kind, preamble, files: files.collect::<Result<_, Error>>()? })
        };
        Ok([
            stage(glow::VERTEX_SHADER, "VERTEX_STAGE", &self.vertex)?,
            stage(glow::FRAGMENT_SHADER, "FRAGMENT_STAGE", &self.fragment)?,
        ])
    }
}

impl Shader {
    fn load(&self, folder: Option<&Path>) -> Result<Cow<'static, str>, Error> {
        let Some(path) = folder.map(|folder| folder.join(self.name)).filter(|path| path.exists())
        else {
            return Ok(self.text.into());
        };
        match std::fs::read(&path) {
            Ok(bytes) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned().into()),
            Err(cause) => Err(Error::Shader(format!("cannot read {}: {cause}", path.display()))),
        }
    }
}

impl Stage {
    /// Comments are left out, since old drivers refuse anything but ASCII even there.
    pub fn text(&self) -> String {
        let lines = self.preamble.lines().chain(self.lines().map(|(.., line)| line));
        let code = lines.map(|line| line.split_once("//").map_or(line, |(code, _)| code));
        code.flat_map(|code| [code, "\n"]).collect()
    }

    pub fn name(&self) -> &'static str {
        self.files.last().map_or("", |(name, _)| name)
    }

    /// The driver's log, with the file, line number and text of each line that it names.
    pub fn explain(&self, log: &str) -> Error {
        let mut message = format!("{} does not compile:", self.name());
        for complaint in log.lines().filter(|line| !line.trim().is_empty()) {
            let first_line = self.preamble.lines().count() + 1;
            let named = line_named_in(complaint)
                .and_then(|line| self.lines().nth(line.checked_sub(first_line)?));
            if let Some((file, number, text)) = named {
                let _ = write!(message, "\n{file}:{number} | {}", text.trim());
            }
            let _ = write!(message, "\n    {complaint}");
        }
        Error::Shader(message)
    }

    fn lines(&self) -> impl Iterator<Item = (&'static str, usize, &str)> {
        self.files.iter().flat_map(|(name, text)| {
            text.lines().zip(1..).map(move |(line, number)| (*name, number, line))
        })
    }
}

/// Drivers write `0:12(3):`, `0(12) :` or `ERROR: 0:12:`. The line is always the second number.
fn line_named_in(complaint: &str) -> Option<usize> {
    let mut numbers = complaint.split(|c: char| !c.is_ascii_digit()).filter(|s| !s.is_empty());
    (numbers.next()? == "0").then(|| numbers.next()?.parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_found_in_each_vendors_log() {
        for log in ["0:12(3): error: x", "0(12) : error C1008: x", "ERROR: 0:12: 'x' : undeclared"]
        {
            assert_eq!(line_named_in(log), Some(12), "{log}");
        }
        assert_eq!(line_named_in("ERROR: 2 compilation errors in 5 lines"), None);
    }
}
