//! The globe as a ratatui widget, above the colour bar of its values.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::{Style, Styled};
use ratatui_core::widgets::Widget;
use ratatui_widgets::block::Block;

use super::Globe;
use crate::plot::legend::color_bar::LYING_ROWS;
use crate::screen::Screen;
use crate::viewport::Viewport3D;
use crate::viewport::content::Content;
use crate::viewport::render::InBlock;
use crate::viewport::tooltip::Tooltip;

/// In fewer rows, the continents need them all.
const ROWS_FOR_A_LEGEND: u16 = 14;

impl Widget for &Globe {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.draw(self.view.draw_blocks(None, area, buffer), buffer);
    }
}

impl Widget for &mut Globe {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        (&*self).render(area, buffer);
    }
}

impl Widget for InBlock<'_, &Globe> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let globe = self.widget;
        globe.draw(globe.view.draw_blocks(Some(&self.block), area, buffer), buffer);
    }
}

/// As for a [viewport](Viewport3D): the style lies under the whole area, and text takes its foreground.
impl Styled for Globe {
    type Item = Self;

    fn style(&self) -> Style {
        Styled::style(&self.view)
    }

    fn set_style<S: Into<Style>>(self, style: S) -> Self {
        self.with_style(style)
    }
}

/// # Drawing
impl Globe {
    fn draw(&self, mut area: Rect, buffer: &mut Buffer) {
        if self.has_legend && !self.colors.is_empty() && area.height >= ROWS_FOR_A_LEGEND {
            area.height -= LYING_ROWS;
            self.colors.draw_bar(&self.view, Rect { y: area.bottom(), height: LYING_ROWS, ..area }, buffer);
        }
        self.view.show();
        self.view.pane(0).draw(self.content(self.tooltip().as_ref()), area, area, buffer);
    }

    fn content<'a>(&'a self, tooltip: Option<&'a Tooltip>) -> Content<'a> {
        let own = self.view.content();
        Content { tooltip: tooltip.or(own.tooltip), ..own }
    }

    /// Sets whether a colour bar explains the values, as it does at first. A pane of under 14 rows has none.
    #[must_use]
    pub fn with_legend(self, legend: bool) -> Self {
        Self { has_legend: legend, ..self }
    }

    /// Like [`Self::set_screen`], for chaining.
    #[must_use]
    pub fn with_screen(self, screen: Screen) -> Self {
        Self { view: self.view.with_screen(screen), ..self }
    }

    /// Sets all that depends on the terminal at once: cell aspect, glyphs and colours.
    pub fn set_screen(&mut self, screen: Screen) {
        self.view.set_screen(screen);
    }

    /// Draws inside this block.
    #[must_use]
    pub fn with_block(self, block: Block<'static>) -> Self {
        Self { view: self.view.with_block(block), ..self }
    }

    /// The globe as a widget inside a block that may borrow its titles.
    pub fn in_block<'a>(&'a self, block: Block<'a>) -> InBlock<'a, &'a Self> {
        InBlock { widget: self, block }
    }

    /// Sets the [style](Styled) of the whole area.
    #[must_use]
    pub fn with_style(self, style: impl Into<Style>) -> Self {
        Self { view: self.view.with_style(style), ..self }
    }

    /// Whether the next frame may differ from the last, [as for a viewport](Viewport3D::needs_redraw).
    #[must_use]
    pub fn needs_redraw(&self) -> bool {
        self.view.is_stale(self.content(self.tooltip().as_ref()))
    }

    /// Says that the globe is off the screen, until it is drawn again. See [`Viewport3D::hide`].
    pub fn hide(&mut self) {
        self.view.hide();
    }

    /// The viewport that draws it, with its settings and its camera.
    #[must_use]
    pub fn viewport(&self) -> &Viewport3D {
        &self.view
    }

    /// The same, to change. To add a model of your own to its scene, put it at [`Place::to_point`](super::Place::to_point).
    pub fn viewport_mut(&mut self) -> &mut Viewport3D {
        &mut self.view
    }
}
