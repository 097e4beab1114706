//! Facts about the model and, where there is room, about the view.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use ratatui_viewport3d::{Format, Material};

use super::theme::Theme;
use crate::browser::state::State;
use crate::browser::state::page::Page;
use crate::browser::worker::loaded::Loaded;
use crate::figure::sheet;
use crate::subject::Subject;
use crate::text::{self, count, measure};

/// From this many rows on, sections have headings.
const ROWS_FOR_HEADINGS: usize = 22;

type Row = (&'static str, String);

pub fn draw(frame: &mut Frame, state: &State, theme: &Theme, area: Rect) {
    frame.render_widget(theme.panel("Stats", area), area);
    let inner = area.inner(Margin::new(2, 1));
    let pairs =
        |rows: Vec<Row>| rows.iter().map(|(name, value)| theme.pair(name, value, inner.width)).collect::<Vec<_>>();
    if let Some(peek) = &state.peek {
        let [models, folders] = peek.counts();
        let mut rows: Vec<Row> = counts([("Models", models), ("Folders", folders)]).collect();
        rows.extend(
            (models > 0).then(|| ("Files take", text::bytes(peek.entries().iter().filter_map(|it| it.size).sum()))),
        );
        return frame.render_widget(Paragraph::new(pairs(rows)), inner);
    }
    let Some(loaded) = state.viewer.current() else { return };
    let mut lines = pairs(model_rows(loaded));
    let room = usize::from(inner.height);
    let sections = [
        ("View", pairs(view_rows(state, loaded))),
        ("Materials", material_lines(&loaded.subject, theme, inner.width, room)),
    ];
    // Sections that do not fit are left out, from the last.
    for (title, section) in sections {
        let heading = if room >= ROWS_FOR_HEADINGS {
            vec![Line::default(), Line::styled(title, theme.accent)]
        } else {
            Vec::new()
        };
        if !section.is_empty() && lines.len() + heading.len() < room {
            lines.extend(heading.into_iter().chain(section));
        }
    }
    frame.render_widget(Paragraph::new(lines), inner);
}

fn counts(counts: impl IntoIterator<Item = (&'static str, usize)>) -> impl Iterator<Item = Row> {
    counts.into_iter().filter(|(_, number)| *number > 0).map(|(name, number)| (name, count(number)))
}

fn model_rows(Loaded { subject, is_watertight, .. }: &Loaded) -> Vec<Row> {
    let Subject { model, facts, .. } = subject;
    let units = subject.units();
    let vertices = if facts.vertices == facts.points { 0 } else { facts.vertices };
    let mut rows: Vec<Row> = counts([
        ("Triangles", facts.triangles),
        ("Lines", facts.lines),
        ("Points", facts.points),
        ("Vertices", vertices),
    ])
    .collect();
    rows.push(("Size", units.lengths(subject.size(), "×", 3)));
    if let Some(filament) = model.filament_mm() {
        rows.extend([("Layers", count(model.layer_count())), ("Filament", measure(filament / 1000.0, 3) + " m")]);
        rows.extend(model.print_time().map(|time| ("Print time", text::duration(time))));
    }
    if facts.triangles > 0 {
        let is_watertight = is_watertight.get().copied();
        let units = units.for_bulk(subject.size().into_iter().fold(0.0, f64::max));
        let about = if is_watertight == Some(true) { "" } else { "≈ " };
        rows.extend([
            ("Area", units.area(facts.area, 4)),
            ("Volume", format!("{about}{}", units.volume(facts.volume.abs(), 4))),
            ("Watertight", is_watertight.map_or("…", |closed| if closed { "yes" } else { "no" }).into()),
        ]);
    }
    let parts = Some(model.nodes().filter(|node| node.has_shape()).count()).filter(|&parts| parts > 1).unwrap_or(0);
    rows.extend(counts([
        ("Parts", parts),
        ("Joints", model.joints().len()),
        ("Animations", model.clips().len()),
        ("Textures", facts.textures),
        ("Attributes", model.attributes().len()),
    ]));
    rows.push(("Format", format!("{}, {} up", model.format().map_or("", Format::name), model.up())));
    rows
}

fn view_rows(state: &State, loaded: &Loaded) -> Vec<Row> {
    let view = if let Page::FourViews(four) = &state.page { &four.views[sheet::FREE] } else { &state.viewer.view };
    let camera = view.camera();
    let mut times = Vec::from(state.frames.times.clone());
    times.sort_unstable();
    let milliseconds = |time: std::time::Duration| time.as_secs_f64() * 1000.0;
    vec![
        ("Yaw, pitch", format!("{:.0}°, {:.0}°", camera.yaw().to_degrees(), camera.pitch().to_degrees())),
        ("Distance", loaded.subject.units().lengths([camera.distance().into()], "", 3)),
        ("Lens", format!("{:.0}° {}", camera.fov().to_degrees(), camera.projection())),
        ("Frame", format!("{:.1} ms", times.get(times.len() / 2).copied().map_or(0.0, milliseconds))),
        ("Loaded in", format!("{} ms", measure(milliseconds(loaded.load_time), 2))),
    ]
}

fn material_lines(subject: &Subject, theme: &Theme, width: u16, most: usize) -> Vec<Line<'static>> {
    let line = |material: &Material| {
        let swatch = material.color().filter(|_| theme.has_true_color).map_or(theme.muted, |color| theme.tinted(color));
        let name = if material.name().is_empty() { "unnamed" } else { material.name() };
        Line::from(vec![Span::styled("■ ", swatch), text::shortened(name, usize::from(width).saturating_sub(2)).into()])
    };
    subject.own_materials().take(most).map(line).collect()
}
