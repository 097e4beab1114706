//! Small pictures, held against the text files in this folder.
//!
//! Exact cells are not promised, so both pictures are painted and compared with a tolerance.
//! After a change that is meant to show, write the files anew and read their diff:
//!
//! ```sh
//! UPDATE_GOLDEN=1 cargo test --workspace --test drawing golden
//! ```

use std::f32::consts::TAU;
use std::fmt;
use std::path::{Path, PathBuf};

use glam::{Vec3, vec3};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::widgets::Widget;
use ratatui_viewport3d::screen::ColorDepth;
use ratatui_viewport3d::*;

use crate::{paint, square};

const COLUMNS: u16 = 32;
const ROWS: u16 = 12;

/// The least PSNR of the colours, in dB, over the quarters of cells that both pictures paint.
/// Shading once for each 2x2 samples stays above it, and flat shading for smooth gives 25.
const LEAST_DECIBELS: f64 = 30.0;
/// The most that the painted areas may differ, summed over the cells, as a share of the golden one.
const MOST_COVERAGE_ERROR: f64 = 0.08;
/// The share of letters that may differ. Painting cannot tell them apart.
const MOST_OTHER_LETTERS: f64 = 0.2;

const ORANGE: Rgb = Rgb(235, 130, 50);
const BLUE: Rgb = Rgb(70, 130, 230);

/// Coarse enough to show its facets. `Mesh::torus` is free to change how finely it is divided.
fn ring() -> Mesh {
    const AROUND: u32 = 10;
    const ACROSS: u32 = 6;
    let mut positions = Vec::new();
    let mut normals = Vec::new();
    let mut triangles = Vec::new();
    for (around, across) in (0..AROUND).flat_map(|around| (0..ACROSS).map(move |across| (around, across))) {
        let yaw = TAU * around as f32 / AROUND as f32;
        let pitch = TAU * across as f32 / ACROSS as f32;
        let outward = vec3(yaw.sin(), 0.0, yaw.cos());
        let normal = outward * pitch.cos() + Vec3::Y * pitch.sin();
        positions.push(outward + 0.42 * normal);
        normals.push(normal);
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(right, up)| (around + right) % AROUND * ACROSS + (across + up) % ACROSS);
        triangles.extend([[a, b, c], [a, c, d]]);
    }
    Mesh::builder(&positions).triangles(&triangles).normals(&normals).build().unwrap()
}

/// The camera is set, not fitted, so that it stays when an object goes.
fn showing<const N: usize>(objects: [Object; N]) -> Viewport3D {
    let mut view = Viewport3D::new();
    view.camera_mut().set_angles(0.5, 0.6).set_fov(0.6).set_target([0.25, 0.0, 0.0]).set_distance(4.6);
    for object in objects {
        view.scene_mut().add(object);
    }
    view
}

fn orange_ring() -> Object {
    Object::new(Model::new(ring(), Material::new(ORANGE)))
}

fn ring_and_cube() -> Viewport3D {
    let cube = Object::new(Model::new(Mesh::cube(0.7), Material::new(BLUE)));
    showing([orange_ring(), cube.with_position([1.4, 0.5, -0.3])])
}

fn ring_behind_glass() -> Viewport3D {
    let glass = |color, z| Object::new(Model::new(square(0.7, z), Material::new(color).with_opacity(0.6)));
    showing([
        orange_ring(),
        glass(BLUE, 1.6).with_position([0.9, 0.7, 0.0]),
        glass(Rgb(60, 220, 90), 1.45).with_position([0.1, 0.6, 0.0]),
    ])
}

fn textured_floor() -> Viewport3D {
    // Checks, on ramps that tell each corner from the others.
    let texel = |at: usize| {
        let (x, y) = (at % 32, at / 32);
        [(60 + x * 5) as u8, (60 + y * 5) as u8, if (x / 8 + y / 8).is_multiple_of(2) { 170 } else { 80 }, 255]
    };
    let texture = Texture::from_rgba(32, 32, (0..1024).map(texel).collect::<Vec<_>>().as_flattened()).unwrap();
    let floor = Object::new(Model::new(square(1.2, 0.0), Material::new(Rgb::WHITE).with_texture(texture)));
    showing([floor.with_pose(Pose::default().with_rotation(Rotation::from_axis_angle(Vec3::X, -TAU / 4.0)))])
}

