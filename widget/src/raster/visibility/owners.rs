//! Which instance shows in the middle of each cell. It is read from the visibility buffer, before shading replaces the ids.

use glam::{DVec2, IVec2};

use super::facets::Facets;
use crate::raster::buffers::Band;
use crate::raster::buffers::sample::is_facet;
use crate::raster::frame::Frame;
use crate::raster::target::Region;

const NOBODY: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Owners {
    /// The cells of the pane that are drawn: the first, and how many.
    first: IVec2,
    size: IVec2,
    instances: Vec<u32>,
}

impl Owners {
    /// `cells` is the size of the whole pane.
    pub fn update(&mut self, frame: &Frame, cells: IVec2, bands: &mut dyn Iterator<Item = (Band, &Facets)>) {
        let window = frame.target.window;
        let cells_per_tile = cells.as_dvec2() / window.pane.as_dvec2();
        self.first = (window.offset.as_dvec2() * cells_per_tile).round().as_ivec2();
        self.size = (window.size.as_dvec2() * cells_per_tile).round().as_ivec2();
        self.instances.clear();
        self.instances.resize(self.size.element_product() as usize, NOBODY);

        let step = frame.target.samples().as_dvec2() / self.size.as_dvec2();
        let middle = |x: i32, y: i32| ((DVec2::new(x.into(), y.into()) + 0.5) * step).as_ivec2();
        for (band, facets) in bands {
            for y in (0..self.size.y).filter(|&y| band.rows().contains(&middle(0, y).y)) {
                for x in 0..self.size.x {
                    let sample = band.samples[band.index(middle(x, y))];
                    if is_facet(sample) {
                        let draw = &frame.draws.list[facets.list[sample as usize].draw() as usize];
                        self.instances[(y * self.size.x + x) as usize] = draw.instance;
                    }
                }
            }
        }
    }

    /// The cells of the pane that are known.
    pub fn region(&self) -> Region {
        Region { start: self.first, end: self.first + self.size }
    }

    /// The number of the instance whose opaque surface shows in a cell of the pane.
    #[inline]
    pub fn at(&self, cell: IVec2) -> Option<usize> {
        let at = cell - self.first;
        let is_known = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all();
        let instance = if is_known { self.instances[(at.y * self.size.x + at.x) as usize] } else { NOBODY };
        (instance != NOBODY).then_some(instance as usize)
    }
}
