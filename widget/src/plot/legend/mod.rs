//! The legend above a chart, and its colour bars beside or below it.

pub(crate) mod color_bar;
pub(crate) mod color_legend;
#[cfg(feature = "globe")]
pub(crate) mod value_colors;

use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Modifier, Style};

use self::color_bar::{Canvas, LYING_ROWS, cell_at};
use super::axis::ticks::{Ruler, Tick};
use super::mapping::{ColorBar, Mapping};
use super::paint::Paint;
use super::series::{Kind, Series};
use super::symbols;
use crate::basics::text::width;

/// The legend takes at most one in this many of the rows, and so do bars that lie below the chart.
const ROW_SHARE: u16 = 4;
/// Between the entries of the legend.
const GAP: u16 = 2;
const BAR_WIDTH: u16 = 2;
const TALLEST_BAR: u16 = 21;
/// A bar stands beside the chart if that leaves the chart this shape, as width over height, and this many rows.
const SHAPE_BESIDE_A_BAR: f64 = 1.25;
const ROWS_BESIDE_A_BAR: u16 = 7;

pub(super) struct Legend<'a> {
    pub series: &'a [Series],
    pub mapping: &'a Mapping,
    pub canvas: Canvas<'a>,
}

impl<'a> Legend<'a> {
    /// Names the series in rows at the top, and returns the rest of the area.
    pub fn draw_names(&mut self, area: Rect) -> Rect {
        let mut at = Position::new(area.x + 1, area.y);
        let mut rows = 0;
        for (number, series) in self.series.iter().enumerate().filter(|(_, series)| !series.name().is_empty()) {
            let entry = width(series.name()).saturating_add(BAR_WIDTH + 1);
            if rows > 0 && at.x.saturating_add(entry) > area.right() {
                at = Position::new(area.x + 1, at.y + 1);
            }
            if at.y - area.y >= area.height / ROW_SHARE {
                self.canvas.write(Position::new(area.right() - 1, at.y.saturating_sub(1)), "+", self.canvas.text, area);
                break;
            }
            self.draw_sample(number, at, area);
            self.canvas.write(
                Position::new(at.x.saturating_add(BAR_WIDTH + 1), at.y),
                series.name(),
                self.canvas.text,
                area,
            );
            at.x = at.x.saturating_add(entry.saturating_add(GAP));
            rows = at.y - area.y + 1;
        }
        Rect { y: area.y + rows, height: area.height - rows, ..area }
    }

    /// Two cells that look like a series.
    fn draw_sample(&mut self, number: usize, at: Position, area: Rect) {
        let series = &self.series[number];
        let is_ascii = self.canvas.swatches.is_ascii();
        for (x, share) in [(at.x, 0.25), (at.x.saturating_add(1), 0.85)] {
            let color = match &self.mapping.paints[number] {
                Paint::Plain(color) => *color,
                Paint::Ramp(ramp) => ramp.color(share),
            };
            let symbol = match series.kind {
                Kind::Scatter if self.mapping.theme.is_colorless() => {
                    symbols::of(self.series, self.mapping, number, share)
                }
                Kind::Scatter => {
                    if is_ascii {
                        "*"
                    } else {
                        "•"
                    }
                }
                _ if series.kind == Kind::Line || series.is_wireframe() => {
                    if is_ascii {
                        "-"
                    } else {
                        "━"
                    }
                }
                _ => {
                    self.canvas.fill(Position::new(x, at.y), [color; 2], area);
                    continue;
                }
            };
            self.canvas.write(Position::new(x, at.y), symbol, Style::new().fg(self.canvas.swatches.color(color)), area);
        }
    }

    /// Draws the colour bars, and returns the rest of the area. `shape_of` gives a width over a height.
    pub fn draw_bars(&mut self, mut area: Rect, shape_of: impl Fn(Rect) -> f64) -> Rect {
        let mut rows_below = area.height / ROW_SHARE;
        for bar in self.mapping.color_bars.iter().rev() {
            let ruler = Ruler { axis: &bar.axis, scale: &bar.ramp.scale };
            let title = ruler.title();
            let rows = area.height.saturating_sub(3).min(TALLEST_BAR);
            let row_of = |tick: &Tick| cell_at(tick, rows);
            let are_apart =
                |ticks: &[Tick]| ticks.windows(2).all(|pair| row_of(&pair[0]).abs_diff(row_of(&pair[1])) > 1);
            let ticks = ruler.ticks(usize::MAX, are_apart);
            let widest =
                ticks.iter().map(|tick| width(&tick.text).saturating_add(BAR_WIDTH + 1)).fold(width(&title), u16::max);
            let rest = Rect { width: area.width.saturating_sub(widest.saturating_add(2)), ..area };
            if area.height >= ROWS_BESIDE_A_BAR && shape_of(rest) >= SHAPE_BESIDE_A_BAR {
                let top = Position::new(rest.right() + 1, area.y + (area.height - rows) / 2);
                self.canvas.write(
                    Position::new(top.x, top.y - 1),
                    &title,
                    self.canvas.text.patch(Modifier::BOLD),
                    area,
                );
                self.draw_upright(bar, &ticks, Rect::new(top.x, top.y, BAR_WIDTH, rows), area);
                area = rest;
            } else if rows_below >= LYING_ROWS {
                area.height -= LYING_ROWS;
                rows_below -= LYING_ROWS;
                let below = Rect { y: area.bottom(), height: LYING_ROWS, ..area };
                let paint = self.paint(bar);
                self.canvas.draw_lying_bar(ruler, below, |canvas, at, share| paint(canvas, at, [share; 2], below));
            }
        }
        area
    }

    fn draw_upright(&mut self, bar: &'a ColorBar, ticks: &[Tick], cells: Rect, area: Rect) {
        // The middles of the first and the last cell are the ends of the range.
        let share =
            |row: u16, within: f32| (f32::from(cells.bottom() - 1 - row) + within) / f32::from(cells.height - 1);
        for at in cells.positions() {
            self.paint(bar)(&mut self.canvas, at, [share(at.y, 0.25), share(at.y, -0.25)], area);
        }
        for tick in ticks {
            let at = Position::new(cells.right() + 1, cells.bottom() - 1 - cell_at(tick, cells.height));
            self.canvas.write(at, &tick.text, self.canvas.text, area);
        }
    }

    /// What paints a cell of a bar, given the shares of its upper and its lower half.
    fn paint(&self, bar: &'a ColorBar) -> impl Fn(&mut Canvas, Position, [f32; 2], Rect) + use<'a> {
        let series = self.series;
        let mapping = self.mapping;
        let first = bar.series[0];
        move |canvas, at, shares, area| {
            if mapping.theme.is_colorless() && series[first].kind == Kind::Scatter {
                canvas.write(at, symbols::of(series, mapping, first, shares[0].midpoint(shares[1])), canvas.text, area);
            } else {
                canvas.fill(at, shares.map(|share| bar.ramp.color(share)), area);
            }
        }
    }
}
