//! The viewport's settings, each with a getter, a setter and a builder.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::Viewport3D;
use super::text::ink::Paper;
use crate::cells::write::Writer;
use crate::color::{OptionalColor, Rgb};
use crate::material::fraction;
use crate::raster::options::{Coverage, Edges, Lod, Look, Options, Section, Shading, Sides};
use crate::scene::marks::checked_point_size;
use crate::screen::aspect::CellAspect;
use crate::screen::{ColorDepth, Glyphs, Quality, Screen};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Settings {
    pub screen: Screen,
    pub quality: Quality,
    pub background: Option<Rgb>,
    pub backdrop: Option<Rgb>,
    pub style: Style,
    pub low_bandwidth: bool,
    pub grid: bool,
    pub axes: bool,
    pub bounding_box: bool,
    pub dimensions: bool,
    pub fits_outliers: bool,
    pub fit_grows: bool,
    raster: Options,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            screen: Screen::default(),
            quality: Quality::default(),
            background: None,
            backdrop: None,
            style: Style::new(),
            low_bandwidth: false,
            grid: false,
            axes: false,
            bounding_box: false,
            dimensions: false,
            fits_outliers: false,
            fit_grows: false,
            raster: Options { occlusion: true, ..Options::default() },
        }
    }
}

impl Settings {
    /// What the scene is seen against, as far as is known.
    pub fn behind(&self) -> Option<Rgb> {
        self.background.or(self.painted()).or(self.screen.backdrop())
    }

    /// What the app, or the style, has painted behind the pane.
    pub fn painted(&self) -> Option<Rgb> {
        self.style.bg.and_then(OptionalColor::into_rgb).or(self.backdrop)
    }

    /// The width of some cells over their height, in true lengths.
    pub fn shape_of(&self, cells: Rect) -> f64 {
        let aspect = f64::from(self.screen.cell_aspect().height_over_width());
        f64::from(cells.width) / (f64::from(cells.height) * aspect)
    }

    /// The screen that cells are made for.
    pub fn cell_screen(&self) -> Screen {
        self.screen.without_pixels().with_backdrop(self.painted().or(self.screen.backdrop()))
    }

    pub(super) fn paper<'a>(&self, writer: &'a Writer) -> Paper<'a> {
        // The terminal's own text colour may not show on a background.
        let default_ink = self.style.fg.or(self.background.map(|background| background.ink().into()));
        Paper { writer, behind: self.behind(), default_ink }
    }

    pub fn raster_options(&self) -> Options {
        let point_size = checked_point_size(self.raster.point_size);
        Options { backdrop: self.behind().unwrap_or(Rgb::LIKELY_BACKDROP), point_size, ..self.raster }
    }
}

/// The parts of the [`Screen`] that builders have chosen one by one.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ScreenChoices {
    glyphs: Option<Glyphs>,
    cell_aspect: Option<CellAspect>,
    color_depth: Option<ColorDepth>,
}

/// # The terminal
impl Viewport3D {
    /// The value that [`Self::set_screen`] sets.
    #[must_use]
    pub fn screen(&self) -> Screen {
        self.settings.screen
    }

    /// Sets all that depends on the terminal at once: cell aspect, glyphs and colours.
    pub fn set_screen(&mut self, screen: Screen) {
        self.settings.screen = screen;
        self.screen_choices = ScreenChoices::default();
    }

    /// Like [`Self::set_screen`], for chaining. What [`Self::with_glyphs`], [`Self::with_cell_aspect`] and
    /// [`Self::with_color_depth`] choose stays, whichever comes first.
    #[must_use]
    pub fn with_screen(mut self, screen: Screen) -> Self {
        let ScreenChoices { glyphs, cell_aspect, color_depth } = self.screen_choices;
        self.settings.screen = screen
            .with_glyphs(glyphs.unwrap_or(screen.glyphs()))
            .with_cell_aspect(cell_aspect.unwrap_or(screen.cell_aspect()))
            .with_color_depth(color_depth.unwrap_or(screen.color_depth()));
        self
    }

    /// Sets the glyph set, for chaining.
    #[must_use]
    pub fn with_glyphs(mut self, glyphs: Glyphs) -> Self {
        self.screen_choices.glyphs = Some(glyphs);
        self.settings.screen = self.settings.screen.with_glyphs(glyphs);
        self
    }

    /// Sets the shape of a cell, for chaining.
    #[must_use]
    pub fn with_cell_aspect(mut self, cell_aspect: CellAspect) -> Self {
        self.screen_choices.cell_aspect = Some(cell_aspect);
        self.settings.screen = self.settings.screen.with_cell_aspect(cell_aspect);
        self
    }

    /// Sets how many colours are used, for chaining.
    #[must_use]
    pub fn with_color_depth(mut self, color_depth: ColorDepth) -> Self {
        self.screen_choices.color_depth = Some(color_depth);
        self.settings.screen = self.settings.screen.with_color_depth(color_depth);
        self
    }
}

