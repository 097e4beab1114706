//! The panel of the tool that is open.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use ratatui_viewport3d::Model;

use super::message;
use super::theme::Theme;
use crate::browser::layout::panels::ToolPanel;
use crate::browser::state::inspection::{Check, Compare, Inspection, Work};
use crate::browser::state::viewer::Viewer;
use crate::subject::materials::{self, Row};
use crate::subject::units::Units;
use crate::subject::{Subject, findings, joints};
use crate::text;

/// Deeper parts are indented no further than this share of the panel's width.
const DEEPEST_INDENT: usize = 3;

pub fn draw(frame: &mut Frame, viewer: &Viewer, theme: &Theme, panel: &ToolPanel) {
    let Some(inspection) = &viewer.inspection else { return };
    let title = match inspection {
        Inspection::Check(check) => {
            check.work.result().map_or("Check".into(), |it| format!("Check: {}", findings::verdict(&it.report)))
        }
        Inspection::Parts(_) => "Parts".into(),
        Inspection::Materials(_) => "Materials".into(),
        Inspection::Compare(_) => "Compare".into(),
    };
    frame.render_widget(theme.panel(&title, panel.area), panel.area);
    match (inspection, viewer.subject()) {
        (_, None) => {}
        (Inspection::Check(check), Some(subject)) => draw_check(frame, check, subject, theme, panel),
        (Inspection::Parts(selected), Some(subject)) => draw_parts(frame, viewer, subject, *selected, theme, panel),
        (Inspection::Materials(list), Some(subject)) => {
            draw_materials(frame, &subject.model, list.selected, theme, panel)
        }
        (Inspection::Compare(compare), Some(subject)) => {
            draw_comparison(frame, compare, viewer, subject, theme, panel.text)
        }
    }
}

/// Returns the result, or else shows why there is none yet.
fn result_of<'a, T>(frame: &mut Frame, work: &'a Work<T>, doing: &str, theme: &Theme, area: Rect) -> Option<&'a T> {
    match work {
        Work::Running(share) => message::draw_progress(frame, theme, doing, *share, area),
        Work::Failed(cause) => message::draw(frame, cause, theme.error, area),
        Work::Due | Work::Done(_) => {}
    }
    work.result()
}

/// A row of a list: a mark, a name, and a value at the right end.
fn draw_row(frame: &mut Frame, theme: &Theme, mark: Span, name: Span, value: &str, is_selected: bool, row: Rect) {
    let room = usize::from(row.width).saturating_sub(mark.width() + text::width(value) + 2);
    let short = text::shortened(&name.content, room);
    let gap = " ".repeat(room - text::width(&short) + 1);
    let line = Line::from(vec![mark, Span::styled(short, name.style), gap.into(), Span::styled(value, theme.muted)]);
    frame.render_widget(if is_selected { line.style(theme.selected) } else { line }, row);
}

fn draw_check(frame: &mut Frame, check: &Check, subject: &Subject, theme: &Theme, panel: &ToolPanel) {
    let Some(report) = result_of(frame, &check.work, "Checking", theme, panel.text).map(|it| &it.report) else {
        return;
    };
    let units = Units::of_check(subject.model.unit());
    let width = panel.text.width;
    let count = |(name, value, kind): findings::Row| {
        let mut line = theme.pair(name, &value, width);
        let style = kind.map_or(Style::new(), |kind| theme.tinted(kind.color()).bold());
        line.spans.last_mut().into_iter().for_each(|value| value.style = style);
        line
    };
    let size = theme.pair("Size", &units.lengths(report.size, "×", 3), width);
    let lines: Vec<Line> = [size].into_iter().chain(findings::rows(report, units).into_iter().map(count)).collect();
    let text_rows = (lines.len() as u16 + 1).min(panel.text.height);
    frame.render_widget(Paragraph::new(lines), panel.text);
    let rest = Rect { y: panel.text.y + text_rows, height: panel.text.height - text_rows, ..panel.text };
    frame.render_widget(
        Paragraph::new(remarks("Not checked", report.omissions(), theme)).wrap(Wrap { trim: false }),
        rest,
    );
    // The word "units" would leave no room for a defect's name.
    let units = Units::for_size(subject.model.unit(), 0.0);
    for (number, row) in panel.rows.iter() {
        let defect = &report.defects()[number];
        let mark = Span::styled(" ■ ", theme.tinted(defect.kind.color()));
        let name = format!("#{} {}", number + 1, findings::name(defect));
        let across = units.lengths([defect.thickness.unwrap_or(findings::width(defect))], "", 3);
        draw_row(frame, theme, mark, name.into(), &across, check.current == Some(number), row);
    }
}

