//! Turns a series into an object in the unit cube.

mod bars;
mod clip;
mod points;
mod surface;

pub(super) use self::bars::Slots;
use super::axis::scale::Scales;
use super::paint::Paint;
use super::series::{Kind, Series};
use crate::scene::object::Object;

/// `number` is that of the series in its chart.
pub(super) fn object(series: &Series, number: usize, scales: &Scales, paint: &Paint, slots: &Slots) -> Object {
    let object = match series.kind {
        Kind::Scatter | Kind::Line => Object::new(points::model(series, scales, paint)),
        Kind::Surface { columns, .. } => Object::new(surface::model(series, columns, scales, paint)),
        Kind::Bars => bars::object(series, number, scales, paint, slots),
    };
    object.with_opacity(series.opacity()).with_point_size(series.point_size()).with_line_width(series.line_width())
}
