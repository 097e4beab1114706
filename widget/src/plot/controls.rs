//! Keys and mouse gestures. They turn the camera, but zoom and pan the ranges, so that the axes stay in sight.

use glam::{DVec3, Vec3};

use super::Plot3D;
use super::axis::scale::Zoom;
use crate::input::Input;
use crate::model::provenance::Up;
use crate::viewport::Viewport3D;
use crate::viewport::controls::actions::CameraAction;

impl Plot3D {
    /// Takes the [keys and gestures of a viewport](Viewport3D::handle_input), and follows hovers and
    /// clicks. Returns whether the input was used.
    ///
    /// A zoom narrows the [ranges](Self::ranges) and a pan slides them, while the box stays where it is.
    pub fn handle_input(&mut self, input: Input) -> bool {
        let is_used = match CameraAction::of_input(input).filter(|_| !self.view.is_hidden()) {
            Some(action) => {
                self.apply(action);
                true
            }
            None => self.steer(self.pivot_of(input), |view| view.handle_input(input)),
        };
        if is_used || matches!(input, Input::Hover(_)) {
            self.follow_pointer(is_used);
        }
        is_used
    }

    /// [`Self::handle_input`] for any crossterm event. The app must enable mouse capture.
    #[cfg(feature = "crossterm")]
    pub fn handle_event(&mut self, event: &crossterm::event::Event) -> bool {
        Input::from_crossterm(event).is_some_and(|input| self.handle_input(input))
    }

    /// Does what one of the standard keys does, for keys of your own.
    pub fn apply(&mut self, action: CameraAction) {
        if action == CameraAction::Reset {
            self.view.camera_mut().set_up(Up::Z).reset();
            self.set_zoom(Zoom::WHOLE);
        } else {
            self.steer(None, |view| view.apply(action));
        }
    }

    /// The wheel zooms about the data that it points at. Zoomed about the cell's centre, a point would drift off.
    fn pivot_of(&self, input: Input) -> Option<Vec3> {
        let (Input::ScrollUp(cell) | Input::ScrollDown(cell)) = input else { return None };
        self.hit_at(cell).map(|hit| hit.point.into())
    }

    /// Lets `change` move the camera and, if it only zooms or pans, gives that move to the ranges.
    fn steer<T>(&mut self, pivot: Option<Vec3>, change: impl FnOnce(&mut Viewport3D) -> T) -> T {
        let before = self.camera().clone();
        let result = change(&mut self.view);
        let after = self.view.camera();
        let target = Vec3::from(before.target());
        let factor = after.magnification() / before.magnification();
        let shift = pivot.map_or(Vec3::from(after.target()), |pivot| pivot.lerp(target, factor.recip())) - target;
        if (after.yaw(), after.pitch()) == (before.yaw(), before.pitch()) && (shift != Vec3::ZERO || factor != 1.0) {
            let size = before.framing().bounds.size().max(DVec3::splat(f64::MIN_POSITIVE));
            self.set_zoom(self.zoom.moved(shift.as_dvec3() / size, factor.into()));
            *self.camera_mut() = before;
        }
        result
    }

    fn set_zoom(&mut self, zoom: Zoom) {
        self.zoom = zoom;
        self.touch();
    }
}