fn helix_around_a_cube() -> Viewport3D {
    let point =
        |step: u8| vec3(f32::from(step) / 20.0 - 1.4, (f32::from(step) / 4.0).sin(), (f32::from(step) / 4.0).cos());
    let helix = Mesh::polyline(&(0..64).map(point).collect::<Vec<_>>());
    showing([Object::new(Model::new(helix, Material::new(ORANGE))), Object::new(Mesh::cube(0.8))])
}

fn cloud() -> Viewport3D {
    let point = |at: u16| {
        let x = f32::from(at % 12) / 4.5 - 1.2;
        let z = f32::from(at / 12) / 4.5 - 1.2;
        vec3(x, 0.3 * (2.0 * x).sin() * (2.0 * z).cos(), z)
    };
    let points: Vec<Vec3> = (0..144).map(point).collect();
    let colors: Vec<Rgb> = points.iter().map(|point| if point.y > 0.0 { ORANGE } else { BLUE }).collect();
    showing([Object::new(Mesh::point_cloud(&points).with_colors(&colors).unwrap())])
}

fn views() -> Vec<(String, Viewport3D)> {
    let shadings = Shading::ALL.iter().map(|&mode| (format!("shading/{mode}"), ring_and_cube().with_shading(mode)));
    // Every other picture is in `Blocks`.
    let sets = Glyphs::ALL.iter().filter(|glyphs| !matches!(glyphs, Glyphs::Blocks | Glyphs::Pixels));
    let sets = sets.map(|&glyphs| (format!("glyphs/{glyphs}"), ring_and_cube().with_glyphs(glyphs)));
    let scenes = [
        ("transparency", ring_behind_glass()),
        ("texture", textured_floor()),
        ("lines", helix_around_a_cube()),
        ("points", cloud()),
        ("shadows", ring_and_cube().with_grid(true).with_shadows(true)),
        ("section", ring_and_cube().with_section(Section::new([0.0, 0.0, 0.3], Vec3::Z))),
    ];
    shadings.chain(sets).chain(scenes.map(|(name, view)| (name.to_owned(), view))).collect()
}

fn chart(series: impl IntoIterator<Item = Series>) -> Picture {
    let mut chart = Plot3D::new().with_axes(["east", "north", "depth"]);
    chart.set_series(series);
    Picture::of_widget(&chart, 56, 18)
}

/// Those of [`views`], and those of what is no viewport or has no true colours.
fn pictures() -> Vec<(String, Picture)> {
    let steps: Vec<f64> = (0..=12).map(f64::from).collect();
    let hills = Series::surface_from_fn(&steps, &steps, |x, y| 4.0 * (x / 2.0).sin() + y);
    let bars = Series::bars_from_rows([[3.0, 7.0, 5.0], [8.0, 2.0, 6.0]]).with_name("stock");
    let track = Series::line([[0.0, 0.0, 9.0], [1.0, 1.0, 12.0], [2.0, 0.0, 10.0]]).with_name("track");
    let others = [
        ("chart/surface", chart([hills])),
        ("chart/bars-and-line", chart([bars, track])),
        ("calibration", Picture::of_widget(&mut CalibrationPane::new(Screen::default()), 64, 20)),
        ("colors-256", Picture::of(&mut ring_and_cube().with_color_depth(ColorDepth::Ansi256))),
    ];
    let views = views().into_iter().map(|(name, mut view)| (name, Picture::of(&mut view)));
    views.chain(others.map(|(name, picture)| (name.to_owned(), picture))).collect()
}

/// A cell as it looks. `None` is the terminal's own background.
#[derive(Clone, Copy, Default)]
struct Painted {
    glyph: char,
    foreground: Option<Rgb>,
    background: Option<Rgb>,
}

impl Painted {
    fn new(cell: &Cell) -> Self {
        let rgb = |color| (color != Color::Reset).then(|| Rgb::from(color));
        let glyph = cell.symbol().chars().next().unwrap();
        let fg = rgb(cell.fg);
        let bg = rgb(cell.bg);
        let (foreground, background) = if cell.modifier.contains(Modifier::REVERSED) { (bg, fg) } else { (fg, bg) };
        match glyph {
            // A coloured space would leave a hole in the file's picture.
            ' ' if background.is_some() => Self { glyph: '█', foreground: background, background: None },
            _ => Self { glyph, foreground, background },
        }
    }

