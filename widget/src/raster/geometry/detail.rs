//! The choice of detail: which level of each instance is drawn, and what is worth building.
//!
//! A level's grain is a length in the mesh. It is used while that length, on the screen, is no
//! more than the grain of the target.

use glam::Mat4;

use super::frustum::Frustum;
use super::instances::{Instance, Instances};
use super::material::DrawMaterial;
use super::view::View;
use crate::material::Alpha;
use crate::mesh::Mesh;
use crate::mesh::builds::MeshBuild;
use crate::mesh::clusters::Clusters;
use crate::mesh::detail::{CloudLevel, DetailLevels};
use crate::mesh::geometry::Vertices;
use crate::raster::plan::{EdgeStyle, Plan};
use crate::raster::target::{Target, Tile};

/// The grain of finely sampled cells, as a share of their height, and that of coarsely sampled
/// ones, in samples. These keep the picture over 35 dB from full detail.
const FINE_CELL_GRAIN: f32 = 0.65;
const COARSE_CELL_GRAIN: f32 = 1.35;
/// That of a shadow map, in its texels.
const SHADOW_GRAIN: f32 = 2.5;
/// In a small pane more of the picture is outline, where errors show. So it gets the levels of a
/// pane that is this many grains across.
const FEWEST_GRAINS_ACROSS: f32 = 115.0;
/// From this many radii away, an instance's nearest point is taken to be `BULGE` radii before its
/// centre. That does not change as it spins, so neither does the level.
const FAR: f64 = 1.5;
const BULGE: f64 = 0.6;
/// An impostor is shaded as if from afar, so its radius is at most this share of its depth.
const WIDEST_IMPOSTOR: f64 = 0.05;
/// A wireframe needs about this many dots of area for each triangle to be told from a solid.
const DOTS_PER_WIRE_TRIANGLE: f64 = 14.0;
/// A scene with fewer primitives is quick enough without levels.
const FEWEST_PRIMITIVES: usize = 150_000;

/// The clusters and vertices that a draw takes its triangles, lines or points from.
#[derive(Clone, Copy)]
pub(crate) struct MeshLevel<'a> {
    pub clusters: &'a Clusters,
    /// Holds the positions and normals.
    pub shape: &'a Vertices,
    /// Holds the colours and texture coordinates.
    pub paint: &'a Vertices,
}

impl<'a> MeshLevel<'a> {
    /// Some clusters of the instance's own vertices.
    #[inline]
    pub fn of(instance: &'a Instance, clusters: &'a Clusters) -> Self {
        Self { clusters, shape: instance.shape(), paint: &instance.data().geometry.vertices }
    }
}

/// Which of a mesh's points are drawn. The numbers are those of detail levels.
#[derive(Debug, Clone, Copy, Default)]
enum CloudDetail {
    #[default]
    Original,
    /// A thinned level loses dots along its outline, so the next finer one is added there.
    WithRim(u8),
    Alone(u8),
    /// The outside of a cloud that fills a volume.
    Shell(u8),
}

impl CloudDetail {
    /// `is_seen_from_outside` says that the inside of the cloud cannot be seen.
    fn choose(levels: &DetailLevels, fits: impl Fn(&CloudLevel) -> bool + Copy, is_seen_from_outside: bool) -> Self {
        let Some(level) = levels.clouds.iter().rposition(fits) else { return Self::Original };
        let is_as_coarse = |&shell: &usize| levels.shells[shell].grain >= levels.clouds[level].grain;
        match levels.shells.iter().rposition(fits).filter(is_as_coarse) {
            Some(shell) if is_seen_from_outside => Self::Shell(shell as u8),
            Some(_) => Self::Alone(level.saturating_sub(1) as u8),
            None if level == 0 => Self::Alone(0),
            None => Self::WithRim(level as u8),
        }
    }
}

/// The detail of one instance in one frame.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Detail {
    /// `None` is the original.
    surface: Option<u8>,
    cloud: CloudDetail,
    /// If it is drawn as a true sphere, its radius in the camera space of [`View`].
    pub impostor_radius: Option<f32>,
    /// Its polygon edges are known, and far enough apart to draw.
    pub has_polygon_edges: bool,
}

