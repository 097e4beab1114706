//! What a worker does for each job.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui_viewport3d::{Archive, Inspector};

use super::cache::Cache;
use super::loaded::{self, Loaded};
use super::message::{Job, Message, Unlisted};
use super::reply::Reply;
use super::thumbnails;
use crate::files::catalog::{self, Entry, Lister, Opened, Source};
use crate::files::reader::Reader;
use crate::subject::coloring::Coloring;
use crate::subject::difference::Difference;
use crate::subject::findings::Findings;
use crate::text;

const CACHE_BYTES: usize = 512 << 20;
/// The share of a progress bar that parsing or measuring takes. The rest is for meshes and detail levels.
const FIRST_STAGE: f32 = 0.8;
/// How often a search hands over what it has found.
const SEARCH_BATCH: Duration = Duration::from_millis(200);

/// What a thread keeps from one job to the next.
pub(super) struct Desk {
    reader: Arc<Reader>,
    cache: Cache,
}

impl Desk {
    pub fn new(reader: Arc<Reader>) -> Self {
        Self { reader, cache: Cache::new(CACHE_BYTES) }
    }

    pub fn work(&mut self, job: Job, reply: &Reply) {
        let go_on = |share: f32| reply.progress(share * FIRST_STAGE);
        let inspector = Inspector::new()
            .with_progress(|share| if go_on(share) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) });
        match job {
            Job::Load { source, afresh, coloring } => {
                let cached = self.cache.take(&source).filter(|_| !afresh);
                match cached.map_or_else(|| loaded::read(&source, &self.reader, afresh, &go_on).map(Arc::new), Ok) {
                    Ok(loaded) => self.present(loaded, &coloring, reply),
                    Err(failure) => reply.send(Message::Failed(failure)),
                }
            }
            Job::Paint(loaded, coloring) => {
                self.cache.take(&loaded.source);
                self.present(loaded, &coloring, reply);
            }
            Job::Thumbnails(targets, style, lister) => {
                for target in targets.into_iter().take_while(|_| reply.is_wanted()) {
                    let thumbnail = thumbnails::draw(&target, &style, &lister, &|| reply.is_wanted());
                    reply.send(Message::Thumbnail(target, thumbnail));
                }
            }
            Job::Check(model, criteria) => {
                let findings = criteria.check(inspector, &model).map(|report| Box::new(Findings::new(report)));
                reply.send(Message::Checked(findings.map_err(|error| error.to_string())));
            }
            Job::Compare { before, after, map } => {
                let difference =
                    inspector.compare(&before, &after).map(|comparison| Box::new(Difference::new(comparison, map)));
                reply.send(Message::Compared(difference.map_err(|error| error.to_string())));
            }
            Job::Open { path, selected, sort, lister } => {
                let opened = match path.exists() || Archive::root_of(&path).is_some() {
                    true => catalog::open(&path, sort, &lister),
                    false => Err(io::Error::other("there is no such file or folder")),
                };
                let opened = opened.map(|opened| Opened { selected: selected.or(opened.selected), ..opened });
                reply.send(Message::Opened(opened.map_err(|cause| Unlisted { path, cause })));
            }
            Job::Reopen { folder, selected, keeps_selected, sort, lister } => {
                let stays = |entry: &Entry| matches!(entry.source(), Some(Source::File(path)) if keeps_selected || path.exists());
                let opened = catalog::reopen(&folder, selected.filter(stays), sort, &lister);
                reply.send(Message::Reopened(opened.map_err(|cause| format!("{}: {cause}", text::path(&folder)))));
            }
            Job::Complete { typed, base, lister } => {
                let (completed, names) = catalog::complete(&typed, &base, &lister);
                reply.send(Message::Completed(completed, names));
            }
            Job::Peek(folder, sort, lister) => {
                let mut entries = catalog::reopen(&folder, None, sort, &lister).map(|opened| opened.listing.entries);
                entries.iter_mut().for_each(|entries| entries.sort_by_key(|entry| entry.source().is_none()));
                reply.send(Message::Peeked(entries.map_err(|cause| text::printable(&cause.to_string()))));
            }
            Job::Search(folder, lister) => search(&folder, &lister, reply),
        }
    }

    fn present(&mut self, loaded: Arc<Loaded>, coloring: &Coloring, reply: &Reply) {
        let model = &loaded.subject.model;
        if reply.is_wanted() {
            let painted = coloring.apply(model);
            painted.as_ref().unwrap_or(model).prepare();
            reply.send(Message::Loaded(Arc::clone(&loaded), painted));
        }
        if reply.is_wanted() {
            loaded.is_watertight.get_or_init(|| model.is_watertight());
        }
        self.cache.put(loaded);
    }
}

fn search(folder: &Path, lister: &Lister, reply: &Reply) {
    let mut batch = Vec::new();
    let mut sent = Instant::now();
    for entry in lister.search(folder, || reply.is_wanted()) {
        batch.push(entry);
        if sent.elapsed() > SEARCH_BATCH {
            reply.send(Message::Found(std::mem::take(&mut batch)));
            sent = Instant::now();
        }
    }
    reply.send(Message::Found(batch));
}
