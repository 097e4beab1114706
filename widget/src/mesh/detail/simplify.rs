//! Simplifies a surface by contracting edges, in passes of growing grain.
//!
//! A pass contracts every edge that the grain allows and whose ends are still free. That needs
//! no priority queue and no adjacency, and the grain grows slowly enough that cheap edges
//! still go first. Only joined vertices merge, so thin walls and separate parts stay apart.
//!
//! Edges join *welded* vertices, one for each distinct position. Where a crease or a texture seam
//! runs through one, it stands for several vertices, which keep their own normals and coordinates.

use glam::{Vec3, Vec4};

use super::quadric::Quadric;
use super::{FEWEST_PRIMITIVES, SurfaceLevel};
use crate::basics::sort;
use crate::bounds::Bounds;
use crate::mesh::clusters::Clusters;
use crate::mesh::geometry::Vertices;
use crate::mesh::topology::weld;

/// The surface may move by this share of the grain. Silhouette samples flip in proportion.
const DRIFT: f32 = 0.035;
/// An edge's length, times the change of normal and colour along it, must fit in the grain.
const NORMAL_COST: f32 = 2.2;
const COLOR_COST: f32 = 9.0;
/// The cost of length alone: on plain surfaces, on textured ones, and along a painted seam.
const PLAIN_COST: f32 = 0.12;
const TEXTURED_COST: f32 = 0.6;
const SEAM_COST: f32 = 2.0;
/// Edges under this share of the grain may go despite noise, unless they cross a thin part.
const NOISE: f32 = 0.3;
/// Edges under this share of the grain go in any case.
const DUST: f32 = 0.04;
/// Contracting an edge across a wire or a rim moves the surface by over this share of its length.
const THIN: f32 = 0.18;
/// At full contrast an edge counts as this many more lengths against `NOISE`, so outlines in paint stay.
const NOISE_CONTRAST_COST: f32 = 2.0;

/// The first grain, as a share of the median edge. It is under 1 so that the shortest edges go first.
const FIRST_GRAIN: f32 = 0.6;
/// In radii of the mesh. A grain of zero, from edges without length, would never grow.
const FINEST_GRAIN: f32 = 1e-5;
/// In radii of the mesh. At this grain the whole mesh is only four grains across.
const COARSEST_GRAIN: f32 = 0.5;
/// A larger step needs fewer passes, but lets dear edges go before cheap ones.
const GRAIN_GROWTH: f32 = 1.5;
/// A pass that keeps more of its triangles than this was limited by the grain, not by free ends.
const STALLED_PASS: Fraction = Fraction(7, 10);
/// The most triangles that the first level keeps. It is the largest level, and saves the least.
const FIRST_LEVEL: Fraction = Fraction(1, 2);
/// The most that a later level keeps of the one before, so all levels hold at most 1.5 times the mesh.
const NEXT_LEVEL: Fraction = Fraction(2, 3);
/// A level that aims for fewer triangles than this would save too little to be worth its memory.
const FEWEST_TRIANGLES: usize = FEWEST_PRIMITIVES / 2;
/// The median edge is taken from every so many triangles. A prime seldom falls in step with a grid's rows.
const MEDIAN_STRIDE: usize = 61;

/// A numerator and a denominator, because an `f32` would round large counts.
#[derive(Clone, Copy)]
struct Fraction(usize, usize);

impl Fraction {
    fn of(self, count: usize) -> usize {
        count * self.0 / self.1
    }
}

#[derive(Clone, Copy, Default)]
struct WeldedVertex {
    /// In a space where the mesh has a radius of 1.
    position: Vec3,
    quadric: Quadric,
    /// On the rim of the mesh, where a mesh of another material may meet it.
    rim: bool,
    seam: bool,
    /// The largest step in colour to a neighbour, from 0 to 1. Moving the vertex would smear it.
    contrast: f32,
}

/// The contraction that a welded vertex took part in during the current pass.
#[derive(Clone, Copy)]
struct Contraction {
    /// The end of the edge that stays, or `FREE` if there was no contraction.
    survivor: u32,
    /// How far along the edge, toward the end that went, the survivor moved.
    share: f32,
}

