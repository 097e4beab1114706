//! A cluster's vertices onto the screen, sixteen at a time.

use fearless_simd::Simd;
use glam::{IVec2, Mat4};

use super::detail::MeshLevel;
use super::instances::Instance;
use super::vertex::{GUARD_BAND, ONE, SUBPIXEL_BITS, ScreenVertex};
use crate::mesh::clusters::{CLUSTER_SIZE, Cluster, PositionBlock};
use crate::raster::target::Region;
use crate::simd::lanes::LANES;
use crate::simd::transpose::{rows, transposed};
use crate::simd::vector::{F32x16, I32x16, U16x32, U32x16};
use crate::simd::vectorized;

/// Every one-byte index is in range, so none is checked.
pub(crate) const SLOTS: usize = 256;

/// The samples that a cluster can cover, and its greatest nearness.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Footprint {
    pub region: Region,
    pub nearest: f32,
}

/// The vertices of one cluster.
#[derive(Debug, Clone)]
#[repr(align(64))]
pub(crate) struct ScreenVertices {
    /// In fixed point.
    pub x: [i32; SLOTS],
    pub y: [i32; SLOTS],
    pub depth: [f32; SLOTS],
    /// The next sample at or after the vertex, kept within the limits: x low and y high.
    pub next_sample: [i32; SLOTS],
    /// The bits of `x` and `y`, then `depth` and the bits of a packed normal, so that one load fetches a vertex.
    records: [[f32; 4]; SLOTS],
    /// The positions of a deformed cluster.
    moved: [PositionBlock; CLUSTER_SIZE / LANES],
}

impl Default for ScreenVertices {
    fn default() -> Self {
        let zeros = [0; SLOTS];
        let moved = Default::default();
        Self { x: zeros, y: zeros, depth: [0.0; SLOTS], next_sample: zeros, records: [[0.0; 4]; SLOTS], moved }
    }
}

/// A cluster, and all that it takes to project it.
#[derive(Clone, Copy)]
pub(crate) struct ClusterInView<'a> {
    pub instance: &'a Instance,
    pub level: MeshLevel<'a>,
    pub cluster: &'a Cluster,
    pub to_clip: &'a Mat4,
    pub near_w: f32,
}

impl ScreenVertices {
    /// Returns the footprint within `limits`, or `None` if some vertex needs clipping. Such a
    /// vertex gets a depth of 0.
    #[inline(always)]
    pub fn project<S: Simd>(&mut self, simd: S, source: &ClusterInView, limits: Region) -> Option<Footprint> {
        vectorized!(simd, {
            let ClusterInView { instance, level, cluster, to_clip, near_w } = *source;
            let mut blocks = level.clusters.blocks(cluster);
            if instance.is_deformed() {
                for (block, vertices) in self.moved.iter_mut().zip(level.clusters.vertices(cluster)) {
                    block.gather(vertices, &level.shape.positions);
                }
                blocks = &self.moved[..blocks.len()];
            }
            let Region { start, end } = limits;
            let matrix = to_clip.transpose().to_cols_array_2d();
            // The halves of `next_sample`, each in a lane of its own.
            let mut least = U16x32::splat(simd, u16::MAX);
            let mut most = U16x32::splat(simd, 0);
            let mut nearest = F32x16::splat(simd, 0.0);
            let mut all_inside = nearest.simd_eq(0.0);
            for (index, block) in blocks.iter().enumerate().take(CLUSTER_SIZE / LANES) {
                let position = [
                    F32x16::load_array(simd, block.x),
                    F32x16::load_array(simd, block.y),
                    F32x16::load_array(simd, block.z),
                ];
                let w = dot(&matrix[3], &position);
                let inverse_w = F32x16::splat(simd, 1.0) / w;
                let x = dot(&matrix[0], &position) * inverse_w;
                let y = dot(&matrix[1], &position) * inverse_w;
                let inside = w.simd_ge(near_w) & x.abs().simd_le(GUARD_BAND) & y.abs().simd_le(GUARD_BAND);
                let depth = inside.select(dot(&matrix[2], &position) * inverse_w, F32x16::splat(simd, 0.0));
                let x: I32x16<S> = (x * ONE as f32).round_ties_even().to_int();
                let y: I32x16<S> = (y * ONE as f32).round_ties_even().to_int();
                let next_x = ceil(x).max(start.x).min(end.x);
                let next_y = ceil(y).max(start.y).min(end.y);

                let lanes = index * LANES..(index + 1) * LANES;
                x.store_slice(&mut self.x[lanes.clone()]);
                y.store_slice(&mut self.y[lanes.clone()]);
                depth.store_slice(&mut self.depth[lanes.clone()]);
                let next = next_x | next_y << 16;
                next.store_slice(&mut self.next_sample[lanes]);
                least = least.min(next.bitcast::<U16x32<S>>());
                most = most.max(next.bitcast::<U16x32<S>>());
                nearest = nearest.max(depth);
                all_inside &= inside;
            }
            if !all_inside.all_true() {
                return None;
            }
            let start = least_pair(least);
            let end = IVec2::splat(u16::MAX.into()) - least_pair(!most);
            Some(Footprint { region: Region { start, end }, nearest: nearest.reduce_max() })
        })
    }

