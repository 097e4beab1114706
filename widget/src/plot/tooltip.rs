//! The values of the datum that is pointed at, written beside it.

use glam::DVec3;
use ratatui_core::layout::Rect;

use super::axis::scale::is_inside;
use super::axis::ticks::Ruler;
use super::hit::PlotHit;
use super::mapping::Mapping;
use super::series::{Kind, Series};
use crate::basics::text::width;
use crate::scene::label::Label;
use crate::viewport::tooltip::Tooltip;

pub(super) struct Readout<'a> {
    pub hit: PlotHit,
    pub series: &'a Series,
    pub mapping: &'a Mapping,
    pub rulers: [Ruler<'a>; 3],
}

impl Readout<'_> {
    /// `size` is that of the box, and `area` the room for text.
    pub fn tooltip(&self, size: DVec3, area: Rect) -> Tooltip {
        let Self { hit, mapping, .. } = self;
        let mut place = mapping.scales.place(DVec3::from(hit.position).extend(0.0));
        if self.series.kind == Kind::Bars {
            place += mapping.slots.footprint(hit.series, &mapping.scales).0;
        }
        let point = place.as_dvec3().map(|share| share.clamp(0.0, 1.0)) * size;
        Tooltip { object: None, point, label: Label::new(self.lines(area).join("\n")).with_marker(is_inside(place)) }
    }

    /// One line, or one for each value, or the bare values: the first of these that fits.
    fn lines(&self, area: Rect) -> Vec<String> {
        let Self { hit, mapping, .. } = self;
        let bar = mapping.color_bars.iter().find(|bar| bar.series.contains(&hit.series));
        let value = hit.value.zip(bar.map(|bar| Ruler { axis: &bar.axis, scale: &bar.ramp.scale }));
        let readings = hit.position.into_iter().zip(self.rulers).chain(value);
        let bare: Vec<String> = readings.clone().map(|(value, ruler)| ruler.reading(value)).collect();
        let titled: Vec<String> = readings.map(|(value, ruler)| ruler.titled_reading(value)).collect();
        let name = Some(self.series.name()).filter(|name| !name.is_empty());
        let line = name.map_or_else(String::new, |name| format!("{name}: ")) + &titled.join(", ");
        let column = name.map(str::to_owned).into_iter().chain(titled).collect();
        let fits = |lines: &Vec<String>| {
            lines.len() <= area.height.into() && lines.iter().all(|line| width(line).saturating_add(2) <= area.width)
        };
        [vec![line], column, vec![bare.join(", ")]].into_iter().find(fits).unwrap_or(bare)
    }
}
