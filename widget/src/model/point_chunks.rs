//! A model whose parts are pieces of one long list of points, so that each can be built alone.

use glam::DAffine3;

use super::{Model, ModelData, Part};
use crate::bounds::Bounds;
use crate::material::Material;
use crate::mesh::Mesh;

pub(crate) struct Piece {
    pub mesh: Mesh,
    pub transform: DAffine3,
    /// The index of its first vertex in the whole list.
    pub first_vertex: usize,
}

/// What holds for the list as a whole.
#[derive(Clone)]
pub(crate) struct Joined {
    pub first_vertices: Vec<usize>,
    /// It stands in for each piece's own, since pieces may lie among each other.
    pub point_spacing: f32,
}

impl Model {
    pub(crate) fn from_pieces(pieces: impl IntoIterator<Item = Piece>, material: Material) -> Self {
        let part = |piece: Piece| (Part { transform: piece.transform, ..Part::new(piece.mesh, 0) }, piece.first_vertex);
        let (parts, first_vertices): (Vec<Part>, _) = pieces.into_iter().map(part).unzip();
        let bounds = parts.iter().map(Part::rest_bounds).fold(Bounds::EMPTY, Bounds::union);
        let points: usize = parts.iter().map(|part| part.mesh.data().geometry.points.len()).sum();
        // Strays swell the box of the whole, but not the spacing of a piece.
        let in_a_piece = parts.iter().map(|part| part.mesh.data().point_spacing).fold(f32::INFINITY, f32::min);
        let in_the_box = crate::mesh::spacing_within(bounds, points);
        let joined = Some(Joined { first_vertices, point_spacing: in_the_box.min(in_a_piece) });
        // Nothing in it is an outlier, and the search for them would visit every point.
        Self::from_data(ModelData {
            parts,
            materials: vec![material],
            joined,
            bulk: None.into(),
            ..ModelData::default()
        })
    }

    /// The part that a caller knows a part as, and what to add to the numbers of its vertices.
    pub(crate) fn numbering(&self, part: usize) -> (usize, usize) {
        self.data.joined.as_ref().map_or((part, 0), |joined| (0, joined.first_vertices[part]))
    }

    /// The other way: the part that holds a vertex of what a caller knows as `part`, and its number there.
    pub(crate) fn locate_vertex(&self, part: usize, vertex: usize) -> Option<(usize, usize)> {
        let Some(Joined { first_vertices, .. }) = &self.data.joined else { return Some((part, vertex)) };
        let piece = first_vertices.partition_point(|&first| first <= vertex).checked_sub(1)?;
        Some((piece, vertex - first_vertices[piece]))
    }

    /// How many vertices a caller knows a part to have.
    pub(crate) fn numbered_vertices(&self, part: usize) -> usize {
        let last = if self.data.joined.is_some() { self.data.parts.len() - 1 } else { part };
        self.numbering(last).1 + self.data.parts[last].mesh.vertex_count()
    }

    /// About how far apart the points of a part are, in its mesh's units.
    pub(crate) fn point_spacing(&self, part: usize) -> f32 {
        self.data.joined.as_ref().map_or(self.data.parts[part].mesh.data().point_spacing, |joined| joined.point_spacing)
    }
}
