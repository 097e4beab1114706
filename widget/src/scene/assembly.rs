//! Makes one model of named pieces, each in its place.

use super::instance::Instance;
use crate::material::Material;
use crate::model::tree::TreeNode;
use crate::model::{Model, ModelData, Part};

impl Model {
    /// One model of several, each with a name and a place. The place is a position or a [`Pose`](crate::Pose), or a pair
    /// of that and a colour, which replaces the piece's materials.
    ///
    /// Each piece becomes one [node](Self::nodes), at rest, which a scene can [colour, hide and label](crate::Scene::set_part_color)
    /// by its name.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Mesh, Model};
    /// let lamp = Model::assemble([
    ///     ("post", Mesh::cylinder(0.1, 2.0), [0.0, 1.0, 0.0]),
    ///     ("bulb", Mesh::sphere(0.4), [0.0, 2.2, 0.0]),
    /// ]);
    /// assert_eq!(lamp.part_name(1), "bulb");
    /// ```
    #[must_use]
    pub fn assemble(pieces: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Self>, impl Into<Instance>)>) -> Self {
        let mut data = ModelData::default();
        for (name, model, place) in pieces {
            add_piece(&mut data, name.as_ref(), &model.into(), place.into());
        }
        data.number_flat_tree();
        Self::from_data(data)
    }
}

fn add_piece(data: &mut ModelData, name: &str, model: &Model, place: Instance) {
    let first_material = data.materials.len();
    match place.color {
        Some(color) => data.materials.push(Material::new(color)),
        None => data.materials.extend_from_slice(model.materials()),
    }
    for part in &model.data().parts {
        let material = first_material + if place.color.is_some() { 0 } else { part.material };
        data.parts.push(Part {
            tree_node: Some(data.tree.len()),
            transform: place.pose.transform() * model.shifted(part.transform),
            ..Part::new(part.mesh.clone(), material)
        });
    }
    data.tree.push(TreeNode::new(name, None));
}
