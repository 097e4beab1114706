//! Draws the calibration pane.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Rect, Size};
use ratatui_core::style::{Style, Styled, Stylize};
use ratatui_core::text::{Line, Span, Text};
use ratatui_core::widgets::Widget;
use ratatui_widgets::block::Block;
use ratatui_widgets::clear::Clear;

use super::CalibrationPane;
use super::entry::Entry;
use super::figures::{Figures, ORANGE};
use super::layout::{Areas, PREFERRED_SIZE};
use crate::cells::write::Writer;
use crate::screen::{Glyphs, Screen, Seams};
use crate::viewport::render::{InBlock, draw_surroundings};

impl Widget for &CalibrationPane {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.in_block(Block::new()).render(area, buffer);
    }
}

impl Widget for &mut CalibrationPane {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        (&*self).render(area, buffer);
    }
}

impl Widget for InBlock<'_, &CalibrationPane> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let pane = self.widget;
        let area = area.intersection(buffer.area);
        let covers_text = area.positions().any(|at| buffer[at].symbol() != " ");
        Clear.render(area, buffer);
        let inner = draw_surroundings(pane.style, [Some(&self.block), pane.block.as_ref()], area, buffer);
        pane.draw(inner, covers_text, buffer);
    }
}

/// The style lies under the whole area.
impl Styled for CalibrationPane {
    type Item = Self;

    fn style(&self) -> Style {
        self.style
    }

    fn set_style<S: Into<Style>>(self, style: S) -> Self {
        self.with_style(style)
    }
}

/// # Drawing
impl CalibrationPane {
    /// Draws inside this block.
    #[must_use]
    pub fn with_block(self, block: Block<'static>) -> Self {
        Self { block: Some(block), ..self }
    }

