//! The scene flattened into a list of meshes, each placed in the world and posed.

use glam::DAffine3;

use crate::bounds::Bounds;
use crate::color::Rgb;
use crate::model::Model;
use crate::model::geometry::Vertices;
use crate::model::material::Material;
use crate::model::mesh::MeshData;
use crate::model::rig::Posture;
use crate::scene::Scene;
use crate::scene::object::ObjectId;

/// One part of one object, placed in the world.
#[derive(Debug, Default)]
pub(crate) struct Placed {
    pub object: Option<ObjectId>,
    pub model: Model,
    pub part: usize,
    pub object_to_world: DAffine3,
    pub to_world: DAffine3,
    /// Around its vertices, before `to_world`.
    pub bounds: Bounds,
    pub tint: Option<Rgb>,
    /// Its vertices in this frame, if it is skinned or morphed.
    moved: Vertices,
    pub deformed: bool,
    pub pickable: bool,
}

impl Placed {
    #[inline]
    pub fn mesh(&self) -> &MeshData {
        self.model.data().parts[self.part].mesh.data()
    }

    pub fn material(&self) -> &Material {
        let data = self.model.data();
        &data.materials[data.parts[self.part].material]
    }

    /// The vertices of the original mesh that hold its positions and normals in this frame.
    pub fn shape(&self) -> &Vertices {
        if self.deformed { &self.moved } else { &self.mesh().geometry.vertices }
    }
}

/// The parts of a scene. Entries are reused between frames for their memory.
#[derive(Debug, Default)]
pub(crate) struct PlacedList {
    entries: Vec<Placed>,
    posture: Posture,
    revision: u64,
    pub bounds: Bounds,
}

impl PlacedList {
    pub fn entries(&self) -> &[Placed] {
        &self.entries
    }

    pub fn update(&mut self, scene: &Scene) {
        if std::mem::replace(&mut self.revision, scene.revision()) == scene.revision() {
            return;
        }
        self.bounds = Bounds::EMPTY;
        let mut count = 0;
        for (id, object, to_world) in scene.shown() {
            let model = object.model();
            self.posture.set(&model.data().rig, object.animation());
            for (index, part) in model.data().parts.iter().enumerate() {
                if count == self.entries.len() {
                    self.entries.push(Placed::default());
                }
                let placed = &mut self.entries[count];
                (placed.object, placed.model, placed.tint) = (Some(id), model.clone(), object.color());
                placed.part = index;
                placed.to_world = to_world * model.place(part, &mut self.posture, &mut placed.moved);
                (placed.object_to_world, placed.pickable) = (to_world, object.is_pickable());
                placed.deformed = part.deformer.is_some();
                placed.bounds = match placed.deformed {
                    true => Bounds::around(placed.moved.positions.iter().map(|&position| position.into())),
                    false => part.mesh.data().bounds,
                };
                if !placed.bounds.is_empty() && placed.to_world.is_finite() {
                    self.bounds = self.bounds.union(placed.bounds.transformed(&placed.to_world));
                    count += 1;
                }
            }
        }
        self.entries.truncate(count);
    }
}
