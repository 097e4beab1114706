//! One item of a representation as a mesh with its colours.

use super::brep::Brep;
use super::effort::Effort;
use super::exchange::{Entity, Id};
use super::geometry::space::Space;
use super::styles::{Paint, Styles};
use super::{faceted, tessellate, wires};
use crate::color::Rgb;
use crate::load::error::Result;
use crate::mesh::Mesh;
use crate::mesh::geometry::Geometry;

/// The forms that geometry comes in, from the least telling to the most. A file may have a part in several.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Wires,
    Triangles,
    Faces,
}

impl Form {
    pub fn of(item: &Entity) -> Option<Self> {
        if Brep::is_one(item) {
            Some(Self::Faces)
        } else if faceted::is_one(item) {
            Some(Self::Triangles)
        } else {
            wires::is_set(item).then_some(Self::Wires)
        }
    }
}

#[derive(Clone)]
pub(super) struct Body {
    pub name: String,
    pub mesh: Mesh,
    /// Of all its faces. Where they differ, the mesh's vertices have their colours, and this gives only the opacity.
    pub paint: Option<Paint>,
}

impl Body {
    /// `None` if nothing of it could be meshed. `inherited` is the paint of the representation that holds it.
    pub fn read(
        space: Space,
        item: &Entity,
        styles: &Styles,
        inherited: Option<&Paint>,
        effort: &mut Effort,
    ) -> Result<Option<Self>> {
        let own = styles.paint(item.owner).or(inherited);
        let paint_of = |ids: &[Id]| ids.iter().find_map(|&id| styles.paint(id)).or(own);
        let (mut geometry, faces): (Geometry, Vec<(Option<&Paint>, usize)>) = match Form::of(item) {
            Some(Form::Faces) => {
                let brep = Brep::read(space, item, effort)?;
                let (geometry, ends) = tessellate::mesh(&brep, effort)?;
                (geometry, brep.faces.iter().map(|face| paint_of(&[face.id, face.shell])).zip(ends).collect())
            }
            Some(Form::Triangles) => {
                let (geometry, faces) = faceted::mesh(space, item, effort)?;
                (geometry, faces.iter().map(|&(face, end)| (paint_of(&[face]), end)).collect())
            }
            // Their colours are for a CAD program's background, and are often black.
            _ => (wires::mesh(space, item, effort)?, Vec::new()),
        };
        if geometry.primitive_count() == 0 {
            return Ok(None);
        }
        let paint = paint_faces(&mut geometry, &faces);
        let mesh = effort.context.mesh(geometry, Mesh::from_geometry)?;
        Ok(Some(Self { name: item.text(0), mesh, paint }))
    }

    pub fn has_vertex_colors(&self) -> bool {
        !self.mesh.data().geometry.vertices.colors.is_empty()
    }
}

/// Each face has its paint and the number of the vertex after its last. Returns the paint of the whole.
fn paint_faces(geometry: &mut Geometry, faces: &[(Option<&Paint>, usize)]) -> Option<Paint> {
    let color = |paint: Option<&Paint>| paint.map_or(Rgb::UNCOLORED, |paint| paint.color);
    let &(first, _) = faces.first()?;
    if faces.iter().all(|&(paint, _)| color(paint) == color(first)) {
        return first.cloned();
    }
    for &(paint, end) in faces {
        geometry.vertices.colors.resize(end, color(paint).opaque());
    }
    let opacity = faces.iter().map(|(paint, _)| paint.map_or(u8::MAX, |paint| paint.opacity)).max()?;
    Some(Paint { name: "coloured by face".into(), color: Rgb(255, 255, 255), opacity })
}
