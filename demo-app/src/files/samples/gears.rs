//! Three meshing gears that turn.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::glb::{Glb, PbrMaterial, Shape};

/// The pitch radius for each tooth.
const MODULE: f32 = 0.05;
/// In one loop this many teeth pass, which is a whole number of turns for every gear.
const TEETH_PER_LOOP: i32 = 48;
const SECONDS: f32 = 16.0;

pub fn make() -> Vec<u8> {
    const DRIVER: i32 = 24;
    let metal = |name, color| PbrMaterial { name, color, metallic: 0.55, roughness: 0.3 };
    let mut glb = Glb::default();
    let driver = glb.add(&gear(DRIVER), &metal("brass", [0.92, 0.62, 0.18]), Vec3::ZERO);
    glb.spin(driver, 0.0, TEETH_PER_LOOP / DRIVER, SECONDS);
    // Each follower stands opposite a tooth of the driver, and turns a gap toward it.
    for (teeth, tooth, material) in
        [(16, 1, metal("steel", [0.36, 0.55, 0.82])), (12, 10, metal("copper", [0.9, 0.3, 0.16]))]
    {
        let direction = tooth as f32 * TAU / DRIVER as f32;
        let center = Vec2::from_angle(direction) * (DRIVER + teeth) as f32 * MODULE;
        let node = glb.add(&gear(teeth), &material, center.extend(0.0));
        glb.spin(node, direction + PI + PI / teeth as f32, -TEETH_PER_LOOP / teeth, SECONDS);
    }
    glb.finish()
}

/// A wheel about +Z with a bore, a hub, a thin web and a toothed rim. One tooth points along +X.
fn gear(teeth: i32) -> Shape {
    let pitch = teeth as f32 * MODULE;
    let root = pitch - 2.3 * MODULE;
    let tip = pitch + 1.8 * MODULE;
    let flank = [(-0.29, root), (-0.23, pitch), (-0.11, tip), (0.11, tip), (0.23, pitch), (0.29, root)];
    let mut shape = Shape::default();
    for (tooth, (offset, outer)) in (0..teeth).flat_map(|tooth| flank.map(|point| (tooth, point))) {
        let direction = Vec2::from_angle((tooth as f32 + offset) * TAU / teeth as f32);
        let hub = 0.14 + 0.14 * pitch;
        let rim = root - 0.09 - 0.06 * pitch;
        let front = [(0.12, 0.3), (hub, 0.3), (hub, 0.07), (rim, 0.07), (rim, 0.2), (outer, 0.2)];
        let outline = front.into_iter().chain(front.into_iter().rev().map(|(radius, z)| (radius, -z)));
        shape.positions.extend(outline.map(|(radius, z)| (direction * radius).extend(z)));
    }
    let around = teeth as u32 * 6;
    let along = 12;
    for (step, place) in (0..around * along).map(|quad| (quad / along, quad % along)) {
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(x, y)| (step + x) % around * along + (place + y) % along);
        shape.triangles.extend([[a, b, c], [a, c, d]]);
    }
    shape
}
