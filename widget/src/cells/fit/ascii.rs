//! Cells of printable ASCII: by density inside a surface, and by shape along its edge.

use glam::{Vec2, Vec3};

use crate::cells::fitted::FittedCell;
use crate::cells::glyph::Glyph;
use crate::cells::samples::CellSamples;
use crate::cells::tone::Polarity;
use crate::color::Rgb;
use crate::raster::buffers::sample::EMPTY;

const RAMP: &[u8] = b".:-=+*o#%@";
/// A cell covered by more than this is inside; by less than `FAINT`, outside.
const INSIDE: f32 = 0.8;
const FAINT: f32 = 0.1;
/// An edge is upright, or level, if the covered part lies this many times farther aside, or up or down.
const UPRIGHT: f32 = 2.2;
const LEVEL: f32 = 2.6;
/// The covered shares at which a level edge moves to the next of its three characters.
const LEVEL_STEPS: [f32; 2] = [0.36, 0.62];
/// A slanted edge that covers less than this only clips a corner.
const CORNER: f32 = 0.22;
/// A line runs across or down a cell if its samples have this variance that way.
const LINE_VARIANCE: Vec2 = Vec2::new(0.15, 0.12);
/// With less covariance than this, samples that spread both ways are two lines that cross.
const SLANT_COVARIANCE: f32 = 0.06;
/// A level line this far from the middle takes the high or the low character.
const OFF_CENTER: f32 = 0.45;

/// `levels` is the mean colour of the `covered` share of the cell.
pub(crate) fn surface(samples: &CellSamples, levels: Vec3, covered: f32, polarity: Polarity) -> FittedCell {
    match covered {
        ..FAINT => FittedCell::Blank,
        INSIDE.. => interior(levels, polarity),
        _ => FittedCell::over(Glyph::ascii(edge(centroid(samples), covered)), polarity.stroke_color(levels)),
    }
}

/// A cell that a surface fills.
pub(crate) fn interior(levels: Vec3, polarity: Polarity) -> FittedCell {
    let character = RAMP[((polarity.ink(levels) * RAMP.len() as f32) as usize).min(RAMP.len() - 1)];
    FittedCell::over(Glyph::ascii(character), polarity.stroke_color(levels))
}

/// The character that runs along a line, from the spread of its samples.
pub(crate) fn line(samples: &CellSamples, levels: Vec3) -> FittedCell {
    let center = centroid(samples);
    let moment = |offset: Vec2| (offset * offset).extend(offset.x * offset.y);
    let spread = covered(samples).map(|at| moment(at - center)).sum::<Vec3>() / covered(samples).count() as f32;
    let by_height =
        |characters: &[u8; 3]| characters[usize::from(center.y > -OFF_CENTER) + usize::from(center.y > OFF_CENTER)];
    let character = match (spread.x > LINE_VARIANCE.x, spread.y > LINE_VARIANCE.y) {
        (false, false) => by_height(b"'-."),
        (false, true) => b'|',
        (true, false) => by_height(b"\"-_"),
        (true, true) if spread.z.abs() < SLANT_COVARIANCE => b'+',
        (true, true) if spread.z < 0.0 => b'/',
        (true, true) => b'\\',
    };
    FittedCell::over(Glyph::ascii(character), Rgb::from_levels(levels))
}

/// The covered samples, from -1 to 1 across the cell, with y down.
fn covered(samples: &CellSamples) -> impl Iterator<Item = Vec2> {
    let place = |(at, _): (glam::IVec2, _)| (at.as_vec2() + 0.5) / samples.grid.as_vec2() * 2.0 - 1.0;
    samples.iter().filter(|&(_, sample)| sample != EMPTY).map(place)
}

fn centroid(samples: &CellSamples) -> Vec2 {
    covered(samples).sum::<Vec2>() / covered(samples).count() as f32
}

/// The character that runs along the edge of a surface, whose covered part lies toward `center`.
fn edge(center: Vec2, covered: f32) -> u8 {
    let below = center.y > 0.0;
    let rising = center.x * center.y > 0.0;
    if center.x.abs() > UPRIGHT * center.y.abs() {
        return b'|';
    }
    if center.y.abs() > LEVEL * center.x.abs() {
        let by_height = if below { b"_-=" } else { b"\"^=" };
        return by_height[LEVEL_STEPS.iter().filter(|&&step| covered > step).count()];
    }
    match (covered < CORNER, below, rising) {
        (true, true, true) => b',',
        (true, true, false) => b'.',
        (true, false, true) => b'\'',
        (true, false, false) => b'`',
        (false, _, true) => b'/',
        (false, _, false) => b'\\',
    }
}
