//! The attributes of the vertices that are being drawn, in the slots of their screen positions.

use glam::{Mat3A, Vec3, Vec4};

use crate::color;
use crate::mesh::normals::pack_normal;
use crate::raster::geometry::detail::MeshLevel;
use crate::raster::geometry::draw::Draw;
use crate::raster::geometry::material::DrawMaterial;
use crate::raster::geometry::transform::{ClusterInView, SLOTS};
use crate::raster::plan::Plan;
use crate::simd::lanes::LANES;

/// A triangle, as three slots.
pub(crate) type Slots = [u8; 3];

#[derive(Debug)]
pub(crate) struct Attributes {
    /// The mesh's vertex. For a clipped triangle, the corner of the whole one with the same number.
    /// They are filled in only for flat normals and normal maps.
    pub vertices: [u32; SLOTS],
    /// From [`pack_normal`], if the cluster's own will not do.
    normals: [u32; SLOTS],
    /// Takes packed normals to camera space.
    pub normal_matrix: Mat3A,
    /// `u`, `v` and 1. These two are filled in only if the material uses them.
    pub uvs: [Vec4; SLOTS],
    pub colors: [Vec4; SLOTS],
    /// In the mesh's space, if it has any and they are used.
    pub tangents: [Vec4; SLOTS],
}

impl Default for Attributes {
    fn default() -> Self {
        let zeros = [0; SLOTS];
        let normal_matrix = Mat3A::IDENTITY;
        Self {
            vertices: zeros,
            normals: zeros,
            normal_matrix,
            uvs: [Vec4::Z; SLOTS],
            colors: [Vec4::ONE; SLOTS],
            tangents: [Vec4::ZERO; SLOTS],
        }
    }
}

impl Attributes {
    /// Takes those of a whole cluster, and returns its packed normals.
    pub fn load<'a>(
        &'a mut self,
        plan: &Plan,
        &ClusterInView { instance, level, cluster, .. }: &ClusterInView<'a>,
        draw: &Draw,
        material: &DrawMaterial,
    ) -> &'a [[u32; LANES]] {
        let vertices = level.clusters.vertices(cluster).as_flattened();
        let members = || vertices.iter().map(|&vertex| vertex as usize);
        if plan.flat_normals || material.shows_relief {
            self.vertices[..vertices.len()].copy_from_slice(vertices);
        }
        if material.textures_of.is_some() {
            self.uvs.iter_mut().zip(members()).for_each(|(slot, vertex)| *slot = uv(&level, vertex));
        }
        if material.shows_relief && !level.shape.tangents.is_empty() {
            self.tangents.iter_mut().zip(members()).for_each(|(slot, vertex)| *slot = level.shape.tangents[vertex]);
        }
        if material.vertex_colors {
            self.colors
                .iter_mut()
                .zip(members())
                .for_each(|(slot, vertex)| *slot = color::decode(level.paint.colors[vertex]));
        }
        if instance.can_use_packed_normals {
            self.normal_matrix = draw.normal_matrix;
            return level.clusters.normals(cluster);
        }
        self.normal_matrix = Mat3A::IDENTITY;
        for (slot, vertex) in self.normals.iter_mut().zip(members()) {
            *slot = pack_normal(normal(&level, draw, vertex));
        }
        self.normals[..vertices.len()].as_chunks().0
    }

    /// Sets one slot to a point of a triangle, given by its vertices and their weights. Returns the
    /// packed normal there.
    pub fn blend(
        &mut self,
        slot: u8,
        level: &MeshLevel,
        draw: &Draw,
        material: &DrawMaterial,
        point: ([u32; 3], Vec3),
    ) -> u32 {
        let slot = usize::from(slot);
        let (vertices, weights) = point;
        let corners = || vertices.into_iter().map(|vertex| vertex as usize).zip(weights.to_array());
        self.vertices[slot] = vertices[slot % 3];
        self.normal_matrix = Mat3A::IDENTITY;
        if material.textures_of.is_some() {
            self.uvs[slot] = corners().map(|(vertex, weight)| uv(level, vertex) * weight).sum();
        }
        if material.shows_relief && !level.shape.tangents.is_empty() {
            self.tangents[slot] = corners().map(|(vertex, weight)| level.shape.tangents[vertex] * weight).sum();
        }
        if material.vertex_colors {
            self.colors[slot] =
                corners().map(|(vertex, weight)| color::decode(level.paint.colors[vertex]) * weight).sum();
        }
        pack_normal(corners().map(|(vertex, weight)| normal(level, draw, vertex) * weight).sum())
    }
}

/// In camera space.
#[inline(always)]
fn normal(level: &MeshLevel, draw: &Draw, vertex: usize) -> Vec3 {
    (draw.normal_matrix * level.shape.normals[vertex]).normalize_or_zero()
}

#[inline(always)]
fn uv(level: &MeshLevel, vertex: usize) -> Vec4 {
    level.paint.uvs[vertex].extend(1.0).extend(0.0)
}
