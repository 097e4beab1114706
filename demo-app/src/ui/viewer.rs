//! The model's pane: one view or four, with its progress and errors.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};
use ratatui_viewport3d::{ColorDepth, Glyphs, Projection, Screen};

use super::theme::Theme;
use super::{footer, list};
use crate::cli::Size;
use crate::state::viewer::{PATIENCE, SIDE_PRESETS, Status};
use crate::state::{Overlay, Page, State};
use crate::text;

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
    let [picture, below] = Layout::vertical([Fill(1), Length(footer::rows(state, theme, inner))]).areas(inner);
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
    footer::draw(frame, state, theme, inner, below);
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

pub fn draw_progress(frame: &mut Frame, theme: &Theme, share: f32, area: Rect) {
    let bar = area.centered(Length(area.width.saturating_sub(2).min(44)), Length(1));
    frame.render_widget(theme.gauge(format!("Loading {:3.0}%", share * 100.0), share), bar);
}
