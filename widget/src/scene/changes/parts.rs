//! Colours, hides, highlights and labels the named parts of an object's model, in place.

use crate::color::OptionalColor;
use crate::model::Model;
use crate::scene::Scene;
use crate::scene::details::{PartStyle, Subject};
use crate::scene::label::Label;
use crate::scene::object::{Object, ObjectId};

/// Says which [nodes](Model::nodes) of a model are meant. It converts from a name and from an index.
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Model, Scene};
/// let mut scene = Scene::new();
/// let wheels = [-1.0, 1.0].map(|x| ("wheel", Mesh::sphere(0.3), [x, 0.0, 0.0]));
/// let cart = scene.add(Model::assemble(wheels));
/// scene.set_part_visible(cart, "wheel", false);
/// scene.set_part_visible(cart, 1, true);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeKey<'a> {
    /// Every node of this name.
    Name(&'a str),
    /// The one with this [index](crate::model::ModelNode::index).
    Index(usize),
}

impl<'a, Name: AsRef<str> + ?Sized> From<&'a Name> for NodeKey<'a> {
    fn from(name: &'a Name) -> Self {
        Self::Name(name.as_ref())
    }
}

impl From<usize> for NodeKey<'_> {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl NodeKey<'_> {
    fn nodes_in(self, model: &Model) -> Vec<usize> {
        match self {
            Self::Name(name) => model.data().nodes_named(name).collect(),
            Self::Index(index) => model.node(index).map(|_| index).into_iter().collect(),
        }
    }
}

/// # Named parts
///
/// Each takes the name or the index of a [node](Model::nodes), and returns whether the object's model has one. A group
/// stands for all that is in it. No mesh is built or placed again. What is set stays when the object is given another
/// model with the same nodes.
///
/// ```
/// # use ratatui::style::Color;
/// # use ratatui_viewport3d::{Mesh, Model, Scene};
/// let mut scene = Scene::new();
/// let pump = scene.add(Model::assemble([
///     ("motor", Mesh::cube(1.0), [0.0, 0.0, 0.0]),
///     ("seal", Mesh::sphere(0.4), [1.0, 0.0, 0.0]),
/// ]));
/// scene.set_part_color(pump, "motor", Color::Red);
/// scene.set_part_label(pump, "motor", "92 °C");
/// assert!(!scene.set_part_visible(pump, "fan", false));
/// ```
impl Scene {
    /// Paints a part one colour, in place of the object's. `Color::Reset` gives it that back.
    pub fn set_part_color<'a>(
        &mut self,
        id: ObjectId,
        part: impl Into<NodeKey<'a>>,
        color: impl OptionalColor,
    ) -> bool {
        let color = color.into_rgb();
        self.style_part(id, part.into(), &|style| style.color = color)
    }

    /// Shows or hides a part, with its label. A hidden part is not picked, and takes no room in a fit.
    pub fn set_part_visible<'a>(&mut self, id: ObjectId, part: impl Into<NodeKey<'a>>, visible: bool) -> bool {
        self.style_part(id, part.into(), &|style| style.is_hidden = !visible)
    }

    /// Makes a part glow in a colour, as a [`Highlight`](crate::Highlight) does. Any number of parts can. `Color::Reset` ends it.
    pub fn set_part_highlight<'a>(
        &mut self,
        id: ObjectId,
        part: impl Into<NodeKey<'a>>,
        color: impl OptionalColor,
    ) -> bool {
        let color = color.into_rgb();
        self.style_part(id, part.into(), &|style| style.highlight = color)
    }

    /// Gives a part a label, in place of any that it has. It stands on what can be seen of the part.
    pub fn set_part_label<'a>(&mut self, id: ObjectId, part: impl Into<NodeKey<'a>>, label: impl Into<Label>) -> bool {
        self.label_part(id, part.into(), Some(label.into()))
    }

    /// Removes a part's label.
    pub fn clear_part_label<'a>(&mut self, id: ObjectId, part: impl Into<NodeKey<'a>>) -> bool {
        self.label_part(id, part.into(), None)
    }

    fn nodes_of(&self, id: ObjectId, key: NodeKey) -> Vec<usize> {
        self.get(id).map_or_else(Vec::new, |object| key.nodes_in(object.model()))
    }

    fn label_part(&mut self, id: ObjectId, key: NodeKey, label: Option<Label>) -> bool {
        let nodes = self.nodes_of(id, key);
        for &node in &nodes {
            self.put_label(id, Subject::Node(node), label.clone());
        }
        !nodes.is_empty()
    }

    fn style_part(&mut self, id: ObjectId, key: NodeKey, change: &dyn Fn(&mut PartStyle)) -> bool {
        let nodes = self.nodes_of(id, key);
        for &node in &nodes {
            self.restyle(id, |object| object.style_node(node, change));
        }
        !nodes.is_empty()
    }
}

impl Object {
    /// Returns whether that changed anything.
    fn style_node(&mut self, node: usize, change: &dyn Fn(&mut PartStyle)) -> bool {
        let Some(nodes) = self.model().node(node).map(|node| node.stands_for()) else { return false };
        let styles = &mut self.details_mut().part_styles;
        styles.resize(styles.len().max(nodes.end), PartStyle::default());
        let mut has_changed = false;
        for style in &mut styles[nodes] {
            let before = *style;
            change(style);
            has_changed |= *style != before;
        }
        has_changed
    }

    #[inline]
    pub(crate) fn part_style(&self, part: usize) -> PartStyle {
        let own = || self.details.as_ref()?.part_styles.get(self.model().data().parts[part].tree_node?).copied();
        own().unwrap_or_default()
    }
}
