//! A PNG in, an iTerm2 inline image out.

use std::io::{self, Write};

use super::bitmap::Bitmap;
use super::payload;

/// `png` holds `bitmap`.
pub(super) fn transmit(png: &[u8], Bitmap { width, height, .. }: Bitmap, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "\x1b]1337;File=inline=1;size={};width={width}px;height={height}px;doNotMoveCursor=1:", png.len())?;
    payload::push_base64(png, out)?;
    out.write_all(b"\x07")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::bitmap::tests::{bitmap, noise};

    #[test]
    fn the_sizes_come_before_the_file() {
        let mut out = Vec::new();
        transmit(b"PNG", bitmap(7, &noise(35, 1)), &mut out).unwrap();
        assert_eq!(out, b"\x1b]1337;File=inline=1;size=3;width=7px;height=5px;doNotMoveCursor=1:UE5H\x07");
    }
}
