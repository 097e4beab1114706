//! Trails and clouds that grow. Only the pieces that a push has touched are built again, and only
//! once the model is asked for.

use std::sync::OnceLock;

use glam::{DAffine3, Vec3};

use crate::basics::history::{Chunk, History};
use crate::color::Rgb;
use crate::material::Material;
use crate::mesh::Mesh;
use crate::mesh::geometry::Geometry;
use crate::model::Model;
use crate::model::point_chunks::Piece;

/// For points without a colour, among some that have one.
const UNCOLORED: Rgb = Rgb(210, 210, 210);

type Point = (Vec3, Option<Rgb>);

#[derive(Debug, Clone)]
pub(super) struct Growth {
    is_line: bool,
    points: History<Point, OnceLock<Mesh>>,
    model: OnceLock<Model>,
}

impl Growth {
    pub fn new(is_line: bool, limit: usize) -> Self {
        Self { is_line, points: History::new(limit), model: OnceLock::new() }
    }

    pub fn extend(&mut self, points: impl IntoIterator<Item = Point>) {
        self.points.extend(points);
        self.model.take();
    }

    pub fn clear(&mut self) {
        self.points.clear();
        self.model.take();
    }

    pub fn model(&self) -> &Model {
        let piece = |chunk: Chunk<Point, OnceLock<Mesh>>| {
            let before = chunk.before.filter(|_| self.is_line);
            let mesh = chunk.cache.get_or_init(|| self.mesh(before.into_iter().chain(chunk.items))).clone();
            Piece { mesh, transform: DAffine3::IDENTITY, first_vertex: chunk.first - usize::from(before.is_some()) }
        };
        self.model.get_or_init(|| Model::from_pieces(self.points.chunks().map(piece), Material::default()))
    }

    fn mesh<'a>(&self, points: impl Iterator<Item = &'a Point> + Clone) -> Mesh {
        let mut geometry = Geometry::default();
        geometry.vertices.positions = points.clone().map(|point| point.0).collect();
        if points.clone().any(|point| point.1.is_some()) {
            geometry.vertices.colors = points.map(|point| point.1.unwrap_or(UNCOLORED).opaque()).collect();
        }
        if self.is_line {
            geometry.use_vertices_as_path()
        } else {
            geometry.use_vertices_as_points()
        }
        Mesh::short_lived(geometry, Vec::new())
    }
}
