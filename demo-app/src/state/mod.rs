//! Everything that the browser remembers.

pub mod browser;
pub mod dashboard;
pub mod gallery;
pub mod viewer;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::{Position, Rect};
use ratatui_viewport3d::{CalibrationPane, Glyphs, Screen, TerminalProfile, Viewport3D};

use self::browser::Browser;
use self::dashboard::Dashboard;
use self::gallery::Gallery;
use self::viewer::{Status, Viewer};
use crate::action::Action;
use crate::catalog::Lister;
use crate::cli::ViewOptions;
use crate::config::Settings;
use crate::text::printable;
use crate::worker::Workers;

/// What fills the window.
pub enum Page {
    Model,
    FourViews,
    Gallery,
    Dashboard(Box<Dashboard>),
    Calibration(Box<CalibrationPane>),
}

/// What takes the keys before the page does.
pub enum Overlay {
    None,
    Menu { menu: usize, row: usize },
    Help { scroll: u16 },
    Prompt(Prompt),
}

pub struct Prompt {
    pub purpose: Purpose,
    pub input: tui_input::Input,
    /// Completions, or why the last answer was refused.
    pub hint: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Purpose {
    Filter,
    GoTo,
    /// `overwrites` is the existing file that the user has been warned of.
    Save {
        as_png: bool,
        overwrites: Option<PathBuf>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    Quiet(String),
    Plain(String),
    Problem(String),
}

impl Notice {
    pub fn problem(error: impl std::fmt::Display) -> Option<Self> {
        Some(Self::Problem(printable(&format!("{error:#}"))))
    }
}

/// What a click on some cells of the last frame means.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spot {
    Action(Action),
    MenuTitle(usize),
    MenuRow(usize),
    /// The list or the gallery as a whole, and one entry of it.
    Entries,
    Entry(usize),
    Timeline,
    Layers,
}

/// What only the event loop can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Quit,
    Suspend,
}

/// What the viewports of the last frame had to say.
#[derive(Debug, Default)]
pub struct ViewportStatus {
    /// Another frame would be better, even if nothing changes.
    pub needs_redraw: bool,
    pub is_in_pixels: bool,
    /// What to tell the user, once.
    pub problem: Option<String>,
}

impl ViewportStatus {
    pub fn include(&mut self, view: &Viewport3D) {
        self.needs_redraw |= view.is_refining();
        self.is_in_pixels |= view.is_in_pixels();
        self.problem = self.problem.take().or_else(|| view.build_failure());
    }
}

pub struct State {
    pub profile: TerminalProfile,
    /// From the command line; the glyph and colour keys change them too.
    pub options: ViewOptions,
    pub settings: Settings,
    pub settings_path: Option<PathBuf>,
    pub lister: Lister,
    pub workers: Workers,
    pub browser: Browser,
    pub viewer: Viewer,
    pub gallery: Gallery,
    pub page: Page,
    pub overlay: Overlay,
    /// It stays until the next key, so that a paused program has no reason to draw.
    pub notice: Option<Notice>,
    pub is_alone: bool,
    /// Started by `viewport3d calibrate`, and ends with the pane.
    pub only_calibrates: bool,
    pub is_load_pending: bool,
    /// The running load was asked for with a key, so even a shorter model is to be shown.
    pub is_reload_forced: bool,
    pub request: Option<Request>,
    /// Later entries lie on top.
    pub spots: Vec<(Rect, Spot)>,
    /// Where the mouse button went down, until it moves.
    pub click: Option<Position>,
    pub frame_times: VecDeque<Duration>,
    pub viewports: ViewportStatus,
    /// Images take too long to send for them to move.
    pub is_link_slow: bool,
    /// Escape sequences to send with the next frame.
    pub pending_output: String,
}

impl State {
    pub fn new(
        profile: TerminalProfile,
        options: ViewOptions,
        settings: Settings,
        lister: Lister,
        browser: Browser,
    ) -> Self {
        let mut viewer = Viewer::new();
        (viewer.up, viewer.clip, viewer.seconds) = (options.up, options.clip, options.time.unwrap_or(0.0));
        (viewer.is_playing, viewer.section) = (options.time.is_none(), options.section);
        (viewer.coloring, viewer.layer) = (options.coloring(), options.layer.map(|layer| layer as usize));
        options.aim(&mut viewer.view);
        Self {
            profile,
            options,
            settings,
            settings_path: None,
            workers: Workers::start(&lister.converters),
            lister,
            browser,
            viewer,
            gallery: Gallery::default(),
            page: Page::Model,
            overlay: Overlay::None,
            notice: None,
            is_alone: false,
            only_calibrates: false,
            is_load_pending: false,
            is_reload_forced: false,
            request: None,
            spots: Vec::new(),
            click: None,
            frame_times: VecDeque::new(),
            viewports: ViewportStatus::default(),
            is_link_slow: false,
            pending_output: String::new(),
        }
    }

