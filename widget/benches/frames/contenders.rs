//! Each library, set up for the same view: the eye at two radii, 20 degrees above the horizon.

use ratatui::widgets::{StatefulWidget, Widget};
use ratatui_viewport3d::{Glyphs, Quality, Viewport3D};

use crate::subject::Subject;
use crate::timing::Contender;

const PITCH: f32 = 20f32.to_radians();

fn yaw(frame: u32) -> f32 {
    (2.0 * frame as f32).to_radians()
}

/// The default picture.
pub fn view(subject: &Subject, fov_degrees: f32) -> Viewport3D {
    let mut view = Viewport3D::new().with_model(subject.model.clone());
    view.camera_mut().set_fov(fov_degrees.to_radians()).set_distance(2.0 * subject.radius);
    view
}

/// The same samples as ratatui-3d's half blocks.
pub fn half_fast(view: Viewport3D) -> Viewport3D {
    view.with_glyphs(Glyphs::Half).with_quality(Quality::Fast)
}

pub fn aim(view: &mut Viewport3D, frame: u32) {
    view.camera_mut().set_angles(yaw(frame), PITCH);
}

pub fn ours(mut view: Viewport3D) -> Contender<'static> {
    Box::new(move |frame, buffer| {
        aim(&mut view, frame);
        view.render(buffer.area, buffer);
    })
}

pub fn ratatui_3d(subject: &Subject, fov_degrees: f32) -> Contender<'static> {
    use ratatui_3d::prelude::*;
    let (positions, triangles) = subject.unit_mesh();
    let mut vertices: Vec<Vertex> = positions.into_iter().map(|at| Vertex::new(at.into(), Vec3::ZERO)).collect();
    ratatui_3d::mesh::compute_normals(&mut vertices, triangles.as_flattened());
    let mut scene = Scene::new();
    scene.add_object(SceneObject::new(Mesh::new(vertices, triangles.into_flattened())));
    scene.add_light(Light::ambient(Rgb(255, 255, 255), 0.2));
    scene.add_light(Light::directional(Vec3::NEG_ONE, Rgb(255, 255, 255)));
    let projection = Projection::Perspective { fov_y: fov_degrees.to_radians(), near: 0.1, far: 100.0 };
    let mut state = Viewport3DState::new(Camera { projection, ..Camera::default() }, RenderMode::HalfBlock);
    Box::new(move |frame, buffer| {
        state.camera.position = Quat::from_rotation_y(yaw(frame)) * Quat::from_rotation_x(-PITCH) * Vec3::Z * 2.0;
        StatefulWidget::render(Viewport3D::new(&scene), buffer.area, buffer, &mut state);
    })
}

/// It draws one ASCII character for each cell.
pub fn ratatui_3dmesh(subject: &Subject, fov_degrees: f32) -> Contender<'static> {
    use ratatui_3dmesh::render::PreparedMesh;
    use ratatui_3dmesh::{Face, Mesh, Mesh3dConfig, Mesh3dState, Mesh3dWidget, Vec3};
    let (positions, triangles) = subject.unit_mesh();
    let vertices = positions.into_iter().map(|[x, y, z]| Vec3::new(x, y, z)).collect();
    let faces = triangles.into_iter().map(|corners| Face::new(corners.map(|corner| corner as usize).into())).collect();
    let mesh = Mesh::new("subject", vertices, faces, Vec::new()).expect("the subject has triangles");
    // Its fastest way to draw borrows the mesh for as long as the contender lives.
    let prepared = PreparedMesh::new(Box::leak(Box::new(mesh)));
    let config = Mesh3dConfig::default().fov_y_degrees(fov_degrees).normalize(false).auto_fit(false).show_hints(false);
    // Its eye stands at 3 divided by the zoom.
    let mut state = Mesh3dState { zoom: 1.5, ..Mesh3dState::default() };
    Box::new(move |frame, buffer| {
        state.rotation = Vec3::new(PITCH, -yaw(frame), 0.0);
        let widget = Mesh3dWidget::new_prepared(&prepared).with_config_ref(&config);
        StatefulWidget::render(widget, buffer.area, buffer, &mut state);
    })
}
