//! From a cell to the datum that it shows.

use ratatui_core::layout::Position;

use super::Plot3D;
use super::series::Series;
use crate::viewport::hit::Hit;

/// A datum that is pointed at. See [`Plot3D::pick`].
///
/// ```
/// # use ratatui_viewport3d::{Plot3D, Series};
/// let mut chart = Plot3D::new().with_series(Series::scatter([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]));
/// // This app shows the values in a panel of its own.
/// chart.set_tooltip(false);
/// chart.select((0, 1));
/// assert_eq!(chart.selected().map(|hit| hit.position), Some([4.0, 5.0, 6.0]));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PlotHit {
    /// The number of its series, in the order that they were added.
    pub series: usize,
    /// Its [index](crate::Series::get) in that series.
    pub index: usize,
    /// Its x, y and z, exactly as they were given.
    pub position: [f64; 3],
    /// The fourth number, if the series has such values.
    pub value: Option<f64>,
}

/// Names a datum while older ones are dropped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Mark {
    series: usize,
    /// Its index, if none had been dropped.
    serial: u64,
    /// Of the series' data, which may be replaced.
    generation: u64,
}

impl Mark {
    pub fn first_of(series: &Series, number: usize) -> Self {
        Self { series: number, serial: series.data.dropped(), generation: series.data.generation() }
    }

    fn later_by(self, count: usize) -> Option<Self> {
        Some(Self { serial: self.serial.checked_add(count as u64)?, ..self })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pointer {
    hovered: Option<Mark>,
    selected: Option<Mark>,
    clicked: Option<Mark>,
}

impl Plot3D {
    /// The datum that a cell showed in the last frame: a point or a line within two columns, a bar,
    /// or the nearest point of a surface's grid.
    #[must_use]
    pub fn pick(&self, cell: impl Into<Position>) -> Option<PlotHit> {
        self.resolve(self.mark_at(cell.into()))
    }

    /// The datum that the mouse last moved onto. It has a tooltip.
    #[must_use]
    pub fn hovered(&self) -> Option<PlotHit> {
        self.resolve(self.pointer.hovered).filter(|_| !self.view.is_hidden())
    }

    /// The datum that was last clicked, while its series holds it. It has the tooltip while none is
    /// hovered. A click on nothing clears it.
    #[must_use]
    pub fn selected(&self) -> Option<PlotHit> {
        self.resolve(self.pointer.selected)
    }

    /// Selects the datum at a series' number and an index, or none.
    pub fn select(&mut self, datum: impl Into<Option<(usize, usize)>>) {
        let mark = |(series, index): (usize, usize)| Mark::first_of(self.series.get(series)?, series).later_by(index);
        self.set_pointer(Pointer { selected: datum.into().and_then(mark), ..self.pointer });
    }

    /// The datum of the last click, once.
    pub fn take_click(&mut self) -> Option<PlotHit> {
        let clicked = self.pointer.clicked.take();
        self.resolve(clicked)
    }

    /// Looks up what the viewport's pointer is on. While the view moves, nothing is hovered.
    pub(super) fn follow_pointer(&mut self, has_view_moved: bool) {
        let cell = self.view.hovered_cell().filter(|_| !has_view_moved);
        let mut pointer = Pointer { hovered: cell.and_then(|cell| self.mark_at(cell)), ..self.pointer };
        if let Some(cell) = self.view.take_click() {
            pointer.selected = self.mark_at(cell);
            pointer.clicked = pointer.selected;
        }
        self.set_pointer(pointer);
    }

    fn set_pointer(&mut self, pointer: Pointer) {
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            self.touch();
        }
    }

    pub(super) fn hit_at(&self, cell: Position) -> Option<Hit> {
        self.view.pick_near(cell, 1)
    }

    fn mark_at(&self, cell: Position) -> Option<Mark> {
        let hit = self.hit_at(cell)?;
        let stage = self.stage.lock();
        let (_, first) = stage.objects.iter().find(|(id, _)| *id == hit.object)?;
        first.later_by(hit.instance.or(hit.vertex)?)
    }

    fn resolve(&self, mark: Option<Mark>) -> Option<PlotHit> {
        let Mark { series: number, serial, generation } = mark?;
        let series = self.series.get(number).filter(|series| series.data.generation() == generation)?;
        let index = usize::try_from(serial.checked_sub(series.data.dropped())?).ok()?;
        series.get(index).map(|datum| PlotHit { series: number, index, position: datum.position, value: datum.value })
    }
}
