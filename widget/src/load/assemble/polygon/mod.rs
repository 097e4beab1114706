//! Cuts polygons into triangles, and remembers which edges were the polygon's own.

mod mend;
mod monotone;

use earcut::Earcut;
use glam::{DVec2, DVec3};

use self::mend::Outline;
use crate::load::error::Result;
use crate::load::limits::check;
use crate::mesh::geometry::Geometry;

const MOST_CORNERS: u64 = 65_536;
/// Ear clipping makes better triangles, but can take time that grows with the square of the corners. It
/// cuts polygons of up to this many.
const MOST_FOR_EAR_CLIPPING: usize = 512;
/// It also makes the best of an outline that crosses itself. Beyond this many corners, that gets a fan.
const MOST_FOR_CROSSING: usize = 4096;
/// A corner that is off an edge by less than this share of the largest coordinate lies on it, but for the
/// six digits that it was written with. That is never over the second share of the polygon's size.
const ROUNDING: f64 = 1e-5;
const MOST_ROUNDING: f64 = 1e-3;
/// Bits of `polygon_edges` for a polygon that is itself a triangle.
const ALL_EDGES: u8 = 0b111;

#[derive(Default)]
pub(crate) struct Cutter {
    earcut: Earcut<f64>,
    /// The places in the polygon's list of the corners that are kept, and where those lie in its plane.
    kept: Vec<u32>,
    flat: Vec<DVec2>,
    /// Three indices into those for each triangle.
    cuts: Vec<u32>,
    numbers: Vec<u32>,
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

    /// The same, and keeps the file's own `numbers` for the corners.
    pub fn add_numbered(
        &mut self,
        geometry: &mut Geometry,
        corners: &[u32],
        numbers: impl Iterator<Item = u32>,
    ) -> Result<()> {
        self.add(geometry, corners)?;
        self.numbers.clear();
        self.numbers.extend(numbers);
        match self.numbers[..] {
            [a, b, c] => geometry.file_corners.push([a, b, c]),
            [_, _, _, _, ..] => {
                let number = |corner: u32| self.numbers[self.kept[corner as usize] as usize];
                geometry.file_corners.extend(self.cuts.as_chunks().0.iter().map(|triangle| triangle.map(number)));
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds a polygon whose outline is followed in `corners` by holes, which start at these places.
    #[cfg(feature = "collada")]
    pub fn add_with_holes(&mut self, geometry: &mut Geometry, corners: &[u32], hole_starts: &[u32]) -> Result<()> {
        check(corners.len() as u64, MOST_FOR_CROSSING as u64, "corners in one polygon with holes")?;
        let Some(outline) = hole_starts.first().map(|&end| &corners[..end as usize]).filter(|it| it.len() >= 3) else {
            return Ok(());
        };
        let flattened = flattening(geometry, outline);
        let flat: Vec<DVec2> = corners.iter().map(|&corner| flattened(corner)).collect();
        drop(flattened);
        self.cuts.clear();
        if flat.iter().all(|point| point.is_finite()) {
            self.earcut.earcut(flat.iter().map(DVec2::to_array), hole_starts, &mut self.cuts);
        }
        for &[a, b, c] in self.cuts.as_chunks().0 {
            let is_reversed = mend::turn(&flat, [a, b, c]) < 0.0;
            let triangle = if is_reversed { [a, c, b] } else { [a, b, c] };
            geometry.triangles.push(triangle.map(|corner| corners[corner as usize]));
            let is_own = |side: usize| u8::from(triangle[side].abs_diff(triangle[(side + 1) % 3]) == 1);
            geometry.polygon_edges.push(is_own(0) | is_own(1) << 1 | is_own(2) << 2);
        }
        Ok(())
    }

    fn cut(&mut self, geometry: &mut Geometry, corners: &[u32]) -> Result<()> {
        check(corners.len() as u64, MOST_CORNERS, "corners in one polygon")?;
        let rounding = self.flatten(geometry, corners);
        let flat = &self.flat;
        let count = flat.len() as u32;
        let is_reflex = |corner: u32| mend::turn(flat, [corner, (corner + 1) % count, (corner + 2) % count]) < 0.0;
        let needs_care = (0..count).any(is_reflex) && flat.iter().all(|point| point.is_finite());
        self.cuts.clear();
        if needs_care && (flat.len() <= MOST_FOR_EAR_CLIPPING || monotone::cut(flat, &mut self.cuts).is_none()) {
            self.cuts.clear();
            if flat.len() <= MOST_FOR_CROSSING {
                self.earcut.earcut(flat.iter().map(DVec2::to_array), &[], &mut self.cuts);
            }
        }
        if self.cuts.is_empty() {
            self.cuts.extend((2..count).flat_map(|corner| [0, corner - 1, corner]));
        }
        Outline { flat, rounding }.mend(&mut self.cuts);
        for &[a, b, c] in self.cuts.as_chunks().0 {
            let is_own = |from: u32, to: u32| u8::from((from + 1) % count == to || (to + 1) % count == from);
            geometry.triangles.push([a, b, c].map(|corner| corners[self.kept[corner as usize] as usize]));
            geometry.polygon_edges.push(is_own(a, b) | is_own(b, c) << 1 | is_own(c, a) << 2);
        }
        Ok(())
    }

    /// Lays the corners in their mean plane. Returns how far rounding may have moved them.
    fn flatten(&mut self, geometry: &Geometry, corners: &[u32]) -> f64 {
        let position = |place: u32| geometry.vertices.positions[corners[place as usize] as usize];
        let count = corners.len() as u32;
        // Programs that know only quads write a triangle with one corner twice.
        self.kept.clear();
        self.kept.extend((0..count).filter(|&place| position(place) != position((place + 1) % count)));
        if self.kept.len() < 3 {
            self.kept.splice(.., 0..count);
        }
        let flattened = flattening(geometry, corners);
        self.flat.clear();
        self.flat.extend(self.kept.iter().map(|&place| flattened(corners[place as usize])));
        let size = self.flat.iter().fold(0.0, |size: f64, point| size.max(point.abs().max_element()));
        let largest = f64::from(position(0).abs().max_element()) + size;
        (ROUNDING * largest).min(MOST_ROUNDING * size)
    }
}

/// From a vertex to its place in the mean plane of `outline`, which runs anticlockwise there.
fn flattening<'a>(geometry: &'a Geometry, outline: &[u32]) -> impl Fn(u32) -> DVec2 + use<'a> {
    let position = |corner: u32| geometry.vertices.positions[corner as usize].as_dvec3();
    let start = position(outline[0]);
    let offset = move |corner: u32| position(corner) - start;
    let normal: DVec3 = outline.windows(2).map(|pair| offset(pair[0]).cross(offset(pair[1]))).sum();
    // Dropping an axis, unlike a rotation, keeps corners on a straight side exactly in line.
    let dropped = normal.abs().max_position();
    let across = (dropped + 1) % 3;
    let up = (dropped + 2) % 3;
    move |corner| DVec2::new(offset(corner)[across] * normal[dropped].signum(), offset(corner)[up])
}
