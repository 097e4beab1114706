//! How an object stands out: its opacity, its highlight, the size of its points and lines, and its layer.

use crate::color::{OptionalColor, Rgb};

const LARGEST_POINT_SIZE: f32 = 64.0;
pub(super) const WIDEST_LINE: u8 = 16;

/// A glow that marks an object as selected, or one part, instance or point of it. Its textures still show.
///
/// It converts from a colour, and from a [`Hit`](crate::Hit), for just the part, instance or point that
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
    pub(super) color: Rgb,
    pub(super) part: Option<usize>,
    pub(super) node: Option<usize>,
    pub(super) instance: Option<usize>,
    pub(super) point: Option<usize>,
}

const HIGHLIGHT_COLOR: Rgb = Rgb(255, 176, 32);

impl Default for Highlight {
    fn default() -> Self {
        HIGHLIGHT_COLOR.into()
    }
}

impl<Color: OptionalColor> From<Color> for Highlight {
    fn from(color: Color) -> Self {
        Self { color: color.into_rgb().unwrap_or(HIGHLIGHT_COLOR), part: None, node: None, instance: None, point: None }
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

    /// Keeps it to this [instance](crate::Object::with_instances).
    #[must_use]
    pub fn with_instance(self, instance: impl Into<Option<usize>>) -> Self {
        Self { instance: instance.into(), ..self }
    }

    /// Keeps it to one point of a cloud, numbered as in [`Hit::vertex`](crate::Hit::vertex). A marker in its colour then stands there.
    #[must_use]
    pub fn with_point(self, point: impl Into<Option<usize>>) -> Self {
        Self { point: point.into(), ..self }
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

    /// The point that it is kept to.
    #[must_use]
    pub fn point(&self) -> Option<usize> {
        self.point
    }
}

/// What holds for all parts of an object.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Marks {
    pub opacity: f32,
    pub point_size: Option<f32>,
    pub line_width: u8,
    pub is_on_top: bool,
    pub is_dashed: bool,
    pub is_fading: bool,
}

impl Default for Marks {
    fn default() -> Self {
        Self { opacity: 1.0, point_size: None, line_width: 1, is_on_top: false, is_dashed: false, is_fading: false }
    }
}

/// A size within the range that is drawn, or none.
pub(crate) fn checked_point_size(size: Option<f32>) -> Option<f32> {
    size.filter(|&size| size > 0.0).map(|size| size.min(LARGEST_POINT_SIZE))
}
