//! From the bytes of a `.gltf` or `.glb` file to its document and its binary chunk.

use super::schema::{Asset, Preamble, Root};
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::parse::numbers::bytes_at;

const HEADER: usize = 12;

pub(super) fn open(bytes: &[u8]) -> Result<(Root, Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((parse(bytes, true)?, None));
    }
    let word = |bytes: &[u8], at: usize| bytes_at(bytes, at).map(|word| u32::from_le_bytes(word) as usize);
    let mut chunks = match (word(bytes, 4), word(bytes, 8)) {
        (Some(2), Some(length @ 20..)) => bytes
            .get(HEADER..length)
            .ok_or_else(|| LoadError::truncated(format_args!("it has {} of {length} bytes", bytes.len())))?,
        (Some(2), Some(_)) => return Err(LoadError::invalid("the GLB header gives an impossible length")),
        (Some(version), Some(_)) => return Err(unsupported_version(version)),
        _ => return Err(LoadError::truncated("it ends inside the header")),
    };
    let mut json = None;
    let mut binary = None;
    while let Some((header, rest)) = chunks.split_first_chunk::<8>().filter(|_| json.is_none() || binary.is_none()) {
        let chunk = word(header, 0).and_then(|length| rest.split_at_checked(length));
        let (data, later) = chunk.ok_or_else(|| LoadError::invalid("a GLB chunk reaches past the end of the file"))?;
        // The specification says to pass over any other.
        match &header[4..] {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => binary = binary.or(Some(data)),
            _ => {}
        }
        chunks = later;
    }
    Ok((parse(json.ok_or_else(|| LoadError::invalid("the GLB file has no JSON chunk"))?, false)?, binary))
}

fn unsupported_version(version: impl std::fmt::Display) -> LoadError {
    LoadError::new(LoadErrorKind::Unsupported, format_args!("this is glTF {version}, and only glTF 2 is read"))
}

fn parse(json: &[u8], has_lines: bool) -> Result<Root> {
    let text = crate::load::parse::numbers::text(json);
    let text = text.trim_end_matches('\0');
    let check_version = |asset: &Asset| match &asset.version {
        Some(version) if !version.starts_with('2') => Err(unsupported_version(version)),
        _ => Ok(()),
    };
    match serde_json::from_str::<Root>(text) {
        Ok(root) => {
            let missing = || LoadError::invalid("this is not a valid glTF document: it has no `asset`");
            check_version(root.asset.as_ref().ok_or_else(missing)?).map(|()| root)
        }
        Err(cause) => {
            serde_json::from_str::<Preamble>(text).iter().try_for_each(|preamble| check_version(&preamble.asset))?;
            let error = match cause.is_eof() {
                true => LoadError::truncated("the JSON ends early"),
                false => LoadError::invalid(format_args!("this is not a valid glTF document: {cause}")),
            };
            Err(if has_lines { error.at_line(cause.line()) } else { error })
        }
    }
}
