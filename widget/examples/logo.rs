//! A spinning logo without a model file: the word that you name, or ours. `q` quits.

mod shell;

use ratatui::style::Color;
use ratatui_viewport3d::{Material, Mesh, Model, TerminalProfile, Viewport3D};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let word = std::env::args().nth(1).unwrap_or("ratatui".into());
    let logo = Model::new(Mesh::text(&word, 0.2)?, Material::new(Color::Rgb(240, 140, 50)));
    let mut view = Viewport3D::new().with_model(logo).with_spin(0.6).with_screen(TerminalProfile::detect().screen());
    view.camera_mut().set_angles(-0.7, 0.1);
    Ok(shell::run(|frame, events, elapsed| {
        events.iter().for_each(|event| _ = view.handle_event(event));
        view.advance(elapsed);
        frame.render_widget(&view, frame.area());
    })?)
}
