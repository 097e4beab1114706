//! Accessors: from an index to checked numbers.

use std::collections::HashMap;
use std::sync::Arc;

use super::buffers::Buffers;
use super::schema::{Root, Sparse};
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::load::limits::check;

/// Zeros take no room in the file, but belong to vertices that do. All accessors without data may have
/// this many elements together, and so many more for each stored byte, as a face's morph targets need.
const MOST_UNSTORED: u64 = 1 << 20;
const UNSTORED_FOR_A_BYTE: u64 = 32;

pub(super) struct Data<'a> {
    pub root: &'a Root,
    pub buffers: Buffers<'a>,
    keyframes: HashMap<usize, Arc<[f32]>>,
    unstored: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(LoadError::invalid(format_args!("component type {code} is not one that glTF defines"))),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    #[inline]
    fn read(self, bytes: &[u8]) -> f64 {
        match (self, bytes) {
            (Self::I8, &[a]) => f64::from(a as i8),
            (Self::I16, &[a, b]) => i16::from_le_bytes([a, b]).into(),
            (Self::F32, &[a, b, c, d]) => f32::from_le_bytes([a, b, c, d]).into(),
            (_, &[a, b, c, d]) => u32::from_le_bytes([a, b, c, d]).into(),
            (_, &[a, b]) => u16::from_le_bytes([a, b]).into(),
            _ => bytes[0].into(),
        }
    }
}

/// How the numbers of an accessor lie in a view.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    component: Component,
    normalized: bool,
    /// The numbers in one element.
    pub width: usize,
    pub count: usize,
}

impl Layout {
    /// What a stored number stands for.
    #[inline]
    pub fn value(self, stored: f64) -> f64 {
        match (self.normalized, self.component) {
            (true, Component::I8) => (stored / 127.0).max(-1.0),
            (true, Component::U8) => stored / 255.0,
            (true, Component::I16) => (stored / 32_767.0).max(-1.0),
            (true, Component::U16) => stored / 65_535.0,
            _ => stored,
        }
    }
}

impl<'a> Data<'a> {
    pub fn new(root: &'a Root, embedded: Option<&'a [u8]>) -> Self {
        Self { root, buffers: Buffers::new(root, embedded), keyframes: HashMap::new(), unstored: 0 }
    }

    pub fn layout(&self, index: usize, context: &Context) -> Result<Layout> {
        let accessor = self.root.accessors.get(index, "accessor")?;
        let width = match accessor.shape.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" | "MAT2" => 4,
            "MAT3" => 9,
            "MAT4" => 16,
            other => {
                return Err(LoadError::invalid(format_args!("accessor type {other} is not one that glTF defines")));
            }
        };
        // Indices come three to a triangle.
        context.expect_elements(accessor.count as u64 / if width == 1 { 3 } else { 1 }, "elements in an accessor")?;
        Ok(Layout {
            component: Component::of(accessor.component_type)?,
            normalized: accessor.normalized,
            width,
            count: accessor.count,
        })
    }

    /// The numbers of an accessor through `convert`: all, or those of the `picked` elements, which
    /// ascend and are in range.
    pub fn numbers<T: Copy>(
        &mut self,
        index: usize,
        picked: Option<&[u32]>,
        context: &mut Context,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<T>> {
        let accessor = self.root.accessors.get(index, "accessor")?;
        let layout = self.layout(index, context)?;
        let count = picked.map_or(layout.count, <[u32]>::len);
        context.spend_unpacked(count as u64 * layout.width as u64 * 4)?;
        let mut numbers = match accessor.buffer_view {
            Some(view) => self.decode((view, accessor.byte_offset), layout, picked, context, &convert)?,
            None => {
                let stored = self.buffers.stored_bytes;
                self.unstored += count as u64;
                check(count as u64, MOST_UNSTORED + stored, "elements in an accessor without data")?;
                check(
                    self.unstored,
                    MOST_UNSTORED + UNSTORED_FOR_A_BYTE * stored,
                    "elements in accessors without data",
                )?;
                vec![convert(0.0); count * layout.width]
            }
        };
        if let Some(Sparse { count, indices, values }) = &accessor.sparse {
            let count = layout.count.min(*count);
            context.spend_unpacked(count as u64 * layout.width as u64 * 4)?;
            let of_places =
                Layout { component: Component::of(indices.component_type)?, normalized: false, width: 1, count };
            let places =
                self.decode((indices.buffer_view, indices.byte_offset), of_places, None, context, |place| {
                    place as u32
                })?;
            let values = self.decode(
                (values.buffer_view, values.byte_offset),
                Layout { count, ..layout },
                None,
                context,
                convert,
            )?;
            for (place, value) in places.into_iter().zip(values.chunks(layout.width)) {
                if place as usize >= layout.count {
                    return Err(LoadError::invalid(format_args!(
                        "sparse accessor {index} replaces element {place} of {}",
                        layout.count
                    )));
                }
                if let Ok(slot) = picked.map_or(Ok(place as usize), |picked| picked.binary_search(&place)) {
                    numbers[slot * layout.width..][..layout.width].copy_from_slice(value);
                }
            }
        }
        Ok(numbers)
    }

    fn decode<T>(
        &mut self,
        (view, offset): (usize, usize),
        layout: Layout,
        picked: Option<&[u32]>,
        context: &mut Context,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<T>> {
        let Layout { component, width, count, .. } = layout;
        let element_size = component.size() * width;
        let stride = self.root.buffer_views.get(view, "buffer view")?.byte_stride.unwrap_or(0).max(element_size);
        let needed = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(element_size));
        let bytes = self.buffers.view(view, context)?.get(offset..).and_then(|rest| rest.get(..needed));
        let bytes = bytes.ok_or_else(|| {
            LoadError::invalid(format_args!("an accessor reaches past the end of buffer view {view}"))
        })?;

        let count = picked.map_or(count, <[u32]>::len);
        let mut numbers = Vec::with_capacity(count * width);
        for element in (0..count).map(|slot| picked.map_or(slot, |picked| picked[slot] as usize)) {
            let stored = bytes[element * stride..][..element_size].chunks_exact(component.size());
            numbers.extend(stored.map(|bytes| convert(layout.value(component.read(bytes)))));
        }
        Ok(numbers)
    }

    /// The elements of an accessor that must have `N` numbers each.
    pub fn vectors<const N: usize, T: From<[f32; N]>>(
        &mut self,
        index: usize,
        context: &mut Context,
    ) -> Result<Vec<T>> {
        let width = self.layout(index, context)?.width;
        grouped(&self.numbers(index, None, context, |number| number as f32)?, width, index)
    }

    /// Times or values of an animation, which many channels share.
    pub fn keyframes(&mut self, index: usize, context: &mut Context) -> Result<Arc<[f32]>> {
        if !self.keyframes.contains_key(&index) {
            let numbers = self.numbers(index, None, context, |number| number as f32)?;
            self.keyframes.insert(index, numbers.into());
        }
        Ok(Arc::clone(&self.keyframes[&index]))
    }
}

pub(super) fn grouped<const N: usize, T: From<[f32; N]>>(
    numbers: &[f32],
    width: usize,
    accessor: usize,
) -> Result<Vec<T>> {
    if width != N {
        return Err(LoadError::invalid(format_args!(
            "accessor {accessor} has {width} numbers to an element, where {N} are needed"
        )));
    }
    Ok(numbers.as_chunks().0.iter().map(|&vector| vector.into()).collect())
}
