//! Vertex normals for meshes that have none: smooth, except across creases.
//!
//! A vertex on a crease is split into one vertex for each side. The copies are appended, so
//! that the caller's vertex numbers stay valid.

use fearless_simd::Simd;
use glam::{Vec3, Vec3A, Vec3Swizzles};

use super::geometry::Geometry;
use crate::basics::sort;
use crate::simd::lanes::Vec3x16;
use crate::simd::vector::{F32x16, I32x16, U32x16};

/// Faces that meet at more than 38 degrees form a crease.
pub(crate) const CREASE_COSINE: f32 = 0.788;
/// Faces within half that angle of a common direction cannot form a crease with each other.
const HALF_CREASE_COSINE: f32 = 0.9455;

/// With fewer, a cone has true creases. Most vertices of a rough scan have fewer too, and stay as they are.
const FEWEST_FACES_AT_A_TIP: usize = 9;

/// The unit normal of a triangle, or zero. `scale` brings the mesh to about unit size, where
/// the squares of its areas neither overflow nor vanish.
#[inline]
pub(crate) fn face_normal([a, b, c]: [Vec3; 3], scale: f32) -> Vec3A {
    Vec3A::from((b - a) * scale).cross(Vec3A::from((c - a) * scale)).normalize_or_zero()
}

/// Each component of a packed normal is a signed number of this many bits, which is right to a
/// tenth of a degree.
const NORMAL_BITS: u32 = 10;
const NORMAL_STEPS: f32 = ((1 << (NORMAL_BITS - 1)) - 1) as f32;

/// A vector no longer than 1, in one number.
#[inline]
pub(crate) fn pack_normal(normal: Vec3) -> u32 {
    // Added to this, a small number is rounded, and lies in the lowest bits in two's complement.
    const ROUNDER: f32 = (3 << 22) as f32;
    let bits = |part: f32| (part * NORMAL_STEPS + ROUNDER).to_bits() & ((1 << NORMAL_BITS) - 1);
    if normal.is_nan() {
        0
    } else {
        bits(normal.x) | bits(normal.y) << NORMAL_BITS | bits(normal.z) << (2 * NORMAL_BITS)
    }
}

#[inline(always)]
pub(crate) fn unpack_normals<S: Simd>(packed: U32x16<S>) -> Vec3x16<S> {
    const SPARE_BITS: u32 = u32::BITS - NORMAL_BITS;
    let packed: I32x16<S> = packed.bitcast();
    let x = (packed << SPARE_BITS >> SPARE_BITS).to_float();
    let y = (packed << (SPARE_BITS - NORMAL_BITS) >> SPARE_BITS).to_float();
    let z = (packed << (SPARE_BITS - 2 * NORMAL_BITS) >> SPARE_BITS).to_float();
    Vec3x16 { x, y, z } * F32x16::splat(packed.simd, NORMAL_STEPS.recip())
}

/// A face's share in the normal at each corner. It grows with the face's size, and with the
/// corner's angle so that it does not matter which way a quad was cut.
#[inline]
fn corner_shares([a, b, c]: [Vec3; 3], scale: f32) -> [Vec3A; 3] {
    let normal = Vec3A::from((b - a) * scale).cross(Vec3A::from((c - b) * scale));
    // Each lane is the edge that leaves one corner.
    let edges = |corners: Vec3A| (corners.yzx() - corners) * scale;
    let x = edges(Vec3A::new(a.x, b.x, c.x));
    let y = edges(Vec3A::new(a.y, b.y, c.y));
    let z = edges(Vec3A::new(a.z, b.z, c.z));
    let lengths = (x * x + y * y + z * z).sqrt();
    let weights = (x * x.zxy() + y * y.zxy() + z * z.zxy()) / (lengths * lengths.zxy()) + 1.001;
    if !weights.is_finite() {
        return [Vec3A::ZERO; 3];
    }
    [normal * weights.x, normal * weights.y, normal * weights.z]
}

