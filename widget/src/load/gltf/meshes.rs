//! glTF meshes and their materials, each read once however often it is used.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::data::Data;
use super::material;
use super::primitive::{self, Needs};
use super::schema::{Attributes, Draco, Primitive};
use crate::load::context::Context;
use crate::load::error::Result;
use crate::material::Material;
use crate::mesh::Mesh;
use crate::model::Part;

/// All that a primitive's geometry depends on. Files repeat a mesh to give it another material.
type Shape<'a> = (&'a Attributes, Option<usize>, Option<u32>, Option<&'a [Attributes]>, Option<&'a Draco>, Needs);

#[derive(Default)]
pub(super) struct Meshes<'a> {
    parts: HashMap<usize, Vec<Part>>,
    shapes: HashMap<Shape<'a>, Option<Part>>,
    /// The model's index of each of the file's materials.
    materials: HashMap<Option<usize>, (usize, Needs)>,
}

impl<'a> Meshes<'a> {
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// Those of a mesh's primitives that are sound.
    pub fn parts(&mut self, index: usize, data: &mut Data<'a>, context: &mut Context) -> Result<&[Part]> {
        if !self.parts.contains_key(&index) {
            let root = data.root;
            let mut parts = Vec::new();
            let primitives = context.salvage("a mesh", root.meshes.get(index, "mesh"))?.map(|mesh| &mesh.primitives);
            for (number, primitive) in
                primitives.iter().flat_map(|list| (0..list.len()).map(|number| (number, list.get(number, "primitive"))))
            {
                context.progress(self.parts.len(), root.meshes.len())?;
                let part = primitive.and_then(|primitive| self.part(primitive, data, context));
                parts.extend(context.salvage(format_args!("primitive {number} of mesh {index}"), part)?.flatten());
            }
            self.parts.insert(index, parts);
        }
        Ok(&self.parts[&index])
    }

    fn part(&mut self, source: &'a Primitive, data: &mut Data<'a>, context: &mut Context) -> Result<Option<Part>> {
        let (material, needs) = self.material(source.material, data, context)?;
        let draco = source.extensions.as_ref().and_then(|extensions| extensions.draco.as_ref());
        let shape = (&source.attributes, source.indices, source.mode, source.targets.as_deref(), draco, needs);
        if let Entry::Vacant(slot) = self.shapes.entry(shape) {
            let part = primitive::read(source, needs, data, context)?.map(|(geometry, deformer)| {
                let mesh = context.mesh(geometry, Mesh::from_geometry)?;
                Ok(Part { deformer: Some(Arc::new(deformer)), ..Part::new(mesh, material) })
            });
            slot.insert(part.transpose()?);
        }
        Ok(self.shapes[&shape].clone().map(|part| Part { material, ..part }))
    }

    fn material(&mut self, index: Option<usize>, data: &mut Data, context: &mut Context) -> Result<(usize, Needs)> {
        if let Some(&known) = self.materials.get(&index) {
            return Ok(known);
        }
        let root = data.root;
        let (material, uv_set) = match context
            .salvage_extra("a material", index.map(|index| root.materials.get(index, "material")).transpose())?
            .flatten()
        {
            Some(source) => material::read(source, data, context),
            None => (Material::default(), None),
        };
        let needs = Needs { uv_set, tangents: material.normal_map.is_some() };
        Ok(*self.materials.entry(index).or_insert((context.add_material(material), needs)))
    }
}
