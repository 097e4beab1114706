//! Makes the facets of sixteen triangles at once, one in each lane.

use fearless_simd::Simd;
use glam::{Mat3A, Vec3, Vec4};

use super::corners::{Attributes, Slots};
use super::gradients::{Gradients, PlaneRows};
use super::tangents::Tangents;
use super::{ALONE, EVEN, Facet, Facets, GOLDEN_RATIO, KEY_STEPS, Paint, Plane, key_byte};
use crate::mesh::normals::{face_normal, pack_normal, unpack_normals};
use crate::raster::frame::Frame;
use crate::raster::geometry::detail::MeshLevel;
use crate::raster::geometry::transform::{SLOTS, ScreenVertices};
use crate::simd::lanes::{LANES, Vec3x16, lane_numbers, to_byte};
use crate::simd::transpose::{rows, transposed};
use crate::simd::vector::{F32x16, Mask32x16, U32x16};
use crate::simd::vectorized;

/// In samples. Below this, the noise in the normals of a scan shows unless each sample is shaded.
const SMALLEST_LEADER: f32 = 0.6;

/// Facets share a shade only if their vertex colours agree in these bits.
const KEY_COLOR_BITS: u32 = 0x00e0_e0e0;

/// All that the facets of one cluster are made from.
#[derive(Clone, Copy)]
pub(crate) struct FacetSource<'a> {
    pub frame: &'a Frame<'a>,
    pub draw: u32,
    pub level: MeshLevel<'a>,
    pub vertices: &'a ScreenVertices,
    pub attributes: &'a Attributes,
}

