//! Finds the part of a row that is not plain background. Most of a typical frame is.

use std::ops::Range;

use super::bitmap::Pixel;

/// Pixels compared in one step: a cache line.
const BLOCK: usize = 16;

/// How many pixels at the start of `row` are `blank`.
pub(super) fn left(row: &[Pixel], blank: Pixel) -> usize {
    let skipped = BLOCK * row.as_chunks().0.iter().take_while(|block| is_blank(block, blank)).count();
    skipped + row[skipped..].iter().take_while(|&&pixel| pixel == blank).count()
}

/// How many pixels at the end of `row` are `blank`.
pub(super) fn right(row: &[Pixel], blank: Pixel) -> usize {
    let skipped = BLOCK * row.as_rchunks().1.iter().rev().take_while(|block| is_blank(block, blank)).count();
    skipped + row[..row.len() - skipped].iter().rev().take_while(|&&pixel| pixel == blank).count()
}

/// The columns between the two margins.
pub(super) fn between(row: &[Pixel], blank: Pixel) -> Range<usize> {
    let start = left(row, blank);
    start..row.len() - right(&row[start..], blank)
}

fn is_blank(block: &[Pixel; BLOCK], blank: Pixel) -> bool {
    // No early exit, so that it becomes vector code.
    block.iter().fold(0, |changed, &pixel| changed | (u32::from_ne_bytes(pixel) ^ u32::from_ne_bytes(blank))) == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_end_at_the_outermost_marks() {
        let blank = [1, 2, 3, 4];
        assert!(between(&[blank; 40], blank).is_empty());
        for first in 0..40 {
            for last in first..40 {
                let mut row = [blank; 40];
                row[first][0] = 0;
                row[last][3] = 0;
                assert_eq!(between(&row, blank), first..last + 1);
            }
        }
    }
}
