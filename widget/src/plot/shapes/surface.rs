//! The model of a surface.

use glam::{DVec4, Vec2, Vec3};

use super::clip::Clipper;
use super::points;
use crate::color::Rgb;
use crate::material::Material;
use crate::material::texture::{Content, Texture, TextureMap, Wrap};
use crate::mesh::Mesh;
use crate::mesh::geometry::Vertices;
use crate::model::Model;
use crate::model::point_chunks::Piece;
use crate::plot::axis::scale::Scales;
use crate::plot::paint::{Paint, Ramp};
use crate::plot::series::Series;

/// A tile of this many cells each way is one meshlet.
const TILE: usize = 8;
/// With more wires than this each way, they would merge in a terminal.
const MOST_WIRES: usize = 12;

/// The whole rows of a series.
#[derive(Clone, Copy)]
struct Grid {
    columns: usize,
    rows: usize,
}

pub(super) fn model(series: &Series, columns: usize, scales: &Scales, paint: &Paint) -> Model {
    // The history may have dropped a part of the oldest row.
    let first = (columns - (series.data.dropped() % columns as u64) as usize) % columns;
    let grid = Grid { columns, rows: series.len().saturating_sub(first) / columns };
    let build = || {
        let mut all = Vec::with_capacity(series.len());
        series.data.chunks().for_each(|chunk| all.extend_from_slice(chunk.items));
        let data = &all[first.min(all.len())..][..grid.rows * columns];
        match series.is_wireframe() {
            true => wires(points::vertices(data.iter(), scales, paint.ramp()), grid),
            false => faces(data, grid, scales, paint.ramp()),
        }
    };
    let (mesh, transform) = series.whole.get(scales, series.extent(), paint.ramp(), build);
    let material = if series.is_wireframe() { points::material(paint) } else { material(paint) };
    Model::from_pieces([Piece { mesh, transform, first_vertex: first }], material)
}

/// The ramp is a texture, since a blend of the corners' colours would be none that the colour bar has.
fn material(paint: &Paint) -> Material {
    let texture = |ramp: &Ramp| {
        Texture::new([ramp.colors.len(), 1], ramp.colors.iter().map(|color| color.opaque()), Content::Color)
    };
    let color_map = paint.ramp().map(|ramp| TextureMap { wrap: [Wrap::Clamp; 2], ..TextureMap::new(texture(ramp)) });
    Material { color_map, ..Material::matte(if let Paint::Plain(color) = paint { *color } else { Rgb::WHITE }) }
}

fn faces(data: &[DVec4], grid @ Grid { columns, rows }: Grid, scales: &Scales, ramp: Option<&Ramp>) -> Mesh {
    let mut positions: Vec<Vec3> = data.iter().map(|&datum| scales.place(datum)).collect();
    let mut uvs: Vec<Vec2> =
        ramp.map(|ramp| data.iter().map(|&datum| Vec2::new(ramp.share(datum), 0.5)).collect()).unwrap_or_default();
    for (position, uv) in positions.iter_mut().zip(&mut uvs).filter(|(_, uv)| !uv.is_finite()) {
        *position = Vec3::NAN;
        *uv = Vec2::ZERO;
    }
    let mut clipper =
        Clipper::new(Vertices { normals: normals(&positions, grid), positions, uvs, ..Vertices::default() });
    clipper.reserve_triangles(2 * data.len());
    let tiles = |count: usize| (1..count).step_by(TILE).map(move |first| first..count.min(first + TILE));
    for (tile_rows, tile_columns) in
        tiles(rows).flat_map(|rows| tiles(columns).map(move |columns| (rows.clone(), columns)))
    {
        for row in tile_rows {
            for last in tile_columns.clone().map(|column| row * columns + column) {
                let [a, b, c, d] = [last - columns - 1, last - columns, last, last - 1].map(|corner| corner as u32);
                // With a gap on the usual diagonal, the other still has one triangle.
                let halves = if clipper.is_gap(a) || clipper.is_gap(c) {
                    [[a, b, d], [b, c, d]]
                } else {
                    [[a, b, c], [a, c, d]]
                };
                halves.into_iter().for_each(|half| clipper.add_triangle(half));
            }
        }
    }
    clipper.into_mesh()
}

/// From the neighbours on both sides, or on one at an edge or a gap.
fn normals(positions: &[Vec3], Grid { columns, rows }: Grid) -> Vec<Vec3> {
    let mut normals = Vec::with_capacity(positions.len());
    for row in 0..rows {
        let line = |row: usize| &positions[row * columns..][..columns];
        let before = line(row.saturating_sub(1));
        let own = line(row);
        let after = line((row + 1).min(rows - 1));
        normals.extend((0..columns).map(|column| {
            let known = |neighbour: Vec3| if neighbour.is_nan() { own[column] } else { neighbour };
            let across = known(own[(column + 1).min(columns - 1)]) - known(own[column.saturating_sub(1)]);
            across.cross(known(after[column]) - known(before[column])).normalize_or(Vec3::Z)
        }));
    }
    normals
}

fn wires(vertices: Vertices, Grid { columns, rows }: Grid) -> Mesh {
    let mut clipper = Clipper::new(vertices);
    for (count, stride, length, step) in [(rows, columns, columns, 1), (columns, 1, rows, columns)] {
        let wires = count.min(MOST_WIRES);
        for first in (0..wires).map(|wire| wire * (count - 1) / (wires - 1).max(1) * stride) {
            (1..length).for_each(|end| clipper.add_line([end - 1, end].map(|end| (first + end * step) as u32)));
        }
    }
    clipper.into_mesh()
}
