//! Collects the points of a cloud, with their colours and attributes.

use glam::DVec3;

use super::Context;
use crate::load::assemble::origin::Positions;
use crate::load::error::Result;
use crate::material::Material;
use crate::mesh::Mesh;
use crate::mesh::geometry::Geometry;
use crate::model::attribute::Column;

#[derive(Default)]
pub(crate) struct Cloud {
    positions: Positions,
    geometry: Geometry,
    columns: Vec<Column>,
}

impl Cloud {
    /// Checks that `count` points with these attributes are within the limits. Memory is taken only
    /// as they arrive. The file has `room` for no more than so many.
    pub fn new(count: u64, room: usize, columns: Vec<Column>, context: &mut Context) -> Result<Self> {
        context.expect_claimed(count, room, "points")?;
        context.spend_unpacked(count * (columns.len() * size_of::<f32>()) as u64)?;
        Ok(Self { columns, ..Self::default() })
    }

    /// Either all points have a colour or none has. Scanners write NaN where nothing came back, and
    /// such a point is passed over.
    #[inline]
    pub fn push(&mut self, position: DVec3, color: Option<[u8; 4]>, values: impl IntoIterator<Item = f64>) {
        if position.is_finite() {
            self.positions.push(position);
            self.geometry.vertices.colors.extend(color);
            self.columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
        }
    }

    pub fn colors_mut(&mut self) -> &mut Vec<[u8; 4]> {
        &mut self.geometry.vertices.colors
    }

    pub fn finish(mut self, context: &mut Context) -> Result<()> {
        // Many files have room for colours, and leave it at zero.
        if self.geometry.vertices.colors.iter().all(|color| color[..3] == [0; 3]) {
            self.geometry.vertices.colors = Vec::new();
        }
        (self.geometry.origin, self.geometry.vertices.positions) = self.positions.finish();
        self.geometry.use_vertices_as_points();
        context.add_single(self.geometry, Material::default(), Mesh::from_geometry)?;
        context.model.attributes =
            self.columns.into_iter().filter_map(|column| column.finish(|all| vec![all])).collect();
        Ok(())
    }
}
