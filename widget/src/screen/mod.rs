//! What the terminal can show.
//!
//! A [`Screen`] holds the [shape of a cell](CellAspect), the [glyphs](Glyphs) that the font has, and the
//! [number of colours](ColorDepth). `TerminalProfile::detect().screen()` finds them. Without that, a viewport assumes cells
//! twice as high as wide, block glyphs and true colour.
//!
//! ```
//! use ratatui_viewport3d::screen::{ColorDepth, Glyphs, Screen};
//!
//! let serial_line = Screen::default().with_glyphs(Glyphs::Ascii).with_color_depth(ColorDepth::None);
//! let view = ratatui_viewport3d::Viewport3D::new().with_screen(serial_line);
//! ```

pub(crate) mod aspect;
pub(crate) mod route;

use glam::IVec2;

pub use self::aspect::{AspectError, CellAspect};
use self::route::Route;
use crate::basics::choice::choice;
use crate::color::{OptionalColor, Rgb};

choice! {
    /// The characters that a picture is made of.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Glyphs, Viewport3D};
    /// let view = Viewport3D::new().with_glyphs(Glyphs::Braille);
    /// ```
    #[derive(Default)]
    Glyphs {
        /// Printable ASCII: by shape at edges, by density inside.
        Ascii = "ascii",
        /// Half blocks, which every terminal font has.
        Half = "half",
        /// Quadrants and eighth blocks, which nearly every font has.
        #[default]
        Blocks = "blocks",
        /// Those of `Blocks`, and 2x3 mosaics from Unicode 13.
        Sextant = "sextant",
        /// Those of `Blocks`, and 2x4 mosaics from Unicode 16.
        Octant = "octant",
        /// Braille dots, dithered where shaded.
        Braille = "braille",
        /// Real pixels. Without the `pixels` feature, or on a [`Screen`] that has no
        /// [`PixelProtocol`], other glyphs [stand in](Screen::with_pixel_fallback).
        Pixels = "pixels",
    }
}

impl Glyphs {
    /// The dots that a glyph of the set can switch on and off.
    pub(crate) fn dots(self) -> IVec2 {
        match self {
            Self::Half => IVec2::new(1, 2),
            Self::Blocks | Self::Pixels => IVec2::new(2, 2),
            Self::Sextant => IVec2::new(2, 3),
            Self::Ascii | Self::Octant | Self::Braille => IVec2::new(2, 4),
        }
    }

    pub(crate) fn is_mosaic(self) -> bool {
        match self {
            Self::Half | Self::Blocks | Self::Sextant | Self::Octant | Self::Pixels => true,
            Self::Ascii | Self::Braille => false,
        }
    }
}

choice! {
    /// How many colours a terminal shows.
    ///
    /// ```
    /// # use ratatui_viewport3d::screen::ColorDepth;
    /// # use ratatui_viewport3d::Viewport3D;
    /// let view = Viewport3D::new().with_color_depth(ColorDepth::Ansi256);
    /// ```
    #[derive(Default)]
    ColorDepth {
        /// 24-bit colour.
        #[default]
        TrueColor = "truecolor",
        /// The xterm palette.
        Ansi256 = "256",
        /// The sixteen named colours.
        Ansi16 = "16",
        /// No colour: the glyphs alone carry the picture.
        None = "none",
    }
}

choice! {
    /// How finely each cell, or each pixel, is sampled.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Quality, Viewport3D};
    /// let cheapest = Viewport3D::new().with_quality(Quality::Fast);
    /// ```
    #[derive(Default)]
    Quality {
        /// One sample for each half block, quadrant, dot or pixel.
        Fast = "fast",
        /// 4x8 samples in a cell, and 2x2 in a pixel at rest. Unless there are outlines, each surface is
        /// shaded once in 2x2 of them.
        #[default]
        Balanced = "balanced",
        /// 8x16 samples in a cell, 2x2 in a pixel of a pane, and 3x3 in one of an [`Image`](crate::viewport::Image).
        Best = "best",
    }
}

choice! {
    /// Where a font's block glyphs stop short of their cell, which leaves hairlines between rows.
    /// That is common in xterm, and differs from one font size to the next.
    ///
    /// ```
    /// # use ratatui_viewport3d::screen::Seams;
    /// # use ratatui_viewport3d::Screen;
    /// let screen = Screen::default().with_seams(Seams::Above);
    /// ```
    #[derive(Default)]
    Seams {
        /// Blocks fill their cells.
        #[default]
        None = "none",
        /// At the top. Only blocks that keep off it are used, which costs little.
        Above = "above",
        /// At the bottom. Only blocks that keep off it are used, which leaves few more than halves.
        Below = "below",
    }
}

choice! {
    /// A way to send pixels to a terminal.
    ///
    /// ```
    /// # use ratatui_viewport3d::screen::PixelProtocol;
    /// # use ratatui_viewport3d::{Glyphs, Screen};
    /// // For an app that asks the terminal by itself.
    /// let screen = Screen::default()
    ///     .with_pixels(PixelProtocol::Kitty, [9, 19])
    ///     .with_glyphs(Glyphs::Pixels)
    ///     .with_pixel_fallback(Glyphs::Sextant);
    /// assert_eq!(screen.without_pixels().glyphs(), Glyphs::Sextant);
    /// ```
    PixelProtocol {
        /// kitty's graphics protocol, with Unicode placeholders.
        Kitty = "kitty",
        /// DEC sixel.
        Sixel = "sixel",
        /// iTerm2's inline images.
        Iterm2 = "iterm2",
        /// kitty's graphics protocol, with the image placed at the cursor: for Konsole, which has no placeholders.
        KittyPlaced = "kitty-placed",
    }
}

