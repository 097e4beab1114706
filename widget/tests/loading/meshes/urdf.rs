//! URDF.

use std::f32::consts::FRAC_PI_2;

use ratatui_viewport3d::model::JointKind;
use ratatui_viewport3d::{Rgb, Scene, WarningKind};

use crate::{warnings, *};

const BOX: &str = r#"<box size="2 0.2 0.2"/>"#;

pub const ARM: &str = r#"<?xml version="1.0"?>
<robot name="arm">
  <material name="red"><color rgba="1 0 0 1"/></material>
  <joint name="shoulder" type="revolute">
    <parent link="base"/><child link="arm"/>
    <origin xyz="0 0 1"/><axis xyz="0 0 1"/><limit lower="-2" upper="2" effort="1" velocity="1"/>
  </joint>
  <link name="base"><visual><geometry><cylinder radius="0.1" length="2"/></geometry></visual></link>
  <link name="arm">
    <visual><origin xyz="1 0 0"/><geometry><box size="2 0.2 0.2"/></geometry><material name="red"/></visual>
  </link>
  <link name="left"><visual><geometry><sphere radius="0.1"/></geometry></visual></link>
  <link name="right"/>
  <joint name="grip" type="prismatic">
    <parent link="arm"/><child link="left"/>
    <origin xyz="2 0 0" rpy="0 0 1.5707963"/><limit lower="0" upper="0.5"/>
  </joint>
  <joint name="follower" type="prismatic">
    <parent link="arm"/><child link="right"/>
    <origin xyz="2 0 0"/><axis xyz="0 1 0"/><mimic joint="grip" multiplier="-1" offset="-0.1"/>
  </joint>
</robot>
"#;

fn tenths(point: [f32; 3]) -> [i32; 3] {
    point.map(|number| (number * 10.0).round() as i32)
}

#[test]
fn it_has_its_shapes_colours_and_joints_however_it_is_saved() {
    for bytes in savings(ARM) {
        let model = load("a.urdf", bytes);
        let bounds = model.facts().bounds.unwrap().map(|corner| tenths(corner.map(|number| number as f32)));
        assert_eq!((bounds, model.up()), ([[-1, -1, -10], [21, 1, 11]], Up::Z));
        let joints = model.joints().iter().map(|joint| (joint.name(), joint.kind(), joint.limits()));
        assert!(joints.eq([
            ("shoulder", JointKind::Revolute, Some(-2.0..=2.0)),
            ("grip", JointKind::Prismatic, Some(0.0..=0.5))
        ]));
        assert_eq!(model.parts().find(|part| part.name() == "arm").unwrap().material().color(), Some(Rgb(255, 0, 0)));
    }
}

#[test]
fn joints_move_their_links_within_limits_and_mimics_follow() {
    let mut scene = Scene::new();
    let arm = scene.add(load("a.urdf", ARM));
    assert!(
        scene.set_joint(arm, "shoulder", FRAC_PI_2)
            && scene.set_joint(arm, "grip", 9.0)
            && !scene.set_joint(arm, "knee", 1.0)
    );
    scene.set_position(arm, [0.0, 0.0, 5.0]);
    let places = ["left", "right"].map(|link| tenths(scene.link_pose(arm, link).unwrap().position()));
    assert_eq!((places, scene.get(arm).unwrap().joint("grip")), ([[-5, 20, 60], [6, 20, 60]], Some(0.5)));
}

#[test]
fn a_joint_glides_to_its_limit_until_it_is_set() {
    const SECOND: std::time::Duration = std::time::Duration::from_secs(1);
    let mut scene = Scene::new();
    let arm = scene.add(load("a.urdf", ARM));
    assert!(scene.glide_joint(arm, "shoulder", 9.0, 4 * SECOND) && scene.glide_joint(arm, "grip", 0.5, 2 * SECOND));
    let after_a_second = |scene: &mut Scene| {
        scene.advance(SECOND);
        ["shoulder", "grip"].map(|name| scene.get(arm).unwrap().joint(name).unwrap())
    };
    assert_eq!(after_a_second(&mut scene), [0.5, 0.25]);
    scene.set_joint(arm, "shoulder", -1.0);
    assert_eq!((after_a_second(&mut scene), scene.is_gliding()), ([-1.0, 0.5], false));
}

#[test]
fn the_picture_follows_a_joint() {
    let mut view = Viewport3D::new();
    let arm = view.set_model(load("a.urdf", ARM));
    view.camera_mut().look_at([0.0, 0.0, 10.0], [0.0; 3]).set_angles(0.0, FRAC_PI_2);
    for (angle, expected) in [(0.0, [RED, CLEAR]), (FRAC_PI_2, [CLEAR, RED])] {
        view.scene_mut().set_joint(arm, "shoulder", angle);
        view.set_shading(Shading::Unlit);
        let image = view.render_image(100, 100);
        assert_eq!([50 * 100 + 70, 30 * 100 + 50].map(|index| image.rgba.as_chunks().0[index]), expected);
    }
}

