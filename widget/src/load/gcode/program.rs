//! The order in which lines are run: subprograms and repeats, in the ways of Fanuc, Haas, LinuxCNC and Marlin.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::gaps::Gaps;
use super::words::Words;
use crate::load::error::{LoadError, Result};
use crate::load::limits::check;
use crate::load::parse::numbers;

/// Controls allow between 4 and 20.
const MOST_LEVELS: usize = 64;
/// Running so much more text than the file has takes a second or two.
const MOST_REPEATED_BYTES: u64 = 50_000_000;

/// What a line does to the order. A label is in lower case, such as `o200`, `o<pocket>` or `n10`.
enum Flow {
    Label {
        name: String,
        is_only_a_definition: bool,
    },
    Call {
        label: String,
        times: u32,
    },
    Return,
    Repeat(u32),
    EndRepeat,
    End,
    /// With what to call it in a warning.
    Unknown(String),
}

impl Flow {
    fn of(words: &Words) -> Option<Self> {
        words
            .statement
            .map(Self::of_statement)
            .or_else(|| words.m_codes.iter().find_map(|&code| Self::of_m(code, words)))
    }

    fn of_m(code: u32, words: &Words) -> Option<Self> {
        let whole = |letter: u8| words.get(letter).map(|number| number as u32);
        let times = whole(b'L').or(whole(b'K'));
        let call = |letter: char, number: u32, times| Self::Call { label: format!("{letter}{number}"), times };
        Some(match (code, whole(b'P'), whole(b'H').or(whole(b'Q'))) {
            (2 | 30, ..) => Self::End,
            (97, Some(line), _) | (98, None, Some(line)) => call('n', line, times.unwrap_or(1)),
            (98, Some(number), _) => call('o', number, times.unwrap_or(1)),
            (98, ..) => Self::Unknown("M98, which calls another file,".into()),
            (99, None, _) => Self::Return,
            (99, ..) => Self::Unknown("M99 with a line to go to".into()),
            // No count at all would never end.
            (808, ..) => whole(b'L').map_or(Self::EndRepeat, |times| Self::Repeat(times.max(1))),
            _ => return None,
        })
    }

    fn of_statement(statement: &str) -> Self {
        let text = statement.split([';', '(']).next().unwrap_or_default().to_ascii_lowercase();
        let first_word =
            |text: &str| text.split(|c: char| !c.is_ascii_alphabetic() && c != '_').next().map(str::to_owned);
        let unknown = |text: &str| Self::Unknown(first_word(text).unwrap_or_default().to_ascii_uppercase());
        let Some(rest) = text.strip_prefix(['o', ':']).map(str::trim_start) else { return unknown(&text) };
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (name, rest) = match (rest[..digits].parse::<u32>(), rest.find('>')) {
            (Ok(number), _) => (format!("o{number}"), rest[digits..].trim()),
            (_, Some(end)) if rest.starts_with('<') => (format!("o{}", &rest[..=end]), rest[end + 1..].trim()),
            _ => return unknown(&text),
        };
        let count = || numbers::parse(rest.strip_prefix("repeat")?.trim_matches(['[', ']', ' ']));
        match first_word(rest).as_deref().unwrap_or_default() {
            keyword @ ("" | "sub") => Self::Label { name, is_only_a_definition: keyword == "sub" },
            "call" => Self::Call { label: name, times: 1 },
            "endsub" => Self::Return,
            "repeat" => count().map_or_else(|| unknown(rest), |times| Self::Repeat(times as u32)),
            "endrepeat" => Self::EndRepeat,
            _ => unknown(rest),
        }
    }
}

/// Where the subprograms are, as offsets into the text.
#[derive(Default)]
struct Index {
    starts: HashMap<String, usize>,
    /// By its start, where each ends.
    ends: HashMap<usize, usize>,
    called: HashSet<String>,
}

impl Index {
    fn of(text: &str) -> Self {
        let mut index = Self::default();
        let mut words = Words::default();
        for (_, line) in numbers::lines(text) {
            words.read(line);
            if let Some(Flow::Call { label, .. }) = Flow::of(&words) {
                index.called.insert(label);
            }
        }
        let has_local_calls = index.called.iter().any(|label| label.starts_with('n'));
        let mut open = Vec::new();
        for (_, line) in numbers::lines(text) {
            let line = line.trim_ascii_start();
            let start = numbers::offset_in(text, line);
            words.read(line);
            let number = words.get(b'N').filter(|_| has_local_calls).map(|number| format!("n{number}"));
            if let Some(label) = number.filter(|label| index.called.contains(label)) {
                index.starts.insert(label, start);
                open.push(start);
            }
            match Flow::of(&words) {
                Some(Flow::Label { name, .. }) => {
                    index.starts.insert(name, start);
                    open = vec![start];
                }
                Some(Flow::Return) => index.ends.extend(open.drain(..).map(|open| (open, start + line.len()))),
                Some(Flow::End) => open.clear(),
                _ => {}
            }
        }
        index
    }
}

