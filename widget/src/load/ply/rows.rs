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

/// Calls `take` with each row. If that fails, its error is left in `fault`.
pub(super) struct Rows<'a, F> {
    pub is_list: &'a [bool],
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
        let mut row = Row { scalars: vec![0.0; self.is_list.len()], lists: vec![Vec::new(); self.is_list.len()] };
        // Rows without properties take no bytes, so their count could be anything.
        while !self.is_list.is_empty()
            && rows.next_element_seed(OneRow { row: &mut row, is_list: self.is_list })?.is_some()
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
    is_list: &'a [bool],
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
        for (property, &is_list) in self.is_list.iter().enumerate() {
            values.next_key::<IgnoredAny>()?;
            if is_list {
                values.next_value_seed(List(&mut self.row.lists[property]))?;
            } else {
                self.row.scalars[property] = values.next_value()?;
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
