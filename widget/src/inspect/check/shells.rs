//! The connected pieces of a surface, and which of them are inside out.

use super::edges::Edges;
use crate::bounds::Bounds;
use crate::inspect::bvh::Bvh;
use crate::inspect::progress::{Progress, Result};
use crate::inspect::surface::Surface;
use crate::inspect::triangle::{centroid, vector_area};

#[derive(Default)]
pub(super) struct Shell {
    pub triangles: usize,
    pub bounds: Bounds,
    pub is_inside_out: bool,
    first_triangle: usize,
    is_open: bool,
    area: f64,
    volume: f64,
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
                shells.list.push(Shell { first_triangle: root, ..Shell::default() });
                shells.list.len() as u32 - 1
            });
            let (shell, corners) = (&mut shells.list[index as usize], surface.corners(triangle));
            corners.into_iter().for_each(|corner| shell.bounds.add(corner));
            (shells.of_triangle[number], shell.triangles) = (Some(index), shell.triangles + 1);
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
            // A sheet with a face on each side has no volume but for rounding.
            shell.is_inside_out = !shell.is_open && shell.volume < -surface.rounding * shell.area / 2.0;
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
        for (done, &index) in inverted.iter().enumerate() {
            progress.between(0.8, 1.0).report(done as f32 / inverted.len() as f32)?;
            let on_wall = centroid(bvh.corners(self.list[index].first_triangle as u32));
            let is_of_another = |triangle: u32| self.of_triangle[triangle as usize] != Some(index as u32);
            self.list[index].is_inside_out = bvh.winding_number(on_wall, is_of_another) < 1;
        }
        Ok(())
    }

    pub fn is_inside_out(&self, triangle: usize) -> bool {
        self.of_triangle[triangle].is_some_and(|shell| self.list[shell as usize].is_inside_out)
    }
}
