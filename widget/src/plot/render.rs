//! One frame of a chart: its legend, then its series in a viewport, with the walls around them.

use glam::DVec3;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use ratatui_core::widgets::Widget;

use super::axis::scale::is_inside;
use super::axis::ticks::Ruler;
use super::hit::{Mark, PlotHit};
use super::legend::Legend;
use super::legend::color_bar::Canvas;
use super::mapping::Mapping;
use super::paint::Theme;
use super::series::{Kind, Series};
use super::tooltip::Readout;
use super::walls::Walls;
use super::walls::outline::Outline;
use super::{HOME, Plot3D, shapes, symbols};
use crate::basics::text::width;
use crate::bounds::Bounds;
use crate::scene::Scene;
use crate::scene::label::{Label, WhenHidden};
use crate::scene::object::{Object, ObjectId};
use crate::scene::pose::Pose;
use crate::screen::Glyphs;
use crate::viewport::Viewport3D;
use crate::viewport::content::Content;
use crate::viewport::render::InBlock;
use crate::viewport::text::ink::Ink;
use crate::viewport::tooltip::Tooltip;

/// The height of the box over its width. Within this, it follows the pane.
const HEIGHTS: (f64, f64) = (0.55, 1.0);

/// The scene that was made from the series.
#[derive(Default)]
pub(super) struct Stage {
    scene: Scene,
    /// For each series, its object and what its first datum was.
    pub objects: Vec<(ObjectId, Mark)>,
    /// `None` once the chart has changed.
    pub mapping: Option<Mapping>,
    /// Of the box.
    size: Option<DVec3>,
    /// That of the viewport's own scene, whose objects are copied in.
    added_revision: u64,
    tooltip: Option<Tooltip>,
}

impl Stage {
    fn content<'a>(&'a self, view: &'a Viewport3D) -> Content<'a> {
        Content { scene: &self.scene, tooltip: self.tooltip.as_ref(), ..view.content() }
    }
}

impl Widget for &Plot3D {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.draw(self.view.draw_blocks(None, area, buffer), buffer);
    }
}

impl Widget for InBlock<'_, &Plot3D> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let chart = self.widget;
        chart.draw(chart.view.draw_blocks(Some(&self.block), area, buffer), buffer);
    }
}

impl Plot3D {
    fn draw(&self, mut area: Rect, buffer: &mut Buffer) {
        let view = &self.view;
        view.show();
        let stage = &mut *self.stage.lock();
        let settings = view.content().settings;
        let theme = self.theme();
        let swatches = view.swatches();
        let mapping = stage.mapping.take().filter(|mapping| mapping.theme == theme).unwrap_or_else(|| {
            stage.size = None;
            Mapping::new(&self.series, &self.axes, self.zoom, theme)
        });
        area.intersection(buffer.area).positions().for_each(|at| swatches.clear(&mut buffer[at]));
        // The terminal's own text colour may not show on a background.
        let ink = Ink { style: Style::new(), color: view.background().map(|_| theme.ink(1.0)) };
        if self.has_legend && !area.is_empty() {
            let text = Style { fg: ink.color.map(|color| swatches.color(color)), ..ink.style };
            let mut legend =
                Legend { series: &self.series, mapping: &mapping, canvas: Canvas { swatches, text, buffer } };
            area = legend.draw_names(area);
            area = legend.draw_bars(area, |cells| settings.shape_of(cells));
        }

        let rulers = self.rulers(&mapping);
        let pane = within_margins(area, rulers, view.screen().glyphs());
        let size = self.proportions.unwrap_or_else(|| size_for(settings.shape_of(pane)));
        if stage.size.replace(size) != Some(size) || stage.added_revision != view.scene().revision() {
            self.fill(stage, &mapping, size);
        }
        let lens = view.keep_fitted_to(Bounds { min: DVec3::ZERO, max: size }, pane);
        let outline = lens.map(|lens| Outline::new(lens, pane, size));
        let walls = outline.as_ref().map(|outline| Walls::new(outline, rulers, area, theme, ink));
        let (guides, captions) = walls.map(Walls::into_parts).unwrap_or_default();
        let readout = |hit: PlotHit| Readout { hit, series: &self.series[hit.series], mapping: &mapping, rulers };
        let pointed_at = self.hovered().or(self.selected()).filter(|_| self.has_tooltip);
        stage.tooltip = pointed_at.map(|hit| readout(hit).tooltip(size, area));
        let content = Content { guides: &guides, captions: &captions, ..stage.content(view) };
        view.pane(0).draw(content, pane, area, buffer);
        if theme.is_colorless() {
            symbols::draw(&self.series, &mapping, size, view, buffer);
        }
        stage.mapping = Some(mapping);
    }
}

