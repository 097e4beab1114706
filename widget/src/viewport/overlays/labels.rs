//! Lays out the text over the picture: a chart's captions, the gizmo's letters, the grid's scale,
//! the dimensions and the objects' labels, in that order.

use std::cmp::Reverse;

use glam::{DVec3, Vec3};
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Modifier, Style};

use super::dimensions::{self, DimensionLine};
use super::guides::{Gizmo, grid_step};
use super::placement;
use super::placement::cell_of;
use crate::basics::text::width;
use crate::bounds::Bounds;
use crate::camera::lens::Lens;
use crate::color::AXIS_COLORS;
use crate::model::provenance::Unit;
use crate::raster::geometry::instances::Instances;
use crate::raster::picking::Picker;
use crate::scene::label::{Label, LabelSide, WhenHidden};
use crate::scene::object::ObjectId;
use crate::scene::{Scene, ShownObject};
use crate::screen::Glyphs;
use crate::viewport::content::Content;
use crate::viewport::text_layer::{Caption, Claim, Ink, TextLayer};

/// Of a label's point, in sight and hidden.
pub(in crate::viewport) const MARKERS: [char; 2] = ['●', '○'];

#[derive(Debug, Default)]
pub(in crate::viewport) struct Labels {
    pub layer: TextLayer,
    /// The objects whose labels are in the pane, by falling priority.
    queue: Vec<(Reverse<i32>, ObjectId, DVec3, Position)>,
    /// The cells of the text of each dimension line.
    pub dimensions: Vec<(Rect, DimensionLine)>,
}

impl Labels {
    pub fn lay_out(
        &mut self,
        content: Content,
        measured: Bounds,
        instances: &Instances,
        picker: &Picker,
        [pane, text_area]: [Rect; 2],
    ) {
        let Content { scene, settings, captions, .. } = content;
        let cell = |point: DVec3| cell_of(picker.lens.project(point)?.0, pane);
        self.layer.reset(text_area);
        for Caption { at, text, ink } in captions {
            self.layer.add(*at, format_args!("{text}"), *ink);
        }
        if let Some(gizmo) = Gizmo::new(&picker.lens, pane.height.into()).filter(|_| settings.axes) {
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

        self.add_dimensions(scene, measured, &picker.lens, pane);

        self.queue.clear();
        self.queue.extend(scene.shown().filter_map(|ShownObject { id, object, .. }| {
            let label = object.label()?;
            let point = scene.transform(object).transform_point3(label.anchor.into());
            Some((Reverse(label.priority), id, point, cell(point)?))
        }));
        self.queue.sort_unstable_by_key(|&(priority, id, ..)| (priority, id));
        for &(.., at) in &self.queue {
            self.layer.claim(at, Claim::Wanted);
        }
        for &(_, id, point, at) in &self.queue {
            let Some((object, label)) = scene.get(id).and_then(|object| Some((object, object.label()?))) else {
                continue;
            };
            // An object's origin is mostly inside it, and then stands for the object as a whole.
            let blockers = instances.list().iter().filter(|part| label.anchor != Vec3::ZERO || part.object != id);
            let is_hidden = || !object.is_on_top() && picker.is_hidden(blockers, point);
            add_label(&mut self.layer, label, at, is_hidden, settings.screen.glyphs() == Glyphs::Ascii);
        }
    }

    /// The points of the objects' labels, each with its cell.
    pub fn anchors(&self) -> impl Iterator<Item = (DVec3, Position)> {
        self.queue.iter().map(|&(.., point, at)| (point, at))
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
            let is_free =
                |y: &u16| (left..left + columns).all(|x| self.layer.claim_on(Position::new(x, *y)) != Claim::Taken);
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

/// A label without room is dropped, marker and all. `is_hidden` is dear, and so is asked last.
fn add_label(layer: &mut TextLayer, label: &Label, at: Position, is_hidden: impl FnOnce() -> bool, is_ascii: bool) {
    if layer.claim_on(at) == Claim::Taken {
        return;
    }
    let place = (!label.text.is_empty()).then(|| placement::find(layer, at, width(&label.text), label.side));
    if matches!(place, Some(None)) {
        return;
    }
    let is_hidden = label.when_hidden != WhenHidden::Show && is_hidden();
    if is_hidden && label.when_hidden == WhenHidden::Hide {
        return;
    }
    let style = label.style.patch(if is_hidden { Modifier::DIM.into() } else { Style::new() });
    let ink = Ink { style, color: None };
    if label.has_marker && label.side != LabelSide::Center {
        let markers = if is_ascii { ['*', 'o'] } else { MARKERS };
        layer.add(at, format_args!("{}", markers[usize::from(is_hidden)]), ink);
    }
    if let Some(place) = place.flatten() {
        place.leader(at, is_ascii).for_each(|(at, symbol)| layer.add(at, format_args!("{symbol}"), ink));
        layer.add(place.text.as_position(), format_args!("{}", label.text), ink);
    }
}
