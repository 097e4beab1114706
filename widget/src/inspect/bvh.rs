//! A bounding volume hierarchy over a surface's triangles, to find the nearest and those along a ray or a segment.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::progress::{Progress, Result};
use super::surface::Surface;
use super::triangle::{self, Triangle};
use crate::bounds::Bounds;

/// With fewer, the boxes cost more than the triangles that they save.
const LEAF_SIZE: usize = 4;
/// Each level halves the triangles, of which there are under 2³².
const MOST_LEVELS: usize = 34;

pub(super) struct Bvh<'a> {
    surface: &'a Surface,
    /// The numbers of the triangles, leaf by leaf. Neighbours here are neighbours in space.
    pub order: Vec<u32>,
    /// The root is first, and the two children of a node are next to each other.
    nodes: Vec<Node>,
    slabs: Vec<[Slab; 2]>,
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
    /// The first stands on the `middle` triangle along its longest edge, and the second lies in its plane. `None`
    /// unless that is a sliver among triangles whose centroids are `spread` apart.
    fn around(triangles: impl Iterator<Item = Triangle>, middle: Triangle, spread: f32) -> Option<[Self; 2]> {
        const LEAST_LENGTH: f64 = 1.5;
        let (corner, length_squared) = triangle::longest_edge(middle);
        let across = triangle::vector_area(middle).cross(middle[(corner + 1) % 3] - middle[corner]);
        let normal = across.try_normalize().filter(|_| length_squared.sqrt() > LEAST_LENGTH * f64::from(spread))?;
        let normals = [normal, triangle::vector_area(middle).normalize_or(normal)];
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
        Self::over(surface, 0..surface.triangles.len() as u32, surface.bounds.center(), progress)
    }

    /// Over only some of the triangles, which lie around `center`. There must be one.
    pub fn over(
        surface: &'a Surface,
        numbers: impl Iterator<Item = u32>,
        center: DVec3,
        progress: Progress,
    ) -> Result<Self> {
        let centroid = |number: u32| triangle::centroid(surface.corners(surface.triangles[number as usize]));
        let mut items: Vec<(Vec3, u32)> =
            numbers.map(|number| ((centroid(number) - center).as_vec3(), number)).collect();
        let (mut nodes, mut pending) = (vec![Node { count: items.len() as u32, ..Node::default() }], vec![0]);
        let (mut slabs, corners) =
            (Vec::new(), |item: &(Vec3, u32)| surface.corners(surface.triangles[item.1 as usize]));
        while let Some(index) = pending.pop() {
            let Node { start, count, .. } = nodes[index];
            let own = &mut items[start as usize..][..count as usize];
            if own.len() <= LEAF_SIZE {
                continue;
            }
            let widen = |(min, max): (Vec3, Vec3), item: &(Vec3, u32)| (min.min(item.0), max.max(item.0));
            let (min, max) = own.iter().fold((Vec3::MAX, Vec3::MIN), widen);
            let (axis, half) = ((max - min).max_position(), count / 2);
            own.select_nth_unstable_by(half as usize, |a, b| a.0[axis].total_cmp(&b.0[axis]));
            let slab = Slab::around(own.iter().map(corners), corners(&own[half as usize]), (max - min).max_element());
            let vertices = |item: &(Vec3, u32)| surface.triangles[item.1 as usize];
            let hub = vertices(&own[0]).into_iter().find(|hub| own.iter().all(|item| vertices(item).contains(hub)));
            nodes[index] =
                Node { start: nodes.len() as u32, hub, slab: slab.and(Some(slabs.len() as u32)), ..Node::default() };
            slabs.extend(slab);
            pending.extend([nodes.len() + 1, nodes.len()]);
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

    /// `guess` is a triangle that may well be near, such as the answer for a neighbouring point.
    pub fn nearest(&self, point: DVec3, guess: u32, Precision { slack, near_enough }: Precision) -> Nearest {
        let to_box = |index: u32| {
            let Node { bounds: Bounds { min, max }, slab, .. } = self.nodes[index as usize];
            let to_slab = slab.map_or(0.0, |slab| self.slabs[slab as usize][0].distance(point));
            let least = (min - point).max(point - max).max(DVec3::ZERO).length_squared().max(to_slab * to_slab);
            (least * slack * slack, index)
        };
        let (mut best, mut found, mut cost) = (triangle::distance_squared(point, self.corners(guess)), guess, 0);
        let (mut stack, mut height) = ([(0.0, 0); MOST_LEVELS], 1);
        while height > 0 && best > near_enough * near_enough {
            height -= 1;
            let (least, index) = stack[height];
            if least >= best {
                continue;
            }
            let node = self.nodes[index as usize];
            cost += 1;
            if node.count == 0 {
                let (one, other) = (to_box(node.start), to_box(node.start + 1));
                [stack[height], stack[height + 1]] = if one.0 < other.0 { [other, one] } else { [one, other] };
                height += 2;
                continue;
            }
            for &number in self.leaf(node) {
                let corners = self.corners(number);
                if number == guess || triangle::is_plane_beyond(point, corners, best / (slack * slack)) {
                    continue;
                }
                let distance = triangle::distance_squared(point, corners);
                if distance < best {
                    (best, found) = (distance, number);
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
        let (middle, half) = (from.midpoint(to), (to - from) / 2.0);
        let is_apart = |Node { bounds, slab, hub, .. }: &Node| {
            if bounds.min.cmpgt(around.max).any() || bounds.max.cmplt(around.min).any() {
                return true;
            }
            // The separating axes across the edge, and then those of the slabs.
            let reach = (bounds.max - bounds.min) / 2.0 + margin;
            let beside = (middle - bounds.min.midpoint(bounds.max)).cross(half).abs();
            let beyond = |slab: Slab| slab.distance(middle) > half.dot(slab.normal).abs() + margin;
            beside.cmpgt(reach.yzx() * half.zxy().abs() + reach.zxy() * half.yzx().abs()).any()
                || hub.is_some_and(|hub| ends.contains(&hub))
                || slab.is_some_and(|slab| self.slabs[slab as usize].into_iter().any(beyond))
        };
        let (mut stack, mut height) = ([0; MOST_LEVELS], 1);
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
            self.leaf(*node).iter().copied().filter(|&number| !has_an_end(number)).for_each(&mut visit);
        }
    }

    /// How often the triangles that `counts` picks wind around a point: 1 inside a solid, and 0 outside.
    /// Each node that is visited adds 1 to `cost`.
    pub fn winding_number(&self, point: DVec3, counts: impl Fn(u32) -> bool, cost: &mut usize) -> i32 {
        /// No edge of a designed part is likely to lie along it.
        const SKEW: DVec3 = DVec3::new(0.537_281, 0.318_947, 0.780_763);
        let (mut pending, mut winding) = (vec![0], 0);
        while let Some(node) = pending.pop().map(|index: u32| self.nodes[index as usize]) {
            *cost += 1;
            let [entry, exit] = [node.bounds.min, node.bounds.max].map(|corner| (corner - point) / SKEW);
            match node.count {
                _ if entry.max_element().max(0.0) > exit.min_element() + self.surface.rounding => {}
                0 => pending.extend([node.start, node.start + 1]),
                _ => {
                    let counted = self.leaf(node).iter().filter(|&&number| counts(number));
                    winding +=
                        counted.map(|&number| triangle::crossing(point, SKEW, self.corners(number))).sum::<i32>();
                }
            }
        }
        winding
    }
}
