//! The only terminal I/O of the library: detection, and saved calibrations.

mod cell_size;
mod identity;
mod query;
#[cfg_attr(not(unix), allow(dead_code))]
mod replies;
mod store;

use std::path::{Path, PathBuf};

use crossterm::event::Event;

use self::cell_size::CellSize;
use self::identity::Identity;
use self::replies::Replies;
pub use self::store::CalibrationFileError;
use self::store::Record;
use crate::aspect::CellAspect;
use crate::calibration::{Calibration, CalibrationPane};
use crate::cells::screen::{ColorDepth, Glyphs, Screen};
use crate::choice::choice;

choice! {
    /// Where a [`TerminalProfile`] has a value from.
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
    /// It works in raw mode or not, and leaves the mode as it was. A silent terminal costs
    /// 250 ms. If keys are already waiting they are left for the app, and no query is sent.
    /// On Windows none is sent either.
    #[must_use]
    pub fn detect() -> Self {
        let by_environment = Identity::new(None, &variable);
        let name = by_environment.name.as_str();
        // screen sends the background colour after the fence; the Linux console prints the question.
        Self::new(if name == "dumb" { Replies::default() } else { query::ask(!matches!(name, "screen" | "linux")) })
    }

    /// Like [`Self::detect`], but sends nothing to the terminal and reads nothing from it. For
    /// programs that share it with another, such as previewers.
    #[must_use]
    pub fn without_query() -> Self {
        Self::new(Replies::default())
    }

    fn new(replies: Replies) -> Self {
        let identity = Identity::new(replies.version.as_deref(), &variable);
        let path = store::default_path();
        let stored = path.as_deref().map_or(Ok(Vec::new()), store::read);
        Self {
            color_depth: identity.color_depth(&variable),
            identity,
            replies,
            window: CellSize::of_window(),
            path,
            calibration_error: stored.as_ref().err().cloned(),
            records: stored.unwrap_or_default(),
        }
    }

    /// Reads the window size again, so that the aspect follows a change of font size.
    pub fn refresh(&mut self) {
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
        let screen = Screen::default()
            .with_cell_aspect(self.cell_aspect().0)
            .with_glyphs(self.glyphs().0)
            .with_color_depth(self.color_depth.unwrap_or_default())
            .with_backdrop(self.replies.background)
            .with_fine_lines(self.identity.name != "linux");
        match self.identity.pixel_protocol(self.replies.has_sixel).zip(self.cell_size()) {
            Some((protocol, cell_size)) => screen.with_pixels(protocol, cell_size),
            None => screen,
        }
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
        let detected = Calibration::new(self.detected_aspect().0, self.identity.glyphs().unwrap_or_default());
        CalibrationPane::new(self.screen()).with_detected(detected)
    }

    /// Uses `calibration` from now on, and stores it for this terminal and font size.
    ///
    /// # Errors
    /// If the file is damaged, newer or cannot be written. The profile uses the calibration all the same.
    pub fn save(&mut self, calibration: Calibration) -> Result<(), CalibrationFileError> {
        let record = Record {
            name: self.identity.name.clone(),
            environment_name: self.identity.environment_name.clone(),
            cell_size: self.cell_size(),
            cell_aspect: calibration.cell_aspect,
            glyphs: Some(calibration.glyphs),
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
        self.records
            .iter()
            .rev()
            .filter(move |record| record.name == *name || is_nameless && record.environment_name == *environment_name)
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
    fn glyphs(&self) -> (Glyphs, ProfileSource) {
        let saved = self.fitting_record().into_iter().chain(self.own_records()).find_map(|record| record.glyphs);
        let known_by = if self.replies.version.is_some() { ProfileSource::Query } else { ProfileSource::Environment };
        let known = self.identity.glyphs().map(|glyphs| (glyphs, known_by));
        saved
            .map(|glyphs| (glyphs, ProfileSource::Saved))
            .or(known)
            .unwrap_or((Glyphs::default(), ProfileSource::Default))
    }
}
