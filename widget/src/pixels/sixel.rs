//! Pixels in, a DEC sixel image out.
//!
//! The image goes in bands of six rows. A band is painted once for each colour in it, with one
//! character for each column, whose six bits say which rows take the colour.

use std::io::{self, Write};

use super::bitmap::Bitmap;
use super::quantize::{CLEAR, Coloring, Quantizer};
use crate::color::sgr::push_number;

pub(super) const BAND_ROWS: usize = 6;
/// The character with no bits set.
const NO_ROWS: u8 = b'?';
/// A repeat such as `!4?` takes three characters, so it pays only from here on.
const SHORTEST_REPEAT: usize = 4;

/// Adjacent columns in which one colour takes the same rows.
#[derive(Clone, Copy)]
struct Stroke {
    start: u32,
    end: u32,
    rows: u8,
}

#[derive(Default)]
pub(super) struct Encoder {
    /// The registers of a band, top row first, padded so that a column compares as one word.
    columns: Vec<[u8; 8]>,
    /// By register, from left to right. The work follows these, not colours times columns.
    strokes: Vec<Vec<Stroke>>,
}

impl Encoder {
    pub fn encode(
        &mut self,
        bitmap: Bitmap,
        draft_colors: Option<usize>,
        quantizer: &mut Quantizer,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let coloring = Coloring { draft_colors, least_alpha: 128 };
        // 9 and "1;1 both ask for square pixels; the 1 between leaves unpainted ones as they are.
        write!(out, "\x1bP9;1;0q\"1;1;{};{}", bitmap.width, bitmap.height)?;
        for (register, percent) in quantizer.study(bitmap, coloring).entries().enumerate() {
            write!(out, "#{register};2;{};{};{}", percent.x, percent.y, percent.z)?;
        }
        self.strokes.resize_with(usize::from(CLEAR) + 1, Vec::new);
        for top in (0..bitmap.height).step_by(BAND_ROWS) {
            if top > 0 {
                out.push(b'-');
            }
            self.fill_columns(bitmap, top, quantizer);
            self.find_strokes((bitmap.height - top).min(BAND_ROWS));
            self.write_strokes(out);
        }
        out.write_all(b"\x1b\\")
    }

    fn fill_columns(&mut self, bitmap: Bitmap, top: usize, quantizer: &Quantizer) {
        self.columns.clear();
        self.columns.resize(bitmap.width, [quantizer.blank(); 8]);
        for (lane, row) in bitmap.rows().skip(top).take(BAND_ROWS).enumerate() {
            quantizer.write_row(top + lane, row, lane, &mut self.columns);
        }
    }

    fn find_strokes(&mut self, height: usize) {
        let mut start = 0;
        for run in self.columns.chunk_by(|one, next| one == next) {
            let column = run[0];
            let end = start + run.len() as u32;
            let mut unpainted: u8 = (1 << height) - 1;
            while unpainted != 0 {
                let register = column[unpainted.trailing_zeros() as usize];
                let rows = rows_with(register, column) & unpainted;
                unpainted &= !rows;
                let strokes = &mut self.strokes[usize::from(register)];
                match strokes.last_mut() {
                    Some(last) if (last.end == start) & (last.rows == rows) => last.end = end,
                    _ => strokes.push(Stroke { start, end, rows }),
                }
            }
            start = end;
        }
        self.strokes[usize::from(CLEAR)].clear();
    }

    fn write_strokes(&mut self, out: &mut Vec<u8>) {
        for (register, strokes) in self.strokes.iter_mut().enumerate().filter(|(_, strokes)| !strokes.is_empty()) {
            out.push(b'#');
            push_number(register, out);
            let mut x = 0;
            for Stroke { start, end, rows } in strokes.drain(..) {
                push_repeated(NO_ROWS, (start - x) as usize, out);
                push_repeated(NO_ROWS + rows, (end - start) as usize, out);
                x = end;
            }
            out.push(b'$');
        }
    }
}

/// One bit for each byte of `column` that is `register`.
fn rows_with(register: u8, column: [u8; 8]) -> u8 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    /// Multiplying by this moves the top bit of byte n to bit 56 + n.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let difference = u64::from_le_bytes(column) ^ u64::from_le_bytes([register; 8]);
    // The sum carries into a byte's top bit unless its other bits are all zero.
    let equal = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    (equal.wrapping_mul(GATHER) >> 56) as u8
}