    /// Joins the projected vertices with their packed normals, ready to be read by the slot.
    #[inline(always)]
    pub fn interleave<S: Simd>(&mut self, simd: S, normals: &[[u32; LANES]]) {
        for (block, (records, &normals)) in self.records.as_chunks_mut::<LANES>().0.iter_mut().zip(normals).enumerate()
        {
            let lanes = block * LANES..(block + 1) * LANES;
            *records = rows([
                I32x16::from_slice(simd, &self.x[lanes.clone()]).bitcast(),
                I32x16::from_slice(simd, &self.y[lanes.clone()]).bitcast(),
                F32x16::from_slice(simd, &self.depth[lanes]),
                U32x16::load_array(simd, normals).bitcast(),
            ]);
        }
    }

    pub fn set(&mut self, slot: u8, ScreenVertex { at, depth }: ScreenVertex, normal: u32) {
        self.records[usize::from(slot)] = [at.x as u32, at.y as u32, depth.to_bits(), normal].map(f32::from_bits);
    }

    #[inline]
    pub fn get(&self, slot: u8) -> ScreenVertex {
        let [x, y, depth, _] = self.records[usize::from(slot)];
        ScreenVertex { at: IVec2::new(x.to_bits() as i32, y.to_bits() as i32), depth }
    }

    /// The first, second and third corners of sixteen triangles.
    #[inline(always)]
    pub fn corners<S: Simd>(&self, simd: S, triangles: &[[u8; 3]; LANES]) -> [Corners<S>; 3] {
        [self.corner(simd, triangles, 0), self.corner(simd, triangles, 1), self.corner(simd, triangles, 2)]
    }

    #[inline(always)]
    fn corner<S: Simd>(&self, simd: S, triangles: &[[u8; 3]; LANES], number: usize) -> Corners<S> {
        let [x, y, depth, normal] = transposed(simd, |lane| self.records[usize::from(triangles[lane][number])].into());
        Corners { x: x.bitcast(), y: y.bitcast(), depth, normal: normal.bitcast() }
    }
}

/// Sixteen [`ScreenVertex`]es, and their packed normals.
#[derive(Clone, Copy)]
pub(crate) struct Corners<S: Simd> {
    pub x: I32x16<S>,
    pub y: I32x16<S>,
    pub depth: F32x16<S>,
    pub normal: U32x16<S>,
}

/// The least of the even lanes, and of the odd ones.
#[inline(always)]
fn least_pair<S: Simd>(values: U16x32<S>) -> IVec2 {
    let (low, high) = values.split();
    let (low, high) = low.min(high).split();
    let pairs = low.min(high);
    let pairs = pairs.min(pairs.slide::<4>(pairs));
    let pair = pairs.min(pairs.slide::<2>(pairs));
    IVec2::new(pair[0].into(), pair[1].into())
}

/// The next sample at or after each fixed-point coordinate.
#[inline(always)]
pub(crate) fn ceil<S: Simd>(fixed: I32x16<S>) -> I32x16<S> {
    (fixed + (ONE - 1)) >> SUBPIXEL_BITS
}

/// No fused multiply-add: the result must not depend on the processor.
#[inline(always)]
fn dot<S: Simd>(row: &[f32; 4], [x, y, z]: &[F32x16<S>; 3]) -> F32x16<S> {
    *x * row[0] + *y * row[1] + *z * row[2] + row[3]
}
