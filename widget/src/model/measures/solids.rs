//! Which of a model's parts enclose a volume together, as those of one solid in several materials do.

use glam::DAffine3;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bounds::Bounds;
use crate::mesh::topology::disjoint_sets::DisjointSets;
use crate::mesh::topology::weld;
use crate::model::Part;

/// Instances with more open edges than this between them, as a forest has, are taken not to close each
/// other. Matching the edges would cost out of all proportion to the file.
const MOST_REPEATED_EDGES: usize = 500_000;

/// First, each run of parts that are placed alike is joined, once for all its instances. That closes a
/// CAD part of many faces. What stays open is then joined across the model.
pub(crate) fn find(parts: &[Part]) -> Vec<Option<u32>> {
    let mut solids = Vec::with_capacity(parts.len());
    let mut known = FxHashMap::default();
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

fn joined(parts: &[&Part], transform: fn(&Part) -> DAffine3) -> Vec<Option<u32>> {
    let rims = |part: &Part| part.mesh.data().build_topology().open.len();
    let mut seen = FxHashSet::default();
    let repeated: usize = parts.iter().filter(|part| !seen.insert(part.mesh.identity())).map(|part| rims(part)).sum();
    if parts.len() == 1 || repeated > MOST_REPEATED_EDGES {
        return (0..).zip(parts).map(|(number, part)| (rims(part) == 0).then_some(number)).collect();
    }
    let (ends, owners) = open_edges(parts, transform);
    let mut groups = DisjointSets::new(parts.len());
    let mut open = FxHashMap::default();
    for (&[from, to], number) in ends.as_chunks().0.iter().zip(owners).filter(|([from, to], _)| from != to) {
        let edge = [from.min(to), from.max(to)];
        match open.remove(&edge) {
            Some(other) => groups.join(number, other),
            None => _ = open.insert(edge, number),
        }
    }
    let mut is_open = vec![false; parts.len()];
    open.into_values().for_each(|part| is_open[groups.root(part) as usize] = true);
    (0..parts.len() as u32).map(|part| Some(groups.root(part)).filter(|&first| !is_open[first as usize])).collect()
}

/// A number for each end of each open edge, the same for ends that differ only by rounding, and each edge's part.
fn open_edges(parts: &[&Part], transform: fn(&Part) -> DAffine3) -> (Vec<u32>, Vec<u32>) {
    let mut ends = Vec::new();
    let mut owners = Vec::new();
    let mut largest = 0.0f64;
    for (number, part) in (0..).zip(parts) {
        let mesh = part.mesh.data();
        let transform = transform(part);
        for &vertex in mesh.build_topology().open.as_flattened() {
            let turned = transform.transform_vector3(mesh.geometry.vertices.positions[vertex as usize].into());
            largest = largest.max(turned.abs().max_element());
            ends.push(turned + transform.translation);
        }
        owners.resize(ends.len() / 2, number);
    }
    let radius = Bounds::around(ends.iter().copied()).radius();
    let mut place = weld::first_equal(ends.len(), |end| (ends[end] + 0.0).to_array().map(f64::to_bits));
    let distinct: Vec<u32> = (0..ends.len() as u32).filter(|&end| place[end as usize] == end).collect();
    let tolerance = weld::rounding(largest.max(radius), radius);
    weld::merge_near(|end| ends[end as usize], distinct.into_iter(), tolerance, &mut place);
    (place, owners)
}
