//! What a finished frame knows of itself: its depth, and whose surface each cell shows.

use glam::{DVec3, IVec2, Vec4Swizzles};

use super::buffers::DepthMap;
use super::geometry::instances::Instance;
use super::geometry::point_shape::PointShape;
use super::geometry::view::View;
use super::plan::Plan;
use super::visibility::owners::Owners;

/// A point that is no farther behind a surface than this many rows of cells is on it. A detail level strays about as far.
const SLACK_ROWS: f64 = 0.5;
/// The depth is read this many rows of cells to each side too, since a slanting surface is nearer on one of them.
const ASIDE_ROWS: f64 = 0.25;

#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub(super) view: &'a View,
    pub(super) plan: &'a Plan,
    pub(super) depth: DepthMap<'a>,
    pub(super) samples_per_row: f64,
    pub(super) has_clouds: bool,
    pub owners: &'a Owners,
}

impl Sight<'_> {
    /// The length in the world that a row of cells spans at a point.
    pub fn row_length(&self, point: DVec3) -> f64 {
        self.samples_per_row / self.view.rows_per_unit(self.view.distance_ahead(point))
    }

    /// How far in front of one of an instance's points its splat may have been drawn, in the world.
    pub fn lift(&self, instance: &Instance, point: DVec3) -> f64 {
        if instance.data().geometry.points.is_empty() {
            return 0.0;
        }
        let shape = PointShape::of_cloud(instance, self.view, &self.plan.target, self.plan, instance.material().unlit);
        f64::from(shape.lift(instance, self.view)) / self.samples_per_row * self.row_length(point)
    }

    /// Whether an opaque surface is in front of the ball of `radius` around a point, which shows in `cell`.
    pub fn hides(&self, point: DVec3, radius: f64, cell: IVec2) -> bool {
        // Points write depth too, but one can see between them.
        if self.has_clouds && self.owners.at(cell).is_none() {
            return false;
        }
        let view = self.view;
        let clip = view.world_to_clip(point);
        let at = (clip.xy() / clip.w).round().as_ivec2();
        let front = view.distance_ahead(point) - radius - SLACK_ROWS * self.row_length(point);
        let nearness = view.nearness_at(front);
        let rows = (ASIDE_ROWS * self.samples_per_row) as f32;
        let step = IVec2::new((rows * view.columns_per_row()) as i32, rows as i32).max(IVec2::ONE);
        let is_nearer = |aside: IVec2| self.depth.get(at.saturating_add(aside * step)).map(|depth| depth > nearness);
        is_nearer(IVec2::ZERO) == Some(true)
            && [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().all(|aside| is_nearer(aside) != Some(false))
    }
}
