//! The point of one surface that is farthest from another, by branch and bound.
//!
//! The distance to one triangle is convex, so over a patch it is greatest at a corner. That bounds the
//! patch's distance to the whole surface. The patch with the highest bound is halved, until none can
//! beat the best point so far.

use std::collections::BinaryHeap;

use glam::DVec3;

use crate::inspect::bvh::{Bvh, Precision};
use crate::inspect::progress::{Progress, Result};
use crate::inspect::surface::Surface;
use crate::inspect::triangle::{self, Triangle};

/// A patch must promise this many times the best distance to be worth a search.
const LEAST_GAIN: f64 = 1.0001;
/// Between surfaces that are everywhere about equally far apart, the bounds fall too slowly to end the
/// search, and there is little left to gain. It then stops after so many visits to boxes.
const MOST_COST: usize = 2_500_000;
/// Enough for the triangles around each of several peaks.
const LEADERS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Farthest {
    pub distance: f64,
    pub point: DVec3,
}

impl Farthest {
    pub fn max(self, other: Self) -> Self {
        if other.distance > self.distance { other } else { self }
    }
}

pub(super) struct Patch {
    /// None of its points is farther from the other surface.
    pub most: f64,
    worst_corner: DVec3,
}

impl Patch {
    /// `near` is any triangle of `other`. The nearer it is, the tighter the bound.
    #[inline]
    pub fn new(corners: Triangle, near: u32, other: &Bvh) -> Self {
        let near = other.corners(near);
        let distances = corners.map(|corner| (triangle::distance_squared(corner, near), corner));
        let worst = distances.into_iter().fold(distances[0], |worst, next| if next.0 > worst.0 { next } else { worst });
        Self { most: worst.0.sqrt(), worst_corner: worst.1 }
    }
}

/// A triangle that may hold the farthest point.
#[derive(Clone, Copy)]
pub(super) struct Suspect {
    pub triangle: u32,
    /// A triangle of the other surface that is near it, and the bound that this gives.
    pub near: u32,
    pub most: f64,
    /// The farthest of its samples.
    pub sampled: Farthest,
}

pub(super) fn search(
    mut suspects: Vec<Suspect>,
    surface: &Surface,
    other: &Bvh,
    tolerance: f64,
    progress: Progress,
) -> Result<Farthest> {
    // Where the two are cut into different triangles, high bounds promise nothing and would use up the work.
    // So the triangles with the farthest samples go first.
    let leaders = suspects.len().min(LEADERS);
    if leaders < suspects.len() {
        suspects.select_nth_unstable_by(leaders, |a, b| b.sampled.distance.total_cmp(&a.sampled.distance));
    }
    let measured = suspects[..leaders].iter().map(|&Suspect { near, sampled: Farthest { point, .. }, .. }| Farthest {
        distance: other.nearest(point, near, exact(tolerance)).distance,
        point,
    });
    let nowhere = Farthest { distance: 0.0, point: surface.bounds.center() };
    let best = measured.fold(nowhere, Farthest::max);
    let best = improve(best, &suspects[..leaders], surface, other, tolerance, progress.between(0.0, 0.5))?;
    improve(best, &suspects[leaders..], surface, other, tolerance, progress.between(0.5, 1.0))
}

fn exact(tolerance: f64) -> Precision {
    Precision::new(1.0, tolerance)
}

fn improve(
    mut best: Farthest,
    suspects: &[Suspect],
    surface: &Surface,
    other: &Bvh,
    tolerance: f64,
    progress: Progress,
) -> Result<Farthest> {
    // The bits of distances are in the order of their values. Halves are numbered after the triangles.
    let mut queue: BinaryHeap<_> =
        suspects.iter().map(|suspect| (suspect.most.to_bits(), suspect.triangle, suspect.near)).collect();
    let mut halves = Vec::<Triangle>::new();
    let mut cost = 0;
    while let Some((most, number, near)) = queue.pop()
        && f64::from_bits(most) > tolerance.max(LEAST_GAIN * best.distance)
        && cost < MOST_COST
    {
        progress.report(cost as f32 / MOST_COST as f32)?;
        let corners = match surface.triangles.get(number as usize) {
            Some(&triangle) => surface.corners(triangle),
            None => halves[number as usize - surface.triangles.len()],
        };
        let mut probe = |point: DVec3| {
            let found = other.nearest(point, near, exact(tolerance));
            best = best.max(Farthest { distance: found.distance, point });
            // A search that ends at once is not free either.
            cost += found.cost as usize + 20;
            found.triangle
        };
        probe(Patch::new(corners, near, other).worst_corner);
        let (first, length) = triangle::longest_edge(corners);
        let [from, to, apex] = [0, 1, 2].map(|step| corners[(first + step) % 3]);
        for half in
            [[from, from.midpoint(to), apex], [from.midpoint(to), to, apex]].into_iter().filter(|_| length > 0.0)
        {
            let near = probe(triangle::centroid(half));
            queue.push((
                Patch::new(half, near, other).most.to_bits(),
                (surface.triangles.len() + halves.len()) as u32,
                near,
            ));
            halves.push(half);
        }
    }
    Ok(best)
}
