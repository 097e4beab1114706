//! Everything that the browser remembers.

pub mod browser;
pub mod dashboard;
pub mod gallery;
pub mod inspection;
pub mod page;
pub mod peek;
pub mod picker;
pub mod ruler;
pub mod viewer;

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::{Position, Rect};
use ratatui_viewport3d::{Glyphs, Screen, TerminalProfile, Viewport3D};

use self::browser::Browser;
use self::gallery::Gallery;
use self::inspection::Baseline;
use self::page::{Notice, Overlay, Page, Tone};
use self::peek::Peek;
use self::viewer::{Status, Viewer};
use super::action::{Action, Tool};
use super::effect::Effect;
use super::event::Watched;
use super::keymap::Scope;
use crate::cli::ViewOptions;
use crate::files::catalog::Lister;
use crate::files::config::Settings;
use crate::files::reader::Reader;
use crate::files::stamp::Stamp;
use crate::subject::coloring::MapName;
use crate::terminal::throughput::Allowance;
use crate::text;

/// What came of the last frames.
#[derive(Debug, Default)]
pub struct Frames {
    /// The latest is first.
    pub times: VecDeque<Duration>,
    /// Another frame would be better, even if nothing changes.
    pub is_refining: bool,
    /// Whether the user has been told what is wrong with them.
    pub has_problem: bool,
}

/// While a folder is being listed for a key.
#[derive(Default)]
pub struct ListingWait {
    /// What has been typed since, and is meant for the new list.
    pub held_input: Vec<crossterm::event::Event>,
    pub waited: Duration,
}

impl ListingWait {
    /// Whether the user has been told of it, so that Esc means it.
    pub fn is_long(&self) -> bool {
        self.waited > Duration::from_millis(400)
    }
}

pub struct State {
    pub profile: TerminalProfile,
    pub window: Rect,
    /// From the command line; the glyph and colour keys change them too.
    pub options: ViewOptions,
    /// The colours of a comparison's distances, if not the usual ones.
    pub distance_map: Option<MapName>,
    /// The older model of `viewport3d diff`.
    pub given_baseline: Option<Baseline>,
    pub settings: Settings,
    pub reader: Arc<Reader>,
    pub browser: Browser,
    pub viewer: Viewer,
    pub gallery: Gallery,
    /// While a folder is selected, and has the model's pane.
    pub peek: Option<Peek>,
    pub page: Page,
    pub overlay: Overlay,
    /// It stays until the next key, so that a paused program has no reason to draw.
    pub notice: Option<Notice>,
    /// The first row of the tool's list that is on the screen.
    pub tool_scroll: usize,
    pub is_alone: bool,
    /// Started by `viewport3d calibrate`, and ends with the pane.
    pub only_calibrates: bool,
    /// The running load was asked for with a key, so even a shorter model is to be shown.
    pub is_reload_forced: bool,
    pub listing_wait: Option<ListingWait>,
    /// Where the mouse button went down, until it moves.
    pub click: Option<Position>,
    pub frames: Frames,
    pub allowance: Allowance,
    /// Those of the update that is under way.
    effects: Vec<Effect>,
}

impl State {
    pub fn new(
        profile: TerminalProfile,
        options: ViewOptions,
        settings: Settings,
        reader: Arc<Reader>,
        browser: Browser,
    ) -> Self {
        Self {
            profile,
            window: Rect::ZERO,
            viewer: Viewer::new(&options),
            options,
            distance_map: None,
            given_baseline: None,
            settings,
            reader,
            browser,
            gallery: Gallery::default(),
            peek: None,
            page: Page::Model,
            overlay: Overlay::None,
            notice: None,
            tool_scroll: 0,
            is_alone: false,
            only_calibrates: false,
            is_reload_forced: false,
            listing_wait: None,
            click: None,
            frames: Frames::default(),
            allowance: Allowance::default(),
            effects: Vec::new(),
        }
    }

