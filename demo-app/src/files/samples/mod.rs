//! The built-in sample models. They are made by code, so an installed binary always has them;
//! `viewport3d samples assets/models` writes the copies in the repository.

mod gears;
mod glb;
mod rat;
mod surfaces;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub struct Sample {
    pub name: &'static str,
    /// Makes the bytes of the file.
    pub make: fn() -> Vec<u8>,
}

pub const SAMPLES: [Sample; 5] = [
    Sample { name: "knot.obj", make: surfaces::knot },
    Sample { name: "rat.glb", make: rat::make },
    Sample { name: "gears.glb", make: gears::make },
    Sample { name: "island.obj", make: surfaces::island },
    Sample { name: "shell.ply", make: surfaces::shell },
];

/// A file of the same name is never replaced. That is an error, unless it is the very same.
pub fn write_all(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("{} cannot be written", folder.display()))?;
    let mut taken = Vec::new();
    for sample in &SAMPLES {
        let path = folder.join(sample.name);
        let bytes = (sample.make)();
        match write_new(&path, &bytes) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                let has_its_size = path.metadata().is_ok_and(|metadata| metadata.len() == bytes.len() as u64);
                let is_the_same = has_its_size && fs::read(&path).is_ok_and(|old| old == bytes);
                taken.extend((!is_the_same).then_some(sample.name));
            }
            other => other.with_context(|| format!("{} cannot be written", path.display()))?,
        }
    }
    ensure!(taken.is_empty(), "{} has its own {}, which is left alone", folder.display(), taken.join(" and "));
    Ok(())
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::create_new(path)?.write_all(bytes).inspect_err(|_| drop(fs::remove_file(path)))
}

#[cfg(test)]
mod tests {
    use ratatui_viewport3d::{Inspector, Model};

    use super::*;

    #[test]
    fn every_sample_loads_without_a_warning() {
        for sample in &SAMPLES {
            let model = Model::from_bytes((sample.make)()).unwrap();
            assert_eq!(model.warnings_with_kinds().next(), None, "{}", sample.name);
        }
        for solid in [gears::make(), surfaces::knot()] {
            let report = Inspector::new().check(&Model::from_bytes(solid).unwrap()).unwrap();
            assert!(report.is_sound(), "{:?}", report.defects().first());
        }
    }
}
