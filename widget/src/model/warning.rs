//! What a loader could not use.

use std::fmt;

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

/// One of a model's [warnings](crate::Model::warnings_with_kinds), with its kind. It displays as its message.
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
