//! An XML document as a tree, for formats whose elements refer to each other.
//!
//! Namespace prefixes need no declaration, since many robots' files lack them.

use std::borrow::Cow;
use std::cell::OnceCell;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::context::Context;
use super::error::{LoadError, Result};
use super::limits::check;
use super::parse::numbers;

const REPORT_EVERY: usize = 1 << 12;

pub(super) struct Document<'a> {
    source: &'a str,
    /// In the order of their start tags; never empty.
    elements: Vec<Stored<'a>>,
    /// The offset of each line, once an error needs them.
    line_starts: OnceCell<Vec<usize>>,
}

struct Stored<'a> {
    name: Box<str>,
    attributes: Vec<(Box<str>, Box<str>)>,
    text: Cow<'a, str>,
    children: Vec<usize>,
    offset: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    document: &'a Document<'a>,
    /// Its place among all elements.
    pub number: usize,
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a str, context: &mut Context) -> Result<Self> {
        let mut reader = Reader::from_str(source);
        let mut elements = Vec::<Stored>::new();
        let mut open = Vec::<usize>::new();
        // Exporters leave `&` bare in names.
        reader.config_mut().allow_dangling_amp = true;
        let at = |offset: u64, error: LoadError| error.at_line(numbers::line_at(source.as_bytes(), offset as usize));
        loop {
            let offset = reader.buffer_position();
            let malformed = |cause: &dyn std::fmt::Display| match source[offset as usize..].contains('>') {
                true => at(offset, LoadError::invalid(format_args!("this is not valid XML: {cause}"))),
                false => LoadError::truncated("the XML ends early"),
            };
            let event = reader.read_event().map_err(|cause| malformed(&cause))?;
            let text = match event {
                Event::Start(ref tag) | Event::Empty(ref tag) => {
                    if elements.len().is_multiple_of(REPORT_EVERY) {
                        context.progress(offset as usize, 2 * source.len())?;
                        context.expect_xml_elements(elements.len() as u64)?;
                    }
                    context.spend_unpacked(size_of::<Stored>() as u64)?;
                    let number = elements.len();
                    elements.push(Stored::new(tag, offset as usize).map_err(|cause| malformed(&cause))?);
                    open.last().into_iter().for_each(|&parent| elements[parent].children.push(number));
                    open.extend(matches!(event, Event::Start(_)).then_some(number));
                    check(open.len() as u64, context.limits.depth.saturating_add(16), "levels of elements")?;
                    continue;
                }
                Event::End(_) => {
                    open.pop();
                    continue;
                }
                Event::Text(text) => text.into_inner(),
                Event::CData(text) => text.into_inner(),
                Event::GeneralRef(name) => {
                    let written = format!("&{};", &*name);
                    quick_xml::escape::unescape(&written).map_or_else(|_| written.clone(), Cow::into_owned).into()
                }
                Event::Eof if !open.is_empty() => return Err(LoadError::truncated("the XML ends early")),
                Event::Eof if elements.is_empty() => {
                    return Err(LoadError::invalid("this is not XML: it has no element"));
                }
                Event::Eof => return Ok(Self { source, elements, line_starts: OnceCell::new() }),
                _ => continue,
            };
            match open.last().map(|&parent| &mut elements[parent]) {
                Some(parent) if !parent.children.is_empty() => {}
                Some(parent) if parent.text.is_empty() => parent.text = text,
                Some(parent) => parent.text.to_mut().push_str(&text),
                None => {}
            }
        }
    }

    pub fn root(&self) -> Element<'_> {
        Element { document: self, number: 0 }
    }

    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element<'_>> {
        (0..self.elements.len()).map(|number| Element { document: self, number })
    }
}

impl Stored<'_> {
    fn new(tag: &BytesStart, offset: usize) -> std::result::Result<Self, quick_xml::Error> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Explicit1_0).unwrap_or_else(|_| attribute.value.clone());
            attributes.push((attribute.key.into_inner().into(), value.trim().into()));
        }
        Ok(Self {
            name: tag.name().into_inner().into(),
            attributes,
            text: Cow::Borrowed(""),
            children: Vec::new(),
            offset,
        })
    }
}

impl<'a> Element<'a> {
    fn stored(self) -> &'a Stored<'a> {
        &self.document.elements[self.number]
    }

    /// With its prefix, if it has one.
    pub fn name(self) -> &'a str {
        &self.stored().name
    }

    /// What stands before its first child, trimmed.
    pub fn text(self) -> &'a str {
        self.stored().text.trim()
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.stored().attributes.iter().find(|(key, _)| **key == *name).map(|(_, value)| &**value)
    }

    pub fn required(self, name: &str) -> Result<&'a str> {
        self.attribute(name).ok_or_else(|| self.invalid(format_args!("has no {name}")))
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        self.stored().children.iter().map(move |&number| Self { number, ..self })
    }

    pub fn all(self, name: &str) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    /// The first child of each name in turn.
    pub fn descend(self, names: &[&str]) -> Option<Self> {
        names.iter().try_fold(self, |element, name| element.child(name))
    }

    /// The numbers in `text`, which is this element's own or an attribute's.
    pub fn numbers(self, text: &str) -> Result<Vec<f64>> {
        let number = |word| numbers::parse(word).ok_or_else(|| self.invalid(format_args!("has {word:?} for a number")));
        text.split_ascii_whitespace().map(number).collect()
    }

    /// Just `N` of them, all finite.
    pub fn array<const N: usize>(self, text: &str) -> Result<[f64; N]> {
        let numbers = <[f64; N]>::try_from(self.numbers(text)?)
            .ok()
            .filter(|numbers| numbers.iter().all(|number| number.is_finite()));
        numbers.ok_or_else(|| {
            self.invalid(format_args!("needs {N} finite number{}, not {text:?}", if N == 1 { "" } else { "s" }))
        })
    }

    /// An error at its line, which starts with its name.
    pub fn invalid(self, fault: impl std::fmt::Display) -> LoadError {
        let source = self.document.source;
        let find_starts = || numbers::lines(source).map(|(_, line)| numbers::offset_in(source, line)).collect();
        let line_starts = self.document.line_starts.get_or_init(find_starts);
        let line = line_starts.partition_point(|&start| start <= self.stored().offset);
        LoadError::invalid(format_args!("<{}> {fault}", self.name())).at_line(line)
    }
}
