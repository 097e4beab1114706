//! Why a file could not be loaded.

use std::error::Error;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::basics::text::printable;

/// The broad cause of a [`LoadError`].
///
/// ```
/// # use ratatui_viewport3d::load::LoadErrorKind;
/// # use ratatui_viewport3d::Model;
/// assert_eq!(Model::from_bytes("").unwrap_err().kind(), LoadErrorKind::NotAModel);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// The file, or a companion that it cannot do without, could not be read.
    Io,
    /// The file is empty, or something else than a model.
    NotAModel,
    /// The file ends too early.
    Truncated,
    /// The file breaks the rules of its format.
    Invalid,
    /// The file needs an extension that is not supported, or a Cargo feature that is off.
    Unsupported,
    /// The file is beyond one of the [`Limits`](crate::load::Limits).
    TooLarge,
    /// The progress callback asked to stop.
    Cancelled,
}

/// Why a model could not be loaded. It displays without control characters, as in
/// `bracket.obj:212: face uses vertex 90, but the file has 88`.
///
/// The message holds the whole cause, in the words of the system or of a decoder, so there is no further source.
///
/// ```
/// # use ratatui_viewport3d::{Model, load::LoadErrorKind};
/// let error = Model::load("no-such-file.obj").unwrap_err();
/// assert_eq!(error.kind(), LoadErrorKind::Io);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError {
    kind: LoadErrorKind,
    path: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

pub(crate) type Result<T> = std::result::Result<T, LoadError>;

/// A cause quotes the file, which may have no end of line.
const LONGEST_CAUSE: usize = 400;

pub(super) fn tidy(cause: impl fmt::Display) -> String {
    let mut cause = printable(&cause.to_string());
    if let Some((end, _)) = cause.char_indices().nth(LONGEST_CAUSE) {
        cause.replace_range(end.., "…");
    }
    cause
}

impl LoadError {
    pub(super) fn new(kind: LoadErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, path: None, line: None, cause: tidy(cause) }
    }

    pub(super) fn invalid(cause: impl fmt::Display) -> Self {
        Self::new(LoadErrorKind::Invalid, cause)
    }

    pub(super) fn truncated(detail: impl fmt::Display) -> Self {
        Self::new(LoadErrorKind::Truncated, format_args!("the file is truncated, as by a cut-off download: {detail}"))
    }

    pub(super) fn unreadable(cause: std::io::Error) -> Self {
        Self::new(LoadErrorKind::Io, format_args!("cannot be read: {cause}"))
    }

    pub(super) fn needs_feature(what: &str, feature: &str) -> Self {
        let cause = format_args!("reading {what} needs the `{feature}` feature of ratatui-viewport3d");
        Self::new(LoadErrorKind::Unsupported, cause)
    }

    /// Whether it ends the whole load, whichever piece of the file it arose in.
    pub(super) fn is_fatal(&self) -> bool {
        matches!(self.kind, LoadErrorKind::Cancelled | LoadErrorKind::TooLarge)
    }

    /// The same error, said to lie in a place such as a part of a package.
    pub(super) fn within(&self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {}", self.cause))
    }

    pub(super) fn at_line(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()).filter(|path| !path.as_os_str().is_empty()), ..self }
    }

    /// The broad cause.
    #[must_use]
    pub fn kind(&self) -> LoadErrorKind {
        self.kind
    }

    /// The file, unless nameless bytes were loaded.
    #[must_use]
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line of a text format, counted from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause in words, without the file and the line.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.path.as_ref().map(|path| printable(&path.to_string_lossy())), self.line) {
            (Some(path), Some(line)) => write!(formatter, "{path}:{line}: ")?,
            (Some(path), None) => write!(formatter, "{path}: ")?,
            (None, Some(line)) => write!(formatter, "line {line}: ")?,
            (None, None) => {}
        }
        formatter.write_str(&self.cause)
    }
}

/// The same as `Display`, because this is what `?` in `main` prints.
impl fmt::Debug for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Error for LoadError {}
