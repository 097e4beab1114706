//! glTF 2.0 and GLB. The gltf crate parses the document; its indices are checked as they are used.

mod data;
mod maps;
mod material;
mod primitive;
mod rig;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use gltf::json::{Index, Root};

use self::data::{Data, entry};
use self::rig::Tree;
use super::context::Context;
use super::error::{LoadError, LoadErrorKind, Result};
use crate::model::Part;
use crate::model::material::Material;
use crate::model::mesh::Mesh;
use crate::model::provenance::Unit;
use crate::model::rig::Posture;
use crate::model::warning::WarningKind;

/// Without these the geometry is as it should be; at most its finish is plainer.
const HARMLESS: [&str; 8] = [
    "KHR_mesh_quantization",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_materials_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_xmp",
];
/// A file can be shown without these, but some of it is then missing.
const MISSED: [&str; 3] = ["EXT_mesh_gpu_instancing", "KHR_gaussian_splatting", "KHR_node_visibility"];

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let glb = bytes.starts_with(b"glTF").then(|| split_glb(bytes)).transpose()?;
    let root = &parse(glb.as_ref().map_or(bytes, |glb| &glb.json), glb.is_none())?;
    if let Some(name) =
        root.extensions_required.iter().find(|name| !HARMLESS.iter().any(|known| name.starts_with(known)))
    {
        let advice = if name.contains("compression") { ": export it again without compression" } else { "" };
        return Err(LoadError::new(
            LoadErrorKind::Unsupported,
            format_args!("the file needs the extension {name}, which is not supported{advice}"),
        ));
    }
    for name in root.extensions_used.iter().filter(|name| MISSED.contains(&name.as_str())) {
        context.warn(WarningKind::Unsupported, format_args!("the extension {name} is ignored"));
    }

    let mut data = Data::new(root, glb.as_ref().and_then(|glb| glb.bin.as_deref()));
    let mut tree = Tree::read(root, context)?;
    let mut rest = Posture::default();
    rest.set(&tree.rig, None, &[]);
    let mut meshes = Meshes::default();
    for node in shown_nodes(root, &tree)? {
        let source = &root.nodes[tree.order[node]];
        let Some(mesh) = source.mesh else { continue };
        let skin = source.skin.map(|skin| entry(&root.skins, skin, "skin").map(|_| skin.value())).transpose()?;
        for part in meshes.parts(mesh, &mut data, context)? {
            let skin = skin.filter(|_| part.deformer.as_ref().is_some_and(|deformer| !deformer.influences.is_empty()));
            let deformer = part.deformer.clone().filter(|deformer| skin.is_some() || !deformer.targets.is_empty());
            context.add_part(Part { transform: rest.nodes[node], node: Some(node), skin, deformer, ..part.clone() })?;
        }
    }
    if meshes.parts.is_empty() && !root.meshes.is_empty() {
        context.warn(WarningKind::Invisible, "no node of its scene uses a mesh");
    }
    tree.rig.skins = root.skins.iter().map(|skin| tree.skin(skin, &mut data, context)).collect::<Result<_>>()?;
    tree.rig.clips =
        root.animations.iter().map(|animation| tree.clip(animation, &mut data, context)).collect::<Result<_>>()?;
    context.model.rig = tree.rig;
    context.model.provenance.unit = Some(Unit::Meter);
    Ok(())
}

fn split_glb(bytes: &[u8]) -> Result<gltf::Glb<'_>> {
    let word = |at: usize| {
        bytes.get(at..at + 4).and_then(|word| word.try_into().ok()).map(|word| u32::from_le_bytes(word) as usize)
    };
    match (word(4), word(8)) {
        (Some(2), Some(length @ 20..)) if length <= bytes.len() => {
            gltf::Glb::from_slice(&bytes[..length]).map_err(LoadError::invalid)
        }
        (Some(2), Some(length @ 20..)) => {
            Err(LoadError::truncated(format_args!("it has {} of {length} bytes", bytes.len())))
        }
        (Some(2), Some(_)) => Err(LoadError::invalid("the GLB header gives an impossible length")),
        (Some(version), Some(_)) => Err(unsupported_version(version)),
        _ => Err(LoadError::truncated("it ends inside the header")),
    }
}