    pub fn ask(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn tell(&mut self, tone: Tone, text: impl Display) {
        self.notice = Some(Notice::new(tone, text));
    }

    pub fn screen(&self) -> Screen {
        self.options.screen(self.profile.screen())
    }

    pub fn lister(&self) -> Lister {
        Lister { reader: Arc::clone(&self.reader), shows_all: self.settings.all_files }
    }

    pub fn insists_on_pixels(&self) -> bool {
        self.options.glyphs.0 == Some(Glyphs::Pixels)
    }

    pub fn saves_bytes(&self) -> bool {
        self.settings.low_bandwidth || self.allowance.saves_bytes
    }

    /// The tool whose panel and keys are in force.
    pub fn tool(&self) -> Option<Tool> {
        self.viewer.tool().filter(|_| matches!(self.page, Page::Model | Page::FourViews(_)))
    }

    /// The scopes of the keys that hold beside the usual ones, the foremost first.
    pub fn modes(&self) -> Vec<Scope> {
        let measuring = self.viewer.ruler.as_ref().map(|_| Scope::Measuring);
        measuring.into_iter().chain(self.tool().map(Scope::Tool)).collect()
    }

    /// Those that show the model, in the order of their panes.
    pub fn model_views(&self) -> Vec<&Viewport3D> {
        match (&self.page, self.viewer.beside()) {
            (Page::FourViews(sheet), _) => sheet.views.iter().collect(),
            (Page::Model, Some(compare)) => vec![&compare.view, &self.viewer.view],
            _ => vec![self.viewer.image().unwrap_or(&self.viewer.view)],
        }
    }

    /// Those of their panes, if there are several.
    pub fn view_titles(&self) -> Vec<String> {
        match (&self.page, self.viewer.beside()) {
            (Page::FourViews(_), _) => crate::figure::sheet::titles(),
            (Page::Model, Some(compare)) => {
                crate::subject::difference::titles(&compare.baseline.name, &self.viewer.name).into()
            }
            _ => Vec::new(),
        }
    }

    /// All that a frame draws, once any model has loaded.
    pub fn drawn_views(&self) -> Vec<&Viewport3D> {
        let is_selected = self.browser.selected().and_then(|entry| entry.source()) == self.viewer.wanted.as_ref();
        let has_model = self.viewer.current().is_some() && !matches!(self.viewer.status, Status::Loading(..));
        match &self.page {
            Page::Dashboard(dashboard) => dashboard.views().into_iter().chain([&self.viewer.view]).collect(),
            Page::Gallery if has_model && is_selected => {
                let selected = self.browser.selected().map(|entry| &entry.target);
                self.gallery.views(selected).chain([&self.viewer.view]).collect()
            }
            Page::Gallery => self.gallery.views(None).collect(),
            Page::Model if self.peek.is_some() => self.gallery.views(None).collect(),
            Page::Model | Page::FourViews(_) if has_model => self.model_views(),
            _ => Vec::new(),
        }
    }

    /// Whether the picture changes as time passes.
    pub fn is_moving(&self) -> bool {
        let is_turning = self.model_views().iter().any(|view| view.camera().is_moving());
        match &self.page {
            Page::Calibration(_) => true,
            Page::Model if self.peek.is_some() => false,
            Page::Dashboard(dashboard) => is_turning || dashboard.is_moving(),
            _ => {
                let is_loading = matches!(self.viewer.status, Status::Loading(..));
                is_loading || self.viewer.current().is_some() && (is_turning || self.viewer.is_animating())
            }
        }
    }

    /// The files whose change calls for something, as they were.
    pub fn watched(&self) -> Vec<(Watched, &Stamp)> {
        let thumbnails = self.gallery.stamps().map(|(target, stamp)| (Watched::Thumbnail(target.clone()), stamp));
        [(Watched::Model, &self.viewer.stamp), (Watched::Folder, &self.browser.stamp)]
            .into_iter()
            .chain(thumbnails)
            .collect()
    }

    /// The present value of what an action changes, for menus and notices.
    pub fn value_of(&self, action: Action) -> Option<String> {
        let settings = &self.settings;
        let viewer = &self.viewer;
        let switch = |is_on: bool| if is_on { "on" } else { "off" }.to_owned();
        Some(match action {
            Action::CycleSort => settings.sort.to_string(),
            Action::AllFiles => switch(settings.all_files),
            Action::CycleColorBy => viewer.coloring.by.clone().unwrap_or_else(|| "its own".into()),
            Action::CycleColorMap => viewer.coloring.map.name(),
            Action::HoldColorRange => match &viewer.coloring.held {
                Some((_, range)) => [*range.start(), *range.end()].map(|end| text::measure(end, 4)).join(" to "),
                None => switch(false),
            },
            Action::PointSize(_) => self.options.point_size.map_or_else(|| "auto".into(), |size| size.to_string()),
            Action::OneLayer => switch(viewer.layers.is_alone),
            Action::Spin => switch(viewer.is_spinning()),
            Action::SpinAtStart => switch(settings.spin),
            Action::CycleProjection => settings.projection.to_string(),
            Action::CycleUp => viewer.up.map_or_else(|| "auto".into(), |up| up.to_string()),
            Action::KeepCamera => switch(settings.keep_camera),
            Action::CycleShading => settings.shading.to_string(),
            Action::CycleLook => settings.look.to_string(),
            Action::CycleEdges => settings.edges.to_string(),
            Action::CycleGlyphs => self.options.glyphs.0.map_or_else(|| "auto".into(), |glyphs| glyphs.to_string()),
            Action::CycleColorDepth => self.options.color.0.map_or_else(|| "auto".into(), |color| color.to_string()),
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
            Action::Dimensions => switch(settings.dimensions),
            Action::Labels => switch(settings.labels),
            Action::Play => switch(viewer.is_animating()),
            Action::List => switch(settings.list),
            Action::Stats => switch(settings.stats),
            _ => return None,
        })
    }

    pub fn turn_to(&mut self, page: Page) {
        if let Page::Calibration(_) = std::mem::replace(&mut self.page, page) {
            self.ask(Effect::Clear);
        }
    }
}
