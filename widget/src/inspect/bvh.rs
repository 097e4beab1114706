//! A bounding volume hierarchy over a surface's triangles, to find the nearest and those along a ray, a segment or a prism.

use glam::{DVec3, DVec4, Vec3, Vec3Swizzles};

use super::progress::{Progress, Result};
use super::surface::Surface;
use super::triangle::{self, Triangle};
use crate::bounds::Bounds;

/// With fewer, the boxes cost more than the triangles that they save.
const LEAF_SIZE: usize = 4;
/// The first levels halve the space, which parts a cylinder's caps from its side where a median would mix them.
const SPATIAL_LEVELS: usize = 10;
/// Each further level halves the triangles, of which there are under 2³².
const MOST_LEVELS: usize = SPATIAL_LEVELS + 34;

/// The visits to boxes that a search round each of so many triangles may take: a few seconds' worth, and several times
/// what each triangle of a cylinder with fans for caps takes.
pub(super) fn search_budget(triangles: usize) -> usize {
    const FOR_ANY_MODEL: usize = 200_000_000;
    const FOR_A_TRIANGLE: usize = 1000;
    FOR_ANY_MODEL + FOR_A_TRIANGLE * triangles
}

/// A triangle's centroid and its number.
type Item = (Vec3, u32);

pub(super) struct Bvh<'a> {
    surface: &'a Surface,
    /// The numbers of the triangles, leaf by leaf. Neighbours here are neighbours in space.
    pub order: Vec<u32>,
    /// The root is first, and the two children of a node are next to each other.
    nodes: Vec<Node>,
    slabs: Vec<[Slab; 3]>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    bounds: Bounds,
    /// A leaf's range of `order`. Any other node has no count, and starts at its first child.
    start: u32,
    count: u32,
    slab: Option<u32>,
    /// A vertex that all its triangles have, as those of a fan do.
    hub: Option<u32>,
    /// A leaf, of any size, whose triangles are all in one place, as where a tool goes round and round.
    has_only_copies: bool,
}

/// Two parallel planes with a node's triangles between them. The boxes of long slivers that lie askew, as in
/// the fan that caps a cylinder, all overlap, but such planes keep them apart.
#[derive(Clone, Copy)]
struct Slab {
    normal: DVec3,
    /// Along the normal.
    range: [f64; 2],
}

impl Slab {
    /// Three at right angles, which make an oriented bounding box along the `middle` triangle's longest edge. `None`
    /// unless that is a sliver among triangles whose centroids are `spread` apart.
    fn around(triangles: impl Iterator<Item = Triangle>, middle: Triangle, spread: f32) -> Option<[Self; 3]> {
        const LEAST_LENGTH: f64 = 1.5;
        let (corner, length_squared) = triangle::longest_edge(middle);
        if length_squared.sqrt() <= LEAST_LENGTH * f64::from(spread) {
            return None;
        }
        let along = (middle[(corner + 1) % 3] - middle[corner]).try_normalize()?;
        let across = triangle::vector_area(middle).cross(along).try_normalize()?;
        let normals = [across, along.cross(across), along];
        let mut slabs = normals.map(|normal| Self { normal, range: [f64::MAX, f64::MIN] });
        for corner in triangles.flatten() {
            for Self { normal, range: [low, high] } in &mut slabs {
                *low = low.min(corner.dot(*normal));
                *high = high.max(corner.dot(*normal));
            }
        }
        Some(slabs)
    }

    fn distance(self, point: DVec3) -> f64 {
        let along = point.dot(self.normal);
        (self.range[0] - along).max(along - self.range[1]).max(0.0)
    }
}

/// How closely a search must find the nearest triangle.
#[derive(Clone, Copy)]
pub(super) struct Precision {
    /// One that is this many times as far as the nearest will do.
    pub slack: f64,
    /// So will any that is this near.
    pub near_enough: f64,
}

impl Precision {
    /// Within one such share of the tolerance, a nearer triangle would change no verdict.
    const SHARES_OF_TOLERANCE: f64 = 100.0;

