//! Makes the facets of sixteen triangles at once, one in each lane.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16, u32x16};
use glam::{Mat3A, Vec3, Vec4};

use super::corners::{Attributes, Slots};
use super::facets::{ALONE, EVEN, Facet, Facets, GOLDEN_RATIO, KEY_STEPS, Paint, Plane, key_byte};
use super::tangents::Tangents;
use crate::lanes::{LANES, Vec3x16, lane_numbers, rows, splat4, to_byte, transposed};
use crate::model::normals::{face_normal, pack_normal, unpack_normals};
use crate::raster::frame::Frame;
use crate::raster::geometry::detail::MeshLevel;
use crate::raster::geometry::transform::{Corners, SLOTS, ScreenVertices};
use crate::raster::geometry::vertex::ONE;
use crate::raster::options::Coverage;

/// A quad is shaded at its centroid, which may be off a tiny triangle. Its planes are followed there
/// for no more than this many of its own heights, and this much turn of its normal, in radians.
const MOST_EXTRAPOLATED_HEIGHTS: f32 = 8.0;
const MOST_EXTRAPOLATED_TURN: f32 = 0.4;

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
    #[inline(never)]
    pub fn push_facets<S: Simd>(&self, simd: S, triangles: &[Slots; LANES], count: usize, facets: &mut Facets) {
        simd.vectorize(
            #[inline(always)]
            || self.push(simd, triangles, count, facets),
        );
    }

    #[inline(always)]
    fn push<S: Simd>(&self, simd: S, triangles: &[Slots; LANES], count: usize, facets: &mut Facets) {
        let ((draw, _, material), zero) = (self.frame.draw_call(self.draw), f32x16::splat(simd, 0.0));
        let gradients = Gradients::new(self.vertices.corners(simd, triangles), self.frame);
        let ([a, b, c], is_reversed) = self.normals(triangles, &gradients);
        let is_alone = gradients.size.simd_lt(SMALLEST_LEADER);
        let mut key = is_alone.select(u32x16::splat(simd, ALONE), u32x16::splat(simd, key_byte(draw.material) << 24));
        let mut paints = u32x16::splat(simd, 0);
        if material.is_painted() {
            let (mut uvs, mut colors) = ([splat4(simd, Vec4::Z); 3], [splat4(simd, Vec4::ONE); 3]);
            if material.textures_of.is_some() {
                uvs = at_corners(simd, &self.attributes.uvs, triangles);
            }
            if material.vertex_colors {
                colors = at_corners(simd, &self.attributes.colors, triangles);
                key |= color_byte(&colors) << 16;
            }
            paints = lane_numbers(simd).bitcast::<u32x16<S>>() + facets.paints.len() as u32;
            let mut uvs = gradients.planes(uvs);
            if material.shows_relief {
                uvs[0][3] = self.push_tangents(&triangles[..count], &gradients, is_reversed, facets).bitcast();
            }
            let (uvs, colors) = (PlaneRows::new(uvs), PlaneRows::new(gradients.planes(colors)));
            facets.paints.extend((0..count).map(|lane| Paint { uv: uvs.get(lane), color: colors.get(lane) }));
        }

        // An even facet gets the very same bits everywhere, so it does not matter where it is shaded.
        let is_even = (a - b).length_squared().max((a - c).length_squared()).simd_eq(0.0) & paints.simd_eq(0);
        // What metal mirrors depends on the place too.
        let is_even = is_even & mask32x16::splat(simd, material.metallic == 0.0);
        let (mean, materials) = ((a + b + c).normalized(), u32x16::splat(simd, draw.material));
        if is_even.all_true() {
            let (normals, per_y) = (rows(with_bits(mean, materials)), Vec3::ZERO.extend(f32::from_bits(self.draw)));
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
                with_bits(none.select(is_even, per_y), u32x16::splat(simd, self.draw)),
            ]);
            let places = rows([gradients.origin[0], gradients.origin[1], reach, is_even.select(zero + EVEN, zero)]);
            facets.list.extend(
                (0..count)
                    .map(|lane| Facet { normal: normals.get(lane), origin_and_reach: places[lane % LANES].into() }),
            );
        }

        key |= to_byte(mean.x.mul_add(KEY_STEPS, KEY_STEPS)) | to_byte(mean.y.mul_add(KEY_STEPS, KEY_STEPS)) << 8;
        facets.keys.extend_from_slice(key.as_slice());
        facets.keys.truncate(facets.list.len());
    }

    /// Returns their indices. From behind, a bump is a dent, so the whole frame turns over with the normal.
    #[inline(always)]
    fn push_tangents<S: Simd>(
        &self,
        triangles: &[Slots],
        gradients: &Gradients<S>,
        is_reversed: mask32x16<S>,
        facets: &mut Facets,
    ) -> u32x16<S> {
        let (simd, first) = (gradients.size.simd, facets.tangents.len() as u32);
        let Some(tangents) = Tangents::new(self.frame, self.draw, self.level, self.attributes) else {
            return u32x16::splat(simd, 0);
        };
        // A mirrored instance's normals come out reversed already, and so does its handedness.
        let mirror = f32::from(self.frame.draw_call(self.draw).0.back_sign);
        let (mut by_triangle, reversed) = ([[Vec4::ZERO; 3]; LANES], is_reversed.to_bitmask());
        for (lane, (corners, &slots)) in by_triangle.iter_mut().zip(triangles).enumerate() {
            let sign = if reversed >> lane & 1 == 1 { -1.0 } else { 1.0 };
            *corners = tangents.of(slots).map(|tangent| tangent * Vec3::splat(mirror).extend(1.0) * sign);
        }
        let planes = PlaneRows::new(gradients.planes([
            transposed(simd, |lane| by_triangle[lane][0]),
            transposed(simd, |lane| by_triangle[lane][1]),
            transposed(simd, |lane| by_triangle[lane][2]),
        ]));
        facets.tangents.extend((0..triangles.len()).map(|lane| planes.get(lane)));
        lane_numbers(simd).bitcast::<u32x16<S>>() + first
    }

    /// In camera space, on the side that faces the eye, and where they were reversed for that.
    #[inline(always)]
    fn normals<S: Simd>(
        &self,
        triangles: &[Slots; LANES],
        gradients: &Gradients<S>,
    ) -> ([Vec3x16<S>; 3], mask32x16<S>) {
        let (simd, view, (draw, instance, _)) =
            (gradients.origin[0].simd, self.frame.view, self.frame.draw_call(self.draw));
        let [a, b, c] = &gradients.corners;
        let (mut packed, mut matrix) = ([a.normal, b.normal, c.normal], &self.attributes.normal_matrix);
        if self.frame.plan.flat_normals {
            let position = |slot: u8| self.level.shape.positions[self.attributes.vertices[usize::from(slot)] as usize];
            let face = |slots: Slots| draw.normal_matrix * face_normal(slots.map(position), instance.data().unit_scale);
            let faces = triangles.map(|slots| pack_normal(face(slots).normalize_or_zero().into()));
            (packed, matrix) = ([u32x16::load_array(simd, faces); 3], &Mat3A::IDENTITY);
        }
        let mut normals = [Vec3x16::splat(simd, Vec3::ZERO); 3];
        for (normal, packed) in normals.iter_mut().zip(packed) {
            *normal = unpack_normals(packed).transformed(matrix);
        }

        let (sum, toward_eye) = (normals[0] + normals[1] + normals[2], view.toward_eye(gradients.origin));
        let faces_away = sum.dot(toward_eye).simd_le(0.0);
        if faces_away.any_true() {
            // Either the back of a surface, or the rim of a coarse smooth one. The face decides.
            let face =
                view.face_normal(gradients.slopes(a.depth, b.depth, c.depth), gradients.inverse_w[0], toward_eye);
            let (is_back, is_missing) =
                (faces_away & sum.dot(face + toward_eye).simd_lt(0.0), sum.dot(sum).simd_eq(0.0));
            for normal in &mut normals {
                *normal = face.select(is_missing, (*normal * f32x16::splat(simd, -1.0)).select(is_back, *normal));
            }
            return (normals, is_back);
        }
        (normals, faces_away)
    }
}

