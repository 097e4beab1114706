//! The shapes that the user judges, each in a viewport of its own.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::time::Duration;

use ratatui_core::layout::{Position, Rect, Size};

use crate::camera::{Preset, Projection};
use crate::color::Rgb;
use crate::material::Material;
use crate::material::texture::Texture;
use crate::mesh::Mesh;
use crate::model::Model;
use crate::screen::Glyphs;
use crate::viewport::Viewport3D;
use crate::viewport::compositor::Presence;

const BLUE: Rgb = Rgb(74, 144, 226);
pub(super) const ORANGE: Rgb = Rgb(232, 150, 64);
/// A figure of size 2 fills this share of its pane's height, whatever the aspect.
const FILL: f32 = 0.97;

/// The viewports inside the pane.
#[derive(Debug)]
pub(super) struct Figures {
    /// Where the pane was last drawn, without any block.
    pub area: Rect,
    pub presence: Arc<Presence>,
    pub shapes: [Viewport3D; 3],
    pub samples: [Viewport3D; crate::calibration::GLYPH_SETS.len()],
    pub pixel_sample: Viewport3D,
    pub sample_areas: Vec<(Rect, Glyphs)>,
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
            area: Rect::ZERO,
            presence: Arc::default(),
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

    pub fn shows_at(&self, cell: Position) -> bool {
        self.area.contains(cell) && !self.presence.is_hidden()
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
