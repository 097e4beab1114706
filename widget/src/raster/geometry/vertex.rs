//! A vertex on the screen, in fixed point. Samples lie on whole coordinates, with y down.

use glam::{IVec2, Mat4, Vec3, Vec4};

/// Bits below the point. With 4, rounding alone made detail levels differ visibly at silhouettes.
pub(crate) const SUBPIXEL_BITS: u32 = 8;
/// One sample, in fixed point.
pub(crate) const ONE: i32 = 1 << SUBPIXEL_BITS;

/// How far from the first sample a vertex may lie, in samples. Within it, `f32` still holds
/// every fixed-point value, and triangles need no clipping at the sides.
pub(crate) const GUARD_BAND: f32 = 32_768.0;

/// The first whole coordinate at or after a fixed-point one.
#[inline(always)]
pub(crate) fn ceil(fixed: i32) -> i32 {
    (fixed + ONE - 1) >> SUBPIXEL_BITS
}

/// A position in clip space, where `x / w` and `y / w` are samples and `z / w` is nearness. The
/// order of the additions is that of the vector code, so both give a shared vertex the same bits.
#[inline]
pub(crate) fn to_clip(matrix: &Mat4, position: Vec3) -> Vec4 {
    matrix.x_axis * position.x + matrix.y_axis * position.y + matrix.z_axis * position.z + matrix.w_axis
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct ScreenVertex {
    /// In fixed point.
    pub at: IVec2,
    pub depth: f32,
}

impl ScreenVertex {
    /// Divides by `w` and rounds to fixed point, exactly as the vector code does.
    #[inline]
    pub fn from_clip(clip: Vec4) -> Self {
        let inverse_w = 1.0 / clip.w;
        let fixed = |value: f32| (value * inverse_w * ONE as f32).round_ties_even() as i32;
        Self { at: IVec2::new(fixed(clip.x), fixed(clip.y)), depth: clip.z * inverse_w }
    }
}
