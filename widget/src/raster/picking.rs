//! Finds what a ray meets of the things that a frame drew, in the original meshes and in double
//! precision.

use fearless_simd::Level;
use glam::{DVec2, DVec3, Vec2};

use super::geometry::beam::Beam;
use super::geometry::frustum::BALL_SLACK;
use super::geometry::instances::Instance;
use super::geometry::material::DrawMaterial;
use super::plan::Plan;
use super::shade::texture::{self, TextureCoordinates};
use crate::bounds::Bounds;
use crate::camera::lens::{Lens, Ray};
use crate::material::Alpha;
use crate::simd::dispatch;
use crate::simd::vector::F32x16;

/// A ray this far outside an edge, in barycentric terms, still hits: none slips through a seam.
const EDGE_SLACK: f64 = 1e-9;
/// A point is hidden only by what is nearer by this share of the scene's radius.
const HIDING_SLACK: f64 = 1e-3;
/// A point this share of the scene's radius past the section plane is on it, but for rounding.
const ON_THE_PLANE: f64 = 1e-6;
/// A see-through surface is absent where its alpha is under half a level.
const LEAST_ALPHA: f32 = 0.5 / 255.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Intersection<'a> {
    pub instance: &'a Instance,
    pub element: Element,
    pub point: DVec3,
    pub depth: f64,
}

/// What was met of an instance's mesh.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Element {
    /// Its number, its corner that is nearest, and its unit normal in the world on the side of the eye.
    Triangle {
        number: usize,
        vertex: u32,
        normal: DVec3,
    },
    Cap {
        normal: DVec3,
    },
    Segment {
        ends: [u32; 2],
        vertex: u32,
    },
    Point {
        vertex: u32,
    },
}

impl Intersection<'_> {
    /// Whether it is drawn over `other`.
    pub fn is_before(&self, other: &Self) -> bool {
        (!self.instance.marks.is_on_top, self.depth) < (!other.instance.marks.is_on_top, other.depth)
    }
}

/// The lens and the plan that a frame was drawn with.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Picker {
    pub lens: Lens,
    pub plan: Plan,
}

