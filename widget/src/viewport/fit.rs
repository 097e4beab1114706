//! What an app can ask of the fit.

use ratatui_core::layout::Rect;

use super::Viewport3D;
use super::content::Content;
use super::frame::fitter::Subject;
use crate::bounds::Bounds;
use crate::camera::Camera;
use crate::camera::lens::Lens;
use crate::numbers::{Point, vector};

/// # Fitting the camera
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
        if !matches!(self.subject(), Subject::Box(_)) {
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
    pub fn fit_to_box<A, B>(&mut self, corner: impl Point<A>, opposite: impl Point<B>) {
        let corners = [vector(corner).as_dvec3(), vector(opposite).as_dvec3()];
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
            && self.subject() == Subject::Scene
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
        let fitter = &mut self.memory.lock().fitter;
        fitter.follow(self.content());
        let camera = self.camera.clone();
        if pane_shape.is_normal() && pane_shape > 0.0 {
            fitter.fit_to_pane(Content { camera: &camera, ..self.content() }, pane_shape.into());
        }
        camera
    }

    /// Like [`Self::fit_to_box`], for a chart while it is drawn. Returns the lens that a frame in `pane` will have,
    /// unless that is empty.
    pub(crate) fn keep_fitted_to(&self, bounds: Bounds, pane: Rect) -> Option<Lens> {
        let content = self.content();
        let fitter = &mut self.memory.lock().fitter;
        if fitter.subject != Subject::Box(bounds) {
            fitter.fit_to(content, Subject::Box(bounds));
        }
        if pane.is_empty() {
            return None;
        }
        fitter.follow(content);
        fitter.fit_to_pane(content, self.settings.shape_of(pane));
        Some(self.camera.lens())
    }

    fn subject(&self) -> Subject {
        self.memory.lock().fitter.subject
    }

    fn fit_to(&self, subject: Subject) {
        self.memory.lock().fitter.fit_to(self.content(), subject);
    }
}
