//! What a frame is drawn into.
//!
//! Samples come in *tiles*, which later become cells or pixels. Lines and points are drawn in
//! *dots*: the blocks of samples that a glyph can switch on and off.

use glam::{IVec2, Vec2};

/// The most samples in an image, and along its side. A larger one gets fewer for each pixel.
const MOST_SAMPLES: i32 = 1 << 26;
const LONGEST_SIDE: i32 = 1 << 14;

/// About the model's share of an ordinary window. Such a frame takes well under a millisecond.
const MOST_CELLS_OF_A_SMALL_PANE: i32 = 3000;

/// What a tile becomes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tile {
    Cell,
    Pixel,
}

/// How finely surfaces are shaded. Their coverage is always found for each sample.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShadingRate {
    Samples,
    /// Once for each surface in 2x2 samples, as multisampling does.
    Quads,
}

/// How a line leaves a cell the colour of what is behind it. Braille dots cover little of a cell, so without that colour,
/// dense lines would punch holes into a surface.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LinesOnSurfaces {
    /// It need not: its samples are shown as they are.
    Covering,
    /// It leaves the first sample of each dot as it is.
    Sparing,
    /// A dot has no sample to spare, so over a surface it becomes a part of that.
    Merged,
}

/// The part of a pane that is wanted, in tiles.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Window {
    /// The size of the whole pane, which the view fills.
    pub pane: IVec2,
    pub offset: IVec2,
    pub size: IVec2,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Target {
    pub tile: Tile,
    pub window: Window,
    pub samples_per_tile: IVec2,
    pub shading_rate: ShadingRate,
    /// The dots of lines that stand alone, and of those drawn over a surface.
    pub line_dots: Dots,
    pub edge_dots: Dots,
    pub lines_on_surfaces: LinesOnSurfaces,
    /// The dots that the points of a dense cloud are made of, and those that a glyph can show one by one.
    pub point_dots: Dots,
    pub glyph_dots: Dots,
    /// How many samples wide a point of size 1 is.
    pub point_unit: f32,
}

impl Target {
    /// One tile for each cell. `glyph_dots` are those of the glyph set; with `braille_lines`, lines
    /// that stand alone get the dots of braille instead.
    pub fn cells(window: Window, samples_per_tile: IVec2, glyph_dots: IVec2, braille_lines: bool) -> Self {
        let braille = Dots::new(IVec2::new(2, 4), samples_per_tile);
        let own = Dots::new(glyph_dots, samples_per_tile);
        Self {
            tile: Tile::Cell,
            window,
            samples_per_tile,
            shading_rate: ShadingRate::Samples,
            line_dots: if braille_lines { braille } else { own },
            edge_dots: braille,
            lines_on_surfaces: LinesOnSurfaces::Covering,
            point_dots: if samples_per_tile.y >= 4 { braille } else { own },
            // The thirds of a sextant do not end on samples, but its set has quadrants too.
            glyph_dots: if samples_per_tile.y % glyph_dots.y == 0 {
                own
            } else {
                Dots::new(IVec2::splat(2), samples_per_tile)
            },
            point_unit: samples_per_tile.x as f32 / 8.0,
        }
    }

    /// One tile for each pixel, with up to `side` by `side` samples in it.
    pub fn pixels(window: Window, side: i32) -> Self {
        let fits = |side: &i32| {
            window.size.element_product() <= MOST_SAMPLES / (side * side)
                && window.size.max_element() * side <= LONGEST_SIDE
        };
        let samples_per_tile = IVec2::splat((1..=side).rfind(fits).unwrap_or(1));
        let dots = Dots::new(IVec2::ONE, samples_per_tile);
        // A line is a pixel wide, but moves by the sample, which smooths it.
        let pen = Dots { size: dots.size, overlap: dots.size - 1, ..Dots::new(samples_per_tile, samples_per_tile) };
        Self {
            tile: Tile::Pixel,
            window,
            samples_per_tile,
            shading_rate: ShadingRate::Samples,
            line_dots: pen,
            edge_dots: pen,
            lines_on_surfaces: LinesOnSurfaces::Covering,
            point_dots: dots,
            glyph_dots: dots,
            point_unit: samples_per_tile.x as f32,
        }
    }

    /// For cells that show lines in braille, on a background of the surface's colour.
    pub fn with_lines_over_colors(self) -> Self {
        let has_room = self.line_dots.size != IVec2::ONE;
        Self { lines_on_surfaces: if has_room { LinesOnSurfaces::Sparing } else { LinesOnSurfaces::Merged }, ..self }
    }

    /// Shades by the quad, if tiles are made of whole ones.
    pub fn coarsely_shaded(self) -> Self {
        if self.samples_per_tile % 2 == IVec2::ZERO { Self { shading_rate: ShadingRate::Quads, ..self } } else { self }
    }

    /// In a small pane each cell counts and time is to spare, so shading takes more care.
    pub fn is_small_pane(&self) -> bool {
        self.tile == Tile::Cell && self.window.pane.x.saturating_mul(self.window.pane.y) <= MOST_CELLS_OF_A_SMALL_PANE
    }

    /// Of the window.
    #[inline]
    pub fn samples(&self) -> IVec2 {
        self.window.size * self.samples_per_tile
    }

    pub fn pane_samples(&self) -> IVec2 {
        self.window.pane * self.samples_per_tile
    }
}

/// A division of tiles into dots.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Dots {
    pub per_tile: IVec2,
    pub per_sample: Vec2,
    /// The size of a dot in samples, rounded up.
    pub size: IVec2,
    /// How many samples a dot shares with the next.
    pub overlap: IVec2,
    /// From one dot to the next, in fixed point. Thirds of a cell do not end on samples.
    pitch: IVec2,
}

impl Dots {
    const PITCH_BITS: u32 = 16;

    fn new(per_tile: IVec2, samples_per_tile: IVec2) -> Self {
        let per_tile = per_tile.min(samples_per_tile);
        Self {
            per_tile,
            per_sample: per_tile.as_vec2() / samples_per_tile.as_vec2(),
            size: (samples_per_tile + per_tile - 1) / per_tile,
            overlap: IVec2::ZERO,
            pitch: (samples_per_tile << Self::PITCH_BITS) / per_tile,
        }
    }

    /// The samples of all dots from `first` to `last`.
    #[inline]
    pub fn region(&self, first: IVec2, last: IVec2) -> Region {
        let back = self.overlap >> 1;
        Region { start: self.start(first) - back, end: self.start(last + 1) + self.overlap - back }
    }

    /// The first sample of a dot.
    #[inline]
    pub fn start(&self, dot: IVec2) -> IVec2 {
        (dot * self.pitch + (1 << (Self::PITCH_BITS - 1))) >> Self::PITCH_BITS
    }
}

/// A rectangle of samples.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Region {
    pub start: IVec2,
    /// One past the last.
    pub end: IVec2,
}

impl Region {
    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self { start: self.start.max(other.start), end: self.end.min(other.end) }
    }

    #[inline(always)]
    pub fn grown(self, margin: IVec2) -> Self {
        Self { start: self.start - margin, end: self.end + margin }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.start.x >= self.end.x) | (self.start.y >= self.end.y)
    }
}