impl Detail {
    /// Whether its surface is known to be closed and to face outwards. A coarser level may have folds.
    #[inline]
    pub fn is_closed(&self, instance: &Instance) -> bool {
        let is_original = self.surface.is_none() && !instance.is_deformed();
        is_original && instance.data().levels.get().is_some_and(|levels| levels.hides_its_backs)
    }

    #[inline]
    pub fn surface<'a>(&self, instance: &'a Instance) -> MeshLevel<'a> {
        match self.surface.and_then(|level| instance.data().levels.get()?.surfaces.get(usize::from(level))) {
            Some(level) => MeshLevel { clusters: &level.clusters, shape: &level.vertices, paint: &level.vertices },
            None => MeshLevel::of(instance, &instance.data().triangles),
        }
    }

    #[inline]
    pub fn cloud<'a>(&self, instance: &'a Instance) -> MeshLevel<'a> {
        let clusters = match (self.cloud, instance.data().levels.get()) {
            (CloudDetail::WithRim(level) | CloudDetail::Alone(level), Some(levels)) => {
                &levels.clouds[usize::from(level)].clusters
            }
            (CloudDetail::Shell(shell), Some(levels)) => &levels.shells[usize::from(shell)].clusters,
            _ => &instance.data().points,
        };
        MeshLevel::of(instance, clusters)
    }

    /// The finer level that fills in what [`Self::cloud`] leaves open.
    #[inline]
    pub fn cloud_rim<'a>(&self, instance: &'a Instance) -> Option<MeshLevel<'a>> {
        let CloudDetail::WithRim(level) = self.cloud else { return None };
        Some(MeshLevel::of(instance, &instance.data().levels.get()?.clouds[usize::from(level) - 1].clusters))
    }
}

/// Chooses the detail of each instance in a frame.
pub(crate) struct DetailChooser<'a> {
    view: &'a View,
    target: &'a Target,
    uses_levels: bool,
    has_impostors: bool,
    /// The most rows of samples that a level's grain may span. A level has the same surface as
    /// the original, but not the same vertices, so none is used where they show.
    surface_grain: Option<f32>,
    cloud_grain: f32,
    /// The dots in a square that is one row of samples high, if polygon edges are drawn.
    edge_dots_per_square: Option<f64>,
}

impl<'a> DetailChooser<'a> {
    pub fn new(view: &'a View, target: &'a Target, plan: &Plan) -> Self {
        let grain = match (target.tile, target.samples_per_tile.y) {
            _ if plan.is_depth_only => SHADOW_GRAIN,
            (Tile::Pixel, rows) => rows as f32,
            (Tile::Cell, rows @ 8..) => FINE_CELL_GRAIN * rows as f32,
            (Tile::Cell, _) => COARSE_CELL_GRAIN,
        };
        let grains_across = target.pane_samples().as_vec2().element_product().sqrt() / grain;
        let leeway = if plan.is_depth_only { 1.0 } else { (grains_across / FEWEST_GRAINS_ACROSS).min(1.0) };
        let dots_per_square = |EdgeStyle { alone, .. }| {
            let dots = if alone { target.line_dots } else { target.edge_dots };
            f64::from(
                dots.per_sample.element_product() / (dots.overlap + 1).element_product() as f32 * view.focal.x
                    / view.focal.y,
            )
        };
        Self {
            view,
            target,
            uses_levels: plan.uses_levels,
            has_impostors: plan.has_impostors(),
            surface_grain: (!plan.shows_vertices()).then_some(grain * leeway),
            cloud_grain: target.point_dots.size.y as f32 * leeway,
            edge_dots_per_square: plan.edge_style().filter(|style| style.polygons).map(dots_per_square),
        }
    }

