//! One FBX mesh to a mesh for each of its materials, with skin weights and blend shapes.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::convert::vector;
use crate::load::assemble::origin;
use crate::load::assemble::polygon::Cutter;
use crate::load::context::Context;
use crate::load::error::Result;
use crate::load::parse::numbers::channel_byte;
use crate::mesh::Mesh;
use crate::mesh::geometry::{Geometry, Vertices};
use crate::mesh::topology::weld::bits;
use crate::model::rig::{Deformer, MorphTarget};

const REPORT_EVERY: usize = 1 << 15;
/// ufbx lists the strongest first, and more than this many make no difference that shows.
const MOST_INFLUENCES: usize = 8;

pub(super) struct Piece {
    /// Its number among a node's materials.
    pub slot: usize,
    pub mesh: Mesh,
    pub deformer: Option<Arc<Deformer>>,
}

/// Each blend channel, with the shape that it gives in full.
pub(super) fn shapes(mesh: &ufbx::Mesh) -> impl Iterator<Item = (&ufbx::BlendChannel, &ufbx::BlendShape)> {
    let channels = mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels);
    channels.filter_map(|channel| Some((channel, channel.target_shape.as_deref()?)))
}

/// `node` is the first to use it, and has its materials.
pub(super) fn read(mesh: &ufbx::Mesh, node: &ufbx::Node, context: &mut Context) -> Result<Vec<Piece>> {
    context.expect_elements(mesh.num_vertices.max(mesh.num_triangles) as u64, "vertices or triangles")?;
    let is_deformed = !mesh.skin_deformers.is_empty() || shapes(mesh).next().is_some();
    let mut pieces = Vec::new();
    for part in mesh.material_parts.iter().filter(|part| part.num_faces > 0) {
        let uvs = uv_set(mesh, node.materials.get(part.index as usize).map(|it| &**it));
        let (geometry, control_points) = geometry(mesh, &part.face_indices, uvs, context)?;
        let deformer = is_deformed.then(|| deformer(mesh, &control_points, context).map(Arc::new)).transpose()?;
        pieces.push(Piece { slot: part.index as usize, mesh: context.mesh(geometry, Mesh::from_geometry)?, deformer });
    }
    Ok(pieces)
}

/// The texture coordinates that a material's first map names, or else the mesh's first.
fn uv_set<'a>(mesh: &'a ufbx::Mesh, material: Option<&ufbx::Material>) -> &'a ufbx::VertexVec2 {
    let maps = material.into_iter().flat_map(|it| [&it.pbr.base_color, &it.pbr.emission_color, &it.pbr.normal_map]);
    let texture = maps.filter_map(|map| map.texture.as_deref()?.file_textures.first()).next();
    let named = texture.and_then(|texture| mesh.uv_sets.iter().find(|set| *set.name == *texture.uv_set));
    named.map_or(&mesh.vertex_uv, |set| &set.vertex_uv)
}

/// The value that one of a mesh's layers gives a corner, if it has the layer.
fn at<T: Copy>(values: &[T], indices: &[u32], corner: u32) -> Option<T> {
    indices.get(corner as usize).map(|&index| values.get(index as usize).or(values.first()).copied())?
}

