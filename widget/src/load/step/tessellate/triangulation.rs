//! A constrained Delaunay triangulation of a polygon with holes, whose inner edges can be split.
//!
//! Its triangles have exactly the polygon's edges as their rim, even where the polygon crosses itself by rounding.
//! Neighbouring faces therefore always meet.

use earcut::Earcut;
use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::basics::sort;
use crate::load::error::Result;
use crate::load::step::effort::Effort;

/// The twin of a half edge on the rim.
const RIM: u32 = u32::MAX;
/// The steps that a look at one edge takes.
const COST_OF_AN_EDGE: usize = 8;
/// An edge is flipped only if its opposite angles pass a half turn by this many radians. Four points of a circle
/// would otherwise flip back and forth.
const FLIP_MARGIN: f64 = 1e-7;

/// Half edge `3 * t + k` of triangle `t` runs from its corner `k` to the next, anticlockwise.
pub(super) struct Triangulation {
    pub places: Vec<DVec2>,
    /// The point that each half edge starts at.
    pub starts: Vec<u32>,
    twins: Vec<u32>,
    /// The triangles that have changed since this was last emptied.
    pub changed: Vec<u32>,
}

fn next(half: u32) -> u32 {
    if half % 3 == 2 { half - 2 } else { half + 1 }
}

impl Triangulation {
    /// The first loop runs anticlockwise, and the others are its holes. Loops may share points.
    pub fn of(places: Vec<DVec2>, loops: &[Vec<u32>], effort: &mut Effort) -> Result<Self> {
        let mut starts = ears(&places, loops, effort)?;
        fill_gaps(&mut starts, loops);
        let mut mesh = Self { places, twins: vec![RIM; starts.len()], starts, changed: Vec::new() };
        let mut unpaired = FxHashMap::default();
        for half in 0..mesh.starts.len() as u32 {
            let [from, to] = mesh.ends(half);
            match unpaired.remove(&sort::pair(to, from)) {
                Some(twin) => mesh.link(half, twin),
                None => drop(unpaired.insert(sort::pair(from, to), half)),
            }
        }
        mesh.restore_delaunay((0..mesh.starts.len() as u32).collect(), effort)?;
        mesh.changed = (0..mesh.starts.len() as u32 / 3).collect();
        Ok(mesh)
    }

    pub fn ends(&self, half: u32) -> [u32; 2] {
        [self.starts[half as usize], self.starts[next(half) as usize]]
    }

    pub fn is_on_rim(&self, half: u32) -> bool {
        self.twins[half as usize] == RIM
    }

    fn link(&mut self, half: u32, twin: u32) {
        self.twins[half as usize] = twin;
        if twin != RIM {
            self.twins[twin as usize] = half;
        }
    }

    /// The four half edges round an inner one, anticlockwise from its end.
    fn quad(&self, half: u32) -> [u32; 4] {
        let twin = self.twins[half as usize];
        [next(half), next(next(half)), next(twin), next(next(twin))]
    }

    /// Sets a triangle's corners, and the twins of its first edges.
    fn set(&mut self, triangle: u32, corners: [u32; 3], twins: &[u32]) {
        self.starts[3 * triangle as usize..][..3].copy_from_slice(&corners);
        (3 * triangle..).zip(twins).for_each(|(half, &twin)| self.link(half, twin));
        self.changed.push(triangle);
    }

    /// Whether the two triangles at a half edge have four corners between them.
    pub fn is_diagonal(&self, half: u32) -> bool {
        !self.is_on_rim(half) && {
            let [_, near, _, far] = self.quad(half);
            self.starts[near as usize] != self.starts[far as usize]
        }
    }

    /// How far a place is from the nearer of the two corners across a [diagonal](Self::is_diagonal).
    pub fn clearance(&self, half: u32, place: DVec2) -> f64 {
        let [_, near, _, far] = self.quad(half);
        let distance = |side: u32| self.places[self.starts[side as usize] as usize].distance(place);
        distance(near).min(distance(far))
    }

    /// Lawson's algorithm: flips edges whose opposite angles add up to more than a half turn.
    pub fn restore_delaunay(&mut self, mut doubtful: Vec<u32>, effort: &mut Effort) -> Result<()> {
        while let Some(half) = doubtful.pop() {
            effort.spend(COST_OF_AN_EDGE)?;
            if !self.is_diagonal(half) {
                continue;
            }
            let sides = self.quad(half);
            let [to, near, from, far] = sides.map(|side| self.starts[side as usize]);
            if !should_flip([to, near, from, far].map(|point| self.places[point as usize])) {
                continue;
            }
            let twins = sides.map(|side| self.twins[side as usize]);
            let [one, other] = [half / 3, self.twins[half as usize] / 3];
            self.set(one, [near, from, far], &[twins[1], twins[2]]);
            self.set(other, [far, to, near], &[twins[3], twins[0], 3 * one + 2]);
            doubtful.extend([3 * one, 3 * one + 1, 3 * other, 3 * other + 1]);
        }
        Ok(())
    }