    /// For each quarter, the sums of red, green and blue over its painted pixels, and their count.
    fn quarters(self) -> [glam::DVec4; 4] {
        let mut sums = [glam::DVec4::ZERO; 4];
        let [width, height] = paint::CELL;
        for (pixel, is_set) in paint::stencil(&self.glyph.to_string()).enumerate() {
            if let Some(Rgb(red, green, blue)) = if is_set { self.foreground } else { self.background } {
                let quarter = pixel % width * 2 / width + 2 * (pixel / width * 2 / height);
                sums[quarter] += glam::DVec4::from([red, green, blue, 1].map(f64::from));
            }
        }
        sums
    }

    /// The plainest set that has the glyph, as a place in `Glyphs::ALL`.
    fn glyph_set(self) -> usize {
        let set = match self.glyph {
            ' '..='~' => Glyphs::Ascii,
            '█' | '▀' | '▄' => Glyphs::Half,
            '\u{2580}'..='\u{259f}' => Glyphs::Blocks,
            '\u{1fb00}'..='\u{1fb3b}' => Glyphs::Sextant,
            '\u{2800}'..='\u{28ff}' => Glyphs::Braille,
            '\u{1cd00}'.. => Glyphs::Octant,
            // Arrows and the like, in text.
            _ => Glyphs::Ascii,
        };
        Glyphs::ALL.iter().position(|&other| other == set).unwrap()
    }
}

/// As text, it is three grids: the glyphs, their foregrounds and their backgrounds.
#[derive(Clone)]
struct Picture {
    columns: usize,
    cells: Vec<Painted>,
}

impl Picture {
    fn of(view: &mut Viewport3D) -> Self {
        Self::of_widget(&*view, COLUMNS, ROWS)
    }

    fn of_widget(widget: impl Widget, columns: u16, rows: u16) -> Self {
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        widget.render(buffer.area, &mut buffer);
        Self { columns: columns.into(), cells: buffer.content.iter().map(Painted::new).collect() }
    }

    fn parse(text: &str) -> Self {
        let rows: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix('│')?.strip_suffix('│')).collect();
        let grids: Vec<_> = rows.chunks(rows.len() / 3).collect();
        let colors =
            |grid: usize| grids[grid].iter().flat_map(|row| row.split_whitespace()).map(|word| word.parse().ok());
        let cells = grids[0].iter().flat_map(|row| row.chars()).zip(colors(1).zip(colors(2)));
        let cells = cells.map(|(glyph, (foreground, background))| Painted { glyph, foreground, background });
        Self { columns: rows[0].chars().count(), cells: cells.collect() }
    }

    /// Says how it differs from `golden`, if by more than the tolerance.
    fn compare(&self, golden: &Self) -> Result<String, String> {
        if (self.columns, self.cells.len()) != (golden.columns, golden.cells.len()) {
            return Err("the sizes differ".into());
        }
        let mut area = 0.0;
        let mut area_error = 0.0;
        let mut shared_area = 0.0;
        let mut squared_error = 0.0;
        let mut letters = 0.0;
        let mut other_letters = 0.0;
        for (found, wanted) in self.cells.iter().zip(&golden.cells) {
            let quarters = [found.quarters(), wanted.quarters()];
            let [found_area, wanted_area] = quarters.map(|sums| sums.iter().map(|sum| sum.w).sum::<f64>());
            area += wanted_area;
            area_error += (found_area - wanted_area).abs();
            for (one, other) in quarters[0].into_iter().zip(quarters[1]).filter(|(one, other)| one.w * other.w > 0.0) {
                let weight = one.w.min(other.w);
                shared_area += weight;
                squared_error += weight * (one / one.w).distance_squared(other / other.w) / 3.0;
            }
            if wanted.glyph.is_ascii_graphic() {
                letters += 1.0;
                other_letters += f64::from(found.glyph != wanted.glyph);
            }
        }
        let decibels = paint::decibels(squared_error / shared_area);
        let coverage_error = area_error / area;
        let [found_set, wanted_set] =
            [self, golden].map(|picture| Glyphs::ALL[picture.cells.iter().map(|cell| cell.glyph_set()).max().unwrap()]);
        let is_close = decibels >= LEAST_DECIBELS
            && coverage_error <= MOST_COVERAGE_ERROR
            && other_letters <= MOST_OTHER_LETTERS * letters
            && found_set == wanted_set;
        let report = format!(
            "{decibels:.1} dB, coverage off by {:.1}%, {other_letters} of {letters} letters differ, {found_set} for {wanted_set}",
            100.0 * coverage_error
        );
        if is_close { Ok(report) } else { Err(report) }
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = |title: &str, gap: &str, word: &dyn Fn(&Painted) -> String| {
            writeln!(formatter, "{title}")?;
            let mut rows = self.cells.chunks(self.columns);
            rows.try_for_each(|row| writeln!(formatter, "│{}│", row.iter().map(word).collect::<Vec<_>>().join(gap)))
        };
        let hex = |color: Option<Rgb>| color.map_or("......".into(), |Rgb(r, g, b)| format!("{r:02x}{g:02x}{b:02x}"));
        grid("Glyphs", "", &|cell| cell.glyph.into())?;
        grid("Foregrounds", " ", &|cell| hex(cell.foreground))?;
        grid("Backgrounds", " ", &|cell| hex(cell.background))
    }
}

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/drawing/golden/{name}.txt"))
}

