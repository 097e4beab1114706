//! Finds the circles and arcs among a mesh's sharp edges.
//!
//! Edges are first joined into chains that have no corners. Each chain is then cut into the longest runs whose
//! vertices lie on one circle. A program puts a hole's vertices on the true circle, so three of them give it exactly.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::basics::sort;

/// A little over the turn at each corner of a ten-sided hole. An octagon and a nut are meant to have corners.
const WIDEST_STEP: f64 = TAU / 9.8;
/// A shorter arc, such as a piece of any smooth curve, fits a circle by chance.
const LEAST_SWEEP: f64 = TAU / 6.1;
/// How far vertices may be off a circle, as shares of its radius. A closed one can be trusted with more.
const LOOP_TOLERANCE: f64 = 1e-3;
const ARC_TOLERANCE: f64 = 1e-4;
/// Any symmetric trapezium lies on a circle, so an arc of so few chords must have them alike.
const FEW_CHORDS: usize = 4;
const MOST_UNEVEN_CHORDS: f64 = 1.02;
/// No rim passes through a vertex with more sharp edges, and pairing them all would be slow.
const MOST_EDGES_AT_A_VERTEX: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Circle {
    pub center: DVec3,
    /// A unit vector.
    pub axis: DVec3,
    pub radius: f64,
}

impl Circle {
    /// `None` if the points lie in a line.
    pub fn through([first, second, third]: [DVec3; 3]) -> Option<Self> {
        let one = second - first;
        let other = third - first;
        let normal = one.cross(other);
        let lean = other * one.length_squared() - one * other.length_squared();
        let offset = lean.cross(normal) / (2.0 * normal.length_squared());
        let circle = Self { center: first + offset, axis: normal.try_normalize()?, radius: offset.length() };
        circle.radius.is_finite().then_some(circle)
    }

    fn distance(self, point: DVec3) -> f64 {
        let offset = point - self.center;
        let height = offset.dot(self.axis);
        height.hypot((offset - self.axis * height).length() - self.radius)
    }
}

/// Edges of a mesh that follow a circle, all the way or a part of it.
#[derive(Debug)]
pub(crate) struct Rim {
    pub circle: Circle,
    /// In order. The last of a whole circle is the first again.
    pub vertices: Vec<u32>,
}

impl Rim {
    pub fn is_whole(&self) -> bool {
        self.vertices.first() == self.vertices.last()
    }
}

/// `rounding` is how far a file's digits may have moved a vertex.
pub(crate) fn rims(positions: &[Vec3], edges: &[[u32; 2]], rounding: f64) -> Vec<Rim> {
    let mut rims = Vec::new();
    for mut chain in chains(positions, edges) {
        let point = |vertex: u32| positions[vertex as usize].as_dvec3();
        let is_closed = chain.first() == chain.last();
        if is_closed {
            start_at_sharpest_bend(&mut chain, &point);
        }
        let bends = bends(&chain, &point, rounding);
        let points: Vec<DVec3> = bends.iter().map(|&place| point(chain[place])).collect();
        if let Some(circle) = fit(&points, rounding, LOOP_TOLERANCE).filter(|_| is_closed) {
            rims.push(Rim { circle, vertices: chain });
            continue;
        }
        let mut first = 0;
        while first + 3 < points.len() {
            let run = longest_run(&points[first..], rounding);
            let chords = run.len() - 1;
            match fit(run, rounding, ARC_TOLERANCE).filter(|&circle| is_arc(run, circle)) {
                Some(circle) => {
                    rims.push(Rim { circle, vertices: chain[bends[first]..=bends[first + chords]].to_vec() });
                    first += chords;
                }
                None => first += (chords / 4).max(1),
            }
        }
    }
    rims
}

/// Paths along the edges that go on as straight as they can, until they meet a corner or come back to their start.
fn chains(positions: &[Vec3], edges: &[[u32; 2]]) -> Vec<Vec<u32>> {
    let onward = continuations(positions, edges);
    let mut walked = FxHashSet::default();
    let mut chains = Vec::new();
    let steps = || edges.iter().flat_map(|&[one, other]| [[one, other], [other, one]]);
    let loose_ends = steps().filter(|&[from, to]| !onward.contains_key(&sort::pair(to, from)));
    for [mut from, mut to] in loose_ends.chain(steps()) {
        let mut chain = vec![from];
        while walked.insert(sort::unordered_pair(from, to)) {
            chain.push(to);
            let Some(&next) = onward.get(&sort::pair(from, to)) else { break };
            (from, to) = (to, next);
        }
        chains.extend((chain.len() > 3).then_some(chain));
    }
    chains
}

/// For a step from one vertex to another, the vertex that comes next.
fn continuations(positions: &[Vec3], edges: &[[u32; 2]]) -> FxHashMap<u64, u32> {
    let mut spokes: Vec<[u32; 2]> = edges.iter().flat_map(|&[one, other]| [[one, other], [other, one]]).collect();
    sort::by_key(&mut spokes, |&[hub, end]| sort::pair(hub, end));
    let direction = |&[hub, end]: &[u32; 2]| (positions[end as usize] - positions[hub as usize]).normalize_or_zero();
    let mut onward = FxHashMap::default();
    for star in spokes.chunk_by(|a, b| a[0] == b[0]).filter(|star| star.len() <= MOST_EDGES_AT_A_VERTEX) {
        let straightest = |spoke: &[u32; 2]| {
            let opposite = star.iter().min_by_key(|other| sort::rising(direction(other).dot(direction(spoke))))?;
            (f64::from(-direction(opposite).dot(direction(spoke))) > WIDEST_STEP.cos()).then_some(opposite)
        };
        for spoke @ &[hub, end] in star {
            if let Some(opposite) = straightest(spoke).filter(|opposite| straightest(opposite) == Some(spoke)) {
                onward.insert(sort::pair(end, hub), opposite[1]);
            }
        }
    }
    onward
}

