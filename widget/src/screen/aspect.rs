//! The shape of a terminal cell.

use std::fmt;
use std::str::FromStr;

/// A cell's height divided by its width: about 2, and always within 0.5 to 4.
///
/// ```
/// # use ratatui_viewport3d::screen::CellAspect;
/// let aspect = CellAspect::from_width_and_height(8.0, 17.0)?;
/// assert_eq!(aspect.height_over_width(), 2.125);
/// assert_eq!("17/8".parse(), Ok(aspect));
/// # Ok::<(), ratatui_viewport3d::screen::AspectError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct CellAspect(f32);

/// A value that cannot be the shape of a cell.
///
/// ```
/// # use ratatui_viewport3d::screen::CellAspect;
/// let error = CellAspect::from_width_and_height(0.0, 16.0).unwrap_err();
/// eprintln!("keeping the old aspect: {error}");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a cell's height over its width must be a number from 0.5 to 4, not {0:?}")]
pub struct AspectError(String);

impl CellAspect {
    const MIN: f32 = 0.5;
    const MAX: f32 = 4.0;

    /// The aspect with this ratio.
    ///
    /// # Errors
    /// If the ratio is not within 0.5 to 4.
    pub fn from_height_over_width(ratio: f32) -> Result<Self, AspectError> {
        if (Self::MIN..=Self::MAX).contains(&ratio) { Ok(Self(ratio)) } else { Err(AspectError(ratio.to_string())) }
    }

    /// The aspect of a cell measured in any one unit, such as pixels.
    ///
    /// # Errors
    /// If `height / width` is not within 0.5 to 4.
    pub fn from_width_and_height(width: f32, height: f32) -> Result<Self, AspectError> {
        Self::from_height_over_width(height / width)
    }

    /// The ratio itself.
    #[must_use]
    pub const fn height_over_width(self) -> f32 {
        self.0
    }

    /// Moved by `step`, rounded to a thousandth and kept in range.
    pub(crate) fn stepped(self, step: f32) -> Self {
        Self((((self.0 + step) * 1000.0).round() / 1000.0).clamp(Self::MIN, Self::MAX))
    }
}

impl Default for CellAspect {
    fn default() -> Self {
        Self(2.0)
    }
}

impl fmt::Display for CellAspect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Reads a ratio (`2.125`) or a fraction of height over width (`17/8`, `17:8`).
impl FromStr for CellAspect {
    type Err = AspectError;

    fn from_str(text: &str) -> Result<Self, AspectError> {
        let (height, width) = text.split_once(['/', ':']).unwrap_or((text, "1"));
        let number = |word: &str| word.trim().replace(',', ".").parse().unwrap_or(f32::NAN);
        Self::from_width_and_height(number(width), number(height)).map_err(|_| AspectError(text.to_owned()))
    }
}
