//! Draws the view as an image, for terminals that show real pixels.

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};

use super::Output;
use super::changes::{Areas, Pace};
use crate::canvas::Image;
use crate::color::Rgb;
use crate::pixels::format::{Format, Layering};
use crate::pixels::kitty::placeholders::MOST_PLACEHOLDERS;
use crate::pixels::picture::Fidelity;
use crate::raster::plan::Plan;
use crate::raster::target::{Target, Window};
use crate::screen::{PixelProtocol, Quality, Screen};
use crate::viewport::content::Content;
use crate::viewport::text::ink::Paper;

/// In a pane of up to this many pixels, the bands of a draft's few colours are too narrow to see in motion.
const SMALL_PANE: i32 = 160_000;

impl Output {
    /// Makes an image where the screen asks for one and can show it, and otherwise cells.
    pub(super) fn encode(&mut self, content: Content, plan: &Plan, areas: Areas, pace: Pace, is_streaming: bool) {
        let wanted = image_format(&content.settings.screen, areas.visible);
        let mut format = wanted.filter(|format| pace != Pace::SavingBytes && (format.takes_motion() || !is_streaming));
        self.is_inexact = wanted.is_some() && format.is_none();
        let lies_over_glyphs = format.is_some_and(|format| format.layering() == Layering::OverGlyphs);
        if lies_over_glyphs {
            self.encode_cells(content, plan, areas, pace);
            let has_text = self.frame.labels.layer.areas().any(|text| text.intersects(areas.visible));
            format = format.filter(|format| (format.takes_text() || !has_text) && !self.is_inexact);
        }
        match format {
            Some(format) => self.encode_image(content, plan.target.window, areas, format, pace, is_streaming),
            None => self.presence.image.lock().forget(),
        }
        if lies_over_glyphs {
            return;
        }
        let has_image = self.presence.image.lock().format().is_some();
        if has_image {
            self.cells.pass_over();
        } else {
            self.encode_cells(content, plan, areas, pace);
        }
    }

    fn encode_image(
        &mut self,
        content: Content,
        cells: Window,
        areas: Areas,
        format: Format,
        pace: Pace,
        is_streaming: bool,
    ) {
        let settings = content.settings;
        let cell = IVec2::from(format.cell.map(i32::from));
        let window = Window { pane: cells.pane * cell, offset: cells.offset * cell, size: cells.size * cell };
        let is_hurried = pace == Pace::Moving && settings.quality == Quality::Balanced && format.takes_motion();
        let mut target = match settings.quality {
            Quality::Fast => Target::pixels(window, 1),
            Quality::Balanced if is_hurried => Target::pixels(window, 1),
            Quality::Balanced => Target::pixels(window, 2).coarsely_shaded(),
            Quality::Best => Target::pixels(window, 2),
        };
        target.point_unit *= cell.x as f32 / 8.0;
        // Sixel has no partly clear pixels, and cannot erase the last frame by drawing clear ones.
        let background = if format.protocol == PixelProtocol::Sixel { settings.behind() } else { settings.background };
        let plan = &Plan::new(&settings.raster_options(), &target);
        let image = &mut *self.presence.image.lock();
        self.frame.rasterize(content, plan, areas.pane.as_size()).resolve(background, image.rgba_mut());
        if format.layering() != Layering::OverGlyphs {
            self.frame.lay_out_text(content, areas.pane, areas.text);
        }
        // A first frame may be the only one.
        let fidelity =
            if is_streaming && self.shown.is_some() { fidelity_in_motion(format, window.size) } else { Fidelity::Full };
        image.encode(format, fidelity, areas.visible, &mut self.frame.labels.layer.areas());
        self.is_inexact |= is_hurried || fidelity != Fidelity::Full;
    }

    pub(super) fn write_with_image(&self, paper: Paper, visible: Rect, buffer: &mut Buffer) {
        let image = &mut *self.presence.image.lock();
        let has_glyphs = image.format().is_none_or(|format| format.layering() == Layering::OverGlyphs);
        if has_glyphs {
            self.cells.write(paper.writer, visible, buffer);
        }
        image.reserve(buffer);
        let color_at = |at: Position| {
            if has_glyphs {
                return self.cell_color_at(at, visible);
            }
            let [red, green, blue, alpha] = image.pixel_at(at).filter(|_| visible.contains(at))?;
            (alpha == u8::MAX).then_some(Rgb(red, green, blue))
        };
        self.frame.labels.layer.write(paper, &color_at, buffer);
        image.load(visible, buffer);
    }
}

fn fidelity_in_motion(format: Format, size: IVec2) -> Fidelity {
    if format.route.takes_files {
        Fidelity::InFile
    } else if format.route.is_remote || format.route.multiplexer.is_some() || size.element_product() <= SMALL_PANE {
        Fidelity::Draft
    } else {
        Fidelity::Full
    }
}

/// xterm and tmux scroll when a sixel image touches the screen's last row, so such a pane ends above that.
pub(super) fn without_scrolling(screen: &Screen, pane: Rect, whole: Rect) -> Rect {
    let format = image_format(screen, pane.intersection(whole));
    if format.is_some_and(|format| format.protocol == PixelProtocol::Sixel) {
        Rect { height: pane.height.min(whole.bottom().saturating_sub(pane.y).saturating_sub(1)), ..pane }
    } else {
        pane
    }
}

/// If the screen asks for an image, and can show one this large.
fn image_format(screen: &Screen, visible: Rect) -> Option<Format> {
    let format = Format::of(screen)?;
    let size = IVec2::new(visible.width.into(), visible.height.into()) * IVec2::from(format.cell.map(i32::from));
    let largest = format.route.largest_image.map_or(IVec2::MAX, |sides| sides.map(i32::from).into());
    let is_too_large = size.cmpgt(largest.min(IVec2::splat(Image::MAX_SIDE as i32))).any()
        || format.protocol == PixelProtocol::Kitty && visible.width.max(visible.height) > MOST_PLACEHOLDERS;
    (!is_too_large).then_some(format)
}
