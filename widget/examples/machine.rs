//! A pump whose parts are coloured by their temperatures, beside a chart of them over time. `c` calibrates.

mod shell;

use std::time::UNIX_EPOCH;

use ratatui::layout::{Constraint, Layout};
use ratatui::widgets::Block;
use ratatui_viewport3d::plot::ColorLegend;
use ratatui_viewport3d::scene::Label;
use ratatui_viewport3d::scene::LabelSide::{Above, Below};
use ratatui_viewport3d::terminal::CalibrationPopup;
use ratatui_viewport3d::{Axis, ColorMap, Mesh, Model, Plot3D, Pose, Rotation, Series, TerminalProfile, Viewport3D};

const PARTS: [&str; 4] = ["motor", "shaft", "bearing", "pump"];

/// It stands in for a sensor.
fn celsius(part: usize, seconds: u64) -> f32 {
    [68.0, 38.0, 84.0, 52.0][part] + 8.0 * (seconds as f64 / 70.0 + 2.0 * part as f64).sin() as f32
}

fn main() -> std::io::Result<()> {
    let along_x = |x: f32| Pose::at([x, 0.0, 0.0]).with_rotation(Rotation::between([0, 1, 0], [1, 0, 0]));
    let mut view = Viewport3D::new().with_block(Block::bordered().title(" Pump 3 ").title_bottom(" c calibrates "));
    let pump = view.set_model(Model::assemble([
        ("motor", Mesh::cylinder(0.8, 1.7), along_x(-1.4)),
        ("shaft", Mesh::cylinder(0.2, 2.0), along_x(0.3)),
        ("bearing", Mesh::cuboid([1.3, 0.4, 1.0]), along_x(0.4).with_position([0.4, -0.15, 0.0])),
        ("pump", Mesh::torus(0.45, 0.45), along_x(1.6)),
        ("pipe", Mesh::cylinder(0.25, 1.0), Pose::at([1.6, 1.1, 0.0])),
        ("base", Mesh::cuboid([4.6, 0.2, 1.8]), Pose::at([0.0, -0.9, 0.0])),
    ]));
    view.camera_mut().set_angles(0.25, 0.35);
    let heat = ColorMap::heat(20.0..=100.0);
    let axes = [Axis::time("UTC"), Axis::new("").with_categories(PARTS), Axis::new("°C").with_range(20.0..=100.0)];
    let mut chart = Plot3D::new().with_axes(axes).with_block(Block::bordered().title(" Last ten minutes "));
    chart.set_series(PARTS.map(|name| Series::live_line(600).with_name(name)));
    let mut calibration = CalibrationPopup::new(TerminalProfile::detect());
    let mut next_reading = 0;

    shell::run(|frame, events, elapsed| {
        for event in events.iter().filter(|event| !calibration.handle_event(event)) {
            view.handle_event(event);
            chart.handle_event(event);
        }
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        for (part, name) in PARTS.into_iter().enumerate() {
            let readings = next_reading.max(now - 600)..=now;
            chart.extend(part, readings.map(|time| [time as f64, part as f64, celsius(part, time).into()]));
            view.scene_mut().set_part_color(pump, name, heat.color(celsius(part, now)));
            let label = Label::new(format!("{name}\n{:.0} °C", celsius(part, now)));
            view.scene_mut().set_part_label(pump, name, label.with_side([Below, Above][part % 2]));
        }
        next_reading = now + 1;
        view.set_tooltip(view.hovered().filter(|hit| hit.part < PARTS.len()), |hit| {
            format!("{:+.1} °C in a minute", celsius(hit.part, now) - celsius(hit.part, now - 60))
        });
        calibration.advance(elapsed);
        view.set_screen(calibration.screen());
        chart.set_screen(calibration.screen());
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(frame.area());
        let [left, below] = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(left);
        frame.render_widget(&view, left);
        frame.render_widget(ColorLegend::of_map("°C", &heat, &view), below);
        frame.render_widget(&chart, right);
        frame.render_widget(&calibration, frame.area());
    })
}
