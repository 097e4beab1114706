//! Every public item of release 0.1.0 (commit 5313031), used as a program would use it.
//!
//! This file is never edited. If it stops compiling or passing, programs that were written against
//! the release have broken too, so the library must change back. Later items go in a file of their own.
//!
//! There is a module for each type. A function is held by a pointer with its exact signature. One that
//! is generic or `const` is called from a function with the same signature, which need only compile.

// Deprecating an item breaks no program, and a signature cannot be simpler than it is.
#![allow(dead_code, deprecated, clippy::type_complexity)]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, Widget};
use ratatui_viewport3d::*;

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn holds<Subject: $($bounds)+>() {}
            holds::<$type>();
        };
    };
}

#[test]
fn each_feature_stays_and_turns_on_what_it_did() {
    let table = include_str!("../Cargo.toml").split_once("[features]").unwrap().1.split("\n[").next().unwrap();
    let list = |feature: &str| Some(table.split_once(&format!("\n{feature} = ["))?.1.split_once(']')?.0);
    for feature in ["obj", "stl", "ply", "gltf", "3mf", "textures", "crossterm", "threads", "pixels"] {
        assert!(list(feature).is_some(), "{feature} is gone");
    }
    for (feature, others) in [
        ("default", &["obj", "crossterm", "terminal"][..]),
        ("all-formats", &["obj", "stl", "ply", "gltf", "3mf", "textures"]),
        ("terminal", &["crossterm"]),
    ] {
        for other in others {
            assert!(list(feature).is_some_and(|list| list.contains(&format!("\"{other}\""))), "{feature} lost {other}");
        }
    }
}

#[test]
fn the_constants_keep_their_values() {
    assert_eq!((Rgb::BLACK, Rgb::WHITE), (Rgb(0, 0, 0), Rgb(255, 255, 255)));
    assert_eq!(Rotation::IDENTITY.to_xyzw(), [0.0, 0.0, 0.0, 1.0]);
    const { assert!(Image::MAX_SIDE >= 8192) };
}

#[test]
fn each_choice_keeps_its_name() {
    macro_rules! named {
        ($type:ident: $($variant:ident $name:literal),+) => {$(
            assert!($type::ALL.contains(&$type::$variant));
            assert_eq!(($type::$variant.name(), $name.parse()), ($name, Ok($type::$variant)));
        )+};
    }
    named!(ColorDepth: TrueColor "truecolor", Ansi256 "256", Ansi16 "16", None "none");
    named!(Coverage: Exact "exact", Inclusive "inclusive");
    named!(Edges: None "none", Outlines "outlines", Polygons "polygons");
    named!(Fit: Turntable "turntable", Sphere "sphere");
    named!(Format: Obj "obj", Stl "stl", Ply "ply", Gltf "gltf", ThreeMf "3mf");
    named!(Glyphs:
        Ascii "ascii", Half "half", Blocks "blocks", Sextant "sextant", Octant "octant", Braille "braille",
        Pixels "pixels"
    );
    named!(Lod: Auto "auto", Off "off");
    named!(Look: Studio "studio", Clay "clay", Toon "toon", XRay "x-ray");
    named!(PixelProtocol: Kitty "kitty", Sixel "sixel", Iterm2 "iterm2");
    named!(Preset: Front "front", Side "side", Top "top", Isometric "isometric");
    #[cfg(feature = "terminal")]
    named!(ProfileSource: Saved "saved", Query "query", Ioctl "ioctl", Environment "environment", Default "default");
    named!(Projection: Perspective "perspective", Orthographic "orthographic");
    named!(Quality: Fast "fast", Balanced "balanced", Best "best");
    named!(Shading:
        Smooth "smooth", Flat "flat", Unlit "unlit", Normals "normals", Wireframe "wireframe", Points "points"
    );
    named!(Sides: Both "both", Front "front");
    named!(Unit: Micrometer "µm", Millimeter "mm", Centimeter "cm", Inch "in", Foot "ft", Meter "m");
    named!(Up: Y "y", Z "z");
}

mod aspect_error {
    use super::*;

    implements!(AspectError: Clone + Debug + Display + Eq + Error + PartialEq);
    implements!(AspectError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
}

mod button {
    use super::*;

    implements!(Button: Clone + Copy + Debug + Eq + Hash + PartialEq);
    implements!(Button: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Button; 3] = [Button::Left, Button::Middle, Button::Right];
}

mod calibration {
    use super::*;

    implements!(Calibration: Clone + Copy + Debug + PartialEq);
    implements!(Calibration: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Calibration) -> CellAspect = |value| value.cell_aspect;
    const _: fn(Calibration) -> Glyphs = |value| value.glyphs;
    const _: fn(CellAspect, Glyphs) -> Calibration = Calibration::new;
}

#[cfg(feature = "terminal")]
mod calibration_file_error {
    use super::*;

    implements!(CalibrationFileError: Clone + Debug + Display + Eq + Error + PartialEq);
    implements!(CalibrationFileError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(&CalibrationFileError) -> &Path = CalibrationFileError::path;
}

mod calibration_outcome {
    use super::*;

    implements!(CalibrationOutcome: Clone + Copy + Debug + PartialEq);
    implements!(CalibrationOutcome: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Calibration) -> CalibrationOutcome = CalibrationOutcome::Accepted;
    const _: CalibrationOutcome = CalibrationOutcome::Cancelled;
}

mod calibration_pane {
    use super::*;

    implements!(CalibrationPane: Debug);
    implements!(CalibrationPane: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    implements!(&mut CalibrationPane: Widget);
    const _: fn(Screen) -> CalibrationPane = CalibrationPane::new;
    const _: fn(CalibrationPane, Calibration) -> CalibrationPane = CalibrationPane::with_detected;
    const _: fn(&CalibrationPane) -> Calibration = CalibrationPane::calibration;
    const _: fn(&mut CalibrationPane, Duration) = CalibrationPane::advance;
    const _: fn(&mut CalibrationPane, Input) -> Option<CalibrationOutcome> = CalibrationPane::handle_input;
    #[cfg(feature = "crossterm")]
    const _: fn(&mut CalibrationPane, &crossterm::event::Event) -> Option<CalibrationOutcome> =
        CalibrationPane::handle_event;
    #[cfg(feature = "pixels")]
    const _: fn(&mut CalibrationPane) -> Option<String> = CalibrationPane::release_pixels;
}

mod camera {
    use super::*;

