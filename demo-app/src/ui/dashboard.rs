//! Viewports, charts and gauges on one screen.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::text::Span;
use ratatui::widgets::{Axis, BorderType, Chart, Dataset, GraphType, LineGauge};
use ratatui_viewport3d::ColorMap;

use super::theme::Theme;
use super::viewer;
use crate::state::dashboard::{Dashboard, HISTORY_SECONDS, MOTORS, Pane, TEMPERATURES};
use crate::state::{Page, State};

pub fn draw(frame: &mut Frame, state: &mut State, theme: &Theme, area: Rect) {
    let Page::Dashboard(dashboard) = &state.page else { return };
    let (is_wide, in_use) = (area.width >= 60, dashboard.in_use);
    let lower_rows = if is_wide && area.height >= 18 { (area.height * 3 / 10).max(6) } else { 0 };
    let [upper, lower] = Layout::vertical([Fill(1), Length(lower_rows)]).areas(area);
    let [flight, track] = match is_wide {
        true => Layout::horizontal([Fill(1); 2]).areas(upper),
        false => Layout::vertical([Fill(1), Length(if area.height >= 24 { area.height / 2 } else { 0 })]).areas(upper),
    };
    let chart_columns = if area.width >= 120 { area.width / 4 } else { 0 };
    let [attitude, payload, chart, gauges] =
        Layout::horizontal([Fill(1), Fill(1), Length(chart_columns), Length((area.width / 4).max(28))]).areas(lower);
    let panel = |pane: Pane, title: &str, area: Rect| {
        let block = theme.panel(title, area);
        if pane == in_use { block.border_style(theme.accent).border_type(BorderType::Thick) } else { block }
    };

    viewer::configure(state, false);
    frame.render_widget(panel(Pane::Payload, &format!("Payload: {}", state.viewer.name), payload), payload);
    viewer::draw_model(frame, state, payload.inner(Margin::new(1, 1)));

    let Page::Dashboard(dashboard) = &mut state.page else { return };
    state.settings.style(&mut dashboard.world);
    state.settings.style(&mut dashboard.attitude);
    let blocks = [
        panel(Pane::Flight, "Flight (simulated)", flight),
        panel(Pane::Track, "Track, m: point at it", track),
        panel(Pane::Attitude, "Attitude: pick a motor", attitude),
    ];
    for (view, block) in dashboard.views_mut().into_iter().zip(blocks) {
        view.set_screen(state.viewer.view.screen());
        view.set_low_bandwidth(state.viewer.view.low_bandwidth());
        view.set_block(block);
    }
    frame.render_widget(&dashboard.world, flight);
    frame.render_widget(&dashboard.track, track);
    frame.render_widget(&dashboard.attitude, attitude);
    dashboard.views_mut().into_iter().for_each(|view| state.viewports.include(view));
    draw_chart(frame, dashboard, theme, chart);
    draw_gauges(frame, dashboard, theme, gauges);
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
