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
const MOST_COST: usize = 5_000_000;

#[derive(Clone, Copy)]
pub(super) struct Farthest {
    pub distance: f64,
    pub point: DVec3,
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

/// Each of `patches` is a bound, a triangle of `surface` and a triangle of `other` that is near it.
pub(super) fn search(
    patches: Vec<(f64, u32, u32)>,
    surface: &Surface,
    other: &Bvh,
    tolerance: f64,
    progress: Progress,
) -> Result<Farthest> {
    // The bits of distances are in the order of their values. Halves are numbered after the triangles.
    let mut queue: BinaryHeap<_> =
        patches.into_iter().map(|(most, number, near)| (most.to_bits(), number, near)).collect();
    let (mut halves, mut cost) = (Vec::<Triangle>::new(), 0);
    let mut best = Farthest { distance: 0.0, point: surface.bounds.center() };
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
            let found = other.nearest(point, near, Precision { slack: 1.0, near_enough: tolerance / 100.0 });
            best = if found.distance > best.distance { Farthest { distance: found.distance, point } } else { best };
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
