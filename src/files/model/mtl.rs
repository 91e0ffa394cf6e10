//! An OBJ's materials: `Kd` and `map_Kd`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use glam::{DVec3, Vec3};

use super::obj::{for_each_statement, numbers};
use super::{CLAY, Part, companion, decode_texture};

#[derive(Default)]
struct Material {
    colour: Option<Vec3>,
    texture: Option<PathBuf>,
}

#[derive(Default)]
pub struct Materials {
    by_name: HashMap<String, Material>,
    /// The part that holds each texture's triangles, if it could be decoded.
    part_of_texture: HashMap<PathBuf, Option<usize>>,
}

impl Materials {
    /// `names` is a list, or one name with spaces in it.
    pub fn read_libraries(&mut self, model: &Path, names: &str) -> Result<()> {
        let listed =
            || names.split_whitespace().filter_map(|name| companion(model, name)).collect();
        let paths =
            companion(model, names.trim_matches('"')).map_or_else(listed, |path| vec![path]);
        paths
            .iter()
            .try_for_each(|path| self.read(path).with_context(|| path.display().to_string()))
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        let mut name = String::new();
        for_each_statement(path, |keyword, rest| {
            if keyword == "newmtl" {
                name = rest.into();
            }
            let material = self.by_name.entry(name.clone()).or_default();
            match keyword {
                // Colours given as spectra or CIE XYZ are left plain.
                "kd" if !rest.starts_with(char::is_alphabetic) => {
                    material.colour = Some(match numbers::<3>(rest.split_whitespace())?[..] {
                        [grey] => Vec3::splat(grey as f32),
                        [r, g, b] => DVec3::new(r, g, b).as_vec3(),
                        _ => bail!("Kd needs red, green and blue"),
                    });
                }
                // Options may come before the name, and the name may have spaces.
                "map_kd" => {
                    let tails = rest.match_indices(' ').map(|(at, _)| &rest[at + 1..]);
                    material.texture =
                        [rest].into_iter().chain(tails).find_map(|name| companion(path, name));
                }
                _ => {}
            }
            Ok(())
        })
    }

    /// The part that a material's faces go in, which is added if need be, and their colour. Part 0
    /// has no texture.
    pub fn choose(&mut self, name: &str, parts: &mut Vec<Part>) -> (usize, Vec3) {
        let Some(material) = self.by_name.get(name) else { return (0, CLAY) };
        let textured = material.texture.as_ref().and_then(|path| {
            *self.part_of_texture.entry(path.clone()).or_insert_with(|| {
                let texture = decode_texture(&std::fs::read(path).ok()?)?;
                parts.push(Part { texture: Some(texture), triangles: Vec::new() });
                Some(parts.len() - 1)
            })
        });
        match textured {
            // Exporters leave any Kd beside a map, black included, and mean the map alone.
            Some(part) => (part, Vec3::ONE),
            None => (0, material.colour.unwrap_or(CLAY)),
        }
    }
}
