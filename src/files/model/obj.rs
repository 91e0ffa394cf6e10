//! Wavefront OBJ: `v`, `vt`, `f`, `mtllib` and `usemtl`. The rest says nothing about a flat-shaded surface.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::str::SplitWhitespace;

use anyhow::{Context, Result, bail, ensure};
use arrayvec::ArrayVec;
use earcut::{Earcut, utils3d::project3d_to_2d};
use encoding_rs_io::DecodeReaderBytesBuilder;
use glam::{DVec3, Vec2, Vec3, vec2};

use super::mtl::Materials;
use super::{CLAY, Part, Triangle, Unfitted, check_limits, colour_bytes};

/// Calls `statement` with each line's keyword, in lower case, and the rest of it. OBJ and MTL share this.
pub fn for_each_statement(
    path: &Path,
    mut statement: impl FnMut(&str, &str) -> Result<()>,
) -> Result<()> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
    let mut reader = BufReader::new(decoder.build(File::open(path)?));

    let (mut chunk, mut code, mut number) = (String::new(), String::new(), 0);
    while reader.read_line(&mut chunk)? > 0 {
        // A lone CR ends a line too, as on old Macs.
        for line in chunk.trim_end_matches(['\r', '\n']).split('\r') {
            number += 1;
            // A # within a word is part of a name.
            let mut hashes = line.match_indices('#').map(|(at, _)| at);
            let comment = hashes.find(|&at| !line[..at].ends_with(|c: char| !c.is_whitespace()));
            code.push_str(line[..comment.unwrap_or(line.len())].trim());
            if code.ends_with('\\') {
                code.replace_range(code.len() - 1.., " ");
                continue;
            }
            let keyword_end = code.find(char::is_whitespace).unwrap_or(code.len());
            let (keyword, rest) = code.split_at_mut(keyword_end);
            keyword.make_ascii_lowercase();
            statement(keyword, rest.trim()).with_context(|| format!("line {number}"))?;
            code.clear();
        }
        chunk.clear();
    }
    Ok(())
}

/// The first `N` words, or all if there are fewer, as finite numbers.
pub fn numbers<const N: usize>(words: SplitWhitespace) -> Result<ArrayVec<f64, N>> {
    let number = |word: &str| {
        let number = word.parse().ok().filter(|number: &f64| number.is_finite());
        number.with_context(|| format!("'{word}' is not a number such as -1.5"))
    };
    words.take(N).map(number).collect()
}

pub fn read(path: &Path) -> Result<Unfitted> {
    // Counting first refuses too large a model before its memory is taken.
    let (mut triangles, mut points, mut tex_coords) = (0, 0, 0);
    for_each_statement(path, |keyword, rest| {
        match keyword {
            "v" => points += 1,
            "vt" => tex_coords += 1,
            "f" => triangles += rest.split_whitespace().count().saturating_sub(2),
            _ => {}
        }
        check_limits(triangles, usize::max(points, tex_coords))
    })?;

    let mut reader = Reader::default();
    for_each_statement(path, |keyword, rest| match keyword {
        "v" => reader.vertex(rest),
        "vt" => reader.tex_coord(rest),
        _ => Ok(()),
    })?;
    reader.scale_byte_colours();

    // Faces come last, because they may name vertices further on.
    let (mut materials, mut part, mut colour) = (Materials::default(), 0, CLAY);
    let (mut parts, mut so_far) = (vec![Part::default()], Counts::default());
    for_each_statement(path, |keyword, rest| {
        match keyword {
            "v" => so_far.points += 1,
            "vt" => so_far.tex_coords += 1,
            "mtllib" => materials.read_libraries(path, rest)?,
            "usemtl" => (part, colour) = materials.choose(rest, &mut parts),
            "f" => reader.face(rest, so_far, colour, &mut parts[part].triangles)?,
            _ => {}
        }
        Ok(())
    })?;
    Ok(Unfitted { points: reader.points, parts })
}

#[derive(Clone, Copy, Default)]
struct Counts {
    points: usize,
    tex_coords: usize,
}

