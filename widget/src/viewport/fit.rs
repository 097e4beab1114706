//! Fits the camera to the scene, or to a box.

use glam::Vec3;

use super::{Viewport3D, dimensions};
use crate::bounds::Bounds;
use crate::camera::framing::Framing;
use crate::camera::view_fit::ViewFit;
use crate::camera::{Camera, Fitting};
use crate::scene::extent::{self, Hull, Scope};

/// What the camera has been fitted to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Subject {
    #[default]
    Nothing,
    Scene,
    /// All that the scene has held since the last fit.
    Grown(Bounds),
    /// The caller's own.
    Box(Bounds),
}

impl Viewport3D {
    /// Fits the camera to what the scene shows now, over the whole of any clip that is set.
    /// Zoom and pan are relative to the fit; [`Camera::reset`] clears them.
    ///
    /// A model's outliers are left out, unless [`Self::set_fits_outliers`] says otherwise.
    pub fn refit(&mut self) {
        self.fit_to(Subject::Scene);
    }

    /// Goes back to the first angles, fitted to the scene as it is now or to the [box](Self::fit_to_box).
    pub fn reset_camera(&mut self) {
        self.camera.reset();
        if !matches!(self.subject.get(), Subject::Box(_)) {
            self.refit();
        }
    }

    /// The value that [`Self::set_fit_grows`] sets.
    #[must_use]
    pub fn fit_grows(&self) -> bool {
        self.settings.fit_grows
    }

    /// Sets whether the fit widens whenever the scene reaches out of it, as a trail or a map does.
    /// It shrinks only at [`Self::refit`] or [`Self::reset_camera`]. A [box](Self::fit_to_box) is where it starts.
    pub fn set_fit_grows(&mut self, fit_grows: bool) {
        self.settings.fit_grows = fit_grows;
    }

    /// Like [`Self::set_fit_grows`], for chaining.
    #[must_use]
    pub fn with_fit_grows(mut self, fit_grows: bool) -> Self {
        self.set_fit_grows(fit_grows);
        self
    }

    /// Fits the camera to a box with these opposite corners, whatever the scene holds. Use it for
    /// the room that moving objects will need. The [grid](Self::set_grid) lies on its floor.
    ///
    /// It holds until [`Self::refit`] or [`Self::set_model`]. A box that is not finite is ignored.
    /// A target or distance that you have set stays, until [`Camera::reset`].
    pub fn fit_to_box(&mut self, corner: impl Into<[f32; 3]>, opposite: impl Into<[f32; 3]>) {
        let corners = [corner.into(), opposite.into()].map(|corner| Vec3::from(corner).as_dvec3());
        if corners.iter().all(|corner| corner.is_finite()) {
            self.fit_to(Subject::Box(Bounds::around(corners)));
        }
    }

    /// The value that [`Self::set_fits_outliers`] sets.
    #[must_use]
    pub fn fits_outliers(&self) -> bool {
        self.settings.fits_outliers
    }

    /// Sets whether the fit holds everything, and fits again if that changes.
    ///
    /// At first it holds only the bulk of each [model](crate::Model::has_outliers), so that a few
    /// stray points or slivers do not shrink the rest to a dot. They are still drawn when in view.
    pub fn set_fits_outliers(&mut self, fits_outliers: bool) {
        if std::mem::replace(&mut self.settings.fits_outliers, fits_outliers) != fits_outliers
            && self.subject.get() == Subject::Scene
        {
            self.refit();
        }
    }

    /// Like [`Self::set_fits_outliers`], for chaining.
    #[must_use]
    pub fn with_fits_outliers(mut self, fits_outliers: bool) -> Self {
        self.set_fits_outliers(fits_outliers);
        self
    }

    /// The camera as it would stand in a pane whose width is `pane_shape` times its height, in true lengths.
    ///
    /// Orthographic views at the greatest of their [distances](Camera::distance) have one scale, as the
    /// views of a drawing must.
    #[must_use]
    pub fn camera_for(&self, pane_shape: f32) -> Camera {
        self.fit_camera();
        let camera = self.camera.clone();
        if pane_shape.is_normal() && pane_shape > 0.0 {
            self.fit_to_pane(&camera, pane_shape.into());
        }
        camera
    }

    /// Makes the camera's first fit, once there is something to show, and follows its up axis.
    pub(super) fn fit_camera(&self) {
        match self.subject.get() {
            Subject::Nothing => self.fit_to(Subject::Scene),
            subject if self.camera.framing().up != self.camera.up() => self.fit_to(subject),
            subject if self.fitted_dimensions.get() != self.settings.dimensions => self.fit_to(subject),
            _ => {}
        }
    }

    /// Widens a fit that grows, so that it holds `shown` too.
    pub(super) fn grow_fit(&self, shown: Bounds) {
        let held = self.camera.framing().bounds;
        match self.subject.get() {
            _ if !self.settings.fit_grows || shown.is_empty() => {}
            // An outline holds less than its box does, so the box takes its place.
            Subject::Nothing | Subject::Scene => self.fit_to(Subject::Grown(shown)),
            _ if held.contains(shown) => {}
            Subject::Grown(_) => self.fit_to(Subject::Grown(held.union(shown))),
            Subject::Box(_) => self.fit_to(Subject::Box(held.union(shown))),
        }
    }

    /// Tells `camera` the width of its pane over the height, and fits it to the view if it needs that.
    pub(super) fn fit_to_pane(&self, camera: &Camera, pane_shape: f64) {
        camera.fitting.lock().pane_shape = pane_shape;
        if let Some(sight) = camera.unfitted_sight() {
            let view_fit =
                self.with_room(self.around(self.subject.get(), ViewFit::new(sight)), camera.framing().bounds);
            camera.fitting.lock().view_fit = Some(view_fit);
        }
    }

    /// Like [`Self::fit_to_box`], for a chart while it is drawn.
    pub(crate) fn keep_fitted_to(&self, bounds: Bounds) {
        if self.subject.get() != Subject::Box(bounds) {
            self.fit_to(Subject::Box(bounds));
        }
    }

    fn fit_to(&self, subject: Subject) {
        let bounds = self.around(subject, Bounds::EMPTY);
        let framing = self.with_room(self.around(subject, Framing::within(bounds, self.camera.up())), bounds);
        self.fitted_dimensions.set(self.settings.dimensions);
        self.camera.fitting.set(Fitting { framing, view_fit: None, ..self.camera.fitting.get() });
        self.subject.set(if bounds.is_empty() { Subject::Nothing } else { subject });
    }

    /// Adds the room that the dimensions of a box need, if they are shown.
    fn with_room<H: Hull>(&self, mut hull: H, bounds: Bounds) -> H {
        if self.settings.dimensions && !bounds.is_empty() {
            dimensions::outermost_points(bounds).for_each(|point| hull.add(point));
        }
        hull
    }

    fn around<H: Hull>(&self, subject: Subject, mut hull: H) -> H {
        let (Subject::Box(bounds) | Subject::Grown(bounds)) = subject else {
            let scope = Scope { holds_outliers: self.settings.fits_outliers, whole_clips: true, only: None };
            extent::grow(&mut hull, &self.scene, scope);
            return hull;
        };
        (0..8).for_each(|corner| hull.add(bounds.corner(corner)));
        hull
    }
}
