//! Whether images can reach the terminal, by which way, and how far it is.

use super::link::{self, Link};
use super::tmux::Watch;
use super::{TerminalProfile, variable};
use crate::screen::route::{Multiplexer, Route};
use crate::screen::{Glyphs, PixelProtocol, Screen};

/// The sixel encoder needs this many.
const SIXEL_COLORS: u16 = 256;

impl TerminalProfile {
    /// What lies between the program and the terminal. In tmux it follows the terminal that attached last.
    #[must_use]
    pub fn link(&self) -> Link {
        let is_local = match &self.tmux {
            Some(watch) => watch.news().report.is_local,
            None => link::is_on_this_machine(&variable),
        };
        if is_local {
            Link::Local
        } else if self.reports_cursor() {
            Link::Remote
        } else if self.identity.is_multiplexed || link::is_over_ssh(&variable) {
            Link::Unmeasurable
        } else {
            // Nothing is known to buffer what is written, so a slow terminal holds the program back by itself.
            Link::Local
        }
    }

    /// Whether the terminal itself answers a question for the cursor, such as crossterm's `cursor::position`. It does so
    /// once it has taken all that was sent before, so an app that waits for that never gets ahead of it.
    #[must_use]
    pub fn reports_cursor(&self) -> bool {
        // On Windows, crossterm asks the console in between.
        cfg!(unix) && !self.identity.is_multiplexed && !self.replies.columns.is_empty()
    }

    /// What the user could change to get pixels, if there is such a thing: for example, a line for `tmux.conf`.
    #[must_use]
    pub fn pixel_advice(&self) -> Option<&'static str> {
        let screen = self.detected_screen();
        match (&self.tmux, screen.pixel_protocol()) {
            (Some(watch), None) => watch.news().report.advice(self.replies.has_sixel),
            (_, Some(PixelProtocol::Sixel)) if self.lacks_sixel_colors() => {
                Some("give the terminal 256 colours for sixel")
            }
            (_, Some(_)) if self.saved_glyphs().is_some_and(|glyphs| glyphs != Glyphs::Pixels) => {
                Some("choose them in the calibration")
            }
            _ => None,
        }
    }

    pub(super) fn with_route(&self, mut screen: Screen) -> Screen {
        let mut route =
            Route { is_remote: self.link() != Link::Local, takes_files: self.replies.takes_files, ..Route::default() };
        let has_sixel = self.replies.has_sixel;
        let pixels = if let Some(news) = self.tmux.as_ref().map(Watch::news) {
            route.multiplexer = Some(news.report.multiplexer());
            route.attachment = news.attachment;
            news.report.pixels(has_sixel)
        } else if has_sixel && self.identity.is_zellij_with_sixel(&variable) {
            route.multiplexer = Some(Multiplexer::Zellij);
            // It shows no image until its own terminal has told it the size of a cell.
            self.replies.cell_size.map(|cell_size| (PixelProtocol::Sixel, cell_size))
        } else {
            self.identity.pixel_protocol(has_sixel).zip(self.cell_size())
        };
        if let Some((protocol, cell_size)) = pixels {
            screen = screen.with_pixels(protocol, cell_size);
            route.largest_image = self.replies.largest_sixel.filter(|_| protocol == PixelProtocol::Sixel);
            screen.route = route;
        }
        screen
    }

    pub(super) fn shows_pixels_well(&self, screen: &Screen) -> bool {
        match screen.pixel_protocol() {
            None => false,
            // Only an app that polls hears when a terminal without them attaches.
            Some(_) if self.tmux.is_some() && self.polled_news.is_none() => false,
            // Without the background, each frame would have to erase the last, and flicker.
            Some(PixelProtocol::Sixel) => self.replies.background.is_some() && !self.lacks_sixel_colors(),
            Some(_) => true,
        }
    }

    fn lacks_sixel_colors(&self) -> bool {
        self.replies.sixel_colors.is_some_and(|colors| colors < SIXEL_COLORS)
    }
}
