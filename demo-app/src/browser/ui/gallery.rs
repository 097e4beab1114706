//! A grid of thumbnails. The selected one is the live view.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::theme::Theme;
use super::{list, message};
use crate::browser::layout::gallery::Tiles;
use crate::browser::state::State;
use crate::browser::state::viewer::Status;
use crate::files::catalog::Entry;
use crate::text;

pub fn draw(frame: &mut Frame, state: &State, theme: &Theme, tiles: &Tiles) {
    if tiles.places.is_empty() {
        message::draw(frame, list::why_empty(&state.browser), theme.muted, tiles.area);
    }
    for ((place, tile), entry) in tiles.iter().zip(state.browser.shown_in(tiles.places.clone())) {
        let is_selected = place == state.browser.cursor();
        let picture = tile.inner(Margin::new(1, 1));
        let (border, name) = match (is_selected, entry.source()) {
            (true, _) => (theme.accent.bold(), theme.selected),
            (false, None) => (theme.border, Style::reset().patch(theme.accent)),
            (false, Some(_)) => (theme.border, Style::reset()),
        };
        let title = |text: &str, style| {
            Line::styled(
                format!(" {} ", text::shortened_entry(text, usize::from(picture.width).saturating_sub(2))),
                style,
            )
        };
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(border);
        let block = match state.gallery.get(&entry.target).filter(|thumbnail| !thumbnail.caption.is_empty()) {
            Some(thumbnail) => block.title(title(&thumbnail.caption, theme.muted)),
            None => block,
        };
        frame.render_widget(block.title_bottom(title(&entry.name, name).centered()), tile);
        draw_picture(frame, state, theme, entry, is_selected, picture);
    }
}

fn draw_picture(frame: &mut Frame, state: &State, theme: &Theme, entry: &Entry, is_selected: bool, area: Rect) {
    let is_live = is_selected && state.viewer.current().is_some_and(|loaded| Some(&loaded.source) == entry.source());
    match (state.gallery.get(&entry.target).map(|thumbnail| &thumbnail.picture), &state.viewer.status) {
        _ if is_live => frame.render_widget(&state.viewer.view, area),
        (Some(Ok(cells)), _) => {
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
