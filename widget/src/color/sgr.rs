//! A colour as the parameters of SGR, the escape sequence that styles text.

use ratatui_core::style::Color;

use super::NAMED_COLORS;

/// Which colour of a cell. The number is the first digit of its parameters.
#[derive(Clone, Copy)]
pub(crate) enum Layer {
    #[cfg(feature = "backend")]
    Foreground = 3,
    Background = 4,
}

/// The parameters are those that crossterm would write.
pub(crate) fn push_color(layer: Layer, color: Color, out: &mut Vec<u8>) {
    out.push(b'0' + layer as u8);
    match color {
        Color::Reset => out.push(b'9'),
        Color::Rgb(red, green, blue) => {
            out.extend(b"8;2");
            for level in [red, green, blue] {
                out.push(b';');
                push_number(level.into(), out);
            }
        }
        Color::Indexed(index) => {
            out.extend(b"8;5;");
            push_number(index.into(), out);
        }
        named => {
            out.extend(b"8;5;");
            push_number(NAMED_COLORS.iter().position(|&(color, _)| color == named).unwrap_or(0), out);
        }
    }
}

/// `write!` is too slow for the tens of thousands of numbers in a frame.
pub(crate) fn push_number(number: usize, out: &mut Vec<u8>) {
    if number >= 1000 {
        push_number(number / 1000, out);
    }
    let length = 1 + usize::from(number >= 10) + usize::from(number >= 100);
    let digits = [number / 100 % 10, number / 10 % 10, number % 10, 0].map(|digit| b'0' + digit as u8);
    let end = out.len() + length;
    out.extend_from_slice(&(u32::from_le_bytes(digits) >> (8 * (3 - length))).to_le_bytes());
    out.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_in_decimal() {
        for number in (0..12_000).chain([65_535, 1_000_001]) {
            let mut out = Vec::new();
            push_number(number, &mut out);
            assert_eq!(out, number.to_string().as_bytes());
        }
    }
}
