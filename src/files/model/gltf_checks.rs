//! The rules of glTF that the `gltf` crate relies on and does not check. It panics where they are broken.

use anyhow::{Result, ensure};
use gltf::accessor::{DataType, Dimensions};
use gltf::json::Root;
use gltf::json::validation::Checked;
use gltf::{Accessor, Semantic};

const GLB_HEADER_BYTES: usize = 12;

pub fn glb_header(bytes: &[u8]) -> Result<()> {
    let stated = bytes.get(8..GLB_HEADER_BYTES).map(bytemuck::pod_read_unaligned).map(u32::from_le);
    let is_whole =
        stated.is_some_and(|stated| (GLB_HEADER_BYTES..=bytes.len()).contains(&(stated as usize)));
    ensure!(
        is_whole,
        "its {} bytes are not the length in its header: it may be cut short",
        bytes.len()
    );
    Ok(())
}

/// What must hold before the crate's own validation.
pub fn references(root: &Root) -> Result<()> {
    for primitive in root.meshes.iter().flat_map(|mesh| &mesh.primitives) {
        if let Some(index) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) {
            ensure!(index.value() < root.accessors.len(), "accessor index {index} is out of range");
        }
    }
    for image in &root.images {
        let has_source = if image.buffer_view.is_some() {
            image.mime_type.is_some()
        } else {
            image.uri.is_some()
        };
        ensure!(has_source, "an image has neither a uri nor a buffer view with a type");
    }
    Ok(())
}

/// That `accessor` can be read as the attribute `semantic`, or as indices if there is none.
pub fn accessor(accessor: &Accessor, semantic: Option<Semantic>) -> Result<()> {
    use DataType::{F32, U8, U16, U32};
    use Dimensions::{Scalar, Vec2, Vec3, Vec4};
    let type_fits = matches!(
        (semantic, accessor.dimensions(), accessor.data_type()),
        (None, Scalar, U8 | U16 | U32)
            | (Some(Semantic::Positions), Vec3, F32)
            | (Some(Semantic::Colors(_)), Vec3 | Vec4, U8 | U16 | F32)
            | (Some(Semantic::TexCoords(_)), Vec2, U8 | U16 | F32)
    );
    let index = accessor.index();
    ensure!(type_fits, "accessor {index} has the wrong type for its use");

    let lies_in = |view: gltf::buffer::View, offset: usize, count: usize, size: usize| {
        let stride = view.stride().unwrap_or(size);
        let end = offset as u128 + stride as u128 * count.saturating_sub(1) as u128 + size as u128;
        count > 0 && stride >= size && end <= view.length() as u128 && view_fits(&view)
    };
    let (count, size) = (accessor.count(), accessor.size());
    let dense_fits =
        accessor.view().is_none_or(|view| lies_in(view, accessor.offset(), count, size));
    let sparse_fits = accessor.sparse().is_none_or(|sparse| {
        let (indices, values) = (sparse.indices(), sparse.values());
        lies_in(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())
            && lies_in(values.view(), values.offset(), sparse.count(), size)
    });
    ensure!(
        count > 0 && dense_fits && sparse_fits,
        "accessor {index} is empty or runs past its buffer"
    );
    Ok(())
}

pub fn view_fits(view: &gltf::buffer::View) -> bool {
    view.offset().checked_add(view.length()).is_some_and(|end| end <= view.buffer().length())
}
