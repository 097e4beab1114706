//! Cavity shading for pixels: found on a coarse grid, blurred along surfaces, and read back smoothly.
//!
//! Found for each pixel, it would show a ghost of every edge at each neighbour's distance, and cost
//! more than all the lighting. Blur and lookup weigh each grid point by how near it lies to the
//! reader's tangent plane, so that no shade crosses an edge (bilateral filtering).

use fearless_simd::Simd;
use glam::IVec2;

use super::cavity::{self, DepthPlaces, Kernel, Spread, TangentPlanes};
use crate::raster::buffers::sample::are_facets;
use crate::raster::buffers::{Band, DepthMap};
use crate::raster::frame::Frame;
use crate::raster::geometry::view::View;
use crate::raster::shade::fragments::{FacetPoints, Fragments};
use crate::raster::visibility::facets::Facets;
use crate::simd::lanes::{LANES, gather, gather_squares, lane_numbers};
use crate::simd::vector::{F32x16, U32x16};
use crate::simd::{dispatch, vectorized};

/// The reach spans at least this many steps of the grid.
const STEPS_IN_REACH: f32 = 22.0;
/// The weights of the grid points on one side of the blur, which runs across and then down.
const BLUR: [f32; 2] = [0.9, 0.6];
/// A grid point counts for nothing from this slope off the tangent plane on.
const OFF_SURFACE_SLOPE: f32 = 0.5;
/// Where no grid point is on the surface, as on a wire, all count alike.
const LEAST_WEIGHT: f32 = 1e-3;

#[derive(Debug, Default)]
pub(crate) struct CavityMap {
    /// In samples.
    spacing: i32,
    /// The grid has a margin all around, in which the nearness stays 0.
    first: usize,
    stride: usize,
    /// The first of each sixteen grid points in a row that hold a surface.
    runs: Vec<usize>,
    /// The parts of [`TangentPlanes`].
    nearness: Vec<f32>,
    normal: [Vec<f32>; 2],
    facing: Vec<f32>,
    /// The blur goes from the first to the second, and back.
    shade: [Vec<f32>; 2],
}

