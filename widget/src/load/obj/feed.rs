//! Hands tobj a tidy version of the file, one line at a time.
//!
//! All vertices come first, then the elements with checked, absolute indices. Elements are put
//! in groups named by their material's slot. A group ends when the material or the form of the
//! indices changes, which would put tobj's arrays out of step, and when it grows large, which
//! halves tobj's time and memory.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{self, BufRead, Read};

use glam::DVec3;

use super::statements::{Statement, Statements, without_comment};
use super::survey::Survey;
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::load::numbers::{self, Origin};
use crate::model::warning::WarningKind;

const GROUP_SIZE: usize = 1 << 16;
const REPORT_EVERY: usize = 1 << 14;
/// Stands for the colour of a vertex that has none, in a file where some do.
pub(super) const NO_COLOR: f32 = -1.0;

pub(super) struct Feed<'a, 'b> {
    text: &'a str,
    survey: &'a Survey<'a>,
    context: &'a mut Context<'b>,
    statements: Statements<'a>,
    in_elements: bool,
    /// The vertices of each kind before this point of the file, for negative indices.
    seen: [usize; 3],
    corners: Vec<[usize; 3]>,
    /// The slot and form of the open group, and its size.
    group: (usize, [bool; 2]),
    group_size: usize,
    slot: usize,
    pending: String,
    sent: usize,
    /// The vertices and elements so far.
    fed: usize,
    pub line: usize,
    pub origin: Origin,
    /// The slot of each material name. Slot 0 is for elements without one.
    pub slots: HashMap<String, usize>,
    pub error: Option<LoadError>,
}

impl<'a, 'b> Feed<'a, 'b> {
    pub fn new(text: &'a str, survey: &'a Survey, context: &'a mut Context<'b>) -> Self {
        Self {
            text,
            survey,
            context,
            statements: Statements::new(text),
            in_elements: false,
            seen: [0; 3],
            corners: Vec::new(),
            group: (0, [false; 2]),
            group_size: GROUP_SIZE,
            slot: 0,
            pending: String::new(),
            sent: 0,
            fed: 0,
            line: 0,
            origin: Origin::default(),
            slots: HashMap::new(),
            error: None,
        }
    }

    /// Leaves `pending` empty only at the end.
    fn refill(&mut self) -> Result<()> {
        while self.pending.is_empty() {
            let is_wanted = |statement: &Statement| self.in_elements || statement.line <= self.survey.last_vertex_line;
            let Some(statement) = self.statements.next().filter(is_wanted) else {
                if self.in_elements {
                    return self.add_lone_vertices();
                }
                (self.in_elements, (self.statements, self.seen)) = (true, self.survey.after_vertices.clone());
                continue;
            };
            self.line = statement.line;
            let added = if self.in_elements { self.add_element(&statement) } else { self.add_vertex(&statement) };
            added.map_err(|error| match self.line_may_be_cut_off() {
                true => LoadError::truncated(error.message()).at_line(self.line),
                false => error.at_line(self.line),
            })?;
        }
        self.fed += 1;
        if self.fed.is_multiple_of(REPORT_EVERY) {
            self.context.progress(self.fed, self.survey.counts.iter().sum::<usize>() + self.survey.elements)?;
        }
        Ok(())
    }

    /// Whether the current line is the last, and has no line end.
    fn line_may_be_cut_off(&self) -> bool {
        self.statements.remaining_bytes() == 0 && !self.text.ends_with(['\n', '\r'])
    }

