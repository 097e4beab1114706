//! Builds a mesh of lines and triangles that are cut off at the sides of the unit cube.

use glam::Vec3;

use crate::color::Rgb;
use crate::mesh::Mesh;
use crate::mesh::geometry::{Geometry, Vertices};
use crate::plot::axis::scale::is_inside;

pub(super) struct Clipper {
    geometry: Geometry,
    /// For each vertex that a cut has added, the original that it stands for.
    sources: Vec<u32>,
    inside: Vec<bool>,
}

/// An axis, and the level on it of one side of the cube.
type Side = (usize, f32);
const SIDES: [Side; 6] = [(0, 0.0), (0, 1.0), (1, 0.0), (1, 1.0), (2, 0.0), (2, 1.0)];

impl Clipper {
    pub fn new(vertices: Vertices) -> Self {
        let inside = vertices.positions.iter().map(|&place| is_inside(place)).collect();
        Self { geometry: Geometry { vertices, ..Geometry::default() }, sources: Vec::new(), inside }
    }

    pub fn reserve_triangles(&mut self, count: usize) {
        self.geometry.triangles.reserve(count);
    }

    pub fn is_gap(&self, vertex: u32) -> bool {
        self.place(vertex).is_nan()
    }

    /// Makes a point of each vertex that is inside.
    pub fn add_points(&mut self) {
        self.geometry.points.reserve(self.inside.len());
        self.geometry.points.extend((0..).zip(&self.inside).filter(|(_, inside)| **inside).map(|(vertex, _)| vertex));
    }

    #[inline]
    pub fn add_line(&mut self, mut ends: [u32; 2]) {
        if !ends.iter().all(|&end| self.inside[end as usize]) {
            if ends.iter().any(|&end| self.is_gap(end)) {
                return;
            }
            for side in SIDES {
                match ends.map(|end| self.is_past(end, side)) {
                    [true, true] => return,
                    [false, true] => ends[1] = self.cut(ends[0], ends[1], side),
                    [true, false] => ends[0] = self.cut(ends[1], ends[0], side),
                    [false, false] => {}
                }
            }
        }
        self.geometry.lines.push(ends);
    }

    #[inline]
    pub fn add_triangle(&mut self, corners: [u32; 3]) {
        if corners.iter().all(|&corner| self.inside[corner as usize]) {
            self.geometry.triangles.push(corners);
        } else if !corners.iter().any(|&corner| self.is_gap(corner))
            && !SIDES.into_iter().any(|side| corners.iter().all(|&corner| self.is_past(corner, side)))
        {
            let polygon = SIDES.into_iter().fold(corners.to_vec(), |polygon, side| self.clipped(polygon, side));
            self.geometry.triangles.extend(polygon.windows(2).skip(1).map(|edge| [polygon[0], edge[0], edge[1]]));
        }
    }

    pub fn into_mesh(self) -> Mesh {
        Mesh::short_lived(self.geometry, self.sources)
    }

    /// One step of Sutherland and Hodgman's clipping.
    fn clipped(&mut self, polygon: Vec<u32>, side: Side) -> Vec<u32> {
        if !polygon.iter().any(|&corner| self.is_past(corner, side)) {
            return polygon;
        }
        let mut kept = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            match [from, to].map(|end| self.is_past(end, side)) {
                [false, false] => kept.push(to),
                [false, true] => kept.push(self.cut(from, to, side)),
                [true, false] => kept.extend([self.cut(to, from, side), to]),
                [true, true] => {}
            }
        }
        kept
    }

    fn place(&self, vertex: u32) -> Vec3 {
        self.geometry.vertices.positions[vertex as usize]
    }

    fn is_past(&self, vertex: u32, (axis, level): Side) -> bool {
        if level == 0.0 { self.place(vertex)[axis] < level } else { self.place(vertex)[axis] > level }
    }

    /// Adds the vertex where the edge from `within` to `past` meets a side.
    fn cut(&mut self, within: u32, past: u32, (axis, level): Side) -> u32 {
        let from = self.place(within);
        let to = self.place(past);
        let share = (level - from[axis]) / (to[axis] - from[axis]);
        let mut place = from.lerp(to, share);
        place[axis] = level;
        let source = within.checked_sub(self.inside.len() as u32).map_or(within, |added| self.sources[added as usize]);
        self.sources.push(source);

        let Vertices { positions, normals, uvs, colors, .. } = &mut self.geometry.vertices;
        fn blend<T: Copy>(values: &mut Vec<T>, ends: [u32; 2], mix: impl Fn(T, T) -> T) {
            if !values.is_empty() {
                values.push(mix(values[ends[0] as usize], values[ends[1] as usize]));
            }
        }
        let levels = |[red, green, blue, _]: [u8; 4]| Rgb(red, green, blue).levels();
        blend(normals, [within, past], |from, to| from.lerp(to, share).normalize_or(from));
        blend(uvs, [within, past], |from, to| from.lerp(to, share));
        blend(colors, [within, past], |from, to| Rgb::from_levels(levels(from).lerp(levels(to), share)).opaque());
        positions.push(place);
        positions.len() as u32 - 1
    }
}
