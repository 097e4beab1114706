//! The calibration pane as a popup that opens on a key and saves its result.

use std::time::Duration;

use crossterm::event::{Event, KeyModifiers};
use ratatui_core::buffer::{Buffer, CellDiffOption};
use ratatui_core::layout::{Constraint, Rect};
use ratatui_core::style::{Style, Styled};
use ratatui_core::text::{Line, Text};
use ratatui_core::widgets::Widget;
use ratatui_widgets::block::Block;
use ratatui_widgets::clear::Clear;
use ratatui_widgets::paragraph::{Paragraph, Wrap};

use super::TerminalProfile;
use super::store::CalibrationFileError;
use crate::basics::locked::Locked;
use crate::basics::text::printable;
use crate::calibration::{CalibrationOutcome, CalibrationPane};
use crate::input::{Input, Key};
use crate::screen::Screen;

/// Room for a long path and the cause.
const ERROR_ROWS: u16 = 8;

/// Calibration for a whole app: `c` opens a [`CalibrationPane`] over it, and Enter saves the result for this terminal.
///
/// Hand it each event first, give its screen to each widget, and draw it last. While it is closed it draws nothing.
///
/// ```no_run
/// # use ratatui_viewport3d::terminal::CalibrationPopup;
/// # use ratatui_viewport3d::{TerminalProfile, Viewport3D};
/// # fn app(view: &mut Viewport3D, frame: &mut ratatui::Frame, event: ratatui::crossterm::event::Event) {
/// let mut calibration = CalibrationPopup::new(TerminalProfile::detect());
///
/// // Each event:
/// if !calibration.handle_event(&event) {
///     view.handle_event(&event);
/// }
///
/// // Each frame:
/// view.set_screen(calibration.screen());
/// frame.render_widget(&*view, frame.area());
/// frame.render_widget(&calibration, frame.area());
/// # }
/// ```
#[derive(Debug)]
pub struct CalibrationPopup {
    profile: TerminalProfile,
    pane: CalibrationPane,
    key: Option<char>,
    state: State,
    /// The cells that it covered in the last frame.
    covered: Locked<Rect>,
}

#[derive(Debug)]
enum State {
    Closed,
    Adjusting,
    NotSaved(CalibrationFileError),
}

impl CalibrationPopup {
    /// A closed popup, which keeps the profile up to date.
    #[must_use]
    pub fn new(profile: TerminalProfile) -> Self {
        let pane = profile.calibration_pane().with_block(Block::bordered().title(" Calibrate "));
        Self { profile, pane, key: Some('c'), state: State::Closed, covered: Locked::default() }
    }

    /// Sets the key that opens it. With `None`, only [`Self::open`] does.
    #[must_use]
    pub fn with_key(self, key: impl Into<Option<char>>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// Sets the block around it, in place of a plain border.
    #[must_use]
    pub fn with_block(self, block: Block<'static>) -> Self {
        Self { pane: self.pane.with_block(block), ..self }
    }

    /// Sets the style of its whole area.
    #[must_use]
    pub fn with_style(self, style: impl Into<Style>) -> Self {
        Self { pane: self.pane.with_style(style), ..self }
    }

    /// Opens it, with the values that are in use.
    pub fn open(&mut self) {
        self.profile.restart(&mut self.pane);
        self.state = State::Adjusting;
    }

    /// Whether it is open.
    #[must_use]
    pub fn is_open(&self) -> bool {
        !matches!(self.state, State::Closed)
    }

    /// What every viewport, chart and globe should be given before each frame. While the popup is open, that has no pixels,
    /// which would cover it in an app without a [`Compositor`](crate::viewport::Compositor).
    #[must_use]
    pub fn screen(&self) -> Screen {
        let screen = self.profile.screen();
        if self.is_open() { screen.without_pixels() } else { screen }
    }

    /// Returns whether the event was used: its key was, and while it is open all plain keys and the mouse are. Keys with
    /// Ctrl or Alt never are. After a resize it reads the size of a cell again.
    ///
    /// If the result cannot be saved, the popup says why until the next key. The result is used all the same.
    pub fn handle_event(&mut self, event: &Event) -> bool {
        if event.is_resize() {
            self.profile.refresh();
        }
        let input = Input::from_crossterm(event);
        let is_plain_key =
            event.as_key_press_event().is_some_and(|key| (key.modifiers - KeyModifiers::SHIFT).is_empty());
        let is_own_key = self.key.is_some_and(|key| input == Some(Input::Key(Key::Char(key))));
        match (&self.state, input) {
            (State::Closed, _) if is_own_key => self.open(),
            (State::Closed, _) => return false,
            (State::Adjusting, Some(input)) => self.adjust(input),
            (State::NotSaved(_), _) if is_plain_key => self.state = State::Closed,
            _ => {}
        }
        input.is_some() || is_plain_key
    }

    fn adjust(&mut self, input: Input) {
        self.state = match self.pane.handle_input(input) {
            None => State::Adjusting,
            Some(CalibrationOutcome::Cancelled) => State::Closed,
            Some(CalibrationOutcome::Accepted(calibration)) => {
                self.profile.save(calibration).map_or_else(State::NotSaved, |()| State::Closed)
            }
        };
    }

    /// Lets time pass for the pane's turning sphere. Keep drawing frames while it [is open](Self::is_open).
    pub fn advance(&mut self, elapsed: Duration) {
        self.pane.advance(elapsed);
    }

    /// The profile.
    #[must_use]
    pub fn profile(&self) -> &TerminalProfile {
        &self.profile
    }

    /// The profile, to [poll](TerminalProfile::poll).
    pub fn profile_mut(&mut self) -> &mut TerminalProfile {
        &mut self.profile
    }

    /// See [`CalibrationPane::release_pixels`].
    #[cfg(feature = "pixels")]
    #[must_use]
    pub fn release_pixels(&mut self) -> Option<String> {
        self.pane.release_pixels()
    }
}

/// It stands in the middle of the area.
impl Widget for &CalibrationPopup {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let size = self.pane.preferred_size();
        let area = area.intersection(buffer.area);
        let centered = |rows: u16| area.centered(Constraint::Length(size.width), Constraint::Length(rows));
        let covers = if matches!(self.state, State::Adjusting) { centered(size.height) } else { Rect::ZERO };
        let covered = std::mem::replace(&mut *self.covered.lock(), covers);
        match &self.state {
            State::Closed => {}
            State::Adjusting => self.pane.render(covers, buffer),
            State::NotSaved(error) => {
                let lines = ["The calibration is in use, but could not be saved.", &printable(&error.to_string())];
                let text: Text = lines.into_iter().chain(["Press any key."]).map(Line::from).collect();
                let paragraph =
                    Paragraph::new(text).wrap(Wrap { trim: true }).block(self.pane.block.clone().unwrap_or_default());
                Clear.render(centered(ERROR_ROWS), buffer);
                paragraph.style(Styled::style(&self.pane)).render(centered(ERROR_ROWS), buffer);
            }
        }
        if covers.is_empty() {
            write_anew(covered.intersection(buffer.area), buffer);
        }
    }
}

