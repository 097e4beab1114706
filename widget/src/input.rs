//! Keys and mouse events that belong to no backend.
//!
//! With crossterm, hand its events to a widget's `handle_event`. With another backend, make an [`Input`] of each.
//!
//! ```
//! use ratatui_viewport3d::input::{Input, Key};
//! # let mut view = ratatui_viewport3d::Viewport3D::new();
//!
//! let is_used = view.handle_input(Input::Key(Key::Left));
//! assert!(is_used);
//! ```

use ratatui_core::layout::Position;

/// Something the user did.
///
/// With the `crossterm` feature, the widgets take crossterm's events directly. For another
/// backend, make these and pass them to `handle_input`.
///
/// ```
/// # use ratatui_viewport3d::{Input, Key, Viewport3D};
/// let mut view = Viewport3D::new();
/// assert!(view.handle_input(Input::Key(Key::Left)));
/// assert!(!view.handle_input(Input::Key(Key::Char('q'))));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// A key, without Ctrl or Alt.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Input, Key, Viewport3D};
    /// let mut view = Viewport3D::new();
    /// view.handle_input(Input::Key(Key::Char('+')));
    /// view.handle_input(Input::ShiftKey(Key::Up));
    /// ```
    Key(Key),
    /// A key other than a character, with Shift held.
    ShiftKey(Key),
    /// A mouse button went down on this cell.
    Press(Button, Position),
    /// The mouse moved to this cell with a button held.
    Drag(Button, Position),
    /// A mouse button came up on this cell.
    Release(Button, Position),
    /// The wheel turned away from the user over this cell.
    ScrollUp(Position),
    /// The wheel turned toward the user over this cell.
    ScrollDown(Position),
    /// The mouse moved to this cell with no button held.
    Hover(Position),
}

/// A key that the widgets know.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// A character, in the case that was typed.
    Char(char),
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// Enter or Return.
    Enter,
    /// Escape.
    Esc,
    /// Tab.
    Tab,
    /// Backspace.
    Backspace,
}

/// A mouse button.
///
/// ```
/// # use ratatui_viewport3d::{Button, Input, Viewport3D};
/// # let mut view = Viewport3D::new();
/// view.handle_input(Input::Press(Button::Left, (10, 5).into()));
/// view.handle_input(Input::Drag(Button::Left, (14, 5).into()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// The main button.
    Left,
    /// The wheel.
    Middle,
    /// The second button.
    Right,
}

#[cfg(feature = "crossterm")]
impl Input {
    /// The input that a crossterm event stands for. Key releases, which Windows reports, and
    /// keys with Ctrl or Alt are none.
    #[must_use]
    pub fn from_crossterm(event: &crossterm::event::Event) -> Option<Self> {
        use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
        match event {
            Event::Key(key) if !key.is_release() && (key.modifiers - KeyModifiers::SHIFT).is_empty() => {
                let plain = match key.code {
                    KeyCode::Char(character) => return Some(Self::Key(Key::Char(character))),
                    KeyCode::Left => Key::Left,
                    KeyCode::Right => Key::Right,
                    KeyCode::Up => Key::Up,
                    KeyCode::Down => Key::Down,
                    KeyCode::Enter => Key::Enter,
                    KeyCode::Esc => Key::Esc,
                    KeyCode::Tab | KeyCode::BackTab => Key::Tab,
                    KeyCode::Backspace => Key::Backspace,
                    _ => return None,
                };
                Some(if key.modifiers.is_empty() { Self::Key(plain) } else { Self::ShiftKey(plain) })
            }
            Event::Mouse(mouse) => {
                let cell = Position::new(mouse.column, mouse.row);
                let named = |button| match button {
                    MouseButton::Left => Button::Left,
                    MouseButton::Middle => Button::Middle,
                    MouseButton::Right => Button::Right,
                };
                match mouse.kind {
                    MouseEventKind::Down(button) => Some(Self::Press(named(button), cell)),
                    MouseEventKind::Drag(button) => Some(Self::Drag(named(button), cell)),
                    MouseEventKind::Up(button) => Some(Self::Release(named(button), cell)),
                    MouseEventKind::ScrollUp => Some(Self::ScrollUp(cell)),
                    MouseEventKind::ScrollDown => Some(Self::ScrollDown(cell)),
                    MouseEventKind::Moved => Some(Self::Hover(cell)),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
