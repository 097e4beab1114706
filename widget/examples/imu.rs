//! A board that follows an inertial sensor.
//!
//! Pipe in one quaternion on each line, as `w x y z` or `w,x,y,z`. Until one comes, the motion
//! is simulated.

mod shell;

use std::io::{self, IsTerminal};
use std::sync::mpsc;

use ratatui::widgets::Block;
use ratatui_viewport3d::{Fit, Label, Mesh, Object, Rgb, Rotation, TerminalProfile, Up, Viewport3D};

fn parse(line: &str) -> Option<Rotation> {
    let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let numbers: Vec<f32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    <[f32; 4]>::try_from(numbers).ok().map(Rotation::from_wxyz)
}

fn simulated(seconds: f32) -> Rotation {
    Rotation::from_axis_angle([1.0, 0.0, 0.0], 0.5 * (seconds * 1.3).sin())
        .then(Rotation::from_axis_angle([0.0, 1.0, 0.0], 0.4 * (seconds * 0.9).cos()))
        .then(Rotation::from_axis_angle([0.0, 0.0, 1.0], seconds * 0.4))
}

fn main() -> io::Result<()> {
    let (sender, readings) = mpsc::channel();
    if !io::stdin().is_terminal() {
        // A serial port often starts in the middle of a line, with bytes that are not text.
        let lines = io::BufRead::split(io::BufReader::new(io::stdin()), b'\n').map_while(Result::ok);
        let mut rotations = lines.filter_map(|line| parse(String::from_utf8_lossy(&line).trim()));
        std::thread::spawn(move || rotations.try_for_each(|rotation| sender.send(rotation)));
    }

    let mut view = Viewport3D::new().with_screen(TerminalProfile::detect().screen()).with_axes(true);
    view.camera_mut().set_up(Up::Z).set_fit(Fit::Sphere);
    let scene = view.scene_mut();
    let board = scene.add(Object::new(Mesh::cuboid([3.0, 2.0, 0.12])).with_color(Rgb(30, 140, 90)));
    let part =
        |size: [f32; 3], at: [f32; 3], color| Object::new(Mesh::cuboid(size)).with_position(at).with_color(color);
    scene.add(part([0.8, 0.8, 0.16], [0.0, 0.0, 0.14], Rgb(60, 62, 70)).with_parent(board));
    scene.add(part([2.4, 0.2, 0.4], [0.0, 0.8, 0.26], Rgb(230, 190, 80)).with_parent(board));
    let plug = part([0.6, 0.7, 0.3], [1.3, 0.0, 0.21], Rgb(200, 205, 215));
    scene.add(plug.with_parent(board).with_label(Label::new("front").with_anchor([0.5, 0.0, 0.0])));

    let mut seconds = 0.0;
    let mut latest = None;
    shell::run(|frame, events, elapsed| {
        events.iter().for_each(|event| _ = view.handle_event(event));
        seconds += elapsed.as_secs_f32();
        latest = readings.try_iter().last().or(latest);
        let rotation = latest.unwrap_or_else(|| simulated(seconds));
        view.scene_mut().set_rotation(board, rotation);

        let [w, x, y, z] = rotation.to_wxyz();
        let source = if latest.is_some() { "Sensor" } else { "Simulated" };
        view.set_block(Block::bordered().title(format!(" {source}: w {w:+.2}  x {x:+.2}  y {y:+.2}  z {z:+.2} ")));
        frame.render_widget(&mut view, frame.area());
    })
}