impl CavityMap {
    pub fn update(&mut self, frame: &Frame, depth: DepthMap, bands: &mut dyn Iterator<Item = (Band, &Facets)>) {
        self.reshape(frame);
        let view = frame.view;
        let kernel = Kernel::new(view, frame.target, cavity::ALL_COPIES, self.spacing, self.stride);
        for (band, facets) in bands {
            dispatch!(frame.simd_level, simd => self.read_band(simd, view, depth, &band, facets));
        }
        dispatch!(frame.simd_level, simd => self.measure(simd, view, &kernel));
        for axis in 0..2 {
            dispatch!(frame.simd_level, simd => self.blur(simd, view, axis));
        }
    }

    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, view: &View, kernel: &Kernel) {
        let zero = F32x16::splat(simd, 0.0);
        for &index in &self.runs {
            let planes = self.planes(simd, index);
            let places = DepthPlaces { simd, depths: &self.nearness, first: index, spread: Spread::Adjacent };
            let shade = kernel.shade(view, &planes, &[zero; 2], &places);
            store(planes.nearness.simd_gt(0.0).select(shade, zero), &mut self.shade[0], index);
        }
    }

    /// Also empties it.
    fn reshape(&mut self, &Frame { view, target, .. }: &Frame) {
        for index in self.runs.drain(..) {
            [&mut self.nearness, &mut self.shade[0]]
                .into_iter()
                .for_each(|values| values[index..index + LANES].fill(0.0));
        }
        let reach = cavity::reach(view, target);
        // A model that is far away covers few samples, but the grid is as large as the image.
        self.spacing = ((reach.max(cavity::longest_reach(target) / 4.0) / STEPS_IN_REACH) as i32).max(1);
        let steps = reach / self.spacing as f32 * view.columns_per_row().max(1.0);
        let margin = (steps as usize + 1 + BLUR.len()).next_multiple_of(LANES);
        let size = target.samples() / self.spacing + 2;
        self.stride = (size.x as usize).next_multiple_of(LANES) + 2 * margin;
        self.first = margin * self.stride + margin;
        let [normal_x, normal_y] = &mut self.normal;
        let [first, second] = &mut self.shade;
        for values in [&mut self.nearness, normal_x, normal_y, &mut self.facing, first, second] {
            values.resize((size.y as usize + 2 * margin) * self.stride, 0.0);
        }
    }

    #[inline(always)]
    fn read_band<S: Simd>(&mut self, simd: S, view: &View, depth: DepthMap, band: &Band, facets: &Facets) {
        let spacing = self.spacing;
        let end = band.region.end.x.min(self.spacing * (self.stride - self.first % self.stride * 2) as i32);
        for y in band.rows().filter(|y| y % spacing == 0) {
            let row = &band.samples[band.index(IVec2::new(0, y))..];
            for first in band.drawn_runs(y, LANES * spacing as usize).take_while(|first| first.x < end) {
                let x = lane_numbers(simd) * spacing + first.x;
                let zero = F32x16::splat(simd, 0.0);
                let ids = gather(row, x.bitcast::<U32x16<S>>());
                let lanes = are_facets(ids) & x.simd_lt(end);
                if !lanes.any_true() {
                    continue;
                }
                let nearness = lanes.select(depth.gather(x + depth.index(IVec2::new(0, y)) as i32), zero);
                let fragments = Fragments::at_samples(
                    lanes.select(ids, U32x16::splat(simd, 0)),
                    x.to_float(),
                    zero + y as f32,
                    nearness,
                );
                let TangentPlanes { normal, facing, .. } =
                    TangentPlanes::of(view, &FacetPoints::of(view, facets, &fragments));
                let index = self.first + (y / spacing) as usize * self.stride + (first.x / spacing) as usize;
                store(nearness, &mut self.nearness, index);
                store(normal[0], &mut self.normal[0], index);
                store(normal[1], &mut self.normal[1], index);
                store(facing, &mut self.facing, index);
                self.runs.push(index);
            }
        }
    }

    #[inline(always)]
    fn planes<S: Simd>(&self, simd: S, index: usize) -> TangentPlanes<S> {
        let normal = [load(simd, &self.normal[0], index), load(simd, &self.normal[1], index)];
        TangentPlanes { nearness: load(simd, &self.nearness, index), normal, facing: load(simd, &self.facing, index) }
    }

    /// Along x for `axis` 0, and along y for 1.
    #[inline(always)]
    fn blur<S: Simd>(&mut self, simd: S, view: &View, axis: usize) {
        let step = [1, self.stride as isize][axis];
        let spacing = self.spacing as f32;
        for &index in &self.runs {
            let planes = self.planes(simd, index);
            let slopes = planes.height_slopes(view);
            let zero = F32x16::splat(simd, 0.0);
            let mut sum = load(simd, &self.shade[axis], index);
            let mut weights = zero + 1.0;
            for (distance, weight) in (1..).zip(BLUR) {
                for steps in [distance, -distance] {
                    let other = index.wrapping_add_signed(steps * step);
                    let nearness = load(simd, &self.nearness, other);
                    let height =
                        (nearness - planes.nearness).mul_add(slopes[0], slopes[1 + axis] * (steps as f32 * spacing));
                    let weight = (on_surface(view, height, distance as f32 * spacing) * weight).max(0.0);
                    // The second buffer is not emptied.
                    let weight = nearness.simd_gt(0.0).select(weight, zero);
                    sum = load(simd, &self.shade[axis], other).mul_add(weight, sum);
                    weights += weight;
                }
            }
            store(planes.nearness.simd_gt(0.0).select(sum / weights, zero), &mut self.shade[1 - axis], index);
        }
    }

    /// The shade at sixteen points that lie anywhere.
    #[inline(always)]
    pub(crate) fn at<S: Simd>(&self, view: &View, points: &FacetPoints<S>) -> F32x16<S> {
        vectorized!(points.paints.simd, {
            let Fragments { x, y, depth, .. } = *points.fragments;
            let spacing = self.spacing as f32;
            let simd = x.simd;
            let column = x * spacing.recip();
            let row = y * spacing.recip();
            let left = column.floor();
            let top = row.floor();
            let zero = F32x16::splat(simd, 0.0);
            let indices = top.to_int() * self.stride as i32 + left.to_int() + self.first as i32;
            let indices = [indices, indices + self.stride as i32];
            let [a, b, c, d] = gather_squares(&self.shade[0], indices, |value| value);
            if a.max(b).max(c.max(d)).simd_eq(0.0).all_true() {
                return zero;
            }
            let [per_nearness, per_x, per_y] = TangentPlanes::of(view, points).height_slopes(view);
            let across = column - left;
            let down = row - top;
            let mut sum = zero;
            let mut weights = zero;
            for (corner, (shade, nearness)) in
                [a, b, c, d].into_iter().zip(gather_squares(&self.nearness, indices, |value| value)).enumerate()
            {
                let to_x = -across + (corner % 2) as f32;
                let to_y = -down + (corner / 2) as f32;
                let height = (nearness - depth).mul_add(per_nearness, per_x.mul_add(to_x, per_y * to_y) * spacing);
                let bilinear = (-to_x.abs() + (1.0 + LEAST_WEIGHT)) * (-to_y.abs() + (1.0 + LEAST_WEIGHT));
                let weight = on_surface(view, height, spacing).max(LEAST_WEIGHT) * bilinear;
                sum = shade.mul_add(weight, sum);
                weights += weight;
            }
            (sum / weights).max(0.0)
        })
    }
}

/// 1 for a point on the tangent plane, and negative for one that is off the surface.
#[inline(always)]
fn on_surface<S: Simd>(view: &View, height: F32x16<S>, samples_away: f32) -> F32x16<S> {
    height.abs().mul_add(-view.focal.y / (OFF_SURFACE_SLOPE * samples_away), 1.0)
}

#[inline(always)]
fn load<S: Simd>(simd: S, values: &[f32], index: usize) -> F32x16<S> {
    F32x16::from_slice(simd, &values[index..index + LANES])
}

#[inline(always)]
fn store<S: Simd>(run: F32x16<S>, values: &mut [f32], index: usize) {
    run.store_slice(&mut values[index..index + LANES]);
}