impl Picker {
    /// The first triangle or cap that shows at a normalised position.
    pub fn surface<'a>(
        &self,
        instances: impl IntoIterator<Item = &'a Instance>,
        at: DVec2,
    ) -> Option<Intersection<'a>> {
        let ray = self.lens.ray(at);
        let mut nearest: Option<Intersection> = None;
        for instance in instances.into_iter().filter(|instance| passes_near(&ray, &instance.bounds)) {
            let mesh = instance.data();
            let positions = &instance.shape().positions;
            let near_ray = Beam::new(&self.lens, instance, at, DVec2::ZERO).clusters(&mesh.triangles);
            for &number in near_ray.flat_map(|(_, cluster)| mesh.triangles.triangle_numbers(cluster)) {
                let vertices = mesh.geometry.triangles[number as usize];
                let corners =
                    vertices.map(|vertex| instance.to_world.transform_point3(positions[vertex as usize].into()));
                let Some((depth, weights)) = intersect(&ray, corners) else { continue };
                let point = ray.origin + ray.direction * depth;
                let front = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
                let is_back = ray.direction.dot(front) > 0.0;
                let vertex = vertices[weights.max_position()];
                let normal = if is_back { -front } else { front };
                let element = Element::Triangle { number: number as usize, vertex, normal };
                let found = Intersection { instance, element, point, depth };
                if nearest.is_none_or(|other| found.is_before(&other))
                    && self.is_kept(point)
                    && !((self.plan.culls_back_faces || !instance.shows_backs(self.plan.section.is_some()))
                        && is_back != instance.mirrored)
                    && self.is_present(instance, vertices, weights)
                {
                    nearest = Some(found);
                }
            }
            let is_nearer = |cap: &Intersection| nearest.is_none_or(|other| cap.is_before(&other));
            nearest = self.cap(instance, &ray).filter(is_nearer).or(nearest);
        }
        nearest
    }

    fn cap<'a>(&self, instance: &'a Instance, ray: &Ray) -> Option<Intersection<'a>> {
        let (cap, section) = instance.cap.as_ref().zip(self.plan.section)?;
        let approach = section.0.truncate().dot(ray.direction);
        let depth = -section.distance(ray.origin) / approach;
        let point = ray.origin + ray.direction * depth;
        (approach > 0.0 && depth >= ray.start && cap.covers(section, point)).then_some(Intersection {
            instance,
            element: Element::Cap { normal: -section.0.truncate() },
            point,
            depth,
        })
    }

    /// Calls `visit` with each point and line within `reach` of a normalised position, and with how
    /// far from that it shows.
    pub fn points_and_lines<'a>(
        &self,
        instances: impl IntoIterator<Item = &'a Instance>,
        at: DVec2,
        reach: DVec2,
        mut visit: impl FnMut(Intersection<'a>, DVec2),
    ) {
        let ray = self.lens.ray(at);
        for instance in instances.into_iter().filter(|instance| !instance.bounds.is_empty()) {
            let lines = &instance.data().lines;
            let points = instance.data().points_in_order();
            if lines.list.is_empty() && points.list.is_empty() {
                continue;
            }
            let world =
                |vertex: u32| instance.to_world.transform_point3(instance.shape().positions[vertex as usize].into());
            let on_line = |ends: [u32; 2]| {
                let from = world(ends[0]);
                let to = world(ends[1]);
                let share = nearest_share(&ray, from, to);
                (from.lerp(to, share), Element::Segment { ends, vertex: ends[usize::from(share > 0.5)] })
            };
            let beam = &Beam::new(&self.lens, instance, at, reach);
            let on_lines = beam.clusters(lines).flat_map(|(number, cluster)| {
                let pairs = lines.vertices(cluster).as_flattened().windows(2).enumerate();
                pairs
                    .filter(move |(slot, _)| lines.joins(number) >> slot & 1 == 1)
                    .map(|(_, ends)| on_line([ends[0], ends[1]]))
            });
            let near_points = beam.clusters(points).flat_map(|(_, cluster)| beam.vertices(points, cluster));
            for (point, element) in near_points.map(|vertex| (world(vertex), Element::Point { vertex })).chain(on_lines)
            {
                if let Some((position, depth)) = self.lens.project(point)
                    && (position - at).abs().cmple(reach).all()
                    && self.is_kept(point)
                {
                    visit(Intersection { instance, element, point, depth }, position - at);
                }
            }
        }
    }

    /// Whether a triangle lies between the eye and `point`, by more than rounding.
    pub fn is_hidden<'a>(&self, instances: impl IntoIterator<Item = &'a Instance>, point: DVec3) -> bool {
        let Some((position, depth)) = self.lens.project(point) else { return true };
        let is_before = |first: Intersection| first.depth < depth - HIDING_SLACK * self.lens.scene_radius;
        !self.is_kept(point) || self.surface(instances, position).is_some_and(is_before)
    }

    /// Whether the ball of this radius about the origin lies between the eye and `point`.
    pub fn is_behind_ball(&self, point: DVec3, radius: f64) -> bool {
        let toward_eye = if self.lens.perspective { self.lens.eye - point } else { self.lens.axes.z_axis };
        point.dot(toward_eye) < 0.0 && point.reject_from(toward_eye).length() < radius
    }

    /// Whether the section plane leaves it.
    pub fn is_kept(&self, point: DVec3) -> bool {
        self.plan.section.is_none_or(|section| section.distance(point) >= -ON_THE_PLANE * self.lens.scene_radius)
    }

    /// Whether the alpha at a point of a triangle leaves anything to see.
    fn is_present(&self, instance: &Instance, vertices: [u32; 3], weights: DVec3) -> bool {
        let material = DrawMaterial::new(instance, 0, self.plan.materials);
        let cutoff = match material.alpha {
            Alpha::Ignored => return true,
            Alpha::Mask(cutoff) => cutoff,
            Alpha::Blend => LEAST_ALPHA,
        };
        let corners = || vertices.into_iter().map(|vertex| vertex as usize).zip(weights.as_vec3().to_array());
        let paint = &instance.data().geometry.vertices;
        let mut alpha = material.color.w;
        if material.vertex_colors {
            alpha *= corners().map(|(vertex, weight)| f32::from(paint.colors[vertex][3]) / 255.0 * weight).sum::<f32>();
        }
        if let Some(map) = instance.material().color_map.as_ref().filter(|_| material.textures_of.is_some()) {
            let uv: Vec2 = corners().map(|(vertex, weight)| paint.uvs[vertex] * weight).sum();
            alpha *= dispatch!(Level::new(), simd => {
                let uv = [F32x16::splat(simd, uv.x), F32x16::splat(simd, uv.y)];
                let still = [F32x16::splat(simd, 0.0); 2];
                texture::sample(simd, map, &TextureCoordinates { uv, per_x: still, per_y: still, blends_levels: false }).alpha[0] / 255.0
            });
        }
        alpha >= cutoff
    }
}

