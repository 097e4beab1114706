//! The arrays that a mesh's corners index.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use glam::DVec4;

use super::library::Library;
use crate::load::context::Context;
use crate::load::error::Result;
use crate::load::xml::Element;

/// Rows of up to four numbers.
#[derive(Clone)]
pub(super) struct Source {
    values: Rc<[f64]>,
    offset: usize,
    stride: usize,
}

impl Source {
    /// Numbers that a row lacks are 0, or 1 for the fourth.
    #[inline]
    pub fn row(&self, index: usize) -> Option<DVec4> {
        let mut row = [0.0, 0.0, 0.0, 1.0];
        let width = self.stride.min(4);
        let start = index.checked_mul(self.stride)?.checked_add(self.offset)?;
        row[..width].copy_from_slice(self.values.get(start..)?.get(..width)?);
        Some(row.into())
    }

    pub fn len(&self) -> usize {
        self.values.len().saturating_sub(self.offset) / self.stride
    }
}

/// Each array is parsed once, however many primitives use it.
#[derive(Default)]
pub(super) struct Sources(HashMap<usize, Rc<[f64]>>);

impl Sources {
    /// The source that an `<input>` names.
    pub fn of(&mut self, input: Element, library: &Library, context: &mut Context) -> Result<Source> {
        let url = input.required("source")?;
        let source = library
            .find("source", url)
            .ok_or_else(|| input.invalid(format_args!("names {url}, which is not in the file")))?;
        let accessor = source.descend(&["technique_common", "accessor"]);
        let array = source.child("float_array").or_else(|| library.follow(accessor?, "source", "float_array"));
        let (array, accessor) =
            array.zip(accessor).ok_or_else(|| source.invalid("has no array of numbers with an accessor"))?;
        let values = match self.0.entry(array.number) {
            Entry::Occupied(known) => Rc::clone(known.get()),
            Entry::Vacant(slot) => {
                context.spend_unpacked((array.text().split_ascii_whitespace().count() * size_of::<f64>()) as u64)?;
                Rc::clone(slot.insert(array.numbers(array.text())?.into()))
            }
        };
        Ok(Source { values, offset: whole(accessor, "offset", 0)?, stride: whole(accessor, "stride", 1)?.max(1) })
    }
}

/// An attribute that is a count or an offset.
pub(super) fn whole(element: Element, name: &str, default: u32) -> Result<usize> {
    let value = element.attribute(name).map_or(Ok(default), str::parse);
    value.map(|value| value as usize).map_err(|_| element.invalid(format_args!("has an invalid {name}")))
}
