//! Hands tobj a tidy version of the file, a little at a time.
//!
//! tobj refuses much that exporters write: continued lines, comments after numbers, decimal commas,
//! `-1.#IND`, colours on only some vertices. It misreads polylines, points and lines that end in a bare
//! CR, flattens map coordinates into `f32`, and names no line in its errors. Tidying mends all that, and
//! leaves the parsing to tobj.
//!
//! All vertices come first, then the elements with checked, absolute indices. Elements are put in groups
//! named by their material's slot. A group ends when the material or the form of the indices changes,
//! which would put tobj's arrays out of step, and when it outgrows the processor's cache. All the corners
//! of a group go on one line, because tobj allocates twice for each line; `elements` parts them again. A scan
//! names each vertex six times, and tobj is given it once.

mod corners;
mod vertices;

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{self, BufRead, Read};

use glam::DVec3;

use super::elements::Elements;
use super::groups::Groups;
use super::runs::{LONGEST_RUN, Run, RunKind};
use super::statements::{Statement, Statements};
use super::survey::Survey;
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};

const REPORT_EVERY: usize = 1 << 14;
/// Stands for the colour of a vertex that has none, in a file where some do.
pub(super) const NO_COLOR: f32 = -1.0;

pub(super) struct Feed<'a, 'b> {
    text: &'a str,
    survey: &'a Survey<'a>,
    context: &'a mut Context<'b>,
    statements: Statements<'a>,
    /// The colours of the vertices that are still to come.
    polypaint: std::slice::Iter<'a, [u8; 3]>,
    in_elements: bool,
    /// The vertices of each kind before this point of the file, for negative indices.
    seen: [usize; 3],
    corners: Vec<[usize; 3]>,
    /// The slot and form of the open group, and its size.
    group: (usize, [bool; 2]),
    group_size: usize,
    slot: usize,
    pending: String,
    sent: usize,
    /// The statements so far.
    fed: usize,
    pub elements: Elements,
    pub groups: Groups,
    /// Of the current statement, or of the first of a run.
    line: usize,
    /// Those that are still to come.
    runs: &'a [Run],
    /// The slot of each material name. Slot 0 is for elements without one.
    pub slots: HashMap<String, usize>,
    pub error: Option<LoadError>,
}

impl<'a, 'b> Feed<'a, 'b> {
    pub fn new(text: &'a str, survey: &'a Survey, context: &'a mut Context<'b>) -> Self {
        Self {
            text,
            survey,
            context,
            statements: Statements::new(text),
            polypaint: survey.polypaint.iter(),
            in_elements: false,
            seen: [0; 3],
            corners: Vec::new(),
            group: (0, [false; 2]),
            group_size: LONGEST_RUN,
            slot: 0,
            pending: String::new(),
            sent: 0,
            fed: 0,
            elements: Elements::new(survey.counts[0]),
            groups: survey.leading_groups.clone(),
            line: 0,
            runs: &survey.runs,
            slots: HashMap::new(),
            error: None,
        }
    }

    /// Leaves `pending` empty only at the end.
    fn refill(&mut self) -> Result<()> {
        // A vertex, or a run of them, goes alone, so that the line is known if tobj refuses one.
        while self.pending.len() < if self.in_elements { 1 << 12 } else { 1 } {
            if self.add_run()? {
                continue;
            }
            let is_wanted = |statement: &Statement| self.in_elements || statement.line <= self.survey.last_vertex_line;
            let Some(statement) = self.statements.next().filter(is_wanted) else {
                if self.in_elements {
                    return self.add_lone_vertices();
                }
                self.in_elements = true;
                (self.statements, self.seen) = self.survey.after_vertices.clone();
                self.runs = &self.survey.runs;
                continue;
            };
            self.line = statement.line;
            let added = if self.in_elements { self.add_element(&statement) } else { self.add_vertex(&statement) };
            added.map_err(|error| match self.line_may_be_cut_off() {
                true => LoadError::truncated(error.message()).at_line(self.line),
                false => error.at_line(self.line),
            })?;
            self.count_fed(1)?;
        }
        Ok(())
    }

    fn count_fed(&mut self, statements: usize) -> Result<()> {
        self.fed += statements;
        if self.fed % REPORT_EVERY < statements {
            self.context.progress(self.fed, self.survey.counts.iter().sum::<usize>() + self.survey.elements)?;
        }
        Ok(())
    }

    /// Returns whether a run came next, and could be taken whole.
    #[inline]
    fn add_run(&mut self) -> Result<bool> {
        let here = self.statements.remaining_bytes();
        while let [passed, later @ ..] = self.runs
            && passed.remaining_bytes > here
        {
            self.runs = later;
        }
        let is_sound = |run: &&Run| match run.kind {
            RunKind::Vertices => self.in_elements || self.survey.origin == DVec3::ZERO && !self.survey.has_colors,
            RunKind::Triangles { highest, .. } => highest as usize <= self.survey.counts[0],
        };
        let Some(&run) = self.runs.first().filter(|run| run.remaining_bytes == here).filter(is_sound) else {
            return Ok(false);
        };
        let text;
        (self.line, text) = self.statements.take_run(run);
        match (run.kind, self.in_elements) {
            (RunKind::Vertices, false) => self.pending.push_str(text),
            (RunKind::Vertices, true) => self.seen[0] += run.lines,
            (RunKind::Triangles { .. }, false) => {}
            (RunKind::Triangles { first, .. }, true) => {
                self.open_group([false; 2]);
                self.group_size += run.lines;
                let indices = &self.survey.run_indices[first..][..3 * run.lines];
                self.elements.add_triangles(indices, |index| _ = write!(self.pending, " {index}"));
            }
        }
        self.count_fed(run.lines).map(|()| true)
    }

    /// The line of the vertex that tobj has just read.
    pub fn refused_line(&self) -> usize {
        self.line + self.pending[..self.sent].lines().count().saturating_sub(1)
    }

    /// Whether the current line is the last, and has no line end.
    fn line_may_be_cut_off(&self) -> bool {
        self.statements.remaining_bytes() == 0 && !self.text.ends_with(['\n', '\r'])
    }
}

impl BufRead for Feed<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.sent == self.pending.len() {
            self.pending.clear();
            self.sent = 0;
            if let Err(error) = self.refill() {
                self.error = Some(error);
                return Err(io::ErrorKind::InvalidData.into());
            }
        }
        Ok(&self.pending.as_bytes()[self.sent..])
    }

    fn consume(&mut self, amount: usize) {
        self.sent += amount;
    }
}

impl Read for Feed<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
