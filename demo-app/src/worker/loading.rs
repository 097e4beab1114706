//! The thread that loads the selected model.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use ratatui_viewport3d::{Facts, Format, LoadErrorKind, Loader, Model};

use super::cache::Cache;
use super::stamp::Stamp;
use super::{Message, Reply, Ticket};
use crate::catalog::Source;
use crate::coloring::Coloring;
use crate::converters::Converters;
use crate::samples::SAMPLES;
use crate::text::printable;

const CACHE_BYTES: usize = 512 << 20;
/// The share of the progress bar that parsing takes. The rest is for meshes and detail levels.
const PARSING_SHARE: f32 = 0.8;

pub struct Loaded {
    pub source: Source,
    pub model: Model,
    pub facts: Facts,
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

pub enum Job {
    /// `afresh` passes over the caches.
    Load { source: Source, afresh: bool },
    /// Only colours a model anew.
    Paint(Arc<Loaded>),
}

impl Loaded {
    /// Text formats cannot say where they end, so the start of one loads without an error.
    pub fn looks_cut_off_beside(&self, before: &Self) -> bool {
        let warns = |loaded: &Self| loaded.model.warnings().iter().any(|warning| warning.contains("cut off"));
        let is_obj = self.model.format() == Some(Format::Obj);
        let lost_its_end =
            before.ends_with_line_end && !self.ends_with_line_end && self.facts.triangles < before.facts.triangles;
        let lost_all_faces = self.facts.triangles + self.facts.lines == 0 && before.facts.triangles > 0;
        is_obj && (lost_its_end || lost_all_faces) || warns(self) && !warns(before)
    }
}

pub(super) fn serve(jobs: &Receiver<(Job, Coloring, Reply)>, converters: &Converters) {
    let mut cache = Cache::new(CACHE_BYTES);
    for (job, coloring, reply) in jobs.iter().filter(|(.., reply)| reply.ticket.is_current()) {
        let report = |share: f32| reply.send(Message::Progress(share * PARSING_SHARE));
        let outcome = match job {
            Job::Load { source, afresh } => (cache.take(&source).filter(|_| !afresh))
                .map_or_else(|| read(&source, converters, afresh, &reply.ticket, report).map(Arc::new), Ok),
            Job::Paint(loaded) => {
                cache.take(&loaded.source);
                Ok(loaded)
            }
        };
        match outcome {
            Ok(loaded) => {
                if reply.ticket.is_current() {
                    let painted = coloring.apply(&loaded.model);
                    painted.as_ref().unwrap_or(&loaded.model).prepare();
                    reply.send(Message::Loaded(Arc::clone(&loaded), painted));
                }
                if reply.ticket.is_current() {
                    loaded.is_watertight.get_or_init(|| loaded.model.is_watertight());
                }
                cache.put(loaded);
            }
            Err(failure) => reply.send(Message::Failed(failure)),
        }
        reply.send(Message::LoadEnded);
    }
}

/// Stops early if `ticket` goes stale. `afresh` runs a converter even if its result is kept.
pub(super) fn read(
    source: &Source,
    converters: &Converters,
    afresh: bool,
    ticket: &Ticket,
    report: impl Fn(f32),
) -> Result<Loaded, Failure> {
    let start = Instant::now();
    let mut reported = 0.0;
    let mut loader = Loader::new().with_progress(|share| {
        if std::mem::replace(&mut reported, share) != share {
            report(share);
        }
        if ticket.is_current() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let (mut stamp, mut ends_with_line_end) = (Stamp::default(), true);
    let result = match source {
        Source::File(path) if converters.takes(path) => {
            stamp = Stamp::of(path);
            let converted = converters.convert(path, afresh, &|| ticket.is_current());
            loader.load(converted.map_err(|error| Failure {
                cause: printable(&format!("{error:#}")),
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
        Source::Piped(bytes) => loader.load_bytes(bytes, "standard input"),
    };
    // A companion that was missing may still arrive.
    if result.as_ref().map_or_else(|error| error.kind() == LoadErrorKind::Io, |model| !model.warnings().is_empty()) {
        stamp.add_folder();
    }
    let (model, load_time) = (
        result.map_err(|error| Failure { cause: error.message().into(), line: error.line(), stamp: stamp.clone() })?,
        start.elapsed(),
    );
    stamp.add(model.companions());
    Ok(Loaded {
        source: source.clone(),
        facts: model.facts(),
        model,
        load_time,
        stamp,
        is_watertight: OnceLock::new(),
        ends_with_line_end,
    })
}

fn last_byte(path: &Path) -> Option<u8> {
    let (mut file, mut byte) = (File::open(path).ok()?, [0]);
    file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut byte)).ok().map(|()| byte[0])
}