const FREE: u32 = u32::MAX;

struct Simplifier {
    /// Without positions, which the welded vertices hold.
    vertices: Vertices,
    welded_index: Vec<u32>,
    welded: Vec<WeldedVertex>,
    triangles: Vec<[u32; 3]>,
}

pub(super) fn levels(vertices: &Vertices, clusters: &Clusters, bounds: &Bounds) -> Vec<SurfaceLevel> {
    let center = bounds.center().as_vec3();
    let radius = bounds.radius() as f32;
    let mut simplifier = Simplifier::new(vertices, clusters, center, radius);
    let mut grain = (FIRST_GRAIN * simplifier.typical_edge()).max(FINEST_GRAIN);
    let mut wanted = FIRST_LEVEL.of(simplifier.triangles.len());
    let mut levels = Vec::new();
    while grain < COARSEST_GRAIN && wanted >= FEWEST_TRIANGLES {
        let before = simplifier.triangles.len();
        let contractions = simplifier.contract_edges(grain);
        simplifier.apply(&contractions);
        if simplifier.triangles.len() <= wanted {
            levels.push(simplifier.level(grain * radius, center, radius));
            wanted = NEXT_LEVEL.of(simplifier.triangles.len());
        }
        // Any other pass is worth repeating at the same grain.
        if simplifier.triangles.len() > STALLED_PASS.of(before) {
            grain *= GRAIN_GROWTH;
        }
    }
    levels
}

