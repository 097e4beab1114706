//! Counts the work of meshing, so that it can be cancelled, and a small file cannot ask for hours of it.

use crate::load::context::Context;
use crate::load::error::Result;
use crate::load::limits::check;

/// A step takes a few nanoseconds, as one control point of a spline does. Any file may take the first number, which
/// is a few seconds, and the second for each of its bytes, which is ten times what files of many splines need.
const STEPS: (u64, u64) = (400_000_000, 1000);
const STEPS_BETWEEN_REPORTS: u64 = 1 << 20;
const FACES_BETWEEN_REPORTS: usize = 32;

pub(super) struct Effort<'c, 'a> {
    pub context: &'c mut Context<'a>,
    steps: u64,
    next_report: u64,
    faces_done: usize,
    /// In the files that have been opened so far.
    pub faces: usize,
}

impl<'c, 'a> Effort<'c, 'a> {
    pub fn new(context: &'c mut Context<'a>) -> Self {
        Self { context, steps: 0, next_report: 0, faces_done: 0, faces: 0 }
    }

    pub fn face_is_done(&mut self) -> Result<()> {
        self.faces_done += 1;
        if self.faces_done.is_multiple_of(FACES_BETWEEN_REPORTS) {
            self.context.progress(self.faces_done, self.faces)?;
        }
        Ok(())
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps = self.steps.saturating_add(steps as u64);
        if self.steps < self.next_report {
            return Ok(());
        }
        let bytes = self.context.stored_bytes;
        check(self.steps, STEPS.0 + STEPS.1 * bytes, "steps of meshing")
            .map_err(|error| error.within(format_args!("too much for a file of {bytes} bytes")))?;
        self.next_report = self.steps + STEPS_BETWEEN_REPORTS;
        self.context.go_on()
    }
}