impl FacetSource<'_> {
    /// Adds a facet for each of the first `count` triangles. All sinks share one copy of it.
    #[inline(always)]
    pub fn push_facets<S: Simd>(&self, simd: S, triangles: &[Slots; LANES], count: usize, facets: &mut Facets) {
        vectorized!(simd, self.push(simd, triangles, count, facets));
    }

    #[inline(always)]
    fn push<S: Simd>(&self, simd: S, triangles: &[Slots; LANES], count: usize, facets: &mut Facets) {
        let (draw, _, material) = self.frame.draw_call(self.draw);
        let zero = F32x16::splat(simd, 0.0);
        let gradients = Gradients::new(self.vertices.corners(simd, triangles), self.frame);
        let ([a, b, c], is_reversed) = self.normals(triangles, &gradients);
        let is_alone = gradients.size.simd_lt(SMALLEST_LEADER);
        let mut key = is_alone.select(U32x16::splat(simd, ALONE), U32x16::splat(simd, key_byte(draw.material) << 24));
        let mut paints = U32x16::splat(simd, 0);
        if material.is_painted() {
            paints = lane_numbers(simd).bitcast::<U32x16<S>>() + facets.paints.len() as u32;
            // Only a copy is lent out, so that plain facets need not keep theirs in memory.
            let gradients = &{ gradients };
            self.push_paints(triangles, count, gradients, facets);
            if material.shows_relief {
                self.push_tangents(&triangles[..count], gradients, is_reversed.to_bitmask(), facets);
            }
            if material.vertex_colors {
                key |= color_byte(simd, &self.attributes.colors, triangles) << 16;
            }
        }

        // An even facet gets the very same bits everywhere, so it does not matter where it is shaded.
        let is_even = (a - b).length_squared().max((a - c).length_squared()).simd_eq(0.0) & paints.simd_eq(0);
        // What metal mirrors depends on the place too.
        let is_even = is_even & Mask32x16::splat(simd, material.metallic == 0.0);
        let mean = (a + b + c).normalized();
        let materials = U32x16::splat(simd, draw.material);
        if is_even.all_true() {
            let normals = rows(with_bits(mean, materials));
            let per_y = Vec3::ZERO.extend(f32::from_bits(self.draw));
            let [x, y] = gradients.origin;
            facets.list.extend((0..count.min(LANES)).map(|lane| Facet {
                normal: Plane { value: normals[lane].into(), per_x: Vec4::ZERO, per_y },
                origin_and_reach: Vec4::new(x[lane], y[lane], 0.0, EVEN),
            }));
        } else {
            let ([value, per_x, per_y], reach) = gradients.normal_planes([a, b, c]);
            let none = Vec3x16::splat(simd, Vec3::ZERO);
            let normals = PlaneRows::new([
                with_bits(mean.select(is_even, value), materials),
                with_bits(none.select(is_even, per_x), paints),
                with_bits(none.select(is_even, per_y), U32x16::splat(simd, self.draw)),
            ]);
            let places = rows([gradients.origin[0], gradients.origin[1], reach, is_even.select(zero + EVEN, zero)]);
            facets.list.extend(
                (0..count)
                    .map(|lane| Facet { normal: normals.get(lane), origin_and_reach: places[lane % LANES].into() }),
            );
        }

        key |= to_byte(mean.x.mul_add(KEY_STEPS, KEY_STEPS)) | to_byte(mean.y.mul_add(KEY_STEPS, KEY_STEPS)) << 8;
        facets.keys.extend_from_slice(&key.to_array());
        facets.keys.truncate(facets.list.len());
    }

    #[inline(never)]
    fn push_paints<S: Simd>(
        &self,
        triangles: &[Slots; LANES],
        count: usize,
        gradients: &Gradients<S>,
        facets: &mut Facets,
    ) {
        let (.., material) = self.frame.draw_call(self.draw);
        // Vertex colours need these planes too, for the `1 / w` in their third numbers.
        let uvs = gradients.planes_of(&self.attributes.uvs, triangles);
        let first = facets.paints.len();
        facets.paints.extend((0..count).map(|lane| Paint { uv: uvs.get(lane), ..Paint::WHITE }));
        if material.vertex_colors {
            let colors = gradients.planes_of(&self.attributes.colors, triangles);
            for (lane, paint) in facets.paints[first..].iter_mut().enumerate() {
                paint.color = colors.get(lane);
            }
        }
    }

    /// For the paints that were pushed last. `reversed` has a bit for each triangle that is seen from behind. There
    /// a bump is a dent, so the whole frame turns over with the normal.
    #[inline(never)]
    fn push_tangents<S: Simd>(
        &self,
        triangles: &[Slots],
        gradients: &Gradients<S>,
        reversed: u64,
        facets: &mut Facets,
    ) {
        let Some(tangents) = Tangents::new(self.frame, self.draw, self.level, self.attributes) else { return };
        // A mirrored instance's normals come out reversed already, and so does its handedness.
        let mirror = Vec3::splat(self.frame.draw_call(self.draw).0.back_sign.into()).extend(1.0);
        // Tangents are not shared between triangles, so each corner gets a slot of its own.
        let mut values = [Vec4::ZERO; SLOTS];
        let mut own_slots = [[0; 3]; LANES];
        for (lane, &slots) in triangles.iter().enumerate() {
            let sign = if reversed >> lane & 1 == 1 { -1.0 } else { 1.0 };
            for (corner, tangent) in tangents.of(slots).iter().enumerate() {
                values[3 * lane + corner] = tangent * mirror * sign;
                own_slots[lane][corner] = (3 * lane + corner) as u8;
            }
        }
        let planes = gradients.planes_of(&values, &own_slots);
        let first = facets.paints.len() - triangles.len();
        for (lane, paint) in facets.paints[first..].iter_mut().enumerate() {
            paint.uv.value.w = f32::from_bits(facets.tangents.len() as u32);
            facets.tangents.push(planes.get(lane));
        }
    }

    /// In camera space, packed.
    #[inline(never)]
    fn face_normals(&self, triangles: &[Slots; LANES]) -> [u32; LANES] {
        let (draw, instance, _) = self.frame.draw_call(self.draw);
        let position = |slot: u8| self.level.shape.positions[self.attributes.vertices[usize::from(slot)] as usize];
        let mut normals = [0; LANES];
        for (normal, &[a, b, c]) in normals.iter_mut().zip(triangles) {
            let face = face_normal([position(a), position(b), position(c)], instance.data().unit_scale);
            *normal = pack_normal((draw.normal_matrix * face).normalize_or_zero().into());
        }
        normals
    }

    /// In camera space, on the side that faces the eye, and where they were reversed for that.
    #[inline(always)]
    fn normals<S: Simd>(
        &self,
        triangles: &[Slots; LANES],
        gradients: &Gradients<S>,
    ) -> ([Vec3x16<S>; 3], Mask32x16<S>) {
        let simd = gradients.size.simd;
        let view = self.frame.view;
        let [a, b, c] = &gradients.corners;
        let mut packed = [a.normal, b.normal, c.normal];
        let mut matrix = &self.attributes.normal_matrix;
        if self.frame.plan.flat_normals {
            packed = [U32x16::load_array(simd, self.face_normals(triangles)); 3];
            matrix = &Mat3A::IDENTITY;
        }
        let mut normals = [Vec3x16::splat(simd, Vec3::ZERO); 3];
        for corner in 0..3 {
            normals[corner] = unpack_normals(packed[corner]).transformed(matrix);
        }

        let sum = normals[0] + normals[1] + normals[2];
        let toward_eye = view.toward_eye(gradients.origin);
        let faces_away = sum.dot(toward_eye).simd_le(0.0);
        if faces_away.any_true() {
            // Either the back of a surface, or the rim of a coarse smooth one. The face decides.
            let face =
                view.face_normal(gradients.slopes(a.depth, b.depth, c.depth), gradients.inverse_w[0], toward_eye);
            let is_back = faces_away & sum.dot(face + toward_eye).simd_lt(0.0);
            let is_missing = sum.dot(sum).simd_eq(0.0);
            for normal in &mut normals {
                *normal = face.select(is_missing, (*normal * F32x16::splat(simd, -1.0)).select(is_back, *normal));
            }
            return (normals, is_back);
        }
        (normals, faces_away)
    }
}

/// A hash of the triangles' mean colours, rounded so that close ones mostly get the same.
#[inline(always)]
fn color_byte<S: Simd>(simd: S, colors: &[Vec4; SLOTS], triangles: &[Slots; LANES]) -> U32x16<S> {
    let mut means = [Vec4::ZERO; LANES];
    for (mean, &[a, b, c]) in means.iter_mut().zip(triangles) {
        *mean = (colors[usize::from(a)] + colors[usize::from(b)] + colors[usize::from(c)]) * (1.0 / 3.0);
    }
    let (mean, _) = Vec3x16::split(transposed(simd, |lane| means[lane]));
    let rounded = mean.to_levels().pack() & KEY_COLOR_BITS;
    (rounded * GOLDEN_RATIO) >> 24
}

#[inline(always)]
fn with_bits<S: Simd>(Vec3x16 { x, y, z }: Vec3x16<S>, bits: U32x16<S>) -> [F32x16<S>; 4] {
    [x, y, z, bits.bitcast()]
}
