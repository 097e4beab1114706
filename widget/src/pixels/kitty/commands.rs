//! A PNG in, the commands of kitty's graphics protocol that store, place and free an image out.

use std::io::{self, Write};

use ratatui_core::layout::Size;

use super::id::ImageId;
use crate::pixels::bitmap::Bitmap;
use crate::pixels::format::Format;
use crate::pixels::{margins, payload};
use crate::screen::PixelProtocol;

/// A command carries at most 4096 characters of base64.
const BYTES_PER_COMMAND: usize = 4096 / 4 * 3;

/// Where the terminal finds the PNG.
#[derive(Clone, Copy)]
pub(in crate::pixels) enum Medium<'a> {
    Direct(&'a [u8]),
    #[cfg(feature = "terminal")]
    TemporaryFile(&'a std::path::Path),
}

/// Stores the image under `id`, in place of the last, and places it over `cells`.
pub(in crate::pixels) fn transmit(
    medium: Medium,
    cells: Size,
    id: ImageId,
    format: Format,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let (medium, bytes) = match medium {
        Medium::Direct(png) => ('d', png),
        #[cfg(feature = "terminal")]
        Medium::TemporaryFile(path) => ('t', path.as_os_str().as_encoded_bytes()),
    };
    // Without a placement id, Ghostty keeps the old placement and its size.
    let name = format!("i={},p=1", id.number());
    let has_placeholders = format.protocol == PixelProtocol::Kitty;
    let placement =
        if has_placeholders { format!("U=1,c={},r={}", cells.width, cells.height) } else { "C=1,z=-1".into() };
    let escape = open_passthrough(format, out);
    let last = bytes.len().saturating_sub(1) / BYTES_PER_COMMAND;
    for (index, bytes) in bytes.chunks(BYTES_PER_COMMAND).enumerate() {
        write!(out, "{escape}_G")?;
        if index == 0 {
            write!(out, "a=T,f=100,t={medium},{name},{placement},")?;
        }
        write!(out, "q=2,m={};", u8::from(index < last))?;
        payload::push_base64(bytes, out)?;
        write!(out, "{escape}\\")?;
    }
    // kitty looks for placeholders at a command that names them. If it draws between two chunks, it finds no image.
    if has_placeholders && last > 0 {
        write!(out, "{escape}_Ga=p,{name},{placement},q=2{escape}\\")?;
    }
    close_passthrough(format, out);
    Ok(())
}

pub(in crate::pixels) fn deletion(id: ImageId, format: Format) -> String {
    let mut out = Vec::new();
    let escape = open_passthrough(format, &mut out);
    out.extend(format!("{escape}_Ga=d,d=I,q=2,i={}{escape}\\", id.number()).as_bytes());
    close_passthrough(format, &mut out);
    String::from_utf8_lossy(&out).into_owned()
}

/// Returns how an escape is written from here on. All of an image goes in one passthrough, since tmux drops those that come
/// while it redraws, and half an image would spoil the next. tmux passes on no synchronized update, so it has its own.
fn open_passthrough(format: Format, out: &mut Vec<u8>) -> &'static str {
    if format.is_in_tmux() {
        out.extend(b"\x1bPtmux;\x1b\x1b[?2026h");
        "\x1b\x1b"
    } else {
        "\x1b"
    }
}

fn close_passthrough(format: Format, out: &mut Vec<u8>) {
    if format.is_in_tmux() {
        out.extend(b"\x1b\x1b[?2026l\x1b\\");
    }
}

/// The width in pixels of the whole cells that are clear on both sides.
///
/// They need not be sent with placeholders: kitty and Ghostty centre an image that is narrower than its placement.
pub(in crate::pixels) fn clear_margin(bitmap: Bitmap, cells: Size) -> usize {
    let mut margin = (bitmap.width - 1) / 2;
    for row in bitmap.rows() {
        margin = margins::left(&row[..margin], [0; 4]);
        margin = margins::right(&row[row.len() - margin..], [0; 4]);
    }
    // One clear column stays, in case a terminal stretches the edge of the image outwards.
    margin = margin.saturating_sub(1);
    let cell_width = bitmap.width.checked_div(cells.width.into()).unwrap_or(0);
    margin - margin.checked_rem(cell_width).unwrap_or(margin)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::bitmap::tests::bitmap;
    use crate::screen::route::Multiplexer;
    use crate::screen::{Glyphs, Screen};

    const ID: ImageId = ImageId { color_index: 17, high_byte: 1 };

    fn transmitted(png: &[u8], multiplexer: Option<Multiplexer>) -> String {
        let mut screen = Screen::default().with_glyphs(Glyphs::Pixels).with_pixels(PixelProtocol::Kitty, [4, 1]);
        screen.route.multiplexer = multiplexer;
        let mut out = Vec::new();
        transmit(Medium::Direct(png), Size::new(10, 2), ID, Format::of(&screen).unwrap(), &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn every_byte_arrives() {
        for length in [1, BYTES_PER_COMMAND, 10_000] {
            let png: Vec<u8> = (0..length).map(|number| (number % 251) as u8).collect();
            let text = transmitted(&png, None);
            assert!(text.starts_with("\x1b_Ga=T,f=100,t=d,i=16777233,p=1,U=1,c=10,r=2,"));
            assert_eq!(text.ends_with("a=p,i=16777233,p=1,U=1,c=10,r=2,q=2\x1b\\"), length > BYTES_PER_COMMAND);
            let commands: Vec<_> = text.split("\x1b\\").filter_map(|command| command.split_once(';')).collect();
            for (index, (keys, data)) in commands.iter().enumerate() {
                assert!(keys.ends_with(if index + 1 < commands.len() { "q=2,m=1" } else { "q=2,m=0" }));
                assert!(data.len() <= 4096);
            }
            let mut whole = Vec::new();
            payload::push_base64(&png, &mut whole).unwrap();
            assert_eq!(commands.iter().map(|(_, data)| *data).collect::<String>().as_bytes(), whole);
        }
    }

    #[test]
    fn tmux_gets_the_same_commands_in_one_passthrough() {
        let plain = transmitted(&[7; 10_000], None);
        let wrapped = transmitted(&[7; 10_000], Some(Multiplexer::Tmux { keeps_holes: false }));
        assert_eq!(
            wrapped,
            format!("\x1bPtmux;{}\x1b\\", format!("\x1b[?2026h{plain}\x1b[?2026l").replace('\x1b', "\x1b\x1b"))
        );
    }

    #[test]
    fn clear_cells_are_left_off_both_sides_alike() {
        let margin_of = |pixels: &[[u8; 4]]| clear_margin(bitmap(40, pixels), Size::new(10, 2));
        for (marked, margin) in [(0, 0), (4, 0), (5, 4), (19, 16), (30, 8), (36, 0)] {
            let mut pixels = [[0; 4]; 80];
            pixels[40 + marked] = [9; 4];
            assert_eq!(margin_of(&pixels), margin);
        }
        assert_eq!(margin_of(&[[0; 4]; 80]), 16);
        assert_eq!(margin_of(&[[0, 0, 0, 255]; 80]), 0);
    }
}
