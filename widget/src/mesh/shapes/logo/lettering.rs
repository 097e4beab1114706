//! Text as a solid.

use glam::Vec2;

use super::extrusion::{Grid, Node};
use crate::basics::font::{self, CAP_HEIGHT};
use crate::basics::mesh_error::MeshError;
use crate::mesh::Mesh;
use crate::mesh::geometry::Geometry;

/// In the font's units: half a stroke's width, the gap between letters, a space, and from line to line.
const PEN_RADIUS: f32 = 0.95;
const GAP: f32 = 1.3;
const SPACE: f32 = 4.0;
const LINE_HEIGHT: f32 = 16.5;
/// Five samples across a stroke keep its round ends round.
const STEP: f32 = 0.38;
/// Each takes about 3,000 triangles.
const MOST_CHARACTERS: usize = 1000;

impl Mesh {
    /// Solid letters that face +z, `depth` thick and centred on the origin. Capitals are 1 high.
    ///
    /// The font is built in, and has printable ASCII and a few signs, such as `°`. For another script or typeface, draw the word
    /// into an image and use [`Self::extruded_image`]. A line feed starts a new line. To be read in
    /// cells, a letter needs about five columns, and a camera that is nearly in front.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Mesh, Viewport3D};
    /// let view = Viewport3D::new().with_model(Mesh::text("ratatui", 0.3)?).with_spin(0.8);
    /// # Ok::<(), ratatui_viewport3d::MeshError>(())
    /// ```
    ///
    /// # Errors
    /// If the font lacks a character, or there are more than 1,000.
    pub fn text(text: &str, depth: f32) -> Result<Self, MeshError> {
        let found = text.chars().count();
        if found > MOST_CHARACTERS {
            return Err(MeshError::TooMany { what: "characters", found, limit: MOST_CHARACTERS });
        }
        let mut geometry = Geometry::default();
        let scale = (CAP_HEIGHT + 2.0 * PEN_RADIUS).recip();
        for (number, line) in text.lines().enumerate() {
            let first = geometry.vertices.len();
            let mut pen = Vec2::new(0.0, number as f32 * -LINE_HEIGHT);
            for character in line.chars() {
                if character.is_whitespace() {
                    pen.x += SPACE;
                    continue;
                }
                let segments = font::segments(character).ok_or(MeshError::MissingGlyph { character })?;
                let (grid, width) = sampled(&segments, depth.abs() / 2.0);
                Grid { origin: (grid.origin + pen) * scale, step: STEP * scale, ..grid }
                    .extrude(-depth.abs() / 2.0, &mut geometry);
                pen.x += width + 2.0 * PEN_RADIUS + GAP;
            }
            geometry.vertices.positions[first..].iter_mut().for_each(|position| position.x -= pen.x * scale / 2.0);
        }
        Ok(super::finished(geometry))
    }
}

/// How far inside the pen's trace each node is, and the width of the centre lines.
fn sampled(segments: &[[Vec2; 2]], front: f32) -> (Grid, f32) {
    let ends = || segments.as_flattened().iter().copied();
    let min = ends().fold(Vec2::MAX, Vec2::min);
    let max = ends().fold(Vec2::MIN, Vec2::max);
    let margin = PEN_RADIUS + 1.5 * STEP;
    let origin = min - margin;
    let size = ((max - min + 2.0 * margin) / STEP).ceil().as_uvec2() + 1;
    let node = |number: u32| {
        let at = origin + Vec2::new((number % size.x) as f32, (number / size.x) as f32) * STEP;
        Node { inside: PEN_RADIUS - font::distance(at, segments), front, color: None }
    };
    let nodes = (0..size.element_product()).map(node).collect();
    (Grid { nodes, columns: size.x as usize, origin: origin - Vec2::X * min.x, step: STEP }, max.x - min.x)
}
