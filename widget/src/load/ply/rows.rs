//! Reads the rows of one element through serde-ply, whatever properties the file gives them.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::load::error::{LoadError, Result};

/// The values of one row, by the number of the property.
#[derive(Default)]
pub(super) struct Row {
    pub scalars: Vec<f64>,
    pub lists: Vec<Vec<f64>>,
}

/// How a property is read. serde-ply has no integers of 64 bits, so it is told that they are doubles.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Scalar,
    List,
    BitsOfI64,
    BitsOfU64,
}

/// Calls `take` with each row. If that fails, its error is left in `fault`.
pub(super) struct Rows<'a, F> {
    pub shapes: &'a [Shape],
    pub take: F,
    pub fault: &'a mut Option<LoadError>,
}

impl<'de, F: FnMut(&Row) -> Result<()>> DeserializeSeed<'de> for Rows<'_, F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, F: FnMut(&Row) -> Result<()>> Visitor<'de> for Rows<'_, F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> std::result::Result<(), A::Error> {
        let mut row = Row { scalars: vec![0.0; self.shapes.len()], lists: vec![Vec::new(); self.shapes.len()] };
        // Rows without properties take no bytes, so their count could be anything.
        while !self.shapes.is_empty()
            && rows.next_element_seed(OneRow { row: &mut row, shapes: self.shapes })?.is_some()
        {
            if let Err(fault) = (self.take)(&row) {
                *self.fault = Some(fault);
                return Err(A::Error::custom("the row was refused"));
            }
        }
        Ok(())
    }
}

struct OneRow<'a> {
    row: &'a mut Row,
    shapes: &'a [Shape],
}

impl<'de> DeserializeSeed<'de> for OneRow<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for OneRow<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a row")
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, mut values: A) -> std::result::Result<(), A::Error> {
        for (property, &shape) in self.shapes.iter().enumerate() {
            values.next_key::<IgnoredAny>()?;
            match shape {
                Shape::List => values.next_value_seed(List(&mut self.row.lists[property]))?,
                Shape::Scalar => self.row.scalars[property] = values.next_value()?,
                Shape::BitsOfI64 => self.row.scalars[property] = values.next_value::<f64>()?.to_bits() as i64 as f64,
                Shape::BitsOfU64 => self.row.scalars[property] = values.next_value::<f64>()?.to_bits() as f64,
            }
        }
        Ok(())
    }
}

/// Grows only as values really arrive, whatever length the file claims.
struct List<'a>(&'a mut Vec<f64>);

impl<'de> DeserializeSeed<'de> for List<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<(), D::Error> {
        self.0.clear();
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for List<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> std::result::Result<(), A::Error> {
        while let Some(value) = values.next_element()? {
            self.0.push(value);
        }
        Ok(())
    }
}
