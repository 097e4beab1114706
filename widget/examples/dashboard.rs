//! A robot arm with jointed parts, a trail and a label, beside gauges and a chart.

mod shell;

use std::collections::VecDeque;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::style::{Color, Stylize};
use ratatui::widgets::{Block, Gauge, Sparkline};
use ratatui_viewport3d::{ColorMap, Label, Mesh, Object, Rgb, Rotation, TerminalProfile, Viewport3D};

/// Each joint's name and axis, and the length of the link after it.
const JOINTS: [(&str, [f32; 3], f32); 3] =
    [("Base", [0.0, 1.0, 0.0], 0.5), ("Shoulder", [1.0, 0.0, 0.0], 1.2), ("Elbow", [1.0, 0.0, 0.0], 1.0)];
const TRAIL_LENGTH: usize = 200;

fn main() -> std::io::Result<()> {
    let mut view = Viewport3D::new().with_screen(TerminalProfile::detect().screen()).with_grid(true);
    view.set_block(Block::bordered().title(" Arm: drag to orbit, q quits "));
    view.fit_to_box([-1.5, 0.0, -1.5], [1.5, 2.4, 1.5]);
    view.camera_mut().zoom(1.4);

    let scene = view.scene_mut();
    let mut end = scene.add(Object::new(Mesh::cylinder(0.55, 0.1)).with_color(Rgb(110, 118, 132)));
    let joints = JOINTS.map(|(_, _, length)| {
        let joint = scene.add(Object::new(Mesh::sphere(0.24)).with_parent(end));
        scene.add(Object::new(Mesh::cuboid([0.22, length, 0.22])).with_parent(joint).with_position([
            0.0,
            length / 2.0,
            0.0,
        ]));
        end = scene.add(Object::default().with_parent(joint).with_position([0.0, length, 0.0]));
        joint
    });
    let trail = scene.add(Object::trail(TRAIL_LENGTH).with_color(Color::LightBlue));

    let (mut seconds, mut heights, heat) = (0f32, VecDeque::new(), ColorMap::heat(0.0..=1.0));
    shell::run(|frame, events, elapsed| {
        events.iter().for_each(|event| _ = view.handle_event(event));
        seconds += elapsed.as_secs_f32();
        let angles = [seconds * 0.8, 0.6 + 0.4 * (seconds * 1.9).sin(), 1.1 + 0.6 * (seconds * 2.6).cos()];
        let loads = [0.0, 2.0, 4.0].map(|phase| 0.5 + 0.45 * (seconds * 0.7 + phase).sin());

        let scene = view.scene_mut();
        for (number, &joint) in joints.iter().enumerate() {
            scene.set_rotation(joint, Rotation::from_axis_angle(JOINTS[number].1, angles[number]));
            scene.set_color(joint, heat.color(loads[number]));
        }
        let tip = scene.to_world(end, [0.0; 3]).unwrap_or_default();
        heights.push_front((tip[1] * 100.0) as u64);
        heights.truncate(TRAIL_LENGTH);
        scene.extend(trail, [tip]);
        scene.set_label(end, Label::new(format!("{:.2} m", tip[1])));

        let [left, right] = Layout::horizontal([Fill(1), Length(28)]).areas(frame.area());
        let rows: [_; 4] = Layout::vertical([Length(3), Length(3), Length(3), Fill(1)]).areas(right);
        frame.render_widget(&view, left);
        for (((name, ..), load), row) in JOINTS.into_iter().zip(loads).zip(rows) {
            let gauge = Gauge::default().ratio(load.into()).gauge_style(Color::from(heat.color(load)));
            frame.render_widget(gauge.block(Block::bordered().title(format!(" {name} load "))), row);
        }
        let chart = Sparkline::default().data(heights.iter().step_by(4)).max(260).cyan();
        frame.render_widget(chart.block(Block::bordered().title(" Tip height ")), rows[3]);
    })
}
