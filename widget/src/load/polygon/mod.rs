//! Cuts polygons into triangles, and remembers which edges were the polygon's own.

mod monotone;

use earcut::Earcut;
use glam::{DVec2, DVec3};

use super::error::Result;
use super::limits::check;
use crate::model::geometry::Geometry;

const MOST_CORNERS: u64 = 65_536;
/// Ear clipping makes better triangles, but can take time that grows with the square of the corners. It
/// cuts polygons of up to this many.
const MOST_FOR_EAR_CLIPPING: usize = 512;
/// It also makes the best of an outline that crosses itself. Beyond this many corners, that gets a fan.
const MOST_FOR_CROSSING: usize = 4096;
/// Bits of `polygon_edges` for a polygon that is itself a triangle.
const ALL_EDGES: u8 = 0b111;

#[derive(Default)]
pub(super) struct Cutter {
    earcut: Earcut<f64>,
    flat: Vec<DVec2>,
    cuts: Vec<u32>,
}

impl Cutter {
    /// Adds a point, a line or a polygon, by the number of its corners.
    #[inline]
    pub fn add(&mut self, geometry: &mut Geometry, corners: &[u32]) -> Result<()> {
        match *corners {
            [] => {}
            [point] => geometry.points.push(point),
            [from, to] => geometry.lines.push([from, to]),
            [a, b, c] => {
                geometry.triangles.push([a, b, c]);
                geometry.polygon_edges.push(ALL_EDGES);
            }
            _ => return self.cut(geometry, corners),
        }
        Ok(())
    }

    fn cut(&mut self, geometry: &mut Geometry, corners: &[u32]) -> Result<()> {
        check(corners.len() as u64, MOST_CORNERS, "corners in one polygon")?;
        let count = corners.len() as u32;
        self.flatten(geometry, corners);
        let flat = &self.flat;
        let turn =
            |[a, b, c]: [u32; 3]| (flat[b as usize] - flat[a as usize]).perp_dot(flat[c as usize] - flat[a as usize]);
        self.cuts.clear();
        let is_concave = (0..count).any(|corner| turn([corner, (corner + 1) % count, (corner + 2) % count]) < 0.0);
        let needs_care = is_concave && flat.iter().all(|point| point.is_finite());
        if needs_care && (flat.len() <= MOST_FOR_EAR_CLIPPING || monotone::cut(flat, &mut self.cuts).is_none()) {
            self.cuts.clear();
            if flat.len() <= MOST_FOR_CROSSING {
                self.earcut.earcut(flat.iter().map(DVec2::to_array), &[], &mut self.cuts);
            }
        }
        if self.cuts.is_empty() {
            self.cuts.extend((2..count).flat_map(|corner| [0, corner - 1, corner]));
        }
        for &[a, b, c] in self.cuts.as_chunks().0 {
            let [a, b, c] = if is_concave && turn([a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] };
            let is_own = |from: u32, to: u32| u8::from((from + 1) % count == to || (to + 1) % count == from);
            geometry.triangles.push([a, b, c].map(|corner| corners[corner as usize]));
            geometry.polygon_edges.push(is_own(a, b) | is_own(b, c) << 1 | is_own(c, a) << 2);
        }
        Ok(())
    }

    /// Lays the corners in their mean plane, so that they run anticlockwise.
    fn flatten(&mut self, geometry: &Geometry, corners: &[u32]) {
        let position = |corner: u32| geometry.vertices.positions[corner as usize].as_dvec3();
        let offset = |corner: u32| position(corner) - position(corners[0]);
        let normal: DVec3 = corners.windows(2).map(|pair| offset(pair[0]).cross(offset(pair[1]))).sum();
        // Dropping an axis, unlike a rotation, keeps corners on a straight side exactly in line.
        let dropped = normal.abs().max_position();
        let (across, up) = ((dropped + 1) % 3, (dropped + 2) % 3);
        self.flat.clear();
        self.flat.extend(
            corners
                .iter()
                .map(|&corner| DVec2::new(offset(corner)[across] * normal[dropped].signum(), offset(corner)[up])),
        );
    }
}
