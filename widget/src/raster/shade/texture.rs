//! Trilinear texture filtering, for sixteen fragments at once.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16, u32x16};
use glam::Mat2;

use crate::lanes::{Vec3x16, gather, gather_pairs, saturate, to_float};
use crate::model::texture::{MipChain, TextureMap, Wrap};

/// From stored levels to shares.
pub(crate) const PER_LEVEL: f32 = 1.0 / 255.0;
/// Mip levels are found in fixed point, with this many bits below the point.
const BITS_PER_LEVEL: u32 = f32::MANTISSA_DIGITS;

/// Texture coordinates, and how they change from one fragment to the next.
#[derive(Clone, Copy)]
pub(crate) struct TextureCoordinates<S: Simd> {
    pub uv: [f32x16<S>; 2],
    pub per_x: [f32x16<S>; 2],
    pub per_y: [f32x16<S>; 2],
    /// Without that, the nearest mip level is read alone, for half the cost. A large pane of cells does not show the step.
    pub blends_levels: bool,
}

/// Stored levels, from 0 to 255.
#[derive(Clone, Copy)]
pub(crate) struct Texels<S: Simd> {
    pub color: Vec3x16<S>,
    pub alpha: f32x16<S>,
}

impl<S: Simd> Texels<S> {
    #[inline(always)]
    fn unpack(bytes: u32x16<S>) -> Self {
        Self { color: Vec3x16::unpack(bytes), alpha: to_float(bytes >> 24) }
    }

    /// Blends two texels of the row that starts at `row`.
    #[inline(always)]
    fn between(mips: &MipChain, row: i32x16<S>, [left, right]: [i32x16<S>; 2], share: f32x16<S>) -> Self {
        let [left, right] = if right.simd_eq(left + 1).all_true() {
            gather_pairs(&mips.texels, (row + left).bitcast())
        } else {
            [gather(&mips.texels, (row + left).bitcast()), gather(&mips.texels, (row + right).bitcast())]
        };
        Self::unpack(left).lerp(Self::unpack(right), share)
    }

    #[inline(always)]
    fn lerp(self, other: Self, share: f32x16<S>) -> Self {
        let alpha = (other.alpha - self.alpha).mul_add(share, self.alpha);
        Self { color: self.color.plus(other.color - self.color, share), alpha }
    }
}

/// It is not inlined, since a material has several maps.
#[inline(never)]
pub(crate) fn sample<S: Simd>(simd: S, map: &TextureMap, at: &TextureCoordinates<S>) -> Texels<S> {
    simd.vectorize(
        #[inline(always)]
        || {
            let (matrix, last, level) =
                (map.transform.matrix2, map.texture.mips().starts.len() as i32 - 1, level(map, at));
            let level =
                if at.blends_levels { level } else { (level + (1 << (BITS_PER_LEVEL - 1))) & (!0 << BITS_PER_LEVEL) };
            let (finer, fraction) = (level >> BITS_PER_LEVEL, level & ((1 << BITS_PER_LEVEL) - 1));

            let [u, v] = times(matrix, at.uv);
            let uv = [
                fold(map.wrap[0], u + map.transform.translation.x),
                fold(map.wrap[1], v + map.transform.translation.y),
            ];
            let texels = bilinear(map, uv, finer, level.simd_eq(if map.blocky { 0 } else { -1 }));
            if fraction.simd_eq(0).all_true() {
                return texels;
            }
            let share = fraction.to_float::<f32x16<S>>() * (1.0 / (1 << BITS_PER_LEVEL) as f32);
            texels.lerp(bilinear(map, uv, (finer + 1).min(last), level.simd_lt(0)), share)
        },
    )
}

/// How far the image is shrunk: 0 at its own size or larger, and 1 from half its size on.
#[inline(always)]
pub(crate) fn minification<S: Simd>(map: &TextureMap, at: &TextureCoordinates<S>) -> f32x16<S> {
    (level(map, at).to_float::<f32x16<S>>() * (1.0 / (1 << BITS_PER_LEVEL) as f32)).min(1.0)
}

#[inline(always)]
fn level<S: Simd>(map: &TextureMap, at: &TextureCoordinates<S>) -> i32x16<S> {
    let mips = map.texture.mips();
    let to_texels = Mat2::from_diagonal(glam::Vec2::new(mips.width as f32, mips.height as f32)) * map.transform.matrix2;
    let ([across_u, across_v], [down_u, down_v]) = (times(to_texels, at.per_x), times(to_texels, at.per_y));
    let longest = across_u.mul_add(across_u, across_v * across_v).max(down_u.mul_add(down_u, down_v * down_v));
    // The bits of a float are close to its logarithm, and `longest` is a square.
    let level = longest.bitcast::<i32x16<S>>().max(0) - 1f32.to_bits() as i32;
    level.max(0).min((mips.starts.len() as i32 - 1) << BITS_PER_LEVEL)
}

