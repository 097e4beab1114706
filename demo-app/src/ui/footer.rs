//! What lies under the model: the key to its colours, remarks, and a bar for its animation or its layers.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use ratatui_viewport3d::ColorLegend;

use super::theme::Theme;
use crate::action::Action;
use crate::state::viewer::{PATIENCE, Status};
use crate::state::{Spot, State};
use crate::{keymap, legend, text};

/// The lines under the picture: the error of a reload, or else the warnings.
fn remarks(state: &State, theme: &Theme) -> Vec<(String, Style)> {
    match (&state.viewer.status, state.viewer.current()) {
        (Status::Failed(error), Some(_)) => vec![(error.clone(), theme.error)],
        (_, Some(loaded)) if !state.is_alone => {
            let warnings = loaded.model.warnings().iter().map(|warning| (warning.clone(), theme.warning));
            let hides_outliers = !state.viewer.view.fits_outliers() && loaded.model.has_outliers();
            let hint =
                || format!("A few stray parts lie far out: {} shows them", keymap::key_name(Action::FitOutliers));
            warnings.chain(hides_outliers.then(|| (hint(), theme.muted))).collect()
        }
        _ => Vec::new(),
    }
}

fn has_bar(state: &State) -> bool {
    let is_slow_reload = matches!(state.viewer.status, Status::Loading(_, waited) if waited > PATIENCE)
        && state.viewer.current().is_some();
    !state.is_alone && (is_slow_reload || state.viewer.current_clip().is_some() || state.viewer.last_layer() > 0)
}

fn legend_rows(state: &State, area: Rect) -> u16 {
    let viewer = &state.viewer;
    let pane = Size::new(area.width.saturating_sub(2), area.height);
    viewer.current().map_or(0, |_| legend::rows(&ColorLegend::new(&viewer.painted, &viewer.view), pane))
}

pub fn rows(state: &State, theme: &Theme, area: Rect) -> u16 {
    let remarks = remarks(state, theme);
    let rows: usize =
        remarks.iter().map(|(remark, _)| (text::width(remark) + 6).div_ceil(area.width.max(1).into())).sum();
    (rows as u16).min((area.height / 6).max(1)) + u16::from(has_bar(state)) + legend_rows(state, area)
}

/// `area` is the last [`rows`] of `pane`.
pub fn draw(frame: &mut Frame, state: &mut State, theme: &Theme, pane: Rect, area: Rect) {
    let heights = [Length(legend_rows(state, pane)), Fill(1), Length(has_bar(state).into())];
    let [legend, above, bar] = Layout::vertical(heights).areas(area.inner(Margin::new(1, 0)));
    frame.render_widget(ColorLegend::new(&state.viewer.painted, &state.viewer.view), legend);
    let lines: Vec<Line> =
        remarks(state, theme).into_iter().map(|(remark, style)| Line::styled(format!("! {remark}"), style)).collect();
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), above);

    let viewer = &state.viewer;
    match (&viewer.status, viewer.current().zip(viewer.current_clip())) {
        (Status::Loading(share, waited), _) if *waited > PATIENCE => {
            frame.render_widget(theme.gauge("Reloading", *share), bar)
        }
        (_, Some((loaded, clip))) => {
            let name = format!(
                "{} {}/{} ",
                text::shortened(clip.name(), usize::from(bar.width) / 4),
                viewer.clip + 1,
                loaded.model.clips().len()
            );
            let clock = format!(" {:5.2} s", viewer.seconds);
            let widths = [Length(2), Length(text::width(&name) as u16), Fill(1), Length(clock.len() as u16)];
            let [button, title, track, time] = Layout::horizontal(widths).areas(bar);
            frame.render_widget(Span::styled(if viewer.is_playing { "▶" } else { "‖" }, theme.accent), button);
            frame.render_widget(Span::raw(name), title);
            frame.render_widget(theme.gauge("", viewer.seconds / clip.seconds()), track);
            frame.render_widget(Span::styled(clock, theme.muted), time);
            state.spots.extend([
                (button, Spot::Action(Action::Play)),
                (title, Spot::Action(Action::CycleClip(1))),
                (track, Spot::Timeline),
            ]);
        }
        _ if viewer.last_layer() > 0 => {
            let (last, layers) = (viewer.last_layer(), viewer.painted.layers());
            let name = format!("Layer {last:>0$}/{layers} ", layers.to_string().len());
            let keys = [Action::Layer(-1), Action::Layer(1)].map(keymap::key_name).join(" ");
            let [title, track, hint] =
                Layout::horizontal([Length(name.len() as u16), Fill(1), Length(keys.len() as u16 + 1)]).areas(bar);
            frame.render_widget(Span::raw(name), title);
            frame.render_widget(theme.gauge("", last as f32 / layers as f32), track);
            frame.render_widget(Line::styled(keys, theme.muted).right_aligned(), hint);
            state.spots.push((track, Spot::Layers));
        }
        _ => {}
    }
}
