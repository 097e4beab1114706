//! Whether a model is a sound solid, and where it is not.

mod crossings;
pub(crate) mod defect;
mod edges;
mod faces;
mod picture;
mod shells;
mod walls;

use std::fmt;

use self::crossings::Crossings;
use self::defect::{Defect, DefectKind};
use self::edges::Edges;
use self::faces::Faces;
use self::picture::Findings;
use self::shells::Shells;
use self::walls::ThinWalls;
use super::progress::{Progress, Result};
use super::surface::{Primitives, Surface};
use crate::model::Model;
use crate::model::provenance::Up;

/// What [`Inspector::check`](crate::inspect::Inspector::check) has found, in the file's coordinates and units.
///
/// Vertices that differ only by rounding are one. Parts close each other's open edges, but what is
/// closed with vertices of its own is judged by itself, so solids may touch. A slicer's negative volumes are
/// checked too.
///
/// ```
/// # use ratatui_viewport3d::inspect::DefectKind;
/// # use ratatui_viewport3d::{Inspector, Mesh, Model, Object, Viewport3D};
/// let sheet = Model::from(Mesh::new(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], &[[0, 1, 2]]).unwrap());
/// let report = Inspector::new().check(&sheet)?;
/// assert_eq!((report.open_edges, report.defects()[0].kind), (3, DefectKind::Hole));
///
/// let mut view = Viewport3D::new().with_model(report.faces_model());
/// view.scene_mut().add(Object::new(report.marks_model()).with_on_top(true));
/// # Ok::<(), ratatui_viewport3d::InspectError>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Report {
    /// Whether the triangles have an area, and every edge is shared by an even number of them.
    pub watertight: bool,
    /// Edges of only one triangle.
    pub open_edges: usize,
    /// Loops of open edges.
    pub holes: usize,
    /// Edges of three triangles or more.
    pub non_manifold_edges: usize,
    /// Edges along which both triangles run the same way, so that one of them faces inwards.
    pub misoriented_edges: usize,
    /// Triangles without an area, or with a NaN or infinite corner.
    pub degenerate_triangles: usize,
    /// Whether a closed shell has a negative volume, and is no cavity in another.
    pub inside_out: bool,
    /// Pairs of triangles of one shell that pass through each other, up to 200,000. Faces that only touch
    /// do not count.
    pub self_intersections: usize,
    /// Closed shells without a volume.
    pub empty_shells: usize,
    /// Places where a wall is thinner than [was asked for](crate::inspect::Inspector::with_min_wall); `None` if nothing
    /// was.
    pub thin_walls: Option<usize>,
    /// Sets of triangles that are joined by edges. More than one is no defect.
    pub shells: usize,
    /// Of the faces that look down by more than 45°, other than those on the lowest plane. It is no defect.
    pub overhang_area: f64,
    /// The sides of the box around the triangles.
    pub size: [f64; 3],
    defects: Vec<Defect>,
    omissions: Vec<String>,
    findings: Findings,
}

