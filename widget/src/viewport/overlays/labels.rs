//! Lays out the text over a finished picture: the captions, then the labels, then the tooltip.

use glam::DVec3;
use ratatui_core::layout::{Position, Rect, Size};
use ratatui_core::style::{Modifier, Style};

use super::anchors::{Anchor, Extent, Locator};
use super::captions::Captions;
use super::dimensions::DimensionLine;
use super::placement::{self, cell_of};
use crate::bounds::Bounds;
use crate::color::Rgb;
use crate::scene::label::{Label, LabelSide, WhenHidden};
use crate::screen::Glyphs;
use crate::viewport::content::Content;
use crate::viewport::hit::Hit;
use crate::viewport::text::ink::Ink;
use crate::viewport::text::layer::{Claim, TextLayer};
use crate::viewport::tooltip::Tooltip;

/// Of a label's point, in sight and hidden.
pub(in crate::viewport) const MARKERS: [char; 2] = ['●', '○'];
const ASCII_MARKERS: [char; 2] = ['*', 'o'];
/// The share of ink in the background of a tooltip that has colours of its own.
const TOOLTIP_SHADE: f32 = 0.16;

#[derive(Debug, Default)]
pub(in crate::viewport) struct Labels {
    pub layer: TextLayer,
    /// The cells of the text of each dimension line.
    pub dimensions: Vec<(Rect, DimensionLine)>,
    /// In the order that they take their room in.
    anchors: Vec<Anchor>,
    extents: Vec<Extent>,
    pickable: Vec<PlacedLabel>,
    is_ascii: bool,
}

#[derive(Debug)]
struct PlacedLabel {
    anchor: Position,
    has_marker: bool,
    text: Rect,
    hit: Hit,
}

impl Labels {
    /// `text_area` holds the part of the pane that shows.
    pub fn lay_out(&mut self, content: Content, measured: Bounds, locator: &Locator, text_area: Rect) {
        self.is_ascii = content.settings.screen.glyphs() == Glyphs::Ascii;
        self.layer.reset(text_area);
        let mut captions = Captions { layer: &mut self.layer, dimensions: &mut self.dimensions };
        captions.lay_out(content, measured, &locator.picker.lens, locator.pane);
        self.find_anchors(locator);
        for anchor in &self.anchors {
            self.layer.claim(anchor.cell, Claim::Wanted);
        }
        self.pickable.clear();
        self.pickable.reserve(self.anchors.capacity());
        for number in 0..self.anchors.len() {
            self.add_label(self.anchors[number], locator);
        }
        if let Some(tooltip) = content.tooltip {
            self.add_tooltip(tooltip, locator);
        }
    }

    /// The points of the labels, each with its cell.
    pub fn anchors(&self) -> impl Iterator<Item = (DVec3, Position)> {
        self.anchors.iter().map(|anchor| (anchor.point, anchor.cell))
    }

    /// Of the label whose text is in a cell.
    pub fn hit_on_text(&self, cell: Position) -> Option<Hit> {
        self.pickable.iter().find(|label| label.text.contains(cell)).map(|label| label.hit)
    }

    /// Of the label whose marker is nearest to a cell, within so many columns and half as many rows.
    pub fn hit_on_marker(&self, cell: Position, columns: u16) -> Option<Hit> {
        let distance = |label: &PlacedLabel| {
            let across = label.anchor.x.abs_diff(cell.x);
            let down = label.anchor.y.abs_diff(cell.y).saturating_mul(2);
            (label.has_marker && across.max(down) <= columns).then(|| across * across + down * down)
        };
        let within_reach = self.pickable.iter().filter_map(|label| Some((distance(label)?, label)));
        within_reach.min_by_key(|&(distance, _)| distance).map(|(_, label)| label.hit)
    }

    fn find_anchors(&mut self, locator: &Locator) {
        self.anchors.clear();
        if !locator.instances.has_markers() {
            return;
        }
        for shown in locator.scene.shown() {
            locator.add_anchors(&shown, &mut self.extents, &mut self.anchors);
        }
        self.anchors.retain_mut(|anchor| {
            let when_hidden = label_of(anchor, locator).map_or(WhenHidden::Dim, |label| label.when_hidden);
            anchor.is_hidden &= when_hidden != WhenHidden::Show;
            !(anchor.is_hidden && when_hidden == WhenHidden::Hide)
        });
        self.anchors.sort_unstable_by_key(|anchor| (!anchor.priority, anchor.is_hidden, anchor.object, anchor.label));
    }

