//! What workers are asked to do, and what they send back.

use std::path::PathBuf;
use std::sync::Arc;

use ratatui_viewport3d::Model;

use super::loaded::{Failure, Loaded};
use super::thumbnails::{Style, Thumbnail};
use crate::files::catalog::{Entry, Lister, Opened, Sort, Source, Target};
use crate::subject::coloring::{Coloring, MapName};
use crate::subject::difference::Difference;
use crate::subject::findings::{Criteria, Findings};

/// A newer job cancels any older one of the same kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JobKind {
    Model,
    Thumbnails,
    Inspection,
    Listing,
    Completion,
    Peek,
    Search,
}

pub enum Job {
    /// `afresh` passes over the caches.
    Load {
        source: Source,
        afresh: bool,
        coloring: Coloring,
    },
    /// Only colours a model anew.
    Paint(Arc<Loaded>, Coloring),
    Thumbnails(Vec<Target>, Box<Style>, Lister),
    Check(Model, Criteria),
    Compare {
        before: Model,
        after: Model,
        map: Option<MapName>,
    },
    /// Lists a folder, or the folder of a file.
    Open {
        path: PathBuf,
        selected: Option<Target>,
        sort: Sort,
        lister: Lister,
    },
    /// Lists the same folder again. An editor may take the `selected` file away for a moment while it saves,
    /// so that stays listed if `keeps_selected`.
    Reopen {
        folder: PathBuf,
        selected: Option<Entry>,
        keeps_selected: bool,
        sort: Sort,
        lister: Lister,
    },
    Complete {
        typed: String,
        base: PathBuf,
        lister: Lister,
    },
    /// Lists a folder that is only selected.
    Peek(PathBuf, Sort, Lister),
    Search(PathBuf, Lister),
}

impl Job {
    pub fn kind(&self) -> JobKind {
        match self {
            Self::Load { .. } | Self::Paint(..) => JobKind::Model,
            Self::Thumbnails(..) => JobKind::Thumbnails,
            Self::Check(..) | Self::Compare { .. } => JobKind::Inspection,
            Self::Open { .. } | Self::Reopen { .. } => JobKind::Listing,
            Self::Complete { .. } => JobKind::Completion,
            Self::Peek(..) => JobKind::Peek,
            Self::Search(..) => JobKind::Search,
        }
    }
}

pub enum Message {
    /// The share of a job that is done.
    Progress(JobKind, f32),
    /// Nothing more will come of the job of this kind.
    Ended(JobKind),
    /// With the panic's message. The job then ends.
    Panicked(JobKind, String),
    /// With the model in the colours that were asked for, or why it cannot have them.
    Loaded(Arc<Loaded>, Result<Model, String>),
    Failed(Failure),
    Thumbnail(Target, Thumbnail),
    Checked(Result<Box<Findings>, String>),
    Compared(Result<Box<Difference>, String>),
    Opened(Result<Opened, Unlisted>),
    Reopened(Result<Opened, String>),
    /// The longer text, and the names that fit it.
    Completed(String, Vec<String>),
    /// Models first.
    Peeked(Result<Vec<Entry>, String>),
    Found(Vec<Entry>),
}

/// A path that could not be opened.
pub struct Unlisted {
    pub path: PathBuf,
    pub cause: std::io::Error,
}
