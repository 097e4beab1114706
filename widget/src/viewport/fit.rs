//! Fits the camera to the scene, or to a box.

use glam::Vec3;

use super::Viewport3D;
use crate::bounds::Bounds;
use crate::camera::Camera;
use crate::camera::framing::Framing;
use crate::camera::view_fit::ViewFit;
use crate::scene::extent::{self, Hull};

/// What the camera has been fitted to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Subject {
    #[default]
    Nothing,
    Scene,
    Box(Bounds),
}

impl Viewport3D {
    /// Fits the camera to what the scene shows now, over the whole of any clip that is set.
    /// Zoom and pan are relative to the fit; [`Camera::reset`] clears them.
    ///
    /// A model's outliers are left out, unless [`Self::set_fits_outliers`] says otherwise.
    pub fn refit(&mut self) {
        self.subject = Subject::Scene;
        self.frame_subject();
    }

    /// Fits the camera to a box with these opposite corners, whatever the scene holds. Use it for
    /// the room that moving objects will need. The [grid](Self::set_grid) lies on its floor.
    ///
    /// It holds until [`Self::refit`] or [`Self::set_model`]. A box that is not finite is ignored.
    /// A target or distance that you have set stays, until [`Camera::reset`].
    pub fn fit_to_box(&mut self, corner: impl Into<[f32; 3]>, opposite: impl Into<[f32; 3]>) {
        let corners = [corner.into(), opposite.into()].map(|corner| Vec3::from(corner).as_dvec3());
        if corners.iter().all(|corner| corner.is_finite()) {
            self.subject = Subject::Box(Bounds::around(corners));
            self.frame_subject();
        }
    }

    /// The value that [`Self::set_fits_outliers`] sets.
    #[must_use]
    pub fn fits_outliers(&self) -> bool {
        self.fits_outliers
    }

    /// Sets whether the fit holds everything, and fits again if that changes.
    ///
    /// At first it holds only the bulk of each [model](crate::Model::has_outliers), so that a few
    /// stray points or slivers do not shrink the rest to a dot. They are still drawn when in view.
    pub fn set_fits_outliers(&mut self, fits_outliers: bool) {
        if std::mem::replace(&mut self.fits_outliers, fits_outliers) != fits_outliers && self.subject == Subject::Scene
        {
            self.frame_subject();
        }
    }

    /// Like [`Self::set_fits_outliers`], for chaining.
    #[must_use]
    pub fn with_fits_outliers(mut self, fits_outliers: bool) -> Self {
        self.set_fits_outliers(fits_outliers);
        self
    }

    /// Makes the camera's first fit, once there is something to show, and follows its up axis.
    pub(super) fn fit_camera(&mut self) {
        if self.subject == Subject::Nothing {
            self.refit();
        } else if self.camera.framing.up != self.camera.up() {
            self.frame_subject();
        }
    }

    /// A fit to the view that `camera` has of the subject, if it needs a new one.
    pub(super) fn new_view_fit(&self, camera: &Camera) -> Option<ViewFit> {
        Some(self.around_subject(ViewFit::new(camera.unfitted_sight()?)))
    }

    fn frame_subject(&mut self) {
        let bounds = self.around_subject(Bounds::EMPTY);
        self.camera.framing = self.around_subject(Framing::within(bounds, self.camera.up()));
        self.camera.view_fit = None;
        if bounds.is_empty() {
            self.subject = Subject::Nothing;
        }
    }

    fn around_subject<H: Hull>(&self, mut hull: H) -> H {
        let Subject::Box(bounds) = self.subject else { return extent::grown(&self.scene, hull, self.fits_outliers) };
        (0..8).for_each(|corner| hull.add(bounds.corner(corner)));
        hull
    }
}
