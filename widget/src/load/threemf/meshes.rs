//! One 3MF object to meshes, one for each material or texture in it.

use std::collections::{BTreeMap, HashMap};
use std::io;

use super::document::{Assignment, Object};
use super::package::Package;
use super::properties::{Group, Layers, blend};
use super::slicers::{Role, Volume};
use crate::basics::text::printable;
use crate::color::Rgb;
use crate::load::assemble::{Assembler, Vertex};
use crate::load::context::Context;
use crate::load::error::Result;
use crate::material::Material;
use crate::material::texture::{Content, TextureMap};
use crate::mesh::Mesh;
use crate::mesh::geometry::Geometry;
use crate::mesh::topology::weld;
use crate::model::Part;
use crate::model::warning::WarningKind;

/// Files have a material, a colour and a texture or two.
const MOST_LAYERS: usize = 8;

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

/// The parts of the triangles that have the `wanted` role. Those in none of the `volumes` are printed.
pub(super) fn parts(
    object: &Object,
    (volumes, wanted): (&[Volume], Role),
    groups: &HashMap<u32, Group>,
    materials: &mut Materials,
    package: &mut Package,
    context: &mut Context,
) -> Result<Vec<Part>> {
    let mut assemblers: BTreeMap<MaterialKey, Assembler> = BTreeMap::new();
    let mut volumes = volumes.to_vec();
    let mut volume = None;
    volumes.sort_by_key(|(run, _)| std::cmp::Reverse(*run.start()));
    let has_twins = weld::places(&object.positions).into_iter().zip(0..).any(|(first, own)| first != own);
    for (number, triangle) in object.triangles.iter().enumerate() {
        while let Some(next) = volumes.pop_if(|(run, _)| *run.start() <= number) {
            volume = Some(next);
        }
        let role = volume.as_ref().filter(|(run, _)| run.contains(&number)).map_or(Role::Printed, |(_, role)| *role);
        if role != wanted {
            continue;
        }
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
        assembler.geometry.file_corners.extend(has_twins.then_some(triangle));
        let triangle = corners.map(|corner| assembler.index(corner));
        assembler.geometry.triangles.push(triangle);
    }
    let origin = object.origin;
    // No other object's meshes start at this count.
    let file_list = context.stored_elements() as usize;
    let mut meshes = Vec::new();
    for (key, assembler) in assemblers {
        meshes.push((key, context.mesh(Geometry { file_list, ..assembler.finish(origin) }, Assembler::mesh)?));
    }
    if wanted == Role::Printed && !object.lattice.is_empty() {
        let file_list = context.stored_elements() as usize;
        let mut beams = Geometry { origin, file_list, ..object.lattice.geometry(&object.positions, context)? };
        let mut corners = [Vertex::default(); 3];
        let key = object
            .default
            .and_then(|assignment| apply(assignment, groups, &mut corners))
            .filter(|_| corners[0].uv.is_none());
        beams.vertices.colors = corners[0].color.map_or_else(Vec::new, |color| vec![color; beams.vertices.len()]);
        meshes.push((key.unwrap_or(MaterialKey::Plain), context.mesh(beams, Mesh::from_geometry)?));
    }
    let part = |(key, mesh): (MaterialKey, Mesh)| {
        let material = *materials.entry(key).or_insert_with(|| {
            let material = material(key, groups, package, context);
            context.add_material(material)
        });
        Part::new(mesh, material)
    };
    Ok(meshes.into_iter().map(part).collect())
}

/// Gives the corners their colours or texture coordinates.
fn apply((id, entries): Assignment, groups: &HashMap<u32, Group>, corners: &mut [Vertex; 3]) -> Option<MaterialKey> {
    fn pick<T: Copy>(list: &[T], [a, b, c]: [u32; 3]) -> Option<[T; 3]> {
        Some([*list.get(a as usize)?, *list.get(b as usize)?, *list.get(c as usize)?])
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
        Group::Layers(layers) => apply_layers(layers, entries, groups, corners),
        Group::Texture { .. } => None,
    }
}

/// Lays each group over those before it. `entries` are the corners' own among those of `layers`.
fn apply_layers(
    layers: &Layers,
    entries: [u32; 3],
    groups: &HashMap<u32, Group>,
    corners: &mut [Vertex; 3],
) -> Option<MaterialKey> {
    let [a, b, c] = entries.map(|entry| layers.entries.get(entry as usize));
    let rows = [a?, b?, c?];
    let mut key = None;
    for (layer, &id) in layers.groups.iter().enumerate().take(MOST_LAYERS) {
        let entries = rows.map(|row| row.get(layer).copied().unwrap_or(0));
        let mut own = [Vertex::default(); 3];
        let own_key = match groups.get(&id)? {
            Group::Layers(_) => return None,
            Group::Materials(list) => {
                own = [Vertex { color: Some(list.get(entries[0] as usize)?.1), ..Vertex::default() }; 3];
                MaterialKey::VertexColors
            }
            _ => apply((id, entries), groups, &mut own)?,
        };
        let multiplies = layer.checked_sub(1).and_then(|above| layers.multiplies.get(above)) == Some(&true);
        for (corner, own) in corners.iter_mut().zip(own) {
            // The renderer multiplies one texture by the colours, and so cannot mix with it.
            corner.color = match (corner.color, own.color) {
                (Some(below), Some(above)) => Some(blend(below, above, multiplies)),
                (None, above) => above.filter(|above| multiplies || corner.uv.is_none() || above[3] == 255),
                (below, None) => below.filter(|_| multiplies),
            };
            corner.uv = own.uv.or(corner.uv.filter(|_| multiplies || corner.color.is_none()));
        }
        key = if own[0].uv.is_some() || corners[0].uv.is_none() { Some(own_key) } else { key };
    }
    key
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
            let texture =
                context.texture(path, Content::Color, |context| package.bytes(path, context).map_err(io::Error::other));
            Material {
                color_map: texture.map(|texture| TextureMap { wrap: *wrap, ..TextureMap::new(texture) }),
                ..Material::default()
            }
        }
        _ => Material::default(),
    }
}