#[inline(always)]
fn times<S: Simd>(matrix: Mat2, [u, v]: [f32x16<S>; 2]) -> [f32x16<S>; 2] {
    [u.mul_add(matrix.x_axis.x, v * matrix.y_axis.x), u.mul_add(matrix.x_axis.y, v * matrix.y_axis.y)]
}

/// Brings a coordinate into 0 to 1.
#[inline(always)]
fn fold<S: Simd>(wrap: Wrap, coordinate: f32x16<S>) -> f32x16<S> {
    saturate(match wrap {
        Wrap::Repeat => coordinate - coordinate.floor(),
        Wrap::Clamp => coordinate,
        Wrap::Mirror => (coordinate - (coordinate * 0.5).round_ties_even() * 2.0).abs(),
    })
}

/// The lanes of `nearest` take one texel, not a blend of four.
#[inline(always)]
fn bilinear<S: Simd>(map: &TextureMap, [u, v]: [f32x16<S>; 2], level: i32x16<S>, nearest: mask32x16<S>) -> Texels<S> {
    let (simd, mips) = (level.simd, map.texture.mips());
    let width = (i32x16::splat(simd, mips.width as i32 - 1) >> level) + 1;
    let height = (i32x16::splat(simd, mips.height as i32 - 1) >> level) + 1;
    let (([left, right], across), ([top, bottom], down)) =
        (neighbours(map.wrap[0], u, width), neighbours(map.wrap[1], v, height));
    let (across, down) = (nearest.select((across + 0.5).floor(), across), nearest.select((down + 0.5).floor(), down));
    let start: i32x16<S> = gather(&mips.starts, level.bitcast::<u32x16<S>>()).bitcast();
    let upper = Texels::between(mips, start + top * width, [left, right], across);
    upper.lerp(Texels::between(mips, start + bottom * width, [left, right], across), down)
}

/// The two texels around a folded coordinate, and the share of the second.
#[inline(always)]
fn neighbours<S: Simd>(wrap: Wrap, coordinate: f32x16<S>, size: i32x16<S>) -> ([i32x16<S>; 2], f32x16<S>) {
    let place = coordinate.mul_add(size.to_float::<f32x16<S>>(), 0.5);
    let (after, zero) = (place.to_int::<i32x16<S>>(), i32x16::splat(size.simd, 0));
    let (first, last) = if wrap == Wrap::Repeat { (size - 1, zero) } else { (zero, size - 1) };
    let texels = [after.simd_le(0).select(first, after - 1), after.simd_ge(size).select(last, after)];
    (texels, place - after.to_float::<f32x16<S>>())
}

#[cfg(test)]
mod tests {
    use crate::simd::dispatch;
    use fearless_simd::Level;

    use super::*;
    use crate::model::texture::Texture;

    /// The red at `u`, in an image of three texels, when a fragment is so many texels wide.
    fn red(wrap: Wrap, blocky: bool, u: f32, texels: f32) -> f32 {
        let texture = Texture::from_rgba(3, 1, [0, 60, 240].map(|red| [red, 0, 0, 255]).as_flattened()).unwrap();
        let map = TextureMap { wrap: [wrap; 2], blocky, ..TextureMap::new(texture) };
        dispatch!(Level::new(), simd => {
            let pair = |u: f32| [f32x16::splat(simd, u), f32x16::splat(simd, 0.0)];
            sample(simd, &map, &TextureCoordinates { uv: pair(u), per_x: pair(texels / 3.0), per_y: pair(0.0), blends_levels: true }).color.x[0].round()
        })
    }

    #[test]
    fn each_wrap_mode_continues_the_image_its_own_way() {
        let along = |wrap| [-1.0 / 6.0, 0.0, 1.0 / 3.0, 1.0, 7.0 / 6.0].map(|u| red(wrap, false, u, 0.5));
        assert_eq!(along(Wrap::Repeat), [240.0, 120.0, 30.0, 120.0, 0.0]);
        assert_eq!(along(Wrap::Clamp), [0.0, 0.0, 30.0, 240.0, 240.0]);
        assert_eq!([-0.5, 1.0 / 3.0, 11.0 / 6.0].map(|u| red(Wrap::Mirror, false, u, 0.5)), [60.0, 30.0, 0.0]);
    }

    #[test]
    fn blocky_texels_stay_square_only_while_they_are_enlarged() {
        assert_eq!([0.3, 0.37, 0.99].map(|u| red(Wrap::Repeat, true, u, 0.5)), [0.0, 60.0, 240.0]);
        let mean = red(Wrap::Repeat, true, 0.1, 100.0);
        assert!((60.0..240.0).contains(&mean) && red(Wrap::Repeat, true, 0.9, 100.0) == mean);
    }
}
