//! Draws the calibration pane.

use std::f32::consts::TAU;
use std::time::Duration;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect, Size};
use ratatui_core::style::Stylize;
use ratatui_core::text::{Line, Span, Text};
use ratatui_core::widgets::Widget;

use super::CalibrationPane;
use super::entry::Entry;
use super::layout::Areas;
use crate::camera::{Preset, Projection};
use crate::cells::write::Writer;
use crate::color::Rgb;
use crate::material::Material;
use crate::material::texture::Texture;
use crate::mesh::Mesh;
use crate::model::Model;
use crate::screen::{Glyphs, Screen, Seams};
use crate::viewport::Viewport3D;

const BLUE: Rgb = Rgb(74, 144, 226);
const ORANGE: Rgb = Rgb(232, 150, 64);
/// A figure of size 2 fills this share of its pane's height, whatever the aspect.
const FILL: f32 = 0.97;

/// The viewports inside the pane.
#[derive(Debug)]
pub(super) struct Figures {
    shapes: [Viewport3D; 3],
    samples: [Viewport3D; crate::calibration::GLYPH_SETS.len()],
    pub pixel_sample: Viewport3D,
    sample_areas: Vec<(Rect, Glyphs)>,
    /// The square in whole cells, which a ruler can measure exactly.
    pub ruler: Size,
}

impl Figures {
    pub fn new() -> Self {
        let figure = |model: Model| {
            let mut view = Viewport3D::new().with_model(model);
            let camera = view.camera_mut().set_projection(Projection::Orthographic).set_preset(Preset::Front);
            camera.set_distance(1.0 / (FILL * (camera.fov() / 2.0).tan()));
            view
        };
        let flat = |mesh: Mesh, color: Rgb| figure(Model::new(mesh, Material::new(color).with_unlit(true)));
        let mut globe = figure(globe()).with_spin(0.6);
        globe.camera_mut().set_angles(0.0, 0.4);
        let sample = || {
            let mut view = Viewport3D::new().with_model(Model::new(Mesh::torus(1.0, 0.42), Material::new(BLUE)));
            view.camera_mut().set_angles(0.0, 0.75);
            view
        };
        Self {
            shapes: [flat(disc(), BLUE), flat(Mesh::cube(2.0), ORANGE), globe],
            samples: std::array::from_fn(|_| sample()),
            pixel_sample: sample(),
            sample_areas: Vec::new(),
            ruler: Size::new(2, 1),
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.shapes[2].advance(elapsed);
    }

    pub fn sample_at(&self, cell: Position) -> Option<Glyphs> {
        self.sample_areas.iter().find(|(area, _)| area.contains(cell)).map(|&(_, glyphs)| glyphs)
    }
}

fn disc() -> Mesh {
    const SIDES: u32 = 120;
    let rim: Vec<[f32; 3]> =
        (0..SIDES).map(|step| glam::Vec2::from_angle(step as f32 * TAU / SIDES as f32).extend(0.0).into()).collect();
    let fan: Vec<[u32; 3]> = (2..SIDES).map(|corner| [0, corner - 1, corner]).collect();
    Mesh::new(&rim, &fan).unwrap_or_else(|_| Mesh::sphere(1.0))
}

/// A beach ball, so that its turning shows.
fn globe() -> Model {
    let stripes: Vec<[u8; 4]> =
        (0..256).map(|x| [BLUE, Rgb(236, 232, 224), ORANGE, Rgb(236, 232, 224)][x / 32 % 4].opaque()).collect();
    let material =
        Texture::from_rgba(256, 1, stripes.as_flattened()).map(|texture| Material::default().with_texture(texture));
    Model::new(Mesh::sphere(1.0), material.unwrap_or_default())
}

impl Widget for &mut CalibrationPane {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let areas = Areas::new(area.intersection(buffer.area));
        // A viewport leaves what it does not cover, and that may be an earlier sample.
        area.intersection(buffer.area).positions().for_each(|at| _ = buffer[at].set_symbol(" "));
        let heading = match self.entry {
            Some(Entry::Ruler(_)) => "Measure the square on the glass",
            _ if area.width < 60 => "Make the circle round",
            _ => "Adjust until the circle is round and the square is square",
        };
        Line::from(heading).bold().centered().render(areas.heading, buffer);
        self.draw_figures(&areas, buffer);
        self.value_line(area.width).centered().render(areas.value, buffer);
        self.draw_samples(&areas, buffer);
        self.key_lines(areas.keys).centered().render(areas.keys, buffer);
    }
}

impl CalibrationPane {
    fn draw_figures(&mut self, areas: &Areas, buffer: &mut Buffer) {
        // A set that the font lacks would hide the very figures that are being judged.
        let plain = match self.detected.glyphs {
            glyphs @ (Glyphs::Ascii | Glyphs::Half) => glyphs,
            _ if self.has_wide_blocks => Glyphs::Braille,
            _ => Glyphs::Blocks,
        };
        let screen = self.screen.with_glyphs(plain);
        let square = areas.figures[1];
        let columns = (f32::from(square.height) * screen.cell_aspect().height_over_width()).round() as u16;
        self.figures.ruler = Size::new(columns.min(square.width), square.height);
        for (number, (view, area)) in self.figures.shapes.iter_mut().zip(areas.figures).enumerate() {
            if number == 1 && matches!(self.entry, Some(Entry::Ruler(_))) {
                draw_ruler_square(&screen, square, self.figures.ruler, buffer);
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

    fn draw_samples(&mut self, areas: &Areas, buffer: &mut Buffer) {
        let choices = self.choices();
        let row = areas.names;
        let count = choices.clone().count() as u16;
        let width = (row.width / count).min(areas.samples.height.max(3) * 4);
        self.figures.sample_areas.clear();
        if width < 8 {
            return Line::from(vec!["Glyphs ".into(), self.screen.glyphs().name().bold()])
                .centered()
                .render(row, buffer);
        }
        let left = row.x + (row.width - width * count) / 2;
        for (number, glyphs) in (0..).zip(choices) {
            let picture = Rect { x: left + number * width, width, ..areas.samples };
            let in_cells = self.figures.samples.get_mut(usize::from(number)).filter(|_| glyphs != Glyphs::Pixels);
            let view = in_cells.unwrap_or(&mut self.figures.pixel_sample);
            view.set_screen(self.screen.with_glyphs(glyphs));
            view.render(Rect { x: picture.x + 1, width: width - 2, ..picture }, buffer);
            let name = Span::from(if width > 8 { format!(" {glyphs} ") } else { glyphs.to_string() });
            let below = Rect { y: row.y, height: row.height, ..picture };
            Line::from(if glyphs == self.screen.glyphs() { name.reversed() } else { name })
                .centered()
                .render(below, buffer);
            self.figures.sample_areas.push((picture.union(below), glyphs));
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
        buffer[at].set_symbol(" ").set_style(ratatui_core::style::Style::new().fg(color).reversed());
    }
}
