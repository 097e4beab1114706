//! Faulty edges that touch each other, gathered into one place to look at.

use glam::DVec3;

use super::crossings::Crossing;
use super::edges::Edge;
use crate::basics::choice::choice;
use crate::basics::sort;
use crate::bounds::Bounds;
use crate::color::Rgb;
use crate::inspect::surface::Surface;
use crate::inspect::triangle::vector_area;
use crate::mesh::topology::disjoint_sets::DisjointSets;

choice! {
    /// What is wrong at a [`Defect`].
    ///
    /// ```
    /// # use ratatui_viewport3d::inspect::DefectKind;
    /// # use ratatui::style::Stylize;
    /// let key: Vec<_> = DefectKind::ALL.iter().map(|kind| kind.name().fg(kind.color())).collect();
    /// ```
    DefectKind {
        /// Edges that have only one triangle.
        Hole = "hole",
        /// Edges that three triangles or more share.
        NonManifold = "non-manifold",
        /// Edges between a triangle that faces outwards and one that faces inwards.
        Misoriented = "misoriented",
        /// A closed shell whose faces all look inwards.
        InsideOut = "inside out",
        /// Triangles without an area.
        Degenerate = "degenerate",
        /// Triangles of one shell that pass through each other.
        SelfIntersection = "self-intersection",
        /// A closed shell without a volume.
        EmptyShell = "empty shell",
    }
}

impl DefectKind {
    /// The colour that a [`Report`](crate::inspect::Report)'s models give it.
    #[must_use]
    pub const fn color(self) -> Rgb {
        match self {
            Self::Hole => Rgb(255, 48, 64),
            Self::NonManifold => Rgb(255, 64, 230),
            Self::Misoriented => Rgb(0, 176, 255),
            Self::InsideOut => Rgb(150, 104, 240),
            Self::Degenerate => Rgb(32, 208, 96),
            Self::SelfIntersection => Rgb(255, 236, 0),
            Self::EmptyShell => Rgb(0, 150, 140),
        }
    }
}

/// One faulty place of a model, in its file's coordinates. See [`Report::defects`](crate::inspect::Report::defects).
///
/// ```
/// # use ratatui_viewport3d::inspect::DefectKind;
/// # use ratatui_viewport3d::{Inspector, Mesh};
/// let report = Inspector::new().check(&Mesh::plane(2.0, 2.0).into())?;
/// let rim = report.defects()[0];
/// assert_eq!((rim.kind, rim.size), (DefectKind::Hole, [2.0, 0.0, 2.0]));
/// # Ok::<(), ratatui_viewport3d::InspectError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Defect {
    /// What is wrong.
    pub kind: DefectKind,
    /// How many edges it has or, if it is inside out, empty or degenerate, how many triangles. For a
    /// self-intersection it counts pairs of them.
    pub count: usize,
    /// How many loops its edges make, if it is a hole. Holes that touch are one defect, and the open edges
    /// of a fin make none.
    pub holes: usize,
    /// The middle of the box around it.
    pub center: [f64; 3],
    /// The sides of that box.
    pub size: [f64; 3],
    /// The unit direction from it toward an eye that is likely to see it.
    pub facing: [f32; 3],
}

impl Defect {
    /// It faces away from the middle of the model.
    pub(super) fn new(kind: DefectKind, count: usize, bounds: Bounds, surface: &Surface) -> Self {
        let facing = (bounds.center() - surface.bounds.center()).normalize_or(DVec3::ONE.normalize()).as_vec3().into();
        Self { kind, count, holes: 0, center: bounds.center().into(), size: bounds.size().into(), facing }
    }
}

/// Edges that hang together.
#[derive(Default)]
struct Chain {
    edges: usize,
    loops: usize,
    bounds: Bounds,
    /// The sum of the unit normals of the triangles beside it.
    normals: DVec3,
    /// Of the face that would close it.
    lid: DVec3,
}

/// A defect for each chain of `edges`, the largest first.
pub(super) fn along_edges(surface: &Surface, edges: &[Edge], kind: DefectKind) -> Vec<Defect> {
    if edges.is_empty() {
        return Vec::new();
    }
    let mut joined = DisjointSets::new(surface.positions.len());
    let join = |&Edge { ends: [from, to], .. }| {
        let closes_a_loop = joined.root(from) == joined.root(to);
        joined.join(from, to);
        closes_a_loop
    };
    let closes_a_loop: Vec<bool> = edges.iter().map(join).collect();
    let mut chains = Vec::new();
    let mut chain_of_root = vec![None; surface.positions.len()];
    for (edge, closes_a_loop) in edges.iter().zip(closes_a_loop) {
        let root = joined.root(edge.ends[0]);
        let number = *chain_of_root[root as usize].get_or_insert_with(|| {
            chains.push(Chain::default());
            chains.len() as u32 - 1
        });
        let chain = &mut chains[number as usize];
        let [from, to] = edge.ends.map(|end| surface.positions[end as usize]);
        chain.edges += 1;
        chain.loops += usize::from(closes_a_loop);
        chain.bounds = chain.bounds.union(Bounds::around([from, to]));
        chain.normals += vector_area(surface.corners(surface.triangles[edge.triangle as usize])).normalize_or_zero();
        chain.lid += vector_area([surface.positions[root as usize], to, from]);
    }
    sort::by_key(&mut chains, |chain| sort::falling(chain.bounds.radius()));
    let defect = |chain: Chain| {
        let defect = Defect::new(kind, chain.edges, chain.bounds, surface);
        if kind != DefectKind::Hole {
            return defect;
        }
        // Around the mouth of a tube the normals cancel, and only the lid tells where it faces.
        let facing = if chain.normals.length() > chain.edges as f64 / 2.0 { chain.normals } else { chain.lid };
        let facing = facing.try_normalize().map_or(defect.facing, |facing| facing.as_vec3().into());
        Defect { holes: chain.loops, facing, ..defect }
    };
    chains.into_iter().map(defect).collect()
}

/// A defect for each set of crossings whose triangles have vertices in common, the largest first.
pub(super) fn at_crossings(surface: &Surface, crossings: &[Crossing]) -> Vec<Defect> {
    let vertices = |crossing: &Crossing| crossing.triangles.map(|triangle| surface.triangles[triangle as usize]);
    let mut joined = DisjointSets::new(if crossings.is_empty() { 0 } else { surface.positions.len() });
    for vertices in crossings.iter().map(vertices) {
        vertices.as_flattened().iter().for_each(|&vertex| joined.join(vertices[0][0], vertex));
    }
    let mut by_root = Vec::with_capacity(crossings.len());
    for crossing in crossings {
        by_root.push((joined.root(vertices(crossing)[0][0]), Bounds::around(crossing.ends)));
    }
    sort::by_key(&mut by_root, |&(root, _)| root.into());
    let mut places = Vec::new();
    for members in by_root.chunk_by(|a, b| a.0 == b.0) {
        places.push((members.len(), members.iter().fold(Bounds::EMPTY, |all, &(_, one)| all.union(one))));
    }
    sort::by_key(&mut places, |(_, bounds)| sort::falling(bounds.radius()));
    let defect = |&(count, bounds): &(usize, Bounds)| Defect::new(DefectKind::SelfIntersection, count, bounds, surface);
    places.iter().map(defect).collect()
}
