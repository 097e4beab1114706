//! Blocks of 8x2 samples, one vector each, in which triangles are offered to a sink.
//!
//! A small triangle touches fewer of these than of whole rows of lanes. They are aligned, so a
//! load never straddles an earlier store, which would stall it.

use fearless_simd::Simd;
use glam::IVec2;

use crate::simd::lanes::lane_numbers;
use crate::simd::vector::{F32x8, F32x16, I32x16, Mask32x16, U32x8, U32x16};

pub(crate) const BLOCK: IVec2 = IVec2::new(8, 2);

/// The upper or the lower half of a block.
pub(crate) type BlockRow<T> = [T; BLOCK.x as usize];

/// The column and the row of each lane within a block.
#[inline(always)]
pub(crate) fn block_lanes<S: Simd>(simd: S) -> (I32x16<S>, I32x16<S>) {
    (lane_numbers(simd) & (BLOCK.x - 1), lane_numbers(simd) >> BLOCK.x.ilog2())
}

/// Where the blocks are in some rows of a buffer.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BlockGrid {
    top: i32,
    /// In blocks.
    stride: usize,
}

impl BlockGrid {
    #[inline(always)]
    pub fn new(top: i32, stride: usize) -> Self {
        Self { top, stride: stride / BLOCK.x as usize }
    }

    /// The index of the first sample in a row.
    #[inline(always)]
    pub fn row_start(self, y: i32) -> usize {
        (y - self.top) as usize * self.stride * BLOCK.x as usize
    }

    #[inline(always)]
    fn halves(self, at: IVec2) -> [usize; 2] {
        let upper = (at.y - self.top) as usize * self.stride + at.x as usize / BLOCK.x as usize;
        [upper, upper + self.stride]
    }

    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S, values: &[BlockRow<f32>], at: IVec2) -> F32x16<S> {
        let [upper, lower] = self.halves(at);
        F32x8::load_array(simd, values[upper]).combine(F32x8::load_array(simd, values[lower]))
    }

    #[inline(always)]
    pub fn store<S: Simd>(self, values: &mut [BlockRow<f32>], at: IVec2, new: F32x16<S>) {
        let [upper, lower] = self.halves(at);
        let halves = new.split();
        values[upper] = halves.0.to_array();
        values[lower] = halves.1.to_array();
    }

    /// Writes only the `lanes`.
    #[inline(always)]
    pub fn store_ids<S: Simd>(self, ids: &mut [BlockRow<u32>], at: IVec2, lanes: Mask32x16<S>, new: U32x16<S>) {
        let [upper, lower] = self.halves(at);
        let [in_upper, in_lower] = lanes.split();
        let new = new.split();
        ids[upper] = in_upper.select(new.0, U32x8::load_array(new.0.simd, ids[upper])).to_array();
        ids[lower] = in_lower.select(new.1, U32x8::load_array(new.1.simd, ids[lower])).to_array();
    }
}
