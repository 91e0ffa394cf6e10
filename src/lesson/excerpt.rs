//! Listings, cut from the very source that was compiled.

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};

use super::ink;

const KEYWORDS: [&str; 16] = [
    "as", "dyn", "else", "fn", "for", "if", "impl", "in", "let", "match", "move", "mut", "pub",
    "return", "self", "void",
];
const KEYWORD_INK: Color32 = Color32::from_rgb(150, 158, 184);
const COMMENT_INK: Color32 = Color32::from_rgb(132, 160, 140);

/// Some functions of one file.
#[derive(Clone, Copy)]
pub struct Excerpt {
    pub path: &'static str,
    pub source: &'static str,
    pub functions: &'static [&'static str],
}

macro_rules! excerpt {
    ($path:literal, $($function:literal),+) => {
        $crate::lesson::excerpt::Excerpt {
            path: $path,
            source: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)),
            functions: &[$($function),+],
        }
    };
}
pub(super) use excerpt;

impl Excerpt {
    /// The functions with their comments, moved to the left margin. `None` if one is not in the file.
    pub fn lines(&self) -> Option<Vec<&'static str>> {
        let lines: Vec<_> = self.source.lines().collect();
        let functions = self.functions.iter().map(|name| {
            let heading = format!("fn {name}(");
            let first = lines.iter().position(|line| line.contains(&heading))?;
            let indent = lines[first].len() - lines[first].trim_start().len();
            let dedented = |line: &&'static str| line.get(indent..).unwrap_or_default();
            let last = first + lines[first..].iter().position(|line| dedented(line) == "}")?;
            let above = lines[..first].iter().map(dedented).rev();
            let start = first - above.take_while(|line| line.starts_with(['/', '#'])).count();
            Some(
                lines[start..=last]
                    .iter()
                    .map(dedented)
                    .filter(|line| !line.starts_with('#'))
                    .collect(),
            )
        });
        Some(functions.collect::<Option<Vec<Vec<_>>>>()?.join(&""))
    }
}

/// The width of the widest line that is not just a comment.
pub fn code_columns(lines: &[&str]) -> usize {
    let code = lines.iter().filter(|line| !line.trim_start().starts_with("//"));
    code.map(|line| line.chars().count()).max().unwrap_or(0)
}

/// Fits a listing into so many columns. Comments are filled, and code is broken with a hanging indent.
pub fn break_lines(lines: &[&str], columns: usize) -> Vec<String> {
    let is_prose = |line: &str| line.starts_with("/// ");
    let mut broken = Vec::new();
    for paragraph in lines.chunk_by(|a, b| is_prose(a) && is_prose(b)) {
        let more = paragraph[1..].iter().map(|line| line.trim_start_matches('/'));
        let mut rest: String = [paragraph[0]].into_iter().chain(more).collect();
        let margin = " ".repeat(rest.len() - rest.trim_start().len());
        let marker =
            ["/// ", "// "].into_iter().find(|marker| rest.trim_start().starts_with(marker));
        let hanging = margin + marker.unwrap_or("    ");

        while let Some((limit, _)) = rest.char_indices().nth(columns) {
            let fitting = &rest[..limit];
            // Code reads best broken before a comment, or at one of its joints.
            let joints = [" //", " ->", " = ", ", "].into_iter().filter(|_| marker.is_none());
            let mut places = joints
                .chain([" "])
                .filter_map(|joint| Some(fitting.rfind(joint)? + joint.find(' ')?));
            let Some(at) = places.find(|&at| at > hanging.len().max(columns / 3)) else { break };
            broken.push(rest[..at].trim_end().into());
            rest = format!("{hanging}{}", &rest[at + 1..]);
        }
        broken.push(rest);
    }
    broken
}

/// Colours a listing. Names of things get those things' colours.
pub fn highlight(lines: &[String], font: &FontId) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut append =
        |text: &str, colour| job.append(text, 0.0, TextFormat::simple(font.clone(), colour));
    for (k, line) in lines.iter().enumerate() {
        let (code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
        let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
        for piece in code.split_inclusive(is_separator) {
            let word = piece.trim_end_matches(is_separator);
            let plain = if KEYWORDS.contains(&word) { KEYWORD_INK } else { ink::TEXT };
            append(word, ink::of(word).unwrap_or(plain));
            append(&piece[word.len()..], KEYWORD_INK);
        }
        append(comment, COMMENT_INK);
        append(if k + 1 < lines.len() { "\n" } else { "" }, ink::TEXT);
    }
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lines_are_broken_at_their_joints_and_comments_are_filled() {
        let lines = ["/// One two three four five", "/// six.", "    call(first, second); // why"];
        let expected = [
            "/// One two three four",
            "/// five six.",
            "    call(first,",
            "        second); // why",
        ];
        assert_eq!(break_lines(&lines, 24), expected);
    }

    #[test]
    fn a_function_comes_whole_with_its_comment_whatever_the_line_ends() {
        let source = "impl A {\r\n    fn other() {\r\n    }\r\n\r\n    /// Why.\r\n    #[inline]\r\n    \
            pub fn wanted(a: u8) {\r\n        if a {\r\n        }\r\n    }\r\n}\r\n";
        let excerpt = |functions| Excerpt { path: "", source, functions }.lines();
        assert_eq!(
            excerpt(&["wanted"]).unwrap(),
            ["/// Why.", "pub fn wanted(a: u8) {", "    if a {", "    }", "}"]
        );
        assert_eq!(excerpt(&["wanted", "gone"]), None);
    }
}
