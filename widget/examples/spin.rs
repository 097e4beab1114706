//! A spinning model: the file that you name, or a cube. Any key quits.

use std::time::Duration;

use ratatui::crossterm::event;
use ratatui_viewport3d::{Mesh, Model, TerminalProfile, Viewport3D};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let model = std::env::args_os().nth(1).map_or(Ok(Mesh::cube(1.0).into()), Model::load)?;
    let mut view = Viewport3D::new().with_model(model).with_screen(TerminalProfile::detect().screen());
    ratatui::run(|terminal| {
        while !(event::poll(Duration::from_millis(30))? && event::read()?.is_key_press()) {
            view.camera_mut().orbit(0.02, 0.0);
            terminal.draw(|frame| frame.render_widget(&view, frame.area()))?;
        }
        Ok(())
    })
}