    /// A label without room is dropped, and its marker too unless that has a colour to tell.
    fn add_label(&mut self, anchor: Anchor, locator: &Locator) {
        let at = anchor.cell;
        if self.layer.claim_on(at) == Claim::Taken {
            return;
        }
        let label = label_of(&anchor, locator);
        let worded = label.filter(|label| label.text.columns > 0);
        let size_of = |label: &Label| Size::new(label.text.columns, label.text.rows);
        let place = worded.and_then(|label| placement::find(&self.layer, at, size_of(label), label.side));
        let color = anchor.highlight.or(label.and_then(|label| label.marker_color));
        if worded.is_some() && place.is_none() && color.is_none() {
            return;
        }
        let dimming = if anchor.is_hidden { Modifier::DIM.into() } else { Style::new() };
        let ink = Ink { style: label.map_or(Style::new(), |label| label.style).patch(dimming), color: None };
        let has_marker = label.is_none_or(|label| label.has_marker && label.side != LabelSide::Center);
        if has_marker {
            let marker_ink = if color.is_some() { Ink { style: dimming, color } } else { ink };
            self.layer.add_mark(at, self.marker(anchor.is_hidden), marker_ink);
        }
        if let Some((label, place)) = worded.zip(place) {
            place.leader(at, self.is_ascii).for_each(|(at, symbol)| self.layer.add_mark(at, symbol, ink));
            self.layer.add_styled(place.text, 0, &label.text, ink);
        }
        if let Some(hit) = hit_of(&anchor, locator) {
            let text = place.map_or(Rect::ZERO, |place| place.text);
            self.pickable.push(PlacedLabel { anchor: at, has_marker, text, hit });
        }
    }

    fn add_tooltip(&mut self, Tooltip { object, point, label }: &Tooltip, locator: &Locator) -> Option<()> {
        let point = match object {
            Some(id) => {
                let shown = locator.scene.shown().find(|shown| shown.id == *id)?;
                locator.scene.transform(shown.object).transform_point3(*point)
            }
            None => *point,
        };
        let is_past_the_horizon =
            label.horizon.is_some_and(|radius| locator.picker.is_behind_ball(point, radius.into()));
        let (position, _) =
            locator.picker.lens.project(point).filter(|_| label.text.columns > 0 && !is_past_the_horizon)?;
        // A chart's box may reach a little past its pane. The tooltip of an object that has left the view goes with it.
        let on_the_edge = || position.map(|coordinate| coordinate.clamp(-0.999, 0.999));
        let at = cell_of(if object.is_none() { on_the_edge() } else { position }, locator.pane)?;
        let area = Some(self.layer.area()).filter(|area| area.contains(at))?;
        let cells = placement::beside(at, Size::new(label.text.columns.saturating_add(2), label.text.rows), area);

        self.layer.make_room(cells);
        // The label that it speaks of can still be hovered, or the two would take turns.
        for label in self.pickable.iter_mut().filter(|label| label.anchor != at) {
            label.has_marker &= !cells.contains(label.anchor);
            if label.text.intersects(cells) {
                label.text = Rect::ZERO;
            }
        }
        if label.has_marker && !cells.contains(at) {
            self.layer.make_room(Rect::new(at.x, at.y, 1, 1));
            self.layer.add_mark(at, self.marker(false), Ink::default());
        }
        self.layer.add_styled(cells, 1, &label.text, tooltip_ink(label, locator.picker.plan.backdrop));
        Some(())
    }

    fn marker(&self, is_hidden: bool) -> char {
        let markers = if self.is_ascii { ASCII_MARKERS } else { MARKERS };
        markers[usize::from(is_hidden)]
    }
}

fn label_of<'a>(anchor: &Anchor, locator: &Locator<'a>) -> Option<&'a Label> {
    Some(&locator.scene.get(anchor.object)?.labels()[anchor.label?].1)
}

fn hit_of(anchor: &Anchor, locator: &Locator) -> Option<Hit> {
    let object = locator.scene.get(anchor.object).filter(|object| object.is_pickable())?;
    let instance = anchor.instance.map(|number| &locator.instances.list()[number]);
    let local = locator.scene.transform(object).inverse().transform_point3(anchor.point);
    let (_, depth) = locator.picker.lens.project(anchor.point)?;
    let hit = Hit::of_label(anchor.object, instance, anchor.point, local, depth);
    Some(Hit { vertex: anchor.vertex, is_label: anchor.label.is_some(), ..hit })
}

/// Reverse video stands out on any terminal, but would turn the colours of the text into backgrounds.
fn tooltip_ink(label: &Label, backdrop: Rgb) -> Ink {
    let has_color = |style: Style| style.fg.is_some() || style.bg.is_some();
    if !has_color(label.style) && !label.text.runs().any(|run| has_color(run.style)) {
        return Ink { style: label.style.patch(Modifier::REVERSED), color: None };
    }
    let shade = Rgb::from_levels(backdrop.levels().lerp(backdrop.ink().levels(), TOOLTIP_SHADE));
    Ink { style: Style::new().bg(shade.into()).patch(label.style), color: Some(backdrop.ink()) }
}