/// Fills in `geometry`'s normals, and returns the vertex that each appended one was split from.
/// `place` maps each vertex to the first at the same position.
pub(crate) fn generate(geometry: &mut Geometry, place: &[u32], scale: f32) -> Vec<u32> {
    let mut sums = vec![Vec3A::ZERO; place.len()];
    for &triangle in &geometry.triangles {
        let shares = corner_shares(geometry.corners(triangle), scale);
        for (vertex, share) in triangle.into_iter().zip(shares) {
            sums[place[vertex as usize] as usize] += share;
        }
    }
    geometry.vertices.normals = place.iter().map(|&place| sums[place as usize].normalize_or_zero().into()).collect();
    drop(sums);

    let corners = corners_at_creases(geometry, place, scale);
    let mut splitter =
        Splitter { geometry, place, scale, split_from: Vec::new(), sides: Vec::new(), members: Vec::new() };
    for around in corners.chunk_by(|a, b| a.place == b.place) {
        splitter.split(around);
    }
    splitter.split_from
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Corner {
    place: u32,
    triangle: u32,
    number: u8,
}

/// The corners around every place whose faces do not all point about the same way, by place.
fn corners_at_creases(geometry: &Geometry, place: &[u32], scale: f32) -> Vec<Corner> {
    let mut creased = vec![false; place.len()];
    for &triangle in &geometry.triangles {
        let [a, b, c] = geometry.corners(triangle);
        let face = ((b - a) * scale).cross((c - a) * scale);
        let least = HALF_CREASE_COSINE * face.length();
        for vertex in triangle {
            let smooth = geometry.vertices.normals[vertex as usize];
            if face.dot(smooth) < least {
                creased[place[vertex as usize] as usize] = true;
            }
        }
    }
    let mut corners = Vec::new();
    for (triangle, vertices) in (0..).zip(&geometry.triangles) {
        for (number, &vertex) in (0..).zip(vertices) {
            let place = place[vertex as usize];
            if creased[place as usize] {
                corners.push(Corner { place, triangle, number });
            }
        }
    }
    sort::by_key(&mut corners, |corner| corner.place.into());
    corners
}

/// Faces around one place that are shaded as one smooth surface.
struct Side {
    direction: Vec3A,
    sum: Vec3A,
}

/// One corner's vertex, side, and whether its face is wound against that side.
type Member = (u32, usize, bool);

struct Splitter<'a> {
    geometry: &'a mut Geometry,
    place: &'a [u32],
    scale: f32,
    split_from: Vec<u32>,
    sides: Vec<Side>,
    members: Vec<(Member, Corner)>,
}

impl Splitter<'_> {
    fn split(&mut self, around: &[Corner]) {
        self.sides.clear();
        self.members.clear();
        for &corner in around {
            let triangle = self.geometry.triangles[corner.triangle as usize];
            let points = self.geometry.corners(triangle);
            let face = face_normal(points, self.scale);
            if face != Vec3A::ZERO {
                let share = corner_shares(points, self.scale)[usize::from(corner.number)];
                let (side, reversed) = self.join_side(face, share);
                self.members.push(((triangle[usize::from(corner.number)], side, reversed), corner));
            }
        }
        if self.sides.len() > 1 && self.members.len() >= FEWEST_FACES_AT_A_TIP {
            self.round_off_tip();
        }
        self.members.sort_unstable();

        let mut previous_vertex = None;
        for group in self.members.chunk_by(|a, b| a.0 == b.0) {
            let (original, side, reversed) = group[0].0;
            let vertices = &mut self.geometry.vertices;
            let mut vertex = original;
            if previous_vertex.replace(original) == Some(original) {
                vertex = vertices.len() as u32;
                vertices.duplicate(original);
                self.split_from.push(original);
            }
            let side = &self.sides[side];
            let normal = Vec3::from(side.sum.normalize_or(side.direction));
            vertices.normals[vertex as usize] = if reversed { -normal } else { normal };
            for (_, corner) in group {
                self.geometry.triangles[corner.triangle as usize][usize::from(corner.number)] = vertex;
            }
        }
    }

    /// At a cone's tip the faces turn a long way without a crease, so sides end at smooth edges, which
    /// would show as creases. There, each face gets a side of its own.
    fn round_off_tip(&mut self) {
        let geometry = &*self.geometry;
        let face =
            |corner: Corner| face_normal(geometry.corners(geometry.triangles[corner.triangle as usize]), self.scale);
        // A neighbour may have been split already.
        let place = |vertex: usize| {
            self.place[vertex.checked_sub(self.place.len()).map_or(vertex, |copy| self.split_from[copy] as usize)]
        };
        let spokes_of = |&((_, side, _), corner): &(Member, Corner)| {
            let triangle = geometry.triangles[corner.triangle as usize];
            [1, 2].map(|step| (place(triangle[(usize::from(corner.number) + step) % 3] as usize), side, corner))
        };
        let mut spokes: Vec<_> = self.members.iter().flat_map(spokes_of).collect();
        sort::by_key(&mut spokes, |&(end, side, _)| sort::pair(end, side as u32));
        let mut is_round = vec![false; self.sides.len()];
        for pair in spokes.windows(2) {
            let [(end, side, corner), (other_end, other_side, other)] = [pair[0], pair[1]];
            if end == other_end && side != other_side && face(corner).dot(face(other)).abs() >= CREASE_COSINE {
                is_round[side] = true;
                is_round[other_side] = true;
            }
        }
        for ((_, side, reversed), corner) in self.members.iter_mut().filter(|((_, side, _), _)| is_round[*side]) {
            *side = self.sides.len();
            *reversed = false;
            self.sides.push(Side { direction: face(*corner), sum: Vec3A::ZERO });
        }
    }

    /// Winding is ignored, so that a mesh with randomly flipped faces is smooth all the same.
    fn join_side(&mut self, face: Vec3A, share: Vec3A) -> (usize, bool) {
        let near = |side: &Side| side.direction.dot(face).abs() >= CREASE_COSINE;
        let index = self.sides.iter().position(near).unwrap_or_else(|| {
            self.sides.push(Side { direction: face, sum: Vec3A::ZERO });
            self.sides.len() - 1
        });
        let side = &mut self.sides[index];
        let reversed = side.direction.dot(face) < 0.0;
        side.sum += if reversed { -share } else { share };
        side.direction = side.sum.normalize_or(side.direction);
        (index, reversed)
    }
}
