//! The one table of formats: their extensions, signatures, readers and up axes.

use std::path::Path;

use super::context::Context;
use super::error::Result;
use super::head::Head;
use crate::model::provenance::{Format, Up};

type Reader = fn(&[u8], &mut Context) -> Result<()>;

pub(super) struct Row {
    pub format: Format,
    /// As people write it.
    pub title: &'static str,
    /// In lower case.
    pub extensions: &'static [&'static str],
    /// Whether a file is surely of this format, whatever its name.
    pub signature: fn(&Head) -> bool,
    /// Whether a file that neither a signature nor its name places looks like this format.
    pub likeness: fn(&Head) -> bool,
    /// `None` if the format's feature is off.
    pub read: Option<Reader>,
    /// Unless the file says otherwise.
    pub up: Up,
}

macro_rules! reader {
    ($feature:literal, $module:ident) => {{
        #[cfg(feature = $feature)]
        let read = Some(super::$module::read as _);
        #[cfg(not(feature = $feature))]
        let read = None;
        read
    }};
}

/// Signatures are tried from the top. A binary STL may start with anything, so it leads.
pub(super) const FORMATS: &[Row] = &[
    Row {
        format: Format::Stl,
        title: "STL",
        extensions: &["stl"],
        signature: |head| head.is_exact_binary_stl() || head.text.starts_with("solid"),
        likeness: |_| false,
        read: reader!("stl", stl),
        up: Up::Z,
    },
    Row {
        format: Format::Obj,
        title: "OBJ",
        extensions: &["obj"],
        signature: |_| false,
        likeness: |head| head.keywords().any(|word| matches!(word, "v" | "vn" | "vt" | "mtllib")),
        read: reader!("obj", obj),
        up: Up::Y,
    },
    Row {
        format: Format::Ply,
        title: "PLY",
        extensions: &["ply"],
        signature: |head| head.text.strip_prefix("ply").is_some_and(|rest| rest.starts_with(char::is_whitespace)),
        likeness: |_| false,
        read: reader!("ply", ply),
        up: Up::Y,
    },
    Row {
        format: Format::Gltf,
        title: "glTF",
        extensions: &["gltf", "glb"],
        signature: |head| head.bytes.starts_with(b"glTF") || head.text.starts_with('{') && !head.is_binary(),
        likeness: |head| head.text.starts_with('{'),
        read: reader!("gltf", gltf),
        up: Up::Y,
    },
    Row {
        format: Format::ThreeMf,
        title: "3MF",
        extensions: &["3mf"],
        signature: |head| head.bytes.starts_with(b"PK\x03\x04"),
        likeness: |_| false,
        read: reader!("3mf", threemf),
        up: Up::Z,
    },
    Row {
        format: Format::Collada,
        title: "COLLADA",
        extensions: &["dae", "collada"],
        signature: |head| head.is_xml_with("<collada"),
        likeness: |_| false,
        read: reader!("collada", collada),
        up: Up::Y,
    },
    Row {
        format: Format::Urdf,
        title: "URDF",
        // A xacro file is no URDF yet, and the reader says how to make it one.
        extensions: &["urdf", "xacro"],
        signature: |_| false,
        likeness: |head| head.is_xml_with("<robot"),
        read: reader!("urdf", urdf),
        up: Up::Z,
    },
    Row {
        format: Format::Fbx,
        title: "FBX",
        extensions: &["fbx"],
        signature: |head| head.bytes.starts_with(b"Kaydara FBX Binary") || head.text.starts_with("; fbx "),
        likeness: |head| head.text.contains("fbxheaderextension:"),
        read: reader!("fbx", fbx),
        up: Up::Y,
    },
    Row {
        format: Format::Draco,
        title: "Draco",
        extensions: &["drc"],
        signature: |head| head.bytes.starts_with(b"DRACO") && head.is_binary(),
        likeness: |_| false,
        read: reader!("draco", draco),
        up: Up::Y,
    },
    Row {
        format: Format::Off,
        title: "OFF",
        extensions: &["off"],
        signature: |_| false,
        likeness: |head| {
            head.keywords().next().is_some_and(|word| word.trim_start_matches(['s', 't', 'c', 'n']) == "off")
        },
        read: reader!("off", off),
        up: Up::Y,
    },
    Row {
        format: Format::Pcd,
        title: "PCD",
        extensions: &["pcd"],
        signature: |head| head.text.starts_with("# .pcd v"),
        likeness: |head| head.lines().take(4).any(|line| line.starts_with("fields ")),
        read: reader!("pcd", pcd),
        up: Up::Z,
    },
    Row {
        format: Format::Las,
        title: "LAS",
        extensions: &["las", "laz"],
        signature: |head| head.bytes.starts_with(b"LASF"),
        likeness: |_| false,
        read: reader!("las", las),
        up: Up::Z,
    },
    Row {
        format: Format::Gcode,
        title: "G-code",
        extensions: &["gcode", "bgcode", "gco", "nc", "ngc"],
        signature: |head| head.bytes.starts_with(b"GCDE"),
        likeness: |head| {
            let is_slicers =
                head.text.starts_with(';') && [";flavor:", "generated "].iter().any(|word| head.text.contains(word));
            is_slicers
                || head.keywords().any(|word| matches!(word, "g0" | "g1" | "g00" | "g01" | "g21" | "g28" | "g90"))
        },
        read: reader!("gcode", gcode),
        up: Up::Z,
    },
    Row {
        format: Format::Xyz,
        title: "XYZ",
        extensions: &["xyz", "pts", "xyzrgb", "xyzn"],
        signature: |_| false,
        likeness: |head| {
            let numbers = |line: &&str| line.split([' ', '\t', ',']).filter(|word| word.parse::<f64>().is_ok()).count();
            head.lines()
                .take(8)
                .filter(|line| numbers(line) >= 3 && !line.contains(|c| matches!(c, 'a'..='d' | 'f'..='z')))
                .count()
                >= 3
        },
        read: reader!("xyz", xyz),
        up: Up::Z,
    },
];

/// The row that a file's extension suggests, in any letter case.
pub(super) fn by_name(path: &Path) -> Option<&'static Row> {
    let extension = path.extension()?;
    FORMATS.iter().find(|row| row.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

impl Format {
    /// The format that a file's extension suggests, in any letter case.
    #[must_use]
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        by_name(path.as_ref()).map(|row| row.format)
    }
}
