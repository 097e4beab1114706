//! Frames as a PNG or a GIF, which loops if there are several.

use anyhow::Result;
use ratatui_viewport3d::Image;

use crate::cli::Size;

/// In hundredths of a second: one turn, and the least and the most that a frame stays. Browsers slow
/// down a GIF that asks for less.
const TURN: usize = 400;
const DELAYS: [usize; 2] = [2, 50];
/// One in this many pixels has a say in a GIF's palette.
const PALETTE_SAMPLING: i32 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    Gif,
}

pub fn encode(
    frames: impl ExactSizeIterator<Item = Image>,
    Size(width, height): Size,
    format: ImageFormat,
) -> Result<Vec<u8>> {
    let count = frames.len();
    let mut bytes = Vec::new();
    let delay = (TURN / count.max(1)).clamp(DELAYS[0], DELAYS[1]) as u16;
    match format {
        ImageFormat::Png => {
            let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
            encoder.set_color(png::ColorType::Rgba);
            encoder.set_compression(png::Compression::Fast);
            if count > 1 {
                encoder.set_animated(count as u32, 0).and_then(|()| encoder.set_frame_delay(delay, 100))?;
            }
            let mut writer = encoder.write_header()?;
            frames.into_iter().try_for_each(|frame| writer.write_image_data(&frame.rgba))?;
            writer.finish()?;
        }
        ImageFormat::Gif => {
            let mut encoder = gif::Encoder::new(&mut bytes, width, height, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            for Image { mut rgba, .. } in frames {
                // A GIF's pixel is clear or not, and all clear ones must share a colour.
                rgba.chunks_exact_mut(4).filter(|pixel| pixel[3] < 128).for_each(|pixel| pixel.fill(0));
                let frame = gif::Frame::from_rgba_speed(width, height, &mut rgba, PALETTE_SAMPLING);
                encoder.write_frame(&gif::Frame { delay, dispose: gif::DisposalMethod::Background, ..frame })?;
            }
            encoder.into_inner()?;
        }
    }
    Ok(bytes)
}
