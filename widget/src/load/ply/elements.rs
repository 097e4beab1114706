//! Collects the vertices, faces, strips and edges of a PLY file, and makes geometry of them.

use glam::{DVec3, Vec2, Vec3};
use serde_ply::ElementDef;

use super::layout::{Colors, attributes, find, find_set};
use super::rows::Row;
use super::splats::{self, Chunk, ChunkLayout};
use crate::load::assemble::origin::Positions;
use crate::load::assemble::polygon::Cutter;
use crate::load::assemble::{Assembler, Vertex, strip_triangles};
use crate::load::error::{LoadError, Result};
use crate::load::limits::check;
use crate::mesh::geometry::{Geometry, Vertices};
use crate::model::attribute::{Attribute, Column};

/// What to do with each row of an element.
pub(super) enum Reader {
    Vertex {
        position: [usize; 3],
        normal: Option<[usize; 3]>,
        uv: Option<[usize; 2]>,
    },
    Face {
        corners: usize,
        uvs: Option<usize>,
        texture: Option<usize>,
    },
    Strips(usize),
    Edge([usize; 2]),
    Chunk(ChunkLayout),
    /// The packed place and colour.
    Splat([usize; 2]),
    Skip,
}

#[derive(Default)]
pub(super) struct Elements {
    /// As the header claims, since faces may come first.
    pub vertex_count: usize,
    /// The limit on triangles, which strips multiply.
    pub most_triangles: u64,
    positions: Positions,
    /// All but those.
    vertices: Vertices,
    vertex_colors: Option<Colors>,
    /// The other properties of the vertices, by their numbers.
    columns: Vec<(usize, Column)>,
    chunks: Vec<Chunk>,
    /// The corners of all faces in a row, and how many each face has.
    corners: Vec<u32>,
    corner_counts: Vec<u32>,
    corner_uvs: Vec<Vec2>,
    face_colors: Option<Colors>,
    face_textures: Vec<u32>,
    /// Triangles of strips, and edges.
    extra: Geometry,
    edge_colors: Option<Colors>,
}

impl Elements {
    pub fn reader(&mut self, element: &ElementDef) -> Result<Reader> {
        let corners = find(element, &["vertex_indices", "vertex_index"], true);
        Ok(match (element.name.to_ascii_lowercase().as_str(), corners) {
            _ if element.count == 0 => Reader::Skip,
            ("chunk", _) => ChunkLayout::of(element).map_or(Reader::Skip, Reader::Chunk),
            ("vertex", _) if self.positions.len() == 0 => {
                if let Some(packed) = find_set(element, &[["packed_position", "packed_color"]]) {
                    return Ok(Reader::Splat(packed));
                }
                self.vertex_colors = Colors::of(element);
                self.columns = attributes(element).map(|(number, name)| (number, Column::new(name))).collect();
                Reader::Vertex {
                    position: find_set(element, &[["x", "y", "z"]])
                        .ok_or_else(|| LoadError::invalid("the vertices have no x, y and z"))?,
                    normal: find_set(element, &[["nx", "ny", "nz"], ["normal_x", "normal_y", "normal_z"]]),
                    uv: find_set(
                        element,
                        &[["s", "t"], ["u", "v"], ["texture_u", "texture_v"], ["texture_s", "texture_t"]],
                    ),
                }
            }
            ("face", Some(corners)) if self.corner_counts.is_empty() => {
                self.face_colors = Colors::of(element);
                Reader::Face {
                    corners,
                    uvs: find(element, &["texcoord"], true),
                    texture: find(element, &["texnumber"], false),
                }
            }
            ("face", None) => return Err(LoadError::invalid("the faces have no list called vertex_indices")),
            ("tristrips", Some(corners)) => Reader::Strips(corners),
            ("edge", _) if self.extra.lines.is_empty() => {
                self.edge_colors = Colors::of(element);
                find_set(element, &[["vertex1", "vertex2"]]).map_or(Reader::Skip, Reader::Edge)
            }
            _ => Reader::Skip,
        })
    }

    #[inline]
    pub fn take(&mut self, reader: &Reader, row: &Row) -> Result<()> {
        let count = self.vertex_count;
        let index = |value: f64| match value >= 0.0 && value < count as f64 {
            true => Ok(value as u32),
            false => Err(LoadError::invalid(format_args!(
                "a face or edge uses vertex {value}, but the file has {count}, counted from 0"
            ))),
        };
        match *reader {
            Reader::Vertex { position, normal, uv } => {
                let vector = |[x, y, z]: [usize; 3]| DVec3::new(row.scalars[x], row.scalars[y], row.scalars[z]);
                self.positions.push(vector(position));
                self.vertices.normals.extend(normal.map(|normal| vector(normal).as_vec3()));
                self.vertices.uvs.extend(uv.map(|[u, v]| upright(row.scalars[u], row.scalars[v])));
                self.vertex_colors.iter_mut().for_each(|colors| colors.push(row));
                self.columns.iter_mut().for_each(|(number, column)| column.push(row.scalars[*number]));
            }
            Reader::Chunk(ref layout) => self.chunks.push(layout.read(row)),
            Reader::Splat(packed) => {
                let splat =
                    splats::unpack(&self.chunks, self.positions.len(), packed.map(|number| row.scalars[number] as u32));
                let (position, color) =
                    splat.ok_or_else(|| LoadError::invalid("the compressed splats have too few chunks"))?;
                self.positions.push(position);
                self.vertices.colors.push(color);
            }
            Reader::Face { corners, uvs, texture } => {
                for &corner in &row.lists[corners] {
                    self.corners.push(index(corner)?);
                }
                self.corner_counts.push(row.lists[corners].len() as u32);
                check(
                    self.corners.len().saturating_sub(2 * self.corner_counts.len()) as u64,
                    self.most_triangles,
                    "triangles",
                )?;
                if let Some(uvs) = uvs {
                    self.corner_uvs.extend(row.lists[uvs].as_chunks().0.iter().map(|&[u, v]| upright(u, v)));
                    self.corner_uvs.resize(self.corners.len(), Vec2::ZERO);
                }
                self.face_textures.extend(texture.map(|texture| row.scalars[texture] as u32));
                self.face_colors.iter_mut().for_each(|colors| colors.push(row));
            }
            Reader::Strips(corners) => {
                let added: usize =
                    row.lists[corners].split(|&corner| corner < 0.0).map(|strip| strip.len().saturating_sub(2)).sum();
                check((self.extra.triangles.len() + added) as u64, self.most_triangles, "triangles")?;
                for [a, b, c] in row.lists[corners].split(|&corner| corner < 0.0).flat_map(strip_triangles) {
                    let [a, b, c] = [index(a)?, index(b)?, index(c)?];
                    self.extra.triangles.extend((a != b && b != c && c != a).then_some([a, b, c]));
                }
            }
            Reader::Edge([from, to]) => {
                self.extra.lines.push([index(row.scalars[from])?, index(row.scalars[to])?]);
                self.edge_colors.iter_mut().for_each(|colors| colors.push(row));
            }
            Reader::Skip => {}
        }
        Ok(())
    }

