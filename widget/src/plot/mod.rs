//! 3D charts.
//!
//! A [`Plot3D`] draws [series](Series) of data, in their own units, in a box with three [axes](Axis). ratatui has an `Axis`
//! too, so in a file with both, import this module and write `plot::Axis`.
//!
//! ```
//! use ratatui::widgets::Axis;
//! use ratatui_viewport3d::plot::{self, Plot3D, Series};
//!
//! let flat = Axis::default().title("time");
//! let chart = Plot3D::new()
//!     .with_axes([plot::Axis::new("day"), plot::Axis::new("rack"), plot::Axis::log("requests")])
//!     .with_series(Series::bars_from_rows([[120, 40_000], [15, 700_000]]));
//! ```

// Each module imports only from those in the groups above it.
pub(crate) mod datum;

pub(crate) mod axis;

mod controls;
mod paint;

mod mesh_cache;
mod walls;

pub(crate) mod series;

pub(crate) mod hit;
mod shapes;

mod mapping;

mod symbols;
mod tooltip;

pub(crate) mod legend;

mod render;

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use glam::{DVec3, Vec3};
use ratatui_core::style::{Style, Styled};
use ratatui_widgets::block::Block;

pub use self::axis::Axis;
use self::axis::scale::Zoom;
pub use self::datum::Datum;
pub use self::hit::PlotHit;
use self::hit::Pointer;
pub use self::legend::color_legend::ColorLegend;
use self::mapping::Mapping;
use self::render::Stage;
pub use self::series::Series;
use crate::basics::locked::Locked;
use crate::camera::{Camera, Projection};
use crate::model::provenance::Up;
use crate::raster::options::Lod;
use crate::scene::light::Light;
use crate::screen::Screen;
use crate::viewport::Viewport3D;
use crate::viewport::render::InBlock;

/// The first yaw and pitch. From there both edges of the floor have room for ticks.
const HOME: (f64, f64) = (35f64.to_radians(), 24f64.to_radians());
/// Mostly from all around, so that a surface's colours stay near those of its colour bar.
const AMBIENT: f32 = 0.42;
const KEY_LIGHT: ([f32; 3], f32) = ([-0.55, 0.7, 0.45], 0.62);

/// A 3D chart: [series](Series) of points, lines, surfaces and bars, with axes, a legend and colour
/// bars. Keep one for as long as the pane lives, and draw it by reference. Its z points up.
///
/// ```
/// use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// use ratatui_viewport3d::{Plot3D, Series};
///
/// let mut chart = Plot3D::new()
///     .with_axes(["time (s)", "depth (m)", "pH"])
///     .with_series(Series::scatter([[0.0, 5.0, 7.9], [60.0, 20.0, 7.6]]).with_name("probes"));
/// let mut buffer = Buffer::empty(Rect::new(0, 0, 60, 20));
///
/// // Each frame. In an app: `frame.render_widget(&chart, area)`.
/// chart.push(0, [120.0, 35.0, 7.4]);
/// chart.render(buffer.area, &mut buffer);
/// ```
pub struct Plot3D {
    view: Viewport3D,
    axes: [Axis; 3],
    series: Vec<Series>,
    zoom: Zoom,
    proportions: Option<DVec3>,
    has_legend: bool,
    has_tooltip: bool,
    pointer: Pointer,
    /// A frame holds this lock throughout, and takes the viewport's inside it.
    stage: Locked<Stage>,
}

impl Default for Plot3D {
    fn default() -> Self {
        let mut view = Viewport3D::new().with_lod(Lod::Off).with_occlusion(false);
        view.camera_mut().set_up(Up::Z).set_projection(Projection::Orthographic).set_home(HOME);
        let key_light = Light::directional(KEY_LIGHT.0, KEY_LIGHT.1).following_camera();
        view.scene_mut().set_lights([Light::ambient(AMBIENT), key_light]);
        Self {
            view,
            axes: ["x", "y", "z"].map(Axis::new),
            series: Vec::new(),
            zoom: Zoom::WHOLE,
            proportions: None,
            has_legend: true,
            has_tooltip: true,
            pointer: Pointer::default(),
            stage: Locked::default(),
        }
    }
}

