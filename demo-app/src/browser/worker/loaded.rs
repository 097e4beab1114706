//! Reads one model, with what the browser must know of its files.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use ratatui_viewport3d::Format;
use ratatui_viewport3d::load::LoadErrorKind;

use crate::files::catalog::{STANDARD_INPUT, Source};
use crate::files::reader::Reader;
use crate::files::samples::SAMPLES;
use crate::files::stamp::Stamp;
use crate::subject::Subject;
use crate::text;

pub struct Loaded {
    pub source: Source,
    pub subject: Subject,
    pub load_time: Duration,
    /// Of the file before it was read, and of its companions.
    pub stamp: Stamp,
    /// Worked out after the model is shown.
    pub is_watertight: OnceLock<bool>,
    ends_with_line_end: bool,
}

pub struct Failure {
    /// Without the file's name.
    pub cause: String,
    pub line: Option<usize>,
    pub stamp: Stamp,
}

impl Loaded {
    /// Text formats cannot say where they end, so the start of one loads without an error.
    pub fn looks_cut_off_beside(&self, before: &Self) -> bool {
        let warns = |loaded: &Self| {
            loaded.subject.model.warnings_with_kinds().any(|warning| warning.message.contains("cut off"))
        };
        let is_obj = self.subject.model.format() == Some(Format::Obj);
        let facts = &self.subject.facts;
        let old = &before.subject.facts;
        let lost_its_end = before.ends_with_line_end && !self.ends_with_line_end && facts.triangles < old.triangles;
        let lost_all_faces = facts.triangles + facts.lines == 0 && old.triangles > 0;
        is_obj && (lost_its_end || lost_all_faces) || warns(self) && !warns(before)
    }
}

/// `go_on` is told the share that is done, and may stop it. `afresh` runs a converter even if its result is kept.
pub(super) fn read(
    source: &Source,
    reader: &Reader,
    afresh: bool,
    go_on: &dyn Fn(f32) -> bool,
) -> Result<Loaded, Failure> {
    let start = Instant::now();
    let report = |share| if go_on(share) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let mut loader = reader.loader().with_progress(report);
    let mut stamp = Stamp::default();
    let mut ends_with_line_end = true;
    let result = match source {
        Source::File(path) if reader.converters.takes(path) => {
            stamp = Stamp::of(path);
            let converted = reader.converters.convert(path, afresh, &|| go_on(0.0));
            reader.loader_of_converted(path).with_progress(report).load(converted.map_err(|error| Failure {
                cause: text::error(&error),
                line: None,
                stamp: stamp.clone(),
            })?)
        }
        Source::File(path) => {
            stamp = Stamp::of(path);
            loader
                .load(path)
                .inspect(|_| ends_with_line_end = last_byte(path).is_some_and(|byte| b"\r\n".contains(&byte)))
        }
        Source::Sample(index) => loader.load_bytes((SAMPLES[*index].make)(), SAMPLES[*index].name),
        Source::Piped(bytes) => loader.load_bytes(bytes, STANDARD_INPUT),
    };
    // A companion that was missing may still arrive. An error does not say which it was.
    if result.as_ref().is_err_and(|error| error.kind() == LoadErrorKind::Io) {
        stamp.add_folder();
    }
    let model =
        result.map_err(|error| Failure { cause: error.message().into(), line: error.line(), stamp: stamp.clone() })?;
    let load_time = start.elapsed();
    stamp.add(model.companions());
    stamp.add(model.missing_companions());
    let source = source.clone();
    let subject = Subject::new(model);
    Ok(Loaded { source, subject, load_time, stamp, is_watertight: OnceLock::new(), ends_with_line_end })
}

fn last_byte(path: &Path) -> Option<u8> {
    let mut file = File::open(path).ok()?;
    let mut byte = [0];
    file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut byte)).ok().map(|()| byte[0])
}
