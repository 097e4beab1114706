//! Sixteen places that are shaded together, and where they lie on their facets.
//!
//! Each lane may be on a facet of its own, and of any material.

use fearless_simd::Simd;

use super::tables::Entries;
use crate::raster::geometry::view::View;
use crate::raster::visibility::facets::{EVEN, Facets, SPHERICAL};
use crate::simd::lanes::{LANES, Vec3x16};
use crate::simd::vector::{F32x16, Mask32x16, U32x16};
use crate::simd::vectorized;

/// Sixteen places on facets.
#[derive(Clone, Copy)]
pub(crate) struct Fragments<S: Simd> {
    pub facets: U32x16<S>,
    /// A sample that the facet covers, and its nearness there.
    pub x: F32x16<S>,
    pub y: F32x16<S>,
    pub depth: F32x16<S>,
    /// From that sample to the centroid of all that the fragment stands for.
    pub to_centroid: [F32x16<S>; 2],
    /// How many samples across textures are filtered.
    pub width: f32,
}

impl<S: Simd> Fragments<S> {
    /// Each stands for one sample.
    #[inline(always)]
    pub fn at_samples(facets: U32x16<S>, x: F32x16<S>, y: F32x16<S>, depth: F32x16<S>) -> Self {
        Self { facets, x, y, depth, to_centroid: [F32x16::splat(x.simd, 0.0); 2], width: 1.0 }
    }
}

/// `values` in the `lanes`, of which there must be some. The other lanes repeat one of those, so
/// that they cost no reads of their own.
#[inline(always)]
pub(crate) fn only<S: Simd>(lanes: Mask32x16<S>, values: U32x16<S>) -> U32x16<S> {
    let first = values[lanes.to_bitmask().trailing_zeros() as usize % LANES];
    lanes.select(values, U32x16::splat(values.simd, first))
}

/// Fragments, with what their facets say of them.
pub(crate) struct FacetPoints<'a, S: Simd> {
    pub fragments: &'a Fragments<S>,
    /// From the origin of each facet's planes.
    pub offset: [F32x16<S>; 2],
    /// A unit vector in camera space, before any normal map.
    pub normal: Vec3x16<S>,
    pub materials: U32x16<S>,
    pub paints: U32x16<S>,
}

impl<'a, S: Simd> FacetPoints<'a, S> {
    #[inline(always)]
    pub fn of(view: &View, facets: &Facets, fragments: &'a Fragments<S>) -> Self {
        vectorized!(fragments.x.simd, {
            let simd = fragments.x.simd;
            let entries = Entries::new(&facets.list, fragments.facets);
            let [origin_x, origin_y, reach, form] = entries.read(simd, |facet| facet.origin_and_reach);
            let [right, down] = fragments.to_centroid;
            let offset = [right.mul_add(reach, fragments.x - origin_x), down.mul_add(reach, fragments.y - origin_y)];
            if form.simd_eq(EVEN).all_true() {
                let (normal, materials) = Vec3x16::split(entries.read(simd, |facet| facet.normal.value));
                return Self {
                    fragments,
                    offset,
                    normal,
                    materials: materials.bitcast(),
                    paints: U32x16::splat(simd, 0),
                };
            }
            let normals = entries.read_plane(simd, |facet| &facet.normal);
            let mut normal = normals.xyz_at(offset);
            if form.simd_eq(SPHERICAL).any_true() {
                let bulge = (-normal.length_squared() + 1.0).max(0.0).sqrt();
                let toward_eye = view.toward_eye([fragments.x, fragments.y]).normalized();
                normal = normal.plus(toward_eye, bulge).select(form.simd_eq(SPHERICAL), normal);
            }
            let materials = normals.value[3].bitcast();
            let paints = normals.per_x[3].bitcast();
            // An even facet must get the same bits as above.
            Self {
                fragments,
                offset,
                normal: normal.select(form.simd_eq(EVEN), normal.normalized()),
                materials,
                paints,
            }
        })
    }

    /// In the camera space of [`View`].
    #[inline(always)]
    pub fn position(&self, view: &View) -> Vec3x16<S> {
        view.position([self.fragments.x, self.fragments.y], self.fragments.depth)
    }
}
