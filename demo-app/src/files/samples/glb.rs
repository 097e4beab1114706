//! Writes the little of glTF that the samples need.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};
use ratatui_viewport3d::Mesh;
use serde_json::{Value, json};

/// Triangles of one material.
#[derive(Default)]
pub struct Shape {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Shape {
    pub fn add(&mut self, mesh: &Mesh, transform: Affine3A) {
        let first = self.positions.len() as u32;
        self.positions.extend(mesh.positions().map(|position| transform.transform_point3(position.into())));
        self.triangles.extend(mesh.triangles().map(|triangle| triangle.map(|vertex| first + vertex)));
    }
}

pub struct PbrMaterial {
    pub name: &'static str,
    /// Linear light.
    pub color: [f64; 3],
    pub metallic: f64,
    pub roughness: f64,
}

#[derive(Default)]
pub struct Glb {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    materials: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    samplers: Vec<Value>,
    channels: Vec<Value>,
}

impl Glb {
    /// Returns the number of the new node.
    pub fn add(&mut self, shape: &Shape, material: &PbrMaterial, position: Vec3) -> usize {
        let node = self.nodes.len();
        let [red, green, blue] = material.color;
        let corners: Vec<[f32; 3]> = shape.positions.iter().map(Vec3::to_array).collect();
        let positions = self.floats(&corners, "VEC3");
        let bytes = shape.triangles.as_flattened().iter().flat_map(|index| index.to_le_bytes());
        let indices = self
            .accessor(bytes, json!({ "componentType": 5125, "type": "SCALAR", "count": shape.triangles.len() * 3 }));
        let pbr = json!({ "baseColorFactor": [red, green, blue, 1], "metallicFactor": material.metallic, "roughnessFactor": material.roughness });
        self.materials.push(json!({ "name": material.name, "pbrMetallicRoughness": pbr }));
        self.meshes.push(json!({ "primitives": [{ "attributes": { "POSITION": positions }, "indices": indices, "material": node }] }));
        self.nodes.push(json!({ "mesh": node, "translation": position.to_array() }));
        node
    }

    /// Turns a node about +Z, from `start` radians, `turns` times in `seconds`.
    pub fn spin(&mut self, node: usize, start: f32, turns: i32, seconds: f32) {
        let keys = 4 * turns.abs();
        let shares = || (0..=keys).map(|key| key as f32 / keys as f32);
        let rotations: Vec<[f32; 4]> =
            shares().map(|share| Quat::from_rotation_z(start + share * turns as f32 * TAU).to_array()).collect();
        let input = self.floats(&shares().map(|share| [share * seconds]).collect::<Vec<_>>(), "SCALAR");
        let output = self.floats(&rotations, "VEC4");
        self.nodes[node]["rotation"] = json!(rotations[0]);
        self.channels.push(json!({ "sampler": self.samplers.len(), "target": { "node": node, "path": "rotation" } }));
        self.samplers.push(json!({ "input": input, "output": output }));
    }

    fn floats<const N: usize>(&mut self, values: &[[f32; N]], kind: &str) -> usize {
        let extreme = |pick: fn(f32, f32) -> f32| {
            (0..N).map(|axis| values.iter().map(|value| value[axis]).reduce(pick)).collect::<Vec<_>>()
        };
        let description = json!({ "componentType": 5126, "type": kind, "count": values.len(), "min": extreme(f32::min), "max": extreme(f32::max) });
        self.accessor(values.as_flattened().iter().flat_map(|number| number.to_le_bytes()), description)
    }

    fn accessor(&mut self, bytes: impl Iterator<Item = u8>, mut description: Value) -> usize {
        let start = self.binary.len();
        self.binary.extend(bytes);
        description["bufferView"] = json!(self.views.len());
        self.views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": self.binary.len() - start }));
        self.accessors.push(description);
        self.accessors.len() - 1
    }

    pub fn finish(self) -> Vec<u8> {
        let mut document = json!({
            "asset": { "version": "2.0", "generator": "viewport3d" },
            "scene": 0,
            "scenes": [{ "nodes": (0..self.nodes.len()).collect::<Vec<_>>() }],
            "nodes": self.nodes,
            "meshes": self.meshes,
            "materials": self.materials,
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{ "byteLength": self.binary.len() }],
        });
        if !self.channels.is_empty() {
            document["animations"] =
                json!([{ "name": "turning", "samplers": self.samplers, "channels": self.channels }]);
        }
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let length = 28 + text.len() + self.binary.len();
        [
            b"glTF",
            &word(2)[..],
            &word(length),
            &word(text.len()),
            b"JSON",
            &text,
            &word(self.binary.len()),
            b"BIN\0",
            &self.binary,
        ]
        .concat()
    }
}
