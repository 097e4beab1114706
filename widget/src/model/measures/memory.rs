//! How much memory a model holds.

use rustc_hash::FxHashSet;

use crate::basics::capacity::capacity_bytes;
use crate::material::Material;
use crate::mesh::MeshData;
use crate::model::attribute::Attribute;
use crate::model::rig::{Deformer, Rig};
use crate::model::tree::TreeNode;
use crate::model::{Model, ModelData};

fn nested_bytes<T>(lists: &Vec<Vec<T>>) -> usize {
    capacity_bytes(lists) + lists.iter().map(capacity_bytes).sum::<usize>()
}

/// Counts what is shared only once.
#[derive(Default)]
struct Tally {
    seen: FxHashSet<usize>,
    bytes: usize,
}

impl Tally {
    fn add_shared(&mut self, address: usize, bytes: impl FnOnce() -> usize) {
        if self.seen.insert(address) {
            self.bytes += bytes();
        }
    }

    fn add_rig(&mut self, rig: &Rig) {
        self.bytes += capacity_bytes(&rig.nodes) + capacity_bytes(&rig.weights) + nested_bytes(&rig.skins);
        for clip in &rig.clips {
            self.bytes += capacity_bytes(&clip.channels);
            for keys in clip.channels.iter().flat_map(|channel| [&channel.times, &channel.values]) {
                self.add_shared(keys.as_ptr() as usize, || size_of_val(&**keys));
            }
        }
    }
}

fn deformer_bytes(Deformer { influences, targets }: &Deformer) -> usize {
    let offsets = targets.iter().map(|target| capacity_bytes(&target.positions) + capacity_bytes(&target.normals));
    nested_bytes(influences) + capacity_bytes(targets) + offsets.sum::<usize>()
}

pub(crate) fn held_by(model: &Model) -> usize {
    let ModelData { parts, negative_volumes, materials, rig, tree, attributes, .. } = model.data();
    let mut tally = Tally::default();
    for part in parts.iter().chain(negative_volumes.iter().map(|volume| &volume.part)) {
        tally.add_shared(part.mesh.identity(), || size_of::<MeshData>() + part.mesh.data().heap_bytes());
        if let Some(deformer) = &part.deformer {
            tally.add_shared(std::sync::Arc::as_ptr(deformer) as usize, || deformer_bytes(deformer));
        }
    }
    for map in materials.iter().flat_map(Material::maps) {
        tally.add_shared(map.texture.identity(), || map.texture.heap_bytes());
    }
    tally.add_rig(rig);
    let lists = capacity_bytes(parts) + capacity_bytes(negative_volumes) + capacity_bytes(materials);
    let tree = capacity_bytes(tree) + tree.iter().map(TreeNode::heap_bytes).sum::<usize>();
    tally.bytes + lists + tree + attributes.iter().map(Attribute::heap_bytes).sum::<usize>()
}
