//! What each action does.

use std::time::Duration;

use clap::ValueEnum;
use ratatui_viewport3d::{
    CameraAction, ColorDepth, Coverage, Edges, Glyphs, Input, Key, Lod, Look, Projection, Quality, Shading, Up,
};

use super::{files, prompt};
use crate::action::{Action, next};
use crate::catalog::Sort;
use crate::coloring::{self, MapName};
use crate::config::Settings;
use crate::keymap;
use crate::state::browser::Place;
use crate::state::dashboard::{Dashboard, Pane};
use crate::state::viewer::SPIN_SPEED;
use crate::state::{Notice, Overlay, Page, Request, Spot, State};

const GLIDE: Duration = Duration::from_millis(350);
/// The steps that scrubbing takes through a clip or a toolpath.
const SCRUB_STEPS: f32 = 48.0;

/// Does `action`, stores any setting that it changed, and names the new value.
pub fn perform(state: &mut State, action: Action) {
    let before = state.settings;
    change_setting(&mut state.settings, action);
    act(state, action);
    if state.notice.is_none()
        && action != Action::Spin
        && let Some(value) = state.value_of(action)
    {
        let command = keymap::GROUPS.iter().flat_map(|group| group.commands).find(|command| command.action() == action);
        state.notice = command.map(|command| Notice::Plain(format!("{}: {value}", command.label)));
    }
    if state.settings != before
        && let Some(Err(error)) = state.settings_path.as_ref().map(|path| state.settings.save_changes(&before, path))
    {
        // Once is enough: the settings still work for this run.
        (state.notice, state.settings_path) = (Notice::problem(error), None);
    }
}

fn change_setting(settings: &mut Settings, action: Action) {
    match action {
        Action::CycleSort => settings.sort = next(Sort::ALL, settings.sort),
        Action::CycleProjection => settings.projection = next(Projection::ALL, settings.projection),
        Action::CycleShading => settings.shading = next(Shading::ALL, settings.shading),
        Action::CycleLook => settings.look = next(Look::ALL, settings.look),
        Action::CycleEdges => settings.edges = next(Edges::ALL, settings.edges),
        Action::CycleQuality => settings.quality = next(Quality::ALL, settings.quality),
        Action::CycleCoverage => settings.coverage = next(Coverage::ALL, settings.coverage),
        Action::CycleLod => settings.lod = next(Lod::ALL, settings.lod),
        Action::AllFiles => settings.all_files ^= true,
        Action::KeepCamera => settings.keep_camera ^= true,
        Action::Occlusion => settings.occlusion ^= true,
        Action::Shadows => settings.shadows ^= true,
        Action::LowBandwidth => settings.low_bandwidth ^= true,
        Action::Grid => settings.grid ^= true,
        Action::Axes => settings.axes ^= true,
        Action::BoundingBox => settings.bounding_box ^= true,
        Action::List => settings.list ^= true,
        Action::Stats => settings.stats ^= true,
        _ => {}
    }
}

/// "Auto", and then each value in turn.
fn next_or_auto<T: Copy + PartialEq>(all: impl IntoIterator<Item = T>, current: Option<T>) -> Option<T> {
    next(&[None].into_iter().chain(all.into_iter().map(Some)).collect::<Vec<_>>(), current)
}

