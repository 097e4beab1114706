//! The colours that the terminal writes with, and the shortest sequence that changes them.

use ratatui_core::style::Color;

use crate::color::sgr::{Layer, push_color};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pen {
    pub fg: Color,
    pub bg: Color,
    pub is_reversed: bool,
}

impl Pen {
    /// Writes only what differs.
    pub fn change_to(&mut self, next: Self, out: &mut Vec<u8>) {
        if *self == next {
            return;
        }
        out.extend(b"\x1b[");
        if next == Self::default() {
            out.push(b'm');
            *self = next;
            return;
        }
        if next.is_reversed != self.is_reversed {
            out.extend(if next.is_reversed { "7;" } else { "27;" }.as_bytes());
        }
        for (layer, old, new) in [(Layer::Foreground, self.fg, next.fg), (Layer::Background, self.bg, next.bg)] {
            if new != old {
                push_color(layer, new, out);
                out.push(b';');
            }
        }
        out.pop();
        out.push(b'm');
        *self = next;
    }
}
