//! Draco meshes and clouds, through draco-core: `.drc` files, and the streams in glTF.

use draco_core::{
    DataType, DecodeLimits, DecoderBuffer, ErrorKind, GeometryAttributeType as Kind, MeshDecoder, PointAttribute,
    PointCloud, PointCloudDecoder,
};
use glam::Vec3;

use super::context::Context;
use super::error::{LoadError, LoadErrorKind, Result};
use super::parse::numbers::channel_byte;
use crate::material::Material;
use crate::mesh::Mesh;
use crate::mesh::geometry::{Geometry, Vertices};

/// The byte of the header that is 0 for a cloud and 1 for a mesh.
const GEOMETRY_TYPE: usize = 7;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let mut decoded = Decoded::new(bytes, context)?;
    let mut triples = |kind| {
        let numbers =
            decoded.cloud.named_attribute(kind).map(|attribute| decoded.numbers(attribute, 3, context)).transpose()?;
        Ok::<Vec<Vec3>, LoadError>(
            numbers.unwrap_or_default().as_chunks().0.iter().copied().map(Vec3::from_array).collect(),
        )
    };
    let positions = triples(Kind::Position)?;
    let normals = triples(Kind::Normal)?;
    let colors = triples(Kind::Color)?;
    if positions.is_empty() {
        return Err(LoadError::invalid("the Draco data has no positions"));
    }
    let full = match decoded.cloud.named_attribute(Kind::Color).map(PointAttribute::data_type) {
        Some(DataType::Float32 | DataType::Float64) => 1.0,
        Some(DataType::Uint16) => 65_535.0,
        _ => 255.0,
    };
    let colors = colors.iter().map(|color| (color / full).extend(1.0).to_array().map(channel_byte)).collect();
    let vertices = Vertices { positions, normals, colors, ..Vertices::default() };
    let mut geometry = Geometry { vertices, triangles: decoded.take_triangles()?, ..Geometry::default() };
    if geometry.triangles.is_empty() {
        geometry.use_vertices_as_points();
    }
    context.add_single(geometry, Material::default(), Mesh::from_geometry)
}

pub(super) struct Decoded {
    cloud: PointCloud,
    faces: Vec<[u32; 3]>,
}

impl Decoded {
    pub fn new(bytes: &[u8], context: &mut Context) -> Result<Self> {
        context.go_on()?;
        let mut limits = DecodeLimits::default();
        limits.max_points = context.limits.elements;
        limits.max_faces = context.limits.elements;
        limits.max_decoded_bytes = context.limits.unpacked_bytes;
        let mut buffer = DecoderBuffer::new(bytes).with_limits(limits);
        let mut mesh = draco_core::Mesh::new();
        let outcome = match bytes.get(GEOMETRY_TYPE) {
            Some(0) => PointCloudDecoder::new().decode(&mut buffer, &mut mesh),
            _ => MeshDecoder::new().decode(&mut buffer, &mut mesh),
        };
        outcome.map_err(|cause| match cause.kind() {
            ErrorKind::LimitExceeded => {
                LoadError::new(LoadErrorKind::TooLarge, format_args!("the Draco data is over a limit: {cause}"))
            }
            _ => LoadError::invalid(format_args!("the Draco data is damaged or cut off: {cause}")),
        })?;
        context.expect_elements(mesh.num_points() as u64, "vertices")?;
        let faces = mesh.faces().iter().map(|face| face.map(|point| point.0)).collect();
        Ok(Self { faces, cloud: mesh.into_point_cloud() })
    }

    pub fn point_count(&self) -> usize {
        self.cloud.num_points()
    }

    pub fn take_triangles(&mut self) -> Result<Vec<[u32; 3]>> {
        match self.faces.as_flattened().iter().find(|&&point| point as usize >= self.point_count()) {
            Some(point) => Err(LoadError::invalid(format_args!(
                "the Draco data uses vertex {point}, but has {}",
                self.point_count()
            ))),
            None => Ok(std::mem::take(&mut self.faces)),
        }
    }

    /// `width` numbers for each point, as they are stored.
    fn numbers(&self, attribute: &PointAttribute, width: usize, context: &mut Context) -> Result<Vec<f32>> {
        context.spend_unpacked((self.point_count() * width * size_of::<f32>()) as u64)?;
        Ok(attribute.read_f32s(self.point_count(), width))
    }

    #[cfg(feature = "gltf")]
    pub fn numbers_by_id(&self, id: usize, width: usize, context: &mut Context) -> Result<Vec<f32>> {
        let attribute = id.try_into().ok().and_then(|id| self.cloud.attribute_by_unique_id(id));
        self.numbers(
            attribute.ok_or_else(|| LoadError::invalid(format_args!("the Draco data has no attribute {id}")))?,
            width,
            context,
        )
    }
}
