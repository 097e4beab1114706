//! Plain vertex and index arrays: what loaders and builders fill in, and a mesh is made from.

use glam::{DVec3, Vec2, Vec3, Vec4};

use crate::basics::capacity::capacity_bytes;

/// Per-vertex arrays. Each is either empty or as long as `positions`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Vertices {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// The direction of a normal map's x. Its y is the normal crossed with that, times `w`.
    pub tangents: Vec<Vec4>,
    /// The origin is the top left corner of the image.
    pub uvs: Vec<Vec2>,
    /// sRGB and alpha.
    pub colors: Vec<[u8; 4]>,
}

impl Vertices {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// The vertices with these indices, in that order.
    pub fn select(&self, indices: &[u32]) -> Self {
        fn pick<T: Copy>(values: &[T], indices: &[u32]) -> Vec<T> {
            if values.is_empty() {
                return Vec::new();
            }
            indices.iter().map(|&index| values[index as usize]).collect()
        }
        Self {
            positions: pick(&self.positions, indices),
            normals: pick(&self.normals, indices),
            tangents: pick(&self.tangents, indices),
            uvs: pick(&self.uvs, indices),
            colors: pick(&self.colors, indices),
        }
    }

    /// Appends a copy of one vertex.
    pub fn duplicate(&mut self, index: u32) {
        fn repeat<T: Copy>(values: &mut Vec<T>, index: u32) {
            values.extend(values.get(index as usize).copied());
        }
        repeat(&mut self.positions, index);
        repeat(&mut self.normals, index);
        repeat(&mut self.tangents, index);
        repeat(&mut self.uvs, index);
        repeat(&mut self.colors, index);
    }

    pub fn shrink_to_fit(&mut self) {
        self.positions.shrink_to_fit();
        self.normals.shrink_to_fit();
        self.tangents.shrink_to_fit();
        self.uvs.shrink_to_fit();
        self.colors.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        capacity_bytes(&self.positions)
            + capacity_bytes(&self.normals)
            + capacity_bytes(&self.tangents)
            + capacity_bytes(&self.uvs)
            + capacity_bytes(&self.colors)
    }
}

/// Vertices and the primitives that join them. Every index is in range.
#[derive(Debug, Clone, Default)]
pub(crate) struct Geometry {
    /// Positions are relative to this, so that `f32` keeps the detail of map coordinates.
    pub origin: DVec3,
    pub vertices: Vertices,
    pub triangles: Vec<[u32; 3]>,
    /// Per triangle, bit `i` is set if the edge from corner `i` to the next was an edge of the
    /// file's polygon. Empty if the source has no polygons.
    pub polygon_edges: Vec<u8>,
    /// Per triangle, the file's own numbers for its corners, which tell solids apart that only touch. Empty if
    /// the vertices tell as much.
    pub file_corners: Vec<[u32; 3]>,
    /// Meshes that have the same value here take those numbers from one list.
    pub file_list: usize,
    pub lines: Vec<[u32; 2]>,
    pub points: Vec<u32>,
    /// If the triangles are not the file's own, but were made from its exact surfaces.
    pub tessellation: Option<Box<Tessellation>>,
}

/// What a check must know of triangles that we made, so as not to blame the file for them.
#[derive(Debug, Clone)]
pub(crate) struct Tessellation {
    /// About how far they may be off the surfaces.
    pub deviation: f64,
    /// The vertices round faces that could not be meshed, by the numbers of `file_corners`.
    pub lost_rims: Vec<u32>,
}

impl Geometry {
    /// How many triangles, lines and points there are.
    pub fn primitive_count(&self) -> usize {
        self.triangles.len() + self.lines.len() + self.points.len()
    }

    /// The vertices of one of those, numbered in that order.
    #[inline]
    pub fn primitive(&self, number: usize) -> &[u32] {
        match number.checked_sub(self.triangles.len()) {
            None => &self.triangles[number],
            Some(number) if number < self.lines.len() => &self.lines[number],
            Some(number) => std::slice::from_ref(&self.points[number - self.lines.len()]),
        }
    }

    /// Makes every vertex a point.
    pub fn use_vertices_as_points(&mut self) {
        self.points = (0..self.vertices.len() as u32).collect();
    }

    /// The number of the line with these ends.
    pub fn segment_number(&self, ends: [u32; 2]) -> Option<usize> {
        // In a path it is that of its first end.
        let guess = Some(ends[0] as usize).filter(|&guess| self.lines.get(guess) == Some(&ends));
        guess.or_else(|| self.lines.iter().position(|&line| line == ends))
    }

    /// Joins each vertex to the next by a line.
    pub fn use_vertices_as_path(&mut self) {
        self.lines = (1..self.vertices.len() as u32).map(|end| [end - 1, end]).collect();
    }

    /// Adds a flat four-sided polygon.
    pub fn push_quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.triangles.extend([[a, b, c], [a, c, d]]);
        self.polygon_edges.extend([0b011, 0b110]);
    }

    #[inline]
    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        let positions = &self.vertices.positions;
        let [a, b, c] = triangle;
        [positions[a as usize], positions[b as usize], positions[c as usize]]
    }
}
