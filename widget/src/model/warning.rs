//! What a loader could not use.

use std::fmt;

use super::Model;

/// The broad cause of a [`Warning`].
///
/// ```
/// # #[cfg(feature = "obj")] {
/// # use ratatui_viewport3d::{Model, WarningKind};
/// let model = Model::from_bytes("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
/// assert!(model.warnings_with_kinds().any(|warning| warning.kind == WarningKind::MissingMaterial));
/// # }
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
    /// The file can be read in more than one way, and the likeliest was taken.
    Ambiguous,
    /// There were too many warnings to keep the rest.
    TooMany,
}

/// One of a model's [warnings](Model::warnings_with_kinds), with its kind. It displays as its message.
///
/// ```
/// # #[cfg(feature = "obj")] {
/// # use ratatui_viewport3d::Model;
/// let model = Model::from_bytes("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
/// let warning = model.warnings_with_kinds().next().unwrap();
/// assert!(warning.to_string().contains("gone.mtl"));
/// # }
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
    /// What the loader could not use, such as a missing texture. Each has a message, and a kind that a program can match.
    ///
    /// ```
    /// # #[cfg(feature = "obj")] {
    /// # use ratatui_viewport3d::{Model, WarningKind};
    /// let model = Model::from_bytes("v 0 0 0\nv 1 0 0\nl 1 2\ncurv 0 1 1 2\n").unwrap();
    /// let kinds: Vec<_> = model.warnings_with_kinds().map(|warning| warning.kind).collect();
    /// assert_eq!(kinds, [WarningKind::Unsupported]);
    /// # }
    /// ```
    pub fn warnings_with_kinds(&self) -> impl ExactSizeIterator<Item = Warning<'_>> {
        self.data.provenance.warnings.iter().map(|(kind, message)| Warning { kind: *kind, message })
    }

    /// The [warnings](Self::warnings_with_kinds) that tell of geometry which is left out or could not be read. With any, an
    /// [`Inspector`](crate::Inspector) calls the model neither sound nor identical to another.
    ///
    /// ```
    /// # #[cfg(feature = "obj")] {
    /// # use ratatui_viewport3d::Model;
    /// let model = Model::from_bytes("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nl 1 2\ncurv 0 1 1 2\n").unwrap();
    /// // The curve counts, and the material library does not.
    /// assert_eq!((model.warnings_with_kinds().len(), model.omissions().len()), (2, 1));
    /// # }
    /// ```
    #[must_use]
    pub fn omissions(&self) -> &[String] {
        &self.data.provenance.omissions
    }
}
