//! Checks and comparisons, on shapes whose answers are known by construction.

mod check;
mod compare;
mod crossings;
mod walls;

use ratatui_viewport3d::{Material, Mesh, Model};

type Triangle = [[f32; 3]; 3];

/// A box from one corner to the opposite one, wound outwards. Each two triangles are a face, and the top is last.
fn cuboid(min: [f32; 3], max: [f32; 3]) -> Vec<Triangle> {
    let corner = |number: usize| [0, 1, 2].map(|axis| if number >> axis & 1 == 1 { max[axis] } else { min[axis] });
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3]];
    faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|triangle| triangle.map(corner)).collect()
}

fn cube(side: f32) -> Vec<Triangle> {
    cuboid([0.0; 3], [side; 3])
}

fn flipped(triangles: &[Triangle]) -> Vec<Triangle> {
    triangles.iter().map(|&[a, b, c]| [a, c, b]).collect()
}

/// Each triangle has vertices of its own, as in an STL file.
fn mesh(triangles: &[Triangle]) -> Mesh {
    let numbers: Vec<[u32; 3]> = (0..triangles.len() as u32).map(|first| [0, 1, 2].map(|it| 3 * first + it)).collect();
    Mesh::new(triangles.as_flattened(), &numbers).unwrap()
}

fn model(parts: &[&[Triangle]]) -> Model {
    parts.iter().map(|triangles| (mesh(triangles), Material::default())).collect()
}

fn triangles_of(mesh: &Mesh) -> Vec<Triangle> {
    let positions: Vec<_> = mesh.positions().collect();
    mesh.triangles().map(|triangle| triangle.map(|vertex| positions[vertex as usize])).collect()
}

fn sphere() -> Vec<Triangle> {
    triangles_of(&Mesh::sphere(1.0))
}
