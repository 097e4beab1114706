//! What the last frame shows in and around one cell.

use glam::DVec2;
use ratatui_core::layout::Position;

use crate::basics::sort;
use crate::raster::geometry::instances::Instance;
use crate::raster::picking::{Element, Intersection, Picker};
use crate::viewport::memory::Panes;
use crate::viewport::output::Output;

/// Where a cell is probed for a surface, in turn, in halves of a cell from its centre.
const PROBES: [[f64; 2]; 5] = [[0.0, 0.0], [-0.6, 0.3], [0.6, -0.3], [0.3, 0.8], [-0.3, -0.8]];
/// Each candidate near a cell costs a ray, to see if a surface hides it.
const MOST_CANDIDATES: usize = 32;
/// A point is on a surface if it is within this many rows' length of it. That allows for the reach on a slanting one.
const ROWS_ALONG_A_SURFACE: f64 = 3.5;

/// A cell of a pane's last frame.
#[derive(Clone, Copy)]
pub(in crate::viewport) struct Aim<'a> {
    pub picker: &'a Picker,
    instances: &'a [Instance],
    /// In normalised space.
    pub center: DVec2,
    pub half_cell: DVec2,
}

impl<'a> Aim<'a> {
    pub fn at(panes: &'a Panes, cell: Position) -> Option<Self> {
        let Output { frame, area, .. } = panes.at(cell)?;
        let half_cell = DVec2::new(area.width.into(), area.height.into()).recip();
        let within = DVec2::new((cell.x - area.x).into(), (cell.y - area.y).into());
        let center = ((2.0 * within + 1.0) * half_cell - 1.0) * DVec2::new(1.0, -1.0);
        Some(Self { picker: frame.picker.as_ref()?, instances: frame.instances.list(), center, half_cell })
    }

    pub fn pickable(self) -> impl Iterator<Item = &'a Instance> {
        self.instances.iter().filter(|instance| instance.pickable && instance.marks.opacity > 0.0)
    }

    /// What is in front, in the cell itself.
    pub fn within(self) -> Option<Intersection<'a>> {
        let probe = |offset| self.picker.surface(self.pickable(), self.center + DVec2::from(offset) * self.half_cell);
        let mut first = PROBES.into_iter().find_map(probe);
        self.picker.points_and_lines(self.pickable(), self.center, self.half_cell, |found, _| {
            if first.is_none_or(|first| found.is_before(&first)) {
                first = Some(found);
            }
        });
        first
    }

    /// The visible point or line that shows nearest to the cell.
    pub fn near(self, columns: u16) -> Option<Intersection<'a>> {
        self.nearest(columns, &|_| true)
    }

    /// The nearest visible point that lies on the surface around `found`, if that is a surface.
    pub fn point_on(self, found: Intersection, columns: u16) -> Option<Intersection<'a>> {
        if !matches!(found.element, Element::Triangle { .. } | Element::Cap { .. }) {
            return None;
        }
        let row_length = 2.0 * self.half_cell.y * self.picker.lens.half_extent(found.depth).y;
        let is_on_it = |other: &Intersection| other.point.distance(found.point) <= ROWS_ALONG_A_SURFACE * row_length;
        self.nearest(columns, &|other| matches!(other.element, Element::Point { .. }) && is_on_it(other))
    }

    fn nearest(self, columns: u16, counts: &dyn Fn(&Intersection) -> bool) -> Option<Intersection<'a>> {
        let reach = self.half_cell * (2.0 * DVec2::new(columns.into(), (columns / 2).into()) + 1.0);
        let half_extent = self.picker.lens.half_extent(1.0);
        let mut candidates = Vec::new();
        self.picker.points_and_lines(self.pickable(), self.center, reach, |found, offset| {
            if counts(&found) {
                candidates.push(((half_extent * offset).length_squared(), found));
            }
        });
        sort::by_key(&mut candidates, |&(distance, _)| sort::rising(distance));
        let shows = |found: &Intersection| {
            found.instance.marks.is_on_top || !self.picker.is_hidden(self.pickable(), found.point)
        };
        candidates.into_iter().map(|(_, found)| found).take(MOST_CANDIDATES).find(shows)
    }
}
