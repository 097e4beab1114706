//! The event loop that the interactive examples share. `q` or Ctrl-C quits.

use std::io;
use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode};
use ratatui::crossterm::execute;

const FRAME: Duration = Duration::from_millis(30);

/// Calls `tick` for each frame, with the events and the time since the last one.
pub fn run(mut tick: impl FnMut(&mut Frame, &[Event], Duration)) -> io::Result<()> {
    ratatui::run(|terminal| {
        execute!(io::stdout(), EnableMouseCapture)?;
        let mut events = Vec::new();
        let mut clock = Instant::now();
        while !events.iter().any(is_quit) {
            let elapsed = std::mem::replace(&mut clock, Instant::now()).elapsed();
            terminal.draw(|frame| tick(frame, &events, elapsed))?;
            events.clear();
            while event::poll(FRAME.saturating_sub(clock.elapsed()))? {
                events.push(event::read()?);
            }
        }
        execute!(io::stdout(), DisableMouseCapture)
    })
}

fn is_quit(event: &Event) -> bool {
    let is_control = |key: &event::KeyEvent| key.modifiers == event::KeyModifiers::CONTROL;
    event.as_key_press_event().is_some_and(|key| key.code == KeyCode::Char(if is_control(&key) { 'c' } else { 'q' }))
}