    /// `is_seen_from_outside` says that the instance is seen whole, and from outside.
    #[inline]
    pub fn choose(
        &self,
        instance: &Instance,
        material: &DrawMaterial,
        to_clip: &Mat4,
        is_seen_from_outside: bool,
    ) -> Detail {
        let mesh = instance.data();
        let mut detail = Detail::default();
        if let Some((dots_per_square, topology)) = self.edge_dots_per_square.zip(mesh.topology.get()) {
            let [x, y, z] = [0, 1, 2].map(|axis| instance.to_world.matrix3.col(axis).length());
            let area = topology.area * (x * y).max(y * z).max(z * x);
            let dots = area * self.view.rows_per_unit_at_center(instance).powi(2) * dots_per_square;
            detail.has_polygon_edges = dots >= DOTS_PER_WIRE_TRIANGLE * mesh.geometry.triangles.len() as f64;
        }
        if let Some(levels) = mesh.levels.get().filter(|_| self.uses_levels && !instance.is_deformed()) {
            let rows_per_unit = |depth: f64| (instance.stretch * self.view.rows_per_unit(depth)) as f32;
            let depth = self.view.distance_ahead(instance.bounds.center());
            let is_far = depth > FAR * instance.radius || !self.view.lens.perspective;
            let from_afar = is_far.then(|| rows_per_unit(depth - BULGE * instance.radius));
            // Close up, only what is in view counts.
            let rows = |grain: f32, clusters: &Clusters| {
                grain * from_afar.unwrap_or_else(|| rows_per_unit(self.nearest_in_view(clusters, to_clip)))
            };
            if let Some(((sphere, most), rows)) = levels.sphere.zip(self.surface_grain).zip(from_afar)
                && self.has_impostors
                && is_seen_from_outside
                && sphere.grain * rows <= most
                && (instance.stretch <= WIDEST_IMPOSTOR * depth || !self.view.lens.perspective)
                && instance.is_undistorted
                && material.alpha == Alpha::Ignored
                && !material.is_painted()
            {
                let impostor_radius = Some(sphere.radius * (instance.stretch / self.view.lens.distance) as f32);
                return Detail { impostor_radius, ..detail };
            }
            detail.surface = self.surface_grain.and_then(|most| {
                Some(levels.surfaces.iter().rposition(|level| rows(level.grain, &level.clusters) <= most)? as u8)
            });
            let fits = |level: &CloudLevel| rows(level.grain, &level.clusters) <= self.cloud_grain;
            detail.cloud = CloudDetail::choose(levels, fits, is_seen_from_outside);
        }
        detail
    }

    /// The least depth of any cluster in the pane.
    fn nearest_in_view(&self, clusters: &Clusters, to_clip: &Mat4) -> f64 {
        let view = self.view;
        let half_pane = self.target.pane_samples().as_vec2() / 2.0;
        let frustum = Frustum::new(to_clip, view.near_w, view.center - half_pane, view.center + half_pane);
        let w = to_clip.row(3);
        let in_view = clusters.list.iter().filter(|cluster| frustum.may_hold(cluster));
        let depths = in_view.map(|cluster| w.dot(cluster.center.extend(1.0)) - cluster.radius * w.truncate().length());
        f64::from(depths.fold(f32::MAX, f32::min)) * view.lens.distance
    }
}

/// What a frame would use, but does not find.
pub(crate) fn missing<'a>(
    instances: &'a Instances,
    plan: &Plan,
) -> impl Iterator<Item = (MeshBuild, &'a Mesh)> + use<'a> {
    let mut primitives = 0;
    let makes_enough = |instance: &Instance| {
        primitives += instance.data().geometry.primitive_count();
        primitives >= FEWEST_PRIMITIVES
    };
    let wants_levels = plan.uses_levels && instances.list().iter().any(makes_enough);
    let lacks_levels = |instance: &&Instance| instance.data().levels.get().is_none() && !instance.is_deformed();
    let lacks_edges = |instance: &&Instance| instance.data().topology.get().is_none();
    let all_if = |is_wanted: bool| if is_wanted { instances.list() } else { &[] }.iter();
    let levels = all_if(wants_levels).filter(lacks_levels).map(|instance| (MeshBuild::DetailLevels, &instance.mesh));
    let edges = all_if(plan.edge_style().is_some() || plan.capped_section().is_some()).filter(lacks_edges);
    edges.map(|instance| (MeshBuild::EdgeLists, &instance.mesh)).chain(levels)
}
