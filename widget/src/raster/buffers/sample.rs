//! What the number in a sample means.
//!
//! After the visibility passes it is the id of a facet, or the colour of a point. Shading replaces
//! each id with a colour. A colour has red in the low byte, then green and blue, and its kind in
//! the high byte.

use fearless_simd::Simd;

use crate::color::Rgb;
use crate::simd::lanes::{Vec3x16, to_float};
use crate::simd::vector::{F32x16, Mask32x16, U32x16};

pub(crate) type Sample = u32;

/// Nothing covers the sample.
pub(crate) const EMPTY: Sample = 0;
/// Every colour has these bits, and no id does.
const COLOR: Sample = 0xe000_0000;
/// The kind of a sample on a surface, or on a point of a cloud. Each kind has a bit of its own, so
/// that the union of some samples tells which kinds they hold.
pub(crate) const SOLID: Sample = COLOR | 1 << 24;
/// On a line, or on a point that is as fine as one.
pub(crate) const STROKE: Sample = COLOR | 1 << 25;
/// On a line of the ground grid.
pub(crate) const GRID: Sample = COLOR | 1 << 26;
/// On the ground that takes shadows.
pub(crate) const GROUND: Sample = COLOR | 1 << 27;
/// Added to the kind of a point until it has been lit.
pub(crate) const AWAITS_LIGHT: Sample = COLOR | 1 << 28;
pub(crate) const KIND: Sample = 0xff00_0000;

/// Where samples, or unions of them, hold this kind.
#[inline(always)]
pub(crate) fn hold<S: Simd>(samples: U32x16<S>, kind: Sample) -> Mask32x16<S> {
    (samples & kind).simd_eq(kind)
}

/// The samples, no longer waiting for light.
#[inline(always)]
pub(crate) fn marked_lit<S: Simd>(samples: U32x16<S>) -> U32x16<S> {
    samples & (COLOR | !AWAITS_LIGHT)
}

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
    sample != EMPTY && sample < COLOR
}

#[inline(always)]
pub(crate) fn are_facets<S: Simd>(samples: U32x16<S>) -> Mask32x16<S> {
    (samples - 1).simd_lt(COLOR - 1)
}

/// In each lane, a sum of up to 256 samples. Two channels share a number, so that one addition
/// sums both.
#[derive(Clone, Copy)]
pub(crate) struct PackedSum<S: Simd> {
    red_blue: U32x16<S>,
    green_count: U32x16<S>,
}

impl<S: Simd> PackedSum<S> {
    /// The bit of a sample's kind that every kind has.
    const COVERED: u32 = 1 << 31;

    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { red_blue: U32x16::splat(simd, 0), green_count: U32x16::splat(simd, 0) }
    }

    #[inline(always)]
    pub fn of(samples: U32x16<S>) -> Self {
        Self { red_blue: samples & 0x00ff_00ff, green_count: (samples & (Self::COVERED | 0xff00)) >> 8 }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { red_blue: self.red_blue + other.red_blue, green_count: self.green_count + other.green_count }
    }

    /// The summed levels, and how many of the samples are covered.
    #[inline(always)]
    pub fn unpacked(self) -> (Vec3x16<S>, F32x16<S>) {
        let levels = Vec3x16 {
            x: to_float(self.red_blue & 0xffff),
            y: to_float(self.green_count & 0xffff),
            z: to_float(self.red_blue >> 16),
        };
        (levels, to_float(self.green_count >> (Self::COVERED >> 8).ilog2()))
    }
}
