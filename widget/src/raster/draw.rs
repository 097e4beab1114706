//! How each placed mesh is drawn in this frame: its matrices, finish and detail level.

use glam::{DMat3, DMat4, DVec4, Mat3A, Mat4, Vec3, Vec4};

use super::frustum::Frustum;
use super::options::{Edges, Lod, Look, Options, Shading};
use super::placed::Placed;
use super::view::{Target, View};
use crate::model::clusters::Clusters;
use crate::model::detail::{CloudLevel, Detail};
use crate::model::geometry::Vertices;
use crate::model::material::Alpha;

/// A wireframe needs about this many dots of area for each triangle to be told from a solid.
const DOTS_PER_WIRE_TRIANGLE: f64 = 14.0;

/// Which of a mesh's points are drawn. The numbers are those of detail levels.
#[derive(Debug, Clone, Copy)]
enum Cloud {
    Original,
    /// A thinned level loses dots along its outline, so the next finer one is added there.
    WithRim(usize),
    Alone(usize),
    /// The outside of a cloud that fills a volume.
    Shell(usize),
}

impl Cloud {
    /// `is_closed` says that there is no section, and that the whole cloud is in front of the eye.
    fn choose(detail: &Detail, fits: impl Fn(&CloudLevel) -> bool + Copy, is_closed: bool) -> Self {
        let Some(level) = detail.clouds.iter().rposition(fits) else { return Self::Original };
        let is_as_coarse = |&shell: &usize| detail.shells[shell].grain >= detail.clouds[level].grain;
        match detail.shells.iter().rposition(fits).filter(is_as_coarse) {
            Some(shell) if is_closed => Self::Shell(shell),
            Some(_) => Self::Alone(level.saturating_sub(1)),
            None if level == 0 => Self::Alone(level),
            None => Self::WithRim(level),
        }
    }
}

/// A material as this frame's options want it shown.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Finish {
    /// Linear light and opacity.
    pub color: Vec4,
    pub emissive: Vec3,
    pub metallic: f32,
    pub roughness: f32,
    pub unlit: bool,
    pub alpha: Alpha,
    pub vertex_colors: bool,
    pub textured: bool,
}

impl Finish {
    fn new(placed: &Placed, options: &Options) -> Self {
        const CLAY: Vec4 = Vec4::new(0.72, 0.36, 0.22, 1.0);
        let (material, vertices) = (placed.material(), &placed.mesh().geometry.vertices);
        let (vertex_colors, has_uvs) = (!vertices.colors.is_empty(), !vertices.uvs.is_empty());
        let own = Self {
            color: material.base_color(vertex_colors || has_uvs && material.color_map.is_some()),
            emissive: material.emissive,
            metallic: material.metallic,
            roughness: material.roughness,
            unlit: material.unlit || options.shading == Shading::Unlit,
            alpha: material.alpha,
            vertex_colors,
            textured: has_uvs && material.maps().next().is_some(),
        };
        let plain = |color: Vec4| Self { color, emissive: Vec3::ZERO, vertex_colors: false, textured: false, ..own };
        let matte = Self { metallic: 0.0, roughness: 0.85, unlit: false, alpha: Alpha::Ignored, ..plain(CLAY) };
        match placed.tint {
            _ if options.has_look(Look::XRay) => Self { alpha: Alpha::Blend, ..matte },
            Some(tint) => plain(tint.to_linear().extend(own.color.w)),
            None if options.has_look(Look::Clay) || options.shading == Shading::Normals => matte,
            None => own,
        }
    }

    /// Whether the colour varies across a triangle.
    #[inline]
    pub fn is_painted(&self) -> bool {
        self.vertex_colors || self.textured
    }
}

/// How one [`Placed`] is drawn in this frame.
#[derive(Debug, Clone)]
pub(crate) struct Draw {
    pub to_clip: Mat4,
    /// Takes normals to camera space.
    pub normal_matrix: Mat3A,
    pub mirrored: bool,
    /// In the mesh's space; negative where it is cut away.
    pub section: Vec4,
    pub finish: Finish,
    /// The detail level in use; `None` is the original.
    surface_level: Option<usize>,
    cloud: Cloud,
    /// The rows of samples that one unit of the mesh spans, at its centre.
    pub rows_per_unit: f32,
    /// Its polygon edges are too close together to draw.
    pub dense: bool,
}

/// The clusters and vertices that a draw takes its triangles or points from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub clusters: &'a Clusters,
    /// Holds the positions and normals.
    pub shape: &'a Vertices,
    /// Holds the colours and texture coordinates.
    pub paint: &'a Vertices,
}

