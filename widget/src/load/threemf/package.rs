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

/// Part names ignore letter case, and references to them start with a slash. Either may have percent codes.
pub(super) fn normalized(name: &str) -> String {
    percent_encoding::percent_decode_str(name)
        .decode_utf8_lossy()
        .replace('\\', "/")
        .trim_start_matches('/')
        .to_lowercase()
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

    pub fn has(&self, name: &str) -> bool {
        self.members.contains_key(name)
    }

    /// The G-code of each plate that has been sliced, in order.
    pub fn toolpaths(&self) -> Vec<String> {
        let mut names: Vec<String> = self.members.keys().filter(|name| name.ends_with(".gcode")).cloned().collect();
        names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        names
    }

    pub fn bytes(&mut self, name: &str, context: &mut Context) -> Result<Vec<u8>> {
        let (reader, size) = self.member(&normalized(name), context)?;
        context.read_all(reader, size)
    }

    /// Takes a normalized name. Returns a reader that stops at the size that the archive states, and that size.
    pub fn member(&mut self, name: &str, context: &mut Context) -> Result<(impl Read + use<'_, 'a>, u64)> {
        let index =
            self.members.get(name).ok_or_else(|| LoadError::invalid(format_args!("the package has no part {name}")))?;
        let file =
            self.archive.by_index(*index).map_err(|cause| LoadError::invalid(format_args!("{name}: {cause}")))?;
        let size = file.size();
        context.spend_inflated(size)?;
        // One byte more lets the reader reach the end, where it checks the checksum.
        Ok((file.take(size + 1), size))
    }

    /// The name of the part that holds the build, if there is one.
    pub fn root_name(&mut self, context: &mut Context) -> Result<Option<String>> {
        const RELATIONSHIPS: &str = "_rels/.rels";
        let mut name = "3d/3dmodel.model".to_owned();
        if self.has(RELATIONSHIPS) {
            xml::walk(RELATIONSHIPS, self.member(RELATIONSHIPS, context)?.0, |tag, _| {
                if let Some(target) =
                    tag.text("Target").filter(|_| tag.text("Type").is_some_and(|kind| kind.ends_with("/3dmodel")))
                {
                    name = normalized(target);
                }
                Ok(())
            })?;
        }
        Ok(Some(name).filter(|name| self.has(name)))
    }

    pub fn document(&mut self, name: &str, context: &mut Context) -> Result<Document> {
        let (reader, size) = self.member(name, context)?;
        let mut document = Document::default();
        let mut tags = 0;
        xml::walk(name, reader, |tag, position| {
            tags += 1;
            if tags % REPORT_EVERY == 0 {
                context.progress(position as usize, size as usize)?;
            }
            document.take(tag, context)
        })?;
        Ok(document.finish())
    }
}
