//! Finds room for a label's text: beside its marker or, with a leader, a few rows away.

use glam::DVec2;
use ratatui_core::layout::{Position, Rect, Size};

use crate::scene::label::LabelSide;
use crate::viewport::text::layer::{Claim, TextLayer};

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

/// The best place for text of this size. It keeps clear of the markers still to come, if it can.
pub(in crate::viewport) fn find(layer: &TextLayer, marker: Position, size: Size, side: LabelSide) -> Option<Placement> {
    let area = layer.area();
    let x = i32::from(marker.x);
    let y = i32::from(marker.y);
    let width = size.width.min(area.width);
    let height = size.height.min(area.height);
    let place = |left: i32, top: i32, leader_rows: i16| {
        let text = Rect::new(left.try_into().ok()?, top.try_into().ok()?, width, height);
        let is_whole = text.width == width && text.height == height && area.intersection(text) == text;
        is_whole.then_some(Placement { text, leader_rows })
    };
    let left_of = |gap: i32| x - gap - i32::from(width);
    let centered = (x - i32::from(width / 2)).min(i32::from(area.right() - width)).max(area.x.into());
    let level = y.min(i32::from(area.bottom() - height));
    let beside = |side| match side {
        LabelSide::Right => place(x + 2, level, 0),
        LabelSide::Left => place(left_of(1), level, 0),
        LabelSide::Above => place(centered, y - i32::from(height), 0),
        LabelSide::Below => place(centered, y + 1, 0),
        LabelSide::Center => place(centered, y - i32::from(height / 2), 0),
    };
    let rows = (1..=LONGEST_LEADER).flat_map(|rows| [-rows, rows]);
    let led = rows.flat_map(|rows| {
        let top = y + i32::from(rows) - if rows < 0 { i32::from(height) - 1 } else { 0 };
        [place(x + 1, top, rows), place(left_of(0), top, rows)]
    });
    // Text that is too wide for either side may still fit above or below.
    let last = [LabelSide::Above, LabelSide::Below].map(beside);
    let places = [side, LabelSide::Right, LabelSide::Left].map(beside).into_iter().chain(led).chain(last).flatten();
    let fits = |place: &Placement, most: Claim| {
        let leader = place.leader(marker, true).map(|(at, _)| at);
        place.padded(layer).positions().chain(leader).all(|at| at == marker || layer.claim_on(at) <= most)
    };
    [Claim::Free, Claim::Wanted].into_iter().find_map(|most| places.clone().find(|place| fits(place, most)))
}

/// Cells for a tooltip within `area` that are above `at`, or else below it, or else to one side.
pub(in crate::viewport) fn beside(at: Position, Size { width, height }: Size, area: Rect) -> Rect {
    let left = at.x.saturating_sub(width / 2);
    let top = at.y.saturating_sub(height / 2);
    let corners = [
        (left, at.y.saturating_sub(height)),
        (left, at.y + 1),
        (at.x.saturating_add(2), top),
        (at.x.saturating_sub(width.saturating_add(1)), top),
    ];
    let places = corners.map(|(x, y)| Rect::new(x, y, width, height).clamp(area));
    places.into_iter().find(|place| !place.contains(at)).unwrap_or(places[0])
}

/// The cell of `pane` at a normalised position, if it is inside.
pub(crate) fn cell_of(normalised: DVec2, pane: Rect) -> Option<Position> {
    let size = DVec2::new(pane.width.into(), pane.height.into());
    let cell = (normalised * DVec2::new(0.5, -0.5) + 0.5) * size;
    let inside = cell.cmpge(DVec2::ZERO).all() && cell.cmplt(size).all();
    inside.then(|| Position::new(pane.x.saturating_add(cell.x as u16), pane.y.saturating_add(cell.y as u16)))
}