/// Whether a ray's line meets the ball around a box. Most instances are passed over so.
fn passes_near(ray: &Ray, bounds: &Bounds) -> bool {
    let aside = (bounds.center() - ray.origin).reject_from(ray.direction);
    !bounds.is_empty() && aside.length() <= f64::from(BALL_SLACK) * bounds.radius()
}

/// The depth at which `ray` meets either side of a triangle, and the weights of its corners there
/// (Möller and Trumbore, 1997).
fn intersect(ray: &Ray, [a, b, c]: [DVec3; 3]) -> Option<(f64, DVec3)> {
    let to_b = b - a;
    let to_c = c - a;
    let from_a = ray.origin - a;
    let across_c = ray.direction.cross(to_c);
    let across_b = from_a.cross(to_b);
    let found = DVec3::new(from_a.dot(across_c), ray.direction.dot(across_b), to_c.dot(across_b)) / to_b.dot(across_c);
    let weights = DVec3::new(1.0 - found.x - found.y, found.x, found.y);
    (weights.cmpge(DVec3::splat(-EDGE_SLACK)).all() && found.z.is_finite() && found.z >= ray.start)
        .then_some((found.z, weights))
}

/// How far along a segment it comes closest to `ray`, from 0 to 1.
fn nearest_share(ray: &Ray, from: DVec3, to: DVec3) -> f64 {
    let offset = (ray.origin - from).cross(ray.direction);
    let heading = (to - from).cross(ray.direction);
    (offset.dot(heading) / heading.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camera::Camera;
    use crate::mesh::Mesh;
    use crate::raster::geometry::instances::Instances;
    use crate::raster::options::Options;
    use crate::raster::target::{Target, Window};
    use crate::scene::Scene;

    #[test]
    fn a_click_looks_at_few_of_a_clouds_points() {
        let mut random = fastrand::Rng::with_seed(1);
        let mesh = Mesh::point_cloud(&(0..50_000).map(|_| [(); 3].map(|()| random.f32() - 0.5)).collect::<Vec<_>>());
        let mut scene = Scene::new();
        let mut instances = Instances::default();
        scene.add(mesh.clone());
        instances.update(&scene);
        let window = Window { pane: glam::IVec2::ONE, offset: glam::IVec2::ZERO, size: glam::IVec2::ONE };
        let picker =
            Picker { lens: Camera::default().lens(), plan: Plan::new(&Options::default(), &Target::pixels(window, 1)) };
        let at = DVec2::new(0.1, 0.2);
        let reach = DVec2::splat(0.01);

        let nearest = || {
            let mut least = f64::MAX;
            picker.points_and_lines(instances.list(), at, reach, |found, _| least = least.min(found.depth));
            least
        };
        let among_all = nearest();
        assert!(among_all < f64::MAX);
        let beam = Beam::new(&picker.lens, &instances.list()[0], at, reach);
        let unordered = mesh.data().points_in_order();
        assert!(unordered.list.iter().flat_map(|cluster| beam.vertices(unordered, cluster)).count() < 100);
        mesh.data().build_levels();
        assert_eq!(nearest(), among_all);
        let clusters = mesh.data().points_in_order();
        assert!(beam.clusters(clusters).count() < clusters.list.len() / 5);
    }
}
