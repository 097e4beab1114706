//! Which of the corners that tobj has been given make each element.

use std::ops::Range;

use crate::load::error::Result;

#[derive(Default)]
pub(super) struct Elements {
    /// For each corner of each element, its number among those that tobj has been given.
    corners: Vec<u32>,
    corner_counts: Vec<u32>,
    /// Each material slot in turn, with the number of its first element.
    spans: Vec<(usize, usize)>,
    /// For each corner that was given, the file's number for its position.
    given: Vec<u32>,
    /// For each of the file's vertices, how many corners had been given once it was, as a bare index.
    given_with: Vec<u32>,
    /// Those before this belong to another material's mesh.
    first_of_span: u32,
}

impl Elements {
    pub fn new(vertices: usize) -> Self {
        Self { given_with: vec![0; vertices + 1], ..Self::default() }
    }

    pub fn count(&self) -> usize {
        self.corner_counts.len()
    }

    pub fn set_slot(&mut self, slot: usize) {
        if self.spans.last().is_none_or(|&(last, _)| last != slot) {
            self.spans.push((slot, self.corner_counts.len()));
            self.first_of_span = self.given.len() as u32;
        }
    }

    /// An element, all of whose corners have just been given.
    #[inline]
    pub fn add(&mut self, positions: impl ExactSizeIterator<Item = u32>) {
        let first = self.given.len() as u32;
        self.corner_counts.push(positions.len() as u32);
        self.given.extend(positions);
        self.corners.extend(first..self.given.len() as u32);
    }

    /// Triangles of bare indices. `give` is called with those that tobj has not had yet.
    pub fn add_triangles(&mut self, indices: &[u32], mut give: impl FnMut(u32)) {
        self.corner_counts.extend(std::iter::repeat_n(3, indices.len() / 3));
        self.corners.extend(indices.iter().map(|&index| {
            let given_with = &mut self.given_with[index as usize];
            if *given_with <= self.first_of_span {
                give(index);
                self.given.push(index);
                *given_with = self.given.len() as u32;
            }
            *given_with - 1
        }));
    }

    /// The file's number for the position of each corner that was given.
    pub fn position_numbers(&self) -> &[u32] {
        &self.given
    }

    /// Calls `visit` with each element's slot and corners, by their numbers among those that were given.
    pub fn for_each(&self, mut visit: impl FnMut(usize, &[u32]) -> Result<()>) -> Result<()> {
        let ends = self.spans.iter().skip(1).map(|&(_, first)| first).chain([self.corner_counts.len()]);
        let mut corners: Range<usize> = 0..0;
        for (&(slot, first), end) in self.spans.iter().zip(ends) {
            for &count in &self.corner_counts[first..end] {
                corners = corners.end..corners.end + count as usize;
                visit(slot, &self.corners[corners.clone()])?;
            }
        }
        Ok(())
    }
}
