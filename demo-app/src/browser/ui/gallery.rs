//! A grid of thumbnails: the gallery, in which the selected one is the live view, or what a folder holds.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::theme::Theme;
use super::{list, message};
use crate::browser::layout::gallery::Tiles;
use crate::browser::state::State;
use crate::browser::state::peek::Peek;
use crate::browser::state::viewer::Status;
use crate::browser::worker::thumbnails::Picture;
use crate::files::catalog::{self, Entry};
use crate::{names, text};

pub fn draw(frame: &mut Frame, state: &State, theme: &Theme, tiles: &Tiles) {
    if tiles.places.is_empty() {
        message::draw(frame, list::why_empty(&state.browser), theme.muted, tiles.area);
    }
    for ((place, tile), entry) in tiles.iter().zip(state.browser.shown_in(tiles.places.clone())) {
        let is_selected = place == state.browser.cursor();
        let name = names::distinct(&entry.name, state.browser.names_near(place), room_in(tile));
        frame.render_widget(border(state, theme, entry, name, is_selected, tile), tile);
        draw_picture(frame, state, theme, entry, is_selected, tile.inner(Margin::new(1, 1)));
    }
}

pub fn draw_peek(frame: &mut Frame, state: &State, theme: &Theme, peek: &Peek, tiles: &Tiles) {
    match &peek.listing {
        Some(Err(cause)) => message::draw(frame, cause, theme.error, tiles.area),
        Some(Ok(entries)) if entries.is_empty() => message::draw(frame, "No models here", theme.muted, tiles.area),
        _ => {}
    }
    let lister = state.lister();
    for ((place, tile), entry) in tiles.iter().zip(peek.entries()) {
        let others = catalog::near(peek.entries(), place).iter().map(|other| &*other.name);
        let name = names::distinct(&entry.name, others, room_in(tile));
        frame.render_widget(border(state, theme, entry, name, false, tile), tile);
        let picture = tile.inner(Margin::new(1, 1));
        match lister.is_light(entry) {
            true => draw_picture(frame, state, theme, entry, false, picture),
            false => message::draw(frame, &entry.size.map(text::bytes).unwrap_or_default(), theme.muted, picture),
        }
    }
}

/// For a text in its border.
fn room_in(tile: Rect) -> usize {
    usize::from(tile.width).saturating_sub(4)
}

/// It has the name below, and the captions above.
fn border(state: &State, theme: &Theme, entry: &Entry, name: String, is_selected: bool, tile: Rect) -> Block<'static> {
    let (border_style, name_style) = match (is_selected, entry.source()) {
        (true, _) => (theme.accent.bold(), theme.selected),
        (false, None) => (theme.border, Style::reset().patch(theme.accent)),
        (false, Some(_)) => (theme.border, Style::reset()),
    };
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(border_style);
    let block = block.title_bottom(Line::styled(format!(" {name} "), name_style).centered());
    let Some([size, count]) = state.gallery.get(&entry.target).map(|thumbnail| &thumbnail.captions) else {
        return block;
    };
    // In a narrow tile they do without the blanks at their outer ends.
    let pad = if text::width(size) + text::width(count) + 3 <= room_in(tile) { " " } else { "" };
    let size = text::shortened(size, (room_in(tile) + 1).saturating_sub(text::width(count)));
    let caption = |text: &str| {
        Line::styled(if text.is_empty() { String::new() } else { format!("{pad}{text}{pad}") }, theme.muted)
    };
    block.title(caption(&size)).title(caption(count).right_aligned())
}

fn draw_picture(frame: &mut Frame, state: &State, theme: &Theme, entry: &Entry, is_selected: bool, area: Rect) {
    let is_live = is_selected && state.viewer.current().is_some_and(|loaded| Some(&loaded.source) == entry.source());
    match (state.gallery.get(&entry.target).map(|thumbnail| &thumbnail.picture), &state.viewer.status) {
        _ if is_live => frame.render_widget(&state.viewer.view, area),
        (Some(Ok(Picture::Image(_))), _) => frame.render_widget(state.gallery.view(&entry.target), area),
        (Some(Ok(Picture::Cells(cells))), _) => {
            for (at, cell) in area.positions().zip(&cells.content).filter(|_| cells.area.as_size() == area.as_size()) {
                frame.buffer_mut()[at].clone_from(cell);
            }
        }
        (Some(Err(cause)), _) => message::draw(frame, cause, theme.error, area),
        (None, Status::Loading(share, _)) if is_selected => {
            message::draw_progress(frame, theme, "Loading", *share, area)
        }
        (None, _) => message::draw(frame, "…", theme.muted, area),
    }
}
