//! Self-intersections: pairs of triangles of one shell that pass through each other.
//!
//! Where two do, an edge of one goes through the other. So each edge is held against the triangles near it.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::edges::Edges;
use super::shells::Shells;
use crate::basics::sort;
use crate::inspect::bvh::{Bvh, search_budget};
use crate::inspect::progress::{Progress, Result, for_both};
use crate::inspect::surface::Surface;
use crate::inspect::triangle::{Triangle, vector_area};

/// A tangle has pairs without end, and the verdict is clear long before this many.
const MOST_PAIRS: usize = 200_000;
/// A shell of this many triangles is worth a second thread.
const LEAST_FOR_THREADS: usize = 10_000;
/// Two faces that we have meshed may each be off by twice the deviation, toward each other.
const DEVIATIONS_THAT_TOUCH: f64 = 4.0;

pub(super) struct Crossing {
    pub triangles: [u32; 2],
    /// The ends of the line along which they meet.
    pub ends: [DVec3; 2],
}

#[derive(Default)]
pub(super) struct Crossings {
    pub list: Vec<Crossing>,
    /// Whether the search ran out of work before it had seen all triangles.
    pub is_cut_short: bool,
}

impl Crossings {
    pub fn of(surface: &Surface, edges: &Edges, shells: &Shells, progress: Progress) -> Result<Self> {
        let mut by_shell: Vec<(u32, u32)> =
            shells.of_triangle.iter().zip(0..).filter_map(|(shell, number)| Some(((*shell)?, number))).collect();
        sort::by_key(&mut by_shell, |&(shell, _)| shell.into());
        let mut crossings = Self::default();
        let mut cost_left = search_budget(by_shell.len());
        let mut done = 0;
        for members in by_shell.chunk_by(|a, b| a.0 == b.0).filter(|members| members.len() > 2) {
            let [from, to] = [done, done + members.len()].map(|count| count as f32 / by_shell.len() as f32);
            done += members.len();
            let progress = progress.between(from, to);
            let shell = &shells.list[members[0].0 as usize];
            let numbers = &mut members.iter().map(|&(_, number)| number);
            let bvh = Bvh::over(surface, numbers, shell.bounds.center(), progress.between(0.0, 0.3))?;
            let deviation = surface.deviation_of(members[0].1 as usize).unwrap_or(0.0);
            let tolerance = shell.tolerance(surface).max(DEVIATIONS_THAT_TOUCH * deviation);
            let search = |triangles: &[u32], progress: Progress| {
                let search =
                    Search { surface, edges, tolerance, cost: 0, found: FxHashMap::default(), is_cut_short: false };
                search.run(triangles, &bvh, cost_left / 2, progress)
            };
            let halves = <[_; 2]>::from(bvh.order.split_at(bvh.order.len() / 2));
            let searches = match members.len() {
                ..LEAST_FOR_THREADS => vec![search(&bvh.order, progress.between(0.3, 1.0))?],
                _ => for_both(progress.between(0.3, 1.0), |half, progress| search(halves[half], progress))?.into(),
            };
            let mut found = Vec::new();
            for search in searches {
                cost_left = cost_left.saturating_sub(search.cost);
                crossings.is_cut_short |= search.is_cut_short;
                found.extend(search.found.into_iter().map(|(triangles, ends)| Crossing { triangles, ends }));
            }
            sort::by_key(&mut found, |crossing| sort::pair(crossing.triangles[0], crossing.triangles[1]));
            found.dedup_by_key(|crossing| crossing.triangles);
            crossings.list.append(&mut found);
            crossings.is_cut_short |= crossings.list.len() > MOST_PAIRS;
            if crossings.is_cut_short {
                crossings.list.truncate(MOST_PAIRS);
                break;
            }
        }
        Ok(crossings)
    }
}

/// Of some triangles of one shell.
struct Search<'a> {
    surface: &'a Surface,
    edges: &'a Edges,
    /// Faces that go no deeper into each other than this only touch.
    tolerance: f64,
    cost: usize,
    /// For each pair, the line along which they meet.
    found: FxHashMap<[u32; 2], [DVec3; 2]>,
    is_cut_short: bool,
}