/// # Data and axes
impl Plot3D {
    /// An empty chart.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Like [`Self::add_series`], for chaining.
    #[must_use]
    pub fn with_series(mut self, series: Series) -> Self {
        self.add_series(series);
        self
    }

    /// Adds a series, and returns its number. The first is 0.
    pub fn add_series(&mut self, series: Series) -> usize {
        self.touch();
        self.series.push(series);
        self.series.len() - 1
    }

    /// Replaces all series, and clears the selection.
    pub fn set_series(&mut self, series: impl IntoIterator<Item = Series>) {
        self.series = series.into_iter().collect();
        self.pointer = Pointer::default();
        self.touch();
        self.stage.lock().objects.clear();
    }

    /// All series, by their numbers.
    #[must_use]
    pub fn series(&self) -> &[Series] {
        &self.series
    }

    /// The same, to change or replace one.
    pub fn series_mut(&mut self) -> &mut [Series] {
        self.touch();
        &mut self.series
    }

    /// [Adds a datum](Series::push) to the series with this number, if there is one.
    pub fn push(&mut self, series: usize, datum: impl Into<Datum>) {
        self.extend(series, [datum]);
    }

    /// Like [`Self::push`], for several.
    pub fn extend(&mut self, series: usize, data: impl IntoIterator<Item = impl Into<Datum>>) {
        if let Some(series) = self.series_mut().get_mut(series) {
            series.extend(data);
        }
    }

    /// Sets the x, y and z axes, from titles or from [`Axis`] values.
    #[must_use]
    pub fn with_axes(mut self, axes: [impl Into<Axis>; 3]) -> Self {
        *self.axes_mut() = axes.map(Into::into);
        self
    }

    /// The x, y and z axes.
    #[must_use]
    pub fn axes(&self) -> &[Axis; 3] {
        &self.axes
    }

    /// The same, to change.
    pub fn axes_mut(&mut self) -> &mut [Axis; 3] {
        self.touch();
        &mut self.axes
    }

    /// The values at the ends of x, y and z: those that are fixed, or round ones that hold the data as it is
    /// now. A [zoom](Self::handle_input) narrows them.
    #[must_use]
    pub fn ranges(&self) -> [RangeInclusive<f64>; 3] {
        Mapping::new(&self.series, &self.axes, self.zoom, self.theme()).scales.0.map(|scale| scale.range())
    }

    fn touch(&mut self) {
        self.stage.lock().mapping = None;
    }
}

/// # The look
impl Plot3D {
    /// Like [`Self::set_proportions`], for chaining.
    #[must_use]
    pub fn with_proportions(mut self, lengths: impl Into<Option<[f32; 3]>>) -> Self {
        self.set_proportions(lengths);
        self
    }

    /// Sets how long the three axes are drawn, relative to each other. With `None`, as at first, or a
    /// length that is not positive, the floor is square and the height suits the pane.
    pub fn set_proportions(&mut self, lengths: impl Into<Option<[f32; 3]>>) {
        let lengths = lengths.into().filter(|lengths| lengths.iter().all(|length| length.is_normal() && *length > 0.0));
        self.proportions = lengths.map(|lengths| Vec3::from(lengths).as_dvec3());
        self.touch();
    }

    /// The value that [`Self::set_proportions`] sets.
    #[must_use]
    pub fn proportions(&self) -> Option<[f32; 3]> {
        self.proportions.map(|lengths| lengths.as_vec3().into())
    }

    /// Like [`Self::set_legend`], for chaining.
    #[must_use]
    pub fn with_legend(mut self, legend: bool) -> Self {
        self.set_legend(legend);
        self
    }

    /// Sets whether the names of the series and their colour bars are shown, as they are at first.
    pub fn set_legend(&mut self, legend: bool) {
        self.has_legend = legend;
        self.touch();
    }

    /// The value that [`Self::set_legend`] sets.
    #[must_use]
    pub fn legend(&self) -> bool {
        self.has_legend
    }

