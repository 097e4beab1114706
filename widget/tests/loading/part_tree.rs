//! The tree of named parts, from each format that has one.

use serde_json::json;

use crate::*;

/// Each node's name after a dot for each ancestor, and the triangles that it stands for.
fn tree(model: &Model) -> Vec<String> {
    let line = |node: ratatui_viewport3d::model::ModelNode| {
        let triangles = model.filter_parts(|part| node.holds(part)).facts().triangles;
        format!("{}{} {triangles}", ".".repeat(node.depth()), node.name())
    };
    model.nodes().map(line).collect()
}

const VERTICES: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0.3\nv 0 1 0\n";

#[test]
fn obj_has_objects_and_groups_or_else_materials() {
    let faces = "g left\nf 1 2 3\ng right\nl 1 2 3\nf 1 3 4\ng left\nf 2 3 4\no lid\ng unused\ng default\nf 1 2 4\n";
    assert_eq!(tree(&load("a.obj", format!("o box\n{VERTICES}{faces}"))), ["box 3", ".left 2", ".right 1", "lid 1"]);
    let text = format!("mtllib a.mtl\n{VERTICES}usemtl tin\nf 1 2 3\nusemtl oak\nf 1 3 4\n");
    let painted = load_among("a.obj", text, &[("a.mtl", b"newmtl tin\nnewmtl oak\n")]).unwrap();
    assert_eq!(tree(&painted), ["tin 1", "oak 1"]);
    assert_eq!(tree(&load("a.obj", format!("{VERTICES}f 1 2 3\n"))), ["part 1 1"]);
}

#[test]
fn groups_leave_no_seam_in_a_smooth_surface() {
    let picture = |between: &str| {
        let model = load("a.obj", format!("{VERTICES}f 1 2 3\n{between}f 1 3 4\n"));
        assert_eq!(model.facts().vertices, 4);
        Viewport3D::new().with_model(model).with_occlusion(false).render_image(40, 40).rgba
    };
    assert!(picture("").iter().zip(picture("g other\n")).all(|(one, other)| one.abs_diff(other) <= 3));
}

#[test]
fn gltf_drops_groups_without_a_name_or_a_shape() {
    let mut document = gltf::Document::square();
    document.json["meshes"][0]["name"] = json!("wheel");
    document.json["nodes"] = json!([
        { "name": "car", "children": [1, 4] }, { "children": [2, 3] }, { "mesh": 0 }, { "mesh": 0, "name": "spare\u{1b}" }, { "name": "lamp" },
    ]);
    assert_eq!(tree(&load("a.glb", document.glb())), ["car 4", ".wheel 2", ".spare\u{fffd} 2"]);
}

#[test]
fn a_3mf_object_has_its_name_once_for_each_use() {
    let xml = threemf::colored()
        .replace("<object id='1'", "<object name='R&amp;D' id='1'")
        .replace("<object id='2'", "<object name='set' id='2'");
    assert_eq!(tree(&load("a.3mf", threemf::package(xml)))[..2], ["set 2", ".R&D 2"]);
}

#[test]
fn a_link_stands_for_its_own_shape_and_knows_its_joint() {
    let robot = load("a.urdf", urdf::ARM);
    let nodes = robot.nodes().map(|node| (node.name(), node.depth(), node.joint().map(|joint| joint.name())));
    assert_eq!(nodes.collect::<Vec<_>>(), [("base", 0, None), ("arm", 1, Some("shoulder")), ("left", 2, Some("grip"))]);
    assert_eq!(tree(&robot)[1], ".arm 12");

    let mut scene = ratatui_viewport3d::Scene::new();
    let id = scene.add(robot.filter_parts(|part| part.name() != "base"));
    scene.set_joint(id, "shoulder", std::f32::consts::FRAC_PI_2);
    let tenths = scene.bounds(id, 1).unwrap().map(|corner| corner.map(|number| (number * 10.0).round() as i32));
    assert_eq!((tenths, scene.bounds(id, 0)), ([[-1, 0, 9], [1, 20, 11]], None));
}
