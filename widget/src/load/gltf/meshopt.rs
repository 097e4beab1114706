//! Buffer views that are compressed with `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use meshoptimizer as codec;
use serde::Deserialize;

use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::load::limits::check;

/// The codecs spend at least two bits on 16 vertices' bytes of four channels, so no sound view grows more.
const MOST_GROWTH: u64 = 2048;

#[derive(Deserialize)]
pub(super) struct ViewExtensions {
    #[serde(rename = "KHR_meshopt_compression")]
    khronos: Option<Compressed>,
    #[serde(rename = "EXT_meshopt_compression")]
    vendor: Option<Compressed>,
}

impl ViewExtensions {
    pub fn compressed(&self) -> Option<&Compressed> {
        self.khronos.as_ref().or(self.vendor.as_ref())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Compressed {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

impl Compressed {
    pub fn decode(&self, source: &[u8], context: &mut Context) -> Result<Vec<u8>> {
        let count = self.count;
        let stride = self.byte_stride;
        let size = (count as u64).saturating_mul(stride as u64);
        check(size, MOST_GROWTH * source.len() as u64, "bytes from one meshopt stream")?;
        context.spend_unpacked(size)?;
        context.go_on()?;
        let invalid = |cause: codec::Error| LoadError::invalid(format_args!("its meshopt data is damaged: {cause}"));
        let mut bytes = vec![0; size as usize];
        match (self.mode.as_str(), stride) {
            ("ATTRIBUTES", _) => {
                codec::decode_vertex_buffer(&mut bytes, count, stride, source, source.len()).map_err(invalid)?
            }
            (mode @ ("TRIANGLES" | "INDICES"), 2 | 4) => {
                let decode =
                    if mode == "TRIANGLES" { codec::decode_index_buffer } else { codec::decode_index_sequence };
                let mut indices = vec![0u32; count];
                decode(&mut indices, count, source, source.len()).map_err(invalid)?;
                for (place, index) in bytes.chunks_mut(stride).zip(indices) {
                    place.copy_from_slice(&index.to_le_bytes()[..stride]);
                }
            }
            (mode, _) => {
                return Err(LoadError::invalid(format_args!("meshopt has no mode {mode} with a stride of {stride}")));
            }
        }
        let filter = match self.filter.as_deref().unwrap_or("NONE") {
            "NONE" => return Ok(bytes),
            "OCTAHEDRAL" => codec::decode_filter_oct,
            "QUATERNION" => codec::decode_filter_quat,
            "EXPONENTIAL" => codec::decode_filter_exp,
            "COLOR" => codec::decode_filter_color,
            other => return Err(LoadError::invalid(format_args!("meshopt has no filter {other}"))),
        };
        filter(&mut bytes, count, stride).map_err(invalid).map(|()| bytes)
    }
}
