//! Text over the picture: objects' labels, the gizmo's letters and the grid's scale.

use std::fmt::Write as _;
use std::ops::Range;

use glam::DVec3;
use ratatui_core::buffer::{Buffer, Cell, CellDiffOption};
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Modifier, Style};
use ratatui_core::text::Span;

use super::guides::{AXIS_COLORS, Gizmo, grid_step};
use super::query::cell_of;
use super::settings::Settings;
use crate::camera::Camera;
use crate::cells::screen::Glyphs;
use crate::cells::write::Writer;
use crate::color::Rgb;
use crate::raster::geometry::instances::Instances;
use crate::raster::picking::Picker;
use crate::scene::object::Object;
use crate::scene::{Scene, ShownObject};

#[derive(Debug)]
struct TextRun {
    area: Rect,
    text: Range<usize>,
    style: Style,
    /// Matched to the terminal's palette when written.
    color: Option<Rgb>,
}

/// All runs share one string, so that laying them out allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Labels {
    runs: Vec<TextRun>,
    text: String,
}

impl Labels {
    pub fn lay_out(
        &mut self,
        scene: &Scene,
        instances: &Instances,
        picker: &Picker,
        camera: &Camera,
        settings: &Settings,
        pane: Rect,
    ) {
        self.runs.clear();
        self.text.clear();
        let lens = picker.lens;
        let cell = |point: DVec3| cell_of(lens.project(point)?.0, pane);
        if settings.axes
            && let Some(gizmo) = Gizmo::new(&lens, pane.height.into())
        {
            for ((axis, name), color) in DVec3::AXES.into_iter().zip(["x", "y", "z"]).zip(AXIS_COLORS) {
                if let Some(at) = cell(gizmo.point(axis, 1.3)) {
                    self.add(at, format_args!("{name}"), Style::new().add_modifier(Modifier::BOLD), Some(color));
                }
            }
        }
        if settings.grid {
            self.add_grid_scale(scene, camera, pane);
        }
        let labels = || {
            scene.shown().filter_map(|ShownObject { id, object, .. }| {
                let label = object.label()?;
                let point = scene.transform(object).transform_point3(label.anchor.into());
                Some((id, label, point, cell(point)?))
            })
        };
        // All markers come first, so that no text is put where one will be.
        let first_marker = self.runs.len();
        for (id, label, point, at) in labels() {
            // An object's origin is mostly inside it, and then stands for the object as a whole.
            let blockers = instances.list().iter().filter(|part| label.anchor != glam::Vec3::ZERO || part.object != id);
            let hidden = picker.is_hidden(blockers, point);
            let style = if hidden { label.style.add_modifier(Modifier::DIM) } else { label.style };
            let markers = if settings.screen.glyphs() == Glyphs::Ascii { ['*', 'o'] } else { ['●', '○'] };
            self.add(at, format_args!("{}", markers[usize::from(hidden)]), style, None);
        }
        for (marker, (_, label, _, at)) in (first_marker..).zip(labels()) {
            if !label.text.is_empty() {
                let beside = self.free_place(at, width(&label.text).saturating_add(2), pane);
                self.add(beside, format_args!(" {} ", label.text), self.runs[marker].style, None);
            }
        }
    }

    fn add_grid_scale(&mut self, scene: &Scene, camera: &Camera, pane: Rect) {
        let (digit, power) = grid_step(&camera.framing);
        let is_unscaled = |object: &&Object| object.pose().scale() == [1.0; 3];
        let first = scene.iter().map(|(_, object)| object).find(|object| object.model().parts().len() > 0);
        let unit = first.filter(is_unscaled).and_then(|object| object.model().unit());
        let (space, unit) = unit.map_or(("", ""), |unit| (" ", unit.name()));
        let (size, decimals) = (f64::from(digit) * 10f64.powi(power), power.min(0).unsigned_abs() as usize);
        let (at, dim) = (Position::new(pane.x, pane.bottom() - 1), Style::new().add_modifier(Modifier::DIM));
        match power {
            -5..=6 => self.add(at, format_args!("grid {size:.decimals$}{space}{unit}"), dim, None),
            _ => self.add(at, format_args!("grid {digit}e{power}{space}{unit}"), dim, None),
        }
        if let Some(run) = self.runs.last_mut() {
            run.area.x = pane.right().saturating_sub(run.area.width + 1).max(pane.x);
        }
    }

    /// Right or left of a marker, and up to two rows away, wherever it covers no other run.
    fn free_place(&self, marker: Position, width: u16, pane: Rect) -> Position {
        let columns = [marker.x.saturating_add(1), marker.x.saturating_sub(width)];
        let rows = [0, -1, 1, -2, 2].map(|step| marker.y.saturating_add_signed(step));
        let mut places = rows.into_iter().flat_map(|y| columns.map(|x| Rect::new(x, y, width, 1)));
        let is_free = |place: &Rect| {
            pane.intersection(*place) == *place && !self.runs.iter().any(|run| run.area.intersects(*place))
        };
        places.find(is_free).map_or(Position::new(columns[0], marker.y), Rect::as_position)
    }

    fn add(&mut self, at: Position, text: std::fmt::Arguments, style: Style, color: Option<Rgb>) {
        let start = self.text.len();
        let _ = self.text.write_fmt(text);
        let area = Rect::new(at.x, at.y, width(&self.text[start..]), 1);
        self.runs.push(TextRun { area, text: start..self.text.len(), style, color });
    }

    #[cfg(feature = "pixels")]
    pub fn touch_row(&self, row: u16) -> bool {
        self.runs.iter().any(|run| run.area.y == row)
    }

    /// `blank` is a cell as it would be without the scene.
    pub fn write(&self, writer: &Writer, blank: &Cell, visible: Rect, buffer: &mut Buffer) {
        for run in self.runs.iter().filter(|run| visible.contains(run.area.as_position())) {
            let area = run.area.intersection(visible);
            // An image lives in the pane's first cell.
            if buffer[area.as_position()].symbol().starts_with('\x1b') {
                continue;
            }
            for at in area.positions() {
                let under_image = buffer[at].diff_option == CellDiffOption::Skip;
                buffer[at].reset();
                buffer[at].set_fg(run.color.map_or(blank.fg, |color| writer.color(color))).set_bg(blank.bg);
                if under_image {
                    buffer[at].set_diff_option(CellDiffOption::AlwaysUpdate);
                }
            }
            buffer.set_stringn(area.x, area.y, &self.text[run.text.clone()], area.width.into(), run.style);
        }
    }
}

fn width(text: &str) -> u16 {
    Span::raw(text).width().try_into().unwrap_or(u16::MAX)
}
