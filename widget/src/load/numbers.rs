//! Numbers as exporters write them, and coordinates that are too large for `f32`.

use glam::{DVec3, Vec3};

/// Also reads a decimal comma, and Microsoft's spellings of NaN and infinity.
pub(super) fn parse(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| {
        let unsigned = word.trim_start_matches(['-', '+']).to_ascii_lowercase();
        if ["1.#", "1,#", "nan("].iter().any(|start| unsigned.starts_with(start)) {
            return Some(f64::NAN);
        }
        word.replacen(',', ".", 1).parse().ok().filter(|_| !word.ends_with(',') && !word.starts_with(','))
    })
}

/// Keeps positions relative to the first one, if that lies far out.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Origin(Option<DVec3>);

impl Origin {
    /// Nearer than this, `f32` resolves a ten-thousandth of a unit.
    const FAR: f64 = 1024.0;

    #[inline]
    pub fn relative(&mut self, position: DVec3) -> Vec3 {
        if self.0.is_none() && position.is_finite() {
            self.0 = Some(if position.abs().max_element() < Self::FAR { DVec3::ZERO } else { position.round() });
        }
        (position - self.get()).as_vec3()
    }

    pub fn get(self) -> DVec3 {
        self.0.unwrap_or(DVec3::ZERO)
    }

    /// Whether positions are known to need no shift.
    pub fn is_zero(self) -> bool {
        self.0 == Some(DVec3::ZERO)
    }
}

/// A colour channel from 0 to 1 as a byte. NaN is full, so that the material's colour shows.
pub(super) fn channel_byte(share: f32) -> u8 {
    if share.is_nan() { u8::MAX } else { (share * 255.0 + 0.5) as u8 }
}

/// The line, counted from 1, that the byte at `offset` is on. LF, CR LF and CR all end a line.
pub(super) fn line_at(text: &[u8], offset: usize) -> usize {
    let ends_line =
        |&index: &usize| text[index] == b'\n' || text[index] == b'\r' && text.get(index + 1) != Some(&b'\n');
    1 + (0..offset.min(text.len())).filter(ends_line).count()
}

/// The lines of a text with their numbers, counted from 1. LF, CR LF and CR all end a line.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// Where in `text` a slice of it starts.
pub(super) fn offset_in(text: &str, slice: &str) -> usize {
    slice.as_ptr() as usize - text.as_ptr() as usize
}

/// `N` bytes at a place in a binary file.
#[inline]
pub(super) fn bytes_at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}
