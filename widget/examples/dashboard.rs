//! A robot arm with jointed parts, a trail and a label, beside a live 3D chart and gauges.

mod shell;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::style::Color;
use ratatui::widgets::{Block, Gauge};
use ratatui_viewport3d::{
    Axis, ColorMap, Material, Mesh, Model, Object, ObjectId, Plot3D, Rgb, Rotation, Scene, Series, TerminalProfile,
    Viewport3D,
};

const X: [f32; 3] = [1.0, 0.0, 0.0];
const Y: [f32; 3] = [0.0, 1.0, 0.0];
/// Each joint's name and axis, and the length and radius of the link after it.
const JOINTS: [(&str, [f32; 3], f32, f32); 4] =
    [("Base", Y, 0.55, 0.22), ("Shoulder", X, 1.15, 0.17), ("Elbow", X, 0.95, 0.13), ("Wrist", X, 0.28, 0.09)];
/// The frequencies in one spectrum, and the spectra that the chart keeps.
const BINS: u8 = 48;
const SPECTRA: usize = 48;
const SPECTRA_A_SECOND: f64 = 6.0;

/// Returns the joints, and the point between the fingers.
fn add_arm(scene: &mut Scene) -> ([ObjectId; 4], ObjectId) {
    let painted = |mesh| Object::new(Model::new(mesh, Material::new(Rgb(245, 130, 32)).with_roughness(0.35)));
    let steel = |mesh| Object::new(Model::new(mesh, Material::new(Rgb(185, 192, 205)).with_roughness(0.4)));
    let mut end = scene.add(steel(Mesh::cylinder(0.5, 0.14)).with_position([0.0, 0.07, 0.0]));
    let joints = JOINTS.map(|(_, axis, length, radius)| {
        let joint = scene.add(Object::default().with_parent(end));
        let motor = steel(Mesh::cylinder(1.25 * radius, if axis == Y { 0.3 } else { 3.4 * radius }));
        scene.add(motor.with_parent(joint).with_rotation(Rotation::between(Y, axis)));
        scene.add(painted(Mesh::cylinder(radius, length)).with_parent(joint).with_position([0.0, length / 2.0, 0.0]));
        end = scene.add(Object::default().with_parent(joint).with_position([0.0, length, 0.0]));
        joint
    });
    scene.add(steel(Mesh::cuboid([0.14, 0.06, 0.36])).with_parent(end));
    let fingers = [[0.0, 0.12, -0.15], [0.0, 0.12, 0.15]];
    scene.add(steel(Mesh::cuboid([0.1, 0.24, 0.05])).with_parent(end).with_instances(fingers));
    (joints, scene.add(Object::default().with_parent(end).with_position([0.0, 0.24, 0.0])))
}

/// A simulated accelerometer: the motor's tone, which drifts, and a resonance.
fn spectrum(seconds: f64) -> impl Iterator<Item = [f64; 3]> {
    (0..BINS).map(move |bin| {
        let hertz = 200.0 * f64::from(bin) / f64::from(BINS - 1);
        let peak = |at: f64, width: f64| (-((hertz - at) / width).powi(2)).exp();
        let motor = (6.5 + 2.5 * (seconds * 1.7).sin()) * peak(140.0 + 22.0 * (seconds * 0.8).sin(), 22.0);
        [hertz, seconds, 0.4 + motor + (2.6 + 1.6 * (seconds * 2.3).cos()) * peak(55.0, 18.0)]
    })
}

fn main() -> std::io::Result<()> {
    let screen = TerminalProfile::detect().screen();
    let mut view = Viewport3D::new().with_screen(screen).with_grid(true).with_shadows(true);
    view.set_block(Block::bordered().title(" Arm: drag to orbit, q quits "));
    view.fit_to_box([-0.6, 0.0, -1.2], [1.7, 2.1, 0.7]);
    view.camera_mut().zoom(1.3);
    let (joints, tip) = add_arm(view.scene_mut());
    let trail = view.scene_mut().add(Object::trail(150).with_color(Color::LightCyan));

    let mut chart = Plot3D::new()
        .with_screen(screen)
        .with_block(Block::bordered().title(" Vibration "))
        .with_axes([Axis::new("Hz"), Axis::new("time (s)"), Axis::new("mm/s").with_range(0.0..=10.0)])
        .with_series(Series::live_surface(BINS.into(), SPECTRA));

    let mut seconds = SPECTRA as f64 / SPECTRA_A_SECOND;
    let mut spectra = 0u32;
    let heat = ColorMap::viridis(-0.3..=1.0);
    shell::run(|frame, events, elapsed| {
        events.iter().for_each(|event| _ = view.handle_event(event) || chart.handle_event(event));
        seconds += elapsed.as_secs_f64();
        while f64::from(spectra) <= seconds * SPECTRA_A_SECOND {
            chart.extend(0, spectrum(f64::from(spectra) / SPECTRA_A_SECOND));
            spectra += 1;
        }
        let now = f64::from(spectra - 1) / SPECTRA_A_SECOND;
        chart.axes_mut()[1].set_range(now - (SPECTRA - 1) as f64 / SPECTRA_A_SECOND..=now);

        let wave = |rate: f64| (seconds * rate).sin() as f32;
        let angles = [1.6 + 0.8 * wave(0.7), 0.1 + 0.3 * wave(1.4), 1.35 + 0.3 * wave(2.1), 0.7 + 0.4 * wave(1.1)];
        let scene = view.scene_mut();
        for ((joint, (_, axis, ..)), angle) in joints.into_iter().zip(JOINTS).zip(angles) {
            scene.set_rotation(joint, Rotation::from_axis_angle(axis, angle));
        }
        let position = scene.to_world(tip, [0.0; 3]).unwrap_or_default();
        scene.extend(trail, [position]);
        scene.set_label(tip, format!("{:.2} m", position[1]));

        let [panes, gauges] = Layout::vertical([Fill(1), Length(3)]).areas(frame.area());
        let [left, right] = Layout::horizontal([Fill(1); 2]).areas(panes);
        frame.render_widget(&view, left);
        frame.render_widget(&chart, right);
        let areas: [_; 4] = Layout::horizontal([Fill(1); 4]).areas(gauges);
        for (((name, ..), rate), area) in JOINTS.into_iter().zip([0.5, 0.7, 0.9, 1.3]).zip(areas) {
            let load = 0.55 + 0.35 * wave(rate);
            let gauge = Gauge::default().ratio(load.into()).label("").gauge_style(Color::from(heat.color(load)));
            let title = format!(" {name}: {:.0}% ", 100.0 * load);
            frame.render_widget(gauge.block(Block::bordered().title(title)), area);
        }
    })
}