impl Draw {
    pub fn new(placed: &Placed, view: &View, target: &Target, options: &Options) -> Self {
        let (mesh, lens, linear) = (placed.mesh(), &view.lens, placed.to_world.matrix3);
        let DMat3 { x_axis, y_axis, z_axis } = linear;
        let stretch = x_axis.length().max(y_axis.length()).max(z_axis.length());
        // The cofactors do the work of the inverse transpose, and exist for a flattened object too.
        let cofactors = DMat3::from_cols(y_axis.cross(z_axis), z_axis.cross(x_axis), x_axis.cross(y_axis));
        let section = options.section.map_or(DVec4::W, |section| DMat4::from(placed.to_world).transpose() * section.0);
        let depth = lens.axes.z_axis.dot(lens.eye - placed.to_world.transform_point3(placed.bounds.center()));
        let radius = placed.bounds.radius() * stretch;
        let rows_at = |depth: f64| stretch * f64::from(view.focal.y) * lens.spread.y / lens.half_extent(depth).y;
        let rows_per_unit = rows_at(depth.max(radius.min(lens.distance)));

        let mut draw = Self {
            to_clip: view.to_clip(&placed.to_world).as_mat4(),
            normal_matrix: (lens.axes.transpose() * cofactors / (stretch * stretch)).as_mat3().into(),
            mirrored: linear.determinant() < 0.0,
            section: (section / section.truncate().length().max(1e-30)).as_vec4(),
            finish: Finish::new(placed, options),
            surface_level: None,
            cloud: Cloud::Original,
            rows_per_unit: rows_per_unit as f32,
            dense: false,
        };
        if options.shading == Shading::Wireframe || options.edges == Edges::Polygons {
            let dots = if options.shading == Shading::Wireframe { target.ink } else { target.fine };
            let dots_per_unit = rows_per_unit * f64::from(dots.per_sample().y);
            let aspect = f64::from(view.focal.x * dots.per_sample().x / (view.focal.y * dots.per_sample().y));
            let area = mesh.area() * dots_per_unit.powi(2) * aspect;
            draw.dense = area < DOTS_PER_WIRE_TRIANGLE * mesh.geometry.triangles.len() as f64;
        }
        if let Some(detail) = mesh.detail.get().filter(|_| options.lod == Lod::Auto && !placed.deformed) {
            let to_clip = draw.to_clip;
            let rows_of = |grain: f32, clusters: &Clusters| {
                // From afar the nearest depth is taken not to change with the spin, so neither
                // does the level. Close up, only what is in view counts.
                let nearest = if depth > 1.5 * radius || !lens.perspective {
                    depth - 0.6 * radius
                } else {
                    nearest_in_view(clusters, &to_clip, view, target) * lens.distance
                };
                grain * rows_at(nearest.max(lens.near())) as f32 / target.leeway()
            };
            // A level has the same surface, but not the same vertices.
            if options.shading != Shading::Points {
                draw.surface_level =
                    detail.surfaces.iter().rposition(|level| rows_of(level.grain, &level.clusters) <= target.grain);
            }
            let dot = target.splat.size().y as f32;
            let is_closed = options.section.is_none() && depth - radius > lens.near();
            draw.cloud = Cloud::choose(detail, |level| rows_of(level.grain, &level.clusters) <= dot, is_closed);
        }
        draw
    }

    #[inline]
    pub fn surface<'a>(&self, placed: &'a Placed) -> Source<'a> {
        let mesh = placed.mesh();
        match self.surface_level.zip(mesh.detail.get()) {
            Some((level, detail)) => {
                let level = &detail.surfaces[level];
                Source { clusters: &level.clusters, shape: &level.vertices, paint: &level.vertices }
            }
            None => Source { clusters: &mesh.triangles, shape: placed.shape(), paint: &mesh.geometry.vertices },
        }
    }

    pub fn cloud<'a>(&self, placed: &'a Placed) -> Source<'a> {
        let mesh = placed.mesh();
        let clusters = match (self.cloud, mesh.detail.get()) {
            (Cloud::WithRim(level) | Cloud::Alone(level), Some(detail)) => &detail.clouds[level].clusters,
            (Cloud::Shell(shell), Some(detail)) => &detail.shells[shell].clusters,
            _ => &mesh.points,
        };
        Source { clusters, shape: placed.shape(), paint: &mesh.geometry.vertices }
    }

    /// The finer level that fills in what [`Self::cloud`] leaves open.
    pub fn cloud_rim<'a>(&self, placed: &'a Placed) -> Option<Source<'a>> {
        let Cloud::WithRim(level) = self.cloud else { return None };
        Some(Source { clusters: &placed.mesh().detail.get()?.clouds[level - 1].clusters, ..self.cloud(placed) })
    }

    #[inline]
    pub fn section_distance(&self, position: Vec3) -> f32 {
        self.section.dot(position.extend(1.0))
    }
}

/// The least `w` of any cluster in view.
fn nearest_in_view(clusters: &Clusters, to_clip: &Mat4, view: &View, target: &Target) -> f64 {
    let half_pane = (target.pane * target.samples_per_tile).as_vec2() / 2.0;
    let frustum = Frustum::new(to_clip, view.near_w, view.center - half_pane, view.center + half_pane);
    let w = to_clip.row(3);
    let in_view = clusters.list.iter().filter(|cluster| frustum.may_hold(cluster));
    let depths = in_view.map(|cluster| w.dot(cluster.center.extend(1.0)) - cluster.radius * w.truncate().length());
    depths.fold(f32::MAX, f32::min).into()
}
