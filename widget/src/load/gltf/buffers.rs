//! Buffers and their views: from an index to bytes.

use std::borrow::Cow;
use std::io;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::schema::Root;
use crate::load::context::Context;
use crate::load::error::{LoadError, LoadErrorKind, Result};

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

pub(super) struct Buffers<'a> {
    root: &'a Root,
    /// Each is read, or found wanting, when it is first needed.
    buffers: Vec<Option<Result<Cow<'a, [u8]>>>>,
    /// The bytes of those that have been read.
    pub stored_bytes: u64,
    #[cfg(feature = "meshopt")]
    decompressed: std::collections::HashMap<usize, Result<Vec<u8>>>,
}

impl<'a> Buffers<'a> {
    /// `embedded` is the binary chunk of a GLB file.
    pub fn new(root: &'a Root, embedded: Option<&'a [u8]>) -> Self {
        let mut buffers = vec![None; root.buffers.len()];
        if root.buffers.get(0, "buffer").is_ok_and(|first| first.uri.is_none()) {
            buffers[0] = embedded.map(|bytes| Ok(bytes.into()));
        }
        Self {
            root,
            buffers,
            stored_bytes: embedded.map_or(0, |bytes| bytes.len() as u64),
            #[cfg(feature = "meshopt")]
            decompressed: Default::default(),
        }
    }

    pub fn view(&mut self, index: usize, context: &mut Context) -> Result<&[u8]> {
        let view = self.root.buffer_views.get(index, "buffer view")?;
        #[cfg(feature = "meshopt")]
        if let Some(packed) = view.extensions.as_ref().and_then(|extensions| extensions.compressed()) {
            if !self.decompressed.contains_key(&index) {
                let source = self.slice(packed.buffer, packed.byte_offset, packed.byte_length, context)?;
                let bytes = packed.decode(source, context);
                self.decompressed.insert(index, bytes);
            }
            return self.decompressed[&index].as_deref().map_err(Clone::clone);
        }
        self.slice(view.buffer, view.byte_offset, view.byte_length, context)
    }

    fn slice(&mut self, buffer: usize, start: usize, length: usize, context: &mut Context) -> Result<&[u8]> {
        let uri = self.root.buffers.get(buffer, "buffer")?.uri.as_deref();
        let name =
            || uri.and_then(file_name).map_or_else(|| format!("buffer {buffer}"), |name| format!("buffer {name}"));
        let bytes = self.buffers[buffer].get_or_insert_with(|| {
            let uri = uri.ok_or_else(|| LoadError::truncated(format_args!("{} has no data", name())))?;
            let unreadable = |cause: io::Error| {
                LoadError::new(LoadErrorKind::Io, format_args!("{} cannot be read: {cause}", name()))
            };
            let bytes = fetch(uri, context).map_err(unreadable)?;
            self.stored_bytes += bytes.len() as u64;
            Ok(bytes.into())
        });
        let bytes = bytes.as_deref().map_err(Clone::clone)?;
        let within = bytes.get(start..).and_then(|rest| rest.get(..length));
        within.ok_or_else(|| LoadError::truncated(format_args!("{} has only {} bytes", name(), bytes.len())))
    }
}
