//! Fits the camera to the scene, or to a box.

use crate::bounds::Bounds;
use crate::camera::Fitting;
use crate::camera::framing::Framing;
use crate::camera::view_fit::ViewFit;
use crate::scene::extent::{self, Hull, Scope};
use crate::viewport::content::Content;
use crate::viewport::overlays::dimensions;

/// What the camera has been fitted to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::viewport) enum Subject {
    #[default]
    Nothing,
    Scene,
    /// All that the scene has held since the last fit.
    Grown(Bounds),
    /// The caller's own.
    Box(Bounds),
}

#[derive(Clone, Copy, Default)]
pub(in crate::viewport) struct Fitter {
    pub subject: Subject,
    /// Whether the last fit left room for dimensions.
    has_room_for_dimensions: bool,
}

impl Fitter {
    /// Makes the camera's first fit, once there is something to show, and follows its up axis.
    pub fn follow(&mut self, content: Content) {
        let Content { camera, settings, .. } = content;
        if self.subject == Subject::Nothing {
            self.fit_to(content, Subject::Scene);
        } else if camera.framing().up != camera.up() || self.has_room_for_dimensions != settings.dimensions {
            self.fit_to(content, self.subject);
        }
    }

    /// Widens a fit that grows, so that it holds `shown` too.
    pub fn grow(&mut self, content: Content, shown: Bounds) {
        let held = content.camera.framing().bounds;
        let grown = match self.subject {
            _ if !content.settings.fit_grows || shown.is_empty() => return,
            // An outline holds less than its box does, so the box takes its place.
            Subject::Nothing | Subject::Scene => Subject::Grown(shown),
            _ if held.contains(shown) => return,
            Subject::Grown(_) => Subject::Grown(held.union(shown)),
            Subject::Box(_) => Subject::Box(held.union(shown)),
        };
        self.fit_to(content, grown);
    }

    /// Tells the camera the width of its pane over the height, and fits it to the view if it needs that.
    pub fn fit_to_pane(&self, content: Content, pane_shape: f64) {
        let camera = content.camera;
        camera.fitting.lock().pane_shape = pane_shape;
        if let Some(sight) = camera.unfitted_sight() {
            let mut view_fit = ViewFit::new(sight);
            add_subject(&mut view_fit, content, self.subject);
            add_dimensions(&mut view_fit, content, camera.framing().bounds);
            camera.fitting.lock().view_fit = Some(view_fit);
        }
    }

    pub fn fit_to(&mut self, content: Content, subject: Subject) {
        let camera = content.camera;
        let mut bounds = Bounds::EMPTY;
        add_subject(&mut bounds, content, subject);
        let mut framing = Framing::within(bounds, camera.up());
        add_subject(&mut framing, content, subject);
        add_dimensions(&mut framing, content, bounds);
        camera.fitting.set(Fitting { framing, view_fit: None, ..camera.fitting.get() });
        self.has_room_for_dimensions = content.settings.dimensions;
        self.subject = if bounds.is_empty() { Subject::Nothing } else { subject };
    }
}

fn add_subject(hull: &mut dyn Hull, content: Content, subject: Subject) {
    match subject {
        Subject::Box(bounds) | Subject::Grown(bounds) => (0..8).for_each(|corner| hull.add(bounds.corner(corner))),
        Subject::Nothing | Subject::Scene => {
            let scope = Scope { holds_outliers: content.settings.fits_outliers, whole_clips: true, only: None };
            extent::grow(hull, content.scene, scope);
        }
    }
}

/// Adds the room that the dimensions of a box need, if they are shown.
fn add_dimensions(hull: &mut dyn Hull, content: Content, bounds: Bounds) {
    if content.settings.dimensions && !bounds.is_empty() {
        dimensions::outermost_points(bounds).for_each(|point| hull.add(point));
    }
}