/// A section of the viewport's page, with a getter, a setter and a builder for each setting.
macro_rules! settings {
    ($title:literal $(
        $(#[$doc:meta])*
        $get:ident, $set:ident, $with:ident: $type:ty $(where $argument:ty, $convert:ident)? = $($field:ident).+;
    )+) => {
        #[doc = concat!("# ", $title)]
        impl Viewport3D {$(
            $(#[$doc])*
            pub fn $set(&mut self, $get: settings!(@argument $type $(, $argument)?)) {
                self.settings.$($field).+ = $get$(.$convert())?;
            }

            #[doc = concat!("Like [`Self::", stringify!($set), "`], for chaining.")]
            #[must_use]
            pub fn $with(mut self, $get: settings!(@argument $type $(, $argument)?)) -> Self {
                self.$set($get);
                self
            }

            #[doc = concat!("The value that [`Self::", stringify!($set), "`] sets.")]
            #[must_use]
            pub fn $get(&self) -> $type {
                self.settings.$($field).+
            }
        )+}
    };
    (@argument $type:ty) => { $type };
    (@argument $type:ty, $argument:ty) => { $argument };
}

settings! {
    "The look of surfaces"
    /// Sets what is drawn of each mesh.
    shading, set_shading, with_shading: Shading = raster.shading;
    /// Sets the style of lit surfaces.
    look, set_look, with_look: Look = raster.look;
    /// Sets the lines drawn over shaded surfaces.
    edges, set_edges, with_edges: Edges = raster.edges;
    /// Sets whether hollows are shaded (ambient occlusion). It is on at first.
    occlusion, set_occlusion, with_occlusion: bool = raster.occlusion;
    /// Sets whether the brightest directional light casts shadows, on surfaces and on the ground under
    /// the [grid](Self::set_grid). It is off at first. Lines, points and see-through surfaces
    /// neither cast nor take any.
    shadows, set_shadows, with_shadows: bool = raster.shadows;
    /// Sets the diameter of points: in pixels of an [image](Self::render_image), and otherwise in
    /// eighths of a cell's width, up to 64. With `None`, as at first, it follows each cloud's density.
    point_size, set_point_size, with_point_size: Option<f32> where impl Into<Option<f32>>, into = raster.point_size;
    /// Sets which sides of a triangle are drawn.
    sides, set_sides, with_sides: Sides = raster.sides;
    /// Cuts the scene open at a plane, or stops doing so. Where it passes through a closed, opaque
    /// solid, the cut has a hatched cap in the solid's colour.
    section, set_section, with_section: Option<Section> where impl Into<Option<Section>>, into = raster.section;
}

/// # Fog
impl Viewport3D {
    /// Sets how far the back of the fitted scene fades into what is behind the pane, from 0, as at first, to 1. Depth fog
    /// sorts a dense scene into near and far; 0.8 suits a molecule. Guides and see-through surfaces take none.
    pub fn set_fog(&mut self, fog: f32) {
        self.settings.raster.fog = fraction(fog, self.fog());
    }

    /// Like [`Self::set_fog`], for chaining.
    #[must_use]
    pub fn with_fog(mut self, fog: f32) -> Self {
        self.set_fog(fog);
        self
    }

    /// The value that [`Self::set_fog`] sets.
    #[must_use]
    pub fn fog(&self) -> f32 {
        self.settings.raster.fog
    }
}

settings! {
    "Behind the scene"
    /// Fills the pane with a colour or, with `None`, leaves uncovered cells as they are.
    background, set_background, with_background: Option<Rgb> where impl OptionalColor, into_rgb = background;
    /// States the colour that the app has painted behind the pane, in place of the
    /// [terminal's](Screen::with_backdrop). It is not painted again, but edges, lines and
    /// see-through surfaces blend with it, and on a light one lines and dots turn dark.
    backdrop, set_backdrop, with_backdrop: Option<Rgb> where impl OptionalColor, into_rgb = backdrop;
}

settings! {
    "Guides"
    /// Shows a ground grid under the fitted scene, with the size of its squares in a corner.
    /// That has a unit if the scene's first model states one.
    grid, set_grid, with_grid: bool = grid;
    /// Shows the directions of the world's axes in the lower left corner.
    axes, set_axes, with_axes: bool = axes;
    /// Shows a box, along the world's axes, around all visible objects.
    bounding_box, set_bounding_box, with_bounding_box: bool = bounding_box;
    /// Shows the scene's size along each of the world's axes, on dimension lines. The fit leaves room for
    /// them. If the scene's first model states a unit, the sizes are in its [`Unit::for_reading`](crate::model::Unit::for_reading).
    dimensions, set_dimensions, with_dimensions: bool = dimensions;
}

settings! {
    "Cost and quality"
    /// Sets how finely each cell is sampled.
    quality, set_quality, with_quality: Quality = quality;
    /// Sets which samples a triangle fills.
    coverage, set_coverage, with_coverage: Coverage = raster.coverage;
    /// Sets whether detail levels are used.
    lod, set_lod, with_lod: Lod = raster.lod;
    /// Sends far fewer bytes while the scene moves, at a small cost in accuracy, for ssh.
    /// Cells then depend on the frames before them, until frames without a change make them
    /// exact again, a thousand at a time: see [`Self::needs_redraw`]. It applies to block glyphs, which
    /// also stand in for [`Glyphs::Pixels`] until then.
    low_bandwidth, set_low_bandwidth, with_low_bandwidth: bool = low_bandwidth;
    /// Shares each frame among rayon's threads, for large panes and pixels. The cells are the
    /// same as with one thread. It does nothing without the `threads` feature.
    parallel, set_parallel, with_parallel: bool = raster.parallel;
}
