//! Turns values at the corners of sixteen triangles into planes on the screen.

use fearless_simd::Simd;
use glam::Vec4;

use super::Plane;
use super::corners::Slots;
use crate::raster::frame::Frame;
use crate::raster::geometry::transform::{Corners, SLOTS};
use crate::raster::geometry::vertex::ONE;
use crate::raster::options::Coverage;
use crate::simd::lanes::{LANES, Vec3x16};
use crate::simd::transpose::{rows, transposed};
use crate::simd::vector::{F32x16, I32x16};
use crate::simd::vectorized;

/// A quad is shaded at its centroid, which may be off a tiny triangle. Its planes are followed there
/// for no more than this many of its own heights, and this much turn of its normal, in radians.
const MOST_EXTRAPOLATED_HEIGHTS: f32 = 8.0;
const MOST_EXTRAPOLATED_TURN: f32 = 0.4;

/// The barycentric weights of sixteen triangles, as functions of the sample.
#[derive(Clone, Copy)]
pub(crate) struct Gradients<S: Simd> {
    pub corners: [Corners<S>; 3],
    pub inverse_w: [F32x16<S>; 3],
    /// The first corner, in samples.
    pub origin: [F32x16<S>; 2],
    /// How far the other corners lie from it along either axis, in samples.
    pub size: F32x16<S>,
    /// How the barycentric weights of the second and third corner change along x and y.
    weight_b: [F32x16<S>; 2],
    weight_c: [F32x16<S>; 2],
}

impl<S: Simd> Gradients<S> {
    #[inline(always)]
    pub fn new(corners: [Corners<S>; 3], &Frame { view, plan, .. }: &Frame) -> Self {
        let [a, b, c] = &corners;
        let [bx, by] = in_samples([b.x - a.x, b.y - a.y]);
        let [cx, cy] = in_samples([c.x - a.x, c.y - a.y]);
        let area = bx * cy - by * cx;
        let zero = F32x16::splat(bx.simd, 0.0);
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
    fn reach(&self) -> F32x16<S> {
        let [bx, by] = self.weight_b;
        let [cx, cy] = self.weight_c;
        bx.abs().max(by.abs()).max(cx.abs().max(cy.abs())).max(MOST_EXTRAPOLATED_HEIGHTS).recip()
            * MOST_EXTRAPOLATED_HEIGHTS
    }

    /// The planes of an attribute that has a value in each slot.
    #[inline(always)]
    pub fn planes_of(&self, values: &[Vec4; SLOTS], triangles: &[Slots; LANES]) -> PlaneRows {
        let simd = self.size.simd;
        vectorized!(simd, {
            let mut corners = [[F32x16::splat(simd, 0.0); 4]; 3];
            for (number, corner) in corners.iter_mut().enumerate() {
                *corner = transposed(simd, |lane| values[usize::from(triangles[lane][number])]);
            }
            PlaneRows::new(self.planes(corners))
        })
    }

    /// As [`Self::planes`], for normals. With them comes how far past each triangle they hold.
    #[inline(always)]
    pub fn normal_planes(&self, [a, b, c]: [Vec3x16<S>; 3]) -> ([Vec3x16<S>; 3], F32x16<S>) {
        let zero = F32x16::splat(a.x.simd, 0.0);
        let [value, per_x, per_y] = self.planes([[a.x, a.y, a.z, zero], [b.x, b.y, b.z, zero], [c.x, c.y, c.z, zero]]);
        let [value, per_x, per_y] = [Vec3x16::split(value).0, Vec3x16::split(per_x).0, Vec3x16::split(per_y).0];
        let bend = per_x.length_squared().max(per_y.length_squared()).max(f32::MIN_POSITIVE);
        ([value, per_x, per_y], self.reach().min((value.length_squared() / bend).sqrt() * MOST_EXTRAPOLATED_TURN))
    }

    /// How a value that is linear on the screen changes along x and y.
    #[inline(always)]
    pub fn slopes(&self, a: F32x16<S>, b: F32x16<S>, c: F32x16<S>) -> [F32x16<S>; 2] {
        let [bx, by] = self.weight_b;
        let [cx, cy] = self.weight_c;
        [(b - a).mul_add(bx, (c - a) * cx), (b - a).mul_add(by, (c - a) * cy)]
    }

    /// From four components at each corner, to their values at the first and their two slopes, all
    /// divided by `w`.
    #[inline(always)]
    fn planes(&self, mut values: [[F32x16<S>; 4]; 3]) -> [[F32x16<S>; 4]; 3] {
        let [a, b, c] = self.inverse_w;
        let [at_a, at_b, at_c] = &mut values;
        for axis in 0..4 {
            at_a[axis] *= a;
            [at_b[axis], at_c[axis]] = self.slopes(at_a[axis], at_b[axis] * b, at_c[axis] * c);
        }
        values
    }
}

#[inline(always)]
fn in_samples<S: Simd>([x, y]: [I32x16<S>; 2]) -> [F32x16<S>; 2] {
    [x.to_float() * (1.0 / ONE as f32), y.to_float() * (1.0 / ONE as f32)]
}

/// Sixteen planes, out of their lanes.
pub(crate) struct PlaneRows([[[f32; 4]; LANES]; 3]);

impl PlaneRows {
    #[inline(always)]
    pub fn new<S: Simd>([value, per_x, per_y]: [[F32x16<S>; 4]; 3]) -> Self {
        Self([rows(value), rows(per_x), rows(per_y)])
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Plane {
        let [value, per_x, per_y] = &self.0;
        let lane = lane % LANES;
        Plane { value: value[lane].into(), per_x: per_x[lane].into(), per_y: per_y[lane].into() }
    }
}
