//! Buffers, views and accessors: from an index to checked numbers.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::accessor::ComponentType;
use gltf::json::validation::{Checked, USize64};
use gltf::json::{Accessor, Index, Root, buffer};

use crate::load::context::Context;
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::limits::check;

const MOST_UNSTORED: u64 = 1 << 20;

/// The entry of one of the document's lists that `index` names.
pub(super) fn entry<'a, T>(list: &'a [T], index: Index<T>, what: &str) -> Result<&'a T> {
    let missing =
        || LoadError::invalid(format_args!("{what} {} is used, but the file has {}", index.value(), list.len()));
    list.get(index.value()).ok_or_else(missing)
}

pub(super) fn valid<T: Copy>(value: &Checked<T>, what: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(LoadError::invalid(format_args!("{what} is not one that glTF defines"))),
    }
}

/// The name of a companion, if `uri` is not a data URI.
pub(super) fn file_name(uri: &str) -> Option<Cow<'_, str>> {
    (!uri.starts_with("data:")).then(|| percent_encoding::percent_decode_str(uri).decode_utf8_lossy())
}

pub(super) fn fetch(uri: &str, context: &mut Context) -> io::Result<Vec<u8>> {
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    match (file_name(uri), uri.split_once(";base64,")) {
        (Some(name), _) => context.companion(&name),
        (None, Some((_, encoded))) => BASE64.decode(encoded).map_err(io::Error::other),
        (None, None) => Err(io::Error::other("its data URI is not in base64")),
    }
}

pub(super) struct Data<'a> {
    pub root: &'a Root,
    /// Each is read when it is first needed.
    buffers: Vec<Option<Cow<'a, [u8]>>>,
    keyframes: HashMap<usize, Arc<[f32]>>,
}

/// How the numbers of an accessor lie in a view.
#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    normalized: bool,
    width: usize,
    count: usize,
}

impl<'a> Data<'a> {
    /// `embedded` is the binary chunk of a GLB file.
    pub fn new(root: &'a Root, embedded: Option<&'a [u8]>) -> Self {
        let mut buffers = vec![None; root.buffers.len()];
        if root.buffers.first().is_some_and(|first| first.uri.is_none()) {
            buffers[0] = embedded.map(Cow::Borrowed);
        }
        Self { root, buffers, keyframes: HashMap::new() }
    }

    pub fn view(&mut self, index: Index<buffer::View>, context: &mut Context) -> Result<&[u8]> {
        let view = entry(&self.root.buffer_views, index, "buffer view")?;
        let uri = entry(&self.root.buffers, view.buffer, "buffer")?.uri.as_deref();
        let name = || {
            uri.and_then(file_name).map_or_else(|| format!("buffer {}", view.buffer), |name| format!("buffer {name}"))
        };
        let bytes = match &mut self.buffers[view.buffer.value()] {
            Some(bytes) => bytes,
            slot => {
                let bytes =
                    fetch(uri.ok_or_else(|| LoadError::truncated(format_args!("{} has no data", name())))?, context);
                let unreadable =
                    |cause| LoadError::new(LoadErrorKind::Io, format_args!("{} cannot be read: {cause}", name()));
                slot.insert(bytes.map_err(unreadable)?.into())
            }
        };
        let (start, length) = (size(view.byte_offset), size(Some(view.byte_length)));
        let within = bytes.get(start..).and_then(|rest| rest.get(..length));
        within.ok_or_else(|| LoadError::truncated(format_args!("{} has only {} bytes", name(), bytes.len())))
    }

