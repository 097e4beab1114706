//! Lays out the text over the picture: a chart's captions, the gizmo's letters, the grid's scale
//! and the objects' labels, in that order.

use std::cmp::Reverse;

use glam::{DVec3, Vec3};
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Modifier, Style};

use super::guides::{Gizmo, grid_step};
use super::placement;
use super::query::cell_of;
use super::render::Shot;
use super::text_layer::{Claim, Ink, TextLayer};
use crate::cells::screen::Glyphs;
use crate::color::AXIS_COLORS;
use crate::raster::geometry::instances::Instances;
use crate::raster::picking::Picker;
use crate::scene::ShownObject;
use crate::scene::label::{Label, LabelSide, WhenHidden};
use crate::scene::object::{Object, ObjectId};
use crate::text::width;

/// Text whose place is settled.
#[derive(Debug, Clone)]
pub(crate) struct Caption {
    pub at: Position,
    pub text: String,
    pub ink: Ink,
}

#[derive(Debug, Default)]
pub(super) struct Labels {
    pub layer: TextLayer,
    /// The objects whose labels are in the pane, by falling priority.
    queue: Vec<(Reverse<i32>, ObjectId, DVec3, Position)>,
}

impl Labels {
    pub fn lay_out(
        &mut self,
        shot: Shot,
        captions: &[Caption],
        instances: &Instances,
        picker: &Picker,
        [pane, text_area]: [Rect; 2],
    ) {
        let Shot { scene, settings, .. } = shot;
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
            self.add_grid_scale(shot, pane);
        }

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

    fn add_grid_scale(&mut self, Shot { scene, camera, .. }: Shot, pane: Rect) {
        let (digit, power) = grid_step(&camera.framing());
        let is_unscaled = |object: &&Object| object.pose().scale() == [1.0; 3];
        let first = scene.iter().map(|(_, object)| object).find(|object| object.model().parts().len() > 0);
        let unit = first.filter(is_unscaled).and_then(|object| object.model().unit());
        let (space, unit) = unit.map_or(("", ""), |unit| (" ", unit.name()));
        let (size, decimals) = (f64::from(digit) * 10f64.powi(power), power.min(0).unsigned_abs() as usize);
        match power {
            -5..=6 => self.layer.add_at_right(pane, format_args!("grid {size:.decimals$}{space}{unit}")),
            _ => self.layer.add_at_right(pane, format_args!("grid {digit}e{power}{space}{unit}")),
        }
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
        let markers = if is_ascii { ['*', 'o'] } else { ['●', '○'] };
        layer.add(at, format_args!("{}", markers[usize::from(is_hidden)]), ink);
    }
    if let Some(place) = place.flatten() {
        place.leader(at, is_ascii).for_each(|(at, symbol)| layer.add(at, format_args!("{symbol}"), ink));
        layer.add(place.text.as_position(), format_args!("{}", label.text), ink);
    }
}
