//! Points, directions and placements, read in the units of the representation that holds them.

use glam::{DAffine3, DMat3, DVec3};

use crate::load::error::Result;
use crate::load::step::exchange::{Entity, Exchange, Id, List};

/// Coordinates beyond this many millimetres are damage, and their squares would overflow an `f32`.
const FARTHEST: f64 = 1e15;
/// A unit may be defined by another, as a foot by an inch, but not without end.
const LONGEST_UNIT_CHAIN: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Space<'e, 'a> {
    pub exchange: &'e Exchange<'a>,
    /// In one of the file's units of length.
    pub millimeters: f64,
    /// In one of its units of angle.
    pub radians: f64,
}

impl<'e, 'a> Space<'e, 'a> {
    /// What a file that names no units has.
    pub fn plain(exchange: &'e Exchange<'a>) -> Self {
        Self { exchange, millimeters: 1.0, radians: 1.0 }
    }

    pub fn of(exchange: &'e Exchange<'a>, representation: &Entity) -> Result<Self> {
        let mut space = Self::plain(exchange);
        let Some(context) = representation.optional_id(2) else { return Ok(space) };
        for id in exchange.get(context)?.ids() {
            let unit = exchange.get(id)?;
            if unit.is("LENGTH_UNIT") {
                space.millimeters = 1000.0 * in_si_units(exchange, unit)?;
            } else if unit.is("PLANE_ANGLE_UNIT") {
                space.radians = in_si_units(exchange, unit)?;
            }
        }
        Ok(space)
    }

    pub fn length(self, list: &List, index: usize) -> Result<f64> {
        let length = list.number(index)? * self.millimeters;
        if length.abs() < FARTHEST { Ok(length) } else { Err(list.invalid("has a length that is out of range")) }
    }

    /// A list of two or three lengths.
    pub fn coordinates(self, list: &List) -> Result<DVec3> {
        let height = if list.len() > 2 { self.length(list, 2)? } else { 0.0 };
        Ok(DVec3::new(self.length(list, 0)?, self.length(list, 1)?, height))
    }

    pub fn point(self, id: Id) -> Result<DVec3> {
        self.coordinates(self.exchange.get(id)?.list(1)?)
    }

    /// The direction that a list refers to, if it does and the direction has a length.
    pub fn direction(self, list: &List, index: usize) -> Result<Option<DVec3>> {
        let Some(id) = list.optional_id(index) else { return Ok(None) };
        Ok(Self::plain(self.exchange).point(id)?.try_normalize())
    }

    /// A direction with a length.
    pub fn vector(self, id: Id) -> Result<DVec3> {
        let vector = self.exchange.get(id)?;
        let direction = self.direction(&vector, 1)?.ok_or_else(|| vector.invalid("has no direction"))?;
        let length = self.length(&vector, 2)?;
        Ok(if length.is_normal() { direction * length } else { direction })
    }

    /// From the coordinates of an axis placement or a transformation operator to those that it is given in.
    pub fn placement(self, id: Id) -> Result<DAffine3> {
        let placement = self.exchange.get(id)?;
        let (axis, reference) = match placement.kind() {
            "AXIS2_PLACEMENT_3D" | "AXIS1_PLACEMENT" => {
                (self.direction(&placement, 2)?, self.direction(&placement, 3)?)
            }
            "AXIS2_PLACEMENT_2D" => (None, self.direction(&placement, 2)?),
            "CARTESIAN_TRANSFORMATION_OPERATOR_3D" => return self.operator(&placement),
            _ => return Err(placement.unsupported()),
        };
        Ok(DAffine3::from_mat3_translation(axes(axis, reference), self.point(placement.id(1)?)?))
    }

    /// Unlike a placement, it may scale and mirror.
    fn operator(self, operator: &Entity) -> Result<DAffine3> {
        // Programs disagree on how many names come before its five values.
        let first = operator.len().saturating_sub(5);
        let mut axes = axes(self.direction(operator, first + 4)?, self.direction(operator, first)?);
        if self.direction(operator, first + 1)?.is_some_and(|y| y.dot(axes.y_axis) < 0.0) {
            axes.y_axis = -axes.y_axis;
        }
        let scale = operator.number(first + 3).ok().filter(|scale| scale.is_normal()).unwrap_or(1.0);
        Ok(DAffine3::from_mat3_translation(axes * scale, self.point(operator.id(first + 2)?)?))
    }
}

/// Right-handed axes with this z, and an x as near as it can be to `reference`.
fn axes(z: Option<DVec3>, reference: Option<DVec3>) -> DMat3 {
    /// Of a direction that lies along z, no more than rounding is left across it.
    const LEAST_ACROSS: f64 = 1e-9;
    let z = z.unwrap_or(DVec3::Z);
    let mut across = reference.into_iter().chain([DVec3::X, DVec3::Y]).map(|x| x.reject_from_normalized(z));
    let x = across.find(|x| x.length() > LEAST_ACROSS).map_or(DVec3::X, DVec3::normalize);
    DMat3::from_cols(x, z.cross(x), z)
}

/// The metres or radians in a unit.
fn in_si_units<'a>(exchange: &Exchange<'a>, mut unit: Entity<'a>) -> Result<f64> {
    let mut factor = 1.0;
    for _ in 0..LONGEST_UNIT_CHAIN {
        // Both kinds of unit end in two values of their own.
        let own = unit.len().saturating_sub(2);
        if unit.is("SI_UNIT") {
            return match unit.word(own) {
                "" => Ok(factor),
                "KILO" => Ok(factor * 1e3),
                "DECI" => Ok(factor * 1e-1),
                "CENTI" => Ok(factor * 1e-2),
                "MILLI" => Ok(factor * 1e-3),
                "MICRO" => Ok(factor * 1e-6),
                "NANO" => Ok(factor * 1e-9),
                prefix => Err(unit.invalid(format_args!("has the prefix {prefix}, which is not read"))),
            };
        }
        let measure = exchange.follow(&unit, own + 1)?;
        let own = measure.len().saturating_sub(2);
        factor *= measure.number(own)?;
        if !(factor.is_normal() && factor > 0.0) {
            return Err(unit.invalid("is a unit without a size"));
        }
        unit = exchange.follow(&measure, own + 1)?;
    }
    Err(unit.invalid("is a unit that is defined by itself"))
}
