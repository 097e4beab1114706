//! Prusa's binary G-code: a list of blocks, of which some hold the text.

use std::io::Read;

use super::meatpack;
use crate::load::context::Context;
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::limits::check;
use crate::load::parse::numbers::bytes_at;

pub(super) const MAGIC: &[u8] = b"GCDE";
const FILE_HEADER: usize = 10;
const GCODE_BLOCK: u16 = 1;
const PRINT_METADATA_BLOCK: u16 = 4;
const THUMBNAIL_BLOCK: u16 = 5;
/// It has a dozen short lines.
const LARGEST_METADATA: u32 = 1 << 16;
/// Deflate's best. Heatshrink's is far less.
const MOST_GROWTH: u64 = 1032;

/// Returns the text. What the slicer says of the print follows it, as comments.
pub(super) fn unpack(bytes: &[u8], context: &mut Context) -> Result<Vec<u8>> {
    let cut_off = || LoadError::truncated("it ends inside a block");
    let short = |at: usize| bytes_at(bytes, at).map(u16::from_le_bytes).ok_or_else(cut_off);
    let long = |at: usize| bytes_at(bytes, at).map(u32::from_le_bytes).ok_or_else(cut_off);
    let version = long(4)?;
    let has_checksums = short(8)? == 1;
    if version != 1 {
        return Err(LoadError::new(
            LoadErrorKind::Unsupported,
            format_args!("this is binary G-code {version}, and only version 1 is read"),
        ));
    }
    let mut text = Vec::new();
    let mut comments = Vec::new();
    let mut start = FILE_HEADER;
    while start < bytes.len() {
        context.go_on()?;
        let kind = short(start)?;
        let compression = short(start + 2)?;
        let size = long(start + 4)?;
        let (stored, parameters) = if compression == 0 { (size, start + 8) } else { (long(start + 8)?, start + 12) };
        let first = parameters + if kind == THUMBNAIL_BLOCK { 6 } else { 2 };
        let data = bytes.get(first..).and_then(|rest| rest.get(..stored as usize)).ok_or_else(cut_off)?;
        let end = first + data.len();
        let is_intact = !has_checksums || long(end)? == crc32fast::hash(&bytes[start..end]);
        if kind == GCODE_BLOCK {
            if !is_intact {
                return Err(LoadError::invalid(format_args!("the block at byte {start} fails its checksum")));
            }
            check(size.into(), MOST_GROWTH * u64::from(stored), "bytes from one block")?;
            // MeatPack has two characters in a byte.
            context.spend_inflated(2 * u64::from(size))?;
            let block = decompress(data, compression, size as usize);
            let block = block
                .ok_or_else(|| LoadError::invalid(format_args!("the block at byte {start} cannot be decompressed")))?;
            match short(parameters)? {
                0 => text.extend(block),
                _ => meatpack::unpack(&block, &mut text),
            }
        } else if kind == PRINT_METADATA_BLOCK && is_intact && size <= LARGEST_METADATA {
            let block = decompress(data, compression, size as usize).unwrap_or_default();
            comments = block.split(|&byte| byte == b'\n').flat_map(|line| [b"\n;", line].concat()).collect();
            comments.retain(|&byte| byte == b'\n' || byte == b' ' || byte.is_ascii_graphic());
        }
        start = end + if has_checksums { 4 } else { 0 };
    }
    text.extend(comments);
    Ok(text)
}

fn decompress(data: &[u8], compression: u16, size: usize) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    match compression {
        0 => block.extend(data),
        1 => _ = flate2::read::ZlibDecoder::new(data).take(size as u64).read_to_end(&mut block).ok()?,
        2 | 3 => {
            // Windows of 11 and of 12 bits. The decoder wants a byte to spare.
            let settings = heatshrink::Config::new(9 + compression as u8, 4).ok()?;
            block.resize(size + 1, 0);
            let length = heatshrink::decode(data, &mut block, &settings).ok()?.len();
            block.truncate(length);
        }
        _ => return None,
    }
    Some(block).filter(|block| block.len() == size)
}
