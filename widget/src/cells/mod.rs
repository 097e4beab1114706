//! Samples in, a glyph and two colours for each cell out.

mod ascii;
mod braille;
pub(crate) mod encode;
mod fit;
mod glyph;
mod mark;
mod palette;
mod patch;
pub(crate) mod screen;
mod shapes;
#[cfg(test)]
mod tests;
mod thrift;
mod tone;
pub(crate) mod write;

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use self::encode::Encoder;
use self::mark::Mark;
use self::thrift::{Thrift, Truth};
use self::write::Writer;
use crate::color::Rgb;
use crate::raster::{Picture, parallel};

/// The marks of the last frame, kept so that an unchanged scene is only copied.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    now: Marks,
    before: Marks,
}

/// The marks of a rectangle of cells. All others are blank.
#[derive(Debug, Default)]
struct Marks {
    first: IVec2,
    size: IVec2,
    list: Vec<Mark>,
}

impl Marks {
    fn row(&self, y: i32) -> &[Mark] {
        match y - self.first.y {
            row if (0..self.size.y).contains(&row) => {
                &self.list[(row * self.size.x) as usize..][..self.size.x as usize]
            }
            _ => &[],
        }
    }
}

impl Sheet {
    /// `pane` is the most cells that a later picture may have.
    pub fn encode(&mut self, picture: &Picture, encoder: &Encoder, pane: IVec2, in_parallel: bool) {
        std::mem::swap(&mut self.now, &mut self.before);
        for marks in [&mut self.now, &mut self.before] {
            marks.list.reserve((pane.element_product() as usize).saturating_sub(marks.list.len()));
        }
        (self.now.first, self.now.size) = (picture.first_tile, picture.tiles);
        self.now.list.resize(picture.tiles.element_product() as usize, Mark::Blank);

        // Enough rows at a time that handing them out costs nothing.
        const ROWS: usize = 4;
        let (width, row_length) =
            (picture.tiles.x.max(1) as usize, picture.stride * picture.samples_per_tile.y as usize);
        parallel::for_each(in_parallel, self.now.list.chunks_mut(ROWS * width).enumerate(), |(chunk, marks)| {
            for (row, marks) in (chunk * ROWS..).zip(marks.chunks_mut(width)) {
                encoder.row(
                    &picture.samples[row * row_length..],
                    picture.stride,
                    picture.first_tile + IVec2::Y * row as i32,
                    marks,
                );
            }
        });
    }

    /// Lets cells of the picture just encoded keep or share colours, to save bytes.
    pub fn economize(&mut self, picture: &Picture, behind: Rgb) {
        let (mut thrift, grid, width) = (Thrift::default(), picture.samples_per_tile, picture.tiles.x);
        for (index, mark) in (0..).zip(&mut self.now.list) {
            let cell = IVec2::new(index % width, index / width);
            let in_pane = self.now.first + cell;
            let shown = self.before.row(in_pane.y).get((in_pane.x - self.before.first.x) as usize);
            let samples = &picture.samples[(cell.y * grid.y) as usize * picture.stride + (cell.x * grid.x) as usize..];
            *mark = thrift.choose(
                *mark,
                shown.copied().unwrap_or_default(),
                &Truth { samples, stride: picture.stride, grid, behind },
            );
        }
    }

    /// `area` lies within `buffer`, and is the one that the picture was made for.
    pub fn write(&self, writer: &Writer, area: Rect, buffer: &mut Buffer) {
        for (row, y) in (0..).zip(area.top()..area.bottom()) {
            let start = buffer.index_of(area.x, y);
            let cells = &mut buffer.content[start..start + usize::from(area.width)];
            let marks = self.now.row(row);
            let (left, rest) = cells.split_at_mut(if marks.is_empty() { 0 } else { self.now.first.x as usize });
            let (middle, right) = rest.split_at_mut(marks.len());
            middle.iter_mut().zip(marks).for_each(|(cell, &mark)| writer.write(cell, mark));
            left.iter_mut().for_each(|cell| writer.clear(cell));
            right.iter_mut().for_each(|cell| writer.clear(cell));
        }
    }
}
