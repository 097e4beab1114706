//! Text that is tied to a point in space.

use glam::Vec3;
use ratatui_core::style::Style;

use crate::text::printable;

/// A line of text that follows a point of an [`Object`](crate::Object).
///
/// A marker stands on the point, with the text beside it. While the point is hidden behind
/// something, the label is dimmed.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub(crate) text: String,
    pub(crate) anchor: Vec3,
    pub(crate) style: Style,
}

impl Label {
    /// A label at the object's origin. Control characters are shown as `�`.
    #[must_use]
    pub fn new(text: impl AsRef<str>) -> Self {
        Self { text: printable(text.as_ref()), anchor: Vec3::ZERO, style: Style::new() }
    }

    /// Ties it to this point, in the object's own coordinates.
    #[must_use]
    pub fn with_anchor(self, anchor: impl Into<[f32; 3]>) -> Self {
        Self { anchor: anchor.into().into(), ..self }
    }

    /// Sets the style. Colours that it leaves unset are those of the pane.
    #[must_use]
    pub fn with_style(self, style: impl Into<Style>) -> Self {
        Self { style: style.into(), ..self }
    }

    /// The text.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl From<&str> for Label {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Label {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}
