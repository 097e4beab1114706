//! A model that is ready to be shown and measured.

pub(crate) mod clips;
pub(crate) mod coloring;
pub(crate) mod joints;
pub(crate) mod layers;
pub(crate) mod materials;
pub(crate) mod parts;
pub(crate) mod section;
pub(crate) mod units;

pub(crate) mod difference;
pub(crate) mod findings;

use glam::DVec3;
use ratatui_viewport3d::model::Facts;
use ratatui_viewport3d::{Material, Model};

use self::units::Units;

/// The viewport names points in `f32`, which is too coarse for a model this many times its size from the origin.
const FAR: f64 = 100.0;

#[derive(Clone)]
pub struct Subject {
    pub model: Model,
    pub facts: Facts,
}

impl Subject {
    pub fn new(model: Model) -> Self {
        let facts = model.facts();
        let [min, max] = facts.bounds.unwrap_or_default().map(DVec3::from);
        let is_near = min.midpoint(max).length() <= FAR * min.distance(max);
        Self { model: if is_near { model } else { model.centered() }, facts }
    }

    pub fn warnings(&self) -> Vec<String> {
        self.model.warnings_with_kinds().map(|warning| warning.to_string()).collect()
    }

    /// The sides of its box.
    pub fn size(&self) -> [f64; 3] {
        let [min, max] = self.facts.bounds.unwrap_or_default().map(DVec3::from);
        (max - min).into()
    }

    /// Its box in the file's coordinates. Like the view, that leaves out its outliers.
    pub fn extent(&self) -> [[f64; 3]; 2] {
        self.model.bulk_bounds().or(self.facts.bounds).unwrap_or_default()
    }

    pub fn to_world(&self, file_point: [f64; 3]) -> [f32; 3] {
        (DVec3::from(file_point) + DVec3::from(self.model.shift())).as_vec3().into()
    }

    pub fn units(&self) -> Units {
        let [min, max] = self.extent().map(DVec3::from);
        Units::for_size(self.model.unit(), (max - min).max_element())
    }

    /// The stand-in for faces without a material is not one of the file's.
    pub fn own_materials(&self) -> impl Iterator<Item = &Material> {
        self.model.materials().iter().filter(|material| !material.name().is_empty() || material.diffuse().is_some())
    }
}
