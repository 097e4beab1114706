//! How much a file may ask for.

use super::error::{LoadError, LoadErrorKind, Result};

/// The most that a file may ask for. Beyond a limit it is refused before the memory is taken.
///
/// ```
/// # use ratatui_viewport3d::{Limits, Loader};
/// let loader = Loader::new().with_limits(Limits::default().with_file_bytes(10 << 20));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub(super) file_bytes: u64,
    pub(super) unpacked_bytes: u64,
    pub(super) elements: u64,
    pub(super) texture_pixels: u64,
    pub(super) depth: u64,
    pub(super) instances: u64,
    pub(super) expanded_elements: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: 2 << 30,
            unpacked_bytes: 4 << 30,
            elements: 100_000_000,
            texture_pixels: 16_384 * 16_384,
            depth: 256,
            instances: 500_000,
            expanded_elements: 300_000_000,
        }
    }
}

impl Limits {
    /// The size of the file, and of each companion. The default is 2 GiB.
    #[must_use]
    pub fn with_file_bytes(self, file_bytes: u64) -> Self {
        Self { file_bytes, ..self }
    }

    /// All that is unpacked or read besides the file: archive members, companions, accessors
    /// and decoded images. The default is 4 GiB.
    #[must_use]
    pub fn with_unpacked_bytes(self, unpacked_bytes: u64) -> Self {
        Self { unpacked_bytes, ..self }
    }

    /// The vertices, and the triangles, lines and points, that the file stores. The default is
    /// 100 million of each, and no value goes beyond a billion.
    #[must_use]
    pub fn with_elements(self, elements: u64) -> Self {
        Self { elements: elements.min(1_000_000_000), ..self }
    }

    /// The pixels of one image. A larger one is left out with a warning. The default is 16384².
    #[must_use]
    pub fn with_texture_pixels(self, texture_pixels: u64) -> Self {
        Self { texture_pixels, ..self }
    }

    /// How deeply nodes or components nest. The default is 256.
    #[must_use]
    pub fn with_depth(self, depth: u64) -> Self {
        Self { depth, ..self }
    }

    /// The nodes and uses of meshes, after instances are expanded. The default is 500,000.
    #[must_use]
    pub fn with_instances(self, instances: u64) -> Self {
        Self { instances, ..self }
    }

    /// The triangles, lines and points after instances are expanded. The default is 300 million.
    #[must_use]
    pub fn with_expanded_elements(self, expanded_elements: u64) -> Self {
        Self { expanded_elements, ..self }
    }

    /// The value that [`Self::with_file_bytes`] sets.
    #[must_use]
    pub fn file_bytes(&self) -> u64 {
        self.file_bytes
    }

    /// The value that [`Self::with_unpacked_bytes`] sets.
    #[must_use]
    pub fn unpacked_bytes(&self) -> u64 {
        self.unpacked_bytes
    }

    /// The value that [`Self::with_elements`] sets.
    #[must_use]
    pub fn elements(&self) -> u64 {
        self.elements
    }

    /// The value that [`Self::with_texture_pixels`] sets.
    #[must_use]
    pub fn texture_pixels(&self) -> u64 {
        self.texture_pixels
    }

    /// The value that [`Self::with_depth`] sets.
    #[must_use]
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// The value that [`Self::with_instances`] sets.
    #[must_use]
    pub fn instances(&self) -> u64 {
        self.instances
    }

    /// The value that [`Self::with_expanded_elements`] sets.
    #[must_use]
    pub fn expanded_elements(&self) -> u64 {
        self.expanded_elements
    }
}

/// Refuses a `count` of `what` that is over `limit`.
#[inline]
pub(super) fn check(count: u64, limit: u64, what: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(LoadError::new(LoadErrorKind::TooLarge, format_args!("{count} {what} are over the limit of {limit}")))
}
