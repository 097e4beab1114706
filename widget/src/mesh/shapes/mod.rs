//! Ready-made meshes, centred on the origin with +Y up.
//!
//! Shapes of one kind share the data of a unit shape, and differ only in their scale. The round
//! ones come with detail levels, made with fewer steps around.

pub(crate) mod arrows;
pub(crate) mod logo;
mod sticks;

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use super::Mesh;
use super::clusters::Clusters;
use super::detail::{DetailLevels, SphereLevel, SurfaceLevel};
use super::geometry::Geometry;
use crate::basics::mesh_error::MeshError;
use crate::numbers::{Point, vector};

/// Steps around a round shape: enough that its outline is within 0.25% of a circle.
const AROUND: u32 = 48;
/// The steps around its detail levels.
const COARSER: [u32; 6] = [32, 24, 16, 12, 8, 6];
/// A level's outline may stray from the circle by this share of its grain.
const STRAY: f32 = 0.012;

impl Mesh {
    /// A cube with sides of this length.
    #[must_use]
    pub fn cube(side: f32) -> Self {
        Self::cuboid([side; 3])
    }

    /// A box of this size along x, y and z.
    #[must_use]
    pub fn cuboid<Form>(size: impl Point<Form>) -> Self {
        static UNIT: LazyLock<Mesh> = LazyLock::new(|| Mesh::solid(cuboid(Vec3::ONE)));
        let size = vector(size);
        shared(&UNIT, size, || cuboid(size))
    }

    /// A level rectangle, `width` along x and `depth` along z.
    #[must_use]
    pub fn plane(width: f32, depth: f32) -> Self {
        let mut geometry = Geometry::default();
        add_patch(&mut geometry, [1, 1], |uv| (Vec3::new((uv.x - 0.5) * width, 0.0, (uv.y - 0.5) * depth), Vec3::Y));
        Self::from_geometry(geometry)
    }

    /// A sphere, with texture coordinates that fit a map of the world.
    #[must_use]
    pub fn sphere(radius: f32) -> Self {
        static UNIT: LazyLock<Mesh> = LazyLock::new(|| {
            // The mesh's faces lie inside the sphere, by about one sagitta on average.
            let impostor = SphereLevel { grain: sagitta(AROUND) / STRAY, radius: 1.0 - sagitta(AROUND) };
            with_levels(sphere, Some(impostor))
        });
        shared(&UNIT, Vec3::splat(radius), || sphere(radius, AROUND))
    }

    /// A closed cylinder around the y axis.
    #[must_use]
    pub fn cylinder(radius: f32, height: f32) -> Self {
        static UNIT: LazyLock<Mesh> =
            LazyLock::new(|| with_levels(|radius, around| cylinder(radius, 2.0, around), None));
        shared(&UNIT, Vec3::new(radius, height / 2.0, radius), || cylinder(radius, height, AROUND))
    }

    /// A closed cone with its tip toward +y.
    #[must_use]
    pub fn cone(radius: f32, height: f32) -> Self {
        static UNIT: LazyLock<Mesh> = LazyLock::new(|| with_levels(|radius, around| cone(radius, 2.0, around), None));
        shared(&UNIT, Vec3::new(radius, height / 2.0, radius), || cone(radius, height, AROUND))
    }

    /// A ring around the y axis: `radius` to the middle of a tube of `tube_radius`.
    #[must_use]
    pub fn torus(radius: f32, tube_radius: f32) -> Self {
        let mut geometry = Geometry::default();
        add_turned(&mut geometry, [AROUND, AROUND / 2], |along| {
            let outward = Vec2::from_angle(-along.fract() * TAU);
            (Vec2::X * radius + outward * tube_radius, outward)
        });
        if 0.0 < tube_radius && tube_radius < radius { Self::solid(geometry) } else { Self::from_geometry(geometry) }
    }

    /// A surface over a grid of heights, `columns` to a row, that spans `[width, depth]`.
    ///
    /// Rows run along +x and follow each other along +z. A NaN height leaves a hole. The
    /// vertices are in the order of `heights`, ready for [`Self::with_values`].
    ///
    /// # Errors
    /// If `heights` does not fill at least two rows of at least two columns exactly.
    pub fn height_field(heights: &[f32], columns: usize, size: impl Into<[f32; 2]>) -> Result<Self, MeshError> {
        MeshError::check_length("columns", columns, columns.max(2))?;
        let rows = heights.len().div_ceil(columns).max(2);
        MeshError::check_length("heights", heights.len(), rows.saturating_mul(columns))?;
        let size = Vec2::from(size.into());
        let mut geometry = Geometry::default();
        add_patch(&mut geometry, [columns as u32 - 1, rows as u32 - 1], |uv| {
            let ground = (uv - 0.5) * size;
            (Vec3::new(ground.x, 0.0, ground.y), Vec3::ZERO)
        });
        for (position, &height) in geometry.vertices.positions.iter_mut().zip(heights) {
            position.y = height;
        }
        Ok(Self::unwelded(geometry))
    }
}

