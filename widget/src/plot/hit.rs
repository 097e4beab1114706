//! From a cell to the datum that it shows, and the tooltip on that.

use glam::DVec3;
use ratatui_core::layout::Position;
use ratatui_core::style::Modifier;

use super::Plot3D;
use super::mapping::Mapping;
use super::series::Kind;
use super::ticks::Ruler;
use crate::input::Input;
use crate::scene::label::{Label, WhenHidden};
use crate::text::width;

/// A datum that is pointed at. See [`Plot3D::pick`].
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
        self.resolve(self.pointer.hovered)
    }

    /// The datum that was last clicked, while its series holds it. It has the tooltip while none is
    /// hovered. A click on nothing clears it.
    #[must_use]
    pub fn selected(&self) -> Option<PlotHit> {
        self.resolve(self.pointer.selected)
    }

    /// Selects the datum at a series' number and an index, or none.
    pub fn select(&mut self, datum: impl Into<Option<(usize, usize)>>) {
        let mark = |(series, index): (usize, usize)| {
            Some(Mark { series, serial: self.series.get(series)?.data.dropped().checked_add(index as u64)? })
        };
        self.set_pointer(Pointer { selected: datum.into().and_then(mark), ..self.pointer });
    }

    /// The datum of the last click, once.
    pub fn take_click(&mut self) -> Option<PlotHit> {
        let clicked = self.pointer.clicked.take();
        self.resolve(clicked)
    }

    /// Steers the camera [as a viewport does](crate::Viewport3D::handle_input), and follows hovers and
    /// clicks. Returns whether the input was used.
    pub fn handle_input(&mut self, input: Input) -> bool {
        let (is_used, mut pointer) = (self.view.handle_input(input), self.pointer);
        if is_used || matches!(input, Input::Hover(_)) {
            let cell = self.view.hovered_cell().filter(|_| !is_used);
            pointer.hovered = cell.and_then(|cell| self.mark_at(cell));
        }
        if let Some(cell) = self.view.take_click() {
            pointer.selected = self.mark_at(cell);
            pointer.clicked = pointer.selected;
        }
        self.set_pointer(pointer);
        is_used
    }

    /// [`Self::handle_input`] for any crossterm event. The app must enable mouse capture.
    #[cfg(feature = "crossterm")]
    pub fn handle_event(&mut self, event: &crossterm::event::Event) -> bool {
        Input::from_crossterm(event).is_some_and(|input| self.handle_input(input))
    }

    fn set_pointer(&mut self, pointer: Pointer) {
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            self.touch();
        }
    }

    fn mark_at(&self, cell: Position) -> Option<Mark> {
        let hit = self.view.pick_near(cell, 1).or_else(|| self.view.pick(cell))?;
        let stage = self.stage.lock();
        let (series, &(_, dropped)) = stage.objects.iter().enumerate().find(|(_, (id, _))| *id == hit.object)?;
        Some(Mark { series, serial: dropped + hit.instance.or(hit.vertex)? as u64 })
    }

    fn resolve(&self, mark: Option<Mark>) -> Option<PlotHit> {
        let Mark { series: number, serial } = mark?;
        let series = self.series.get(number)?;
        let index = usize::try_from(serial.checked_sub(series.data.dropped())?).ok()?;
        series.get(index).map(|datum| PlotHit { series: number, index, position: datum.position, value: datum.value })
    }

    /// The fullest tooltip within `room` columns, tied to its datum in a box of this size.
    pub(super) fn tooltip_label(&self, mapping: &Mapping, size: DVec3, room: u16) -> Option<Label> {
        let hit = self.hovered().or_else(|| self.selected()).filter(|_| self.has_tooltip)?;
        let series = &self.series[hit.series];
        let mut place = mapping.scales.place(DVec3::from(hit.position).extend(0.0));
        if series.kind == Kind::Bars {
            place += mapping.slots.footprint(hit.series, &mapping.scales).0;
        }
        let bar = mapping.color_bars.iter().find(|bar| bar.series.contains(&hit.series));
        let value = hit.value.zip(bar.map(|bar| Ruler { axis: &bar.axis, scale: &bar.ramp.scale }));
        let readings = hit.position.into_iter().zip(self.rulers(mapping)).chain(value);
        let text = |is_titled: bool, name: &str| {
            let reading = |(value, ruler): (f64, Ruler)| match ruler.axis.title() {
                title if is_titled && !title.is_empty() => format!("{title} {}", ruler.reading(value)),
                _ => ruler.reading(value),
            };
            let (readings, colon) =
                (readings.clone().map(reading).collect::<Vec<_>>(), if name.is_empty() { "" } else { ": " });
            format!(" {name}{colon}{} ", readings.join(", "))
        };
        let texts = [text(true, series.name()), text(false, series.name())];
        let text = texts.into_iter().find(|text| width(text) <= room).unwrap_or_else(|| text(false, ""));
        let anchor = place.as_dvec3().clamp(DVec3::ZERO, DVec3::ONE) * size;
        let label = Label::new(text).with_style(Modifier::REVERSED).with_when_hidden(WhenHidden::Show);
        (!place.is_nan()).then(|| label.with_anchor(anchor.as_vec3()).with_priority(1))
    }
}
