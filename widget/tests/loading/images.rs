//! The formats of textures, and their budget.

use std::io::Cursor;

use image::ImageFormat;

use crate::*;

fn textured(bytes: &[u8]) -> Model {
    load_among("a.obj", obj::TEXTURED, &[("a.mtl", b"newmtl paint\nmap_Kd image"), ("image", bytes)]).unwrap()
}

pub fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_raw(2, 2, PATTERN.as_flattened().to_vec()).unwrap().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// One UASTC block, in the mode that holds a single colour.
pub fn ktx2(color: [u8; 4]) -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let header = words(&[0, 1, 4, 4, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 0, 0, 160, 0, 16, 0, 16, 0]);
    let description =
        words(&[44, 0, 2 | 40 << 16, 166 | 1 << 8 | 2 << 16, 3 | 3 << 8, 16, 0, 127 << 16, 0, 0, u32::MAX, 0, 0, 0]);
    let block = 0x17 | u128::from(u32::from_le_bytes(color)) << 5;
    [&b"\xabKTX 20\xbb\r\n\x1a\n"[..], &header, &description, &block.to_le_bytes()].concat()
}

#[test]
fn each_format_is_told_from_its_bytes() {
    for format in [ImageFormat::Tga, ImageFormat::Bmp, ImageFormat::WebP] {
        assert_eq!(quarters(textured(&encoded(format))), PATTERN, "{format:?}");
    }
    assert_eq!(quarters(textured(&ktx2(LIME))), [LIME; 4]);
    assert_warns(&textured(b"DDS |\0\0\0"), "only PNG");
}
