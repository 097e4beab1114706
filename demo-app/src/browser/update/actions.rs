//! What each action does.

use ratatui_viewport3d::camera::Projection;
use ratatui_viewport3d::screen::ColorDepth;
use ratatui_viewport3d::viewport::{Coverage, Edges, Look};
use ratatui_viewport3d::{CameraAction, Glyphs, Key, Lod, Quality, Shading, Up};

use super::{camera, choices, files, measuring, prompt, style, tools};
use crate::browser::action::{Action, Tool, next, next_or_auto};
use crate::browser::effect::Effect;
use crate::browser::keymap;
use crate::browser::layout::{Body, Layout};
use crate::browser::state::State;
use crate::browser::state::browser::Place;
use crate::browser::state::dashboard::Dashboard;
use crate::browser::state::inspection::Inspection;
use crate::browser::state::page::{Overlay, Page, Purpose, Sheet, Tone};
use crate::figure::sheet;
use crate::files::catalog::Sort;

/// The steps that scrubbing takes through a clip or a toolpath.
const SCRUB_STEPS: f32 = 48.0;

/// Does `action`, stores any setting that it changed, and names the new value.
pub fn perform(state: &mut State, action: Action) {
    let before = state.settings;
    act(state, action);
    if state.notice.is_none()
        && action != Action::Spin
        && let Some(value) = state.value_of(action)
    {
        let command = keymap::GROUPS.iter().flat_map(|group| group.commands).find(|command| command.action() == action);
        command.inspect(|command| state.tell(Tone::Plain, format_args!("{}: {value}", command.label)));
    }
    if state.settings != before {
        state.ask(Effect::SaveSettings { before, after: state.settings });
    }
}