    /// For a search to which distances under `tolerance` are of no interest.
    pub fn new(slack: f64, tolerance: f64) -> Self {
        Self { slack, near_enough: tolerance / Self::SHARES_OF_TOLERANCE }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Nearest {
    pub distance: f64,
    pub triangle: u32,
    /// How many nodes the search visited.
    pub cost: u32,
}

impl<'a> Bvh<'a> {
    /// The surface must have a triangle.
    pub fn of(surface: &'a Surface, progress: Progress) -> Result<Self> {
        Self::over(surface, &mut (0..surface.triangles.len() as u32), surface.bounds.center(), progress)
    }

    /// Over only some of the triangles, which lie around `center`. There must be one.
    pub fn over(
        surface: &'a Surface,
        numbers: &mut dyn Iterator<Item = u32>,
        center: DVec3,
        progress: Progress,
    ) -> Result<Self> {
        let centroid = |number: u32| triangle::centroid(surface.corners(surface.triangles[number as usize]));
        let mut items: Vec<Item> = numbers.map(|number| ((centroid(number) - center).as_vec3(), number)).collect();
        let mut nodes = vec![Node { count: items.len() as u32, ..Node::default() }];
        let mut pending = vec![(0, 0)];
        let mut slabs = Vec::new();
        let vertices = |item: &Item| surface.triangles[item.1 as usize];
        let corners = |item: &Item| surface.corners(vertices(item));
        while let Some((index, level)) = pending.pop() {
            let Node { start, count, .. } = nodes[index];
            let own = &mut items[start as usize..][..count as usize];
            if own.len() <= LEAF_SIZE {
                continue;
            }
            let widen = |(min, max): (Vec3, Vec3), item: &Item| (min.min(item.0), max.max(item.0));
            let (min, max) = own.iter().fold((Vec3::MAX, Vec3::MIN), widen);
            if min == max && own.iter().all(|item| corners(item) == corners(&own[0])) {
                nodes[index].has_only_copies = true;
                continue;
            }
            let half = split(own, [min, max], level) as u32;
            let slab = Slab::around(own.iter().map(corners), corners(&own[half as usize]), (max - min).max_element());
            let hub = vertices(&own[0]).into_iter().find(|hub| own.iter().all(|item| vertices(item).contains(hub)));
            nodes[index] =
                Node { start: nodes.len() as u32, hub, slab: slab.and(Some(slabs.len() as u32)), ..Node::default() };
            slabs.extend(slab);
            pending.extend([(nodes.len() + 1, level + 1), (nodes.len(), level + 1)]);
            nodes.extend([(start, half), (start + half, count - half)].map(|(start, count)| Node {
                start,
                count,
                ..Node::default()
            }));
            progress.step(nodes.len() / 2, items.len() / 2)?;
        }
        let mut bvh = Self { surface, order: items.into_iter().map(|(_, number)| number).collect(), nodes, slabs };
        for index in (0..bvh.nodes.len()).rev() {
            let node = bvh.nodes[index];
            bvh.nodes[index].bounds = match node.count {
                0 => bvh.nodes[node.start as usize].bounds.union(bvh.nodes[node.start as usize + 1].bounds),
                _ => Bounds::around(bvh.leaf(node).iter().flat_map(|&number| bvh.corners(number))),
            };
        }
        Ok(bvh)
    }

    #[inline]
    pub fn corners(&self, triangle: u32) -> Triangle {
        self.surface.corners(self.surface.triangles[triangle as usize])
    }

    fn leaf(&self, node: Node) -> &[u32] {
        &self.order[node.start as usize..][..node.count as usize]
    }

    /// Of copies, one stands for all.
    fn distinct_in(&self, leaf: Node) -> &[u32] {
        if leaf.has_only_copies { &self.leaf(leaf)[..1] } else { self.leaf(leaf) }
    }

    /// `guess` is a triangle that may well be near, such as the answer for a neighbouring point.
    pub fn nearest(&self, point: DVec3, guess: u32, Precision { slack, near_enough }: Precision) -> Nearest {
        let to_box = |index: u32| {
            let Node { bounds: Bounds { min, max }, slab, .. } = self.nodes[index as usize];
            let slabs = slab.map_or(&[][..], |slab| &self.slabs[slab as usize]);
            let to_slabs = slabs.iter().map(|slab| slab.distance(point).powi(2)).sum();
            let least = (min - point).max(point - max).max(DVec3::ZERO).length_squared().max(to_slabs);
            (least * slack * slack, index)
        };
        let mut best = triangle::distance_squared(point, self.corners(guess));
        let mut found = guess;
        let mut cost = 0;
        let mut stack = [(0.0, 0); MOST_LEVELS];
        let mut height = 1;
        while height > 0 && best > near_enough * near_enough {
            height -= 1;
            let (least, index) = stack[height];
            if least >= best {
                continue;
            }
            let node = self.nodes[index as usize];
            cost += 1;
            if node.count == 0 {
                let one = to_box(node.start);
                let other = to_box(node.start + 1);
                [stack[height], stack[height + 1]] = if one.0 < other.0 { [other, one] } else { [one, other] };
                height += 2;
                continue;
            }
            for &number in self.distinct_in(node) {
                let corners = self.corners(number);
                if number == guess || triangle::is_plane_beyond(point, corners, best / (slack * slack)) {
                    continue;
                }
                let distance = triangle::distance_squared(point, corners);
                if distance < best {
                    best = distance;
                    found = number;
                }
            }
        }
        Nearest { distance: best.sqrt(), triangle: found, cost }
    }

    /// Calls `visit` with each triangle that may come within `margin` of the edge between two vertices, other than
    /// those that have one of them. Each node that is visited adds 1 to `cost`.
    pub fn along_edge(&self, ends: [u32; 2], margin: f64, cost: &mut usize, mut visit: impl FnMut(u32)) {
        let [from, to] = ends.map(|end| self.surface.positions[end as usize]);
        let around = Bounds { min: from.min(to), max: from.max(to) }.grown(margin);
        let middle = from.midpoint(to);
        let half = (to - from) / 2.0;
        let is_apart = |Node { bounds, slab, hub, .. }: &Node| {
            if bounds.min.cmpgt(around.max).any() || bounds.max.cmplt(around.min).any() {
                return true;
            }
            // The separating axes across the edge, and then those of the slabs.
            let reach = (bounds.max - bounds.min) / 2.0 + margin;
            let beside = (middle - bounds.min.midpoint(bounds.max)).cross(half).abs();
            let beyond = |slab: &Slab| slab.distance(middle) > half.dot(slab.normal).abs() + margin;
            beside.cmpgt(reach.yzx() * half.zxy().abs() + reach.zxy() * half.yzx().abs()).any()
                || hub.is_some_and(|hub| ends.contains(&hub))
                || slab.is_some_and(|slab| self.slabs[slab as usize][..2].iter().any(beyond))
        };
        let mut stack = [0; MOST_LEVELS];
        let mut height = 1;
        while height > 0 {
            height -= 1;
            let node = &self.nodes[stack[height] as usize];
            *cost += 1;
            if is_apart(node) {
                continue;
            }
            if node.count == 0 {
                [stack[height], stack[height + 1]] = [node.start, node.start + 1];
                height += 2;
                continue;
            }
            let has_an_end = |number: u32| self.surface.triangles[number as usize].iter().any(|it| ends.contains(it));
            self.distinct_in(*node).iter().copied().filter(|&number| !has_an_end(number)).for_each(&mut visit);
        }
    }

    /// Calls `visit` with each triangle that may lie both in a box and on the positive side of all `planes`. Each node
    /// that is visited adds 1 to `cost`.
    pub fn within(&self, around: Bounds, planes: &[DVec4], cost: &mut usize, mut visit: impl FnMut(u32)) {
        let mut pending = vec![0];
        while let Some(node) = pending.pop().map(|index: u32| self.nodes[index as usize]) {
            *cost += 1;
            let Bounds { min, max } = node.bounds;
            let is_behind = |plane: &DVec4| {
                let foremost = DVec3::select(plane.truncate().cmpgt(DVec3::ZERO), max, min);
                plane.dot(foremost.extend(1.0)) < 0.0
            };
            match node.count {
                _ if min.cmpgt(around.max).any() || max.cmplt(around.min).any() || planes.iter().any(is_behind) => {}
                0 => pending.extend([node.start, node.start + 1]),
                _ => self.distinct_in(node).iter().copied().for_each(&mut visit),
            }
        }
    }

    /// How often the triangles that `counts` picks wind around a point: 1 inside a solid, and 0 outside.
    /// Each node that is visited adds 1 to `cost`, and a large leaf more.
    pub fn winding_number(&self, point: DVec3, counts: impl Fn(u32) -> bool, cost: &mut usize) -> i32 {
        /// No edge of a designed part is likely to lie along it.
        const SKEW: DVec3 = DVec3::new(0.537_281, 0.318_947, 0.780_763);
        let mut pending = vec![0];
        let mut winding = 0;
        while let Some(node) = pending.pop().map(|index: u32| self.nodes[index as usize]) {
            *cost += 1;
            let [entry, exit] = [node.bounds.min, node.bounds.max].map(|corner| (corner - point) / SKEW);
            match node.count {
                _ if entry.max_element().max(0.0) > exit.min_element() + self.surface.rounding => {}
                0 => pending.extend([node.start, node.start + 1]),
                _ => {
                    *cost += node.count as usize / LEAF_SIZE / 2;
                    let counted = self.leaf(node).iter().filter(|&&number| counts(number));
                    winding +=
                        counted.map(|&number| triangle::crossing(point, SKEW, self.corners(number))).sum::<i32>();
                }
            }
        }
        winding
    }
}

/// Puts the items on one side of a plane first, and returns how many they are. The next lies at that plane.
fn split(items: &mut [Item], [min, max]: [Vec3; 2], level: usize) -> usize {
    let axis = (max - min).max_position();
    let middle = min[axis].midpoint(max[axis]);
    let first = match level {
        ..SPATIAL_LEVELS => items.iter().filter(|item| item.0[axis] < middle).count().clamp(1, items.len() - 1),
        _ => items.len() / 2,
    };
    items.select_nth_unstable_by(first, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    first
}
