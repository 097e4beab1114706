//! Facts about the model, the camera and the frames.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, RenderDirection, Sparkline};

use super::theme::Theme;
use crate::describe::{own_materials, unit_suffix};
use crate::state::State;
use crate::text::{self, count, measure};
use crate::worker::loading::Loaded;

pub fn draw(frame: &mut Frame, state: &State, theme: &Theme, area: Rect) {
    frame.render_widget(theme.panel("Stats", area), area);
    let (inner, Some(loaded)) = (area.inner(Margin::new(2, 1)), state.viewer.current()) else { return };
    let pairs = |rows: Vec<(&str, String)>| {
        rows.iter().map(|(name, value)| theme.pair(name, value, inner.width)).collect::<Vec<_>>()
    };
    let [text_area, chart] = Layout::vertical([Fill(1), Length(if inner.height >= 26 { 3 } else { 2 })]).areas(inner);

    // Sections that do not fit are left out, from the last.
    let mut lines = pairs(model_rows(loaded));
    let room = usize::from(text_area.height);
    for (title, section) in
        [("Camera", pairs(camera_rows(state))), ("Materials", material_lines(loaded, theme, inner.width))]
    {
        let heading = if room >= 20 { vec![Line::default(), Line::styled(title, theme.accent)] } else { Vec::new() };
        if !section.is_empty() && lines.len() + heading.len() + section.len().min(2) <= room {
            lines.extend(heading.into_iter().chain(section));
        }
    }
    frame.render_widget(Paragraph::new(lines), text_area);

    let times: Vec<u64> =
        state.frame_times.iter().take(chart.width.into()).map(|time| time.as_micros() as u64).collect();
    let mut sorted = times.clone();
    sorted.sort_unstable();
    let median = sorted.get(sorted.len() / 2).copied().unwrap_or(0);
    let [label, bars] = Layout::vertical([Length(1), Fill(1)]).areas(chart);
    frame.render_widget(theme.pair("Frame", &format!("{:.1} ms", median as f64 / 1000.0), inner.width), label);
    frame.render_widget(
        Sparkline::default()
            .data(times)
            .max(3 * median.max(1))
            .direction(RenderDirection::RightToLeft)
            .style(theme.accent),
        bars,
    );
}

fn model_rows(loaded: &Loaded) -> Vec<(&'static str, String)> {
    let facts = &loaded.facts;
    let unit = |power: &str| unit_suffix(&loaded.model, power);
    let counts = [
        ("Triangles", facts.triangles),
        ("Lines", facts.lines),
        ("Points", facts.points),
        ("Vertices", if facts.vertices == facts.points { 0 } else { facts.vertices }),
    ];
    let mut rows: Vec<_> =
        counts.into_iter().filter(|(_, number)| *number > 0).map(|(name, number)| (name, count(number))).collect();
    rows.extend(
        facts
            .bounds
            .map(|[min, max]| ("Size", [0, 1, 2].map(|axis| measure(max[axis] - min[axis], 3)).join("×") + &unit(""))),
    );
    if let Some(filament) = loaded.model.filament_mm() {
        rows.extend([("Layers", count(loaded.model.layers())), ("Filament", measure(filament / 1000.0, 3) + " m")]);
    }
    if facts.triangles > 0 {
        let is_watertight = loaded.is_watertight.get().copied();
        rows.push(("Area", measure(facts.area, 4) + &unit("²")));
        rows.push((
            "Volume",
            format!(
                "{}{}{}",
                if is_watertight == Some(true) { "" } else { "≈ " },
                measure(facts.volume.abs(), 4),
                unit("³")
            ),
        ));
        rows.push(("Watertight", is_watertight.map_or("…", |closed| if closed { "yes" } else { "no" }).into()));
    }
    rows.push(("Loaded in", format!("{} ms", measure(loaded.load_time.as_secs_f64() * 1000.0, 2))));
    rows
}

fn camera_rows(state: &State) -> Vec<(&'static str, String)> {
    let camera = state.viewer.view.camera();
    vec![
        ("Yaw, pitch", format!("{:.0}°, {:.0}°", camera.yaw().to_degrees(), camera.pitch().to_degrees())),
        ("Distance", measure(camera.distance().into(), 3)),
        ("Lens", format!("{:.0}° {}", camera.fov().to_degrees(), camera.projection())),
    ]
}

fn material_lines(loaded: &Loaded, theme: &Theme, width: u16) -> Vec<Line<'static>> {
    let line = |material: &ratatui_viewport3d::Material| {
        let swatch = material
            .color()
            .filter(|_| theme.has_true_color)
            .map_or(theme.muted, |color| Style::new().fg(color.into()));
        let name = if material.name().is_empty() { "unnamed" } else { material.name() };
        Line::from(vec![Span::styled("■ ", swatch), text::shortened(name, usize::from(width).saturating_sub(2)).into()])
    };
    let textures = (loaded.facts.textures > 0).then(|| theme.pair("Textures", &count(loaded.facts.textures), width));
    textures.into_iter().chain(own_materials(&loaded.model).take(60).map(line)).collect()
}