    implements!(Camera: Clone + Debug + Default + PartialEq);
    implements!(Camera: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(&Camera) -> f32 = Camera::spin;
    const _: fn(&mut Camera, f32) -> &mut Camera = Camera::set_spin;
    const _: fn(&mut Camera, Duration) -> &mut Camera = Camera::advance;
    const _: fn(&Camera) -> bool = Camera::is_moving;
    const _: fn(&mut Camera, f32, f32) -> &mut Camera = Camera::orbit;
    const _: fn(&mut Camera, f32, f32) -> &mut Camera = Camera::turn;
    const _: fn(&mut Camera, f32, f32) -> &mut Camera = Camera::pan;
    const _: fn(&mut Camera, f32, f32, f32) -> &mut Camera = Camera::fly;
    const _: fn(&mut Camera, f32) -> &mut Camera = Camera::zoom;
    const _: fn(&Camera) -> f32 = Camera::yaw;
    const _: fn(&Camera) -> f32 = Camera::pitch;
    const _: fn(&mut Camera, f32, f32) -> &mut Camera = Camera::set_angles;
    const _: fn(&mut Camera, Preset) -> &mut Camera = Camera::set_preset;
    const _: fn(&Camera) -> [f32; 3] = Camera::target;
    const _: fn(&Camera) -> [f32; 3] = Camera::eye;
    const _: fn(&Camera) -> f32 = Camera::distance;
    const _: fn(&mut Camera, f32) -> &mut Camera = Camera::set_distance;
    const _: fn(&Camera) -> f32 = Camera::fov;
    const _: fn(&mut Camera, f32) -> &mut Camera = Camera::set_fov;
    const _: fn(&Camera) -> Projection = Camera::projection;
    const _: fn(&mut Camera, Projection) -> &mut Camera = Camera::set_projection;
    const _: fn(&Camera) -> Up = Camera::up;
    const _: fn(&mut Camera, Up) -> &mut Camera = Camera::set_up;
    const _: fn(&Camera) -> Fit = Camera::fit;
    const _: fn(&mut Camera, Fit) -> &mut Camera = Camera::set_fit;
    const _: fn(&mut Camera) -> &mut Camera = Camera::reset;

    fn glide(this: &mut Camera, duration: Duration, change: impl FnOnce(&mut Camera)) -> &mut Camera {
        Camera::glide(this, duration, change)
    }
    fn orbit_about(this: &mut Camera, point: impl Into<[f32; 3]>, yaw: f32, pitch: f32) -> &mut Camera {
        Camera::orbit_about(this, point, yaw, pitch)
    }
    fn zoom_toward(this: &mut Camera, point: impl Into<[f32; 3]>, factor: f32) -> &mut Camera {
        Camera::zoom_toward(this, point, factor)
    }
    fn set_target(this: &mut Camera, point: impl Into<[f32; 3]>) -> &mut Camera {
        Camera::set_target(this, point)
    }
}

mod cell_aspect {
    use super::*;

    implements!(CellAspect: Clone + Copy + Debug + Default + Display + FromStr<Err = AspectError> + PartialEq);
    implements!(CellAspect: PartialOrd);
    implements!(CellAspect: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(f32) -> Result<CellAspect, AspectError> = CellAspect::from_height_over_width;
    const _: fn(f32, f32) -> Result<CellAspect, AspectError> = CellAspect::from_width_and_height;

    const fn height_over_width(this: CellAspect) -> f32 {
        CellAspect::height_over_width(this)
    }
}

mod clip {
    use super::*;

    implements!(Clip: Clone + Debug);
    implements!(Clip: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(&Clip) -> &str = Clip::name;
    const _: fn(&Clip) -> f32 = Clip::seconds;
}

mod color_depth {
    use super::*;

    implements!(ColorDepth: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(ColorDepth: PartialEq);
    implements!(ColorDepth: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [ColorDepth; 4] = [ColorDepth::TrueColor, ColorDepth::Ansi256, ColorDepth::Ansi16, ColorDepth::None];
    const _: &[ColorDepth] = ColorDepth::ALL;

    const fn name(this: ColorDepth) -> &'static str {
        ColorDepth::name(this)
    }
}

mod color_map {
    use super::*;

    implements!(ColorMap: Clone + Debug + PartialEq);
    implements!(ColorMap: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(RangeInclusive<f32>, &[Rgb]) -> ColorMap = ColorMap::from_stops;
    const _: fn(RangeInclusive<f32>) -> ColorMap = ColorMap::heat;
    const _: fn(RangeInclusive<f32>) -> ColorMap = ColorMap::ocean;
    const _: fn(RangeInclusive<f32>) -> ColorMap = ColorMap::diverging;
    const _: fn(&ColorMap, f32) -> Rgb = ColorMap::color;
}

mod coverage {
    use super::*;

    implements!(Coverage: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(Coverage: PartialEq);
    implements!(Coverage: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Coverage; 2] = [Coverage::Exact, Coverage::Inclusive];
    const _: &[Coverage] = Coverage::ALL;

    const fn name(this: Coverage) -> &'static str {
        Coverage::name(this)
    }
}

mod edges {
    use super::*;

    implements!(Edges: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(Edges: PartialEq);
    implements!(Edges: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Edges; 3] = [Edges::None, Edges::Outlines, Edges::Polygons];
    const _: &[Edges] = Edges::ALL;

    const fn name(this: Edges) -> &'static str {
        Edges::name(this)
    }
}

mod facts {
    use super::*;

    implements!(Facts: Clone + Debug + Default + PartialEq);
    implements!(Facts: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Facts) -> usize = |value| value.triangles;
    const _: fn(Facts) -> usize = |value| value.lines;
    const _: fn(Facts) -> usize = |value| value.points;
    const _: fn(Facts) -> usize = |value| value.vertices;
    const _: fn(Facts) -> Option<[[f64; 3]; 2]> = |value| value.bounds;
    const _: fn(Facts) -> f64 = |value| value.area;
    const _: fn(Facts) -> f64 = |value| value.volume;
    const _: fn(Facts) -> usize = |value| value.textures;
}

mod fit {
    use super::*;

