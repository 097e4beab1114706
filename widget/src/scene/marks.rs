//! How an object stands out: its opacity, its highlight, the size of its points and lines, and its layer.

use super::Scene;
use super::object::{Object, ObjectId};
use crate::color::{OptionalColor, Rgb};
use crate::model::material::fraction;

const LARGEST_POINT_SIZE: f32 = 64.0;
const WIDEST_LINE: u8 = 16;

/// A glow that marks an object as selected, or one part or instance of it. Its textures still show.
///
/// It converts from a colour, and from a [`Hit`](crate::Hit), for just the part or instance that
/// was hit. The default is amber, all over.
///
/// ```
/// # use ratatui_viewport3d::{Highlight, Mesh, Model, Object, Scene};
/// # use ratatui::style::Color;
/// let mut scene = Scene::new();
/// let shelf = scene.add(Object::new(Mesh::cube(0.8)).with_instances([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0]]));
/// scene.set_highlight(shelf, Highlight::from(Color::Red).with_instance(1));
///
/// let axes = scene.add(Object::new(Model::frame(1.0)).with_highlight(Highlight::default().with_part(0)));
/// scene.clear_highlight(axes);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Highlight {
    color: Rgb,
    part: Option<usize>,
    node: Option<usize>,
    instance: Option<usize>,
}

const HIGHLIGHT_COLOR: Rgb = Rgb(255, 176, 32);

impl Default for Highlight {
    fn default() -> Self {
        HIGHLIGHT_COLOR.into()
    }
}

impl<Color: OptionalColor> From<Color> for Highlight {
    fn from(color: Color) -> Self {
        Self { color: color.into_rgb().unwrap_or(HIGHLIGHT_COLOR), part: None, node: None, instance: None }
    }
}

impl Highlight {
    /// Sets the colour.
    #[must_use]
    pub fn with_color(self, color: impl OptionalColor) -> Self {
        Self { color: Self::from(color).color, ..self }
    }

    /// Keeps it to this [part](crate::Model::parts), and to the others of its node, such as a robot's link.
    #[must_use]
    pub fn with_part(self, part: impl Into<Option<usize>>) -> Self {
        Self { part: part.into(), ..self }
    }

    /// Keeps it to what the [node](crate::Model::nodes) with this index stands for.
    #[must_use]
    pub fn with_node(self, node: impl Into<Option<usize>>) -> Self {
        Self { node: node.into(), ..self }
    }

    /// Keeps it to this [instance](Object::with_instances).
    #[must_use]
    pub fn with_instance(self, instance: impl Into<Option<usize>>) -> Self {
        Self { instance: instance.into(), ..self }
    }

    /// The colour.
    #[must_use]
    pub fn color(&self) -> Rgb {
        self.color
    }

    /// The part that it is kept to.
    #[must_use]
    pub fn part(&self) -> Option<usize> {
        self.part
    }

    /// The node that it is kept to.
    #[must_use]
    pub fn node(&self) -> Option<usize> {
        self.node
    }

    /// The instance that it is kept to.
    #[must_use]
    pub fn instance(&self) -> Option<usize> {
        self.instance
    }
}

/// What holds for all parts of an object.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Marks {
    pub opacity: f32,
    pub point_size: Option<f32>,
    pub line_width: u8,
    pub is_on_top: bool,
}

impl Default for Marks {
    fn default() -> Self {
        Self { opacity: 1.0, point_size: None, line_width: 1, is_on_top: false }
    }
}

/// A size within the range that is drawn, or none.
pub(crate) fn checked_point_size(size: Option<f32>) -> Option<f32> {
    size.filter(|&size| size > 0.0).map(|size| size.min(LARGEST_POINT_SIZE))
}

impl Object {
    /// Multiplies the opacity of its surfaces, from 0 (clear) to 1. Its lines and points fade toward the backdrop.
    #[must_use]
    pub fn with_opacity(mut self, opacity: f32) -> Self {
        self.marks.opacity = fraction(opacity, self.marks.opacity);
        self
    }

