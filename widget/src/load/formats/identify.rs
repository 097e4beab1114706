//! Tells a file's format from its first bytes and its name, and calls impostors what they are.

use std::path::Path;

use super::{FORMATS, Row};
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::formats;
use crate::load::parse::head::Head;
use crate::model::provenance::Format;

pub(crate) fn format(bytes: &[u8], name: &Path) -> Result<&'static Row> {
    let not_a_model = |cause: &str| LoadError::new(LoadErrorKind::NotAModel, cause);
    let head = &Head::of(bytes);
    let named = formats::by_name(name);
    if let Some(cause) = impostor(head) {
        return Err(not_a_model(cause));
    }
    if let Some(signed) = FORMATS.iter().find(|row| (row.signature)(head)) {
        return Ok(signed);
    }
    let is_named_table = |row: &Row| row.format == Format::Xyz && formats::has_table_name(name) && !head.is_binary();
    match named {
        Some(row) if row.format == Format::Obj && head.is_binary() => Err(not_a_model(match is_object_code(bytes) {
            true => "this is a compiler's object file, not a 3D model",
            false => "this is binary data, not a Wavefront OBJ model",
        })),
        Some(row) => Ok(row),
        None => FORMATS.iter().find(|row| (row.likeness)(head) || is_named_table(row)).ok_or_else(|| {
            let titles: Vec<&str> = FORMATS.iter().map(|row| row.title).collect();
            not_a_model(&format!("this is not a model in a known format: {}", titles.join(", ")))
        }),
    }
}

fn impostor(head: &Head) -> Option<&'static str> {
    Some(match &head.text {
        _ if head.is_exact_binary_stl() => return None,
        _ if head.is_empty() => "the file is empty",
        text if text.starts_with("version https://git-lfs") => {
            "this is a Git LFS pointer, not the model: run `git lfs pull`"
        }
        text if text.starts_with("<!doctype html") || text.starts_with("<html") => {
            "this is a web page, not a model: download the raw file"
        }
        _ if head.bytes.starts_with(b"\x1f\x8b\x08") => "this is a gzip archive, not a model: unpack it first",
        _ => return None,
    })
}

/// COFF for x86, x86-64 and ARM64; big COFF; ELF; Mach-O; LLVM bitcode.
fn is_object_code(bytes: &[u8]) -> bool {
    let magics: [&[u8]; 7] =
        [b"\x4c\x01", b"\x64\x86", b"\x64\xaa", b"\0\0\xff\xff", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"BC\xc0\xde"];
    magics.iter().any(|magic| bytes.starts_with(magic))
}
