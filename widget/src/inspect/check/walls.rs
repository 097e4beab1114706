//! Walls that are thinner than asked for.
//!
//! Each triangle is swept inwards by the least thickness, which makes a prism. Any face that looks the other way and
//! reaches into the prism is the far side of a thin wall. Nothing is sampled, so two grooves that cross are found too.

use glam::{DVec3, DVec4};

use super::shells::Shells;
use crate::bounds::Bounds;
use crate::inspect::bvh::{Bvh, search_budget};
use crate::inspect::progress::{Progress, Result};
use crate::inspect::surface::{Surface, TEXT_ROUNDING};
use crate::inspect::triangle::{Triangle, vector_area};

/// The cosine of 30°. Faces at a wider angle make a ridge, such as a thread, and no wall.
const OPPOSITE_COSINE: f64 = 0.866;
/// The facets that we make of a tube are parallel, and by this share nearer to each other than its true walls.
const FACETED_TUBE: f64 = 0.01;
const PARALLEL_COSINE: f64 = 0.999_999;
/// In visits to boxes.
const COST_OF_CLIPPING: usize = 10;

/// Where one triangle is too near to the far side of its wall.
pub(super) struct ThinSpot {
    /// The second is the nearest on the far side.
    pub triangles: [u32; 2],
    pub thickness: f64,
    /// On the far side, where it has that thickness.
    pub point: DVec3,
    pub bounds: Bounds,
    /// Whether that holds for most of the triangle.
    pub is_most_of_it: bool,
}

#[derive(Default)]
pub(super) struct ThinWalls {
    pub spots: Vec<ThinSpot>,
    /// Whether the search ran out of work before it had seen all triangles.
    pub is_cut_short: bool,
}

impl ThinWalls {
    pub fn of(surface: &Surface, shells: &Shells, least: f64, progress: Progress) -> Result<Self> {
        let mut walls = Self::default();
        if surface.printed == 0 {
            return Ok(walls);
        }
        let numbers = &mut (0..surface.printed as u32);
        let bvh = Bvh::over(surface, numbers, surface.bounds.center(), progress.between(0.0, 0.2))?;
        let mut search = Search { surface, shells, bvh: &bvh, least, cost: 0 };
        for (done, &number) in bvh.order.iter().enumerate() {
            progress.between(0.2, 1.0).step(done, surface.printed)?;
            walls.spots.extend(search.spot_at(number));
            if search.cost > search_budget(surface.printed) {
                walls.is_cut_short = true;
                break;
            }
        }
        Ok(walls)
    }
}

struct Search<'a> {
    surface: &'a Surface,
    shells: &'a Shells,
    bvh: &'a Bvh<'a>,
    least: f64,
    cost: usize,
}