    fn add_vertex(&mut self, Statement { keyword, rest, .. }: &Statement) -> Result<()> {
        let (least, plain) = match *keyword {
            "v" => (3, if self.origin.is_zero() && !self.survey.has_colors { 3 } else { usize::MAX }),
            "vt" => (1, 2),
            "vn" => (3, 3),
            _ => return Ok(()),
        };
        // Most lines need no tidying, and tobj will check their numbers.
        let is_plain = |byte: u8| byte.is_ascii_digit() | matches!(byte, b' ' | b'.' | b'-' | b'e');
        let (gaps, all_plain) =
            rest.bytes().fold((1, true), |(gaps, all), byte| (gaps + usize::from(byte == b' '), all & is_plain(byte)));
        if all_plain && gaps == plain && self.statements.remaining_bytes() > 0 {
            self.pending.extend([keyword, " ", rest, "\n"]);
            return Ok(());
        }

        let (mut values, mut count) = ([0.0; 7], 0);
        for (value, word) in values.iter_mut().zip(rest.split_ascii_whitespace()) {
            *value =
                numbers::parse(word).ok_or_else(|| LoadError::invalid(format_args!("{word:?} is not a number")))?;
            count += 1;
        }
        if count < least {
            return Err(LoadError::invalid(format_args!("{keyword} needs {least} numbers, but has {count}")));
        }
        let [x, y, z, red, green, blue, _] = values;
        let _ = match *keyword {
            "vt" => write!(self.pending, "vt {:e} {:e}", x as f32, y as f32),
            "vn" => write!(self.pending, "vn {:e} {:e} {:e}", x as f32, y as f32, z as f32),
            // A fourth number is a weight for rational curves, and does not move the vertex.
            _ => {
                let position = self.origin.relative(DVec3::new(x, y, z));
                write!(self.pending, "v {:e} {:e} {:e}", position.x, position.y, position.z)
            }
        };
        if *keyword == "v" && self.survey.has_colors {
            let [red, green, blue] =
                if count >= 6 { [red, green, blue].map(|channel| channel as f32) } else { [NO_COLOR; 3] };
            let _ = write!(self.pending, " {red:e} {green:e} {blue:e}");
        }
        self.pending.push('\n');
        Ok(())
    }

    fn add_element(&mut self, Statement { keyword, rest, .. }: &Statement) -> Result<()> {
        let (what, least) = match *keyword {
            "f" => ("face", 1),
            "l" => ("line", 2),
            "p" => ("point", 1),
            "usemtl" => {
                let (name, next) = (without_comment(rest), self.slots.len() + 1);
                self.slot = if name.is_empty() { 0 } else { *self.slots.entry(name.to_owned()).or_insert(next) };
                return Ok(());
            }
            other => {
                if let Some(kind) = ["v", "vt", "vn"].iter().position(|&vertex| vertex == other) {
                    self.seen[kind] += 1;
                }
                return Ok(());
            }
        };
        if *keyword == "f" && are_bare_indices(rest, self.survey.counts[0]) {
            self.open_group([false; 2]);
            self.pending.extend(["f ", rest, "\n"]);
            return Ok(());
        }
        self.corners.clear();
        let (mut form, mut is_plain) = ([true; 2], true);
        for word in rest.split_ascii_whitespace() {
            let (corner, plain) = self.corner(word, what)?;
            form = [form[0] && corner[1] != 0, form[1] && corner[2] != 0];
            is_plain &= plain
                && self
                    .corners
                    .first()
                    .is_none_or(|first| first.map(|index| index == 0) == corner.map(|index| index == 0));
            self.corners.push(corner);
        }
        let least = if *keyword == "f" && self.line_may_be_cut_off() { 3 } else { least };
        if self.corners.len() < least {
            return Err(LoadError::invalid(format_args!("a {what} has too few vertices: {}", self.corners.len())));
        }

        self.open_group(form);
        match *keyword {
            "f" if is_plain => self.pending.extend(["f ", rest, "\n"]),
            "f" => write_face(&mut self.pending, &self.corners, form),
            "l" => self.corners.windows(2).for_each(|ends| write_face(&mut self.pending, ends, form)),
            _ => self.corners.chunks(1).for_each(|point| write_face(&mut self.pending, point, form)),
        }
        Ok(())
    }

