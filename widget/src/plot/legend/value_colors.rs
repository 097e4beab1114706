//! A chart's colour map and colour bar, for a widget that has values but no series.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::color_bar::Canvas;
use crate::color::Rgb;
use crate::color::map::ColorMap;
use crate::plot::axis::Axis;
use crate::plot::axis::scale::Scale;
use crate::plot::axis::ticks::Ruler;
use crate::plot::datum::Span;
use crate::plot::paint::{Ramp, Theme};
use crate::screen::ColorDepth;
use crate::viewport::Viewport3D;

/// An automatic range holds every value that has been added, so that a colour keeps its meaning while values change.
#[derive(Debug, Clone)]
pub(crate) struct ValueColors {
    axis: Axis,
    span: Span,
    ramp: Ramp,
}

impl ValueColors {
    /// `map` runs from 0 to 1. An end that would be lost on a dark ground is left off.
    pub fn new(map: &ColorMap) -> Self {
        let axis = Axis::default();
        let scale = Scale::new(&axis, Span::EMPTY, 0.0);
        let ramp = Ramp::new(map, scale, false, Theme { backdrop: Rgb::LIKELY_BACKDROP, depth: ColorDepth::TrueColor });
        Self { axis, span: Span::EMPTY, ramp }
    }

    pub fn set_map(&mut self, map: &ColorMap) {
        self.ramp.colors = Self::new(map).ramp.colors;
    }

    pub fn set_axis(&mut self, axis: Axis) {
        self.axis = axis;
        self.rescale();
    }

    /// Returns whether other values now have other colours.
    pub fn add(&mut self, value: f64) -> bool {
        self.span.add(value);
        self.rescale()
    }

    pub fn clear(&mut self) {
        self.span = Span::EMPTY;
        self.rescale();
    }

    pub fn is_empty(&self) -> bool {
        self.span.min > self.span.max
    }

    fn rescale(&mut self) -> bool {
        let scale = Scale::new(&self.axis, self.span, 0.0);
        std::mem::replace(&mut self.ramp.scale, scale) != scale
    }

    pub fn color(&self, value: f64) -> Rgb {
        self.ramp.color(self.ramp.scale.share(value) as f32)
    }

    /// A value with the title, for a tooltip.
    pub fn reading(&self, value: f64) -> String {
        format!("{} {}", self.axis.title(), self.ruler().reading(value)).trim_start().to_owned()
    }

    pub fn draw_bar(&self, view: &Viewport3D, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        if !area.is_empty() {
            let mut canvas = Canvas::cleared(view.screen(), view.background(), area, buffer);
            canvas.draw_lying_bar(self.ruler(), area, |canvas, at, share| {
                canvas.fill(at, [self.ramp.color(share); 2], area);
            });
        }
    }

    fn ruler(&self) -> Ruler<'_> {
        Ruler { axis: &self.axis, scale: &self.ramp.scale }
    }
}