/// A hash of the triangles' mean colours, rounded so that close ones mostly get the same.
#[inline(always)]
fn color_byte<S: Simd>([a, b, c]: &[[f32x16<S>; 4]; 3]) -> u32x16<S> {
    let sum = Vec3x16::split(*a).0 + Vec3x16::split(*b).0 + Vec3x16::split(*c).0;
    let rounded = (sum * f32x16::splat(sum.x.simd, 1.0 / 3.0)).to_levels().pack() & KEY_COLOR_BITS;
    (rounded * GOLDEN_RATIO) >> 24
}

#[inline(always)]
fn with_bits<S: Simd>(Vec3x16 { x, y, z }: Vec3x16<S>, bits: u32x16<S>) -> [f32x16<S>; 4] {
    [x, y, z, bits.bitcast()]
}

#[inline(always)]
fn at_corners<S: Simd>(simd: S, values: &[Vec4; SLOTS], triangles: &[Slots; LANES]) -> [[f32x16<S>; 4]; 3] {
    let mut corners = [[f32x16::splat(simd, 0.0); 4]; 3];
    for (number, corner) in corners.iter_mut().enumerate() {
        *corner = transposed(simd, |lane| values[usize::from(triangles[lane][number])]);
    }
    corners
}

/// Turns values at the triangles' corners into planes.
struct Gradients<S: Simd> {
    corners: [Corners<S>; 3],
    inverse_w: [f32x16<S>; 3],
    /// The first corner, in samples.
    origin: [f32x16<S>; 2],
    /// How far the other corners lie from it along either axis, in samples.
    size: f32x16<S>,
    /// How the barycentric weights of the second and third corner change along x and y.
    weight_b: [f32x16<S>; 2],
    weight_c: [f32x16<S>; 2],
}

