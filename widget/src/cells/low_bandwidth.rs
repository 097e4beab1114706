//! Trades a little accuracy for bytes, for slow links.
//!
//! A cell costs nothing if it is as in the last frame, and about 3 bytes if it has the colours
//! of the cell sent before it. New colours cost up to 36 more. Each cell takes the cheapest of
//! these whose extra error is worth the bytes saved.

use super::fitted::FittedCell;
use super::glyph::Glyph;
use super::samples::CellSamples;
use crate::color::Rgb;
use crate::raster::buffers::sample::{EMPTY, color_of};

/// The squared error, summed over the channels, that each sample may gain.
const ALLOWANCE_TO_KEEP: f32 = 300.0;
const ALLOWANCE_TO_REPEAT: f32 = 240.0;

pub(crate) struct ByteSaver {
    /// Stands in for empty samples.
    behind: Rgb,
    /// The colours that the terminal was last told.
    sent: FittedCell,
}

impl ByteSaver {
    pub fn new(behind: Rgb) -> Self {
        Self { behind, sent: FittedCell::Blank }
    }

    /// The mean squared error of showing `fitted`. Dots and letters have none that could be compared.
    fn error(behind: Rgb, samples: &CellSamples, fitted: FittedCell) -> Option<f32> {
        let (glyph, inside, outside) = match fitted {
            FittedCell::Blank => (Glyph::SPACE, behind, behind),
            FittedCell::Flat(color) => (Glyph::SPACE, color, color),
            FittedCell::Split { glyph, inside, outside } => (glyph, inside, outside),
            FittedCell::Over { glyph, color, inverted: false, .. } => (glyph, color, behind),
            FittedCell::Over { glyph, color, inverted: true, .. } => (glyph, behind, color),
        };
        let colors = [outside.levels(), inside.levels()];
        let errors = samples.iter().map(|(at, sample)| {
            let wanted = if sample == EMPTY { behind } else { color_of(sample) };
            Some(wanted.levels().distance_squared(colors[usize::from(glyph.fills(at, samples.grid)?)]))
        });
        Some(errors.sum::<Option<f32>>()? / samples.grid.element_product() as f32)
    }

    /// `shown` is what the cell held in the last frame.
    pub fn choose(&mut self, best: FittedCell, shown: FittedCell, samples: &CellSamples) -> FittedCell {
        let behind = self.behind;
        let error = |fitted: FittedCell| Self::error(behind, samples, fitted);
        let Some(least) = (best != FittedCell::Blank).then(|| error(best)).flatten() else { return best };
        let extra = |fitted: FittedCell| error(fitted).map_or(f32::MAX, |error| error - least);
        // A cell must not swap the real background for a guess at it, or the other way round.
        let is_solid = |fitted: FittedCell| matches!(fitted, FittedCell::Flat(_) | FittedCell::Split { .. });
        if best == shown
            || is_solid(shown) == is_solid(best) && shown != FittedCell::Blank && extra(shown) <= ALLOWANCE_TO_KEEP
        {
            return shown;
        }
        let repeats = match (self.sent, best) {
            (FittedCell::Split { inside, outside, .. }, FittedCell::Split { glyph, .. }) => {
                [glyph, Glyph::SPACE, Glyph::FULL].map(|glyph| FittedCell::Split { glyph, inside, outside })
            }
            (FittedCell::Split { inside, outside, .. }, FittedCell::Flat(_)) => {
                [Glyph::SPACE, Glyph::FULL, Glyph::FULL].map(|glyph| FittedCell::Split { glyph, inside, outside })
            }
            (FittedCell::Flat(_), _) if is_solid(best) => [self.sent; 3],
            _ => [FittedCell::Blank; 3],
        };
        let scored =
            repeats.into_iter().filter(|&fitted| fitted != FittedCell::Blank).map(|fitted| (extra(fitted), fitted));
        self.sent = match (scored.min_by(|a, b| a.0.total_cmp(&b.0)), best) {
            (Some((extra, repeat)), _) if extra <= ALLOWANCE_TO_REPEAT => repeat,
            // One colour is half the bytes of two.
            (_, FittedCell::Split { inside, outside, .. }) => {
                let flat = FittedCell::Flat(Rgb::from_levels(inside.levels().midpoint(outside.levels())));
                if extra(flat) <= ALLOWANCE_TO_REPEAT / 2.0 { flat } else { best }
            }
            _ => best,
        };
        self.sent
    }
}
