//! Cells of printable ASCII: by density inside a surface, and by shape along its edge.

use glam::Vec2;

use super::glyph::Glyph;
use super::mark::Mark;
use super::patch::{Patch, Sums, mean_color};
use super::tone::Paper;
use crate::color::Rgb;
use crate::raster::canvas::EMPTY;

const RAMP: &[u8] = b".:-=+*o#%@";
/// A cell covered by more than this is inside; by less than `FAINT`, outside.
const INSIDE: f32 = 0.8;
const FAINT: f32 = 0.1;

pub(crate) fn encode<const W: usize, const H: usize>(patch: &Patch<W, H>, sums: &Sums, paper: Paper) -> Mark {
    let (covered, levels) = (sums.total.w / (255.0 * sums.count), mean_color(sums.total));
    if patch.is_only_ink() {
        return Mark::over(Glyph::ascii(stroke(patch)), Rgb::from_levels(levels));
    }
    let character = match covered {
        ..FAINT => return Mark::Blank,
        INSIDE.. => RAMP[((paper.ink(levels) * RAMP.len() as f32) as usize).min(RAMP.len() - 1)],
        _ => edge(centroid(patch), covered),
    };
    Mark::over(Glyph::ascii(character), paper.stroke_color(levels))
}

/// The covered samples, from -1 to 1 across the cell, with y down.
fn covered<const W: usize, const H: usize>(patch: &Patch<W, H>) -> impl Iterator<Item = Vec2> {
    let place = |index: usize| {
        Vec2::new(((index % W) as f32 + 0.5) / W as f32, ((index / W) as f32 + 0.5) / H as f32) * 2.0 - 1.0
    };
    patch
        .0
        .as_flattened()
        .iter()
        .enumerate()
        .filter(|(_, sample)| **sample != EMPTY)
        .map(move |(index, _)| place(index))
}

fn centroid<const W: usize, const H: usize>(patch: &Patch<W, H>) -> Vec2 {
    covered(patch).sum::<Vec2>() / covered(patch).count() as f32
}

/// The character that runs along the edge of a surface, whose covered part lies toward `center`.
fn edge(center: Vec2, covered: f32) -> u8 {
    let (below, rising) = (center.y > 0.0, center.x * center.y > 0.0);
    if center.x.abs() > 2.2 * center.y.abs() {
        return b'|';
    }
    if center.y.abs() > 2.6 * center.x.abs() {
        let by_height: [u8; 3] = if below { *b"_-=" } else { *b"\"^=" };
        return by_height[usize::from(covered > 0.36) + usize::from(covered > 0.62)];
    }
    match (covered < 0.22, below, rising) {
        (true, true, true) => b',',
        (true, true, false) => b'.',
        (true, false, true) => b'\'',
        (true, false, false) => b'`',
        (false, _, true) => b'/',
        (false, _, false) => b'\\',
    }
}

/// The character that runs along a line, from the spread of its samples.
fn stroke<const W: usize, const H: usize>(patch: &Patch<W, H>) -> u8 {
    let center = centroid(patch);
    let moment = |offset: Vec2| (offset * offset).extend(offset.x * offset.y);
    let spread = covered(patch).map(|at| moment(at - center)).sum::<glam::Vec3>() / covered(patch).count() as f32;
    let by_height = |characters: [u8; 3]| characters[usize::from(center.y > -0.45) + usize::from(center.y > 0.45)];
    match (spread.x > 0.15, spread.y > 0.12) {
        (false, false) => by_height(*b"'-."),
        (false, true) => b'|',
        (true, false) => by_height(*b"\"-_"),
        (true, true) if spread.z.abs() < 0.06 => b'+',
        (true, true) if spread.z < 0.0 => b'/',
        (true, true) => b'\\',
    }
}
