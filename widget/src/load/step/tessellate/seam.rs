//! Cuts a band that goes round a surface open, so that it lies flat as one polygon.
//!
//! ```text
//!   ◀──────── upper rim ────────      The seam climbs from the top of the lower rim to the nearest vertex that it
//!   │                          ▲      can see. If that is on a hole, it goes on from the top of the hole. The left
//!    ) hole                   (       side of the polygon passes such a hole on the right, and the right side,
//!   ▼                          │      one period on, passes it on the left.
//!   ───────── lower rim ───────▶
//! ```

use glam::DVec2;

use super::patch::{Node, Patch, extent, signed_area};
use super::rings::Ring;
use crate::basics::sort;
use crate::load::error::Result;

/// How much more a seam minds a step round the surface than one across the band, each as a share of the whole.
const SIDEWAYS_COST: f64 = 50.0;

/// `lower` runs toward rising u and `upper` back; a rim of one node is a pole. Holes that the seam runs through
/// are taken out of `holes`.
pub(super) fn cut_open(lower: &Ring, mut upper: Ring, holes: &mut Vec<Ring>, patch: &mut Patch) -> Result<Vec<Node>> {
    let period = lower.advance;
    let height = extent(&upper.nodes)[1].y - extent(&lower.nodes)[0].y;
    let scale = DVec2::new(SIDEWAYS_COST / period.x, 1.0 / height);
    let first = highest(&lower.nodes);
    let mut start = lower.nodes[first];
    if lower.nodes.len() == 1 {
        let nodes = holes.iter().chain([&upper]).flat_map(|ring| &ring.nodes);
        start.uv.x = nodes.min_by_key(|node| sort::rising(node.uv.y)).map_or(0.0, |lowest| lowest.uv.x);
    }
    // Both climb, and are the same but for the way round each hole.
    let mut left = vec![start];
    let mut right = vec![start];
    let last = loop {
        let from = left[left.len() - 1];
        if let [pole] = &mut upper.nodes[..] {
            pole.uv.x = from.uv.x;
        }
        let (number, entry) = next_stop(from.uv, holes, &upper, scale, patch)?;
        let mut hole = (number < holes.len()).then(|| holes.swap_remove(number));
        let ring = hole.as_mut().unwrap_or(&mut upper);
        ring.shift(period * ((from.uv.x - ring.nodes[entry].uv.x) / period.x).round());
        let seam = patch.add_nodes_between(from.uv, ring.nodes[entry].uv)?;
        left.extend(&seam);
        right.extend(&seam);
        let Some(hole) = hole else { break entry };
        let [by_left, by_right] = ways_to_top(hole.nodes, entry);
        left.extend(by_right);
        right.extend(by_left);
    };

    let mut polygon = vec![start];
    polygon.extend((1..lower.nodes.len()).map(|step| lower.node(first + step)));
    polygon.extend(right.iter().map(|node| node.shifted(period)));
    polygon.extend((0..=upper.nodes.len()).map(|step| upper.node(last + step).shifted(period)));
    polygon.extend(left[1..].iter().rev());
    Ok(polygon)
}

fn highest(nodes: &[Node]) -> usize {
    (0..nodes.len()).max_by_key(|&index| sort::rising(nodes[index].uv.y)).unwrap_or(0)
}

/// The two ways from a node of a hole to its highest one: clockwise and anticlockwise.
fn ways_to_top(mut hole: Vec<Node>, entry: usize) -> [Vec<Node>; 2] {
    let is_clockwise = signed_area(&hole) < 0.0;
    hole.rotate_left(entry);
    let top = highest(&hole);
    hole.push(hole[0]);
    let forward = hole[..=top].to_vec();
    let backward = hole[top..].iter().rev().copied().collect();
    if is_clockwise { [forward, backward] } else { [backward, forward] }
}

/// The nearest node above `from` that no edge hides: the number of its hole, or one more for the rim, and its own.
fn next_stop(from: DVec2, holes: &[Ring], upper: &Ring, scale: DVec2, patch: &mut Patch) -> Result<(usize, usize)> {
    let around = patch.surface.domain[0];
    let offset = |uv: DVec2| DVec2::new(around.shortest(uv.x - from.x), uv.y - from.y);
    let rings = || holes.iter().chain([upper]);
    let mut stops = Vec::new();
    let mut edges = Vec::new();
    for (number, ring) in rings().enumerate() {
        for (index, node) in ring.nodes.iter().enumerate() {
            let start = offset(node.uv);
            stops.extend((start.y >= 0.0).then_some((number, index, start)));
            edges.push([start, start + ring.node(index + 1).uv - node.uv]);
        }
    }
    sort::by_key(&mut stops, |&(.., stop)| sort::rising((stop * scale).length_squared()));
    for &(number, index, stop) in &stops {
        patch.effort.spend(4 * edges.len())?;
        if !edges.iter().any(|&edge| crosses(stop, edge)) {
            return Ok((number, index));
        }
    }
    Ok((holes.len(), highest(&upper.nodes)))
}

/// Whether the line from zero to `end` passes through an edge, and not just by one of its ends.
fn crosses(end: DVec2, [from, to]: [DVec2; 2]) -> bool {
    const MARGIN: f64 = 1e-9;
    let edge = to - from;
    let along_line = from.perp_dot(edge) / end.perp_dot(edge);
    let along_edge = from.perp_dot(end) / end.perp_dot(edge);
    (MARGIN..1.0 - MARGIN).contains(&along_line) && (-MARGIN..=1.0 + MARGIN).contains(&along_edge)
}
