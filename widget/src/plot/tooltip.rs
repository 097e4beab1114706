//! The values of the datum that is pointed at, written beside it.

use glam::{DVec2, DVec3};
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::Modifier;

use super::axis::scale::is_inside;
use super::axis::ticks::Ruler;
use super::hit::PlotHit;
use super::mapping::Mapping;
use super::series::{Kind, Series};
use super::walls::outline::Outline;
use crate::basics::text::width;
use crate::viewport::text_layer::{Caption, Ink};

pub(super) struct Tooltip<'a> {
    pub hit: PlotHit,
    pub series: &'a Series,
    pub mapping: &'a Mapping,
    pub rulers: [Ruler<'a>; 3],
    pub marker: &'a str,
    pub ink: Ink,
}

impl Tooltip<'_> {
    /// Captions that it would cover in part give way, since half a number is a wrong one.
    pub fn add_to(&self, captions: &mut Vec<Caption>, outline: &Outline, area: Rect) {
        let Self { hit, mapping, .. } = self;
        let mut place = mapping.scales.place(DVec3::from(hit.position).extend(0.0));
        if self.series.kind == Kind::Bars {
            place += mapping.slots.footprint(hit.series, &mapping.scales).0;
        }
        let point = place.as_dvec3().clamp(DVec3::ZERO, DVec3::ONE) * outline.size;
        let Some(seen) = outline.project(point).filter(|_| !place.is_nan()) else { return };
        let cell = seen / DVec2::new(outline.column, 1.0);
        let at = Position::new(
            (cell.x as u16).clamp(area.x, area.right() - 1),
            (cell.y as u16).clamp(area.y, area.bottom() - 1),
        );

        let lines = self.lines(area);
        let columns = lines.iter().map(|line| width(line)).max().unwrap_or(0).saturating_add(2).min(area.width);
        let cells = beside(at, columns, lines.len() as u16, area);
        let marker = Some(Rect::new(at.x, at.y, 1, 1)).filter(|marker| is_inside(place) && !marker.intersects(cells));
        captions.retain(|Caption { at, text, .. }| {
            let caption = Rect::new(at.x, at.y, width(text), 1);
            !caption.intersects(cells) && marker.is_none_or(|marker| !caption.intersects(marker))
        });
        captions.extend(marker.map(|_| Caption { at, text: self.marker.into(), ink: self.ink }));
        for (line, row) in lines.into_iter().zip(cells.rows()) {
            let text = format!(" {line}{}", " ".repeat(usize::from(columns - 1).saturating_sub(width(&line).into())));
            captions.push(Caption {
                at: row.as_position(),
                text,
                ink: Ink { style: Modifier::REVERSED.into(), ..self.ink },
            });
        }
    }

    /// One line, or one for each value, or the bare values: the first of these that fits.
    fn lines(&self, area: Rect) -> Vec<String> {
        let Self { hit, mapping, .. } = self;
        let bar = mapping.color_bars.iter().find(|bar| bar.series.contains(&hit.series));
        let value = hit.value.zip(bar.map(|bar| Ruler { axis: &bar.axis, scale: &bar.ramp.scale }));
        let readings = hit.position.into_iter().zip(self.rulers).chain(value);
        let bare: Vec<String> = readings.clone().map(|(value, ruler)| ruler.reading(value)).collect();
        let titled = readings
            .zip(&bare)
            .map(|((_, ruler), reading)| format!("{} {reading}", ruler.axis.title()).trim_start().to_owned());
        let titled: Vec<String> = titled.collect();
        let name = Some(self.series.name()).filter(|name| !name.is_empty());
        let line = name.map_or_else(String::new, |name| format!("{name}: ")) + &titled.join(", ");
        let column = name.map(str::to_owned).into_iter().chain(titled).collect();
        let fits = |lines: &Vec<String>| {
            lines.len() <= area.height.into() && lines.iter().all(|line| width(line).saturating_add(2) <= area.width)
        };
        [vec![line], column, vec![bare.join(", ")]].into_iter().find(fits).unwrap_or(bare)
    }
}

/// Cells within `area` that are above `at`, or else below it, or else to one side.
fn beside(at: Position, columns: u16, rows: u16, area: Rect) -> Rect {
    let left = at.x.saturating_sub(columns / 2);
    let top = at.y.saturating_sub(rows / 2);
    let corners = [
        (left, at.y.saturating_sub(rows)),
        (left, at.y + 1),
        (at.x.saturating_add(2), top),
        (at.x.saturating_sub(columns.saturating_add(1)), top),
    ];
    let places = corners.map(|(x, y)| Rect::new(x, y, columns, rows).clamp(area));
    places.into_iter().find(|place| !place.contains(at)).unwrap_or(places[0])
}
