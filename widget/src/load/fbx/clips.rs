//! FBX takes, which ufbx bakes from layers, pivots and Euler curves into plain keys.

use std::collections::HashMap;

use super::convert::{allocator, error, quaternion, vector};
use super::meshes;
use crate::basics::text::printable;
use crate::load::context::Context;
use crate::load::error::Result;
use crate::model::rig::animation::{Channel, Clip, Interpolation, Property};

/// `morphs` are the rig's nodes that show a mesh with blend shapes. `None` if the take has no length, as
/// the one that every Maya file has.
pub(super) fn read(
    scene: &ufbx::Scene,
    stack: &ufbx::AnimStack,
    morphs: &[(usize, &ufbx::Mesh)],
    context: &mut Context,
) -> Result<Option<Clip>> {
    context.go_on()?;
    let room = context.unpacked_bytes_left();
    let options = ufbx::BakeOpts {
        temp_allocator: allocator(room),
        result_allocator: allocator(room),
        trim_start_time: true,
        ..Default::default()
    };
    let baked = ufbx::bake_anim(scene, &stack.anim, options).map_err(error)?;
    context.spend_unpacked(baked.metadata.result_memory_used as u64)?;

    let triples = |keys: &[ufbx::BakedVec3]| {
        keys.iter().map(|key| (key.time, vector(key.value).as_vec3().to_array())).collect::<Vec<_>>()
    };
    let mut channels = Vec::new();
    for source in &baked.nodes {
        let node = source.typed_id as usize;
        channels.extend(channel(node, Property::Translation, triples(&source.translation_keys)));
        channels.extend(channel(
            node,
            Property::Rotation,
            source.rotation_keys.iter().map(|key| (key.time, quaternion(key.value))).collect(),
        ));
        channels.extend(channel(node, Property::Scale, triples(&source.scale_keys)));
    }
    let percents: HashMap<u32, &[ufbx::BakedVec3]> = (baked.elements.iter())
        .filter_map(|element| {
            Some((element.element_id, &*element.props.iter().find(|prop| &*prop.name == "DeformPercent")?.keys))
        })
        .collect();
    for &(node, mesh) in morphs {
        let curves: Vec<_> = meshes::shapes(mesh)
            .map(|(blend, _)| (percents.get(&blend.element.element_id).copied().unwrap_or_default(), blend.weight))
            .collect();
        channels.extend(channel(node, Property::Weights, weights(&curves, context)?));
    }
    Ok(Some(Clip::new(printable(&stack.element.name), channels)).filter(|clip| clip.seconds > 0.0))
}

/// All of a mesh's weights at each time that one of them has a key. A curve comes with its weight at rest.
fn weights(curves: &[(&[ufbx::BakedVec3], f64)], context: &mut Context) -> Result<Vec<(f64, Vec<f32>)>> {
    let mut times: Vec<f64> = curves.iter().flat_map(|(keys, _)| keys.iter().map(|key| key.time)).collect();
    times.sort_unstable_by(f64::total_cmp);
    times.dedup();
    context.spend_unpacked((times.len() * curves.len() * size_of::<f32>()) as u64)?;
    let weight = |&(keys, at_rest): &(&[ufbx::BakedVec3], f64), time| match keys.is_empty() {
        true => at_rest as f32,
        false => ufbx::evaluate_baked_vec3(keys, time).x as f32 / 100.0,
    };
    Ok(times.into_iter().map(|time| (time, curves.iter().map(|curve| weight(curve, time)).collect())).collect())
}

fn channel(node: usize, property: Property, keys: Vec<(f64, impl AsRef<[f32]>)>) -> Option<Channel> {
    let width = keys.last().filter(|(time, _)| (*time as f32).is_finite())?.1.as_ref().len();
    let times = keys.iter().map(|(time, _)| *time as f32).collect();
    let values = keys.iter().flat_map(|(_, value)| value.as_ref()).copied().collect();
    Some(Channel { node, property, interpolation: Interpolation::Linear, times, values, width })
}
