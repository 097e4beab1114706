//! The key to a model's colours, as a widget.

use std::borrow::Cow;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::Modifier;
use ratatui_core::widgets::Widget;

use super::color_bar::{Canvas, LYING_ROWS};
use crate::basics::text::width;
use crate::color::Rgb;
use crate::color::map::ColorMap;
use crate::model::Model;
use crate::model::attribute::Category;
use crate::model::coloring::{ColorKey, ColorScale};
use crate::plot::axis::Axis;
use crate::plot::axis::scale::Scale;
use crate::plot::axis::ticks::Ruler;
use crate::plot::datum::Span;
use crate::raster::options::{Look, Shading};
use crate::screen::Screen;
use crate::viewport::Viewport3D;

/// A swatch and the blank after it.
const SWATCH: u16 = 3;
const GAP: u16 = 2;

/// Says what a model's colours stand for: a colour bar, or a swatch for each kind. It goes below the picture.
///
/// ```
/// # use ratatui::prelude::*;
/// # use ratatui_viewport3d::{ColorLegend, ColorMap, Mesh, Model, Up, Viewport3D};
/// # let (area, buffer) = (Rect::new(0, 0, 60, 20), &mut Buffer::empty(Rect::new(0, 0, 60, 20)));
/// let model = Model::from(Mesh::sphere(1.0)).colored_by_height(Up::Y, ColorMap::viridis)?;
/// let mut view = Viewport3D::new().with_model(model.clone());
///
/// let legend = ColorLegend::new(&model, &view);
/// let rows = [Constraint::Fill(1), Constraint::Length(legend.height(area.width))];
/// let [picture, below] = Layout::vertical(rows).areas(area);
/// view.render(picture, buffer);
/// legend.render(below, buffer);
/// # Ok::<(), ratatui_viewport3d::MeshError>(())
/// ```
#[derive(Debug, Clone)]
pub struct ColorLegend<'a> {
    key: Option<Cow<'a, ColorKey>>,
    screen: Screen,
    background: Option<Rgb>,
}

impl<'a> ColorLegend<'a> {
    /// The legend of a toolpath, or of what [`Model::colored_by`] or [`Model::colored_by_height`] made,
    /// in the glyphs and colours of `view`. That of any other model is empty, and so it is while the view does not
    /// show those colours, as with the clay look.
    #[must_use]
    pub fn new(model: &'a Model, view: &Viewport3D) -> Self {
        Self {
            key: model.data().color_key.as_ref().filter(|_| shows_colors(model, view)).map(Cow::Borrowed),
            screen: view.screen(),
            background: view.background(),
        }
    }

    /// The colour bar of a map that the app applies itself, as to the [parts of a machine](crate::Scene::set_part_color).
    #[must_use]
    pub fn of_map(title: &str, map: &ColorMap, view: &Viewport3D) -> Self {
        let key =
            ColorKey { title: title.to_owned(), scale: ColorScale::Ramp { map: map.clone(), offset: 0.0 }, up: None };
        Self { key: Some(Cow::Owned(key)), screen: view.screen(), background: view.background() }
    }

    /// The rows that it needs in this many columns; 0 if it is empty.
    #[must_use]
    pub fn height(&self, columns: u16) -> u16 {
        match self.key.as_deref() {
            None => 0,
            Some(ColorKey { scale: ColorScale::Ramp { .. }, .. }) => LYING_ROWS,
            Some(ColorKey { title, scale: ColorScale::Categories(categories), .. }) => {
                places(title, categories, columns).last().map_or(0, |place| place.y + 1)
            }
        }
    }
}

fn shows_colors(model: &Model, view: &Viewport3D) -> bool {
    let mut geometries = model.data().parts.iter().map(|part| &part.mesh.data().geometry);
    match view.shading() {
        Shading::Smooth | Shading::Flat => matches!(view.look(), Look::Studio | Look::Toon),
        Shading::Unlit => true,
        Shading::Normals => false,
        // A surface's ramp is a texture, which neither its vertices nor its edges take.
        Shading::Points => geometries.all(|geometry| geometry.vertices.uvs.is_empty()),
        Shading::Wireframe => geometries.all(|geometry| {
            geometry.triangles.is_empty() || geometry.vertices.uvs.is_empty() && geometry.vertices.colors.is_empty()
        }),
    }
}

/// Where each category starts, in rows that begin after the title.
fn places(title: &str, categories: &[Category], columns: u16) -> impl Iterator<Item = Position> {
    categories.iter().scan(Position::new(width(title).saturating_add(GAP), 0), move |next, category| {
        let entry = width(&category.name).saturating_add(SWATCH);
        let place = if next.x.saturating_add(entry) > columns { Position::new(0, next.y + 1) } else { *next };
        *next = Position::new(place.x.saturating_add(entry).saturating_add(GAP), place.y);
        Some(place)
    })
}

impl Widget for ColorLegend<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        (&self).render(area, buffer);
    }
}

impl Widget for &ColorLegend<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        let Some(ColorKey { title, scale, .. }) = self.key.as_deref().filter(|_| !area.is_empty()) else { return };
        let mut canvas = Canvas::cleared(self.screen, self.background, area, buffer);
        match scale {
            ColorScale::Ramp { map, offset } => {
                let [start, end] = [*map.range().start(), *map.range().end()].map(|end| offset + f64::from(end));
                let axis = Axis::new(title).with_range(start..=end);
                let unit = map.clone().over(0.0..=1.0);
                let ruler = Ruler { axis: &axis, scale: &Scale::new(&axis, Span::EMPTY, 0.0) };
                canvas
                    .draw_lying_bar(ruler, area, |canvas, cell, share| canvas.fill(cell, [unit.color(share); 2], area));
            }
            ColorScale::Categories(categories) => {
                canvas.write(area.as_position(), title, canvas.text.patch(Modifier::BOLD), area);
                for (category, place) in categories.iter().zip(places(title, categories, area.width)) {
                    let cell = |column: u16| {
                        Position::new(area.x.saturating_add(place.x + column), area.y.saturating_add(place.y))
                    };
                    (0..SWATCH - 1).for_each(|column| canvas.fill(cell(column), [category.color; 2], area));
                    canvas.write(cell(SWATCH), &category.name, canvas.text, area);
                }
            }
        }
    }
}
