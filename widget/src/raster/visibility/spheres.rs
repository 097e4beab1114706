//! Small ready-made spheres, drawn as impostors: each sample's ray meets the true sphere.
//!
//! That is closer to the full mesh than any coarser one is, and it takes one facet for a sphere.

use fearless_simd::Simd;
use glam::{IVec2, Vec2, Vec3, Vec4};

use super::facets::{Facet, Facets, Plane, SPHERICAL, key_byte};
use super::sink::{BlockCoverage, DepthTest, Sink};
use crate::raster::buffers::Band;
use crate::raster::buffers::blocks::{BLOCK, block_lanes};
use crate::raster::buffers::sample::Sample;
use crate::raster::frame::Frame;
use crate::raster::geometry::view::View;
use crate::raster::target::Region;
use crate::simd::dispatch;
use crate::simd::vector::F32x16;

pub(crate) fn draw_spheres(frame: &Frame, band: &mut Band, depth: &mut [f32], facets: &mut Facets) {
    let view = frame.view;
    let limits = band.region;
    dispatch!(frame.simd_level, simd => {
        for queued in frame.queues.spheres.within(limits) {
            if DepthTest::new(band, depth).hides(simd, limits, &queued.footprint) {
                continue;
            }
            let (draw, ..) = frame.draw_call(queued.draw);
            let Some(radius) = draw.detail.impostor_radius else { continue };
            let sphere = Sphere::new(view, draw.to_clip.w_axis, radius);
            let region = queued.footprint.region.intersection(limits);
            band.mark_drawn(region);
            if sphere.fill(simd, view, region, &mut DepthTest::new(band, depth), facets.next_id()) {
                facets.list.push(sphere.facet(view, draw.material, queued.draw));
                facets.keys.push(key_byte(queued.draw) << 16 | key_byte(draw.material) << 24);
            }
        }
    });
}

/// In the camera space of [`View`].
struct Sphere {
    center: Vec3,
    radius: f32,
    /// Of the centre.
    on_screen: Vec2,
    w: f32,
}

impl Sphere {
    #[inline(always)]
    fn new(view: &View, clip: Vec4, radius: f32) -> Self {
        let on_screen = Vec2::new(clip.x, clip.y) / clip.w;
        let aside = (on_screen - view.center) / view.focal * Vec2::new(clip.w, -clip.w);
        let z = if view.lens.perspective { -clip.w } else { (clip.z - 1.0) * view.depth_span - 1.0 };
        Self { center: aside.extend(z), radius, on_screen, w: clip.w }
    }

    /// Returns whether any sample was written.
    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, view: &View, region: Region, sink: &mut impl Sink, facet: Sample) -> bool {
        let (columns, rows) = block_lanes(simd);
        let first = region.start & !(BLOCK - 1);
        let mut shows = false;
        for y in (first.y..region.end.y).step_by(BLOCK.y as usize) {
            for x in (first.x..region.end.x).step_by(BLOCK.x as usize) {
                let sample_x: F32x16<S> = (columns + x).to_float();
                let sample_y: F32x16<S> = (rows + y).to_float();
                let toward_eye = view.toward_eye([sample_x, sample_y]);
                // From the centre to the ray's point at the centre's depth.
                let right = (sample_x - self.on_screen.x) * (self.w / view.focal.x);
                let up = (sample_y - self.on_screen.y) * (-self.w / view.focal.y);
                // No fused multiply-add: coverage must not depend on the processor.
                let a = toward_eye.x * toward_eye.x + toward_eye.y * toward_eye.y + 1.0;
                let half_b = toward_eye.x * right + toward_eye.y * up;
                let discriminant = half_b * half_b - a * (right * right + up * up - self.radius * self.radius);
                // The z of the hit, times `a`, which is 1 without perspective. That spares a division.
                let z = discriminant.max(0.0).sqrt() - half_b + a * self.center.z;
                let depth = if view.lens.perspective { -a / z } else { (z + 1.0) * view.depth_span.recip() + 1.0 };
                let coverage = BlockCoverage { at: IVec2::new(x, y), lanes: discriminant.simd_gt(0.0), depth, facet };
                shows |= sink.offer(coverage).any_true();
            }
        }
        shows
    }

    /// Its plane is the part of the normal that lies across the line of sight.
    #[inline(always)]
    fn facet(&self, view: &View, material: u32, draw: u32) -> Facet {
        let toward_eye = if view.lens.perspective { -self.center.normalize() } else { Vec3::Z };
        let across = |step: Vec3| (step * (self.w / self.radius)).reject_from_normalized(toward_eye);
        let normal = Plane {
            value: Vec3::ZERO.extend(f32::from_bits(material)),
            per_x: across(Vec3::X / view.focal.x).extend(0.0),
            per_y: across(Vec3::NEG_Y / view.focal.y).extend(f32::from_bits(draw)),
        };
        Facet { normal, origin_and_reach: self.on_screen.extend(1.0).extend(SPHERICAL) }
    }
}
