//! One 3MF object to meshes, one for each material or texture in it.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Read};

use super::document::{Assignment, Group, Object};
use super::package::Package;
use crate::color::Rgb;
use crate::load::assemble::{Assembler, Vertex};
use crate::load::context::Context;
use crate::load::error::Result;
use crate::model::Part;
use crate::model::material::Material;
use crate::model::texture::{Content, TextureMap};
use crate::model::warning::WarningKind;
use crate::text::printable;

/// What decides a triangle's material: a base material's group and entry, or a texture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum MaterialKey {
    Plain,
    VertexColors,
    Base(u32, u32),
    Texture(u32),
}

/// The model's index of each material that one document has used.
pub(super) type Materials = HashMap<MaterialKey, usize>;

pub(super) fn parts(
    object: &Object,
    groups: &HashMap<u32, Group>,
    materials: &mut Materials,
    package: &mut Package,
    context: &mut Context,
) -> Result<Vec<Part>> {
    let mut assemblers: BTreeMap<MaterialKey, Assembler> = BTreeMap::new();
    for (number, triangle) in object.triangles.iter().enumerate() {
        let mut corners =
            triangle.map(|vertex| Vertex { position: object.positions[vertex as usize], ..Vertex::default() });
        let assignment = object.assignments.get(number).copied().flatten().or(object.default);
        let key = assignment
            .map_or(Some(MaterialKey::Plain), |assignment| apply(assignment, groups, &mut corners))
            .unwrap_or_else(|| {
                context.warn(
                    WarningKind::MissingMaterial,
                    "some triangles use a colour or material that the file does not define",
                );
                MaterialKey::Plain
            });
        let assembler = assemblers.entry(key).or_default();
        let triangle = corners.map(|corner| assembler.index(corner));
        assembler.geometry.triangles.push(triangle);
    }
    let part = |(key, assembler): (MaterialKey, Assembler)| {
        let material = *materials.entry(key).or_insert_with(|| {
            let material = material(key, groups, package, context);
            context.add_material(material)
        });
        Ok(Part::new(context.mesh(assembler.finish(object.origin.get()), Assembler::mesh)?, material))
    };
    assemblers.into_iter().map(part).collect()
}

/// Gives the corners their colours or texture coordinates.
fn apply(
    (mut id, mut entries): Assignment,
    groups: &HashMap<u32, Group>,
    corners: &mut [Vertex; 3],
) -> Option<MaterialKey> {
    fn pick<T: Copy>(list: &[T], [a, b, c]: [u32; 3]) -> Option<[T; 3]> {
        Some([*list.get(a as usize)?, *list.get(b as usize)?, *list.get(c as usize)?])
    }
    if let Group::Layers { base, entries: layers } = groups.get(&id)? {
        (id, entries) = (*base, pick(layers, entries)?);
    }
    match groups.get(&id)? {
        Group::Materials(list) => list.get(entries[0] as usize).map(|_| MaterialKey::Base(id, entries[0])),
        Group::Colors(list) => {
            corners.iter_mut().zip(pick(list, entries)?).for_each(|(corner, color)| corner.color = Some(color));
            Some(MaterialKey::VertexColors)
        }
        Group::Coordinates { texture, uvs } => {
            groups.get(texture)?;
            corners.iter_mut().zip(pick(uvs, entries)?).for_each(|(corner, uv)| corner.uv = Some(uv));
            Some(MaterialKey::Texture(*texture))
        }
        Group::Layers { .. } | Group::Texture { .. } => None,
    }
}

fn material(key: MaterialKey, groups: &HashMap<u32, Group>, package: &mut Package, context: &mut Context) -> Material {
    let group = match key {
        MaterialKey::Base(id, _) | MaterialKey::Texture(id) => groups.get(&id),
        MaterialKey::Plain | MaterialKey::VertexColors => None,
    };
    match (key, group) {
        (MaterialKey::Base(_, entry), Some(Group::Materials(list))) => {
            let (name, [red, green, blue, alpha]) = &list[entry as usize];
            let color = Rgb(*red, *green, *blue);
            // OpenSCAD writes an alpha of 0 for a solid colour.
            let opacity = if *alpha == 0 { 1.0 } else { f32::from(*alpha) / 255.0 };
            Material { name: printable(name), written_color: Some(color.levels() / 255.0), ..Material::new(color) }
                .with_opacity(opacity)
        }
        (_, Some(Group::Texture { path, wrap })) => {
            let texture = context.texture(path, Content::Color, |context| {
                let mut bytes = Vec::new();
                package.member(path, context).map_err(io::Error::other)?.0.read_to_end(&mut bytes)?;
                Ok(bytes)
            });
            Material {
                color_map: texture.map(|texture| TextureMap { wrap: *wrap, ..TextureMap::new(texture) }),
                ..Material::default()
            }
        }
        _ => Material::default(),
    }
}
