//! Lists the clusters that are in view, for each pass, from near to far.

use glam::{IVec2, Vec2, Vec4, Vec4Swizzles};

use super::draw::{Draw, Draws, line_width};
use super::frustum::{BALL_SLACK, Frustum};
use super::instances::Instance;
use super::point_shape::PointShape;
use super::transform::Footprint;
use super::view::View;
use crate::material::Alpha;
use crate::mesh::clusters::{Cluster, Clusters};
use crate::raster::options::Coverage;
use crate::raster::plan::Plan;
use crate::raster::target::{Region, Target};

/// A cluster that may be in view.
#[derive(Debug, Clone, Copy)]
pub(crate) struct QueuedCluster {
    pub draw: u32,
    /// That of the draw, so that both can be fetched at once.
    pub instance: u32,
    pub cluster: u32,
    /// From its bounding ball, and so loose. It includes the thickness of lines and points.
    pub footprint: Footprint,
}

/// The clusters that one pass draws.
#[derive(Debug, Default)]
pub(crate) struct RenderQueue {
    queued: Vec<QueuedCluster>,
    /// Where they are gathered in their new order, so that the passes read them in a row.
    sorted: Vec<QueuedCluster>,
    /// Distance in the high half, and an index into `queued` in the low half.
    order: Vec<u64>,
    /// The clusters and the triangles of the list's draws, in view or not.
    clusters: usize,
    pub triangles: usize,
}

impl RenderQueue {
    pub fn is_empty(&self) -> bool {
        self.queued.is_empty()
    }

    /// Those that reach into the rows of `region`.
    #[inline]
    pub fn within(&self, region: Region) -> impl Iterator<Item = &QueuedCluster> {
        self.queued.iter().filter(move |queued| {
            queued.footprint.region.start.y < region.end.y && queued.footprint.region.end.y > region.start.y
        })
    }

    fn sort(&mut self) {
        self.order.sort_unstable();
        self.sorted.clear();
        self.sorted.reserve(self.clusters);
        self.sorted.extend(self.order.iter().map(|&key| self.queued[key as u32 as usize]));
        std::mem::swap(&mut self.queued, &mut self.sorted);
    }

    fn clear(&mut self) {
        self.queued.clear();
        self.order.clear();
        self.clusters = 0;
        self.triangles = 0;
    }

    /// What is drawn may lie `margin` outside the vertices.
    #[inline(always)]
    fn add(&mut self, culler: &Culler, clusters: &Clusters, margin: IVec2) {
        if !clusters.list.is_empty() {
            self.add_balls(culler, &clusters.list, clusters.triangle_count(), margin);
        }
    }

