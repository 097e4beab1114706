//! The text of a STEP file (ISO 10303-21): numbered instances that refer to each other.
//!
//! Opening a file only finds where each instance is. One is parsed when it is asked for, so that drawings and
//! tolerances cost next to nothing.

mod strings;
mod syntax;
mod values;

use std::cell::Cell;

use rustc_hash::FxHashMap;

use self::syntax::Scanner;
pub(super) use self::values::{Entity, Id, List};
use crate::load::context::Context;
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::limits::check;
use crate::load::parse::numbers;
use crate::model::warning::WarningKind;

const REPORT_EVERY: usize = 1 << 14;
/// Real files have their text parsed once or twice. Any file may ask for so many bytes, and so many times its size.
const PARSED_BYTES: (u64, u64) = (16 << 20, 16);

/// A file's text in one line. The standard lets a line end anywhere, even within a number.
pub(super) fn unwrapped(bytes: &[u8]) -> String {
    numbers::text(bytes).split(['\r', '\n']).collect()
}

pub(super) struct Exchange<'a> {
    /// In the order of the file, each with its text after the `=`.
    instances: Vec<(Id, &'a str)>,
    places: FxHashMap<Id, u32>,
    parsed_bytes: Cell<u64>,
    most_parsed_bytes: u64,
}

impl<'a> Exchange<'a> {
    pub fn index(text: &'a str, context: &mut Context) -> Result<Self> {
        let mut scanner = Scanner::new(text);
        if !scanner.statement().is_some_and(|first| first.trim_end().eq_ignore_ascii_case("ISO-10303-21")) {
            let cause = "this is not a STEP model: it does not start with ISO-10303-21";
            return Err(LoadError::new(LoadErrorKind::NotAModel, cause));
        }
        let mut exchange = Self {
            instances: Vec::new(),
            places: FxHashMap::default(),
            parsed_bytes: Cell::new(0),
            most_parsed_bytes: PARSED_BYTES.0 + PARSED_BYTES.1 * text.len() as u64,
        };
        let mut is_whole = false;
        while let Some(statement) = scanner.statement() {
            if let Some((id, body)) = syntax::instance(statement) {
                exchange.add(id, body, context)?;
                is_whole = false;
            } else if statement.starts_with("END-ISO-10303-21") {
                break;
            } else if let Some(&(last, _)) = exchange.instances.last() {
                is_whole = statement.starts_with("ENDSEC");
                // It may have been a piece of the assembly, which nothing would miss.
                if !is_whole && statement.contains('#') {
                    context.omit(WarningKind::Damaged, format_args!("what follows {last} is left out: it is garbled"));
                }
            }
        }
        match exchange.instances.last() {
            _ if is_whole => Ok(exchange),
            Some((id, _)) => Err(LoadError::truncated(format_args!("it ends after {id}"))),
            None => Err(LoadError::truncated("it ends before its data")),
        }
    }

    fn add(&mut self, id: Id, body: &'a str, context: &mut Context) -> Result<()> {
        if self.instances.len().is_multiple_of(REPORT_EVERY) {
            context.go_on()?;
        }
        if self.places.insert(id, self.instances.len() as u32).is_some() {
            return Err(LoadError::invalid(format_args!("{id} is defined twice")));
        }
        self.instances.push((id, body));
        Ok(())
    }

    pub fn get(&self, id: Id) -> Result<Entity<'a>> {
        let place = self.places.get(&id).ok_or_else(|| LoadError::invalid(format_args!("{id} is not defined")))?;
        let (_, body) = self.instances[*place as usize];
        self.parsed_bytes.set(self.parsed_bytes.get() + body.len() as u64);
        check(self.parsed_bytes.get(), self.most_parsed_bytes, "bytes of instances that are used again and again")?;
        syntax::entity(id, body).ok_or_else(|| LoadError::invalid(format_args!("{id} is garbled: {body}")))
    }

    /// The instance that a list refers to at `index`.
    pub fn follow(&self, list: &List, index: usize) -> Result<Entity<'a>> {
        self.get(list.id(index)?)
    }

    /// The instances of any of these types, in the order of the file.
    pub fn all(&self, kinds: &[&str]) -> Vec<Id> {
        let is_wanted = |body: &str| syntax::has_kind(body, kinds);
        self.instances.iter().filter(|(_, body)| is_wanted(body)).map(|&(id, _)| id).collect()
    }
}
