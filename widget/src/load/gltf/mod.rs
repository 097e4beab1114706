//! glTF 2.0 and GLB. Indices are checked as they are used, so that damage costs only its own piece.

mod buffers;
mod container;
mod data;
mod instancing;
mod maps;
mod material;
mod material_schema;
mod meshes;
#[cfg(feature = "meshopt")]
mod meshopt;
mod primitive;
mod rig;
mod schema;
mod vertices;

use self::data::Data;
use self::meshes::Meshes;
use self::rig::Tree;
use self::schema::{Node, Root};
use super::context::Context;
use super::error::{LoadError, LoadErrorKind, Result};
use crate::model::Part;
use crate::model::provenance::Unit;
use crate::model::warning::WarningKind;

/// The starts of the names of extensions that are read, or without which at most the finish is plainer.
const ACCEPTED: [&str; 11] = [
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_node_visibility",
    "KHR_animation_pointer",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_materials_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_xmp",
];

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let (root, embedded) = &container::open(bytes)?;
    root.extensions_required.iter().try_for_each(|name| check_required(name))?;
    if root.extensions_used.iter().any(|name| name == "KHR_gaussian_splatting") {
        context.warn(WarningKind::Unsupported, "the extension KHR_gaussian_splatting is ignored");
    }
    // A texture may name a second image, to fall back on.
    context.expect_textures(root.images.len().min(root.textures.len()));

    let mut data = Data::new(root, *embedded);
    let mut tree = Tree::read(root, context)?;
    let mut meshes = Meshes::default();
    let mut has_skin = Vec::new();
    for index in 0..root.skins.len() {
        let bones = root.skins.get(index, "skin").and_then(|skin| tree.skin(skin, &mut data, context));
        let bones = context.salvage(format_args!("skin {index}"), bones)?;
        has_skin.push(bones.is_some());
        tree.rig.skins.push(bones.unwrap_or_default());
    }
    for (&index, node) in tree.order.iter().zip(&tree.rig.nodes) {
        let mesh_name = |source: &Node| root.meshes.get(source.mesh?, "mesh").ok()?.name.as_deref();
        let name = root.nodes.get(index, "node").ok().and_then(|source| source.name.as_deref().or(mesh_name(source)));
        context.add_node(name.unwrap_or_default(), node.parent);
    }
    for (node, source) in shown_nodes(root, &tree, context)? {
        let tree_node = Some(node);
        let Some(mesh) = source.mesh else { continue };
        let parts = meshes.parts(mesh, &mut data, context)?;
        let skin = source.skin.filter(|&skin| has_skin.get(skin) == Some(&true));
        for node in instancing::nodes(node, source, &mut tree.rig, &mut data, context)? {
            for part in parts {
                let skin =
                    skin.filter(|_| part.deformer.as_ref().is_some_and(|deformer| !deformer.influences.is_empty()));
                let deformer = part.deformer.clone().filter(|deformer| skin.is_some() || !deformer.targets.is_empty());
                context.add_part(Part { node: Some(node), tree_node, skin, deformer, ..part.clone() })?;
            }
        }
    }
    if meshes.is_empty() && root.meshes.len() > 0 {
        context.warn(WarningKind::Invisible, "no node of its scene uses a mesh");
    }
    for index in 0..root.animations.len() {
        let clip =
            root.animations.get(index, "animation").and_then(|animation| tree.clip(animation, &mut data, context));
        tree.rig.clips.extend(context.salvage_extra(format_args!("animation {index}"), clip)?);
    }
    context.model.set_rig(tree.rig);
    context.model.provenance.unit = Some(Unit::Meter);
    Ok(())
}

fn check_required(name: &str) -> Result<()> {
    let (feature, is_on) = match name {
        "KHR_draco_mesh_compression" => ("draco", cfg!(feature = "draco")),
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => ("meshopt", cfg!(feature = "meshopt")),
        _ if ACCEPTED.iter().any(|known| name.starts_with(known)) => return Ok(()),
        _ => {
            let cause = format_args!("the file needs the extension {name}, which is not supported");
            return Err(LoadError::new(LoadErrorKind::Unsupported, cause));
        }
    };
    if is_on { Ok(()) } else { Err(LoadError::needs_feature(name, feature)) }
}

/// The rig's nodes that are in the default scene, in the file's order; all if there is no scene.
fn shown_nodes<'a>(root: &'a Root, tree: &Tree, context: &mut Context) -> Result<Vec<(usize, &'a Node)>> {
    let named = root.scene.map(|scene| root.scenes.get(scene, "scene")).transpose();
    let scene = context
        .salvage("the default scene", named)?
        .flatten()
        .or(root.scenes.sound().find(|scene| scene.nodes.is_some()));
    let mut shown = vec![scene.is_none(); tree.order.len()];
    for &node in scene.iter().flat_map(|scene| scene.nodes.iter().flatten()) {
        if let Some(place) = context.salvage("a node", tree.node(root, node))? {
            shown[place] = true;
        }
    }
    let mut hidden = vec![false; shown.len()];
    for (place, node) in tree.rig.nodes.iter().enumerate() {
        let source = root.nodes.get(tree.order[place], "node");
        let is_visible =
            |source: &Node| source.extensions.as_ref().and_then(|it| it.visibility.as_ref()?.visible) != Some(false);
        hidden[place] = !source.is_ok_and(is_visible) || node.parent.is_some_and(|parent| hidden[parent]);
        shown[place] |= node.parent.is_some_and(|parent| shown[parent]);
    }
    let has_mesh = |place: usize| root.nodes.get(tree.order[place], "node").is_ok_and(|node| node.mesh.is_some());
    if root.scenes.len() > 1 && (0..shown.len()).any(|place| !shown[place] && has_mesh(place)) {
        context.omit(WarningKind::Invisible, format_args!("only one of its {} scenes is shown", root.scenes.len()));
    }
    let places = tree.place.iter().enumerate().filter(|&(_, &place)| shown[place] && !hidden[place]);
    places.map(|(index, &place)| Ok((place, root.nodes.get(index, "node")?))).collect()
}
