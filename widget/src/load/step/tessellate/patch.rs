//! What the steps of meshing one face share: its surface, the body's vertices and the tolerance.

use glam::{DVec2, DVec3};

use super::sampling::{DEVIATION, Path};
use crate::bounds::Bounds;
use crate::load::error::Result;
use crate::load::step::effort::Effort;
use crate::load::step::geometry::interval::Interval;
use crate::load::step::geometry::surface::Surface;

/// A vertex of the body at a place in a surface's parameters. One on a seam or at a pole has several.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub vertex: u32,
    pub uv: DVec2,
}

impl Node {
    pub fn shifted(self, shift: DVec2) -> Self {
        Self { uv: self.uv + shift, ..self }
    }
}

/// The lowest and the highest parameters.
pub(super) fn extent(nodes: &[Node]) -> [DVec2; 2] {
    nodes.iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], node| [low.min(node.uv), high.max(node.uv)])
}

/// Positive if the polygon runs anticlockwise.
pub(super) fn signed_area(polygon: &[Node]) -> f64 {
    let offset = |node: &Node| node.uv - polygon[0].uv;
    polygon.windows(2).map(|pair| offset(&pair[0]).perp_dot(offset(&pair[1]))).sum::<f64>() / 2.0
}

pub(super) struct Patch<'p, 'c, 'a> {
    pub surface: Surface,
    /// Whether the face looks the way that the surface's normal does.
    pub follows_normal: bool,
    pub tolerance: f64,
    pub positions: &'p mut Vec<DVec3>,
    pub effort: &'p mut Effort<'c, 'a>,
}

impl Patch<'_, '_, '_> {
    /// 1 if the face lies to the left of its loops in the surface's parameters, and -1 if to the right.
    pub fn sense(&self) -> f64 {
        if self.follows_normal { 1.0 } else { -1.0 }
    }

    /// Along u and v; zero where the surface does not close.
    pub fn periods(&self) -> DVec2 {
        self.surface.domain.map(|domain| domain.period().unwrap_or(0.0)).into()
    }

    pub fn transpose(&mut self) {
        self.surface = self.surface.transposed();
        self.follows_normal = !self.follows_normal;
    }

    /// A body's edges say nothing of the size of a ball, which has none. So the face's own size counts too.
    pub fn loosen_for(&mut self, [low, high]: [DVec2; 2]) {
        const SHARES: [f64; 4] = [0.0, 0.25, 0.5, 0.75];
        let grid = SHARES.iter().flat_map(|&u| SHARES.map(|v| low + (high - low) * DVec2::new(u, v)));
        let size = Bounds::around(grid.map(|uv| self.surface.point(uv))).size().length();
        self.tolerance = self.tolerance.max(DEVIATION * size / 2.0);
    }

    /// A new vertex on the surface.
    pub fn add_node(&mut self, uv: DVec2) -> Node {
        self.positions.push(self.surface.point(uv));
        Node { vertex: self.positions.len() as u32 - 1, uv }
    }

    /// The shares at which to cut the line between two places, so that its chords keep within the tolerance.
    pub fn cuts(&mut self, from: DVec2, to: DVec2) -> Result<Vec<f64>> {
        let step = to - from;
        let sides = DVec2::from(self.surface.domain.map(|domain| domain.at(1.0) - domain.at(0.0)));
        let axis = (step / sides).abs().max_position();
        let mut breaks = self.surface.breaks(axis, from[axis].min(to[axis]), from[axis].max(to[axis]));
        breaks.iter_mut().for_each(|knot| *knot = (*knot - from[axis]) / step[axis]);
        if step[axis] < 0.0 {
            breaks.reverse();
        }
        let point = |share: f64| self.surface.point(from + step * share);
        Path { point: &point, cost: self.surface.cost(), breaks }.cuts(
            Interval::new(0.0, 1.0),
            self.tolerance,
            self.effort,
        )
    }

    /// New vertices strictly between two places.
    pub fn add_nodes_between(&mut self, from: DVec2, to: DVec2) -> Result<Vec<Node>> {
        let cuts = self.cuts(from, to)?;
        Ok(cuts.into_iter().map(|share| self.add_node(from.lerp(to, share))).collect())
    }
}
