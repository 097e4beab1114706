//! How far two models lie from each other.

mod farthest;
mod field;
mod refine;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use self::field::DistanceField;
use super::bvh::Bvh;
use super::progress::{InspectError, Progress, Result, for_both};
use super::surface::{Primitives, Surface, TEXT_ROUNDING, model_about};
use crate::color::map::ColorMap;
use crate::material::Material;
use crate::model::attribute::Column;
use crate::model::{Model, ModelData, Part};

/// What lies less than this share of the greatest distance from the newer model is too close to it to show.
const LEAST_SHOWN_SHARE: f64 = 0.05;

/// What [`Inspector::compare`](crate::inspect::Inspector::compare) has found, in the older file's coordinates and units.
///
/// ```
/// # use ratatui_viewport3d::{ColorMap, Inspector, Mesh, Model, Object, Viewport3D};
/// let (before, after) = (Model::from(Mesh::cube(2.0)), Model::from(Mesh::sphere(1.0)));
/// let comparison = Inspector::new().compare(&before, &after)?;
///
/// let mut view = Viewport3D::new().with_model(comparison.after_model(ColorMap::plasma));
/// view.scene_mut().add(Object::new(comparison.removed_model(ColorMap::plasma)).with_opacity(0.4));
/// # Ok::<(), ratatui_viewport3d::InspectError>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Comparison {
    /// Whether they differ by no more than rounding: about a hundred-thousandth of their size. Both
    /// distances are then 0. The order of triangles, their winding and their colours do not count.
    /// It is never so with [omissions](Self::omissions).
    pub identical: bool,
    /// The greatest distance from a point of either to the other (the Hausdorff distance).
    pub max_distance: f64,
    /// The mean distance over each one's area, averaged over the two. A cloud counts its points instead.
    pub mean_distance: f64,
    /// Where the greatest distance is measured from.
    pub farthest_point: [f64; 3],
    after: Model,
    omissions: Vec<String>,
    /// From the older model to the newer, and the other way.
    fields: Arc<[DistanceField; 2]>,
}

impl Comparison {
    pub(super) fn of([before, after]: [&Model; 2], progress: Progress) -> Result<Self> {
        let after = &after.converted_like(before);
        let mut comparison = Self::of_surfaces([before, after], progress)?;
        // Together they are the same, but a volume that one prints may be cut out of the other.
        let has_negative_volumes = [before, after].iter().any(|model| !model.data().negative_volumes.is_empty());
        if !comparison.differs() && has_negative_volumes {
            let printed = |model: &Model| {
                Model::from_data(ModelData { negative_volumes: Vec::new(), ..model.data().clone() })
                    .centered_like(model)
            };
            comparison = Self::of_surfaces([&printed(before), &printed(after)], progress.between(1.0, 1.0))?;
        }
        for (side, model) in [("before", before), ("after", after)] {
            comparison.omissions.extend(model.omissions().iter().map(|omission| format!("{side}: {omission}")));
        }
        comparison.identical &= comparison.omissions.is_empty();
        Ok(comparison)
    }

    fn of_surfaces(models: [&Model; 2], progress: Progress) -> Result<Self> {
        let surfaces = for_both(progress.between(0.0, 0.1), |side, progress| {
            Surface::of(models[side], Primitives::All, progress)
        })?;
        if surfaces.iter().any(|surface| surface.triangles.is_empty()) {
            return Err(InspectError::Empty);
        }
        let tolerance = TEXT_ROUNDING * surfaces[0].rounding.max(surfaces[1].rounding);
        let bvhs = for_both(progress.between(0.1, 0.3), |side, progress| Bvh::of(&surfaces[side], progress))?;
        let fields = for_both(progress.between(0.3, 1.0), |side, progress| {
            DistanceField::of(
                refine::subdivided(&surfaces[side], &bvhs[side].order),
                &bvhs[1 - side],
                tolerance,
                progress,
            )
        })?;
        let farthest = fields[1].farthest.max(fields[0].farthest);
        let identical = farthest.distance <= tolerance;
        Ok(Self {
            identical,
            max_distance: if identical { 0.0 } else { farthest.distance },
            mean_distance: if identical { 0.0 } else { fields[0].mean.midpoint(fields[1].mean).min(farthest.distance) },
            farthest_point: farthest.point.into(),
            after: models[1].clone(),
            omissions: Vec::new(),
            fields: Arc::new(fields),
        })
    }

    /// Whether what was read of the two differs by more than rounding.
    #[must_use]
    pub fn differs(&self) -> bool {
        self.max_distance > 0.0
    }

    /// The [omissions](Model::omissions) of both, each after `before: ` or `after: `. The distances speak only of
    /// the rest.
    #[must_use]
    pub fn omissions(&self) -> &[String] {
        &self.omissions
    }

    /// The newer model, coloured by its distance from the older, with a [legend](crate::plot::ColorLegend).
    /// `map` is given the range of the distances, in its [unit for reading](crate::model::Unit::for_reading).
    /// Each call builds it anew.
    #[must_use]
    pub fn after_model(&self, map: impl FnOnce(RangeInclusive<f32>) -> ColorMap) -> Model {
        self.colored(&self.fields[1], self.fields[1].surface.triangles.iter().copied(), map)
    }

    /// What the older model has and the newer lacks, in the same colours, to draw see-through over that.
    #[must_use]
    pub fn removed_model(&self, map: impl FnOnce(RangeInclusive<f32>) -> ColorMap) -> Model {
        let field = &self.fields[0];
        let least = (LEAST_SHOWN_SHARE * self.max_distance) as f32;
        let is_gone = |triangle: &[u32; 3]| {
            self.differs() && triangle.iter().any(|&vertex| field.distances[vertex as usize] > least)
        };
        self.colored(field, field.surface.triangles.iter().copied().filter(is_gone), map)
    }

    fn colored(
        &self,
        field: &DistanceField,
        triangles: impl Iterator<Item = [u32; 3]>,
        map: impl FnOnce(RangeInclusive<f32>) -> ColorMap,
    ) -> Model {
        let (mesh, vertices) = field.surface.mesh(triangles);
        let reading =
            self.after.unit().map(|unit| unit.for_reading(self.fields[1].surface.bounds.size().max_element()));
        let (title, factor) =
            reading.map_or(("distance".into(), 1.0), |(unit, factor)| (format!("distance ({unit})"), factor));
        let mut column = Column::new(&title);
        vertices.iter().for_each(|&vertex| column.push(f64::from(field.distances[vertex as usize]) * factor));
        let Some(distances) = column.finish(|values| vec![values]) else { return Model::default() };
        let mut data =
            ModelData { parts: vec![Part::new(mesh, 0)], materials: vec![Material::default()], ..ModelData::default() };
        // Where nothing differs, any scale that dwarfs the rounding will do, and it needs no legend.
        let top = if self.differs() { self.max_distance } else { field.surface.bounds.radius() };
        data.color_by(&distances, |_| map(0.0..=(top * factor) as f32));
        data.color_key.take_if(|_| !self.differs());
        model_about(&self.after, data)
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Comparison")
            .field("max_distance", &self.max_distance)
            .field("mean_distance", &self.mean_distance)
            .finish_non_exhaustive()
    }
}
