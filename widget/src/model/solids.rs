//! Which of a model's parts enclose a volume together, as those of one solid in several materials do.

use std::collections::HashMap;

use super::disjoint_sets::DisjointSets;
use super::{Model, Part};

impl Model {
    /// Whether the triangles enclose a volume: they have an area, and every edge is shared by
    /// an even number of them. The first call visits every triangle.
    #[must_use]
    pub fn is_watertight(&self) -> bool {
        self.solids().iter().all(Option::is_some)
            && self.parts().any(|part| part.mesh().data().build_topology().area > 0.0)
    }

    /// For each part, the first of the parts that close each other's open edges; `None` if some
    /// stay open. It builds the edge lists that are missing.
    pub(crate) fn solids(&self) -> &[Option<u32>] {
        self.data.solids.get_or_init(|| match &self.data.parts[..] {
            [only] => vec![open_edges(only).next().is_none().then_some(0)],
            parts => joined(parts),
        })
    }
}

fn joined(parts: &[Part]) -> Vec<Option<u32>> {
    let (mut groups, mut open) = (DisjointSets::new(parts.len()), HashMap::new());
    for (number, part) in (0..).zip(parts) {
        for edge in open_edges(part) {
            match open.remove(&edge) {
                Some(other) => groups.join(number, other),
                None => _ = open.insert(edge, number),
            }
        }
    }
    let mut is_open = vec![false; parts.len()];
    open.into_values().for_each(|part| is_open[groups.root(part) as usize] = true);
    (0..parts.len() as u32).map(|part| Some(groups.root(part)).filter(|&first| !is_open[first as usize])).collect()
}

fn open_edges(part: &Part) -> impl Iterator<Item = [[u64; 3]; 2]> {
    let (mesh, transform) = (part.mesh.data(), part.rest_transform());
    mesh.build_topology().open.iter().map(move |edge| {
        let mut ends = edge.map(|vertex| {
            let point = transform.transform_point3(mesh.geometry.vertices.positions[vertex as usize].into());
            (point + 0.0).to_array().map(f64::to_bits)
        });
        ends.sort_unstable();
        ends
    })
}