#[inline]
fn push_repeated(character: u8, count: usize, out: &mut Vec<u8>) {
    if count < SHORTEST_REPEAT {
        // Writing too many and cutting back spares a loop whose length cannot be predicted.
        let end = out.len() + count;
        out.extend_from_slice(&[character; SHORTEST_REPEAT]);
        out.truncate(end);
    } else {
        out.push(b'!');
        push_number(count, out);
        out.push(character);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::bitmap::Pixel;
    use crate::pixels::bitmap::tests::{bitmap, noise};

    type Percent = Option<[usize; 3]>;

    fn numbers(text: &mut &str) -> Vec<usize> {
        let (numbers, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != ';').unwrap_or(text.len()));
        *text = rest;
        numbers.split(';').map(|number| number.parse().unwrap()).collect()
    }

    /// What a terminal would show. No pixel may be painted twice.
    fn shown((encoder, quantizer): &mut (Encoder, Quantizer), width: usize, pixels: &[Pixel]) -> Vec<Percent> {
        let mut out = Vec::new();
        encoder.encode(bitmap(width, pixels), None, quantizer, &mut out).unwrap();
        let text = str::from_utf8(&out).unwrap();
        let mut text = text.strip_prefix("\x1bP9;1;0q\"").unwrap().strip_suffix("\x1b\\").unwrap();
        assert_eq!(numbers(&mut text), [1, 1, width, pixels.len() / width]);
        let mut screen = vec![None; pixels.len()];
        let mut registers = [None; 256];
        let mut x = 0;
        let mut top = 0;
        let mut repeat = 1;
        let mut color = None;
        while let Some(command) = text.bytes().next() {
            text = &text[1..];
            match command {
                b'#' => match numbers(&mut text)[..] {
                    [register, 2, red, green, blue] => registers[register] = Some([red, green, blue]),
                    [register] => color = Some(registers[register].unwrap()),
                    _ => panic!("not a colour"),
                },
                b'!' => repeat = numbers(&mut text)[0],
                b'$' => x = 0,
                b'-' => (x, top) = (0, top + 6),
                _ => {
                    assert!((b'?'..=b'~').contains(&command) && x + repeat <= width);
                    for row in (0..6).filter(|row| (command - b'?') >> row & 1 == 1) {
                        for pixel in &mut screen[(top + row) * width + x..][..repeat] {
                            assert_eq!(std::mem::replace(pixel, color), None);
                        }
                    }
                    x += repeat;
                    repeat = 1;
                }
            }
        }
        screen
    }

    fn percent(pixel: &Pixel) -> Percent {
        (pixel[3] >= 128).then(|| [0, 1, 2].map(|channel| (f32::from(pixel[channel]) / 2.55).round() as usize))
    }

    #[test]
    fn few_colors_arrive_exactly_in_frame_after_frame() {
        let mut encoder = Default::default();
        let mut random = fastrand::Rng::with_seed(3);
        for seed in 0..200 {
            let width = random.usize(1..70);
            let height = random.usize(1..20);
            let colors = noise(random.usize(1..=32), seed);
            let longest = random.usize(1..90);
            let runs = std::iter::repeat_with(|| vec![colors[random.usize(..colors.len())]; random.usize(1..=longest)]);
            let pixels: Vec<_> = runs.flatten().take(width * height).collect();
            assert_eq!(shown(&mut encoder, width, &pixels), pixels.iter().map(percent).collect::<Vec<_>>());
        }
    }

    #[test]
    fn the_pixels_under_text_are_not_painted() {
        let scratch = &mut Vec::new();
        let holed = bitmap(10, &[[9, 9, 9, 255]; 180]).with_holes(&mut [[2..5, 4..9]].into_iter(), scratch);
        for (index, shown) in shown(&mut Default::default(), 10, holed.pixels).into_iter().enumerate() {
            let is_in_hole = (2..5).contains(&(index % 10)) && (4..9).contains(&(index / 10));
            assert_eq!(shown.is_none(), is_in_hole);
        }
    }

    #[test]
    fn many_colors_leave_the_background_flat_and_clear_pixels_clear() {
        let background = [30, 30, 46, 255];
        let pixels = [noise(6000, 4), vec![background; 600]].concat();
        for (pixel, shown) in pixels.iter().zip(shown(&mut Default::default(), 100, &pixels)) {
            assert_eq!(shown.is_some(), percent(pixel).is_some());
            assert!(*pixel != background || shown == percent(pixel));
        }
    }

    #[test]
    fn a_gradient_of_many_colors_is_right_on_average() {
        let pixels: Vec<_> = (0..=255).flat_map(|y| (0..=255).map(move |x| [x, y, 255 - x, 255])).collect();
        let shown = shown(&mut Default::default(), 256, &pixels);
        let mut error = 0.0;
        for corner in (0..256).step_by(4).flat_map(|y| (0..256).step_by(4).map(move |x| y * 256 + x)) {
            for channel in [0, 1, 2] {
                let block = (0..16).map(|index| corner + index / 4 * 256 + index % 4);
                let miss = |at: usize| shown[at].unwrap()[channel] as f32 - f32::from(pixels[at][channel]) / 2.55;
                error += (block.map(miss).sum::<f32>() / 16.0).abs() / (64.0 * 64.0 * 3.0);
            }
        }
        // Without dithering it is over one percent.
        assert!(error < 0.7, "{error}");
    }

    #[test]
    fn close_faces_and_rare_marks_survive_beside_a_gradient() {
        let ramp = (0..2000).map(|index| (index / 8) as u8).map(|level| [level, level, level, 255]);
        let mut pixels: Vec<_> = [[128, 128, 128, 255], [133, 133, 133, 255]].repeat(1000);
        pixels.extend(ramp);
        pixels[0] = [255, 0, 0, 255];
        let shown = shown(&mut Default::default(), 100, &pixels);
        assert_eq!(shown[..2000], pixels[..2000].iter().map(percent).collect::<Vec<_>>());
    }
}