fn with_mesh(name: &str) -> String {
    ARM.replace(BOX, &format!(r#"<mesh filename="{name}" scale="100 100 100"/>"#))
}

#[test]
fn a_package_is_found_above_beside_renamed_or_where_it_is_said_to_be() {
    for (urdf, package) in
        [("parts/urdf", "parts"), ("robot/urdf", "parts"), ("parts-main/urdf", "parts-main"), ("robot", "far/away")]
    {
        let root = tempfile::tempdir().unwrap();
        let [file, mesh] =
            [format!("{urdf}/a.urdf"), format!("{package}/meshes/Tile.DAE")].map(|path| root.path().join(path));
        for (path, text) in [(&file, with_mesh("package://parts/meshes/tile.dae")), (&mesh, collada::square())] {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let model = Loader::new().with_package("parts", root.path().join("far/away")).load(&file).unwrap();
        assert_eq!((model.warnings_with_kinds().len(), model.companions().len()), (0, 1), "{urdf}");
        // A hundred inches, from x = 1.
        assert!((model.facts().bounds.unwrap()[1][0] - 3.54).abs() < 1e-5);
    }
}

#[test]
fn a_missing_or_broken_mesh_costs_only_itself() {
    for name in ["package://parts/gone.stl", "broken.dae", "a.urdf"] {
        let text = with_mesh(name);
        let model = load_among("a.urdf", &text, &[("broken.dae", b"<COLLADA>"), ("a.urdf", text.as_bytes())]).unwrap();
        let warning = model.warnings_with_kinds().next().unwrap();
        assert!(warning.kind == WarningKind::MissingMesh && warning.message.contains(name) && model.parts().len() == 2);
    }
}

#[test]
fn xacro_and_broken_trees_are_named() {
    for template in [ARM.replace("<link name=\"right\"/>", "<xacro:finger/>"), ARM.replace("0.2 0.2", "${side} 0.2")] {
        assert_refused("a.urdf.xacro", template, LoadErrorKind::Unsupported, "run `xacro FILE -o robot.urdf`");
    }
    for (old, new, words) in [
        (r#"<child link="left"/>"#, r#"<child link="lfet"/>"#, "lfet"),
        (r#"<child link="left"/>"#, r#"<child link="right"/>"#, "second parent"),
        (r#"<parent link="base"/>"#, r#"<parent link="left"/>"#, "circle"),
        (r#"joint="grip""#, r#"joint="follower""#, "mimics itself"),
    ] {
        assert_refused("a.urdf", ARM.replace(old, new), LoadErrorKind::Invalid, words);
    }
}

fn corners(model: &Model) -> [[i32; 3]; 2] {
    model.facts().bounds.unwrap().map(|corner| tenths(corner.map(|number| number as f32)))
}

fn lone(visual: &str) -> String {
    format!(r#"<robot name="r"><link name="l"><visual>{visual}</visual></link></robot>"#)
}

#[test]
fn a_quaternion_turns_and_a_colour_needs_no_alpha() {
    let visual = r#"<origin quat_xyzw="0 1 0 1"/><material name="m"><color rgba="0 0 1"/></material>"#;
    let text = lone(&format!("{visual}<geometry>{BOX}</geometry>"));
    let model = load("a.urdf", &text);
    assert_eq!((corners(&model)[1], model.materials()[0].color()), ([1, 1, 10], Some(Rgb(0, 0, 255))));
    let unpainted = load_among("a.urdf", text.replace("0 0 1", "blue"), &[]).unwrap();
    assert_eq!(
        (unpainted.warnings_with_kinds().len(), unpainted.omissions().len(), unpainted.parts().len()),
        (1, 0, 1)
    );
}

#[test]
fn limits_may_be_infinite_and_a_joint_starts_within_them() {
    for (limits, expected, start) in [
        (r#"lower="-inf" upper="inf""#, None, 0.0),
        (r#"lower="1" upper="INF""#, Some(1.0..=f32::INFINITY), 1.0),
        (r#"lower="-3" upper="-1.5""#, Some(-3.0..=-1.5), -1.5f32),
    ] {
        let model = load("a.urdf", ARM.replace(r#"lower="-2" upper="2""#, limits));
        assert_eq!(model.joints()[0].limits(), expected);
        assert_eq!(corners(&model), corners(&load("a.urdf", ARM).with_joint("shoulder", start)));
        let mut scene = Scene::new();
        let arm = scene.add(model);
        scene.set_joint(arm, "grip", 0.0);
        assert_eq!(scene.get(arm).unwrap().joint("shoulder"), Some(start));
        assert_eq!(
            tenths(scene.link_pose(arm, "left").unwrap().position()),
            tenths([2.0 * start.cos(), 2.0 * start.sin(), 1.0])
        );
    }
}

#[test]
fn a_gltf_mesh_stands_up_before_it_is_scaled() {
    let mesh = gltf::Document::rich().glb();
    let [low, high] = corners(&Model::from_bytes(&mesh).unwrap());
    let text = lone(r#"<geometry><mesh filename="a.glb" scale="1 1 2"/></geometry>"#);
    let robot = load_among("a.urdf", text, &[("a.glb", &mesh)]).unwrap();
    assert!(high[1] > low[1]);
    assert_eq!(corners(&robot), [[low[0], -high[2], 2 * low[1]], [high[0], -low[2], 2 * high[1]]]);
}

#[test]
fn a_package_without_a_name_is_the_robots_own() {
    for mesh in ["urdf/tile.dae", "meshes/tile.dae"] {
        let root = companions::tree(&[
            ("urdf/a.urdf", with_mesh("package://tile.dae").as_bytes()),
            (mesh, collada::square().as_bytes()),
        ]);
        assert_eq!(warnings(&Model::load(root.path().join("urdf/a.urdf")).unwrap()), [""; 0]);
    }
}

#[test]
fn the_ready_made_shapes_are_sound() {
    for shape in
        [r#"<sphere radius="1"/>"#, r#"<cylinder radius="1" length="9"/>"#, r#"<capsule radius="1" length="2"/>"#]
    {
        assert!(verdicts::check(&load("a.urdf", lone(&format!("<geometry>{shape}</geometry>")))).is_sound(), "{shape}");
    }
}
