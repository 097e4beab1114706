//! Pixels in, the commands of kitty's graphics protocol that store and free an image out.
//!
//! The image is shown by [`placeholders`](super::placeholders).

use std::io::{self, Write};

use ratatui_core::layout::Size;

use super::payload::{self, Png};
use super::{Bitmap, margins};

/// A command carries at most 4096 characters of base64.
const BYTES_PER_COMMAND: usize = 4096 / 4 * 3;

/// Stores the image under `id`, in place of the last, with a virtual placement of `cells`.
pub(super) fn transmit(bitmap: Bitmap, cells: Size, id: u32, png: &mut Png, out: &mut Vec<u8>) -> io::Result<()> {
    let margin = clear_margin(bitmap, cells);
    // On shaded models PNG is both quicker and smaller than raw pixels at zlib's fastest level.
    let png = png.encode(bitmap, margin..bitmap.width - margin)?;
    let last = png.len().saturating_sub(1) / BYTES_PER_COMMAND;
    for (index, bytes) in png.chunks(BYTES_PER_COMMAND).enumerate() {
        out.write_all(b"\x1b_G")?;
        if index == 0 {
            write!(out, "a=T,U=1,f=100,i={id},c={},r={},", cells.width, cells.height)?;
        }
        write!(out, "q=2,m={};", u8::from(index < last))?;
        payload::push_base64(bytes, out)?;
        out.write_all(b"\x1b\\")?;
    }
    Ok(())
}

pub(super) fn deletion(id: u32) -> String {
    format!("\x1b_Ga=d,d=I,q=2,i={id}\x1b\\")
}

/// The width in pixels of the whole cells that are clear on both sides.
///
/// They need not be sent: kitty and Ghostty centre an image that is narrower than its placement.
fn clear_margin(bitmap: Bitmap, cells: Size) -> usize {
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
    use crate::pixels::Pixel;
    use crate::pixels::tests::{bitmap, noise};

    /// The width and pixels that the terminal gets for an image of ten cells across.
    fn received(width: usize, pixels: &[Pixel]) -> (usize, Vec<Pixel>) {
        let mut out = Vec::new();
        transmit(bitmap(width, pixels), Size::new(10, 2), 7, &mut Png::default(), &mut out).unwrap();
        let text = String::from_utf8(out).unwrap();
        assert!(text.starts_with("\x1b_Ga=T,U=1,f=100,i=7,c=10,r=2,"));
        let commands: Vec<_> =
            text.split_terminator("\x1b\\").map(|command| command.split_once(';').unwrap()).collect();
        for (index, (keys, data)) in commands.iter().enumerate() {
            assert!(keys.ends_with(if index + 1 < commands.len() { "q=2,m=1" } else { "q=2,m=0" }));
            assert!(data.len() <= 4096);
        }
        payload::decode(&commands.iter().map(|(_, data)| *data).collect::<String>())
    }

    #[test]
    fn every_pixel_arrives() {
        for (width, height) in [(1, 1), (10, 2), (200, 64)] {
            let pixels = noise(width * height, 2);
            assert_eq!(received(width, &pixels), (width, pixels));
        }
    }

    #[test]
    fn clear_cells_are_left_off_both_sides_alike() {
        for (marked, margin) in [(0, 0), (4, 0), (5, 4), (19, 16), (30, 8), (36, 0)] {
            let mut pixels = [[0; 4]; 80];
            pixels[40 + marked] = [9; 4];
            let kept = pixels.chunks(40).flat_map(|row| &row[margin..40 - margin]).copied().collect();
            assert_eq!(received(40, &pixels), (40 - 2 * margin, kept));
        }
        assert_eq!(received(40, &[[0; 4]; 80]).0, 8);
        assert_eq!(received(40, &[[0, 0, 0, 255]; 80]).0, 40);
    }
}