impl Search<'_> {
    /// As long as the triangle's area, or zero if it does not tell which way the wall faces.
    fn outward(&self, number: u32) -> DVec3 {
        if self.surface.is_askew(number) {
            return DVec3::ZERO;
        }
        vector_area(self.bvh.corners(number)) * if self.shells.is_inside_out(number as usize) { -1.0 } else { 1.0 }
    }

    fn spot_at(&mut self, number: u32) -> Option<ThinSpot> {
        let corners = self.bvh.corners(number);
        let normal = self.outward(number).try_normalize()?;
        let margin = TEXT_ROUNDING * self.surface.rounding;
        let prism = prism(corners, normal, self.least, margin);
        let around = Bounds::around(corners.into_iter().flat_map(|corner| [corner, corner - normal * self.least]));
        let mut spot = ThinSpot {
            triangles: [number; 2],
            thickness: self.least,
            point: corners[0],
            bounds: Bounds::EMPTY,
            is_most_of_it: false,
        };
        let depth = |point: &DVec3| (corners[0] - point).dot(normal);
        let mut thin_area = 0.0;
        let mut cost = 0;
        let mut clipped = 0;
        self.bvh.within(around, &prism, &mut cost, |other| {
            let opposition = -self.outward(other).normalize_or_zero().dot(normal);
            if opposition < OPPOSITE_COSINE || !self.shells.may_share_a_wall(number as usize, other as usize) {
                return;
            }
            clipped += 1;
            let inside = prism.iter().fold(self.bvh.corners(other).to_vec(), |polygon, &side| clip(&polygon, side));
            let Some(&nearest) = inside.iter().min_by(|a, b| depth(a).total_cmp(&depth(b))) else { return };
            // A face that was clipped at the margin goes on to meet this one.
            let thickness = if depth(&nearest) < 2.0 * margin { 0.0 } else { depth(&nearest) };
            let is_knife_edge = thickness == 0.0 && self.share_a_vertex(number, other);
            if is_knife_edge || thickness < self.least - self.allowance(number, opposition) {
                let fan = inside.windows(2).map(|pair| vector_area([inside[0], pair[0], pair[1]]));
                thin_area += fan.sum::<DVec3>().dot(normal).abs();
                spot.bounds = spot.bounds.union(Bounds::around(inside));
                if thickness < spot.thickness {
                    spot.thickness = thickness;
                    spot.point = nearest;
                    spot.triangles[1] = other;
                }
            }
        });
        self.cost += cost + COST_OF_CLIPPING * clipped;
        spot.is_most_of_it = 2.0 * thin_area > self.outward(number).length();
        (thin_area > 0.0).then_some(spot)
    }

    fn share_a_vertex(&self, one: u32, other: u32) -> bool {
        let [one, other] = [one, other].map(|number| self.surface.triangles[number as usize]);
        one.iter().any(|vertex| other.contains(vertex))
    }

    /// How much thinner our own meshing may have made a wall.
    fn allowance(&self, number: u32, opposition: f64) -> f64 {
        match self.surface.deviation_of(number as usize) {
            Some(_) if opposition > PARALLEL_COSINE => FACETED_TUBE * self.least,
            deviation => deviation.unwrap_or(0.0),
        }
    }
}

/// The planes round a triangle that is swept against its normal, each positive inside, and moved in by `margin`.
fn prism(corners: Triangle, normal: DVec3, depth: f64, margin: f64) -> [DVec4; 5] {
    let plane = |point: DVec3, inward: DVec3| inward.extend(-inward.dot(point) - margin);
    let front = vector_area(corners);
    let side = |corner: usize| {
        plane(corners[corner], front.cross(corners[(corner + 1) % 3] - corners[corner]).normalize_or_zero())
    };
    [plane(corners[0], -normal), plane(corners[0] - normal * depth, normal), side(0), side(1), side(2)]
}

/// What is on the positive side of a plane (Sutherland and Hodgman).
fn clip(polygon: &[DVec3], plane: DVec4) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|point| plane.dot(point.extend(1.0)));
        kept.extend((start > 0.0).then_some(from));
        kept.extend(((start > 0.0) != (end > 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use crate::mesh::geometry::{Geometry, Tessellation};
    use crate::{Inspector, Mesh};

    /// In a coarsely meshed blade, whose lower facet stands for a surface that faces up or down.
    fn thin_walls(lower_normal: Vec3) -> Option<usize> {
        let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 40.0], [20.0, -1.0, 20.0], [20.0, 1.0, 20.0]].map(Vec3::from);
        let facets = [
            ([0, 1, 3], Vec3::Y),
            ([1, 0, 2], lower_normal),
            ([0, 3, 2], Vec3::X - Vec3::Z),
            ([1, 2, 3], Vec3::X + Vec3::Z),
        ];
        let tessellation = Tessellation { deviation: 0.1, lost_rims: Vec::new() };
        let mut geometry = Geometry { tessellation: Some(tessellation.into()), ..Geometry::default() };
        for (first, (facet, normal)) in (0..).step_by(3).zip(facets) {
            geometry.vertices.positions.extend(facet.map(|corner| corners[corner as usize]));
            geometry.vertices.normals.extend([normal; 3]);
            geometry.triangles.push([first, first + 1, first + 2]);
            geometry.file_corners.push(facet);
        }
        Inspector::new().with_min_wall(0.05).check(&Mesh::unwelded(geometry).into()).unwrap().thin_walls
    }

    #[test]
    fn a_knife_edge_is_thin_however_coarse_the_mesh_but_a_fold_of_our_facets_is_not() {
        assert_eq!([-Vec3::Y, Vec3::Y].map(thin_walls), [Some(1), Some(0)]);
    }
}