/// What a terminal can show, and the shape of its cells.
///
/// The default is safe on most terminals: an aspect of 2, [`Glyphs::Blocks`] and true colour.
/// With the `terminal` feature, `TerminalProfile::detect` finds the right values.
///
/// ```
/// # use ratatui_viewport3d::screen::ColorDepth;
/// # use ratatui_viewport3d::{Glyphs, Screen, Viewport3D};
/// let screen = Screen::default().with_glyphs(Glyphs::Half).with_color_depth(ColorDepth::Ansi256);
/// let view = Viewport3D::new().with_screen(screen);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Screen {
    cell_aspect: CellAspect,
    glyphs: Glyphs,
    color_depth: ColorDepth,
    backdrop: Option<Rgb>,
    fine_lines: bool,
    seams: Seams,
    pixels: Option<(PixelProtocol, [u16; 2])>,
    /// Never `Pixels`.
    pixel_fallback: Glyphs,
    image_limit: Option<usize>,
    pub(crate) route: Route,
}

impl Screen {
    /// Sets the shape of a cell.
    #[must_use]
    pub fn with_cell_aspect(self, cell_aspect: CellAspect) -> Self {
        Self { cell_aspect, ..self }
    }

    /// Sets the glyph set.
    #[must_use]
    pub fn with_glyphs(self, glyphs: Glyphs) -> Self {
        Self { glyphs, ..self }
    }

    /// Sets how many colours are used.
    #[must_use]
    pub fn with_color_depth(self, color_depth: ColorDepth) -> Self {
        Self { color_depth, ..self }
    }

    /// States the terminal's own background colour. It is never painted, but silhouettes and
    /// see-through surfaces blend into it, and on a light one dots and lines turn dark.
    #[must_use]
    pub fn with_backdrop(self, backdrop: impl OptionalColor) -> Self {
        Self { backdrop: backdrop.into_rgb(), ..self }
    }

    /// Lets lines that stand alone use braille, which is much thinner than a block.
    #[must_use]
    pub fn with_fine_lines(self, fine_lines: bool) -> Self {
        Self { fine_lines, ..self }
    }

    /// States where the font's blocks leave a gap, so that glyphs and colours are chosen to hide it.
    #[must_use]
    pub fn with_seams(self, seams: Seams) -> Self {
        Self { seams, ..self }
    }

    /// States that the terminal shows pixels, and the width and height of a cell in them.
    #[must_use]
    pub fn with_pixels(self, protocol: PixelProtocol, cell_size: [u16; 2]) -> Self {
        Self { pixels: Some((protocol, cell_size.map(|side| side.clamp(1, 256)))), ..self }
    }

    /// Sets the glyphs that stand in for [`Glyphs::Pixels`] wherever an image cannot be shown, or
    /// would be too slow. They are `Blocks` at first.
    #[must_use]
    pub fn with_pixel_fallback(self, glyphs: Glyphs) -> Self {
        if glyphs == Glyphs::Pixels { self } else { Self { pixel_fallback: glyphs, ..self } }
    }

    /// Sets the most bytes that one image may take, so that it does not hold up a slow link. A larger one is sent with
    /// fewer colours or pixels, and if that is not enough, glyphs stand in. There is no limit at first. With one, popups
    /// need a [`Compositor`](crate::viewport::Compositor) in kitty too.
    #[must_use]
    pub fn with_image_limit(self, bytes: impl Into<Option<usize>>) -> Self {
        Self { image_limit: bytes.into(), ..self }
    }

    /// The same screen with glyphs in place of [`Glyphs::Pixels`], as for a picture that is copied as text.
    #[must_use]
    pub fn without_pixels(self) -> Self {
        if self.glyphs == Glyphs::Pixels { self.with_glyphs(self.pixel_fallback) } else { self }
    }

    /// The shape of a cell.
    #[must_use]
    pub fn cell_aspect(&self) -> CellAspect {
        self.cell_aspect
    }

    /// The glyph set that was asked for.
    #[must_use]
    pub fn glyphs(&self) -> Glyphs {
        self.glyphs
    }

    /// How many colours are used.
    #[must_use]
    pub fn color_depth(&self) -> ColorDepth {
        self.color_depth
    }

    /// The terminal's own background colour, if known.
    #[must_use]
    pub fn backdrop(&self) -> Option<Rgb> {
        self.backdrop
    }

    /// Whether lines that stand alone use braille.
    #[must_use]
    pub fn fine_lines(&self) -> bool {
        self.fine_lines
    }

    /// Where the font's blocks leave a gap.
    #[must_use]
    pub fn seams(&self) -> Seams {
        self.seams
    }

    /// How [`Glyphs::Pixels`] would be sent; `None` if it would fall back to glyphs.
    #[must_use]
    pub fn pixel_protocol(&self) -> Option<PixelProtocol> {
        self.pixels().map(|(protocol, _)| protocol)
    }

    /// The width and height of a cell in pixels, as [`Self::with_pixels`] stated them.
    #[must_use]
    pub fn cell_size(&self) -> Option<[u16; 2]> {
        self.pixels.map(|(_, size)| size)
    }

    /// The glyphs that stand in for [`Glyphs::Pixels`].
    #[must_use]
    pub fn pixel_fallback(&self) -> Glyphs {
        self.pixel_fallback
    }

    /// The most bytes that one image may take.
    #[must_use]
    pub fn image_limit(&self) -> Option<usize> {
        self.image_limit
    }

    pub(crate) fn pixels(&self) -> Option<(PixelProtocol, [u16; 2])> {
        self.pixels.filter(|_| cfg!(feature = "pixels") && self.color_depth != ColorDepth::None)
    }
}
