//! What can be put on a globe: markers and routes.

use super::place::Place;
use crate::color::{OptionalColor, Rgb};
use crate::numbers::Number;
use crate::scene::label::Label;
use crate::scene::object::ObjectId;

/// Names a marker or a route on the [`Globe`](crate::Globe) that gave it out. Once that is removed, it names nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureId(pub(super) ObjectId);

/// A marker or a route. It converts from both.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Feature {
    /// A dot at one place.
    Marker(Marker),
    /// A line through several.
    Route(Route),
}

/// What markers and routes have in common.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Look {
    pub label: Option<Label>,
    pub tooltip: Option<Label>,
    pub color: Option<Rgb>,
    pub value: Option<f64>,
}

/// A dot at a place, perhaps with a label. With a NaN, or a latitude past a pole, it is not shown.
///
/// ```
/// # use ratatui::style::Color;
/// # use ratatui_viewport3d::globe::Marker;
/// let server = Marker::at(59.9, 10.7).with_label("osl-1").with_color(Color::Green);
/// let station = Marker::at(-31.2, 140.5).with_height(420.0).with_label("ISS");
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Marker {
    place: Place,
    look: Look,
}

/// A line that takes the shortest way, the great circle, from each of its places to the next.
///
/// ```
/// # use ratatui_viewport3d::globe::Route;
/// let flight = Route::between((59.9, 10.7), (1.35, 103.8)).with_progress(0.4).with_label("SK 961");
/// let orbit = Route::through((0..=12).map(|step| (0, 30 * step, 2000)));
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    pub(super) places: Vec<Place>,
    pub(super) progress: Option<f64>,
    pub(super) line_width: u8,
    look: Look,
}

impl Marker {
    /// A marker at a latitude and a longitude, in degrees.
    #[must_use]
    pub fn at(latitude: impl Number, longitude: impl Number) -> Self {
        Self::new((latitude, longitude))
    }

    /// A marker at a [`Place`], or at a pair of a latitude and a longitude.
    #[must_use]
    pub fn new(place: impl Into<Place>) -> Self {
        Self { place: place.into(), look: Look::default() }
    }

    /// Lifts it so many kilometres above the ground.
    #[must_use]
    pub fn with_height(mut self, kilometres: impl Number) -> Self {
        self.place.height = kilometres.to_f64();
        self
    }

    /// Where it is.
    #[must_use]
    pub fn place(&self) -> Place {
        self.place
    }
}

impl Route {
    /// A route from one [`Place`] to another.
    #[must_use]
    pub fn between(from: impl Into<Place>, to: impl Into<Place>) -> Self {
        Self::through([from.into(), to.into()])
    }

    /// A route through these places, in order. One that is not valid, such as NaN, leaves a gap.
    #[must_use]
    pub fn through(places: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self {
            places: places.into_iter().map(Into::into).collect(),
            progress: None,
            line_width: 1,
            look: Look::default(),
        }
    }

    /// Lifts all its places so many kilometres above the ground.
    #[must_use]
    pub fn with_height(mut self, kilometres: impl Number) -> Self {
        self.places.iter_mut().for_each(|place| place.height = kilometres.to_f64());
        self
    }

    /// Says what share of its length has been travelled, from 0 to 1. A dot with its label stands there, and the rest is dashed.
    #[must_use]
    pub fn with_progress(self, share: impl Number) -> Self {
        Self { progress: Some(share.to_f64().clamp(0.0, 1.0)).filter(|share| !share.is_nan()), ..self }
    }

    /// Sets the [width](crate::Object::with_line_width) of its solid line. It is 1 at first.
    #[must_use]
    pub fn with_line_width(self, line_width: u8) -> Self {
        Self { line_width, ..self }
    }

    /// Its places.
    #[must_use]
    pub fn places(&self) -> &[Place] {
        &self.places
    }
}

macro_rules! looks {
    ($($type:ident),+) => {$(
        impl $type {
            /// Gives it a label: a string, ratatui's `Line` or `Text`, or a [`Label`].
            #[must_use]
            pub fn with_label(mut self, label: impl Into<Label>) -> Self {
                self.look.label = Some(label.into());
                self
            }

            /// Sets the text that shows while it is hovered or selected, in place of its label, value and place.
            #[must_use]
            pub fn with_tooltip(mut self, text: impl Into<Label>) -> Self {
                self.look.tooltip = Some(text.into());
                self
            }

            /// Sets its colour, whatever its value.
            #[must_use]
            pub fn with_color(mut self, color: impl OptionalColor) -> Self {
                self.look.color = color.into_rgb();
                self
            }

            /// Colours it by a number, on the globe's [colour map](crate::Globe::with_color_map). NaN is grey.
            #[must_use]
            pub fn with_value(mut self, value: impl Number) -> Self {
                self.look.value = Some(value.to_f64());
                self
            }
        }

        impl From<$type> for Feature {
            fn from(feature: $type) -> Self {
                Self::$type(feature)
            }
        }
    )+};
}

looks!(Marker, Route);

impl Feature {
    /// Its label.
    #[must_use]
    pub fn label(&self) -> Option<&Label> {
        self.look().label.as_ref()
    }

    /// Its value.
    #[must_use]
    pub fn value(&self) -> Option<f64> {
        self.look().value
    }

    pub(super) fn look(&self) -> &Look {
        let (Self::Marker(Marker { look, .. }) | Self::Route(Route { look, .. })) = self;
        look
    }

    pub(super) fn places(&self) -> &[Place] {
        match self {
            Self::Marker(marker) => std::slice::from_ref(&marker.place),
            Self::Route(route) => &route.places,
        }
    }

    /// Where its label stands: at a marker, and at a route's progress or else its middle.
    pub(super) fn focus(&self) -> Option<Place> {
        match self {
            Self::Marker(marker) => Some(marker.place).filter(|place| place.is_valid()),
            Self::Route(route) => route.place_at(route.progress.unwrap_or(0.5)).map(|(_, place)| place),
        }
    }
}

impl Route {
    /// The place at a share of its length, with the number of the leg that it is on.
    pub(super) fn place_at(&self, share: f64) -> Option<(usize, Place)> {
        let legs = self.places.windows(2).enumerate().filter(|(_, ends)| ends.iter().all(|end| end.is_valid()));
        let mut rest = share * legs.clone().map(|(_, ends)| ends[0].angle_to(ends[1])).sum::<f64>();
        let mut end = None;
        for (number, ends) in legs {
            let length = ends[0].angle_to(ends[1]);
            if rest < length {
                return Some((number, ends[0].toward(ends[1], rest / length)));
            }
            rest -= length;
            end = Some((number, ends[1]));
        }
        end
    }
}
