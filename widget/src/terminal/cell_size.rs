//! The size of a cell in pixels, and how far it can be trusted.

use crate::screen::aspect::CellAspect;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct CellSize {
    /// Width and height, rounded down.
    pub pixels: [u16; 2],
    /// False if the window's size includes a border, which then adds a little to each cell.
    pub is_exact: bool,
}

impl CellSize {
    /// Reads the kernel's record of the window. That sends nothing to the terminal.
    pub fn of_window() -> Option<Self> {
        let window = crossterm::terminal::window_size().ok()?;
        Self::from_window([window.width, window.height], [window.columns, window.rows])
    }

    fn from_window([width, height]: [u16; 2], [columns, rows]: [u16; 2]) -> Option<Self> {
        // Windows' OpenSSH makes this size up for every window.
        if [width, height] == [640, 480] && [columns, rows] != [80, 30] {
            return None;
        }
        let pixels = [width.checked_div(columns)?, height.checked_div(rows)?];
        Some(Self { pixels, is_exact: width % columns == 0 && height % rows == 0 })
            .filter(|size| size.aspect().is_some())
    }

    pub fn aspect(self) -> Option<CellAspect> {
        CellAspect::from_width_and_height(self.pixels[0].into(), self.pixels[1].into()).ok()
    }

    /// Windows Terminal always reports 10x20, and a detached tmux 16x32.
    pub fn may_be_invented(self) -> bool {
        matches!(self.pixels, [10, 20] | [16, 32])
    }

    /// Whether this may be the font that once reported `pixels`.
    pub fn matches(self, pixels: [u16; 2]) -> bool {
        let slack = if self.is_exact { 0 } else { 1 };
        self.pixels[0].abs_diff(pixels[0]) <= slack && self.pixels[1].abs_diff(pixels[1]) <= 2 * slack
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_border_is_rounded_away_and_made_up_windows_are_ignored() {
        assert_eq!(CellSize::from_window([644, 412], [80, 24]), Some(CellSize { pixels: [8, 17], is_exact: false }));
        assert_eq!(CellSize::from_window([640, 480], [120, 40]), None);
        assert_eq!(CellSize::from_window([0, 0], [80, 24]), None);
        assert_eq!(CellSize::from_window([640, 408], [0, 0]), None);
    }
}
