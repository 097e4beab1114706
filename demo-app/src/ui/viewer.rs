//! The model's pane: one view or four, with its progress, errors, warnings and timeline.

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{LineGauge, Paragraph, Wrap};
use ratatui_viewport3d::{ColorDepth, Glyphs, Projection, Screen};

use super::list;
use super::theme::Theme;
use crate::action::Action;
use crate::cli::Size;
use crate::state::viewer::{SIDE_PRESETS, Status};
use crate::state::{Overlay, Page, Spot, State};
use crate::{keymap, text};

/// A quicker load shows no progress bar, which would only flash.
const PATIENCE: Duration = Duration::from_millis(120);
/// From this many cells on, a second thread pays for waking it.
const CELLS_FOR_THREADS: u32 = 40_000;
const FRAME_TIMES: usize = 64;

/// Applies the settings to the main view. Only the model's own pane has `guides`.
pub fn configure(state: &mut State, guides: bool) {
    // Images in sixel and iTerm2 would paint over a menu.
    let is_covered =
        matches!(state.overlay, Overlay::Menu { .. } | Overlay::Help { .. }) || matches!(state.page, Page::Gallery);
    let (screen, section) =
        (if is_covered { state.screen().without_pixels() } else { state.screen() }, state.viewer.section_plane());
    let (saves_bytes, settings, viewer) = (state.saves_bytes(), &state.settings, &mut state.viewer);
    for view in [&mut viewer.view].into_iter().chain(&mut viewer.side_views) {
        settings.style(view);
        view.set_screen(screen);
        view.set_low_bandwidth(saves_bytes);
        view.set_background(state.options.background);
        view.set_point_size(state.options.point_size);
        view.set_grid(guides && settings.grid);
        view.set_axes(guides && settings.axes);
        view.set_bounding_box(guides && settings.bounding_box);
        view.set_section(section.filter(|_| guides));
        view.set_parallel(screen.glyphs() == Glyphs::Pixels || view.area().area() >= CELLS_FOR_THREADS);
    }
}

/// Draws the main view, and records how long that took.
pub fn draw_model(frame: &mut Frame, state: &mut State, area: Rect) {
    let start = Instant::now();
    frame.render_widget(&mut state.viewer.view, area);
    let view = &state.viewer.view;
    state.viewports.include(view);
    let wants_pixels = state.options.glyphs.0 == Some(Glyphs::Pixels) && view.screen().glyphs() == Glyphs::Pixels;
    if wants_pixels && !view.is_in_pixels() && !view.is_refining() && !area.is_empty() {
        state.viewports.problem.get_or_insert_with(|| format!("No pixels: {}", why_no_pixels(&view.screen())));
    }
    if state.is_moving() || state.frame_times.is_empty() {
        state.frame_times.truncate(FRAME_TIMES);
        state.frame_times.push_front(start.elapsed());
    }
}

fn why_no_pixels(screen: &Screen) -> &'static str {
    match screen.pixel_protocol() {
        Some(_) => "the pane is larger than this terminal's images",
        None if screen.color_depth() == ColorDepth::None => "colour is off",
        None => "this terminal, or its multiplexer, offers no kitty, sixel or iTerm2 images",
    }
}

pub fn draw(frame: &mut Frame, state: &mut State, theme: &Theme, area: Rect, has_list: bool) {
    configure(state, true);
    let mut inner = area;
    if !state.is_alone && frame.area().height >= 16 {
        let mut block = theme.panel(if state.viewer.name.is_empty() { "Model" } else { &state.viewer.name }, area);
        if !has_list {
            block = block.title_bottom(Line::styled(list::position(&state.browser), theme.muted).right_aligned());
        }
        inner = block.inner(area);
        frame.render_widget(block, area);
    }
    let [picture, footer] = Layout::vertical([Fill(1), Length(footer_rows(state, theme, inner))]).areas(inner);
    let picture =
        state.options.size.map_or(picture, |Size(width, height)| picture.centered(Length(width), Length(height)));

    let viewer = &state.viewer;
    match &viewer.status {
        Status::Failed(error) if viewer.current().is_none() => draw_message(frame, error, theme.error, picture),
        Status::Loading(share, waited) if viewer.current().is_none() && *waited > PATIENCE => {
            draw_progress(frame, theme, *share, picture)
        }
        Status::Ready if viewer.shown.is_none() => {
            draw_message(frame, "Select a model, or press ? for help", theme.muted, picture)
        }
        _ if matches!(state.page, Page::FourViews) => draw_four(frame, state, theme, picture),
        _ => draw_model(frame, state, picture),
    }
    draw_footer(frame, state, theme, footer);
}

