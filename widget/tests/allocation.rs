//! A steady frame allocates nothing, and a model knows what it holds. This is its own program because it replaces the allocator.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Widget};
use ratatui_viewport3d::screen::ColorDepth;
use ratatui_viewport3d::viewport::{Coverage, Edges, Look};
use ratatui_viewport3d::*;

fn busy_scene() -> (Viewport3D, ObjectId) {
    let heights: Vec<f32> = (0..6400).map(|index| (index as f32 * 0.0785).sin() * 0.1).collect();
    let mut view = Viewport3D::new().with_block(Block::bordered().title("Steady")).with_grid(true).with_axes(true);
    let scene = view.scene_mut();
    scene.add(Mesh::height_field(&heights, 80, [3.0; 2]).unwrap());
    scene.add(Model::new(Mesh::sphere(0.6), Material::new(Rgb::WHITE).with_opacity(0.5)));
    scene.add(Mesh::point_cloud(&Mesh::sphere(1.2).positions().collect::<Vec<_>>()));
    scene.add(Object::new(Mesh::sphere(0.05)).with_position([0.0, 1.3, 0.0]));
    let fence = Texture::from_rgba(2, 1, &[9, 9, 9, 255, 9, 9, 9, 0]).unwrap();
    scene.add(Model::new(Mesh::cylinder(1.3, 0.5), Material::default().with_texture(fence)));
    scene.add(Mesh::polyline(&[[0.0; 3], [1.0; 3]]));
    let moving = scene.add(Object::new(Mesh::torus(1.0, 0.2)).with_label("ring"));
    view.prepare();
    (view, moving)
}

#[test]
fn a_spinning_scene_allocates_nothing_after_its_first_frames() {
    let styles: [fn(Viewport3D) -> Viewport3D; 8] = [
        |view| view,
        |view| view.with_shadows(true).with_screen(Screen::default().with_fine_lines(true)),
        |view| view.with_glyphs(Glyphs::Half).with_quality(Quality::Fast),
        |view| view.with_glyphs(Glyphs::Octant).with_quality(Quality::Best).with_edges(Edges::Polygons),
        |view| view.with_glyphs(Glyphs::Braille).with_shading(Shading::Wireframe),
        |view| view.with_glyphs(Glyphs::Ascii).with_color_depth(ColorDepth::Ansi16),
        |view| view.with_low_bandwidth(true).with_color_depth(ColorDepth::Ansi256),
        |view| view.with_coverage(Coverage::Inclusive).with_look(Look::Toon),
    ];
    for (number, style) in styles.into_iter().enumerate() {
        let (view, moving) = busy_scene();
        let mut view = style(view);
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        let mut frame = |step: u8| {
            view.camera_mut().orbit(0.16, 0.0);
            view.scene_mut().set_rotation(moving, Rotation::from_axis_angle([1.0, 0.0, 0.0], f32::from(step) * 0.1));
            buffer.reset();
            view.render(buffer.area, &mut buffer);
        };
        assert!(allocation_counter::measure(|| (0..2).for_each(&mut frame)).count_total > 0);
        assert_eq!(allocation_counter::measure(|| (2..42).for_each(&mut frame)).count_total, 0, "style {number}");
        let drawn = buffer.content.iter().filter(|&cell| *cell != Cell::EMPTY).count();
        assert!(drawn > 2 * (80 + 24) + 50, "style {number} drew little but its border");
    }
}

#[cfg(all(feature = "gcode", feature = "gltf"))]
#[test]
fn a_model_counts_what_it_holds() {
    let layers: String = (1..3000).map(|layer| format!("G0 X0 Z{layer}\nG1 X9 E{layer}\n")).collect();
    let parts: String = (0..2000).map(|x| format!("o p{x}\nv {x} 0 0\nv {x} 1 0\nv {x} 0 1\nf -3 -2 -1\n")).collect();
    let numbers = "AAAA".repeat(12_000);
    let morphs = format!(
        r#"{{"asset": {{"version": "2.0"}}, "nodes": [{{"mesh": 0}}],
        "buffers": [{{"byteLength": 36000, "uri": "data:application/octet-stream;base64,{numbers}"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36000}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3000, "type": "VEC3"}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "targets": [{}]}}]}}]}}"#,
        [r#"{"POSITION": 0}"#; 50].join(",")
    );
    for (name, text) in [("a.gcode", layers), ("a.obj", parts), ("a.gltf", morphs)] {
        let mut model = Model::default();
        let held = allocation_counter::measure(|| {
            model = Loader::new().load_bytes(&text, name).unwrap();
            model.prepare();
            let _ = model.is_watertight();
        });
        let share = model.memory_bytes() as f64 / held.bytes_current as f64;
        assert!((0.9..1.1).contains(&share), "{name}: {share}");
    }
}
