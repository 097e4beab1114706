//! A pane in which the user makes circles round.
//!
//! A terminal does not always tell how high its cells are, so a sphere can look like an egg. Show a [`CalibrationPane`]
//! and hand it your input until it gives a [`CalibrationOutcome`]. Then apply the [`Calibration`] to each viewport.
//!
//! ```
//! use ratatui_viewport3d::calibration::{CalibrationOutcome, CalibrationPane};
//! use ratatui_viewport3d::input::{Input, Key};
//! # let mut view = ratatui_viewport3d::Viewport3D::new();
//!
//! let mut pane = CalibrationPane::new(view.screen());
//! if let Some(CalibrationOutcome::Accepted(result)) = pane.handle_input(Input::Key(Key::Enter)) {
//!     view.set_screen(result.applied_to(view.screen()));
//! }
//! ```

mod entry;
mod figures;
mod layout;

mod render;

use std::time::Duration;

use ratatui_core::layout::Position;
use ratatui_core::style::Style;
use ratatui_widgets::block::Block;

use self::entry::Entry;
use self::figures::Figures;
use crate::basics::locked::Locked;
use crate::input::{Button, Input, Key};
use crate::screen::aspect::CellAspect;
use crate::screen::{Glyphs, Screen, Seams};

const FINE_STEP: f32 = 0.01;
const COARSE_STEP: f32 = 0.1;

/// All but `Pixels`, from coarse to fine.
const GLYPH_SETS: [Glyphs; Glyphs::ALL.len() - 1] =
    [Glyphs::Ascii, Glyphs::Braille, Glyphs::Half, Glyphs::Blocks, Glyphs::Sextant, Glyphs::Octant];

/// What the user settled on for one terminal.
///
/// ```
/// # use ratatui_viewport3d::calibration::Calibration;
/// # use ratatui_viewport3d::screen::CellAspect;
/// # use ratatui_viewport3d::{Glyphs, Screen};
/// let calibration = Calibration::new(CellAspect::from_width_and_height(8.0, 17.0)?, Glyphs::Octant);
/// let screen = calibration.applied_to(Screen::default());
/// assert_eq!(screen.cell_aspect().height_over_width(), 2.125);
/// # Ok::<(), ratatui_viewport3d::screen::AspectError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Calibration {
    /// The shape of a cell.
    pub cell_aspect: CellAspect,
    /// The glyph set that the font draws well.
    pub glyphs: Glyphs,
    /// Where the font's blocks leave a gap.
    pub seams: Seams,
}

impl Calibration {
    /// A calibration with these values.
    #[must_use]
    pub fn new(cell_aspect: CellAspect, glyphs: Glyphs) -> Self {
        Self { cell_aspect, glyphs, seams: Seams::None }
    }

    /// Sets where the font's blocks leave a gap, which at first is nowhere.
    #[must_use]
    pub fn with_seams(self, seams: Seams) -> Self {
        Self { seams, ..self }
    }

    fn of(screen: &Screen) -> Self {
        Self::new(screen.cell_aspect(), screen.glyphs()).with_seams(screen.seams())
    }

    /// `screen`, with these values.
    #[must_use]
    pub fn applied_to(self, screen: Screen) -> Screen {
        screen.with_cell_aspect(self.cell_aspect).with_glyphs(self.glyphs).with_seams(self.seams)
    }
}

/// How the user left a [`CalibrationPane`].
///
/// ```
/// # use ratatui_viewport3d::{CalibrationOutcome, CalibrationPane, Input, Key, Viewport3D};
/// # let mut view = Viewport3D::new();
/// let mut pane = CalibrationPane::new(view.screen());
/// if let Some(CalibrationOutcome::Accepted(calibration)) = pane.handle_input(Input::Key(Key::Enter)) {
///     view.set_screen(calibration.applied_to(view.screen()));
/// }
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum CalibrationOutcome {
    /// With Enter. The app should use the result, and store it.
    Accepted(Calibration),
    /// With Esc.
    Cancelled,
}

