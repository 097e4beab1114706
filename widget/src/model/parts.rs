//! A model taken apart.

use super::material::Material;
use super::mesh::Mesh;
use super::nodes::ModelNode;
use super::provenance::Provenance;
use super::{Model, ModelData, Part};

/// One use of a mesh in a [`Model`], with its material.
///
/// ```
/// # use ratatui_viewport3d::{Model, Scene};
/// // One object for each part, so that they can move singly.
/// let mut scene = Scene::new();
/// let arrows: Vec<_> = Model::frame(1.0).parts().map(|part| scene.add(part.to_model())).collect();
/// assert_eq!(arrows.len(), 3);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct ModelPart<'a> {
    model: &'a Model,
    index: usize,
}

impl Model {
    /// Each mesh with its material, once for each time that the model uses it.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = ModelPart<'_>> {
        (0..self.data.parts.len()).map(|index| ModelPart { model: self, index })
    }
}

impl<'a> ModelPart<'a> {
    fn part(self) -> &'a Part {
        &self.model.data.parts[self.index]
    }

    /// The mesh. Its positions are its own, without the transforms of the file's nodes.
    #[must_use]
    pub fn mesh(self) -> &'a Mesh {
        &self.part().mesh
    }

    /// The node of the [tree](Model::nodes) that it belongs to.
    #[must_use]
    pub fn node(self) -> Option<ModelNode<'a>> {
        self.model.node(self.part().tree_node?)
    }

    /// The name of that node; empty without one.
    #[must_use]
    pub fn name(self) -> &'a str {
        self.node().map_or("", ModelNode::name)
    }

    /// The material.
    #[must_use]
    pub fn material(self) -> &'a Material {
        &self.model.data.materials[self.part().material]
    }

    /// This part alone, where it is in the whole and at rest, to move as an object of its own.
    #[must_use]
    pub fn to_model(self) -> Model {
        let data = ModelData {
            parts: vec![Part { transform: self.part().transform, ..Part::new(self.mesh().clone(), 0) }],
            materials: vec![self.material().clone()],
            provenance: Provenance {
                format: self.model.format(),
                unit: self.model.unit(),
                meters_per_unit: self.model.data.provenance.meters_per_unit,
                up: self.model.up(),
                is_up_stated: self.model.data.provenance.is_up_stated,
                ..Provenance::default()
            },
            ..ModelData::default()
        };
        Model { data: data.into(), shift: self.model.shift }
    }
}
