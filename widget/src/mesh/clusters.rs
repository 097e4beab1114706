//! A mesh cut into small patches, the unit of culling and of vector work.
//!
//! Each cluster carries its own copy of its positions, sixteen to a block. Its triangles index
//! them with one byte a corner, and its line segments join neighbours in that list.

use std::ops::Range;

use glam::{Vec3, Vec3A};

use super::geometry::Vertices;
use super::morton::{self, Curve};
use super::normals::pack_normal;
use crate::basics::capacity::capacity_bytes;
use crate::bounds::Bounds;
use crate::simd::lanes::LANES;

/// The most vertices, and the most triangles, in a cluster.
pub(crate) const CLUSTER_SIZE: usize = 128;

/// Sixteen positions, one array per axis.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct PositionBlock {
    pub x: [f32; LANES],
    pub y: [f32; LANES],
    pub z: [f32; LANES],
}

impl PositionBlock {
    #[inline]
    pub fn gather(&mut self, vertices: &[u32; LANES], positions: &[Vec3]) {
        for (lane, &vertex) in vertices.iter().enumerate() {
            let position = positions[vertex as usize];
            (self.x[lane], self.y[lane], self.z[lane]) = position.into();
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Cluster {
    pub center: Vec3,
    pub radius: f32,
    blocks: Range<u32>,
    triangles: Range<u32>,
}

impl Cluster {
    /// The bounds of a unit sphere, with nothing in them.
    pub const UNIT_BALL: Self = Self { center: Vec3::ZERO, radius: 1.0, blocks: 0..0, triangles: 0..0 };
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Clusters {
    pub list: Vec<Cluster>,
    /// Around all their vertices.
    pub bounds: Bounds,
    blocks: Vec<PositionBlock>,
    /// The mesh's vertex in each lane of each block. Spare lanes repeat the last one.
    vertices: Vec<[u32; LANES]>,
    /// For clusters of triangles, the normal in each lane, from [`pack_normal`].
    normals: Vec<[u32; LANES]>,
    corners: Vec<[u8; 3]>,
    triangle_numbers: Vec<u32>,
    /// For each cluster of lines, a bit for each vertex that a segment joins to the next.
    joins: Vec<u128>,
}

impl Clusters {
    /// Clusters of nearby triangles. Those with a corner that is not finite are left out.
    pub fn of_triangles(vertices: &Vertices, triangles: &[[u32; 3]], bounds: &Bounds) -> Self {
        let positions = &vertices.positions;
        let curve = Curve::through(bounds);
        let mut keys = Vec::with_capacity(triangles.len());
        for (number, &[a, b, c]) in (0..).zip(triangles) {
            let third = |vertex: u32| Vec3A::from(positions[vertex as usize]) * (1.0 / 3.0);
            let centroid = third(a) + third(b) + third(c);
            if centroid.is_finite() {
                keys.push(curve.key(centroid.into(), number));
            }
        }
        morton::sort(&mut keys);
        let triangle_numbers: Vec<u32> = keys.iter().map(|&key| key as u32).collect();
        drop(keys);
        // In a loop of their own, the reads from all over the list overlap.
        let ordered: Vec<[u32; 3]> = triangle_numbers.iter().map(|&number| triangles[number as usize]).collect();
        let clusters = Self::of_ordered_triangles(vertices, ordered.into_iter());
        Self { triangle_numbers, ..clusters }
    }

    /// Clusters of finite triangles that are already in spatial order, with their numbers.
    pub fn of_numbered_triangles(vertices: &Vertices, triangles: &[[u32; 3]]) -> Self {
        let clusters = Self::of_ordered_triangles(vertices, triangles.iter().copied());
        Self { triangle_numbers: (0..triangles.len() as u32).collect(), ..clusters }
    }

    /// Clusters of triangles that are already in spatial order. They keep no numbers.
    pub fn of_ordered_triangles(vertices: &Vertices, triangles: impl ExactSizeIterator<Item = [u32; 3]>) -> Self {
        const ABSENT: u8 = u8::MAX;
        let Vertices { positions, normals, .. } = vertices;
        let mut clusters = Self { corners: Vec::with_capacity(triangles.len()), ..Self::default() };
        // Enough for a grid, which has two triangles for each vertex, and stores some vertices twice.
        let blocks = triangles.len() * 3 / 4 / LANES + 1;
        clusters.blocks.reserve(blocks);
        clusters.vertices.reserve(blocks);
        let mut slots = vec![ABSENT; positions.len()];
        let mut members: Vec<u32> = Vec::with_capacity(CLUSTER_SIZE);
        let mut triangle_count = 0;
        for triangle in triangles {
            if triangle_count == CLUSTER_SIZE || members.len() + 3 > CLUSTER_SIZE {
                clusters.close(&members, positions);
                members.drain(..).for_each(|vertex| slots[vertex as usize] = ABSENT);
                triangle_count = 0;
            }
            let mut corners = [0; 3];
            for (corner, vertex) in corners.iter_mut().zip(triangle) {
                let slot = &mut slots[vertex as usize];
                if *slot == ABSENT {
                    *slot = members.len() as u8;
                    members.push(vertex);
                }
                *corner = *slot;
            }
            clusters.corners.push(corners);
            triangle_count += 1;
        }
        clusters.close(&members, positions);
        let packed = |block: &[u32; LANES]| block.map(|vertex| pack_normal(normals[vertex as usize]));
        clusters.normals = clusters.vertices.iter().map(packed).collect();
        clusters.shrunk()
    }

    /// Clusters of line segments, in the order given. A path stores each of its vertices once.
    pub fn of_lines(positions: &[Vec3], lines: &[[u32; 2]]) -> Self {
        let mut clusters = Self::default();
        let mut members = Vec::new();
        let mut joins = 0;
        for &[from, to] in lines.iter().filter(|ends| ends.iter().all(|&end| positions[end as usize].is_finite())) {
            if members.len() + 2 > CLUSTER_SIZE {
                clusters.close(&members, positions);
                clusters.joins.push(std::mem::take(&mut joins));
                members.clear();
            }
            if members.last() != Some(&from) {
                members.push(from);
            }
            joins |= 1 << (members.len() - 1);
            members.push(to);
        }
        clusters.close(&members, positions);
        clusters.joins.extend((joins != 0).then_some(joins));
        clusters.shrunk()
    }

    /// Clusters of lone vertices, in the order given.
    pub fn of_points(positions: &[Vec3], points: &[u32]) -> Self {
        let mut clusters = Self::default();
        clusters.blocks.reserve_exact(points.len().div_ceil(LANES));
        clusters.vertices.reserve_exact(points.len().div_ceil(LANES));
        let mut members = Vec::new();
        for chunk in points.chunks(CLUSTER_SIZE) {
            members.clear();
            members.extend(chunk.iter().filter(|&&vertex| positions[vertex as usize].is_finite()));
            clusters.close(&members, positions);
        }
        clusters.shrunk()
    }

    /// Ends a cluster with these vertices and the triangles added since the last one.
    fn close(&mut self, members: &[u32], positions: &[Vec3]) {
        let Some(&last) = members.last() else { return };
        let first_block = self.blocks.len() as u32;
        self.blocks.resize(self.blocks.len() + members.len().div_ceil(LANES), PositionBlock::default());
        for (block, chunk) in self.blocks[first_block as usize..].iter_mut().zip(members.chunks(LANES)) {
            let mut vertices = [last; LANES];
            vertices[..chunk.len()].copy_from_slice(chunk);
            block.gather(&vertices, positions);
            self.vertices.push(vertices);
        }
        let mut min = Vec3A::INFINITY;
        let mut max = Vec3A::NEG_INFINITY;
        for &vertex in members {
            let position = Vec3A::from(positions[vertex as usize]);
            min = min.min(position);
            max = max.max(position);
        }
        self.bounds = self.bounds.union(Bounds { min: min.as_dvec3(), max: max.as_dvec3() });
        let half = max * 0.5 - min * 0.5;
        let center = Vec3::from(min + half);
        let half_diagonal = half.as_dvec3().length() as f32;
        let first_triangle = self.list.last().map_or(0, |cluster| cluster.triangles.end);
        self.list.push(Cluster {
            center,
            radius: farthest(&self.blocks[first_block as usize..], center, half_diagonal),
            blocks: first_block..self.blocks.len() as u32,
            triangles: first_triangle..self.corners.len() as u32,
        });
    }

    fn shrunk(mut self) -> Self {
        self.list.shrink_to_fit();
        self.blocks.shrink_to_fit();
        self.vertices.shrink_to_fit();
        self
    }

    #[inline]
    pub fn blocks(&self, cluster: &Cluster) -> &[PositionBlock] {
        &self.blocks[widen(&cluster.blocks)]
    }

    #[inline]
    pub fn vertices(&self, cluster: &Cluster) -> &[[u32; LANES]] {
        &self.vertices[widen(&cluster.blocks)]
    }

    #[inline]
    pub fn normals(&self, cluster: &Cluster) -> &[[u32; LANES]] {
        &self.normals[widen(&cluster.blocks)]
    }

    #[inline]
    pub fn corners(&self, cluster: &Cluster) -> &[[u8; 3]] {
        &self.corners[widen(&cluster.triangles)]
    }

    /// The mesh's own number for each triangle, from [`Self::of_triangles`].
    pub fn triangle_numbers(&self, cluster: &Cluster) -> &[u32] {
        &self.triangle_numbers[widen(&cluster.triangles)]
    }

    /// A bit for each vertex that a segment joins to the next, from [`Self::of_lines`].
    #[inline]
    pub fn joins(&self, cluster_number: usize) -> u128 {
        self.joins[cluster_number]
    }

    pub fn triangle_count(&self) -> usize {
        self.corners.len()
    }

    /// Every vertex that some cluster uses, some more than once.
    pub fn used_vertices(&self) -> &[u32] {
        self.vertices.as_flattened()
    }

    pub fn heap_bytes(&self) -> usize {
        capacity_bytes(&self.list)
            + capacity_bytes(&self.blocks)
            + capacity_bytes(&self.vertices)
            + capacity_bytes(&self.normals)
            + capacity_bytes(&self.corners)
            + capacity_bytes(&self.triangle_numbers)
            + capacity_bytes(&self.joins)
    }
}

/// The distance from `center` to the farthest position, which is known to be at most `bound`.
fn farthest(blocks: &[PositionBlock], center: Vec3, bound: f32) -> f32 {
    // Measured in bounds, the squares neither overflow nor vanish.
    let scale = bound.recip();
    let mut squares = [0.0f32; LANES];
    for block in blocks {
        for (lane, most) in squares.iter_mut().enumerate() {
            let square = ((Vec3::new(block.x[lane], block.y[lane], block.z[lane]) - center) * scale).length_squared();
            *most = if square > *most { square } else { *most };
        }
    }
    if scale.is_normal() { bound * squares.into_iter().fold(0.0, f32::max).sqrt() } else { bound }
}

#[inline]
fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
