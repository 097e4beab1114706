//! Beam lattices: rods between a mesh's vertices, and balls on them, as triangles.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::{Vec2, Vec3};

use super::xml::Tag;
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::mesh::geometry::Geometry;
use crate::model::warning::WarningKind;

/// Among more beams than this, each is too small to show how few faces it has.
const MANY_BEAMS: usize = 5000;
/// The sides of a beam, and the normals of the rings of a round end: outward, and away from the beam's middle.
const FINE: (u32, &[Vec2]) = (12, &[Vec2::splat(FRAC_1_SQRT_2), Vec2::X]);
const COARSE: (u32, &[Vec2]) = (4, &[Vec2::X]);
/// Rods that would bring a model to more triangles than this become lines. These take a few seconds.
const MOST_TRIANGLES: u64 = 2_000_000;
const REPORT_EVERY: usize = 1 << 12;

/// A ball is a beam of no length.
struct Beam {
    ends: [u32; 2],
    radii: [f32; 2],
    is_round: [bool; 2],
}

#[derive(Default)]
pub(super) struct Lattice {
    radius: f32,
    ball_radius: f32,
    has_balls_everywhere: bool,
    is_round: bool,
    beams: Vec<Beam>,
}

impl Lattice {
    pub fn take(&mut self, tag: &Tag, vertex_count: usize, context: &mut Context) -> Result<()> {
        let is_round = |name: &str, otherwise| tag.text(name).map_or(otherwise, |cap| cap != "butt");
        let vertex = |name: &str| match tag.required::<u32>(name)? {
            index if (index as usize) < vertex_count => Ok(index),
            index => {
                Err(LoadError::invalid(format_args!("a beam uses vertex {index}, but the object has {vertex_count}")))
            }
        };
        match tag.name {
            "beamlattice" => {
                self.radius = tag.required("radius")?;
                self.is_round = is_round("cap", true);
                self.ball_radius = tag.optional("ballradius")?.unwrap_or(0.0);
                self.has_balls_everywhere = tag.text("ballmode") == Some("all");
                if tag.text("clippingmode").is_some_and(|mode| mode != "none") {
                    context.omit(WarningKind::Unsupported, "a beam lattice is not clipped to its mesh");
                }
            }
            "beam" => {
                let first = tag.optional("r1")?.unwrap_or(self.radius);
                self.beams.push(Beam {
                    ends: [vertex("v1")?, vertex("v2")?],
                    radii: [first, tag.optional("r2")?.unwrap_or(first)],
                    is_round: ["cap1", "cap2"].map(|name| is_round(name, self.is_round)),
                });
            }
            _ => self.beams.push(Beam::ball(vertex("vindex")?, tag.optional("r")?.unwrap_or(self.ball_radius))),
        }
        context.expect_elements(self.beams.len() as u64, "beams")
    }

    pub fn is_empty(&self) -> bool {
        self.beams.is_empty()
    }

    pub fn geometry(&self, positions: &[Vec3], context: &mut Context) -> Result<Geometry> {
        let mut needs_ball = vec![false; positions.len()];
        for beam in self.beams.iter().filter(|_| self.has_balls_everywhere) {
            beam.ends.into_iter().for_each(|end| needs_ball[end as usize] = true);
        }
        self.beams
            .iter()
            .filter(|beam| beam.ends[0] == beam.ends[1])
            .for_each(|ball| needs_ball[ball.ends[0] as usize] = false);
        let balls: Vec<Beam> = (0..)
            .zip(needs_ball)
            .filter(|(_, needs)| *needs)
            .map(|(vertex, _)| Beam::ball(vertex, self.ball_radius))
            .collect();
        let count = self.beams.len() + balls.len();
        let (sides, round_end) = if count > MANY_BEAMS { COARSE } else { FINE };
        let triangles = count as u64 * 4 * round_end.len() as u64 * u64::from(sides);
        if context.stored_elements() + triangles > MOST_TRIANGLES {
            let warning = format_args!("a lattice of {count} beams is too large for rods, and is shown as lines");
            context.omit(WarningKind::Unsupported, warning);
            return Ok(self.as_lines(positions));
        }
        let mut geometry = Geometry::default();
        for (number, beam) in self.beams.iter().chain(&balls).enumerate() {
            if number % REPORT_EVERY == 0 {
                context.go_on()?;
            }
            beam.add_to(&mut geometry, positions, sides, round_end);
        }
        Ok(geometry)
    }