/// An arm that only changes `settings` is done: `settle` hands them to the viewports.
fn act(state: &mut State, action: Action) {
    let State { settings, viewer, .. } = state;
    match action {
        Action::Quit => state.ask(Effect::Quit),
        Action::Suspend => state.ask(Effect::Suspend),
        Action::Back => back(state),
        Action::OpenMenu => state.overlay = Overlay::Menu { menu: 0, row: 0 },
        Action::Help => state.overlay = Overlay::Help { scroll: 0, shows_all: false },
        Action::Palette => choices::open_palette(state),
        Action::Calibrate => state.turn_to(Page::Calibration(Box::new(state.profile.calibration_pane()))),

        Action::Step(entries) => step(state, entries),
        Action::Page(pages) => page(state, pages),
        Action::Arrow(key) => arrow(state, key),
        Action::Enter => files::enter(state),
        Action::GoUp => files::go_up(state),
        Action::Filter => prompt::open(state, Purpose::Filter),
        Action::Search => {
            files::search(state);
            prompt::open(state, Purpose::Filter);
        }
        Action::GoTo => prompt::open(state, Purpose::GoTo),
        Action::Samples => files::show_samples(state),
        Action::CycleSort => {
            settings.sort = next(Sort::ALL, settings.sort);
            state.browser.set_sort(settings.sort);
        }
        Action::AllFiles => {
            settings.all_files ^= true;
            files::list_again(state, false);
        }
        Action::Reload => files::refresh(state),
        Action::SavePng | Action::SaveText => {
            measuring::drop_aim(state);
            prompt::open_to_save(state, action == Action::SavePng);
        }

        Action::Spin => camera::toggle_spin(state),
        Action::SpinAtStart => settings.spin ^= true,
        Action::Steer(step) => camera::steer(state, step),
        Action::GlideTo(preset) => camera::glide_to(state, preset),
        Action::ResetCamera => camera::reset(state),
        Action::CycleProjection => settings.projection = next(Projection::ALL, settings.projection),
        Action::CycleUp => cycle_up(state),
        Action::FitOutliers => {
            viewer.view.set_fits_outliers(!viewer.view.fits_outliers());
            viewer.refit();
        }
        Action::KeepCamera => settings.keep_camera ^= true,

        Action::CycleShading => settings.shading = next(Shading::ALL, settings.shading),
        Action::CycleLook => settings.look = next(Look::ALL, settings.look),
        Action::CycleEdges => settings.edges = next(Edges::ALL, settings.edges),
        Action::CycleColorBy | Action::CycleColorMap => style::recolor(state, action),
        Action::HoldColorRange => style::hold_color_range(state),
        Action::PointSize(steps) => style::resize_points(state, steps),
        Action::CycleGlyphs => {
            let has_pixels = state.screen().pixel_protocol().is_some();
            let offered = Glyphs::ALL.iter().copied().filter(|&glyphs| glyphs != Glyphs::Pixels || has_pixels);
            state.options.glyphs.0 = next_or_auto(offered, state.options.glyphs.0);
        }
        Action::CycleColorDepth => {
            state.options.color.0 = next_or_auto(ColorDepth::ALL.iter().copied(), state.options.color.0)
        }
        Action::CycleQuality => settings.quality = next(Quality::ALL, settings.quality),
        Action::CycleCoverage => settings.coverage = next(Coverage::ALL, settings.coverage),
        Action::CycleLod => settings.lod = next(Lod::ALL, settings.lod),
        Action::Occlusion => settings.occlusion ^= true,
        Action::Shadows => settings.shadows ^= true,
        Action::LowBandwidth => settings.low_bandwidth ^= true,
        Action::ResetStyle => style::reset(state),

        Action::Grid => settings.grid ^= true,
        Action::Axes => settings.axes ^= true,
        Action::BoundingBox => settings.bounding_box ^= true,
        Action::CycleSection => {
            viewer.section = next_or_auto(0..3, viewer.section.map(|cut| cut.axis)).map(|axis| viewer.cut_across(axis))
        }
        Action::MoveSection(step) => viewer.move_section(step),
        Action::Scrub(steps) if viewer.last_layer() > 0 => {
            let stride = (viewer.painted.layer_count() as f32 / SCRUB_STEPS).ceil();
            viewer.show_layers(viewer.last_layer().saturating_add_signed((steps * stride) as isize));
        }
        Action::Play | Action::Scrub(_) | Action::CycleClip(_) => play(state, action),
        Action::Clips => choices::open_clips(state),
        Action::ShowClip(number) if number == viewer.clip => {}
        Action::ShowClip(number) => viewer.show_clip(number),
        Action::Layer(_) | Action::OneLayer if viewer.last_layer() == 0 => {
            state.tell(Tone::Plain, "This model has no layers")
        }
        Action::Layer(more) => viewer.show_layers(viewer.last_layer().saturating_add_signed(more)),
        Action::OneLayer => {
            viewer.layers.is_alone ^= true;
            viewer.inspection.iter_mut().for_each(|inspection| inspection.restart(true));
            viewer.compose();
        }

        Action::Check => tools::toggle(state, Tool::Check),
        Action::ThinWalls => prompt::open(state, Purpose::MinWall { is_offered: true }),
        Action::Materials => tools::toggle(state, Tool::Materials),
        Action::Parts => tools::toggle(state, Tool::Parts),
        Action::Compare => tools::toggle(state, Tool::Compare),
        Action::Measure => measuring::toggle(state),
        Action::Dimensions => settings.dimensions ^= true,
        Action::Labels => settings.labels ^= true,
        Action::Visit(steps) => tools::visit(state, steps),
        Action::HidePart | Action::IsolatePart | Action::FitPart | Action::ShowAllParts => {
            tools::act_on_part(state, action)
        }
        Action::SideBySide => tools::toggle_side_by_side(state),
        Action::MapAlone => tools::toggle_map_alone(state),
        Action::MoveCursor(key) => measuring::move_cursor(state, key),
        Action::NextCircle(steps) => measuring::aim_at_circle(state, steps),
        Action::PickPoint => measuring::pick(state),
        Action::ClearRuler => measuring::clear(state),

        Action::Gallery => toggle_page(state, Page::Gallery),
        Action::FourViews => {
            let views = vec![viewer.view.clone(); sheet::PRESETS.len()];
            toggle_page(state, Page::FourViews(Sheet { views, fitted: None }));
        }
        Action::Dashboard => toggle_page(state, Page::Dashboard(Box::new(Dashboard::new()))),
        Action::NextPane => next_pane(state),
        Action::Alone => state.is_alone ^= true,
        Action::List => settings.list ^= true,
        Action::Stats => settings.stats ^= true,
    }
}

