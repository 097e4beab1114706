//! After each event: brings all that follows from the rest of the state up to date, so that drawing need not.

use ratatui::layout::Size;
use ratatui_viewport3d::viewport::Look;
use ratatui_viewport3d::{Glyphs, Screen, Shading, Viewport3D};

use super::{camera, files, tools};
use crate::browser::action::Tool;
use crate::browser::effect::Effect;
use crate::browser::layout::gallery::Tiles;
use crate::browser::layout::{Body, Layout};
use crate::browser::state::State;
use crate::browser::state::inspection::{Inspection, Materials};
use crate::browser::state::page::{Overlay, Page};
use crate::browser::worker::message::{Job, JobKind};
use crate::browser::worker::thumbnails::Style;
use crate::figure;
use crate::figure::sheet;
use crate::files::catalog::Target;
use crate::files::config::Settings;

/// From this many cells on, a second thread pays for waking it.
const CELLS_FOR_THREADS: u32 = 40_000;

pub(super) fn settle(state: &mut State) {
    files::load_selection(state);
    files::peek_at_selection(state);
    tools::start_work(state);
    camera::pace_spin(state);
    let layout = Layout::of(state, state.window);
    keep_scrolling(state, &layout);
    style_views(state, &layout);
    match (&layout.body, layout.panels().and_then(|panels| panels.peek.as_ref()).zip(state.peek.as_ref())) {
        (Body::Gallery(tiles), _) => {
            let visible = state.browser.shown_in(tiles.places.clone()).map(|entry| entry.target.clone()).collect();
            order_thumbnails(state, tiles, visible);
        }
        (_, Some((tiles, peek))) => {
            let lister = state.lister();
            let light = peek.entries()[tiles.places.clone()].iter().filter(|entry| lister.is_light(entry));
            order_thumbnails(state, tiles, light.map(|entry| entry.target.clone()).collect());
        }
        _ if state.gallery.close() => state.ask(Effect::Cancel(JobKind::Thumbnails)),
        _ => {}
    }
}

fn keep_scrolling(state: &mut State, layout: &Layout) {
    if let (Overlay::Help { scroll, .. }, Some(help)) = (&mut state.overlay, &layout.help) {
        *scroll = help.scroll;
    }
    if let (Overlay::Picker(picker), Some(popup)) = (&mut state.overlay, &layout.picker) {
        picker.scroll = popup.rows.places.start;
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
    // The live view must match the thumbnails around it.
    let screen = if matches!(state.page, Page::Gallery) { gallery_screen(state) } else { state.screen() };
    let screen = screen.with_image_limit(image_limit);
    let shows_materials = state.tool() == Some(Tool::Materials);
    let saves_bytes = state.saves_bytes();
    // In braille, the edges of a hole would be a few faint dots.
    let screen = screen.with_fine_lines(screen.fine_lines() && state.tool() != Some(Tool::Check));
    let State { settings, options, viewer, page, .. } = state;
    // Only the model's own pane has guides.
    let pane = layout.panels().map(|panels| figure::inside(panels.panes[0], panels.panes.len()));
    let (guides, section) = pane.map_or((Settings::default(), None), |_| (*settings, viewer.section_plane()));
    let style = |view: &mut Viewport3D| {
        settings.style(view);
        if shows_materials {
            view.set_shading(Shading::Smooth);
            view.set_look(Look::Studio);
        }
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
    if let Some(Inspection::Materials(Materials { image: Some(image), .. })) = &mut viewer.inspection {
        image.set_screen(screen);
        image.set_background(options.background);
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

/// A screenful of images is too much for a slow link.
fn gallery_screen(state: &State) -> Screen {
    let is_slow = state.saves_bytes() && !state.insists_on_pixels();
    if is_slow { state.screen().without_pixels() } else { state.screen() }
}

fn order_thumbnails(state: &mut State, tiles: &Tiles, visible: Vec<Target>) {
    let style = Style {
        size: Size::new(tiles.size.width.saturating_sub(2), tiles.size.height.saturating_sub(2)),
        screen: gallery_screen(state),
        settings: state.settings.of_style(),
        background: state.options.background,
        coloring: state.viewer.coloring(),
    };
    if let Some(missing) = state.gallery.want(visible, &style) {
        state.ask(Effect::Start(Job::Thumbnails(missing, Box::new(style), state.lister())));
    }
}
