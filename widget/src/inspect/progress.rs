//! How a measure reports its progress, and why it may end early.

use std::ops::ControlFlow;

/// Why an [`Inspector`](crate::inspect::Inspector) has no result.
///
/// ```
/// # use ratatui_viewport3d::{InspectError, Inspector, Mesh};
/// # use std::ops::ControlFlow;
/// let impatient = Inspector::new().with_progress(|_| ControlFlow::Break(()));
/// assert_eq!(impatient.check(&Mesh::cube(1.0).into()).unwrap_err(), InspectError::Cancelled);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InspectError {
    /// The progress callback asked it to stop.
    #[error("it was cancelled")]
    Cancelled,
    /// A model has nothing to measure a distance to.
    #[error("a model has no triangles, lines or points to compare")]
    Empty,
    /// So many faces or lines almost coincide that finding the nearest would take far too long.
    #[error("a model's faces or lines lie too densely to be compared")]
    TooDense,
    /// A model is over the limit, once its instances are expanded. The limit is lower for one that stores few.
    #[error("{found} triangles, lines and points are over the limit of {limit} for an inspection")]
    #[non_exhaustive]
    TooLarge {
        /// How many there are.
        found: usize,
        /// The most that there may be.
        limit: usize,
    },
}

pub(super) type Result<T> = std::result::Result<T, InspectError>;
pub(super) type Reporter<'a> = dyn Fn(f32) -> ControlFlow<()> + Sync + 'a;

/// One stretch of the whole job's progress.
#[derive(Clone, Copy)]
pub(super) struct Progress<'a> {
    reporter: Option<&'a Reporter<'a>>,
    start: f32,
    length: f32,
}

impl<'a> Progress<'a> {
    pub fn new(reporter: Option<&'a Reporter<'a>>) -> Self {
        Self { reporter, start: 0.0, length: 1.0 }
    }

    /// The stretch between two shares of this one.
    pub fn between(self, from: f32, to: f32) -> Self {
        Self { start: self.start + from * self.length, length: (to - from) * self.length, ..self }
    }

    pub fn report(self, share: f32) -> Result<()> {
        match self.reporter.map(|report| report(self.start + share * self.length)) {
            Some(ControlFlow::Break(())) => Err(InspectError::Cancelled),
            _ => Ok(()),
        }
    }

    /// For each turn of a long loop. It reports only a few of them.
    #[inline]
    pub fn step(self, done: usize, total: usize) -> Result<()> {
        const EVERY: usize = 1 << 12;
        if done.is_multiple_of(EVERY) { self.report(done as f32 / total.max(1) as f32) } else { Ok(()) }
    }
}

/// Runs `work` for 0 and for 1, at the same time if there are threads.
pub(super) fn for_both<T: Send>(
    progress: Progress,
    work: impl Fn(usize, Progress) -> Result<T> + Sync,
) -> Result<[T; 2]> {
    #[cfg(feature = "threads")]
    let (first, second) = rayon::join(|| work(0, progress), || work(1, progress));
    #[cfg(not(feature = "threads"))]
    let (first, second) = (work(0, progress.between(0.0, 0.5)), work(1, progress.between(0.5, 1.0)));
    Ok([first?, second?])
}
