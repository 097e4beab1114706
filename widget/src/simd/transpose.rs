//! Turns sixteen rows of four numbers into four vectors, and back.

use fearless_simd::Simd;
use glam::Vec4;

use super::operation;
use super::vector::{F32x4, F32x8, F32x16, LANES};

/// The four numbers that `row` gives for each lane, as four vectors.
#[inline(always)]
pub(crate) fn transposed<S: Simd>(simd: S, row: impl Fn(usize) -> Vec4) -> [F32x16<S>; 4] {
    let mut rows = [[0.0; 4]; LANES];
    for (lane, numbers) in rows.iter_mut().enumerate() {
        *numbers = row(lane).to_array();
    }
    let low = eight_rows(simd, &rows, 0);
    let high = eight_rows(simd, &rows, 8);
    [low[0].combine(high[0]), low[1].combine(high[1]), low[2].combine(high[2]), low[3].combine(high[3])]
}

/// The inverse of [`transposed`].
#[inline(always)]
pub(crate) fn rows<S: Simd>([x, y, z, w]: [F32x16<S>; 4]) -> [[f32; 4]; LANES] {
    let [x, y, z, w] = [x.split(), y.split(), z.split(), w.split()];
    let mut rows = [[0.0; 4]; LANES];
    for (first, vectors) in [(0, [x.0, y.0, z.0, w.0]), (8, [x.1, y.1, z.1, w.1])] {
        for (number, pair) in transposed_halves(vectors).into_iter().enumerate() {
            let (low, high) = pair.split();
            rows[first + number] = low.to_array();
            rows[first + number + 4] = high.to_array();
        }
    }
    rows
}

#[inline(always)]
fn eight_rows<S: Simd>(simd: S, rows: &[[f32; 4]; LANES], first: usize) -> [F32x8<S>; 4] {
    transposed_halves([
        F32x4::load_array(simd, rows[first]).combine(F32x4::load_array(simd, rows[first + 4])),
        F32x4::load_array(simd, rows[first + 1]).combine(F32x4::load_array(simd, rows[first + 5])),
        F32x4::load_array(simd, rows[first + 2]).combine(F32x4::load_array(simd, rows[first + 6])),
        F32x4::load_array(simd, rows[first + 3]).combine(F32x4::load_array(simd, rows[first + 7])),
    ])
}

/// Transposes the 4x4 numbers in the low halves, and those in the high halves.
#[inline(always)]
fn transposed_halves<S: Simd>([a, b, c, d]: [F32x8<S>; 4]) -> [F32x8<S>; 4] {
    operation!(a.simd, {
        let (ac_low, ac_high) = interleaved_halves(a, c);
        let (bd_low, bd_high) = interleaved_halves(b, d);
        let (x, y) = interleaved_halves(ac_low, bd_low);
        let (z, w) = interleaved_halves(ac_high, bd_high);
        [x, y, z, w]
    })
}

/// Interleaves the low halves, and the high halves. The first result has the start of each, and the second the end.
#[inline(always)]
fn interleaved_halves<S: Simd>(a: F32x8<S>, b: F32x8<S>) -> (F32x8<S>, F32x8<S>) {
    // It is one instruction for each result, which the compiler does not find by itself.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let [starts, ends] = unpacked(avx2, a.to_array(), b.to_array());
        return (F32x8::load_array(a.simd, starts), F32x8::load_array(a.simd, ends));
    }
    let (a_low, a_high) = a.split();
    let (b_low, b_high) = b.split();
    let low = a_low.interleave(b_low);
    let high = a_high.interleave(b_high);
    (low.0.combine(high.0), low.1.combine(high.1))
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn unpacked(avx2: Avx2, a: [f32; 8], b: [f32; 8]) -> [[f32; 8]; 2] {
        use std::arch::x86_64::{_mm256_unpackhi_ps, _mm256_unpacklo_ps};

        use fearless_simd::f32x8;
        use fearless_simd::prelude::*;

        let a = f32x8::load_array(avx2, a).into();
        let b = f32x8::load_array(avx2, b).into();
        let starts: f32x8<_> = _mm256_unpacklo_ps(a, b).simd_into(avx2);
        let ends: f32x8<_> = _mm256_unpackhi_ps(a, b).simd_into(avx2);
        [starts.to_array(), ends.to_array()]
    }
);

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::simd::dispatch;

    #[test]
    fn each_row_goes_to_its_own_lane_and_comes_back() {
        let table: [[f32; 4]; LANES] =
            std::array::from_fn(|lane| [0.0, 0.25, 0.5, 0.75].map(|part| lane as f32 + part));
        for level in [Level::baseline(), Level::new()] {
            let (vectors, back) = dispatch!(level, simd => {
                let vectors = transposed(simd, |lane| table[lane].into());
                (vectors.map(|vector| vector.to_array()), rows(vectors))
            });
            assert_eq!(vectors, [0, 1, 2, 3].map(|part| table.map(|row| row[part])));
            assert_eq!(back, table);
        }
    }
}