impl Simplifier {
    fn new(source: &Vertices, clusters: &Clusters, center: Vec3, radius: f32) -> Self {
        let mut triangles = Vec::with_capacity(clusters.triangle_count());
        for cluster in &clusters.list {
            let members = clusters.vertices(cluster).as_flattened();
            triangles.extend(
                clusters.corners(cluster).iter().map(|corners| corners.map(|corner| members[usize::from(corner)])),
            );
        }
        let mut vertices = source.select(&renumber(triangles.as_flattened_mut(), source.len()));
        let positions = std::mem::take(&mut vertices.positions);
        let welded_index = weld::places(&positions);
        let normalized =
            |&position: &Vec3| WeldedVertex { position: (position - center) / radius, ..WeldedVertex::default() };
        let mut welded: Vec<WeldedVertex> = positions.iter().map(normalized).collect();
        for (vertex, &index) in (0..).zip(&welded_index) {
            welded[index as usize].seam |= vertex != index;
        }

        // Inside a surface each neighbour is met twice, so their hashes cancel except on a rim.
        let mut neighbor_hashes = vec![0u32; welded.len()];
        triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|vertex| welded_index[vertex as usize]);
            if a == b || b == c || c == a {
                return false;
            }
            let at = |index: u32| welded[index as usize].position;
            let plane = Quadric::of_plane((at(b) - at(a)).cross(at(c) - at(a)));
            let contrast =
                (0..3).map(|from| color_step(&vertices, triangle[from], triangle[(from + 1) % 3])).fold(0.0, f32::max);
            let all = hash(a) ^ hash(b) ^ hash(c);
            for corner in [a, b, c] {
                let vertex = &mut welded[corner as usize];
                vertex.quadric = vertex.quadric + plane;
                vertex.contrast = vertex.contrast.max(contrast);
                neighbor_hashes[corner as usize] ^= all ^ hash(corner);
            }
            true
        });
        for (vertex, hash) in welded.iter_mut().zip(neighbor_hashes) {
            vertex.rim = hash != 0;
        }
        Self { vertices, welded_index, welded, triangles }
    }

    #[inline]
    fn welded_at(&self, vertex: u32) -> &WeldedVertex {
        &self.welded[self.welded_index[vertex as usize] as usize]
    }

    /// The median length in a sample of the edges.
    fn typical_edge(&self) -> f32 {
        let length = |&[a, b, _]: &[u32; 3]| self.welded_at(a).position.distance(self.welded_at(b).position);
        let mut lengths: Vec<f32> = self.triangles.iter().step_by(MEDIAN_STRIDE).map(length).collect();
        sort::by_key(&mut lengths, |&length| sort::rising(length));
        lengths.get(lengths.len() / 2).copied().unwrap_or(1.0)
    }

    /// Tries the shortest edge between free corners of each triangle.
    fn contract_edges(&mut self, grain: f32) -> Vec<Contraction> {
        let mut contractions = vec![Contraction { survivor: FREE, share: 0.0 }; self.welded.len()];
        for number in 0..self.triangles.len() {
            let triangle = self.triangles[number];
            let corners = triangle.map(|vertex| self.welded_index[vertex as usize] as usize);
            let free = corners.map(|index| contractions[index].survivor == FREE);
            let mut shortest = (f32::INFINITY, 0, 0);
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                if free[from] & free[to] {
                    let length =
                        self.welded[corners[from]].position.distance_squared(self.welded[corners[to]].position);
                    if length < shortest.0 {
                        shortest = (length, from, to);
                    }
                }
            }
            let (length_squared, from, to) = shortest;
            if length_squared.is_finite()
                && let Some((merged, share)) =
                    self.merged_vertex([triangle[from], triangle[to]], length_squared.sqrt(), grain)
            {
                self.welded[corners[from]] = merged;
                let contraction = Contraction { survivor: corners[from] as u32, share };
                contractions[corners[from]] = contraction;
                contractions[corners[to]] = contraction;
            }
        }
        contractions
    }

    /// The welded vertex that would replace an edge, and how far along the edge it lies, if `grain` allows.
    #[inline]
    fn merged_vertex(&self, [from, to]: [u32; 2], length: f32, grain: f32) -> Option<(WeldedVertex, f32)> {
        let a = self.welded_at(from);
        let b = self.welded_at(to);
        let contrast = a.contrast.max(b.contrast);
        let dust = length < DUST * grain;
        let noise = length * (1.0 + NOISE_CONTRAST_COST * contrast) < NOISE * grain;
        if !dust && (a.rim || b.rim || !noise && length * self.change_along(from, to) > grain) {
            return None;
        }
        let edge = b.position - a.position;
        let painted = !(self.vertices.uvs.is_empty() && self.vertices.colors.is_empty());
        let pinned = painted && a.seam != b.seam;
        let start = if pinned { f32::from(b.seam) } else { 0.5 };
        let together = a.quadric.moved(edge * start) + b.quadric.moved(edge * (start - 1.0));
        let offset = if pinned { Vec3::ZERO } else { together.best_offset() };
        let quadric = together.moved(offset);

        let added = quadric.error - a.quadric.error - b.quadric.error;
        let keeps_thin_parts = added <= (THIN * length).powi(2) * quadric.weight();
        let stays_close = quadric.error <= (DRIFT * grain).powi(2) * quadric.weight();
        let allowed = offset.is_finite() && (dust || keeps_thin_parts && (noise || stays_close));
        allowed.then(|| {
            let position = a.position + edge * start + offset;
            let share = start + offset.dot(edge) / (length * length + f32::MIN_POSITIVE);
            let merged = WeldedVertex { position, quadric, rim: a.rim || b.rim, seam: a.seam || b.seam, contrast };
            (merged, share.clamp(0.0, 1.0))
        })
    }

    /// How visible it is, for each unit of length, to merge two vertices.
    #[inline]
    fn change_along(&self, from: u32, to: u32) -> f32 {
        let Vertices { normals, uvs, .. } = &self.vertices;
        let a = self.welded_at(from);
        let b = self.welded_at(to);
        let mut change = PLAIN_COST + NORMAL_COST * normals[from as usize].distance(normals[to as usize]);
        if !uvs.is_empty() {
            change = change.max(if a.seam && b.seam { SEAM_COST } else { TEXTURED_COST });
        }
        change + COLOR_COST * color_step(&self.vertices, from, to).max(a.contrast).max(b.contrast)
    }

    /// Drops the triangles that lost an edge, and merges the vertices at that edge's ends.
    fn apply(&mut self, contractions: &[Contraction]) {
        let survivor = |index: u32| {
            if contractions[index as usize].survivor == FREE { index } else { contractions[index as usize].survivor }
        };
        let Self { vertices, welded_index, triangles, .. } = self;
        let mut merged_into = vec![FREE; welded_index.len()];
        triangles.retain(|triangle| {
            let survivors = triangle.map(|vertex| survivor(welded_index[vertex as usize]));
            let Some(from) = (0..3).find(|&from| survivors[from] == survivors[(from + 1) % 3]) else { return true };
            let mut kept = triangle[from] as usize;
            let mut gone = triangle[(from + 1) % 3] as usize;
            if welded_index[kept] != survivors[from] {
                (kept, gone) = (gone, kept);
            }
            // One merge a vertex, or a seam would zip shut from its end.
            if merged_into[kept] == FREE && merged_into[gone] == FREE {
                merged_into[kept] = kept as u32;
                merged_into[gone] = kept as u32;
                blend(vertices, kept, gone, contractions[survivors[from] as usize].share);
            }
            false
        });
        for vertex in triangles.as_flattened_mut() {
            let merged = merged_into[*vertex as usize];
            *vertex = if merged == FREE { *vertex } else { merged };
        }

        let kept = renumber(triangles.as_flattened_mut(), welded_index.len());
        *vertices = vertices.select(&kept);
        *welded_index = kept.iter().map(|&vertex| survivor(welded_index[vertex as usize])).collect();
        let kept = renumber(welded_index, self.welded.len());
        self.welded = kept.iter().map(|&index| self.welded[index as usize]).collect();
    }

    fn level(&self, grain: f32, center: Vec3, radius: f32) -> SurfaceLevel {
        let place = |&index: &u32| self.welded[index as usize].position * radius + center;
        let vertices = Vertices { positions: self.welded_index.iter().map(place).collect(), ..self.vertices.clone() };
        let clusters = Clusters::of_ordered_triangles(&vertices, self.triangles.iter().copied());
        SurfaceLevel { grain, vertices, clusters }
    }
}