fn act(state: &mut State, action: Action) {
    match action {
        Action::Quit => state.request = Some(Request::Quit),
        Action::Suspend => state.request = Some(Request::Suspend),
        Action::Back => back(state),
        Action::OpenMenu => state.overlay = Overlay::Menu { menu: 0, row: 0 },
        Action::Help => state.overlay = Overlay::Help { scroll: 0 },
        Action::Calibrate => state.turn_to(Page::Calibration(Box::new(state.profile.calibration_pane()))),

        Action::Step(entries) => step(state, entries),
        Action::Page(pages) => step(
            state,
            pages * state.spots.iter().filter(|(_, spot)| matches!(spot, Spot::Entry(_))).count().max(1) as isize,
        ),
        Action::Arrow(key) => arrow(state, key),
        Action::Enter => files::enter(state),
        Action::GoUp => files::go_up(state),
        Action::Search => files::search(state),
        Action::Reload => files::refresh(state),
        Action::CycleSort => state.browser.set_sort(state.settings.sort),
        Action::AllFiles => {
            state.lister.shows_all = state.settings.all_files;
            files::list_again(state, false);
        }
        Action::CycleColorBy | Action::CycleColorMap => recolor(state, action),
        Action::Filter | Action::GoTo | Action::SavePng | Action::SaveText => prompt::open(state, action),

        Action::CycleGlyphs => {
            let has_pixels = state.screen().pixel_protocol().is_some();
            let offered = Glyphs::ALL.iter().copied().filter(|&glyphs| glyphs != Glyphs::Pixels || has_pixels);
            state.options.glyphs.0 = next_or_auto(offered, state.options.glyphs.0);
        }
        Action::CycleColor => {
            state.options.color.0 = next_or_auto(ColorDepth::ALL.iter().copied(), state.options.color.0)
        }
        Action::Gallery => toggle_page(state, || Page::Gallery),
        Action::FourViews => toggle_page(state, || Page::FourViews),
        Action::Dashboard => toggle_page(state, || Page::Dashboard(Box::new(Dashboard::new()))),
        Action::NextPane => match &mut state.page {
            Page::Dashboard(dashboard) => {
                let shown: Vec<_> = dashboard.panes(state.viewer.view.area()).map(|(pane, _)| pane).collect();
                dashboard.in_use = if shown.is_empty() { dashboard.in_use } else { next(&shown, dashboard.in_use) };
            }
            _ => {
                state.notice =
                    Some(Notice::Plain(format!("{} opens the dashboard", keymap::key_name(Action::Dashboard))))
            }
        },
        Action::Alone => state.is_alone ^= true,
        _ => act_on_model(state, action),
    }
}

fn act_on_model(state: &mut State, action: Action) {
    if let Page::Dashboard(dashboard) = &mut state.page
        && dashboard.in_use == Pane::Track
    {
        let chart_action = match action {
            Action::Steer(key) => CameraAction::of_input(Input::Key(key)),
            Action::Pan(key) => CameraAction::of_input(Input::ShiftKey(key)),
            Action::ResetCamera => Some(CameraAction::Reset),
            _ => None,
        };
        if let Some(action) = chart_action {
            return dashboard.track.apply(action);
        }
    }
    let viewer = &mut state.viewer;
    let in_dashboard = if let Page::Dashboard(dashboard) = &mut state.page { dashboard.view_in_use() } else { None };
    let (view, home) = in_dashboard.map_or((&mut viewer.view, None), |(view, home)| (view, Some(home)));
    match action {
        Action::Steer(key) => drop(view.handle_input(Input::Key(key))),
        Action::Pan(key) => drop(view.handle_input(Input::ShiftKey(key))),
        Action::Look(preset) => {
            view.camera_mut().set_spin(0.0).glide(GLIDE, |camera| _ = camera.set_preset(preset));
        }
        Action::ResetCamera => match home {
            Some(home) => _ = view.camera_mut().glide(GLIDE, |camera| _ = camera.set_state(home)),
            None => {
                viewer.refit();
                viewer.view.camera_mut().glide(GLIDE, |camera| _ = camera.reset());
            }
        },
        // One key brings everything to rest.
        Action::Spin => {
            viewer.is_playing = !viewer.is_spinning();
            viewer.view.camera_mut().set_spin(if viewer.is_playing { SPIN_SPEED } else { 0.0 });
        }
        Action::CycleUp => {
            // The first press gives the likeliest cure: the one of y and z that the model does not have.
            let own = viewer.current().map(|loaded| loaded.model.up()).unwrap_or_default();
            viewer.up = next_or_auto(Up::ALL.iter().copied().filter(|&up| up != own).chain([own]), viewer.up);
            viewer.refit();
            if viewer.coloring.by.is_some() {
                files::repaint(state);
            }
        }
        Action::FitOutliers => {
            viewer.view.set_fits_outliers(!viewer.view.fits_outliers());
            viewer.refit();
        }
        Action::CycleSection => {
            viewer.section = next_or_auto(0..3, viewer.section.map(|cut| cut.axis)).map(|axis| viewer.cut_across(axis))
        }
        Action::MoveSection(step) => viewer.move_section(step),
        Action::Measure => {
            viewer.restart_ruler();
            viewer.ruler = viewer.ruler.is_none().then(Vec::new);
            if viewer.ruler.is_some() {
                viewer.view.camera_mut().set_spin(0.0);
                (viewer.is_playing, state.notice) =
                    (false, Some(Notice::Plain("Click two points on the model".into())));
            }
        }
        Action::Layer(_) if viewer.last_layer() == 0 => {
            state.notice = Some(Notice::Plain("This model has no layers".into()))
        }
        Action::Layer(more) => viewer.show_layers(viewer.last_layer().saturating_add_signed(more)),
        Action::Scrub(steps) if viewer.last_layer() > 0 => {
            let stride = (viewer.painted.layers() as f32 / SCRUB_STEPS).ceil();
            viewer.show_layers(viewer.last_layer().saturating_add_signed((steps * stride) as isize));
        }
        Action::Play | Action::Scrub(_) | Action::CycleClip(_) => play(state, action),
        _ => {}
    }
}

