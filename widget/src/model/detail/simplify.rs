//! Simplifies a surface by contracting edges, in passes of growing grain.
//!
//! A pass contracts every edge that the grain allows and whose ends are still free. That needs
//! no priority queue and no adjacency, and the grain grows slowly enough that cheap edges
//! still go first. Only joined vertices merge, so thin walls and separate parts stay apart.
//!
//! A *knot* is a place on the surface. It has several vertices where a crease or a texture
//! seam runs through it, and they keep their own normals and coordinates.

use glam::{Vec3, Vec4};

use super::quadric::Quadric;
use super::{FEWEST_PRIMITIVES, SurfaceLevel};
use crate::bounds::Bounds;
use crate::model::clusters::Clusters;
use crate::model::geometry::Vertices;
use crate::model::weld;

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
const GRAIN_GROWTH: f32 = 1.5;

#[derive(Clone, Copy, Default)]
struct Knot {
    /// In a space where the mesh has a radius of 1.
    position: Vec3,
    quadric: Quadric,
    /// On the rim of the mesh, where a mesh of another material may meet it.
    rim: bool,
    seam: bool,
    /// The largest step in colour to a neighbour, from 0 to 1. Moving the knot would smear it.
    contrast: f32,
}

/// What the current pass did with a knot.
#[derive(Clone, Copy)]
struct Fate {
    /// The knot that stands for it from now on, or `FREE`.
    heir: u32,
    /// How far along the edge, toward the knot that went, the heir moved.
    share: f32,
}

const FREE: u32 = u32::MAX;

struct Surface {
    /// Without positions, which the knots hold.
    vertices: Vertices,
    knot_of: Vec<u32>,
    knots: Vec<Knot>,
    triangles: Vec<[u32; 3]>,
}

pub(super) fn levels(vertices: &Vertices, clusters: &Clusters, bounds: &Bounds) -> Vec<SurfaceLevel> {
    let (center, radius) = (bounds.center().as_vec3(), bounds.radius() as f32);
    let mut surface = Surface::new(vertices, clusters, center, radius);
    let mut grain = (0.6 * surface.typical_edge()).max(1e-5);
    // The first level waits for a half: it is the largest, and saves the least.
    let mut wanted = surface.triangles.len() / 2;
    let mut levels = Vec::new();
    while grain < 0.5 && wanted >= FEWEST_PRIMITIVES / 2 {
        let before = surface.triangles.len();
        let fates = surface.contract_edges(grain);
        surface.apply(&fates);
        if surface.triangles.len() <= wanted {
            levels.push(surface.level(grain * radius, center, radius));
            wanted = surface.triangles.len() * 2 / 3;
        }
        // A pass that was limited by free ends, not by the grain, is worth repeating.
        if surface.triangles.len() * 10 > before * 7 {
            grain *= GRAIN_GROWTH;
        }
    }
    levels
}

impl Surface {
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
        let knot_of = weld::places(&positions);
        let knot = |&position: &Vec3| Knot { position: (position - center) / radius, ..Knot::default() };
        let mut knots: Vec<Knot> = positions.iter().map(knot).collect();
        for (vertex, &knot) in (0..).zip(&knot_of) {
            knots[knot as usize].seam |= vertex != knot;
        }