    implements!(Fit: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(Fit: PartialEq);
    implements!(Fit: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Fit; 2] = [Fit::Turntable, Fit::Sphere];
    const _: &[Fit] = Fit::ALL;

    const fn name(this: Fit) -> &'static str {
        Fit::name(this)
    }
}

mod format {
    use super::*;

    implements!(Format: Clone + Copy + Debug + Display + Eq + FromStr<Err = ParseChoiceError> + Hash + PartialEq);
    implements!(Format: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Format; 5] = [Format::Obj, Format::Stl, Format::Ply, Format::Gltf, Format::ThreeMf];
    const _: &[Format] = Format::ALL;

    const fn name(this: Format) -> &'static str {
        Format::name(this)
    }
    fn from_path(path: impl AsRef<Path>) -> Option<Format> {
        Format::from_path(path)
    }
}

mod glyphs {
    use super::*;

    implements!(Glyphs: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(Glyphs: PartialEq);
    implements!(Glyphs: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Glyphs; 7] =
        [Glyphs::Ascii, Glyphs::Half, Glyphs::Blocks, Glyphs::Sextant, Glyphs::Octant, Glyphs::Braille, Glyphs::Pixels];
    const _: &[Glyphs] = Glyphs::ALL;

    const fn name(this: Glyphs) -> &'static str {
        Glyphs::name(this)
    }
}

mod hit {
    use super::*;

    implements!(Hit: Clone + Copy + Debug + PartialEq);
    implements!(Hit: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Hit) -> ObjectId = |value| value.object;
    const _: fn(Hit) -> usize = |value| value.part;
    const _: fn(Hit) -> Option<usize> = |value| value.triangle;
    const _: fn(Hit) -> [f32; 3] = |value| value.point;
    const _: fn(Hit) -> [f32; 3] = |value| value.local_point;
    const _: fn(Hit) -> [f64; 3] = |value| value.file_point;
    const _: fn(Hit) -> f32 = |value| value.depth;
}

mod image {
    use super::*;

    implements!(Image: Clone + Debug + Eq + PartialEq);
    implements!(Image: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Image) -> u32 = |value| value.width;
    const _: fn(Image) -> u32 = |value| value.height;
    const _: fn(Image) -> Vec<u8> = |value| value.rgba;
    const _: u32 = Image::MAX_SIDE;
}

mod input {
    use super::*;

    implements!(Input: Clone + Copy + Debug + Eq + Hash + PartialEq);
    implements!(Input: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Key) -> Input = Input::Key;
    const _: fn(Key) -> Input = Input::ShiftKey;
    const _: fn(Button, Position) -> Input = Input::Press;
    const _: fn(Button, Position) -> Input = Input::Drag;
    const _: fn(Button, Position) -> Input = Input::Release;
    const _: fn(Position) -> Input = Input::ScrollUp;
    const _: fn(Position) -> Input = Input::ScrollDown;
    #[cfg(feature = "crossterm")]
    const _: fn(&crossterm::event::Event) -> Option<Input> = Input::from_crossterm;
}

mod key {
    use super::*;

    implements!(Key: Clone + Copy + Debug + Eq + Hash + PartialEq);
    implements!(Key: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(char) -> Key = Key::Char;
    const _: [Key; 8] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Enter, Key::Esc, Key::Tab, Key::Backspace];
}

mod label {
    use super::*;

    implements!(Label: Clone + Debug + for<'a> From<&'a str> + From<String> + PartialEq);
    implements!(Label: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(&Label) -> &str = Label::text;

    fn new(text: impl AsRef<str>) -> Label {
        Label::new(text)
    }
    fn with_anchor(this: Label, anchor: impl Into<[f32; 3]>) -> Label {
        Label::with_anchor(this, anchor)
    }
    fn with_style(this: Label, style: impl Into<Style>) -> Label {
        Label::with_style(this, style)
    }
}

mod light {
    use super::*;

    implements!(Light: Clone + Copy + Debug + PartialEq);
    implements!(Light: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(f32) -> Light = Light::ambient;
    const _: fn(Light) -> Light = Light::following_camera;
    const _: fn() -> Vec<Light> = Light::studio;

    fn directional(toward_light: impl Into<[f32; 3]>, intensity: f32) -> Light {
        Light::directional(toward_light, intensity)
    }
    fn point(position: impl Into<[f32; 3]>, intensity: f32) -> Light {
        Light::point(position, intensity)
    }
    fn with_color(this: Light, color: impl Into<Rgb>) -> Light {
        Light::with_color(this, color)
    }
}

#[cfg(any(feature = "obj", feature = "stl", feature = "ply", feature = "gltf", feature = "3mf"))]
mod limits {
    use super::*;

    implements!(Limits: Clone + Copy + Debug + Default + Eq + PartialEq);
    implements!(Limits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Limits, u64) -> Limits = Limits::with_file_bytes;
    const _: fn(Limits, u64) -> Limits = Limits::with_unpacked_bytes;
    const _: fn(Limits, u64) -> Limits = Limits::with_elements;
    const _: fn(Limits, u64) -> Limits = Limits::with_texture_pixels;
    const _: fn(Limits, u64) -> Limits = Limits::with_depth;
    const _: fn(Limits, u64) -> Limits = Limits::with_instances;
    const _: fn(Limits, u64) -> Limits = Limits::with_expanded_elements;
}

#[cfg(any(feature = "obj", feature = "stl", feature = "ply", feature = "gltf", feature = "3mf"))]
mod load_error {
    use super::*;

    implements!(LoadError: Clone + Debug + Display + Eq + Error + PartialEq);
    implements!(LoadError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(&LoadError) -> LoadErrorKind = LoadError::kind;
    const _: fn(&LoadError) -> Option<&Path> = LoadError::path;
    const _: fn(&LoadError) -> Option<usize> = LoadError::line;
    const _: fn(&LoadError) -> &str = LoadError::message;
}

#[cfg(any(feature = "obj", feature = "stl", feature = "ply", feature = "gltf", feature = "3mf"))]
mod load_error_kind {
    use super::*;

    implements!(LoadErrorKind: Clone + Copy + Debug + Eq + Hash + PartialEq);
    implements!(LoadErrorKind: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [LoadErrorKind; 7] = [
        LoadErrorKind::Io,
        LoadErrorKind::NotAModel,
        LoadErrorKind::Truncated,
        LoadErrorKind::Invalid,
        LoadErrorKind::Unsupported,
        LoadErrorKind::TooLarge,
        LoadErrorKind::Cancelled,
    ];
}

#[cfg(any(feature = "obj", feature = "stl", feature = "ply", feature = "gltf", feature = "3mf"))]
mod loader {
    use super::*;

