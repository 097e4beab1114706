//! Finds room beside an edge of the box for the text of its ticks.

use glam::DVec3;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::outline::Edge;
use super::{Walls, crowds, widened};
use crate::basics::text::width;
use crate::plot::axis::abbreviation::shortened;
use crate::plot::axis::ticks::{Ruler, Tick};

/// The usual room from one tick to the next, in rows.
const TICK_ROOM: f64 = 2.6;
/// A tick moves off its edge in steps of this many rows until it is clear.
const STRIDE: f64 = 0.125;
/// It moves along its grid line, unless that leaves the edge at a smaller sine than this.
const LEAST_SINE: f64 = 0.35;
/// A staggered tick moves on by up to this many rows. Any farther, and it could be taken for its neighbour.
const STAGGER: f64 = 1.5;
/// Names are cut to each of these many columns in turn, until all have room.
const NAME_COLUMNS: [u16; 7] = [u16::MAX, 14, 10, 8, 6, 4, 3];
/// Staggered and shortened, no more ticks than this fit along one row's length of an edge.
const DENSEST: f64 = 2.0;

impl Walls<'_> {
    /// Returns the ticks that are to have grid lines.
    pub(super) fn add_ticks(&mut self, edge: &Edge, ruler: Ruler) -> Vec<Tick> {
        let length = edge.ends[0].distance(edge.ends[1]);
        if let Some(listed) = ruler.listed() {
            return self.add_listed(edge, &listed, ruler.axis.has_names());
        }
        let ticks = ruler.ticks((length / TICK_ROOM) as usize + 1, |ticks| {
            let places: Vec<Rect> = ticks.iter().filter_map(|tick| self.places_of(tick, edge).next()).collect();
            places.windows(2).all(|pair| !crowds(pair[0], pair[1]))
        });
        let before = self.texts.len();
        for tick in &ticks {
            // At a corner, numbers of two axes that were near each other would read as one row or column.
            let is_free = |&place: &Rect| {
                let reach = |others: Rect| self.is_free(place, |axis| if axis == edge.axis { place } else { others });
                reach(widened(place)) && reach(Rect { y: place.y.saturating_sub(1), height: 3, ..place })
            };
            let nearest = self.places_of(tick, edge).next();
            if let Some(place) = nearest.filter(is_free) {
                self.add(edge.axis, place, tick.text.clone(), Style::new());
            }
        }
        // Times are wide, and one alone gives no scale.
        if ruler.axis.is_time() && self.texts.len() < before + 2 {
            self.texts.truncate(before);
            return self.add_listed(edge, &ruler.ticks(2, |_| true), false);
        }
        ticks
    }

    /// Each of the caller's ticks matters, so they are staggered, then shortened, and only then thinned out.
    fn add_listed(&mut self, edge: &Edge, all: &[Tick], are_names: bool) -> Vec<Tick> {
        let most = (edge.ends[0].distance(edge.ends[1]) * DENSEST) as usize + 1;
        let widths = if are_names { &NAME_COLUMNS[..] } else { &NAME_COLUMNS[..1] };
        let names: Vec<&str> = all.iter().map(|tick| tick.text.as_str()).collect();
        let widest = names.iter().map(|name| width(name)).max().unwrap_or(0);
        let widths = widths.iter().filter(|&&columns| columns == u16::MAX || columns < widest);
        let spellings: Vec<Vec<String>> = widths.filter_map(|&columns| shortened(&names, columns)).collect();

        let mut best = Vec::new();
        let least_stride = all.len().div_ceil(most).max(1);
        for stride in (1..).map(|factor| factor * least_stride) {
            for texts in &spellings {
                if all.len().div_ceil(stride) <= best.len() {
                    return self.add_placed(edge, best);
                }
                let ticks = all.iter().zip(texts).step_by(stride);
                let mut ticks: Vec<Tick> = ticks.map(|(tick, text)| Tick { text: text.clone(), ..*tick }).collect();
                // From the top down, so that a tick that gives way moves to a row that is still free.
                if edge.ends[0].y > edge.ends[1].y {
                    ticks.reverse();
                }
                let placed = self.staggered(edge, ticks);
                if placed.len() > best.len() {
                    best = placed;
                }
            }
            if stride >= all.len() {
                break;
            }
        }
        self.add_placed(edge, best)
    }

    /// Those of the ticks that find room, with their cells.
    fn staggered(&self, edge: &Edge, ticks: Vec<Tick>) -> Vec<(Tick, Rect)> {
        let mut placed: Vec<(Tick, Rect)> = Vec::new();
        for tick in ticks {
            let is_free =
                |&cells: &Rect| self.is_free(cells, |_| cells) && !placed.iter().any(|&(_, it)| crowds(it, cells));
            let mut outward = self.places_of(&tick, edge).take((STAGGER / STRIDE) as usize + 1).peekable();
            let nearest = outward.peek().copied().filter(|_| edge.outward.y > 0.0);
            let below = nearest.map(|cells| Rect { y: cells.y.saturating_add(1), ..cells });
            let cells = nearest.into_iter().chain(below).chain(outward).find(is_free);
            placed.extend(cells.map(|cells| (tick, cells)));
        }
        placed
    }

    fn add_placed(&mut self, edge: &Edge, placed: Vec<(Tick, Rect)>) -> Vec<Tick> {
        for (tick, cells) in &placed {
            self.add(edge.axis, *cells, tick.text.clone(), Style::new());
        }
        placed.into_iter().map(|(tick, _)| tick).collect()
    }

    /// From just off the edge outward, where the tick's grid line would go on.
    fn places_of<'a>(&'a self, tick: &Tick, edge: &'a Edge) -> impl Iterator<Item = Rect> + use<'a> {
        let outline = self.outline;
        let width = width(&tick.text);
        let point = edge.corner + outline.size * DVec3::AXES[edge.axis] * tick.share;
        let start = outline.project(point);
        let along_grid = (edge.axis < 2).then(|| outline.project(point + DVec3::AXES[1 - edge.axis] * 0.01)).flatten();
        let along_grid = along_grid.and_then(|next| (next - start?).try_normalize());
        let away = along_grid.filter(|way| way.dot(edge.outward).abs() > LEAST_SINE).unwrap_or(edge.outward);
        let away = away * away.dot(edge.outward).signum();
        let reach = (f64::from(width) * outline.column + 2.0) / LEAST_SINE;
        let steps =
            (0..=(reach / STRIDE) as u32).filter_map(move |step| Some(start? + away * f64::from(step) * STRIDE));
        // A column's room keeps the text off the edge's own dots.
        let is_past = move |&cells: &Rect| outline.is_past(widened(cells), edge);
        steps.filter_map(move |middle| outline.cells_at(middle, width)).filter(is_past)
    }
}
