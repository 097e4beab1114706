//! Finds a document's elements by their ids.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use crate::load::xml::{Document, Element};

pub(super) struct Library<'a> {
    /// Exporters give one id to elements of several kinds, so the kind is part of the key.
    elements: HashMap<(&'a str, &'a str), Element<'a>>,
}

impl<'a> Library<'a> {
    pub fn of(document: &'a Document) -> Self {
        let mut elements = HashMap::new();
        for element in document.elements() {
            element.attribute("id").map(|id| elements.entry((element.name(), id)).or_insert(element));
        }
        Self { elements }
    }

    /// The element of this kind that a URL, such as `#wheel`, or a bare id names.
    pub fn find(&self, kind: &str, url: &str) -> Option<Element<'a>> {
        let id = url.strip_prefix('#').unwrap_or(url);
        // Shortens the keys' lifetime to that of the arguments.
        let elements: &HashMap<(&str, &str), Element<'a>> = &self.elements;
        let decoded = percent_decode_str(id).decode_utf8_lossy();
        elements.get(&(kind, id)).or_else(|| elements.get(&(kind, &*decoded))).copied()
    }

    /// The same, for the URL in an attribute of `from`.
    pub fn follow(&self, from: Element, attribute: &str, kind: &str) -> Option<Element<'a>> {
        self.find(kind, from.attribute(attribute)?)
    }
}
