//! Sorts a surface's edges by how many triangles use them, and which way.

use crate::inspect::progress::{Progress, Result};
use crate::inspect::surface::Surface;
use crate::model::disjoint_sets::DisjointSets;
use crate::model::half_edges::{HalfEdge, for_each_edge};
use crate::model::weld;

/// An edge, as one of its triangles runs along it.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub ends: [u32; 2],
    pub triangle: u32,
}

pub(super) struct Edges {
    pub open: Vec<Edge>,
    pub non_manifold: Vec<Edge>,
    pub misoriented: Vec<Edge>,
    /// Both ends of each edge that an odd number of triangles use, and one of those triangles.
    pub odd_ends: Vec<u32>,
    pub odd_triangles: Vec<u32>,
    /// The triangles, joined across their edges.
    pub neighbours: DisjointSets,
}

impl Edges {
    /// First makes one vertex of those on open edges that differ only by rounding.
    pub fn after_welding(surface: &mut Surface, progress: Progress) -> Result<Self> {
        let mut place: Vec<u32> = (0..surface.positions.len() as u32).collect();
        progress.report(0.0)?;
        let mut edges = Self::of(surface, &place);
        progress.report(0.5)?;
        let mut is_new = vec![true; place.len()];
        let ends = edges.odd_ends.iter().copied().filter(|&end| std::mem::take(&mut is_new[end as usize]));
        let ends = ends.take_while(|&end| progress.between(0.5, 0.5).step(end as usize, 1).is_ok());
        let has_merged =
            weld::merge_near(|vertex| surface.positions[vertex as usize], ends, surface.rounding, &mut place);
        progress.report(0.6)?;
        if has_merged {
            surface.triangles.as_flattened_mut().iter_mut().for_each(|vertex| *vertex = place[*vertex as usize]);
            edges = Self::of(surface, &place);
        }
        Ok(edges)
    }

    fn of(Surface { triangles, .. }: &Surface, place: &[u32]) -> Self {
        let mut edges = Self {
            open: Vec::new(),
            non_manifold: Vec::new(),
            misoriented: Vec::new(),
            odd_ends: Vec::new(),
            odd_triangles: Vec::new(),
            neighbours: DisjointSets::new(triangles.len()),
        };
        let edge = |half: HalfEdge| Edge {
            ends: [half.corner(), (half.corner() + 1) % 3].map(|corner| triangles[half.triangle()][corner]),
            triangle: half.triangle() as u32,
        };
        for_each_edge(triangles, place, |ends, uses| {
            let first = edge(uses[0]);
            uses[1..].iter().for_each(|other| edges.neighbours.join(first.triangle, other.triangle() as u32));
            if uses.len() % 2 == 1 {
                edges.odd_ends.extend(ends);
                edges.odd_triangles.push(first.triangle);
            }
            match *uses {
                [_] => edges.open.push(first),
                [_, second] if edge(second).ends == first.ends => edges.misoriented.push(first),
                [_, _] => {}
                _ => edges.non_manifold.push(first),
            }
        });
        edges
    }
}
