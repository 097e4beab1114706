//! Text that is tied to a point in space.

pub(crate) mod text;

use std::borrow::Cow;

use glam::Vec3;
use ratatui_core::style::{Style, Styled};
use ratatui_core::text::{Line, Span, Text};

use self::text::StyledText;
use crate::basics::choice::choice;
use crate::color::{OptionalColor, Rgb};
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

/// Text that follows an [`Object`](crate::Object), or one of its parts, instances or points.
///
/// It converts from a string, and from ratatui's `Span`, `Line` and `Text`. Control characters are shown as `�`.
///
/// A marker stands on what can be seen of its subject, with the text beside it. Over the picture, the text has one even
/// background on which it can be read. In a crowd the text moves up to three rows away, on a leader. If it finds no room
/// there, the label is dropped.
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
    pub(crate) text: StyledText,
    pub(crate) anchor: Option<Vec3>,
    pub(crate) style: Style,
    pub(crate) side: LabelSide,
    pub(crate) priority: i32,
    pub(crate) when_hidden: WhenHidden,
    pub(crate) has_marker: bool,
    pub(crate) marker_color: Option<Rgb>,
    /// The radius of a ball about the origin that alone decides whether it is hidden. The frame's depth is too coarse at
    /// the rim of a globe.
    pub(crate) horizon: Option<f32>,
}

impl Label {
    /// A label with this text. A newline starts another line.
    #[must_use]
    pub fn new(text: impl Into<Self>) -> Self {
        text.into()
    }

    /// Ties it to this point, in the object's own coordinates, in place of what can be seen of its subject.
    #[must_use]
    pub fn with_anchor<Form>(self, anchor: impl Point<Form>) -> Self {
        // Neither can be shown, but a NaN would make the label unequal to itself, and so ask for frames without end.
        let anchor = vector(anchor).map(|coordinate| if coordinate.is_nan() { f32::INFINITY } else { coordinate });
        Self { anchor: Some(anchor), ..self }
    }

    /// Sets the style. A colour that could not be read is made lighter or darker.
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

    /// Gives the marker a colour of its own, as that of a reading. Such a marker stays when the text finds no room.
    #[must_use]
    pub fn with_marker_color(self, color: impl OptionalColor) -> Self {
        Self { marker_color: color.into_rgb(), ..self }
    }

    /// The marker's own colour.
    #[must_use]
    pub fn marker_color(&self) -> Option<Rgb> {
        self.marker_color
    }

    /// The point that it has been tied to, if any.
    #[must_use]
    pub fn anchor(&self) -> Option<[f32; 3]> {
        self.anchor.map(Into::into)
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

    /// The text, with a newline between two lines.
    #[must_use]
    pub fn text(&self) -> &str {
        self.text.as_str()
    }
}

impl From<Text<'_>> for Label {
    fn from(text: Text<'_>) -> Self {
        Self {
            text: StyledText::new(&text),
            anchor: None,
            style: text.style,
            side: LabelSide::default(),
            priority: 0,
            when_hidden: WhenHidden::default(),
            has_marker: true,
            marker_color: None,
            horizon: None,
        }
    }
}

impl From<Line<'_>> for Label {
    fn from(mut line: Line<'_>) -> Self {
        let style = std::mem::take(&mut line.style);
        Text::from(line).style(style).into()
    }
}

impl From<Span<'_>> for Label {
    fn from(span: Span<'_>) -> Self {
        Text::styled(span.content, span.style).into()
    }
}

macro_rules! from_strings {
    ($($type:ty),+) => {$(
        impl From<$type> for Label {
            fn from(text: $type) -> Self {
                Text::raw(&text[..]).into()
            }
        }
    )+};
}

from_strings!(&str, &&str, String, &String, Cow<'_, str>);

impl Styled for Label {
    type Item = Self;

    fn style(&self) -> Style {
        self.style
    }

    fn set_style<S: Into<Style>>(self, style: S) -> Self {
        self.with_style(style.into())
    }
}
