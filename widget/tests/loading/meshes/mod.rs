//! The readers of formats that hold meshes.

pub mod collada;
pub mod draco;
pub mod fbx;
pub mod gltf;
mod gltf_damage;
pub mod gltf_extensions;
pub mod obj;
pub mod off;
pub mod ply;
pub mod step;
pub mod stl;
pub mod threemf;
pub mod urdf;
