//! Asks the terminal what it can show, and keeps the user's calibration.
//!
//! This is the library's only terminal I/O. Detect a [`TerminalProfile`] once, before you read any input, and hand its screen
//! to each viewport.
//!
//! ```no_run
//! use ratatui_viewport3d::{TerminalProfile, Viewport3D};
//!
//! let profile = TerminalProfile::detect();
//! let view = Viewport3D::new().with_screen(profile.screen());
//! ```

#[cfg(feature = "backend")]
mod backend;
mod cell_size;
mod identity;
mod late;
mod link;
mod popup;
mod port;
mod query;
mod replies;
mod routing;
#[cfg(feature = "terminal")]
pub(crate) mod safe_write;
mod store;
mod tmux;

use std::path::{Path, PathBuf};

use crossterm::event::Event;

#[cfg(feature = "backend")]
pub use self::backend::CompactBackend;
use self::cell_size::CellSize;
use self::identity::Identity;
use self::late::Awaiting;
pub use self::late::Polled;
pub use self::link::Link;
pub use self::popup::CalibrationPopup;
use self::query::Query;
use self::replies::Replies;
pub use self::safe_write::replace_file;
pub use self::store::CalibrationFileError;
use self::store::Record;
use crate::basics::choice::choice;
use crate::calibration::{Calibration, CalibrationPane};
use crate::screen::aspect::CellAspect;
use crate::screen::{ColorDepth, Glyphs, Screen};

choice! {
    /// Where a [`TerminalProfile`] has a value from.
    ///
    /// ```no_run
    /// # use ratatui_viewport3d::terminal::ProfileSource;
    /// # use ratatui_viewport3d::TerminalProfile;
    /// if TerminalProfile::detect().cell_aspect_source() == ProfileSource::Default {
    ///     println!("The shape of a cell is a guess. Press c to calibrate.");
    /// }
    /// ```
    ProfileSource {
        /// The user's calibration.
        Saved = "saved",
        /// The terminal's answer to a query.
        Query = "query",
        /// The window size that the kernel keeps.
        Ioctl = "ioctl",
        /// Environment variables.
        Environment = "environment",
        /// Nothing was known.
        Default = "default",
    }
}

/// What is known about the terminal that the program runs in.
///
/// The cell aspect comes from the first of: a saved calibration, the terminal's answer, the
/// window size, and 2.
///
/// ```no_run
/// # use ratatui_viewport3d::{TerminalProfile, Viewport3D};
/// let mut profile = TerminalProfile::detect();
/// let mut view = Viewport3D::new().with_screen(profile.screen());
///
/// // On each resize event, since the font may have changed:
/// profile.refresh();
/// view.set_screen(profile.screen());
/// ```
#[derive(Debug, Clone)]
pub struct TerminalProfile {
    identity: Identity,
    replies: Replies,
    awaiting: Awaiting,
    prompts_left: u8,
    /// The size of the window when crossterm last had no event; `None` if it had one.
    idle_at_size: Option<Option<[u16; 4]>>,
    tmux: Option<tmux::Watch>,
    /// What [`Self::poll`] last told of; `None` until it is called.
    polled_news: Option<tmux::News>,
    prefers_pixels: bool,
    window: Option<CellSize>,
    color_depth: Option<ColorDepth>,
    path: Option<PathBuf>,
    records: Vec<Record>,
    calibration_error: Option<CalibrationFileError>,
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

impl TerminalProfile {
    /// Asks the terminal, and reads the saved calibrations. Call it once, before reading any input.
    ///
    /// It works in raw mode or not, and leaves the mode as it was. A silent terminal costs 250 ms;
    /// one that the environment names is given 3 s to start. If keys are already waiting they are
    /// left for the app, and no query is sent. [`Self::poll`] makes up for both later. On Windows
    /// only Windows Terminal is asked. Inside tmux it also runs `tmux`, to read which terminals show the pane.
    #[must_use]
    pub fn detect() -> Self {
        let mut profile = Self::without_query();
        if profile.identity.name != "dumb" {
            profile.ask(profile.query());
        }
        profile
    }

    /// Like [`Self::detect`], but sends nothing to the terminal and reads nothing from it. For
    /// programs that share it with another, such as previewers.
    #[must_use]
    pub fn without_query() -> Self {
        let identity = Identity::new(None, &variable);
        let path = store::default_path();
        let stored = path.as_deref().map_or(Ok(Vec::new()), store::read);
        Self {
            color_depth: identity.color_depth(&variable),
            identity,
            replies: Replies::default(),
            awaiting: Awaiting::Nothing,
            prompts_left: late::MOST_PROMPTS,
            idle_at_size: None,
            tmux: None,
            polled_news: None,
            prefers_pixels: false,
            window: CellSize::of_window(),
            path,
            calibration_error: stored.as_ref().err().cloned(),
            records: stored.unwrap_or_default(),
        }
    }

