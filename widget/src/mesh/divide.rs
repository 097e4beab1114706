//! Cuts a mesh into pieces that keep its normals, so that no seam shows between them.

use rustc_hash::FxHashMap;

use super::Mesh;
use super::geometry::Geometry;

/// The numbers of the triangles, the lines and the points of one piece.
pub(crate) type Selection = [Vec<u32>; 3];

impl Mesh {
    pub(crate) fn piece(&self, [triangles, lines, points]: &Selection) -> Self {
        fn pick<T: Copy>(all: &[T], numbers: &[u32]) -> Vec<T> {
            numbers.iter().filter_map(|&number| all.get(number as usize).copied()).collect()
        }
        let data = self.data();
        let whole = &self.data().geometry;
        let mut piece = Geometry {
            origin: whole.origin,
            triangles: pick(&whole.triangles, triangles),
            polygon_edges: pick(&whole.polygon_edges, triangles),
            file_corners: pick(&whole.file_corners, triangles),
            lines: pick(&whole.lines, lines),
            points: pick(&whole.points, points),
            ..Geometry::default()
        };
        let source = |vertex: u32| data.source_of(vertex as usize) as u32;
        let lists = [piece.triangles.as_flattened_mut(), piece.lines.as_flattened_mut(), &mut piece.points];
        // In this order, the copies that were made at creases come last, as they must.
        let mut used: Vec<u32> =
            lists.iter().flat_map(|list| list.iter()).flat_map(|&vertex| [vertex, source(vertex)]).collect();
        used.sort_unstable();
        used.dedup();
        let renumbered: FxHashMap<u32, u32> = used.iter().copied().zip(0..).collect();
        lists.into_iter().flatten().for_each(|vertex| *vertex = renumbered[vertex]);
        let copies = used.iter().filter(|&&vertex| source(vertex) != vertex);
        piece.vertices = whole.vertices.select(&used);
        Self::with_normals(piece, copies.map(|&copy| renumbered[&source(copy)]).collect())
    }
}
