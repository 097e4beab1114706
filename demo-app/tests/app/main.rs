//! The real binary, in pipes and in a pseudo-terminal.

#[cfg(unix)]
mod browser;
mod commands;
#[cfg(unix)]
mod converters;
#[cfg(unix)]
mod detection;
mod formats;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod restoring;
#[cfg(unix)]
#[path = "../../src/tty.rs"]
#[allow(dead_code)]
mod tty;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

const BINARY: &str = env!("CARGO_BIN_EXE_viewport3d");
#[cfg(unix)]
const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const PYRAMID: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n";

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

    /// All the variables that the program gets.
    fn environment(&self) -> [(&str, OsString); 4] {
        [
            ("HOME", self.path().into()),
            ("XDG_CONFIG_HOME", self.file(".config").into()),
            ("TERM", "xterm-256color".into()),
            ("COLORTERM", "truecolor".into()),
        ]
    }
}
