//! Finds what a ray meets, in the original meshes and in double precision.

use glam::{DVec2, DVec3};

use super::options::Section;
use super::placed::Placed;
use crate::camera::lens::{Lens, Ray};

/// A ray this far outside an edge, in barycentric terms, still hits: none slips through a seam.
const EDGE_SLACK: f64 = 1e-9;

/// The nearest thing found so far.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Meeting<'a> {
    pub placed: &'a Placed,
    /// Within the part; `None` for a line or a point.
    pub triangle: Option<usize>,
    pub point: DVec3,
    pub depth: f64,
}

fn is_kept(section: Option<Section>, point: DVec3) -> bool {
    section.is_none_or(|section| section.0.dot(point.extend(1.0)) >= 0.0)
}

/// The first triangle along `ray`.
pub(crate) fn cast<'a>(
    parts: impl IntoIterator<Item = &'a Placed>,
    ray: &Ray,
    section: Option<Section>,
) -> Option<Meeting<'a>> {
    let mut nearest: Option<Meeting> = None;
    for placed in parts {
        let (clusters, positions) = (&placed.mesh().triangles, &placed.shape().positions);
        let to_mesh = (placed.to_world.matrix3.determinant().is_normal()).then(|| placed.to_world.inverse());
        let line = to_mesh.filter(|_| !placed.deformed).map(|to_mesh| {
            (to_mesh.transform_point3(ray.origin), to_mesh.transform_vector3(ray.direction).normalize())
        });
        for cluster in &clusters.list {
            let misses = |(origin, direction): (DVec3, DVec3)| {
                (cluster.center.as_dvec3() - origin).cross(direction).length_squared()
                    > (f64::from(cluster.radius) * 1.001).powi(2)
            };
            if line.is_some_and(misses) {
                continue;
            }
            for &number in clusters.triangle_numbers(cluster) {
                let corners = placed.mesh().geometry.triangles[number as usize];
                let corners = corners.map(|vertex| placed.to_world.transform_point3(positions[vertex as usize].into()));
                let Some(depth) = intersect(ray, corners) else { continue };
                let point = ray.origin + ray.direction * depth;
                if nearest.is_none_or(|other| depth < other.depth) && is_kept(section, point) {
                    nearest = Some(Meeting { placed, triangle: Some(number as usize), point, depth });
                }
            }
        }
    }
    nearest
}

/// The depth at which `ray` meets either side of a triangle (Möller and Trumbore, 1997).
fn intersect(ray: &Ray, [a, b, c]: [DVec3; 3]) -> Option<f64> {
    let (to_b, to_c, from_a) = (b - a, c - a, ray.origin - a);
    let (across_c, across_b) = (ray.direction.cross(to_c), from_a.cross(to_b));
    let found = DVec3::new(from_a.dot(across_c), ray.direction.dot(across_b), to_c.dot(across_b)) / to_b.dot(across_c);
    let inside = found.x >= -EDGE_SLACK && found.y >= -EDGE_SLACK && found.x + found.y <= 1.0 + EDGE_SLACK;
    (inside && found.z.is_finite() && found.z >= ray.start).then_some(found.z)
}

/// The nearest point or line within `reach` of a normalised position.
pub(crate) fn graze<'a>(
    parts: impl IntoIterator<Item = &'a Placed>,
    lens: &Lens,
    at: DVec2,
    reach: DVec2,
    section: Option<Section>,
) -> Option<Meeting<'a>> {
    let ray = lens.ray(at);
    let mut nearest: Option<Meeting> = None;
    for placed in parts {
        let geometry = &placed.mesh().geometry;
        let world = |vertex: u32| placed.to_world.transform_point3(placed.shape().positions[vertex as usize].into());
        let on_lines = geometry.lines.iter().map(|&[from, to]| {
            let (from, along) = (world(from), world(to) - world(from));
            let (offset, heading) = ((ray.origin - from).cross(ray.direction), along.cross(ray.direction));
            from + along * (offset.dot(heading) / heading.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
        });
        for point in geometry.points.iter().map(|&vertex| world(vertex)).chain(on_lines) {
            if let Some((position, depth)) = lens.project(point)
                && (position - at).abs().cmple(reach).all()
                && nearest.is_none_or(|other| depth < other.depth)
                && is_kept(section, point)
            {
                nearest = Some(Meeting { placed, triangle: None, point, depth });
            }
        }
    }
    nearest
}

/// Whether a triangle lies between the eye and `point`, by more than rounding.
pub(crate) fn is_hidden<'a>(
    parts: impl IntoIterator<Item = &'a Placed>,
    lens: &Lens,
    point: DVec3,
    section: Option<Section>,
) -> bool {
    let Some((position, depth)) = lens.project(point) else { return true };
    !is_kept(section, point)
        || cast(parts, &lens.ray(position), section).is_some_and(|first| first.depth < depth - 1e-3 * lens.scene_radius)
}
