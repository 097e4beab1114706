//! Whether a model is sound, and how far it lies from another.
//!
//! An [`Inspector`] checks a model and gives a [`Report`] of its [defects](Defect), or compares two and gives a
//! [`Comparison`]. Both can take seconds on a large model, so run them on a thread.
//!
//! ```
//! use ratatui_viewport3d::inspect::Inspector;
//! use ratatui_viewport3d::{Mesh, Model};
//!
//! let report = Inspector::new().check(&Model::from(Mesh::cube(20.0)))?;
//! assert!(report.is_sound());
//! # Ok::<(), ratatui_viewport3d::inspect::InspectError>(())
//! ```

mod bvh;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod progress;
mod surface;
mod triangle;

use std::fmt;
use std::ops::ControlFlow;

pub use self::check::Report;
pub use self::check::defect::{Defect, DefectKind};
pub use self::compare::Comparison;
pub use self::progress::InspectError;
use self::progress::{Progress, Reporter};
use crate::model::Model;
use crate::model::provenance::Up;

/// Checks a model for defects, or compares two. Both visit every triangle, so a UI runs them on a thread.
///
/// Models are taken at rest and in their files' coordinates, as in [`Model::facts`].
///
/// ```
/// # use ratatui_viewport3d::{Inspector, Mesh, Model};
/// let (small, large) = (Model::from(Mesh::cube(2.0)), Model::from(Mesh::cuboid([2.0, 3.0, 2.0])));
/// let inspector = Inspector::new();
/// assert!(inspector.check(&small)?.is_sound());
/// assert_eq!(inspector.compare(&small, &large)?.max_distance, 0.5);
/// # Ok::<(), ratatui_viewport3d::InspectError>(())
/// ```
#[derive(Default)]
pub struct Inspector<'a> {
    up: Option<Up>,
    min_wall: Option<f64>,
    reporter: Option<Box<Reporter<'a>>>,
}

impl<'a> Inspector<'a> {
    /// One that reports no progress, and takes each model's own up axis.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the axis that a printer would build along, in place of the [model's](Model::up).
    #[must_use]
    pub fn with_up(self, up: impl Into<Option<Up>>) -> Self {
        Self { up: up.into(), ..self }
    }

    /// Makes a check also find walls that are thinner than this, in the file's units. A wall lies between two faces
    /// that look away from each other, to within 30°. A size that is not positive and finite looks for none.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Inspector, Mesh};
    /// let report = Inspector::new().with_min_wall(0.8).check(&Mesh::cuboid([20.0, 0.5, 20.0]).into())?;
    /// assert_eq!(report.defects()[0].thickness, Some(0.5));
    /// # Ok::<(), ratatui_viewport3d::InspectError>(())
    /// ```
    #[must_use]
    pub fn with_min_wall(self, thickness: impl Into<Option<f64>>) -> Self {
        Self { min_wall: thickness.into().filter(|thickness| thickness.is_finite() && *thickness > 0.0), ..self }
    }

    /// Calls `report` now and then with the share that is done, from 0 to 1. `Break` cancels the work.
    /// With the `threads` feature, it is called from two threads.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(f32) -> ControlFlow<()> + Sync + 'a) -> Self {
        Self { reporter: Some(Box::new(report)), ..self }
    }

    /// Finds holes and the other defects that spoil a print.
    ///
    /// # Errors
    /// If it is cancelled, or the model is too large.
    pub fn check(&self, model: &Model) -> Result<Report, InspectError> {
        Report::of(model, self.up.unwrap_or(model.up()), self.min_wall, Progress::new(self.reporter.as_deref()))
    }

    /// Measures how far the two lie from each other. Lines and points count too, so a scan can be held
    /// against a design. `after` is [brought into](Model::converted_like) the unit and the up axis of `before`, where both
    /// name one, and is not otherwise moved to fit. A slicer's negative volumes count.
    ///
    /// # Errors
    /// If it is cancelled, or a model is empty or too large.
    pub fn compare(&self, before: &Model, after: &Model) -> Result<Comparison, InspectError> {
        Comparison::of([before, after], Progress::new(self.reporter.as_deref()))
    }
}

impl fmt::Debug for Inspector<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Inspector").field("up", &self.up).finish_non_exhaustive()
    }
}