    implements!(Loader<'static>: Debug + Default + Unpin);

    fn new<'a>() -> Loader<'a> {
        Loader::new()
    }
    fn with_limits<'a>(this: Loader<'a>, limits: Limits) -> Loader<'a> {
        Loader::with_limits(this, limits)
    }
    fn with_companions<'a>(this: Loader<'a>, read: impl FnMut(&str) -> std::io::Result<Vec<u8>> + 'a) -> Loader<'a> {
        Loader::with_companions(this, read)
    }
    fn with_progress<'a>(this: Loader<'a>, report: impl FnMut(f32) -> std::ops::ControlFlow<()> + 'a) -> Loader<'a> {
        Loader::with_progress(this, report)
    }
    fn load(this: &mut Loader<'_>, path: impl AsRef<Path>) -> Result<Model, LoadError> {
        Loader::load(this, path)
    }
    fn load_bytes(this: &mut Loader<'_>, bytes: impl AsRef<[u8]>, name: impl AsRef<Path>) -> Result<Model, LoadError> {
        Loader::load_bytes(this, bytes, name)
    }
}

mod lod {
    use super::*;

    implements!(Lod: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(Lod: PartialEq);
    implements!(Lod: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Lod; 2] = [Lod::Auto, Lod::Off];
    const _: &[Lod] = Lod::ALL;

    const fn name(this: Lod) -> &'static str {
        Lod::name(this)
    }
}

mod look {
    use super::*;

    implements!(Look: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(Look: PartialEq);
    implements!(Look: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Look; 4] = [Look::Studio, Look::Clay, Look::Toon, Look::XRay];
    const _: &[Look] = Look::ALL;

    const fn name(this: Look) -> &'static str {
        Look::name(this)
    }
}

mod material {
    use super::*;

    implements!(Material: Clone + Debug + Default);
    implements!(Material: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Material, f32) -> Material = Material::with_opacity;
    const _: fn(Material, f32) -> Material = Material::with_metallic;
    const _: fn(Material, f32) -> Material = Material::with_roughness;
    const _: fn(Material, bool) -> Material = Material::with_unlit;
    const _: fn(Material, Texture) -> Material = Material::with_texture;
    const _: fn(&Material) -> &str = Material::name;
    const _: fn(&Material) -> Option<Rgb> = Material::color;
    const _: fn(&Material) -> Option<[f32; 3]> = Material::diffuse;
    const _: fn(&Material) -> f32 = Material::opacity;

    fn new(color: impl Into<Rgb>) -> Material {
        Material::new(color)
    }
    fn with_emissive(this: Material, color: impl Into<Rgb>) -> Material {
        Material::with_emissive(this, color)
    }
}

mod mesh {
    use super::*;

    implements!(Mesh: Clone + Debug);
    implements!(Mesh: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Mesh, &[f32], &ColorMap) -> Result<Mesh, MeshError> = Mesh::with_values;
    const _: fn(&Mesh) -> usize = Mesh::vertex_count;
    const _: fn(&Mesh) -> usize = Mesh::triangle_count;
    const _: fn(f32) -> Mesh = Mesh::cube;
    const _: fn(f32, f32) -> Mesh = Mesh::plane;
    const _: fn(f32) -> Mesh = Mesh::sphere;
    const _: fn(f32, f32) -> Mesh = Mesh::cylinder;
    const _: fn(f32, f32) -> Mesh = Mesh::cone;
    const _: fn(f32, f32) -> Mesh = Mesh::torus;

    fn new<V: Copy + Into<[f32; 3]>>(positions: &[V], triangles: &[[u32; 3]]) -> Result<Mesh, MeshError> {
        Mesh::new::<V>(positions, triangles)
    }
    fn builder<'a, V: Copy + Into<[f32; 3]> + 'a>(positions: impl IntoIterator<Item = &'a V>) -> MeshBuilder {
        Mesh::builder::<V>(positions)
    }
    fn polyline<'a, V: Copy + Into<[f32; 3]> + 'a>(points: impl IntoIterator<Item = &'a V>) -> Mesh {
        Mesh::polyline::<V>(points)
    }
    fn point_cloud<'a, V: Copy + Into<[f32; 3]> + 'a>(points: impl IntoIterator<Item = &'a V>) -> Mesh {
        Mesh::point_cloud::<V>(points)
    }
    fn with_colors<C: Copy + Into<Rgb>>(this: Mesh, colors: &[C]) -> Result<Mesh, MeshError> {
        Mesh::with_colors::<C>(this, colors)
    }
    fn positions(this: &Mesh) -> impl ExactSizeIterator<Item = [f32; 3]> + Send + Sync + '_ {
        Mesh::positions(this)
    }
    fn triangles(this: &Mesh) -> impl ExactSizeIterator<Item = [u32; 3]> + Send + Sync + '_ {
        Mesh::triangles(this)
    }
    fn cuboid(size: impl Into<[f32; 3]>) -> Mesh {
        Mesh::cuboid(size)
    }
    fn height_field(heights: &[f32], columns: usize, size: impl Into<[f32; 2]>) -> Result<Mesh, MeshError> {
        Mesh::height_field(heights, columns, size)
    }
}

mod mesh_builder {
    use super::*;

    implements!(MeshBuilder: Clone + Debug);
    implements!(MeshBuilder: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(MeshBuilder, &[[u32; 3]]) -> MeshBuilder = MeshBuilder::triangles;
    const _: fn(MeshBuilder, &[[u32; 2]]) -> MeshBuilder = MeshBuilder::lines;
    const _: fn(MeshBuilder) -> Result<Mesh, MeshError> = MeshBuilder::build;

    fn normals<V: Copy + Into<[f32; 3]>>(this: MeshBuilder, normals: &[V]) -> MeshBuilder {
        MeshBuilder::normals::<V>(this, normals)
    }
    fn uvs<V: Copy + Into<[f32; 2]>>(this: MeshBuilder, uvs: &[V]) -> MeshBuilder {
        MeshBuilder::uvs::<V>(this, uvs)
    }
}

mod mesh_error {
    use super::*;