#[test]
fn each_picture_is_close_to_its_golden_file() {
    let mut failures = Vec::new();
    for (name, found) in pictures() {
        if std::env::var_os("UPDATE_GOLDEN").is_some_and(|value| value == "1") {
            std::fs::write(path(&name), found.to_string()).unwrap();
        }
        match found.compare(&Picture::parse(&std::fs::read_to_string(path(&name)).unwrap())) {
            Ok(report) => println!("{name}: {report}"),
            Err(report) => {
                let rows = found.cells.len() / found.columns;
                let glyphs: String = found.to_string().split_inclusive('\n').skip(1).take(rows).collect();
                failures.push(format!("{name}: {report}\n{glyphs}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}If that is meant, run again with UPDATE_GOLDEN=1.", failures.concat());
}

#[track_caller]
fn assert_rejected(found: &Picture, golden: &Picture, case: &str) {
    let verdict = found.compare(golden);
    assert!(verdict.is_err(), "{case}: {verdict:?}");
}

#[test]
fn no_picture_passes_for_another() {
    let pictures = pictures();
    for (name, golden) in &pictures {
        for (other, found) in pictures.iter().filter(|(other, _)| other != name) {
            assert_rejected(found, golden, &format!("{other} for {name}"));
        }
    }
}

#[test]
fn a_missing_object_is_rejected() {
    for (name, mut view) in views() {
        let golden = Picture::of(&mut view);
        for (number, id) in view.scene().iter().map(|(id, _)| id).enumerate().collect::<Vec<_>>() {
            view.scene_mut().set_visible(id, false);
            assert_rejected(&Picture::of(&mut view), &golden, &format!("{name} without object {number}"));
            view.scene_mut().set_visible(id, true);
        }
    }
}

#[test]
fn a_shifted_or_dimmed_picture_is_rejected() {
    for (name, golden) in pictures() {
        for (direction, cells) in [("right", 1), ("down", golden.columns)] {
            let mut shifted = golden.clone();
            shifted.cells.rotate_right(cells);
            assert_rejected(&shifted, &golden, &format!("{name}, one cell {direction}"));
        }
        let mut dimmed = golden.clone();
        for color in dimmed.cells.iter_mut().flat_map(|cell| [&mut cell.foreground, &mut cell.background]).flatten() {
            *color = Rgb::from([color.0, color.1, color.2].map(|level| level - level / 8));
        }
        assert_rejected(&dimmed, &golden, &format!("{name}, an eighth darker"));
    }
}

#[test]
fn rounding_and_near_ties_pass() {
    // Lines and points are left out, because they move by whole dots or not at all.
    let dotted = ["shading/wireframe", "shading/points", "lines", "points"];
    for (name, mut view) in views().into_iter().filter(|(name, _)| !dotted.contains(&name.as_str())) {
        let golden = Picture::of(&mut view);
        // This moves the ring's rim by a tenth of a sample.
        view.camera_mut().orbit(0.002, 0.0);
        let verdict = Picture::of(&mut view).compare(&golden);
        assert!(verdict.is_ok(), "{name}: {verdict:?}");
    }
}