fn unsupported_version(version: impl std::fmt::Display) -> LoadError {
    LoadError::new(LoadErrorKind::Unsupported, format_args!("this is glTF {version}, and only glTF 2 is read"))
}

fn parse(json: &[u8], has_lines: bool) -> Result<Root> {
    let text = encoding_rs::UTF_8.decode(json).0;
    let text = text.trim_end_matches('\0');
    Root::from_str(text).map_err(|cause| {
        let document: gltf::json::Value = gltf::json::deserialize::from_str(text).unwrap_or_default();
        let required = document["extensionsRequired"].as_array().into_iter().flatten().filter_map(|name| name.as_str());
        let error = match (
            document["asset"]["version"].as_str(),
            required.into_iter().find(|name| name.contains("compression")),
        ) {
            _ if cause.is_eof() => LoadError::truncated("the JSON ends early"),
            (Some(version), _) if !version.starts_with('2') => return unsupported_version(version),
            (_, Some(name)) => {
                return LoadError::new(
                    LoadErrorKind::Unsupported,
                    format_args!("the file needs the extension {name}, which is not supported"),
                );
            }
            _ => LoadError::invalid(format_args!("this is not a valid glTF document: {cause}")),
        };
        if has_lines { error.at_line(cause.line()) } else { error }
    })
}

/// The rig's nodes that are in the default scene, in the file's order; all if there is no scene.
fn shown_nodes(root: &Root, tree: &Tree) -> Result<Vec<usize>> {
    let scene = root.scene.map(|scene| entry(&root.scenes, scene, "scene")).transpose()?.or(root.scenes.first());
    let mut shown = vec![scene.is_none(); tree.order.len()];
    for &node in scene.iter().flat_map(|scene| &scene.nodes) {
        entry(&root.nodes, node, "node")?;
        shown[tree.place[node.value()]] = true;
    }
    for (index, node) in tree.rig.nodes.iter().enumerate() {
        shown[index] |= node.parent.is_some_and(|parent| shown[parent]);
    }
    Ok(tree.place.iter().copied().filter(|&node| shown[node]).collect())
}

/// Meshes and materials, each read once however often it is used.
#[derive(Default)]
struct Meshes {
    parts: HashMap<usize, Vec<Part>>,
    /// The model's index of each of the file's materials, and its set of texture coordinates.
    materials: HashMap<Option<usize>, (usize, Option<u32>)>,
}

impl Meshes {
    fn parts(&mut self, index: Index<gltf::json::Mesh>, data: &mut Data, context: &mut Context) -> Result<&[Part]> {
        if !self.parts.contains_key(&index.value()) {
            let mut parts = Vec::new();
            for source in &entry(&data.root.meshes, index, "mesh")?.primitives {
                context.progress(self.parts.len(), data.root.meshes.len())?;
                let (material, uv_set) = self.material(source.material, data, context)?;
                let needs_tangents = context.model.materials[material].normal_map.is_some();
                if let Some((geometry, deformer)) = primitive::read(source, uv_set, needs_tangents, data, context)? {
                    parts.push(Part {
                        deformer: Some(Arc::new(deformer)),
                        ..Part::new(context.mesh(geometry, Mesh::from_geometry)?, material)
                    });
                }
            }
            self.parts.insert(index.value(), parts);
        }
        Ok(&self.parts[&index.value()])
    }

    fn material(
        &mut self,
        index: Option<Index<gltf::json::Material>>,
        data: &mut Data,
        context: &mut Context,
    ) -> Result<(usize, Option<u32>)> {
        let key = index.map(|index| index.value());
        if let Entry::Vacant(slot) = self.materials.entry(key) {
            let (material, uv_set) = match index {
                Some(index) => material::read(entry(&data.root.materials, index, "material")?, data, context)?,
                None => (Material::default(), None),
            };
            slot.insert((context.add_material(material), uv_set));
        }
        Ok(self.materials[&key])
    }
}
