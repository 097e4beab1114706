//! The choices that decide what the samples look like.

use glam::{DVec3, DVec4};

use crate::basics::choice::choice;
use crate::color::Rgb;
use crate::numbers::{Point, vector};

choice! {
    /// What is drawn of a mesh.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Shading, Viewport3D};
    /// let view = Viewport3D::new().with_shading(Shading::Wireframe);
    /// ```
    #[derive(Default)]
    Shading {
        /// Lit surfaces, smooth except at creases.
        #[default]
        Smooth = "smooth",
        /// Lit surfaces, with each triangle flat.
        Flat = "flat",
        /// Base colour and texture only.
        Unlit = "unlit",
        /// The direction of the surface: right is red, up is green, toward the viewer is blue.
        Normals = "normals",
        /// Polygon edges with hidden lines removed; only creases and contours where they
        /// would be too dense to tell apart.
        Wireframe = "wireframe",
        /// The vertices.
        Points = "points",
    }
}

choice! {
    /// The style of lit surfaces.
    ///
    /// ```
    /// # use ratatui_viewport3d::viewport::Look;
    /// # use ratatui_viewport3d::Viewport3D;
    /// let view = Viewport3D::new().with_look(Look::Toon);
    /// ```
    #[derive(Default)]
    Look {
        /// The model's own materials.
        #[default]
        Studio = "studio",
        /// One matte colour with deep cavities, to judge shape alone.
        Clay = "clay",
        /// Bands of light, and outlines.
        Toon = "toon",
        /// See-through, brightest where a surface turns away.
        XRay = "x-ray",
    }
}

choice! {
    /// Lines drawn over shaded surfaces.
    ///
    /// ```
    /// # use ratatui_viewport3d::viewport::Edges;
    /// # use ratatui_viewport3d::Viewport3D;
    /// let view = Viewport3D::new().with_edges(Edges::Outlines);
    /// ```
    #[derive(Default)]
    Edges {
        /// None.
        #[default]
        None = "none",
        /// Creases and silhouettes.
        Outlines = "outlines",
        /// The edges that [`Shading::Wireframe`] shows.
        Polygons = "polygons",
    }
}

choice! {
    /// Which samples a triangle fills.
    ///
    /// ```
    /// # use ratatui_viewport3d::viewport::Coverage;
    /// # use ratatui_viewport3d::Viewport3D;
    /// let icon = Viewport3D::new().with_coverage(Coverage::Inclusive);
    /// ```
    #[derive(Default)]
    Coverage {
        /// Those whose centre is inside it, by the top-left rule.
        #[default]
        Exact = "exact",
        /// Each row between the Bresenham outlines of its edges, outline included, at one sample
        /// for each dot of a glyph. Wires and thin parts then show in a tiny pane.
        Inclusive = "inclusive",
    }
}

choice! {
    /// Which sides of a triangle are drawn.
    ///
    /// ```
    /// # use ratatui_viewport3d::viewport::Sides;
    /// # use ratatui_viewport3d::Viewport3D;
    /// let view = Viewport3D::new().with_sides(Sides::Front);
    /// ```
    #[derive(Default)]
    Sides {
        /// Both, since many files are wound inconsistently, unless the material is
        /// [single-sided](crate::Material::with_double_sided). Of two faces that lie back to back,
        /// the one toward the eye shows.
        #[default]
        Both = "both",
        /// Only the side from which its corners run anticlockwise.
        Front = "front",
    }
}

choice! {
    /// Whether coarser copies of large meshes stand in where the difference would not show.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Lod, Viewport3D};
    /// let exact = Viewport3D::new().with_lod(Lod::Off);
    /// ```
    #[derive(Default)]
    Lod {
        /// The level is chosen by its error on the screen.
        #[default]
        Auto = "auto",
        /// Every triangle and point is drawn.
        Off = "off",
    }
}

/// A plane that cuts the scene open.
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Section, Viewport3D};
/// let lower_half = Viewport3D::new().with_model(Mesh::torus(1.0, 0.4)).with_section(Section::new([0.0; 3], [0.0, 1.0, 0.0]));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Section(pub(crate) DVec4);

impl Section {
    /// Cuts at the plane through `point`, and removes the side that `removed_side` points to.
    /// With a zero direction, or a NaN or infinite number, it removes nothing.
    #[must_use]
    pub fn new<A, B>(point: impl Point<A>, removed_side: impl Point<B>) -> Self {
        let [point, normal] = [vector(point).as_dvec3(), vector(removed_side).as_dvec3()];
        // Positive on the side that stays.
        let plane = (-normal).extend(normal.dot(point)) / normal.length();
        Self(if plane.is_finite() { plane } else { DVec4::W })
    }

    /// The same plane, moved toward the removed side by a distance that may be negative. It is in
    /// double precision, which map coordinates need. NaN and infinite distances are ignored.
    ///
    /// ```
    /// # use ratatui_viewport3d::Section;
    /// let below_two = Section::new([0.0; 3], [0.0, 0.0, 1.0]).moved_by(2.0);
    /// assert_eq!(below_two, Section::new([0.0, 0.0, 2.0], [0.0, 0.0, 1.0]));
    /// ```
    #[must_use]
    pub fn moved_by(self, distance: f64) -> Self {
        if distance.is_finite() && self.0 != DVec4::W { Self(self.0 + DVec4::W * distance) } else { self }
    }

    /// Positive on the side that stays.
    #[inline]
    pub(crate) fn distance(&self, point: DVec3) -> f64 {
        self.0.dot(point.extend(1.0))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Options {
    pub shading: Shading,
    pub look: Look,
    pub edges: Edges,
    pub coverage: Coverage,
    pub sides: Sides,
    pub lod: Lod,
    pub section: Option<Section>,
    pub occlusion: bool,
    pub shadows: bool,
    pub fog: f32,
    pub point_size: Option<f32>,
    /// What lies behind see-through surfaces.
    pub backdrop: Rgb,
    pub parallel: bool,
}

impl Options {
    pub fn is_lit(&self) -> bool {
        match self.shading {
            Shading::Smooth | Shading::Flat => true,
            Shading::Unlit | Shading::Normals | Shading::Wireframe | Shading::Points => false,
        }
    }

    pub fn has_look(&self, look: Look) -> bool {
        self.is_lit() && self.look == look
    }

    pub fn has_shadows(&self) -> bool {
        self.shadows && self.is_lit() && self.look != Look::XRay
    }

    pub fn has_outlines(&self) -> bool {
        self.edges == Edges::Outlines || self.has_look(Look::Toon)
    }
}
