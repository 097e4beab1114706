//! A grid of samples of a flat shape, to a closed solid (marching squares).

use glam::{Vec2, Vec3};

use crate::color::Rgb;
use crate::mesh::geometry::Geometry;

/// An outline keeps this share of a step from the grid's nodes, so that no triangle is without area.
const CLEARANCE: f32 = 0.02;
const ABSENT: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    /// Positive inside the shape. The outline is where it passes through 0.
    pub inside: f32,
    /// The z of the front face.
    pub front: f32,
    pub color: Option<Rgb>,
}

/// Rows run along +x and follow each other along +y. All nodes on its border are outside the shape.
pub(super) struct Grid {
    pub nodes: Vec<Node>,
    pub columns: usize,
    pub origin: Vec2,
    pub step: f32,
}

impl Grid {
    /// Adds the solid between the front face and a flat one at `back`. Faces share their vertices.
    pub fn extrude(&self, back: f32, geometry: &mut Geometry) {
        // For each node: its own front vertex, and those on the way to its right and upper neighbours.
        let mut known = vec![[ABSENT; 3]; self.nodes.len()];
        let mut vertex = |from: usize, to: usize, geometry: &mut Geometry| {
            let slot = &mut known[from.min(to)][from.abs_diff(to).min(2)];
            if *slot == ABSENT {
                *slot = self.add_vertices(from, to, back, geometry);
            }
            *slot
        };
        let is_inside = |node: usize| self.nodes[node].inside > 0.0;
        let mut outline = Vec::new();
        for first in (0..self.nodes.len() - self.columns).filter(|first| (first + 1) % self.columns != 0) {
            let corners = [first, first + 1, first + 1 + self.columns, first + self.columns];
            // Anticlockwise, each with whether the shape's outline starts there.
            outline.clear();
            for (own, next) in (0..4).map(|corner| (corners[corner], corners[(corner + 1) % 4])) {
                outline.extend(is_inside(own).then(|| (vertex(own, own, geometry), false)));
                match (is_inside(own), is_inside(next)) {
                    (true, false) => outline.push((vertex(own, next, geometry), true)),
                    (false, true) => outline.push((vertex(next, own, geometry), false)),
                    _ => {}
                }
            }
            for (number, &(own, starts_a_wall)) in outline.iter().enumerate() {
                let hub = outline[0].0;
                let next = outline[(number + 1) % outline.len()].0;
                if own != hub && next != hub {
                    geometry.triangles.extend([[hub, own, next], [hub + 1, next + 1, own + 1]]);
                }
                if starts_a_wall {
                    geometry.triangles.extend([[own, own + 1, next + 1], [own, next + 1, next]]);
                }
            }
        }
    }

    /// Adds a front vertex and then a back one, at the node `from` or where the outline crosses the way to `to`.
    fn add_vertices(&self, from: usize, to: usize, back: f32, geometry: &mut Geometry) -> u32 {
        let place = |node: usize| {
            self.origin + Vec2::new((node % self.columns) as f32, (node / self.columns) as f32) * self.step
        };
        let Node { inside, front, color } = self.nodes[from];
        let share = if from == to {
            0.0
        } else {
            (inside / (inside - self.nodes[to].inside)).clamp(CLEARANCE, 1.0 - CLEARANCE)
        };
        let at = place(from).lerp(place(to), share);
        let vertices = &mut geometry.vertices;
        vertices.positions.extend([front, back].map(|z| Vec3::new(at.x, at.y, z)));
        vertices.colors.extend(color.iter().flat_map(|color| [color.opaque(); 2]));
        vertices.len() as u32 - 2
    }
}
