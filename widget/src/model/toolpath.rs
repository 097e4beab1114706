//! What a model made from G-code has besides its lines. Each layer is one part, unless there are very many.

use std::time::Duration;

use glam::Vec2;

use super::{Model, ModelData};
use crate::bounds::Bounds;
use crate::color::Rgb;
use crate::mesh::geometry::Geometry;

/// Walls that run this way are the brightest. It sets the two that the first view sees well apart.
const BRIGHTEST_HEADING: Vec2 = Vec2::new(0.96, 0.28);
/// The share of its colour's levels that a wall at right angles to that keeps.
const DIMMEST: f32 = 0.55;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Toolpath {
    /// `None` for a mill or a laser, which also has no layers.
    pub filament_mm: Option<f64>,
    /// The usual one, in millimetres; 0 without layers.
    pub layer_height: f64,
    pub layer_count: usize,
    pub layers_per_part: usize,
    /// Around the print without its priming line, if there is one.
    pub print_bounds: Option<Bounds>,
    pub print_time: Option<Duration>,
}

/// # Toolpaths
impl Model {
    /// How many layers a printer's toolpath has; 0 for any other model.
    #[must_use]
    pub fn layer_count(&self) -> usize {
        let print = self.data.toolpath.filter(|toolpath| toolpath.filament_mm.is_some());
        print.map_or(0, |print| print.layer_count.min(self.data.parts.len() * print.layers_per_part))
    }

    /// How much filament a printer's whole toolpath lays down, in millimetres.
    #[must_use]
    pub fn filament_mm(&self) -> Option<f64> {
        self.data.toolpath?.filament_mm
    }

    /// How long the print takes, if its slicer has written that into the file.
    #[must_use]
    pub fn print_time(&self) -> Option<Duration> {
        self.data.toolpath?.print_time
    }

    /// How high the nozzle is at the end of a layer, in millimetres. Layers count from 1.
    #[must_use]
    pub fn layer_z(&self, layer: usize) -> Option<f64> {
        let part = &self.data.parts[self.part_of_layer(layer)?];
        let geometry = &part.mesh.data().geometry;
        let &[_, end] = geometry.lines.last()?;
        Some(part.rest_transform().transform_point3(geometry.vertices.positions[end as usize].into()).z)
    }

    /// One layer alone, counted from 1. A model without that layer stays whole.
    #[must_use]
    pub fn only_layer(&self, layer: usize) -> Self {
        let wanted = self.part_of_layer(layer);
        let mut numbers = 0..;
        self.filter_parts(|_| wanted.is_none() || numbers.next() == wanted)
    }

    fn part_of_layer(&self, layer: usize) -> Option<usize> {
        let layers_per_part = self.data.toolpath?.layers_per_part;
        (1..=self.layer_count()).contains(&layer).then(|| (layer - 1) / layers_per_part)
    }

    /// The print as it stands after this many layers, and at least one. It shares the meshes, so it is
    /// cheap enough for a slider. A model without [layers](Self::layer_count) stays whole.
    #[must_use]
    pub fn up_to_layer(&self, layer: usize) -> Self {
        if layer >= self.layer_count() {
            return self.clone();
        }
        let mut data = ModelData { solids: Default::default(), ..self.data().clone() };
        data.parts.truncate(layer.max(1).div_ceil(data.toolpath.map_or(1, |toolpath| toolpath.layers_per_part)));
        Self { data: data.into(), shift: self.shift }
    }
}

/// Lines take no light, and thousands of one colour would make a flat patch. So each is given the
/// shade of the wall that it is part of.
pub(super) fn shade_by_heading(geometry: &Geometry, colors: &mut [Rgb]) {
    let positions = &geometry.vertices.positions;
    let mut shades = vec![1.0; colors.len()];
    for ends in geometry.lines.iter().map(|ends| ends.map(|end| end as usize)) {
        let heading = (positions[ends[1]] - positions[ends[0]]).truncate().normalize_or(BRIGHTEST_HEADING);
        ends.into_iter().for_each(|end| shades[end] = DIMMEST + (1.0 - DIMMEST) * heading.dot(BRIGHTEST_HEADING).abs());
    }
    colors.iter_mut().zip(shades).for_each(|(color, shade)| *color = Rgb::from_levels(color.levels() * shade));
}
