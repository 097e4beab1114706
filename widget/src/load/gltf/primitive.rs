//! One glTF primitive to a mesh, with its skin weights and morph targets.

use glam::{Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::data::{Data, valid};
use crate::color;
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::model::geometry::{Geometry, Vertices};
use crate::model::rig::{Deformer, MorphTarget};
use crate::model::warning::WarningKind;

/// `None` for a primitive without positions, which the specification says to skip.
pub(super) fn read(
    primitive: &Primitive,
    uv_set: Option<u32>,
    needs_tangents: bool,
    data: &mut Data,
    context: &mut Context,
) -> Result<Option<(Geometry, Deformer)>> {
    let attribute = |semantic| primitive.attributes.get(&Checked::Valid(semantic)).copied();
    let Some(positions) = attribute(Semantic::Positions) else {
        context.warn(WarningKind::Damaged, "a primitive without positions is left out");
        return Ok(None);
    };
    let positions: Vec<Vec3> = data.vectors(positions, context)?;
    let mut reader = Attributes { count: positions.len(), data, context };
    let vertices = Vertices {
        positions,
        normals: reader.optional(attribute(Semantic::Normals))?,
        tangents: reader.optional(attribute(Semantic::Tangents).filter(|_| needs_tangents))?,
        uvs: reader.optional(uv_set.and_then(|set| attribute(Semantic::TexCoords(set))))?,
        colors: attribute(Semantic::Colors(0)).map_or(Ok(Vec::new()), |colors| reader.colors(colors))?,
    };

    let mut deformer = Deformer::default();
    for (joints, weights) in
        (0..).map_while(|set| attribute(Semantic::Joints(set)).zip(attribute(Semantic::Weights(set))))
    {
        let (joints, weights): (Vec<Vec4>, Vec<Vec4>) =
            (reader.optional(Some(joints))?, reader.optional(Some(weights))?);
        deformer
            .influences
            .push(joints.iter().map(|joints| joints.to_array().map(|joint| joint as u16)).zip(weights).collect());
    }
    for target in primitive.targets.iter().flatten() {
        deformer.targets.push(MorphTarget {
            positions: reader.optional(target.positions)?,
            normals: reader.optional(target.normals)?,
        });
    }

    let count = vertices.len();
    let indices = match primitive.indices {
        Some(indices) => data.numbers(indices, context, |index| index as u32)?.0,
        None => (0..count as u32).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
        return Err(LoadError::invalid(format_args!("a primitive uses vertex {index}, but has {count}")));
    }
    let mut geometry = Geometry { vertices, ..Geometry::default() };
    if connect(&mut geometry, valid(&primitive.mode, "a primitive's mode")?, indices) > 0 {
        context.warn(WarningKind::Damaged, "a primitive ends in the middle of a triangle or line, which is left out");
    }
    Ok(Some((geometry, deformer)))
}

/// Returns how many indices are left over.
fn connect(geometry: &mut Geometry, mode: Mode, indices: Vec<u32>) -> usize {
    let pairs = || indices.windows(2).map(|pair| [pair[0], pair[1]]);
    let threes = || indices.windows(3).enumerate();
    match mode {
        Mode::Points => geometry.points = indices,
        Mode::Lines => {
            geometry.lines = indices.as_chunks().0.to_vec();
            return indices.len() % 2;
        }
        Mode::LineStrip => geometry.lines = pairs().collect(),
        Mode::LineLoop => {
            geometry.lines = pairs().chain(pairs().next_back().map(|[_, last]| [last, indices[0]])).collect()
        }
        Mode::Triangles => {
            geometry.triangles = indices.as_chunks().0.to_vec();
            return indices.len() % 3;
        }
        Mode::TriangleStrip => {
            geometry.triangles = threes().map(|(at, three)| [three[0], three[1 + at % 2], three[2 - at % 2]]).collect()
        }
        Mode::TriangleFan => geometry.triangles = threes().map(|(_, three)| [three[1], three[2], indices[0]]).collect(),
    }
    0
}

/// Reads arrays that must have one element for each vertex.
struct Attributes<'a, 'b, 'c> {
    count: usize,
    data: &'a mut Data<'b>,
    context: &'a mut Context<'c>,
}

impl Attributes<'_, '_, '_> {
    fn checked<T>(&self, index: Index<Accessor>, values: Vec<T>) -> Result<Vec<T>> {
        if values.len() == self.count {
            return Ok(values);
        }
        Err(LoadError::invalid(format_args!(
            "accessor {index} has {} elements for {} vertices",
            values.len(),
            self.count
        )))
    }

    fn optional<const N: usize, T: From<[f32; N]>>(&mut self, index: Option<Index<Accessor>>) -> Result<Vec<T>> {
        let Some(index) = index else { return Ok(Vec::new()) };
        let values = self.data.vectors(index, self.context)?;
        self.checked(index, values)
    }

    fn colors(&mut self, index: Index<Accessor>) -> Result<Vec<[u8; 4]>> {
        let (numbers, width) = self.data.numbers(index, self.context, |number| number as f32)?;
        let color = |channels: &[f32]| {
            color::encode(Vec4::from(std::array::from_fn(|at| channels.get(at).copied().unwrap_or(1.0))))
        };
        self.checked(index, numbers.chunks(width).map(color).collect())
    }
}