    implements!(MeshError: Clone + Debug + Display + Eq + Error + PartialEq);
    implements!(MeshError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(MeshError) -> Option<(u32, usize)> = |value| {
        if let MeshError::IndexOutOfRange { index, vertices, .. } = value { Some((index, vertices)) } else { None }
    };
    const _: fn(MeshError) -> Option<(&'static str, usize, usize)> = |value| {
        if let MeshError::WrongLength { what, found, expected, .. } = value {
            Some((what, found, expected))
        } else {
            None
        }
    };
}

mod model {
    use super::*;

    implements!(Model: Clone + Debug + Default + From<Mesh> + FromIterator<(Mesh, Material)>);
    implements!(Model: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(&Model) -> Facts = Model::facts;
    const _: fn(&Model) -> bool = Model::is_watertight;
    const _: fn(Mesh, Material) -> Model = Model::new;
    const _: fn(&Model) -> Model = Model::centered;
    const _: fn(&Model) = Model::prepare;
    const _: fn(&Model) -> &[Clip] = Model::clips;
    const _: fn(&Model) -> &[Material] = Model::materials;
    const _: fn(&Model) -> Option<Format> = Model::format;
    const _: fn(&Model) -> Up = Model::up;
    const _: fn(&Model) -> Option<Unit> = Model::unit;
    const _: fn(&Model) -> &[String] = Model::warnings;
    const _: fn(&Model) -> &[PathBuf] = Model::companions;
    const _: fn(&Model) -> usize = Model::memory_bytes;

    fn parts(this: &Model) -> impl ExactSizeIterator<Item = ModelPart<'_>> + Send + Sync {
        Model::parts(this)
    }
    #[cfg(any(feature = "obj", feature = "stl", feature = "ply", feature = "gltf", feature = "3mf"))]
    fn load(path: impl AsRef<Path>) -> Result<Model, LoadError> {
        Model::load(path)
    }
    #[cfg(any(feature = "obj", feature = "stl", feature = "ply", feature = "gltf", feature = "3mf"))]
    fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<Model, LoadError> {
        Model::from_bytes(bytes)
    }
}

mod model_part {
    use super::*;

    implements!(ModelPart<'static>: Clone + Copy + Debug);
    implements!(ModelPart<'static>: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn mesh<'a>(this: ModelPart<'a>) -> &'a Mesh {
        ModelPart::mesh(this)
    }
    fn material<'a>(this: ModelPart<'a>) -> &'a Material {
        ModelPart::material(this)
    }
    fn to_model(this: ModelPart<'_>) -> Model {
        ModelPart::to_model(this)
    }
}

mod object {
    use super::*;

    implements!(Object: Clone + Debug + Default);
    implements!(Object: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    fn from<M: Into<Model>>(model: M) -> Object {
        <Object as From<M>>::from(model)
    }
    const _: fn(Object, Pose) -> Object = Object::with_pose;
    const _: fn(Object, Rotation) -> Object = Object::with_rotation;
    const _: fn(Object, bool) -> Object = Object::with_pickable;
    const _: fn(Object, ObjectId) -> Object = Object::with_parent;
    const _: fn(&Object) -> &Model = Object::model;
    const _: fn(&Object) -> Pose = Object::pose;
    const _: fn(&Object) -> Option<ObjectId> = Object::parent;
    const _: fn(&Object) -> Option<Rgb> = Object::color;
    const _: fn(&Object) -> bool = Object::is_visible;
    const _: fn(&Object) -> bool = Object::is_pickable;
    const _: fn(&Object) -> Option<&Label> = Object::label;
    const _: fn(&Object) -> Option<(usize, f32)> = Object::animation;

    fn new(model: impl Into<Model>) -> Object {
        Object::new(model)
    }
    fn with_position(this: Object, position: impl Into<[f32; 3]>) -> Object {
        Object::with_position(this, position)
    }
    fn with_color(this: Object, color: impl Into<Rgb>) -> Object {
        Object::with_color(this, color)
    }
    fn with_label(this: Object, label: impl Into<Label>) -> Object {
        Object::with_label(this, label)
    }
}

mod object_id {
    use super::*;

    implements!(ObjectId: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd);
    implements!(ObjectId: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
}

mod parse_choice_error {
    use super::*;

    implements!(ParseChoiceError: Clone + Debug + Display + Eq + Error + PartialEq);
    implements!(ParseChoiceError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
}

mod parse_color_error {
    use super::*;

    implements!(ParseColorError: Clone + Debug + Display + Eq + Error + PartialEq);
    implements!(ParseColorError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
}

mod pixel_protocol {
    use super::*;

    implements!(PixelProtocol: Clone + Copy + Debug + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(PixelProtocol: PartialEq);
    implements!(PixelProtocol: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [PixelProtocol; 3] = [PixelProtocol::Kitty, PixelProtocol::Sixel, PixelProtocol::Iterm2];
    const _: &[PixelProtocol] = PixelProtocol::ALL;

    const fn name(this: PixelProtocol) -> &'static str {
        PixelProtocol::name(this)
    }
}

mod pose {
    use super::*;

    implements!(Pose: Clone + Copy + Debug + Default + PartialEq);
    implements!(Pose: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Pose, Rotation) -> Pose = Pose::with_rotation;
    const _: fn(&Pose) -> [f32; 3] = Pose::position;
    const _: fn(&Pose) -> Rotation = Pose::rotation;
    const _: fn(&Pose) -> [f32; 3] = Pose::scale;

    fn at(position: impl Into<[f32; 3]>) -> Pose {
        Pose::at(position)
    }
    fn with_position(this: Pose, position: impl Into<[f32; 3]>) -> Pose {
        Pose::with_position(this, position)
    }
    fn with_scale(this: Pose, scale: impl Into<[f32; 3]>) -> Pose {
        Pose::with_scale(this, scale)
    }
}

mod preset {
    use super::*;

    implements!(Preset: Clone + Copy + Debug + Display + Eq + FromStr<Err = ParseChoiceError> + Hash + PartialEq);
    implements!(Preset: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Preset; 4] = [Preset::Front, Preset::Side, Preset::Top, Preset::Isometric];
    const _: &[Preset] = Preset::ALL;

    const fn name(this: Preset) -> &'static str {
        Preset::name(this)
    }
}

#[cfg(feature = "terminal")]
mod profile_source {
    use super::*;