/// A widget in which the user adjusts the cell aspect until a circle is round and a square is
/// square, and picks the finest glyphs that their font draws. Draw it by reference.
///
/// It clears its area, and takes the mouse only there. With the `terminal` feature, `terminal::CalibrationPopup` opens
/// one on a key and saves the result.
///
/// | Input | Action |
/// | --- | --- |
/// | Left, Right; the wheel; a drag | Narrower or wider, by 0.01 |
/// | Down, Up; Shift and Left, Right | The same, by 0.1 |
/// | A number, such as `2.1` or `17/8`, then Enter | That ratio |
/// | `m`, a width and a height, then Enter | From the square as measured with a ruler |
/// | Tab, Shift and Tab; a click on a sample | Choose the glyphs |
/// | `s` | Hide the [`Seams`] above blocks, below them, or none |
/// | `r` | Back to the detected values |
/// | Enter, Esc | Accept, cancel |
///
/// ```
/// # use ratatui_viewport3d::{CalibrationOutcome, CalibrationPane, Input, Key, Screen};
/// let mut pane = CalibrationPane::new(Screen::default());
/// pane.handle_input(Input::Key(Key::Up));
/// let Some(CalibrationOutcome::Accepted(result)) = pane.handle_input(Input::Key(Key::Enter)) else {
///     unreachable!()
/// };
/// assert_eq!(result.cell_aspect.height_over_width(), 2.1);
/// ```
#[derive(Debug)]
pub struct CalibrationPane {
    screen: Screen,
    detected: Calibration,
    /// The terminal draws glyphs of ambiguous width, as most blocks are, two cells wide.
    has_wide_blocks: bool,
    entry: Option<Entry>,
    /// Why the last entry was refused.
    complaint: Option<&'static str>,
    drag: Option<Position>,
    pub(crate) block: Option<Block<'static>>,
    style: Style,
    figures: Locked<Figures>,
}

impl CalibrationPane {
    /// Starts from the aspect and glyphs of `screen`, which `r` also goes back to.
    #[must_use]
    pub fn new(screen: Screen) -> Self {
        Self {
            screen,
            detected: Calibration::of(&screen),
            has_wide_blocks: false,
            entry: None,
            complaint: None,
            drag: None,
            block: None,
            style: Style::new(),
            figures: Locked::new(Figures::new()),
        }
    }

    /// Sets what `r` goes back to.
    #[must_use]
    pub fn with_detected(self, detected: Calibration) -> Self {
        Self { detected, ..self }
    }

    /// The values as they stand.
    #[must_use]
    pub fn calibration(&self) -> Calibration {
        Calibration::of(&self.screen)
    }

    /// Lets time pass for the turning sphere.
    pub fn advance(&mut self, elapsed: Duration) {
        self.figures.lock().advance(elapsed);
    }

    /// Acts on one input. Returns the outcome once the user is done.
    pub fn handle_input(&mut self, input: Input) -> Option<CalibrationOutcome> {
        if let (Some(_), Input::Key(key)) = (&self.entry, input) {
            self.type_key(key);
            return None;
        }
        if let Input::Press(_, cell) | Input::ScrollUp(cell) | Input::ScrollDown(cell) = input
            && !self.figures.lock().shows_at(cell)
        {
            return None;
        }
        match input {
            Input::Key(Key::Enter) => return Some(CalibrationOutcome::Accepted(self.calibration())),
            Input::Key(Key::Esc) => return Some(CalibrationOutcome::Cancelled),
            Input::Key(Key::Right) | Input::ScrollUp(_) => self.step(FINE_STEP),
            Input::Key(Key::Left) | Input::ScrollDown(_) => self.step(-FINE_STEP),
            Input::Key(Key::Up) | Input::ShiftKey(Key::Right) => self.step(COARSE_STEP),
            Input::Key(Key::Down) | Input::ShiftKey(Key::Left) => self.step(-COARSE_STEP),
            Input::Key(Key::Tab) => self.cycle_glyphs(1),
            Input::ShiftKey(Key::Tab) => self.cycle_glyphs(self.choices().count() - 1),
            Input::Key(Key::Char('r')) => self.screen = self.detected.applied_to(self.screen),
            Input::Key(Key::Char('s')) => {
                self.screen = self.screen.with_seams(Seams::ALL[(self.screen.seams() as usize + 1) % Seams::ALL.len()])
            }
            Input::Key(Key::Char('m')) => self.entry = Some(Entry::Ruler(String::new())),
            Input::Key(Key::Char(digit @ ('0'..='9' | '.'))) => self.entry = Some(Entry::Ratio(digit.into())),
            Input::Press(Button::Left, cell) => match self.sample_at(cell) {
                Some(glyphs) => self.screen = self.screen.with_glyphs(glyphs),
                None => self.drag = Some(cell),
            },
            Input::Drag(Button::Left, cell) => {
                if let Some(last) = self.drag.as_mut().map(|last| std::mem::replace(last, cell)) {
                    self.step((f32::from(cell.x) - f32::from(last.x)) * FINE_STEP);
                }
            }
            Input::Release(..) => self.drag = None,
            _ => {}
        }
        None
    }

