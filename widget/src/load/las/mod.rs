//! Lidar points in the ASPRS's LAS 1.0 to 1.4, and LAZ through the laz crate.

mod classes;
mod fields;
mod header;

use std::io::Cursor;

use glam::DVec3;

use self::fields::Field;
use self::header::Header;
use super::context::Context;
use super::context::cloud::Cloud;
use super::error::{LoadError, Result};
use super::parse::numbers::bytes_at;
use super::parse::scalar::Scalar;
use crate::model::attribute::Column;

/// Points are decompressed, and progress is reported, in batches of about this many bytes.
const BATCH_BYTES: usize = 1 << 20;
/// In LASzip's description of the points: the compressor that makes no chunks, and where their size stands.
const POINTWISE: u16 = 1;
const CHUNK_SIZE_BYTES: std::ops::Range<usize> = 12..16;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let header = Header::read(bytes)?;
    let fields = fields::of(&header);
    let room = if header.is_compressed { usize::MAX } else { bytes.len() / header.record_size };
    let cloud =
        Cloud::new(header.points, room, fields.iter().map(|field| Column::new(&field.name)).collect(), context)?;
    let mut points = Points { header: &header, fields, cloud, low_bytes: Vec::new() };
    let count = header.points as usize;
    let size = header.record_size;
    let batch = BATCH_BYTES.div_ceil(size);
    let batches = (0..count).step_by(batch).map(|first| (first, batch.min(count - first)));
    if header.is_compressed {
        let mut decompressor = decompressor(bytes, &header)?;
        let mut records = vec![0; batch.min(count) * size];
        for (first, length) in batches {
            context.progress(first, count)?;
            decompressor.decompress_many(&mut records[..length * size]).map_err(|cause| damaged(&cause))?;
            points.add(&records[..length * size]);
        }
    } else {
        let records = bytes.get(header.first_point..).unwrap_or_default();
        if records.len() / size < count {
            return Err(LoadError::truncated(format_args!("it holds {} of {count} points", records.len() / size)));
        }
        for (first, length) in batches {
            context.progress(first, count)?;
            points.add(&records[first * size..][..length * size]);
        }
    }
    points.finish(context)
}

fn damaged(cause: &dyn std::fmt::Display) -> LoadError {
    LoadError::invalid(format_args!("the compressed points are damaged or cut off: {cause}"))
}

fn decompressor<'a>(bytes: &'a [u8], header: &Header) -> Result<laz::LasZipDecompressor<'a, Cursor<&'a [u8]>>> {
    let record = header.record(b"laszip encoded", 22_204).ok_or_else(|| damaged(&"their description is missing"))?;
    let mut record = record.to_vec();
    // Before version 2, LASzip made no chunks and left their size at 0. laz takes that for chunks that vary.
    let has_chunks = bytes_at(&record, 0).map(u16::from_le_bytes) != Some(POINTWISE);
    if let Some(chunk_size) = record.get_mut(CHUNK_SIZE_BYTES).filter(|_| !has_chunks) {
        chunk_size.copy_from_slice(&(u32::MAX - 1).to_le_bytes());
    }
    let description = laz::LazVlr::from_buffer(record).map_err(|cause| damaged(&cause))?;
    // laz trusts the description and the table of chunks, and would take whatever memory they claim.
    let extra_bytes = (header.record_size - header.standard_size()) as u16;
    let expected = laz::LazItemRecordBuilder::default_for_point_format_id(header.point_format, extra_bytes)
        .map_err(|cause| damaged(&cause))?;
    let kinds = |items: &[laz::LazItem]| items.iter().map(|item| (item.item_type(), item.size())).collect::<Vec<_>>();
    if kinds(description.items()) != kinds(&expected) {
        return Err(damaged(&"their description does not fit the point format"));
    }
    let stated = |at: usize| bytes_at(bytes, at).map(i64::from_le_bytes);
    let table = stated(header.first_point)
        .filter(|&table| table > header.first_point as i64)
        .or_else(|| stated(bytes.len().checked_sub(8)?));
    let chunks =
        table.and_then(|table| bytes_at(bytes, usize::try_from(table).ok()?.checked_add(4)?)).map(u32::from_le_bytes);
    if has_chunks && chunks.is_some_and(|chunks| chunks as usize > bytes.len() / header.record_size + 1) {
        return Err(damaged(&"the table of chunks is too long"));
    }
    let mut source = Cursor::new(bytes);
    source.set_position(header.first_point as u64);
    laz::LasZipDecompressor::new(source, description).map_err(|cause| damaged(&cause))
}

struct Points<'a> {
    header: &'a Header<'a>,
    fields: Vec<Field>,
    cloud: Cloud,
    /// Of the colours. They should count to 65,535, but in many files count to 255.
    low_bytes: Vec<[u8; 4]>,
}

impl Points<'_> {
    fn add(&mut self, records: &[u8]) {
        let header = self.header;
        let color_offset = fields::color_offset(self.header.point_format);
        for record in records.chunks_exact(header.record_size) {
            let stored = DVec3::from([0, 4, 8].map(|offset| Scalar::Signed(4).read(record, offset)));
            let color = color_offset.and_then(|offset| bytes_at::<6>(record, offset));
            self.low_bytes.extend(color.map(|[red, _, green, _, blue, _]| [red, green, blue, 255]));
            let high_bytes = color.map(|[_, red, _, green, _, blue]| [red, green, blue, 255]);
            self.cloud.push(
                stored * header.scale + header.offset,
                high_bytes,
                self.fields.iter().map(|field| field.read(record)),
            );
        }
    }

    fn finish(mut self, context: &mut Context) -> Result<()> {
        let colors = self.cloud.colors_mut();
        if colors.len() == self.low_bytes.len() && colors.iter().all(|color| color[..3] == [0; 3]) {
            *colors = self.low_bytes;
        }
        self.cloud.finish(context)?;
        let attributes = context.model.attributes.iter_mut();
        attributes
            .filter(|attribute| attribute.name() == fields::CLASS)
            .flat_map(|class| &mut class.categories)
            .for_each(classes::describe);
        Ok(())
    }
}
