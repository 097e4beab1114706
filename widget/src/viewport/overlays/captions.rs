//! The text that belongs to no object: a chart's ticks, the gizmo's letters, the grid's scale and the dimensions.

use glam::DVec3;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::Modifier;

use super::dimensions::{self, DimensionLine};
use super::guides::{Gizmo, grid_step};
use super::placement::cell_of;
use crate::basics::text::width;
use crate::bounds::Bounds;
use crate::camera::lens::Lens;
use crate::color::AXIS_COLORS;
use crate::model::provenance::Unit;
use crate::scene::Scene;
use crate::viewport::content::Content;
use crate::viewport::text::ink::Ink;
use crate::viewport::text::layer::{Caption, Claim, TextLayer};

pub(super) struct Captions<'a> {
    pub layer: &'a mut TextLayer,
    /// It takes the cells of the text of each dimension line.
    pub dimensions: &'a mut Vec<(Rect, DimensionLine)>,
}

impl Captions<'_> {
    pub fn lay_out(&mut self, content: Content, measured: Bounds, lens: &Lens, pane: Rect) {
        let Content { scene, settings, captions, .. } = content;
        let cell = |point: DVec3| cell_of(lens.project(point)?.0, pane);
        for Caption { at, text, ink } in captions {
            self.layer.add(*at, format_args!("{text}"), *ink);
        }
        if let Some(gizmo) = Gizmo::new(lens, pane.height.into()).filter(|_| settings.axes) {
            for ((axis, name), color) in DVec3::AXES.into_iter().zip(["x", "y", "z"]).zip(AXIS_COLORS) {
                if let Some(at) = cell(gizmo.point(axis, 1.3)) {
                    let ink = Ink { style: Modifier::BOLD.into(), color: Some(color) };
                    self.layer.add(at, format_args!("{name}"), ink);
                }
            }
        }
        if settings.grid {
            self.add_grid_scale(content, pane);
        }

        self.add_dimensions(scene, measured, lens, pane);
    }

    fn add_dimensions(&mut self, scene: &Scene, measured: Bounds, lens: &Lens, pane: Rect) {
        let reading = unit_of(scene).map(|unit| unit.for_reading(measured.size().max_element()));
        self.dimensions.clear();
        for line in dimensions::lines(measured, lens) {
            let Some(at) = lens.project(line.middle()).and_then(|(position, _)| cell_of(position, pane)) else {
                continue;
            };
            let text = match reading {
                Some((unit, factor)) => format!("{} {unit}", significant(line.length() * factor)),
                None => significant(line.length()),
            };
            // Across an upright line, half of the text would cover the model.
            let columns = width(&text);
            let left = at.x.saturating_sub(if line.is_upright { columns } else { columns / 2 });
            let left = left.min(pane.right().saturating_sub(columns)).max(pane.x);
            let is_free = |y: &u16| {
                (left..left.saturating_add(columns)).all(|x| self.layer.claim_on(Position::new(x, *y)) != Claim::Taken)
            };
            if let Some(y) = [at.y, at.y.saturating_add(1), at.y.saturating_sub(1)].into_iter().find(is_free) {
                let ink = Ink { style: Modifier::BOLD.into(), color: None };
                self.layer.add(Position::new(left, y), format_args!("{text}"), ink);
                self.dimensions.extend((y == at.y).then(|| (Rect::new(left, y, columns, 1).intersection(pane), line)));
            }
        }
    }

    fn add_grid_scale(&mut self, Content { scene, camera, .. }: Content, pane: Rect) {
        let (digit, power) = grid_step(&camera.framing());
        let (space, unit) = unit_of(scene).map_or(("", ""), |unit| (" ", unit.name()));
        let size = f64::from(digit) * 10f64.powi(power);
        let decimals = power.min(0).unsigned_abs() as usize;
        match power {
            -5..=6 => self.layer.add_at_right(pane, format_args!("grid {size:.decimals$}{space}{unit}")),
            _ => self.layer.add_at_right(pane, format_args!("grid {digit}e{power}{space}{unit}")),
        }
    }
}

/// That of the first model, unless it is scaled.
fn unit_of(scene: &Scene) -> Option<Unit> {
    let first = scene.iter().map(|(_, object)| object).find(|object| object.model().parts().len() > 0);
    first.filter(|object| object.pose().scale() == [1.0; 3])?.model().unit()
}

/// To four significant digits, or to the whole number.
fn significant(length: f64) -> String {
    let rounded: f64 = format!("{length:.3e}").parse().unwrap_or(length);
    match length {
        1e3..1e9 => format!("{length:.0}"),
        1e-4..1e3 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}
