//! Cells that hold both a fine line and some of a surface.
//!
//! A block glyph would make the line as thick as a block, or lose it. So it stays in braille, and
//! the surface becomes the cell's background.

use glam::{IVec2, Vec4};

use crate::cells::fitted::FittedCell;
use crate::cells::glyph::Glyph;
use crate::cells::samples::CellSamples;
use crate::color::Rgb;
use crate::raster::buffers::sample::{EMPTY, GRID, KIND, STROKE, Sample};
use crate::simd::lanes::set_bits;

/// `line_kind` is that of the samples that become dots. There must be some, and a sample for each dot.
pub(crate) fn fit(samples: &CellSamples, line_kind: Sample, background: Option<Rgb>) -> FittedCell {
    let mut line = LevelSum::default();
    let mut surface = LevelSum::default();
    let mut pattern = 0;
    let mut empty = 0;
    let is_surface = |sample: Sample| (sample != EMPTY) & (sample & KIND != line_kind) & (sample & KIND != GRID);
    let IVec2 { x: width, y: height } = samples.grid;
    for (y, row) in (0..height).zip(samples.samples.chunks(samples.stride)) {
        for (x, &sample) in (0..width).zip(row) {
            let is_line = sample & KIND == line_kind;
            line.add(sample, is_line.into());
            surface.add(sample, is_surface(sample).into());
            empty += u32::from(sample == EMPTY);
            pattern |= u8::from(is_line) << (2 * ((4 * y) >> height.ilog2()) + ((2 * x) >> width.ilog2()));
        }
    }
    // The sample that a line spares in each of its dots stands for all that is behind that dot.
    let dot = samples.grid / IVec2::new(2, 4);
    let hidden = dot.element_product() as u32 - 1;
    for number in set_bits(pattern.into()).filter(|_| line_kind == STROKE) {
        let first = IVec2::new(number as i32 % 2, number as i32 / 2) * dot;
        let spared = samples.samples[first.y as usize * samples.stride + first.x as usize];
        surface.add(spared, hidden * u32::from(is_surface(spared)));
        empty += hidden * u32::from(spared == EMPTY);
    }
    let line = line.unpacked();
    let surface = surface.unpacked();
    let empty = empty as f32;
    let mean = |sum: Vec4| Rgb::from_levels(sum.truncate() / sum.w);
    let glyph = Glyph::braille(pattern);
    let inside = mean(line);
    match background {
        _ if surface.w == 0.0 => FittedCell::over(glyph, inside),
        Some(background) => {
            FittedCell::Split { glyph, inside, outside: mean(surface + background.levels().extend(1.0) * empty) }
        }
        None if surface.w >= empty => FittedCell::Split { glyph, inside, outside: mean(surface) },
        None => FittedCell::over(glyph, inside),
    }
}

/// Sums of red, blue and green, and a count, in 16 bits each.
#[derive(Default)]
struct LevelSum(u64);

impl LevelSum {
    #[inline]
    fn add(&mut self, sample: Sample, times: u32) {
        let spread = u64::from(sample & 0x00ff_00ff) | u64::from(sample & 0xff00) << 24 | 1 << 48;
        self.0 += spread * u64::from(times);
    }

    /// Red, green, blue and the count.
    fn unpacked(self) -> Vec4 {
        Vec4::from([0, 32, 16, 48].map(|shift| f32::from((self.0 >> shift) as u16)))
    }
}
