//! From a cell to the feature or the place that it shows, and the tooltip on that.

use ratatui_core::layout::Position;

use super::Globe;
use super::feature::{Feature, FeatureId};
use super::place::Place;
use super::shapes::on_the_near_side;
use crate::numbers::vector;
use crate::scene::label::Label;
use crate::viewport::tooltip::Tooltip;

/// What a cell of a globe shows. See [`Globe::pick`].
///
/// ```
/// # let mut globe = ratatui_viewport3d::Globe::new();
/// // After each event:
/// if let Some(hit) = globe.take_click() {
///     globe.turn_to(hit.place);
/// }
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GlobeHit {
    /// The marker or the route, if there is one.
    pub feature: Option<FeatureId>,
    /// That of a marker, exactly as it was given. Otherwise, the ground there.
    pub place: Place,
}

/// # Pointing
impl Globe {
    /// What a cell showed in the last frame: a label, a marker within two columns, a route within one, or the ground.
    #[must_use]
    pub fn pick(&self, cell: impl Into<Position>) -> Option<GlobeHit> {
        let cell = cell.into();
        let hit = self.view.label_near(cell).or_else(|| self.view.pick_near(cell, 1))?;
        let owner = self.view.scene().get(hit.object)?.parent().unwrap_or(hit.object);
        let feature = Some(FeatureId(owner)).filter(|id| self.features.contains_key(id));
        let place = match feature.and_then(|id| self.get(id)) {
            Some(Feature::Marker(marker)) => marker.place(),
            _ => Place::under(vector(hit.point).into()),
        };
        Some(GlobeHit { feature, place })
    }

    /// What the mouse is over. A marker or a route there has a tooltip.
    #[must_use]
    pub fn hovered(&self) -> Option<GlobeHit> {
        self.pick(self.view.hovered_cell()?)
    }

    /// What was last clicked. It has the tooltip while no feature is hovered. A click beside the globe clears it.
    #[must_use]
    pub fn selected(&self) -> Option<GlobeHit> {
        let hit = self.selected?;
        match hit.feature {
            Some(id) => Some(GlobeHit { place: self.get(id)?.focus()?, ..hit }),
            None => Some(hit),
        }
    }

    /// Selects a marker or a route, or nothing.
    pub fn select(&mut self, id: impl Into<Option<FeatureId>>) {
        self.selected = id.into().and_then(|id| Some(GlobeHit { feature: Some(id), place: self.get(id)?.focus()? }));
    }

    /// The last click on the globe or a feature, once. A drag is no click.
    pub fn take_click(&mut self) -> Option<GlobeHit> {
        self.clicked.take()
    }

    /// Sets whether what is [hovered](Self::hovered) or [selected](Self::selected) has a tooltip, as it does at first.
    #[must_use]
    pub fn with_tooltip(self, tooltip: bool) -> Self {
        Self { has_tooltip: tooltip, ..self }
    }

    /// Looks up what the viewport's last click was on.
    pub(super) fn follow_click(&mut self) {
        if let Some(cell) = self.view.take_click() {
            self.selected = self.pick(cell);
            self.clicked = self.selected;
        }
    }

    /// That of the next frame.
    pub(super) fn tooltip(&self) -> Option<Tooltip> {
        let hovered = self.hovered().filter(|hit| hit.feature.is_some());
        let GlobeHit { feature, place } = hovered.or(self.selected()).filter(|_| self.has_tooltip)?;
        let (place, label) = match feature {
            None => (place, Label::new(place.to_string())),
            Some(id) => {
                let feature = self.get(id)?;
                let label = feature.look().tooltip.clone().unwrap_or_else(|| self.description(feature));
                (feature.focus()?, label.with_marker(false))
            }
        };
        Some(Tooltip { object: Some(self.earth), point: place.point(), label: on_the_near_side(label) })
    }

    fn description(&self, feature: &Feature) -> Label {
        let name = feature.label().map(|label| label.text().to_owned());
        let value = feature.value().map(|value| self.colors.reading(value));
        let place = match feature.places() {
            [first, .., last] => Some(format!("{first} to\n{last}")),
            places => places.first().map(Place::to_string),
        };
        let lines: Vec<String> = [name, value, place].into_iter().flatten().collect();
        Label::new(lines.join("\n"))
    }
}
