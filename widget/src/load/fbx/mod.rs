//! Autodesk FBX, binary and text, through ufbx.

mod clips;
mod convert;
mod materials;
mod meshes;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ufbx::CoordinateAxis;

use self::convert::{affine, allocator, error, id, quaternion, vector};
use self::materials::Materials;
use super::context::Context;
use super::error::Result;
use super::limits::check;
use super::parse::head::Head;
use crate::basics::text::printable;
use crate::model::Part;
use crate::model::provenance::Up;
use crate::model::rig::{Bone, Node, Placement, Rig};
use crate::model::warning::WarningKind;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    // ufbx takes text only as UTF-8, and ends a comment only at a line feed.
    let text = (!Head::of(bytes).is_binary()).then(|| crate::load::parse::numbers::text(bytes));
    let text = text.map(|text| if text.contains('\n') { text } else { text.replace('\r', "\n").into() });
    let scene = &*parse(text.as_deref().map_or(bytes, str::as_bytes), context)?;
    check(scene.nodes.len() as u64, context.limits.instances, "nodes")?;
    read_settings(scene, context);
    context.expect_textures(scene.texture_files.len());

    // ufbx lists parents first, so its numbers serve for the rig.
    let mut rig = Rig { nodes: scene.nodes.iter().map(|source| node(source)).collect(), ..Rig::default() };
    let mut materials = Materials::default();
    let mut pieces = HashMap::new();
    let mut morphs = Vec::new();
    for (source, node) in scene.nodes.iter().zip(&rig.nodes) {
        context.add_node(&source.element.name, node.parent);
    }
    // Rigs hide their helper shapes. A file that hides everything is shown all the same.
    let mut is_visible = Vec::<bool>::new();
    for (source, node) in scene.nodes.iter().zip(&rig.nodes) {
        is_visible.push(source.visible && node.parent.is_none_or(|parent| is_visible[parent]));
    }
    let is_shown = |node: &ufbx::Node| is_visible[id(&node.element)];
    let is_any_visible = scene.nodes.iter().any(|node| node.mesh.is_some() && is_shown(node));
    for source in scene.nodes.iter().filter(|node| is_shown(node) || !is_any_visible) {
        let Some(mesh) = source.mesh.as_deref() else { continue };
        context.progress(scene.nodes.len() + id(&source.element), 2 * scene.nodes.len())?;
        let name = printable(&source.element.name);
        let (pieces, skin) = match pieces.entry(id(&mesh.element)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                let read = meshes::read(mesh, source, context);
                let skin = mesh.skin_deformers.first().map(|skin| bones(skin, source));
                let number = skin.is_some().then_some(rig.skins.len());
                rig.skins.extend(skin);
                slot.insert((context.salvage(format_args!("mesh {name}"), read)?.unwrap_or_default(), number))
            }
        };
        // The geometry's own transform is not passed on to the node's children, so it gets a node of its own.
        let holder = rig.nodes.len();
        let first_weight = rig.weights.len();
        rig.weights.extend(meshes::shapes(mesh).map(|(channel, _)| channel.weight as f32));
        let fixed = Node::fixed(Some(id(&source.element)), affine(&source.geometry_to_node));
        rig.nodes.push(Node { weights: first_weight..rig.weights.len(), ..fixed });
        morphs.extend((rig.weights.len() > first_weight).then_some((holder, mesh)));
        for piece in pieces.iter() {
            let material = materials.index(source.materials.get(piece.slot).map(|it| &**it), &piece.mesh, context);
            context.add_part(Part {
                tree_node: Some(id(&source.element)),
                node: Some(holder),
                skin: *skin,
                deformer: piece.deformer.clone(),
                ..Part::new(piece.mesh.clone(), material)
            })?;
        }
    }
    for stack in &scene.anim_stacks {
        let clip = clips::read(scene, stack, &morphs, context);
        rig.clips.extend(context.salvage_extra(format_args!("animation {:?}", &*stack.element.name), clip)?.flatten());
    }
    if !scene.nurbs_surfaces.is_empty() || !scene.nurbs_curves.is_empty() || !scene.line_curves.is_empty() {
        context.omit(WarningKind::Unsupported, "NURBS and other curves are left out");
    }
    context.model.set_rig(rig);
    Ok(())
}

fn parse(bytes: &[u8], context: &mut Context) -> Result<ufbx::SceneRoot> {
    let limits = context.limits;
    let mut report = |progress: &ufbx::Progress| match context.progress(progress.bytes_read as usize, 2 * bytes.len()) {
        Ok(()) => ufbx::ProgressResult::Continue,
        Err(_) => ufbx::ProgressResult::Cancel,
    };
    let options = ufbx::LoadOpts {
        temp_allocator: allocator(limits.unpacked_bytes),
        result_allocator: allocator(limits.unpacked_bytes),
        progress_cb: ufbx::ProgressCb::Mut(&mut report),
        file_format: ufbx::FileFormat::Fbx,
        node_depth_limit: limits.depth.clamp(1, u32::MAX.into()) as u32,
        // The rig knows only plain inheritance of scale.
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        use_blender_pbr_material: true,
        clean_skin_weights: true,
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options);
    context.go_on().and(scene.map_err(error))
}

fn read_settings(scene: &ufbx::Scene, context: &mut Context) {
    context.model.provenance.set_meters_per_unit(scene.settings.unit_meters);
    context.model.provenance.up = match scene.settings.axes.up {
        CoordinateAxis::PositiveX => Up::X,
        CoordinateAxis::NegativeX => Up::NegativeX,
        CoordinateAxis::NegativeY => Up::NegativeY,
        CoordinateAxis::PositiveZ => Up::Z,
        CoordinateAxis::NegativeZ => Up::NegativeZ,
        CoordinateAxis::PositiveY | CoordinateAxis::Unknown => Up::Y,
    };
    context.model.provenance.is_up_stated = scene.settings.axes.up != CoordinateAxis::Unknown;
    let is_loss = |kind| {
        matches!(
            kind,
            ufbx::WarningType::TruncatedArray
                | ufbx::WarningType::MissingGeometryData
                | ufbx::WarningType::IndexClamped
        )
    };
    for warning in scene.metadata.warnings.iter().filter(|warning| is_loss(warning.type_)) {
        context.omit(WarningKind::Damaged, format_args!("a mesh is damaged: {}", &*warning.description));
    }
}

fn node(source: &ufbx::Node) -> Node {
    let ufbx::Transform { translation, rotation, scale } = source.local_transform;
    let placement = Placement {
        translation: vector(translation).into(),
        rotation: quaternion(rotation),
        scale: vector(scale).as_vec3().into(),
    };
    Node {
        parent: source.parent.as_ref().map(|parent| id(&parent.element)),
        placement,
        matrix: None,
        weights: 0..0,
        motion: None,
    }
}

/// One for each cluster, and then the node that shows the mesh.
fn bones(skin: &ufbx::SkinDeformer, holder: &ufbx::Node) -> Vec<Bone> {
    let bone = |cluster: &ufbx::SkinCluster| Bone {
        node: cluster.bone_node.as_ref().map_or(0, |node| id(&node.element)),
        inverse_bind: affine(&cluster.geometry_to_bone),
    };
    skin.clusters
        .iter()
        .map(|cluster| bone(cluster))
        .chain([Bone { node: id(&holder.element), inverse_bind: affine(&holder.geometry_to_node) }])
        .collect()
}