    pub fn screen(&self) -> Screen {
        self.options.screen(self.profile.screen())
    }

    pub fn saves_bytes(&self) -> bool {
        self.settings.low_bandwidth || self.is_link_slow && self.screen().glyphs() == Glyphs::Pixels
    }

    pub fn spot_at(&self, cell: Position) -> Option<(Rect, Spot)> {
        self.spots.iter().rev().find(|(area, _)| area.contains(cell)).copied()
    }

    pub fn entries_area(&self) -> Option<Rect> {
        self.spots.iter().find(|(_, spot)| *spot == Spot::Entries).map(|&(area, _)| area)
    }

    /// Whether the picture changes as time passes.
    pub fn is_moving(&self) -> bool {
        match &self.page {
            Page::Calibration(_) => true,
            Page::Dashboard(dashboard) => self.viewer.view.camera().is_moving() || dashboard.is_moving(),
            _ => {
                let is_loading = matches!(self.viewer.status, Status::Loading(..));
                is_loading
                    || self.viewer.current().is_some()
                        && (self.viewer.view.camera().is_moving() || self.viewer.is_animating())
            }
        }
    }

    /// Whether a worker is expected to report.
    pub fn is_waiting(&self) -> bool {
        self.is_load_pending || self.browser.is_searching || self.gallery.is_waiting()
    }

    /// The present value of what an action changes, for menus and notices.
    pub fn value_of(&self, action: Action) -> Option<String> {
        let (settings, viewer) = (&self.settings, &self.viewer);
        let switch = |is_on: bool| if is_on { "on" } else { "off" }.to_owned();
        Some(match action {
            Action::CycleSort => settings.sort.to_string(),
            Action::AllFiles => switch(settings.all_files),
            Action::CycleColorBy => viewer.coloring.by.clone().unwrap_or_else(|| "its own".into()),
            Action::CycleColorMap => viewer.coloring.map.name(),
            Action::Spin => switch(viewer.is_spinning()),
            Action::CycleProjection => settings.projection.to_string(),
            Action::CycleUp => viewer.up.map_or_else(|| "auto".into(), |up| up.to_string()),
            Action::KeepCamera => switch(settings.keep_camera),
            Action::CycleShading => settings.shading.to_string(),
            Action::CycleLook => settings.look.to_string(),
            Action::CycleEdges => settings.edges.to_string(),
            Action::CycleGlyphs => self.options.glyphs.0.map_or_else(|| "auto".into(), |glyphs| glyphs.to_string()),
            Action::CycleColor => self.options.color.0.map_or_else(|| "auto".into(), |color| color.to_string()),
            Action::CycleQuality => settings.quality.to_string(),
            Action::CycleCoverage => settings.coverage.to_string(),
            Action::CycleLod => settings.lod.to_string(),
            Action::Occlusion => switch(settings.occlusion),
            Action::Shadows => switch(settings.shadows),
            Action::FitOutliers => switch(viewer.view.fits_outliers()),
            Action::LowBandwidth => switch(settings.low_bandwidth),
            Action::Grid => switch(settings.grid),
            Action::Axes => switch(settings.axes),
            Action::BoundingBox => switch(settings.bounding_box),
            Action::CycleSection => viewer.section.map_or_else(|| "off".into(), |cut| cut.to_string()),
            Action::Measure => switch(viewer.ruler.is_some()),
            Action::Play => switch(viewer.is_animating()),
            Action::List => switch(settings.list),
            Action::Stats => switch(settings.stats),
            _ => return None,
        })
    }

    /// Queues the freeing of the images that the page holds in the terminal.
    pub fn release_page_pixels(&mut self) {
        let viewer = [&mut self.viewer.view].into_iter().chain(&mut self.viewer.side_views);
        self.pending_output.extend(viewer.filter_map(|view| view.release_pixels()));
        match &mut self.page {
            Page::Dashboard(dashboard) => {
                self.pending_output.extend(dashboard.views_mut().into_iter().filter_map(Viewport3D::release_pixels))
            }
            Page::Calibration(pane) => self.pending_output.extend(pane.release_pixels()),
            Page::Model | Page::FourViews | Page::Gallery => {}
        }
    }

    pub fn turn_to(&mut self, page: Page) {
        self.release_page_pixels();
        self.gallery.stop(&mut self.workers);
        self.page = page;
    }
}
