//! Makes a polygon's triangles use each of its edges, and gives each of them an area.
//!
//! Ear clipping passes over corners that lie in line, and over a part of an outline that looks crossed, which
//! leaves gaps to the neighbouring faces. A fan through such a corner has a flat triangle.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::basics::sort;

/// Twice the area of a triangle; positive if it runs anticlockwise.
#[inline]
pub(super) fn turn(flat: &[DVec2], triangle: [u32; 3]) -> f64 {
    let [a, b, c] = triangle.map(|corner| flat[corner as usize]);
    (b - a).perp_dot(c - a)
}

pub(super) struct Outline<'a> {
    pub flat: &'a [DVec2],
    /// A triangle that is lower than this is flat.
    pub rounding: f64,
}

impl Outline<'_> {
    /// `cuts` has three corners for each triangle. They end up wound like the outline.
    pub fn mend(&self, cuts: &mut Vec<u32>) {
        cuts.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.sort_unstable());
        if cuts.len() != 3 * (self.flat.len() - 2) {
            *cuts = self.without_gaps(cuts.as_chunks().0);
        }
        let triangles = cuts.as_chunks_mut().0;
        if triangles.iter().any(|&triangle| self.is_flat(triangle)) {
            self.flip_flat_triangles(triangles);
        }
    }

    fn point(&self, corner: u32) -> DVec2 {
        self.flat[corner as usize]
    }

    /// The squares of the lengths of the edges that start at each corner.
    #[inline]
    fn edges(&self, triangle: [u32; 3]) -> [f64; 3] {
        let [a, b, c] = triangle.map(|corner| self.point(corner));
        [a.distance_squared(b), b.distance_squared(c), c.distance_squared(a)]
    }

    #[inline]
    fn is_flat(&self, triangle: [u32; 3]) -> bool {
        let [a, b, c] = self.edges(triangle);
        turn(self.flat, triangle).powi(2) <= self.rounding.powi(2) * a.max(b).max(c)
    }

    /// The triangles' edges cut the polygon into faces. Those that are no triangles get a fan.
    fn without_gaps(&self, triangles: &[[u32; 3]]) -> Vec<u32> {
        let mut chords = Vec::with_capacity(3 * triangles.len());
        for &[a, b, c] in triangles {
            chords.extend_from_slice(&[(a, b), (b, c), (a, c)]);
        }
        sort::by_key(&mut chords, |&(from, to)| sort::pair(from, to));
        let mut cuts = Vec::new();
        let mut pending = vec![(0, self.flat.len() as u32 - 1)];
        while let Some((first, last)) = pending.pop() {
            let mut corner = first;
            while corner < last {
                let farthest = if corner == first { last - 1 } else { last };
                let within = &chords[..chords.partition_point(|&chord| chord <= (corner, farthest))];
                let chord = within.last().filter(|&&(from, _)| from == corner);
                let next = chord.map_or(corner + 1, |&(_, end)| end.max(corner + 1));
                if next > corner + 1 {
                    pending.push((corner, next));
                }
                // An outline that reaches a hole by a slit has the slit's ends twice.
                let has_three_places = !self.edges([first, corner, next]).contains(&0.0);
                if corner != first && has_three_places {
                    cuts.extend([first, corner, next]);
                }
                corner = next;
            }
        }
        cuts
    }

    /// An edge flip: a flat triangle and the neighbour at its long edge become two that meet at its middle corner.
    fn flip_flat_triangles(&self, triangles: &mut [[u32; 3]]) {
        let half_edges = |[a, b, c]: [u32; 3]| [(a, b), (b, c), (c, a)];
        let mut owners = FxHashMap::default();
        for (number, &triangle) in triangles.iter().enumerate() {
            owners.extend(half_edges(triangle).map(|edge| (edge, number)));
        }
        let mut pending: Vec<usize> = (0..triangles.len()).collect();
        while let Some(number) = pending.pop() {
            let triangle = triangles[number];
            if !self.is_flat(triangle) {
                continue;
            }
            let start = glam::DVec3::from(self.edges(triangle)).max_position();
            let [from, to, middle] = [0, 1, 2].map(|step| triangle[(start + step) % 3]);
            let Some(&neighbour) = owners.get(&(to, from)) else { continue };
            let Some(&apex) = triangles[neighbour].iter().find(|&&corner| corner != from && corner != to) else {
                continue;
            };
            let flipped = [[to, middle, apex], [middle, from, apex]];
            if flipped.iter().any(|&new| self.is_flat(new) || turn(self.flat, new) < 0.0) {
                continue;
            }
            owners.remove(&(from, to));
            owners.remove(&(to, from));
            for (place, new) in [number, neighbour].into_iter().zip(flipped) {
                triangles[place] = new;
                owners.extend(half_edges(new).map(|edge| (edge, place)));
            }
            // A flat triangle beside them may have been waiting for a neighbour with an area.
            pending.extend([(middle, to), (from, middle)].iter().filter_map(|edge| owners.get(edge)));
        }
    }
}