    implements!(ProfileSource: Clone + Copy + Debug + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(ProfileSource: PartialEq);
    implements!(ProfileSource: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [ProfileSource; 5] = [
        ProfileSource::Saved,
        ProfileSource::Query,
        ProfileSource::Ioctl,
        ProfileSource::Environment,
        ProfileSource::Default,
    ];
    const _: &[ProfileSource] = ProfileSource::ALL;

    const fn name(this: ProfileSource) -> &'static str {
        ProfileSource::name(this)
    }
}

mod projected {
    use super::*;

    implements!(Projected: Clone + Copy + Debug + PartialEq);
    implements!(Projected: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Projected) -> Position = |value| value.cell;
    const _: fn(Projected) -> f32 = |value| value.depth;
    const _: fn(Projected) -> bool = |value| value.hidden;
}

mod projection {
    use super::*;

    implements!(Projection: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(Projection: PartialEq);
    implements!(Projection: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Projection; 2] = [Projection::Perspective, Projection::Orthographic];
    const _: &[Projection] = Projection::ALL;

    const fn name(this: Projection) -> &'static str {
        Projection::name(this)
    }
}

mod quality {
    use super::*;

    implements!(Quality: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(Quality: PartialEq);
    implements!(Quality: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Quality; 3] = [Quality::Fast, Quality::Balanced, Quality::Best];
    const _: &[Quality] = Quality::ALL;

    const fn name(this: Quality) -> &'static str {
        Quality::name(this)
    }
}

mod rgb {
    use super::*;

    implements!(Rgb: Clone + Copy + Debug + Default + Display + Eq + From<(u8, u8, u8)> + From<[u8; 3]>);
    implements!(Rgb: FromStr<Err = ParseColorError> + Hash + PartialEq);
    implements!(Rgb: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    implements!(Color: From<Rgb>);
    implements!([u8; 3]: From<Rgb>);
    const _: fn(u8, u8, u8) -> Rgb = Rgb;
    const _: fn(Rgb) -> u8 = |value| value.0;
    const _: fn(Rgb) -> u8 = |value| value.1;
    const _: fn(Rgb) -> u8 = |value| value.2;
    const _: Rgb = Rgb::BLACK;
    const _: Rgb = Rgb::WHITE;
    const _: fn(Rgb) -> bool = Rgb::is_light;
}

mod rotation {
    use super::*;

    implements!(Rotation: Clone + Copy + Debug + Default + PartialEq);
    implements!(Rotation: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: Rotation = Rotation::IDENTITY;
    const _: fn(Rotation, Rotation) -> Rotation = Rotation::then;
    const _: fn(Rotation) -> Rotation = Rotation::inverse;
    const _: fn(Rotation) -> [f32; 4] = Rotation::to_wxyz;
    const _: fn(Rotation) -> [f32; 4] = Rotation::to_xyzw;

    fn from_xyzw(quaternion: impl Into<[f32; 4]>) -> Rotation {
        Rotation::from_xyzw(quaternion)
    }
    fn from_wxyz(quaternion: impl Into<[f32; 4]>) -> Rotation {
        Rotation::from_wxyz(quaternion)
    }
    fn from_axis_angle(axis: impl Into<[f32; 3]>, radians: f32) -> Rotation {
        Rotation::from_axis_angle(axis, radians)
    }
}

mod scene {
    use super::*;

    implements!(Scene: Clone + Debug + Default);
    implements!(Scene: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn() -> Scene = Scene::new;
    const _: fn(&mut Scene, ObjectId) -> Option<Object> = Scene::remove;
    const _: fn(&mut Scene) = Scene::clear;
    const _: fn(&Scene, ObjectId) -> Option<&Object> = Scene::get;
    const _: fn(&mut Scene, ObjectId, Pose) = Scene::set_pose;
    const _: fn(&mut Scene, ObjectId, Rotation) = Scene::set_rotation;
    const _: fn(&mut Scene, ObjectId) = Scene::clear_color;
    const _: fn(&mut Scene, ObjectId, bool) = Scene::set_visible;
    const _: fn(&mut Scene, ObjectId, bool) = Scene::set_pickable;
    const _: fn(&mut Scene, ObjectId) = Scene::clear_label;
    const _: fn(&Scene) -> &[Light] = Scene::lights;

    fn add(this: &mut Scene, object: impl Into<Object>) -> ObjectId {
        Scene::add(this, object)
    }
    fn iter(this: &Scene) -> impl Iterator<Item = (ObjectId, &Object)> + Send + Sync {
        Scene::iter(this)
    }
    fn set_model(this: &mut Scene, id: ObjectId, model: impl Into<Model>) {
        Scene::set_model(this, id, model)
    }
    fn set_position(this: &mut Scene, id: ObjectId, position: impl Into<[f32; 3]>) {
        Scene::set_position(this, id, position)
    }
    fn set_parent(this: &mut Scene, id: ObjectId, parent: impl Into<Option<ObjectId>>) {
        Scene::set_parent(this, id, parent)
    }
    fn set_color(this: &mut Scene, id: ObjectId, color: impl Into<Rgb>) {
        Scene::set_color(this, id, color)
    }
    fn set_label(this: &mut Scene, id: ObjectId, label: impl Into<Label>) {
        Scene::set_label(this, id, label)
    }
    fn set_animation(this: &mut Scene, id: ObjectId, clip: impl Into<Option<usize>>, seconds: f32) {
        Scene::set_animation(this, id, clip, seconds)
    }
    fn to_world(this: &Scene, id: ObjectId, point: impl Into<[f32; 3]>) -> Option<[f32; 3]> {
        Scene::to_world(this, id, point)
    }
    fn set_lights(this: &mut Scene, lights: impl IntoIterator<Item = Light>) {
        Scene::set_lights(this, lights)
    }
}

mod screen {
    use super::*;