    fn add_balls(&mut self, culler: &Culler, clusters: &[Cluster], triangles: usize, margin: IVec2) {
        // Room for the worst view, so that a spinning model allocates nothing after its first frame.
        self.clusters += clusters.len();
        self.triangles += triangles;
        self.queued.reserve(self.clusters - self.queued.len());
        self.order.reserve(self.clusters - self.order.len());
        for (number, cluster) in (0..).zip(clusters) {
            let center = culler.draw.to_clip * cluster.center.extend(1.0);
            if let Some(footprint) = culler.footprint(cluster, center, margin) {
                let distance = (center.w / center.z).max(0.0).to_bits();
                self.order.push(u64::from(distance) << 32 | self.queued.len() as u64);
                self.queued.push(QueuedCluster {
                    draw: culler.number,
                    instance: culler.draw.instance,
                    cluster: number,
                    footprint,
                });
            }
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct RenderQueues {
    /// With the `Points` shading, these are drawn as their vertices.
    pub opaque: RenderQueue,
    /// Each impostor counts as one cluster of one triangle.
    pub spheres: RenderQueue,
    pub cutouts: RenderQueue,
    pub see_through: RenderQueue,
    pub clouds: RenderQueue,
    pub cloud_rims: RenderQueue,
    pub lines: RenderQueue,
}

impl RenderQueues {
    pub fn update(&mut self, draws: &Draws, instances: &[Instance], view: &View, target: &Target, plan: &Plan) {
        let Self { opaque, spheres, cutouts, see_through, clouds, cloud_rims, lines } = self;
        for list in [&mut *opaque, spheres, cutouts, see_through, clouds, cloud_rims, lines] {
            list.clear();
        }
        let point_margin = PointShape::largest(view, target, plan);
        let surface_margin = match plan.coverage {
            _ if plan.shows_vertices() => point_margin,
            Coverage::Exact => IVec2::ZERO,
            Coverage::Inclusive => IVec2::ONE,
        };
        let screen = Region { start: IVec2::ZERO, end: target.samples() };
        for (number, draw) in (0..).zip(&draws.list) {
            let instance = &instances[draw.instance as usize];
            let culler = &Culler { number, draw, is_deformed: instance.is_deformed(), near_w: view.near_w, screen };
            if draw.detail.impostor_radius.is_some() {
                spheres.add_balls(culler, &[Cluster::UNIT_BALL], 1, IVec2::ZERO);
                continue;
            }
            let surfaces = match draws.materials[draw.material as usize].alpha {
                Alpha::Ignored => &mut *opaque,
                Alpha::Mask(_) => &mut *cutouts,
                Alpha::Blend => &mut *see_through,
            };
            surfaces.add(culler, draw.detail.surface(instance).clusters, surface_margin);
            if plan.is_depth_only {
                continue;
            }
            clouds.add(culler, draw.detail.cloud(instance).clusters, point_margin);
            if let Some(rim) = draw.detail.cloud_rim(instance) {
                cloud_rims.add(culler, rim.clusters, point_margin);
            }
            if !instance.data().lines.list.is_empty() {
                lines.add(
                    culler,
                    &instance.data().lines,
                    target.line_dots.size * i32::from(line_width(instance, view, target)) + 1,
                );
            }
        }
        // Near clusters go first, so that they can hide the far ones. Lines hide none, and rims are
        // already behind their cloud; both are faster to read in the order of their memory.
        for list in [opaque, spheres, cutouts, see_through, clouds] {
            list.sort();
        }
    }
}

/// Tests the clusters of one draw.
struct Culler<'a> {
    number: u32,
    draw: &'a Draw,
    /// Its clusters are then not where their balls say.
    is_deformed: bool,
    near_w: f32,
    screen: Region,
}

impl Culler<'_> {
    /// `center` is that of the cluster, in clip space. `None` if it is out of view.
    #[inline]
    fn footprint(&self, cluster: &Cluster, center: Vec4, margin: IVec2) -> Option<Footprint> {
        let anywhere = Footprint { region: self.screen, nearest: f32::MAX };
        if self.is_deformed {
            return Some(anywhere);
        }
        let matrix = &self.draw.to_clip;
        let radius = BALL_SLACK * cluster.radius;
        if self.draw.section_distance(cluster.center) < -radius {
            return None;
        }
        let projected = center / center.w;
        // How fast x, y and nearness, each times w, and w itself can change with the position.
        let slope = |axis: Vec4| (axis - projected.with_w(0.0) * axis.w).map(|value| value * value);
        let slack = (slope(matrix.x_axis) + slope(matrix.y_axis) + slope(matrix.z_axis)).map(f32::sqrt) * radius;
        let half = slack / (center.w - slack.w);
        let limits = self.screen.grown(margin + 1);
        let min = limits.start.as_vec2();
        let max = limits.end.as_vec2();
        if !(center.w - slack.w >= self.near_w && half.is_finite()) {
            return Frustum::new(matrix, self.near_w, min, max).may_hold(cluster).then_some(anywhere);
        }
        // Shifted to be positive, so that the conversion rounds down.
        let floor = |at: Vec2| (at.max(min).min(max) - min).as_ivec2() + limits.start;
        let region = Region { start: floor((projected - half).xy()), end: floor((projected + half).xy()) + 1 };
        let region = region.grown(margin).intersection(self.screen);
        (!region.is_empty()).then_some(Footprint { region, nearest: projected.z + half.z })
    }
}
