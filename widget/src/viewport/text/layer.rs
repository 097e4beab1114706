//! Boxes of text over the picture: which cells they take, and how they are written.

use std::fmt::{Arguments, Write as _};
use std::ops::Range;

use glam::Vec3;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Color, Modifier, Style};

use super::ink::{Ink, Paper, Role};
use crate::basics::text::width;
use crate::cells::write::Writer;
use crate::color::Rgb;
use crate::scene::label::text::StyledText;

/// Text whose place is settled.
#[derive(Debug, Clone)]
pub(crate) struct Caption {
    pub at: Position,
    pub text: String,
    pub ink: Ink,
}

/// Text on one background.
#[derive(Debug)]
struct TextBox {
    area: Rect,
    runs: Range<usize>,
    ink: Ink,
    role: Role,
    /// The colours that its first cell would have without the scene.
    blank: (Color, Color),
}

#[derive(Debug)]
struct TextRun {
    at: Position,
    text: Range<usize>,
    /// It lies over that of its box.
    style: Style,
}

/// What a cell is used for. Later ones give way to less.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::viewport) enum Claim {
    Free,
    /// A label that has not been placed yet points here.
    Wanted,
    Taken,
}

/// All runs share one string, so that laying them out allocates nothing.
#[derive(Debug, Default)]
pub(in crate::viewport) struct TextLayer {
    area: Rect,
    boxes: Vec<TextBox>,
    runs: Vec<TextRun>,
    text: String,
    /// For each cell of `area`; empty until one is claimed.
    claims: Vec<Claim>,
}

impl TextLayer {
    /// `area` lies within the buffer.
    pub fn reset(&mut self, area: Rect) {
        self.area = area;
        self.boxes.clear();
        self.runs.clear();
        self.text.clear();
        self.claims.clear();
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// Text that starts outside the area is left out, and the rest is cut at its edge.
    pub fn add(&mut self, at: Position, text: Arguments, ink: Ink) {
        if self.area.contains(at) {
            let start = self.text.len();
            let first = self.runs.len();
            self.add_run(at, text, Style::new());
            self.add_box(Rect::new(at.x, at.y, width(&self.text[start..]), 1), first, ink, Role::Words);
        }
    }

    /// Adds a marker, or a piece of a leader.
    pub fn add_mark(&mut self, at: Position, symbol: char, ink: Ink) {
        let first = self.runs.len();
        self.add_run(at, format_args!("{symbol}"), Style::new());
        self.add_box(Rect::new(at.x, at.y, 1, 1), first, ink, Role::Mark);
    }

    /// Fills `cells` with text that starts `indent` columns in.
    pub fn add_styled(&mut self, cells: Rect, indent: u16, text: &StyledText, ink: Ink) {
        let first = self.runs.len();
        for run in text.runs().take_while(|run| run.row < cells.height) {
            let at = Position::new(cells.x.saturating_add(indent).saturating_add(run.column), cells.y + run.row);
            self.add_run(at, format_args!("{}", run.text), run.style);
        }
        self.add_box(cells, first, ink, Role::Words);
    }

    fn add_run(&mut self, at: Position, text: Arguments, style: Style) {
        let start = self.text.len();
        let _ = self.text.write_fmt(text);
        self.runs.push(TextRun { at, text: start..self.text.len(), style });
    }

    fn add_box(&mut self, cells: Rect, first_run: usize, ink: Ink, role: Role) {
        let area = cells.intersection(self.area);
        if !area.is_empty() {
            self.boxes.push(TextBox { area, runs: first_run..self.runs.len(), ink, role, blank: Default::default() });
            area.positions().for_each(|at| self.claim(at, Claim::Taken));
        }
    }

    /// Removes all text that touches these cells, since half a number is a wrong one.
    pub fn make_room(&mut self, cells: Rect) {
        self.boxes.retain(|text| !text.area.intersects(cells));
    }

    /// Adds dim text in the lower right corner of `pane`.
    pub fn add_at_right(&mut self, pane: Rect, text: Arguments) {
        let start = self.text.len();
        let _ = self.text.write_fmt(text);
        let x = pane.right().saturating_sub(width(&self.text[start..]) + 1).max(pane.x);
        self.text.truncate(start);
        self.add(Position::new(x, pane.bottom() - 1), text, Ink { style: Modifier::DIM.into(), color: None });
    }

    pub fn claim(&mut self, at: Position, claim: Claim) {
        if self.area.contains(at) {
            self.claims.resize(self.area.area() as usize, Claim::Free);
            let index = self.index(at);
            self.claims[index] = self.claims[index].max(claim);
        }
    }

    /// A cell outside the area is taken.
    pub fn claim_on(&self, at: Position) -> Claim {
        match self.area.contains(at) {
            true => self.claims.get(self.index(at)).copied().unwrap_or(Claim::Free),
            false => Claim::Taken,
        }
    }

    fn index(&self, at: Position) -> usize {
        usize::from(at.y - self.area.y) * usize::from(self.area.width) + usize::from(at.x - self.area.x)
    }

    /// The cells of each box.
    #[cfg(feature = "pixels")]
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.boxes.iter().map(|text| text.area)
    }

