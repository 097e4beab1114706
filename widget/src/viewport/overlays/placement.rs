//! Finds room for a label's text: beside its marker or, with a leader, a few rows away.

use glam::DVec2;
use ratatui_core::layout::{Position, Rect};

use crate::scene::label::LabelSide;
use crate::viewport::text_layer::{Claim, TextLayer};

/// Farther than this, the eye loses the leader among its neighbours.
const LONGEST_LEADER: i16 = 3;

#[derive(Debug, Clone, Copy)]
pub(in crate::viewport) struct Placement {
    pub text: Rect,
    /// How many rows the leader runs down from the marker, or up if negative; 0 if there is none.
    pub leader_rows: i16,
}

impl Placement {
    /// The text with a cell on each side, which keeps it apart from the next.
    fn padded(&self, layer: &TextLayer) -> Rect {
        let left = self.text.x.saturating_sub(1);
        Rect { x: left, width: (self.text.right() - left).saturating_add(1), ..self.text }.intersection(layer.area())
    }

    /// The cells of the leader from the marker on, with their characters.
    pub fn leader(&self, marker: Position, is_ascii: bool) -> impl Iterator<Item = (Position, char)> + use<> {
        let rows = self.leader_rows;
        let turns_right = self.text.x > marker.x;
        (1..=rows.abs()).map(move |step| {
            let symbol = match (step == rows.abs(), rows < 0, turns_right) {
                (is_corner, ..) if is_ascii => ['|', '+'][usize::from(is_corner)],
                (false, ..) => '│',
                (true, true, true) => '╭',
                (true, true, false) => '╮',
                (true, false, true) => '╰',
                (true, false, false) => '╯',
            };
            (Position::new(marker.x, marker.y.saturating_add_signed(step * rows.signum())), symbol)
        })
    }
}

/// The best place for text of this width. It keeps clear of the markers still to come, if it can.
pub(in crate::viewport) fn find(layer: &TextLayer, marker: Position, width: u16, side: LabelSide) -> Option<Placement> {
    let area = layer.area();
    let x = i32::from(marker.x);
    let width = width.min(area.width);
    let place = |left: i32, rows: i16, leader_rows: i16| {
        let text = Rect::new(left.try_into().ok()?, marker.y.checked_add_signed(rows)?, width, 1);
        (text.width == width && area.intersection(text) == text).then_some(Placement { text, leader_rows })
    };
    let left_of = |gap: i32| x - gap - i32::from(width);
    let centered = (x - i32::from(width / 2)).min(i32::from(area.right() - width)).max(area.x.into());
    let beside = |side| match side {
        LabelSide::Right => place(x + 2, 0, 0),
        LabelSide::Left => place(left_of(1), 0, 0),
        LabelSide::Above => place(centered, -1, 0),
        LabelSide::Below => place(centered, 1, 0),
        LabelSide::Center => place(centered, 0, 0),
    };
    let rows = (1..=LONGEST_LEADER).flat_map(|rows| [-rows, rows]);
    let led = rows.flat_map(|rows| [place(x + 1, rows, rows), place(left_of(0), rows, rows)]);
    // Text that is too wide for either side may still fit above or below.
    let last = [LabelSide::Above, LabelSide::Below].map(beside);
    let places = [side, LabelSide::Right, LabelSide::Left].map(beside).into_iter().chain(led).chain(last).flatten();
    let claim = |place: &Placement| {
        let leader = place.leader(marker, true).map(|(at, _)| at);
        let cells = place.padded(layer).positions().chain(leader).filter(|&at| at != marker);
        cells.map(|at| layer.claim_on(at)).max().unwrap_or(Claim::Free)
    };
    [Claim::Free, Claim::Wanted].into_iter().find_map(|most| places.clone().find(|place| claim(place) <= most))
}

/// The cell of `pane` at a normalised position, if it is inside.
pub(crate) fn cell_of(normalised: DVec2, pane: Rect) -> Option<Position> {
    let size = DVec2::new(pane.width.into(), pane.height.into());
    let cell = (normalised * DVec2::new(0.5, -0.5) + 0.5) * size;
    let inside = cell.cmpge(DVec2::ZERO).all() && cell.cmplt(size).all();
    inside.then(|| Position::new(pane.x.saturating_add(cell.x as u16), pane.y.saturating_add(cell.y as u16)))
}
