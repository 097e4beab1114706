//! The grid on the back walls, and the ticks and titles around the box.

use glam::{DVec2, DVec3};
use ratatui_core::layout::Rect;
use ratatui_core::style::{Modifier, Style};

use super::outline::{Edge, Outline};
use super::paint::Theme;
use super::ticks::{Ruler, Tick};
use crate::raster::lines::{Guide, Layer};
use crate::text::width;
use crate::viewport::labels::Caption;
use crate::viewport::text_layer::Ink;

/// The shares of ink in the grid, and in the edges that carry ticks.
const GRID_INK: f32 = 0.27;
const AXIS_INK: f32 = 0.55;
/// In rows: the usual room from one tick to the next, and the shortest axis that has any.
const TICK_ROOM: f64 = 2.6;
const SHORTEST_AXIS: f64 = 1.5;
/// A tick moves off its edge in steps of this many rows until it is clear.
const STRIDE: f64 = 0.125;
/// It moves along its grid line, unless that leaves the edge at a smaller sine than this.
const LEAST_SINE: f64 = 0.35;
/// How many columns and rows a title may stray from its best place.
const TITLE_REACH: (i32, i32) = (30, 6);

pub(super) struct Walls<'a> {
    outline: &'a Outline,
    /// Where text may go.
    area: Rect,
    text: Ink,
    taken: Vec<Rect>,
    pub captions: Vec<Caption>,
    pub guides: Vec<Guide>,
}

impl<'a> Walls<'a> {
    pub fn new(outline: &'a Outline, rulers: [Ruler; 3], area: Rect, theme: Theme, text: Ink) -> Self {
        let mut walls = Self { outline, area, text, taken: Vec::new(), captions: Vec::new(), guides: Vec::new() };
        // Where ticks meet at a corner, the height gives way last.
        let edges = [2, 0, 1].map(|axis| (axis, ruled_edge(outline, axis)));
        for (axis, edge) in edges {
            let ticks = edge.map_or_else(Vec::new, |edge| walls.add_ticks(&edge, rulers[axis]));
            // Without colour the grid would be as strong as the data.
            let inner = ticks.iter().map(|tick| tick.share).filter(|_| !theme.is_colorless);
            walls.add_grid(axis, inner, theme);
        }
        for edge in edges.into_iter().filter_map(|(_, edge)| edge) {
            let ends = [edge.corner, edge.corner + outline.size * DVec3::AXES[edge.axis]];
            walls.guides.push(Guide { ends, color: theme.ink(AXIS_INK), layer: Layer::Ground });
            walls.add_title(&edge, rulers[edge.axis]);
        }
        walls
    }

    /// Draws lines across the back walls, at their ends and at these shares of an axis.
    fn add_grid(&mut self, axis: usize, shares: impl Iterator<Item = f64>, theme: Theme) {
        let (size, others) = (self.outline.size, [(axis + 1) % 3, (axis + 2) % 3]);
        for share in shares.chain([0.0, 1.0]) {
            for [normal, across] in [others, [others[1], others[0]]] {
                for is_at_end in [false, true].into_iter().filter(|&end| self.outline.is_back_wall(normal, end)) {
                    let start = size * (DVec3::AXES[axis] * share + DVec3::AXES[normal] * f64::from(is_at_end));
                    let ends = [start, start + size * DVec3::AXES[across]];
                    self.guides.push(Guide { ends, color: theme.ink(GRID_INK), layer: Layer::Ground });
                }
            }
        }
    }

    fn add_ticks(&mut self, edge: &Edge, ruler: Ruler) -> Vec<Tick> {
        let most = (edge.ends[0].distance(edge.ends[1]) / TICK_ROOM) as usize + 1;
        let ticks = ruler.ticks(most, |ticks| {
            let places: Vec<Rect> = ticks.iter().filter_map(|tick| self.place_of(tick, edge)).collect();
            places.windows(2).all(|pair| !crowds(pair[0], pair[1]))
        });
        for tick in &ticks {
            if let Some(place) = self.place_of(tick, edge).filter(|&place| self.is_free(place)) {
                self.add(place, tick.text.clone(), Style::new());
            }
        }
        ticks
    }

