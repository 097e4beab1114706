//! A viewport that shows an image, so that it goes to the terminal as any picture does.

use ratatui_viewport3d::camera::{Preset, Projection};
use ratatui_viewport3d::{Fit, Material, Mesh, Model, Rgb, Texture, Viewport3D};

/// The image is 2 high, and fitted to the pane.
pub fn view(texture: Texture) -> Viewport3D {
    let [width, height] = texture.original_size();
    let right = width as f32 / height as f32;
    let corners = [[-right, -1.0, 0.0], [right, -1.0, 0.0], [right, 1.0, 0.0], [-right, 1.0, 0.0]];
    let uvs = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
    let sheet = Mesh::builder(&corners).triangles(&[[0, 1, 2], [0, 2, 3]]).uvs(&uvs).build();
    let material = Material::new(Rgb::WHITE).with_texture(texture).with_unlit(true);
    let mut view = Viewport3D::new().with_model(sheet.map(|sheet| Model::new(sheet, material)).unwrap_or_default());
    view.camera_mut().set_projection(Projection::Orthographic).set_preset(Preset::Front).set_fit(Fit::View);
    view
}

/// The same without a margin: the image is as high as the pane.
pub fn filling_view(texture: Texture) -> Viewport3D {
    let mut view = view(texture);
    view.camera_mut().set_fov(90f32.to_radians()).set_target([0.0; 3]).set_distance(1.0);
    view
}