    /// Like [`Self::set_tooltip`], for chaining.
    #[must_use]
    pub fn with_tooltip(mut self, tooltip: bool) -> Self {
        self.set_tooltip(tooltip);
        self
    }

    /// Sets whether the [hovered](Self::hovered) or [selected](Self::selected) datum shows its values, as it does at first.
    pub fn set_tooltip(&mut self, tooltip: bool) {
        self.has_tooltip = tooltip;
        self.touch();
    }

    /// The value that [`Self::set_tooltip`] sets.
    #[must_use]
    pub fn tooltip(&self) -> bool {
        self.has_tooltip
    }
}

/// # The viewport that draws it
impl Plot3D {
    /// The viewport, with its settings and its camera. Ask the chart, not this, whether it
    /// [needs a frame](Self::needs_redraw). Only the chart draws the series: the viewport's own panes and images lack them.
    #[must_use]
    pub fn viewport(&self) -> &Viewport3D {
        &self.view
    }

    /// The same, to change. Objects in its scene are drawn among the series, in the units of the axes; along a
    /// logarithmic one, in powers of ten. They neither widen the ranges nor are cut off at them.
    pub fn viewport_mut(&mut self) -> &mut Viewport3D {
        &mut self.view
    }

    /// Like [`Self::set_screen`], for chaining.
    #[must_use]
    pub fn with_screen(mut self, screen: Screen) -> Self {
        self.view = self.view.with_screen(screen);
        self
    }

    /// Sets all that depends on the terminal at once: cell aspect, glyphs and colours.
    pub fn set_screen(&mut self, screen: Screen) {
        self.view.set_screen(screen);
    }

    /// Like [`Self::set_block`], for chaining.
    #[must_use]
    pub fn with_block(mut self, block: Block<'static>) -> Self {
        self.set_block(block);
        self
    }

    /// Draws inside `block` or, with `None`, in the whole area.
    pub fn set_block(&mut self, block: impl Into<Option<Block<'static>>>) {
        self.view.set_block(block);
    }

    /// The chart as a widget inside a block that may borrow its titles.
    pub fn in_block<'a>(&'a self, block: Block<'a>) -> InBlock<'a, &'a Self> {
        InBlock { widget: self, block }
    }

    /// Sets the [style](Styled) of the whole area, for chaining.
    #[must_use]
    pub fn with_style(mut self, style: impl Into<Style>) -> Self {
        self.view = self.view.with_style(style);
        self
    }

    /// The camera. It is orthographic at first, so that equal steps look equal.
    #[must_use]
    pub fn camera(&self) -> &Camera {
        self.view.camera()
    }

    /// The camera, to move. A [state](Camera::state) brings its up axis along, and a chart's is z.
    pub fn camera_mut(&mut self) -> &mut Camera {
        self.view.camera_mut()
    }

    /// Says that the chart is off the screen, until it is drawn again. See [`Viewport3D::hide`].
    pub fn hide(&mut self) {
        self.view.hide();
    }

    /// Lets time pass for the camera's spin and glides.
    pub fn advance(&mut self, elapsed: Duration) {
        self.view.advance(elapsed);
    }
}

/// As for a [viewport](Viewport3D): the style lies under the whole area, and text takes its foreground.
impl Styled for Plot3D {
    type Item = Self;

    fn style(&self) -> Style {
        Styled::style(&self.view)
    }

    fn set_style<S: Into<Style>>(self, style: S) -> Self {
        self.with_style(style)
    }
}

/// The clone has the same data, camera and settings, has drawn nothing yet, and has no selection.
impl Clone for Plot3D {
    fn clone(&self) -> Self {
        Self {
            view: self.view.clone(),
            axes: self.axes.clone(),
            series: self.series.clone(),
            pointer: Pointer::default(),
            stage: Locked::default(),
            ..*self
        }
    }
}

impl fmt::Debug for Plot3D {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Plot3D").field("axes", &self.axes).field("series", &self.series).finish_non_exhaustive()
    }
}