    implements!(Screen: Clone + Copy + Debug + Default + PartialEq);
    implements!(Screen: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(Screen, CellAspect) -> Screen = Screen::with_cell_aspect;
    const _: fn(Screen, Glyphs) -> Screen = Screen::with_glyphs;
    const _: fn(Screen, ColorDepth) -> Screen = Screen::with_color_depth;
    const _: fn(Screen, bool) -> Screen = Screen::with_fine_lines;
    const _: fn(Screen, PixelProtocol, [u16; 2]) -> Screen = Screen::with_pixels;
    const _: fn(&Screen) -> CellAspect = Screen::cell_aspect;
    const _: fn(&Screen) -> Glyphs = Screen::glyphs;
    const _: fn(&Screen) -> ColorDepth = Screen::color_depth;
    const _: fn(&Screen) -> Option<Rgb> = Screen::backdrop;
    const _: fn(&Screen) -> bool = Screen::fine_lines;
    const _: fn(&Screen) -> Option<PixelProtocol> = Screen::pixel_protocol;

    fn with_backdrop(this: Screen, backdrop: impl Into<Option<Rgb>>) -> Screen {
        Screen::with_backdrop(this, backdrop)
    }
}

mod section {
    use super::*;

    implements!(Section: Clone + Copy + Debug + PartialEq);
    implements!(Section: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn new(point: impl Into<[f32; 3]>, removed_side: impl Into<[f32; 3]>) -> Section {
        Section::new(point, removed_side)
    }
}

mod shading {
    use super::*;

    implements!(Shading: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(Shading: PartialEq);
    implements!(Shading: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Shading; 6] =
        [Shading::Smooth, Shading::Flat, Shading::Unlit, Shading::Normals, Shading::Wireframe, Shading::Points];
    const _: &[Shading] = Shading::ALL;

    const fn name(this: Shading) -> &'static str {
        Shading::name(this)
    }
}

mod sides {
    use super::*;

    implements!(Sides: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(Sides: PartialEq);
    implements!(Sides: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Sides; 2] = [Sides::Both, Sides::Front];
    const _: &[Sides] = Sides::ALL;

    const fn name(this: Sides) -> &'static str {
        Sides::name(this)
    }
}

#[cfg(feature = "terminal")]
mod terminal_profile {
    use super::*;

    implements!(TerminalProfile: Clone + Debug);
    implements!(TerminalProfile: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn() -> TerminalProfile = TerminalProfile::detect;
    const _: fn() -> TerminalProfile = TerminalProfile::without_query;
    const _: fn(&mut TerminalProfile) = TerminalProfile::refresh;
    const _: fn(&mut TerminalProfile) -> Vec<crossterm::event::Event> = TerminalProfile::take_typed;
    const _: fn(&TerminalProfile) -> Screen = TerminalProfile::screen;
    const _: fn(&TerminalProfile) -> &str = TerminalProfile::name;
    const _: fn(&TerminalProfile) -> Option<[u16; 2]> = TerminalProfile::cell_size;
    const _: fn(&TerminalProfile) -> ProfileSource = TerminalProfile::cell_aspect_source;
    const _: fn(&TerminalProfile) -> bool = TerminalProfile::is_cell_aspect_confirmed;
    const _: fn(&TerminalProfile) -> ProfileSource = TerminalProfile::glyphs_source;
    const _: fn(&TerminalProfile) -> ProfileSource = TerminalProfile::color_depth_source;
    const _: fn(&TerminalProfile) -> CalibrationPane = TerminalProfile::calibration_pane;
    const _: fn(&mut TerminalProfile, Calibration) -> Result<(), CalibrationFileError> = TerminalProfile::save;
    const _: fn(&TerminalProfile) -> Option<&Path> = TerminalProfile::calibration_path;
    const _: fn(&TerminalProfile) -> Option<&CalibrationFileError> = TerminalProfile::calibration_error;
}

mod texture {
    use super::*;

    implements!(Texture: Clone + Debug);
    implements!(Texture: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: fn(u32, u32, &[u8]) -> Result<Texture, MeshError> = Texture::from_rgba;
}

mod unit {
    use super::*;

    implements!(Unit: Clone + Copy + Debug + Display + Eq + FromStr<Err = ParseChoiceError> + Hash + PartialEq);
    implements!(Unit: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Unit; 6] = [Unit::Micrometer, Unit::Millimeter, Unit::Centimeter, Unit::Inch, Unit::Foot, Unit::Meter];
    const _: &[Unit] = Unit::ALL;

    const fn name(this: Unit) -> &'static str {
        Unit::name(this)
    }
    const fn meters(this: Unit) -> f64 {
        Unit::meters(this)
    }
}

mod up {
    use super::*;

    implements!(Up: Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = ParseChoiceError> + Hash);
    implements!(Up: PartialEq);
    implements!(Up: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: [Up; 2] = [Up::Y, Up::Z];
    const _: &[Up] = Up::ALL;

    const fn name(this: Up) -> &'static str {
        Up::name(this)
    }
}

mod viewport {
    use super::*;