fn recolor(state: &mut State, action: Action) {
    let model = state.viewer.current().map(|loaded| loaded.model.clone()).unwrap_or_default();
    let (choices, coloring) = (coloring::choices(&model), &mut state.viewer.coloring);
    if action == Action::CycleColorBy || coloring.by.is_none() {
        coloring.by = next_or_auto(choices, coloring.by.as_deref()).map(str::to_owned);
    } else {
        coloring.map = next(MapName::value_variants(), coloring.map);
    }
    files::repaint(state);
}

fn play(state: &mut State, action: Action) {
    let viewer = &mut state.viewer;
    let (Some(loaded), Some(clip)) = (viewer.current(), viewer.current_clip()) else {
        return state.notice = Some(Notice::Plain("This model has no animation".into()));
    };
    let (count, length) = (loaded.model.clips().len() as isize, clip.seconds());
    match action {
        Action::Scrub(steps) => {
            viewer.is_playing = false;
            viewer.seek(steps * length / SCRUB_STEPS);
        }
        Action::CycleClip(step) => {
            (viewer.clip, viewer.seconds) = ((viewer.clip as isize + step).rem_euclid(count) as usize, 0.0);
            viewer.pose();
            viewer.refit();
        }
        _ => viewer.is_playing ^= true,
    }
}

fn step(state: &mut State, entries: isize) {
    state.browser.move_to(state.browser.cursor().saturating_add_signed(entries));
}

fn arrow(state: &mut State, key: Key) {
    let is_gallery = matches!(state.page, Page::Gallery);
    let row = if is_gallery { state.gallery.columns as isize } else { 1 };
    match key {
        Key::Up if state.entries_area().is_some() => step(state, -row),
        Key::Down if state.entries_area().is_some() => step(state, row),
        Key::Left if is_gallery => step(state, -1),
        Key::Right if is_gallery => step(state, 1),
        _ => act_on_model(state, Action::Steer(key)),
    }
}

fn toggle_page(state: &mut State, make: impl FnOnce() -> Page) {
    let page = make();
    let is_open = std::mem::discriminant(&state.page) == std::mem::discriminant(&page);
    state.turn_to(if is_open { Page::Model } else { page });
}

fn back(state: &mut State) {
    if state.viewer.ruler.is_some() {
        act_on_model(state, Action::Measure);
    } else if state.is_alone {
        state.is_alone = false;
    } else if !state.browser.filter().is_empty() {
        state.browser.set_filter("");
    } else if matches!(state.browser.place, Place::Below(_)) {
        files::go_up(state);
    } else {
        state.turn_to(Page::Model);
    }
}