fn cycle_up(state: &mut State) {
    let viewer = &mut state.viewer;
    // The first press gives the likeliest cure: the one of y and z that the model does not have.
    let own = viewer.subject().map(|subject| subject.model.up()).unwrap_or_default();
    viewer.up = next_or_auto(Up::ALL.iter().copied().filter(|&up| up != own).chain([own]), viewer.up);
    viewer.refit();
    // Overhangs and heights depend on it.
    if viewer.tool() == Some(Tool::Check) {
        tools::switch(state, Some(Inspection::check()));
    }
    if state.viewer.coloring.by.is_some() {
        files::repaint(state);
    }
}

fn play(state: &mut State, action: Action) {
    let viewer = &mut state.viewer;
    let (Some(subject), Some(clip)) = (viewer.subject(), viewer.current_clip()) else {
        return state.tell(Tone::Plain, "There is no animation to play");
    };
    let count = subject.model.clips().len() as isize;
    let length = clip.seconds();
    match action {
        Action::Scrub(steps) => {
            viewer.is_playing = false;
            viewer.seek(steps * length / SCRUB_STEPS);
        }
        Action::CycleClip(step) => viewer.show_clip((viewer.clip as isize + step).rem_euclid(count) as usize),
        _ => viewer.is_playing ^= true,
    }
}

fn step(state: &mut State, entries: isize) {
    state.browser.move_to(state.browser.cursor().saturating_add_signed(entries));
}

/// Whether the keys that select are the tool's, and not the file list's.
fn has_list_of_its_own(state: &State) -> bool {
    matches!(state.tool(), Some(Tool::Parts | Tool::Materials))
}

fn page(state: &mut State, pages: isize) {
    let layout = Layout::of(state, state.window);
    match layout.panels().and_then(|panels| panels.tool.as_ref()).filter(|_| has_list_of_its_own(state)) {
        Some(tool) => tools::step_rows(state, pages * tool.rows.area.height as isize),
        None => step(state, pages * layout.entries().map_or(1, |(_, count)| count.max(1)) as isize),
    }
}

fn arrow(state: &mut State, key: Key) {
    let (sign, is_vertical, orbit) = match key {
        Key::Up => (-1, true, CameraAction::OrbitUp),
        Key::Down => (1, true, CameraAction::OrbitDown),
        Key::Left => (-1, false, CameraAction::OrbitLeft),
        _ => (1, false, CameraAction::OrbitRight),
    };
    match Layout::of(state, state.window).entries() {
        _ if is_vertical && has_list_of_its_own(state) => tools::step_rows(state, sign),
        Some((in_a_row, _)) if is_vertical => step(state, sign * in_a_row as isize),
        Some(_) if matches!(state.page, Page::Gallery) => step(state, sign),
        _ => {
            let turn = |value: f32, _, step: f32| ((value / step).round() + sign as f32) * step;
            let has_moved_a_joint = state.tool().is_some() && tools::move_joint(&mut state.viewer, turn);
            if !has_moved_a_joint {
                camera::steer(state, orbit);
            }
        }
    }
}

fn toggle_page(state: &mut State, page: Page) {
    let is_open = std::mem::discriminant(&state.page) == std::mem::discriminant(&page);
    if matches!(page, Page::Gallery | Page::Dashboard(_)) {
        // These pages show the model plain.
        tools::switch(state, None);
        state.viewer.ruler = None;
        state.viewer.annotate();
    }
    state.turn_to(if is_open { Page::Model } else { page });
}

fn next_pane(state: &mut State) {
    let (Body::Dashboard(areas), Page::Dashboard(dashboard)) = (Layout::of(state, state.window).body, &mut state.page)
    else {
        return state.tell(Tone::Plain, format_args!("{} opens the dashboard", keymap::key_name(Action::Dashboard)));
    };
    let shown: Vec<_> = areas.shown().map(|(pane, _)| pane).collect();
    dashboard.in_use = if shown.is_empty() { dashboard.in_use } else { next(&shown, dashboard.in_use) };
}

fn back(state: &mut State) {
    if state.viewer.ruler.is_some() {
        measuring::toggle(state);
    } else if state.is_alone {
        state.is_alone = false;
    } else if state.tool().is_some() {
        tools::switch(state, None);
    } else if !state.browser.filter().is_empty() {
        state.browser.set_filter("");
    } else if matches!(state.browser.place, Place::Below(_)) {
        files::go_up(state);
    } else {
        state.turn_to(Page::Model);
    }
}
