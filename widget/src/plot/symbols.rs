//! Without colour, the points of a scatter are letters, which tell their series or their value.

use glam::DVec3;
use ratatui_core::buffer::Buffer;
use rustc_hash::FxHashMap;

use super::axis::scale::is_inside;
use super::mapping::Mapping;
use super::series::{Kind, Series};
use crate::viewport::Viewport3D;
use crate::viewport::overlays::placement::cell_of;

const BY_SERIES: [&str; 8] = ["x", "+", "v", "#", "=", "^", "s", "%"];
/// From low values to high.
const BY_VALUE: [&str; 5] = [".", ":", "o", "O", "@"];

/// The symbol of a series, at this share of its colour bar if it has one.
pub(super) fn of(all: &[Series], mapping: &Mapping, number: usize, share: f32) -> &'static str {
    if mapping.paints[number].ramp().is_some() {
        return if share.is_nan() {
            "?"
        } else {
            BY_VALUE[((share * BY_VALUE.len() as f32) as usize).min(BY_VALUE.len() - 1)]
        };
    }
    let before = all[..number].iter().filter(|other| other.kind == Kind::Scatter && !other.is_mapped());
    BY_SERIES[before.count() % BY_SERIES.len()]
}

/// Writes the symbol of the nearest point over each cell of the last frame that shows one.
pub(super) fn draw(all: &[Series], mapping: &Mapping, size: DVec3, view: &Viewport3D, buffer: &mut Buffer) {
    let lens = view.camera().lens();
    let pane = view.area();
    let mut nearest = FxHashMap::default();
    for (number, series) in all.iter().enumerate().filter(|(_, series)| series.kind == Kind::Scatter) {
        for &datum in series.data.iter() {
            let place = mapping.scales.place(datum);
            let point = place.as_dvec3() * size;
            let seen = lens.project(point).filter(|_| is_inside(place));
            if let Some((cell, depth)) = seen.and_then(|(at, depth)| Some((cell_of(at, pane)?, depth))) {
                let entry = nearest.entry(cell).or_insert((depth, point, number, datum));
                if depth < entry.0 {
                    *entry = (depth, point, number, datum);
                }
            }
        }
    }
    for (at, (_, point, number, datum)) in nearest {
        let shows = !view.has_text_at(at) && view.project(point.as_vec3()).is_some_and(|point| !point.hidden);
        if let Some(cell) = buffer.cell_mut(at).filter(|_| shows) {
            let share = mapping.paints[number].ramp().map_or(0.0, |ramp| ramp.share(datum));
            cell.set_symbol(of(all, mapping, number, share));
        }
    }
}