    /// Sets the size of its points, in place of the [viewport's](crate::Viewport3D::set_point_size) and in the same unit.
    #[must_use]
    pub fn with_point_size(mut self, size: impl Into<Option<f32>>) -> Self {
        self.marks.point_size = checked_point_size(size.into());
        self
    }

    /// Sets the width of its lines, from 1 to 16: in dots of a glyph, or in pixels.
    #[must_use]
    pub fn with_line_width(mut self, width: u8) -> Self {
        self.marks.line_width = width.clamp(1, WIDEST_LINE);
        self
    }

    /// With `true`, it is drawn and picked in front of all objects that are not, and casts no shadow.
    #[must_use]
    pub fn with_on_top(mut self, on_top: bool) -> Self {
        self.marks.is_on_top = on_top;
        self
    }

    /// Gives it a highlight.
    #[must_use]
    pub fn with_highlight(self, highlight: impl Into<Highlight>) -> Self {
        Self { highlight: Some(Box::new(highlight.into())), ..self }
    }

    /// What multiplies the opacity of its materials.
    #[must_use]
    pub fn opacity(&self) -> f32 {
        self.marks.opacity
    }

    /// The size of its points, if it has its own.
    #[must_use]
    pub fn point_size(&self) -> Option<f32> {
        self.marks.point_size
    }

    /// The width of its lines.
    #[must_use]
    pub fn line_width(&self) -> u8 {
        self.marks.line_width
    }

    /// Whether it is drawn in front of the rest.
    #[must_use]
    pub fn is_on_top(&self) -> bool {
        self.marks.is_on_top
    }

    /// Its highlight.
    #[must_use]
    pub fn highlight(&self) -> Option<Highlight> {
        self.highlight.as_deref().copied()
    }

    /// The colour of the highlight on one part of one instance, if it reaches there.
    #[inline]
    pub(crate) fn highlight_on(&self, part: usize, instance: usize) -> Option<Rgb> {
        let (highlight, model) = (self.highlight.as_ref()?, self.model());
        let node = |part: usize| model.data().parts.get(part)?.tree_node;
        let is_meant = |meant| meant == model.numbering(part).0 || node(meant).is_some() && node(meant) == node(part);
        let is_under =
            |meant| model.node(meant).zip(node(part)).is_some_and(|(it, own)| it.stands_for().contains(&own));
        (highlight.part.is_none_or(is_meant)
            && highlight.node.is_none_or(is_under)
            && highlight.instance.is_none_or(|meant| meant == instance))
        .then_some(highlight.color)
    }
}

impl Scene {
    /// Sets an object's [opacity](Object::with_opacity).
    pub fn set_opacity(&mut self, id: ObjectId, opacity: f32) {
        if !opacity.is_nan() {
            self.assign(id, opacity.clamp(0.0, 1.0), |object| &mut object.marks.opacity);
        }
    }

    /// Sets the [size of an object's points](Object::with_point_size).
    pub fn set_point_size(&mut self, id: ObjectId, size: impl Into<Option<f32>>) {
        self.assign(id, checked_point_size(size.into()), |object| &mut object.marks.point_size);
    }

    /// Sets the [width of an object's lines](Object::with_line_width).
    pub fn set_line_width(&mut self, id: ObjectId, width: u8) {
        self.assign(id, width.clamp(1, WIDEST_LINE), |object| &mut object.marks.line_width);
    }

    /// Sets whether an object is [in front of the rest](Object::with_on_top).
    pub fn set_on_top(&mut self, id: ObjectId, on_top: bool) {
        self.assign(id, on_top, |object| &mut object.marks.is_on_top);
    }

    /// Gives an object a highlight, in place of any that it has.
    pub fn set_highlight(&mut self, id: ObjectId, highlight: impl Into<Highlight>) {
        self.assign(id, Some(Box::new(highlight.into())), |object| &mut object.highlight);
    }

    /// Removes an object's highlight.
    pub fn clear_highlight(&mut self, id: ObjectId) {
        self.assign(id, None, |object| &mut object.highlight);
    }
}
