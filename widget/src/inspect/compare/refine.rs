//! Cuts up large triangles, so that distances at the vertices tell of the faces between them too.

use rustc_hash::FxHashMap;

use crate::inspect::surface::Surface;
use crate::inspect::triangle::longest_edge;

/// Edges end up no longer than this share of the surface's radius, which is a few pixels of a picture.
const FINEST_EDGE: f64 = 1.0 / 64.0;
/// Unless that would add more triangles than this.
const MOST_ADDED: usize = 300_000;

/// The same shape with its triangles in `order`, and its long edges halved (longest-edge bisection).
/// Neighbours halve an edge alike, so that they still share their vertices.
pub(super) fn subdivided(surface: &Surface, order: &[u32]) -> Surface {
    let triangles = order.iter().map(|&number| surface.triangles[number as usize]).collect();
    let mut fine = surface.with_triangles(triangles);
    let lengths = fine.triangles.iter().map(|&triangle| longest_edge(fine.corners(triangle)).1);
    let mut limit = lengths.fold(0.0, f64::max).sqrt();
    let finest = FINEST_EDGE * surface.bounds.radius();
    while limit > finest {
        limit = finest.max(limit / 2.0);
        let vertices = fine.positions.len();
        match halve_edges(&mut fine, limit, order.len() + MOST_ADDED) {
            Some(triangles) => fine.triangles = triangles,
            None => {
                fine.positions.truncate(vertices);
                break;
            }
        }
    }
    fine
}

/// The triangles once no edge is over `limit`; `None` if they would be more than `most`.
fn halve_edges(surface: &mut Surface, limit: f64, most: usize) -> Option<Vec<[u32; 3]>> {
    let mut done = Vec::with_capacity(surface.triangles.len());
    let mut middles = FxHashMap::default();
    let mut pending: Vec<[u32; 3]> = surface.triangles.iter().rev().copied().collect();
    while let Some(triangle) = pending.pop() {
        if done.len() + pending.len() >= most {
            return None;
        }
        let (corner, length_squared) = longest_edge(surface.corners(triangle));
        if length_squared <= limit * limit {
            done.push(triangle);
            continue;
        }
        let [from, to, apex] = [0, 1, 2].map(|step| triangle[(corner + step) % 3]);
        let middle = *middles.entry([from.min(to), from.max(to)]).or_insert_with(|| {
            surface.positions.push(surface.positions[from as usize].midpoint(surface.positions[to as usize]));
            surface.positions.len() as u32 - 1
        });
        let is_line = apex == from || apex == to;
        pending.extend(if is_line {
            [[middle, to, to], [from, middle, middle]]
        } else {
            [[middle, to, apex], [from, middle, apex]]
        });
    }
    Some(done)
}