fn draw_parts(
    frame: &mut Frame,
    viewer: &Viewer,
    Subject { model, .. }: &Subject,
    selected: Option<usize>,
    theme: &Theme,
    panel: &ToolPanel,
) {
    message::draw(frame, "This model has no parts", theme.muted, panel.text);
    for (node, row) in panel.rows.iter().filter_map(|(index, row)| Some((model.node(index)?, row))) {
        let is_hidden = viewer.hidden.is_hidden(model, node);
        let indent = " ".repeat(1 + node.depth().min(usize::from(row.width) / DEEPEST_INDENT));
        let (mark, style) = match (is_hidden, node.has_shape()) {
            (true, _) => ("○", theme.muted),
            (false, true) => ("●", theme.accent),
            (false, false) => ("▾", theme.accent),
        };
        let name = Span::styled(node.name(), if is_hidden { theme.muted } else { Style::new() });
        let value = node.joint().map(|joint| joints::reading(joint, viewer.joint_value(joint))).unwrap_or_default();
        draw_row(
            frame,
            theme,
            Span::styled(format!("{indent}{mark} "), style),
            name,
            &value,
            selected == Some(node.index()),
            row,
        );
    }
}

fn draw_materials(frame: &mut Frame, model: &Model, selected: Option<usize>, theme: &Theme, panel: &ToolPanel) {
    /// Fewer letters of an image's name would say nothing.
    const SHORTEST_NAME: usize = 8;
    let rows = materials::rows(model);
    for (place, area) in panel.rows.iter() {
        let texture = rows[place].texture(model);
        let size = texture.map(materials::size).unwrap_or_default();
        let (mark, name, value) = match rows[place] {
            Row::Missing(warning) => {
                let file = warning.split(" is left out").next().unwrap_or(warning).trim_start_matches("texture ");
                (Span::styled(" ! ", theme.warning), Span::styled(file, theme.warning), "missing")
            }
            Row::Material(number) => {
                let material = &model.materials()[number];
                let color = material.color().filter(|_| theme.has_true_color);
                (
                    Span::styled(" ■ ", color.map_or(theme.muted, |it| theme.tinted(it))),
                    materials::name(material).into(),
                    "",
                )
            }
            Row::Map(_, kind) => {
                let mark = Span::raw(format!("   {kind} "));
                let has_room = usize::from(area.width) >= mark.width() + text::width(&size) + SHORTEST_NAME + 2;
                (mark, Span::styled(texture.filter(|_| has_room).map_or("", |it| it.name()), theme.muted), &*size)
            }
        };
        draw_row(frame, theme, mark, name, value, selected == Some(place), area);
    }
}

fn draw_comparison(
    frame: &mut Frame,
    compare: &Compare,
    viewer: &Viewer,
    subject: &Subject,
    theme: &Theme,
    area: Rect,
) {
    let Some(found) = result_of(frame, &compare.work, "Comparing", theme, area).map(|it| &it.comparison) else {
        return;
    };
    let units = subject.units();
    let pair = |name, value: &str| theme.pair(name, value, area.width);
    let mut lines = vec![pair("Before", &compare.baseline.name), pair("After", &viewer.name), Line::default()];
    if found.identical && viewer.wanted == compare.baseline.source {
        lines.push(Line::styled(
            "This is the very file that the others are held against. Select another with j or k.",
            theme.warning,
        ));
    } else if found.identical && compare.baseline.remarks.is_empty() {
        lines.push(Line::styled("Identical", theme.accent.bold()));
    } else if !found.differs() {
        lines.extend([Line::from("What is shown is the same."), Line::default()]);
    } else {
        lines.extend([
            Line::styled("Distance", theme.accent),
            pair("Greatest", &units.length(found.max_distance)),
            pair("Mean", &units.length(found.mean_distance)),
            Line::default(),
            Line::styled("Greatest at", theme.accent),
        ]);
        lines.extend(
            ["x", "y", "z"]
                .into_iter()
                .zip(found.farthest_point)
                .map(|(axis, at)| pair(axis, &units.lengths([at], "", 6))),
        );
        lines.push(Line::default());
        if !compare.is_side_by_side {
            lines.extend([Line::styled("What is gone is drawn see-through.", theme.muted), Line::default()]);
        }
    }
    lines.extend(remarks("Not compared", found.omissions(), theme));
    lines.extend(remarks("In the zip files", &compare.baseline.remarks, theme));
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: false }), area);
}

/// A heading and some texts, or nothing if there are none.
fn remarks<'a>(heading: &'a str, texts: &'a [String], theme: &Theme) -> Vec<Line<'a>> {
    let heading = (!texts.is_empty()).then(|| Line::styled(heading, theme.warning.bold()));
    heading.into_iter().chain(texts.iter().map(|text| Line::styled(text.as_str(), theme.warning))).collect()
}
