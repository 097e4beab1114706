//! The model's pane, and the panels beside it. They fold away as the window shrinks.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::footer::Footer;
use super::gallery::Tiles;
use super::picker::clips_width;
use super::rows::Rows;
use crate::browser::state::State;
use crate::browser::state::inspection::Inspection;
use crate::browser::state::page::{Overlay, Purpose};
use crate::browser::state::picker::Topic;
use crate::cli::Size;
use crate::figure;
use crate::subject::materials;

/// In a lower window, frames would take too much of the picture.
pub const ROWS_FOR_FRAMES: u16 = 16;
/// Narrower than this, the model has the window to itself.
const WIDTH_FOR_LIST: u16 = 68;
/// From this width on, the list and the other panel each have a column.
const WIDTH_FOR_TWO_PANELS: u16 = 132;
/// The rows of a check's counts, and a blank one.
const CHECK_ROWS: u16 = 14;

pub struct Panels {
    pub list: Option<List>,
    pub stats: Rect,
    /// It takes the place of the stats.
    pub tool: Option<ToolPanel>,
    /// Around the picture and the footer; empty if there is no room for it.
    pub frame: Rect,
    pub picture: Rect,
    /// One for each view, with its own frame if there are several.
    pub panes: Vec<Rect>,
    pub footer: Footer,
    /// What the selected folder holds, in place of the picture.
    pub peek: Option<Tiles>,
}

pub struct List {
    pub area: Rect,
    pub rows: Rows,
    /// It counts what is left out.
    pub note: Rect,
}

pub struct ToolPanel {
    pub area: Rect,
    pub text: Rect,
    /// Of parts, materials or defects.
    pub rows: Rows,
}

impl Panels {
    pub fn of(state: &State, body: Rect, window: Rect) -> Self {
        let [left, middle, right] = columns(state, body);
        let frame = if !state.is_alone && window.height >= ROWS_FOR_FRAMES { middle } else { Rect::ZERO };
        let (picture, footer) =
            Footer::split(state, if frame.is_empty() { middle } else { middle.inner(Margin::new(1, 1)) });
        let picture =
            state.options.size.map_or(picture, |Size(width, height)| picture.centered(Length(width), Length(height)));
        let tool = state
            .viewer
            .inspection
            .as_ref()
            .filter(|_| !right.is_empty())
            .map(|tool| ToolPanel::of(state, tool, right));
        Self {
            list: (!left.is_empty()).then(|| List::of(state, left)),
            stats: if tool.is_some() { Rect::ZERO } else { right },
            tool,
            frame,
            picture,
            panes: figure::panes(state.model_views().len(), picture),
            footer,
            peek: state.peek.as_ref().map(|peek| Tiles::of(picture, peek.entries().len(), 0, 0)),
        }
    }
}

/// The list, the model, and the stats or the tool.
fn columns(state: &State, body: Rect) -> [Rect; 3] {
    if matches!(&state.overlay, Overlay::Picker(picker) if picker.topic != Topic::Commands) {
        let [_, beside_clips] = Layout::horizontal([Length(clips_width(body)), Fill(1)]).areas(body);
        return [Rect::ZERO, beside_clips, Rect::ZERO];
    }
    let is_filtering = matches!(&state.overlay, Overlay::Prompt(prompt) if prompt.purpose == Purpose::Filter);
    let has_room = !state.is_alone && body.width >= WIDTH_FOR_LIST;
    let has_tool = state.tool().is_some() && !state.is_alone;
    let is_narrow = body.width < WIDTH_FOR_TWO_PANELS;
    // Where both cannot be had, the tool is what the user has just asked for.
    let has_list = is_filtering || has_room && state.settings.list && !(has_tool && is_narrow && body.height < 24);
    let has_other = has_tool || has_room && state.settings.stats && body.height >= 12;
    let side = (body.width / 5).clamp(if has_other { 28 } else { 22 }, 38).min(body.width / 2);

    let is_stacked = has_list && is_narrow;
    let widths =
        [Length(if has_list { side } else { 0 }), Fill(1), Length(if has_other && !is_stacked { side } else { 0 })];
    let [mut left, mut middle, mut right] = Layout::horizontal(widths).areas(body);
    if has_other && is_stacked && body.height >= 20 {
        let list_rows = state.browser.shown().len().min(500) as u16 + u16::from(state.browser.left_out > 0) + 2;
        let spare = body.height.saturating_sub(list_rows);
        let rows = if has_tool { spare.max(body.height * 3 / 4) } else { spare.max(body.height * 2 / 5).max(10) };
        [left, right] = Layout::vertical([Fill(1), Length(rows.min(body.height - 5))]).areas(left);
    }
    // A tool that has taken the list's room takes its side too, so that the model stays where it was.
    if has_tool && !has_list && has_room && state.settings.list {
        [right, middle] = Layout::horizontal([Length(side), Fill(1)]).areas(body);
    }
    [left, middle, right]
}

impl List {
    fn of(State { browser, .. }: &State, area: Rect) -> Self {
        let inner = area.inner(Margin::new(1, 1));
        let has_note = browser.left_out > 0 && inner.height > 1;
        let [rows, note] = Layout::vertical([Fill(1), Length(has_note.into())]).areas(inner);
        Self { area, rows: Rows::new(rows, browser.scroll, browser.cursor(), browser.shown().len()), note }
    }
}

impl ToolPanel {
    fn of(state: &State, inspection: &Inspection, area: Rect) -> Self {
        let (text_rows, cursor, total) = match inspection {
            Inspection::Parts(selected) => {
                let nodes = state.viewer.subject().map_or(0, |subject| subject.model.nodes().len());
                (if nodes == 0 { area.height } else { 0 }, *selected, nodes)
            }
            Inspection::Check(check) => {
                let report = check.work.result().map(|findings| &findings.report);
                let defects = report.map_or(0, |report| report.defects().len());
                // Without defects, their room goes to what was not checked.
                (if defects == 0 { area.height } else { CHECK_ROWS }, check.current, defects)
            }
            Inspection::Materials(list) => {
                (0, list.selected, state.viewer.subject().map_or(0, |subject| materials::rows(&subject.model).len()))
            }
            Inspection::Compare(_) => (area.height, None, 0),
        };
        let [text, rows] = Layout::vertical([Length(text_rows), Fill(1)]).areas(area.inner(Margin::new(1, 1)));
        let rows = Rows::new(rows, state.tool_scroll, cursor.unwrap_or(0), total);
        Self { area, text: text.inner(Margin::new(1, 0)), rows }
    }
}
