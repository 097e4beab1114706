//! Where one primitive's indices and vertex arrays come from: accessors, or a Draco stream.

use super::data::{Data, grouped};
use super::schema::{Attributes, Primitive};
use crate::load::context::Context;
#[cfg(feature = "draco")]
use crate::load::draco::Decoded;
use crate::load::error::{LoadError, Result};

pub(super) struct VertexSource<'a, 'b, 'c> {
    /// The vertices that the file gives the primitive.
    count: usize,
    /// Those that it uses, if they are few. Many primitives may share the accessors of one large mesh.
    picked: Option<Vec<u32>>,
    #[cfg(feature = "draco")]
    draco: Option<(Decoded, &'b Attributes)>,
    data: &'a mut Data<'b>,
    pub context: &'a mut Context<'c>,
}

impl<'a, 'b, 'c> VertexSource<'a, 'b, 'c> {
    /// Also returns the indices, which count among the vertices that it will read.
    pub fn new(
        primitive: &'b Primitive,
        positions: usize,
        data: &'a mut Data<'b>,
        context: &'a mut Context<'c>,
    ) -> Result<(Self, Option<Vec<u32>>)> {
        #[cfg(feature = "draco")]
        if let Some(draco) = primitive.extensions.as_ref().and_then(|extensions| extensions.draco.as_ref()) {
            let decoded = Decoded::new(data.buffers.view(draco.buffer_view, context)?, context);
            let mut decoded = decoded.map_err(|error| error.within("KHR_draco_mesh_compression"))?;
            let count = decoded.point_count();
            let triangles = decoded.take_triangles()?;
            let indices = Some(triangles.into_flattened()).filter(|indices| !indices.is_empty());
            return Ok((
                Self { count, picked: None, draco: Some((decoded, &draco.attributes)), data, context },
                indices,
            ));
        }
        let count = data.layout(positions, context)?.count;
        let mut indices =
            primitive.indices.map(|indices| data.numbers(indices, None, context, |index| index as u32)).transpose()?;
        if let Some(index) = indices.iter().flatten().find(|&&index| index as usize >= count) {
            return Err(LoadError::invalid(format_args!("a primitive uses vertex {index}, but has {count}")));
        }
        // A whole mesh names each vertex about six times.
        let picked =
            indices.as_mut().filter(|indices| indices.len() < 2 * count).and_then(|indices| compact(indices, count));
        let source = Self {
            count,
            picked,
            #[cfg(feature = "draco")]
            draco: None,
            data,
            context,
        };
        Ok((source, indices))
    }

    /// Whether the indices came as triangles from Draco, whatever the primitive's mode says.
    pub fn is_compressed(&self) -> bool {
        #[cfg(feature = "draco")]
        return self.draco.is_some();
        #[cfg(not(feature = "draco"))]
        false
    }

    /// The numbers of an attribute of the primitive, and how many each vertex has.
    pub fn numbers(&mut self, attributes: &Attributes, name: &str) -> Result<Option<(Vec<f32>, usize)>> {
        let Some(&accessor) = attributes.get(name) else { return Ok(None) };
        #[cfg(feature = "draco")]
        if let Some((decoded, id)) = self.draco.as_ref().and_then(|(decoded, ids)| Some((decoded, *ids.get(name)?))) {
            let layout = self.data.layout(accessor, self.context)?;
            let mut numbers = decoded.numbers_by_id(id, layout.width, self.context)?;
            numbers.iter_mut().for_each(|number| *number = layout.value(f64::from(*number)) as f32);
            return Ok(Some((numbers, layout.width)));
        }
        self.stored(accessor).map(Some)
    }

    fn stored(&mut self, accessor: usize) -> Result<(Vec<f32>, usize)> {
        let layout = self.data.layout(accessor, self.context)?;
        if layout.count != self.count {
            return Err(LoadError::invalid(format_args!(
                "accessor {accessor} has {} elements for {} vertices",
                layout.count, self.count
            )));
        }
        Ok((self.data.numbers(accessor, self.picked.as_deref(), self.context, |number| number as f32)?, layout.width))
    }

    /// Empty if the primitive has no such attribute.
    pub fn vectors<const N: usize, T: From<[f32; N]>>(
        &mut self,
        attributes: &Attributes,
        name: &str,
    ) -> Result<Vec<T>> {
        self.numbers(attributes, name)?
            .map_or(Ok(Vec::new()), |(numbers, width)| grouped(&numbers, width, attributes[name]))
    }

    /// The same, but damage costs only the attribute.
    pub fn optional<const N: usize, T: From<[f32; N]>>(
        &mut self,
        attributes: &Attributes,
        name: &str,
    ) -> Result<Vec<T>> {
        let vectors = self.vectors(attributes, name);
        let piece = format_args!("a primitive's {name}");
        let shapes_a_skin = name.starts_with("JOINTS") || name.starts_with("WEIGHTS");
        let salvaged = match shapes_a_skin {
            true => self.context.salvage(piece, vectors),
            false => self.context.salvage_extra(piece, vectors),
        };
        Ok(salvaged?.unwrap_or_default())
    }

    /// The offsets of a morph target, which Draco does not hold.
    pub fn offsets<T: From<[f32; 3]>>(&mut self, target: &Attributes, name: &str) -> Result<Vec<T>> {
        let is_zero = |accessor: usize| {
            self.data
                .root
                .accessors
                .get(accessor, "accessor")
                .is_ok_and(|it| it.buffer_view.is_none() && it.sparse.is_none())
        };
        let Some(&accessor) = target.get(name).filter(|&&accessor| !is_zero(accessor)) else { return Ok(Vec::new()) };
        let offsets = self.stored(accessor).and_then(|(numbers, width)| grouped(&numbers, width, accessor));
        Ok(self.context.salvage("a morph target", offsets)?.unwrap_or_default())
    }
}

/// If `indices` leave some of `count` vertices out, renumbers them, and returns those that they use.
fn compact(indices: &mut [u32], count: usize) -> Option<Vec<u32>> {
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    (used.len() < count).then(|| {
        indices.iter_mut().for_each(|index| *index = used.partition_point(|other| other < index) as u32);
        used
    })
}