impl Report {
    pub(super) fn of(model: &Model, up: Up, min_wall: Option<f64>, progress: Progress) -> Result<Self> {
        let mut surface = Surface::of(model, Primitives::Triangles, progress.between(0.0, 0.1))?;
        let mut edges = Edges::after_welding(&mut surface, progress.between(0.1, 0.25))?;
        let mut shells = Shells::of(&surface, &mut edges, progress.between(0.25, 0.35))?;
        edges.open.retain(|edge| !surface.borders_lost_face(edge.ends));
        let faces = Faces::of(&surface, &shells, up, progress.between(0.35, 0.4))?;
        let walls_start = if min_wall.is_some() { 0.7 } else { 1.0 };
        let crossings = Crossings::of(&surface, &edges, &shells, progress.between(0.4, walls_start))?;
        let walls = min_wall.map(|least| ThinWalls::of(&surface, &shells, least, progress.between(walls_start, 1.0)));
        let walls = walls.transpose()?.unwrap_or_default();
        for shell in crossings.list.iter().filter_map(|crossing| shells.of_triangle[crossing.triangles[0] as usize]) {
            shells.list[shell as usize].has_doubtful_volume = true;
        }
        let mut omissions = model.omissions().to_vec();
        if crossings.is_cut_short {
            omissions.push("its faces are too dense or tangled for all to be searched for self-intersections".into());
        }
        if walls.is_cut_short {
            omissions.push("its faces are too dense for all to be searched for thin walls".into());
        }

        let mut defects = defect::along_edges(&surface, &edges.open, DefectKind::Hole);
        defects.extend(defect::along_edges(&surface, &edges.non_manifold, DefectKind::NonManifold));
        defects.extend(defect::along_edges(&surface, &edges.misoriented, DefectKind::Misoriented));
        let inside_out = shells.list.iter().filter(|shell| shell.is_inside_out);
        defects.extend(
            inside_out.map(|shell| Defect::new(DefectKind::InsideOut, shell.triangles, shell.bounds, &surface)),
        );
        defects.extend(defect::along_edges(&surface, &faces.degenerate, DefectKind::Degenerate));
        defects.extend(defect::at_crossings(&surface, &crossings.list));
        let empty = || shells.list.iter().filter(|shell| shell.is_empty(&surface));
        defects
            .extend(empty().map(|shell| Defect::new(DefectKind::EmptyShell, shell.triangles, shell.bounds, &surface)));
        let thin_walls = defect::at_thin_spots(&surface, &walls.spots);
        defects.extend_from_slice(&thin_walls);
        progress.report(1.0)?;
        Ok(Self {
            watertight: faces.has_area && edges.odd_triangles.is_empty(),
            open_edges: edges.open.len(),
            size: surface.printed_bounds().size().into(),
            holes: defects.iter().map(|defect| defect.holes).sum(),
            non_manifold_edges: edges.non_manifold.len(),
            misoriented_edges: edges.misoriented.len(),
            degenerate_triangles: faces.degenerate.len() + surface.not_finite,
            inside_out: shells.list.iter().any(|shell| shell.is_inside_out),
            self_intersections: crossings.list.len(),
            empty_shells: empty().count(),
            thin_walls: min_wall.and(Some(thin_walls.len())),
            shells: shells.list.len(),
            overhang_area: faces.overhang_area,
            defects,
            omissions,
            findings: Findings::new(model, surface, &edges, &shells, &faces, &crossings.list, &walls.spots),
        })
    }

    /// Whether it is watertight and has no defect. A model without triangles is not, and neither is one with
    /// [omissions](Self::omissions).
    #[must_use]
    pub fn is_sound(&self) -> bool {
        self.watertight && self.defects.is_empty() && self.degenerate_triangles == 0 && self.omissions.is_empty()
    }

    /// What could not be checked, such as the model's own [omissions](Model::omissions). All else in the report
    /// speaks only of the rest.
    #[must_use]
    pub fn omissions(&self) -> &[String] {
        &self.omissions
    }

    /// The places to look at, in the order of their kinds. Of those along edges, the largest come first.
    #[must_use]
    pub fn defects(&self) -> &[Defect] {
        &self.defects
    }

    /// The triangles, with a colour for each shell, for overhangs, thin walls and what is inside out. It takes the
    /// place of the model, and its [legend](crate::plot::ColorLegend) also explains [`Self::marks_model`].
    /// Each call builds it anew.
    #[must_use]
    pub fn faces_model(&self) -> Model {
        self.findings.faces_model()
    }

    /// The faulty edges and the self-intersections as lines, and the degenerate triangles as lines or points, to draw
    /// [on top](crate::Object::with_on_top). Each call builds it anew.
    #[must_use]
    pub fn marks_model(&self) -> Model {
        self.findings.marks_model()
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Report")
            .field("watertight", &self.watertight)
            .field("shells", &self.shells)
            .field("defects", &self.defects.len())
            .finish_non_exhaustive()
    }
}
