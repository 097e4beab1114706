//! Tidies the numbers of `v`, `vt` and `vn`.

use std::fmt::Write as _;

use glam::DVec3;

use super::{Feed, NO_COLOR};
use crate::load::error::{LoadError, Result};
use crate::load::obj::statements::Statement;
use crate::load::parse::numbers;

impl Feed<'_, '_> {
    #[inline]
    pub(super) fn add_vertex(&mut self, Statement { keyword, rest, .. }: &Statement) -> Result<()> {
        let (least, plain) = match *keyword {
            "v" => (3, if self.survey.origin == DVec3::ZERO && !self.survey.has_colors { 3 } else { usize::MAX }),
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

        let mut values = [0.0; 7];
        let mut count = 0;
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
                let position = (DVec3::new(x, y, z) - self.survey.origin).as_vec3();
                write!(self.pending, "v {:e} {:e} {:e}", position.x, position.y, position.z)
            }
        };
        if *keyword == "v" && self.survey.has_colors {
            let painted =
                self.polypaint.next().map_or([NO_COLOR; 3], |color| color.map(|level| f32::from(level) / 255.0));
            let [red, green, blue] =
                if count >= 6 { [red, green, blue].map(|channel| channel as f32) } else { painted };
            let _ = write!(self.pending, " {red:e} {green:e} {blue:e}");
        }
        self.pending.push('\n');
        Ok(())
    }
}
