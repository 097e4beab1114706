//! Cast shadows: the main light's view of the scene, and the lookup in its depth (a shadow map).

use fearless_simd::Simd;
use glam::{Affine3A, DMat3, DMat4, DVec2, DVec3, IVec2, Vec3};

use super::fragments::FacetPoints;
use crate::bounds::Bounds;
use crate::camera::lens::Lens;
use crate::raster::buffers::DepthMap;
use crate::raster::geometry::view::View;
use crate::raster::target::{Target, Tile, Window};
use crate::simd::lanes::{Vec3x16, lerp};
use crate::simd::vector::{F32x16, I32x16};
use crate::simd::vectorized;

/// Only what lies within this many scene radii of the target casts a shadow, so that outliers do
/// not coarsen the map.
const FARTHEST_CASTER: f64 = 3.0;
/// A texel is about this share of a cell's height, or this many pixels.
const TEXEL_OF_CELL: f64 = 0.36;
const TEXEL_OF_PIXEL: f64 = 1.3;
/// In samples. With few of those, a finer map would cost more than the picture.
const FINEST_TEXEL: f64 = 1.7;
/// The map's side is a multiple of the first, so that it seldom changes, and at most the second.
/// It has no more texels than this many panes would.
const SIDES: [usize; 2] = [32, 2048];
const MOST_PANES: f64 = 1.5;
/// A point is lifted off its surface, and toward the light, by this many texels. Otherwise a
/// surface would shade itself.
const NORMAL_OFFSET: f32 = 1.3;
const LIGHT_OFFSET: f32 = 0.8;

/// The lens and the target of a light that lies `toward` in the camera space of `view`. `None` if
/// nothing casts a shadow.
pub(crate) fn light_view(view: &View, target: &Target, toward: Vec3, scene: Bounds) -> Option<(Lens, Target)> {
    let eye = view.lens;
    let reach = FARTHEST_CASTER * eye.scene_radius.max(eye.distance * eye.spread.y);
    let casters = scene.intersection(Bounds::around([eye.target()]).grown(reach));
    let radius = Some(casters.radius()).filter(|radius| radius.is_normal())?;
    let backward = (eye.axes * DVec3::from(toward)).normalize();
    let (right, up) = backward.any_orthonormal_pair();
    let axes = DMat3::from_cols(right, backward.cross(right), backward);
    let half_side = right.abs().dot(casters.size()).max(up.abs().dot(casters.size())) / 2.0;

    let texel_rows =
        f64::from(target.samples_per_tile.y) * if target.tile == Tile::Cell { TEXEL_OF_CELL } else { TEXEL_OF_PIXEL };
    let rows = (2.0 * radius * view.rows_per_unit(eye.distance)).min(MOST_PANES * f64::from(target.pane_samples().y));
    let size = IVec2::splat(
        ((rows / texel_rows.max(FINEST_TEXEL)) as usize + 1).next_multiple_of(SIDES[0]).min(SIDES[1]) as i32,
    );
    let distance = radius;
    let spread = DVec2::splat(half_side / radius);
    let lens = Lens { eye: casters.center() + backward * distance, axes, distance, spread, perspective: false, ..eye };
    spread.x.is_normal().then(|| (lens, Target::pixels(Window { pane: size, offset: IVec2::ZERO, size }, 1)))
}

#[derive(Clone, Copy)]
pub(crate) struct ShadowMap<'a> {
    depth: DepthMap<'a>,
    /// From the eye's camera space to the map's columns, rows and nearness.
    to_map: Affine3A,
    size: IVec2,
    /// In that camera space.
    toward_light: Vec3,
    texel: f32,
}

impl<'a> ShadowMap<'a> {
    pub fn new(depth: DepthMap<'a>, size: IVec2, light: &View, eye: &View) -> Self {
        Self {
            depth,
            to_map: Affine3A::from_mat4((light.world_to_clip * DMat4::from(eye.to_world())).as_mat4()),
            size,
            toward_light: (eye.lens.axes.transpose() * light.lens.axes.z_axis).as_vec3(),
            texel: (light.rows_per_unit(light.lens.distance) * eye.lens.distance).recip() as f32,
        }
    }

    /// From 0 in a shadow to 1 outside any.
    #[inline(always)]
    pub fn light_on_surface<S: Simd>(&self, view: &View, points: &FacetPoints<S>) -> F32x16<S> {
        let lift = F32x16::splat(points.paints.simd, NORMAL_OFFSET * self.texel);
        self.light_at(points.position(view).plus(points.normal, lift))
    }

    /// The same for points of camera space. Four texels are compared, and the results blended
    /// (percentage-closer filtering).
    #[inline(always)]
    pub fn light_at<S: Simd>(&self, position: Vec3x16<S>) -> F32x16<S> {
        vectorized!(position.x.simd, {
            let simd = position.x.simd;
            let origin = self.to_map.transform_point3(self.toward_light * LIGHT_OFFSET * self.texel);
            let Vec3x16 { x, y, z } = position.transformed(&self.to_map.matrix3) + Vec3x16::splat(simd, origin);
            let is_on_map = x.min(y).simd_gt(-1.0) & x.simd_lt(self.size.x as f32) & y.simd_lt(self.size.y as f32);
            if !is_on_map.any_true() {
                return F32x16::splat(simd, 1.0);
            }
            let left = x.floor();
            let top = y.floor();
            let column: I32x16<S> = left.to_int();
            let row: I32x16<S> = top.to_int();
            // What lies beyond all casters is still behind them, but not behind an empty texel.
            let nearness = z.max(f32::MIN_POSITIVE);
            let [top_left, top_right, bottom_left, bottom_right] = self.depth.gather_squares(column, row);
            let upper = lit_share((top_left, top_right), nearness, x - left);
            let lower = lit_share((bottom_left, bottom_right), nearness, x - left);
            is_on_map.select(lerp(upper, lower, y - top), F32x16::splat(simd, 1.0))
        })
    }
}

#[inline(always)]
fn lit_share<S: Simd>((left, right): (F32x16<S>, F32x16<S>), nearness: F32x16<S>, across: F32x16<S>) -> F32x16<S> {
    let zero = F32x16::splat(across.simd, 0.0);
    let one = F32x16::splat(across.simd, 1.0);
    lerp(left.simd_gt(nearness).select(zero, one), right.simd_gt(nearness).select(zero, one), across)
}
