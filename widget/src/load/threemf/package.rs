//! The ZIP archive of a 3MF file.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::document::Document;
use super::xml;
use crate::load::context::Context;
use crate::load::error::{LoadError, LoadErrorKind, Result};

const REPORT_EVERY: usize = 1 << 14;

pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    members: HashMap<String, usize>,
}

/// Part names ignore letter case, and references to them start with a slash.
pub(super) fn normalized(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches('/').to_lowercase()
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| match bytes.starts_with(b"PK") {
            true => LoadError::truncated(format_args!("its ZIP directory is missing or damaged ({cause})")),
            false => LoadError::new(LoadErrorKind::NotAModel, "this is not a 3MF model, which is a ZIP archive"),
        })?;
        let member = |index| Some((normalized(&archive.name_for_index(index)?.ok()?), index));
        Ok(Self { members: (0..archive.len()).filter_map(member).collect(), archive })
    }

    /// A reader that stops at the size that the archive states, and that size.
    pub fn member(&mut self, name: &str, context: &mut Context) -> Result<(impl Read + use<'_, 'a>, u64)> {
        let index = self
            .members
            .get(&normalized(name))
            .ok_or_else(|| LoadError::invalid(format_args!("the package has no part {name}")))?;
        let file =
            self.archive.by_index(*index).map_err(|cause| LoadError::invalid(format_args!("{name}: {cause}")))?;
        let size = file.size();
        context.spend_unpacked(size)?;
        // One byte more lets the reader reach the end, where it checks the checksum.
        Ok((file.take(size + 1), size))
    }

    /// The name of the part that holds the build.
    pub fn root_name(&mut self, context: &mut Context) -> Result<String> {
        const RELATIONSHIPS: &str = "_rels/.rels";
        let mut name = "3d/3dmodel.model".to_owned();
        if self.members.contains_key(RELATIONSHIPS) {
            xml::walk(RELATIONSHIPS, self.member(RELATIONSHIPS, context)?.0, |tag, _| {
                if let Some(target) =
                    tag.text("Target").filter(|_| tag.text("Type").is_some_and(|kind| kind.ends_with("/3dmodel")))
                {
                    name = normalized(target);
                }
                Ok(())
            })?;
        }
        if !self.members.contains_key(&name) {
            return Err(LoadError::new(LoadErrorKind::NotAModel, "this is a ZIP archive without a 3MF model in it"));
        }
        Ok(name)
    }

    pub fn document(&mut self, name: &str, context: &mut Context) -> Result<Document> {
        let (reader, size) = self.member(name, context)?;
        let (mut document, mut tags) = (Document::default(), 0);
        xml::walk(name, reader, |tag, position| {
            tags += 1;
            if tags % REPORT_EVERY == 0 {
                context.progress(position as usize, size as usize)?;
            }
            document.take(tag, context)
        })?;
        Ok(document)
    }
}
