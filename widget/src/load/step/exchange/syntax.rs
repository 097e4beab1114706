//! Splits a STEP file into statements, and parses one instance.

use super::values::{Entity, Id, List, Value};

/// A surface's control points are lists in a list, and nothing goes much deeper.
const DEEPEST_LIST: usize = 16;

/// An instance of several types lists them by the alphabet. These come first by inheritance, in this order.
const SUPERTYPES: [&str; 11] = [
    "REPRESENTATION_ITEM",
    "REPRESENTATION",
    "REPRESENTATION_RELATIONSHIP",
    "B_SPLINE_CURVE",
    "B_SPLINE_SURFACE",
    "MANIFOLD_SOLID_BREP",
    "NAMED_UNIT",
    "PRODUCT_DEFINITION",
    "PRODUCT_DEFINITION_RELATIONSHIP",
    "STYLED_ITEM",
    "OVER_RIDING_STYLED_ITEM",
];

/// The number and the body of a statement that defines an instance.
pub(super) fn instance(statement: &str) -> Option<(Id, &str)> {
    let mut scanner = Scanner::new(statement);
    scanner.take(b'#')?;
    let id = scanner.id()?;
    scanner.take(b'=')?;
    scanner.skip_blanks();
    Some((id, scanner.rest))
}

/// Whether the body of an instance has one of these types.
pub(super) fn has_kind(body: &str, kinds: &[&str]) -> bool {
    if body.starts_with('(') {
        body.split(|character: char| !is_of_keyword(character)).any(|word| kinds.contains(&word))
    } else {
        kinds.iter().any(|kind| body.strip_prefix(kind).is_some_and(|rest| !rest.starts_with(is_of_keyword)))
    }
}

pub(super) fn entity(id: Id, body: &str) -> Option<Entity<'_>> {
    let mut scanner = Scanner::new(body);
    if scanner.take(b'(').is_none() {
        let kinds = vec![scanner.keyword()?];
        return Some(Entity { kinds, attributes: scanner.list(id, 0)? });
    }
    let mut records = Vec::new();
    while records.is_empty() || scanner.take(b')').is_none() {
        records.push((scanner.keyword()?, scanner.list(id, 0)?));
    }
    let mut entity = Entity { kinds: Vec::new(), attributes: List { owner: id, values: Vec::new() } };
    for supertype in SUPERTYPES.iter().map(Some).chain([None]) {
        for (kind, own) in &mut records {
            if SUPERTYPES.iter().find(|known| *known == kind) == supertype {
                entity.kinds.push(kind);
                entity.attributes.values.append(&mut own.values);
            }
        }
    }
    // Every item is one of these, which gives it only its name.
    if entity.kinds.len() > 1 && entity.kind() == "REPRESENTATION_ITEM" {
        entity.kinds.remove(0);
    }
    Some(entity)
}

fn is_of_keyword(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || character == '!'
}

pub(super) struct Scanner<'a> {
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// The text up to the next semicolon that is in no string or comment.
    pub fn statement(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        let start = self.rest;
        loop {
            self.run(|byte| !matches!(byte, b';' | b'\'' | b'/'));
            match self.rest.as_bytes() {
                [] => return None,
                [b';', ..] => break,
                [b'\'', ..] => drop(self.string()?),
                [b'/', b'*', ..] => self.skip_blanks(),
                _ => self.rest = &self.rest[1..],
            }
        }
        let statement = &start[..start.len() - self.rest.len()];
        self.rest = &self.rest[1..];
        Some(statement)
    }

    /// Takes the bytes that pass a test, which must be the same for all that are not ASCII.
    #[inline]
    fn run(&mut self, passes: impl Fn(u8) -> bool) -> &'a str {
        let length = self.rest.bytes().position(|byte| !passes(byte)).unwrap_or(self.rest.len());
        let (run, rest) = self.rest.split_at(length);
        self.rest = rest;
        run
    }

    /// Comments count as blanks.
    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_ascii_start();
        while let Some(comment) = self.rest.strip_prefix("/*") {
            self.rest = comment.split_once("*/").map_or("", |(_, after)| after.trim_ascii_start());
        }
    }

    fn take(&mut self, wanted: u8) -> Option<()> {
        self.skip_blanks();
        self.rest = self.rest.strip_prefix(char::from(wanted))?;
        Some(())
    }

    fn keyword(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        Some(self.run(|byte| is_of_keyword(byte.into()))).filter(|keyword| !keyword.is_empty())
    }

    fn id(&mut self) -> Option<Id> {
        self.run(|byte| byte.is_ascii_digit()).parse().ok().map(Id)
    }

    /// Some programs forget to double an apostrophe in a name, so a quote only ends a string where a value can end.
    fn string(&mut self) -> Option<&'a str> {
        let inside = &self.rest[1..];
        let mut rest = inside;
        loop {
            rest = rest.split_once('\'')?.1;
            if let Some(after_pair) = rest.strip_prefix('\'') {
                rest = after_pair;
            } else if matches!(rest.trim_ascii_start().as_bytes(), [b',' | b')', ..] | [b'/', b'*', ..]) {
                self.rest = rest;
                return Some(&inside[..inside.len() - rest.len() - 1]);
            }
        }
    }

    fn list(&mut self, owner: Id, depth: usize) -> Option<List<'a>> {
        self.take(b'(').filter(|()| depth < DEEPEST_LIST)?;
        let mut values = Vec::new();
        while self.take(b')').is_none() {
            if !values.is_empty() {
                self.take(b',')?;
            }
            values.push(self.value(owner, depth)?);
        }
        Some(List { owner, values })
    }

    fn value(&mut self, owner: Id, depth: usize) -> Option<Value<'a>> {
        self.skip_blanks();
        match self.rest.as_bytes() {
            [b'#', ..] => self.take(b'#').and_then(|()| self.id()).map(Value::Reference),
            [b'\'', ..] => self.string().map(Value::Text),
            [b'(', ..] => self.list(owner, depth + 1).map(Value::List),
            [b'$' | b'*' | b'"' | b',' | b')', ..] => {
                self.run(|byte| !matches!(byte, b',' | b')'));
                Some(Value::Absent)
            }
            [b'.', b'A'..=b'Z', ..] => {
                self.take(b'.')?;
                let word = self.keyword()?;
                self.take(b'.').map(|()| Value::Word(word))
            }
            // A value with its type, as in `LENGTH_MEASURE(25.4)`.
            [b'A'..=b'Z', ..] => {
                self.keyword()?;
                Some(self.list(owner, depth + 1)?.values.pop().unwrap_or(Value::Absent))
            }
            _ => {
                let digits = self.run(|byte| byte.is_ascii_digit() || matches!(byte, b'+' | b'-' | b'.' | b'E' | b'e'));
                digits.parse().ok().map(Value::Number)
            }
        }
    }
}