    /// Just off the edge, where the tick's grid line would go on.
    fn place_of(&self, tick: &Tick, edge: &Edge) -> Option<Rect> {
        let (outline, width) = (self.outline, width(&tick.text));
        let point = edge.corner + outline.size * DVec3::AXES[edge.axis] * tick.share;
        let start = outline.project(point)?;
        let along_grid = (edge.axis < 2).then(|| outline.project(point + DVec3::AXES[1 - edge.axis] * 0.01)).flatten();
        let along_grid = along_grid.and_then(|next| (next - start).try_normalize());
        let away = along_grid.filter(|way| way.dot(edge.outward).abs() > LEAST_SINE).unwrap_or(edge.outward);
        let away = away * away.dot(edge.outward).signum();
        let reach = (f64::from(width) * outline.column + 2.0) / LEAST_SINE;
        let steps = (0..=(reach / STRIDE) as u32).map(|step| start + away * f64::from(step) * STRIDE);
        // A column's room keeps the text off the edge's own dots.
        let is_past = |&cells: &Rect| outline.is_past(widened(cells), edge);
        steps.filter_map(|middle| outline.cells_at(middle, width)).find(is_past)
    }

    /// Takes the free place that is nearest to the top of an upright axis, or beyond the ticks of another.
    fn add_title(&mut self, edge: &Edge, ruler: Ruler) {
        let (title, outline) = (ruler.title(), self.outline);
        let (width, [first, last]) = (width(&title), edge.ends);
        let half = DVec2::new(f64::from(width) * outline.column, 1.0) / 2.0;
        let best = match edge.axis {
            2 => (if first.y < last.y { first } else { last }) - DVec2::new(1.0, 1.5),
            _ => first.midpoint(last) + edge.outward * (half.dot(edge.outward.abs()) + 1.5 + edge.outward.x.abs()),
        };
        // The title of an axis that is zoomed out of sight goes with it.
        let [corner, far] = outline.corners_of(self.area);
        let anchor = if edge.axis == 2 { best } else { first.midpoint(last) };
        if width == 0 || anchor.distance(anchor.clamp(corner, far)) > TICK_ROOM {
            return;
        }
        let (columns, rows) = TITLE_REACH;
        let shifts = (-rows..=rows)
            .flat_map(|y| (-columns..=columns).map(move |x| DVec2::new(f64::from(x) * outline.column, y.into())));
        let mut nearest: Option<(f64, Rect)> = None;
        for shift in shifts {
            // A title that has moved a row may be taken for another axis's.
            let cost = (shift * DVec2::new(1.0, 1.5)).length_squared();
            if nearest.is_none_or(|(least, _)| cost < least) {
                let place = outline
                    .cells_at(best + shift, width)
                    .filter(|&place| self.is_free(place) && self.is_apart(widened(place)) && outline.is_clear(place));
                nearest = place.map(|place| (cost, place)).or(nearest);
            }
        }
        if let Some((_, place)) = nearest {
            self.add(place, title, Modifier::BOLD.into());
        }
    }

    fn is_free(&self, cells: Rect) -> bool {
        self.area.intersection(cells) == cells && self.is_apart(cells)
    }

    fn is_apart(&self, cells: Rect) -> bool {
        !self.taken.iter().any(|&taken| crowds(taken, cells))
    }

    fn add(&mut self, place: Rect, text: String, style: Style) {
        self.taken.push(place);
        self.captions.push(Caption { at: place.as_position(), text, ink: Ink { style, ..self.text } });
    }
}

/// The edge that carries an axis's ticks: on the left for the height, and below for the others.
fn ruled_edge(outline: &Outline, axis: usize) -> Option<Edge> {
    let side = if axis == 2 { DVec2::NEG_X } else { DVec2::new(-0.01, 1.0) };
    let edges =
        outline.edges.iter().filter(|edge| edge.axis == axis && edge.ends[0].distance(edge.ends[1]) >= SHORTEST_AXIS);
    edges.max_by(|a, b| a.outward.dot(side).total_cmp(&b.outward.dot(side))).copied()
}

fn widened(cells: Rect) -> Rect {
    Rect { x: cells.x.saturating_sub(1), width: cells.width.saturating_add(2), ..cells }
}

/// Whether two runs of text touch.
fn crowds(one: Rect, other: Rect) -> bool {
    widened(one).intersects(other)
}
