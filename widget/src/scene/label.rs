//! Text that is tied to a point in space.

use glam::Vec3;
use ratatui_core::style::{Style, Styled};
use ratatui_core::text::Span;

use crate::basics::choice::choice;
use crate::basics::text::printable;
use crate::numbers::{Point, vector};

choice! {
    /// Where a label's text stands, seen from its point, if there is room.
    ///
    /// ```
    /// # use ratatui_viewport3d::scene::LabelSide;
    /// # use ratatui_viewport3d::Label;
    /// let label = Label::new("summit").with_side(LabelSide::Above);
    /// ```
    #[derive(Default)]
    LabelSide {
        /// To the right.
        #[default]
        Right = "right",
        /// To the left.
        Left = "left",
        /// In the row above.
        Above = "above",
        /// In the row below.
        Below = "below",
        /// On the point, without a marker.
        Center = "center",
    }
}

choice! {
    /// What a label does while a surface hides its point.
    ///
    /// ```
    /// # use ratatui_viewport3d::scene::WhenHidden;
    /// # use ratatui_viewport3d::Label;
    /// let label = Label::new("serial number").with_when_hidden(WhenHidden::Hide);
    /// ```
    #[derive(Default)]
    WhenHidden {
        /// It is dimmed, and its marker is hollow.
        #[default]
        Dim = "dim",
        /// It is not drawn.
        Hide = "hide",
        /// It stays as it is.
        Show = "show",
    }
}

/// A line of text that follows a point of an [`Object`](crate::Object).
///
/// A marker stands on the point, with the text beside it on the colours of the picture. In a crowd
/// the text moves up to three rows away, on a leader. If it finds no room there, the label is dropped.
///
/// ```
/// # use ratatui::style::Color;
/// # use ratatui_viewport3d::scene::{LabelSide, WhenHidden};
/// # use ratatui_viewport3d::Label;
/// let alarm = Label::new("92 °C").with_style(Color::Red).with_priority(1);
/// let city = Label::new("東京").with_side(LabelSide::Above).with_when_hidden(WhenHidden::Hide);
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub(crate) text: String,
    pub(crate) anchor: Vec3,
    pub(crate) style: Style,
    pub(crate) side: LabelSide,
    pub(crate) priority: i32,
    pub(crate) when_hidden: WhenHidden,
    pub(crate) has_marker: bool,
}

impl Label {
    /// A label at the object's origin. Control characters are shown as `�`.
    #[must_use]
    pub fn new(text: impl AsRef<str>) -> Self {
        Self {
            text: printable(text.as_ref()),
            anchor: Vec3::ZERO,
            style: Style::new(),
            side: LabelSide::default(),
            priority: 0,
            when_hidden: WhenHidden::default(),
            has_marker: true,
        }
    }

    /// Ties it to this point, in the object's own coordinates.
    #[must_use]
    pub fn with_anchor<Form>(self, anchor: impl Point<Form>) -> Self {
        Self { anchor: vector(anchor), ..self }
    }

    /// Sets the style. Without a background of its own, text that would be lost on the picture turns black or white.
    #[must_use]
    pub fn with_style(self, style: impl Into<Style>) -> Self {
        Self { style: style.into(), ..self }
    }

    /// Sets the side of the point that the text prefers.
    #[must_use]
    pub fn with_side(self, side: LabelSide) -> Self {
        Self { side, ..self }
    }

    /// Labels take their room by falling priority, and then in the order of their objects. It is 0 at first.
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Sets what it does while a surface hides its point.
    #[must_use]
    pub fn with_when_hidden(self, when_hidden: WhenHidden) -> Self {
        Self { when_hidden, ..self }
    }

    /// Sets whether a marker stands on the point, as it does at first.
    #[must_use]
    pub fn with_marker(self, has_marker: bool) -> Self {
        Self { has_marker, ..self }
    }

    /// The point that it is tied to, in the object's own coordinates.
    #[must_use]
    pub fn anchor(&self) -> [f32; 3] {
        self.anchor.into()
    }

    /// The style.
    #[must_use]
    pub fn style(&self) -> Style {
        self.style
    }

    /// The side of the point that the text prefers.
    #[must_use]
    pub fn side(&self) -> LabelSide {
        self.side
    }

    /// Its rank in a crowd.
    #[must_use]
    pub fn priority(&self) -> i32 {
        self.priority
    }

    /// What it does while a surface hides its point.
    #[must_use]
    pub fn when_hidden(&self) -> WhenHidden {
        self.when_hidden
    }

    /// Whether a marker stands on the point.
    #[must_use]
    pub fn has_marker(&self) -> bool {
        self.has_marker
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

impl From<&String> for Label {
    fn from(text: &String) -> Self {
        Self::new(text)
    }
}

impl From<Span<'_>> for Label {
    fn from(span: Span<'_>) -> Self {
        Self::new(span.content).with_style(span.style)
    }
}

impl Styled for Label {
    type Item = Self;

    fn style(&self) -> Style {
        self.style
    }

    fn set_style<S: Into<Style>>(self, style: S) -> Self {
        self.with_style(style.into())
    }
}
