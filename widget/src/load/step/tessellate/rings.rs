//! Finds where a face's loops lie in its surface's parameters.
//!
//! On a surface that closes, such as a cylinder, a point has many parameters, each a period from the last. A loop
//! is followed step by step, so that it has no jumps. It may then end a period from where it began.

use glam::{DVec2, DVec3, Vec2Swizzles};

use super::patch::{Node, Patch};
use crate::load::error::{LoadError, Result};

/// A vertex is at a pole if it is nearer to it than this share of the way to its neighbours.
const AT_POLE: f64 = 0.02;
/// A step of more than this share of a period, beside a pole, has passed through the pole.
const THROUGH_POLE: f64 = 0.4;
/// A step of more than this share of a period could have gone either way round.
const DOUBTFUL_STEP: f64 = 0.25;

pub(super) struct Ring {
    pub nodes: Vec<Node>,
    /// From the first node to where the loop comes back to it: whole periods, or zero if it closes.
    pub advance: DVec2,
    pub is_outer: bool,
    /// The first node after the last pole that it visits.
    pub after_pole: Option<usize>,
}

impl Ring {
    /// `None` if the loop has too few vertices to bound anything.
    pub fn trace(vertices: &[u32], is_outer: bool, patch: &mut Patch) -> Result<Option<Self>> {
        let count = vertices.len();
        let points: Vec<DVec3> = vertices.iter().map(|&vertex| patch.positions[vertex as usize]).collect();
        let poles: Vec<Option<usize>> = (0..count).map(|index| pole_at(&points, index, patch)).collect();
        let Some(first) = poles.iter().position(Option::is_none).filter(|_| count >= 3) else { return Ok(None) };

        let start = patch.surface.parameters_of(points[first], None, patch.tolerance, patch.effort)?;
        let mut ring = Self { nodes: Vec::with_capacity(count), advance: DVec2::ZERO, is_outer, after_pole: None };
        let mut uv = start;
        let mut last = first;
        let mut passed = None;
        for index in (1..=count).map(|step| (first + step) % count) {
            if let Some(end) = poles[index] {
                passed = Some((vertices[index], end));
                continue;
            }
            ring.nodes.push(Node { vertex: vertices[last], uv });
            let hint = Some(uv).filter(|_| passed.is_none());
            let found = match index == first {
                true => start,
                false => patch.surface.parameters_of(points[index], hint, patch.tolerance, patch.effort)?,
            };
            let step = step_between([uv, found], [points[last], points[index]], passed.map(|(_, end)| end), patch)?;
            if let Some((vertex, end)) = passed.take() {
                let v = patch.surface.poles[end].map_or(uv.y, |pole| pole.v);
                ring.nodes.extend([uv.x, uv.x + step.x].map(|u| Node { vertex, uv: DVec2::new(u, v) }));
                ring.after_pole = Some(ring.nodes.len() - 1);
            }
            uv += step;
            last = index;
        }
        if !ring.nodes.iter().all(|node| node.uv.is_finite()) {
            return Err(LoadError::invalid("its edges do not lie on its surface"));
        }
        let periods = patch.periods();
        ring.advance =
            DVec2::select(periods.cmpgt(DVec2::ZERO), ((uv - start) / periods).round() * periods, DVec2::ZERO);
        Ok(Some(ring))
    }

    /// Makes a ring that visits a pole close, by going round the pole the other way.
    pub fn close_at_pole(&mut self) {
        if let Some(first) = self.after_pole {
            self.nodes[first..].iter_mut().for_each(|node| node.uv.x -= self.advance.x);
            self.advance.x = 0.0;
        }
    }

    pub fn transpose(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.uv = node.uv.yx());
        self.advance = self.advance.yx();
    }

    pub fn reverse(&mut self) {
        self.nodes.reverse();
        self.advance = -self.advance;
    }

    pub fn shift(&mut self, shift: DVec2) {
        self.nodes.iter_mut().for_each(|node| node.uv += shift);
    }

    pub fn mean(&self) -> DVec2 {
        self.nodes.iter().map(|node| node.uv).sum::<DVec2>() / self.nodes.len() as f64
    }

    /// The node at any count of steps from the first, going on round as often as that takes.
    pub fn node(&self, steps: usize) -> Node {
        self.nodes[steps % self.nodes.len()].shifted(self.advance * (steps / self.nodes.len()) as f64)
    }
}

/// The end of v whose pole a loop's point is at.
fn pole_at(points: &[DVec3], index: usize, patch: &Patch) -> Option<usize> {
    let point = points[index];
    let neighbours = [points.len() - 1, 1].map(|step| points[(index + step) % points.len()]);
    let reach = AT_POLE * point.distance(neighbours[0]).max(point.distance(neighbours[1]));
    let is_at = |position: DVec3| position.distance(point) <= reach.min(patch.tolerance / 4.0);
    patch.surface.poles.iter().position(|pole| pole.is_some_and(|pole| is_at(pole.position)))
}

/// The step in parameters from one point of a loop to the next, perhaps by way of the pole at one end of v.
fn step_between([from, to]: [DVec2; 2], points: [DVec3; 2], pole: Option<usize>, patch: &mut Patch) -> Result<DVec2> {
    let domain = patch.surface.domain;
    let shortest = |step: DVec2| DVec2::new(domain[0].shortest(step.x), domain[1].shortest(step.y));
    let step = shortest(to - from);
    let is_over =
        |axis: usize, share: f64| domain[axis].period().is_some_and(|period| step[axis].abs() > share * period);
    let middle = points[0].midpoint(points[1]);
    let is_beside = |position: DVec3| position.distance(middle) < points[0].distance(middle);
    let grazed = patch.surface.poles.iter().position(|pole| pole.is_some_and(|pole| is_beside(pole.position)));

    if let Some((end, period)) = pole.or(grazed.filter(|_| is_over(0, THROUGH_POLE))).zip(domain[0].period()) {
        // With the face on its left, a loop runs along the low side of the domain toward rising u.
        let way = patch.sense() * if end == 0 { 1.0 } else { -1.0 };
        // A seam comes back along itself, a whole period on.
        let least = 1e-6 * period;
        return Ok(DVec2::new(way * ((way * step.x - least).rem_euclid(period) + least), step.y));
    }
    if is_over(0, DOUBTFUL_STEP) || is_over(1, DOUBTFUL_STEP) {
        let via = patch.surface.parameters_of(middle, None, patch.tolerance, patch.effort)?;
        return Ok(shortest(via - from) + shortest(to - via));
    }
    Ok(step)
}
