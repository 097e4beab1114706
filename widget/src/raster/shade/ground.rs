//! The ground that takes the scene's shadows: a disc behind everything else.

use fearless_simd::Simd;
use glam::{DVec3, IVec2, Vec2, Vec3, Vec4Swizzles};

use super::shadow::ShadowMap;
use crate::color::Rgb;
use crate::raster::buffers::Band;
use crate::raster::buffers::sample::{EMPTY, GROUND};
use crate::raster::frame::Frame;
use crate::raster::geometry::vertex::GUARD_BAND;
use crate::raster::geometry::view::View;
use crate::raster::target::{Region, ShadingRate};
use crate::simd::dispatch;
use crate::simd::lanes::{LANES, Vec3x16, lane_numbers};
use crate::simd::vector::{F32x16, Mask32x16, U32x16};

/// In the world.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ground {
    pub center: DVec3,
    pub up: DVec3,
    pub radius: f64,
    /// With `None`, only the shadow is drawn.
    pub color: Option<Rgb>,
    pub shadow: Rgb,
}

/// Fills the empty samples that show the ground from above.
pub(crate) fn draw(frame: &Frame, ground: &Ground, shadows: &ShadowMap, band: &mut Band) {
    let disc = &Disc::new(frame.view, ground);
    let side = if frame.target.shading_rate == ShadingRate::Quads { 2 } else { 1 };
    let lit = ground.color.unwrap_or(frame.plan.backdrop);
    let region = on_screen(frame.view, ground).map_or(band.region, |region| region.intersection(band.region));
    if region.is_empty() {
        return;
    }
    dispatch!(frame.simd_level, simd => {
        for top in (region.start.y & !1..region.end.y).step_by(side) {
            for left in (region.start.x & !(2 * LANES as i32 - 1)..region.end.x).step_by(side * LANES) {
                let mut rows = (top..top + side as i32).map(|y| &band.samples[band.index(IVec2::new(left, y))..][..side * LANES]);
                if !rows.any(|row| row.iter().fold(false, |has_empty, &sample| has_empty | (sample == EMPTY))) {
                    continue;
                }
                let middle = (side - 1) as f32 / 2.0;
                let x = (lane_numbers(simd) * side as i32 + left).to_float() + middle;
                let (position, is_on_disc) = disc.seen_at(frame.view, [x, F32x16::splat(simd, top as f32 + middle)]);
                if !is_on_disc.any_true() {
                    continue;
                }
                let light = shadows.light_at(position);
                let shows = if ground.color.is_some() { is_on_disc } else { is_on_disc & light.simd_lt(1.0) };
                if shows.any_true() {
                    let levels = Vec3x16::splat(simd, ground.shadow.levels()).lerp(Vec3x16::splat(simd, lit.levels()), light);
                    fill(band, IVec2::new(left, top), side, shows.select(levels.pack() | GROUND, U32x16::splat(simd, EMPTY)));
                }
            }
        }
    });
}

/// The samples around the disc, unless it reaches behind the eye.
fn on_screen(view: &View, ground: &Ground) -> Option<Region> {
    let (across, along) = ground.up.any_orthonormal_pair();
    let corners = [across + along, across - along, along - across, -across - along]
        .map(|corner| view.world_to_clip(ground.center + corner * ground.radius));
    let places =
        corners.map(|clip| (clip.xy() / clip.w).max(Vec2::splat(-GUARD_BAND)).min(Vec2::splat(GUARD_BAND)).as_ivec2());
    let start = places.into_iter().fold(IVec2::MAX, IVec2::min);
    let end = places.into_iter().fold(IVec2::MIN, IVec2::max);
    corners.iter().all(|clip| clip.w > view.near_w).then_some(Region { start, end: end + 2 })
}

/// Gives each lane's colour to the empty samples of a square.
#[inline(always)]
fn fill<S: Simd>(band: &mut Band, first: IVec2, side: usize, colors: U32x16<S>) {
    let region = Region { start: first, end: first + IVec2::new((side * LANES) as i32, side as i32) };
    band.mark_drawn(region);
    let runs: [U32x16<S>; 2] = if side == 2 { colors.interleave(colors).into() } else { [colors; 2] };
    for y in region.start.y..region.end.y {
        for (x, colors) in (first.x..region.end.x).step_by(LANES).zip(runs) {
            let index = band.index(IVec2::new(x, y));
            let samples = &mut band.samples[index..index + LANES];
            let before = U32x16::from_slice(colors.simd, samples);
            (before.simd_eq(EMPTY) & (lane_numbers(colors.simd) + x).simd_lt(band.region.end.x))
                .select(colors, before)
                .store_slice(samples);
        }
    }
}

/// In the camera space of [`View`].
struct Disc {
    center: Vec3,
    up: Vec3,
    radius: f32,
}

impl Disc {
    fn new(view: &View, ground: &Ground) -> Self {
        Self {
            center: view.to_world().inverse().transform_point3(ground.center).as_vec3(),
            up: (view.lens.axes.transpose() * ground.up).as_vec3(),
            radius: (ground.radius / view.lens.distance) as f32,
        }
    }

    /// Where the rays through some samples meet its plane, and which meet the disc from above.
    #[inline(always)]
    fn seen_at<S: Simd>(&self, view: &View, samples: [F32x16<S>; 2]) -> (Vec3x16<S>, Mask32x16<S>) {
        let simd = samples[0].simd;
        let start = view.position(samples, F32x16::splat(simd, 1.0));
        let toward_eye = view.toward_eye(samples);
        let center = Vec3x16::splat(simd, self.center);
        let up = Vec3x16::splat(simd, self.up);
        let facing = toward_eye.dot(up);
        let position = start.plus(toward_eye, (center - start).dot(up) / facing);
        let is_ahead = position.z.simd_lt(if view.lens.perspective { 0.0 } else { f32::MAX });
        (
            position,
            facing.simd_gt(0.0) & is_ahead & (position - center).length_squared().simd_lt(self.radius * self.radius),
        )
    }
}