/// A terminal gives a sample's glyph no width if it does not know it. Its cells then differ from what ratatui remembers.
fn write_anew(area: Rect, buffer: &mut Buffer) {
    for at in area.positions() {
        if buffer[at].diff_option == CellDiffOption::None {
            buffer[at].set_diff_option(CellDiffOption::AlwaysUpdate);
        }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyEvent};

    use super::*;

    fn popup_saving_to(path: std::path::PathBuf) -> CalibrationPopup {
        CalibrationPopup::new(TerminalProfile {
            path: Some(path),
            records: Vec::new(),
            ..TerminalProfile::without_query()
        })
    }

    /// Returns whether each key was used.
    fn press<const N: usize>(popup: &mut CalibrationPopup, keys: [KeyCode; N]) -> [bool; N] {
        keys.map(|key| popup.handle_event(&Event::Key(key.into())))
    }

    fn shown(popup: &CalibrationPopup) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        popup.render(buffer.area, &mut buffer);
        buffer.content.iter().map(|cell| cell.symbol()).collect::<String>().trim().to_owned()
    }

    const TYPE_3_AND_ACCEPT: [KeyCode; 4] = [KeyCode::Char('c'), KeyCode::Char('3'), KeyCode::Enter, KeyCode::Enter];

    #[test]
    fn it_opens_on_its_key_takes_the_input_and_saves() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("calibration.toml");
        let popup = &mut popup_saving_to(path.clone());
        let before = popup.screen();
        assert_eq!((press(popup, [KeyCode::Left]), shown(popup)), ([false], String::new()));

        assert_eq!(press(popup, [KeyCode::Char('c'), KeyCode::Up, KeyCode::Home]), [true; 3]);
        assert!(shown(popup).contains("Calibrate"));
        assert!(!popup.handle_event(&Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL))));
        press(popup, [KeyCode::Esc]);
        assert!(!popup.is_open() && popup.screen() == before && !path.exists());

        press(popup, TYPE_3_AND_ACCEPT);
        assert!(!popup.is_open() && popup.screen().cell_aspect().height_over_width() == 3.0);
        assert_eq!(crate::terminal::store::read(&path).unwrap()[0].cell_aspect, popup.screen().cell_aspect());
    }

    #[test]
    fn a_result_that_cannot_be_saved_is_used_and_the_cause_is_shown() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let popup = &mut popup_saving_to(file.path().join("calibration.toml"));
        press(popup, TYPE_3_AND_ACCEPT);
        assert!(shown(popup).contains("could not be saved") && shown(popup).contains("calibration.toml"));
        assert_eq!(popup.screen().cell_aspect().height_over_width(), 3.0);
        assert!(press(popup, [KeyCode::Char('x')]) == [true] && !popup.is_open());
    }
}
