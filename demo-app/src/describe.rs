//! What `info`, the stats panel and the ruler say alike about a model.

use ratatui_viewport3d::{Material, Model};

/// The stand-in for faces without a material is not one of the file's.
pub fn own_materials(model: &Model) -> impl Iterator<Item = &Material> {
    model.materials().iter().filter(|material| !material.name().is_empty() || material.diffuse().is_some())
}

/// Such as ` mm²`, or nothing if the file names no unit.
pub fn unit_suffix(model: &Model, power: &str) -> String {
    model.unit().map_or_else(String::new, |unit| format!(" {unit}{power}"))
}
