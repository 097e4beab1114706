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
    odd_ends: Vec<u32>,
    pub odd_triangles: Vec<u32>,
    /// The triangles, joined across their edges.
    pub neighbours: DisjointSets,
    /// For the edge that starts at each corner of each triangle, the one other triangle on it, or else its own.
    pub across: Vec<[u32; 3]>,
}

impl Edges {
    /// First makes one vertex of those that are in one place, unless they are of a shell that is closed without
    /// that. It does so within each part and then, along what stays open, across parts and despite rounding.
    pub fn after_welding(surface: &mut Surface, progress: Progress) -> Result<Self> {
        let mut place: Vec<u32> = (0..surface.positions.len() as u32).collect();
        progress.report(0.0)?;
        let mut edges = Self::of(surface, &place);
        for is_across_parts in [false, true] {
            let share = if is_across_parts { 0.7 } else { 0.3 };
            progress.report(share)?;
            let mut is_new = vec![true; place.len()];
            let mut ends = if is_across_parts { edges.odd_ends.clone() } else { edges.of_faulty_shells(surface) };
            ends.retain(|&end| std::mem::take(&mut is_new[end as usize]));
            let key = |number: usize| {
                let part =
                    (!is_across_parts).then(|| surface.part_starts.partition_point(|&start| start <= ends[number]));
                (part, (surface.positions[ends[number] as usize] + 0.0).to_array().map(f64::to_bits))
            };
            for (&end, first) in ends.iter().zip(weld::first_equal(ends.len(), key)) {
                place[end as usize] = ends[first as usize];
            }
            if is_across_parts {
                let distinct: Vec<u32> = ends.iter().copied().filter(|&end| place[end as usize] == end).collect();
                let go_on = |&end: &u32| progress.between(share, share).step(end as usize, 1).is_ok();
                let position = |vertex: u32| surface.positions[vertex as usize];
                weld::merge_near(position, distinct.into_iter().take_while(go_on), surface.rounding, &mut place);
            }
            if ends.iter().any(|&end| place[end as usize] != end) {
                drop(edges);
                surface.triangles.as_flattened_mut().iter_mut().for_each(|vertex| *vertex = place[*vertex as usize]);
                edges = Self::of(surface, &place);
            }
        }
        progress.report(1.0).map(|()| edges)
    }

    /// The vertices of the shells that have an edge without exactly two triangles.
    fn of_faulty_shells(&mut self, surface: &Surface) -> Vec<u32> {
        let mut is_faulty = vec![false; surface.triangles.len()];
        for edge in self.open.iter().chain(&self.non_manifold) {
            is_faulty[self.neighbours.root(edge.triangle) as usize] = true;
        }
        let faulty =
            (0..).zip(&surface.triangles).filter(|(number, _)| is_faulty[self.neighbours.root(*number) as usize]);
        faulty.flat_map(|(_, triangle)| *triangle).collect()
    }

    fn of(Surface { triangles, .. }: &Surface, place: &[u32]) -> Self {
        let mut edges = Self {
            open: Vec::new(),
            non_manifold: Vec::new(),
            misoriented: Vec::new(),
            odd_ends: Vec::new(),
            odd_triangles: Vec::new(),
            neighbours: DisjointSets::new(triangles.len()),
            across: (0..triangles.len() as u32).map(|own| [own; 3]).collect(),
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
            if let [one, other] = *uses {
                edges.across[one.triangle()][one.corner()] = other.triangle() as u32;
                edges.across[other.triangle()][other.corner()] = one.triangle() as u32;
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
