//! Each format, with small files of our own that show one habit of real exporters each.

mod any_format;
mod clouds;
mod coloring;
mod companions;
mod gcode;
mod gcode_programs;
mod images;
mod meshes;
mod mutation;
mod part_tree;
mod polygons;
mod tables;
mod verdicts;
mod zips;

use std::io;

use ratatui_viewport3d::camera::{Preset, Projection};
use ratatui_viewport3d::load::LoadErrorKind;
use ratatui_viewport3d::{LoadError, Loader, Model, Quality, Shading, Up, Viewport3D};

use self::meshes::{collada, draco, fbx, gltf, gltf_extensions, obj, off, ply, step, stl, threemf, urdf};

/// Loads `bytes` as `name`, with `files` beside it.
fn load_among(name: &str, bytes: impl AsRef<[u8]>, files: &[(&str, &[u8])]) -> Result<Model, LoadError> {
    let read = |wanted: &str| {
        let file = files.iter().find(|(name, _)| *name == wanted);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    };
    Loader::new().with_companions(read).load_bytes(bytes, name)
}

#[track_caller]
fn load(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    let model = load_among(name, bytes, &[]).unwrap();
    assert_eq!(warnings(&model), [""; 0]);
    model
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, kind: LoadErrorKind, words: &str) {
    let error = load_among(name, bytes, &[]).unwrap_err();
    assert!(
        error.kind() == kind && error.to_string().starts_with(name) && error.to_string().contains(words),
        "{error}"
    );
}

fn warnings(model: &Model) -> Vec<&str> {
    model.warnings_with_kinds().map(|warning| warning.message).collect()
}

#[track_caller]
fn assert_warns(model: &Model, words: &str) {
    assert!(warnings(model).iter().any(|warning| warning.contains(words)), "{:?}", warnings(model));
}

/// Triangles, lines and points, and the area.
fn shape(model: &Model) -> ([usize; 3], f64) {
    let facts = model.facts();
    ([facts.triangles, facts.lines, facts.points], (facts.area * 1e6).round() / 1e6)
}

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
/// With a level between the ends, which a wrong scale would not leave as it is.
const LIME: [u8; 4] = [51, 255, 0, 255];
const CLEAR: [u8; 4] = [0; 4];

/// Sees the unit square in x and y from the front, with its own colours.
fn facing(model: Model) -> Viewport3D {
    let mut view = Viewport3D::new().with_model(model).with_shading(Shading::Unlit).with_quality(Quality::Fast);
    let camera = view.camera_mut().set_up(Up::Y).set_preset(Preset::Front).set_projection(Projection::Orthographic);
    camera.set_fov(90f32.to_radians()).set_target([0.5, 0.5, 0.0]).set_distance(0.5);
    view
}

/// The colours of the unit square's quarters, from the top left.
fn quarters(model: Model) -> [[u8; 4]; 4] {
    facing(model).render_image(2, 2).rgba.as_chunks().0.try_into().unwrap()
}

/// Where the shape starts and ends along the line y = `height`, to a hundredth.
fn span_at(model: Model, seconds: f32, height: f32) -> [f32; 2] {
    let mut view = facing(model);
    let id = view.model_id().unwrap();
    view.scene_mut().set_animation(id, 0, seconds);
    view.camera_mut().set_target([0.0, height, 0.0]).set_distance(0.005);
    let row = view.render_image(1000, 1).rgba;
    let covered = || (-500..).zip(row.as_chunks::<4>().0).filter(|(_, pixel)| pixel[3] > 0).map(|(x, _)| x);
    [covered().min().unwrap(), covered().max().unwrap() + 1].map(|x| x as f32 / 100.0)
}

/// The same as [`quarters`], for a point in the middle of each.
fn dots(model: Model) -> [[u8; 4]; 4] {
    let image = facing(model).with_point_size(8.0).render_image(40, 40);
    [410, 430, 1210, 1230].map(|pixel| image.rgba.as_chunks().0[pixel])
}

/// The normal in the middle of the unit square, in tenths.
fn normal_of(model: Model) -> [i32; 3] {
    let image = facing(model).with_shading(Shading::Normals).render_image(32, 32);
    let [x, y, z, _] = image.rgba.as_chunks().0[20 * 32 + 16];
    [x, y, z].map(|level| ((f32::from(level) - 127.5) / 12.75).round() as i32)
}

/// A normal map's texel that leans 45 degrees to the right.
const LEANING: [u8; 4] = [218, 128, 218, 255];

/// An image of two by two pixels.
fn png(pixels: [[u8; 4]; 4]) -> Vec<u8> {
    let mut bytes = io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_raw(2, 2, pixels.as_flattened().to_vec()).unwrap();
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

const PATTERN: [[u8; 4]; 4] = [RED, GREEN, BLUE, WHITE];

/// The ways that editors and other systems save text.
fn savings(text: &str) -> [Vec<u8>; 6] {
    [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        format!("\u{feff}{text}").into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}
