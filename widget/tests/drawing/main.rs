//! The widgets, through their public interface.

mod bad_input;
mod calibration;
mod caliper;
mod camera;
mod charts;
mod embedding;
mod framing;
#[cfg(feature = "globe")]
mod globe;
mod golden;
mod measures;
mod objects;
#[path = "../support/paint.rs"]
mod paint;
mod picking;
mod picture;
#[cfg(feature = "backend")]
#[path = "../support/replay.rs"]
mod replay;
mod widgets;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Widget;
use ratatui_viewport3d::camera::{Preset, Projection};
use ratatui_viewport3d::{Image, Material, Mesh, Model, Quality, Rgb, Viewport3D};

fn draw(view: &mut Viewport3D, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    view.render(buffer.area, &mut buffer);
    buffer
}

/// Draws with a pool of its own, because on one core the global pool has one thread.
#[cfg(feature = "threads")]
fn draw_on_threads(threads: usize, view: Viewport3D, width: u16, height: u16) -> Buffer {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| draw(&mut view.with_parallel(true), width, height))
}

fn touched(buffer: &Buffer) -> Vec<Position> {
    buffer.area.positions().filter(|&at| buffer[at] != ratatui::buffer::Cell::EMPTY).collect()
}

/// The cell in which some text of one column for each character starts.
fn find(wanted: &str, buffer: &Buffer) -> Option<Position> {
    let rest_of_row =
        |at: Position| (at.x..buffer.area.right()).map(|x| buffer[(x, at.y)].symbol()).collect::<String>();
    buffer.area.positions().find(|&at| rest_of_row(at).starts_with(wanted))
}

fn text(buffer: &Buffer) -> String {
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

/// The width and height of what is painted, in cells.
fn painted_size(buffer: &Buffer) -> [f32; 2] {
    let (mut min, mut max) = ([usize::MAX; 2], [0; 2]);
    for at in touched(buffer) {
        for (pixel, _) in paint::pixels(&buffer[at]).enumerate().filter(|(_, color)| color.is_some()) {
            let place = [usize::from(at.x) * 8 + pixel % 8, usize::from(at.y) * paint::CELL[1] + pixel / 8];
            min = [0, 1].map(|axis| min[axis].min(place[axis]));
            max = [0, 1].map(|axis| max[axis].max(place[axis] + 1));
        }
    }
    [0, 1].map(|axis| max[axis].saturating_sub(min[axis]) as f32 / paint::CELL[axis] as f32)
}

fn unlit(mesh: Mesh, color: Rgb) -> Model {
    Model::new(mesh, Material::new(color).with_unlit(true))
}

/// Looks at the origin from the front, without perspective, and shows -1 to 1 from bottom to top.
fn head_on() -> Viewport3D {
    let mut view = Viewport3D::new();
    let camera = view.camera_mut().set_preset(Preset::Front).set_projection(Projection::Orthographic);
    camera.set_fov(90f32.to_radians()).set_target([0.0; 3]).set_distance(1.0);
    view
}

fn pixel(image: &Image, x: u32, y: u32) -> [u8; 4] {
    image.rgba.as_chunks().0[(y * image.width + x) as usize]
}

/// The pixel at a place of a square picture, from -1 to 1 with y up. In [`head_on`] those are the world's units.
fn pixel_at(image: &Image, [x, y]: [f32; 2]) -> [u8; 4] {
    pixel(image, ((x + 1.0) / 2.0 * image.width as f32) as u32, ((1.0 - y) / 2.0 * image.height as f32) as u32)
}

/// The share of an image that is covered.
fn coverage(image: &Image) -> f32 {
    let pixels = image.rgba.as_chunks::<4>().0;
    pixels.iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum::<f32>() / pixels.len() as f32
}

/// Positions and triangles of a profile of radii and z, turned about the z axis.
fn lathe_parts(profile: &[[f32; 2]]) -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    const SIDES: u32 = 48;
    let ring = |&[radius, z]: &[f32; 2]| {
        (0..SIDES)
            .map(move |side| (side as f32 * std::f32::consts::TAU / SIDES as f32).sin_cos())
            .map(move |(sine, cosine)| [radius * cosine, radius * sine, z])
    };
    let quad = |vertex: u32| {
        let next = vertex / SIDES * SIDES + (vertex + 1) % SIDES;
        [[vertex, vertex + SIDES, next + SIDES], [vertex, next + SIDES, next]]
    };
    (profile.iter().flat_map(ring).collect(), (0..(profile.len() as u32 - 1) * SIDES).flat_map(quad).collect())
}

fn lathe(profile: &[[f32; 2]]) -> Mesh {
    let (positions, triangles) = lathe_parts(profile);
    Mesh::new(&positions, &triangles).unwrap()
}

/// Points at random on a sphere of radius 1.
fn sphere_points(count: usize) -> Vec<[f32; 3]> {
    let mut random = fastrand::Rng::with_seed(5);
    let point = |_| {
        let z = 2.0 * random.f32() - 1.0;
        let (sine, cosine) = (random.f32() * std::f32::consts::TAU).sin_cos();
        [(1.0 - z * z).sqrt() * cosine, (1.0 - z * z).sqrt() * sine, z]
    };
    (0..count).map(point).collect()
}

fn is_braille(glyph: char) -> bool {
    matches!(glyph, '\u{2801}'..='\u{28ff}')
}

/// A square that faces +z, from -`half` to `half`.
fn square(half: f32, z: f32) -> Mesh {
    let corners = [[-half, -half, z], [half, -half, z], [half, half, z], [-half, half, z]];
    let uvs = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
    Mesh::builder(&corners).triangles(&[[0, 1, 2], [0, 2, 3]]).uvs(&uvs).build().unwrap()
}

/// Hills with `side` squared vertices.
fn hills(side: usize) -> Mesh {
    let wave = |step: usize| (step as f32 * 9.0 / side as f32).sin();
    let heights: Vec<f32> = (0..side * side).map(|index| 0.2 * wave(index % side) * wave(index / side)).collect();
    Mesh::height_field(&heights, side, [2.0, 2.0]).unwrap()
}

fn showing(models: impl IntoIterator<Item = Model>) -> Viewport3D {
    let mut view = head_on().with_quality(Quality::Fast);
    for model in models {
        view.scene_mut().add(model);
    }
    view
}
