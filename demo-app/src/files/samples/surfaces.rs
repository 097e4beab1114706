//! Samples that are one coloured surface over a grid.

use std::f32::consts::TAU;
use std::fmt::Write as _;

use glam::{Vec2, Vec3};
use ratatui_viewport3d::{ColorMap, Rgb};

/// An OBJ file of quads. `surface` takes a place from 0 to 1 on both axes.
fn grid_obj([across, down]: [usize; 2], closed: bool, surface: impl Fn(Vec2) -> (Vec3, Rgb)) -> Vec<u8> {
    let columns = across + usize::from(!closed);
    let rows = down + usize::from(!closed);
    let mut obj = String::new();
    for index in 0..columns * rows {
        let (Vec3 { x, y, z }, Rgb(red, green, blue)) =
            surface(Vec2::new((index % columns) as f32 / across as f32, (index / columns) as f32 / down as f32));
        let [red, green, blue] = [red, green, blue].map(|level| f32::from(level) / 255.0);
        let _ = writeln!(obj, "v {x:.4} {y:.4} {z:.4} {red:.3} {green:.3} {blue:.3}");
    }
    for (column, row) in (0..across * down).map(|quad| (quad % across, quad / across)) {
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(x, y)| 1 + (column + x) % columns + (row + y) % rows * columns);
        let _ = writeln!(obj, "f {a} {b} {c} {d}");
    }
    obj.into_bytes()
}

/// A (2, 3) torus knot.
pub fn knot() -> Vec<u8> {
    let path = |angle: f32| {
        (Vec2::from_angle(2.0 * angle + TAU / 4.0) * (2.0 + (3.0 * angle).cos())).extend(-1.25 * (3.0 * angle).sin())
    };
    let colors = ColorMap::from_stops(
        0.0..=1.0,
        &[
            Rgb(255, 128, 84),
            Rgb(250, 200, 84),
            Rgb(70, 205, 180),
            Rgb(92, 150, 255),
            Rgb(214, 112, 226),
            Rgb(255, 128, 84),
        ],
    );
    grid_obj([144, 18], true, |place| {
        let angle = place.x * TAU;
        let around = Vec2::from_angle(place.y * TAU);
        let behind = path(angle - 0.02);
        let center = path(angle);
        let ahead = path(angle + 0.02);
        let forward = (ahead - behind).normalize();
        let side = forward.cross(Vec3::Z).normalize();
        (center + (side * around.x + forward.cross(side) * around.y) * 0.58, colors.color(place.x))
    })
}

/// Smooth noise from 0 to 1.
fn noise(at: Vec2) -> f32 {
    let corner = |offset: Vec2| {
        let cell = (at.floor() + offset).as_ivec2().as_uvec2();
        let mixed = (cell.x.wrapping_mul(0x9e37_79b1) ^ cell.y.wrapping_mul(0x7feb_352d)).wrapping_mul(0x846c_a68b);
        ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8) as f32 / (1 << 24) as f32
    };
    let ease = (at - at.floor()).map(|share| share * share * (3.0 - 2.0 * share));
    let row = |y: f32| corner(Vec2::new(0.0, y)) * (1.0 - ease.x) + corner(Vec2::new(1.0, y)) * ease.x;
    row(0.0) * (1.0 - ease.y) + row(1.0) * ease.y
}

/// A mountain in a disc of sea.
pub fn island() -> Vec<u8> {
    let sea = ColorMap::from_stops(-0.16..=0.0, &[Rgb(30, 92, 170), Rgb(40, 128, 196), Rgb(110, 208, 214)]);
    let stops = [
        (232, 212, 150),
        (104, 176, 78),
        (58, 138, 72),
        (72, 120, 70),
        (140, 122, 100),
        (150, 142, 138),
        (250, 250, 255),
        (255, 255, 255),
    ];
    let land = ColorMap::from_stops(0.0..=0.62, &stops.map(Rgb::from));
    grid_obj([88, 88], false, |place| {
        let square = place * 2.0 - 1.0;
        let ground = square * (1.0 - Vec2::new(square.y, square.x).powf(2.0) / 2.0).map(f32::sqrt);
        let ridge = |octave: i32| {
            (1.0 - (2.0 * noise(ground * 2.1 * 2f32.powi(octave) + 7.3) - 1.0).abs()) * 0.45f32.powi(octave)
        };
        let height = (0..4).map(ridge).sum::<f32>() * 0.56 * (1.0 - ground.length()).max(0.0).powf(1.1) - 0.16;
        (
            Vec3::new(ground.x, height.max(0.0), ground.y),
            if height > 0.0 { land.color(height) } else { sea.color(height) },
        )
    })
}

/// A sea shell as a scanner would give it: a cloud of coloured points.
pub fn shell() -> Vec<u8> {
    const POINTS: usize = 30_000;
    let colors = ColorMap::from_stops(
        -1.0..=1.0,
        &[Rgb(206, 98, 58), Rgb(240, 176, 120), Rgb(255, 238, 214), Rgb(255, 244, 228)],
    );
    let header = format!(
        "ply\nformat binary_little_endian 1.0\nelement vertex {POINTS}\nproperty float x\nproperty float y\nproperty float z\n\
         property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n"
    );
    let mut ply = header.into_bytes();
    for index in 0..POINTS {
        // The square root spreads the points evenly over a surface that grows as it turns.
        let size = ((index as f32 + 0.5) / POINTS as f32).sqrt();
        let turn = size.ln() / 0.085;
        let around = (index as f64 * 0.618_033_988_75).fract() as f32 * TAU;
        let section = Vec2::from_angle(around) * Vec2::new(0.5, 0.62) * (1.0 + 0.04 * (turn * 14.0).sin());
        let outward = Vec2::from_angle(turn) * (0.52 + section.x);
        let position = Vec3::new(outward.x, section.y - 1.75, outward.y) * size;
        let Rgb(red, green, blue) = colors.color((around * 5.0 + 1.2 * (turn * 7.0).sin()).sin());
        ply.extend(position.to_array().into_iter().flat_map(f32::to_le_bytes).chain([red, green, blue]));
    }
    ply
}
