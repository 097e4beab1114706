//! How large the points of a cloud are drawn.
//!
//! Points grow with the gaps between them, so that a dense cloud closes into a surface. Those of a
//! sparse one are just plain to see. Nothing else changes on the way, so a cloud that
//! grows keeps its look.

use glam::{IVec2, Vec2};

use super::instances::Instance;
use super::view::View;
use crate::raster::buffers::sample::{SOLID, STROKE, Sample};
use crate::raster::plan::Plan;
use crate::raster::target::{Target, Tile};

/// Points that lie at random must be this many mean gaps wide to leave few holes: as squares in
/// cells, and as discs in pixels, which show every hole.
const WIDTH_IN_CELLS: f32 = 2.0;
const WIDTH_IN_PIXELS: f32 = 2.8;
/// The vertices of a mesh are meant to be told apart.
const VERTEX_WIDTH: f32 = 0.3;
/// They grow to no more than this share of the pane's height, or this many pixels.
const LARGEST_OF_PANE: f32 = 0.022;
const LARGEST_IN_A_SMALL_IMAGE: f32 = 6.0;
/// Where even that leaves holes, they shrink again, to this share of it.
const SPARSE_SHARE: f32 = 0.5;
/// Points that are this many of their sizes apart stand alone. Each shows whole on a surface of up to this slope.
const LONE_SPACING: f32 = 3.0;
const STEEPEST_SURFACE: f32 = 3.0;
/// From this many dots across on, a point is round.
const FEWEST_DOTS_FOR_A_DISC: i32 = 4;

#[derive(Debug, Clone, Copy)]
pub(crate) struct PointShape {
    /// The samples in a dot, and in a point. A point lies on whole dots.
    pub dot: IVec2,
    pub size: IVec2,
    pub is_round: bool,
    pub kind: Sample,
}

impl PointShape {
    pub fn of_cloud(instance: &Instance, view: &View, target: &Target, plan: &Plan, is_unlit: bool) -> Self {
        let width = if target.tile == Tile::Cell { WIDTH_IN_CELLS } else { WIDTH_IN_PIXELS };
        let closing = width * rows_of(instance.model.point_spacing(instance.part), instance, view);
        let most = most_rows(target);
        let rows = closing.min((most * most / closing).max(SPARSE_SHARE * most));
        // Finer dots are averaged in a cell, which suits a surface but would change a lone point's colour.
        let is_dense = closing < 1.5 * target.point_dots.size.y as f32 && !is_unlit;
        match instance.marks.point_size.or(plan.point_size) {
            Some(size) => Self::sized(size, view, target),
            None if is_dense => Self::spanning(rows, target.point_dots.size, SOLID, view, target),
            None => Self::spanning(rows, target.glyph_dots.size, SOLID, view, target),
        }
    }

    pub fn of_vertices(instance: &Instance, view: &View, target: &Target, plan: &Plan) -> Self {
        let spacing = (instance.data().bounds.half_area() / instance.shape().len() as f64).sqrt() as f32;
        match (instance.marks.point_size.or(plan.point_size), target.tile) {
            (Some(size), _) => Self::sized(size, view, target),
            (None, Tile::Cell) => Self::spanning(0.0, target.line_dots.size, STROKE, view, target),
            (None, Tile::Pixel) => {
                let rows = (VERTEX_WIDTH * rows_of(spacing, instance, view)).min(SPARSE_SHARE * most_rows(target));
                Self::spanning(rows, target.point_dots.size, SOLID, view, target)
            }
        }
    }

    /// How many rows' length the points of a cloud are moved toward the eye. A flat splat would sink into a slanting surface
    /// that its point lies on. Points that are near enough to each other to make a surface of their own stay.
    pub fn lift(&self, instance: &Instance, view: &View) -> f32 {
        let spacing = rows_of(instance.model.point_spacing(instance.part), instance, view);
        let reach = (self.size.y + self.dot.y) as f32 / 2.0;
        if spacing > LONE_SPACING * self.size.y as f32 { STEEPEST_SURFACE * reach } else { 0.0 }
    }

    /// No point's side is longer, in samples.
    pub fn largest(view: &View, target: &Target, plan: &Plan) -> IVec2 {
        let dot = target.glyph_dots.size.max(target.line_dots.size);
        let own = || Self::spanning(most_rows(target), dot, SOLID, view, target);
        let sized = |size| Self::sized(size, view, target);
        let of_objects = plan.largest_own_point_size.map_or(IVec2::ZERO, |size| sized(size).size);
        plan.point_size.map_or_else(own, sized).size.max(of_objects) + dot
    }

    /// A point that is smaller than a glyph's dot is drawn as finely as lines are.
    fn sized(size: f32, view: &View, target: &Target) -> Self {
        let columns = size * target.point_unit;
        let rows = columns / view.columns_per_row();
        match target.tile == Tile::Cell && columns < target.glyph_dots.size.x as f32 {
            true => Self::spanning(0.0, target.line_dots.size, STROKE, view, target),
            false => Self::spanning(rows, target.glyph_dots.size, SOLID, view, target),
        }
    }

    fn spanning(rows: f32, dot: IVec2, kind: Sample, view: &View, target: &Target) -> Self {
        let samples = Vec2::new(rows * view.columns_per_row(), rows);
        let count = |dot: IVec2| (samples / dot.as_vec2() + 0.5).as_ivec2().max(IVec2::ONE);
        // A point that is several pixels wide needs no whole ones, and is smoother without.
        let dot = if target.tile == Tile::Pixel && count(dot).y > 2 { IVec2::ONE } else { dot };
        Self { dot, size: count(dot) * dot, is_round: count(dot).min_element() >= FEWEST_DOTS_FOR_A_DISC, kind }
    }
}

fn most_rows(target: &Target) -> f32 {
    let least =
        if target.tile == Tile::Pixel { LARGEST_IN_A_SMALL_IMAGE * target.point_dots.size.y as f32 } else { 0.0 };
    (LARGEST_OF_PANE * target.pane_samples().y as f32).max(least)
}

/// A length in the mesh, in rows of samples.
fn rows_of(length: f32, instance: &Instance, view: &View) -> f32 {
    length * (instance.stretch * view.rows_per_unit_at_center(instance)) as f32
}
