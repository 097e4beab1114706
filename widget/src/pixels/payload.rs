//! Pixels in, PNG and its base64 out: what kitty and iTerm2 both take.

use std::io;
use std::ops::Range;

use base64::Engine;

use super::bitmap::Bitmap;
use super::quantize::{CLEAR, Coloring, Quantizer};

/// Marks a line of differences from the row above. Paeth's filter saves an eighth of the bytes,
/// but takes half as long again.
const UP_FILTER: u8 = 2;

/// A palette tells apart this many steps of alpha.
const ALPHA_STEPS: usize = 16;
/// Higher levels save a tenth of the bytes in twice the time.
const DEFLATE_LEVEL: u8 = 2;

/// Buffers kept between frames.
#[derive(Default)]
pub(super) struct Png {
    file: Vec<u8>,
    compressed: Vec<u8>,
    line: Vec<u8>,
    indices: Vec<u8>,
}

impl Png {
    /// The file that was made last.
    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// Makes a lossless file of these columns of the bitmap.
    ///
    /// Filtering here lets the rows go from the bitmap to the compressor as they are. The `png`
    /// crate would need a copy of the columns, or take twice the time in its stream writer.
    pub fn encode(&mut self, bitmap: Bitmap, columns: Range<usize>) -> io::Result<()> {
        let Self { file, compressed, line, .. } = self;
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
        Ok(writer.finish()?)
    }

    /// Like [`Self::encode`], with a small palette, in about a quarter of the bytes. A picture with too many see-through
    /// colours for that gets a lossless file.
    pub fn encode_indexed(
        &mut self,
        bitmap: Bitmap,
        columns: Range<usize>,
        color_count: usize,
        quantizer: &mut Quantizer,
    ) -> io::Result<()> {
        let coloring = Coloring { draft_colors: Some(color_count), least_alpha: (256 / ALPHA_STEPS) as u8 };
        let mut colors = [[0; 3]; 256];
        for (color, percent) in colors.iter_mut().zip(quantizer.study(bitmap, coloring).entries()) {
            *color = percent.to_array().map(|percent| ((u32::from(percent) * 255 + 50) / 100) as u8);
        }
        // An entry for each pair of a colour and an alpha, as it is met. The first is clear.
        let mut palette = vec![0; 3];
        let mut alphas = vec![0];
        let mut entries = [[None; ALPHA_STEPS]; 256];
        entries[usize::from(CLEAR)] = [Some(0); ALPHA_STEPS];
        self.indices.clear();
        for run in bitmap.rows().flat_map(|row| row[columns.clone()].chunk_by(|one, next| one == next)) {
            let register = usize::from(quantizer.register_of(run[0]));
            let step = usize::from(run[0][3]) * ALPHA_STEPS / 256;
            let entry = match (entries[register][step], u8::try_from(alphas.len())) {
                (Some(entry), _) => entry,
                (None, Ok(next)) => {
                    palette.extend(colors[register]);
                    alphas.push((step * 255 / (ALPHA_STEPS - 1)) as u8);
                    *entries[register][step].insert(next)
                }
                (None, Err(_)) => return self.encode(bitmap, columns),
            };
            self.indices.resize(self.indices.len() + run.len(), entry);
        }

        self.file.clear();
        let mut encoder = png::Encoder::new(&mut self.file, columns.len() as u32, bitmap.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        encoder.set_trns(alphas);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(DEFLATE_LEVEL));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.indices)?;
        Ok(writer.finish()?)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::bitmap::Pixel;
    use crate::pixels::bitmap::tests::{bitmap, noise};

    fn decode(png: &Png) -> Vec<Pixel> {
        let mut decoder = png::Decoder::new(io::Cursor::new(png.file()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut rgba).unwrap();
        reader.finish().unwrap();
        rgba.as_chunks().0.to_vec()
    }

    #[test]
    fn every_pixel_of_the_columns_arrives() {
        let pixels = noise(35, 1);
        let mut png = Png::default();
        png.encode(bitmap(7, &pixels), 1..6).unwrap();
        assert_eq!(decode(&png), pixels.chunks(7).flat_map(|row| &row[1..6]).copied().collect::<Vec<_>>());
    }

    #[test]
    fn an_indexed_file_is_near_in_colour_and_alpha() {
        let shade = |level: u8| [level, level / 2, 40, [0, 64, 128, 255, 255, 255][usize::from(level) % 6]];
        let pixels: Vec<Pixel> = (0..=255).map(shade).collect();
        let mut png = Png::default();
        png.encode_indexed(bitmap(16, &pixels), 0..16, 48, &mut Quantizer::default()).unwrap();
        assert!(png.file().windows(4).any(|name| name == b"PLTE"));
        for (shown, wanted) in decode(&png).into_iter().zip(pixels) {
            let is_near = shown.into_iter().zip(wanted).all(|(shown, wanted)| shown.abs_diff(wanted) <= 9);
            assert!(if wanted[3] == 0 { shown[3] == 0 } else { is_near }, "{shown:?} for {wanted:?}");
        }
    }

    #[test]
    fn too_many_see_through_colours_are_kept_whole() {
        let pixels = noise(10_000, 3);
        let mut png = Png::default();
        png.encode_indexed(bitmap(100, &pixels), 0..100, 48, &mut Quantizer::default()).unwrap();
        assert_eq!(decode(&png), pixels);
    }
}
