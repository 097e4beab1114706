//! Why the data that an app gave makes no mesh, texture or series.

/// Why arrays or text do not make a mesh, a texture or a series.
///
/// ```
/// # use ratatui_viewport3d::{Mesh, MeshError};
/// let error = Mesh::new(&[[0.0; 3]; 3], &[[0, 1, 7]]).unwrap_err();
/// assert!(matches!(error, MeshError::IndexOutOfRange { index: 7, .. }));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A triangle or line names a vertex that does not exist.
    #[error("index {index} names no vertex: there are {vertices}")]
    #[non_exhaustive]
    IndexOutOfRange {
        /// The index that was given.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// An array is too long or too short.
    #[error("{found} {what} were given, but {expected} are needed")]
    #[non_exhaustive]
    WrongLength {
        /// What the array holds, such as `"normals"`.
        what: &'static str,
        /// Its length.
        found: usize,
        /// The length that it should have.
        expected: usize,
    },
    /// There is more of something than a stated limit.
    #[error("{found} {what} are over the limit of {limit}")]
    #[non_exhaustive]
    TooMany {
        /// What is counted, such as `"characters"`.
        what: &'static str,
        /// How many there are.
        found: usize,
        /// The most that there may be.
        limit: usize,
    },
    /// A model lacks the attribute that it was to be coloured by.
    #[error("the model has no attribute called {name:?}")]
    #[non_exhaustive]
    UnknownAttribute {
        /// The name that was asked for.
        name: String,
    },
    /// The built-in font lacks a character.
    #[error("the font has only printable ASCII, and no {character:?}")]
    #[non_exhaustive]
    MissingGlyph {
        /// The character.
        character: char,
    },
}

impl MeshError {
    pub(crate) fn check_length(what: &'static str, found: usize, expected: usize) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::WrongLength { what, found, expected }) }
    }
}
