//! The four views of a drawing, at one scale.

use ratatui_viewport3d::camera::{Preset, Projection};
use ratatui_viewport3d::viewport::Edges;
use ratatui_viewport3d::{Fit, Viewport3D};

/// Row by row, so that the front lies under the top and beside the side, as in a third-angle drawing.
pub const PRESETS: [Preset; 4] = [Preset::Top, Preset::Isometric, Preset::Front, Preset::Side];
/// The one that may be turned.
pub const FREE: usize = 1;

/// Those of the panes.
pub fn titles() -> Vec<String> {
    PRESETS.map(|preset| preset.to_string()).into()
}

/// Gives views that are styled like the model's own what a drawing adds. `edges` is what was asked for, if any.
pub fn style(views: &mut [Viewport3D], edges: Option<Edges>) {
    for (number, view) in views.iter_mut().enumerate() {
        view.camera_mut().set_projection(Projection::Orthographic);
        view.set_edges(edges.unwrap_or(if view.edges() == Edges::None { Edges::Outlines } else { view.edges() }));
        // The other three give each size twice, and seen edge on the grid is only a line.
        view.set_dimensions(number != FREE);
        view.set_grid(view.grid() && number == FREE);
    }
}

/// Aims the views, and fits them at the largest scale that suits all, in panes of this width over height.
/// The free one takes the yaw and the pitch that are given, in degrees.
pub fn fit(views: &mut [Viewport3D], pane_shape: f32, [yaw, pitch]: [Option<f32>; 2]) {
    let mut distance = 0f32;
    for (view, preset) in views.iter_mut().zip(PRESETS) {
        view.camera_mut().reset().set_spin(0.0).set_preset(preset).set_fit(Fit::View);
        if preset == PRESETS[FREE] {
            let camera = view.camera_mut();
            camera.set_angles(yaw.map_or(camera.yaw(), f32::to_radians), pitch.map_or(camera.pitch(), f32::to_radians));
        }
        view.refit();
        let fitted = view.camera_for(pane_shape);
        view.camera_mut().set_fit(Fit::Turntable).set_target(fitted.target());
        distance = distance.max(fitted.distance());
    }
    views.iter_mut().for_each(|view| _ = view.camera_mut().set_distance(distance));
}

/// Gives all the zoom of the one that has been zoomed.
pub fn zoom_like(views: &mut [Viewport3D], leader: usize) {
    let wanted = views[leader].camera().magnification();
    for view in views.iter_mut().filter(|view| view.camera().magnification() != wanted) {
        let own = view.camera().magnification();
        view.camera_mut().zoom(wanted / own);
    }
}
