//! Dimension lines: one beside the scene's box for each axis, where the model does not hide it.

use glam::{DVec2, DVec3};

use crate::bounds::Bounds;
use crate::camera::lens::Lens;
use crate::color::Rgb;
use crate::raster::lines::{Guide, Layer};
use crate::scene::Scene;
use crate::scene::extent::{self, Scope};
use crate::viewport::settings::Settings;

/// How far a line stands off the box, and where its extension lines start and end, in radii of the box.
const OFFSET: f64 = 0.12;
const EXTENSION: [f64; 2] = [0.03, 0.16];
/// A line that shows at less than this share of its length is seen too nearly end on to be read.
const LEAST_FORESHORTENING: f64 = 0.3;

/// The box that is measured, which is kept for as long as the scene stays the same.
#[derive(Default)]
pub(in crate::viewport) struct Measured {
    key: Option<(u64, bool)>,
    /// Empty if no dimensions are shown.
    pub bounds: Bounds,
}

impl Measured {
    pub fn update(&mut self, scene: &Scene, settings: &Settings) {
        let key = settings.dimensions.then_some((scene.revision(), settings.fits_outliers));
        if self.key == key {
            return;
        }
        self.key = key;
        self.bounds = Bounds::EMPTY;
        if settings.dimensions {
            let scope = Scope { holds_outliers: settings.fits_outliers, whole_clips: false, only: None };
            extent::grow(&mut self.bounds, scene, scope);
        }
    }
}

/// What a fit must hold, for any of the lines to be in the pane.
pub(in crate::viewport) fn outermost_points(bounds: Bounds) -> impl Iterator<Item = DVec3> {
    let grown = bounds.grown(EXTENSION[1] * bounds.radius());
    (0..8).flat_map(move |corner| {
        DVec3::AXES.map(|axis| bounds.corner(corner) + axis * (grown.corner(corner) - bounds.corner(corner)))
    })
}

#[derive(Debug)]
pub(in crate::viewport) struct DimensionLine {
    /// Those of the box's edge.
    ends: [DVec3; 2],
    /// Away from the box, one radius long.
    outward: DVec3,
    /// Whether it runs up the pane, at the left of the box. Any other lies below it.
    pub is_upright: bool,
}

impl DimensionLine {
    pub fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    pub fn middle(&self) -> DVec3 {
        self.ends[0].midpoint(self.ends[1]) + self.outward * OFFSET
    }

    pub fn guides(&self, backdrop: Rgb) -> [Guide; 3] {
        let color = if backdrop.is_light() { Rgb(30, 96, 170) } else { Rgb(128, 190, 240) };
        let [first, second] = self.ends.map(|end| EXTENSION.map(|share| end + self.outward * share));
        let line = self.ends.map(|end| end + self.outward * OFFSET);
        [line, first, second].map(|ends| Guide { ends, color, layer: Layer::Top })
    }
}

pub(in crate::viewport) fn lines(bounds: Bounds, lens: &Lens) -> impl Iterator<Item = DimensionLine> {
    let has_length = move |&axis: &usize| bounds.size()[axis] > 1e-6 * bounds.radius();
    (0..3).filter(has_length).filter_map(move |axis| line(bounds, axis, lens))
}

/// Of the four edges along an axis, and the two ways to step off each, the one that shows farthest out.
fn line(bounds: Bounds, axis: usize, lens: &Lens) -> Option<DimensionLine> {
    let along = (lens.axes.transpose() * DVec3::AXES[axis]).truncate();
    if along.length() < LEAST_FORESHORTENING {
        return None;
    }
    let is_upright = along.x.abs() < 1e-3;
    let out = if is_upright { DVec2::NEG_X } else { along.perp() * -along.x.signum() };
    let starts = (0..8).filter(|corner| corner >> axis & 1 == 0);
    let candidates = starts.flat_map(|corner: usize| {
        [(axis + 1) % 3, (axis + 2) % 3].map(|across| DimensionLine {
            ends: [bounds.corner(corner), bounds.corner(corner | 1 << axis)],
            outward: DVec3::AXES[across] * bounds.radius() * if corner >> across & 1 == 1 { 1.0 } else { -1.0 },
            is_upright,
        })
    });
    let reach = |line: DimensionLine| Some(((lens.project(line.middle())?.0 * lens.spread).dot(out), line));
    candidates.filter_map(reach).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, line)| line)
}
