//! The menu bar at the top, and the hints at the bottom, which follow the mode.

use ratatui::layout::{Margin, Rect};
use ratatui_viewport3d::Key;

use super::panels::ROWS_FOR_FRAMES;
use super::rows::Rows;
use crate::browser::action::Action::{self, *};
use crate::browser::action::Tool;
use crate::browser::keymap;
use crate::browser::state::State;
use crate::browser::state::page::{Notice, Overlay, Page, Tone};
use crate::text;

const MENU_WIDTH: u16 = 36;
/// From this width on the bar has room for the program's name.
const WIDTH_FOR_NAME: u16 = 60;
const NAME_WIDTH: u16 = 13;
/// From this width on, a measurement also says what its ends have snapped to.
const WIDTH_FOR_SNAPS: u16 = 72;

pub struct MenuBar {
    pub area: Rect,
    pub name: Rect,
    pub titles: Vec<Rect>,
    /// It says where the user is.
    pub rest: Rect,
    /// Whether the model's pane has no title, so that the bar must name it.
    pub names_model: bool,
    pub open: Option<OpenMenu>,
}

pub struct OpenMenu {
    pub menu: usize,
    pub chosen: usize,
    pub area: Rect,
    pub rows: Rows,
}

impl MenuBar {
    pub fn of(state: &State, area: Rect, body: Rect, window: Rect) -> Self {
        let open = if let Overlay::Menu { menu, row } = state.overlay { Some((menu, row)) } else { None };
        let names_model = window.height < ROWS_FOR_FRAMES && open.is_none();
        let is_wide = area.width >= WIDTH_FOR_NAME;
        let name = Rect { width: if is_wide { NAME_WIDTH } else { 0 }, ..area };
        let mut x = name.right();
        let mut titles = Vec::new();
        for group in keymap::menus().take(if names_model && !is_wide { 1 } else { usize::MAX }) {
            titles.push(Rect { x, width: group.title.len() as u16 + 2, ..area }.intersection(area));
            x = area.right().min(x + group.title.len() as u16 + 2);
        }
        let open = open.map(|(menu, chosen)| {
            let count = keymap::menu(menu).len();
            let area = Rect::new(titles[menu].x, body.y, MENU_WIDTH, count as u16 + 2).clamp(body);
            OpenMenu { menu, chosen, area, rows: Rows::new(area.inner(Margin::new(1, 1)), 0, chosen, count) }
        });
        Self { area, name, titles, rest: Rect { x, width: area.right() - x, ..area }, names_model, open }
    }
}

pub struct Hint {
    pub area: Rect,
    pub action: Action,
    pub keys: String,
    pub label: &'static str,
}

/// What the bottom line says at its right end: why keys wait, the last notice, or else the ruler's reading.
pub fn message(state: &State) -> Option<Notice> {
    let waiting = state.listing_wait.as_ref().filter(|wait| wait.is_long());
    let reading = || {
        let report =
            state.viewer.ruler.as_ref()?.report(state.viewer.subject()?.units(), state.window.width >= WIDTH_FOR_SNAPS);
        Some(Notice::new(Tone::Plain, report))
    };
    waiting
        .map(|_| Notice::new(Tone::Warning, "Listing the folder: Esc gives up"))
        .or(state.notice.clone())
        .or_else(reading)
}

/// As many as the message leaves room for.
pub fn hints(state: &State, row: Rect) -> Vec<Hint> {
    let taken = message(state).map_or(0, |message| text::width(&message.text)) + 1;
    let end = row.right().saturating_sub(taken.try_into().unwrap_or(u16::MAX));
    let mut x = row.x;
    let place = |(action, label): (Action, &'static str)| {
        let keys = match action {
            Arrow(Key::Down) => "↑↓".into(),
            Arrow(Key::Right) => "←→".into(),
            MoveCursor(_) => "Arrows".into(),
            _ => keymap::key_name(action),
        };
        let area = Rect { x, width: (text::width(&keys) + label.len() + 3) as u16, ..row };
        x = area.right();
        (x <= end).then_some(Hint { area, action, keys, label })
    };
    offers(state).into_iter().map_while(place).collect()
}

/// The most needed come first, since the last go when the window is narrow.
fn offers(state: &State) -> Vec<(Action, &'static str)> {
    let viewer = &state.viewer;
    let has_joint = viewer.selected_node().is_some_and(|node| node.joint().is_some());
    let own: &[_] = match (&state.overlay, &state.page, state.tool()) {
        (Overlay::Prompt(_), ..) => return Vec::new(),
        (Overlay::Picker(_), ..) => return vec![(Back, "close"), (Arrow(Key::Down), "select"), (Enter, "choose")],
        (Overlay::Menu { .. }, ..) => {
            return vec![(Back, "close"), (Arrow(Key::Down), "select"), (Arrow(Key::Right), "menus"), (Enter, "do")];
        }
        (_, Page::Gallery, _) => {
            &[(Enter, "open"), (GoUp, "up"), (Filter, "filter"), (Search, "search below"), (CycleSort, "sort")]
        }
        (_, Page::Dashboard(_), _) => &[(NextPane, "next pane"), (Spin, "pause"), (ResetCamera, "reset")],
        _ if viewer.ruler.is_some() => &[
            (NextCircle(1), "circle"),
            (PickPoint, "pick"),
            (MoveCursor(Key::Up), "aim"),
            (ClearRuler, "anew"),
            (SavePng, "save"),
        ],
        (.., Some(Tool::Check)) => &[
            (Visit(1), "next defect"),
            (Visit(-1), "previous"),
            (ThinWalls, "thin walls"),
            (ResetCamera, "whole"),
            (Step(1), "next file"),
            (SavePng, "save"),
        ],
        (.., Some(Tool::Parts)) => &[
            (Arrow(Key::Down), "select"),
            (Arrow(Key::Right), "joint"),
            (HidePart, "hide"),
            (IsolatePart, "isolate"),
            (FitPart, "fit"),
            (ShowAllParts, "show all"),
        ],
        (.., Some(Tool::Materials)) => &[
            (Arrow(Key::Down), "select"),
            (MapAlone, if viewer.image().is_some() { "on the model" } else { "map by itself" }),
        ],
        (.., Some(Tool::Compare)) => &[
            (SideBySide, if viewer.beside().is_some() { "overlay" } else { "side by side" }),
            (Visit(1), "greatest change"),
            (ResetCamera, "whole"),
            (Quit, "quit"),
            (SavePng, "save"),
        ],
        (_, Page::FourViews(_), _) => {
            &[(Measure, "measure"), (CycleSection, "section"), (CycleEdges, "edges"), (SavePng, "save")]
        }
        _ => {
            let moving = [
                (Help, "help"),
                (Quit, "quit"),
                (Palette, "commands"),
                (OpenMenu, "menu"),
                (Step(1), "next"),
                (Spin, "spin"),
                (Filter, "filter"),
            ];
            let looking = [
                (Gallery, "gallery"),
                (Check, "check"),
                (Parts, "parts"),
                (Measure, "measure"),
                (Alone, "model alone"),
            ];
            return [&moving[..], &looking].concat();
        }
    };
    let own = own.iter().copied().filter(|&(action, _)| action != Arrow(Key::Right) || has_joint);
    [(Back, "back")].into_iter().chain(own).chain([(Help, "help")]).collect()
}
