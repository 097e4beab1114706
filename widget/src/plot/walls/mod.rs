//! The grid on the back walls, and the ticks and titles around the box.

pub(crate) mod outline;

mod tick_labels;

use glam::{DVec2, DVec3};
use ratatui_core::layout::Rect;
use ratatui_core::style::{Modifier, Style};

use self::outline::{Edge, Outline};
use super::axis::ticks::Ruler;
use super::paint::Theme;
use crate::basics::text::width;
use crate::raster::lines::{Guide, Layer};
use crate::viewport::text::ink::Ink;
use crate::viewport::text::layer::Caption;

/// The shares of ink in the grid, and in the edges that carry ticks.
const GRID_INK: f32 = 0.27;
const AXIS_INK: f32 = 0.55;
/// The shortest axis that has ticks, in rows.
const SHORTEST_AXIS: f64 = 1.5;
/// How many columns and rows a title may stray from its best place.
const TITLE_REACH: (i32, i32) = (30, 6);

pub(super) struct Walls<'a> {
    outline: &'a Outline,
    /// Where text may go.
    area: Rect,
    text: Ink,
    /// Each with its axis.
    texts: Vec<(usize, Caption)>,
    guides: Vec<Guide>,
}

impl<'a> Walls<'a> {
    pub fn new(outline: &'a Outline, rulers: [Ruler; 3], area: Rect, theme: Theme, text: Ink) -> Self {
        let mut walls = Self { outline, area, text, texts: Vec::new(), guides: Vec::new() };
        // Where ticks meet at a corner, the height gives way last, and a round number sooner than the caller's own tick.
        let order = if rulers[1].axis.is_listed() && !rulers[0].axis.is_listed() { [2, 1, 0] } else { [2, 0, 1] };
        let edges = order.map(|axis| (axis, ruled_edge(outline, axis)));
        for (axis, edge) in edges {
            let ticks = edge.map_or_else(Vec::new, |edge| walls.add_ticks(&edge, rulers[axis]));
            // Without colour the grid would be as strong as the data.
            let inner = ticks.iter().map(|tick| tick.share).filter(|_| !theme.is_colorless());
            walls.add_grid(axis, inner, theme);
        }
        let edges: Vec<Edge> = edges.into_iter().filter_map(|(_, edge)| edge).collect();
        for edge in &edges {
            let ends = [edge.corner, edge.corner + outline.size * DVec3::AXES[edge.axis]];
            walls.guides.push(Guide { ends, color: theme.ink(AXIS_INK), layer: Layer::Ground });
            let ruler = rulers[edge.axis];
            let is_titled =
                [ruler.title(), ruler.offset_text()].into_iter().any(|title| walls.add_title(edge, title, &edges));
            if !is_titled {
                // Without their offset, the ticks would be wrong.
                walls.texts.retain(|(axis, _)| *axis != edge.axis);
            }
        }
        walls
    }

    /// Draws lines across the back walls, at their ends and at these shares of an axis.
    fn add_grid(&mut self, axis: usize, shares: impl Iterator<Item = f64>, theme: Theme) {
        let size = self.outline.size;
        let others = [(axis + 1) % 3, (axis + 2) % 3];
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

    /// Takes the free place that is nearest to the top of an upright axis, or beyond the ticks of
    /// another. Returns whether there was one.
    fn add_title(&mut self, edge: &Edge, title: String, all: &[Edge]) -> bool {
        let outline = self.outline;
        let width = width(&title);
        let [first, last] = edge.ends;
        let half = DVec2::new(f64::from(width) * outline.column, 1.0) / 2.0;
        let best = match edge.axis {
            2 => (if first.y < last.y { first } else { last }) - DVec2::new(1.0, 1.5),
            _ => first.midpoint(last) + edge.outward * (half.dot(edge.outward.abs()) + 1.5 + edge.outward.x.abs()),
        };
        if width == 0 {
            return true;
        }
        // A title that is nearer to another axis would be taken for that one's.
        let is_own = |cells: Rect| {
            let [near, far] = outline.corners_of(cells);
            let distance = |edge: &Edge| near.midpoint(far).distance(edge.ends[0].midpoint(edge.ends[1]));
            all.iter().filter(|other| other.axis < 2).all(|other| distance(edge) <= distance(other))
        };
        let (columns, rows) = TITLE_REACH;
        let shifts = (-rows..=rows)
            .flat_map(|y| (-columns..=columns).map(move |x| DVec2::new(f64::from(x) * outline.column, y.into())));
        let mut nearest: Option<(f64, Rect)> = None;
        for shift in shifts {
            let cost = shift.length_squared();
            if nearest.is_none_or(|(least, _)| cost < least) {
                let fits = |&cells: &Rect| self.is_free(cells, |_| widened(cells));
                let place =
                    outline.cells_at(best + shift, width).filter(|&cells| outline.is_clear(cells) && is_own(cells));
                nearest = place.filter(fits).map(|place| (cost, place)).or(nearest);
            }
        }
        nearest.map(|(_, place)| self.add(edge.axis, place, title, Modifier::BOLD.into())).is_some()
    }

    /// `reach` gives the cells that the text of an axis must not touch.
    fn is_free(&self, cells: Rect, reach: impl Fn(usize) -> Rect) -> bool {
        let taken = |caption: &Caption| Rect::new(caption.at.x, caption.at.y, width(&caption.text), 1);
        self.area.intersection(cells) == cells
            && !self.texts.iter().any(|(axis, caption)| crowds(taken(caption), reach(*axis)))
    }

    fn add(&mut self, axis: usize, place: Rect, text: String, style: Style) {
        self.texts.push((axis, Caption { at: place.as_position(), text, ink: Ink { style, ..self.text } }));
    }

    pub fn into_parts(self) -> (Vec<Guide>, Vec<Caption>) {
        (self.guides, self.texts.into_iter().map(|(_, caption)| caption).collect())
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