    /// Chooses [`Glyphs::Pixels`] wherever the terminal shows them well, unless the user has saved other
    /// glyphs. An app that does should end each frame with a [`Compositor`](crate::viewport::Compositor), and wait
    /// for events with [`Self::poll`]. In tmux there are pixels only from the first such call on.
    #[cfg(feature = "pixels")]
    #[must_use]
    pub fn preferring_pixels(self) -> Self {
        Self { prefers_pixels: true, ..self }
    }

    fn query(&self) -> Query {
        Query {
            patience: if self.identity.is_sure_to_answer(&variable) { query::LONG_PATIENCE } else { query::PATIENCE },
            // screen sends the background colour after the fence; the Linux console prints the question.
            asks_background: !matches!(self.identity.environment_name.as_str(), "screen" | "linux"),
            #[cfg(feature = "pixels")]
            asks_files: ["kitty", "ghostty"].contains(&self.identity.environment_name.as_str())
                && !link::is_over_ssh(&variable),
            is_repeat: false,
        }
    }

    fn learn(&mut self, replies: Replies) {
        self.identity = Identity::new(replies.version.as_deref(), &variable);
        let typed = [self.take_typed(), replies.typed].concat();
        self.color_depth = self.identity.color_depth(&variable);
        self.replies = Replies { typed, ..replies };
        // A terminal that was still starting may have had no size either.
        self.window = CellSize::of_window().or(self.window);
        // The variables alone may have been inherited from a tmux that this program is not in.
        if self.tmux.is_none() && self.identity.name == "tmux" && self.replies.version.is_some() {
            self.tmux = variable("TMUX").and(variable("TMUX_PANE")).map(tmux::Watch::start);
        }
    }

    /// Reads the window size again, so that the aspect follows a change of font size.
    pub fn refresh(&mut self) {
        // An app that does not poll hears of another terminal only by its size.
        self.tmux.iter().filter(|_| self.polled_news.is_none()).for_each(tmux::Watch::refresh);
        let window = CellSize::of_window();
        if let Some((old, new)) = self.window.zip(window)
            && !(old.matches(new.pixels) || new.matches(old.pixels))
        {
            self.replies.cell_size = None;
        }
        self.window = window.or(self.window);
    }

    /// The keys that were typed during the few milliseconds of the query. Handle them first.
    pub fn take_typed(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.replies.typed)
    }

    /// Everything that a viewport needs to know.
    #[must_use]
    pub fn screen(&self) -> Screen {
        let seams = self.fitting_record().map(|record| record.seams).unwrap_or_default();
        self.detected_screen().with_cell_aspect(self.cell_aspect().0).with_glyphs(self.glyphs().0).with_seams(seams)
    }

    /// Whether the terminal draws glyphs of ambiguous width two cells wide, as some do for East Asian
    /// text. Most blocks and box-drawing characters are among them, so the glyphs are then braille.
    #[must_use]
    pub fn has_wide_blocks(&self) -> bool {
        self.replies.has_wide_blocks()
    }

    /// Without the calibration.
    fn detected_screen(&self) -> Screen {
        let glyphs = if self.has_wide_blocks() { Glyphs::Braille } else { self.identity.glyphs().unwrap_or_default() };
        let screen = Screen::default()
            .with_cell_aspect(self.detected_aspect().0)
            .with_glyphs(glyphs)
            .with_pixel_fallback(glyphs)
            .with_color_depth(self.color_depth.unwrap_or_default())
            .with_backdrop(self.replies.background)
            .with_fine_lines(self.identity.name != "linux");
        let screen = self.with_route(screen);
        if self.prefers_pixels && self.shows_pixels_well(&screen) { screen.with_glyphs(Glyphs::Pixels) } else { screen }
    }

