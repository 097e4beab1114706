//! The built-in sample models. They are made by code, so an installed binary always has them;
//! `viewport3d samples assets/models` writes the copies in the repository.

mod gears;
mod glb;
mod rat;
mod surfaces;

use std::path::Path;

use anyhow::{Context, Result};

use crate::store;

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

pub fn write_all(folder: &Path) -> Result<()> {
    let write = |sample: &Sample| store::replace(&folder.join(sample.name), &(sample.make)());
    let written = std::fs::create_dir_all(folder).and_then(|()| SAMPLES.iter().try_for_each(write));
    written.with_context(|| format!("{} cannot be written", folder.display()))
}

#[cfg(test)]
mod tests {
    use ratatui_viewport3d::{Inspector, Model};

    use super::*;

    #[test]
    fn every_sample_loads_without_a_warning() {
        for sample in &SAMPLES {
            let model = Model::from_bytes((sample.make)()).unwrap();
            assert_eq!(model.warnings(), [""; 0], "{}", sample.name);
        }
        for solid in [gears::make(), surfaces::knot()] {
            let report = Inspector::new().check(&Model::from_bytes(solid).unwrap()).unwrap();
            assert!(report.is_sound(), "{:?}", report.defects().first());
        }
    }
}
