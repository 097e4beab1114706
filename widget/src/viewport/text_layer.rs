//! Runs of text over the picture: which cells they take, and how they are written.

use std::fmt::{Arguments, Write as _};
use std::ops::Range;

use ratatui_core::buffer::{Buffer, CellDiffOption};
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Color, Modifier, Style};

use crate::basics::text::width;
use crate::cells::write::Writer;
use crate::color::{OptionalColor, Rgb};

/// Text with less contrast than this on the picture turns black or white. It is the least that WCAG asks of large text.
const LEAST_CONTRAST: f32 = 3.0;

/// How a run of text looks.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Ink {
    pub style: Style,
    /// Matched to the terminal's palette when written.
    pub color: Option<Rgb>,
}

/// Text whose place is settled.
#[derive(Debug, Clone)]
pub(crate) struct Caption {
    pub at: Position,
    pub text: String,
    pub ink: Ink,
}

#[derive(Debug)]
struct TextRun {
    area: Rect,
    text: Range<usize>,
    ink: Ink,
    /// The colours that its first cell would have without the scene.
    blank: (Color, Color),
}

/// What a cell is used for. Later ones give way to less.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    Free,
    /// A label that has not been placed yet points here.
    Wanted,
    Taken,
}

/// All runs share one string, so that laying them out allocates nothing.
#[derive(Debug, Default)]
pub(super) struct TextLayer {
    area: Rect,
    runs: Vec<TextRun>,
    text: String,
    /// For each cell of `area`; empty until one is claimed.
    claims: Vec<Claim>,
}

impl TextLayer {
    /// `area` lies within the buffer.
    pub fn reset(&mut self, area: Rect) {
        self.area = area;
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
            let _ = self.text.write_fmt(text);
            let area = Rect::new(at.x, at.y, width(&self.text[start..]), 1).intersection(self.area);
            self.runs.push(TextRun { area, text: start..self.text.len(), ink, blank: Default::default() });
            area.positions().for_each(|at| self.claim(at, Claim::Taken));
        }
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

    #[cfg(feature = "pixels")]
    pub fn touches_row(&self, row: u16) -> bool {
        self.runs.iter().any(|run| run.area.y == row)
    }

    /// Call it before the picture is written.
    pub fn note_blanks(&mut self, writer: &Writer, buffer: &Buffer) {
        for run in &mut self.runs {
            let mut blank = buffer[run.area.as_position()].clone();
            writer.clear(&mut blank);
            run.blank = (blank.fg, blank.bg);
        }
    }

    /// `picture` gives the colour that the scene fills a cell with. It stays as the text's background.
    pub fn write(&self, writer: &Writer, picture: &dyn Fn(Position) -> Option<Rgb>, buffer: &mut Buffer) {
        for &TextRun { area, ref text, ink, blank: (fg, bg) } in &self.runs {
            // An image lives in the pane's first cell.
            if area.positions().any(|at| buffer[at].symbol().starts_with('\x1b')) {
                continue;
            }
            let is_under_image = |at| buffer[at].diff_option == CellDiffOption::Skip;
            let is_under_image = area.positions().any(is_under_image);
            area.positions().for_each(|at| buffer[at].reset());
            buffer.set_stringn(area.x, area.y, &self.text[text.clone()], area.width.into(), Style::new());
            let has_own_background = ink.style.bg.is_some() || ink.style.add_modifier.contains(Modifier::REVERSED);
            let own = ink.style.fg.map_or(ink.color, Color::into_rgb);
            for at in area.positions() {
                let cell = buffer[at].set_fg(ink.color.map_or(fg, |color| writer.color(color))).set_bg(bg);
                cell.set_style(ink.style);
                if let Some(Color::Rgb(red, green, blue)) = ink.style.fg {
                    cell.set_fg(writer.color(Rgb(red, green, blue)));
                }
                if let Some(behind) = picture(at).filter(|_| !has_own_background) {
                    cell.set_bg(writer.color(behind));
                    if own.is_none_or(|own| own.contrast(behind) < LEAST_CONTRAST) {
                        cell.set_fg(writer.color(behind.ink()));
                    }
                }
                if is_under_image {
                    cell.set_diff_option(CellDiffOption::AlwaysUpdate);
                }
            }
        }
    }
}