    /// The terminal's name, in lower case and without its version.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.identity.name
    }

    /// The width and height of a cell in pixels, as reported.
    #[must_use]
    pub fn cell_size(&self) -> Option<[u16; 2]> {
        self.reported().map(|(size, _)| size.pixels)
    }

    /// Where the cell aspect is from.
    #[must_use]
    pub fn cell_aspect_source(&self) -> ProfileSource {
        self.cell_aspect().1
    }

    /// False if the aspect is a guess: the default, or from a size that terminals are known to
    /// make up. An app may then suggest calibrating.
    #[must_use]
    pub fn is_cell_aspect_confirmed(&self) -> bool {
        self.cell_aspect_source() == ProfileSource::Saved
            || self.reported().is_some_and(|(size, _)| !size.may_be_invented())
    }

    /// Where the glyph set is from.
    #[must_use]
    pub fn glyphs_source(&self) -> ProfileSource {
        self.glyphs().1
    }

    /// Where the colour depth is from.
    #[must_use]
    pub fn color_depth_source(&self) -> ProfileSource {
        match self.color_depth {
            None => ProfileSource::Default,
            depth if depth == Identity::new(None, &variable).color_depth(&variable) => ProfileSource::Environment,
            Some(_) => ProfileSource::Query,
        }
    }

    /// A pane that starts from the present values, and resets to the detected ones.
    #[must_use]
    pub fn calibration_pane(&self) -> CalibrationPane {
        let mut pane = CalibrationPane::new(Screen::default());
        self.restart(&mut pane);
        pane
    }

    fn restart(&self, pane: &mut CalibrationPane) {
        let detected = Calibration::new(self.detected_aspect().0, self.detected_screen().glyphs());
        pane.restart(self.screen(), detected, self.has_wide_blocks());
    }

    /// Uses `calibration` from now on, and stores it for this terminal and font size.
    ///
    /// # Errors
    /// If the file is damaged, newer or cannot be written. The profile uses the calibration all the same.
    pub fn save(&mut self, calibration: Calibration) -> Result<(), CalibrationFileError> {
        // Pixels that this app prefers anyway are no choice of the user's, to be put on other apps.
        let is_no_choice =
            self.saved_glyphs().is_none() && self.glyphs().0 == Glyphs::Pixels && calibration.glyphs == Glyphs::Pixels;
        let record = Record {
            name: self.identity.name.clone(),
            environment_name: self.identity.environment_name.clone(),
            cell_size: self.cell_size(),
            cell_aspect: calibration.cell_aspect,
            glyphs: (!is_no_choice).then_some(calibration.glyphs),
            seams: calibration.seams,
        };
        let path = self
            .path
            .as_deref()
            .ok_or_else(|| CalibrationFileError::new(Path::new("calibration.toml"), "there is no config folder"));
        let saved = path.and_then(|path| store::save(path, &record)).map(|records| self.records = records);
        self.records.push(record);
        saved
    }

    /// The file of calibrations, whether or not it exists.
    #[must_use]
    pub fn calibration_path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Why the file of calibrations could not be read. An app should tell the user.
    #[must_use]
    pub fn calibration_error(&self) -> Option<&CalibrationFileError> {
        self.calibration_error.as_ref()
    }

    /// The answer to the query, unless only the window's size is believable.
    fn reported(&self) -> Option<(CellSize, ProfileSource)> {
        let answered = self
            .replies
            .cell_size
            .map(|pixels| CellSize { pixels, is_exact: true })
            .filter(|size| size.aspect().is_some());
        let candidates =
            [answered.map(|size| (size, ProfileSource::Query)), self.window.map(|size| (size, ProfileSource::Ioctl))];
        candidates.into_iter().flatten().min_by_key(|(size, _)| size.may_be_invented())
    }

    fn detected_aspect(&self) -> (CellAspect, ProfileSource) {
        let reported = self.reported().and_then(|(size, source)| Some((size.aspect()?, source)));
        reported.unwrap_or((CellAspect::default(), ProfileSource::Default))
    }

    /// The records of this terminal, newest first. Without an answer to the query, its true name
    /// is not known, and the environment's must do.
    fn own_records(&self) -> impl Iterator<Item = &Record> + Clone {
        let Identity { name, environment_name, .. } = &self.identity;
        let is_nameless = self.replies.fences < 2;
        // A terminal that answers but gives no name may be on record under the environment's.
        let other_name = if self.replies.version.is_none() { environment_name } else { name };
        self.records.iter().rev().filter(move |record| {
            [name, other_name].contains(&&record.name) || is_nameless && record.environment_name == *environment_name
        })
    }

    /// The record for this font size. A size that is not known, now or then, fits any.
    fn fitting_record(&self) -> Option<&Record> {
        let size = self.reported().map(|(size, _)| size);
        let same = |record: &&Record| record.cell_size == size.map(|size| size.pixels);
        let near = |record: &&Record| size.zip(record.cell_size).is_none_or(|(size, pixels)| size.matches(pixels));
        self.own_records().find(same).or_else(|| self.own_records().find(near))
    }

    fn cell_aspect(&self) -> (CellAspect, ProfileSource) {
        self.fitting_record()
            .map_or_else(|| self.detected_aspect(), |record| (record.cell_aspect, ProfileSource::Saved))
    }

    /// A font keeps its glyphs at every size.
    fn saved_glyphs(&self) -> Option<Glyphs> {
        self.fitting_record().into_iter().chain(self.own_records()).find_map(|record| record.glyphs)
    }

    fn glyphs(&self) -> (Glyphs, ProfileSource) {
        let detected = self.detected_screen().glyphs();
        let source = match detected {
            _ if detected == Glyphs::default() => ProfileSource::Default,
            _ if self.replies.version.is_some() || Some(detected) != self.identity.glyphs() => ProfileSource::Query,
            _ => ProfileSource::Environment,
        };
        self.saved_glyphs().map_or((detected, source), |glyphs| (glyphs, ProfileSource::Saved))
    }
}
