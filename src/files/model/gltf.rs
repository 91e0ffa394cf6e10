//! glTF 2.0, as text or binary: the default scene's triangles in their base colours, at rest.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{DMat4, Mat4, Vec2, Vec3};
use gltf::mesh::Mode;
use gltf::{Document, Gltf, Primitive, Semantic, buffer, image};
use percent_encoding::percent_decode_str;
use quantette::deps::palette::{LinSrgb, Srgb};

use super::{
    CLAY, Part, Triangle, Unfitted, check_limits, colour_bytes, companion, decode_texture,
    gltf_checks,
};

pub fn read(path: &Path) -> Result<Unfitted> {
    let (document, blob) = parse(std::fs::read(path)?)?;
    let placed = place_primitives(&document)?;

    let mut blob = blob;
    let buffers = document.buffers().map(|buffer| {
        let bytes = match buffer.source() {
            buffer::Source::Bin => blob.take().context("its binary chunk is missing")?,
            buffer::Source::Uri(uri) => fetch(path, uri)?,
        };
        ensure!(bytes.len() >= buffer.length(), "buffer {} is cut short", buffer.index());
        Ok(bytes)
    });
    let mut reader = Reader {
        path,
        buffers: buffers.collect::<Result<_>>()?,
        part_of_image: HashMap::new(),
        model: Unfitted { points: Vec::new(), parts: vec![Part::default()] },
    };
    placed.iter().try_for_each(|(primitive, transform)| reader.add(primitive, transform))?;
    Ok(reader.model)
}

fn parse(bytes: Vec<u8>) -> Result<(Document, Option<Vec<u8>>)> {
    let Gltf { document, blob } = if bytes.starts_with(b"glTF") {
        gltf_checks::glb_header(&bytes)?;
        Gltf::from_slice_without_validation(&bytes)
    } else {
        Gltf::from_slice_without_validation(encoding_rs::UTF_8.decode(&bytes).0.as_bytes())
    }
    .map_err(|cause| anyhow::anyhow!("it is not glTF 2.0: {cause}"))?;

    let mut root = document.into_json();
    // Extensions to how things are lit or sampled leave the shape, and so the model, usable.
    let changes_shape = |name: &String| name.contains("compression") || name.contains("mesh_");
    let needed = std::mem::take(&mut root.extensions_required).into_iter().find(changes_shape);
    ensure!(needed.is_none(), "it needs {}: export it again without", needed.unwrap_or_default());
    gltf_checks::references(&root)?;
    Ok((Document::from_json(root)?, blob))
}

/// Each surface in the scene, with the product of its nodes' transforms.
fn place_primitives(document: &Document) -> Result<Vec<(Primitive<'_>, DMat4)>> {
    let (mut placed, mut triangles, mut points) = (Vec::new(), 0_usize, 0_usize);
    let mut place = |mesh: Option<_>, transform| {
        for primitive in mesh.iter().flat_map(gltf::Mesh::primitives) {
            let count =
                |accessor: Option<gltf::Accessor>| accessor.map(|accessor| accessor.count());
            let positions = count(primitive.get(&Semantic::Positions)).unwrap_or(0);
            let corners = count(primitive.indices()).unwrap_or(positions);
            triangles = triangles.saturating_add(match primitive.mode() {
                Mode::Triangles => corners / 3,
                Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
                _ => continue,
            });
            points = points.saturating_add(positions);
            check_limits(triangles, points)?;
            placed.push((primitive, transform));
        }
        anyhow::Ok(())
    };

    let Some(scene) = document.default_scene().or(document.scenes().next()) else {
        document.meshes().try_for_each(|mesh| place(Some(mesh), DMat4::IDENTITY))?;
        return Ok(placed);
    };
    let mut waiting: Vec<_> = scene.nodes().map(|node| (node, DMat4::IDENTITY)).collect();
    let mut visited = vec![false; document.nodes().len()];
    while let Some((node, parent)) = waiting.pop() {
        let index = node.index();
        ensure!(
            !std::mem::replace(&mut visited[index], true),
            "node {index} is in the scene twice"
        );
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        place(node.mesh(), transform)?;
        waiting.extend(node.children().map(|child| (child, transform)));
    }
    Ok(placed)
}

