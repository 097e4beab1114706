//! The standard keys and mouse gestures.

use glam::DVec3;
use ratatui_core::layout::Position;

use super::Viewport3D;
use crate::camera::{Preset, Projection};
use crate::input::{Button, Input, Key};

const ORBIT_STEP: f32 = std::f32::consts::PI / 24.0;
const TURN_STEP: f32 = ORBIT_STEP / 3.0;
const PAN_STEP: f32 = 0.05;
const FLY_STEP: f32 = 0.1;
const ZOOM_STEP: f32 = 1.15;

/// A drag that began in the pane.
#[derive(Debug, Clone, Copy)]
pub(super) struct Drag {
    last: Position,
    /// What an orbit turns about, if not the target.
    pivot: Option<DVec3>,
}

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
    /// | `0` | Reset |
    ///
    /// The letters are capitals, which leaves the small ones to the app. The mouse counts only
    /// over the pane, so every viewport of a dashboard can be handed every mouse event.
    /// A press counts as used, since it may start a drag, so [`Self::pick`] before this call.
    pub fn handle_input(&mut self, input: Input) -> bool {
        match input {
            Input::Key(key) => return self.press(key),
            Input::ShiftKey(key) => {
                let Some((right, up)) = direction(key) else { return false };
                self.camera.pan(right * PAN_STEP, up * PAN_STEP);
            }
            Input::Press(button, cell) if self.pane.contains(cell) => {
                let (point, on_surface) = self.point_under(cell);
                let is_close = self.camera.shows_only_a_part();
                self.drag = Some(Drag {
                    last: cell,
                    pivot: (button == Button::Left && on_surface && is_close).then_some(point),
                });
            }
            Input::Drag(button, cell) => return self.drag_to(button, cell),
            Input::Release(..) => return self.drag.take().is_some(),
            Input::ScrollUp(cell) | Input::ScrollDown(cell) if self.pane.contains(cell) => {
                let factor = if matches!(input, Input::ScrollUp(_)) { ZOOM_STEP } else { ZOOM_STEP.recip() };
                let (point, _) = self.point_under(cell);
                self.camera.zoom_about(point, factor);
            }
            _ => return false,
        }
        true
    }

    fn press(&mut self, key: Key) -> bool {
        let camera = &mut self.camera;
        match (key, direction(key)) {
            // The model turns the way that the arrow points.
            (_, Some((right, up))) => camera.orbit(-right * ORBIT_STEP, -up * ORBIT_STEP),
            (Key::Char('+' | '='), _) => camera.zoom(ZOOM_STEP),
            (Key::Char('-' | '_'), _) => camera.zoom(ZOOM_STEP.recip()),
            (Key::Char('W'), _) => camera.fly(FLY_STEP, 0.0, 0.0),
            (Key::Char('S'), _) => camera.fly(-FLY_STEP, 0.0, 0.0),
            (Key::Char('A'), _) => camera.fly(0.0, -FLY_STEP, 0.0),
            (Key::Char('D'), _) => camera.fly(0.0, FLY_STEP, 0.0),
            (Key::Char('E'), _) => camera.fly(0.0, 0.0, FLY_STEP),
            (Key::Char('Q'), _) => camera.fly(0.0, 0.0, -FLY_STEP),
            (Key::Char('J'), _) => camera.turn(TURN_STEP, 0.0),
            (Key::Char('L'), _) => camera.turn(-TURN_STEP, 0.0),
            (Key::Char('I'), _) => camera.turn(0.0, TURN_STEP),
            (Key::Char('K'), _) => camera.turn(0.0, -TURN_STEP),
            (Key::Char('1'), _) => camera.set_preset(Preset::Front),
            (Key::Char('2'), _) => camera.set_preset(Preset::Side),
            (Key::Char('3'), _) => camera.set_preset(Preset::Top),
            (Key::Char('4'), _) => camera.set_preset(Preset::Isometric),
            (Key::Char('5'), _) => match camera.projection() {
                Projection::Perspective => camera.set_projection(Projection::Orthographic),
                Projection::Orthographic => camera.set_projection(Projection::Perspective),
            },
            (Key::Char('0'), _) => camera.reset(),
            _ => return false,
        };
        true
    }

    fn drag_to(&mut self, button: Button, cell: Position) -> bool {
        let Some(drag) = &mut self.drag else { return false };
        let last = std::mem::replace(&mut drag.last, cell);
        // In heights of the pane, so that the picture follows the pointer.
        let rows = f32::from(self.pane.height);
        let right =
            (f32::from(cell.x) - f32::from(last.x)) / self.settings.screen.cell_aspect().height_over_width() / rows;
        let down = (f32::from(cell.y) - f32::from(last.y)) / rows;
        let (yaw, pitch) = (-right * std::f32::consts::PI, down * std::f32::consts::PI);
        match (button, drag.pivot) {
            (Button::Left, Some(pivot)) => self.camera.swing(pivot, yaw, pitch),
            (Button::Left, None) => self.camera.orbit(yaw, pitch),
            _ => self.camera.pan(right, -down),
        };
        true
    }
}

fn direction(key: Key) -> Option<(f32, f32)> {
    match key {
        Key::Left => Some((-1.0, 0.0)),
        Key::Right => Some((1.0, 0.0)),
        Key::Up => Some((0.0, 1.0)),
        Key::Down => Some((0.0, -1.0)),
        _ => None,
    }
}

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
