//! The vertex colours and texture coordinates of sixteen fragments.

use fearless_simd::Simd;

use super::fragments::FacetPoints;
use super::tables::Entries;
use super::texture::TextureCoordinates;
use crate::raster::frame::Frame;
use crate::raster::target::Tile;
use crate::raster::visibility::facets::Facets;
use crate::simd::lanes::{Vec3x16, saturate};
use crate::simd::vector::{F32x16, U32x16};

pub(crate) struct PaintPoints<S: Simd> {
    pub color: Vec3x16<S>,
    pub alpha: F32x16<S>,
    pub coordinates: TextureCoordinates<S>,
    /// Indices into [`Facets::tangents`].
    pub tangents: U32x16<S>,
}

impl<S: Simd> PaintPoints<S> {
    /// Without `has_colors` in any lane, they are white.
    #[inline(always)]
    pub fn at(frame: &Frame, facets: &Facets, points: &FacetPoints<S>, has_colors: bool) -> Self {
        let simd = points.paints.simd;
        let offset = points.offset;
        let paints = Entries::new(&facets.paints, points.paints);
        let uvs = paints.read_plane(simd, |paint| &paint.uv);
        let one = F32x16::splat(simd, 1.0);
        let w = uvs.at(2, offset).recip();
        let mut color = Vec3x16 { x: one, y: one, z: one };
        let mut alpha = one;
        if has_colors {
            let colors = paints.read_plane(simd, |paint| &paint.color);
            let Vec3x16 { x, y, z } = colors.xyz_at(offset) * w;
            color = Vec3x16 { x: saturate(x), y: saturate(y), z: saturate(z) };
            alpha = saturate(colors.at(3, offset) * w);
        }
        let [u, v] = [uvs.at(0, offset) * w, uvs.at(1, offset) * w];
        let scale = w * points.fragments.width;
        let coordinates = TextureCoordinates {
            uv: [u, v],
            blends_levels: frame.target.tile == Tile::Pixel || frame.target.is_small_pane(),
            per_x: [(uvs.per_x[0] - u * uvs.per_x[2]) * scale, (uvs.per_x[1] - v * uvs.per_x[2]) * scale],
            per_y: [(uvs.per_y[0] - u * uvs.per_y[2]) * scale, (uvs.per_y[1] - v * uvs.per_y[2]) * scale],
        };
        Self { color, alpha, coordinates, tangents: uvs.value[3].bitcast() }
    }
}
