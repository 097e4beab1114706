//! The models that are measured.

use std::f32::consts::{PI, TAU};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use glam::{DVec3, Vec3};
use ratatui_viewport3d::{LoadError, Mesh, Model};

pub struct Subject {
    pub name: String,
    pub path: Option<PathBuf>,
    pub model: Model,
    pub triangles: usize,
    pub center: Vec3,
    /// Half the diagonal of the bounding box.
    pub radius: f32,
}

impl Subject {
    pub fn new(name: &str, model: Model) -> Self {
        model.prepare();
        let facts = model.facts();
        let [min, max] = facts.bounds.unwrap_or_default().map(|corner| DVec3::from(corner).as_vec3());
        let center = min.midpoint(max);
        let radius = min.distance(max) / 2.0;
        Self { name: name.into(), path: None, model, triangles: facts.triangles, center, radius }
    }

    pub fn load(path: &Path) -> Result<Self, LoadError> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self { path: Some(path.into()), ..Self::new(&name, Model::load(path)?) })
    }

    /// All parts as one mesh with a radius of 1 about the origin, which suits the peers' depth ranges.
    pub fn unit_mesh(&self) -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
        let mut positions = Vec::new();
        let mut triangles = Vec::new();
        for mesh in self.model.parts().map(|part| part.mesh()) {
            triangles.extend(mesh.triangles().map(|corners| corners.map(|corner| corner + positions.len() as u32)));
            positions.extend(mesh.positions().map(|at| ((Vec3::from(at) - self.center) / self.radius).to_array()));
        }
        (positions, triangles)
    }
}

/// A point of a lumpy ball, for two coordinates from 0 to 1.
pub fn rock_point(around: f32, down: f32) -> Vec3 {
    let (sine, cosine) = (around * TAU).sin_cos();
    let ring = (down * PI).sin();
    let direction = Vec3::new(ring * sine, (down * PI).cos(), ring * cosine);
    let lumps = |scale: f32| (direction * scale + 1.0).map(f32::sin).element_product() / scale;
    direction * (1.0 + 0.9 * lumps(3.0) + 0.6 * lumps(8.0) + 0.3 * lumps(21.0))
}

/// That ball with `around` squared triangles.
pub fn rock(around: u32) -> Mesh {
    let down = around / 2;
    let point = |index: u32| rock_point((index % around) as f32 / around as f32, (index / around) as f32 / down as f32);
    let quad = |index: u32| {
        let next = index / around * around + (index + 1) % around;
        [[index, index + around, next + around], [index, next + around, next]]
    };
    let positions: Vec<Vec3> = (0..around * (down + 1)).map(point).collect();
    Mesh::new(&positions, &(0..around * down).flat_map(quad).collect::<Vec<_>>()).expect("the indices are in range")
}

pub fn write_obj(mesh: &Mesh, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(std::fs::File::create(path)?);
    mesh.positions().try_for_each(|[x, y, z]| writeln!(file, "v {x:.6} {y:.6} {z:.6}"))?;
    mesh.triangles().try_for_each(|[a, b, c]| writeln!(file, "f {} {} {}", a + 1, b + 1, c + 1))?;
    file.flush()
}
