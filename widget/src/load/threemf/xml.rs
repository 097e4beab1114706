//! Walks the start tags of one XML part of a 3MF package.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::load::error::{LoadError, Result};
use crate::load::limits::check;

/// The parser holds one tag or text in memory.
const LONGEST_EVENT: u64 = 16 << 20;

/// The name of a [`Tag`] that stands for the text in an element, and of its one attribute.
pub(super) const TEXT: &str = "#text";

/// A start tag. Names are without their namespace prefix.
pub(super) struct Tag<'a> {
    pub name: &'a str,
    /// How many elements it is inside.
    pub depth: usize,
    /// Its part and line.
    place: (&'a str, usize),
    attributes: &'a [(&'a str, Cow<'a, str>)],
}

impl Tag<'_> {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| *key == name).map(|(_, value)| value.trim())
    }

    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| text.parse().map_err(|_| self.malformed(name));
        self.text(name).map(parse).transpose()
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| self.malformed(name))
    }

    /// The same error, with the part and the line.
    pub fn locate(&self, error: &LoadError) -> LoadError {
        located(error, self.place)
    }

    pub fn malformed(&self, name: &str) -> LoadError {
        match self.text(name) {
            Some(text) => LoadError::invalid(format_args!("<{}> has an invalid {name}: {text:?}", self.name)),
            None => LoadError::invalid(format_args!("<{}> has no {name}", self.name)),
        }
    }
}

/// Calls `visit` with each start tag and each text, and the number of bytes read so far.
pub(super) fn walk(part: &str, bytes: impl Read, mut visit: impl FnMut(&Tag, u64) -> Result<()>) -> Result<()> {
    let text = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes);
    let mut reader =
        Reader::from_reader(LineCounter { inner: BufReader::with_capacity(1 << 16, text), line: 1, since_event: 0 });
    // Slicers leave `&` bare in names.
    reader.config_mut().allow_dangling_amp = true;
    let mut buffer = Vec::new();
    let mut depth = 0usize;
    loop {
        buffer.clear();
        reader.get_mut().since_event = 0;
        let event = reader.read_event_into(&mut buffer);
        let place = (part, reader.get_ref().line);
        let position = reader.buffer_position();
        let outcome = match event {
            Ok(Event::Empty(tag)) => visit_tag(&tag, depth, place, |tag| visit(tag, position)),
            Ok(Event::Start(tag)) => {
                depth += 1;
                visit_tag(&tag, depth - 1, place, |tag| visit(tag, position))
            }
            Ok(Event::End(_)) => {
                depth = depth.saturating_sub(1);
                Ok(())
            }
            Ok(Event::Eof) if depth == 0 => return Ok(()),
            Ok(Event::Eof) => Err(LoadError::truncated("the XML ends early")),
            Ok(Event::Text(text)) if !text.trim_ascii().is_empty() => {
                visit(&Tag { name: TEXT, depth, place, attributes: &[(TEXT, text.into_inner())] }, position)
            }
            Ok(_) => Ok(()),
            Err(cause) => check(reader.get_ref().since_event, LONGEST_EVENT, "bytes in one tag or text")
                .and(Err(LoadError::invalid(cause))),
        };
        outcome.map_err(|error| located(&error, place))?;
    }
}

fn located(error: &LoadError, (part, line): (&str, usize)) -> LoadError {
    error.within(format_args!("{part}, line {line}"))
}

fn visit_tag(
    tag: &BytesStart,
    depth: usize,
    place: (&str, usize),
    visit: impl FnOnce(&Tag) -> Result<()>,
) -> Result<()> {
    let mut attributes = Vec::with_capacity(8);
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(LoadError::invalid)?;
        let value = attribute.normalized_value(XmlVersion::Explicit1_0).unwrap_or_else(|_| attribute.value.clone());
        attributes.push((attribute.key.local_name().into_inner(), value));
    }
    visit(&Tag { name: tag.local_name().into_inner(), depth, place, attributes: &attributes })
}

struct LineCounter<R> {
    inner: BufReader<R>,
    line: usize,
    since_event: u64,
}

impl<R: Read> Read for LineCounter<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer)
    }
}

impl<R: Read> BufRead for LineCounter<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.since_event > LONGEST_EVENT { Err(io::ErrorKind::FileTooLarge.into()) } else { self.inner.fill_buf() }
    }

    fn consume(&mut self, amount: usize) {
        self.line += self.inner.buffer().iter().take(amount).filter(|&&byte| byte == b'\n').count();
        self.since_event += amount as u64;
        self.inner.consume(amount);
    }
}
