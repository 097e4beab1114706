//! The name, the colours and the sizes of a series.

use std::ops::RangeInclusive;

use super::{Kind, Series};
use crate::basics::text::printable;
use crate::color::map::ColorMap;
use crate::color::{OptionalColor, Rgb};
use crate::material::fraction;
use crate::plot::axis::Axis;
use crate::plot::mesh_cache::MeshCache;

/// Its look.
impl Series {
    /// Names it in the legend and in tooltips.
    #[must_use]
    pub fn with_name(self, name: impl AsRef<str>) -> Self {
        Self { name: printable(name.as_ref()), ..self }
    }

    /// Paints it one colour, in place of any colour map.
    #[must_use]
    pub fn with_color(self, color: impl OptionalColor) -> Self {
        Self { color: color.into_rgb(), color_map: None, ..self }
    }

    /// Colours it by its values or, if it has none, by z. Pass a constructor of [`ColorMap`], such
    /// as `ColorMap::plasma`. An end of the map that would be lost against the backdrop is left off.
    #[must_use]
    pub fn with_color_map(self, map: impl FnOnce(RangeInclusive<f32>) -> ColorMap) -> Self {
        Self { color_map: Some(map(0.0..=1.0).over(0.0..=1.0)), color: None, ..self }
    }

    /// Sets the title, the range and the scale of its colour bar. Series with the same colour map
    /// and colour axis share one range and one bar.
    #[must_use]
    pub fn with_color_axis(self, axis: impl Into<Axis>) -> Self {
        Self { color_axis: Some(axis.into()), color: None, ..self }
    }

    /// Sets its [opacity](crate::Object::with_opacity), from 0 to 1.
    #[must_use]
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity: fraction(opacity, self.opacity), ..self }
    }

    /// Sets the diameter of its points, in eighths of a cell's width. At first it follows their density.
    #[must_use]
    pub fn with_point_size(self, size: impl Into<Option<f32>>) -> Self {
        Self { point_size: size.into(), ..self }
    }

    /// Sets the [width of its lines](crate::Object::with_line_width). At first a line has 2, and a wireframe 1.
    #[must_use]
    pub fn with_line_width(self, line_width: u8) -> Self {
        Self { line_width, ..self }
    }

    /// With `true`, a surface is drawn as some of its rows and columns, and hides nothing.
    #[must_use]
    pub fn with_wireframe(mut self, wireframe: bool) -> Self {
        if let Kind::Surface { is_wireframe, .. } = &mut self.kind {
            *is_wireframe = wireframe;
            self.whole = MeshCache::default();
        }
        self
    }

    /// Its name, which is empty at first.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its one colour, if it has been given one.
    #[must_use]
    pub fn color(&self) -> Option<Rgb> {
        self.color
    }

    /// Its colour map, from 0 to 1, if it has been given one.
    #[must_use]
    pub fn color_map(&self) -> Option<&ColorMap> {
        self.color_map.as_ref()
    }

    /// Its colour axis, if it has been given one.
    #[must_use]
    pub fn color_axis(&self) -> Option<&Axis> {
        self.color_axis.as_ref()
    }

    /// Its opacity.
    #[must_use]
    pub fn opacity(&self) -> f32 {
        self.opacity
    }

    /// The size of its points, if it has been given one.
    #[must_use]
    pub fn point_size(&self) -> Option<f32> {
        self.point_size
    }

    /// The width of its lines.
    #[must_use]
    pub fn line_width(&self) -> u8 {
        self.line_width
    }

    /// Whether it is a surface drawn as lines.
    #[must_use]
    pub fn is_wireframe(&self) -> bool {
        matches!(self.kind, Kind::Surface { is_wireframe: true, .. })
    }

    /// Whether its colours come from a colour map.
    pub(in crate::plot) fn is_mapped(&self) -> bool {
        let is_asked = self.color_map.is_some() || self.color_axis.is_some();
        self.color.is_none() && (is_asked || self.has_values || matches!(self.kind, Kind::Surface { .. }))
    }
}