/// Also returns the control point of each vertex, which is what deformers speak of.
fn geometry(
    mesh: &ufbx::Mesh,
    faces: &[u32],
    uvs: &ufbx::VertexVec2,
    context: &mut Context,
) -> Result<(Geometry, Vec<u32>)> {
    let mut geometry = Geometry::default();
    let mut control_points = Vec::new();
    let mut known = FxHashMap::default();
    let mut cutter = Cutter::default();
    let mut corners = Vec::new();
    // Skins take positions as they are.
    let may_shift = mesh.skin_deformers.is_empty();
    let origin = origin::among(mesh.vertices.iter().take_while(|_| may_shift).map(|&position| vector(position)));
    for (number, face) in faces.iter().map(|&face| mesh.faces[face as usize]).enumerate() {
        if number % REPORT_EVERY == 0 {
            context.go_on()?;
        }
        corners.clear();
        for corner in face.index_begin..face.index_begin + face.num_indices {
            let point = mesh.vertex_indices[corner as usize];
            let Some(&position) = mesh.vertices.get(point as usize) else { continue };
            let normal = at(&mesh.vertex_normal.values, &mesh.vertex_normal.indices, corner)
                .map(|normal| vector(normal).as_vec3());
            let uv = at(&uvs.values, &uvs.indices, corner).map(|uv| Vec2::new(uv.x as f32, 1.0 - uv.y as f32));
            let color = at(&mesh.vertex_color.values, &mesh.vertex_color.indices, corner)
                .map(|color| [color.x, color.y, color.z, 1.0].map(|channel| channel_byte(channel as f32)));
            let key = (point, normal.map(bits), uv.map(|uv| bits(uv.extend(0.0))), color);
            corners.push(*known.entry(key).or_insert_with(|| {
                let Vertices { positions, normals, uvs, colors, .. } = &mut geometry.vertices;
                positions.push((vector(position) - origin).as_vec3());
                normals.extend(normal);
                uvs.extend(uv);
                colors.extend(color);
                control_points.push(point);
                control_points.len() as u32 - 1
            }));
        }
        cutter.add(&mut geometry, &corners)?;
    }
    // Games keep masks in the vertex colours of textured meshes, and exporters leave unused ones black or white.
    let is_textured = mesh.materials.iter().any(|material| material.pbr.base_color.texture.is_some());
    let is_unused = |level: u8| geometry.vertices.colors.iter().all(|color| color[..3] == [level; 3]);
    if is_textured || is_unused(0) || is_unused(255) {
        geometry.vertices.colors = Vec::new();
    }
    Ok((Geometry { origin, ..geometry }, control_points))
}

fn deformer(mesh: &ufbx::Mesh, control_points: &[u32], context: &mut Context) -> Result<Deformer> {
    let mut deformer = Deformer::default();
    if let Some(skin) = mesh.skin_deformers.first() {
        let influence = |point: u32, set: usize| {
            let mut joints = [0; 4];
            let mut weights = Vec4::ZERO;
            let own = skin.vertices.get(point as usize).and_then(|vertex| {
                skin.weights.get(vertex.weight_begin as usize..)?.get(..vertex.num_weights as usize)
            });
            for (slot, weight) in own.unwrap_or_default().iter().skip(4 * set).take(4).enumerate() {
                joints[slot] = weight.cluster_index.try_into().unwrap_or(u16::MAX);
                weights[slot] = weight.weight as f32;
            }
            // The bone after the last stands for the mesh's own node, which a vertex without weights follows.
            if set == 0 && weights == Vec4::ZERO {
                joints[0] = skin.clusters.len().try_into().unwrap_or(u16::MAX);
                weights[0] = 1.0;
            }
            (joints, weights)
        };
        let sets = 0..skin.max_weights_per_vertex.clamp(1, MOST_INFLUENCES).div_ceil(4);
        deformer.influences =
            sets.map(|set| control_points.iter().map(|&point| influence(point, set)).collect()).collect();
    }
    for (_, shape) in shapes(mesh) {
        context.go_on()?;
        context.spend_unpacked((control_points.len() * size_of::<Vec3>()) as u64)?;
        let moved: FxHashMap<u32, ufbx::Vec3> =
            shape.offset_vertices.iter().copied().zip(shape.position_offsets.iter().copied()).collect();
        let offset = |point: &u32| moved.get(point).map_or(Vec3::ZERO, |&offset| vector(offset).as_vec3());
        deformer
            .targets
            .push(MorphTarget { positions: control_points.iter().map(offset).collect(), normals: Vec::new() });
    }
    Ok(deformer)
}
