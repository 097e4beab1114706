//! The end of a frame, where it is known which panes were drawn and what lies over them.

use std::cell::RefCell;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use ratatui_core::buffer::Buffer;
#[cfg(feature = "pixels")]
use ratatui_core::buffer::CellDiffOption;

#[cfg(feature = "pixels")]
use crate::basics::locked::Locked;
#[cfg(feature = "pixels")]
use crate::pixels::carrier::{Carrier, Order};
#[cfg(feature = "pixels")]
use crate::pixels::pane::PaneImage;

/// It keeps the cursor and its colours.
#[cfg(feature = "pixels")]
const CLEAR_SCREEN: &str = "\x1b7\x1b[m\x1b[2J\x1b8";

/// What a widget, or one pane of it, shares with a compositor.
#[derive(Default)]
pub(crate) struct Presence {
    is_hidden: AtomicBool,
    #[cfg(feature = "pixels")]
    pub image: Locked<PaneImage>,
}

/// A thread that has made a compositor may never use it, and its list must not grow without end.
const MOST_KEPT: usize = 1024;

thread_local! {
    /// A widget is handed only a buffer, and so has no other way to reach a compositor.
    static DRAWN: RefCell<Drawn> = RefCell::default();
}

/// What has been drawn on this thread since a compositor last finished a frame.
#[derive(Default)]
struct Drawn {
    in_order: Vec<Weak<Presence>>,
    /// Those that must last until then, even if they are dropped. `None` until the thread has a compositor.
    kept: Option<Vec<Arc<Presence>>>,
}

impl Presence {
    pub fn is_hidden(&self) -> bool {
        self.is_hidden.load(Ordering::Relaxed)
    }

    pub fn set_hidden(&self, is_hidden: bool) {
        self.is_hidden.store(is_hidden, Ordering::Relaxed);
    }

    pub fn note_drawn(self: &Arc<Self>) {
        self.set_hidden(false);
        DRAWN.with_borrow_mut(|drawn| {
            // An app may have no compositor to empty the list.
            drawn.in_order.retain(|other| other.strong_count() > 0 && other.as_ptr() != Arc::as_ptr(self));
            drawn.in_order.push(Arc::downgrade(self));
            if let Some(kept) = drawn.kept.as_mut().filter(|kept| kept.len() < MOST_KEPT) {
                kept.push(Arc::clone(self));
            }
        });
    }
}

impl fmt::Debug for Presence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Presence").field("is_hidden", &self.is_hidden).finish_non_exhaustive()
    }
}

/// Ends each frame for all viewports, charts and globes at once. Keep one for each terminal.
///
/// - One that was not drawn, as on another tab, is [hidden](crate::Viewport3D::hide) until it is drawn again.
/// - A popup shows over a picture in [pixels](crate::Glyphs::Pixels), as it does over one in glyphs.
/// - The image of one that is hidden or dropped leaves the terminal.
///
/// ```
/// # use ratatui::{Terminal, backend::TestBackend};
/// # use ratatui_viewport3d::{Mesh, Viewport3D};
/// use ratatui_viewport3d::viewport::Compositor;
///
/// # let mut terminal = Terminal::new(TestBackend::new(40, 12))?;
/// let view = Viewport3D::new().with_model(Mesh::sphere(1.0));
/// let mut compositor = Compositor::new();
/// for is_on_its_tab in [true, false] {
///     terminal.draw(|frame| {
///         if is_on_its_tab {
///             frame.render_widget(&view, frame.area());
///         }
///         compositor.finish(frame.buffer_mut());
///     })?;
///     assert_eq!(view.pick((20, 6)).is_some(), is_on_its_tab);
/// }
/// # Ok::<(), std::convert::Infallible>(())
/// ```
#[derive(Debug)]
pub struct Compositor {
    /// In the last frame. They are kept until the next, so that the image of a dropped pane can be freed.
    shown: Vec<Arc<Presence>>,
}

impl Default for Compositor {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Compositor {
    fn drop(&mut self) {
        let _ = DRAWN.try_with(|drawn| drawn.borrow_mut().kept = None);
    }
}

impl Compositor {
    /// One that has seen no frame.
    #[must_use]
    pub fn new() -> Self {
        DRAWN.with_borrow_mut(|drawn| _ = drawn.kept.get_or_insert_default());
        Self { shown: Vec::new() }
    }

    /// Call it as the last step of each frame, with the buffer that was drawn in, on the thread that drew.
    pub fn finish(&mut self, buffer: &mut Buffer) {
        let drawn = DRAWN.with_borrow_mut(|drawn| {
            let panes = drawn.in_order.drain(..).filter_map(|pane| pane.upgrade()).collect();
            drawn.kept.get_or_insert_default().clear();
            panes
        });
        let mut gone = std::mem::replace(&mut self.shown, drawn);
        gone.retain(|old| !self.shown.iter().any(|new| Arc::ptr_eq(old, new)));
        gone.iter().for_each(|pane| pane.set_hidden(true));
        #[cfg(feature = "pixels")]
        self.compose(&gone, buffer);
        #[cfg(not(feature = "pixels"))]
        let _ = buffer;
    }

    #[cfg(feature = "pixels")]
    fn compose(&self, gone: &[Arc<Presence>], buffer: &mut Buffer) {
        self.shown.iter().rev().for_each(|pane| pane.image.lock().unload(buffer));
        let areas: Vec<_> = self.shown.iter().map(|pane| pane.image.lock().area()).collect();
        let mut visible = Vec::new();
        let mut unseen = Vec::from_iter(gone);
        for (number, pane) in self.shown.iter().enumerate() {
            let is_visible = pane.image.lock().find_cover(&areas[number + 1..], buffer);
            if is_visible { visible.push(pane) } else { unseen.push(pane) }
        }
        let mut deletions = String::new();
        let mut must_clear = false;
        for pane in unseen {
            let image = &mut *pane.image.lock();
            deletions.extend(image.withdraw());
            must_clear |= image.take_remains();
        }
        // An inline viewport shares its screen.
        if must_clear && buffer.area.y == 0 {
            deletions += CLEAR_SCREEN;
            buffer.content.iter_mut().for_each(|cell| cell.diff_option = CellDiffOption::AlwaysUpdate);
        }
        let mut repainted = Vec::new();
        visible.iter().for_each(|pane| pane.image.lock().compose(&mut repainted, buffer));
        if !deletions.is_empty() {
            Carrier::load(buffer.area.as_position(), &deletions, Order::Before, buffer);
        }
    }

    /// The escape sequence that frees all images that the terminal holds. Print it before the app leaves its screen.
    #[cfg(feature = "pixels")]
    #[must_use]
    pub fn release_pixels(&mut self) -> String {
        self.shown.iter().filter_map(|pane| pane.image.lock().withdraw()).collect()
    }
}
