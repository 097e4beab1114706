//! Brings together the triangles that share each edge.

/// One triangle's use of an edge.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HalfEdge {
    upper_end: u32,
    /// Three times the triangle's number, plus the corner that the edge starts from.
    corner: u32,
}

impl HalfEdge {
    pub fn triangle(self) -> usize {
        self.corner as usize / 3
    }

    /// The edge runs from this corner of the triangle to the next.
    pub fn corner(self) -> usize {
        self.corner as usize % 3
    }
}

/// The places of a triangle's corners; `None` if two of them are one, which leaves it no edges and no area.
pub(crate) fn distinct_places(triangle: &[u32; 3], place: &[u32]) -> Option<[u32; 3]> {
    let [a, b, c] = triangle.map(|vertex| place[vertex as usize]);
    (a != b && b != c && c != a).then_some([a, b, c])
}

/// Calls `visit` with the ends of each edge, the lower first, and with its uses. `place` maps each
/// vertex to the one that stands for it.
pub(crate) fn for_each_edge(triangles: &[[u32; 3]], place: &[u32], mut visit: impl FnMut([u32; 2], &[HalfEdge])) {
    let (starts, mut half_edges) = by_lower_end(triangles, place);
    for (lower_end, range) in (0..).zip(starts.windows(2)) {
        let filed = &mut half_edges[range[0] as usize..range[1] as usize];
        filed.sort_unstable();
        for uses in filed.chunk_by(|a, b| a.upper_end == b.upper_end) {
            visit([lower_end, uses[0].upper_end], uses);
        }
    }
}

/// A counting sort. Place `p` owns `half_edges[starts[p]..starts[p + 1]]`.
fn by_lower_end(triangles: &[[u32; 3]], place: &[u32]) -> (Vec<u32>, Vec<HalfEdge>) {
    let for_each_half_edge = |visit: &mut dyn FnMut(usize, HalfEdge)| {
        for (number, triangle) in (0u32..).zip(triangles) {
            if let Some([a, b, c]) = distinct_places(triangle, place) {
                for (corner, (from, to)) in (number * 3..).zip([(a, b), (b, c), (c, a)]) {
                    visit(from.min(to) as usize, HalfEdge { upper_end: from.max(to), corner });
                }
            }
        }
    };
    let mut starts = vec![0u32; place.len() + 1];
    for_each_half_edge(&mut |lower_end, _| starts[lower_end] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    let mut half_edges = vec![HalfEdge::default(); total as usize];
    for_each_half_edge(&mut |lower_end, half| {
        starts[lower_end] -= 1;
        half_edges[starts[lower_end] as usize] = half;
    });
    (starts, half_edges)
}