    /// Puts a new point on a [diagonal](Self::is_diagonal). Returns the four half edges round it.
    pub fn split(&mut self, half: u32, place: DVec2) -> Vec<u32> {
        let middle = self.places.len() as u32;
        self.places.push(place);
        let sides = self.quad(half);
        let corners = sides.map(|side| self.starts[side as usize]);
        let twins = sides.map(|side| self.twins[side as usize]);
        let count = self.starts.len() as u32 / 3;
        let triangles = [half / 3, count, self.twins[half as usize] / 3, count + 1];
        self.starts.extend([middle; 6]);
        self.twins.extend([RIM; 6]);
        for side in 0..4 {
            let following = (side + 1) % 4;
            let corners = [corners[side], corners[following], middle];
            self.set(triangles[side], corners, &[twins[side], 3 * triangles[following] + 2]);
        }
        triangles.iter().map(|triangle| 3 * triangle).collect()
    }
}

/// Of a quadrilateral whose diagonal joins its first and its third corner.
fn should_flip([to, near, from, far]: [DVec2; 4]) -> bool {
    let is_upright = |[a, b, c]: [DVec2; 3]| (b - a).perp_dot(c - a) > 0.0;
    if !is_upright([near, from, far]) || !is_upright([far, to, near]) {
        return false;
    }
    // Each is the cosine and the sine of an angle, times the lengths of its legs.
    let angle = |first: DVec2, second: DVec2| DVec2::new(first.dot(second), first.perp_dot(second));
    let at_near = angle(from - near, to - near);
    let at_far = angle(to - far, from - far);
    let sum = at_near.rotate(at_far);
    at_near.y <= 0.0 || at_far.y <= 0.0 || sum.y < -FLIP_MARGIN * sum.length()
}

/// Anticlockwise triangles by ear clipping, which passes over points that lie in line or look crossed.
fn ears(places: &[DVec2], loops: &[Vec<u32>], effort: &mut Effort) -> Result<Vec<u32>> {
    /// Its time can grow with the square of the points, though slowly.
    const PAIRS_IN_A_STEP: usize = 64;
    let points = loops.concat();
    effort.spend(points.len().saturating_mul(loops.len() / 2 + points.len() / PAIRS_IN_A_STEP))?;
    let mut hole_starts = Vec::new();
    let mut start = 0;
    for ring in &loops[..loops.len() - 1] {
        start += ring.len() as u32;
        hole_starts.push(start);
    }
    let mut cuts: Vec<u32> = Vec::new();
    Earcut::new().earcut(points.iter().map(|&point| places[point as usize].to_array()), &hole_starts, &mut cuts);
    let mut triangles: Vec<[u32; 3]> = cuts.as_chunks().0.iter().map(|cut| cut.map(|it| points[it as usize])).collect();
    triangles.retain(|[a, b, c]| a != b && b != c && c != a);
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|point| places[point as usize]);
        (b - a).perp_dot(c - a)
    };
    if triangles.iter().map(area).sum::<f64>() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    Ok(triangles.into_flattened())
}

/// The loops' edges less the rim of the triangles make cycles. Each gets a fan.
fn fill_gaps(starts: &mut Vec<u32>, loops: &[Vec<u32>]) {
    // Each edge from its lower point, with +1 for a way along it that is wanted.
    let mut balance = Vec::new();
    let triangles = starts.chunks(3).map(|triangle| (triangle, -1));
    for (polygon, weight) in loops.iter().map(|ring| (&ring[..], 1)).chain(triangles) {
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)).filter(|(from, to)| from != to) {
            balance.push((from.min(to), from.max(to), if from < to { weight } else { -weight }));
        }
    }
    sort::by_key(&mut balance, |&(low, high, _)| sort::pair(low, high));
    let count = loops.iter().flatten().max().map_or(0, |&last| last as usize + 1);
    let mut exits = vec![Vec::new(); count];
    for same in balance.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (low, high, _) = same[0];
        let wanted: i32 = same.iter().map(|&(.., weight)| weight).sum();
        let (from, to) = if wanted > 0 { (low, high) } else { (high, low) };
        exits[from as usize].extend(std::iter::repeat_n(to, wanted.unsigned_abs() as usize));
    }
    let mut place_on_path = vec![None; count];
    for first in 0..count as u32 {
        let mut path = vec![first];
        place_on_path[first as usize] = Some(0);
        while let Some(point) = exits[path[path.len() - 1] as usize].pop() {
            let Some(place) = place_on_path[point as usize] else {
                place_on_path[point as usize] = Some(path.len());
                path.push(point);
                continue;
            };
            starts.extend(path[place + 1..].windows(2).flat_map(|pair| [point, pair[0], pair[1]]));
            path.drain(place + 1..).for_each(|left| place_on_path[left as usize] = None);
        }
        place_on_path[first as usize] = None;
    }
}
