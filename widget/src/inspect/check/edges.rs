//! Sorts a surface's edges by how many triangles use them, and which way.

use crate::inspect::progress::{Progress, Result};
use crate::inspect::surface::Surface;
use crate::mesh::topology::disjoint_sets::DisjointSets;
use crate::mesh::topology::half_edges::{HalfEdge, for_each_edge};
use crate::mesh::topology::weld;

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

        progress.report(0.3)?;
        let faulty = without_repeats(edges.of_faulty_shells(surface), surface);
        let part_of = |vertex: u32| surface.part_starts.partition_point(|&start| start <= vertex);
        weld_equal(surface, &faulty, part_of, &mut place);
        let edges = edges.updated(surface, &faulty, &place);
        drop(faulty);

        progress.report(0.7)?;
        let open = without_repeats(edges.odd_ends.clone(), surface);
        weld_equal(surface, &open, |_| 0, &mut place);
        let distinct: Vec<u32> = open.iter().copied().filter(|&end| place[end as usize] == end).collect();
        let go_on = |&end: &u32| progress.between(0.7, 0.7).step(end as usize, 1).is_ok();
        let position = |vertex: u32| surface.positions[vertex as usize];
        weld::merge_near(position, distinct.into_iter().take_while(go_on), surface.rounding, &mut place);
        let edges = edges.updated(surface, &open, &place);

        progress.report(1.0).map(|()| edges)
    }

    /// If any of `vertices` has got another's place, brings the triangles up to date and sorts the edges anew.
    fn updated(self, surface: &mut Surface, vertices: &[u32], place: &[u32]) -> Self {
        if vertices.iter().all(|&vertex| place[vertex as usize] == vertex) {
            return self;
        }
        // The old and the new together would double the memory.
        drop(self);
        surface.triangles.as_flattened_mut().iter_mut().for_each(|vertex| *vertex = place[*vertex as usize]);
        Self::of(surface, place)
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

fn without_repeats(mut vertices: Vec<u32>, surface: &Surface) -> Vec<u32> {
    let mut is_new = vec![true; surface.positions.len()];
    vertices.retain(|&vertex| std::mem::take(&mut is_new[vertex as usize]));
    vertices
}

/// Gives one place to those of `vertices` that have the same position and the same group.
fn weld_equal(surface: &Surface, vertices: &[u32], group_of: impl Fn(u32) -> usize, place: &mut [u32]) {
    let key = |number: usize| {
        let vertex = vertices[number];
        (group_of(vertex), (surface.positions[vertex as usize] + 0.0).to_array().map(f64::to_bits))
    };
    for (&vertex, first) in vertices.iter().zip(weld::first_equal(vertices.len(), key)) {
        place[vertex as usize] = vertices[first as usize];
    }
}
