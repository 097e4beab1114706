//! The tree of named parts: a file's objects, groups, nodes or links.

// Only loaders make trees with branches.
#![cfg_attr(not(feature = "all-formats"), allow(dead_code))]

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::ModelData;
use crate::basics::sort;
use crate::basics::text::printable;

#[derive(Debug, Clone, Default)]
pub(crate) struct TreeNode {
    pub(super) name: String,
    /// Always earlier in the list.
    pub(super) parent: Option<usize>,
    pub joint: Option<usize>,
    /// The rest is set by [`ModelData::arrange_tree`].
    pub(super) depth: usize,
    /// Its descendants follow it in the list, up to here.
    pub(super) end: usize,
    pub(super) has_shape: bool,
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

impl ModelData {
    /// The indices of the nodes that have this name.
    pub fn nodes_named(&self, name: &str) -> impl Iterator<Item = usize> {
        let hash_of = |name: &str| FxBuildHasher.hash_one(name);
        let names = self.node_names.get_or_init(|| {
            let mut names: Vec<_> = self.tree.iter().map(|node| hash_of(&node.name)).zip(0..).collect();
            sort::by_key(&mut names, |&(hash, _)| hash);
            names
        });
        let hash = hash_of(name);
        let first = names.partition_point(|&(other, _)| other < hash);
        let alike = names[first..].iter().take_while(move |&&(other, _)| other == hash);
        alike.map(|&(_, index)| index).filter(move |&index| self.tree[index].name == name)
    }

    /// Like [`Self::arrange_tree`], where no node has a parent. All stay, and keep their indices.
    pub fn number_flat_tree(&mut self) {
        for (index, node) in self.tree.iter_mut().enumerate() {
            node.end = index + 1;
            node.has_shape = true;
            if node.name.is_empty() {
                node.name = format!("part {}", node.end);
            }
        }
    }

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
        let mut arranged = Vec::<TreeNode>::new();
        let mut new_index = vec![0; self.tree.len()];
        let (children, roots) = self.branches();
        let mut stack: Vec<(usize, Option<usize>)> = roots.into_iter().rev().map(|root| (root, None)).collect();
        while let Some((old, mut parent)) = stack.pop() {
            let node = std::mem::take(&mut self.tree[old]);
            // A group without a name only hands its children on.
            if node.has_shape || !node.name.is_empty() {
                let index = arranged.len();
                let depth = parent.map_or(0, |parent| arranged[parent].depth + 1);
                let name = if node.name.is_empty() { format!("part {}", index + 1) } else { node.name };
                arranged.push(TreeNode { name, parent, depth, end: index + 1, ..node });
                new_index[old] = index;
                parent = Some(index);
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
                ranks[node] = Some(number);
                self.tree[node].has_shape = true;
            }
        }
        let mut children = vec![Vec::new(); self.tree.len()];
        let mut roots = Vec::new();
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
