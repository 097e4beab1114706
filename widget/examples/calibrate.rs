//! The calibration pane in an app of your own. The result serves every app that embeds the widget.

use std::time::Duration;

use ratatui::crossterm::event;
use ratatui_viewport3d::{CalibrationOutcome, TerminalProfile};

const FRAME: Duration = Duration::from_millis(33);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut profile = TerminalProfile::detect();
    let mut pane = profile.calibration_pane();
    let outcome = ratatui::run(|terminal| {
        loop {
            terminal.draw(|frame| frame.render_widget(&pane, frame.area()))?;
            if !event::poll(FRAME)? {
                pane.advance(FRAME);
            } else if let Some(outcome) = pane.handle_event(&event::read()?) {
                return std::io::Result::Ok(outcome);
            }
        }
    })?;
    if let CalibrationOutcome::Accepted(calibration) = outcome {
        profile.save(calibration)?;
        println!(
            "Saved for {}: cell aspect {}, {} glyphs",
            profile.name(),
            calibration.cell_aspect,
            calibration.glyphs
        );
    }
    Ok(())
}
