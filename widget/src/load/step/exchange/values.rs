//! A parsed instance, and its attributes by their place.

use std::fmt;
use std::ops::Deref;

use super::strings;
use crate::load::error::{LoadError, LoadErrorKind, Result};

/// The number of an instance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Id(pub u64);

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{}", self.0)
    }
}

pub(super) enum Value<'a> {
    Number(f64),
    /// As it is written between the quotes.
    Text(&'a str),
    /// An enumeration or a logical value, without its dots.
    Word(&'a str),
    Reference(Id),
    List(List<'a>),
    Absent,
}

/// An instance's attributes, or a list among them.
pub(crate) struct List<'a> {
    /// The instance, which an error names.
    pub owner: Id,
    pub(super) values: Vec<Value<'a>>,
}

impl<'a> List<'a> {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn invalid(&self, cause: impl fmt::Display) -> LoadError {
        LoadError::invalid(format_args!("{} {cause}", self.owner))
    }

    fn lacks(&self, what: &str, index: usize) -> LoadError {
        self.invalid(format_args!("needs {what} as value {}", index + 1))
    }

    pub fn number(&self, index: usize) -> Result<f64> {
        match self.values.get(index) {
            Some(&Value::Number(number)) if number.is_finite() => Ok(number),
            _ => Err(self.lacks("a number", index)),
        }
    }

    pub fn id(&self, index: usize) -> Result<Id> {
        self.optional_id(index).ok_or_else(|| self.lacks("a reference", index))
    }

    pub fn optional_id(&self, index: usize) -> Option<Id> {
        match self.values.get(index) {
            Some(&Value::Reference(id)) => Some(id),
            _ => None,
        }
    }

    pub fn list(&self, index: usize) -> Result<&Self> {
        match self.values.get(index) {
            Some(Value::List(list)) => Ok(list),
            _ => Err(self.lacks("a list", index)),
        }
    }

    /// Empty if there is none.
    pub fn word(&self, index: usize) -> &'a str {
        match self.values.get(index) {
            Some(Value::Word(word)) => word,
            _ => "",
        }
    }

    /// True unless the file says that it is false.
    pub fn flag(&self, index: usize) -> bool {
        self.word(index) != "F"
    }

    /// Empty if there is none.
    pub fn text(&self, index: usize) -> String {
        match self.values.get(index) {
            Some(Value::Text(text)) => strings::decode(text),
            _ => String::new(),
        }
    }

    pub fn numbers(&self) -> Result<Vec<f64>> {
        (0..self.len()).map(|index| self.number(index)).collect()
    }

    /// All that it refers to, also from the lists within it.
    pub fn ids(&self) -> Vec<Id> {
        let mut ids = Vec::new();
        for value in &self.values {
            match value {
                Value::Reference(id) => ids.push(*id),
                Value::List(list) => ids.append(&mut list.ids()),
                _ => {}
            }
        }
        ids
    }
}

/// An instance. One of several types has their attributes in the order that a single type would inherit them in.
pub(crate) struct Entity<'a> {
    pub(super) kinds: Vec<&'a str>,
    pub(super) attributes: List<'a>,
}

impl<'a> Entity<'a> {
    /// Its type; of several, the one that the others refine.
    pub fn kind(&self) -> &'a str {
        self.kinds[0]
    }

    pub fn is(&self, kind: &str) -> bool {
        self.kinds.contains(&kind)
    }

    /// Whether the name of one of its types has this in it.
    pub fn is_like(&self, part: &str) -> bool {
        self.kinds.iter().any(|kind| kind.contains(part))
    }

    pub fn unsupported(&self) -> LoadError {
        let cause = format_args!("{} is of the type {}, which is not read", self.owner, self.kind());
        LoadError::new(LoadErrorKind::Unsupported, cause)
    }
}

impl<'a> Deref for Entity<'a> {
    type Target = List<'a>;

    fn deref(&self) -> &List<'a> {
        &self.attributes
    }
}
