//! From the world to cells and back.

pub(crate) mod aim;
pub(crate) mod snap;

pub(crate) mod measure;

use glam::DVec3;
use ratatui_core::layout::Position;

use self::aim::Aim;
use super::Viewport3D;
use super::hit::Hit;
use super::output::Output;
use super::overlays::placement::cell_of;
use super::render::Pane;
use super::tooltip::Tooltip;
use crate::numbers::{Point, vector};
use crate::raster::picking::Element;
use crate::scene::label::Label;

/// How many columns away a point or a line is found.
const REACH: u16 = 2;

/// Where a world point shows. See [`Viewport3D::project`].
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Viewport3D};
/// # use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// # let mut buffer = Buffer::empty(Rect::new(0, 0, 41, 13));
/// let view = Viewport3D::new().with_model(Mesh::sphere(1.0));
/// view.render(buffer.area, &mut buffer);
/// let center = view.project([0.0; 3]).unwrap();
/// assert!(center.hidden && center.cell == (20, 6).into());
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Projected {
    /// Its cell in the buffer.
    pub cell: Position,
    /// How far it is in front of the eye, along the line of sight.
    pub depth: f32,
    /// Whether a surface is in front of it, or the section plane cuts it away.
    pub hidden: bool,
}

/// # Picking
///
/// These speak of the last frame: its scene, its camera, its settings and its area.
impl Viewport3D {
    /// The cell in which a world point shows; `None` if it is outside the pane or behind the eye.
    #[must_use]
    pub fn project<Form>(&self, point: impl Point<Form>) -> Option<Projected> {
        self.pane(0).project(point)
    }

    /// What a cell shows, such as `(mouse.column, mouse.row)`. If that is nothing, the nearest
    /// point or line within two columns and one row. A point that lies on a surface is found from as far. A label
    /// gives what it is on.
    ///
    /// It looks at the original meshes, never at a detail level. A ray along an edge hits. Lines
    /// and points are found anywhere in the cell, and so are surfaces if the centre misses.
    /// Faces that were culled, cut away or masked out are not hit.
    #[must_use]
    pub fn pick(&self, cell: impl Into<Position>) -> Option<Hit> {
        let memory = self.memory.lock();
        let cell = cell.into();
        let labels = &memory.panes.at(cell)?.frame.labels;
        let aim = Aim::at(&memory.panes, cell)?;
        labels.hit_on_text(cell).or_else(|| {
            let found = match aim.within() {
                Some(within) => Some(aim.point_on(within, REACH).unwrap_or(within)),
                None => aim.near(REACH),
            };
            let found = found.map(Hit::of);
            // What lies under a marker tells more than its label does, if the two are of one thing.
            let is_other =
                |label: &Hit| found.is_none_or(|hit| (hit.object, hit.instance) != (label.object, label.instance));
            labels.hit_on_marker(cell, 0).filter(|label| label.vertex.is_some() || is_other(label)).or(found)
        })
    }

    /// What the mouse is over: [`Self::pick`] at the [hovered cell](Self::hovered_cell).
    #[must_use]
    pub fn hovered(&self) -> Option<Hit> {
        self.pick(self.hovered_cell()?)
    }

    /// Shows a tooltip at a hit, with the text that `text` makes of it: a string, or ratatui's `Line` or `Text`. Without a hit,
    /// or with no text, there is none. It follows the object, until the next call.
    ///
    /// ```
    /// # let mut view = ratatui_viewport3d::Viewport3D::new();
    /// // Before each frame:
    /// view.set_tooltip(view.hovered(), |hit| format!("{:.1} m high", hit.point[1]));
    /// ```
    pub fn set_tooltip<T: Into<Label>>(&mut self, hit: impl Into<Option<Hit>>, text: impl FnOnce(Hit) -> T) {
        self.tooltip = hit.into().map(|hit| {
            // An object that is scaled flat has no coordinates of its own for the point.
            let object = Some(hit.object).filter(|_| vector(hit.local_point).is_finite());
            let point = if object.is_some() { hit.local_point } else { hit.point };
            Tooltip { object, point: vector(point).into(), label: text(hit).into().with_marker(false) }
        });
    }

    /// Removes the tooltip.
    pub fn clear_tooltip(&mut self) {
        self.tooltip = None;
    }

    /// Of the label whose text is in a cell, or else whose marker is nearest within reach.
    #[cfg(feature = "globe")]
    pub(crate) fn label_near(&self, cell: Position) -> Option<Hit> {
        let memory = self.memory.lock();
        let labels = &memory.panes.at(cell)?.frame.labels;
        labels.hit_on_text(cell).or_else(|| labels.hit_on_marker(cell, REACH))
    }

    /// Like [`Self::pick`], but without labels, and any visible point or line within this many columns, and half as many
    /// rows, wins over a surface in the cell.
    #[must_use]
    pub(crate) fn pick_near(&self, cell: impl Into<Position>, columns: u16) -> Option<Hit> {
        let memory = self.memory.lock();
        let aim = Aim::at(&memory.panes, cell.into())?;
        let within = aim.within();
        let thin = within.filter(|found| matches!(found.element, Element::Point { .. } | Element::Segment { .. }));
        thin.or_else(|| aim.near(columns)).or(within).or_else(|| aim.near(REACH)).map(Hit::of)
    }

    /// What is under a cell or, if nothing is, the point there at the target's depth.
    pub(crate) fn point_under(&self, cell: Position) -> (DVec3, bool) {
        let memory = self.memory.lock();
        let Some(aim) = Aim::at(&memory.panes, cell) else { return (self.camera.lens().target(), false) };
        let lens = &aim.picker.lens;
        let ray = lens.ray(aim.center);
        let depth = aim.within().map(|found| found.depth);
        (ray.origin + ray.direction * depth.unwrap_or(lens.distance), depth.is_some())
    }
}

impl Pane<'_> {
    /// Like [`Viewport3D::project`], in this pane.
    #[must_use]
    pub fn project<Form>(self, point: impl Point<Form>) -> Option<Projected> {
        self.project_point(vector(point).into())
    }

    fn project_point(self, point: DVec3) -> Option<Projected> {
        let memory = self.view.memory.lock();
        let Output { frame, area, .. } = memory.panes.numbered(self.number)?;
        let picker = frame.picker.as_ref()?;
        let (normalised, depth) = picker.lens.project(point)?;
        let cell = cell_of(normalised, *area)?;
        Some(Projected { cell, depth: depth as f32, hidden: picker.is_hidden(frame.instances.list(), point) })
    }
}