impl Widget for &mut Plot3D {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        (&*self).render(area, buffer);
    }
}

/// # Drawing
impl Plot3D {
    /// Whether the next frame may differ from the last, [as for a viewport](crate::Viewport3D::needs_redraw).
    #[must_use]
    pub fn needs_redraw(&self) -> bool {
        let stage = self.stage.lock();
        let has_changed = stage.mapping.is_none() || stage.added_revision != self.view.scene().revision();
        has_changed && !self.view.is_hidden() || self.view.is_stale(stage.content(&self.view))
    }

    pub(super) fn theme(&self) -> Theme {
        Theme {
            backdrop: self.view.content().settings.raster_options().backdrop,
            depth: self.view.screen().color_depth(),
        }
    }

    pub(super) fn rulers<'a>(&'a self, mapping: &'a Mapping) -> [Ruler<'a>; 3] {
        std::array::from_fn(|axis| Ruler { axis: &self.axes[axis], scale: &mapping.scales.0[axis] })
    }

    fn fill(&self, Stage { scene, objects, added_revision, .. }: &mut Stage, mapping: &Mapping, size: DVec3) {
        *added_revision = self.view.scene().revision();
        scene.copy_from(self.view.scene(), mapping.scales.pose_of_levels(size));
        objects.clear();
        for (number, (series, paint)) in self.series.iter().zip(&mapping.paints).enumerate() {
            let object = shapes::object(series, number, &mapping.scales, paint, &mapping.slots);
            let object = if mapping.theme.is_colorless() { without_color(object, series, mapping) } else { object };
            let id = scene.add(object.with_pose(Pose::default().with_scale(size.as_vec3())));
            objects.push((id, Mark::first_of(series, number)));
        }
    }
}

/// Lines are named where they end, and points make way for their symbols.
fn without_color(object: Object, series: &Series, mapping: &Mapping) -> Object {
    let places = series.data.iter().map(|&datum| mapping.scales.place(datum));
    match series.kind {
        Kind::Scatter => object.with_point_size(1.0),
        Kind::Line if !series.name().is_empty() => match places.rev().find(|&place| is_inside(place)) {
            Some(end) => {
                object.with_label(Label::new(series.name()).with_anchor(end).with_when_hidden(WhenHidden::Show))
            }
            None => object,
        },
        _ => object,
    }
}

/// Leaves room for the ticks and the titles. The fit leaves some more, except when a corner is nearest.
fn within_margins(area: Rect, rulers: [Ruler; 3], glyphs: Glyphs) -> Rect {
    /// The margins only ever grow by whole steps of this many columns, so that live ticks seldom move the box.
    const STEP: u16 = 3;
    /// Ticks are seldom more, and so seldom longer than these.
    const TICKS: usize = 6;
    let [x, y, z] =
        rulers.map(|ruler| ruler.ticks(TICKS, |_| true).iter().map(|tick| width(&tick.text)).max().unwrap_or(0));
    let columns = |text: u16| (text.min(area.width / 5) + 1).next_multiple_of(STEP).min(area.width / 4);
    let left = columns(z);
    let right = columns(x.max(y));
    let top = u16::from(area.height > 20);
    // A sixel image would lose the screen's last row, and then not match its ticks.
    let bottom = (area.height / 8).clamp(u16::from(glyphs == Glyphs::Pixels && area.height > 1), 2);
    Rect::new(area.x + left, area.y + top, area.width - left - right, area.height - top - bottom)
}

/// The box that best fills a pane of this shape, as it turns at the first pitch.
fn size_for(shape: f64) -> DVec3 {
    let (sine, cosine) = HOME.1.sin_cos();
    let diagonal = std::f64::consts::SQRT_2;
    DVec3::new(1.0, 1.0, ((diagonal / shape - diagonal * sine) / cosine).max(HEIGHTS.0).min(HEIGHTS.1))
}
