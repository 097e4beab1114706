//! The connected pieces of a surface, and which of them are inside out or empty.

use glam::DVec3;

use super::edges::Edges;
use crate::bounds::Bounds;
use crate::inspect::bvh::Bvh;
use crate::inspect::progress::{Progress, Result};
use crate::inspect::surface::{Surface, TEXT_ROUNDING};
use crate::inspect::triangle::{centroid, vector_area};
use crate::mesh::topology::weld;

/// A ray through thousands of nested shells meets them all. After so many visits to boxes, the shells that
/// are left are judged by the volume of the whole.
const MOST_COST: usize = 10_000_000;
const COST_OF_A_TRIANGLE: usize = 20;

#[derive(Default)]
pub(super) struct Shell {
    pub triangles: usize,
    pub bounds: Bounds,
    pub is_inside_out: bool,
    /// Faces that look the wrong way, or pass through each other, can cancel the volume of the others.
    pub has_doubtful_volume: bool,
    is_open: bool,
    area: f64,
    volume: f64,
}

impl Shell {
    /// Its faces may be this far off by rounding alone. That is less for a small shell in a large model.
    pub fn tolerance(&self, surface: &Surface) -> f64 {
        TEXT_ROUNDING * surface.rounding.min(weld::rounding(f64::MAX, self.bounds.radius()))
    }

    /// Whether it is closed and encloses nothing, as a sheet with a face on each side does.
    pub fn is_empty(&self, surface: &Surface) -> bool {
        !self.is_open && !self.has_doubtful_volume && self.volume.abs() <= self.tolerance(surface) * self.area / 2.0
    }
}

pub(super) struct Shells {
    pub list: Vec<Shell>,
    /// For each triangle. One that has shrunk to a line or a point is in none.
    pub of_triangle: Vec<Option<u32>>,
}

impl Shells {
    pub fn of(surface: &Surface, edges: &mut Edges, progress: Progress) -> Result<Self> {
        let mut shells = Self { list: Vec::new(), of_triangle: vec![None; surface.triangles.len()] };
        for (number, &triangle @ [a, b, c]) in surface.triangles.iter().enumerate() {
            progress.between(0.0, 0.3).step(number, surface.triangles.len())?;
            if a == b || b == c || c == a {
                continue;
            }
            let root = edges.neighbours.root(number as u32) as usize;
            let index = *shells.of_triangle[root].get_or_insert_with(|| {
                shells.list.push(Shell::default());
                shells.list.len() as u32 - 1
            });
            let shell = &mut shells.list[index as usize];
            let corners = surface.corners(triangle);
            corners.into_iter().for_each(|corner| shell.bounds.add(corner));
            shells.of_triangle[number] = Some(index);
            shell.triangles += 1;
        }
        for (&triangle, index) in surface.triangles.iter().zip(&shells.of_triangle) {
            let Some(shell) = index.map(|index| &mut shells.list[index as usize]) else { continue };
            let corners = surface.corners(triangle);
            shell.area += vector_area(corners).length();
            shell.volume += vector_area(corners).dot(corners[0] - shell.bounds.center()) / 3.0;
        }
        for index in edges.odd_triangles.iter().filter_map(|&triangle| shells.of_triangle[triangle as usize]) {
            shells.list[index as usize].is_open = true;
        }
        for shell in &mut shells.list {
            shell.is_inside_out = !shell.is_open && shell.volume < 0.0 && !shell.is_empty(surface);
        }
        for index in edges.misoriented.iter().filter_map(|edge| shells.of_triangle[edge.triangle as usize]) {
            shells.list[index as usize].has_doubtful_volume = true;
        }
        shells.excuse_cavities(surface, progress.between(0.3, 1.0))?;
        Ok(shells)
    }

    /// The wall of a cavity rightly faces inwards.
    fn excuse_cavities(&mut self, surface: &Surface, progress: Progress) -> Result<()> {
        let inverted: Vec<usize> = (0..self.list.len()).filter(|&shell| self.list[shell].is_inside_out).collect();
        if inverted.is_empty() || inverted.len() == self.list.len() {
            return Ok(());
        }
        let bvh = Bvh::of(surface, progress.between(0.0, 0.8))?;
        let mut cost = 0;
        let most_cost = MOST_COST + COST_OF_A_TRIANGLE * surface.triangles.len();
        let is_whole_inverted = self.list.iter().map(|shell| shell.volume).sum::<f64>() < 0.0;
        for (done, (&index, probes)) in inverted.iter().zip(self.probes(surface, &inverted)).enumerate() {
            progress.between(0.8, 1.0).report(done as f32 / inverted.len() as f32)?;
            let is_of_another = |triangle: u32| self.of_triangle[triangle as usize] != Some(index as u32);
            self.list[index].is_inside_out = match cost < most_cost {
                true => probes.into_iter().any(|probe| bvh.winding_number(probe, is_of_another, &mut cost) < 1),
                false => is_whole_inverted,
            };
        }
        Ok(())
    }

    /// For each of some shells, in rising order, its outermost centroid each way along each axis. One that
    /// is only partly sunk into a solid sticks out at one of those.
    fn probes(&self, surface: &Surface, shells: &[usize]) -> Vec<[DVec3; 6]> {
        let mut probes = vec![None; shells.len()];
        for (&triangle, shell) in surface.triangles.iter().zip(&self.of_triangle) {
            let Some(number) = shell.and_then(|shell| shells.binary_search(&(shell as usize)).ok()) else { continue };
            let point = centroid(surface.corners(triangle));
            for (way, probe) in probes[number].get_or_insert([point; 6]).iter_mut().enumerate() {
                let outward = (point - *probe)[way / 2] * if way % 2 == 0 { 1.0 } else { -1.0 };
                *probe = if outward > 0.0 { point } else { *probe };
            }
        }
        probes.into_iter().flatten().collect()
    }

    /// Whether the solid may lie between two triangles. That of another shell only overlaps it, unless one is a cavity.
    pub fn may_share_a_wall(&self, one: usize, other: usize) -> bool {
        let shells = [one, other].map(|triangle| self.of_triangle[triangle]);
        let is_cavity = |shell: &Shell| !shell.is_open && shell.volume < 0.0 && !shell.is_inside_out;
        shells[0] == shells[1] || shells.iter().flatten().any(|&shell| is_cavity(&self.list[shell as usize]))
    }

    pub fn is_inside_out(&self, triangle: usize) -> bool {
        self.of_triangle[triangle].is_some_and(|shell| self.list[shell as usize].is_inside_out)
    }
}
