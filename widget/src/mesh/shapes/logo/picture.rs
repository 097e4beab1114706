//! An image as a solid, in its own colours.

use glam::Vec2;

use super::extrusion::{Grid, Node};
use crate::color::{Rgb, luminance};
use crate::material::texture::{Texture, Transparency};
use crate::mesh::Mesh;
use crate::mesh::geometry::Geometry;

/// The most samples along an image's side. That is finer than the cells of any pane.
const MOST_SAMPLES: usize = 192;
/// In an opaque image, a colour this many levels from the background's belongs to the shape. The
/// noise of a JPEG is less.
const LEAST_DIFFERENCE: f32 = 48.0;
/// The share of a relief's depth that its darkest parts keep.
const BASE: f32 = 0.25;

impl Mesh {
    /// The shape in an image, `depth` thick, in the image's colours. It faces +z and is centred on
    /// the origin, and the image's longer side is 1.
    ///
    /// The shape is what is not clear or, in an opaque image, what differs from the colour of the corners.
    #[must_use]
    pub fn extruded_image(image: &Texture, depth: f32) -> Self {
        let picture = Picture::of(image);
        let half = depth.abs() / 2.0;
        let background = picture.background();
        let difference = |color: Rgb| (color.levels() - background.levels()).abs().max_element();
        let has_shape = picture.texels.iter().any(|&(color, _)| difference(color) > LEAST_DIFFERENCE);
        picture.solid(half, |color, alpha| match image.transparency() {
            Transparency::Opaque if has_shape => ((difference(color) / LEAST_DIFFERENCE - 1.0).min(1.0) / 2.0, half),
            _ => (alpha - 0.5, half),
        })
    }

    /// The image as a plate whose light parts stand out, up to `depth` thick. With a negative depth
    /// the dark parts do. Clear parts are cut away. It is placed as [`Self::extruded_image`] is.
    #[must_use]
    pub fn relief(image: &Texture, depth: f32) -> Self {
        Picture::of(image).solid(depth.abs() / 2.0, |color, alpha| {
            let lightness = luminance(color.levels()) / 255.0;
            let height = BASE + (1.0 - BASE) * if depth < 0.0 { 1.0 - lightness } else { lightness };
            (alpha - 0.5, (height - 0.5) * depth.abs())
        })
    }
}

/// Colours and alpha, top row first.
struct Picture {
    texels: Vec<(Rgb, f32)>,
    size: [usize; 2],
}

impl Picture {
    /// The first mip level that is small enough.
    fn of(image: &Texture) -> Self {
        let mut size = image.size();
        let mut level = 0;
        while size[0].max(size[1]) > MOST_SAMPLES {
            size = size.map(|side| side.div_ceil(2));
            level += 1;
        }
        let texels = image.mips().texels[image.mips().starts[level] as usize..][..size[0] * size[1]].iter();
        let split = |[red, green, blue, alpha]: [u8; 4]| (Rgb(red, green, blue), f32::from(alpha) / 255.0);
        Self { texels: texels.map(|texel| split(texel.to_le_bytes())).collect(), size }
    }

    /// The corner that is most like the others.
    fn background(&self) -> Rgb {
        let width = self.size[0];
        let count = self.texels.len();
        let corners = [0, width - 1, count - width, count - 1].map(|index| self.texels[index].0);
        let distance =
            |own: &Rgb| corners.iter().map(|other| own.levels().distance(other.levels()) as u32).sum::<u32>();
        corners.into_iter().min_by_key(distance).unwrap_or_default()
    }

    /// `shape` gives how far inside a texel is, from -0.5 to 0.5, and the z of its front.
    fn solid(&self, half_depth: f32, shape: impl Fn(Rgb, f32) -> (f32, f32)) -> Mesh {
        let [width, height] = self.size;
        // Marching squares would round off the texels of an icon, so each becomes several nodes.
        let repeats = (MOST_SAMPLES / 3 / width.max(height)).max(1);
        let [columns, rows] = self.size.map(|side| side * repeats + 2);
        let node = |number: usize| {
            let column = number % columns;
            let row = rows - 1 - number / columns;
            if column == 0 || row == 0 || column == columns - 1 || row == rows - 1 {
                return Node { inside: -0.5, front: 0.0, color: None };
            }
            let (color, alpha) = self.texels[(row - 1) / repeats * width + (column - 1) / repeats];
            let (inside, front) = shape(color, alpha);
            Node { inside, front, color: Some(color) }
        };
        let step = ((width.max(height) * repeats) as f32).recip();
        let mut geometry = Geometry::default();
        Grid { nodes: (0..columns * rows).map(node).collect(), columns, origin: Vec2::ZERO, step }
            .extrude(-half_depth, &mut geometry);
        crate::mesh::shapes::logo::finished(geometry)
    }
}
