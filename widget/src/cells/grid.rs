//! The cells of the last frame, kept so that an unchanged scene is only copied.

use std::ops::Range;

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::encode::{CellRun, Encoder};
use super::fitted::FittedCell;
use super::low_bandwidth::ByteSaver;
use super::samples::CellSamples;
use super::write::Writer;
use crate::color::Rgb;
use crate::raster::buffers::picture::Picture;

/// Enough rows at a time that handing them to a thread costs nothing.
const ROWS_AT_A_TIME: usize = 8;
/// About 15 kB, which hold up a slow link no longer than a moving frame does.
const CELLS_REFINED_AT_ONCE: usize = 1000;

#[derive(Debug, Default)]
pub(crate) struct CellGrid {
    now: Vec<Row>,
    before: Vec<Row>,
    /// Whether some cells are other than their best fit, and were in the frame before.
    is_inexact: bool,
    was_inexact: bool,
}

/// Some cells in a row. All others are blank.
#[derive(Debug, Default)]
struct Row {
    first: usize,
    cells: Vec<FittedCell>,
}

impl Row {
    fn columns(&self) -> Range<usize> {
        self.first..self.first + self.cells.len()
    }

    fn get(&self, column: usize) -> FittedCell {
        self.cells.get(column.wrapping_sub(self.first)).copied().unwrap_or_default()
    }
}

impl CellGrid {
    pub fn encode(&mut self, picture: &Picture, encoder: &Encoder) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.was_inexact = std::mem::take(&mut self.is_inexact);
        for rows in [&mut self.now, &mut self.before] {
            rows.resize_with(picture.tiles.y as usize, Row::default);
            rows.iter_mut()
                .for_each(|row| row.cells.reserve((picture.tiles.x as usize).saturating_sub(row.cells.len())));
        }
        let chunks = (0..).step_by(ROWS_AT_A_TIME).zip(self.now.chunks_mut(ROWS_AT_A_TIME));
        picture.threads.for_each(chunks, |(top, rows)| {
            encoder.rows(&mut (top..).zip(rows).map(|(y, row)| {
                let columns = picture.drawn_tiles(y);
                let first = IVec2::new(columns.start as i32, y);
                row.first = columns.start;
                row.cells.resize(columns.len(), FittedCell::Blank);
                let run = CellRun { samples: picture.samples_from(first), stride: picture.buffers.stride(), first };
                (run, &mut row.cells[..])
            }));
        });
    }

    /// Lets cells of the picture just encoded keep or share colours, to save bytes. Returns
    /// whether any is now other than its best fit.
    pub fn save_bytes(&mut self, picture: &Picture, behind: Rgb) -> bool {
        let mut saver = ByteSaver::new(behind);
        let stride = picture.buffers.stride();
        let grid = picture.samples_per_tile;
        for (y, (row, before)) in (0..).zip(self.now.iter_mut().zip(&self.before)) {
            for (x, cell) in row.columns().zip(&mut row.cells) {
                let samples = CellSamples { samples: picture.samples_from(IVec2::new(x as i32, y)), stride, grid };
                let best = std::mem::replace(cell, saver.choose(*cell, before.get(x), &samples));
                self.is_inexact |= best != *cell;
            }
        }
        self.is_inexact
    }

    /// For the same picture as in the last frame: leaves some of the cells that saved bytes as they were, if there are
    /// many. Returns whether it did.
    pub fn refine_in_part(&mut self) -> bool {
        let mut refined = 0;
        for (row, before) in self.now.iter_mut().zip(&self.before).filter(|_| self.was_inexact) {
            for (x, cell) in row.columns().zip(&mut row.cells) {
                refined += usize::from(*cell != before.get(x));
                if refined > CELLS_REFINED_AT_ONCE {
                    *cell = before.get(x);
                }
            }
        }
        self.is_inexact = refined > CELLS_REFINED_AT_ONCE;
        self.is_inexact
    }

    /// For a frame that shows something else in their place.
    #[cfg(feature = "pixels")]
    pub fn pass_over(&mut self) {
        self.is_inexact = false;
    }

    /// The mean colour of a cell that the scene fills.
    pub fn color_at(&self, cell: IVec2) -> Option<Rgb> {
        match self.now.get(cell.y as usize)?.get(cell.x as usize) {
            FittedCell::Flat(color) => Some(color),
            FittedCell::Split { glyph, inside, outside } => {
                Some(Rgb::from_levels(outside.levels().lerp(inside.levels(), glyph.filled_share())))
            }
            FittedCell::Blank | FittedCell::Over { .. } => None,
        }
    }

    /// `area` lies within `buffer`, and is the one that the picture was made for.
    pub fn write(&self, writer: &Writer, area: Rect, buffer: &mut Buffer) {
        for (row, y) in self.now.iter().zip(area.top()..area.bottom()) {
            let start = buffer.index_of(area.x, y);
            let (left, rest) = buffer.content[start..start + usize::from(area.width)].split_at_mut(row.first);
            let (middle, right) = rest.split_at_mut(row.cells.len());
            middle.iter_mut().zip(&row.cells).for_each(|(cell, &fitted)| writer.write(cell, fitted));
            left.iter_mut().for_each(|cell| writer.clear(cell));
            right.iter_mut().for_each(|cell| writer.clear(cell));
        }
    }
}
