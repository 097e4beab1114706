//! The mascot: a rat in a chef's hat, with a wedge of cheese. It faces +Z.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use ratatui_viewport3d::Mesh;

use super::glb::{Glb, PbrMaterial, Shape};

pub fn make() -> Vec<u8> {
    let [mut fur, mut skin, mut white, mut dark, mut cheese] = std::array::from_fn(|_| Shape::default());
    let upright = Quat::IDENTITY;
    egg(&mut fur, vec3(0.0, 0.72, -0.05), vec3(0.66, 0.72, 0.62), upright, 0.25);
    egg(&mut fur, vec3(0.0, 1.6, 0.3), vec3(0.48, 0.68, 0.43), Quat::from_rotation_x(1.72), 0.55);
    egg(&mut white, vec3(0.0, 0.66, 0.2), vec3(0.46, 0.52, 0.42), upright, 0.2);
    egg(&mut skin, vec3(0.0, 1.52, 0.97), Vec3::splat(0.1), upright, 0.0);
    for side in [-1.0, 1.0] {
        let facing = Quat::from_rotation_y(0.3 * side);
        egg(&mut fur, vec3(0.56 * side, 2.02, 0.0), vec3(0.36, 0.37, 0.08), facing, 0.0);
        egg(&mut skin, vec3(0.58 * side, 2.02, 0.05), vec3(0.27, 0.28, 0.06), facing, 0.0);
        egg(&mut dark, vec3(0.24 * side, 1.76, 0.52), vec3(0.085, 0.105, 0.085), upright, 0.0);
        egg(&mut fur, vec3(0.46 * side, 0.34, 0.05), vec3(0.3, 0.34, 0.42), upright, 0.0);
        egg(&mut skin, vec3(0.44 * side, 0.08, 0.48), vec3(0.15, 0.08, 0.3), facing, 0.0);
        egg(&mut fur, vec3(0.44 * side, 0.98, 0.4), vec3(0.13, 0.14, 0.36), Quat::from_rotation_y(-0.2 * side), 0.0);
        egg(&mut skin, vec3(0.36 * side, 0.96, 0.74), Vec3::splat(0.105), upright, 0.0);
    }
    white.add(&Mesh::cylinder(0.25, 0.42), Affine3A::from_translation(vec3(0.0, 2.14, 0.16)));
    for puff in 0..6 {
        let around = Vec2::from_angle(puff as f32 * TAU / 6.0) * 0.2;
        egg(&mut white, vec3(around.x, 2.44, 0.16 + around.y), vec3(0.2, 0.19, 0.2), upright, 0.0);
    }
    tail(&mut skin);
    wedge(&mut cheese);

    let mut glb = Glb::default();
    let parts = [
        (fur, "fur", [0.3, 0.36, 0.5], 0.75),
        (skin, "skin", [0.92, 0.4, 0.42], 0.55),
        (white, "linen", [0.9, 0.88, 0.84], 0.9),
        (dark, "eyes", [0.01, 0.01, 0.015], 0.2),
        (cheese, "cheese", [1.0, 0.62, 0.06], 0.6),
    ];
    for (shape, name, color, roughness) in parts {
        glb.add(&shape, &PbrMaterial { name, color, metallic: 0.0, roughness }, Vec3::ZERO);
    }
    glb.finish()
}

/// Adds rings of `around` points, joined into a tube. `point` takes the shares along and around.
fn tube(shape: &mut Shape, rings: u32, around: u32, point: impl Fn(f32, Vec2) -> Vec3) {
    let first = shape.positions.len() as u32;
    for (ring, step) in (0..(rings + 1) * around).map(|index| (index / around, index % around)) {
        shape.positions.push(point(ring as f32 / rings as f32, Vec2::from_angle(step as f32 * TAU / around as f32)));
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(y, x)| first + (ring + y) * around + (step + x) % around);
        shape.triangles.extend([[a, b, c], [a, c, d]].into_iter().filter(|_| ring < rings));
    }
}

/// An ellipsoid that narrows toward its own +Y by `taper`.
fn egg(shape: &mut Shape, center: Vec3, radii: Vec3, rotation: Quat, taper: f32) {
    let rings = if radii.max_element() > 0.3 { 22 } else { 12 };
    tube(shape, rings, 3 * rings / 2, |along, around| {
        let width = (along.min(1.0 - along) * TAU / 2.0).sin();
        let height = (along * TAU / 2.0).cos();
        let across = around * width * (1.0 - taper * height * 0.6);
        center + rotation * (vec3(across.x, height, across.y) * radii)
    });
}

fn tail(shape: &mut Shape) {
    let path = |along: f32| {
        vec3(-1.15 * (along * 2.1).sin().powi(2), 0.16 + 1.25 * along.powi(3), -0.5 - 0.55 * (along * 2.9).sin())
    };
    tube(shape, 32, 12, |along, around| {
        let forward = (path(along + 0.01) - path(along - 0.01)).normalize();
        let side = forward.cross(vec3(0.5, 0.6, -0.3)).normalize();
        path(along) + (side * around.x - forward.cross(side) * around.y) * 0.085 * (1.0 - along.powi(3)).max(0.0).sqrt()
    });
}

fn wedge(shape: &mut Shape) {
    let outline = [vec3(-0.33, 0.0, 0.6), vec3(0.0, 0.0, 1.12), vec3(0.33, 0.0, 0.6)];
    shape.positions.extend([0.8, 1.08].into_iter().flat_map(|height| outline.map(|corner| corner.with_y(height))));
    shape.triangles.extend([[0, 2, 1], [3, 4, 5], [0, 1, 4], [0, 4, 3], [1, 2, 5], [1, 5, 4], [2, 0, 3], [2, 3, 5]]);
}