    fn as_lines(&self, positions: &[Vec3]) -> Geometry {
        let mut geometry = Geometry::default();
        geometry.vertices.positions = positions.to_vec();
        geometry.lines = self.beams.iter().map(|beam| beam.ends).collect();
        geometry
    }
}

/// A circle of vertices around a beam, or one on its axis.
#[derive(Clone, Copy)]
struct Ring {
    end: usize,
    /// Both are outward, and away from the beam's middle. The place is in radii.
    place: Vec2,
    normal: Vec2,
}

impl Beam {
    fn ball(vertex: u32, radius: f32) -> Self {
        Self { ends: [vertex; 2], radii: [radius; 2], is_round: [true; 2] }
    }

    /// From an end's pole to the side.
    fn rings(&self, end: usize, round_end: &[Vec2]) -> Vec<Ring> {
        let ring = |(place, normal)| Ring { end, place, normal };
        match self.is_round[end] {
            true => [Vec2::Y].iter().chain(round_end).map(|&normal| ring((normal, normal))).collect(),
            // The rim has a normal for the disc, and one for the side.
            false => [(Vec2::ZERO, Vec2::Y), (Vec2::X, Vec2::Y), (Vec2::X, Vec2::X)].map(ring).into(),
        }
    }

    /// Adds a closed solid that shares no corner with another, though they overlap where beams meet.
    fn add_to(&self, geometry: &mut Geometry, positions: &[Vec3], sides: u32, round_end: &[Vec2]) {
        let ends = self.ends.map(|end| positions[end as usize]);
        let has_volume = self.radii.iter().any(|&radius| radius > 0.0) && (ends[0] != ends[1] || self.is_round[0]);
        if !has_volume {
            return;
        }
        let along = (ends[1] - ends[0]).normalize_or(Vec3::Z);
        let across = along.any_orthonormal_vector();
        // For each side of the last ring, its vertex and the first vertex at that place.
        let mut last = Vec::<[u32; 2]>::new();
        for ring in self.rings(0, round_end).into_iter().chain(self.rings(1, round_end).into_iter().rev()) {
            let away = if ring.end == 0 { -along } else { along };
            let mut next = Vec::<[u32; 2]>::new();
            for side in 0..sides as usize {
                let (sine, cosine) = (TAU * side as f32 / sides as f32).sin_cos();
                let outward = across * cosine + along.cross(across) * sine;
                let position = ends[ring.end] + (outward * ring.place.x + away * ring.place.y) * self.radii[ring.end];
                let vertices = &mut geometry.vertices;
                let is_there = |[vertex, _]: &&[u32; 2]| vertices.positions[*vertex as usize] == position;
                if let Some(&pole) = next.first().filter(is_there) {
                    next.push(pole);
                    continue;
                }
                let vertex = vertices.len() as u32;
                next.push([vertex, last.get(side).filter(is_there).map_or(vertex, |[_, first]| *first)]);
                vertices.positions.push(position);
                vertices.normals.push(outward * ring.normal.x + away * ring.normal.y);
            }
            for side in 0..last.len() {
                let other = (side + 1) % last.len();
                for triangle in [[last[side], last[other], next[other]], [last[side], next[other], next[side]]] {
                    let [a, b, c] = triangle.map(|[_, first]| first);
                    if a != b && b != c && c != a {
                        geometry.triangles.push(triangle.map(|[vertex, _]| vertex));
                        geometry.file_corners.push([a, b, c]);
                    }
                }
            }
            last = next;
        }
    }
}
