//! Pixels in, PNG and its base64 out: what kitty and iTerm2 both take.

use std::io;
use std::ops::Range;

use base64::Engine;

use super::Bitmap;

/// Marks a line of differences from the row above. Paeth's filter saves an eighth of the bytes,
/// but takes half as long again.
const UP_FILTER: u8 = 2;

/// Buffers kept between frames.
#[derive(Default)]
pub(super) struct Png {
    file: Vec<u8>,
    compressed: Vec<u8>,
    line: Vec<u8>,
}

impl Png {
    /// A PNG file of these columns of the bitmap.
    ///
    /// Filtering here lets the rows go from the bitmap to the compressor as they are. The `png`
    /// crate would need a copy of the columns, or take twice the time in its stream writer.
    pub fn encode(&mut self, bitmap: Bitmap, columns: Range<usize>) -> io::Result<&[u8]> {
        let Self { file, compressed, line } = self;
        compressed.clear();
        let mut compressor = fdeflate::Compressor::new(&mut *compressed)?;
        let mut above = None;
        for row in bitmap.rows().map(|row| row[columns.clone()].as_flattened()) {
            line.clear();
            line.push(UP_FILTER);
            match above.replace(row) {
                Some(above) => line.extend(row.iter().zip(above).map(|(byte, &above)| byte.wrapping_sub(above))),
                None => line.extend_from_slice(row),
            }
            compressor.write_data(line)?;
        }
        compressor.finish()?;

        file.clear();
        let mut encoder = png::Encoder::new(&mut *file, columns.len() as u32, bitmap.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_chunk(png::chunk::IDAT, compressed)?;
        writer.finish()?;
        Ok(file)
    }
}

pub(super) fn push_base64(bytes: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
    #[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
    let engine = base64::engine::Simd::standard(base64::engine::general_purpose::PAD);
    #[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
    let engine = base64::engine::general_purpose::STANDARD;
    let start = out.len();
    out.resize(start + bytes.len().div_ceil(3) * 4, 0);
    engine.encode_slice(bytes, &mut out[start..]).map(drop).map_err(io::Error::other)
}

/// The width and pixels of a PNG in base64.
#[cfg(test)]
pub(super) fn decode(text: &str) -> (usize, Vec<crate::pixels::Pixel>) {
    let png = base64::engine::general_purpose::STANDARD.decode(text).unwrap();
    let mut reader = png::Decoder::new(io::Cursor::new(png)).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut rgba).unwrap().width;
    reader.finish().unwrap();
    (width as usize, rgba.as_chunks().0.to_vec())
}
