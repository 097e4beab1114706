//! PNG and JPEG bytes to a texture.

use super::context::Context;
use super::error::{LoadError, Result};
use crate::model::texture::{Content, Texture};

#[cfg(feature = "textures")]
pub(super) fn decode(bytes: &[u8], content: Content, context: &mut Context) -> Result<Texture> {
    use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

    /// No terminal shows more, and a larger image would only cost memory and time.
    const LONGEST_KEPT_SIDE: u32 = 4096;

    let format =
        image::guess_format(bytes).ok().filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg));
    let format = format.ok_or_else(|| LoadError::invalid("only PNG and JPEG images are read"))?;
    let decoder =
        ImageReader::with_format(std::io::Cursor::new(bytes), format).into_decoder().map_err(LoadError::invalid)?;
    let (width, height) = decoder.dimensions();
    super::limits::check(u64::from(width) * u64::from(height), context.limits.texture_pixels, "pixels")?;
    context.spend_unpacked(decoder.total_bytes().max(u64::from(width) * u64::from(height) * 4))?;
    // The decoder would abort the program if a header claimed more than there is.
    Vec::<u8>::new().try_reserve_exact(decoder.total_bytes() as usize).map_err(LoadError::invalid)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(LoadError::invalid)?;
    if width.max(height) > LONGEST_KEPT_SIDE {
        image = image.thumbnail(LONGEST_KEPT_SIDE, LONGEST_KEPT_SIDE);
    }
    let image = image.into_rgba8();
    if image.is_empty() {
        return Err(LoadError::invalid("the image has no pixels"));
    }
    let size = [image.width() as usize, image.height() as usize];
    Ok(Texture::new(size, image.pixels().map(|pixel| pixel.0), content))
}

#[cfg(not(feature = "textures"))]
pub(super) fn decode(_: &[u8], _: Content, _: &mut Context) -> Result<Texture> {
    Err(LoadError::new(super::LoadErrorKind::Unsupported, "the `textures` feature of ratatui-viewport3d is off"))
}
