//! Viewports, charts and gauges on one screen.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::text::Span;
use ratatui::widgets::{Axis, BorderType, Chart, Dataset, GraphType, LineGauge};
use ratatui_viewport3d::ColorMap;

use super::theme::Theme;
use crate::browser::layout::dashboard::DashboardAreas;
use crate::browser::state::State;
use crate::browser::state::dashboard::{Dashboard, HISTORY_SECONDS, MOTORS, Pane, TEMPERATURES};

pub fn draw(frame: &mut Frame, state: &State, dashboard: &Dashboard, theme: &Theme, areas: &DashboardAreas) {
    let payload = format!("Payload: {}", state.viewer.name);
    let titles = ["Flight (simulated)", "Track, m: point at it", "Attitude: pick a motor", &payload];
    for ((pane, area), title) in Pane::ALL.into_iter().zip(areas.panes).zip(titles) {
        let block = theme.panel(title, area);
        let inner = area.inner(Margin::new(1, 1));
        let is_in_use = pane == dashboard.in_use;
        frame.render_widget(
            if is_in_use { block.border_style(theme.accent).border_type(BorderType::Thick) } else { block },
            area,
        );
        match pane {
            Pane::Flight => frame.render_widget(&dashboard.world, inner),
            Pane::Track => frame.render_widget(&dashboard.track, inner),
            Pane::Attitude => frame.render_widget(&dashboard.attitude, inner),
            Pane::Payload => frame.render_widget(&state.viewer.view, inner),
        }
    }
    draw_chart(frame, dashboard, theme, areas.chart);
    draw_gauges(frame, dashboard, theme, areas.gauges);
}

fn draw_chart(frame: &mut Frame, dashboard: &Dashboard, theme: &Theme, area: Rect) {
    let points: Vec<(f64, f64)> = dashboard
        .history
        .iter()
        .map(|&(time, position)| ((time - dashboard.seconds).into(), position.y.into()))
        .collect();
    let line = Dataset::default().marker(Marker::Braille).graph_type(GraphType::Line).style(theme.accent).data(&points);
    let heights = Axis::default()
        .bounds([1.5, 3.0])
        .labels(["1.5", "3.0"].map(|label| Span::styled(label, theme.muted)))
        .style(theme.border);
    let chart = Chart::new(vec![line]).x_axis(Axis::default().bounds([(-HISTORY_SECONDS).into(), 0.0])).y_axis(heights);
    frame.render_widget(chart.block(theme.panel("Altitude, m", area)), area);
}

fn draw_gauges(frame: &mut Frame, dashboard: &Dashboard, theme: &Theme, area: Rect) {
    frame.render_widget(theme.panel("Motors, °C", area), area);
    let inner = area.inner(Margin::new(2, 1));
    let rows = inner.rows().step_by(usize::from(inner.height + 1) / 8 + 1);
    for ((motor, name), row) in MOTORS.into_iter().enumerate().zip(rows) {
        let temperature = dashboard.temperature(motor);
        let share = (temperature - TEMPERATURES.start()) / (TEMPERATURES.end() - TEMPERATURES.start());
        let color = if theme.has_true_color {
            Style::new().fg(ColorMap::heat(TEMPERATURES).color(temperature).into())
        } else {
            theme.accent
        };
        let label = Span::styled(
            format!("{name:12}{temperature:2.0}"),
            if motor == dashboard.selected { theme.selected } else { Style::new() },
        );
        let gauge = LineGauge::default().label(label).ratio(share.clamp(0.0, 1.0).into()).filled_symbol("━");
        frame.render_widget(gauge.filled_style(color).unfilled_style(theme.border), row);
    }
}
