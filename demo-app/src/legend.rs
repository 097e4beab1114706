//! The room that the legend of a model's colours gets, on the screen and in exported text.

use ratatui::layout::Size;
use ratatui_viewport3d::ColorLegend;

/// It takes no more than one in this many rows, so that the picture stays the main thing.
const SHARE: u16 = 4;

/// All the rows that `legend` needs in a pane of this size, or none if it cannot have them.
pub fn rows(legend: &ColorLegend, pane: Size) -> u16 {
    Some(legend.height(pane.width)).filter(|&rows| rows <= pane.height / SHARE).unwrap_or(0)
}