/// Turns a closed chain so that it starts where its edges change most in length, which is between two arcs or at a
/// straight side. Among edges that are alike, a true bend goes before a vertex in the middle of a chord.
fn start_at_sharpest_bend(chain: &mut Vec<u32>, point: &dyn Fn(u32) -> DVec3) {
    chain.pop();
    let count = chain.len();
    let sharpness = |&place: &usize| {
        let [before, here, after] = [count - 1, 0, 1].map(|step| point(chain[(place + step) % count]));
        sort::rising((here - before).normalize().cross((after - here).normalize()).length() * before.distance(after))
    };
    let start = (0..count).max_by_key(sharpness).unwrap_or(0);
    chain.rotate_left(start);
    chain.push(chain[0]);
}

/// The places in a chain without the vertices that only divide a chord, as cutting one mesh with another leaves them.
fn bends(chain: &[u32], point: &dyn Fn(u32) -> DVec3, rounding: f64) -> Vec<usize> {
    let mut bends = vec![0];
    for place in 1..chain.len() - 1 {
        let last = point(chain[bends[bends.len() - 1]]);
        let chord = point(chain[place + 1]) - last;
        if (point(chain[place]) - last).cross(chord).length() > rounding * chord.length() {
            bends.push(place);
        }
    }
    bends.push(chain.len() - 1);
    bends
}

/// The circle that all the points lie on, if there is one.
fn fit(points: &[DVec3], rounding: f64, tolerance: f64) -> Option<Circle> {
    let last = points.len() - 1;
    let is_closed = points[0] == points[last];
    let spread = if is_closed { [0, last / 3, 2 * last / 3] } else { [0, last / 2, last] };
    let circle = Circle::through(spread.map(|place| points[place]))?;
    let allowed = rounding.max(tolerance * circle.radius);
    let longest_chord = 2.0 * circle.radius * (WIDEST_STEP / 2.0).sin();
    let fits = |pair: &[DVec3]| circle.distance(pair[1]) <= allowed && pair[0].distance(pair[1]) <= longest_chord;
    points.windows(2).all(fits).then_some(circle)
}

/// The most points from the first on that lie on one circle, by an exponential search. There are at least three.
fn longest_run(points: &[DVec3], rounding: f64) -> &[DVec3] {
    let fits = |count: usize| count <= points.len() && fit(&points[..count], rounding, ARC_TOLERANCE).is_some();
    let mut count = 3;
    let mut stride = 1;
    while fits(count + stride) {
        count += stride;
        stride *= 2;
    }
    while stride > 1 {
        stride /= 2;
        count += if fits(count + stride) { stride } else { 0 };
    }
    &points[..count]
}

/// Whether points that lie on a circle are enough to show that it is meant.
fn is_arc(points: &[DVec3], circle: Circle) -> bool {
    let chords = || points.windows(2).map(|pair| pair[0].distance(pair[1]));
    let is_even = chords().fold(0.0, f64::max) <= MOST_UNEVEN_CHORDS * chords().fold(f64::MAX, f64::min);
    let count = points.len() - 1;
    count >= 3 && (count > FEW_CHORDS || is_even) && chords().sum::<f64>() >= LEAST_SWEEP * circle.radius
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ring(sides: usize, [width, height]: [f32; 2]) -> Vec<Vec3> {
        let corner = |side: usize| (side as f32 * std::f32::consts::TAU / sides as f32).sin_cos();
        (0..sides).map(corner).map(|(sine, cosine)| Vec3::new(7.0 + width * cosine, height * sine, 3.0)).collect()
    }

    /// The radius of each rim round a polygon in thousandths, and whether it is whole.
    fn found(polygon: &[Vec3]) -> Vec<(f64, bool)> {
        let count = polygon.len() as u32;
        let edges: Vec<[u32; 2]> = (0..count).map(|from| [from, (from + 1) % count]).collect();
        rims(polygon, &edges, 1e-4).iter().map(|rim| ((1000.0 * rim.circle.radius).round(), rim.is_whole())).collect()
    }

    #[test]
    fn a_polygon_is_a_circle_from_ten_sides_on() {
        for sides in 3..400 {
            let expected = if sides < 10 { Vec::new() } else { vec![(2500.0, true)] };
            assert_eq!(found(&ring(sides, [2.5; 2])), expected, "{sides} sides");
        }
    }

    #[test]
    fn vertices_within_chords_do_not_count() {
        let corners = ring(12, [2.5; 2]);
        let divided = (0..12).flat_map(|side| [corners[side].lerp(corners[(side + 11) % 12], 0.4), corners[side]]);
        assert_eq!(found(&divided.collect::<Vec<_>>()), [(2500.0, true)]);
    }

    #[test]
    fn a_rounded_rectangle_has_four_arcs_and_an_ellipse_none() {
        for sides in [12, 32, 200] {
            let corners = ring(sides, [2.0; 2]);
            let shifts = [[9.0, 4.0], [-9.0, 4.0], [-9.0, -4.0], [9.0, -4.0]].map(|[x, y]| Vec3::new(x, y, 0.0));
            let quarter =
                |number: usize| (0..=sides / 4).map(move |step| (number, (number * sides / 4 + step) % sides));
            let outline: Vec<Vec3> =
                (0..4).flat_map(quarter).map(|(number, at)| corners[at] + shifts[number]).collect();
            assert_eq!(found(&outline), [(2000.0, false); 4], "{sides} sides");
            assert_eq!(found(&ring(sides + 1, [4.0, 2.0])), [], "{sides} sides");
        }
    }
}