    /// All numbers of an accessor through `convert`, and how many make one element.
    pub fn numbers<T: Copy>(
        &mut self,
        index: Index<Accessor>,
        context: &mut Context,
        convert: impl Fn(f64) -> T,
    ) -> Result<(Vec<T>, usize)> {
        let accessor = entry(&self.root.accessors, index, "accessor")?;
        let layout = Layout {
            component: valid(&accessor.component_type, "a component type")?.0,
            normalized: accessor.normalized,
            width: valid(&accessor.type_, "an accessor type")?.multiplicity(),
            count: size(Some(accessor.count)),
        };
        // Indices come three to a triangle.
        context.expect_elements(accessor.count.0 / if layout.width == 1 { 3 } else { 1 }, "elements in an accessor")?;
        context.spend_unpacked(accessor.count.0 * layout.width as u64 * 4)?;
        let mut numbers = match accessor.buffer_view {
            Some(view) => self.decode(view, size(accessor.byte_offset), layout, context, &convert)?,
            None => {
                // Its zeros take no room in the file, but belong to vertices that do.
                let stored: usize = self.buffers.iter().flatten().map(|buffer| buffer.len()).sum();
                check(accessor.count.0, MOST_UNSTORED + stored as u64, "elements in an accessor without data")?;
                vec![convert(0.0); layout.count * layout.width]
            }
        };
        if let Some(sparse) = &accessor.sparse {
            let count = size(Some(sparse.count)).min(layout.count);
            let component = valid(&sparse.indices.component_type, "a component type")?.0;
            let of_places = Layout { component, normalized: false, width: 1, count };
            let places = self.decode(
                sparse.indices.buffer_view,
                size(Some(sparse.indices.byte_offset)),
                of_places,
                context,
                |place| place as usize,
            )?;
            let values = self.decode(
                sparse.values.buffer_view,
                size(Some(sparse.values.byte_offset)),
                Layout { count, ..layout },
                context,
                convert,
            )?;
            for (place, value) in places.into_iter().zip(values.chunks(layout.width)) {
                let beyond = || {
                    LoadError::invalid(format_args!(
                        "sparse accessor {index} replaces element {place} of {}",
                        layout.count
                    ))
                };
                numbers.chunks_mut(layout.width).nth(place).ok_or_else(beyond)?.copy_from_slice(value);
            }
        }
        Ok((numbers, layout.width))
    }

    fn decode<T>(
        &mut self,
        view: Index<buffer::View>,
        offset: usize,
        layout: Layout,
        context: &mut Context,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<T>> {
        let Layout { component, normalized, width, count } = layout;
        let element_size = component.size() * width;
        let stride = entry(&self.root.buffer_views, view, "buffer view")?
            .byte_stride
            .map_or(0, |stride| stride.0)
            .max(element_size);
        let needed = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(element_size));
        let bytes = self.view(view, context)?.get(offset..).and_then(|rest| rest.get(..needed));
        let bytes = bytes.ok_or_else(|| {
            LoadError::invalid(format_args!("an accessor reaches past the end of buffer view {view}"))
        })?;

        let mut numbers = Vec::with_capacity(count * width);
        for bytes in bytes.chunks(stride).flat_map(|element| element[..element_size].chunks_exact(component.size())) {
            let (value, full) = match (component, bytes) {
                (ComponentType::I8, &[a]) => (f64::from(a as i8), 127.0),
                (ComponentType::I16, &[a, b]) => (i16::from_le_bytes([a, b]).into(), 32_767.0),
                (ComponentType::F32, &[a, b, c, d]) => (f32::from_le_bytes([a, b, c, d]).into(), 0.0),
                (_, &[a, b, c, d]) => (u32::from_le_bytes([a, b, c, d]).into(), 0.0),
                (_, &[a, b]) => (u16::from_le_bytes([a, b]).into(), 65_535.0),
                _ => (bytes[0].into(), 255.0),
            };
            numbers.push(convert(if normalized && full > 0.0 { (value / full).max(-1.0) } else { value }));
        }
        Ok(numbers)
    }

    /// The elements of an accessor that must have `N` numbers each.
    pub fn vectors<const N: usize, T: From<[f32; N]>>(
        &mut self,
        index: Index<Accessor>,
        context: &mut Context,
    ) -> Result<Vec<T>> {
        match self.numbers(index, context, |number| number as f32)? {
            (numbers, width) if width == N => Ok(numbers.as_chunks().0.iter().map(|&vector| vector.into()).collect()),
            (_, width) => Err(LoadError::invalid(format_args!(
                "accessor {index} has {width} numbers to an element, where {N} are needed"
            ))),
        }
    }

    /// Times or values of an animation, which many channels share.
    pub fn keyframes(&mut self, index: Index<Accessor>, context: &mut Context) -> Result<Arc<[f32]>> {
        if !self.keyframes.contains_key(&index.value()) {
            let numbers = self.numbers(index, context, |number| number as f32)?.0;
            self.keyframes.insert(index.value(), numbers.into());
        }
        Ok(Arc::clone(&self.keyframes[&index.value()]))
    }
}

fn size(value: Option<USize64>) -> usize {
    value.map_or(0, |value| value.0.try_into().unwrap_or(usize::MAX))
}
