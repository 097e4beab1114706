//! The widgets, through their public interface.

mod bad_input;
mod calibration;
mod camera;
mod detail;
mod golden;
mod look;
#[path = "../support/paint.rs"]
mod paint;
mod picking;
mod scene;
mod surfaces;
mod transparency;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Widget;
use ratatui_viewport3d::{Image, Material, Mesh, Model, Preset, Projection, Quality, Rgb, Viewport3D};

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

fn text(buffer: &Buffer) -> String {
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

/// The width and height of what is painted, in cells.
fn painted_size(buffer: &Buffer) -> [f32; 2] {
    let (mut min, mut max) = ([usize::MAX; 2], [0; 2]);
    for at in touched(buffer) {
        for (pixel, _) in paint::pixels(&buffer[at]).enumerate().filter(|(_, color)| color.is_some()) {
            let place = [usize::from(at.x) * 8 + pixel % 8, usize::from(at.y) * paint::CELL[1] + pixel / 8];
            (min, max) =
                ([0, 1].map(|axis| min[axis].min(place[axis])), [0, 1].map(|axis| max[axis].max(place[axis] + 1)));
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
