//! A terminal in memory: bytes in, the cells that they show out.

use std::num::NonZeroU16;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

pub struct Replay(vt100::Parser, Rect);

fn color(color: vt100::Color) -> Color {
    match color {
        vt100::Color::Default => Color::Reset,
        vt100::Color::Idx(index) => Color::Indexed(index),
        vt100::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
    }
}

impl Replay {
    pub fn new(area: Rect) -> Self {
        let [rows, columns] = [area.height, area.width].map(|side| NonZeroU16::new(side).unwrap());
        Self(vt100::Parser::new(rows, columns, 0), area)
    }

    pub fn take(&mut self, bytes: &[u8]) {
        self.0.process(bytes);
    }

    pub fn shown(&self) -> Buffer {
        let mut buffer = Buffer::empty(self.1);
        for at in self.1.positions() {
            let cell = self.0.screen().cell(at.y, at.x).unwrap();
            buffer[at].set_symbol(if cell.has_contents() { cell.contents() } else { " " });
            buffer[at].set_fg(color(cell.fgcolor())).set_bg(color(cell.bgcolor()));
            buffer[at].modifier.set(Modifier::REVERSED, cell.inverse());
            buffer[at].modifier.set(Modifier::BOLD, cell.bold());
        }
        buffer
    }
}
