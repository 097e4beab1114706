//! A model's clips and joints, and the same model in another pose, or in another file's unit and up axis.

use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::rig::animation::Clip;
use super::rig::joint::Joint;
use super::rig::{Posture, Rig};
use super::{Model, ModelData, Part};
use crate::mesh::geometry::Vertices;

/// # Poses
impl Model {
    /// The same model, with a [joint](Self::joints) resting at `value`, in radians or metres and within its limits.
    /// [`Self::facts`] and an [`Inspector`](crate::inspect::Inspector) take it so. An unknown name, or a value that is not
    /// finite, changes nothing.
    #[must_use]
    pub fn with_joint(&self, name: &str, value: f32) -> Self {
        let is_changed = |joint: &Joint| joint.name == name && joint.rest != joint.limited(value);
        let Some(number) = self.joints().iter().position(is_changed).filter(|_| value.is_finite()) else {
            return self.clone();
        };
        self.reposed(|rig| rig.joints[number].rest = rig.joints[number].limited(value))
    }

    /// The same model, resting as one of its [clips](Self::clips) has it after so many seconds. An unknown clip,
    /// or a time that is not finite, changes nothing.
    #[must_use]
    pub fn at_time(&self, clip: usize, seconds: f32) -> Self {
        match clip < self.clips().len() && seconds.is_finite() {
            true => self.reposed(|rig| rig.rest_moment = Some((clip, seconds))),
            false => self.clone(),
        }
    }

    /// The same object in the coordinates of `other`: in its [unit](Self::unit) if both name one, and with its
    /// [up axis](Self::up) if both files, or the specifications of their formats, state one. It shares the meshes,
    /// and is no longer [centred](Self::centered) if anything changes.
    #[must_use]
    pub fn converted_like(&self, other: &Self) -> Self {
        let own = &self.data.provenance;
        let wanted = &other.data.provenance;
        let scale = own.meters().zip(wanted.meters()).map_or(1.0, |(own, wanted)| own / wanted);
        let turns = own.is_up_stated && wanted.is_up_stated && own.up != wanted.up;
        if scale == 1.0 && !turns {
            return self.clone();
        }
        let turn = if turns { wanted.up.axes() * own.up.axes().transpose() } else { DMat3::IDENTITY };
        let transform = DAffine3::from_mat3(turn * scale);
        let mut data = self.data().clone();
        for part in data.parts.iter_mut().chain(data.negative_volumes.iter_mut().map(|volume| &mut volume.part)) {
            part.transform = transform * part.transform;
        }
        data.rig.root = Some(transform * data.rig.root.unwrap_or_default());
        data.bulk = self.bulk().map(|bulk| bulk.transformed(&transform)).into();
        if let Some(toolpath) = &mut data.toolpath {
            toolpath.print_bounds = toolpath.print_bounds.map(|bounds| bounds.transformed(&transform));
        }
        if scale != 1.0 {
            data.provenance.unit = wanted.unit;
            data.provenance.meters_per_unit = wanted.meters_per_unit;
        }
        data.provenance.up = if turns { wanted.up } else { own.up };
        Self { data: data.into(), shift: DVec3::ZERO }
    }

    fn reposed(&self, change: impl FnOnce(&mut Rig)) -> Self {
        let mut data = ModelData { bulk: Default::default(), solids: Default::default(), ..self.data().clone() };
        let mut rig = std::mem::take(&mut data.rig);
        change(&mut rig);
        data.set_rig(rig);
        Self { data: data.into(), shift: self.shift }
    }

    /// Calls `visit` with each part's positions, and the transform from them to the file's coordinates.
    pub(crate) fn for_each_at_rest(&self, mut visit: impl FnMut(&Part, DAffine3, &[Vec3])) {
        let unshifted = Self { shift: DVec3::ZERO, ..self.clone() };
        let mut posture = Posture::default();
        let mut moved = Vertices::default();
        posture.set(&self.data().rig, None, &[]);
        for part in &self.data().parts {
            match part.deformer {
                Some(_) => visit(part, unshifted.place(part, &mut posture, Some(&mut moved)), &moved.positions),
                None => visit(part, part.rest_transform(), &part.mesh.data().geometry.vertices.positions),
            }
        }
    }

    /// The animations, which [`Scene::set_animation`](crate::Scene::set_animation) plays.
    #[must_use]
    pub fn clips(&self) -> &[Clip] {
        &self.data.rig.clips
    }

    /// The joints that can be set, in the file's order. Fixed joints are not among them, nor those
    /// that mimic another and so move with it.
    #[must_use]
    pub fn joints(&self) -> &[Joint] {
        &self.data.rig.joints
    }

    /// The names of a robot's links, parents first.
    pub fn links(&self) -> impl ExactSizeIterator<Item = &str> {
        self.data.rig.links.iter().map(|(name, _)| &**name)
    }

    /// Returns the transform from `part`'s vertices to the object, in `posture`. If the part
    /// has a deformer, those vertices are written to `moved`.
    pub(crate) fn place(&self, part: &Part, posture: &mut Posture, moved: Option<&mut Vertices>) -> DAffine3 {
        let rig = &self.data.rig;
        let mesh = part.mesh.data();
        let Some(node) = part.node else { return self.shifted(part.rest_transform()) };
        if let Some((deformer, moved)) = part.deformer.as_ref().zip(moved) {
            posture.morph(mesh, deformer, &rig.nodes[node], moved);
            if let Some(skin) = part.skin {
                posture.skin(mesh, deformer, &rig.skins[skin], moved);
                return self.shifted(DAffine3::IDENTITY);
            }
        }
        self.shifted(posture.nodes[node] * part.mesh.transform())
    }
}
