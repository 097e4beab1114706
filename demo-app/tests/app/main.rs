//! The real binary, in pipes and in a pseudo-terminal.

#[cfg(unix)]
mod browser;
mod commands;
#[cfg(unix)]
mod converters;
#[cfg(unix)]
mod detection;
#[cfg(unix)]
mod finding;
mod formats;
#[cfg(unix)]
mod inspecting;
#[cfg(unix)]
mod links;
#[cfg(unix)]
mod looking;
mod measures;
mod pictures;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod restoring;
#[cfg(unix)]
#[path = "../../src/terminal/tty.rs"]
#[allow(dead_code)]
mod tty;
mod verdicts;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

const BINARY: &str = env!("CARGO_BIN_EXE_viewport3d");
#[cfg(unix)]
const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const PYRAMID: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n";

/// A box from the origin to a corner, as OBJ text under the name `group`. Its top is the last line.
fn cuboid(group: &str, [x, y, z]: [f32; 3], left: f32) -> String {
    let corner = |number: u8| {
        format!(
            "v {} {} {}\n",
            left + x * f32::from(number & 1),
            y * f32::from(number >> 1 & 1),
            z * f32::from(number >> 2)
        )
    };
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3]];
    let face = |corners: [i32; 4]| format!("f {}\n", corners.map(|corner| (corner - 8).to_string()).join(" "));
    format!("o {group}\n{}{}", (0..8).map(corner).collect::<String>(), faces.map(face).concat())
}

/// A cube of side 10, one without its top, a taller one, and two side by side.
fn boxes() -> Home {
    let cube = cuboid("cube", [10.0; 3], 0.0);
    let open = &cube[..cube.rfind("f ").unwrap()];
    let pair = cube.clone() + &cuboid("post", [2.0, 30.0, 2.0], 20.0);
    Home::with(&[
        ("cube.obj", &cube),
        ("open.obj", open),
        ("pair.obj", &pair),
        ("tall.obj", &cuboid("cube", [10.0, 12.0, 10.0], 0.0)),
    ])
}

/// A working folder that is also the home of the settings.
struct Home(tempfile::TempDir);

impl Home {
    fn with(files: &[(&str, &str)]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| home.write(name, text));
        home
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.file(name).parent().unwrap()).unwrap();
        std::fs::write(self.file(name), text).unwrap();
    }

    fn write_zip(&self, name: &str, files: &[(&str, &str)]) {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(self.file(name)).unwrap());
        for (name, text) in files {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
    }

    /// All the variables that the program gets.
    fn environment(&self) -> [(&str, OsString); 5] {
        [
            ("HOME", self.path().into()),
            ("USERPROFILE", self.path().into()),
            ("XDG_CONFIG_HOME", self.file(".config").into()),
            ("TERM", "xterm-256color".into()),
            ("COLORTERM", "truecolor".into()),
        ]
    }
}