fn draw_four(frame: &mut Frame, state: &mut State, theme: &Theme, area: Rect) {
    let rows = Layout::vertical([Fill(1); 2]).areas::<2>(area);
    let [[top, main], [front, side]] = rows.map(|row| Layout::horizontal([Fill(1); 2]).areas::<2>(row));
    let mut framed = |title: &str, area: Rect| {
        frame.render_widget(theme.panel(title, area), area);
        area.inner(Margin::new(1, 1))
    };
    let panes = [0, 1, 2].map(|number| framed(SIDE_PRESETS[number].name(), [top, front, side][number]));
    let main = framed(state.settings.projection.name(), main);
    draw_model(frame, state, main);
    let viewer = &mut state.viewer;
    for (view, pane) in viewer.side_views.iter_mut().zip(panes) {
        view.scene_mut().clone_from(viewer.view.scene());
        view.camera_mut().set_projection(Projection::Orthographic);
        frame.render_widget(&mut *view, pane);
        state.viewports.include(view);
    }
}

pub fn draw_message(frame: &mut Frame, message: &str, style: Style, area: Rect) {
    let width = area.width.saturating_sub(2).clamp(1, 64);
    let rows = (text::width(message) as u16).div_ceil(width) + 1;
    frame.render_widget(
        Paragraph::new(message).style(style).centered().wrap(Wrap { trim: true }),
        area.centered(Length(width), Length(rows)),
    );
}

fn gauge<'a>(theme: &Theme, label: impl Into<Line<'a>>, share: f32) -> LineGauge<'a> {
    let share = if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 };
    LineGauge::default()
        .label(label)
        .ratio(share.into())
        .filled_symbol("━")
        .filled_style(theme.accent)
        .unfilled_style(theme.border)
}

pub fn draw_progress(frame: &mut Frame, theme: &Theme, share: f32, area: Rect) {
    let bar = area.centered(Length(area.width.saturating_sub(2).min(44)), Length(1));
    frame.render_widget(gauge(theme, format!("Loading {:3.0}%", share * 100.0), share), bar);
}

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
    !state.is_alone && (is_slow_reload || state.viewer.current_clip().is_some())
}

fn footer_rows(state: &State, theme: &Theme, area: Rect) -> u16 {
    let remarks = remarks(state, theme);
    let rows: usize =
        remarks.iter().map(|(remark, _)| (text::width(remark) + 6).div_ceil(area.width.max(1).into())).sum();
    (rows as u16).min((area.height / 6).max(1)) + u16::from(has_bar(state))
}

fn draw_footer(frame: &mut Frame, state: &mut State, theme: &Theme, area: Rect) {
    let [above, bar] = Layout::vertical([Fill(1), Length(has_bar(state).into())]).areas(area.inner(Margin::new(1, 0)));
    let lines: Vec<Line> =
        remarks(state, theme).into_iter().map(|(remark, style)| Line::styled(format!("! {remark}"), style)).collect();
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), above);

    let viewer = &state.viewer;
    match (&viewer.status, viewer.current().zip(viewer.current_clip())) {
        (Status::Loading(share, waited), _) if *waited > PATIENCE => {
            frame.render_widget(gauge(theme, "Reloading", *share), bar)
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
            frame.render_widget(gauge(theme, "", viewer.seconds / clip.seconds()), track);
            frame.render_widget(Span::styled(clock, theme.muted), time);
            state.spots.extend([
                (button, Spot::Action(Action::Play)),
                (title, Spot::Action(Action::CycleClip(1))),
                (track, Spot::Timeline),
            ]);
        }
        _ => {}
    }
}