impl Search<'_> {
    fn run(mut self, triangles: &[u32], bvh: &Bvh, most_cost: usize, progress: Progress) -> Result<Self> {
        for (done, &triangle) in triangles.iter().enumerate() {
            progress.step(done, triangles.len())?;
            self.is_cut_short = self.cost > most_cost || self.found.len() >= MOST_PAIRS;
            if self.is_cut_short {
                break;
            }
            self.follow_edges_of(triangle, bvh);
        }
        Ok(self)
    }

    fn corners(&self, triangle: u32) -> Triangle {
        self.surface.corners(self.surface.triangles[triangle as usize])
    }

    fn follow_edges_of(&mut self, triangle: u32, bvh: &Bvh) {
        let vertices = self.surface.triangles[triangle as usize];
        for (corner, neighbour) in self.edges.across[triangle as usize].into_iter().enumerate() {
            // Of an edge's two triangles, the first sees to it.
            if neighbour >= triangle {
                let ends = [vertices[corner], vertices[(corner + 1) % 3]];
                let mut cost = 0;
                bvh.along_edge(ends, self.tolerance, &mut cost, |other| self.test(ends, [triangle, neighbour], other));
                self.cost += cost;
            }
        }
    }

    /// Holds the edge between two vertices, with the triangles on its `sides`, against another triangle.
    #[inline]
    fn test(&mut self, ends: [u32; 2], sides: [u32; 2], other: u32) {
        self.cost += 1;
        let face = self.corners(other);
        let edge = ends.map(|end| self.surface.positions[end as usize]);
        let Some(normal) = vector_area(face).try_normalize() else { return };
        let height = |point: DVec3| (point - face[0]).dot(normal);
        let [from, to] = edge.map(height);
        if from.min(to) > self.tolerance || from.max(to) < -self.tolerance {
            return;
        }
        if from.abs().max(to.abs()) > self.tolerance {
            for side in sides {
                let own = self.corners(side);
                // The quickest of the axes first.
                let heights = DVec3::from(own.map(height));
                let straddles = heights.max_element().min(-heights.min_element()) > self.tolerance;
                if straddles && goes_deeper_than(own, face, self.tolerance) {
                    self.add([side, other], meeting_line(own, face, normal));
                }
            }
            return;
        }
        // The edge lies in the face's plane. Each side by itself only touches, but the two may go on to either side.
        let [one, two] = sides.map(|side| self.corners(side).map(height).iter().sum::<f64>() - from - to);
        if one.min(two) < -self.tolerance
            && one.max(two) > self.tolerance
            && let Some(within) = clipped(edge, face, normal, self.tolerance)
        {
            sides.into_iter().for_each(|side| self.add([side, other], within));
        }
    }

    fn add(&mut self, [one, other]: [u32; 2], ends: [DVec3; 2]) {
        self.found.entry([one.min(other), one.max(other)]).or_insert(ends);
    }
}

/// Whether it takes a move of more than `depth` to part two triangles, by the separating axis theorem.
fn goes_deeper_than(one: Triangle, other: Triangle, depth: f64) -> bool {
    let edges = |[a, b, c]: Triangle| [b - a, c - b, a - c];
    let overlaps_along = |axis: DVec3| {
        let [one, other] = [one, other].map(|corners| DVec3::from(corners.map(|corner| (corner - one[0]).dot(axis))));
        (one.max_element() - other.min_element()).min(other.max_element() - one.min_element()) > depth
    };
    let across = edges(one).into_iter().flat_map(|edge| edges(other).map(|other| edge.cross(other)));
    let has_planes =
        [one, other].into_iter().all(|corners| vector_area(corners).try_normalize().is_some_and(overlaps_along));
    has_planes && across.filter_map(DVec3::try_normalize).all(overlaps_along)
}

/// Where `one` cuts the plane of `face`, within the face.
fn meeting_line(one: Triangle, face: Triangle, normal: DVec3) -> [DVec3; 2] {
    let heights = one.map(|corner| (corner - face[0]).dot(normal));
    let mut cuts = (0..3).filter_map(|from| {
        let to = (from + 1) % 3;
        let share = heights[from] / (heights[from] - heights[to]);
        ((heights[from] < 0.0) != (heights[to] < 0.0)).then(|| one[from].lerp(one[to], share))
    });
    let first = cuts.next().unwrap_or(one[0]);
    let cut = [first, cuts.next().unwrap_or(first)];
    clipped(cut, face, normal, 0.0).unwrap_or(cut)
}

/// The part of a segment in the face's plane that is over `margin` inside the face.
fn clipped([from, to]: [DVec3; 2], face: Triangle, normal: DVec3, margin: f64) -> Option<[DVec3; 2]> {
    let mut start = 0.0f64;
    let mut end = 1.0f64;
    for corner in 0..3 {
        let inward = normal.cross(face[(corner + 1) % 3] - face[corner]).normalize_or_zero();
        let [at_from, at_to] = [from, to].map(|point| (point - face[corner]).dot(inward) - margin);
        let share = at_from / (at_from - at_to);
        match (at_from < 0.0, at_to < 0.0) {
            (true, true) => return None,
            (true, false) => start = start.max(share),
            (false, true) => end = end.min(share),
            (false, false) => {}
        }
    }
    (start < end).then(|| [start, end].map(|share| from.lerp(to, share)))
}