    /// The indices of `v/vt/vn`, from 1, with 0 for none; and whether the word says just that.
    #[inline]
    fn corner(&mut self, word: &str, what: &str) -> Result<([usize; 3], bool)> {
        let (mut corner, mut is_plain) = ([0; 3], !word.ends_with('/'));
        for (kind, part) in word
            .as_bytes()
            .splitn(3, |&byte| byte == b'/')
            .enumerate()
            .filter(|(kind, part)| *kind == 0 || !part.is_empty())
        {
            let digits = part.strip_prefix(b"-").or(part.strip_prefix(b"+")).unwrap_or(part);
            let digit = |number: usize, &byte: &u8| {
                byte.is_ascii_digit().then(|| number.saturating_mul(10).saturating_add(usize::from(byte - b'0')))
            };
            let number = digits.iter().try_fold(0, digit).filter(|_| !digits.is_empty());
            let number = number.ok_or_else(|| LoadError::invalid(format_args!("{word:?} is not an index")))?;
            let index = if part[0] == b'-' { (self.seen[kind] + 1).saturating_sub(number) } else { number };
            is_plain &= digits.len() == part.len();
            if (1..=self.survey.counts[kind]).contains(&index) {
                corner[kind] = index;
                continue;
            }
            let (name, count) = (["vertex", "texture coordinate", "normal"][kind], self.survey.counts[kind]);
            let fault = format!("{what} uses {name} {}, but the file has {count}", String::from_utf8_lossy(part));
            if kind == 0 {
                return Err(LoadError::invalid(if number == 0 { format!("{fault}, counted from 1") } else { fault }));
            }
            self.context.warn(
                WarningKind::Damaged,
                format_args!("some faces use a {name} that the file does not have, and are drawn without"),
            );
            is_plain = false;
        }
        Ok((corner, is_plain))
    }

    fn open_group(&mut self, form: [bool; 2]) {
        if self.group != (self.slot, form) || self.group_size >= GROUP_SIZE {
            (self.group, self.group_size) = ((self.slot, form), 0);
            let _ = writeln!(self.pending, "g {}", self.slot);
        }
        self.group_size += 1;
    }

    /// A file without elements is a point cloud.
    fn add_lone_vertices(&mut self) -> Result<()> {
        if self.survey.elements == 0 && self.seen[0] > 0 {
            self.open_group([false; 2]);
            write_face(&mut self.pending, &[[self.survey.counts[0] + 1 - self.seen[0], 0, 0]], [false; 2]);
            self.seen[0] -= 1;
        }
        Ok(())
    }
}

/// Whether `text` is three or more numbers from 1 to `count`, as the faces of scans are.
#[inline]
fn are_bare_indices(text: &str, count: usize) -> bool {
    let (count, mut index, mut gaps) = (count as u64, 0, 0);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' if index <= count => index = index * 10 + u64::from(byte - b'0'),
            b' ' if (1..=count).contains(&index) => (index, gaps) = (0, gaps + 1),
            _ => return false,
        }
    }
    gaps >= 2 && (1..=count).contains(&index)
}

fn write_face(out: &mut String, corners: &[[usize; 3]], form: [bool; 2]) {
    out.push('f');
    for [position, uv, normal] in corners {
        let _ = match form {
            [false, false] => write!(out, " {position}"),
            [true, false] => write!(out, " {position}/{uv}"),
            [false, true] => write!(out, " {position}//{normal}"),
            [true, true] => write!(out, " {position}/{uv}/{normal}"),
        };
    }
    out.push('\n');
}

impl BufRead for Feed<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.sent == self.pending.len() {
            self.pending.clear();
            self.sent = 0;
            if let Err(error) = self.refill() {
                self.error = Some(error);
                return Err(io::ErrorKind::InvalidData.into());
            }
        }
        Ok(&self.pending.as_bytes()[self.sent..])
    }

    fn consume(&mut self, amount: usize) {
        self.sent += amount;
    }
}

impl Read for Feed<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
