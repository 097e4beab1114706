//! A frame in one pane of a buffer: as cells, or as an image where the terminal shows those.

pub(crate) mod changes;
#[cfg(feature = "pixels")]
mod pixels;

use std::sync::Arc;

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};

use self::changes::{Areas, Pace, Snapshot};
use super::compositor::Presence;
use super::content::Content;
use super::frame::Frame;
use super::frame::fitter::Fitter;
use super::text::ink::Paper;
use crate::camera::{Camera, Fitting};
use crate::cells::encode::{Encoder, has_braille_lines};
use crate::cells::grid::CellGrid;
use crate::cells::write::Writer;
use crate::color::Rgb;
use crate::raster::options::Coverage;
use crate::raster::plan::Plan;
use crate::raster::target::{Target, Window};
use crate::screen::{ColorDepth, Quality, Screen};

const MOST_COLUMNS: u16 = 2048;
const MOST_ROWS: u16 = 1024;

/// What a pane keeps from one frame to the next.
#[derive(Default)]
pub(super) struct Output {
    pub area: Rect,
    pub frame: Frame,
    /// How the camera was fitted to this pane.
    fitting: Option<Fitting>,
    cells: CellGrid,
    pub presence: Arc<Presence>,
    /// What the cells and the labels show.
    pub shown: Option<Snapshot>,
    changes_in_a_row: u8,
    /// Whether the last frame cut a corner because of its pace.
    is_inexact: bool,
    /// Whether the last frame had no cell to draw in.
    was_empty: bool,
}

impl Output {
    /// Fits the camera to this pane again, if one of another shape has been drawn since.
    pub fn restore_fit(&self, camera: &Camera) {
        if let Some(fitting) = self.fitting.filter(|own| own.pane_shape != camera.fitting.get().pane_shape) {
            camera.return_to_pane(fitting);
        }
    }

    /// Frees its buffers and its models. An image that the terminal holds can still be released.
    pub fn close(&mut self) {
        *self = Self { presence: Arc::clone(&self.presence), ..Self::default() };
    }

    /// `text_area` holds the `pane`.
    pub fn draw(&mut self, content: Content, fitter: &mut Fitter, pane: Rect, text_area: Rect, buffer: &mut Buffer) {
        #[cfg(feature = "pixels")]
        let pane = pixels::without_scrolling(&content.settings.screen, pane, buffer.area);
        let areas = Areas { pane, visible: drawable(pane, buffer), text: drawable(text_area, buffer) };
        self.presence.note_drawn();
        self.area = pane;
        self.was_empty = areas.visible.is_empty();
        if self.was_empty {
            self.shown = None;
            self.frame.picker = None;
            #[cfg(feature = "pixels")]
            self.presence.image.lock().forget();
            return;
        }
        let plan = &Plan::new(&content.settings.raster_options(), &cell_target(content, areas));
        self.restore_fit(content.camera);
        self.frame.prepare(content, plan, fitter, content.settings.shape_of(pane));
        self.fitting = Some(content.camera.fitting.get());

        let now = Snapshot::new(content, areas, self.frame.builds.pending);
        let was_inexact = std::mem::take(&mut self.is_inexact);
        if self.shown.as_ref() != Some(&now) {
            self.changes_in_a_row = self.changes_in_a_row.saturating_add(1);
            let before = self.shown.as_ref();
            let is_streaming = now.is_streaming(before, self.changes_in_a_row);
            self.encode(content, plan, areas, now.pace_since(before), is_streaming);
            self.shown = Some(now);
        } else {
            self.changes_in_a_row = 0;
            if was_inexact {
                self.encode(content, plan, areas, Pace::Still, false);
            }
        }
        let settings = content.settings;
        let writer = Writer::new(&settings.cell_screen(), settings.background).over_painted(settings.painted());
        self.write(settings.paper(&writer), areas.visible, buffer);
    }

    /// Whether a later frame will improve on the last, even if nothing changes.
    pub fn is_refining(&self) -> bool {
        self.shown.as_ref().is_some_and(|shown| self.is_inexact || shown.pending_builds > 0)
    }

