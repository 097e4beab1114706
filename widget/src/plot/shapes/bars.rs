//! Bars, as instances of one cube.

use std::sync::LazyLock;

use glam::{DVec2, DVec4, Vec3};
use rustc_hash::FxHashMap;

use crate::basics::sort;
use crate::color::Rgb;
use crate::material::Material;
use crate::mesh::Mesh;
use crate::model::Model;
use crate::plot::axis::Axis;
use crate::plot::axis::scale::{Scale, Scales};
use crate::plot::datum::Span;
use crate::plot::paint::Paint;
use crate::plot::series::{Kind, Series};
use crate::scene::object::Object;
use crate::scene::pose::Pose;

/// The share of its slot that a bar fills. The rest lets those behind it show.
const FILL: f64 = 0.5;
const GROUP_FILL: f64 = 0.8;
/// A bar is at most this many times as deep as wide, or as wide as deep.
const LONGEST_FOOTPRINT: f64 = 1.5;
/// A bar of no height is a tile this thick, and none is thinner than this, as a share of the box.
const THINNEST: f32 = 0.004;

/// The share of its colour that a bar has at its foot. A bright top then stands out against the bar behind it.
const FOOT_SHADE: f32 = 0.55;
/// The same for the faces along x, y and z. In a row of bars, light and dark sides then take turns.
const FACE_SHADES: Vec3 = Vec3::new(0.7, 0.88, 1.0);

/// A unit cube with those shades.
static BAR: LazyLock<Model> = LazyLock::new(|| {
    let cube = Mesh::cube(1.0);
    let vertices = &cube.data().geometry.vertices;
    let shade = |(position, normal): (&Vec3, &Vec3)| {
        let by_height = if position.z < 0.0 { FOOT_SHADE } else { 1.0 };
        let by_side = FACE_SHADES.dot(normal.abs());
        Rgb::from_levels(Rgb::WHITE.levels() * by_height * by_side).opaque()
    };
    let shades = vertices.positions.iter().zip(&vertices.normals).map(shade).collect();
    Model::new(cube.recolored(shades), Material { has_baked_shading: true, ..Material::matte(Rgb::WHITE) })
});

/// The room that the bars of a chart have.
#[derive(Debug, Default)]
pub(in crate::plot) struct Slots {
    /// The least distance between two bars along x and y, in levels; 0 if there are no bars.
    pub size: DVec2,
    /// The numbers of the series that stand side by side in each slot.
    group: Vec<usize>,
}

impl Slots {
    pub fn of(all: &[Series], axes: &[Axis; 3]) -> Self {
        let bars = || all.iter().enumerate().filter(|(_, series)| series.kind == Kind::Bars);
        let data = || bars().flat_map(|(number, series)| series.data.iter().map(move |datum| (number, datum)));
        let least_gap = |axis: usize| {
            let scale = Scale::new(&axes[axis], Span::EMPTY, 0.0);
            let mut levels: Vec<f64> =
                data().map(|(_, datum)| scale.level(datum[axis])).filter(|level| level.is_finite()).collect();
            sort::by_key(&mut levels, |&level| sort::rising(level));
            // Two places that differ by rounding error are one.
            let noise = levels.last().zip(levels.first()).map_or(0.0, |(last, first)| (last - first) * 1e-9);
            let gaps = levels.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > noise);
            gaps.reduce(f64::min).unwrap_or(if levels.is_empty() { 0.0 } else { 1.0 })
        };
        let mut owners = FxHashMap::default();
        let is_shared = bars().nth(1).is_some()
            && data()
                .any(|(number, datum)| *owners.entry([datum.x, datum.y].map(f64::to_bits)).or_insert(number) != number);
        let group = bars().map(|(number, _)| number).filter(|_| is_shared).collect();
        Self { size: DVec2::new(least_gap(0), least_gap(1)), group }
    }

    /// For a series, a bar's offset from its datum and its size, as shares of x and y.
    pub fn footprint(&self, series: usize, scales: &Scales) -> (Vec3, Vec3) {
        let slot = self.size / DVec2::new(scales.0[0].length(), scales.0[1].length()).abs();
        let (offset, width) = match self.group.iter().position(|&member| member == series) {
            Some(rank) => {
                let width = GROUP_FILL / self.group.len() as f64;
                ((rank as f64 + 0.5) * width - GROUP_FILL / 2.0, width)
            }
            None => (0.0, FILL),
        };
        let size = DVec2::new(slot.x * width, slot.y * FILL);
        let size = size
            .min(DVec2::splat(size.min_element() * LONGEST_FOOTPRINT))
            .as_vec2()
            .extend(0.0)
            .max(Vec3::splat(THINNEST));
        (Vec3::X * (offset * slot.x) as f32, size)
    }
}

pub(super) fn object(series: &Series, number: usize, scales: &Scales, paint: &Paint, slots: &Slots) -> Object {
    let (offset, size) = slots.footprint(number, scales);
    let z = scales.0[2];
    let foot = if z.is_log { f32::from(z.start > z.end) } else { z.share(0.0) as f32 };
    let bar = |&datum: &DVec4| {
        let top = scales.place(datum) + offset;
        let low = (top.with_z(top.z.min(foot)) - size / 2.0).max(Vec3::ZERO);
        let high = (top.with_z(top.z.max(foot)) + size / 2.0).min(Vec3::ONE);
        // A bar that is not drawn keeps its number.
        let is_beyond = !(0.0..=1.0).contains(&top.z) && high.z - low.z <= THINNEST;
        let center = if !top.is_nan() && !is_beyond && low.cmplt(high).all() { low.midpoint(high) } else { Vec3::NAN };
        (Pose::at(center).with_scale(high - low), paint.color(datum))
    };
    Object::new(BAR.clone()).with_instances(series.data.iter().map(bar))
}
