//! A model taken apart.

use std::sync::Arc;

use super::attribute::Attribute;
use super::provenance::Provenance;
use super::rig::joint::Joint;
use super::tree::TreeNode;
use super::{Model, ModelData, Part};
use crate::material::Material;
use crate::mesh::Mesh;

/// One use of a mesh in a [`Model`], with its material.
///
/// ```
/// # use ratatui_viewport3d::{Model, Scene};
/// // One object for each part, so that they can move singly.
/// let mut scene = Scene::new();
/// let arrows: Vec<_> = Model::frame(1.0).parts().map(|part| scene.add(part.to_model())).collect();
/// assert_eq!(arrows.len(), 3);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct ModelPart<'a> {
    model: &'a Model,
    index: usize,
}

/// # Parts and their tree
impl Model {
    /// Each mesh with its material, once for each time that the model uses it.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = ModelPart<'_>> {
        (0..self.data.parts.len()).map(|index| ModelPart { model: self, index })
    }

    /// The tree of its parts, each node followed by its descendants. Where a file names no parts, its
    /// materials stand in. A toolpath has none, and a model that was made in code only if it was [assembled](Self::assemble).
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = ModelNode<'_>> + DoubleEndedIterator + Clone {
        (0..self.data.tree.len()).map(|index| ModelNode { model: self, index })
    }

    /// The node with this [index](ModelNode::index).
    #[must_use]
    pub fn node(&self, index: usize) -> Option<ModelNode<'_>> {
        (index < self.data.tree.len()).then_some(ModelNode { model: self, index })
    }

    /// The [name](ModelPart::name) of the part with this number, such as that of a [`Hit`](crate::Hit); empty if it has none.
    #[must_use]
    pub fn part_name(&self, part: usize) -> &str {
        if part < self.data.parts.len() { ModelPart { model: self, index: part }.name() } else { "" }
    }

    pub(crate) fn has_same_nodes_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data) || self.nodes().map(ModelNode::name).eq(other.nodes().map(ModelNode::name))
    }

    /// The same model with only the [parts](Self::parts) that `keep` picks. It shares the meshes, and
    /// keeps all nodes, joints and clips.
    #[must_use]
    pub fn filter_parts(&self, keep: impl FnMut(ModelPart<'_>) -> bool) -> Self {
        fn picked<T: Clone, All: FromIterator<T>>(items: &[T], kept: &[bool]) -> All {
            items.iter().zip(kept).filter(|(_, is_kept)| **is_kept).map(|(item, _)| item.clone()).collect()
        }
        let kept: Vec<bool> = self.parts().map(keep).collect();
        if !kept.contains(&false) {
            return self.clone();
        }
        let attribute = |old: &Attribute| old.with_values(picked(&old.values, &kept));
        let mut data = ModelData {
            parts: picked(&self.data.parts, &kept),
            attributes: self.attributes().iter().map(attribute).collect(),
            border_vertices: 0,
            bulk: Default::default(),
            solids: Default::default(),
            ..self.data().clone()
        };
        let mut kept_before = vec![0];
        kept.iter().for_each(|&is_kept| kept_before.push(kept_before[kept_before.len() - 1] + usize::from(is_kept)));
        data.negative_volumes.retain_mut(|volume| {
            volume.cuts = kept_before[volume.cuts.start]..kept_before[volume.cuts.end];
            !volume.cuts.is_empty()
        });
        data.joined.iter_mut().for_each(|joined| joined.first_vertices = picked(&joined.first_vertices, &kept));
        Self { data: Arc::new(data), shift: self.shift }
    }
}

impl<'a> ModelPart<'a> {
    fn part(self) -> &'a Part {
        &self.model.data.parts[self.index]
    }

    /// The mesh. Its positions are its own, without the transforms of the file's nodes.
    #[must_use]
    pub fn mesh(self) -> &'a Mesh {
        &self.part().mesh
    }

    /// The node of the [tree](Model::nodes) that it belongs to.
    #[must_use]
    pub fn node(self) -> Option<ModelNode<'a>> {
        self.model.node(self.part().tree_node?)
    }

    /// The name of that node; empty without one.
    #[must_use]
    pub fn name(self) -> &'a str {
        self.node().map_or("", ModelNode::name)
    }

    /// The material.
    #[must_use]
    pub fn material(self) -> &'a Material {
        &self.model.data.materials[self.part().material]
    }

    /// This part alone, where it is in the whole and at rest, to move as an object of its own.
    #[must_use]
    pub fn to_model(self) -> Model {
        let data = ModelData {
            parts: vec![Part { transform: self.part().transform, ..Part::new(self.mesh().clone(), 0) }],
            materials: vec![self.material().clone()],
            provenance: Provenance {
                format: self.model.format(),
                unit: self.model.unit(),
                meters_per_unit: self.model.data.provenance.meters_per_unit,
                up: self.model.up(),
                is_up_stated: self.model.data.provenance.is_up_stated,
                ..Provenance::default()
            },
            ..ModelData::default()
        };
        Model { data: data.into(), shift: self.model.shift }
    }
}

/// A named piece of a [`Model`] from a file: an object, a group, a node or a robot's link.
///
/// A node with a shape of its own stands for that shape. One without stands for all that is below it.
///
/// ```
/// # #[cfg(feature = "obj")] {
/// # let obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\no body\nf 1 2 3\no left wheel\nf 1 3 2\n";
/// # let robot = ratatui_viewport3d::Model::from_bytes(obj).unwrap();
/// let wheels: Vec<_> = robot.nodes().filter(|node| node.name().contains("wheel")).collect();
/// let body = robot.filter_parts(|part| !wheels.iter().any(|wheel| wheel.holds(part)));
/// assert!(body.parts().map(|part| part.name()).eq(["body"]));
/// # }
/// ```
#[derive(Debug, Clone, Copy)]
pub struct ModelNode<'a> {
    model: &'a Model,
    index: usize,
}

impl<'a> ModelNode<'a> {
    fn data(self) -> &'a TreeNode {
        &self.model.data.tree[self.index]
    }

    /// Its place among [`Model::nodes`].
    #[must_use]
    pub fn index(self) -> usize {
        self.index
    }

    /// It is never empty and holds no control characters, but need not be unique.
    #[must_use]
    pub fn name(self) -> &'a str {
        &self.data().name
    }

    /// The node above it.
    #[must_use]
    pub fn parent(self) -> Option<Self> {
        self.model.node(self.data().parent?)
    }

    /// How many ancestors it has.
    #[must_use]
    pub fn depth(self) -> usize {
        self.data().depth
    }

    /// Whether it has parts of its own, and so is no mere group.
    #[must_use]
    pub fn has_shape(self) -> bool {
        self.data().has_shape
    }

    /// The joint that moves it against its parent, if that can be set.
    #[must_use]
    pub fn joint(self) -> Option<&'a Joint> {
        self.model.joints().get(self.data().joint?)
    }

    /// Whether it stands for this part.
    #[must_use]
    pub fn holds(self, part: ModelPart<'_>) -> bool {
        part.node().is_some_and(|node| self.stands_for().contains(&node.index))
    }

    /// The indices of the nodes whose shapes it stands for.
    #[must_use]
    pub fn stands_for(self) -> std::ops::Range<usize> {
        self.index..if self.has_shape() { self.index + 1 } else { self.data().end }
    }
}
