//! Meshes with their materials, and what a file said about them.
//!
//! A [`Model`] is a list of [parts](ModelPart), each one mesh with one material. One from a file also has a tree of named
//! [nodes](ModelNode), and perhaps a [`Unit`], animation [clips](Clip), a robot's [joints](Joint) or a scan's
//! [attributes](Attribute).
//!
//! ```
//! use ratatui_viewport3d::{Material, Mesh, Model, Rgb};
//!
//! let lamp: Model = [
//!     (Mesh::cylinder(0.1, 2.0), Material::default()),
//!     (Mesh::sphere(0.4), Material::new(Rgb(255, 220, 120))),
//! ]
//! .into_iter()
//! .collect();
//! assert_eq!(lamp.parts().len(), 2);
//! ```

// Each module imports only from those in the groups above it.
pub(crate) mod attribute;
pub(crate) mod point_chunks;
pub(crate) mod rig;
pub(crate) mod toolpath;
pub(crate) mod tree;
pub(crate) mod warning;

pub(crate) mod measures;
mod poses;
pub(crate) mod provenance;

pub(crate) mod coloring;
pub(crate) mod parts;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{DAffine3, DVec3, Vec3};

pub use self::attribute::Attribute;
use self::coloring::ColorKey;
pub use self::measures::facts::Facts;
pub use self::parts::{ModelNode, ModelPart};
use self::point_chunks::Joined;
use self::provenance::Provenance;
pub use self::provenance::{Format, Unit, Up};
pub use self::rig::animation::Clip;
pub use self::rig::joint::{Joint, JointKind};
use self::rig::{Deformer, Posture, Rig};
use self::toolpath::Toolpath;
use self::tree::TreeNode;
pub use self::warning::{Warning, WarningKind};
use crate::bounds::Bounds;
use crate::color::AXIS_COLORS;
use crate::material::Material;
use crate::mesh::Mesh;

/// The radius of a frame's arrows over their length: still a dot wide when they are a few cells long.
const FRAME_RADIUS: f32 = 0.045;

/// Meshes with their materials and animations: what one file holds. It is cheap to clone.
///
/// ```
/// # use ratatui_viewport3d::{Material, Mesh, Model, Rgb};
/// let plain = Model::from(Mesh::cube(1.0));
/// let red = Model::new(Mesh::cube(1.0), Material::new(Rgb(220, 60, 50)));
/// assert_eq!(red.facts().triangles, 12);
/// ```
#[derive(Clone, Default)]
pub struct Model {
    data: Arc<ModelData>,
    /// Moves the file's coordinates to the object's.
    shift: DVec3,
}

#[derive(Clone, Default)]
pub(crate) struct ModelData {
    pub parts: Vec<Part>,
    pub negative_volumes: Vec<NegativeVolume>,
    pub materials: Vec<Material>,
    pub rig: Rig,
    pub tree: Vec<TreeNode>,
    /// How many more vertices the parts have than the meshes that they were cut from.
    pub border_vertices: usize,
    pub provenance: Provenance,
    pub attributes: Vec<Attribute>,
    pub color_key: Option<ColorKey>,
    pub toolpath: Option<Toolpath>,
    /// If the parts are pieces of one list.
    pub joined: Option<Joined>,
    /// These three are found when they are first needed.
    pub bulk: OnceLock<Option<Bounds>>,
    pub solids: OnceLock<Vec<Option<u32>>>,
    /// The hash of each node's name and its index, in the order of the hashes.
    pub node_names: OnceLock<Vec<(u64, usize)>>,
}

impl ModelData {
    /// Takes a rig, and puts each part where its node is at rest.
    pub fn set_rig(&mut self, rig: Rig) {
        let mut rest = Posture::default();
        rest.set(&rig, None, &[]);
        self.parts
            .iter_mut()
            .for_each(|part| part.transform = part.node.map_or(part.transform, |node| rest.nodes[node]));
        self.rig = rig;
    }
}

/// What a slicer cuts out of a print. It is not drawn, but is checked and compared.
#[derive(Clone)]
pub(crate) struct NegativeVolume {
    pub part: Part,
    /// The numbers of the parts that it is cut out of.
    pub cuts: Range<usize>,
}

/// One use of a mesh.
#[derive(Clone)]
pub(crate) struct Part {
    pub mesh: Mesh,
    pub material: usize,
    /// In the tree of named parts.
    pub tree_node: Option<usize>,
    /// From the mesh to the model, at rest.
    pub transform: DAffine3,
    /// In the rig.
    pub node: Option<usize>,
    pub skin: Option<usize>,
    pub deformer: Option<Arc<Deformer>>,
}

