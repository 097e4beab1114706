//! Trilinear texture filtering, for sixteen fragments at once.

use fearless_simd::Simd;
use glam::Mat2;

use crate::material::texture::{TextureMap, Wrap};
use crate::simd::lanes::{Vec3x16, gather, gather_squares, saturate, to_float};
use crate::simd::vector::{F32x16, I32x16, Mask32x16, U16x32, U32x16};
use crate::simd::vectorized;

/// From stored levels to shares.
pub(crate) const PER_LEVEL: f32 = 1.0 / 255.0;
/// Mip levels are found in fixed point, with this many bits below the point.
const BITS_PER_LEVEL: u32 = f32::MANTISSA_DIGITS;

/// Texture coordinates, and how they change from one fragment to the next.
#[derive(Clone, Copy)]
pub(crate) struct TextureCoordinates<S: Simd> {
    pub uv: [F32x16<S>; 2],
    pub per_x: [F32x16<S>; 2],
    pub per_y: [F32x16<S>; 2],
    /// Without that, the nearest mip level is read alone, for half the cost. A large pane of cells does not show the step.
    pub blends_levels: bool,
}

/// Stored levels, from 0 to 255.
#[derive(Clone, Copy)]
pub(crate) struct Texels<S: Simd> {
    pub color: Vec3x16<S>,
    pub alpha: F32x16<S>,
}

/// Texels as they are stored, with two channels in the halves of each lane. One multiplication weighs both.
#[derive(Clone, Copy)]
struct PackedTexels<S: Simd> {
    red_blue: U16x32<S>,
    green_alpha: U16x32<S>,
}

impl<S: Simd> PackedTexels<S> {
    #[inline(always)]
    fn new(bytes: U32x16<S>) -> Self {
        let halves: U16x32<S> = bytes.bitcast();
        Self { red_blue: halves & 255, green_alpha: halves >> 8 }
    }

    /// From `self` at a share of 0 to `other` at 1.
    #[inline(always)]
    fn lerp(self, other: Self, share: F32x16<S>) -> Self {
        let weight: I32x16<S> = share.mul_add(256.0, 0.5).to_int();
        let weight: U16x32<S> = (weight | weight << 16).bitcast();
        // The difference may wrap around, but the sum is then right again.
        let red_blue = (self.red_blue << 8) + (other.red_blue - self.red_blue) * weight;
        let green_alpha = (self.green_alpha << 8) + (other.green_alpha - self.green_alpha) * weight;
        Self { red_blue: (red_blue + 128) >> 8, green_alpha: (green_alpha + 128) >> 8 }
    }

    #[inline(always)]
    fn unpacked(self) -> Texels<S> {
        let red_blue: U32x16<S> = self.red_blue.bitcast();
        let green_alpha: U32x16<S> = self.green_alpha.bitcast();
        let color =
            Vec3x16 { x: to_float(red_blue & 255), y: to_float(green_alpha & 255), z: to_float(red_blue >> 16) };
        Texels { color, alpha: to_float(green_alpha >> 16) }
    }
}

/// It is not inlined, since a material has several maps.
#[inline(always)]
pub(crate) fn sample<S: Simd>(simd: S, map: &TextureMap, at: &TextureCoordinates<S>) -> Texels<S> {
    vectorized!(simd, {
        let matrix = map.transform.matrix2;
        let last = map.texture.mips().starts.len() as i32 - 1;
        let level = level(map, at);
        let level =
            if at.blends_levels { level } else { (level + (1 << (BITS_PER_LEVEL - 1))) & (!0 << BITS_PER_LEVEL) };
        let finer = level >> BITS_PER_LEVEL;
        let fraction = level & ((1 << BITS_PER_LEVEL) - 1);

        let [u, v] = times(matrix, at.uv);
        let uv =
            [fold(map.wrap[0], u + map.transform.translation.x), fold(map.wrap[1], v + map.transform.translation.y)];
        let texels = bilinear(map, &uv, finer, level.simd_eq(if map.blocky { 0 } else { -1 }));
        if fraction.simd_eq(0).all_true() {
            return texels.unpacked();
        }
        let share = fraction.to_float() * (1.0 / (1 << BITS_PER_LEVEL) as f32);
        texels.lerp(bilinear(map, &uv, (finer + 1).min(last), level.simd_lt(0)), share).unpacked()
    })
}

/// How far the image is shrunk: 0 at its own size or larger, and 1 from half its size on.
#[inline(always)]
pub(crate) fn minification<S: Simd>(map: &TextureMap, at: &TextureCoordinates<S>) -> F32x16<S> {
    (level(map, at).to_float() * (1.0 / (1 << BITS_PER_LEVEL) as f32)).min(1.0)
}

