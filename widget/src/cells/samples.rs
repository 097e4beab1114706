//! The samples of one cell, for the encoders that look at them one by one.

use glam::IVec2;

use crate::raster::buffers::sample::Sample;

#[derive(Clone, Copy)]
pub(crate) struct CellSamples<'a> {
    /// From the cell's first on.
    pub samples: &'a [Sample],
    pub stride: usize,
    pub grid: IVec2,
}

impl CellSamples<'_> {
    /// Each sample with its column and row.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Sample)> {
        (0..self.grid.y).flat_map(|y| {
            let row = &self.samples[y as usize * self.stride..][..self.grid.x as usize];
            (0..).zip(row).map(move |(x, &sample)| (IVec2::new(x, y), sample))
        })
    }
}
