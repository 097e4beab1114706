//! After each event: brings all that follows from the rest of the state up to date, so that drawing need not.

use ratatui::layout::Size;
use ratatui_viewport3d::{Glyphs, Viewport3D};

use super::{camera, files, tools};
use crate::browser::action::Tool;
use crate::browser::effect::Effect;
use crate::browser::layout::gallery::Tiles;
use crate::browser::layout::{Body, Layout};
use crate::browser::state::State;
use crate::browser::state::inspection::Inspection;
use crate::browser::state::page::{Overlay, Page};
use crate::browser::worker::message::{Job, JobKind};
use crate::browser::worker::thumbnails::Style;
use crate::figure;
use crate::figure::sheet;
use crate::files::config::Settings;

/// From this many cells on, a second thread pays for waking it.
const CELLS_FOR_THREADS: u32 = 40_000;

pub(super) fn settle(state: &mut State) {
    files::load_selection(state);
    tools::start_work(state);
    camera::pace_spin(state);
    let layout = Layout::of(state, state.window);
    keep_scrolling(state, &layout);
    style_views(state, &layout);
    match &layout.body {
        Body::Gallery(tiles) => order_thumbnails(state, tiles),
        _ if state.gallery.close() => state.ask(Effect::Cancel(JobKind::Thumbnails)),
        _ => {}
    }
}

fn keep_scrolling(state: &mut State, layout: &Layout) {
    if let (Overlay::Help { scroll }, Some(help)) = (&mut state.overlay, &layout.help) {
        *scroll = help.scroll;
    }
    match &layout.body {
        Body::Gallery(tiles) => state.gallery.scroll = tiles.places.start / tiles.columns,
        Body::Panels(panels) => {
            state.browser.scroll = panels.list.as_ref().map_or(state.browser.scroll, |list| list.rows.places.start);
            state.tool_scroll = panels.tool.as_ref().map_or(0, |tool| tool.rows.places.start);
        }
        Body::Dashboard(_) | Body::Calibration(_) => {}
    }
}

fn style_views(state: &mut State, layout: &Layout) {
    // A user who asks for pixels would rather wait for them.
    let image_limit = state.allowance.image_bytes.filter(|_| !state.insists_on_pixels());
    let screen = state.screen().with_image_limit(image_limit);
    // The live view must match the thumbnails around it.
    let screen = if matches!(state.page, Page::Gallery) { screen.without_pixels() } else { screen };
    let saves_bytes = state.saves_bytes();
    // In braille, the edges of a hole would be a few faint dots.
    let screen = screen.with_fine_lines(screen.fine_lines() && state.tool() != Some(Tool::Check));
    let State { settings, options, viewer, page, .. } = state;
    // Only the model's own pane has guides.
    let pane = layout.panels().map(|panels| figure::inside(panels.panes[0], panels.panes.len()));
    let (guides, section) = pane.map_or((Settings::default(), None), |_| (*settings, viewer.section_plane()));
    let style = |view: &mut Viewport3D| {
        settings.style(view);
        guides.set_guides(view);
        view.set_screen(screen);
        view.set_low_bandwidth(saves_bytes);
        view.set_background(options.background);
        view.set_point_size(options.point_size);
        view.set_section(section);
        view.set_parallel(screen.glyphs() == Glyphs::Pixels || view.area().area() >= CELLS_FOR_THREADS);
    };
    style(&mut viewer.view);
    if std::mem::replace(&mut viewer.has_labels, guides.labels) != guides.labels {
        viewer.annotate();
    }
    if let Some(Inspection::Compare(compare)) = &mut viewer.inspection {
        style(&mut compare.view);
        compare.view.camera_mut().set_state(viewer.view.camera().state());
    }
    match (page, pane) {
        (Page::FourViews(four), Some(pane)) => {
            for view in &mut four.views {
                style(view);
                view.scene_mut().clone_from(viewer.view.scene());
                view.camera_mut().set_up(viewer.view.camera().up());
                view.set_fits_outliers(viewer.view.fits_outliers());
            }
            sheet::style(&mut four.views, options.edges.and(Some(settings.edges)));
            let wanted = (figure::shape(pane, &viewer.view), viewer.fits);
            if !pane.is_empty() && four.fitted.replace(wanted) != Some(wanted) {
                sheet::fit(&mut four.views, wanted.0, [None; 2]);
            }
        }
        (Page::Dashboard(dashboard), _) => {
            settings.style(&mut dashboard.world);
            settings.style(&mut dashboard.attitude);
            for view in dashboard.views_mut() {
                view.set_screen(screen);
                view.set_low_bandwidth(saves_bytes);
            }
        }
        _ => {}
    }
}

fn order_thumbnails(state: &mut State, tiles: &Tiles) {
    let style = Style {
        size: Size::new(tiles.size.width.saturating_sub(2), tiles.size.height.saturating_sub(2)),
        screen: state.screen().without_pixels(),
        settings: state.settings.of_style(),
        background: state.options.background,
        coloring: state.viewer.coloring(),
    };
    let visible = state.browser.shown_in(tiles.places.clone()).map(|entry| entry.target.clone()).collect();
    if let Some(missing) = state.gallery.want(visible, &style) {
        state.ask(Effect::Start(Job::Thumbnails(missing, Box::new(style), state.lister())));
    }
}