/// The unit shape at this scale or, if that would flatten or mirror it, a mesh of its own.
fn shared(unit: &Mesh, scale: Vec3, own: impl FnOnce() -> Geometry) -> Mesh {
    let is_proper = scale.to_array().iter().all(|&factor| factor.is_normal() && factor > 0.0);
    if is_proper { unit.scaled(scale) } else { Mesh::from_geometry(own()) }
}

/// How far inside a unit circle the middle of a chord lies.
fn sagitta(around: u32) -> f32 {
    1.0 - (PI / around as f32).cos()
}

/// A round shape with a radius of 1. `shape` takes a radius and the steps around.
fn with_levels(shape: fn(f32, u32) -> Geometry, sphere: Option<SphereLevel>) -> Mesh {
    let level = |around: u32| {
        // A chord lies two thirds of that inside on average, so a larger radius keeps the area.
        let Geometry { vertices, triangles, .. } = shape(1.0 + (sagitta(around) - sagitta(AROUND)) / 1.5, around);
        let clusters = Clusters::of_ordered_triangles(&vertices, triangles.into_iter());
        SurfaceLevel { grain: sagitta(around) / STRAY, vertices, clusters }
    };
    let mesh = Mesh::solid(shape(1.0, AROUND));
    mesh.data().levels.get_or_build(|| DetailLevels {
        surfaces: COARSER.map(level).into(),
        sphere,
        ..DetailLevels::default()
    });
    mesh
}

fn cuboid(size: Vec3) -> Geometry {
    let mut geometry = Geometry::default();
    for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        let down = if normal.y == 0.0 { Vec3::NEG_Y } else { Vec3::Z * normal.y };
        let right = normal.cross(down);
        add_patch(&mut geometry, [1, 1], |uv| {
            ((normal * 0.5 + right * (uv.x - 0.5) + down * (uv.y - 0.5)) * size, normal)
        });
    }
    geometry
}

pub(crate) fn sphere(radius: f32, around: u32) -> Geometry {
    let mut geometry = Geometry::default();
    add_turned(&mut geometry, [around, around / 2], |along| {
        let outward = Vec2::new((along.min(1.0 - along) * PI).sin(), (along * PI).cos());
        (outward * radius, outward)
    });
    geometry
}

fn cylinder(radius: f32, height: f32, around: u32) -> Geometry {
    let top = height / 2.0;
    lathe(&[[0.0, top], [radius, top], [radius, -top], [0.0, -top]], around)
}

fn cone(radius: f32, height: f32, around: u32) -> Geometry {
    let top = height / 2.0;
    lathe(&[[0.0, top], [radius, -top], [0.0, -top]], around)
}

/// Turns straight pieces of an outline, each point a radius and a height, about the y axis.
pub(crate) fn lathe(outline: &[[f32; 2]], around: u32) -> Geometry {
    let mut geometry = Geometry::default();
    for piece in outline.windows(2) {
        let [from, to] = [piece[0], piece[1]].map(Vec2::from);
        add_turned(&mut geometry, [around, 1], |along| (from.lerp(to, along), (to - from).perp().normalize_or_zero()));
    }
    geometry
}

/// Turns a curve about the y axis. It gives a point and a normal, each outward and upward.
fn add_turned(geometry: &mut Geometry, steps: [u32; 2], curve: impl Fn(f32) -> (Vec2, Vec2)) {
    add_patch(geometry, steps, |uv| {
        // `fract` puts the last column exactly on the first.
        let (sine, cosine) = (uv.x.fract() * TAU).sin_cos();
        let turn = |flat: Vec2| Vec3::new(-flat.x * sine, flat.y, -flat.x * cosine);
        let (point, normal) = curve(uv.y);
        (turn(point), turn(normal))
    });
    // On the axis, a quad is a triangle.
    let has_area =
        |&(triangle, _): &([u32; 3], u8)| matches!(geometry.corners(triangle), [a, b, c] if a != b && b != c && c != a);
    let faces = geometry.triangles.iter().copied().zip(geometry.polygon_edges.iter().copied());
    let with_all_edges = |(triangle, edges): ([u32; 3], u8)| {
        let touches_axis = geometry.corners(triangle).iter().any(|corner| corner.x == 0.0 && corner.z == 0.0);
        (triangle, if touches_axis { 0b111 } else { edges })
    };
    (geometry.triangles, geometry.polygon_edges) = faces.filter(has_area).map(with_all_edges).unzip();
}

/// Adds a grid of quads. `surface` gives the position and normal for a texture coordinate.
fn add_patch(geometry: &mut Geometry, [across, down]: [u32; 2], surface: impl Fn(Vec2) -> (Vec3, Vec3)) {
    let first = geometry.vertices.len() as u32;
    let index = |column: u32, row: u32| first + row * (across + 1) + column;
    for row in 0..=down {
        for column in 0..=across {
            let uv = Vec2::new(column as f32 / across as f32, row as f32 / down as f32);
            let (position, normal) = surface(uv);
            geometry.vertices.positions.push(position);
            geometry.vertices.normals.push(normal);
            geometry.vertices.uvs.push(uv);
            if row < down && column < across {
                let corners = [(0, 0), (0, 1), (1, 1), (1, 0)];
                geometry.push_quad(corners.map(|(x, y)| index(column + x, row + y)));
            }
        }
    }
}