    implements!(Viewport3D: Debug + Default);
    implements!(Viewport3D: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    implements!(&mut Viewport3D: Widget);
    const _: fn(&mut Viewport3D, Input) -> bool = Viewport3D::handle_input;
    #[cfg(feature = "crossterm")]
    const _: fn(&mut Viewport3D, &crossterm::event::Event) -> bool = Viewport3D::handle_event;
    #[cfg(feature = "crossterm")]
    const _: fn(&mut Viewport3D, crossterm::event::KeyEvent) -> bool = Viewport3D::handle_key;
    #[cfg(feature = "crossterm")]
    const _: fn(&mut Viewport3D, crossterm::event::MouseEvent) -> bool = Viewport3D::handle_mouse;
    const _: fn(&mut Viewport3D, u32, u32) -> Image = Viewport3D::render_image;
    #[cfg(feature = "pixels")]
    const _: fn(&mut Viewport3D) -> Option<String> = Viewport3D::release_pixels;
    const _: fn(&mut Viewport3D) = Viewport3D::prepare;
    const _: fn(&Viewport3D) -> Screen = Viewport3D::screen;
    const _: fn(&mut Viewport3D, Screen) = Viewport3D::set_screen;
    const _: fn(Viewport3D, Screen) -> Viewport3D = Viewport3D::with_screen;
    const _: fn(&Viewport3D) -> Quality = Viewport3D::quality;
    const _: fn(&mut Viewport3D, Quality) = Viewport3D::set_quality;
    const _: fn(Viewport3D, Quality) -> Viewport3D = Viewport3D::with_quality;
    const _: fn(&Viewport3D) -> Shading = Viewport3D::shading;
    const _: fn(&mut Viewport3D, Shading) = Viewport3D::set_shading;
    const _: fn(Viewport3D, Shading) -> Viewport3D = Viewport3D::with_shading;
    const _: fn(&Viewport3D) -> Look = Viewport3D::look;
    const _: fn(&mut Viewport3D, Look) = Viewport3D::set_look;
    const _: fn(Viewport3D, Look) -> Viewport3D = Viewport3D::with_look;
    const _: fn(&Viewport3D) -> Edges = Viewport3D::edges;
    const _: fn(&mut Viewport3D, Edges) = Viewport3D::set_edges;
    const _: fn(Viewport3D, Edges) -> Viewport3D = Viewport3D::with_edges;
    const _: fn(&Viewport3D) -> bool = Viewport3D::occlusion;
    const _: fn(&mut Viewport3D, bool) = Viewport3D::set_occlusion;
    const _: fn(Viewport3D, bool) -> Viewport3D = Viewport3D::with_occlusion;
    const _: fn(&Viewport3D) -> Coverage = Viewport3D::coverage;
    const _: fn(&mut Viewport3D, Coverage) = Viewport3D::set_coverage;
    const _: fn(Viewport3D, Coverage) -> Viewport3D = Viewport3D::with_coverage;
    const _: fn(&Viewport3D) -> Sides = Viewport3D::sides;
    const _: fn(&mut Viewport3D, Sides) = Viewport3D::set_sides;
    const _: fn(Viewport3D, Sides) -> Viewport3D = Viewport3D::with_sides;
    const _: fn(&Viewport3D) -> Lod = Viewport3D::lod;
    const _: fn(&mut Viewport3D, Lod) = Viewport3D::set_lod;
    const _: fn(Viewport3D, Lod) -> Viewport3D = Viewport3D::with_lod;
    const _: fn(&Viewport3D) -> Option<Rgb> = Viewport3D::background;
    const _: fn(&Viewport3D) -> Option<Section> = Viewport3D::section;
    const _: fn(&Viewport3D) -> bool = Viewport3D::grid;
    const _: fn(&mut Viewport3D, bool) = Viewport3D::set_grid;
    const _: fn(Viewport3D, bool) -> Viewport3D = Viewport3D::with_grid;
    const _: fn(&Viewport3D) -> bool = Viewport3D::axes;
    const _: fn(&mut Viewport3D, bool) = Viewport3D::set_axes;
    const _: fn(Viewport3D, bool) -> Viewport3D = Viewport3D::with_axes;
    const _: fn(&Viewport3D) -> bool = Viewport3D::bounding_box;
    const _: fn(&mut Viewport3D, bool) = Viewport3D::set_bounding_box;
    const _: fn(Viewport3D, bool) -> Viewport3D = Viewport3D::with_bounding_box;
    const _: fn(&Viewport3D) -> bool = Viewport3D::low_bandwidth;
    const _: fn(&mut Viewport3D, bool) = Viewport3D::set_low_bandwidth;
    const _: fn(Viewport3D, bool) -> Viewport3D = Viewport3D::with_low_bandwidth;
    const _: fn(&Viewport3D) -> bool = Viewport3D::parallel;
    const _: fn(&mut Viewport3D, bool) = Viewport3D::set_parallel;
    const _: fn(Viewport3D, bool) -> Viewport3D = Viewport3D::with_parallel;
    const _: fn(Viewport3D, Glyphs) -> Viewport3D = Viewport3D::with_glyphs;
    const _: fn(Viewport3D, CellAspect) -> Viewport3D = Viewport3D::with_cell_aspect;
    const _: fn(Viewport3D, ColorDepth) -> Viewport3D = Viewport3D::with_color_depth;
    const _: fn() -> Viewport3D = Viewport3D::new;
    const _: fn(&Viewport3D) -> Option<ObjectId> = Viewport3D::model_id;
    const _: fn(Viewport3D, Scene) -> Viewport3D = Viewport3D::with_scene;
    const _: fn(&mut Viewport3D, Scene) = Viewport3D::set_scene;
    const _: fn(&Viewport3D) -> &Scene = Viewport3D::scene;
    const _: fn(&mut Viewport3D) -> &mut Scene = Viewport3D::scene_mut;
    const _: fn(&Viewport3D) -> &Camera = Viewport3D::camera;
    const _: fn(&mut Viewport3D) -> &mut Camera = Viewport3D::camera_mut;
    const _: fn(&mut Viewport3D) = Viewport3D::refit;
    const _: fn(Viewport3D, f32) -> Viewport3D = Viewport3D::with_spin;
    const _: fn(&mut Viewport3D, Duration) = Viewport3D::advance;
    const _: fn(Viewport3D, Block<'static>) -> Viewport3D = Viewport3D::with_block;
    const _: fn(&Viewport3D) -> Rect = Viewport3D::area;

    fn project(this: &Viewport3D, point: impl Into<[f32; 3]>) -> Option<Projected> {
        Viewport3D::project(this, point)
    }
    fn pick(this: &Viewport3D, cell: impl Into<Position>) -> Option<Hit> {
        Viewport3D::pick(this, cell)
    }
    fn set_background(this: &mut Viewport3D, background: impl Into<Option<Rgb>>) {
        Viewport3D::set_background(this, background)
    }
    fn with_background(this: Viewport3D, background: impl Into<Option<Rgb>>) -> Viewport3D {
        Viewport3D::with_background(this, background)
    }
    fn set_section(this: &mut Viewport3D, section: impl Into<Option<Section>>) {
        Viewport3D::set_section(this, section)
    }
    fn with_section(this: Viewport3D, section: impl Into<Option<Section>>) -> Viewport3D {
        Viewport3D::with_section(this, section)
    }
    fn with_model(this: Viewport3D, model: impl Into<Model>) -> Viewport3D {
        Viewport3D::with_model(this, model)
    }
    fn set_model(this: &mut Viewport3D, model: impl Into<Model>) -> ObjectId {
        Viewport3D::set_model(this, model)
    }
    fn fit_to_box(this: &mut Viewport3D, corner: impl Into<[f32; 3]>, opposite: impl Into<[f32; 3]>) {
        Viewport3D::fit_to_box(this, corner, opposite)
    }
    fn set_block(this: &mut Viewport3D, block: impl Into<Option<Block<'static>>>) {
        Viewport3D::set_block(this, block)
    }
}
