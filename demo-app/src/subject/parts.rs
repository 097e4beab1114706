//! Which of a model's named parts are hidden, and their names in the picture.

use std::collections::{HashMap, HashSet, VecDeque};

use glam::Vec3;
use ratatui_viewport3d::model::ModelNode;
use ratatui_viewport3d::scene::WhenHidden;
use ratatui_viewport3d::{Label, Model, Object, ObjectId, Scene};

/// More names than this would cover the model, in a picture or in a message.
const MOST_NAMES: usize = 40;

/// For each node of one model, whether its own shape is hidden. Empty if none is.
#[derive(Debug, Clone, Default)]
pub struct Hidden(Vec<bool>);

impl Hidden {
    /// What `--only` and `--hide` ask for. Names that the model lacks are passed over.
    pub fn by_names(model: &Model, only: &[String], hide: &[String]) -> Self {
        let named = |names: &[String]| -> Vec<ModelNode> {
            model.nodes().filter(|node| names.iter().any(|name| name == node.name())).collect()
        };
        let kept = named(only);
        let mut hidden = Self(if kept.is_empty() { Vec::new() } else { vec![true; model.nodes().len()] });
        kept.into_iter().for_each(|node| hidden.set(model, node, false));
        named(hide).into_iter().for_each(|node| hidden.set(model, node, true));
        hidden
    }

    /// The same for another version of the model. It goes by names, and by their order where they repeat.
    pub fn carried(&self, from: &Model, to: &Model) -> Self {
        let mut by_name = HashMap::<&str, VecDeque<bool>>::new();
        from.nodes()
            .zip(&self.0)
            .for_each(|(node, &is_hidden)| by_name.entry(node.name()).or_default().push_back(is_hidden));
        Self(to.nodes().map(|node| by_name.get_mut(node.name()).and_then(VecDeque::pop_front) == Some(true)).collect())
    }

    pub fn isolating(model: &Model, node: ModelNode) -> Self {
        let mut hidden = Self(vec![true; model.nodes().len()]);
        hidden.set(model, node, false);
        hidden
    }

    pub fn set(&mut self, model: &Model, node: ModelNode, is_hidden: bool) {
        self.0.resize(model.nodes().len(), false);
        self.0[node.stands_for()].fill(is_hidden);
    }

    /// Whether all that the node stands for is hidden.
    pub fn is_hidden(&self, model: &Model, node: ModelNode) -> bool {
        let shapes = node.stands_for().filter(|&index| model.node(index).is_some_and(ModelNode::has_shape));
        let mut flags = shapes.map(|index| self.0.get(index) == Some(&true)).peekable();
        flags.peek().is_some() && flags.all(|is_hidden| is_hidden)
    }

    /// Whether nothing shows but what this node stands for.
    pub fn isolates(&self, model: &Model, node: usize) -> bool {
        let own = model.node(node).map_or(0..0, ModelNode::stands_for);
        model
            .nodes()
            .filter(|other| other.has_shape())
            .all(|other| own.contains(&other.index()) != self.is_hidden(model, other))
    }

    /// How many shapes are hidden.
    pub fn count(&self, model: &Model) -> usize {
        model.nodes().zip(&self.0).filter(|(node, is_hidden)| **is_hidden && node.has_shape()).count()
    }

    pub fn apply(&self, model: &Model) -> Model {
        model.filter_parts(|part| part.node().is_none_or(|node| self.0.get(node.index()) != Some(&true)))
    }
}

/// Why one of `names` cannot be used for a model, if it cannot.
pub fn mistake_for<'a>(model: &Model, mut names: impl Iterator<Item = &'a String>) -> Option<String> {
    let name = names.find(|name| model.nodes().all(|node| node.name() != *name))?;
    let known: Vec<&str> = model.nodes().take(MOST_NAMES).map(ModelNode::name).collect();
    let others = match model.nodes().len() {
        0 => "it has none".into(),
        1..=MOST_NAMES => format!("it has {}", known.join(", ")),
        _ => "`info` lists them".to_owned(),
    };
    Some(format!("the model has no part {name:?}; {others}"))
}

/// Puts the names of an object's first parts on their middles, as children of `parent`.
pub fn add_labels(scene: &mut Scene, id: ObjectId, parent: ObjectId) {
    let Some(model) = scene.get(id).map(|object| object.model().clone()) else { return };
    let mut seen = HashSet::new();
    for node in model.parts().filter_map(|part| part.node()).filter(|node| seen.insert(node.index())).take(MOST_NAMES) {
        if let Some([min, max]) = scene.bounds(id, node.index()).map(|corners| corners.map(Vec3::from)) {
            let label = Label::new(node.name()).with_anchor(min.midpoint(max)).with_when_hidden(WhenHidden::Show);
            scene.add(Object::default().with_parent(parent).with_label(label));
        }
    }
}