    /// Call it before the picture is written.
    pub fn note_blanks(&mut self, writer: &Writer, buffer: &Buffer) {
        for text in &mut self.boxes {
            let mut blank = buffer[text.area.as_position()].clone();
            writer.clear(&mut blank);
            text.blank = (blank.fg, blank.bg);
        }
    }

    /// `picture` gives the colour that the scene fills a cell with.
    pub fn write(&self, paper: Paper, picture: &dyn Fn(Position) -> Option<Rgb>, buffer: &mut Buffer) {
        for text in &self.boxes {
            self.write_box(text, paper, mean_color(text.area, picture, paper.backdrop()), buffer);
        }
    }

    fn write_box(&self, text: &TextBox, paper: Paper, picture: Option<Rgb>, buffer: &mut Buffer) {
        let TextBox { area, ink, role, blank: (fg, bg), .. } = *text;
        let runs = &self.runs[text.runs.clone()];
        let ink_of = |style: Style| Ink { style: ink.style.patch(style), ..ink };
        let plate =
            picture.map(|picture| runs.iter().fold(picture, |plate, run| paper.plate(plate, ink_of(run.style), role)));
        let style_of = |ink: Ink| {
            let has_own_background = ink.style.bg.is_some() || ink.style.add_modifier.contains(Modifier::REVERSED);
            let (letters, background) = match has_own_background {
                true => (ink.wanted().or(paper.default_ink), ink.style.bg),
                false => (paper.letters(ink, plate, role), plate.map(Color::from)),
            };
            ink.style.fg(paper.matched(letters.unwrap_or(fg))).bg(paper.matched(background.unwrap_or(bg)))
        };
        let whole = style_of(ink);
        for at in area.positions() {
            buffer[at].reset();
            buffer[at].set_style(whole);
        }
        for run in runs.iter().filter(|run| area.contains(run.at)) {
            let style = if run.style == Style::new() { whole } else { style_of(ink_of(run.style)) };
            let room = area.right() - run.at.x;
            buffer.set_stringn(run.at.x, run.at.y, &self.text[run.text.clone()], room.into(), style);
        }
    }
}

/// `None` if the scene fills none of the cells.
fn mean_color(cells: Rect, picture: &dyn Fn(Position) -> Option<Rgb>, backdrop: Rgb) -> Option<Rgb> {
    let mut sum = Vec3::ZERO;
    let mut is_over_the_scene = false;
    for color in cells.positions().map(picture) {
        sum += color.unwrap_or(backdrop).levels();
        is_over_the_scene |= color.is_some();
    }
    is_over_the_scene.then(|| Rgb::from_levels(sum / cells.area() as f32))
}