/// Scatters an index, so that a few different ones are unlikely to cancel under exclusive or.
#[inline]
fn hash(index: u32) -> u32 {
    // Odd, so that no two indices collide, and with their bits well mixed.
    const MULTIPLIERS: [u32; 2] = [0x9e37_79b1, 0x85eb_ca6b];
    // A product mixes only upward, so this brings its high bits down.
    const ROTATION: u32 = 15;
    // Index 0 would hash to 0, and leave no trace.
    (index + 1).wrapping_mul(MULTIPLIERS[0]).rotate_left(ROTATION).wrapping_mul(MULTIPLIERS[1])
}

fn levels_of(color: [u8; 4]) -> Vec4 {
    Vec4::from(color.map(f32::from))
}

/// The largest difference in any channel, from 0 to 1.
#[inline]
fn color_step(vertices: &Vertices, from: u32, to: u32) -> f32 {
    let colors = vertices.colors.get(from as usize).zip(vertices.colors.get(to as usize));
    colors.map_or(0.0, |(&from, &to)| (levels_of(from) - levels_of(to)).abs().max_element() / 255.0)
}

/// Moves the attributes of `kept` toward those of `gone`.
#[inline]
fn blend(vertices: &mut Vertices, kept: usize, gone: usize, share: f32) {
    let Vertices { normals, uvs, colors, .. } = vertices;
    normals[kept] = normals[kept].lerp(normals[gone], share).normalize_or_zero();
    if !uvs.is_empty() {
        uvs[kept] = uvs[kept].lerp(uvs[gone], share);
    }
    if !colors.is_empty() {
        let mixed = levels_of(colors[kept]).lerp(levels_of(colors[gone]), share) + 0.5;
        colors[kept] = mixed.to_array().map(|level| level as u8);
    }
}

/// Numbers `indices` afresh in order of first use, and returns the old index of each new one.
fn renumber(indices: &mut [u32], count: usize) -> Vec<u32> {
    let mut new_of_old = vec![FREE; count];
    // One spare slot lets the loop write without a branch, which would be mispredicted.
    let mut old_of_new = vec![0; count + 1];
    let mut next = 0;
    for index in indices {
        let slot = &mut new_of_old[*index as usize];
        old_of_new[next as usize] = *index;
        *slot = (*slot).min(next);
        next += u32::from(*slot == next);
        *index = *slot;
    }
    old_of_new.truncate(next as usize);
    old_of_new
}
