//! Faulty edges that touch each other, gathered into one place to look at.

use glam::DVec3;

use super::crossings::Crossing;
use super::edges::Edge;
use super::walls::ThinSpot;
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
        /// Triangles of a wall that is thinner than [was asked for](crate::inspect::Inspector::with_min_wall).
        ThinWall = "thin wall",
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
            Self::ThinWall => Rgb(255, 110, 150),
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
    /// How many edges it has or, if it is inside out, empty, degenerate or thin, how many triangles. For a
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
    /// Of a thin wall, where it is thinnest. It is 0 if the wall tapers to an edge.
    pub thickness: Option<f64>,
    /// Where that is. The middle of the box may lie off a wall that bends.
    pub thinnest_point: Option<[f64; 3]>,
}

impl Defect {
    /// It faces away from the middle of the model.
    pub(super) fn new(kind: DefectKind, count: usize, bounds: Bounds, surface: &Surface) -> Self {
        let facing = (bounds.center() - surface.bounds.center()).normalize_or(DVec3::ONE.normalize()).as_vec3().into();
        Self {
            kind,
            count,
            holes: 0,
            center: bounds.center().into(),
            size: bounds.size().into(),
            facing,
            thickness: None,
            thinnest_point: None,
        }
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
    let pairs: Vec<_> = crossings.iter().map(|crossing| (crossing.triangles, Bounds::around(crossing.ends))).collect();
    let defect =
        |(members, bounds): (Vec<usize>, _)| Defect::new(DefectKind::SelfIntersection, members.len(), bounds, surface);
    gathered(surface, &pairs).into_iter().map(defect).collect()
}

/// The same for thin spots, the thinnest first.
pub(super) fn at_thin_spots(surface: &Surface, spots: &[ThinSpot]) -> Vec<Defect> {
    let pairs: Vec<_> = spots.iter().map(|spot| (spot.triangles, spot.bounds)).collect();
    let defect = |(members, bounds): (Vec<usize>, _)| {
        let thinnest = members.iter().map(|&member| &spots[member]).min_by(|a, b| a.thickness.total_cmp(&b.thickness));
        Defect {
            thickness: thinnest.map(|spot| spot.thickness),
            thinnest_point: thinnest.map(|spot| spot.point.into()),
            ..Defect::new(DefectKind::ThinWall, members.len(), bounds, surface)
        }
    };
    let mut defects: Vec<Defect> = gathered(surface, &pairs).into_iter().map(defect).collect();
    sort::by_key(&mut defects, |defect| sort::rising(defect.thickness.unwrap_or(0.0)));
    defects
}

/// The numbers of the pairs of triangles that hang together by their vertices, with the box round each set.
fn gathered(surface: &Surface, pairs: &[([u32; 2], Bounds)]) -> Vec<(Vec<usize>, Bounds)> {
    let vertices = |pair: usize| pairs[pair].0.map(|triangle| surface.triangles[triangle as usize]);
    let mut joined = DisjointSets::new(if pairs.is_empty() { 0 } else { surface.positions.len() });
    for vertices in (0..pairs.len()).map(vertices) {
        vertices.as_flattened().iter().for_each(|&vertex| joined.join(vertices[0][0], vertex));
    }
    let mut by_root: Vec<(u32, usize)> =
        (0..pairs.len()).map(|pair| (joined.root(vertices(pair)[0][0]), pair)).collect();
    sort::by_key(&mut by_root, |&(root, _)| root.into());
    let mut sets = Vec::new();
    for set in by_root.chunk_by(|a, b| a.0 == b.0) {
        let members: Vec<usize> = set.iter().map(|&(_, pair)| pair).collect();
        let bounds = members.iter().fold(Bounds::EMPTY, |all, &pair| all.union(pairs[pair].1));
        sets.push((members, bounds));
    }
    sort::by_key(&mut sets, |(_, bounds)| sort::falling(bounds.radius()));
    sets
}