    /// Whether a frame of `content` in the same area may differ from the last.
    pub fn is_stale(&self, content: Content) -> bool {
        match &self.shown {
            Some(shown) => !shown.shows(content) || self.is_refining() || content.camera.is_moving(),
            None => !self.was_empty,
        }
    }

    #[cfg(not(feature = "pixels"))]
    fn encode(&mut self, content: Content, plan: &Plan, areas: Areas, pace: Pace, _is_streaming: bool) {
        self.encode_cells(content, plan, areas, pace);
    }

    fn encode_cells(&mut self, content: Content, plan: &Plan, areas: Areas, pace: Pace) {
        let picture = &self.frame.rasterize(content, plan, areas.pane.as_size());
        let screen = &picture_screen(content);
        let encoder = Encoder::new(picture.level, screen, picture.samples_per_tile, content.settings.background);
        self.cells.encode(picture, &encoder.with_cutouts(picture.has_cutouts));
        if pace == Pace::SavingBytes {
            self.is_inexact |= self.cells.save_bytes(picture, plan.backdrop);
        } else if content.settings.low_bandwidth && self.changes_in_a_row == 0 {
            self.is_inexact |= self.cells.refine_in_part();
        }
        self.frame.lay_out_text(content, areas.pane, areas.text);
    }

    /// Writes the picture, and the text over it.
    fn write(&mut self, paper: Paper, visible: Rect, buffer: &mut Buffer) {
        self.frame.labels.layer.note_blanks(paper.writer, buffer);
        #[cfg(feature = "pixels")]
        self.write_with_image(paper, visible, buffer);
        #[cfg(not(feature = "pixels"))]
        {
            self.cells.write(paper.writer, visible, buffer);
            self.frame.labels.layer.write(paper, &|at| self.cell_color_at(at, visible), buffer);
        }
    }

    /// The colour that the last frame filled a cell with, if it did.
    fn cell_color_at(&self, at: Position, visible: Rect) -> Option<Rgb> {
        let cell = visible.contains(at).then(|| IVec2::new((at.x - visible.x).into(), (at.y - visible.y).into()))?;
        self.cells.color_at(cell)
    }
}

/// A target of one tile for each cell of the pane.
fn cell_target(content: Content, Areas { pane, visible, .. }: Areas) -> Target {
    let screen = &picture_screen(content);
    let dots = screen.glyphs().dots();
    // An inclusive outline one fine sample thick would be lost in the fit.
    let is_inclusive = content.settings.raster_options().coverage == Coverage::Inclusive;
    let quality = if is_inclusive { Quality::Fast } else { content.settings.quality };
    let grid = match quality {
        Quality::Fast => dots,
        Quality::Balanced => IVec2::new(4, 8),
        Quality::Best => IVec2::new(8, 16),
    };
    let pair = |x: u16, y: u16| IVec2::new(x.into(), y.into());
    let window = Window {
        pane: pair(pane.width, pane.height),
        offset: pair(visible.x - pane.x, visible.y - pane.y),
        size: pair(visible.width, visible.height),
    };
    let braille_lines = has_braille_lines(screen, grid);
    let mut target = Target::cells(window, grid, dots, braille_lines);
    if braille_lines && screen.glyphs().is_mosaic() && screen.color_depth() != ColorDepth::None {
        target = target.with_lines_over_colors();
    }
    if quality == Quality::Balanced { target.coarsely_shaded() } else { target }
}

/// A print's lines fill its shape, and in braille that would be a dim screen of dots.
fn picture_screen(content: Content) -> Screen {
    /// A print is its scene's subject, so a large scene need not be searched.
    const FIRST_OBJECTS: usize = 8;
    let screen = content.settings.cell_screen();
    let mut objects = content.scene.iter().take(FIRST_OBJECTS);
    screen.with_fine_lines(screen.fine_lines() && objects.all(|(_, object)| object.model().layer_count() == 0))
}

/// The cells of `area` that are in the buffer, and not too many.
fn drawable(area: Rect, buffer: &Buffer) -> Rect {
    let visible = area.intersection(buffer.area);
    Rect { width: visible.width.min(MOST_COLUMNS), height: visible.height.min(MOST_ROWS), ..visible }
}