/// A subprogram or a repeat that is running.
struct Level {
    start: usize,
    /// Where a subprogram returns to.
    caller: Option<usize>,
    /// How many more times it runs after this one.
    more: u32,
}

pub(super) struct Program<'a> {
    text: &'a str,
    /// The offset of the next line.
    at: usize,
    levels: Vec<Level>,
    index: OnceCell<Index>,
    /// Senders go on after an M2 or M30, so only subprograms are passed over there.
    has_ended: bool,
    /// How deep it is in repeats that run no times.
    skipped_levels: u32,
    bytes_run: u64,
}

impl<'a> Program<'a> {
    pub fn new(text: &'a str) -> Self {
        let index = OnceCell::new();
        Self { text, at: 0, levels: Vec::new(), index, has_ended: false, skipped_levels: 0, bytes_run: 0 }
    }

    /// How far into the text it is.
    pub fn offset(&self) -> usize {
        self.at
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self.text))
    }

    /// Reads the next line that runs into `words`. Returns whether there was one.
    pub fn advance(&mut self, words: &mut Words<'a>, gaps: &mut Gaps) -> Result<bool> {
        while self.at < self.text.len() {
            let blank = self.text.as_bytes()[self.at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
            let start = self.at + blank;
            let rest = &self.text[start..];
            let length = rest.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(rest.len());
            self.at = start + length + 1;
            self.bytes_run += (blank + length + 1) as u64;
            check(self.bytes_run.saturating_sub(self.text.len() as u64), MOST_REPEATED_BYTES, "bytes of repeats")?;
            words.read(&rest[..length]);
            let flow = Flow::of(words);
            if self.passes_over(start, flow.as_ref(), words) {
                continue;
            }
            if let Some(flow) = flow {
                let located = |error: LoadError| error.at_line(numbers::line_at(self.text.as_bytes(), start));
                self.follow(flow, gaps).map_err(located)?;
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// A subprogram runs only when it is called, wherever it stands.
    fn passes_over(&mut self, start: usize, flow: Option<&Flow>, words: &Words) -> bool {
        if self.skipped_levels > 0 {
            self.skipped_levels += u32::from(matches!(flow, Some(Flow::Repeat(_))));
            self.skipped_levels -= u32::from(matches!(flow, Some(Flow::EndRepeat)));
            return true;
        }
        let is_in_a_call = || self.levels.iter().any(|level| level.caller.is_some());
        let may_start_one = match flow {
            Some(Flow::Label { name, is_only_a_definition }) => {
                *is_only_a_definition || self.has_ended || self.index().called.contains(name)
            }
            _ => self.has_ended && words.get(b'N').is_some(),
        };
        let end = (may_start_one && !is_in_a_call()).then(|| self.index().ends.get(&start).copied()).flatten();
        end.inspect(|&end| self.at = end).is_some()
    }

    fn follow(&mut self, flow: Flow, gaps: &mut Gaps) -> Result<()> {
        match flow {
            Flow::Label { .. } => {}
            Flow::Call { label, times } => self.call(&label, times, gaps),
            Flow::Repeat(0) => self.skipped_levels = 1,
            Flow::Repeat(times) => self.levels.push(Level { start: self.at, caller: None, more: times - 1 }),
            Flow::Return => self.end_level(true),
            Flow::EndRepeat => self.end_level(false),
            Flow::End if self.levels.is_empty() => self.has_ended = true,
            Flow::End => self.at = self.text.len(),
            Flow::Unknown(name) => gaps.add(&name, false),
        }
        match self.levels.len() > MOST_LEVELS {
            true => Err(LoadError::invalid("a subprogram calls itself, or repeats are nested without end")),
            false => Ok(()),
        }
    }

    fn call(&mut self, label: &str, times: u32, gaps: &mut Gaps) {
        /// Fanuc writes the count before a number of four digits.
        const NUMBERS: u32 = 10_000;
        let starts = &self.index().starts;
        let with_count = || {
            let number: u32 = label.strip_prefix('o')?.parse().ok()?;
            Some((*starts.get(&format!("o{}", number % NUMBERS))?, number / NUMBERS))
        };
        match starts.get(label).map(|&start| (start, times)).or_else(with_count) {
            Some((_, 0)) => {}
            Some((start, times)) => {
                self.levels.push(Level { start, caller: Some(self.at), more: times - 1 });
                self.at = start;
            }
            None => gaps.add(&format!("the subprogram {}, which is not in the file,", label.to_uppercase()), false),
        }
    }

    fn end_level(&mut self, is_call: bool) {
        let Some(level) = self.levels.pop_if(|level| level.caller.is_some() == is_call) else { return };
        match level.more.checked_sub(1) {
            Some(more) => {
                self.at = level.start;
                self.levels.push(Level { more, ..level });
            }
            None => self.at = level.caller.unwrap_or(self.at),
        }
    }
}
