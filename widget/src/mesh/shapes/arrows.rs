//! Shapes that show a direction or a way: arrows and tubes.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::lathe;
use crate::mesh::Mesh;
use crate::mesh::geometry::Geometry;
use crate::numbers::{Point, vector};

/// Steps around a shaft, which is thin on the screen.
const AROUND: u32 = 12;
/// An arrow's head, in radii of its shaft, and the most that it takes of a short arrow.
const HEAD_RADIUS: f32 = 2.4;
const HEAD_LENGTH: f32 = 6.0;
const LONGEST_HEAD: f32 = 0.5;

impl Mesh {
    /// An arrow with its tip at `to`, and a shaft of this radius. Without a length it is empty.
    #[must_use]
    pub fn arrow<A, B>(from: impl Point<A>, to: impl Point<B>, radius: f32) -> Self {
        let [from, to] = [vector(from), vector(to)];
        let Some(direction) = (to - from).try_normalize() else { return Self::from_geometry(Geometry::default()) };
        let length = from.distance(to);
        let turn = Quat::from_rotation_arc(Vec3::Y, direction);
        let neck = length - (HEAD_LENGTH * radius).min(LONGEST_HEAD * length);
        let outline = [[0.0, length], [HEAD_RADIUS * radius, neck], [radius, neck], [radius, 0.0], [0.0, 0.0]];
        let mut geometry = lathe(&outline, AROUND);
        geometry.vertices.positions.iter_mut().for_each(|position| *position = from + turn * *position);
        geometry.vertices.normals.iter_mut().for_each(|normal| *normal = turn * *normal);
        Self::from_geometry(geometry)
    }

    /// A round, closed tube through some points, in order. A NaN point leaves a gap.
    #[must_use]
    pub fn tube<Form>(points: impl IntoIterator<Item = impl Point<Form>>, radius: f32) -> Self {
        let mut points: Vec<Vec3> = points.into_iter().map(vector).collect();
        points.dedup();
        let mut geometry = Geometry::default();
        for path in points.split(|point| !point.is_finite()).filter(|path| path.len() >= 2) {
            add_tube(&mut geometry, path, radius);
        }
        Self::from_geometry(geometry)
    }
}

/// Each ring is turned from the last as little as it can be (parallel transport), so the tube does not twist.
fn add_tube(geometry: &mut Geometry, path: &[Vec3], radius: f32) {
    let last = path.len() - 1;
    let heading = |from: usize| (path[from + 1] - path[from]).normalize_or(Vec3::Y);
    let mut turn = Quat::IDENTITY;
    let mut rings = 0;
    // The ends are closed by a ring without a radius, and one that shares its normal.
    let mut add_ring = |center: Vec3, turn: Quat, radius: f32, normal: Option<Vec3>| {
        let first = geometry.vertices.len() as u32;
        for step in 0..AROUND {
            let (sine, cosine) = (step as f32 * TAU / AROUND as f32).sin_cos();
            let outward = turn * Vec3::new(cosine, sine, 0.0);
            geometry.vertices.positions.push(center + outward * radius);
            geometry.vertices.normals.push(normal.unwrap_or(outward));
            let own = first + step;
            let next = first + (step + 1) % AROUND;
            // No faces lie between the two rings of a rim.
            if ![0, 2, path.len() + 2].contains(&rings) {
                geometry.push_quad([own - AROUND, next - AROUND, next, own]);
            }
        }
        rings += 1;
    };
    for (number, &center) in path.iter().enumerate() {
        let into = heading(number.max(1) - 1);
        let out = heading(number.min(last - 1));
        let along = (into + out).normalize_or(out);
        turn = (Quat::from_rotation_arc(turn * Vec3::Z, along) * turn).normalize();
        if number == 0 {
            [0.0, radius].into_iter().for_each(|radius| add_ring(center, turn, radius, Some(-along)));
        }
        add_ring(center, turn, radius, None);
        if number == last {
            [radius, 0.0].into_iter().for_each(|radius| add_ring(center, turn, radius, Some(along)));
        }
    }
}