    /// The pane as a widget inside a block that may borrow its titles.
    pub fn in_block<'a>(&'a self, block: Block<'a>) -> InBlock<'a, &'a Self> {
        InBlock { widget: self, block }
    }

    /// Sets the [style](Styled) of the whole area.
    #[must_use]
    pub fn with_style(self, style: impl Into<Style>) -> Self {
        Self { style: style.into(), ..self }
    }

    /// The cells in which it shows everything, with [its block](Self::with_block). In fewer it leaves out the pictures of
    /// the glyph sets, and then the sphere.
    #[must_use]
    pub fn preferred_size(&self) -> Size {
        let outer = Rect::new(0, 0, u16::MAX, u16::MAX);
        let inner = self.block.as_ref().map_or(outer, |block| block.inner(outer));
        Size::new(
            PREFERRED_SIZE.width.saturating_add(outer.width - inner.width),
            PREFERRED_SIZE.height.saturating_add(outer.height - inner.height),
        )
    }

    fn draw(&self, area: Rect, covers_text: bool, buffer: &mut Buffer) {
        let figures = &mut *self.figures.lock();
        let is_erasing = std::mem::replace(&mut figures.area, area) != area && covers_text;
        figures.presence.note_drawn();
        let painted = buffer.cell(area.as_position()).map(|cell| cell.bg).unwrap_or_default();
        let views = figures.shapes.iter_mut().chain(&mut figures.samples).chain([&mut figures.pixel_sample]);
        views.for_each(|view| view.set_backdrop(painted));
        let areas = Areas::new(area);
        let heading = match self.entry {
            Some(Entry::Ruler(_)) => "Measure the square on the glass",
            _ if area.width < 60 => "Make the circle round",
            _ => "Adjust until the circle is round and the square is square",
        };
        Line::from(heading).bold().centered().render(areas.heading, buffer);
        self.draw_figures(figures, &areas, buffer);
        self.value_line(area.width).centered().render(areas.value, buffer);
        self.draw_samples(figures, &areas, is_erasing, buffer);
        self.key_lines(areas.keys).centered().render(areas.keys, buffer);
    }

    fn draw_figures(&self, figures: &mut Figures, areas: &Areas, buffer: &mut Buffer) {
        // A set that the font lacks would hide the very figures that are being judged.
        let plain = match self.detected.glyphs {
            glyphs @ (Glyphs::Ascii | Glyphs::Half) => glyphs,
            _ if self.has_wide_blocks => Glyphs::Braille,
            _ => Glyphs::Blocks,
        };
        let screen = self.screen.with_glyphs(plain);
        let square = areas.figures[1];
        let columns = (f32::from(square.height) * screen.cell_aspect().height_over_width()).round() as u16;
        figures.ruler = Size::new(columns.min(square.width), square.height);
        for (number, (view, area)) in figures.shapes.iter_mut().zip(areas.figures).enumerate() {
            if number == 1 && matches!(self.entry, Some(Entry::Ruler(_))) {
                draw_ruler_square(&screen, square, figures.ruler, buffer);
            } else {
                view.set_screen(screen);
                view.render(area, buffer);
            }
        }
    }

    fn value_line(&self, width: u16) -> Line<'_> {
        match (&self.entry, self.complaint) {
            (_, Some(complaint)) => Line::from(complaint).bold(),
            (Some(entry), None) => Line::from(vec![entry.prompt().0.into(), entry.prompt().1.bold(), " ".reversed()]),
            (None, None) => Line::from(vec![
                "Cell aspect ".into(),
                format!("◂ {:.3} ▸", self.screen.cell_aspect()).bold(),
                format!("  detected {:.3}", self.detected.cell_aspect).dim(),
                self.blocks_remark(width).into(),
            ]),
        }
    }

    fn blocks_remark(&self, width: u16) -> String {
        match (self.has_wide_blocks, self.screen.seams()) {
            _ if width < 60 => String::new(),
            (true, _) => "   Blocks are too wide".into(),
            (false, Seams::None) => "   Hairlines? Press s".into(),
            (false, seams) => format!("   Seams {seams} hidden"),
        }
    }

    /// A terminal that does not know the newest glyphs gives them no width, and leaves what their cells held. So they wait
    /// for one frame if that `is_erasing` other text.
    fn draw_samples(&self, figures: &mut Figures, areas: &Areas, is_erasing: bool, buffer: &mut Buffer) {
        let choices = self.choices();
        let row = areas.names;
        let count = choices.clone().count() as u16;
        let width = (row.width / count).min(areas.samples.height.max(3) * 4);
        figures.sample_areas.clear();
        if width < 8 {
            return Line::from(vec!["Glyphs ".into(), self.screen.glyphs().name().bold()])
                .centered()
                .render(row, buffer);
        }
        let left = row.x + (row.width - width * count) / 2;
        for (number, glyphs) in (0..).zip(choices) {
            let picture = Rect { x: left + number * width, width, ..areas.samples };
            let in_cells = figures.samples.get_mut(usize::from(number)).filter(|_| glyphs != Glyphs::Pixels);
            let view = in_cells.unwrap_or(&mut figures.pixel_sample);
            view.set_screen(self.screen.with_glyphs(glyphs));
            if !(is_erasing && matches!(glyphs, Glyphs::Sextant | Glyphs::Octant)) {
                view.render(Rect { x: picture.x + 1, width: width - 2, ..picture }, buffer);
            }
            let name = Span::from(if width > 8 { format!(" {glyphs} ") } else { glyphs.to_string() });
            let below = Rect { y: row.y, height: row.height, ..picture };
            Line::from(if glyphs == self.screen.glyphs() { name.reversed() } else { name })
                .centered()
                .render(below, buffer);
            figures.sample_areas.push((picture.union(below), glyphs));
        }
    }

    fn key_lines(&self, area: Rect) -> Text<'static> {
        let keys: &[(&str, &str)] = match self.entry {
            Some(_) => &[("Enter", "apply"), ("Esc", "back")],
            None if area.width < 56 => &[
                ("←→↑↓", "adjust"),
                ("m", "ruler"),
                ("r", "reset"),
                ("s", "seams"),
                ("Tab", "glyphs"),
                ("Enter", "save"),
                ("Esc", "cancel"),
            ],
            None => &[
                ("←→", "fine"),
                ("↑↓", "coarse"),
                ("0-9", "type"),
                ("m", "ruler"),
                ("Tab", "glyphs"),
                ("s", "seams"),
                ("r", "reset"),
                ("Enter", "save"),
                ("Esc", "cancel"),
            ],
        };
        let line = |keys: &[(&'static str, &str)]| {
            keys.iter().flat_map(|&(key, action)| [key.bold(), format!(" {action}  ").dim()]).collect::<Line>()
        };
        keys.chunks(keys.len().div_ceil(usize::from(area.height.max(1)))).map(line).collect()
    }
}

/// Whole cells, so that its true size is known whatever the font does with blocks.
fn draw_ruler_square(screen: &Screen, area: Rect, size: Size, buffer: &mut Buffer) {
    let color = Writer::new(screen, None).color(ORANGE);
    for at in Rect::new(area.x + (area.width - size.width) / 2, area.y, size.width, size.height).positions() {
        buffer[at].set_symbol(" ").set_style(Style::new().fg(color).reversed());
    }
}