#[inline(always)]
fn level<S: Simd>(map: &TextureMap, at: &TextureCoordinates<S>) -> I32x16<S> {
    let mips = map.texture.mips();
    let to_texels = Mat2::from_diagonal(glam::Vec2::new(mips.width as f32, mips.height as f32)) * map.transform.matrix2;
    let [across_u, across_v] = times(to_texels, at.per_x);
    let [down_u, down_v] = times(to_texels, at.per_y);
    let longest = across_u.mul_add(across_u, across_v * across_v).max(down_u.mul_add(down_u, down_v * down_v));
    // The sign of a NaN depends on the processor, so its bits may not be read.
    let longest = longest.max(0.0);
    // The bits of a float are close to its logarithm, and `longest` is a square.
    let level = longest.bitcast::<I32x16<S>>() - 1f32.to_bits() as i32;
    level.max(0).min((mips.starts.len() as i32 - 1) << BITS_PER_LEVEL)
}

#[inline(always)]
fn times<S: Simd>(matrix: Mat2, [u, v]: [F32x16<S>; 2]) -> [F32x16<S>; 2] {
    [u.mul_add(matrix.x_axis.x, v * matrix.y_axis.x), u.mul_add(matrix.x_axis.y, v * matrix.y_axis.y)]
}

/// Brings a coordinate into 0 to 1.
#[inline(always)]
fn fold<S: Simd>(wrap: Wrap, coordinate: F32x16<S>) -> F32x16<S> {
    saturate(match wrap {
        Wrap::Repeat => coordinate - coordinate.floor(),
        Wrap::Clamp => coordinate,
        Wrap::Mirror => (coordinate - (coordinate * 0.5).round_ties_even() * 2.0).abs(),
    })
}

/// The lanes of `nearest` take one texel, not a blend of four.
#[inline(always)]
fn bilinear<S: Simd>(
    map: &TextureMap,
    uv: &[F32x16<S>; 2],
    level: I32x16<S>,
    nearest: Mask32x16<S>,
) -> PackedTexels<S> {
    let simd = level.simd;
    vectorized!(simd, {
        let mips = map.texture.mips();
        let width = (I32x16::splat(simd, mips.width as i32 - 1) >> level) + 1;
        let height = (I32x16::splat(simd, mips.height as i32 - 1) >> level) + 1;
        let (columns, mut across) = neighbours(map.wrap[0], uv[0], width);
        let ([top, bottom], mut down) = neighbours(map.wrap[1], uv[1], height);
        if map.blocky {
            across = nearest.select((across + 0.5).floor(), across);
            down = nearest.select((down + 0.5).floor(), down);
        }
        let start: I32x16<S> = match level.simd_eq(level[0]).all_true() {
            true => I32x16::splat(simd, mips.starts[level[0] as usize] as i32),
            false => gather(&mips.starts, level.bitcast::<U32x16<S>>()).bitcast(),
        };
        let rows = [start + top * width, start + bottom * width];
        let [top_left, top_right, bottom_left, bottom_right] = squares(&mips.texels, rows, columns);
        let upper = PackedTexels::new(top_left).lerp(PackedTexels::new(top_right), across);
        let lower = PackedTexels::new(bottom_left).lerp(PackedTexels::new(bottom_right), across);
        upper.lerp(lower, down)
    })
}

/// The four texels in two columns of the rows that start at `top` and `bottom`.
#[inline(always)]
fn squares<S: Simd>(texels: &[u32], [top, bottom]: [I32x16<S>; 2], [left, right]: [I32x16<S>; 2]) -> [U32x16<S>; 4] {
    if right.simd_eq(left + 1).all_true() {
        let [a, b, c, d] = gather_squares(texels, [top + left, bottom + left], f32::from_bits);
        return [a.bitcast(), b.bitcast(), c.bitcast(), d.bitcast()];
    }
    // At the image's edge the two columns are not neighbours.
    let mut found = [U32x16::splat(top.simd, 0); 4];
    for (found, indices) in found.iter_mut().zip(&[top + left, top + right, bottom + left, bottom + right]) {
        *found = gather(texels, indices.bitcast());
    }
    found
}

/// The two texels around a folded coordinate, and the share of the second.
#[inline(always)]
fn neighbours<S: Simd>(wrap: Wrap, coordinate: F32x16<S>, size: I32x16<S>) -> ([I32x16<S>; 2], F32x16<S>) {
    let place = coordinate.mul_add(size.to_float(), 0.5);
    let after = place.to_int();
    let zero = I32x16::splat(size.simd, 0);
    let (first, last) = if wrap == Wrap::Repeat { (size - 1, zero) } else { (zero, size - 1) };
    let texels = [after.simd_le(0).select(first, after - 1), after.simd_ge(size).select(last, after)];
    (texels, place - after.to_float())
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::material::texture::Texture;
    use crate::simd::dispatch;

    /// The red at `u`, in an image of three texels, when a fragment is so many texels wide.
    fn red(wrap: Wrap, blocky: bool, u: f32, texels: f32) -> f32 {
        let texture = Texture::from_rgba(3, 1, [0, 60, 240].map(|red| [red, 0, 0, 255]).as_flattened()).unwrap();
        let map = TextureMap { wrap: [wrap; 2], blocky, ..TextureMap::new(texture) };
        dispatch!(Level::new(), simd => {
            let pair = |u: f32| [F32x16::splat(simd, u), F32x16::splat(simd, 0.0)];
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
