//! The buffers of samples, and what the numbers in them mean.
//!
//! Samples come in *tiles*, which later become cells or pixels. Lines and points are drawn in
//! *dots*: the blocks of samples that a glyph can switch on and off.

use std::ops::Range;

use glam::{IVec2, Vec3};

use crate::color::Rgb;

/// Samples handled at once.
pub(crate) const LANES: usize = 8;

/// A finished sample: red in the low byte, then green and blue, and its kind in the high byte.
pub(crate) type Sample = u32;
/// Nothing covers the sample.
pub(crate) const EMPTY: Sample = 0;
/// The kind of a sample on a surface.
pub(crate) const SOLID: Sample = 0xff00_0000;
/// The kind of a sample on a line or a lone point.
pub(crate) const INK: Sample = 0xfe00_0000;
pub(crate) const KIND: Sample = 0xff00_0000;

#[inline]
pub(crate) fn sample(kind: Sample, Rgb(red, green, blue): Rgb) -> Sample {
    kind | u32::from_le_bytes([red, green, blue, 0])
}

#[inline]
pub(crate) fn color_of(sample: Sample) -> Rgb {
    let [red, green, blue, _] = sample.to_le_bytes();
    Rgb(red, green, blue)
}

#[inline]
pub(crate) fn light_of(sample: Sample) -> Vec3 {
    color_of(sample).to_linear()
}

/// A division of tiles into dots.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Dots {
    pub per_tile: IVec2,
    pub samples_per_tile: IVec2,
}

impl Dots {
    pub fn new(per_tile: IVec2, samples_per_tile: IVec2) -> Self {
        Self { per_tile: per_tile.min(samples_per_tile), samples_per_tile }
    }

    /// The first sample of a dot whose coordinates are not negative.
    #[inline]
    pub fn start(&self, dot: IVec2) -> IVec2 {
        (2 * dot * self.samples_per_tile + self.per_tile) / (2 * self.per_tile)
    }

    pub fn per_sample(&self) -> glam::Vec2 {
        self.per_tile.as_vec2() / self.samples_per_tile.as_vec2()
    }

    /// The size of a dot in samples, rounded up.
    pub fn size(&self) -> IVec2 {
        (self.samples_per_tile + self.per_tile - 1) / self.per_tile
    }
}

/// The shape of the buffers. Each row ends in a margin that stays empty, so that vector code may
/// run past the last sample, and look aside from the first.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Extent {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
}

impl Extent {
    pub fn new(size: IVec2, margin: usize) -> Self {
        let (width, height) = (size.x as usize, size.y as usize);
        Self { width, height, stride: (width + margin).next_multiple_of(LANES) + LANES }
    }
}

/// The part of the pane that this frame can touch.
#[derive(Debug, Default)]
pub(crate) struct Canvas {
    pub extent: Extent,
    /// Nearness: larger is nearer, and 0 is empty. It is linear across a triangle on the screen.
    pub depth: Vec<f32>,
    /// What covers each sample, which shading then replaces with its colour.
    pub samples: Vec<Sample>,
}

impl Canvas {
    /// Takes the shape of `extent`, with room for `largest` so that later frames allocate nothing.
    /// The contents are left for each band to clear.
    pub fn reshape(&mut self, extent: Extent, largest: Extent) {
        self.extent = extent;
        let length = largest.stride.max(extent.stride) * largest.height;
        if self.depth.len() < length {
            self.depth = vec![0.0; length];
            self.samples = vec![EMPTY; length];
        }
    }

    pub fn len(&self) -> usize {
        self.extent.stride * self.extent.height
    }
}

/// Some rows of the canvas, for one thread to cover.
pub(crate) struct Strip<'a> {
    pub rows: Range<i32>,
    pub width: i32,
    pub stride: usize,
    pub depth: &'a mut [f32],
    pub samples: &'a mut [Sample],
}

impl Strip<'_> {
    /// The first sample, and the one past the last.
    #[inline(always)]
    pub fn limits(&self) -> [IVec2; 2] {
        [IVec2::new(0, self.rows.start), IVec2::new(self.width, self.rows.end)]
    }

    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y - self.rows.start) as usize * self.stride + x as usize
    }
}

/// The finished depth of the whole canvas.
#[derive(Clone, Copy)]
pub(crate) struct DepthMap<'a> {
    pub extent: Extent,
    pub values: &'a [f32],
}

impl DepthMap<'_> {
    /// The nearness at a sample, or `None` outside the canvas.
    #[inline]
    pub fn get(&self, at: IVec2) -> Option<f32> {
        let (x, y) = (at.x as usize, at.y as usize);
        (x < self.extent.width && y < self.extent.height).then(|| self.values[y * self.extent.stride + x])
    }
}