impl Part {
    pub fn new(mesh: Mesh, material: usize) -> Self {
        Self { mesh, material, tree_node: None, transform: DAffine3::IDENTITY, node: None, skin: None, deformer: None }
    }

    /// From the mesh's stored positions to the model, at rest.
    pub fn rest_transform(&self) -> DAffine3 {
        self.transform * self.mesh.transform()
    }

    pub fn rest_bounds(&self) -> Bounds {
        self.mesh.data().bounds.transformed(&self.rest_transform())
    }
}

/// # Making and moving a model
impl Model {
    /// One mesh of one material.
    #[must_use]
    pub fn new(mesh: Mesh, material: Material) -> Self {
        Self::from_iter([(mesh, material)])
    }

    pub(crate) fn from_data(data: ModelData) -> Self {
        Self { data: Arc::new(data), shift: DVec3::ZERO }
    }

    /// The same model, moved so that the centre of its bounding box is its origin.
    ///
    /// It then turns about its middle, and if it lies far out in map coordinates, `f32`
    /// can name points on it. [`Self::facts`] still speaks of the file's coordinates.
    #[must_use]
    pub fn centered(&self) -> Self {
        let boxes = self.data.parts.iter().map(Part::rest_bounds);
        Self { data: Arc::clone(&self.data), shift: -boxes.fold(Bounds::EMPTY, Bounds::union).center() }
    }

    /// The same model, moved as `other` was by [`Self::centered`], so that the two stay in line.
    #[must_use]
    pub fn centered_like(&self, other: &Self) -> Self {
        Self { data: Arc::clone(&self.data), shift: other.shift }
    }

    /// What [`Self::centered`] has added to the file's coordinates.
    #[must_use]
    pub fn shift(&self) -> [f64; 3] {
        self.shift.into()
    }

    /// Builds the detail levels now, on this thread, so that every frame can use them.
    ///
    /// Without this call, a large mesh is drawn in full for its first frames, while a
    /// background thread builds them.
    pub fn prepare(&self) {
        self.bulk();
        for part in self.data.parts.iter().filter(|part| part.deformer.is_none()) {
            part.mesh.data().build_levels();
        }
    }

    /// The materials that are in use.
    #[must_use]
    pub fn materials(&self) -> &[Material] {
        &self.data.materials
    }

    /// The same model, with what `replace` makes of each of its [materials](Self::materials) and that one's number. It
    /// shares the meshes.
    ///
    /// ```
    /// # use ratatui_viewport3d::material::MapKind;
    /// # let model = ratatui_viewport3d::Model::default();
    /// let normal_maps = model.with_materials(|_, material| material.showing_map(MapKind::Normal).unwrap_or_default());
    /// ```
    #[must_use]
    pub fn with_materials(&self, mut replace: impl FnMut(usize, &Material) -> Material) -> Self {
        let materials = self.materials().iter().enumerate().map(|(number, material)| replace(number, material));
        let data = ModelData { materials: materials.collect(), color_key: None, ..self.data().clone() };
        Self { data: data.into(), shift: self.shift }
    }

    #[inline]
    pub(crate) fn data(&self) -> &ModelData {
        &self.data
    }

    /// Whether `other` is a clone of this model.
    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data) && self.shift == other.shift
    }

    /// From the object's space to the file's.
    pub(crate) fn unshifted(&self, point: DVec3) -> DVec3 {
        point - self.shift
    }

    /// A transform to the file's space, continued to the object's.
    pub(crate) fn shifted(&self, transform: DAffine3) -> DAffine3 {
        DAffine3 { translation: transform.translation + self.shift, ..transform }
    }

    /// A coordinate frame: arrows of this length along x, y and z, in red, green and blue.
    #[must_use]
    pub fn frame(length: f32) -> Self {
        let arrow = |axis: Vec3| Mesh::arrow(Vec3::ZERO, axis * length, FRAME_RADIUS * length.abs());
        Vec3::AXES.into_iter().map(arrow).zip(AXIS_COLORS.map(Material::new)).collect()
    }
}

impl From<Mesh> for Model {
    fn from(mesh: Mesh) -> Self {
        Self::new(mesh, Material::default())
    }
}

/// Collects several meshes, each with its material, into one model.
impl FromIterator<(Mesh, Material)> for Model {
    fn from_iter<I: IntoIterator<Item = (Mesh, Material)>>(parts: I) -> Self {
        let numbered = parts.into_iter().enumerate();
        let (parts, materials) = numbered.map(|(index, (mesh, material))| (Part::new(mesh, index), material)).unzip();
        Self::from_data(ModelData { parts, materials, ..ModelData::default() })
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Model")
            .field("format", &self.format())
            .field("parts", &self.data.parts.len())
            .finish_non_exhaustive()
    }
}
