//! `o` and `g` statements: which named group each element belongs to.

use std::collections::HashMap;

use super::statements::without_remark;
use crate::basics::sort;
use crate::mesh::divide::Selection;
use crate::mesh::geometry::Geometry;
use crate::model::tree::TreeNode;

/// With more than this, as when each face has its own, a mesh for each would slow every frame.
const MOST_GROUPS: usize = 4096;

#[derive(Default, Clone)]
pub(super) struct Groups {
    pub nodes: Vec<TreeNode>,
    known: HashMap<(Option<usize>, String), usize>,
    object: Option<usize>,
    /// The number of the first element of each run, and its node.
    starts: Vec<(usize, Option<usize>)>,
}

impl Groups {
    /// Takes an `o` or a `g` statement that comes after so many elements.
    pub fn open(&mut self, keyword: &str, name: &str, elements: usize) {
        if self.nodes.len() > MOST_GROUPS {
            return;
        }
        let name = without_remark(name);
        let parent = self.object.filter(|_| keyword == "g");
        let node = (!matches!(name, "" | "default" | "(null)")).then(|| {
            *self.known.entry((parent, name.to_owned())).or_insert_with(|| {
                self.nodes.push(TreeNode::new(name, parent));
                self.nodes.len() - 1
            })
        });
        self.object = if keyword == "o" { node } else { self.object };
        self.starts.pop_if(|(start, _)| *start == elements);
        self.starts.push((elements, node.or(parent)));
    }

    /// Gives the node of each element in turn.
    pub fn of_elements(&self) -> impl FnMut() -> Option<usize> {
        let starts = if self.nodes.len() > MOST_GROUPS { &[][..] } else { &self.starts };
        let mut starts = starts.iter().peekable();
        let mut node = None;
        let mut count = 0;
        move || {
            node = starts.next_if(|(start, _)| *start == count).map_or(node, |&(_, next)| next);
            count += 1;
            node
        }
    }
}

/// Where each node's runs of triangles, lines and points start, in the geometry of one material.
#[derive(Default, Clone)]
pub(super) struct Shares(Vec<(Option<usize>, [usize; 3])>);

fn counts(geometry: &Geometry) -> [usize; 3] {
    [geometry.triangles.len(), geometry.lines.len(), geometry.points.len()]
}

impl Shares {
    /// What is added to `geometry` next belongs to `node`.
    #[inline]
    pub fn turn_to(&mut self, node: Option<usize>, geometry: &Geometry) {
        if self.0.last().is_none_or(|(last, _)| *last != node) {
            self.0.push((node, counts(geometry)));
        }
    }

    /// `None` for a node that has all of the geometry.
    pub fn selections(&self, geometry: &Geometry) -> Vec<(Option<usize>, Option<Selection>)> {
        if let [(node, _)] = self.0[..] {
            return vec![(node, None)];
        }
        let mut runs = Vec::new();
        for (number, &(node, starts)) in self.0.iter().enumerate() {
            let ends = self.0.get(number + 1).map_or(counts(geometry), |&(_, next)| next);
            if starts != ends {
                runs.push((node, starts, ends));
            }
        }
        sort::by_key(&mut runs, |&(node, ..)| node.map_or(0, |node| node as u64 + 1));
        let mut selections = Vec::new();
        for runs in runs.chunk_by(|a, b| a.0 == b.0) {
            let mut selection = Selection::default();
            for (_, starts, ends) in runs {
                for (kind, numbers) in selection.iter_mut().enumerate() {
                    numbers.extend(starts[kind] as u32..ends[kind] as u32);
                }
            }
            selections.push((runs[0].0, Some(selection)));
        }
        selections
    }
}
