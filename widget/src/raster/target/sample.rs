//! What the number in a sample means.
//!
//! After the visibility passes it is the id of a facet, or the colour of a point. Shading replaces
//! each id with a colour. A colour has red in the low byte, then green and blue, and its kind in
//! the high byte.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};

use crate::color::Rgb;
use crate::lanes::{Vec3x16, to_float};

pub(crate) type Sample = u32;

/// Nothing covers the sample.
pub(crate) const EMPTY: Sample = 0;
/// The kind of a sample on a surface, or in a cloud that closes into one.
pub(crate) const SOLID: Sample = 0xff00_0000;
/// The kind of a sample on a line or a lone point.
pub(crate) const STROKE: Sample = 0xfe00_0000;
pub(crate) const KIND: Sample = 0xff00_0000;

#[inline]
pub(crate) fn sample(kind: Sample, Rgb(red, green, blue): Rgb) -> Sample {
    kind | u32::from_le_bytes([red, green, blue, 0])
}

#[inline]
pub(crate) fn color_of(sample: Sample) -> Rgb {
    let [red, green, blue, _] = sample.to_le_bytes();
    Rgb(red, green, blue)
}

#[inline]
pub(crate) fn is_facet(sample: Sample) -> bool {
    sample != EMPTY && sample < STROKE
}

#[inline(always)]
pub(crate) fn are_facets<S: Simd>(samples: u32x16<S>) -> mask32x16<S> {
    (samples - 1).simd_lt(STROKE - 1)
}

/// In each lane, a sum of up to 256 samples. Two channels share a number, so that one addition
/// sums both.
#[derive(Clone, Copy)]
pub(crate) struct PackedSum<S: Simd> {
    red_blue: u32x16<S>,
    green_count: u32x16<S>,
}

impl<S: Simd> PackedSum<S> {
    /// The bit of a sample's kind that every kind has.
    const COVERED: u32 = 1 << 31;

    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { red_blue: u32x16::splat(simd, 0), green_count: u32x16::splat(simd, 0) }
    }

    #[inline(always)]
    pub fn of(samples: u32x16<S>) -> Self {
        Self { red_blue: samples & 0x00ff_00ff, green_count: (samples & (Self::COVERED | 0xff00)) >> 8 }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { red_blue: self.red_blue + other.red_blue, green_count: self.green_count + other.green_count }
    }

    /// The summed levels, and how many of the samples are covered.
    #[inline(always)]
    pub fn unpacked(self) -> (Vec3x16<S>, f32x16<S>) {
        let levels = Vec3x16 {
            x: to_float(self.red_blue & 0xffff),
            y: to_float(self.green_count & 0xffff),
            z: to_float(self.red_blue >> 16),
        };
        (levels, to_float(self.green_count >> (Self::COVERED >> 8).ilog2()))
    }
}
