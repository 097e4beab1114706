//! Turning and zooming. The Earth stays in the middle, with north up.

use std::f32::consts::PI;
use std::time::Duration;

use super::Globe;
use super::feature::FeatureId;
use super::place::Place;
use crate::basics::angle::{wrapped, wrapped_degrees};
use crate::input::Input;
use crate::viewport::Viewport3D;
use crate::viewport::controls::actions::CameraAction;

const TURN_TIME: Duration = Duration::from_millis(700);
/// A viewport turns by π for a drag across its height. The ground follows the pointer at about 2.1 radians.
const TURN_RATE: f32 = 2.1 / PI;
/// At the greatest, the ground fills about 1,000 km of the pane's height, and the map has little more to show.
const LEAST_ZOOM: f32 = 0.5;
const MOST_ZOOM: f32 = 12.0;

/// What a globe can [turn to](Globe::turn_to). It converts from a [`FeatureId`], and from all that a [`Place`] does.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Destination {
    /// A marker, or where a route's label would stand.
    Feature(FeatureId),
    /// Any place.
    Place(Place),
}

impl From<FeatureId> for Destination {
    fn from(id: FeatureId) -> Self {
        Self::Feature(id)
    }
}

impl<P: Into<Place>> From<P> for Destination {
    fn from(place: P) -> Self {
        Self::Place(place.into())
    }
}

/// The camera's yaw and pitch above a place.
pub(super) fn angles_above(place: Place) -> (f64, f64) {
    (wrapped_degrees(place.longitude).to_radians(), place.latitude.to_radians())
}

/// # Turning
impl Globe {
    /// Starts with this place in the middle. The key `0` goes back there.
    #[must_use]
    pub fn with_center(mut self, place: impl Into<Place>) -> Self {
        if let Some(place) = Some(place.into()).filter(|place| place.is_valid()) {
            self.view.camera_mut().set_home(angles_above(place));
        }
        self
    }

    /// The place in the middle.
    #[must_use]
    pub fn center(&self) -> Place {
        let camera = self.view.camera();
        Place::new(camera.pitch().to_degrees(), camera.yaw().to_degrees())
    }

    /// Turns smoothly until a feature or a place is in the middle, as [`Self::advance`] is called. It takes 0.7 s.
    pub fn turn_to(&mut self, destination: impl Into<Destination>) {
        let place = match destination.into() {
            Destination::Feature(id) => self.get(id).and_then(|feature| feature.focus()),
            Destination::Place(place) => Some(place).filter(|place| place.is_valid()),
        };
        if let Some((yaw, pitch)) = place.map(angles_above) {
            self.view.camera_mut().glide(TURN_TIME, |camera| _ = camera.set_angles(yaw as f32, pitch as f32));
        }
    }

    /// Like [`Self::set_spin`], for chaining.
    #[must_use]
    pub fn with_spin(mut self, radians_per_second: f32) -> Self {
        self.set_spin(radians_per_second);
        self
    }

    /// Lets it turn eastward, as the Earth does, by so many radians a second. 0 stops it.
    pub fn set_spin(&mut self, radians_per_second: f32) {
        self.view.camera_mut().set_spin(-radians_per_second);
    }

    /// Lets time pass for the spin and for [`Self::turn_to`]. Call it before each frame.
    pub fn advance(&mut self, elapsed: Duration) {
        self.view.advance(elapsed);
    }

    /// Arrows and a drag turn it, `+`, `-` and the wheel zoom, and `0` resets both. It follows hovers and clicks too.
    /// Returns whether the input was used. The mouse counts only over the globe's pane.
    pub fn handle_input(&mut self, input: Input) -> bool {
        let is_used = match CameraAction::of_input(input) {
            Some(action) => !self.view.is_hidden() && self.apply(action),
            None => self.steer(|view| view.handle_input(input)),
        };
        self.follow_click();
        is_used
    }

    /// [`Self::handle_input`] for any crossterm event. The app must enable mouse capture.
    #[cfg(feature = "crossterm")]
    pub fn handle_event(&mut self, event: &crossterm::event::Event) -> bool {
        Input::from_crossterm(event).is_some_and(|input| self.handle_input(input))
    }

    /// Does what one of the standard keys does, for keys of your own. Returns false unless it is an orbit, a zoom or the reset.
    pub fn apply(&mut self, action: CameraAction) -> bool {
        use CameraAction::{OrbitDown, OrbitLeft, OrbitRight, OrbitUp, Reset, ZoomIn, ZoomOut};
        match action {
            OrbitLeft | OrbitRight | OrbitUp | OrbitDown | ZoomIn | ZoomOut => self.steer(|view| view.apply(action)),
            Reset => self.view.reset_camera(),
            _ => return false,
        }
        true
    }

    /// Lets `change` move the camera, and keeps only its turn and its zoom.
    fn steer<T>(&mut self, change: impl FnOnce(&mut Viewport3D) -> T) -> T {
        let mut camera = self.view.camera().clone();
        let result = change(&mut self.view);
        let after = self.view.camera();
        let yaw = wrapped((after.yaw() - camera.yaw()).into()) as f32;
        let pitch = after.pitch() - camera.pitch();
        let before = camera.magnification();
        let closeness = before / self.reach as f32;
        if after.magnification() != before {
            camera.zoom(after.magnification().clamp(LEAST_ZOOM, MOST_ZOOM * self.reach as f32) / before);
        } else if after.yaw() != camera.yaw() || pitch != 0.0 {
            let rate = TURN_RATE / closeness.max(1.0);
            camera.orbit(yaw * rate, pitch * rate);
        }
        *self.view.camera_mut() = camera;
        result
    }
}