/// The bytes in a `data:` address, or in a file beside the model. Never the network.
fn fetch(model: &Path, uri: &str) -> Result<Vec<u8>> {
    if uri.starts_with("data:") {
        return Ok(buffer::Data::from_source(buffer::Source::Uri(uri), None)?.0);
    }
    let name = percent_decode_str(uri).decode_utf8_lossy();
    let path = companion(model, &name).with_context(|| format!("{name} is not beside it"))?;
    std::fs::read(path).with_context(|| name.into_owned())
}

struct Reader<'a> {
    path: &'a Path,
    buffers: Vec<Vec<u8>>,
    part_of_image: HashMap<usize, Option<usize>>,
    model: Unfitted,
}

impl Reader<'_> {
    fn add(&mut self, primitive: &Primitive, transform: &DMat4) -> Result<()> {
        let material = primitive.material();
        let paint = material.pbr_metallic_roughness();
        let texture = paint.base_color_texture();
        let set = texture.as_ref().map_or(0, |texture| texture.tex_coord());
        let part =
            texture.and_then(|texture| self.part_for(&texture.texture().source()?)).unwrap_or(0);

        primitive.indices().map_or(Ok(()), |indices| gltf_checks::accessor(&indices, None))?;
        for semantic in [Semantic::Positions, Semantic::Colors(0), Semantic::TexCoords(set)] {
            primitive
                .get(&semantic)
                .map_or(Ok(()), |found| gltf_checks::accessor(&found, Some(semantic)))?;
        }

        let reader = primitive.reader(|buffer| Some(&self.buffers[buffer.index()]));
        let first = self.model.points.len();
        let positions = reader.read_positions().context("a mesh's positions have no data")?;
        self.model
            .points
            .extend(positions.map(|p| transform.transform_point3(Vec3::from(p).as_dvec3())));
        let count = self.model.points.len() - first;

        let factor = Vec3::from_slice(&paint.base_color_factor());
        let tinted = |colour: Vec3| colour_bytes(for_display(colour * factor));
        let plain = if material.index().is_some() { tinted(Vec3::ONE) } else { colour_bytes(CLAY) };
        let colours = reader.read_colors(0).into_iter().flat_map(|colours| colours.into_rgb_f32());
        let colours: Vec<_> = colours.take(count).map(|colour| tinted(colour.into())).collect();
        let tex_coords =
            reader.read_tex_coords(set).into_iter().flat_map(|coords| coords.into_f32());
        let tex_coords: Vec<_> = tex_coords.take(count).map(Vec2::from).collect();

        let indices: Vec<u32> = match primitive.indices() {
            Some(_) => {
                reader.read_indices().context("a mesh's indices have no data")?.into_u32().collect()
            }
            None => (0..count as u32).collect(),
        };
        let broken = indices.iter().find(|&&index| index as usize >= count);
        ensure!(
            broken.is_none(),
            "vertex index {} is out of range: there are {count}",
            broken.unwrap_or(&0)
        );

        let stride = if primitive.mode() == Mode::Triangles { 3 } else { 1 };
        let triangles = indices.array_windows().step_by(stride).map(|&[a, b, c]| {
            let corners =
                [if primitive.mode() == Mode::TriangleFan { indices[0] } else { a }, b, c];
            Triangle {
                corners: corners.map(|k| first as u32 + k),
                colours: corners.map(|k| colours.get(k as usize).copied().unwrap_or(plain)),
                tex_coords: corners
                    .map(|k| tex_coords.get(k as usize).copied().unwrap_or_default()),
            }
        });
        self.model.parts[part].triangles.extend(triangles);
        Ok(())
    }

    fn part_for(&mut self, image: &image::Image) -> Option<usize> {
        *self.part_of_image.entry(image.index()).or_insert_with(|| {
            let texture = match image.source() {
                image::Source::Uri { uri, .. } => decode_texture(&fetch(self.path, uri).ok()?),
                image::Source::View { view, .. } => {
                    let bytes = self.buffers[view.buffer().index()].get(view.offset()..)?;
                    decode_texture(bytes.get(..view.length())?)
                }
            };
            self.model.parts.push(Part { texture: Some(texture?), triangles: Vec::new() });
            Some(self.model.parts.len() - 1)
        })
    }
}

/// glTF's colours are linear light.
fn for_display(linear: Vec3) -> Vec3 {
    let encoded: Srgb = Srgb::from_linear(LinSrgb::new(linear.x, linear.y, linear.z));
    encoded.into_components().into()
}
