//! Images in memory: putting several together, and writing cells of text on them.

mod strokes;

use glam::{Vec2, Vec4};
use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::Size;
use ratatui_core::style::{Color, Modifier};

use self::strokes::Strokes;
use crate::color::{OptionalColor, Rgb};

/// Half the width of a stroke, plain and bold, and of the rim around it, in heights of a cell.
const PEN: [f32; 2] = [0.040, 0.052];
const RIM: f32 = 0.085;
/// Dim text is this share of the way to the backdrop.
const DIMMING: f32 = 0.3;

/// Rows of sRGB and alpha bytes, top row first. See [`Viewport3D::render_image`](crate::Viewport3D::render_image).
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Viewport3D};
/// let image = Viewport3D::new().with_model(Mesh::cube(1.0)).render_image(64, 48);
/// let alpha = |x: u32, y: u32| image.rgba[4 * (y * image.width + x) as usize + 3];
/// assert_eq!((alpha(0, 0), alpha(32, 24)), (0, 255));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes for each pixel. Alpha is not multiplied in.
    pub rgba: Vec<u8>,
}

impl Image {
    /// The longest side that an image is made with.
    pub const MAX_SIDE: u32 = 8192;

    /// An image of one colour or, with `None`, a clear one. Sides are kept within 1 to [`Self::MAX_SIDE`].
    #[must_use]
    pub fn new(width: u32, height: u32, background: impl OptionalColor) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, Self::MAX_SIDE));
        Self {
            width,
            height,
            rgba: background.into_rgb().map_or([0; 4], Rgb::opaque).repeat((width * height) as usize),
        }
    }

    /// Replaces the pixels from a column and a row on with those of `other`, as far as they fit.
    pub fn paste(&mut self, other: &Self, left: u32, top: u32) {
        let rows = self.rgba.chunks_mut(4 * self.width.max(1) as usize).skip(top as usize);
        for (row, source) in rows.zip(other.rgba.chunks(4 * other.width.max(1) as usize)) {
            row.iter_mut().skip(4 * left as usize).zip(source).for_each(|(byte, source)| *byte = *source);
        }
    }

    /// Writes the cells of a buffer over the image, spread across all of it. So a title, a border or a
    /// [`ColorLegend`](crate::plot::ColorLegend) can go into a picture. Cells should be twice as high as wide.
    ///
    /// Text without a colour is black or white, whichever reads on `backdrop`, and has a rim of that. The
    /// font has printable ASCII, the signs of measures and light box lines. Anything else is an empty box.
    ///
    /// ```
    /// # use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
    /// # use ratatui_viewport3d::{Image, Rgb};
    /// let (mut image, mut text) = (Image::new(200, 20, None), Buffer::empty(Rect::new(0, 0, 20, 1)));
    /// "Bracket, 12.5 mm".render(text.area, &mut text);
    /// image.draw_buffer(&text, Rgb(255, 255, 255));
    /// ```
    pub fn draw_buffer(&mut self, buffer: &Buffer, backdrop: impl OptionalColor) {
        let columns = usize::from(buffer.area.width).max(1);
        let corner = |index: usize| Vec2::new((index % columns) as f32, (index / columns) as f32);
        let cells = &mut buffer.content.iter().enumerate().map(|(index, cell)| (corner(index), cell));
        self.draw_cells(cells, buffer.area.as_size(), backdrop.into_rgb().unwrap_or(Rgb::LIKELY_BACKDROP));
    }

    /// Each cell comes with its top left corner, in a grid of this size.
    pub(crate) fn draw_cells(&mut self, cells: &mut dyn Iterator<Item = (Vec2, &Cell)>, grid: Size, backdrop: Rgb) {
        let size = Vec2::new(self.width as f32 / f32::from(grid.width), self.height as f32 / f32::from(grid.height));
        let given = Color::into_rgb;
        let mut letters = Vec::new();
        for (corner, cell) in cells {
            let mut ink = given(cell.fg).unwrap_or(backdrop.ink());
            let mut paper = given(cell.bg);
            if cell.modifier.contains(Modifier::REVERSED) {
                (ink, paper) = (paper.unwrap_or(backdrop), Some(ink));
            }
            if cell.modifier.contains(Modifier::DIM) {
                ink = Rgb::from_levels(ink.levels().lerp(backdrop.levels(), DIMMING));
            }
            let character = cell.symbol().chars().next().unwrap_or(' ');
            let block =
                [('█', 0.0, 1.0), ('▀', 0.0, 0.5), ('▄', 0.5, 1.0)].into_iter().find(|block| block.0 == character);
            for (color, top, bottom) in
                paper.map(|paper| (paper, 0.0, 1.0)).into_iter().chain(block.map(|(_, top, bottom)| (ink, top, bottom)))
            {
                let [min, max] =
                    [Vec2::new(0.0, top), Vec2::new(1.0, bottom)].map(|share| ((corner + share) * size).round());
                self.paint([min, max], color, &|_| 1.0);
            }
            if block.is_none() && !character.is_whitespace() {
                let pen = PEN[usize::from(cell.modifier.contains(Modifier::BOLD))] * size.y;
                letters.push((Strokes::new(character, corner * size, size, pen), ink, paper.is_none()));
            }
        }
        // All rims go first, or one would cut into the letter before it.
        for (strokes, ..) in letters.iter().filter(|(strokes, _, is_bare)| *is_bare && !strokes.is_rule) {
            self.paint(strokes.reach(RIM * size.y), backdrop, &|at| strokes.coverage(at, RIM * size.y));
        }
        for (strokes, ink, _) in &letters {
            self.paint(strokes.reach(0.0), *ink, &|at| strokes.coverage(at, 0.0));
        }
    }

    /// Lays a colour over the pixels between two corners, as opaque as `coverage` says for the middle of each.
    fn paint(&mut self, [min, max]: [Vec2; 2], color: Rgb, coverage: &dyn Fn(Vec2) -> f32) {
        let columns = min.x as u32..(max.x.ceil() as u32).min(self.width);
        let rows = min.y as u32..(max.y.ceil() as u32).min(self.height);
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let alpha = coverage(Vec2::new(x as f32, y as f32) + 0.5);
            let pixel = self.rgba.as_chunks_mut::<4>().0.get_mut(y as usize * self.width as usize + x as usize);
            if let Some(pixel) = pixel.filter(|_| alpha > 0.0) {
                let under = Vec4::from(pixel.map(f32::from));
                let left = under.w / 255.0 * (1.0 - alpha);
                let levels = (color.levels() * alpha + under.truncate() * left) / (alpha + left);
                *pixel = levels.extend(255.0 * (alpha + left)).round().to_array().map(|level| level as u8);
            }
        }
    }
}
