//! Trades a little accuracy for bytes, for slow links.
//!
//! A cell costs nothing if it is as in the last frame, and about 3 bytes if it has the colours
//! of the cell sent before it. New colours cost up to 36 more. Each cell takes the cheapest of
//! these whose extra error is worth the bytes saved.

use glam::{IVec2, Vec3};

use super::glyph::Glyph;
use super::mark::Mark;
use crate::color::Rgb;
use crate::raster::canvas::{EMPTY, Sample, color_of};

/// The squared error, summed over the channels, that each sample may gain.
const ALLOWANCE_TO_KEEP: f32 = 300.0;
const ALLOWANCE_TO_REPEAT: f32 = 240.0;

/// One cell's samples.
pub(crate) struct Truth<'a> {
    pub samples: &'a [Sample],
    pub stride: usize,
    pub grid: IVec2,
    /// Stands in for empty samples.
    pub behind: Rgb,
}

impl Truth<'_> {
    /// The mean squared error of showing `mark`. Dots and letters have none that could be compared.
    fn error(&self, mark: Mark) -> Option<f32> {
        let (glyph, inside, outside) = match mark {
            Mark::Blank => (Glyph::SPACE, self.behind, self.behind),
            Mark::Flat(color) => (Glyph::SPACE, color, color),
            Mark::Split { glyph, inside, outside } => (glyph, inside, outside),
            Mark::Over { glyph, color, inverted: false, .. } => (glyph, color, self.behind),
            Mark::Over { glyph, color, inverted: true, .. } => (glyph, self.behind, color),
        };
        let (colors, mut total): ([Vec3; 2], f32) = ([outside.levels(), inside.levels()], 0.0);
        for y in 0..self.grid.y {
            for x in 0..self.grid.x {
                let sample = self.samples[y as usize * self.stride + x as usize];
                let wanted = if sample == EMPTY { self.behind } else { color_of(sample) };
                total +=
                    wanted.levels().distance_squared(colors[usize::from(glyph.fills(IVec2::new(x, y), self.grid)?)]);
            }
        }
        Some(total / self.grid.element_product() as f32)
    }
}

/// Remembers the colours that the terminal was last told.
#[derive(Default)]
pub(crate) struct Thrift {
    sent: Mark,
}

impl Thrift {
    pub fn choose(&mut self, best: Mark, shown: Mark, truth: &Truth) -> Mark {
        let Some(least) = truth.error(best).filter(|_| best != Mark::Blank) else { return best };
        let extra = |mark: Mark| truth.error(mark).map_or(f32::MAX, |error| error - least);
        // A cell must not swap the real background for a guess at it, or the other way round.
        let is_solid = |mark: Mark| matches!(mark, Mark::Flat(_) | Mark::Split { .. });
        if best == shown
            || is_solid(shown) == is_solid(best) && shown != Mark::Blank && extra(shown) <= ALLOWANCE_TO_KEEP
        {
            return shown;
        }
        let repeats = match (self.sent, best) {
            (Mark::Split { inside, outside, .. }, Mark::Split { glyph, .. }) => {
                [glyph, Glyph::SPACE, Glyph::FULL].map(|glyph| Mark::Split { glyph, inside, outside })
            }
            (Mark::Split { inside, outside, .. }, Mark::Flat(_)) => {
                [Glyph::SPACE, Glyph::FULL, Glyph::FULL].map(|glyph| Mark::Split { glyph, inside, outside })
            }
            (Mark::Flat(_), _) if is_solid(best) => [self.sent; 3],
            _ => [Mark::Blank; 3],
        };
        let scored = repeats.into_iter().filter(|&mark| mark != Mark::Blank).map(|mark| (extra(mark), mark));
        self.sent = match (scored.min_by(|a, b| a.0.total_cmp(&b.0)), best) {
            (Some((extra, repeat)), _) if extra <= ALLOWANCE_TO_REPEAT => repeat,
            // One colour is half the bytes of two.
            (_, Mark::Split { inside, outside, .. }) => {
                let flat = Mark::Flat(Rgb::from_levels(inside.levels().midpoint(outside.levels())));
                if extra(flat) <= ALLOWANCE_TO_REPEAT / 2.0 { flat } else { best }
            }
            _ => best,
        };
        self.sent
    }
}
