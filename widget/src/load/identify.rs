//! Tells a file's format from its first bytes and its name, and calls impostors what they are.

use std::path::Path;

use super::error::{LoadError, LoadErrorKind, Result};
use crate::model::provenance::Format;

/// Whether the size is just what a binary STL's count asks for.
pub(super) fn is_exact_binary_stl(bytes: &[u8]) -> bool {
    let count = bytes.get(80..84).and_then(|count| count.try_into().ok()).map(u32::from_le_bytes);
    count.is_some_and(|count| count > 0 && 84 + 50 * u64::from(count) == bytes.len() as u64)
}

/// Whether the start of a file holds bytes that no text does.
pub(super) fn is_binary(head: &str) -> bool {
    head.bytes().any(|byte| byte < 9 || (14..26).contains(&byte))
}

pub(super) fn head(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(2048)]).0.trim_start().to_ascii_lowercase()
}

pub(super) fn format(bytes: &[u8], name: &Path) -> Result<Format> {
    let not_a_model = |cause: &str| Err(LoadError::new(LoadErrorKind::NotAModel, cause));
    let (head, named) = (head(bytes), Format::from_path(name));
    let starts = |magic: &[u8]| bytes.starts_with(magic);
    if head.is_empty() && bytes.len() < 2048 {
        return not_a_model("the file is empty");
    }
    if head.starts_with("version https://git-lfs") {
        return not_a_model("this is a Git LFS pointer, not the model: run `git lfs pull`");
    }
    if head.starts_with("<!doctype html") || head.starts_with("<html") {
        return not_a_model("this is a web page, not a model: download the raw file");
    }
    Ok(match named {
        _ if is_exact_binary_stl(bytes) => Format::Stl,
        _ if starts(b"glTF") => Format::Gltf,
        _ if starts(b"PK\x03\x04") => Format::ThreeMf,
        _ if head.starts_with("ply") && head[3..].starts_with(char::is_whitespace) => Format::Ply,
        _ if starts(b"\x1f\x8b\x08") => return not_a_model("this is a gzip archive, not a model: unpack it first"),
        Some(Format::Stl) if is_binary(&head) => Format::Stl,
        _ if head.starts_with('<') && head.contains("<collada") => Format::Collada,
        None if head.starts_with('<') && head.contains("<robot") => Format::Urdf,
        _ if head.starts_with('{') => Format::Gltf,
        _ if head.starts_with("solid") => Format::Stl,
        Some(Format::Obj) if is_binary(&head) && is_object_code(bytes) => {
            return not_a_model("this is a compiler's object file, not a 3D model");
        }
        Some(Format::Obj) if is_binary(&head) => return not_a_model("this is binary data, not a Wavefront OBJ model"),
        Some(format) => format,
        None if !is_binary(&head) && head.split(['\n', '\r']).any(is_obj_statement) => Format::Obj,
        None => return not_a_model("this is not a model in a known format: OBJ, STL, PLY, glTF, 3MF, COLLADA or URDF"),
    })
}

fn is_obj_statement(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("v" | "vn" | "vt" | "mtllib"))
}

/// COFF for x86, x86-64 and ARM64; big COFF; ELF; Mach-O; LLVM bitcode.
fn is_object_code(bytes: &[u8]) -> bool {
    let magics: [&[u8]; 7] =
        [b"\x4c\x01", b"\x64\x86", b"\x64\xaa", b"\0\0\xff\xff", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"BC\xc0\xde"];
    magics.iter().any(|magic| bytes.starts_with(magic))
}
