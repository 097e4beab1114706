//! The dashboard's panes. The lower ones go first when the window shrinks.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::browser::state::dashboard::Pane;

pub struct DashboardAreas {
    /// With their frames, in the order of [`Pane::ALL`].
    pub panes: [Rect; 4],
    pub chart: Rect,
    pub gauges: Rect,
}

impl DashboardAreas {
    pub fn of(area: Rect) -> Self {
        let is_wide = area.width >= 60;
        let lower_rows = if is_wide && area.height >= 18 { (area.height * 3 / 10).max(6) } else { 0 };
        let [upper, lower] = Layout::vertical([Fill(1), Length(lower_rows)]).areas(area);
        let [flight, track] = match is_wide {
            true => Layout::horizontal([Fill(1); 2]).areas(upper),
            false => {
                Layout::vertical([Fill(1), Length(if area.height >= 24 { area.height / 2 } else { 0 })]).areas(upper)
            }
        };
        let chart_columns = if area.width >= 120 { area.width / 4 } else { 0 };
        let [attitude, payload, chart, gauges] =
            Layout::horizontal([Fill(1), Fill(1), Length(chart_columns), Length((area.width / 4).max(28))])
                .areas(lower);
        Self { panes: [flight, track, attitude, payload], chart, gauges }
    }

    /// Those that have room.
    pub fn shown(&self) -> impl Iterator<Item = (Pane, Rect)> {
        Pane::ALL.into_iter().zip(self.panes).filter(|(_, area)| !area.is_empty())
    }
}
