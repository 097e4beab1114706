//! Pixels in, an iTerm2 inline image out.

use std::io::{self, Write};

use super::Bitmap;
use super::payload::{self, Png};

pub(super) fn encode(bitmap: Bitmap, png: &mut Png, out: &mut Vec<u8>) -> io::Result<()> {
    let Bitmap { width, height, .. } = bitmap;
    let png = png.encode(bitmap, 0..width)?;
    write!(out, "\x1b]1337;File=inline=1;size={};width={width}px;height={height}px;doNotMoveCursor=1:", png.len())?;
    payload::push_base64(png, out)?;
    out.write_all(b"\x07")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::tests::{bitmap, noise};

    #[test]
    fn every_pixel_arrives() {
        let pixels = noise(35, 1);
        let mut png = Png::default();
        let mut out = Vec::new();
        encode(bitmap(7, &pixels), &mut png, &mut out).unwrap();
        let (keys, data) = str::from_utf8(&out).unwrap().split_once(':').unwrap();
        let size = png.encode(bitmap(7, &pixels), 0..7).unwrap().len();
        assert!(keys.contains(&format!("size={size};width=7px;height=5px")));
        assert_eq!(payload::decode(data.strip_suffix('\x07').unwrap()), (7, pixels));
    }
}
