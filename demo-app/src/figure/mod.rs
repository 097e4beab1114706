//! A picture to save or print: one view or several, with the key to their colours.

pub(crate) mod flat;
pub(crate) mod sheet;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui_viewport3d::{ColorLegend, Model, Viewport3D};

/// A legend takes no more than one in this many rows, so that the picture stays the main thing.
const LEGEND_SHARE: u16 = 4;

pub struct Figure {
    pub views: Vec<Viewport3D>,
    /// One for each view, unless there is just one.
    pub titles: Vec<String>,
    /// The model whose colours the legend explains.
    pub key: Model,
    /// A line of text for under the picture; it may be empty.
    pub caption: String,
    /// Whether the views are a sheet that is still to be fitted to its panes.
    pub is_unfitted_sheet: bool,
    /// The yaw and the pitch of a sheet's free view in degrees, where they are not the isometric ones.
    pub free_angles: [Option<f32>; 2],
}

pub struct Areas {
    /// Each with its frame.
    pub panes: Vec<Rect>,
    pub legend: Rect,
    pub caption: Rect,
}

impl Figure {
    pub fn of(view: Viewport3D, key: Model) -> Self {
        Self {
            views: vec![view],
            titles: Vec::new(),
            key,
            caption: String::new(),
            is_unfitted_sheet: false,
            free_angles: [None; 2],
        }
    }

    /// The four views of its one view.
    pub fn into_sheet(self, edges: Option<ratatui_viewport3d::viewport::Edges>, free_angles: [Option<f32>; 2]) -> Self {
        let mut views = vec![self.views[0].clone(); sheet::PRESETS.len()];
        sheet::style(&mut views, edges);
        let mut titles = sheet::titles();
        if free_angles != [None; 2] {
            titles[sheet::FREE] = "free".into();
        }
        Self { views, titles, is_unfitted_sheet: true, free_angles, ..self }
    }

    pub fn legend(&self) -> ColorLegend<'_> {
        ColorLegend::new(&self.key, &self.views[0])
    }

    pub fn areas(&self, area: Rect) -> Areas {
        let margin = Margin::new(1, 0);
        let has_caption = !self.caption.is_empty() && area.height > 2 * LEGEND_SHARE;
        let rows =
            [Fill(1), Length(legend_rows(&self.legend(), area.inner(margin).as_size())), Length(has_caption.into())];
        let [picture, legend, caption] = Layout::vertical(rows).areas(area);
        Areas { panes: panes(self.views.len(), picture), legend: legend.inner(margin), caption }
    }
}

/// All the rows that `legend` needs in a pane of this size, or none if it cannot have them.
pub fn legend_rows(legend: &ColorLegend, pane: Size) -> u16 {
    Some(legend.height(pane.width)).filter(|&rows| rows <= pane.height / LEGEND_SHARE).unwrap_or(0)
}

/// Panes for one, two or four views. They are of one size, so that one distance gives one scale.
pub fn panes(count: usize, area: Rect) -> Vec<Rect> {
    let (columns, rows) = match count {
        ..=1 => (1, 1),
        2 if area.width < 2 * area.height => (1, 2),
        2 => (2, 1),
        _ => (2, 2),
    };
    let width = area.width / columns;
    let height = area.height / rows;
    let pane = |number| Rect::new(area.x + number % columns * width, area.y + number / columns * height, width, height);
    (0..columns * rows).map(pane).collect()
}

/// Where the view goes, in one of so many panes. Only a lone pane has no frame.
pub fn inside(pane: Rect, count: usize) -> Rect {
    if count > 1 { pane.inner(Margin::new(1, 1)) } else { pane }
}

/// The width of some cells over their height, in true lengths.
pub fn shape(cells: Rect, view: &Viewport3D) -> f32 {
    f32::from(cells.width) / (f32::from(cells.height) * view.screen().cell_aspect().height_over_width())
}
