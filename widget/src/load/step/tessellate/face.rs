//! Meshes one face: triangles between the points of its edges, and more points within it where its surface bends.

use std::collections::BinaryHeap;

use glam::{DVec2, DVec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::chart::Chart;
use super::patch::{Node, Patch};
use super::regions::{self, Region};
use super::rings::Ring;
use super::sampling::{LEAST_DEVIATION, WIDEST_TURN, allowed_deviation, distance_to_chord};
use super::triangulation::Triangulation;
use crate::basics::sort;
use crate::load::error::{LoadError, Result};

/// An inner edge may run across both directions of a surface, so it gets this much more room than a face's own edges.
const DIAGONAL_ALLOWANCE: f64 = 2.0;
/// An edge whose path bends within the surface by more than this share of its length could fold its triangles over.
const MOST_SIDEWAYS: f64 = 0.1;
/// In the chart, where 1 is about right. At a crease or a badly fitting edge, splitting would go on for ever.
const SHORTEST_SPLIT: f64 = 1.0 / 16.0;
const LEAST_CLEARANCE: f64 = SHORTEST_SPLIT / 64.0;
const MOST_PROBES: f64 = 8.0;
/// The steps that a new point takes, beside the evaluations of the surface.
const COST_OF_A_POINT: usize = 300;

/// Triangles that run anticlockwise, seen from the side that the face looks to.
#[derive(Default)]
pub(super) struct FaceMesh {
    /// Each is a vertex of the body, with the face's normal there.
    pub corners: Vec<(u32, DVec3)>,
    pub triangles: Vec<[u32; 3]>,
}

/// The pairs of the body's vertices that an edge of the mesh joins, the lower first.
pub(super) type Joined = FxHashSet<u64>;

impl FaceMesh {
    /// Each loop has its vertices, and whether the file marks it as the outer one.
    pub fn of(loops: &[(Vec<u32>, bool)], joined: &mut Joined, patch: &mut Patch) -> Result<Self> {
        let mut rings = Vec::new();
        for (vertices, is_outer) in loops {
            rings.extend(Ring::trace(vertices, *is_outer, patch)?);
        }
        let mut mesh = Self::default();
        // Two straight edges with the same ends enclose nothing, and leave no gap.
        if rings.is_empty() && !loops.is_empty() {
            return Ok(mesh);
        }
        let regions = regions::of(rings, patch)?;
        if regions.is_empty() {
            return Err(LoadError::invalid("it has no edges"));
        }
        for region in regions {
            let mut sheet = Sheet::of(&region, patch)?;
            if !patch.surface.is_plane() {
                sheet.refine(patch)?;
            }
            sheet.part_shared_chords(joined, patch);
            sheet.add_to(&mut mesh, patch);
        }
        Ok(mesh)
    }
}

/// A point of the triangulation, with the surface's own point and normal. A vertex on an edge may be off that point.
#[derive(Clone, Copy)]
struct Sample {
    node: Node,
    point: DVec3,
    normal: DVec3,
}

impl Sample {
    fn at(node: Node, patch: &Patch) -> Self {
        let (point, normal) = patch.surface.point_and_normal(node.uv);
        Self { node, point, normal }
    }
}

/// The triangles of one region.
struct Sheet {
    chart: Chart,
    mesh: Triangulation,
    samples: Vec<Sample>,
    /// The first so many samples are on the region's rim.
    on_rim: u32,
}

impl Sheet {
    fn of(region: &Region, patch: &mut Patch) -> Result<Self> {
        let chart = Chart::of(&region.outline, patch)?;
        let mut places: Vec<DVec2> = Vec::new();
        let mut samples = Vec::new();
        let mut last_of_vertex = FxHashMap::default();
        let mut loops = Vec::new();
        for polygon in [&region.outline].into_iter().chain(&region.holes) {
            patch.effort.spend(polygon.len() * (COST_OF_A_POINT + patch.surface.cost()))?;
            let mut points = Vec::with_capacity(polygon.len());
            for &node in polygon {
                let place = chart.place_of(node.uv);
                let is_here = |&point: &u32| places[point as usize].abs_diff_eq(place, 1e-7);
                let known = last_of_vertex.get(&node.vertex).copied().filter(is_here);
                points.push(known.unwrap_or(places.len() as u32));
                if known.is_none() {
                    last_of_vertex.insert(node.vertex, places.len() as u32);
                    places.push(place);
                    samples.push(Sample::at(node, patch));
                }
            }
            points.dedup();
            loops.push(points);
        }
        let mesh = Triangulation::of(places, &loops, patch.effort)?;
        Ok(Self { chart, mesh, on_rim: samples.len() as u32, samples })
    }

    fn places(&self, ends: [u32; 2]) -> [DVec2; 2] {
        ends.map(|end| self.mesh.places[end as usize])
    }

    fn split(&mut self, half: u32, patch: &mut Patch) -> Vec<u32> {
        let [from, to] = self.places(self.mesh.ends(half));
        let middle = from.midpoint(to);
        let node = patch.add_node(self.chart.parameters_at(middle));
        self.samples.push(Sample::at(node, patch));
        self.mesh.split(half, middle)
    }

    /// Splits the inner edges that stray from the surface, the longest first.
    fn refine(&mut self, patch: &mut Patch) -> Result<()> {
        let mut accepted = FxHashSet::default();
        let mut longest = BinaryHeap::new();
        loop {
            for half in std::mem::take(&mut self.mesh.changed).into_iter().flat_map(|it| 3 * it..3 * it + 3) {
                let ends @ [from, to] = self.mesh.ends(half);
                if from < to && !self.mesh.is_on_rim(half) && !accepted.contains(&sort::pair(from, to)) {
                    let [start, end] = self.places(ends);
                    longest.push((sort::rising(start.distance_squared(end)), half, ends));
                }
            }
            let Some((_, half, ends)) = longest.pop() else { return Ok(()) };
            let is_current = self.mesh.ends(half) == ends && self.mesh.is_diagonal(half);
            let is_new = is_current && accepted.insert(sort::pair(ends[0], ends[1]));
            if is_new && self.has_room_on(half) && self.strays(ends, patch)? {
                patch.effort.spend(COST_OF_A_POINT)?;
                patch.effort.context.expect_elements(2 * patch.positions.len() as u64, "triangles")?;
                let around = self.split(half, patch);
                self.mesh.restore_delaunay(around, patch.effort)?;
            }
        }
    }

    /// Where a face narrows to a cusp, its rim lies almost on itself, and new points would pile up without end.
    fn has_room_on(&self, half: u32) -> bool {
        let [from, to] = self.places(self.mesh.ends(half));
        self.mesh.clearance(half, from.midpoint(to)) > LEAST_CLEARANCE
    }

    fn strays(&self, ends: [u32; 2], patch: &mut Patch) -> Result<bool> {
        let [start, end] = self.places(ends);
        let length = start.distance(end);
        if length < SHORTEST_SPLIT {
            return Ok(false);
        }
        let [from, to] = ends.map(|end| self.samples[end as usize]);
        let has_pole = self.chart.is_pole(from.node.uv) || self.chart.is_pole(to.node.uv);
        let periods = patch.periods();
        let step = (to.node.uv - from.node.uv).abs();
        // However thin a pin is, it needs three sides.
        if !has_pole && (0..2).any(|axis| periods[axis] > 0.0 && step[axis] > 0.45 * periods[axis]) {
            return Ok(true);
        }
        let chord = [from.point, to.point];
        let chord_length = from.point.distance(to.point);
        let least = LEAST_DEVIATION * patch.tolerance;
        let turns = !has_pole && from.normal.dot(to.normal) < (DIAGONAL_ALLOWANCE * WIDEST_TURN).cos();
        let allowed = if turns { least } else { allowed_deviation(chord_length, patch.tolerance, DIAGONAL_ALLOWANCE) };
        let pieces = length.ceil().clamp(2.0, MOST_PROBES);
        for probe in 1..pieces as usize {
            patch.effort.spend(patch.surface.cost())?;
            let share = probe as f64 / pieces;
            let (point, normal) = patch.surface.point_and_normal(self.chart.parameters_at(start.lerp(end, share)));
            let height = (point - from.point.lerp(to.point, share)).dot(normal).abs();
            let distance = distance_to_chord(point, chord);
            if height.min(distance) > allowed || distance > least.max(MOST_SIDEWAYS * chord_length) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Two faces must not both cut across between the same two vertices, since that edge would have four triangles.
    fn part_shared_chords(&mut self, joined: &mut Joined, patch: &mut Patch) {
        let mut seen = FxHashSet::default();
        let mut pending: Vec<u32> = (0..self.mesh.starts.len() as u32).collect();
        while let Some(half) = pending.pop() {
            let [from, to] = self.mesh.ends(half);
            let is_chord = from < to && to < self.on_rim && self.mesh.is_diagonal(half);
            if is_chord && seen.insert(sort::pair(from, to)) {
                let [one, other] = [from, to].map(|end| self.samples[end as usize].node.vertex);
                if one != other && !joined.insert(sort::unordered_pair(one, other)) {
                    pending.extend(self.split(half, patch));
                }
            }
        }
    }

    fn add_to(&self, face: &mut FaceMesh, patch: &Patch) {
        /// A point without a normal takes the one this far into each of its triangles.
        const INWARD: f64 = 0.01;
        let first = face.corners.len() as u32;
        face.corners.extend(self.samples.iter().map(|sample| (sample.node.vertex, sample.normal * patch.sense())));
        for &points in self.mesh.starts.as_chunks::<3>().0 {
            let [a, b, c] = points.map(|point| self.samples[point as usize].node.vertex);
            if a == b || b == c || c == a {
                continue;
            }
            let mut triangle = points.map(|point| {
                let Sample { node, normal, .. } = self.samples[point as usize];
                if normal != DVec3::ZERO && !self.chart.is_pole(node.uv) {
                    return first + point;
                }
                let centroid = points.iter().map(|&point| self.mesh.places[point as usize]).sum::<DVec2>() / 3.0;
                let uv = self.chart.parameters_at(self.mesh.places[point as usize].lerp(centroid, INWARD));
                face.corners.push((node.vertex, patch.surface.point_and_normal(uv).1 * patch.sense()));
                face.corners.len() as u32 - 1
            });
            if !patch.follows_normal {
                triangle.swap(1, 2);
            }
            face.triangles.push(triangle);
        }
    }
}
