//! A grid of thumbnails. The selected one is the live view.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::theme::Theme;
use super::{list, viewer};
use crate::state::viewer::Status;
use crate::state::{Spot, State};
use crate::text;
use crate::worker::thumbnails;

/// The columns and rows of tiles: the fewest that hold `count`, but no tile smaller than reads well.
fn grid(area: Rect, count: usize) -> (u16, u16) {
    let smallest = (area.width / 8).clamp(20, 30);
    let most_columns = (area.width / smallest).max(1);
    let rows_for =
        |columns: u16| ((f32::from(area.height) / (f32::from(area.width / columns) * 0.4) + 0.25) as u16).max(1);
    let columns = (most_columns.min(3)..most_columns)
        .find(|&columns| usize::from(columns * rows_for(columns)) >= count)
        .unwrap_or(most_columns);
    (columns, rows_for(columns))
}

pub fn draw(frame: &mut Frame, state: &mut State, theme: &Theme, area: Rect) {
    viewer::configure(state, false);
    state.spots.push((area, Spot::Entries));
    let (count, cursor) = (state.browser.shown().len(), state.browser.cursor());
    if count == 0 {
        return viewer::draw_message(frame, list::why_empty(&state.browser), theme.muted, area);
    }
    let (columns, rows) = grid(area, count);
    let (tile, per_row) = (Size::new(area.width / columns, area.height / rows), usize::from(columns));
    state.gallery.columns = per_row;
    state.gallery.scroll =
        super::scrolled(state.gallery.scroll, cursor / per_row, rows.into(), count.div_ceil(per_row));
    let first = state.gallery.scroll * per_row;
    let entries: Vec<_> = state.browser.shown().skip(first).take(per_row * usize::from(rows)).cloned().collect();

    let left = area.x + (area.width - tile.width * columns) / 2;
    for (number, entry) in (0..).zip(&entries) {
        let place = Rect::new(
            left + number % columns * tile.width,
            area.y + number / columns * tile.height,
            tile.width,
            tile.height,
        );
        let (index, picture) = (first + usize::from(number), place.inner(Margin::new(1, 1)));
        let (border, name) =
            if index == cursor { (theme.accent.bold(), theme.selected) } else { (theme.border, Style::reset()) };
        let title = Line::styled(
            format!(" {} ", text::shortened(&entry.name, usize::from(picture.width).saturating_sub(2))),
            name,
        );
        frame.render_widget(
            Block::bordered().border_type(BorderType::Rounded).border_style(border).title_bottom(title.centered()),
            place,
        );
        state.spots.push((place, Spot::Entry(index)));

        let is_live =
            index == cursor && state.viewer.current().is_some_and(|loaded| Some(&loaded.source) == entry.source());
        match (entry.source().map(|source| state.gallery.get(source)), &state.viewer.status) {
            _ if is_live => viewer::draw_model(frame, state, picture),
            (None, _) => viewer::draw_message(frame, "folder", theme.accent, picture),
            (Some(Some(Ok(cells))), _) => {
                for (at, cell) in
                    picture.positions().zip(&cells.content).filter(|_| cells.area.as_size() == picture.as_size())
                {
                    frame.buffer_mut()[at].clone_from(cell);
                }
            }
            (Some(Some(Err(cause))), _) => viewer::draw_message(frame, cause, theme.error, picture),
            (Some(None), Status::Loading(share, _)) if index == cursor => {
                viewer::draw_progress(frame, theme, *share, picture)
            }
            (Some(None), _) => viewer::draw_message(frame, "…", theme.muted, picture),
        }
    }

    let size = Size::new(tile.width.saturating_sub(2), tile.height.saturating_sub(2));
    let style = thumbnails::Style {
        size,
        screen: state.screen().without_pixels(),
        settings: state.settings,
        background: state.options.background,
        up: state.viewer.up,
    };
    state.gallery.want(entries.iter().filter_map(|entry| entry.source().cloned()).collect(), style, &mut state.workers);
}
