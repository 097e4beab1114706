//! A set of data, and how it is to be shown.

mod data;
mod look;

use std::fmt;
use std::sync::OnceLock;

use glam::DVec4;

use super::axis::Axis;
use super::datum::{Datum, Extent};
use super::mesh_cache::MeshCache;
use crate::basics::history::History;
use crate::basics::mesh_error::MeshError;
use crate::color::Rgb;
use crate::color::map::ColorMap;
use crate::numbers::{Number, collected};

/// Wider than the grid, which in few colours may have the same one.
const LINE_WIDTH: u8 = 2;

/// The points, line, surface or bars of one set of data in a [`Plot3D`](crate::Plot3D).
///
/// It takes anything that converts to a [`Datum`], such as `[x, y, z]`. Data with a fourth number
/// is coloured by that, and a surface by its height. Any other series has a colour of its own.
///
/// ```
/// # use ratatui_viewport3d::{ColorMap, Series};
/// let probes = Series::scatter([[0.0, 1.0, 7.1, 18.5], [2.0, 3.0, 7.4, 21.0]])
///     .with_name("probes")
///     .with_color_map(ColorMap::plasma)
///     .with_color_axis("°C");
///
/// let mut track = Series::live_line(500);
/// track.push([1.7e9, 0.2, 31.0]);
/// ```
#[derive(Clone)]
pub struct Series {
    pub(super) kind: Kind,
    pub(super) data: History<DVec4, ChunkCache>,
    /// Whether any datum has come with a value.
    pub(super) has_values: bool,
    /// The mesh of a surface, which is one piece.
    pub(super) whole: MeshCache,
    name: String,
    color: Option<Rgb>,
    color_map: Option<ColorMap>,
    color_axis: Option<Axis>,
    opacity: f32,
    point_size: Option<f32>,
    line_width: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Scatter,
    Line,
    Surface { columns: usize, is_wireframe: bool },
    Bars,
}

#[derive(Debug, Clone, Default)]
pub(super) struct ChunkCache {
    extent: OnceLock<Extent>,
    pub mesh: MeshCache,
}

impl Series {
    fn new(kind: Kind, data: impl IntoIterator<Item = impl Into<Datum>>) -> Self {
        let mut series = Self {
            kind,
            data: History::new(usize::MAX),
            has_values: false,
            whole: MeshCache::default(),
            name: String::new(),
            color: None,
            color_map: None,
            color_axis: None,
            opacity: 1.0,
            point_size: None,
            line_width: if kind == Kind::Line { LINE_WIDTH } else { 1 },
        };
        series.extend(data);
        series
    }

    /// A point for each datum.
    #[must_use]
    pub fn scatter(data: impl IntoIterator<Item = impl Into<Datum>>) -> Self {
        Self::new(Kind::Scatter, data)
    }

    /// A line through the data, in order. It breaks at each gap.
    #[must_use]
    pub fn line(data: impl IntoIterator<Item = impl Into<Datum>>) -> Self {
        Self::new(Kind::Line, data)
    }

    /// An empty scatter that will keep the latest `history` points that are [pushed](Self::push).
    #[must_use]
    pub fn live_scatter(history: usize) -> Self {
        Self::scatter(None::<Datum>).with_history(history)
    }

    /// An empty line that will keep the latest `history` points that are [pushed](Self::push).
    #[must_use]
    pub fn live_line(history: usize) -> Self {
        Self::line(None::<Datum>).with_history(history)
    }

    /// An empty [surface](Self::surface_from_points) that will keep its latest `rows` rows, as a
    /// waterfall does. [Extend](Self::extend) it by `columns` points at a time.
    #[must_use]
    pub fn live_surface(columns: usize, rows: usize) -> Self {
        Self::surface_from_points(columns, None::<Datum>).with_history(columns.saturating_mul(rows))
    }

    /// A bar at each x and y, from zero to z. Bars of several series in one place stand side by side.
    #[must_use]
    pub fn bars(data: impl IntoIterator<Item = impl Into<Datum>>) -> Self {
        Self::new(Kind::Bars, data)
    }

    /// Bars from a table: the number in row `y` and column `x`, counted from 0, stands at that x and y.
    /// Name them with [`Axis::with_categories`].
    #[must_use]
    pub fn bars_from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Number>>) -> Self {
        let mut bars = Self::bars(None::<Datum>);
        for (y, row) in rows.into_iter().enumerate() {
            bars.extend(row.into_iter().enumerate().map(|(x, z)| (x, y, z)));
        }
        bars
    }

    /// A surface over a grid, with a height for each x at the first y, then at the next, and so on.
    /// A gap leaves a hole.
    ///
    /// # Errors
    ///
    /// If there is not one height for each pair of an x and a y.
    pub fn surface(
        xs: impl IntoIterator<Item = impl Number>,
        ys: impl IntoIterator<Item = impl Number>,
        heights: impl IntoIterator<Item = impl Number>,
    ) -> Result<Self, MeshError> {
        let xs = collected(xs);
        let ys = collected(ys);
        let heights = collected(heights);
        MeshError::check_length("heights", heights.len(), xs.len().saturating_mul(ys.len()))?;
        let mut heights = heights.iter();
        Ok(Self::surface_from_fn(xs, ys, |_, _| heights.next().copied().unwrap_or(f64::NAN)))
    }

    /// A surface over a grid, at the height that a function of x and y gives.
    #[must_use]
    pub fn surface_from_fn(
        xs: impl IntoIterator<Item = impl Number>,
        ys: impl IntoIterator<Item = impl Number>,
        mut height: impl FnMut(f64, f64) -> f64,
    ) -> Self {
        let xs = collected(xs);
        let mut surface = Self::surface_from_points(xs.len(), None::<Datum>);
        for y in ys.into_iter().map(Number::to_f64) {
            surface.extend(xs.iter().map(|&x| [x, y, height(x, y)]));
        }
        surface
    }

    /// A surface through rows of `columns` points each, which need not lie on a grid. A row that is
    /// not whole is not drawn.
    #[must_use]
    pub fn surface_from_points(columns: usize, data: impl IntoIterator<Item = impl Into<Datum>>) -> Self {
        Self::new(Kind::Surface { columns: columns.max(1), is_wireframe: false }, data)
    }
}

impl fmt::Debug for Series {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Series");
        fields.field("kind", &self.kind).field("name", &self.name).field("len", &self.len()).finish_non_exhaustive()
    }
}
