//! Turns a face's rings into polygons with holes, in its surface's parameters.

use glam::DVec2;

use super::patch::{Node, Patch, extent, signed_area};
use super::rings::Ring;
use super::seam;
use crate::basics::sort;
use crate::load::error::{LoadError, Result};
use crate::load::step::geometry::interval::MOST_PERIODS;

pub(super) struct Region {
    /// Anticlockwise.
    pub outline: Vec<Node>,
    /// Clockwise.
    pub holes: Vec<Vec<Node>>,
}

pub(super) fn of(mut rings: Vec<Ring>, patch: &mut Patch) -> Result<Vec<Region>> {
    if rings.iter().any(|ring| ring.advance.y != 0.0) {
        rings.iter_mut().for_each(Ring::transpose);
        patch.transpose();
    }
    let is_rim = |ring: &Ring| ring.advance != DVec2::ZERO;
    if let [rim] = &mut rings.iter_mut().filter(|ring| is_rim(ring)).collect::<Vec<_>>()[..] {
        let cap = patch.surface.poles[cap_end(rim, patch)];
        let visits_cap = cap.is_some_and(|cap| rim.nodes.iter().any(|node| node.uv.y == cap.v));
        if rim.is_outer || cap.is_none() || visits_cap || rim.advance.x.abs() > patch.periods().x {
            rim.close_at_pole();
        }
    }
    let (rims, mut others): (Vec<Ring>, Vec<Ring>) = rings.into_iter().partition(is_rim);
    let mut polygons = Vec::new();
    if let Some([lower, upper]) = band(rims, &others, patch)? {
        let middle = lower.mean().y.midpoint(upper.mean().y);
        for hole in &mut others {
            let offset = hole.mean().y - middle;
            hole.shift(DVec2::new(0.0, patch.surface.domain[1].shortest(offset) - offset));
        }
        polygons.push(seam::cut_open(&lower, upper, &mut others, patch)?);
    }
    polygons.extend(others.into_iter().map(|ring| ring.nodes));
    nested(polygons, patch)
}

/// The end of v on whose side of a rim the face lies.
fn cap_end(rim: &Ring, patch: &Patch) -> usize {
    usize::from(rim.advance.x * patch.sense() > 0.0)
}

/// If the face goes round its surface, the lower rim toward rising u, and the upper one back.
fn band(mut rims: Vec<Ring>, others: &[Ring], patch: &mut Patch) -> Result<Option<[Ring; 2]>> {
    let periods = patch.periods();
    if rims.len() > 2 || rims.iter().any(|rim| rim.advance.abs() != DVec2::new(periods.x, 0.0)) {
        return Err(LoadError::invalid("its edges wind round its surface too often"));
    }
    let mut pair = match (rims.pop(), rims.pop()) {
        (Some(one), Some(other)) => in_order([one, other], patch),
        (Some(rim), None) => {
            let preferred = cap_end(&rim, patch);
            let end = if patch.surface.poles[preferred].is_some() { preferred } else { 1 - preferred };
            let pole = pole_ring(end, patch)?;
            if end == 0 { [pole, rim] } else { [rim, pole] }
        }
        _ if covers_all_but(others, patch) => whole(others, patch)?,
        _ => return Ok(None),
    };
    for (rim, way) in pair.iter_mut().zip([1.0, -1.0]) {
        if rim.advance.x * way < 0.0 {
            rim.reverse();
        }
    }
    Ok(Some(pair))
}

fn in_order([one, other]: [Ring; 2], patch: &Patch) -> [Ring; 2] {
    let Some(period) = patch.surface.domain[1].period() else {
        return if one.mean().y < other.mean().y { [one, other] } else { [other, one] };
    };
    // Two rims part a torus in two, and only their direction tells which piece is meant.
    let [lower, mut upper] = if cap_end(&one, patch) == 1 { [one, other] } else { [other, one] };
    let rise = upper.mean().y - lower.mean().y;
    let least = 1e-9 * period;
    upper.shift(DVec2::new(0.0, (rise - least).rem_euclid(period) + least - rise));
    [lower, upper]
}

fn pole_ring(end: usize, patch: &mut Patch) -> Result<Ring> {
    let pole = patch.surface.poles[end].ok_or_else(|| LoadError::invalid("its edges do not enclose it"))?;
    let nodes = vec![patch.add_node(DVec2::new(0.0, pole.v))];
    Ok(Ring { nodes, advance: DVec2::new(patch.periods().x, 0.0), is_outer: false, after_pole: None })
}

