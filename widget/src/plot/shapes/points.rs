//! The model of a scatter or a line, with a piece for each chunk of its data.

use glam::DVec4;

use super::clip::Clipper;
use crate::basics::history::Chunk;
use crate::material::Material;
use crate::mesh::Mesh;
use crate::mesh::geometry::Vertices;
use crate::model::Model;
use crate::model::point_chunks::Piece;
use crate::plot::axis::scale::Scales;
use crate::plot::paint::{Paint, Ramp};
use crate::plot::series::{ChunkCache, Kind, Series};

pub(super) fn model(series: &Series, scales: &Scales, paint: &Paint) -> Model {
    let is_line = series.kind == Kind::Line;
    let piece = |chunk: Chunk<DVec4, ChunkCache>| {
        let before = chunk.before.filter(|_| is_line);
        let build = || mesh(vertices(before.into_iter().chain(chunk.items), scales, paint.ramp()), is_line);
        let (mesh, transform) = chunk.cache.mesh.get(scales, series.extent_of(&chunk), paint.ramp(), build);
        Piece { mesh, transform, first_vertex: chunk.first - usize::from(before.is_some()) }
    };
    Model::from_pieces(series.data.chunks().map(piece), material(paint))
}

pub(super) fn vertices<'a>(
    data: impl Iterator<Item = &'a DVec4> + Clone,
    scales: &Scales,
    ramp: Option<&Ramp>,
) -> Vertices {
    let colors = ramp.map(|ramp| data.clone().map(|&datum| ramp.color(ramp.share(datum)).opaque()).collect());
    let positions = data.map(|&datum| scales.place(datum)).collect();
    Vertices { positions, colors: colors.unwrap_or_default(), ..Vertices::default() }
}

/// Unlit, so that its colours are exactly those of the legend.
pub(super) fn material(paint: &Paint) -> Material {
    match paint {
        Paint::Plain(color) => Material::new(*color).with_unlit(true),
        Paint::Ramp(_) => Material::default().with_unlit(true),
    }
}

fn mesh(vertices: Vertices, is_line: bool) -> Mesh {
    let count = vertices.len() as u32;
    let mut clipper = Clipper::new(vertices);
    if is_line {
        (1..count).for_each(|end| clipper.add_line([end - 1, end]));
        // A datum between two gaps has no line to show it.
        for vertex in 1..count.saturating_sub(1) {
            if clipper.is_gap(vertex - 1) && clipper.is_gap(vertex + 1) {
                clipper.add_line([vertex, vertex]);
            }
        }
    } else {
        clipper.add_points();
    }
    clipper.into_mesh()
}
