//! Builds geometry from corners, sharing the vertices that are equal.

pub(crate) mod origin;
#[cfg(feature = "_polygons")]
pub(crate) mod polygon;

use std::hash::BuildHasher;

use glam::{DVec3, Vec2, Vec3};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use crate::color::Rgb;
use crate::mesh::Mesh;
use crate::mesh::geometry::{Geometry, Vertices};
use crate::mesh::topology::weld::bits;

/// The triangles of a triangle strip, all wound as the first is.
pub(super) fn strip_triangles<T: Copy>(strip: &[T]) -> impl Iterator<Item = [T; 3]> {
    strip.windows(3).enumerate().map(|(number, three)| [three[number % 2], three[1 - number % 2], three[2]])
}

/// One corner of a primitive.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Vertex {
    pub position: Vec3,
    pub normal: Option<Vec3>,
    pub uv: Option<Vec2>,
    pub color: Option<[u8; 4]>,
}

const UNCOLORED: [u8; 4] = Rgb::UNCOLORED.opaque();

#[derive(Default)]
pub(super) struct Assembler {
    pub geometry: Geometry,
    known: HashTable<u32>,
}

type Key = ((u32, u32, u32), (u32, u32, u32), (u32, u32), [u8; 4]);

#[inline]
fn key(position: Vec3, normal: Option<&Vec3>, uv: Option<&Vec2>, color: Option<&[u8; 4]>) -> Key {
    let uv = uv.map_or((0, 0), |uv| (uv.x.to_bits(), uv.y.to_bits()));
    (bits(position), normal.map_or((0, 0, 0), |&normal| bits(normal)), uv, *color.unwrap_or(&UNCOLORED))
}

#[inline]
fn key_of(vertices: &Vertices, index: u32) -> Key {
    let index = index as usize;
    key(vertices.positions[index], vertices.normals.get(index), vertices.uvs.get(index), vertices.colors.get(index))
}

#[inline]
fn hash_of_place((x, y, z): (u32, u32, u32)) -> u64 {
    FxBuildHasher.hash_one((u64::from(x) << 32 | u64::from(y), z))
}

/// That of its place, for a vertex that has nothing else.
#[inline]
fn hash((place, normal, uv, color): Key) -> u64 {
    let color = u32::from_ne_bytes(color) ^ u32::from_ne_bytes(UNCOLORED);
    let is_bare = (normal, uv, color) == ((0, 0, 0), (0, 0), 0);
    if is_bare { hash_of_place(place) } else { FxBuildHasher.hash_one((place, normal, uv, color)) }
}

impl Assembler {
    pub fn with_capacity(vertices: usize) -> Self {
        let mut geometry = Geometry::default();
        geometry.vertices.positions.reserve(vertices);
        // A closed surface has two for each vertex.
        geometry.triangles.reserve(2 * vertices);
        Self { geometry, known: HashTable::with_capacity(vertices) }
    }

    /// The index of `vertex`, which is added if it is new.
    #[inline(always)]
    pub fn index(&mut self, vertex: Vertex) -> u32 {
        let vertices = &mut self.geometry.vertices;
        let wanted = key(vertex.position, vertex.normal.as_ref(), vertex.uv.as_ref(), vertex.color.as_ref());
        let same = |&index: &u32| key_of(vertices, index) == wanted;
        match self.known.entry(hash(wanted), same, |&index| hash(key_of(vertices, index))) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                let count = vertices.len();
                slot.insert(count as u32);
                vertices.positions.push(vertex.position);
                push_optional(&mut vertices.normals, count, vertex.normal, Vec3::ZERO);
                push_optional(&mut vertices.uvs, count, vertex.uv, Vec2::ZERO);
                push_optional(&mut vertices.colors, count, vertex.color, UNCOLORED);
                count as u32
            }
        }
    }

    /// The same for many vertices that have only a position.
    pub fn bare_indices(&mut self, wanted: &[[f32; 3]]) -> Vec<u32> {
        let Vertices { positions, normals, uvs, colors, .. } = &mut self.geometry.vertices;
        let wanted = wanted.iter().copied().map(Vec3::from_array);
        if !(normals.is_empty() && uvs.is_empty() && colors.is_empty()) {
            return wanted.map(|position| self.index(Vertex { position, ..Vertex::default() })).collect();
        }
        let index = |position: Vec3| {
            let same = |&index: &u32| bits(positions[index as usize]) == bits(position);
            let known = self
                .known
                .entry(hash_of_place(bits(position)), same, |&index| hash_of_place(bits(positions[index as usize])));
            *known
                .or_insert_with(|| {
                    positions.push(position);
                    positions.len() as u32 - 1
                })
                .get()
        };
        wanted.map(index).collect()
    }

    pub fn finish(self, origin: DVec3) -> Geometry {
        Geometry { origin, ..self.geometry }
    }

    /// Makes a mesh of finished geometry. Bare positions are known to be distinct already.
    pub fn mesh(geometry: Geometry) -> Mesh {
        let Vertices { normals, uvs, colors, .. } = &geometry.vertices;
        if normals.is_empty() && uvs.is_empty() && colors.is_empty() {
            Mesh::unwelded(geometry)
        } else {
            Mesh::from_geometry(geometry)
        }
    }
}

/// An array stays empty until some vertex has a value, and is then filled in for those without.
#[inline]
fn push_optional<T: Copy>(values: &mut Vec<T>, index: usize, value: Option<T>, absent: T) {
    if value.is_some() || !values.is_empty() {
        values.resize(index, absent);
        values.push(value.unwrap_or(absent));
    }
}
