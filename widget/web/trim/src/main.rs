//! Overwrites ratzilla's built-in font with zeros, in the module that trunk has just built.
//!
//! The page paints its own font and never reads that one. But no feature leaves it out, and it would be half of the
//! download. Zeros compress to nothing.

use std::error::Error;
use std::{env, fs};

use beamterm_data::FontAtlasData;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::var_os("TRUNK_STAGING_DIR").ok_or("only trunk runs this program")?;
    let mut paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let path = paths.find(|path| path.extension() == Some("wasm".as_ref())).ok_or("trunk has built no module")?;
    let mut module = fs::read(&path)?;

    let font = FontAtlasData::default().to_binary().map_err(|error| error.message.to_string())?;
    let start = module.windows(font.len()).position(|bytes| bytes == font);
    let start = start.ok_or("the module does not hold ratzilla's font: remove the hook from Trunk.toml")?;
    module[start..][..font.len()].fill(0);
    Ok(fs::write(path, module)?)
}
