//! The tree of named parts: a file's objects, groups, nodes or links.

// Only loaders make nodes.
#![cfg_attr(not(feature = "all-formats"), allow(dead_code))]

use std::sync::Arc;

use super::attribute::Attribute;
use super::joint::Joint;
use super::parts::ModelPart;
use super::{Model, ModelData};
use crate::sort;
use crate::text::printable;

#[derive(Debug, Clone, Default)]
pub(crate) struct TreeNode {
    name: String,
    /// Always earlier in the list.
    parent: Option<usize>,
    pub joint: Option<usize>,
    /// The rest is set by [`ModelData::arrange_tree`].
    depth: usize,
    /// Its descendants follow it in the list, up to here.
    end: usize,
    has_shape: bool,
}

impl TreeNode {
    pub(super) fn heap_bytes(&self) -> usize {
        self.name.capacity()
    }

    pub fn new(name: &str, parent: Option<usize>) -> Self {
        /// Every instance has its own copy of a name.
        const LONGEST_NAME: usize = 200;
        let name = name.trim();
        let end = name.char_indices().nth(LONGEST_NAME).map_or(name.len(), |(end, _)| end);
        Self { name: printable(&name[..end]), parent, ..Self::default() }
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

impl Model {
    /// The tree of its parts, each node followed by its descendants. Where a file names no parts, its
    /// materials stand in. A toolpath has none, and neither has a model that was made in code.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = ModelNode<'_>> + DoubleEndedIterator + Clone {
        (0..self.data.tree.len()).map(|index| ModelNode { model: self, index })
    }

    /// The node with this [index](ModelNode::index).
    #[must_use]
    pub fn node(&self, index: usize) -> Option<ModelNode<'_>> {
        (index < self.data.tree.len()).then_some(ModelNode { model: self, index })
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

impl ModelData {
    /// Gives each part a node, drops the nodes that lead to nothing, and puts the rest in depth-first order.
    pub fn arrange_tree(&mut self) {
        if self.toolpath.is_some() {
            return;
        }
        // Materials are the only names that there are for the pieces of a lone node.
        let is_lone = (2..=self.materials.len()).contains(&self.parts.len())
            && self.parts.iter().all(|part| part.tree_node == self.parts[0].tree_node)
            && self.materials.iter().all(|material| !material.name.is_empty());
        for part in self.parts.iter_mut().filter(|part| part.tree_node.is_none() || is_lone) {
            let parent = part.tree_node.replace(self.tree.len());
            self.tree.push(TreeNode::new(&self.materials[part.material].name, parent));
        }
        for part in &self.parts {
            if let Some(node) = part.tree_node.map(|node| &mut self.tree[node]).filter(|node| node.name.is_empty()) {
                node.name = TreeNode::new(&self.materials[part.material].name, None).name;
            }
        }
        let (mut arranged, mut new_index) = (Vec::<TreeNode>::new(), vec![0; self.tree.len()]);
        let (children, roots) = self.branches();
        let mut stack: Vec<(usize, Option<usize>)> = roots.into_iter().rev().map(|root| (root, None)).collect();
        while let Some((old, mut parent)) = stack.pop() {
            let node = std::mem::take(&mut self.tree[old]);
            // A group without a name only hands its children on.
            if node.has_shape || !node.name.is_empty() {
                let (index, depth) = (arranged.len(), parent.map_or(0, |parent| arranged[parent].depth + 1));
                let name = if node.name.is_empty() { format!("part {}", index + 1) } else { node.name };
                arranged.push(TreeNode { name, parent, depth, end: index + 1, ..node });
                (new_index[old], parent) = (index, Some(index));
            }
            stack.extend(children[old].iter().rev().map(|&child| (child, parent)));
        }
        for index in (0..arranged.len()).rev() {
            if let TreeNode { parent: Some(parent), end, .. } = arranged[index] {
                arranged[parent].end = arranged[parent].end.max(end);
            }
        }
        self.parts.iter_mut().for_each(|part| part.tree_node = part.tree_node.map(|old| new_index[old]));
        self.tree = arranged;
    }

    /// The children of each node, and the roots, that lead to a part or a joint, in the order of their parts.
    fn branches(&mut self) -> (Vec<Vec<usize>>, Vec<usize>) {
        let mut ranks: Vec<Option<usize>> = self.tree.iter().map(|node| node.joint.and(Some(usize::MAX))).collect();
        for (number, part) in self.parts.iter().enumerate().rev() {
            if let Some(node) = part.tree_node {
                (ranks[node], self.tree[node].has_shape) = (Some(number), true);
            }
        }
        let (mut children, mut roots) = (vec![Vec::new(); self.tree.len()], Vec::new());
        for (index, node) in self.tree.iter().enumerate().rev() {
            match (ranks[index], node.parent) {
                (None, _) => {}
                (Some(_), None) => roots.push(index),
                (Some(rank), Some(parent)) => {
                    children[parent].push(index);
                    ranks[parent] = Some(ranks[parent].map_or(rank, |own| own.min(rank)));
                }
            }
        }
        for siblings in children.iter_mut().chain([&mut roots]) {
            siblings.reverse();
            sort::by_key(siblings, |&node| ranks[node].map_or(0, |rank| rank as u64));
        }
        (children, roots)
    }
}
