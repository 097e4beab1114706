//! A URDF arm with moving joints, a trail and a lidar's cloud. Click a link to select it.

mod shell;

use ratatui::style::Color;
use ratatui::widgets::Block;
use ratatui_viewport3d::{ColorMap, Label, Model, Object, TerminalProfile, Viewport3D};

/// Each link's name and length, and the axis of the joint that it turns on.
const LINKS: [(&str, f32, &str); 4] =
    [("base", 0.25, "0 0 1"), ("shoulder", 0.6, "0 1 0"), ("elbow", 0.5, "0 1 0"), ("wrist", 0.2, "0 1 0")];

fn urdf() -> String {
    let mut text = r#"<robot name="arm"><link name="floor"/>"#.to_owned();
    let mut parent = "floor";
    let mut reach = 0.0;
    for (name, length, axis) in LINKS {
        let middle = length / 2.0;
        let radius = if name == "base" { 0.16 } else { 0.03 + length / 14.0 };
        text += &format!(
            r#"<link name="{name}"><visual><geometry><sphere radius="0.09"/></geometry></visual>
               <visual><origin xyz="0 0 {middle}"/><geometry><cylinder radius="{radius}" length="{length}"/></geometry>
               <material name="paint"><color rgba="0.45 0.55 0.7 1"/></material></visual></link>
               <joint name="{name}" type="continuous"><parent link="{parent}"/><child link="{name}"/>
               <origin xyz="0 0 {reach}"/><axis xyz="{axis}"/></joint>"#
        );
        parent = name;
        reach = length;
    }
    text + "</robot>"
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut view = Viewport3D::new().with_screen(TerminalProfile::detect().screen()).with_grid(true);
    view.set_block(Block::bordered().title(" Arm: click a link, drag to orbit, q quits "));
    let model = Model::from_bytes(urdf())?;
    let arm = view.set_model(model.clone());
    view.fit_to_box([-0.8, -0.8, 0.0], [0.8, 0.8, 1.1]);
    view.camera_mut().zoom(1.15);
    let tool = view.scene_mut().add(Object::new(Model::frame(0.3)).with_on_top(true).with_pickable(false));
    let trail = view.scene_mut().add(Object::trail(120).with_color(Color::LightMagenta));
    let cloud = view.scene_mut().add(Object::cloud(1000).with_point_size(2.0).with_pickable(false));

    let mut time = 0f32;
    let heights = ColorMap::viridis(-0.1..=0.3);
    Ok(shell::run(|frame, events, elapsed| {
        events.iter().for_each(|event| _ = view.handle_event(event));
        if let Some(cell) = view.take_click() {
            let hit = view.pick(cell);
            let scene = view.scene_mut();
            scene.clear_highlight(arm);
            scene.clear_label(tool);
            if let Some((hit, part)) = hit.and_then(|hit| Some((hit, model.parts().nth(hit.part)?))) {
                scene.set_highlight(arm, hit);
                scene.set_label(tool, Label::new(format!("selected: {}", part.name())));
            }
        }
        time += elapsed.as_secs_f32();
        let scene = view.scene_mut();
        let angles = [time * 0.8, 0.4 + 0.3 * (time * 1.9).sin(), 1.1 + 0.4 * (time * 2.6).cos(), time.sin()];
        LINKS.iter().zip(angles).for_each(|((name, ..), angle)| _ = scene.set_joint(arm, name, angle));
        let wrist = scene.link_pose(arm, "wrist").unwrap_or_default();
        scene.set_pose(tool, wrist);
        scene.extend(trail, [wrist.position()]);
        let (sine, cosine) = (time * 2.0).sin_cos();
        let range = 0.9 / sine.abs().max(cosine.abs());
        let scan = [0.0, 0.06, 0.12, 0.18, 0.24].map(|z| ([range * cosine, range * sine, z], heights.color(z)));
        scene.extend_colored(cloud, scan);
        frame.render_widget(&view, frame.area());
    })?)
}
