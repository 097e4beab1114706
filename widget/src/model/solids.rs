//! Which of a model's parts enclose a volume together, as those of one solid in several materials do.

use std::collections::HashMap;

use glam::DAffine3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::disjoint_sets::DisjointSets;
use super::{Model, Part};

/// Instances with more open edges than this between them, as a forest has, are taken not to close each
/// other. Matching the edges would cost out of all proportion to the file.
const MOST_REPEATED_EDGES: usize = 500_000;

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
        self.data.solids.get_or_init(|| find(&self.data.parts))
    }
}

/// First, each run of parts that are placed alike is joined, once for all its instances. That closes a
/// CAD part of many faces. What stays open is then joined across the model.
fn find(parts: &[Part]) -> Vec<Option<u32>> {
    let (mut solids, mut known) = (Vec::with_capacity(parts.len()), FxHashMap::default());
    for run in parts.chunk_by(|a, b| a.transform == b.transform) {
        let key: Vec<_> = run
            .iter()
            .map(|part| (part.mesh.identity(), part.mesh.transform().to_cols_array().map(f64::to_bits)))
            .collect();
        let first = solids.len() as u32;
        let own =
            known.entry(key).or_insert_with(|| joined(&run.iter().collect::<Vec<_>>(), |part| part.mesh.transform()));
        solids.extend(own.iter().map(|solid| solid.map(|solid| first + solid)));
    }
    let open: Vec<usize> = (0..parts.len()).filter(|&part| solids[part].is_none()).collect();
    if open.first().is_some_and(|&first| open.iter().any(|&other| parts[other].transform != parts[first].transform)) {
        let across = joined(&open.iter().map(|&part| &parts[part]).collect::<Vec<_>>(), Part::rest_transform);
        for (&part, solid) in open.iter().zip(across) {
            solids[part] = solid.map(|solid| open[solid as usize] as u32);
        }
    }
    solids
}

fn joined(parts: &[&Part], transform: impl Fn(&Part) -> DAffine3) -> Vec<Option<u32>> {
    let rims = |part: &Part| part.mesh.data().build_topology().open.len();
    let mut seen = FxHashSet::default();
    let repeated: usize = parts.iter().filter(|part| !seen.insert(part.mesh.identity())).map(|part| rims(part)).sum();
    if parts.len() == 1 || repeated > MOST_REPEATED_EDGES {
        return (0..).zip(parts).map(|(number, part)| (rims(part) == 0).then_some(number)).collect();
    }
    let (mut groups, mut open) = (DisjointSets::new(parts.len()), HashMap::new());
    for (number, part) in (0..).zip(parts) {
        for edge in open_edges(part, transform(part)) {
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

fn open_edges(part: &Part, transform: DAffine3) -> impl Iterator<Item = [[u64; 3]; 2]> {
    let mesh = part.mesh.data();
    mesh.build_topology().open.iter().map(move |edge| {
        let mut ends = edge.map(|vertex| {
            let point = transform.transform_point3(mesh.geometry.vertices.positions[vertex as usize].into());
            (point + 0.0).to_array().map(f64::to_bits)
        });
        ends.sort_unstable();
        ends
    })
}
