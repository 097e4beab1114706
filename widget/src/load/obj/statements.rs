//! Splits OBJ and MTL text into statements, whatever its line ends.

use std::borrow::Cow;

use super::runs::{Run, find_either};

/// One line that is neither blank nor a comment.
pub(super) struct Statement<'a> {
    pub line: usize,
    pub keyword: &'a str,
    /// What follows the keyword. For geometry, comments are gone and continued lines are joined.
    pub rest: Cow<'a, str>,
}

#[derive(Clone, Default)]
pub(super) struct Statements<'a> {
    remaining: &'a str,
    line: usize,
    /// No `#` or backslash comes before this many bytes remain. Most lines need no search then.
    plain_until: usize,
}

impl<'a> Statements<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { remaining: text, line: 0, plain_until: usize::MAX }
    }

    pub fn remaining_bytes(&self) -> usize {
        self.remaining.len()
    }

    /// The run of plain lines that comes next, if there is one.
    #[inline]
    pub fn peek_run(&self, indices: &mut Vec<u32>) -> Option<Run> {
        Run::at(self.remaining.as_bytes(), indices)
    }

    /// Moves past the run that comes next. Returns the number of its first line, and its text.
    pub fn take_run(&mut self, run: Run) -> (usize, &'a str) {
        let text = &self.remaining[..run.bytes];
        let first_line = self.line + 1;
        self.remaining = &self.remaining[run.bytes..];
        self.line += run.lines;
        (first_line, text)
    }

    #[inline]
    fn next_line(&mut self) -> Option<&'a str> {
        if self.remaining.is_empty() {
            return None;
        }
        let bytes = self.remaining.as_bytes();
        let end = find_either([b'\n', b'\r'], bytes).unwrap_or(bytes.len());
        let ending = if bytes[end..].starts_with(b"\r\n") { 2 } else { usize::from(end < bytes.len()) };
        let line = &self.remaining[..end];
        self.remaining = &self.remaining[end + ending..];
        self.line += 1;
        Some(line.trim_ascii())
    }

    /// Whether the end of the line that was just taken has no comment and no backslash.
    #[inline]
    fn is_plain(&mut self, rest: &str) -> bool {
        if self.remaining.len() >= self.plain_until {
            return true;
        }
        let find = |text: &str| find_either([b'#', b'\\'], text.as_bytes());
        self.plain_until = find(self.remaining).map_or(0, |next| self.remaining.len() - next);
        find(rest).is_none()
    }

    /// Only geometry continues after a backslash: a comment or a Windows path may end in one.
    fn joined(&mut self, first: &'a str) -> String {
        let mut joined = String::new();
        let mut part = without_comment(first);
        while let Some(continued) = part.strip_suffix('\\') {
            joined.extend([continued, " "]);
            part = without_comment(self.next_line().unwrap_or_default());
        }
        joined + part
    }
}

/// `#` starts a comment only at the start of a word: `-1.#IND` is a number.
pub(super) fn without_comment(text: &str) -> &str {
    let starts_word = |&(index, _): &(usize, &str)| index == 0 || text.as_bytes()[index - 1].is_ascii_whitespace();
    text[..text.match_indices('#').find(starts_word).map_or(text.len(), |(index, _)| index)].trim_ascii_end()
}

/// The same for a name, where `#` is often part of it: 3ds Max has `Material #25` and `Map #1.png`. A
/// comment starts only at a `#` that stands alone, or that follows a file's extension.
pub(super) fn without_remark(text: &str) -> &str {
    let is_remark = |&(index, _): &(usize, &str)| {
        let before = &text[..index];
        let after = &text[index + 1..];
        let extension = before.trim_ascii_end().rsplit_once('.').map(|(_, extension)| extension);
        let follows_a_file = extension
            .is_some_and(|it| (3..=4).contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_alphabetic()));
        before.chars().next_back().is_none_or(char::is_whitespace)
            && (follows_a_file || after.chars().next().is_none_or(char::is_whitespace))
    };
    text[..text.match_indices('#').take(8).find(is_remark).map_or(text.len(), |(index, _)| index)].trim_ascii_end()
}

impl<'a> Iterator for Statements<'a> {
    type Item = Statement<'a>;

    #[inline]
    fn next(&mut self) -> Option<Statement<'a>> {
        loop {
            let text = self.next_line()?;
            if text.is_empty() || text.starts_with('#') {
                continue;
            }
            let (keyword, rest) =
                text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()));
            let line = self.line;
            let rest = rest.trim_ascii_start();
            let is_geometry = matches!(keyword, "v" | "vt" | "vn" | "f" | "l" | "p");
            let needs_work = is_geometry && !self.is_plain(rest);
            return Some(Statement {
                line,
                keyword,
                rest: if needs_work { self.joined(rest).into() } else { rest.into() },
            });
        }
    }
}