    /// One geometry for each of `textures`, and at least one; and the attributes of those that are not empty.
    pub fn finish(mut self, textures: usize) -> Result<(Vec<Geometry>, Vec<Attribute>)> {
        let origin;
        (origin, self.vertices.positions) = std::mem::take(&mut self.positions).finish();
        self.vertices.colors.extend(self.vertex_colors.take().into_iter().flat_map(Colors::finish));
        let edge_colors = self.edge_colors.take().map_or_else(Vec::new, Colors::finish);
        let columns = std::mem::take(&mut self.columns).into_iter().map(|(_, column)| column);
        let mut face_colors = self.face_colors.take().map_or_else(Vec::new, Colors::finish);
        // MeshLab writes a white or grey that nobody chose for whichever of these it has no use for.
        let is_filler = |colors: &[[u8; 4]]| {
            colors.iter().all(|color| *color == colors[0] && color[0] == color[1] && color[1] == color[2])
        };
        if is_filler(&face_colors) && (textures > 0 || !self.vertices.colors.is_empty()) {
            face_colors.clear();
        }
        if is_filler(&self.vertices.colors) && textures > 0 {
            self.vertices.colors.clear();
        }
        if textures == 0 {
            self.vertices.uvs = Vec::new();
            self.corner_uvs = Vec::new();
        }
        let Geometry { triangles: strips, lines, .. } = std::mem::take(&mut self.extra);
        let first_edge = self.corner_counts.len() + strips.len();
        self.corner_counts.extend(strips.iter().map(|_| 3).chain(lines.iter().map(|_| 2)));
        self.corners.extend(strips.as_flattened().iter().chain(lines.as_flattened()));

        let mut cutter = Cutter::default();
        let mut start = 0;
        let ranges = self.corner_counts.iter().map(|&count| {
            start += count as usize;
            start - count as usize..start
        });
        if face_colors.is_empty()
            && edge_colors.is_empty()
            && self.corner_uvs.is_empty()
            && (textures <= 1 || self.corners.is_empty())
        {
            let mut geometry = Geometry { origin, vertices: self.vertices, ..Geometry::default() };
            ranges.into_iter().try_for_each(|range| cutter.add(&mut geometry, &self.corners[range]))?;
            if self.corners.is_empty() {
                geometry.use_vertices_as_points();
            }
            return Ok((vec![geometry], columns.filter_map(|column| column.finish(|all| vec![all])).collect()));
        }

        let mut assemblers: Vec<Assembler> = std::iter::repeat_with(Assembler::default).take(textures.max(1)).collect();
        // For each vertex that is assembled, the first of the file's that it was made from.
        let mut shared = Vec::new();
        let mut sources = vec![Vec::new(); assemblers.len()];
        for (face, range) in ranges.enumerate() {
            let texture = self.face_textures.get(face).map_or(0, |&texture| texture as usize);
            let slot = texture.min(assemblers.len() - 1);
            let assembler = &mut assemblers[slot];
            let sources = &mut sources[slot];
            let color = face.checked_sub(first_edge).map_or(face_colors.get(face), |edge| edge_colors.get(edge));
            shared.clear();
            shared.extend(range.map(|corner| {
                let own = &self.vertices;
                let vertex = self.corners[corner] as usize;
                let index = assembler.index(Vertex {
                    position: own.positions[vertex],
                    normal: own.normals.get(vertex).copied().filter(|normal| *normal != Vec3::ZERO),
                    uv: self.corner_uvs.get(corner).or(own.uvs.get(vertex)).copied(),
                    color: color.or(own.colors.get(vertex)).copied(),
                });
                sources.extend((index as usize == sources.len()).then_some(vertex));
                index
            }));
            cutter.add(&mut assembler.geometry, &shared)?;
        }
        sources.retain(|sources| !sources.is_empty());
        let split =
            |all: Vec<f32>| sources.iter().map(|part| part.iter().map(|&vertex| all[vertex]).collect()).collect();
        let attributes = columns.filter_map(|column| column.finish(split)).collect();
        Ok((assemblers.into_iter().map(|assembler| assembler.finish(origin)).collect(), attributes))
    }
}

fn upright(u: f64, v: f64) -> Vec2 {
    Vec2::new(u as f32, 1.0 - v as f32)
}
