//! Checks the corners of faces, lines and points, and writes them in groups with absolute indices.

use std::fmt::Write as _;
use std::ops::Range;

use super::Feed;
use crate::load::error::{LoadError, Result};
use crate::load::obj::runs::LONGEST_RUN;
use crate::load::obj::statements::{Statement, without_remark};
use crate::model::warning::WarningKind;

impl Feed<'_, '_> {
    #[inline]
    pub(super) fn add_element(&mut self, Statement { keyword, rest, .. }: &Statement) -> Result<()> {
        let (what, least) = match *keyword {
            "f" => ("face", 1),
            "l" => ("line", 2),
            "p" => ("point", 1),
            "usemtl" => {
                let name = without_remark(rest);
                let next = self.slots.len() + 1;
                self.slot = if name.is_empty() { 0 } else { *self.slots.entry(name.to_owned()).or_insert(next) };
                return Ok(());
            }
            "o" | "g" => {
                self.groups.open(keyword, rest, self.elements.count());
                return Ok(());
            }
            other => {
                if let Some(kind) = ["v", "vt", "vn"].iter().position(|&vertex| vertex == other) {
                    self.seen[kind] += 1;
                }
                return Ok(());
            }
        };
        self.corners.clear();
        let mut form = [true; 2];
        let mut is_plain = true;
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
            "f" if is_plain => self.add_as_written(rest),
            "f" => self.add_corners(0..self.corners.len(), form),
            "l" => (1..self.corners.len()).for_each(|end| self.add_corners(end - 1..end + 1, form)),
            _ => (0..self.corners.len()).for_each(|point| self.add_corners(point..point + 1, form)),
        }
        Ok(())
    }

    #[inline]
    fn add_as_written(&mut self, corners: &str) {
        self.pending.push(' ');
        self.pending.push_str(corners);
        self.elements.add(self.corners.iter().map(|corner| corner[0] as u32));
    }

    /// Adds some of `corners` as one element.
    fn add_corners(&mut self, range: Range<usize>, form: [bool; 2]) {
        self.elements.add(self.corners[range.clone()].iter().map(|corner| corner[0] as u32));
        for [position, uv, normal] in &self.corners[range] {
            let _ = match form {
                [false, false] => write!(self.pending, " {position}"),
                [true, false] => write!(self.pending, " {position}/{uv}"),
                [false, true] => write!(self.pending, " {position}//{normal}"),
                [true, true] => write!(self.pending, " {position}/{uv}/{normal}"),
            };
        }
    }

    /// The indices of `v/vt/vn`, from 1, with 0 for none; and whether the word says just that.
    #[inline]
    fn corner(&mut self, word: &str, what: &str) -> Result<([usize; 3], bool)> {
        let mut corner = [0; 3];
        let mut is_plain = !word.ends_with('/');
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
            let name = ["vertex", "texture coordinate", "normal"][kind];
            let count = self.survey.counts[kind];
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

    pub(super) fn open_group(&mut self, form: [bool; 2]) {
        if self.group != (self.slot, form) || self.group_size >= LONGEST_RUN {
            self.group = (self.slot, form);
            self.group_size = 0;
            self.elements.set_slot(self.slot);
            let _ = write!(self.pending, "\ng {}\nf", self.slot);
        }
        self.group_size += 1;
    }

    /// A file without elements is a point cloud.
    pub(super) fn add_lone_vertices(&mut self) -> Result<()> {
        if self.survey.elements == 0 && self.seen[0] > 0 {
            self.open_group([false; 2]);
            let number = self.survey.counts[0] + 1 - self.seen[0];
            let _ = write!(self.pending, " {number}");
            self.elements.add([number as u32].into_iter());
            self.seen[0] -= 1;
        }
        Ok(())
    }
}
