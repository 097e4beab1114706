//! The standard keys and mouse gestures.

pub(crate) mod actions;

use glam::DVec3;
use ratatui_core::layout::{Position, Rect};

use self::actions::{CameraAction, ZOOM_STEP};
use super::Viewport3D;
use crate::input::{Button, Input};

/// What the mouse is doing in the pane.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Pointer {
    drag: Option<Drag>,
    click: Option<Position>,
    hover: Option<Position>,
}

/// A press in the pane whose button is still down.
#[derive(Debug, Clone, Copy)]
struct Drag {
    last: Position,
    has_moved: bool,
    /// Where it began.
    first: Position,
    /// Of the pane that it began in.
    pane_rows: u16,
    /// What an orbit turns about, if not the target.
    pivot: Option<DVec3>,
}

/// # Keys and the mouse
impl Viewport3D {
    /// Steers the camera, and returns whether the input was used.
    ///
    /// | Input | Action |
    /// | --- | --- |
    /// | Arrows; left drag | Orbit. Once zoomed in, a drag orbits the point that it began on |
    /// | Shift and arrows; right or middle drag | Pan |
    /// | `+` `-`; the wheel | Zoom; the wheel zooms toward the cursor |
    /// | `W` `S`, `A` `D`, `E` `Q` | Fly forward and back, left and right, up and down |
    /// | `J` `L`, `I` `K` | Turn left and right, up and down |
    /// | `1` `2` `3` `4` | Front, side, top, isometric |
    /// | `5` | Perspective or orthographic |
    /// | `0` | [Reset](Self::reset_camera) |
    ///
    /// The letters are capitals, which leaves the small ones to the app. The mouse counts only
    /// over the pane, so every viewport of a dashboard can be handed every mouse event. [Hide](Self::hide) one that you no longer draw.
    /// A press counts as used, since it may start a drag; [`Self::take_click`] tells if it did not.
    /// For keys of your own, call [`Self::apply`].
    pub fn handle_input(&mut self, input: Input) -> bool {
        if self.is_hidden() {
            self.pointer = Pointer::default();
            return false;
        }
        match input {
            Input::Press(button, cell) => {
                let Some(pane) = self.enter_pane_at(cell) else { return false };
                let (point, on_surface) = self.point_under(cell);
                let pivot = (button == Button::Left && on_surface && self.camera.shows_only_a_part()).then_some(point);
                self.pointer.drag =
                    Some(Drag { first: cell, last: cell, has_moved: false, pivot, pane_rows: pane.height });
            }
            Input::Drag(button, cell) => return self.drag_to(button, cell),
            Input::Release(button, cell) => {
                let Some(drag) = self.pointer.drag.take() else { return false };
                self.pointer.click = (button == Button::Left && !drag.has_moved && drag.last == cell).then_some(cell);
            }
            Input::ScrollUp(cell) | Input::ScrollDown(cell) if self.enter_pane_at(cell).is_some() => {
                let factor = if matches!(input, Input::ScrollUp(_)) { ZOOM_STEP } else { ZOOM_STEP.recip() };
                let (point, _) = self.point_under(cell);
                self.camera.zoom_about(point, factor);
            }
            Input::Hover(cell) => {
                self.pointer.hover = self.pane_at(cell).map(|_| cell);
                return false;
            }
            _ => return CameraAction::of_input(input).map(|action| self.apply(action)).is_some(),
        }
        true
    }

    /// The cell of the last click in the pane, once. A click is a press and a release of the left
    /// button with no drag between them. Hand the cell to [`Self::pick`].
    pub fn take_click(&mut self) -> Option<Position> {
        self.pointer.click.take()
    }

    /// The cell under the mouse, while that is over the pane and does not drag.
    #[must_use]
    pub fn hovered_cell(&self) -> Option<Position> {
        self.pointer.hover.filter(|_| !self.is_hidden())
    }

    fn pane_at(&self, cell: Position) -> Option<Rect> {
        self.memory.lock().panes.at(cell).map(|output| output.area)
    }

    /// The same, and fits the camera to that pane, so that a gesture follows its picture.
    fn enter_pane_at(&self, cell: Position) -> Option<Rect> {
        let memory = self.memory.lock();
        let output = memory.panes.at(cell)?;
        output.restore_fit(&self.camera);
        Some(output.area)
    }

    fn drag_to(&mut self, button: Button, cell: Position) -> bool {
        if let Some(drag) = self.pointer.drag {
            self.enter_pane_at(drag.first);
        }
        let Some(drag) = &mut self.pointer.drag else { return false };
        let last = std::mem::replace(&mut drag.last, cell);
        // Some terminals report a move within one cell.
        if last == cell {
            return true;
        }
        drag.has_moved = true;
        self.pointer.hover = None;
        // In heights of the pane, so that the picture follows the pointer.
        let rows = f32::from(drag.pane_rows);
        let right =
            (f32::from(cell.x) - f32::from(last.x)) / self.settings.screen.cell_aspect().height_over_width() / rows;
        let down = (f32::from(cell.y) - f32::from(last.y)) / rows;
        let yaw = -right * std::f32::consts::PI;
        let pitch = down * std::f32::consts::PI;
        match (button, drag.pivot) {
            (Button::Left, Some(pivot)) => self.camera.swing(pivot, yaw, pitch),
            (Button::Left, None) => self.camera.orbit(yaw, pitch),
            _ => self.camera.pan(right, -down),
        };
        true
    }
}

/// # Crossterm events
#[cfg(feature = "crossterm")]
impl Viewport3D {
    /// [`Self::handle_input`] for any crossterm event.
    pub fn handle_event(&mut self, event: &crossterm::event::Event) -> bool {
        Input::from_crossterm(event).is_some_and(|input| self.handle_input(input))
    }

    /// [`Self::handle_input`] for a crossterm key event.
    pub fn handle_key(&mut self, key: crossterm::event::KeyEvent) -> bool {
        self.handle_event(&crossterm::event::Event::Key(key))
    }

    /// [`Self::handle_input`] for a crossterm mouse event. The app must enable mouse capture.
    pub fn handle_mouse(&mut self, mouse: crossterm::event::MouseEvent) -> bool {
        self.handle_event(&crossterm::event::Event::Mouse(mouse))
    }
}
