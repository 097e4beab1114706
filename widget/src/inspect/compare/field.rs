//! The distance from every vertex and triangle of one surface to another.

use std::cell::Cell;

use glam::DVec3;

use super::farthest::{self, Farthest, Patch, Suspect};
use crate::inspect::bvh::{Bvh, Nearest, Precision};
use crate::inspect::progress::{InspectError, Progress, Result};
use crate::inspect::surface::Surface;
use crate::inspect::triangle::{centroid, distance_squared, longest_edge, vector_area};

/// Far from a fine mesh, hundreds of triangles are almost equally near, and telling them apart is what
/// costs. The mean and the colours can bear this much; the greatest distance is found anew.
const SLACK: f64 = 1.02;
/// A point that is within this share of its distance of the last that was searched from takes that one's
/// triangle. With the slack, a distance is then at most [`MOST_ERROR`] times the true one.
const REUSE: f64 = 0.015;
const MOST_ERROR: f64 = (1.0 + REUSE) / (1.0 / SLACK - REUSE);
/// The middle of a triangle that is this many times its length away says nothing that its corners do not.
const FAR: f64 = 2.0;
/// Visits to boxes: a few seconds' worth, and for each triangle that is done five times what one of two nested
/// spheres takes. Thousands of turns that almost coincide would take hours.
const MOST_COST: usize = 20_000_000;
const COST_OF_A_TRIANGLE: usize = 500;

pub(super) struct DistanceField {
    pub surface: Surface,
    /// For each vertex.
    pub distances: Vec<f32>,
    pub mean: f64,
    pub farthest: Farthest,
}

impl DistanceField {
    /// Distances under `tolerance` are of no interest.
    pub fn of(surface: Surface, other: &Bvh, tolerance: f64, progress: Progress) -> Result<Self> {
        let precision = Precision::new(SLACK, tolerance);
        let mut known = vec![None::<Nearest>; surface.positions.len()];
        let mut last = Nearest::default();
        let mut searched_from = (DVec3::INFINITY, Nearest::default());
        let cost = Cell::new(0);
        let mut nearest = |point: DVec3, guess: u32| {
            let (anchor, found) = searched_from;
            if point.distance(anchor) < REUSE * found.distance {
                return Nearest { distance: distance_squared(point, other.corners(found.triangle)).sqrt(), ..found };
            }
            searched_from = (point, other.nearest(point, guess, precision));
            cost.set(cost.get() + searched_from.1.cost as usize);
            searched_from.1
        };
        let mut by_area = 0.0;
        let mut area = 0.0;
        let mut by_count = 0.0;
        let mut suspects = Vec::new();
        let mut surely_reached = tolerance;
        for (number, &triangle) in surface.triangles.iter().enumerate() {
            progress.between(0.0, 0.9).step(number, surface.triangles.len())?;
            if cost.get() > MOST_COST + COST_OF_A_TRIANGLE * number {
                return Err(InspectError::TooDense);
            }
            let corners = surface.corners(triangle);
            let at_corners = [0, 1, 2].map(|corner| {
                let found = &mut known[triangle[corner] as usize];
                last = *found.get_or_insert_with(|| nearest(corners[corner], last.triangle));
                Farthest { distance: last.distance, point: corners[corner] }
            });
            let mut mean = at_corners.iter().map(|sample| sample.distance).sum::<f64>() / 3.0;
            let mut at_middle = at_corners[0];
            if FAR * longest_edge(corners).1.sqrt() > last.distance {
                last = nearest(centroid(corners), last.triangle);
                at_middle = Farthest { distance: last.distance, point: centroid(corners) };
                // These weights are exact for a distance that is quadratic across the triangle.
                mean = 0.25 * mean + 0.75 * last.distance;
            }
            let weight = vector_area(corners).length();
            by_area += mean * weight;
            area += weight;
            by_count += mean;

            let most = Patch::new(corners, last.triangle, other).most;
            if most >= surely_reached {
                let sampled = at_corners.into_iter().fold(at_middle, Farthest::max);
                surely_reached = surely_reached.max(sampled.distance / MOST_ERROR);
                suspects.push(Suspect { triangle: number as u32, near: last.triangle, most, sampled });
            }
        }
        suspects.retain(|suspect| suspect.most >= surely_reached);
        let farthest = farthest::search(suspects, &surface, other, tolerance, progress.between(0.9, 1.0))?;
        Ok(Self {
            distances: known.iter().map(|found| found.map_or(0.0, |found| found.distance as f32)).collect(),
            mean: if area > 0.0 { by_area / area } else { by_count / surface.triangles.len() as f64 },
            surface,
            farthest,
        })
    }
}
