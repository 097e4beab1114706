//! 100,000 points that are replaced in every frame, coloured by their height.

mod shell;

use std::time::Instant;

use ratatui::widgets::Block;
use ratatui_viewport3d::{ColorMap, Mesh, Object, TerminalProfile, Viewport3D};

const POINTS: u32 = 100_000;

/// Ripples on a disc. The golden angle spreads the points evenly.
fn scan(seconds: f32) -> Vec<[f32; 3]> {
    let point = |number: u32| {
        let radius = (number as f32 / POINTS as f32).sqrt();
        let angle = (f64::from(number) * 2.399_963_23).sin_cos();
        let height = 0.3 * (radius * 16.0 - seconds * 3.0).cos() / (1.0 + 5.0 * radius);
        [radius * angle.0 as f32, height, radius * angle.1 as f32]
    };
    (0..POINTS).map(point).collect()
}

fn main() -> std::io::Result<()> {
    let mut view = Viewport3D::new().with_screen(TerminalProfile::detect().screen()).with_spin(0.2);
    view.camera_mut().orbit(0.0, 0.2);
    let cloud = view.scene_mut().add(Object::default());
    let colors = ColorMap::ocean(-0.12..=0.16);
    let mut seconds = 0.0;
    shell::run(|frame, events, elapsed| {
        events.iter().for_each(|event| _ = view.handle_event(event));
        seconds += elapsed.as_secs_f32();
        view.advance(elapsed);
        let points = scan(seconds);
        let heights: Vec<f32> = points.iter().map(|point| point[1]).collect();

        let start = Instant::now();
        let mesh = Mesh::point_cloud(&points).with_values(&heights, &colors).expect("each point has a height");
        view.scene_mut().set_model(cloud, mesh);
        frame.render_widget(&mut view, Block::bordered().inner(frame.area()));
        let title = format!(" {POINTS} points in {:.1?}; q quits ", start.elapsed());
        frame.render_widget(Block::bordered().title(title), frame.area());
    })
}
