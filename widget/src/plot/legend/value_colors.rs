//! A chart's colour map and colour bar, for a widget that has values but no series.

use std::sync::Arc;

use glam::Vec3;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::color_bar::Canvas;
use crate::color::map::ColorMap;
use crate::color::{Rgb, luminance};
use crate::plot::axis::Axis;
use crate::plot::axis::scale::Scale;
use crate::plot::axis::ticks::Ruler;
use crate::plot::datum::{Span, is_usable};
use crate::plot::paint::{Ramp, STEPS};
use crate::viewport::Viewport3D;

/// A darker colour would be lost on the sea.
const LEAST_LUMINANCE: f32 = 0.2;

/// An automatic range holds every value that has been added, so that a colour keeps its meaning while values change.
#[derive(Debug, Clone)]
pub(crate) struct ValueColors {
    axis: Axis,
    span: Span,
    ramp: Ramp,
}

impl ValueColors {
    /// `map` runs from 0 to 1.
    pub fn new(map: &ColorMap) -> Self {
        let axis = Axis::default();
        let color = |step: usize| lightened(map.color(step as f32 / (STEPS - 1) as f32));
        let colors = Arc::new(std::array::from_fn(color));
        let ramp = Ramp { scale: Scale::new(&axis, Span::EMPTY, 0.0), is_by_height: false, colors };
        Self { axis, span: Span::EMPTY, ramp }
    }

    pub fn set_map(&mut self, map: &ColorMap) {
        self.ramp.colors = Self::new(map).ramp.colors;
    }

    pub fn set_axis(&mut self, axis: Axis) {
        self.axis = axis;
        self.rescale();
    }

    /// Returns whether the colour bar has changed.
    pub fn add(&mut self, value: f64) -> bool {
        if !is_usable(value) {
            return false;
        }
        let is_first = self.is_empty();
        self.span.add(value);
        self.rescale() || is_first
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
        self.ruler().titled_reading(value)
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

fn lightened(color: Rgb) -> Rgb {
    let light = color.to_linear();
    let lack = LEAST_LUMINANCE - luminance(light);
    if lack > 0.0 { Rgb::from_linear(light.lerp(Vec3::ONE, lack / (1.0 - luminance(light)))) } else { color }
}
