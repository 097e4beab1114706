//! Where everything goes, as a function of the state and the window. Drawing and the mouse both go by it.

pub mod bars;
pub mod dashboard;
pub mod footer;
pub mod gallery;
pub mod help;
pub mod panels;
pub mod picker;
pub mod rows;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Margin, Position, Rect};

use self::bars::{Hint, MenuBar};
use self::dashboard::DashboardAreas;
use self::footer::Slider;
use self::gallery::Tiles;
use self::help::Help;
use self::panels::{Panels, ROWS_FOR_FRAMES};
use self::picker::Popup;
use super::action::Action;
use super::state::State;
use super::state::page::{Overlay, Page};

pub struct Layout {
    pub window: Rect,
    pub body: Body,
    pub menu: MenuBar,
    /// The bottom line.
    pub status: Rect,
    pub hints: Vec<Hint>,
    pub help: Option<Help>,
    pub picker: Option<Popup>,
}

pub enum Body {
    Panels(Box<Panels>),
    Gallery(Tiles),
    Dashboard(DashboardAreas),
    /// Inside its frame, if that has room.
    Calibration(Rect),
}

/// What the mouse is over.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spot {
    Action(Action),
    MenuTitle(usize),
    MenuRow(usize),
    /// The list or the gallery, with the entry that is there.
    Entries(Option<usize>),
    /// The tool's panel, with the row that is there.
    Tool(Option<usize>),
    /// The selected folder's pane, with its entry that is there.
    Peek(Option<usize>),
    Picker(Option<usize>),
    /// With the share of the way along it.
    Slider(Slider, f32),
}

impl Layout {
    pub fn of(state: &State, window: Rect) -> Self {
        let is_calibrating = matches!(state.page, Page::Calibration(_));
        let has_top = !is_calibrating && (!state.is_alone || matches!(state.overlay, Overlay::Menu { .. }));
        let has_bottom = !is_calibrating && (!state.is_alone || matches!(state.overlay, Overlay::Prompt(_)));
        let [top, middle, status] =
            ratatui::layout::Layout::vertical([Length(has_top.into()), Fill(1), Length(has_bottom.into())])
                .areas(window);
        let body = match state.page {
            Page::Calibration(_) if window.height < ROWS_FOR_FRAMES => Body::Calibration(window),
            Page::Calibration(_) => Body::Calibration(window.inner(Margin::new(1, 1))),
            Page::Gallery => {
                let State { browser, gallery, .. } = state;
                Body::Gallery(Tiles::of(middle, browser.shown().len(), browser.cursor(), gallery.scroll))
            }
            Page::Dashboard(_) => Body::Dashboard(DashboardAreas::of(middle)),
            Page::Model | Page::FourViews(_) => Body::Panels(Box::new(Panels::of(state, middle, window))),
        };
        let (help, picker) = match &state.overlay {
            Overlay::Help { scroll, shows_all } => (Some(Help::of(window, *scroll, *shows_all)), None),
            Overlay::Picker(picker) => (None, Some(Popup::of(picker, middle))),
            _ => (None, None),
        };
        Self {
            window,
            body,
            menu: MenuBar::of(state, top, middle, window),
            hints: bars::hints(state, status),
            status,
            help,
            picker,
        }
    }

    pub fn panels(&self) -> Option<&Panels> {
        if let Body::Panels(panels) = &self.body { Some(panels) } else { None }
    }

    /// How many entries are in a row, and on the screen; `None` without a list or a gallery.
    pub fn entries(&self) -> Option<(usize, usize)> {
        match &self.body {
            Body::Gallery(tiles) => Some((tiles.columns, tiles.places.len())),
            Body::Panels(panels) => panels.list.as_ref().map(|list| (1, list.rows.places.len())),
            Body::Dashboard(_) | Body::Calibration(_) => None,
        }
    }

    pub fn spot_at(&self, cell: Position) -> Option<Spot> {
        if let Some(popup) = self.picker.as_ref().filter(|popup| popup.area.contains(cell)) {
            return Some(Spot::Picker(popup.rows.at(cell)));
        }
        let menu_row = self.menu.open.as_ref().and_then(|open| open.rows.at(cell)).map(Spot::MenuRow);
        let title = self.menu.titles.iter().position(|title| title.contains(cell)).map(Spot::MenuTitle);
        let hint = self.hints.iter().find(|hint| hint.area.contains(cell)).map(|hint| Spot::Action(hint.action));
        menu_row.or(title).or(hint).or_else(|| match &self.body {
            Body::Gallery(tiles) => tiles.area.contains(cell).then(|| Spot::Entries(tiles.at(cell))),
            Body::Panels(panels) => spot_in(panels, cell),
            Body::Dashboard(_) | Body::Calibration(_) => None,
        })
    }
}

fn spot_in(panels: &Panels, cell: Position) -> Option<Spot> {
    if let Some(list) = panels.list.as_ref().filter(|list| list.area.contains(cell)) {
        return Some(if list.note.contains(cell) {
            Spot::Action(Action::AllFiles)
        } else {
            Spot::Entries(list.rows.at(cell))
        });
    }
    if let Some(tool) = panels.tool.as_ref().filter(|tool| tool.area.contains(cell)) {
        return Some(Spot::Tool(tool.rows.at(cell)));
    }
    if let Some(tiles) = panels.peek.as_ref().filter(|tiles| tiles.area.contains(cell)) {
        return Some(Spot::Peek(tiles.at(cell)));
    }
    let bar = panels.footer.bar.as_ref()?;
    let along = f32::from(cell.x.saturating_sub(bar.track.x)) / f32::from(bar.track.width.max(2) - 1);
    match bar.slider? {
        slider if bar.track.contains(cell) => Some(Spot::Slider(slider, along)),
        Slider::Timeline if bar.title.contains(cell) => {
            Some(Spot::Action(if cell.x < bar.title.x + 2 { Action::Play } else { Action::Clips }))
        }
        _ => None,
    }
}
