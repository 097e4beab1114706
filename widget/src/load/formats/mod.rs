//! The one table of formats: their extensions, signatures, readers and up axes.

#[cfg(feature = "_load")]
pub(crate) mod identify;

use std::io::{self, Read};
use std::path::Path;

use super::context::Context;
use super::error::Result;
use super::parse::head::Head;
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
    /// Whether that is in the format's specification, and not mere custom.
    pub states_up: bool,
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
        states_up: false,
    },
    Row {
        format: Format::Obj,
        title: "OBJ",
        extensions: &["obj"],
        signature: |_| false,
        likeness: |head| head.keywords().any(|word| matches!(word, "v" | "vn" | "vt" | "mtllib")),
        read: reader!("obj", obj),
        up: Up::Y,
        states_up: false,
    },
    Row {
        format: Format::Ply,
        title: "PLY",
        extensions: &["ply"],
        signature: |head| head.text.strip_prefix("ply").is_some_and(|rest| rest.starts_with(char::is_whitespace)),
        likeness: |_| false,
        read: reader!("ply", ply),
        up: Up::Y,
        states_up: false,
    },
    Row {
        format: Format::Gltf,
        title: "glTF",
        extensions: &["gltf", "glb"],
        signature: |head| head.bytes.starts_with(b"glTF") || head.text.starts_with('{') && !head.is_binary(),
        likeness: |head| head.text.starts_with('{'),
        read: reader!("gltf", gltf),
        up: Up::Y,
        states_up: true,
    },
    Row {
        format: Format::ThreeMf,
        title: "3MF",
        extensions: &["3mf"],
        signature: |head| head.bytes.starts_with(b"PK\x03\x04"),
        likeness: |_| false,
        read: reader!("3mf", threemf),
        up: Up::Z,
        states_up: true,
    },
    Row {
        format: Format::Collada,
        title: "COLLADA",
        extensions: &["dae", "collada"],
        signature: |head| head.is_xml_with("<collada"),
        likeness: |_| false,
        read: reader!("collada", collada),
        up: Up::Y,
        states_up: true,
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
        states_up: true,
    },
    Row {
        format: Format::Fbx,
        title: "FBX",
        extensions: &["fbx"],
        signature: |head| head.bytes.starts_with(b"Kaydara FBX Binary") || head.text.starts_with("; fbx "),
        likeness: |head| head.text.contains("fbxheaderextension:"),
        read: reader!("fbx", fbx),
        up: Up::Y,
        states_up: true,
    },
    Row {
        format: Format::Step,
        title: "STEP",
        extensions: &["step", "stp", "p21"],
        // Buildings have the same syntax, but other types.
        signature: |head| head.text.starts_with("iso-10303-21") && !head.text.contains("('ifc"),
        likeness: |_| false,
        read: reader!("step", step),
        up: Up::Z,
        states_up: false,
    },
    Row {
        format: Format::Draco,
        title: "Draco",
        extensions: &["drc"],
        signature: |head| head.bytes.starts_with(b"DRACO") && head.is_binary(),
        likeness: |_| false,
        read: reader!("draco", draco),
        up: Up::Y,
        states_up: false,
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
        states_up: false,
    },
    Row {
        format: Format::Pcd,
        title: "PCD",
        extensions: &["pcd"],
        signature: |head| head.text.starts_with("# .pcd v"),
        likeness: |head| head.lines().take(4).any(|line| line.starts_with("fields ")),
        read: reader!("pcd", pcd),
        up: Up::Z,
        states_up: false,
    },
    Row {
        format: Format::Las,
        title: "LAS",
        extensions: &["las", "laz"],
        signature: |head| head.bytes.starts_with(b"LASF"),
        likeness: |_| false,
        read: reader!("las", las),
        up: Up::Z,
        states_up: true,
    },
    Row {
        format: Format::Gcode,
        title: "G-code",
        extensions: &["gcode", "bgcode", "gco", "gc", "gcd", "g", "nc", "ncc", "ngc", "tap", "cnc", "eia", "mpf"],
        signature: |head| head.bytes.starts_with(b"GCDE"),
        likeness: |head| {
            let is_slicers =
                head.text.starts_with(';') && [";flavor:", "generated "].iter().any(|word| head.text.contains(word));
            // Blanks between words are optional, and a line may start with its number.
            let has_usual_code = |line: &str| {
                let line = line.trim_start().trim_start_matches('n').trim_start_matches(|c: char| c.is_ascii_digit());
                let code = line
                    .trim_start()
                    .strip_prefix('g')
                    .and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
                code.is_some_and(|code| matches!(code, "0" | "1" | "00" | "01" | "17" | "20" | "21" | "28" | "90"))
            };
            is_slicers || !head.is_binary() && head.lines().any(has_usual_code)
        },
        read: reader!("gcode", gcode),
        up: Up::Z,
        states_up: true,
    },
    Row {
        format: Format::Xyz,
        title: "XYZ",
        extensions: &["xyz", "pts", "ptx", "xyzrgb", "xyzn", "xyzi"],
        signature: |_| false,
        likeness: has_rows_of_numbers,
        read: reader!("xyz", xyz),
        up: Up::Z,
        states_up: false,
    },
];

/// Files with these extensions may hold a table of points, or anything else.
const TABLE_EXTENSIONS: [&str; 4] = ["csv", "tsv", "txt", "asc"];

pub(super) fn has_table_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| TABLE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn has_rows_of_numbers(head: &Head) -> bool {
    let is_row = |line: &&str| {
        let words = || line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
        let numbers = words().filter(|word| word.parse::<f64>().is_ok()).count();
        numbers >= 3 && 2 * numbers > words().count()
    };
    !head.is_binary() && head.lines().take(16).filter(is_row).count() >= 3
}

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

    /// The same, but a `.csv`, `.tsv`, `.txt` or `.asc` file is [`Self::Xyz`] if it starts with a table of points.
    /// Only such a file is opened, and only with the `xyz` feature.
    #[must_use]
    pub fn of_file(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        Self::of_name_or_start(path, |take| take(&mut crate::load::files::regular_file::open(path)?.0))
    }

    /// `open` hands a reader of the file to the function that it is given.
    pub(super) fn of_name_or_start(
        path: &Path,
        #[allow(unused_variables)] open: impl FnOnce(&dyn Fn(&mut dyn Read) -> io::Result<bool>) -> io::Result<bool>,
    ) -> Option<Self> {
        #[cfg(feature = "xyz")]
        if has_table_name(path) {
            return open(&crate::load::xyz::starts_with_points).ok()?.then_some(Self::Xyz);
        }
        Self::from_path(path)
    }
}
