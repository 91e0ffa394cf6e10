//! Users' models, as coloured triangles.

mod gltf;
mod gltf_checks;
mod mtl;
mod obj;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec3, Vec2, Vec3};
use image::RgbImage;
use image::imageops::{FilterType, resize};

/// A model with more is refused before it is read.
pub const MAX_TRIANGLES: usize = 5_000_000;
const MAX_POINTS: usize = 3 * MAX_TRIANGLES;
/// Textures are shrunk to this. They have no mipmaps, and the model is never large on the screen.
const MAX_TEXTURE_SIDE: u32 = 1024;
/// For surfaces that name no colour.
const CLAY: Vec3 = Vec3::new(0.93, 0.82, 0.66);

/// Triangles that fit the unit sphere, centred on their bounding box.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    /// The file that it came from.
    pub path: PathBuf,
    /// The corners that the triangles name.
    pub points: Vec<Vec3>,
    /// The triangles, grouped by texture.
    pub parts: Vec<Part>,
}

/// Triangles that share a texture, or have none.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Part {
    /// Multiplies the colours. Its sides are powers of two, and its top row is at t = 0.
    pub texture: Option<Arc<RgbImage>>,
    /// The triangles, wound either way.
    pub triangles: Vec<Triangle>,
}

/// One triangle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Triangle {
    /// Its corners in [`Model::points`].
    pub corners: [u32; 3],
    /// Their colours, as a display shows them.
    pub colours: [[u8; 3]; 3],
    /// Their places in the part's texture.
    pub tex_coords: [Vec2; 3],
}

/// What a format's reader makes. Doubles, because surveys put small things far from the origin.
#[derive(Default)]
struct Unfitted {
    points: Vec<DVec3>,
    parts: Vec<Part>,
}

impl Model {
    /// Reads a Wavefront `.obj`, a `.gltf` or a `.glb`.
    ///
    /// A material or texture that is missing leaves its surfaces plain, since models are often passed
    /// around without them.
    pub fn load(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let load = || match extension.to_str() {
            Some("obj") => obj::read(path)?.fit(path),
            Some("gltf" | "glb") => gltf::read(path)?.fit(path),
            _ => bail!("a model's name must end in .obj, .gltf or .glb"),
        };
        load().with_context(|| format!("cannot load {}", path.display()))
    }
}

impl Unfitted {
    fn fit(mut self, path: &Path) -> Result<Model> {
        self.parts.retain(|part| !part.triangles.is_empty());
        ensure!(!self.parts.is_empty(), "it has no triangles");

        // Points that no triangle uses must not move the model, or cost anything to reflect.
        let (mut renumbered, mut used) = (vec![None; self.points.len()], Vec::new());
        let triangles = self.parts.iter_mut().flat_map(|part| &mut part.triangles);
        for corner in triangles.flat_map(|triangle| &mut triangle.corners) {
            *corner = *renumbered[*corner as usize].get_or_insert_with(|| {
                used.push(self.points[*corner as usize]);
                used.len() as u32 - 1
            });
        }
        ensure!(used.iter().all(|point| point.is_finite()), "a corner is not at a finite place");

        let (low, high) =
            used.iter().fold((used[0], used[0]), |(low, high), &p| (low.min(p), high.max(p)));
        let centre = low.midpoint(high);
        let radius = used.iter().map(|point| point.distance(centre)).fold(0.0, f64::max);
        ensure!(radius.is_normal(), "its size is {radius}, which cannot be scaled");
        let points = used.iter().map(|&point| ((point - centre) / radius).as_vec3()).collect();
        Ok(Model { path: path.into(), points, parts: self.parts })
    }
}

fn check_limits(triangles: usize, points: usize) -> Result<()> {
    ensure!(triangles <= MAX_TRIANGLES, "it has more than the limit of {MAX_TRIANGLES} triangles");
    ensure!(points <= MAX_POINTS, "it has more than the limit of {MAX_POINTS} vertices");
    Ok(())
}

fn colour_bytes(colour: Vec3) -> [u8; 3] {
    (colour * 255.0 + 0.5).as_u8vec3().into()
}

/// A file that the model names, if it is there. It must be a plain one: a device or a pipe could be
/// read for ever.
fn companion(model: &Path, name: &str) -> Option<PathBuf> {
    let (folder, name) =
        (std::path::absolute(model).ok()?.with_file_name(""), name.replace('\\', "/"));
    // Exporters write paths that held on their author's machine, where letter case did not matter.
    let in_any_case = |path: PathBuf| {
        let mut entries = path.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
        entries.find(|entry| entry.as_os_str().eq_ignore_ascii_case(&path))
    };
    let places = [folder.join(&name), folder.join(Path::new(&name).file_name()?)];
    let mut found = places.clone().into_iter().chain(places.into_iter().filter_map(in_any_case));
    found.find(|path| path.is_file())
}

fn decode_texture(bytes: &[u8]) -> Option<Arc<RgbImage>> {
    let picture = image::load_from_memory(bytes).ok()?.into_rgb8();
    let side = |side: u32| side.next_power_of_two().min(MAX_TEXTURE_SIDE);
    let (width, height) = (side(picture.width()), side(picture.height()));
    Some(Arc::new(resize(&picture, width, height, FilterType::Triangle)))
}