/// Whether the face is all of a closed surface, but for these holes.
fn covers_all_but(rings: &[Ring], patch: &Patch) -> bool {
    let [around, across] = patch.surface.domain;
    let is_closed = around.is_periodic && (across.is_periodic || patch.surface.poles.iter().all(Option::is_some));
    let is_hole = |ring: &Ring| {
        let [low, high] = extent(&ring.nodes);
        let has_seam = high.x - low.x > 0.999 * around.length() || high.y - low.y > 0.999 * across.length();
        signed_area(&ring.nodes) * patch.sense() < 0.0 && !has_seam
    };
    // Some programs have the normal of a small blend the wrong way round, but mark its loop as the outer one.
    let is_marked = matches!(rings, [only] if only.is_outer);
    is_closed && !is_marked && rings.iter().all(is_hole)
}

/// The two poles of a ball, or both sides of a cut round a torus that misses its holes.
fn whole(holes: &[Ring], patch: &mut Patch) -> Result<[Ring; 2]> {
    const CUTS_TRIED: usize = 64;
    let [around, across] = patch.surface.domain;
    patch.loosen_for([DVec2::new(around.start, across.start), DVec2::new(around.end, across.end)]);
    if !across.is_periodic {
        return Ok([pole_ring(0, patch)?, pole_ring(1, patch)?]);
    }
    let extents: Vec<[DVec2; 2]> = holes.iter().map(|hole| extent(&hole.nodes)).collect();
    let is_free = |&v: &f64| extents.iter().all(|[low, high]| (v - low.y).rem_euclid(across.length()) > high.y - low.y);
    let free = (0..CUTS_TRIED).map(|cut| across.at(cut as f64 / CUTS_TRIED as f64)).find(is_free);
    let start = DVec2::new(around.start, free.ok_or_else(|| LoadError::invalid("its holes leave no way round it"))?);
    let advance = DVec2::new(around.length(), 0.0);
    let mut nodes = vec![patch.add_node(start)];
    nodes.extend(patch.add_nodes_between(start, start + advance)?);
    let shifted = nodes.iter().map(|node| node.shifted(DVec2::new(0.0, across.length()))).collect();
    Ok([nodes, shifted].map(|nodes| Ring { nodes, advance, is_outer: false, after_pole: None }))
}

/// Makes each polygon a hole in a larger one that holds it, or else an outline.
fn nested(mut polygons: Vec<Vec<Node>>, patch: &mut Patch) -> Result<Vec<Region>> {
    sort::by_key(&mut polygons, |polygon| sort::falling(signed_area(polygon).abs()));
    let mut regions: Vec<Region> = Vec::new();
    'polygons: for mut polygon in polygons {
        if signed_area(&polygon) < 0.0 {
            polygon.reverse();
        }
        for region in &mut regions {
            if let Some(shift) = shift_into(&region.outline, &polygon, patch)? {
                region.holes.push(polygon.iter().rev().map(|node| node.shifted(shift)).collect());
                continue 'polygons;
            }
        }
        regions.push(Region { outline: polygon, holes: Vec::new() });
    }
    Ok(regions)
}

/// The whole periods that bring a polygon into an outline, if any do.
fn shift_into(outline: &[Node], polygon: &[Node], patch: &mut Patch) -> Result<Option<DVec2>> {
    let periods = patch.periods();
    // A hole may touch the outline, so three of its edges vote.
    let voters = [0, 1, 2].map(|third| {
        let index = third * polygon.len() / 3;
        polygon[index].uv.midpoint(polygon[(index + 1) % polygon.len()].uv)
    });
    let [low, high] = extent(outline);
    let most_turns = f64::from(MOST_PERIODS);
    let [along_u, along_v] = [0, 1].map(|axis| {
        let turns = |bound: DVec2| ((bound - voters[0])[axis] / periods[axis]).clamp(-most_turns, most_turns);
        if periods[axis] > 0.0 { turns(low).floor() as i32..=turns(high).ceil() as i32 } else { 0..=0 }
    });
    for u in along_u {
        for v in along_v.clone() {
            patch.effort.spend(2 * outline.len())?;
            let shift = periods * DVec2::new(u.into(), v.into());
            if voters.iter().filter(|&&voter| contains(outline, voter + shift)).count() >= 2 {
                return Ok(Some(shift));
            }
        }
    }
    Ok(None)
}

/// By the even-odd rule.
fn contains(polygon: &[Node], point: DVec2) -> bool {
    let mut is_inside = false;
    let mut from = polygon[polygon.len() - 1].uv;
    for to in polygon.iter().map(|node| node.uv) {
        if (from.y > point.y) != (to.y > point.y) {
            is_inside ^= ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y);
        }
        from = to;
    }
    is_inside
}
