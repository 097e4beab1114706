//! What a loader could not use.

use std::fmt;

use super::Model;

/// The broad cause of a [`Warning`].
///
/// ```
/// # use ratatui_viewport3d::{Model, WarningKind};
/// # let model = Model::default();
/// let lacks_an_image = model.warnings_with_kinds().any(|warning| warning.kind == WarningKind::MissingTexture);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// An image was not found, or could not be read.
    MissingTexture,
    /// A material or its library was not found, or could not be read.
    MissingMaterial,
    /// A mesh that the file names was not found, or could not be read.
    MissingMesh,
    /// The file uses something that is not read or not drawn.
    Unsupported,
    /// A piece of the file breaks the rules of its format.
    Damaged,
    /// The file is sound, but some of it does not show.
    Invisible,
    /// There were too many warnings to keep the rest.
    TooMany,
}

/// One of a model's [warnings](Model::warnings), with its kind. It displays as its message.
///
/// ```
/// # use ratatui_viewport3d::{Model, Warning};
/// # let model = Model::default();
/// for Warning { kind, message, .. } in model.warnings_with_kinds() {
///     eprintln!("{kind:?}: {message}");
/// }
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning<'a> {
    /// The broad cause.
    pub kind: WarningKind,
    /// The cause in words, without control characters.
    pub message: &'a str,
}

impl fmt::Display for Warning<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message)
    }
}

impl Model {
    /// The [warnings](Self::warnings), each with a kind that a program can match.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Model, WarningKind};
    /// # let model = Model::default();
    /// let lacks_a_mesh = model.warnings_with_kinds().any(|warning| warning.kind == WarningKind::MissingMesh);
    /// ```
    pub fn warnings_with_kinds(&self) -> impl ExactSizeIterator<Item = Warning<'_>> {
        let kinds = &self.data.provenance.warning_kinds;
        self.warnings().iter().zip(kinds).map(|(message, &kind)| Warning { kind, message })
    }
}