impl<S: Simd> Gradients<S> {
    #[inline(always)]
    fn new(corners: [Corners<S>; 3], &Frame { view, plan, .. }: &Frame) -> Self {
        let [a, b, c] = &corners;
        let ([bx, by], [cx, cy]) = (in_samples([b.x - a.x, b.y - a.y]), in_samples([c.x - a.x, c.y - a.y]));
        let (area, zero) = (bx * cy - by * cx, f32x16::splat(bx.simd, 0.0));
        // Inclusive coverage reaches outside a triangle, where the planes of a sliver would run wild.
        let is_constant = match plan.coverage {
            Coverage::Exact => area.simd_eq(0.0),
            Coverage::Inclusive => (by.abs() + cy.abs()).max(bx.abs() + cx.abs()).simd_ge(area.abs()),
        };
        let scale = is_constant.select(zero, area.recip());
        Self {
            corners,
            inverse_w: [view.inverse_w(a.depth), view.inverse_w(b.depth), view.inverse_w(c.depth)],
            origin: in_samples([a.x, a.y]),
            size: bx.abs().max(by.abs()).max(cx.abs().max(cy.abs())),
            weight_b: [cy * scale, -cx * scale],
            weight_c: [-by * scale, bx * scale],
        }
    }

    /// How far past each triangle its planes hold, in samples, up to 1.
    #[inline(always)]
    fn reach(&self) -> f32x16<S> {
        let ([bx, by], [cx, cy]) = (self.weight_b, self.weight_c);
        bx.abs().max(by.abs()).max(cx.abs().max(cy.abs())).max(MOST_EXTRAPOLATED_HEIGHTS).recip()
            * MOST_EXTRAPOLATED_HEIGHTS
    }

    /// As [`Self::planes`], for normals. With them comes how far past each triangle they hold.
    #[inline(always)]
    fn normal_planes(&self, [a, b, c]: [Vec3x16<S>; 3]) -> ([Vec3x16<S>; 3], f32x16<S>) {
        let zero = f32x16::splat(a.x.simd, 0.0);
        let [value, per_x, per_y] = self.planes([[a.x, a.y, a.z, zero], [b.x, b.y, b.z, zero], [c.x, c.y, c.z, zero]]);
        let [value, per_x, per_y] = [Vec3x16::split(value).0, Vec3x16::split(per_x).0, Vec3x16::split(per_y).0];
        let bend = per_x.length_squared().max(per_y.length_squared()).max(f32::MIN_POSITIVE);
        ([value, per_x, per_y], self.reach().min((value.length_squared() / bend).sqrt() * MOST_EXTRAPOLATED_TURN))
    }

    /// How a value that is linear on the screen changes along x and y.
    #[inline(always)]
    fn slopes(&self, a: f32x16<S>, b: f32x16<S>, c: f32x16<S>) -> [f32x16<S>; 2] {
        let ([bx, by], [cx, cy]) = (self.weight_b, self.weight_c);
        [(b - a).mul_add(bx, (c - a) * cx), (b - a).mul_add(by, (c - a) * cy)]
    }

    /// From four components at each corner, to their values at the first and their two slopes, all
    /// divided by `w`.
    #[inline(always)]
    fn planes(&self, mut values: [[f32x16<S>; 4]; 3]) -> [[f32x16<S>; 4]; 3] {
        let ([a, b, c], [at_a, at_b, at_c]) = (self.inverse_w, &mut values);
        for ((at_a, at_b), at_c) in at_a.iter_mut().zip(at_b).zip(at_c) {
            *at_a *= a;
            [*at_b, *at_c] = self.slopes(*at_a, *at_b * b, *at_c * c);
        }
        values
    }
}

#[inline(always)]
fn in_samples<S: Simd>([x, y]: [i32x16<S>; 2]) -> [f32x16<S>; 2] {
    [x.to_float::<f32x16<S>>() * (1.0 / ONE as f32), y.to_float::<f32x16<S>>() * (1.0 / ONE as f32)]
}

/// Sixteen planes, out of their lanes.
struct PlaneRows([[[f32; 4]; LANES]; 3]);

impl PlaneRows {
    #[inline(always)]
    fn new<S: Simd>([value, per_x, per_y]: [[f32x16<S>; 4]; 3]) -> Self {
        Self([rows(value), rows(per_x), rows(per_y)])
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> Plane {
        let ([value, per_x, per_y], lane) = (&self.0, lane % LANES);
        Plane { value: value[lane].into(), per_x: per_x[lane].into(), per_y: per_y[lane].into() }
    }
}
