//! One glTF primitive to geometry, with its skin weights and morph targets.

use glam::Vec4;

use super::data::Data;
use super::schema::Primitive;
use super::vertices::VertexSource;
use crate::color;
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::mesh::geometry::{Geometry, Vertices};
use crate::model::rig::{Deformer, MorphTarget};
use crate::model::warning::WarningKind;

const POINTS: u32 = 0;
const LINES: u32 = 1;
const LINE_LOOP: u32 = 2;
const LINE_STRIP: u32 = 3;
const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

/// The arrays that a primitive's material has a use for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Needs {
    pub uv_set: Option<u32>,
    pub tangents: bool,
}

/// `None` for a primitive without positions, which the specification says to skip.
pub(super) fn read<'a>(
    primitive: &'a Primitive,
    needs: Needs,
    data: &mut Data<'a>,
    context: &mut Context,
) -> Result<Option<(Geometry, Deformer)>> {
    let attributes = &primitive.attributes;
    let Some(&positions) = attributes.get("POSITION") else {
        context.omit(WarningKind::Damaged, "a primitive without positions is left out");
        return Ok(None);
    };
    let (mut source, indices) = VertexSource::new(primitive, positions, data, context)?;
    let vertices = Vertices {
        positions: source.vectors(attributes, "POSITION")?,
        normals: source.optional(attributes, "NORMAL")?,
        tangents: if needs.tangents { source.optional(attributes, "TANGENT")? } else { Vec::new() },
        uvs: needs.uv_set.map_or(Ok(Vec::new()), |set| source.optional(attributes, &format!("TEXCOORD_{set}")))?,
        colors: colors(primitive, &mut source)?,
    };

    let mut deformer = Deformer::default();
    for set in 0.. {
        let joints: Vec<Vec4> = source.optional(attributes, &format!("JOINTS_{set}"))?;
        let weights: Vec<Vec4> = source.optional(attributes, &format!("WEIGHTS_{set}"))?;
        if joints.is_empty() || weights.is_empty() {
            break;
        }
        deformer
            .influences
            .push(joints.iter().map(|joints| joints.to_array().map(|joint| joint as u16)).zip(weights).collect());
    }
    for target in primitive.targets.iter().flatten() {
        deformer.targets.push(MorphTarget {
            positions: source.offsets(target, "POSITION")?,
            normals: source.offsets(target, "NORMAL")?,
        });
    }

    let mode = primitive.mode.filter(|_| indices.is_none() || !source.is_compressed()).unwrap_or(TRIANGLES);
    let indices = indices.unwrap_or_else(|| (0..vertices.len() as u32).collect());
    context
        .expect_elements(indices.len() as u64 / if mode == TRIANGLES { 3 } else { 1 }, "triangles, lines and points")?;
    let mut geometry = Geometry { vertices, ..Geometry::default() };
    if connect(&mut geometry, mode, indices)? > 0 {
        context.omit(WarningKind::Damaged, "a primitive ends in the middle of a triangle or line, which is left out");
    }
    Ok(Some((geometry, deformer)))
}

fn colors(primitive: &Primitive, source: &mut VertexSource) -> Result<Vec<[u8; 4]>> {
    let numbers = source.numbers(&primitive.attributes, "COLOR_0");
    let Some((numbers, width)) = source.context.salvage_extra("a primitive's COLOR_0", numbers)?.flatten() else {
        return Ok(Vec::new());
    };
    let color = |channels: &[f32]| {
        color::encode(Vec4::from(std::array::from_fn(|at| channels.get(at).copied().unwrap_or(1.0))))
    };
    Ok(numbers.chunks(width).map(color).collect())
}

/// Returns how many indices are left over.
fn connect(geometry: &mut Geometry, mode: u32, indices: Vec<u32>) -> Result<usize> {
    let pairs = || indices.windows(2).map(|pair| [pair[0], pair[1]]);
    let threes = || indices.windows(3).enumerate();
    match mode {
        POINTS => geometry.points = indices,
        LINES => {
            geometry.lines = indices.as_chunks().0.to_vec();
            return Ok(indices.len() % 2);
        }
        LINE_STRIP => geometry.lines = pairs().collect(),
        LINE_LOOP => geometry.lines = pairs().chain(pairs().next_back().map(|[_, last]| [last, indices[0]])).collect(),
        TRIANGLES => {
            geometry.triangles = indices.as_chunks().0.to_vec();
            return Ok(indices.len() % 3);
        }
        TRIANGLE_STRIP => {
            geometry.triangles = threes().map(|(at, three)| [three[0], three[1 + at % 2], three[2 - at % 2]]).collect()
        }
        TRIANGLE_FAN => geometry.triangles = threes().map(|(_, three)| [three[1], three[2], indices[0]]).collect(),
        _ => return Err(LoadError::invalid(format_args!("a primitive's mode {mode} is not one that glTF defines"))),
    }
    Ok(0)
}
