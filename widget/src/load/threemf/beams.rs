//! Beam lattices: rods between a mesh's vertices, and balls on them, as triangles.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::{Vec2, Vec3};

use super::xml::Tag;
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::model::geometry::Geometry;
use crate::model::warning::WarningKind;

/// The sides of a beam. Among more beams than this, each is too small to show how few it has.
const SIDES: [u32; 2] = [12, 4];
const MANY_BEAMS: usize = 5000;
/// Each end has a pole and two rings.
const RINGS: u32 = 6;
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
                (self.radius, self.is_round) = (tag.required("radius")?, is_round("cap", true));
                self.ball_radius = tag.optional("ballradius")?.unwrap_or(0.0);
                self.has_balls_everywhere = tag.text("ballmode") == Some("all");
                if tag.text("clippingmode").is_some_and(|mode| mode != "none") {
                    context.warn(WarningKind::Unsupported, "a beam lattice is not clipped to its mesh");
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
        let (sides, mut geometry) = (SIDES[usize::from(count > MANY_BEAMS)], Geometry::default());
        context.expect_elements(count as u64 * u64::from(2 * RINGS * sides), "triangles of beams")?;
        for (number, beam) in self.beams.iter().chain(&balls).enumerate() {
            if number % REPORT_EVERY == 0 {
                context.go_on()?;
            }
            beam.add_to(&mut geometry, positions, sides);
        }
        Ok(geometry)
    }
}

impl Beam {
    fn ball(vertex: u32, radius: f32) -> Self {
        Self { ends: [vertex; 2], radii: [radius; 2], is_round: [true; 2] }
    }

    fn add_to(&self, geometry: &mut Geometry, positions: &[Vec3], sides: u32) {
        let ends = self.ends.map(|end| positions[end as usize]);
        let along = (ends[1] - ends[0]).normalize_or(Vec3::Z);
        let (across, first) = (along.any_orthonormal_vector(), geometry.vertices.len() as u32);
        // From the first end's pole to the other's. Each is a normal: outward, and away from the beam's middle.
        let cap = [Vec2::Y, Vec2::splat(FRAC_1_SQRT_2), Vec2::X];
        let rings = cap.map(|normal| (0, normal)).into_iter().chain(cap.map(|normal| (1, normal)).into_iter().rev());
        for (end, normal) in rings {
            let away = along * if end == 0 { -1.0 } else { 1.0 };
            // A flat end is a disc, which its middle ring bounds.
            let (place, normal) = match self.is_round[end] {
                true => (normal, normal),
                false => (Vec2::X * normal.x.ceil(), Vec2::new(normal.x.floor(), normal.y.ceil())),
            };
            for side in 0..sides {
                let (sine, cosine) = (TAU * side as f32 / sides as f32).sin_cos();
                let outward = across * cosine + along.cross(across) * sine;
                geometry.vertices.positions.push(ends[end] + (outward * place.x + away * place.y) * self.radii[end]);
                geometry.vertices.normals.push(outward * normal.x + away * normal.y);
            }
        }
        for (ring, side) in (0..RINGS - 1).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
            let vertex = |ring: u32, side: u32| first + ring * sides + side % sides;
            let [a, b, c, d] =
                [vertex(ring, side), vertex(ring, side + 1), vertex(ring + 1, side + 1), vertex(ring + 1, side)];
            let is_proper =
                |&triangle: &[u32; 3]| matches!(geometry.corners(triangle), [a, b, c] if a != b && b != c && c != a);
            let halves = [[a, b, c], [a, c, d]].map(|triangle| Some(triangle).filter(is_proper));
            geometry.triangles.extend(halves.into_iter().flatten());
        }
    }
}