#[derive(Default)]
struct Reader {
    points: Vec<DVec3>,
    colours: Vec<Option<Vec3>>,
    tex_coords: Vec<Vec2>,
    /// The face in hand.
    corners: Vec<(usize, Vec2)>,
    earcut: Earcut<f64>,
}

impl Reader {
    /// `x y z`, then a weight that only curves use, or a colour and perhaps its opacity.
    fn vertex(&mut self, rest: &str) -> Result<()> {
        let [x, y, z, ref more @ ..] = numbers::<6>(rest.split_whitespace())?[..] else {
            bail!("a vertex needs x, y and z");
        };
        self.points.push(DVec3::new(x, y, z));
        self.colours.push((more.len() == 3).then(|| DVec3::from_slice(more).as_vec3()));
        Ok(())
    }

    fn tex_coord(&mut self, rest: &str) -> Result<()> {
        // Exporters write NaN for faces that were never unwrapped.
        let is_unset = rest.to_ascii_lowercase().contains("nan");
        let uv = if is_unset { ArrayVec::new() } else { numbers::<2>(rest.split_whitespace())? };
        let [u, v] = [0, 1].map(|k| uv.get(k).map_or(0.0, |&value| value as f32));
        // OBJ counts from the picture's bottom.
        self.tex_coords.push(vec2(u, 1.0 - v));
        Ok(())
    }

    /// Some scanners write colours from 0 to 255.
    fn scale_byte_colours(&mut self) {
        if self.colours.iter().flatten().any(|colour| colour.max_element() >= 2.0) {
            self.colours.iter_mut().flatten().for_each(|colour| *colour /= 255.0);
        }
    }

    fn face(
        &mut self,
        rest: &str,
        so_far: Counts,
        colour: Vec3,
        out: &mut Vec<Triangle>,
    ) -> Result<()> {
        self.corners.clear();
        for word in rest.split_whitespace() {
            let mut indices = word.split('/');
            let point = indices.next().unwrap_or_default();
            let point = resolve("vertex", point, so_far.points, self.points.len())?;
            // Exporters write texture indices even when they leave out what those name.
            let tex_coord = match indices
                .next()
                .filter(|index| !index.is_empty() && !self.tex_coords.is_empty())
            {
                Some(index) => {
                    self.tex_coords[resolve(
                        "texture coordinate",
                        index,
                        so_far.tex_coords,
                        self.tex_coords.len(),
                    )?]
                }
                None => Vec2::ZERO,
            };
            self.corners.push((point, tex_coord));
        }

        let mut emit = |triangle: [usize; 3]| {
            let corners = triangle.map(|k| self.corners[k]);
            out.push(Triangle {
                corners: corners.map(|(point, _)| point as u32),
                colours: corners
                    .map(|(point, _)| colour_bytes(self.colours[point].unwrap_or(colour))),
                tex_coords: corners.map(|(_, tex_coord)| tex_coord),
            });
        };
        if self.corners.len() == 3 {
            emit([0, 1, 2]);
        } else if self.corners.len() > 3 {
            // A fan would cover a concave polygon's notches.
            let outline: Vec<_> =
                self.corners.iter().map(|&(point, _)| self.points[point].to_array()).collect();
            let (mut flat, mut triangles) = (Vec::new(), Vec::<usize>::new());
            if project3d_to_2d(&outline, outline.len(), &mut flat) {
                self.earcut.earcut(flat, &[], &mut triangles);
            }
            triangles.as_chunks().0.iter().copied().for_each(emit);
        }
        Ok(())
    }
}

/// Indices count from 1, or back from the last one so far.
fn resolve(what: &str, word: &str, so_far: usize, total: usize) -> Result<usize> {
    let number: i64 =
        word.parse().ok().with_context(|| format!("'{word}' is not a {what} index"))?;
    let (index, there_are) =
        if number < 0 { (so_far as i64 + number, so_far) } else { (number - 1, total) };
    ensure!(
        (0..total as i64).contains(&index),
        "{what} index {number} is out of range: there are {there_are}, counted from 1"
    );
    Ok(index as usize)
}