    /// Says that the pane is off the screen, as on a tab that is not shown. It takes no mouse until it is drawn again.
    pub fn hide(&mut self) {
        self.figures.lock().presence.set_hidden(true);
        self.drag = None;
    }

    /// [`Self::handle_input`] for any crossterm event.
    #[cfg(feature = "crossterm")]
    pub fn handle_event(&mut self, event: &crossterm::event::Event) -> Option<CalibrationOutcome> {
        self.handle_input(Input::from_crossterm(event)?)
    }

    /// The escape sequence that frees the pixel sample's image. See
    /// [`Viewport3D::release_pixels`](crate::Viewport3D::release_pixels).
    #[cfg(feature = "pixels")]
    #[must_use]
    pub fn release_pixels(&mut self) -> Option<String> {
        self.figures.lock().pixel_sample.release_pixels()
    }

    /// Starts over from these values. Its own look stays, and so does any image that it has sent.
    #[cfg(feature = "terminal")]
    pub(crate) fn restart(&mut self, screen: Screen, detected: Calibration, has_wide_blocks: bool) {
        self.screen = screen;
        self.detected = detected;
        self.has_wide_blocks = has_wide_blocks;
        self.entry = None;
        self.complaint = None;
        self.drag = None;
        self.figures.lock().area = ratatui_core::layout::Rect::ZERO;
    }

    fn sample_at(&self, cell: Position) -> Option<Glyphs> {
        self.figures.lock().sample_at(cell)
    }

    fn step(&mut self, step: f32) {
        self.screen = self.screen.with_cell_aspect(self.screen.cell_aspect().stepped(step));
    }

    fn choices(&self) -> impl Iterator<Item = Glyphs> + Clone + use<> {
        let has_wide_blocks = self.has_wide_blocks;
        let narrow = GLYPH_SETS.into_iter().filter(move |glyphs| !(has_wide_blocks && glyphs.is_mosaic()));
        narrow.chain(self.screen.pixel_protocol().map(|_| Glyphs::Pixels))
    }

    fn cycle_glyphs(&mut self, steps: usize) {
        let place = self.choices().position(|glyphs| glyphs == self.screen.glyphs()).unwrap_or(0);
        self.screen = self.screen.with_glyphs(self.choices().cycle().nth(place + steps).unwrap_or_default());
    }

    fn type_key(&mut self, key: Key) {
        self.complaint = None;
        let ruler = self.figures.lock().ruler;
        let Some(entry) = &mut self.entry else { return };
        match key {
            Key::Esc => self.entry = None,
            Key::Enter => match entry.aspect(ruler) {
                Ok(aspect) => (self.screen, self.entry) = (self.screen.with_cell_aspect(aspect), None),
                Err(complaint) => self.complaint = Some(complaint),
            },
            key => entry.edit(key),
        }
    }
}
