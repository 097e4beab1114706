//! The view as square pixels.

use glam::{DVec2, IVec2, Vec2};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Rect, Size};

use super::Viewport3D;
use super::content::Content;
use super::frame::Frame;
use super::overlays::labels::MARKERS;
use super::text::ink::Paper;
use crate::canvas::Image;
use crate::cells::write::Writer;
use crate::raster::plan::Plan;
use crate::raster::target::{Target, Window};
use crate::screen::{Quality, Screen};

/// Without labels, what is measured in cells, such as the axis gizmo, takes a cell to be this many pixels high.
const PIXELS_PER_ROW: i32 = 16;

/// # Images
impl Viewport3D {
    /// Draws the view in square pixels, fitted as a pane of that shape would be.
    ///
    /// Sides are kept within 1 to [`Image::MAX_SIDE`]. Without a background, uncovered pixels
    /// are clear. Labels and other text are left out: [`Self::render_labeled_image`] has them.
    #[must_use]
    pub fn render_image(&mut self, width: u32, height: u32) -> Image {
        self.image([width, height], None)
    }

    /// Like [`Self::render_image`], with the labels, the dimensions and all other text. They are laid out
    /// as if the image were a pane of so many `cells`, and written as by [`Image::draw_buffer`].
    ///
    /// ```
    /// # use ratatui_viewport3d::{Mesh, Viewport3D};
    /// let mut view = Viewport3D::new().with_model(Mesh::cube(20.0)).with_dimensions(true);
    /// let image = view.render_labeled_image(320, 240, (32, 12));
    /// ```
    #[must_use]
    pub fn render_labeled_image(&mut self, width: u32, height: u32, cells: impl Into<Size>) -> Image {
        // A cell needs a pixel.
        let Size { width: columns, height: rows } = cells.into();
        let most = |side: u32| side.min(Image::MAX_SIDE) as u16;
        let pane = Rect::new(0, 0, columns.min(most(width)), rows.min(most(height)));
        self.image([width, height], Some(pane).filter(|pane| !pane.is_empty()))
    }

    fn image(&self, sides: [u32; 2], text_pane: Option<Rect>) -> Image {
        let size = IVec2::from(sides.map(|side| side.clamp(1, Image::MAX_SIDE) as i32));
        let window = Window { pane: size, offset: IVec2::ZERO, size };
        let target = &match self.settings.quality {
            Quality::Fast => Target::pixels(window, 1),
            Quality::Balanced => Target::pixels(window, 2).coarsely_shaded(),
            Quality::Best => Target::pixels(window, 3),
        };
        let plan = &Plan::new(&self.settings.raster_options(), target);
        let cells = text_pane.map_or(Size::new(1, (size.y / PIXELS_PER_ROW).max(1) as u16), Rect::as_size);
        let mut image = Image { width: size.x as u32, height: size.y as u32, rgba: Vec::new() };

        let content = self.content();
        let memory = &mut *self.memory.lock();
        let frame = memory.image.get_or_insert_default();
        let fitted_to_pane = self.camera.fitting.get();
        frame.prepare(content, plan, &mut memory.fitter, f64::from(size.x) / f64::from(size.y));
        frame.rasterize(content, plan, cells).resolve(self.settings.background, &mut image.rgba);
        if let Some(pane) = text_pane {
            write_text(frame, content, pane, &mut image);
        }
        self.camera.return_to_pane(fitted_to_pane);
        image
    }
}

fn write_text(frame: &mut Frame, content: Content, pane: Rect, image: &mut Image) {
    // The terminal's own glyphs and colours have no bearing on an image.
    let mut settings = *content.settings;
    settings.screen = Screen::default();
    frame.lay_out_text(Content { settings: &settings, ..content }, pane, pane);
    let Frame { labels, picker: Some(picker), .. } = frame else { return };
    let mut text = Buffer::empty(pane);
    let writer = &Writer::new(&settings.screen, None);
    labels.layer.write(Paper { default_ink: None, ..settings.paper(writer) }, &|_| None, &mut text);
    // A marker leaves its cell for the very point that it marks, and a dimension for a place just clear of its line.
    let cells = DVec2::new(pane.width.into(), pane.height.into());
    let backdrop = picker.plan.backdrop;
    let corner_at =
        |point| Some(((picker.lens.project(point)?.0 * DVec2::new(0.5, -0.5) + 0.5) * cells - 0.5).as_vec2());
    let mut moved = Vec::new();
    for (point, at) in labels.anchors() {
        let corner = corner_at(point).filter(|_| text[at].symbol().starts_with(MARKERS));
        moved.extend(corner.map(|corner| (corner, std::mem::take(&mut text[at]))));
    }
    for (run, line) in &labels.dimensions {
        let (Some(middle), width) = (corner_at(line.middle()), f32::from(run.width)) else { continue };
        let start = middle + if line.is_upright { Vec2::new(-width, 0.0) } else { Vec2::new((1.0 - width) / 2.0, 0.6) };
        let start = start.min(cells.as_vec2() - Vec2::new(width, 1.0)).max(Vec2::ZERO);
        moved.extend(
            run.positions().map(|at| (start + Vec2::X * f32::from(at.x - run.x), std::mem::take(&mut text[at]))),
        );
    }
    image.draw_cells(&mut moved.iter().map(|(corner, cell)| (*corner, cell)), pane.as_size(), backdrop);
    image.draw_buffer(&text, backdrop);
}
