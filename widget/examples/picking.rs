//! Click a shape to select it, mark the point, and glide toward it.

mod shell;

use std::time::Duration;

use ratatui::widgets::Block;
use ratatui_viewport3d::{Label, Material, Mesh, Model, Object, Rgb, TerminalProfile, Viewport3D};

fn main() -> std::io::Result<()> {
    let mut view = Viewport3D::new().with_screen(TerminalProfile::detect().screen()).with_grid(true);
    view.set_block(Block::bordered().title(" Click a shape; drag to orbit, 0 resets, q quits "));
    let shapes = [
        ("cube", Mesh::cube(1.2), [-1.1, 0.6, -1.1]),
        ("sphere", Mesh::sphere(0.7), [1.1, 0.7, -1.1]),
        ("cone", Mesh::cone(0.7, 1.4), [-1.1, 0.7, 1.1]),
        ("torus", Mesh::torus(0.6, 0.25), [1.1, 0.25, 1.1]),
    ]
    .map(|(name, mesh, position)| {
        let model = Model::new(mesh, Material::new(Rgb(130, 160, 200)));
        (name, view.scene_mut().add(Object::new(model).with_position(position)))
    });

    shell::run(|frame, events, elapsed| {
        events.iter().for_each(|event| _ = view.handle_event(event));
        if let Some(hit) = view.take_click().and_then(|cell| view.pick(cell)) {
            for (name, id) in shapes {
                let scene = view.scene_mut();
                if let Some(number) = hit.triangle.filter(|_| hit.object == id) {
                    scene.set_highlight(id, hit);
                    scene.set_label(id, Label::new(format!("{name}, triangle {number}")).with_anchor(hit.local_point));
                } else {
                    scene.clear_highlight(id);
                    scene.clear_label(id);
                }
            }
            view.camera_mut().glide(Duration::from_millis(400), |camera| {
                camera.set_target(hit.point);
            });
        }
        view.advance(elapsed);
        frame.render_widget(&view, frame.area());
    })
}