        // Inside a surface each neighbour is met twice, so the marks cancel except on a rim.
        let mark = |knot: u32| (knot + 1).wrapping_mul(0x9e37_79b1).rotate_left(15).wrapping_mul(0x85eb_ca6b);
        let mut marks = vec![0u32; knots.len()];
        triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|vertex| knot_of[vertex as usize]);
            if a == b || b == c || c == a {
                return false;
            }
            let at = |knot: u32| knots[knot as usize].position;
            let plane = Quadric::of_plane((at(b) - at(a)).cross(at(c) - at(a)));
            let contrast =
                (0..3).map(|from| color_step(&vertices, triangle[from], triangle[(from + 1) % 3])).fold(0.0, f32::max);
            let all = mark(a) ^ mark(b) ^ mark(c);
            for corner in [a, b, c] {
                let knot = &mut knots[corner as usize];
                (knot.quadric, knot.contrast) = (knot.quadric + plane, knot.contrast.max(contrast));
                marks[corner as usize] ^= all ^ mark(corner);
            }
            true
        });
        for (knot, mark) in knots.iter_mut().zip(marks) {
            knot.rim = mark != 0;
        }
        Self { vertices, knot_of, knots, triangles }
    }

    #[inline]
    fn knot(&self, vertex: u32) -> &Knot {
        &self.knots[self.knot_of[vertex as usize] as usize]
    }

    /// The median length in a sample of the edges.
    fn typical_edge(&self) -> f32 {
        let length = |&[a, b, _]: &[u32; 3]| self.knot(a).position.distance(self.knot(b).position);
        let mut lengths: Vec<f32> = self.triangles.iter().step_by(61).map(length).collect();
        lengths.sort_unstable_by(f32::total_cmp);
        lengths.get(lengths.len() / 2).copied().unwrap_or(1.0)
    }

    /// Tries the shortest edge between free knots of each triangle.
    fn contract_edges(&mut self, grain: f32) -> Vec<Fate> {
        let mut fates = vec![Fate { heir: FREE, share: 0.0 }; self.knots.len()];
        for index in 0..self.triangles.len() {
            let triangle = self.triangles[index];
            let knots = triangle.map(|vertex| self.knot_of[vertex as usize] as usize);
            let free = knots.map(|knot| fates[knot].heir == FREE);
            let mut shortest = (f32::INFINITY, 0, 0);
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                if free[from] & free[to] {
                    let length = self.knots[knots[from]].position.distance_squared(self.knots[knots[to]].position);
                    if length < shortest.0 {
                        shortest = (length, from, to);
                    }
                }
            }
            let (length_squared, from, to) = shortest;
            if length_squared.is_finite()
                && let Some((knot, share)) =
                    self.contraction([triangle[from], triangle[to]], length_squared.sqrt(), grain)
            {
                self.knots[knots[from]] = knot;
                let fate = Fate { heir: knots[from] as u32, share };
                (fates[knots[from]], fates[knots[to]]) = (fate, fate);
            }
        }
        fates
    }

    /// The knot that would replace an edge, and how far along the edge it lies, if `grain` allows.
    #[inline]
    fn contraction(&self, [from, to]: [u32; 2], length: f32, grain: f32) -> Option<(Knot, f32)> {
        let (a, b) = (self.knot(from), self.knot(to));
        let contrast = a.contrast.max(b.contrast);
        let (dust, noise) = (length < DUST * grain, length * (1.0 + 2.0 * contrast) < NOISE * grain);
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
            (Knot { position, quadric, rim: a.rim || b.rim, seam: a.seam || b.seam, contrast }, share.clamp(0.0, 1.0))
        })
    }

    /// How visible it is, for each unit of length, to merge two vertices.
    #[inline]
    fn change_along(&self, from: u32, to: u32) -> f32 {
        let (Vertices { normals, uvs, .. }, a, b) = (&self.vertices, self.knot(from), self.knot(to));
        let mut change = PLAIN_COST + NORMAL_COST * normals[from as usize].distance(normals[to as usize]);
        if !uvs.is_empty() {
            change = change.max(if a.seam && b.seam { SEAM_COST } else { TEXTURED_COST });
        }
        change + COLOR_COST * color_step(&self.vertices, from, to).max(a.contrast).max(b.contrast)
    }

    /// Drops the triangles that lost an edge, and merges the vertices at that edge's ends.
    fn apply(&mut self, fates: &[Fate]) {
        let heir = |knot: u32| if fates[knot as usize].heir == FREE { knot } else { fates[knot as usize].heir };
        let Self { vertices, knot_of, triangles, .. } = self;
        let mut merged_into = vec![FREE; knot_of.len()];
        triangles.retain(|triangle| {
            let heirs = triangle.map(|vertex| heir(knot_of[vertex as usize]));
            let Some(from) = (0..3).find(|&from| heirs[from] == heirs[(from + 1) % 3]) else { return true };
            let (mut kept, mut gone) = (triangle[from] as usize, triangle[(from + 1) % 3] as usize);
            if knot_of[kept] != heirs[from] {
                (kept, gone) = (gone, kept);
            }
            // One merge a vertex, or a seam would zip shut from its end.
            if merged_into[kept] == FREE && merged_into[gone] == FREE {
                (merged_into[kept], merged_into[gone]) = (kept as u32, kept as u32);
                blend(vertices, kept, gone, fates[heirs[from] as usize].share);
            }
            false
        });
        for vertex in triangles.as_flattened_mut() {
            let merged = merged_into[*vertex as usize];
            *vertex = if merged == FREE { *vertex } else { merged };
        }

        let kept = renumber(triangles.as_flattened_mut(), knot_of.len());
        *vertices = vertices.select(&kept);
        *knot_of = kept.iter().map(|&vertex| heir(knot_of[vertex as usize])).collect();
        let kept = renumber(knot_of, self.knots.len());
        self.knots = kept.iter().map(|&knot| self.knots[knot as usize]).collect();
    }

    fn level(&self, grain: f32, center: Vec3, radius: f32) -> SurfaceLevel {
        let place = |&knot: &u32| self.knots[knot as usize].position * radius + center;
        let vertices = Vertices { positions: self.knot_of.iter().map(place).collect(), ..self.vertices.clone() };
        let clusters = Clusters::of_ordered_triangles(&vertices.positions, self.triangles.iter().copied());
        SurfaceLevel { grain, vertices, clusters }
    }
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
