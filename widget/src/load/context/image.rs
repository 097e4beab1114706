//! Image files to textures, within a budget for the whole model.

use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::limits::{Limits, check};
use crate::material::texture::{Content, Texture};

/// No terminal shows more, and a larger image would only cost memory and time.
const LONGEST_KEPT_SIDE: u32 = 4096;
/// Eight images of that size, which take 683 MiB with their mip levels.
const MODEL_TEXELS: u64 = 8 * 4096 * 4096;
/// However many images there are, each may keep this many.
const FEWEST_TEXELS: u64 = 256 * 256;
/// An image that was not announced leaves room for this many like it.
const UNANNOUNCED: u64 = 4;

/// Shares [`MODEL_TEXELS`] among a model's images.
#[derive(Default)]
pub(crate) struct TexelBudget {
    spent: u64,
    /// How many images are known to be still to come.
    pub announced: u64,
}

impl TexelBudget {
    /// How often an image is to be halved.
    fn halvings(&self, [width, height]: [u32; 2]) -> u32 {
        let sharers = if self.announced == 0 { UNANNOUNCED } else { self.announced };
        let share = (MODEL_TEXELS.saturating_sub(self.spent) / sharers).max(FEWEST_TEXELS);
        let fits = |&times: &u32| {
            let [width, height] = [width >> times, height >> times];
            width.max(height) <= LONGEST_KEPT_SIDE && u64::from(width) * u64::from(height) <= share
        };
        (0..u32::BITS).find(fits).unwrap_or(0)
    }

    /// Decodes an image, and scales it down to its share.
    pub fn decode(&mut self, name: &str, bytes: &[u8], content: Content, limits: &Limits) -> Result<Texture> {
        let texture = decode(name, bytes, content, limits, self)?;
        self.spend(texture.size().iter().product::<usize>() as u64);
        Ok(texture)
    }

    fn spend(&mut self, texels: u64) {
        self.spent += texels;
        self.announced = self.announced.saturating_sub(1);
    }
}

pub(crate) fn check_size([width, height]: [u32; 2], bytes: u64, limits: &Limits) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(LoadError::invalid("the image has no pixels"));
    }
    check(u64::from(width) * u64::from(height), limits.texture_pixels, "pixels")?;
    check(bytes, limits.unpacked_bytes, "unpacked bytes")?;
    // A decoder would abort the program if a header claimed more than there is.
    Vec::<u8>::new().try_reserve_exact(bytes as usize).map_err(LoadError::invalid)
}

/// An image, and the sides of the largest that its file holds.
#[cfg(feature = "textures")]
type Decoded = (image::RgbaImage, [u32; 2]);

#[cfg(feature = "textures")]
fn decode(name: &str, bytes: &[u8], content: Content, limits: &Limits, budget: &TexelBudget) -> Result<Texture> {
    let (image, original_size) = match bytes.starts_with(b"\xabKTX 20") {
        true => decode_ktx2(bytes, limits, budget)?,
        false => decode_common(bytes, limits)?,
    };
    let sides = [image.width(), image.height()];
    let [width, height] = sides.map(|side| (side >> budget.halvings(sides)).max(1));
    let image = if [width, height] == sides { image } else { image::imageops::thumbnail(&image, width, height) };
    let texture = Texture::new([width as usize, height as usize], image.pixels().map(|pixel| pixel.0), content);
    Ok(texture.with_source(name, original_size))
}

#[cfg(feature = "textures")]
fn decode_common(bytes: &[u8], limits: &Limits) -> Result<Decoded> {
    use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

    // TGA has no signature. Its third byte is the kind of image.
    let is_tga = matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..]);
    let format = match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Bmp)) => format,
        Ok(ImageFormat::WebP) if cfg!(feature = "webp") => ImageFormat::WebP,
        Ok(ImageFormat::WebP) => return Err(LoadError::needs_feature("a WebP image", "webp")),
        _ if is_tga => ImageFormat::Tga,
        _ => {
            return Err(LoadError::new(
                LoadErrorKind::Unsupported,
                "only PNG, JPEG, TGA, BMP, WebP and KTX2 images are read",
            ));
        }
    };
    let decoder =
        ImageReader::with_format(std::io::Cursor::new(bytes), format).into_decoder().map_err(LoadError::invalid)?;
    let (width, height) = decoder.dimensions();
    check_size([width, height], decoder.total_bytes().max(u64::from(width) * u64::from(height) * 4), limits)?;
    Ok((DynamicImage::from_decoder(decoder).map_err(LoadError::invalid)?.into_rgba8(), [width, height]))
}

/// Takes the largest of the file's own mip levels that the budget allows.
#[cfg(feature = "ktx2")]
fn decode_ktx2(bytes: &[u8], limits: &Limits, budget: &TexelBudget) -> Result<Decoded> {
    use basisu::{DecodeFlags, TargetFormat, Transcoder};

    let invalid = |cause| LoadError::invalid(format_args!("it is no sound Basis Universal image ({cause:?})"));
    let file = Transcoder::new(bytes).map_err(invalid)?;
    let level = budget.halvings(file.base_dimensions().into()).min(file.level_count().saturating_sub(1));
    let basisu::ImageLevelInfo { width, height, .. } = file.image_level_info(level).map_err(invalid)?;
    check_size([width, height], u64::from(width) * u64::from(height) * 4, limits)?;
    let pixels = file.transcode(level, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(invalid)?;
    let image = image::RgbaImage::from_raw(width, height, pixels);
    Ok((image.ok_or_else(|| LoadError::invalid("the image has too few pixels"))?, file.base_dimensions().into()))
}

#[cfg(all(feature = "textures", not(feature = "ktx2")))]
fn decode_ktx2(_: &[u8], _: &Limits, _: &TexelBudget) -> Result<Decoded> {
    Err(LoadError::needs_feature("a KTX2 image", "ktx2"))
}

#[cfg(not(feature = "textures"))]
fn decode(_: &str, _: &[u8], _: Content, _: &Limits, _: &TexelBudget) -> Result<Texture> {
    Err(LoadError::needs_feature("an image", "textures"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sides that are kept of so many images of 4096 pixels.
    fn kept(count: usize, announced: u64) -> Vec<u64> {
        let mut budget = TexelBudget { spent: 0, announced };
        let keep = |_| {
            let side = 4096 >> budget.halvings([4096; 2]);
            budget.spend(side * side);
            side
        };
        (0..count).map(keep).collect()
    }

    #[test]
    fn images_are_kept_whole_while_they_fit_and_then_share_the_budget() {
        assert_eq!(kept(8, 8), [4096; 8]);
        assert_eq!(kept(30, 30), [2048; 30]);
        let unannounced = kept(100, 0);
        assert!(
            unannounced[0] == 4096 && unannounced.iter().map(|side| side * side).sum::<u64>() < MODEL_TEXELS * 21 / 20
        );
    }
}
